"""The Python that the page runs, as files for its worker to write: a JSON object by path."""

import io
import json
import zipfile
from collections.abc import Iterator, Sequence
from importlib.resources import files
from pathlib import Path

from abdsl.packs.tree_cache import file_as_data
from abdsl.records.record_packs import packs_as_json
from abdsl.wording import Wording

_NOT_AT_THE_TABLE = ("authoring/", "downloads/", "export/", "playtest/", "i18n/locale/")
_READ_BY_PYTHON = (".py", ".json", ".toml", ".yaml", ".lark")


def standard_library(archive: bytes) -> bytes:
    """The files of Pyodide's zip. Python would compile each module in a zip twice."""
    with zipfile.ZipFile(io.BytesIO(archive)) as zipped:
        names = (name for name in zipped.namelist() if not name.endswith("/"))
        return json.dumps({name: zipped.read(name).decode() for name in names}).encode()


def own_library(wording: Wording, colours: Sequence[str]) -> bytes:
    """The table session with all that it imports, and the `game.json` that its `Host` takes."""
    catalog, sources = wording.catalog, wording.catalog.sources
    game = {
        "packs": packs_as_json(sources),
        "trees": [file_as_data(file) for pack in sources.packs for file in catalog.files[pack.id]],
        "rules": dict(sources.rules),
        "wording": wording.as_data(),
        "colours": colours,
    }
    code = (each for package in ("abdsl", "abdsl_rules", "yaml") for each in _files_of(package))
    return json.dumps({"game.json": json.dumps(game, separators=(",", ":")), **dict(code)}).encode()


def _files_of(package: str) -> Iterator[tuple[str, str]]:
    root = Path(str(files(package)))
    for path in sorted(root.rglob("*")):
        name = path.relative_to(root).as_posix()
        if path.suffix in _READ_BY_PYTHON and not name.startswith(_NOT_AT_THE_TABLE):
            yield f"{package}/{name}", path.read_text(encoding="utf-8")
