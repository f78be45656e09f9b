"""Appraisal for a typical village in a given round.

Nothing here looks at a game, so each result is worked out once and kept. That is what makes the
greedy bot quick.
"""

from __future__ import annotations

from collections.abc import Callable
from copy import copy
from functools import lru_cache
from math import tanh

from abdsl.bots.valuation import typical_village
from abdsl.bots.valuation.content_summary import ContentSummary
from abdsl.bots.valuation.effect_values import EffectReader
from abdsl.bots.valuation.parties import party_of, strength
from abdsl.bots.valuation.weights import Weights
from abdsl.engine.state.pieces import HAMMERS, Piece
from abdsl.packs.catalog import Cave
from abdsl.syntax import nodes as n
from abdsl.syntax.vocabulary import DIE_FACES

_HORIZON = 6
"""Prices stop rising this many rounds from the end."""
_REST_OF_ROUND = 0.35
_SELDOM = 0.15
_EVERYONES_USE, _SOMEONES_USE = 0.8, 0.35
"""What a resource is worth of its best use: on a rule, and on a card that one may never own."""


class TypicalValues(EffectReader):
    """One round of a typical game."""

    def __init__(
        self, content: ContentSummary, weights: Weights, players: int, round: int, last: int
    ) -> None:
        self.content, self.weights, self.players, self.round, self.last = (
            content,
            weights,
            players,
            round,
            last,
        )
        self.left = left = max(last - round, 0)
        self.progress = min((round - 1) / max(last - 1, 1), 1)
        self.coin = self._coin(left)
        self.worker = self._worker(left)
        self.coins_to_come = sum(map(self._coin, range(left)))
        """The worth of a coin of income, from now on."""
        self.work_to_come = sum(map(self._worker, range(left)))
        self.next_worker = self._worker(left - 1) if left else 0.0
        self.injury = weights.injury * self.next_worker + 0.01
        thresholds = content.rules.lanterns.items()
        self.faces = tuple(
            max((k for roll, k in thresholds if face >= roll), default=0)
            for face in (0, *DIE_FACES)
        )
        self.strength = strength(self.faces)
        self.party = party_of((self.faces,) * 2, 0.5)
        slots = content.rules.track_points
        self.good = sum(slots) / max(len(slots), 1)
        self._prices = {
            "coin": self.coin,
            "point": 1.0,
            "cider": weights.cider * self.next_worker,
            "potion": weights.potion * self.next_worker,
            "reputation": weights.reputation,
            "cave": weights.cave * min(left + _REST_OF_ROUND, 2) / 2,
            "lantern": weights.lantern,
            "reroll": weights.lantern / 3,
            **dict.fromkeys(content.goods, self.good),
        }
        self._in_card = False
        self._caves: dict[tuple[Cave, int, int], float] = {}
        self._runs: dict[int, float] = {}
        self._abilities: dict[Piece, float] = {}
        self._printed: dict[tuple[Piece, int, int], float] = {}
        self.appetite: dict[str, float] = {}
        """How much of a resource can be spent in a round, if there is an end to that."""
        self._price_resources()

    def _coin(self, left: int) -> float:
        weights = self.weights
        if not left:
            return weights.coin_last
        share = (min(left, _HORIZON) - 1) / (_HORIZON - 1)
        return weights.coin_late + (weights.coin_early - weights.coin_late) * share

    def _worker(self, left: int) -> float:
        early, late = self.weights.worker_early, self.weights.worker_late
        return late + (early - late) * min(left, _HORIZON) / _HORIZON

    def at(self, round: int) -> TypicalValues:
        """The values for another round."""
        return typical_values(self.content, self.weights, self.players, round, self.last)

    def _price_resources(self) -> None:
        """A resource is worth what it scores, what it does for the goals, or what it buys."""
        content = self.content
        resources = [key for key, item in content.catalog.items.items() if item.kind != "good"]
        cards = [card for card in content.catalog.cards.values() if resources and not card.removed]
        self._prices |= {key: content.goals.get(key, 0.0) for key in resources}
        reader, bought = self._fresh(in_card=True), dict.fromkeys(resources, 0.0)
        for card in cards:
            everyones = card.kind == "rule" or card.kind.startswith("starting")
            for node in content.with_effects(*card.abilities):
                for offer, gain in reader._offers(node):
                    for share in offer.costs:
                        if isinstance(share, n.Quantity) and (key := share.item.name.key) in bought:
                            amount = max(reader.amount(share.amount), 1) if share.amount else 2
                            each = (gain + reader.parting(share, True)) / amount
                            each *= _EVERYONES_USE if everyones else _SOMEONES_USE
                            bought[key] = max(bought[key], each)
                            if everyones:
                                uses = (
                                    typical_village.uses(offer)
                                    if isinstance(offer, n.Action)
                                    else 1
                                )
                                self.appetite[key] = self.appetite.get(key, 0) + amount * uses
        for key in resources:
            if not self._prices[key] and content.catalog.items[key].kind == "resource":
                self._prices[key] = max(bought[key], self.coin / 4)

    def _offers(self, node: n.Node) -> list[tuple[n.Choice | n.May | n.Action, float]]:
        """What a line offers for a price, and how much better that is than going without."""
        if isinstance(node, n.Action | n.May) and node.costs:
            return [(node, self.offer(node))]
        if not isinstance(node, n.Question):
            return []
        worths = [self.offer(choice) for choice in node.choices]
        others = (max(worths[:at] + worths[at + 1 :], default=0) for at in range(len(worths)))
        return [
            (c, own - other) for c, own, other in zip(node.choices, worths, others, strict=True)
        ]

    def _fresh(self, in_card: bool = False) -> TypicalValues:
        """A reader of its own, so that what is kept never depends on what was being read."""
        reader = copy(self)
        reader._depth, reader.arguments, reader._in_card = 0, (), in_card
        return reader

    def cave(self, cave: Cave, size: int, lanterns: float) -> float:
        """The worth of exploring a cave with a party that rolls `lanterns` on average."""
        halves = round(2 * (lanterns - size * self.strength))
        worth = self._caves.get((cave, size, halves))
        if worth is None:
            reader = self._fresh()
            reader.party = party_of((self.faces,) * size, halves / 2)
            stories = {paragraph: reader.story(paragraph) for paragraph in cave.faces}
            worth = sum([stories[face] for face in cave.faces]) / len(cave.faces)
            self._caves[cave, size, halves] = worth
        return worth

    def run(self, ability: n.Trigger | n.Action) -> float:
        """The worth of one chance for an ability to run in this round."""
        worth = self._runs.get(id(ability))
        if worth is None:
            reader = self._fresh(in_card=True)
            if isinstance(ability, n.Trigger):
                worth = reader.worth(ability.body)
            else:
                work = ability.sends.count * self.worker * 0.8 if ability.sends else 0
                worth = max(reader.offer(ability) - work, 0) * reader.affordable(ability.costs)
            worth = self._runs[id(ability)] = worth * reader.chance(ability.condition)
        return worth

    def growth(self, line: n.Yield) -> float:
        """How much a line of beds, income or points usually rises from now to the end."""
        growth = self._runs.get(id(line))
        if growth is None:
            now, end = (
                x.amount(line.amount) * x.chance(line.condition) for x in (self, self.at(self.last))
            )
            growth = self._runs[id(line)] = end - now
        return growth

    def printed(self, piece: Piece, spare_beds: int, hammers: int) -> float:
        """The worth of a card, but for its stock and for the lines that count something."""
        worth = self._printed.get((piece, spare_beds, hammers))
        if worth is None:
            plain, weights = piece.plain, self.weights
            worth = self.abilities(piece) + plain.get("points", 0)
            worth += plain.get("income", 0) * self.coins_to_come * weights.income
            worth += self.beds(plain.get("beds", 0), spare_beds)
            if piece.is_villager:
                worth += self._villager(piece, spare_beds, hammers)
            else:
                worth += self.content.rules.building_points
            self._printed[piece, spare_beds, hammers] = worth
        return worth

    def beds(self, more: float, spare: int) -> float:
        """The worth of that many more beds, to one who has `spare` more beds than villagers."""
        weights, share = self.weights, 0.0
        for bed in range(min(int(abs(more) + 0.99), 12)):
            after = spare + bed if more > 0 else spare - bed - 1
            use = weights.bed_needed if after < 0 else weights.bed_even * weights.fade**after
            share += use * min(abs(more) - bed, 1)
        return share * self.work_to_come * (1 if more > 0 else -1)

    def _villager(self, piece: Piece, spare: int, hammers: int) -> float:
        weights = self.weights
        use = weights.villager_housed if spare > 0 else weights.villager_even * weights.fade**-spare
        each_round = weights.strength * (strength(piece.lanterns) - self.strength)
        if HAMMERS in piece.traits:
            each_round += weights.hammer * 3.0 ** (1 - hammers)
        return use * self.work_to_come + each_round * self.left

    def abilities(self, piece: Piece) -> float:
        """The worth of a card's triggers, actions and discounts, if it arrives in this round."""
        worth = self._abilities.get(piece)
        if worth is None:
            worth = self._abilities[piece] = sum(map(self._ability, piece.card.abilities), 0.0)
        return worth

    def lasting(self, piece: Piece) -> float:
        """As `abilities`, for a card that has arrived already."""
        once = (t.node for t in piece.triggers if t.node.event.moment in typical_village.ARRIVALS)
        return self.abilities(piece) - sum(map(self.run, once))

    def _ability(self, node: n.Ability) -> float:
        if isinstance(node, n.Yield):
            return 0.0
        if isinstance(node, n.Discount):
            saving = self.amount(node.amount) * self.chance(node.condition)
            saving *= (
                typical_village.purchases(node.selector) * self.coins_to_come * self.weights.ability
            )
            return -saving if node.more else saving
        first = _REST_OF_ROUND
        if isinstance(node, n.Trigger):
            moment = node.event.moment
            if moment in typical_village.ARRIVALS:
                return self.run(node)
            if moment == "game end":
                return self.at(self.last).run(node)
            first = {"round start": 0.0, "round end": 1.0}.get(moment, first)
            rate = typical_village.firings(node, self.players)
        else:
            first, rate = first if node.sends else 1.0, typical_village.uses(node)
        limit = node.limit
        times = limit.times if limit and limit.times is not None and limit.per == "game" else 1e9
        total = 0.0
        for round in range(self.round, self.last + 1):
            runs = min(rate * (first if round == self.round else 1), times)
            total += runs * self.at(round).run(node)
            times -= runs
        return total * self.weights.ability

    def price(self, item: str) -> float:
        return self._prices.get(item, 0.0)

    def amount(self, node: n.Expr) -> float:
        match node:
            case n.Number():
                return node.value
            case n.Parameter():
                return self.arguments[node.index] if node.index < len(self.arguments) else 1
            case n.Arithmetic():
                return _ARITHMETIC[node.operator](self.amount(node.left), self.amount(node.right))
            case n.Negative():
                return -self.amount(node.operand)
            case n.Per():
                return self.amount(node.amount) * self.amount(node.count) / max(node.every, 1)
            case n.SlotPoints():
                return self.good
            case n.Measure(what="round"):
                return self.round
            case n.Measure(what="players"):
                return self.players
            case n.Selector(area="sent"):
                return self.party.size * typical_village.share(node)
            case n.Count() | n.Measure() | n.Selector() | n.Tokens():
                return typical_village.count(node, self.progress, self.content)
        return self.chance(node)

    def chance(self, condition: n.Expr | None) -> float:
        match condition:
            case None:
                return 1.0
            case n.Not():
                return 1 - self.chance(condition.operand)
            case n.Logic():
                left, right = self.chance(condition.left), self.chance(condition.right)
                return left * right if condition.operator == "and" else left + right - left * right
            case n.Has(how="most"):
                return 1 / self.players
            case n.Has():
                some = tanh(max(self.amount(condition.count), 0))
                return some if condition.how == "any" else 1 - some
            case n.Comparison(operator="==" | "!="):
                return 0.2 if condition.operator == "==" else 0.8
            case n.Comparison():
                left, right = self.amount(condition.left), self.amount(condition.right)
                lead = left - right if condition.operator[0] == ">" else right - left
                lead += 0.5 if condition.operator[-1] == "=" else -0.5
                return (1 + tanh(lead / (1 + min(abs(left), abs(right)) / 2))) / 2
        return 0.7 if isinstance(condition, n.Available | n.IsIn) else _SELDOM

    def remembered(self, flag: str) -> float:
        return _SELDOM

    def parting(self, node: n.Quantity, in_full: bool) -> float:
        keys = self.keys(node.item)
        amount = max(self.amount(node.amount), 0) if node.amount else 2
        # Of several goods, one parts with the one that scores least.
        return amount * min(map(self.price, keys), default=0) / (2 if len(keys) > 1 else 1)

    def affordable(self, costs: tuple[n.Share, ...]) -> float:
        chance = 1.0
        for share in costs:
            if isinstance(share, n.Quantity) and share.amount is not None:
                held = typical_village.count(
                    n.Count(share.span, share.item, "spare"), 0.5, self.content
                )
                chance *= tanh(held / max(self.amount(share.amount), 0.5))
        return chance

    def gift(self, key: str) -> float:
        card = self.content.catalog.cards.get(key)
        if card is None:
            return self.price("cave")
        worth = self.work_to_come * 0.5 if card.is_villager else self.content.rules.building_points
        each = {"beds": self.work_to_come * 0.5, "income": self.coins_to_come, "points": 1}
        for line in card.abilities:
            if isinstance(line, n.Yield):
                worth += each[line.what] * self.amount(line.amount) * self.chance(line.condition)
            elif not self._in_card:  # or two cards that hand each other out would never be read
                worth += self._ability(line)
        goods = sum(line.amount * (self.left if line.renewing else 1) for line in card.stock)
        return worth + goods * self.good / 2

    def movable(self, node: n.Shift) -> float:
        if not isinstance(node.target, n.Some):
            return 1.0
        there = 0.6 if node.verb == "heal" else 2.0
        return min(self.amount(node.target.amount), there) if node.target.amount else there

    def recruit(self, node: n.Recruit) -> float:
        usual = 3 if node.verb == "train" else 6
        saved = min(self.amount(node.at_most), usual) if node.at_most else usual
        return self.worker + node.free * saved * self.coin

    def harvest(self, node: n.Harvest) -> float:
        return min(self.amount(node.goods.amount) if node.goods.amount else 2, 2) * self.worker / 2

    def explore(self, deck: str) -> float:
        return self.party.size * self.worker


_ARITHMETIC: dict[str, Callable[[float, float], float]] = {
    "+": lambda a, b: a + b,
    "-": lambda a, b: a - b,
    "*": lambda a, b: max(-1e9, min(a * b, 1e9)),
    "/": lambda a, b: a / b if abs(b) > 0.1 else 0,
    "min": min,
    "max": max,
}


@lru_cache(maxsize=1024)
def typical_values(
    content: ContentSummary, weights: Weights, players: int, round: int, last: int
) -> TypicalValues:
    """The values for a round, shared by all bots with the same weights."""
    return TypicalValues(content, weights, players, round, last)
