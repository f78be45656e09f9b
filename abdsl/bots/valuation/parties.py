"""The lanterns that a party may roll, and what a test is then worth."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from math import floor
from typing import NamedTuple

from abdsl.analysis.dice import ways_to_roll

Faces = tuple[int, ...]
"""A villager's lanterns by face of the die, from 0."""


class Party(NamedTuple):
    """How many are sent, and the chance of each total of lanterns."""

    size: int
    totals: tuple[tuple[int, float], ...]


def strength(faces: Faces) -> float:
    """The lanterns of an average roll."""
    return sum(faces[1:]) / len(faces[1:])


@lru_cache(maxsize=2048)
def party_of(members: tuple[Faces, ...], bonus: float = 0) -> Party:
    """A party with `bonus` more lanterns. Half a lantern is a whole one half the time."""
    ways, whole = ways_to_roll(faces[1:] for faces in members), floor(bonus)
    totals: dict[int, float] = defaultdict(float)
    for more, share in ((whole, 1 - (bonus - whole)), (whole + 1, bonus - whole)):
        for total, count in ways.items() if share else ():
            totals[total + more] += share * count / ways.total()
    return Party(len(members), tuple(sorted(totals.items())))


class Stakes(NamedTuple):
    """What each end of a test is worth, and what an injury costs and brings."""

    tiers: Sequence[tuple[int, float]]
    """Explore numbers, rising, and their worth."""
    failure: float
    injury: float
    injury_lanterns: int

    def best(self, lanterns: int, size: int) -> tuple[float, int]:
        """The most that a roll is worth to a party of `size`, and the injuries that it takes."""
        tiers, best, injury, each = self
        injuries = 0
        for needed, worth in tiers:
            if needed <= lanterns:
                best = worth
            elif each > 0:
                hurt = -((lanterns - needed) // each)
                if hurt <= size and worth - hurt * injury > best:
                    best, injuries = worth - hurt * injury, hurt
        return best, injuries

    def expected(self, party: Party) -> float:
        """The worth of the test before the roll."""
        (highest, prize), worth, unmet = self.tiers[-1], 0.0, 1.0
        for total, chance in party.totals:
            if total >= highest:
                break
            worth += chance * self.best(total, party.size)[0]
            unmet -= chance
        return worth + unmet * prize
