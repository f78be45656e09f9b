"""The lanterns that a party may roll."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction

from abdsl.packs.catalog import Card, Catalog

Faces = Sequence[int]
"""The lanterns that one villager gives for each face of the die, from 1."""
Totals = Mapping[int, Fraction]
"""The chance of each total of lanterns."""


def faces_of(catalog: Catalog, party: Iterable[Card]) -> list[Faces]:
    """The faces of each villager, as printed."""
    return [catalog.lanterns_by_face(villager) for villager in party]


def ways_to_roll(party: Iterable[Faces]) -> Counter[int]:
    """In how many of its equally likely rolls a party gets each total."""
    ways = Counter({0: 1})
    for faces in party:
        before, ways = ways, Counter()
        for lanterns in faces:
            for total, count in before.items():
                ways[total + lanterns] += count
    return ways


def lantern_totals(party: Iterable[Faces]) -> Totals:
    """The chance of each total."""
    ways = ways_to_roll(party)
    return {total: Fraction(count, ways.total()) for total, count in sorted(ways.items())}


def chance_to_reach(
    needed: int, party: Sequence[Faces], lanterns: int = 0, injury_lanterns: int = 0
) -> Fraction:
    """The chance of `needed` lanterns, for a party that has `lanterns` besides its dice.

    With `injury_lanterns`, it injures as many of its villagers as that takes.
    """
    ways, injuries = ways_to_roll(party), injury_lanterns * len(party)
    enough = (k for total, k in ways.items() if max(total + lanterns, 0) + injuries >= needed)
    return Fraction(sum(enough), ways.total())


def percent(chance: Fraction) -> int:
    """A chance for a player to read: rounding never promises a certainty or denies a chance."""
    rounded = round(100 * chance)
    return rounded if chance in (0, 1) else min(max(rounded, 1), 99)
