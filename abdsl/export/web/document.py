"""Putting the page together. What can be read at once comes first, and the heavy parts last."""

import base64
import gzip
import hashlib
import json
import re
from collections.abc import Iterator, Mapping
from html import escape
from importlib.resources import files
from string import Template

from abdsl.bots import BOT_NAMES
from abdsl.downloads.runtime import Download
from abdsl.export.cards.previews import Thumbnails
from abdsl.export.kit.usage import Usage
from abdsl.export.printed import edition_of, named_packs, reads_from_the_right, title_of
from abdsl.export.web.cache import remembered
from abdsl.export.web.library import own_library, standard_library
from abdsl.export.web.notices import notices
from abdsl.export.web.pictures import front_pictures, pictures
from abdsl.export.web.words import colours, words
from abdsl.table import guide
from abdsl.table.starting import usual_seats
from abdsl.table.words import Words
from abdsl.wording import Wording

_FOLDER = files("abdsl.export.web") / "page"
_STYLES = (
    *("base", "front", "cards", "room", "village", "market", "screens"),
    *("log", "options", "prompt", "dice", "book", "dialogs"),
)
_NEIGHBOUR = re.compile(r'(?<=from ")\./(?=[\w-]+\.js")')
_START = 'import "table/main.js";'


def table_html(wording: Wording, cards: Thumbnails, pyodide: Download) -> str:
    """The whole page. It asks no other file or server for anything."""
    wording = wording.for_print()
    catalog, said = wording.catalog, words(wording)
    heavy = {name: _runtime_file(pyodide, name) for name in pyodide.files}
    heavy["library"] = _packed(own_library(wording, colours(wording)))
    heavy["pictures"] = _json(pictures(catalog, cards))
    blocks = {"box": _json(_box(wording, said, pyodide, heavy)), **heavy}
    style = "".join(_asset(f"{name}.css") for name in _STYLES)
    modules = _json({"imports": dict(_modules())})
    scripts = f"data: blob: 'wasm-unsafe-eval' {_hash(modules)} {_hash(_START)}"
    return Template(_asset("index.html")).substitute(
        lang=escape(wording.lang.replace("_", "-")),
        direction="rtl" if reads_from_the_right(wording) else "ltr",
        policy=(
            "default-src 'none'; img-src data: blob:; connect-src data: blob:; "
            f"style-src {_hash(style)}; script-src {scripts}; worker-src data:"
        ),
        title=escape(title_of(wording)),
        edition=escape(edition_of(wording)),
        cover="".join(f'<img alt="" src="{escape(uri)}">' for uri in front_pictures(catalog)),
        loading=escape(said["loading"]),
        no_script=escape(said["noScript"]),
        style=style,
        modules=modules,
        start=_START,
        blocks="\n".join(
            f'<script type="text/plain" id="{name}">{content}</script>'
            for name, content in blocks.items()
        ),
    )


def _box(
    wording: Wording, said: Mapping[str, str], pyodide: Download, heavy: Mapping[str, str]
) -> dict[str, object]:
    """What the page must know before Python is running: the `Box` of box.js."""
    catalog = wording.catalog
    seats = usual_seats(catalog)
    return {
        "id": "+".join(named_packs(catalog)),
        "words": said,
        "colours": colours(wording),
        "players": catalog.rules.players,
        "seats": seats,
        "bots": BOT_NAMES,
        "isCampaign": Usage(catalog).is_campaign,
        "introduction": guide.introduction(Words(catalog, wording, seats)),
        "notices": notices(pyodide),
        "sizes": {name: len(content) for name, content in heavy.items()},
    }


def _modules() -> Iterator[tuple[str, str]]:
    """For an import map. A module at a `data:` address has no folder, so each gets a full name."""
    for name in sorted(each.name for each in _FOLDER.iterdir() if each.name.endswith(".js")):
        source = _NEIGHBOUR.sub("table/", _asset(name)).encode()
        yield f"table/{name}", f"data:text/javascript;base64,{base64.b64encode(source).decode()}"


def _runtime_file(pyodide: Download, name: str) -> str:
    def packed() -> str:
        content = pyodide.files[name]
        return _packed(standard_library(content) if name.endswith(".zip") else content)

    return remembered(f"{pyodide.package.files[name]}.packed", packed)


def _packed(content: bytes) -> str:
    return base64.b64encode(gzip.compress(content, 6, mtime=0)).decode()


def _json(data: object) -> str:
    """With no `<` left in it, no pack's text can close the element that holds it."""
    return json.dumps(data, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c")


def _asset(name: str) -> str:
    return (_FOLDER / name).read_text(encoding="utf-8")


def _hash(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"
