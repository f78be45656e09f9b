"""Effects as sentences and icons, and the words of packs and of abdsl in other languages."""

from abdsl.i18n.messages import N_
from abdsl.i18n.translated_catalog import translated
from abdsl.wording.text import (
    Break,
    Icon,
    Line,
    Link,
    Parts,
    Text,
    as_json,
    parts_as_json,
    plain,
    spoken,
)
from abdsl.wording.wording import CardText, Wording

__all__ = [
    "N_",
    "Break",
    "CardText",
    "Icon",
    "Line",
    "Link",
    "Parts",
    "Text",
    "Wording",
    "as_json",
    "parts_as_json",
    "plain",
    "spoken",
    "translated",
]
