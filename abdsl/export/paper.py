"""The sizes of paper, for cards, the book and the kit alike."""

from typing import NamedTuple


class Paper(NamedTuple):
    """An upright sheet, in mm. `name` is as a message would say it."""

    name: str
    width: float
    height: float


A4 = Paper("A4", 210, 297)
PAPERS = {
    "a4": A4,
    "a3": Paper("A3", 297, 420),
    "letter": Paper("Letter", 215.9, 279.4),
    "legal": Paper("Legal", 215.9, 355.6),
    "tabloid": Paper("Tabloid", 279.4, 431.8),
}
