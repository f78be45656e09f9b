"""Worded text as plain data, for any printer, page or terminal to draw."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, TypeAlias


@dataclass(frozen=True, slots=True)
class Text:
    """Words, with their own spaces. They may be a user's, so they are never markup."""

    text: str
    bold: bool = False
    italic: bool = False
    """Emphasis. In prose that is set in italics anyway, it is drawn upright."""


@dataclass(frozen=True, slots=True)
class Icon:
    """A picture in a sentence, and in `text` the word for it, singular or plural as fits there.

    `key` is that of a good or resource (`base.fruit`), or one of `markup.BUILT_IN_ICONS`.
    """

    key: str
    text: str


@dataclass(frozen=True, slots=True)
class Link:
    """The label of the paragraph that a `goto` leads to."""

    paragraph: str
    text: str


@dataclass(frozen=True, slots=True)
class Break:
    """The end of a line inside a paragraph."""

    text: str = "\n"


Part: TypeAlias = Text | Icon | Link | Break
Parts: TypeAlias = tuple[Part, ...]
Role: TypeAlias = Literal["rule", "prose", "choice", "outcome", "reminder"]


@dataclass(frozen=True, slots=True)
class Line:
    """One paragraph of text. It belongs to the nearest line above it that is less deep.

    An `outcome` is a tier, a success or a failure, which players must not hear before they roll.
    """

    parts: Parts
    depth: int = 0
    role: Role = "rule"


def spoken(parts: Iterable[Part]) -> str:
    """The parts as they would be read out, each icon as its word."""
    return "".join(part.text for part in parts)


def plain(lines: Iterable[Line]) -> str:
    """The lines as text, indented by two spaces for each step of depth."""
    rows = ((line.depth, row) for line in lines for row in spoken(line.parts).split("\n"))
    return "\n".join("  " * depth + row for depth, row in rows)


def as_json(lines: Iterable[Line]) -> list[dict[str, object]]:
    """The lines for a template or a script. Each part has a `type` and a `text`."""
    return [
        {"depth": line.depth, "role": line.role, "parts": parts_as_json(line.parts)}
        for line in lines
    ]


def parts_as_json(parts: Iterable[Part]) -> list[dict[str, str]]:
    """Parts of the types `text`, `bold`, `italic`, `bold italic`, `break`, `icon` and `link`.

    The last two have a `key`.
    """
    return [_part_as_json(part) for part in parts]


def _part_as_json(part: Part) -> dict[str, str]:
    match part:
        case Text():
            style = ("text", "bold", "italic", "bold italic")[part.bold + 2 * part.italic]
            return {"type": style, "text": part.text}
        case Break():
            return {"type": "break", "text": part.text}
        case Icon():
            return {"type": "icon", "text": part.text, "key": part.key}
        case Link():
            return {"type": "link", "text": part.text, "key": part.paragraph}
