"""What a card's abilities are worth, from some round to the end of the game."""

from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple, assert_never

from abdsl.analysis.cache import per_catalog
from abdsl.bots.valuation import typical_village
from abdsl.bots.valuation.content_summary import ContentSummary
from abdsl.bots.valuation.line_readers import RIVALRY
from abdsl.bots.valuation.round_prices import REST_OF_ROUND
from abdsl.bots.valuation.typical_values import OWN_USE, TypicalValues
from abdsl.diagnostics.model import Span
from abdsl.packs.catalog import Card, Catalog
from abdsl.syntax import nodes as n

_THIS = n.Pronoun(Span.start_of(""), "this")
_DELAY = 0.93
"""What a card that can be played once keeps of its worth, for each round that it is held."""
_FROM_THIS_ROUND = {"round start": 0.0, "round end": 1.0, "all passed": 1.0, "pass": 1.0}
_WORK_LOST = {"explore": 1.1, "build": 0.9, "train": 0.3, "harvest": 0.2, "labor": 0.1}
"""What going without an action costs in a round, in villagers' work. Any other costs little."""


class Assumptions(NamedTuple):
    """What is known of the village that has the abilities."""

    known: Mapping[int, float] | None = None
    prices: Mapping[str, float] | None = None
    supplied: Mapping[str, float] | None = None
    used: Mapping[int, int] | None = None
    """How often each limited ability has run in its period, by its `id`."""


