"""The options that say how cards are printed, for `export cards`, `kit`, `png` and `tts`."""

import re
import sys
from collections.abc import Callable
from contextlib import AbstractContextManager
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from abdsl.diagnostics.model import UsageError
from abdsl.diagnostics.suggest import counted, listed

from .running import progress
from .shared import say

if TYPE_CHECKING:
    from abdsl.export.cards.faces import Printing
    from abdsl.export.cards.sheet_layout import Layout, Size
    from abdsl.export.paper import Paper


class Backs(StrEnum):
    """How backs get behind their fronts."""

    NONE = "none"
    LONG = "long"
    SHORT = "short"
    FOLD = "fold"


PaperOption = Annotated[
    str,
    typer.Option(
        "--paper", metavar="PAPER", help="a4, a3, letter, legal, tabloid, or mm as in 200x280."
    ),
]
SizeOption = Annotated[
    str,
    typer.Option(
        "--size",
        metavar="SIZE",
        help="poker, bridge, mini-euro, mini-us, tarot, or mm as in 60x90.",
    ),
]
BacksOption = Annotated[
    Backs,
    typer.Option("--backs", help="For a printer that flips on the long or short edge, or to fold."),
]
BleedOption = Annotated[
    float, typer.Option("--bleed", metavar="MM", help="Print this far past each cut.")
]
MarginOption = Annotated[
    float, typer.Option("--margin", metavar="MM", help="Keep cards this far from the paper's edge.")
]
OffsetOption = Annotated[
    str, typer.Option("--offset", metavar="X,Y", help="Move the backs right and down, in mm.")
]
LowInkOption = Annotated[bool, typer.Option("--low-ink", help="Outlines on white, for drafts.")]

_NUMBER = r"\s*([-+]?(?:\d{1,6}\.?\d*|\.\d+))\s*"
_SIDES = re.compile(f"{_NUMBER}[x×]{_NUMBER}(?:mm)?")
_SHORTEST_SIDE, _LONGEST_SIDE = 30, 400
_SMALLEST_PAPER, _LARGEST_PAPER = 140, 1200
_MOST_BLEED, _MOST_MARGIN, _MOST_OFFSET = 10, 100, 20


def paper_of(text: str) -> "Paper":
    """The paper that `--paper` names."""
    from abdsl.export.paper import PAPERS, Paper

    if named := PAPERS.get(text.lower()):
        return named
    sides = _SIDES.fullmatch(text.lower())
    if sides is None:
        choices = listed([*PAPERS, "a width and height in mm such as 200x280"])
        raise UsageError(f"there is no paper size `{text}`; use {choices}")
    what = "each side in `--paper`"
    width, height = sorted(
        _within(float(side), _SMALLEST_PAPER, _LARGEST_PAPER, what) for side in sides.groups()
    )
    return Paper(f"{width:g} × {height:g} mm", width, height)


def printing_of(
    fonts: list[Path] | None, low_ink: bool, only: list[str] | None = None
) -> "Printing":
    """What `--fonts`, `--low-ink` and `--only` ask for."""
    from abdsl.export.cards.faces import Printing

    names = [name for each in only or () for name in each.split(",")]
    return Printing(fonts or (), low_ink, names, _scaling)


def size_of(text: str) -> "Size":
    """The card size that `--size` names."""
    from abdsl.export.cards.sheet_layout import SIZES, Size

    if named := SIZES.get(re.sub("[ _]", "-", text.lower())):
        return named
    sides = _SIDES.fullmatch(text.lower())
    if sides is None:
        choices = listed([*SIZES, "a width and height in mm such as 60x90"])
        raise UsageError(f"there is no card size `{text}`; use {choices}")
    what = "each side in `--size`"
    return Size(*(_within(float(s), _SHORTEST_SIDE, _LONGEST_SIDE, what) for s in sides.groups()))


def bleed_of(bleed: float) -> float:
    """`--bleed`, if it is sensible."""
    return _within(bleed, 0, _MOST_BLEED, "`--bleed`")


def layout_of(
    paper: str, size: str, bleed: float, margin: float, backs: Backs, offset: str
) -> "Layout":
    """The layout that the options ask for."""
    from abdsl.export.cards.sheet_layout import Layout

    shift = re.fullmatch(f"{_NUMBER},{_NUMBER}", offset)
    if shift is None:
        raise UsageError(f"`--offset` takes two lengths in mm, such as 1.5,-0.5, not `{offset}`")
    x, y = (_within(float(s), -_MOST_OFFSET, _MOST_OFFSET, "`--offset`") for s in shift.groups())
    if (x or y) and backs not in (Backs.LONG, Backs.SHORT):
        raise UsageError(
            "`--offset` moves the pages of backs, so it needs `--backs long` or `short`"
        )
    margin = _within(margin, 0, _MOST_MARGIN, "`--margin`")
    return Layout(paper_of(paper), size_of(size), bleed_of(bleed), margin, backs.value, (x, y))


def _scaling(pictures: int) -> AbstractContextManager[Callable[[int], None]]:
    if not sys.stderr.isatty():
        say(f"scaling down {counted(pictures, 'large picture')}", log=True)
    return progress("Scaling pictures", pictures)


def _within(length: float, low: float, high: float, what: str) -> float:
    if not low <= length <= high:
        raise UsageError(f"{what} must be from {low} to {high} mm, not {length:g}")
    return length
