"""Decks for Tabletop Simulator: sheets of faces, their backs, and a saved object."""

import hashlib
import io
import json
import math
from collections.abc import Iterator, Mapping, Sequence
from typing import Any
from urllib.parse import quote

from PIL import Image

from abdsl.export.cards.cardpress import CardPress
from abdsl.export.cards.faces import Face, Printing, backs_of, faces_of
from abdsl.export.cards.images import deck_name, file_names
from abdsl.export.cards.progress import Advance, Progress, unwatched
from abdsl.export.cards.sheet_layout import MM_PER_INCH, Size
from abdsl.export.press import Press
from abdsl.export.printed import title_of
from abdsl.wording import Wording

Object = dict[str, Any]

_COLUMNS, _ROWS, _PIXELS = 10, 7, 4096
_SMALLEST_GRID = 2
_ENOUGH_PPI = 300
_SPACING, _DECKS_IN_A_ROW = (3, 4), 6


def tabletop_files(
    wording: Wording,
    numbers: Mapping[str, str],
    size: Size,
    printing: Printing,
    address: str,
    progress: Progress = unwatched,
) -> dict[str, bytes]:
    """Files by name. The saved object looks for the images in the folder at `address`."""
    if not (faces := faces_of(wording, numbers, printing.only)):
        return {}
    backs = backs_of(faces)
    with Press(wording.catalog, printing.fonts, wording.lang) as press:
        cards = CardPress(press, size, low_ink=printing.low_ink)
        cards.scale_pictures(faces, printing.scaling)
        cards.check(faces)
        with progress(len(faces)) as advance:
            table = _Table(cards, address, advance)
            for back, name in zip(backs, file_names(map(deck_name, backs)), strict=True):
                table.add_deck(name, [face for face in faces if face.back == back])
    saved = {"SaveName": _plain(title_of(wording)), "ObjectStates": table.objects}
    (name,) = file_names(wording.catalog.sources.named[-1:])
    return {**table.files, f"{name}-cards.json": json.dumps(saved, indent=2).encode() + b"\n"}


class _Table:
    def __init__(self, cards: CardPress, address: str, advance: Advance) -> None:
        self._cards, self._address, self._advance = cards, address.rstrip("/"), advance
        self._sheets = 0
        self.files: dict[str, bytes] = {}
        self.objects: list[Object] = []

    def add_deck(self, name: str, faces: Sequence[Face]) -> None:
        back = faces[0].back
        back_url = self._keep(f"{name}-back", self._cards.back_png(back, self._ppi(1, 1)))
        row, column = divmod(len(self.objects), _DECKS_IN_A_ROW)
        # The top cave is open for all to see, and so is whatever is not drawn from a deck.
        face_down = back.kind in ("house", "outpost", "villager", "key house")
        spot = _transform(column * _SPACING[0], -row * _SPACING[1], face_down)
        cards = [
            {**card, "Transform": spot}
            for start in range(0, len(faces), _COLUMNS * _ROWS)
            for card in self._sheet(name, faces[start : start + _COLUMNS * _ROWS], back_url)
        ]
        deck = {
            "Name": "DeckCustom",
            "Nickname": _plain(back.title),
            "Transform": spot,
            "DeckIDs": [card["CardID"] for card in cards],
            "CustomDeck": {k: sheet for card in cards for k, sheet in card["CustomDeck"].items()},
            "ContainedObjects": cards,
        }
        # The game cannot load a deck of one card.
        self.objects.append(deck if len(cards) > 1 else cards[0])

    def _sheet(self, name: str, faces: Sequence[Face], back_url: str) -> Iterator[Object]:
        columns, rows = self._grid(len(faces))
        sheet = None
        for cell, png in enumerate(
            self._cards.pngs(faces, self._advance, self._ppi(columns, rows))
        ):
            with Image.open(io.BytesIO(png)) as card:
                sheet = sheet or Image.new("RGB", (card.width * columns, card.height * rows))
                sheet.paste(card, (cell % columns * card.width, cell // columns * card.height))
        assert sheet is not None
        image = io.BytesIO()
        sheet.save(image, "PNG", compress_level=3)
        self._sheets += 1
        custom = {
            "FaceURL": self._keep(name, image.getvalue()),
            "BackURL": back_url,
            "NumWidth": columns,
            "NumHeight": rows,
            "BackIsHidden": True,
            "UniqueBack": False,
        }
        for cell, face in enumerate(faces):
            for _ in range(face.count):
                yield {
                    "Name": "Card",
                    "Nickname": _plain(face.content["title"]),
                    "CardID": self._sheets * 100 + cell,
                    "CustomDeck": {str(self._sheets): custom},
                }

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
        return min(_ENOUGH_PPI, per_mm * MM_PER_INCH)

    def _keep(self, name: str, png: bytes) -> str:
        # The game never fetches an address twice, so a changed image needs a new name.
        file = f"{name}-{hashlib.sha256(png).hexdigest()[:8]}.png"
        self.files[file] = png
        return f"{self._address}/{quote(file)}"


def _transform(x: float, z: float, face_down: bool) -> dict[str, float]:
    return {
        "posX": x,
        "posY": 1,
        "posZ": z,
        "rotX": 0,
        "rotY": 180,
        "rotZ": 180 if face_down else 0,
        "scaleX": 1,
        "scaleY": 1,
        "scaleZ": 1,
    }


def _plain(text: str) -> str:
    """The game reads `[b]` and `[ff0000]` in a name as markup."""
    return text.replace("[", "[\u200b")