class AbilityValues:
    """Values abilities by reading them once for each round in which they may run."""

    def __init__(
        self,
        typical: Callable[[int], TypicalValues],
        round: int,
        assumed: Assumptions = Assumptions(),  # noqa: B008 - it is immutable
    ) -> None:
        self._typical, self._assumed = typical, assumed
        self._now = typical(round)
        self.prices = self._now.prices
        self._readers: dict[tuple[int, float], TypicalValues] = {}

    def reader(self, round: int, later: float = 0.0) -> TypicalValues:
        """The reader for a round, or for a time that much later."""
        reader = self._readers.get((round, later))
        if reader is None:
            known, prices, supplied, _ = self._assumed
            since = round - self.prices.round + later
            reader = self._typical(round).assuming(known, since, prices)
            reader.supplied = supplied or {}
            self._readers[round, later] = reader
        return reader

    def worth(self, node: n.Ability, spare_beds: int = 0, until: int | None = None) -> float:
        """The worth of an ability to the end of the game, or of the round `until`."""
        prices = self.prices
        last = prices.last if until is None else min(until, prices.last)
        if isinstance(node, n.Yield):
            return self._yield(node, spare_beds, last)
        if isinstance(node, n.Trigger | n.Action):
            return self._runs(node, last)
        total = 0.0
        for round in range(prices.round, last + 1):
            reader = self.reader(round)
            share = 1.0 if round > prices.round or until is not None else REST_OF_ROUND
            total += share * reader.chance(node.condition) * _each_round(reader, node, spare_beds)
        return total * prices.weights.sure_ability

    def _yield(self, node: n.Yield, spare_beds: int, last: int) -> float:
        prices = self.prices
        if node.what == "points":
            reader = self.reader(prices.last, REST_OF_ROUND)
            return (
                reader.amount(node.amount) * reader.chance(node.condition) * (last == prices.last)
            )
        reader = self.reader((prices.round + last) // 2)
        amount = reader.amount(node.amount) * reader.chance(node.condition)
        amount *= min((last - prices.round + 1) / max(prices.left, 1), 1)
        if node.what == "beds":
            return prices.beds(amount, spare_beds)
        return amount * prices.coins_to_come * prices.weights.income

    def _runs(self, node: n.Trigger | n.Action, last: int) -> float:
        prices, moment = self.prices, node.event.moment if isinstance(node, n.Trigger) else ""
        if moment in typical_village.ARRIVALS:
            return self.run(node, prices.round)
        if moment in typical_village.AT_THE_END:
            is_due = any(self.schedule(node, last)) and (
                last == prices.last or moment == "as soon as"
            )
            return self.run(node, last, REST_OF_ROUND) if is_due else 0.0
        is_free = isinstance(node, n.Action) and not node.sends
        w = prices.weights
        trust = w.sure_ability if is_free or moment in typical_village.SURE else w.ability
        runs = list(self.schedule(node, last))
        if is_played_once(self._now.content, node):
            rounds = range(prices.round, last + 1) if runs else ()
            waits = (self.run(node, r) * _DELAY ** (r - prices.round + 1) for r in rounds)
            return max(waits, default=0.0)
        return trust * sum([self.run(node, round) * times for round, times in runs])

    def schedule(self, node: n.Trigger | n.Action, last: int) -> Iterator[tuple[int, float]]:
        """How often an ability is expected to run in each round."""
        now, limit = self.prices.round, node.limit
        moment = node.event.moment if isinstance(node, n.Trigger) else ""
        used = (self._assumed.used or {}).get(id(node), 0)
        if moment in typical_village.ARRIVALS or moment in typical_village.AT_THE_END:
            if not used:
                yield (now if moment in typical_village.ARRIVALS else last), 1
            return
        rate = typical_village.runs_a_round(node, self.prices.players)
        is_free = isinstance(node, n.Action) and not node.sends
        first = rate * (1.0 if is_free else _FROM_THIS_ROUND.get(moment, REST_OF_ROUND))
        left: float = 1 if _parts_of(self._now.content, node).is_last else 1e9
        if limit and limit.times is not None and limit.per == "game":
            left = min(left, limit.times - used)
        elif limit and limit.times is not None and limit.per == "round":
            first = min(first, limit.times - used)
        for round in range(now, last + 1):
            if (runs := min(first if round == now else rate, left)) > 0:
                yield round, runs
                left -= runs

    def run(self, node: n.Trigger | n.Action, round: int, later: float = 0.0) -> float:
        """The worth of one chance for an ability to run."""
        reader = self.reader(round, later)
        if not (chance := reader.chance(node.condition)):
            return 0.0
        worth = self.gross(node, reader)
        if isinstance(node, n.Action):
            worth = max(worth - reader.cost(node.costs), 0) * reader.affordable(node.costs)
        return worth * chance

    def gross(self, node: n.Trigger | n.Action, reader: TypicalValues) -> float:
        """The worth of a run, less any villagers' work but before its costs."""
        parts = _parts_of(reader.content, node)
        reader.this = card = reader.content.card_of.get(id(node))
        reader.party_sign = reader.at_stake = 1.0
        if isinstance(node, n.Trigger):
            event, whose = node.event, -RIVALRY if node.event.rival else 1.0
            reader.party_sign = whose
            stake = reader.injury if event.moment == "before injured" else 1.0
            if isinstance(event.subject, n.Item):
                stake = min(map(reader.price, reader.keys(event.subject)), default=0)
            reader.at_stake = whose * (-stake if event.moment == "before gain" else stake)
        worth = reader.worth(parts.body)
        if parts.is_last and card:
            worth += _as_printed(reader, parts.becomes) - _as_printed(reader, card, node)
        if isinstance(node, n.Action) and node.sends:
            worth -= node.sends.count * reader.worker * OWN_USE
        return worth


def _each_round(
    reader: TypicalValues,
    node: n.Discount | n.Ban | n.VillagerBan | n.NeedsNoBed | n.LaborEarns | n.SmallestParty,
    spare_beds: int,
) -> float:
    """What an ability that is always on is worth in one round."""
    prices, rules = reader.prices, reader.content.rules
    match node:
        case n.Discount():
            saving = min(reader.amount(node.amount), 5) * typical_village.purchases(node.selector)
            return saving * reader.coin * (-1 if node.more else 1) * (1 if reader.left else 0.5)
        case n.Ban():
            part = 1.0 if node.subject is None else 0.2
            if isinstance(node.subject, n.Selector):
                part = min(typical_village.purchases(node.subject), 1) ** 2
            return -part * _WORK_LOST.get(node.action, 0.1) * reader.worker
        case n.VillagerBan():
            many = reader.amount(node.villagers) if isinstance(node.villagers, n.Selector) else 1
            if node.what == "be injured":
                return 0.0
            lost = _WORK_LOST.get(node.action.key, 0.1) / 4 if node.action else 1.0
            return -many * lost * (prices.next_worker if node.what == "rest" else reader.worker)
        case n.NeedsNoBed():
            many = reader.amount(node.villagers) if isinstance(node.villagers, n.Selector) else 1
            return prices.beds(many, spare_beds) / max(prices.left + REST_OF_ROUND, 1)
        case n.LaborEarns():
            wage = reader.amount(node.amount) * reader.coin
            # A good wage draws villagers away from other work.
            return (wage - rules.labor_coins * reader.coin) * 0.7 + 2 * max(wage - reader.worker, 0)
        case n.SmallestParty():
            return 0.25 * (rules.party_minimum - node.count) * reader.worker
        case _:
            assert_never(node)


def _as_printed(reader: TypicalValues, card: Card | None, but: n.Ability | None = None) -> float:
    """A rough worth of a card that one has, from its body and its beds, income and points."""
    if card is None:
        return 0.0
    prices = reader.prices
    each = {"beds": prices.beds(1, 0), "income": prices.coins_to_come, "points": 1.0}
    lines = (line for line in card.abilities if isinstance(line, n.Yield))
    worth = sum(
        [each[x.what] * reader.amount(x.amount) * reader.chance(x.condition) for x in lines]
    )
    others = sum(not isinstance(line, n.Yield) and line is not but for line in card.abilities)
    worth += others * prices.coins_to_come / 2 + len(card.stock) * prices.good / 2
    return (
        worth
        + prices.villager(0) * card.is_villager
        + prices.rules.building_points * card.is_building
    )


class _Parts(NamedTuple):
    """An ability's lines, apart from one that does away with its own card."""

    body: n.Block
    is_last: bool
    becomes: Card | None = None


def _parts_of(content: ContentSummary, node: n.Trigger | n.Action) -> _Parts:
    card = content.card_of.get(id(node))
    if card is None:
        return _Parts(node.body, False)
    known = _all_parts(content.catalog)
    if id(node) not in known:
        known[id(node)] = _split(content.catalog, node.body, card)
    return known[id(node)]


@per_catalog
def _all_parts(catalog: Catalog) -> dict[int, _Parts]:
    return {}


def _split(catalog: Catalog, body: n.Block, card: Card) -> _Parts:
    for at, line in enumerate(body):
        if isinstance(line, n.Discard | n.Flip | n.Replace) and line.target == _THIS:
            key = line.card.key if isinstance(line, n.Replace) else ""
            if isinstance(line, n.Flip):
                key = card.other_side or next(iter(catalog.fronts.get(card.key, ())), card.key)
            return _Parts(body[:at] + body[at + 1 :], True, catalog.cards.get(key))
    return _Parts(body, False)


def is_played_once(content: ContentSummary, node: n.Ability) -> bool:
    """Whether an ability is an action that does away with its own card."""
    return isinstance(node, n.Action) and _parts_of(content, node).is_last
