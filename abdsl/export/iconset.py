"""Icons by key: our own, those that packs bring, and made-up ones for items that have none."""

import zlib
from functools import cache, cached_property
from importlib.resources import files
from itertools import product

from abdsl.export.pictures import Printable, data_uri
from abdsl.packs.catalog import Catalog, Picture
from abdsl.syntax.vocabulary import BUILT_IN_SKILLS

_INK, _CREAM = "#33231a", "#fff8e4"

# Made-up icons differ in outline, mark or lightness, so that colour is never the only sign.
_OUTLINES = (
    "M32 3 57 17V47L32 61 7 47V17Z",
    "M32 2 62 32 32 62 2 32Z",
    "M7 6H57V32Q57 52 32 61 7 52 7 32Z",
    "M32 2C42 14 56 22 56 38A24 23 0 0 1 8 38C8 22 22 14 32 2Z",
    "M18 18C16-2 48-2 46 18 66 16 66 48 46 46 48 66 16 66 18 46-2 48-2 16 18 18Z",
    "M7 59V30C7-5 57-5 57 30V59Z",
    "M4 4Q32 16 60 4 48 32 60 60 32 48 4 60 16 32 4 4Z",
    "M5 59C0 18 18 0 59 5 64 46 46 64 5 59Z",
)
_MARKS = (
    "M32 22a11 11 0 1 0 .1 0Z",
    "M32 22V44M21 33H43",
    "M32 22 43 42H21Z",
    "M19 28q6-7 13 0t13 0M19 39q6-7 13 0t13 0",
    "M23 24 41 42M41 24 23 42",
    "M22 32 32 23 42 32M22 43 32 34 42 43",
    "M32 24v.1M23 39v.1M41 39v.1",
    "M23 26V40M32 22V44M41 26V40",
    "M22 22V30Q32 42 42 30V22M32 22V46",
    "M22 24H42L22 42H42",
)
_LIGHT = ("#f2b8a0", "#bfe0a0", "#a9d6ea", "#e9cdf7", "#f9e08a")
_DARK = ("#a23b3b", "#2f7040", "#2f5f9e", "#6d3f9a", "#1f6b6b")
_DESIGNS = tuple(product(_OUTLINES, _MARKS, (_LIGHT, _DARK)))
_STRIDE = 23
"""Shares no factor with the number of designs, so that stepping by it visits them all."""

_ICON_PIXELS = 256


@cache
def own_icons() -> dict[str, str]:
    """The SVG source of each icon that comes with abdsl, by name."""
    found = sorted((files("abdsl.export") / "icons").iterdir(), key=lambda file: file.name)
    return {file.name.removesuffix(".svg"): file.read_text(encoding="utf-8") for file in found}


def skill_key(skill: str) -> str:
    """The key of a skill's icon."""
    return skill if skill in BUILT_IN_SKILLS else f"skill:{skill}"


class IconSet:
    """The icons of one catalog.

    A key is the name of one of our own icons, the key of a good or resource, or a `skill_key`.
    """

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog

    @cached_property
    def sources(self) -> dict[str, str | Picture]:
        """Every icon by key: its SVG source, or the picture that its pack names."""
        cards = self._catalog.cards.values()
        skills = sorted({skill_key(skill) for card in cards for skill in card.skills})
        wanted = {key: item.icon for key, item in self._catalog.items.items()}
        sources: dict[str, str | Picture] = dict(own_icons())
        taken: set[int] = set()
        for key in (*wanted, *skills):
            if key not in sources:
                sources[key] = wanted.get(key) or _made_up(key, taken)
        return sources

    def is_made_up(self, key: str) -> bool:
        """Whether the icon shows nothing that a player could name, and so needs its word."""
        return key not in own_icons() and not isinstance(self.sources.get(key), Picture)

    def data_uri(self, key: str) -> str:
        """The icon as the `src` of an HTML `img`, where a pack's SVG can run nothing."""
        source = self.sources[key]
        if isinstance(source, Picture):
            return data_uri(self._catalog, source, _ICON_PIXELS)
        return Printable(source.encode(), ".svg").uri


def _made_up(key: str, taken: set[int]) -> str:
    """An icon that depends on the key alone, unless an earlier key has taken that design."""
    if len(taken) == len(_DESIGNS):
        taken.clear()
    number = zlib.crc32(key.encode())
    index = number % len(_DESIGNS)
    while index in taken:
        index = (index + _STRIDE) % len(_DESIGNS)
    taken.add(index)
    outline, mark, tones = _DESIGNS[index]
    fill, pen = tones[number // len(_DESIGNS) % len(tones)], _INK if tones is _LIGHT else _CREAM
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 64 64" stroke-linecap="round"'
        f' stroke-linejoin="round"><path d="{outline}" fill="{fill}" stroke="{_INK}"'
        f' stroke-width="3.2"/><path d="{mark}" fill="none" stroke="{pen}"'
        f' stroke-width="{10 if "v.1" in mark else 5}"/></svg>'
    )
