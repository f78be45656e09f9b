"""What a record holds besides the game: who played, for how long, and what they thought of it."""

from dataclasses import dataclass, field, replace

MOST_STARS = 5


@dataclass(frozen=True)
class Note:
    """What a player had to say, after `move` moves."""

    seat: int
    move: int
    text: str
    about: str = ""
    """The key of a card or paragraph, or nothing for the game as a whole."""


@dataclass(frozen=True)
class Rating:
    """How much a player liked the game, from 1 to `MOST_STARS`."""

    seat: int
    stars: int


@dataclass(frozen=True)
class Undo:
    """A move that was taken back. It had been made after `move` moves."""

    seat: int
    move: int
    taken_back: str
    about: str = ""
    """The key of the card or paragraph that had asked for it, or that it bought."""


@dataclass
class Journal:
    """None of it changes how the game is played."""

    id: str = ""
    """The same in every copy of one game, however far it had got. Empty if it was given none."""
    names: tuple[str, ...] = ()
    """By seat; an empty one for a seat that has none."""
    started: str | None = None
    """In UTC, as ISO 8601 writes it."""
    seconds: float | None = None
    """Spent at the table, without long breaks."""
    notes: list[Note] = field(default_factory=list)
    ratings: list[Rating] = field(default_factory=list)
    undos: list[Undo] = field(default_factory=list)

    def cut_back(self, moves: int) -> None:
        """Keep what was said of later positions, at the last one that the game still has."""
        self.notes = [replace(each, move=min(each.move, moves)) for each in self.notes]
        self.undos = [replace(each, move=min(each.move, moves)) for each in self.undos]
