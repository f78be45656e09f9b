"""Fonts by the names that they give themselves.

Typst files `Marsh Condensed` under `Marsh`, as a narrow width of it. A designer knows it only by
the name that every other program shows.
"""

import struct
from collections.abc import Iterator
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

import typst

_FAMILY, _FULL_NAME, _TYPOGRAPHIC_FAMILY = 1, 4, 16
_MACINTOSH = 1


class Font(NamedTuple):
    """What Typst must be asked for: a family, and a width of which 1 is the usual."""

    family: str
    stretch: float = 1


def fonts_by_name(fonts: typst.Fonts) -> dict[str, Font]:
    """Every name that one of `fonts` answers to."""
    found = {family: Font(family) for family in fonts.families()}
    for each in fonts.fonts():
        if each.path:
            with suppress(struct.error, OSError):
                for name in _names(Path(each.path).read_bytes(), each.index):
                    found.setdefault(name, Font(each.family, each.stretch))
    return found


def _names(data: bytes, index: int) -> Iterator[str]:
    """From the `name` table of an OpenType font, or of one font in a collection."""
    (start,) = struct.unpack_from(">I", data, 12 + 4 * index) if data[:4] == b"ttcf" else (0,)
    (count,) = struct.unpack_from(">H", data, start + 4)
    tables = dict(struct.unpack_from(">4s4xI", data, start + 12 + 16 * n) for n in range(count))
    if (table := tables.get(b"name")) is None:
        return
    count, strings = struct.unpack_from(">HH", data, table + 2)
    for n in range(count):
        platform, what, length, offset = struct.unpack_from(">H4xHHH", data, table + 6 + 12 * n)
        if what in (_FAMILY, _FULL_NAME, _TYPOGRAPHIC_FAMILY):
            at = table + strings + offset
            encoding = "mac_roman" if platform == _MACINTOSH else "utf-16-be"
            yield data[at : at + length].decode(encoding, "replace")
