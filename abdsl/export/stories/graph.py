"""A picture of the story's paths, in whichever form is asked for."""

import math
from collections.abc import Mapping, Sequence
from pathlib import Path

from abdsl.export.press import Press
from abdsl.export.printed import check_characters, title_of
from abdsl.export.stories.graph_picture import graph_dot, graph_svg
from abdsl.export.stories.story_map import story_map
from abdsl.wording import Wording

_LONGEST_PAGE = 14_000
"""In points. Some PDF viewers show nothing larger than 200 inches."""

_MOST_PIXELS = 40_000_000
_SHARPNESS = 1.5


def graph(
    wording: Wording, numbers: Mapping[str, str], form: str, fonts: Sequence[Path] = ()
) -> bytes:
    """The graph of the named packs as `svg`, `pdf`, `png` or `dot`."""
    places, title = story_map(wording.catalog, numbers), title_of(wording)
    if form == "dot":
        return graph_dot(places, title).encode()
    legend = wording.gettext(
        "Dark boxes are caves and cards. Each choice ends in its explore numbers. "
        "A dashed box is a paragraph that is drawn elsewhere, or is in another pack."
    )
    drawing = graph_svg(places, title, legend)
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
