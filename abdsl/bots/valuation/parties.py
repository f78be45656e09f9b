"""The lanterns that a party may roll, and what a test is then worth."""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from math import floor
from typing import NamedTuple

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
    whole = floor(bonus)
    totals = {whole: 1 - (bonus - whole), whole + 1: bonus - whole}
    for faces in members:
        after: dict[int, float] = defaultdict(float)
        for total, chance in totals.items():
            for lanterns in faces[1:]:
                after[total + lanterns] += chance / len(faces[1:])
        totals = after
    return Party(len(members), tuple(sorted(each for each in totals.items() if each[1])))


class Stakes(NamedTuple):
    """What each end of a test is worth, and what an injury costs and brings."""

    tiers: Sequence[tuple[int, float]]
    """Explore numbers, rising, and their worth."""
    failure: float
    injury: float
    injury_lanterns: int

    def best(self, lanterns: int, size: int) -> tuple[float, int]:
        """The most that a roll is worth to a party of `size`, and the injuries that it takes."""
        best, injuries = self.failure, 0
        for needed, worth in self.tiers:
            if needed <= lanterns:
                best = worth
            elif self.injury_lanterns > 0:
                hurt = -((lanterns - needed) // self.injury_lanterns)
                if hurt <= size and worth - hurt * self.injury > best:
                    best, injuries = worth - hurt * self.injury, hurt
        return best, injuries

    def expected(self, party: Party) -> float:
        """The worth of the test before the roll."""
        return sum([chance * self.best(total, party.size)[0] for total, chance in party.totals])
