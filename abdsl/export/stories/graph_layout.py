"""Laying the story's graph out so that it can be read at any size.

One drawing of a whole book is a tangle, so each cave gets a panel: a tree that grows to the
right, in which lines only ever join neighbouring columns and so never cross a box. Any other way
on ends in a small signpost that names its paragraph. Each flag gets a panel too, from the places
that set it to those that ask about it. The panels are then set side by side.
"""

import math
import unicodedata
from collections import deque
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from abdsl.export.stories.story_map import FlagUse, FlagVerb, Place, Way

WIDTH = 232
GAP = 46
LINE = 15
PAD = 8
MARGIN = 18
_DEEPEST = 6
_SPACING = 9
_LINE_LENGTH = 37
_LONGEST_LABEL = 3


class FlagNames(NamedTuple):
    """The title of each flag by its key, and the word for each `FlagVerb`."""

    titles: Mapping[str, str]
    verbs: Mapping[str, str]


class RowLine(NamedTuple):
    """A line of a way's label, or of a note on a `flag` below it. All but the `first` indent."""

    text: str
    first: bool
    flag: FlagUse | None = None


@dataclass
class Box:
    """A place, or a `signpost` to one that is drawn elsewhere. `y` is its top edge."""

    place: Place
    column: int
    rows: list[list[RowLine]]
    signpost: bool = False
    x: float = 0
    y: float = 0
    children: list["Box"] = field(default_factory=list)
    links: list[tuple[int | None, "Box"]] = field(default_factory=list)
    """The index of one of its ways, or none for its head, and the box that this leads to."""

    def __post_init__(self) -> None:
        self.title = wrapped(self.place.title, _LINE_LENGTH - 5 - 2 * len(self.place.number))
        self.head = len(self.title) * LINE + PAD
        body = sum(map(len, self.rows)) * LINE
        self.height = self.head + (body + PAD if body else 0)

    def row_top(self, index: int) -> float:
        """Where the text of one of its ways begins."""
        return self.y + self.head + PAD / 2 + sum(map(len, self.rows[:index])) * LINE


@dataclass
class Panel:
    """The boxes that grow from one root."""

    boxes: list[Box]
    width: float
    height: float
    x: float = 0
    y: float = 0


def explore_numbers(way: Way) -> str:
    """The tiers of a way, as they stand at the end of its row."""
    return "/".join(map(str, way.explore))


def _rows(place: Place, names: FlagNames) -> list[list[RowLine]]:
    return [list(_row(way, names, alone=len(place.ways) == 1)) for way in place.ways]


def _row(way: Way, names: FlagNames, alone: bool) -> Iterator[RowLine]:
    if way.label or way.targets or way.explore or not alone:
        lines = wrapped(way.label or "…", max(8, _LINE_LENGTH - len(explore_numbers(way)) - 1))
        yield from (RowLine(text, at == 0) for at, text in enumerate(lines))
    for use in way.flags:
        lines = wrapped(f"{names.verbs[use.verb]}: {names.titles[use.flag]}", _LINE_LENGTH + 1)
        yield from (RowLine(text, at == 0, use) for at, text in enumerate(lines))


def _size(character: str) -> float:
    if unicodedata.east_asian_width(character) in "WF":
        return 2
    return 1.4 if character.isupper() or character in "mw@%" else 1


def wrapped(text: str, length: int) -> list[str]:
    """`text` in lines of about `length` letters. The viewer picks the font, so this is a guess."""
    lines: list[str] = []
    rest = " ".join(text.split())
    while rest and len(lines) < _LONGEST_LABEL:
        end, used = 0, 0.0
        while end < len(rest) and (used := used + _size(rest[end])) <= length:
            end += 1
        if end < len(rest) and " " in rest[: end + 1]:
            end = rest.rindex(" ", 0, end + 1)
        lines.append(rest[:end])
        rest = rest[end:].lstrip()
    return [*lines[:-1], lines[-1] + "…"] if rest else lines or [""]


def lay_out(places: Mapping[str, Place], names: FlagNames) -> list[Panel]:
    """Panels that hold every place once, with all positions filled in."""
    led_to = {target for place in places.values() for target in place.targets}
    # A paragraph on a cave's die belongs beside a cave, even if a `goto` finds it first.
    faces = {t for place in places.values() if place.kind == "cave" for t in place.targets}
    drawn: set[str] = set()
    cut_off: deque[Place] = deque()
    roots = deque(place for place in places.values() if place.key not in led_to)
    others = deque(place for place in places.values() if place.kind != "foreign")
    panels = []
    while queue := cut_off or roots or others:
        if (root := queue.popleft()).key not in drawn:
            panels.append(_panel(_tree(root, places, names, faces, drawn, cut_off)))
    panels.extend(_flag_panels(places, names))
    _pack(panels)
    return panels


