"""The book as one web page for a phone, which keeps each reward back until it has been earned."""

import base64
import hashlib
import json
from collections.abc import Iterable
from html import escape
from importlib.resources import files
from string import Template

from abdsl.analysis import graphs
from abdsl.analysis.calls import story_graph
from abdsl.export.iconset import IconSet
from abdsl.export.pictures import data_uri
from abdsl.export.printed import (
    as_data,
    cover_of,
    icons_in,
    named_packs,
    reads_from_the_right,
    title_of,
)
from abdsl.export.scenes import deck_scene
from abdsl.export.stories.numbering import Numbers
from abdsl.export.stories.story_map import is_exported, story_map
from abdsl.export.stories.storyteller import Storyteller
from abdsl.packs.catalog import Catalog, pack_of
from abdsl.syntax.vocabulary import DIE_FACES
from abdsl.wording import Wording

_ENOUGH_PIXELS = 600
"""For a picture on a phone, along its shorter side."""


def reader_html(wording: Wording, numbers: Numbers) -> str:
    """The page. It holds the named packs' paragraphs and all that those lead to."""
    wording = wording.for_print()
    catalog, _ = wording.catalog, wording.gettext
    tell = Storyteller(wording, numbers).tell
    keys = _paragraphs_needed(catalog, numbers)
    paragraphs = as_data(
        [
            {
                "number": numbers[each.key],
                "art": data_uri(catalog, each.art, _ENOUGH_PIXELS) if each.art else "",
                "steps": tell(each.body),
            }
            for each in map(catalog.paragraphs.__getitem__, keys)
        ]
    )
    caves = [cave for cave in catalog.caves.values() if is_exported(cave, catalog)]
    icons = IconSet(catalog)
    shown = {*icons_in(paragraphs), "lantern", *(f"die{face}" for face in DIE_FACES)}
    books = sorted(dict.fromkeys(map(pack_of, keys)), key=lambda p: p not in named_packs(catalog))
    book = {
        "words": _words(wording),
        "books": [
            {"prefix": numbers.ledgers[pack].prefix, "title": wording.pack_title(pack)}
            for pack in books
        ],
        "packs": [
            {
                "title": wording.pack_title(pack),
                "caves": [
                    {
                        "key": cave.key,
                        "title": wording.name(cave.key),
                        "faces": [numbers[key] for key in cave.faces],
                    }
                    for cave in caves
                    if cave.pack == pack
                ],
            }
            for pack in dict.fromkeys(cave.pack for cave in caves)
        ],
        "icons": {key: icons.data_uri(key) for key in sorted(shown & icons.sources.keys())},
        "picture": _front_picture(catalog, caves[0].deck if caves else ""),
        "paragraphs": paragraphs,
    }
    style, script = _asset("reader.css"), _asset("reader.js")
    allowed = f"img-src data:; style-src {_hash(style)}; script-src {_hash(script)}"
    return Template(_asset("reader.html")).substitute(
        lang=escape(wording.lang.replace("_", "-")),
        direction="rtl" if reads_from_the_right(wording) else "ltr",
        policy=f"default-src 'none'; {allowed}",
        title=escape(title_of(wording)),
        undo=escape(_("Undo")),
        no_script=escape(_("Open this file in a web browser, with JavaScript switched on.")),
        style=style,
        script=script,
        # With no `<` left in it, no story can close the element that holds it.
        book=json.dumps(book, ensure_ascii=False, separators=(",", ":")).replace("<", "\\u003c"),
    )


def _paragraphs_needed(catalog: Catalog, in_order: Iterable[str]) -> list[str]:
    """The keys of the named packs' paragraphs, and of all that those and their cards lead to."""
    starts = (key for key, place in story_map(catalog).items() if place.is_paragraph)
    found = graphs.reached(story_graph(catalog), starts)
    return [key for key in in_order if key in found]


def _front_picture(catalog: Catalog, deck: str) -> str:
    if cover := cover_of(catalog):
        return data_uri(catalog, cover, _ENOUGH_PIXELS)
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
        "empty": _("Type the number of a paragraph."),
        "pickCave": _("Pick a cave…"),
        "noCave": _("Pick the cave first, and then the die."),
        "goOn": _("Go on"),
        "cannot": _("Not possible"),
        "another": _("The next one"),
        "noMore": _("No more"),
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
