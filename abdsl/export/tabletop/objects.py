"""The things that a saved game of Tabletop Simulator is made of, as its JSON has them."""

import hashlib
from collections.abc import Sequence
from typing import Any, Literal, NamedTuple
from urllib.parse import quote

Object = dict[str, Any]

_TILE_SHAPES = {"plain": 0, "round": 2, "square": 3}
_TILE_SIDE = 2
"""The shorter side of a tile at a scale of 1, in the game's units."""


class Spot(NamedTuple):
    """A place on the table. `z` runs from the near edge, which a `turn` of 0 faces."""

    x: float
    z: float
    turn: float = 0

    def moved(self, right: float, away: float) -> "Spot":
        """A place beside this one, as seen by whoever it faces."""
        sign = -1 if self.turn else 1
        return Spot(self.x + sign * right, self.z + sign * away, self.turn)


class Assets:
    """The files that objects refer to, which will be in the folder at `address`."""

    def __init__(self, address: str) -> None:
        self._address = address.rstrip("/")
        self.files: dict[str, bytes] = {}

    def keep(self, name: str, content: bytes, suffix: str = ".png") -> str:
        """The address of a new file."""
        # The game never fetches an address twice, so a changed file needs a new name.
        file = f"{name}-{hashlib.sha256(content).hexdigest()[:8]}{suffix}"
        self.files[file] = content
        return f"{self._address}/{quote(file)}"


def transform(spot: Spot, scale: float = 1, *, face_down: bool = False, lift: float = 0) -> Object:
    """Where an object is. `lift` is above the table."""
    return {
        "posX": round(spot.x, 3),
        "posY": round(1 + lift, 3),
        "posZ": round(spot.z, 3),
        "rotX": 0,
        "rotY": (180 + spot.turn) % 360,
        "rotZ": 180 if face_down else 0,
        "scaleX": round(scale, 3),
        "scaleY": 1,
        "scaleZ": round(scale, 3),
    }


def pile(cards: Sequence[Object], title: str, place: Object) -> Object:
    """A deck, or one card alone, since the game cannot load a deck of one."""
    placed = [{**card, "Transform": place} for card in cards]
    if len(placed) == 1:
        return placed[0]
    return {
        "Name": "DeckCustom",
        "Nickname": plain(title),
        "Transform": place,
        "DeckIDs": [card["CardID"] for card in cards],
        "CustomDeck": {key: sheet for card in cards for key, sheet in card["CustomDeck"].items()},
        "ContainedObjects": placed,
    }


def tile(
    title: str,
    url: str,
    spot: Spot,
    side: float,
    shape: Literal["plain", "round", "square"],
    lift: float = 0,
) -> Object:
    """A board or a token, whose shorter side is `side`."""
    return {
        "Name": "Custom_Tile",
        "Nickname": plain(title),
        "Transform": transform(spot, side / _TILE_SIDE, lift=lift),
        "ColorDiffuse": colour("#33231a"),
        "CustomImage": {
            "ImageURL": url,
            "ImageSecondaryURL": url,
            "ImageScalar": 1,
            "WidthScale": 0,
            "CustomTile": {
                "Type": _TILE_SHAPES[shape],
                "Thickness": 0.1,
                "Stackable": shape != "plain",
                "Stretch": True,
            },
        },
    }


def bag(title: str, contents: Sequence[Object], spot: Spot, *, endless: bool) -> Object:
    """A bag. An `endless` one gives copies of its first object for ever."""
    return {
        "Name": "Infinite_Bag" if endless else "Bag",
        "Nickname": plain(title),
        "Transform": transform(spot, 0.6) | {"scaleY": 0.6},
        "ColorDiffuse": colour("#8a6a48"),
        "ContainedObjects": list(contents),
    }


def book(title: str, url: str, spot: Spot) -> Object:
    """A PDF that lies on the table, with pages to turn."""
    return {
        "Name": "Custom_PDF",
        "Nickname": plain(title),
        "Transform": transform(spot, 1.2),
        "CustomPDF": {"PDFUrl": url, "PDFPassword": "", "PDFPage": 0, "PDFPageOffset": 0},
    }


def die(spot: Spot, tint: str) -> Object:
    """A six-sided die."""
    return {"Name": "Die_6", "Transform": transform(spot, lift=0.5), "ColorDiffuse": colour(tint)}


def hand(seat: str, spot: Spot) -> Object:
    """The zone that makes a seat, and hides its cards from the others."""
    size = {"rotY": spot.turn, "scaleX": 16, "scaleY": 8, "scaleZ": 5}
    return {
        "Name": "HandTrigger",
        "FogColor": seat,
        "Locked": True,
        "Transform": transform(spot, lift=3) | size,
    }


def locked(thing: Object) -> Object:
    """The same object, fixed to the table."""
    return {**thing, "Locked": True}


def colour(code: str) -> dict[str, float]:
    """A colour such as `#b5402f`."""
    return {k: round(n / 255, 3) for k, n in zip("rgb", bytes.fromhex(code[1:]), strict=True)}


def plain(text: str) -> str:
    """The game reads `[b]` and `[ff0000]` in a name as markup."""
    return text.replace("[", "[\u200b")
