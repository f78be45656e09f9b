"""A picture of the story's paths, in whichever form is asked for."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from pathlib import Path

from abdsl.export.press import Press
from abdsl.export.printed import check_characters, title_of
from abdsl.export.stories.graph_layout import FlagNames
from abdsl.export.stories.graph_picture import graph_dot, graph_svg
from abdsl.export.stories.story_map import Place, story_map
from abdsl.syntax import nodes as n
from abdsl.wording import Wording, spoken

_LONGEST_PAGE = 14_000
"""In points. Some PDF viewers show nothing larger than 200 inches."""

_MOST_PIXELS = 40_000_000
_SHARPNESS = 1.5


def graph(
    wording: Wording, numbers: Mapping[str, str], form: str, fonts: Sequence[Path] = ()
) -> bytes:
    """The graph of the named packs as `svg`, `pdf`, `png` or `dot`."""
    wording = wording if form == "dot" else wording.for_print()
    _ = wording.gettext
    places, title = story_map(wording.catalog, numbers), title_of(wording)
    places = {key: _worded(place, wording) for key, place in places.items()}
    names = flag_names(places, wording)
    if form == "dot":
        return graph_dot(places, names, title).encode()
    legend = [
        _(
            "Dark boxes are caves and cards. Each choice ends in its explore numbers. "
            "A dashed box is a paragraph that is drawn elsewhere, or is in another pack."
        )
    ]
    if names.titles:
        legend.append(
            _("Each flag has a panel: on its left those that set it, on its right those that ask.")
        )
    drawing = graph_svg(places, names, title, legend)
    if form == "svg":
        return drawing.svg.encode()
    with Press(wording.catalog, fonts, wording.lang) as press:
        check_characters(press, {"svg": drawing.svg})
        if form == "pdf":
            zoom = min(0.75, _LONGEST_PAGE / max(drawing.width, drawing.height))
        else:
            zoom = min(_SHARPNESS, math.sqrt(_MOST_PIXELS / (drawing.width * drawing.height)))
        data = {"title": title, "picture": press.stage(drawing.svg), "width": drawing.width * zoom}
        return (
            press.pdf("graph.typ", data) if form == "pdf" else press.pngs("graph.typ", data, 72)[0]
        )


def flag_names(places: Mapping[str, Place], wording: Wording) -> FlagNames:
    """The words for the flags that the places use."""
    keys = sorted({use.flag for place in places.values() for use in place.flags})
    verbs = {
        "remembers": wording.pgettext("graph", "remember"),
        "forgets": wording.pgettext("graph", "forget"),
        "asks": wording.pgettext("graph", "asks"),
    }
    return FlagNames({key: wording.name(key) for key in keys}, verbs)


def _worded(place: Place, wording: Wording) -> Place:
    """An ability with no label of its own is called by its moment, as on the card."""
    card = wording.catalog.cards.get(place.key)
    ways = (
        replace(way, label=spoken(wording.ability(way.opener, card)[0].parts[:1]))
        if isinstance(way.opener, n.Trigger)
        else way
        for way in place.ways
    )
    return replace(place, ways=tuple(ways))
