"""The colours and fonts of everything printed, and how a pack's `style:` changes them."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any

from abdsl.packs.sources import Pack

FONT = "Libertinus Serif"
"""It comes inside the `typst` package, and covers Latin, Greek and Cyrillic."""

COLOURS: Mapping[str, str] = {
    "ink": "#33231a",
    "paper": "#fbf3df",
    "accent": "#a8432c",
    "house": "#b4583a",
    "star_house": "#273a6e",
    "key_house": "#d7a233",
    "starting": "#8a6a48",
    "special": "#7a3f78",
    "outpost": "#24595c",
    "cave": "#2b2535",
    "villager": "#5f8748",
    "rule": "#7f2f35",
}


@dataclass(frozen=True)
class Theme:
    """A look. Templates get it as a dictionary with these keys."""

    colours: Mapping[str, str] = field(default_factory=lambda: dict(COLOURS))
    title_font: str = FONT
    text_font: str = FONT


def style_of(pack: Pack) -> Mapping[str, Any]:
    """The `style:` of a sound pack's manifest."""
    style: Mapping[str, Any] = (pack.manifest.document.data or {}).get("style", {})
    return style


def theme_of(pack: Pack) -> Theme:
    """The standard look, with whatever the pack sets."""
    style = style_of(pack)
    own = {name: "#" + value[-6:].lower() for name, value in style.get("colours", {}).items()}
    return Theme({**COLOURS, **own}, style.get("title_font", FONT), style.get("text_font", FONT))


def colour_name(kind: str) -> str:
    """Which of a theme's colours frames a kind of card."""
    first = kind.partition(" ")[0]
    return first if first in ("starting", "special") else kind.replace(" ", "_")
