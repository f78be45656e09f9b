"""The markup of a pack's own words: icons, emphasis and line breaks.

It is read in the same way in the source and in translations, and only in packs that ask for it.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias

from abdsl.packs.catalog import Catalog, id_of, pack_of
from abdsl.packs.manifest import namespace
from abdsl.syntax.vocabulary import HAMMER, QUILL, fold

BREAK = "{br}"
FIRST_LANGUAGE = 2
"""The version of the language from which there is markup."""
BUILT_IN_ICONS = (
    *("coin", "cider", "potion", "reputation", "point", "lantern", "reroll"),
    *("bed", "income", HAMMER, QUILL),
)

_LITERALS = {"{{": "{", "}}": "}", "{*}": "*"}
_TOKEN = re.compile(r"\{\{|\}\}|\{[^{}\n]*\}|\*+")
_ICON = re.compile(r"\{\s*(?:([+\-−]?\d{1,6})\s+)?(.*?)\s*\}")


@dataclass(frozen=True, slots=True)
class Words:
    """A stretch of text in one style."""

    text: str
    bold: bool = False
    italic: bool = False


@dataclass(frozen=True, slots=True)
class IconMark:
    """`{2 fish}`. `number` is as it was typed, or empty."""

    typed: str
    name: str
    number: str
    bold: bool = False
    italic: bool = False


@dataclass(frozen=True, slots=True)
class BreakMark:
    """`{br}`."""


Piece: TypeAlias = Words | IconMark | BreakMark


def has_markup(catalog: Catalog, pack_id: str) -> bool:
    """Whether the words of a pack are read as markup."""
    return catalog.language_of(pack_id) >= FIRST_LANGUAGE


def escaped(text: str) -> str:
    """Markup that prints exactly as `text`, its line ends included."""
    literals = {ord(sign): typed for typed, sign in _LITERALS.items()}
    return text.translate(literals).replace("\n", BREAK)


def pieces(paragraph: str) -> Iterator[Piece]:
    """One paragraph, read as markup. A star or brace that has no partner is text."""
    tokens = list(_TOKEN.finditer(paragraph))
    emphasis = _paired_stars(paragraph, tokens)
    stars = at = 0
    for token in tokens:
        bold, italic = bool(stars & 2), bool(stars & 1)
        if token.start() > at:
            yield Words(paragraph[at : token.start()], bold, italic)
        at, typed = token.end(), token[0]
        if token.start() in emphasis:
            stars ^= len(typed)
        elif typed in _LITERALS or not (icon := _ICON.fullmatch(typed)):
            yield Words(_LITERALS.get(typed, typed), bold, italic)
        elif fold(typed) == BREAK:
            yield BreakMark()
        else:
            yield IconMark(typed, icon[2], icon[1] or "", bold, italic)
    if at < len(paragraph):
        yield Words(paragraph[at:])


def _paired_stars(text: str, tokens: list[re.Match[str]]) -> set[int]:
    """Where the runs of stars that are emphasis begin. As bits, 1 is italic and 2 is bold."""
    paired: set[int] = set()
    pending: list[int] = []
    stars = 0
    for token in tokens:
        run = len(token[0])
        if token[0][0] != "*" or run > 3:
            continue
        before, after = text[token.start() - 1 : token.start()], text[token.end() : token.end() + 1]
        closes = run & stars == run and before.strip() and not after.isalnum()
        opens = not run & stars and after.strip() and not before.isalnum()
        if closes or opens:
            stars ^= run
            pending.append(token.start())
        elif run == stars and after.strip() and not before.isalnum():
            pending[:] = [token.start()]  # the earlier one was never closed
        if not stars:
            paired.update(pending)
            pending.clear()
    return paired


def icon_key(catalog: Catalog, pack_id: str, name: str) -> str | None:
    """The key of the icon that a name in braces means in a pack."""
    pack, _, id = fold(name).replace(" ", "_").rpartition(".")
    if not pack and id.removesuffix("s") in BUILT_IN_ICONS and not _items(catalog, pack_id, id, ""):
        return id.removesuffix("s")
    return next(iter(_items(catalog, pack_id, id, namespace(pack))), None)


def icon_names(catalog: Catalog, pack_id: str) -> list[str]:
    """The names of all the icons that a pack can use."""
    scope = catalog.sources.scope(pack_id)
    return [*BUILT_IN_ICONS, *(id_of(key) for key in catalog.items if pack_of(key) in scope)]


def _items(catalog: Catalog, pack_id: str, id: str, pack: str) -> list[str]:
    keys = [key for key in catalog.meanings(id, pack) if key in catalog.items]
    return [key for each in catalog.sources.scope(pack_id) for key in keys if pack_of(key) == each]
