"""Checking that a JSON document has the form that is expected. It needs no schema library."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeAlias

from abdsl.records.record import Damage


@dataclass(frozen=True)
class MapOf:
    """An object with any keys."""

    value: "Layout"


@dataclass(frozen=True)
class OrNull:
    """This, or `null`."""

    value: "Layout"


Layout: TypeAlias = (
    type | Callable[[object], bool] | list["Layout"] | dict[str, "Layout"] | MapOf | OrNull
)
"""A type; a test; `[item]` for a list; or a dict for an object with at least those keys."""


def check(value: object, layout: Layout, where: str = "") -> None:
    """Raise `Damage` for the first thing in `value` that does not fit."""
    match layout, value:
        case OrNull(), _:
            if value is not None:
                check(value, layout.value, where)
        case MapOf(), dict():
            for key, each in value.items():
                check(each, layout.value, f"{where}[{key!r}]")
        case dict(), dict():
            for key, inner in layout.items():
                path = f"{where}.{key}" if where else key
                if key not in value:
                    raise Damage(f"`{path}` is missing")
                check(value[key], inner, path)
        case [inner], list():
            for at, each in enumerate(value):
                check(each, inner, f"{where}[{at}]")
        case type(), _ if type(value) is layout:
            pass
        case _ if isinstance(layout, type) or not callable(layout) or not layout(value):
            raise misshapen(where)


def between(least: int, most: int) -> Layout:
    """A whole number in a range."""
    return lambda value: type(value) is int and least <= value <= most


def misshapen(where: str) -> Damage:
    """The damage of a value that does not fit."""
    return Damage(f"`{where}` does not have the form that it should")
