"""One PNG for each card, plain or as a card printer wants it."""

import csv
import io
import math
import struct
import unicodedata
import zlib
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from abdsl.export.cards.cardpress import CardPress
from abdsl.export.cards.faces import Back, Printing, backs_of, faces_of, sides_of
from abdsl.export.cards.progress import Progress, unwatched
from abdsl.export.cards.sheet_layout import MM_PER_INCH, SIZES, Size
from abdsl.export.press import Press
from abdsl.packs.catalog import id_of
from abdsl.wording import Wording

INDEX = "cards.csv"

PRESET_DPI = 300
PRESET_BLEEDS = {"mpc": 36 / 300 * MM_PER_INCH, "tgc": MM_PER_INCH / 8}
"""MakePlayingCards and The Game Crafter: 822 × 1122 and 825 × 1125 pixels for a poker card."""

_LONGEST_NAME = 50
"""Characters, which at four bytes each still leave a name that any disk allows."""

_END_OF_HEADER = 33


@dataclass(frozen=True)
class Imaging:
    """How cards become images. Lengths are in mm."""

    size: Size = SIZES["poker"]
    bleed: float = 0
    dpi: int = PRESET_DPI
    backs: bool = False


def card_images(
    wording: Wording,
    numbers: Mapping[str, str],
    imaging: Imaging,
    printing: Printing,
    progress: Progress = unwatched,
) -> Iterator[tuple[str, bytes]]:
    """Files by name: the images, and a list of how often to print each. Faults come first."""
    if not (faces := faces_of(wording, numbers, printing.only)):
        return
    dpi = imaging.dpi
    # Printers count whole pixels, from sizes in inches of which ours are the rounded-up mm.
    pixels = (math.floor(side / MM_PER_INCH * dpi + 1e-6) for side in imaging.size)
    size = Size(*(round(each / dpi * MM_PER_INCH, 4) for each in pixels))
    sides = sides_of(faces)
    wishes = file_names(f"{side.source.pack}-{side.source.id}" for side in sides)
    names = {side: f"{name}.png" for side, name in zip(sides, wishes, strict=True)}
    wanted = backs_of(faces) if imaging.backs else []
    back_names = file_names(map(deck_name, wanted))
    backs = {back: f"backs/{name}.png" for back, name in zip(wanted, back_names, strict=True)}
    with Press(wording.catalog, printing.fonts, wording.lang) as press:
        cards = CardPress(press, size, imaging.bleed, printing.low_ink)
        cards.scale_pictures(sides, printing.scaling)
        cards.check(sides)
        for name, png in [(name, cards.back_png(back, dpi)) for back, name in backs.items()]:
            yield name, _with_resolution(png, dpi)
        with progress(len(sides)) as advance:
            for png, name in zip(cards.pngs(sides, advance, dpi), names.values(), strict=True):
                yield name, _with_resolution(png, dpi)
    index = io.StringIO()
    rows = (
        (names[f], f.count, names[f.reverse] if f.reverse else backs.get(f.back, "")) for f in faces
    )
    csv.writer(index, lineterminator="\n").writerows([("file", "copies", "back"), *rows])
    yield INDEX, index.getvalue().encode()


def deck_name(back: Back) -> str:
    """What the files of cards with this back are called."""
    return "-".join(filter(None, (back.kind.replace(" ", "_"), id_of(back.deck))))


def file_names(wishes: Iterable[str]) -> list[str]:
    """Names that differ on every disk, also one that ignores case or the form of accents."""
    names: dict[str, str] = {}
    for wish in wishes:
        name = stem = wish[:_LONGEST_NAME]
        number = 1
        while (folded := unicodedata.normalize("NFKD", name).upper().casefold()) in names:
            number += 1
            name = f"{stem}-{number}"
        names[folded] = name
    return list(names.values())


def _with_resolution(png: bytes, dpi: int) -> bytes:
    """Without this chunk, other programs take a card for 72 dpi and print it four times as big."""
    per_metre = round(dpi * 1000 / MM_PER_INCH)
    body = struct.pack(">IIB", per_metre, per_metre, 1)
    chunk = struct.pack(">I4s9sI", len(body), b"pHYs", body, zlib.crc32(b"pHYs" + body))
    return png[:_END_OF_HEADER] + chunk + png[_END_OF_HEADER:]
