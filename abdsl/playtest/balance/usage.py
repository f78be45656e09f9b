"""How often a card's abilities come into play."""

from collections import Counter
from math import ceil
from typing import NamedTuple

from abdsl.analysis.constants import constant
from abdsl.bots.valuation.typical_village import ARRIVALS
from abdsl.diagnostics.model import Span
from abdsl.engine.state.position import State
from abdsl.packs.catalog import Card
from abdsl.syntax import nodes as n

HARDLY = 0.25
"""An ability is hardly used if it comes into play in less than this share of its owners' games."""

Uses = tuple[int, ...]
"""How often each watched ability of a card came into play in one game."""


class Watched(NamedTuple):
    """An ability that a player may or may not get anything from, and the mark of its use."""

    ability: n.Ability
    mark: Span


def watched(card: Card) -> list[Watched]:
    """Actions, abilities that wait for a moment, discounts, and yields that vary."""
    found = []
    for line in card.abilities:
        if isinstance(line, n.Trigger) and len(line.body) == 1 and type(line.body[0]) is n.May:
            found.append(Watched(line, line.body[0].span))  # it is used only if it is accepted
        elif isinstance(line, n.Trigger):
            if line.condition or line.event.moment not in ARRIVALS:  # or else it always runs
                found.append(Watched(line, line.span))
        elif isinstance(line, n.Action | n.Discount) or _varies(line):
            found.append(Watched(line, line.span))
    return found


def _varies(line: n.Ability) -> bool:
    if not isinstance(line, n.Yield):
        return False
    return line.condition is not None or constant(line.amount) is None


def is_plain(card: Card) -> bool:
    """Whether a card has nothing but fixed beds, income and points."""
    return all(isinstance(line, n.Yield) and not _varies(line) for line in card.abilities)


def uses_in(end: State, card: Card) -> Uses:
    """The uses of a card by one owner, in a game with a trace.

    A yield is not run, so it counts once if it ever gave anything.
    """
    if not (lines := watched(card)):
        return ()
    marks = Counter(end.trace or ())
    owners = max(sum(card.key in p.tableau.having for p in end.players.values()), 1)
    return tuple(
        min(marks[mark], 1) if type(ability) is n.Yield else ceil(marks[mark] / owners)
        for ability, mark in lines
    )
