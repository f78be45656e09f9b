"""Dealing random hands, to find the few pairs and engines that deserve a closer look."""

from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from itertools import combinations
from math import sqrt
from random import Random
from statistics import fmean, median
from typing import NamedTuple

from abdsl.analysis.supply import can_be_acquired
from abdsl.packs.catalog import Card, Catalog
from abdsl.playtest.balance.dealing import Deal, Hand, Outcome, Table
from abdsl.playtest.balance.survey import Survey
from abdsl.playtest.balance.usage import is_plain
from abdsl.playtest.batches import Workers

FIRST_GAME = 1 << 30
"""Dealt games are numbered from here, so that they are none of those that are forked."""
DEALS_IN_A_GAME = 6
_OURS, _OTHERS = 4, 4
"""The cards in a hand: of those on trial, and of the packs that they are played with."""
_PLAIN = 0.25
"""How much less often a card with no ability, stock or tag is dealt as one of the others."""
_ROUNDS_OF_FITTING = 12
_RIDGE = 5
"""Keeps a card that was seldom dealt from explaining away whatever happened in its hands."""


@dataclass(frozen=True, slots=True)
class Pool:
    """The cards that are dealt, each with its weight."""

    ours: Mapping[str, float]
    others: Mapping[str, float]
    groups: Mapping[str, str]
    """No player can have two cards of one group: two factions, say, or both sides of a card."""

    def hand(self, lots: Random) -> Hand:
        """A random hand."""
        taken: dict[str, str] = {}
        for cards, most in (
            (self.ours, _OURS + _OTHERS * (not self.others)),
            (self.others, _OTHERS),
        ):
            # Half of them at most: what is in every hand cannot be told from its partners.
            count = min(most, (len(cards) + lots.randrange(2)) // 2)
            for key in sorted(cards, key=lambda key: lots.expovariate(cards[key]))[:count]:
                taken.setdefault(self.groups.get(key, key), key)
        return tuple(sorted(taken.values()))


def pool_of(catalog: Catalog, survey: Survey, keys: Sequence[str]) -> Pool:
    """The cards on trial that a player can hold, and all others."""

    def weight(card: Card) -> float:
        return _PLAIN if is_plain(card) and not (card.stock or card.tags) else 1

    held = {
        key: card
        for key, card in catalog.cards.items()
        if can_be_acquired(card) and not card.removed and not survey.is_event(card.deck)
    }
    groups = {key: x.deck for key, x in held.items() if x.deck and survey.most_held[x.deck] == 1}
    groups |= {x.other_side: groups.get(key, key) for key, x in held.items() if x.other_side}
    ours = {key: max(weight(held[key]), 0.5) for key in keys if key in held}
    return Pool(ours, {key: weight(x) for key, x in held.items() if key not in ours}, groups)


class Dealt(NamedTuple):
    """One seat's hand in one deal, and how that went."""

    number: int
    seat: int
    hand: Hand
    outcome: Outcome


def screen(
    workers: Workers, table: Table, pool: Pool, games: int, advance: Callable[[int], None]
) -> list[Dealt]:
    """Deal each of that many games several times. `advance` is told of each game."""
    found: list[Dealt] = []
    for dealt in workers.map(_deal, ((table, pool, FIRST_GAME + at) for at in range(games))):
        found += dealt
        advance(1)
    return found


def _deal(catalog: Catalog, job: tuple[Table, Pool, int]) -> list[Dealt]:
    table, pool, number = job
    deal, lots = Deal(catalog, table, number), Random(f"{table.match.seed_of(number)} hands")
    found: list[Dealt] = []
    for _ in range(DEALS_IN_A_GAME if deal.is_open_to(1, ()) else 0):
        hands = {
            seat: tuple(key for key in pool.hand(lots) if deal.is_open_to(seat, (key,)))
            for seat in deal.start.players
        }
        found += (Dealt(number, at, hands[at], x) for at, x in deal.to_all(hands).items())
    return found


class Suspect(NamedTuple):
    """A pair whose hands scored `surplus` more than their cards add up to: so many errors."""

    errors: float
    surplus: float
    pair: tuple[str, str]


def suspects(dealt: Sequence[Dealt], pool: Pool) -> list[Suspect]:
    """Every pair with a card on trial that was dealt more than once, the most suspect first."""
    left = _unexplained(dealt)
    spread = 1.5 * median(map(abs, left)) if left else 0
    by_pair: defaultdict[tuple[str, str], list[float]] = defaultdict(list)
    for each, surplus in zip(dealt, left, strict=True):
        for first, second in combinations(each.hand, 2):
            if first in pool.ours or second in pool.ours:
                by_pair[first, second].append(surplus)
    found = (
        Suspect(sum(some) / sqrt(len(some)) / max(spread, 0.5), fmean(some), pair)
        for pair, some in by_pair.items()
        if len(some) > 1
    )
    return sorted(found, reverse=True)


def _unexplained(dealt: Sequence[Dealt]) -> list[float]:
    """Each score, less a least-squares fit of one figure for each card, and each game and seat."""
    rows: defaultdict[object, list[int]] = defaultdict(list)
    for at, each in enumerate(dealt):
        rows[each.number, each.seat].append(at)
        for key in each.hand:
            rows[key].append(at)
    left, fitted = [each.outcome.score for each in dealt], dict.fromkeys(rows, 0.0)
    terms = sorted(rows, key=lambda term: isinstance(term, str))
    for term in terms * _ROUNDS_OF_FITTING:
        pull = _RIDGE * isinstance(term, str)
        more = (sum([left[at] for at in rows[term]]) - pull * fitted[term]) / (
            len(rows[term]) + pull
        )
        fitted[term] += more
        for at in rows[term]:
            left[at] -= more
    return left
