"""The story's graph as an SVG picture, or as source for Graphviz."""

import re
from collections.abc import Iterator, Mapping, Sequence
from html import escape
from itertools import cycle
from typing import NamedTuple

from abdsl.export.stories.graph_layout import (
    LINE,
    MARGIN,
    PAD,
    WIDTH,
    Box,
    FlagNames,
    Panel,
    RowLine,
    explore_numbers,
    lay_out,
)
from abdsl.export.stories.story_map import Place, Way

_INK, _FAINT, _ACCENT, _PAPER = "#33231a", "#8a7763", "#9c3d1e", "#f7f0df"
_HEADS = {
    "cave": ("#3d4a63", "#fff"),
    "card": ("#4d6b3c", "#fff"),
    "paragraph": ("#ecd9a8", _INK),
}
_FLAG_COLOURS = ("#a8325e", "#1f6b8c", "#7a4fa3", "#2f7040", "#a85a14", "#4553b0", "#80651a")
_FONTS = "'Libertinus Serif', Georgia, 'Times New Roman', serif"
_HEADING = 100
_NOT_XML = re.compile("[\x00-\x08\x0b\x0c\x0e-\x1f\ufffe\uffff]")


class Drawing(NamedTuple):
    """SVG source, and its size in pixels."""

    svg: str
    width: int
    height: int


def graph_svg(
    places: Mapping[str, Place], names: FlagNames, title: str, legend: Sequence[str]
) -> Drawing:
    """The picture. In a browser, a click on a signpost goes to its paragraph."""
    panels = lay_out(places, names)
    colours = dict(zip(sorted(names.titles), cycle(_FLAG_COLOURS)))
    width = round(
        max(
            [
                860,
                17 * len(title),
                *(7 * len(line) for line in legend),
                *(p.x + p.width for p in panels),
            ]
        )
        + 2 * MARGIN
    )
    height = round(max([0, *(p.y + p.height for p in panels)]) + _HEADING + MARGIN)
    anchors = {key: f"p{index}" for index, key in enumerate((*places, *colours))}
    small = f'font-size="13" fill="{_FAINT}"'
    svg = "\n".join(
        (
            f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
            f'viewBox="0 0 {width} {height}" font-family="{_FONTS}" font-size="12" fill="{_INK}">',
            f"<title>{_safe(title)}</title>",
            f'<rect width="{width}" height="{height}" fill="#fff"/>',
            _text(MARGIN, 42, title, 'font-size="28" font-weight="bold"'),
            *(_text(MARGIN, 66 + 17 * at, line, small) for at, line in enumerate(legend)),
            *(line for panel in panels for line in _panel(panel, anchors, colours)),
            "</svg>\n",
        )
    )
    return Drawing(svg, width, height)


def _safe(text: str) -> str:
    return escape(_NOT_XML.sub("\ufffd", text))


def _text(x: float, y: float, text: str, style: str = "") -> str:
    return f'<text x="{x:g}" y="{y:g}" {style}>{_safe(text)}</text>'


def _panel(panel: Panel, anchors: Mapping[str, str], colours: Mapping[str, str]) -> Iterator[str]:
    yield f'<g transform="translate({panel.x + MARGIN:g} {panel.y + _HEADING:g})">'
    yield f'<rect width="{panel.width:g}" height="{panel.height:g}" rx="10" fill="{_PAPER}"/>'
    for box in panel.boxes:
        yield from (_arrow(box, index, target) for index, target in box.links)
    for box in panel.boxes:
        anchor = anchors[box.place.key]
        if box.place.kind == "foreign":
            yield from _box(box, colours)
        elif box.signpost:
            yield from (f'<a href="#{anchor}">', *_box(box, colours), "</a>")
        else:
            yield from (f'<g id="{anchor}">', *_box(box, colours), "</g>")
    yield "</g>"


def _arrow(box: Box, index: int | None, target: Box) -> str:
    x = box.x + WIDTH
    y = box.y + box.head / 2 if index is None else box.row_top(index) + LINE / 2
    to_x, to_y = target.x - 6, target.y + target.head / 2
    bend = (x + to_x) / 2
    return (
        f'<path d="M{x:g} {y:g}C{bend:g} {y:g} {bend:g} {to_y:g} {to_x:g} {to_y:g}" '
        f'fill="none" stroke="{_FAINT}" stroke-width="1.3"/>'
        f'<path d="M{to_x:g} {to_y - 3.5:g}l6 3.5-6 3.5z" fill="{_FAINT}"/>'
    )


def _box(box: Box, colours: Mapping[str, str]) -> Iterator[str]:
    frame = f'x="{box.x:g}" y="{box.y:g}" width="{WIDTH}" rx="5"'
    if box.signpost:
        fill, ink, outline = _PAPER, _INK, f'stroke="{_FAINT}" stroke-dasharray="4 3"'
    else:
        head = _HEADS.get(box.place.kind) or (colours[box.place.key], "#fff")
        (fill, ink), outline = head, f'stroke="{_INK}" stroke-width=".8"'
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
    for index, lines in enumerate(box.rows):
        top, way = box.row_top(index), Way() if box.signpost else box.place.ways[index]
        for at, row_line in enumerate(lines):
            yield _row_line(row_line, left, top + at * LINE + baseline, colours)
            if way.explore and at == 0:
                yield _text(right, top + baseline, explore_numbers(way), 'text-anchor="end"')
        if way.targets:
            yield f'<circle cx="{box.x + WIDTH:g}" cy="{top + LINE / 2:g}" r="2.5"/>'


def _row_line(line: RowLine, x: float, y: float, colours: Mapping[str, str]) -> str:
    if line.flag is None:
        return _text(x + (0 if line.first else PAD), y, line.text)
    colour = colours[line.flag.flag]
    fill = colour if line.flag.verb == "remembers" else "none"
    pennant = f'<path d="M{x + 4:g} {y + 1:g}v-10l8 3-8 3" stroke="{colour}" fill="{fill}"/>'
    words = _text(x + 2 * PAD, y, line.text, f'font-size="11" font-style="italic" fill="{colour}"')
    return pennant + words if line.first else words


def graph_dot(places: Mapping[str, Place], names: FlagNames, title: str) -> str:
    """The graph in the DOT language, with one node for each place and each flag."""
    shapes = {"cave": "shape=house", "card": "shape=folder", "foreign": "style=dashed"}
    lines = [f"digraph {_quoted(title)} {{", "  rankdir=LR;", "  node [shape=box];"]
    for key, place in places.items():
        label = f"label={_quoted(f'{place.number} {place.title}'.strip())}"
        lines.append(
            f"  {_quoted(key)} [{' '.join(filter(None, (label, shapes.get(place.kind))))}];"
        )
    lines += (f"  {_quoted(k)} [label={_quoted(t)} shape=cds];" for k, t in names.titles.items())
    for key, place in places.items():
        for way in place.ways:
            label = _quoted(f"{way.label} ({explore_numbers(way)})" if way.explore else way.label)
            lines.extend(
                f"  {_quoted(key)} -> {_quoted(to)} [label={label}];" for to in way.targets
            )
        for verb, flag in place.flags:
            ends = " -> ".join(map(_quoted, (flag, key) if verb == "asks" else (key, flag)))
            lines.append(f"  {ends} [label={_quoted(names.verbs[verb])} style=dotted];")
    return "\n".join((*lines, "}\n"))


def _quoted(text: str) -> str:
    # Graphviz reads entities such as `&amp;` even in plain labels.
    return '"' + text.replace("\\", "\\\\").replace('"', '\\"').replace("&", "&amp;") + '"'
