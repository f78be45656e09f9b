"""The book as one web page for a phone, which keeps each reward back until it has been earned."""

import base64
import hashlib
import json
from collections.abc import Mapping
from dataclasses import replace
from html import escape
from importlib.resources import files
from string import Template

from abdsl.export.iconset import IconSet
from abdsl.export.printed import leaves, named_packs, title_of
from abdsl.export.scenes import deck_scene
from abdsl.export.stories.numbering import Numbers
from abdsl.export.stories.story import Storyteller
from abdsl.export.stories.story_map import is_exported, story_map
from abdsl.packs.catalog import Catalog, pack_of
from abdsl.syntax.vocabulary import DIE_FACES
from abdsl.wording import Wording


def reader_html(wording: Wording, numbers: Numbers) -> str:
    """The page. It holds the named packs' paragraphs and all that those lead to."""
    catalog, _ = wording.catalog, wording.gettext
    tell = Storyteller(wording, numbers).tell
    keys = paragraphs_needed(catalog, numbers)
    paragraphs = [
        {"number": numbers[key], "steps": tell(catalog.paragraphs[key].body)} for key in keys
    ]
    caves = [cave for cave in catalog.caves.values() if is_exported(cave, catalog)]
    icons = IconSet(catalog)
    shown = {
        p["key"] for p in leaves(paragraphs) if isinstance(p, dict) and p.get("type") == "icon"
    }
    packs = sorted(dict.fromkeys(map(pack_of, keys)), key=lambda p: p not in named_packs(catalog))
    book = {
        "words": _words(wording),
        "prefixes": [
            {"prefix": numbers.ledgers[pack].prefix, "title": wording.pack_title(pack)}
            for pack in packs
        ],
        "caves": [
            {"title": wording.name(cave.key), "faces": [numbers[key] for key in cave.faces]}
            for cave in caves
        ],
        "icons": {
            key: icons.data_uri(key)
            for key in sorted({*shown, "lantern", *(f"die{face}" for face in DIE_FACES)})
        },
        "picture": _picture(caves[0].deck if caves else ""),
        "paragraphs": paragraphs,
    }
    style, script = _asset("reader.css"), _asset("reader.js")
    allowed = f"img-src data:; style-src {_hash(style)}; script-src {_hash(script)}"
    return Template(_asset("reader.html")).substitute(
        lang=escape(wording.lang.replace("_", "-")),
        policy=f"default-src 'none'; {allowed}",
        title=escape(title_of(wording)),
        undo=escape(_("Undo")),
        no_script=escape(_("Open this file in a web browser, with JavaScript switched on.")),
        style=style,
        script=script,
        # With no `<` left in it, no story can close the element that holds it.
        book=json.dumps(book, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c"),
    )


def paragraphs_needed(catalog: Catalog, numbers: Mapping[str, str]) -> list[str]:
    """The keys of the named packs' paragraphs and of all that they lead to, in book order."""
    everything = replace(catalog.sources, named=tuple(pack.id for pack in catalog.sources.packs))
    places = story_map(replace(catalog, sources=everything), numbers)
    pending = list(story_map(catalog, numbers))
    found = set(pending)
    while pending:
        fresh = set(places[pending.pop()].targets) - found
        found |= fresh
        pending.extend(fresh)
    return [key for key in numbers if key in found]


def _picture(deck: str) -> str:
    return (
        "data:image/svg+xml;base64," + base64.b64encode(deck_scene("cave", deck).encode()).decode()
    )


def _asset(name: str) -> str:
    return (files("abdsl.export.stories") / "reader_page" / name).read_text(encoding="utf-8")


def _hash(source: str) -> str:
    return f"'sha256-{base64.b64encode(hashlib.sha256(source.encode()).digest()).decode()}'"


def _words(wording: Wording) -> dict[str, str]:
    _ = wording.gettext
    return {
        "number": _("Paragraph number"),
        "pack": _("Book"),
        "read": _("Read"),
        "missing": _("There is no paragraph {number} in this book."),
        "cave": _("Or pick the cave, and the die that was rolled"),
        "yes": _("Yes"),
        "no": _("No"),
        "none": _("None of these is possible"),
        "die": _("Roll a die:"),
        "lanterns": _("Roll for the party. How many lanterns in all, with bonuses and injuries?"),
        "reveal": _("Show what happens"),
        "counted": _("Lanterns: {number}"),
        "success": _("Success"),
        "keep": _("If a cave was drawn, the player keeps it."),
        "failure": _("Failure"),
        "putBack": _("If a cave was drawn, it goes under its deck."),
        "next": _("Next encounter"),
    }
