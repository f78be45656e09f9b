"""Where cards and their backs go on a sheet. Lengths are in mm, from the top left corner."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Literal, NamedTuple

from abdsl.diagnostics.model import UsageError
from abdsl.export.paper import A4, Paper

MM_PER_INCH = 25.4


class Size(NamedTuple):
    """Of a card or a sheet."""

    width: float
    height: float

    def __str__(self) -> str:
        return f"{self.width:g} × {self.height:g} mm"


SIZES = {
    "poker": Size(63.5, 88.9),
    "bridge": Size(57.2, 88.9),
    "mini-euro": Size(44, 67),
    "mini-us": Size(41, 63),
    "tarot": Size(69.9, 120.7),
}

Backs = Literal["none", "long", "short", "fold"]
Stroke = tuple[float, float, float, float]
"""A straight line, as the x and y of each end."""

_FOLD_GAP = 2
"""On each side of a fold, so that the crease is cut away."""

_MARK, _MARK_GAP, _CROSS = 4, 0.8, 1.1
_ROUNDING = 1e-6
"""Sums of tenths are not exact, and an exact fit must not lose a column to that."""


class Place(NamedTuple):
    """The middle of a card, and by how many degrees it is turned clockwise."""

    x: float
    y: float
    turn: int


@dataclass(frozen=True)
class Layout:
    """How sheets are filled. Raises `UsageError` if not even one card fits."""

    paper: Paper = A4
    size: Size = SIZES["poker"]
    bleed: float = 0
    margin: float = 5
    backs: Backs = "none"
    offset: tuple[float, float] = (0, 0)
    """How far pages of backs are moved right and down, to make up for a printer's drift."""

    def __post_init__(self) -> None:
        if not self.places:
            raise UsageError(self._why_none_fits())

    @property
    def sheet(self) -> Size:
        """The size of the paper."""
        return Size(self.paper.width, self.paper.height)

    @cached_property
    def places(self) -> tuple[Place, ...]:
        """The fronts of a full sheet. Cards lie on their side only if more fit that way."""
        return max(self._grid(0), self._grid(90), key=len)

    def behind(self, front: Place) -> Place:
        """Where the back of a card goes: on the next page, or with `fold` on the same one."""
        right, down = (0, 0) if self.backs == "fold" else self.offset
        if self.backs == "short":
            y = self.sheet.height - front.y
            return Place(front.x + right, y + down, (180 - front.turn) % 360)
        return Place(self.sheet.width - front.x + right, front.y + down, -front.turn % 360)

    def crop_marks(self, count: int) -> list[Stroke]:
        """Lines around the first `count` fronts, in line with each cut."""
        corners = self._corners(count)
        xs, ys = sorted({x for x, _ in corners}), sorted({y for _, y in corners})
        near, far = self.bleed + _MARK_GAP, self.bleed + _MARK_GAP + _MARK
        marks = [(x, ys[0] - far, x, ys[0] - near) for x in xs]
        marks += [(x, ys[-1] + near, x, ys[-1] + far) for x in xs]
        marks += [(xs[0] - far, y, xs[0] - near, y) for y in ys]
        if self.backs != "fold":
            marks += [(xs[-1] + near, y, xs[-1] + far, y) for y in ys]
        return marks

    def crosses(self, count: int) -> Iterator[Stroke]:
        """A cross on each corner, which still shows the way once the margins are cut off."""
        for x, y in self._corners(count):
            yield x - _CROSS, y, x + _CROSS, y
            yield x, y - _CROSS, x, y + _CROSS

    @property
    def fold(self) -> Stroke:
        """The line between fronts and backs that share a page."""
        middle = self.sheet.width / 2
        return middle, 0, middle, self.sheet.height

    def _corners(self, count: int) -> list[tuple[float, float]]:
        width, height = _turned(self.size, self.places[0].turn)
        corners = {
            (round(place.x + side * width / 2, 4), round(place.y + end * height / 2, 4))
            for place in self.places[:count]
            for side in (-1, 1)
            for end in (-1, 1)
        }
        return sorted(corners)

    @property
    def _cell(self) -> Size:
        return Size(self.size.width + 2 * self.bleed, self.size.height + 2 * self.bleed)

    @property
    def _room(self) -> Size:
        width, height = self.sheet
        across = width / 2 - _FOLD_GAP if self.backs == "fold" else width - self.margin
        return Size(max(0, across - self.margin), max(0, height - 2 * self.margin))

    def _grid(self, turn: int) -> tuple[Place, ...]:
        width, height = _turned(self._cell, turn)
        columns = math.floor(self._room.width / width + _ROUNDING)
        rows = math.floor(self._room.height / height + _ROUNDING)
        left, top = (
            (self.sheet.width - columns * width) / 2,
            (self.sheet.height - rows * height) / 2,
        )
        if self.backs == "fold":
            left = self.sheet.width / 2 - _FOLD_GAP - columns * width
        return tuple(
            Place(left + (column + 0.5) * width, top + (row + 0.5) * height, turn)
            for row in range(rows)
            for column in range(columns)
        )

    def _why_none_fits(self) -> str:
        bleed = f" ({self._cell} with its bleed)" if self.bleed else ""
        fold = " on each side of the fold" if self.backs == "fold" else ""
        ways = ["`--size`", *["`--bleed`"] * bool(self.bleed), *["`--margin`"] * bool(self.margin)]
        return (
            f"a card of {self.size}{bleed} does not fit on {self.paper.name} paper,"
            f" which has room for {self._room}{fold} inside margins of {self.margin:g} mm\n"
            f"Use a smaller {' or '.join(ways)}."
        )


def _turned(size: Size, turn: int) -> Size:
    return Size(size.height, size.width) if turn % 180 else size
