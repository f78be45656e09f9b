"""Sections of short items, of which the rulebook and the summary are made. items.typ draws them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from abdsl.wording import Line, Text


@dataclass(frozen=True)
class Item:
    """A few lines beside an icon."""

    title: str
    lines: tuple[Line, ...]
    icon: str | None = None
    table: tuple[tuple[str, ...], ...] = ()
    """Each row begins with its heading."""
    boxes: int = 0
    """How many there are to be ticked."""


@dataclass(frozen=True)
class Section:
    """Items under a heading, after a `lead` that holds for them all."""

    title: str
    items: tuple[Item, ...]
    lead: str = ""


def item(
    title: str,
    *text: str | Line,
    icon: str | None = None,
    table: Sequence[Sequence[object]] = (),
    boxes: int = 0,
) -> Item:
    """An item with a line for each piece of `text` that is not empty."""
    lines = tuple(Line((Text(each),)) if isinstance(each, str) else each for each in text if each)
    return Item(title, lines, icon, tuple(tuple(map(signed, row)) for row in table), boxes)


def section(title: str, items: Iterable[Item], lead: str = "") -> list[Section]:
    """The section, or none if it would be empty."""
    return [Section(title, found, lead)] if (found := tuple(items)) else []


def signed(value: object) -> str:
    """A value as it is printed: a number with a real minus sign."""
    return str(value).replace("-", "−") if isinstance(value, int) else str(value)
