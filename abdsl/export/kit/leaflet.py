"""The data of leaflet.typ: sections of short entries, for pages of rules."""

from collections.abc import Iterable, Sequence
from typing import Any

from abdsl.wording import Line, Text, as_json

Item = dict[str, Any]


def item(
    title: str,
    *text: str | Line,
    icon: str | None = None,
    table: Sequence[Sequence[object]] = (),
    boxes: int = 0,
) -> Item:
    """An entry. The rows of a `table` begin with their heading; `boxes` are there to be ticked."""
    lines = [Line((Text(each),)) if isinstance(each, str) else each for each in text if each]
    cells = [[signed(cell) for cell in row] for row in table]
    return {"title": title, "lines": as_json(lines), "icon": icon, "table": cells, "boxes": boxes}


def legend(icons: Iterable[tuple[str, str]]) -> Item:
    """An entry that names icons, given the key and the word of each."""
    return {**item(""), "legend": list(icons)}


def sections(*parts: tuple[str, Iterable[Item]]) -> list[dict[str, Any]]:
    """The titled sections that have anything in them."""
    return [{"title": title, "items": found} for title, items in parts if (found := list(items))]


def signed(value: object) -> str:
    """A value as it is printed: a number with a real minus sign."""
    return str(value).replace("-", "−") if isinstance(value, int) else str(value)
