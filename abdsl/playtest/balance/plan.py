"""What to measure: which cards, against which others, and at how many of the moments."""

from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import lru_cache
from math import ceil

from abdsl.bots.greedy import GreedyBot
from abdsl.bots.shared_dice import SharedDice
from abdsl.engine.setup import new_state
from abdsl.engine.state.chance import SeededChance
from abdsl.packs.catalog import SPECIAL_KINDS, Catalog
from abdsl.playtest.balance.moments import Moment, moments, use_of, verb_for
from abdsl.playtest.batches import Workers
from abdsl.playtest.matches import Match
from abdsl.playtest.summary import obtainable

SURVEY_GAMES = 32
_LOAN_STEP = 5
"""Loans are multiples of this, so that cards can share their branches."""
_FEWEST_MOMENTS = 0.75
"""In a game. A card that is within reach less often is tried with a loan."""

Sighting = tuple[int, float]
"""A moment for a card: the coins that are missing, and how much it counts."""
Costs = tuple[tuple[str, int], ...]


@dataclass(frozen=True, slots=True)
class Plan:
    """All that a worker must know to fork any game of a study, by that game's number alone."""

    match: Match
    tested: tuple[str, ...]
    peers: tuple[str, ...]
    """The base cards that they are judged against."""
    rates: Mapping[str, float]
    """Turns a card's use at a moment into the chance of trying it, about once a game."""
    loans: Mapping[str, int]
    costs: Costs = ()
    """If any, the cards to test, each at a cost that stands in for its own."""

    def game(self, catalog: Catalog, number: int) -> tuple[SharedDice, Iterator[Moment]]:
        """One game's dice, and the moments of the seat whose turn it is to be studied."""
        players = len(self.match.entrants)
        chance = SeededChance(self.match.seed_of(number))
        s = new_state(_repriced(catalog, self.costs), players, chance)
        dice = SharedDice(s, GreedyBot())
        return dice, moments(dice, s, number % players + 1)


@lru_cache(maxsize=4)
def _repriced(catalog: Catalog, costs: Costs) -> Catalog:
    changed = {key: replace(catalog.cards[key], cost=cost) for key, cost in costs}
    return replace(catalog, cards={**catalog.cards, **changed}) if changed else catalog


def make_plan(workers: Workers, catalog: Catalog, match: Match, costs: Costs = ()) -> Plan:
    """Survey a few games, which are not among those measured, to see when each card is of use."""
    tested = tuple(dict(costs) or obtainable(catalog))
    plan = Plan(match, tested, _peers(catalog, tested), {}, {}, costs)
    seen: defaultdict[str, list[Sighting]] = defaultdict(list)
    jobs = ((plan, range(at - 8, at)) for at in range(0, -SURVEY_GAMES, -8) if tested)
    for batch in workers.map(_survey, jobs):
        for key, sighting in batch:
            seen[key].append(sighting)
    loans = {key: _loan(sightings) for key, sightings in seen.items()}
    rates = {
        key: _rate([use for missing, use in sightings if missing <= loans[key]])
        for key, sightings in seen.items()
    }
    return replace(plan, rates=rates, loans=loans)


def _peers(catalog: Catalog, tested: Sequence[str]) -> tuple[str, ...]:
    """The first pack's cards of the same kinds, if they have a price and are as it made them."""
    kinds = {catalog.cards[key].kind for key in tested}.difference(SPECIAL_KINDS)
    first = catalog.sources.packs[0].id
    return tuple(
        key
        for key, card in catalog.cards.items()
        if card.pack == first and card.kind in kinds and not card.changed_by
    )


def _survey(catalog: Catalog, job: tuple[Plan, range]) -> list[tuple[str, Sighting]]:
    plan, numbers = job
    found = []
    for number in numbers:
        dice, game = plan.game(catalog, number)
        for moment in game:
            values = dice.bot.values(moment.s, moment.s.turn)
            for piece in map(moment.s.program.piece, dict.fromkeys(plan.tested + plan.peers)):
                if verb_for(piece) == moment.verb:
                    missing = moment.shortfall(piece)
                    if missing is not None:
                        found.append((piece.key, (missing, use_of(piece, values))))
    return found


def _loan(sightings: Sequence[Sighting]) -> int:
    """The least that brings a card within reach often enough, or at half the moments there are."""
    missing = sorted(coins for coins, _ in sightings)
    needed = missing[min(int(_FEWEST_MOMENTS * SURVEY_GAMES), len(missing) // 2)]
    return ceil(needed / _LOAN_STEP) * _LOAN_STEP


def _rate(uses: Sequence[float]) -> float:
    """The factor at which `min(1, factor * use)` adds up to one for each game, if it can."""
    uses = sorted(uses)
    wanted = SURVEY_GAMES
    while len(uses) > wanted > 1 and wanted * uses[-1] > sum(uses):
        uses, wanted = uses[:-1], wanted - 1  # that moment is certain, and cannot count for more
    return wanted / sum(uses) if len(uses) > wanted else 1 / uses[0]
