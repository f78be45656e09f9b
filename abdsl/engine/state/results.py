"""How a game ended."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Score:
    """One player's total, and its four sources."""

    seat: int
    total: int
    track: int
    buildings: int
    reputation: int
    cards: int


@dataclass(frozen=True, slots=True)
class Result:
    """How a game ended. With goals that nobody met, there is no winner."""

    rounds: int
    decisions: int
    winners: tuple[int, ...]
    players: tuple[Score, ...]
