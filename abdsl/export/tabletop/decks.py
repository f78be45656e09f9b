"""Cards as the game wants them: many faces to an image, and an object that points at each."""

import io
import math
from collections.abc import Iterable, Sequence

from PIL import Image

from abdsl.export.cards.cardpress import CardPress
from abdsl.export.cards.faces import Back, Face
from abdsl.export.cards.images import deck_name, file_names
from abdsl.export.cards.progress import Advance
from abdsl.export.cards.sheet_layout import MM_PER_INCH
from abdsl.export.tabletop.objects import Assets, Object, plain

_COLUMNS, _ROWS, _PIXELS = 10, 7, 4096
_SMALLEST_GRID = 2
SHARP, LEGIBLE = 300, 170
"""Pixels to the inch. The time that a card takes goes with the square of this."""


def by_back(faces: Iterable[Face]) -> dict[Back, list[Face]]:
    """The cards that are shuffled together."""
    piles: dict[Back, list[Face]] = {}
    for face in faces:
        piles.setdefault(face.back, []).append(face)
    return piles


class CardSheets:
    """Draws cards into images, and knows the object for each card that it has drawn."""

    def __init__(self, cards: CardPress, assets: Assets, advance: Advance) -> None:
        self._cards, self._assets, self._advance = cards, assets, advance
        self._sheets = 0
        self._enough: float = SHARP
        self._backs: dict[Back, str] = {}
        self._objects: dict[str, Object] = {}

    def draw(self, faces: Iterable[Face], ppi: float) -> None:
        """Add some cards. Two-sided ones have sheets of their own, with a second one behind."""
        self._enough = ppi
        for back, pile in by_back(faces).items():
            for two_sided in (False, True):
                alike = [face for face in pile if bool(face.reverse) == two_sided]
                for start in range(0, len(alike), _COLUMNS * _ROWS):
                    self._add_sheet(back, alike[start : start + _COLUMNS * _ROWS])

    def card(self, face: Face) -> Object:
        """One copy of a card, as yet without a place."""
        return self._objects[face.source.key]

    def copies(self, faces: Iterable[Face]) -> list[Object]:
        """Every copy of each."""
        return [self.card(face) for face in faces for _ in range(face.count)]

    def _add_sheet(self, back: Back, faces: Sequence[Face]) -> None:
        (name,) = file_names([deck_name(back)])
        columns, rows = grid = self._grid(len(faces))
        if reverses := [face.reverse for face in faces if face.reverse]:
            behind = self._assets.keep(f"{name}-back", self._image(reverses, *grid))
        elif not (behind := self._backs.get(back, "")):
            png = self._cards.back_png(back, self._ppi(1, 1))
            behind = self._backs[back] = self._assets.keep(f"{name}-back", png)
        self._sheets += 1
        sheet = {
            "FaceURL": self._assets.keep(name, self._image(faces, *grid)),
            "BackURL": behind,
            "NumWidth": columns,
            "NumHeight": rows,
            "BackIsHidden": True,
            "UniqueBack": bool(reverses),
        }
        for cell, face in enumerate(faces):
            self._objects[face.source.key] = {
                "Name": "Card",
                "Nickname": plain(" / ".join(side.content["title"] for side in face.sides)),
                "CardID": self._sheets * 100 + cell,
                "CustomDeck": {str(self._sheets): sheet},
                "Hands": True,
                "HideWhenFaceDown": not reverses,
            }

    def _image(self, faces: Sequence[Face], columns: int, rows: int) -> bytes:
        sheet = None
        pngs = self._cards.pngs(faces, self._advance, self._ppi(columns, rows))
        for cell, png in enumerate(pngs):
            with Image.open(io.BytesIO(png)) as card:
                sheet = sheet or Image.new("RGB", (card.width * columns, card.height * rows))
                sheet.paste(card, (cell % columns * card.width, cell // columns * card.height))
        assert sheet is not None
        image = io.BytesIO()
        sheet.save(image, "PNG", compress_level=3)
        return image.getvalue()

    def _grid(self, count: int) -> tuple[int, int]:
        """The one that shows `count` cards most sharply, and of those the smallest."""
        grids = [
            (columns, max(_SMALLEST_GRID, math.ceil(count / columns)))
            for columns in range(_SMALLEST_GRID, _COLUMNS + 1)
            if count <= columns * _ROWS
        ]
        return max(grids, key=lambda grid: (self._ppi(*grid), -grid[0] * grid[1]))

    def _ppi(self, columns: int, rows: int) -> float:
        width, height = self._cards.size
        per_mm = min(_PIXELS // columns / width, _PIXELS // rows / height)
        return min(self._enough, per_mm * MM_PER_INCH)
