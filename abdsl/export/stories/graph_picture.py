"""The story's graph as an SVG picture, or as source for Graphviz."""

import re
from collections.abc import Iterator, Mapping
from html import escape
from typing import NamedTuple

from abdsl.export.stories.graph_layout import (
    LINE,
    MARGIN,
    PAD,
    WIDTH,
    Box,
    Panel,
    explore_numbers,
    lay_out,
)
from abdsl.export.stories.story_map import Place

_INK, _FAINT, _ACCENT, _PAPER = "#33231a", "#8a7763", "#9c3d1e", "#f7f0df"
_HEADS = {
    "cave": ("#3d4a63", "#fff"),
    "card": ("#4d6b3c", "#fff"),
    "paragraph": ("#ecd9a8", _INK),
}
_FONTS = "'Libertinus Serif', Georgia, 'Times New Roman', serif"
_HEADING = 84
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class Drawing(NamedTuple):
    """SVG source, and its size in pixels."""

    svg: str
    width: int
    height: int


def graph_svg(places: Mapping[str, Place], title: str, legend: str) -> Drawing:
    """The picture. In a browser, a click on a signpost goes to its paragraph."""
    panels = lay_out(places)
    width = round(
        max([860, 17 * len(title), 7 * len(legend), *(p.x + p.width for p in panels)]) + 2 * MARGIN
    )
    height = round(max([0, *(p.y + p.height for p in panels)]) + _HEADING + MARGIN)
    anchors = {key: f"p{index}" for index, key in enumerate(places)}
    svg = "\n".join(
        (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" font-family="{_FONTS}" font-size="12" fill="{_INK}">',
            f"<title>{_safe(title)}</title>",
            f'<rect width="{width}" height="{height}" fill="#fff"/>',
            _text(MARGIN, 42, title, 'font-size="28" font-weight="bold"'),
            _text(MARGIN, 66, legend, f'font-size="13" fill="{_FAINT}"'),
            *(line for panel in panels for line in _panel(panel, anchors)),
            "</svg>\n",
        )
    )
    return Drawing(svg, width, height)


def _safe(text: str) -> str:
    return escape(_NOT_XML.sub("\ufffd", text))


def _text(x: float, y: float, text: str, style: str = "") -> str:
    return f'<text x="{x:g}" y="{y:g}" {style}>{_safe(text)}</text>'


def _panel(panel: Panel, anchors: Mapping[str, str]) -> Iterator[str]:
    yield f'<g transform="translate({panel.x + MARGIN:g} {panel.y + _HEADING:g})">'
    yield f'<rect width="{panel.width:g}" height="{panel.height:g}" rx="10" fill="{_PAPER}"/>'
    for box in panel.boxes:
        yield from (_arrow(box, index, target) for index, target in box.links)
    for box in panel.boxes:
        anchor = anchors[box.place.key]
        if box.place.kind == "foreign":
            yield from _box(box)
        elif box.signpost:
            yield from (f'<a href="#{anchor}">', *_box(box), "</a>")
        else:
            yield from (f'<g id="{anchor}">', *_box(box), "</g>")
    yield "</g>"


def _arrow(box: Box, index: int, target: Box) -> str:
    x, y = box.x + WIDTH, box.row_top(index) + LINE / 2
    to_x, to_y = target.x - 6, target.y + target.head / 2
    bend = (x + to_x) / 2
    return (
        f'<path d="M{x:g} {y:g}C{bend:g} {y:g} {bend:g} {to_y:g} {to_x:g} {to_y:g}" '
        f'fill="none" stroke="{_FAINT}" stroke-width="1.3"/>'
        f'<path d="M{to_x:g} {to_y - 3.5:g}l6 3.5-6 3.5z" fill="{_FAINT}"/>'
    )


def _box(box: Box) -> Iterator[str]:
    frame = f'x="{box.x:g}" y="{box.y:g}" width="{WIDTH}" rx="5"'
    if box.signpost:
        fill, ink, outline = _PAPER, _INK, f'stroke="{_FAINT}" stroke-dasharray="4 3"'
    else:
        (fill, ink), outline = _HEADS[box.place.kind], f'stroke="{_INK}" stroke-width=".8"'
    yield f'<rect {frame} height="{box.height}" fill="#fff"/>'
    yield f'<rect {frame} height="{box.head}" fill="{fill}"/>'
    yield f'<rect {frame} height="{box.height}" fill="none" {outline}/>'
    left, right, baseline = box.x + PAD, box.x + WIDTH - PAD, LINE - 3.5
    weight = 'font-style="italic"' if box.signpost else 'font-weight="bold"'
    for at, line in enumerate(box.title):
        yield _text(left, box.y + PAD / 2 + at * LINE + baseline, line, f'fill="{ink}" {weight}')
    at_right = f'text-anchor="end" font-weight="bold" fill="{_ACCENT}"'
    if box.place.number:
        yield _text(right, box.y + PAD / 2 + baseline, box.place.number, at_right)
    for index, (way, lines) in enumerate(zip(box.place.ways, box.rows, strict=False)):
        top = box.row_top(index)
        for at, line in enumerate(lines):
            yield _text(left + (PAD if at else 0), top + at * LINE + baseline, line)
        if way.explore:
            yield _text(right, top + baseline, explore_numbers(way), 'text-anchor="end"')
        if way.targets:
            yield f'<circle cx="{box.x + WIDTH:g}" cy="{top + LINE / 2:g}" r="2.5"/>'


def graph_dot(places: Mapping[str, Place], title: str) -> str:
    """The graph in the DOT language, with one node for each place."""
    shapes = {"cave": "shape=house", "card": "shape=folder", "foreign": "style=dashed"}
    lines = [f"digraph {_quoted(title)} {{", "  rankdir=LR;", "  node [shape=box];"]
    for key, place in places.items():
        label = f"label={_quoted(f'{place.number} {place.title}'.strip())}"
        lines.append(
            f"  {_quoted(key)} [{' '.join(filter(None, (label, shapes.get(place.kind))))}];"
        )
    for key, place in places.items():
        for way in place.ways:
            label = _quoted(f"{way.label} ({explore_numbers(way)})" if way.explore else way.label)
            lines.extend(
                f"  {_quoted(key)} -> {_quoted(to)} [label={label}];" for to in way.targets
            )
    return "\n".join((*lines, "}\n"))


def _quoted(text: str) -> str:
    # Graphviz reads entities such as `&amp;` even in plain labels.
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;") + '"'
