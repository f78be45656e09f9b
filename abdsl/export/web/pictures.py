"""The page's pictures, as `data:` addresses. In an `img`, a pack's SVG can run nothing."""

import base64
from collections.abc import Mapping

from abdsl.export.cards.faces import Printing
from abdsl.export.cards.previews import Thumbnails, thumbnails
from abdsl.export.cards.progress import Progress
from abdsl.export.iconset import IconSet
from abdsl.export.pictures import data_uri
from abdsl.export.printed import cover_of
from abdsl.export.scenes import deck_scene
from abdsl.export.stories.numbering import paragraph_numbers
from abdsl.export.web.cache import cache_folder
from abdsl.packs.catalog import Catalog
from abdsl.wording import Wording

_CARD_WIDTH = 440
"""In pixels: enough to read the smallest print on a phone."""
_STORY_PIXELS = 500


def card_pictures(wording: Wording, printing: Printing, progress: Progress) -> Thumbnails:
    """Every card of the game. Only those that have changed since an earlier export are drawn."""
    numbers = paragraph_numbers(wording.catalog, keep=False)
    return thumbnails(wording, numbers, _CARD_WIDTH, printing, progress, cache_folder())


def pictures(catalog: Catalog, cards: Thumbnails) -> dict[str, Mapping[str, str]]:
    """By what they are of, and then by key."""
    icons = IconSet(catalog)
    told = (each for each in catalog.paragraphs.values() if each.art)
    return {
        "faces": {key: _uri("webp", image) for key, image in cards.faces.items()},
        "backs": {key: _uri("webp", image) for key, image in cards.backs.items()},
        "icons": {key: icons.data_uri(key) for key in icons.sources},
        "stories": {x.key: data_uri(catalog, x.art, _STORY_PIXELS) for x in told if x.art},
    }


def front_pictures(catalog: Catalog) -> list[str]:
    """The packs' own cover, or else a village and the cave below it."""
    if cover := cover_of(catalog):
        return [data_uri(catalog, cover)]
    return [_uri("svg+xml", deck_scene(kind).encode()) for kind in ("villager", "cave")]


def _uri(form: str, image: bytes) -> str:
    return f"data:image/{form};base64,{base64.b64encode(image).decode()}"
