"""Cards for a screen: all of a game's as small images, or one exactly as it will print."""

import functools
import hashlib
import io
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from importlib.metadata import version
from pathlib import Path

from PIL import Image

from abdsl.diagnostics.model import ContentError, Diagnostic
from abdsl.export.cards.cardpress import BATCH, CardPress
from abdsl.export.cards.faces import Back, Face, Printing, all_cards, face_of
from abdsl.export.cards.progress import Progress, unheard, unwatched
from abdsl.export.cards.revisions import Digests
from abdsl.export.cards.sheet_layout import MM_PER_INCH, SIZES, Size
from abdsl.export.press import Press
from abdsl.export.theme import theme_of
from abdsl.files import write_whole
from abdsl.wording import Wording

_POKER = SIZES["poker"]
_USUAL = Printing()
_QUALITY = 75


@dataclass(frozen=True)
class Thumbnails:
    """WebP images of poker cards."""

    faces: dict[str, bytes] = field(default_factory=dict)
    """By the key of a card or cave. Each side of a two-sided card has its own key."""
    backs: dict[str, bytes] = field(default_factory=dict)
    """By the key of a deck, or for a built-in pile by its kind: `house`, `cave`, `star house`."""
    back_keys: dict[str, str] = field(default_factory=dict)
    """For the key of each card and cave, that of its back."""
    faults: list[Diagnostic] = field(default_factory=list)
    """Why some have no image, such as text that does not fit."""


def thumbnails(
    wording: Wording,
    numbers: Mapping[str, str],
    width: int = 400,
    printing: Printing = _USUAL,
    progress: Progress = unwatched,
    cache: Path | None = None,
) -> Thumbnails:
    """Every face and back of the game, of named and required packs alike, `width` pixels wide.

    With a `cache` folder, a face is drawn only if it has changed since it was last kept there.
    """
    wording = wording.for_print()
    faces = [face_of(wording, numbers, card.key) for card in all_cards(wording.catalog)]
    made = Thumbnails(back_keys={face.source.key: face.back.key for face in faces})
    ppi = _ppi(width, _POKER)
    with Press(wording.catalog, printing.fonts, wording.lang) as press:
        cards = CardPress(press, _POKER, low_ink=printing.low_ink)
        files = _cache_files(cards, faces, cache, (width, wording.lang)) if cache else {}
        for key, file in files.items():
            with suppress(OSError):
                made.faces[key] = file.read_bytes()
        missing = [face for face in faces if face.source.key not in made.faces]
        with progress(len(missing)) as advance:
            for start in range(0, len(missing), BATCH):
                batch = missing[start : start + BATCH]
                for key, webp in _those_that_print(cards, batch, ppi, made.faults):
                    made.faces[key] = webp
                    if key in files:
                        with suppress(OSError):
                            write_whole(files[key], webp)
                advance(len(batch))
        for back in dict.fromkeys(face.back for face in faces):
            try:
                made.backs[back.key] = _back(cards, back, ppi, cache)
            except ContentError as error:
                made.faults.extend(error.diagnostics)
    return made


def card_png(
    wording: Wording,
    numbers: Mapping[str, str],
    key: str,
    width: int = 500,
    size: Size = _POKER,
    printing: Printing = _USUAL,
) -> bytes:
    """One card or cave as it will print. Raises `ContentError` if it will not."""
    face = face_of(wording, numbers, key)
    with Press(wording.catalog, printing.fonts, wording.lang) as press:
        cards = CardPress(press, size, low_ink=printing.low_ink)
        (png,) = cards.pngs([face], unheard, _ppi(width, size))
    return png


def _cache_files(
    cards: CardPress, faces: Sequence[Face], cache: Path, choices: object
) -> dict[str, Path]:
    catalog = cards.press.catalog
    digests = Digests(catalog, cards.size)
    files = {}
    for face in faces:
        manifest = catalog.sources[face.pack].manifest
        with suppress(ContentError):  # It is met again when the face is drawn.
            seen = (choices, digests.of(face), face.pack_title, manifest.name, manifest.version)
            files[face.source.key] = _file(cache, cards, seen)
    return files


def _back(cards: CardPress, back: Back, ppi: float, cache: Path | None) -> bytes:
    """Only abdsl's own backs are kept, since a pack's picture may change under the same name."""
    if cache is None or back.art:
        return _webp(cards.back_png(back, ppi))
    theme = theme_of(cards.press.catalog.sources[back.pack])
    file = _file(cache, cards, (back, theme, ppi))
    with suppress(OSError):
        return file.read_bytes()
    webp = _webp(cards.back_png(back, ppi))
    with suppress(OSError):
        write_whole(file, webp)
    return webp


def _file(cache: Path, cards: CardPress, seen: object) -> Path:
    setting = (_version(), cards.low_ink, cards.press.font_digest)
    return cache / f"{hashlib.sha256(repr((setting, seen)).encode()).hexdigest()[:32]}.webp"


@functools.cache
def _version() -> str:
    return version("abdsl")


def _those_that_print(
    cards: CardPress, faces: Sequence[Face], ppi: float, faults: list[Diagnostic]
) -> Iterator[tuple[str, bytes]]:
    try:
        pngs = list(cards.pngs(faces, unheard, ppi))
    except ContentError as error:
        if len(faces) == 1:
            faults.extend(each for each in error.diagnostics if each not in faults)
            return
        for half in (faces[: len(faces) // 2], faces[len(faces) // 2 :]):
            yield from _those_that_print(cards, half, ppi, faults)
    else:
        yield from zip((face.source.key for face in faces), map(_webp, pngs), strict=True)


def _ppi(width: int, size: Size) -> float:
    return width / size.width * MM_PER_INCH


def _webp(png: bytes) -> bytes:
    result = io.BytesIO()
    with Image.open(io.BytesIO(png)) as image:
        image.convert("RGB").save(result, "WEBP", quality=_QUALITY, method=2)
    return result.getvalue()
