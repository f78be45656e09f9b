"""Games in which players are simply handed some cards, to see what those do together."""

from collections import Counter
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from math import ceil
from typing import NamedTuple

from abdsl.bots.greedy import is_stalling
from abdsl.diagnostics.model import ContentError, Span
from abdsl.engine.rules.turns import Turn
from abdsl.engine.state.position import NOWHERE, State
from abdsl.packs.catalog import Catalog
from abdsl.playtest.balance.branches import Trunk, opening
from abdsl.playtest.balance.moments import give, withhold
from abdsl.playtest.matches import Match
from abdsl.syntax import nodes as n

Hand = tuple[str, ...]

_DEALT_AFTER = 0.4
"""Cards are dealt in the round in which this share of the game has passed: the third of seven."""
_MOST_RUNS = 12
_LARGEST_HOARD = 100
_TIMES_THE_SCORE, _POINTS_MORE = 2.5, 60
"""A game is out of hand at these, at `_MOST_RUNS` of an ability a round, or `_LARGEST_HOARD`."""


@dataclass(frozen=True, slots=True)
class Table:
    """What all dealt games of a study share."""

    match: Match
    withheld: frozenset[str]
    """The cards that are kept off the market, so that they come only by being dealt."""
    usual_score: float


class Outcome(NamedTuple):
    """How a seat did. `excess` says in words how the game got out of hand, if it did."""

    score: float
    lead: float
    excess: str


class Deal:
    """One game up to the deal, from which it is played on with any number of different hands."""

    def __init__(self, catalog: Catalog, table: Table, number: int) -> None:
        self._table, match = table, table.match
        s = opening(catalog, match, number)
        withhold(s, table.withheld)
        self._trunk, round = Trunk(s), ceil(_DEALT_AFTER * s.last_round)
        self._rest = self._trunk.play()
        self._is_over = not any(s.round >= round and type(s.question) is Turn for _ in self._rest)
        self.start, self._at = s.copy(), len(self._trunk.made)

    def is_open_to(self, seat: int, hand: Hand) -> bool:
        """Whether the game has come to the deal, and a seat has none of these cards yet."""
        owned = self.start.players[seat].tableau.having
        return not self._is_over and not any(key in owned for key in hand)

    def alone(self, seat: int, hand: Hand, withheld: Collection[str]) -> Outcome:
        """Deal one seat a hand. Its rivals repeat what they do in the game with no deal."""
        for _ in self._rest:
            pass
        return self._play({seat: hand}, withheld, seat)[seat]

    def to_all(self, hands: Mapping[int, Hand]) -> dict[int, Outcome]:
        """Deal every seat a hand."""
        return self._play(hands, [key for hand in hands.values() for key in hand], NOWHERE)

    def _play(
        self, hands: Mapping[int, Hand], withheld: Collection[str], seat: int
    ) -> dict[int, Outcome]:
        s = self.start.copy()
        withhold(s, withheld)
        try:
            for each, hand in hands.items():
                for key in hand:
                    give(s, each, s.program.piece(key))
            self._trunk.branch(s, self._at, seat)
        except ContentError:
            return dict.fromkeys(hands, Outcome(0, 0, "the game ran past a limit, and broke off"))
        assert s.result is not None
        return {
            each: Outcome(
                s.result.players[each - 1].total,
                self._trunk.lead(s, each),
                _excess(s, each, self._table.usual_score, s.round - self.start.round + 1),
            )
            for each in hands
        }


def _excess(end: State, seat: int, usual_score: float, rounds: int) -> str:
    """How a finished game with a trace got out of hand for a seat; empty if it did not."""
    assert end.result is not None
    p, score = end.players[seat], end.result.players[seat - 1].total
    if score >= max(_TIMES_THE_SCORE * usual_score, usual_score + _POINTS_MORE):
        return f"the owner scored {score:,} points, where about {usual_score:.0f} is usual"
    runs, title = _busiest(end, seat)
    if runs >= _MOST_RUNS * rounds:
        return f"an ability of {title} ran {runs:,} times"
    held = {**p.have, **p.goods, **p.track, "point": 0}
    item = max(held, key=held.__getitem__)
    if held[item] >= max(_LARGEST_HOARD, usual_score):
        known = end.program.catalog.items.get(item)
        return f"the owner ended with {held[item]:,} of {known.title if known else item}"
    return "the bots had to break off an endless round" if is_stalling(end) else ""


def _busiest(end: State, seat: int) -> tuple[int, str]:
    """How often a seat's busiest ability ran, and its card's title. A rule's runs are shared."""
    marks = Counter(mark for mark in end.trace or () if isinstance(mark, Span))
    runs = (
        (marks[line.span] // (len(end.players) if card.kind == "rule" else 1), card.title)
        for card in (piece.card for piece in end.players[seat].tableau.pieces)
        for line in card.abilities
        if isinstance(line, n.Trigger | n.Action)
    )
    return max(runs, default=(0, ""))