def _tree(
    root: Place,
    places: Mapping[str, Place],
    names: FlagNames,
    faces: set[str],
    drawn: set[str],
    later: deque[Place],
) -> list[Box]:
    drawn.add(root.key)
    boxes = [Box(root, 0, _rows(root, names))]
    in_column: dict[tuple[int, str], Box] = {}
    for box in boxes:
        column = box.column + 1
        for index, way in enumerate(() if box.signpost else box.place.ways):
            for key in way.targets:
                if (column, key) not in in_column:
                    place = places[key]
                    free = key not in drawn and place.kind != "foreign"
                    free &= key not in faces or box.place.kind == "cave"
                    if free and column == _DEEPEST:
                        later.append(place)
                    elif free:
                        drawn.add(key)
                    signpost = not free or column == _DEEPEST
                    child = Box(place, column, [] if signpost else _rows(place, names), signpost)
                    in_column[column, key] = child
                    box.children.append(child)
                    boxes.append(child)
                box.links.append((index, in_column[column, key]))
    return boxes


def _panel(boxes: list[Box]) -> Panel:
    floors = [float(MARGIN)] * (max(box.column for box in boxes) + 1)

    def place(box: Box, wanted: float) -> None:
        box.x = MARGIN + box.column * (WIDTH + GAP)
        box.y = max(floors[box.column], wanted)
        spread = sum(child.height + _SPACING for child in box.children) - _SPACING
        for child in box.children:
            place(child, box.y + (box.height - spread) / 2)
        if box.column == 0 and box.children:
            first, last = box.children[0], box.children[-1]
            box.y = max(box.y, (first.y + last.y + last.height - box.height) / 2)
        floors[box.column] = box.y + box.height + _SPACING

    place(boxes[0], 0)
    width = len(floors) * (WIDTH + GAP) - GAP + 2 * MARGIN
    return Panel(boxes, width, max(floors) - _SPACING + MARGIN)


def _flag_panels(places: Mapping[str, Place], names: FlagNames) -> Iterator[Panel]:
    uses: dict[str, list[tuple[FlagVerb, Place]]] = {}
    for place in places.values():
        for verb, key in place.flags:
            uses.setdefault(key, []).append((verb, place))
    for key, users in sorted(uses.items()):
        flag = Box(Place(key, "flag", names.titles[key]), 1, [])
        before: list[Box] = []
        after: list[Box] = []
        for verb, place in users:
            if verb == "asks":
                after.append(Box(place, 2, [], signpost=True))
                flag.links.append((None, after[-1]))
            else:
                note = [[RowLine(names.verbs[verb], True, FlagUse("forgets", key))]]
                rows = note if verb == "forgets" else []
                before.append(Box(place, 0, rows, signpost=True, links=[(None, flag)]))
        columns = [before, [flag], after]
        heights = [sum(box.height + _SPACING for box in each) - _SPACING for each in columns]
        for boxes, height in zip(columns, heights, strict=True):
            y = MARGIN + (max(heights) - height) / 2
            for box in boxes:
                box.x, box.y = MARGIN + box.column * (WIDTH + GAP), y
                y += box.height + _SPACING
        width = 3 * WIDTH + 2 * GAP + 2 * MARGIN
        yield Panel([*before, flag, *after], width, max(heights) + 2 * MARGIN)


def _pack(panels: list[Panel]) -> None:
    """Set the panels in columns on a landscape sheet, like widths together."""
    if not panels:
        return
    area = sum((panel.width + MARGIN) * (panel.height + MARGIN) for panel in panels)
    tallest = max(math.sqrt(area / 1.3), *(panel.height for panel in panels), 900)
    x, y, width = 0.0, 0.0, 0.0
    for panel in sorted(panels, key=lambda each: -each.width):
        if y and y + panel.height / 2 > tallest:
            x, y, width = x + width + MARGIN, 0, 0
        width = panel.width = max(width, panel.width)
        panel.x, panel.y = x, y
        y += panel.height + MARGIN
