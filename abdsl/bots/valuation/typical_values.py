"""What effects and caves are worth to a typical village in a given round.

Nothing here looks at a game, so each result is worked out once and kept. That is what makes the
greedy bot quick.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator, Mapping
from math import tanh
from types import MappingProxyType
from typing import Self

from abdsl.analysis.calls import lines_through
from abdsl.analysis.supply import cards_in_play, everyone_has
from abdsl.bots.valuation import typical_village
from abdsl.bots.valuation.content_summary import NEXT_GAME, ContentSummary
from abdsl.bots.valuation.estimates import SELDOM, Estimator
from abdsl.bots.valuation.line_readers import lying
from abdsl.bots.valuation.memo import Memo
from abdsl.bots.valuation.parties import Party, party_of
from abdsl.bots.valuation.round_prices import RoundPrices
from abdsl.packs.catalog import Card, Cave
from abdsl.syntax import nodes as n

Offer = n.Choice | n.May | n.Action
Purchase = tuple[str, float, float]
"""A resource, how many of it are paid at once, and the gain for each."""
Trier = Callable[[RoundPrices, n.Block, Card | None], float]
"""Finds the worth of lines of a card, or of the book, by running them in a typical game."""

OWN_USE = 0.8
_SOMEONES_USE = 0.35
"""What a resource is worth of its best use: on one's own card, and on one that may never come."""
_CAVES_SAMPLED = 10
LARGEST_PARTY = 4
"""Of those whose worth is read from the book. Past it, strength is priced by the lantern."""


class TypicalValues(Estimator):
    """One round of a typical game. With no `trier`, what cannot be read is only skimmed."""

    in_play = False
    this: Card | None = None
    """The card whose lines are being read."""
    supplied: Mapping[str, float] = MappingProxyType({})
    """For some resources, the chance of having enough to pay with."""

    def __init__(self, content: ContentSummary, prices: RoundPrices, trier: Trier | None) -> None:
        self.content, self.prices, self._trier = content, prices, trier
        self.readings, w = content.readings[False], prices.weights
        self.left, self.players, self.party = prices.left, prices.players, prices.party
        self.coin, self.worker, self.injury = prices.coin, prices.worker, prices.injury
        self._prices = {
            "coin": prices.coin,
            "point": 1.0,
            "cider": (w.cider + w.cider_needed) / 2 * prices.next_worker,
            "potion": w.potion * prices.next_worker,
            "reputation": prices.reputation[(0,) * prices.players],
            "cave": prices.cave(round(2 * prices.progress)),
            "lantern": w.lantern,
            "reroll": w.lantern / 3,
            **dict.fromkeys(content.goods, prices.good),
        }
        self._prices |= {lying(key): self._prices[key] / 2 for key in ("coin", "cider", "potion")}
        self._tried: dict[tuple[int, Card | None], float] = {}
        self._stories = Memo(self._story)
        self._is_in_story = False
        self.caves = Memo(self._cave)
        """The worth of exploring a cave, by the number of typical villagers who go."""
        self._usual_cave: list[float] = []
        self._price_resources()
        self._stories.clear()  # they were read before resources had a price

    def _price_resources(self) -> None:
        """A resource is worth what it does for the goals, or else the best thing that it buys."""
        content = self.content
        prices = {key: content.goals.get(key, 0.0) for key in content.resources}
        reader, bought = self.assuming(prices=prices), dict.fromkeys(prices, 0.0)
        for card in cards_in_play(content.catalog) if prices else ():
            reader.this = card
            for key, _, each in (x for line in card.abilities for x in reader.purchases(line)):
                share = OWN_USE if everyone_has(card) else _SOMEONES_USE
                bought[key] = max(bought[key], each * share)
        for key, price in prices.items():
            item = content.catalog.items[key]
            if not price and item.kind == "resource":
                price = max(bought[key], self.coin / 4 * bool(self.left)) + NEXT_GAME * item.lasting
            self._prices |= {key: price, lying(key): max(price, 0) / 2}

    def purchases(self, ability: n.Ability) -> Iterator[Purchase]:
        """What resources buy in an ability."""
        for node in lines_through(self.content.catalog, (ability,)):
            for offer, gain in self._offers(node):
                for share in offer.costs:
                    if isinstance(share, n.Quantity) and self._is_resource(share):
                        amount = max(self.amount(share.amount), 1) if share.amount else 2
                        each = (gain + self.parting(share, True)) / amount
                        yield share.item.name.key, amount, each

    def _is_resource(self, share: n.Share) -> bool:
        return isinstance(share, n.Quantity) and share.item.name.key in self.content.resources

    def _offers(self, node: n.Node) -> list[tuple[Offer, float]]:
        """What a line offers for resources, and how much better that is than going without."""
        if isinstance(node, n.Action | n.May) and any(map(self._is_resource, node.costs)):
            work = (
                node.sends.count * self.worker if isinstance(node, n.Action) and node.sends else 0
            )
            return [(node, self.offer(node) - work * OWN_USE)]
        if not isinstance(node, n.Question):
            return []
        if not any(self._is_resource(share) for choice in node.choices for share in choice.costs):
            return []
        worths = [self.offer(choice) for choice in node.choices]
        others = (max(worths[:at] + worths[at + 1 :], default=0) for at in range(len(worths)))
        return [
            (c, own - other) for c, own, other in zip(node.choices, worths, others, strict=True)
        ]

    def assuming(
        self,
        known: Mapping[int, float] | None = None,
        since: float = 0.0,
        prices: Mapping[str, float] | None = None,
    ) -> Self:
        """A reader of its own, which may know some counts, and have other prices for some items."""
        reader = object.__new__(type(self))
        vars(reader).update(vars(self), since=since, _depth=0, arguments=())
        if known:
            reader.known = known
        if prices:
            reader._prices = {**self._prices, **prices}
        return reader

    def story(self, paragraph: str) -> float:
        """A story is read once a round, with nothing assumed, however many cards lead to it."""
        if self._is_in_story:
            return super().story(paragraph)
        return self._stories[paragraph, self.party]

    def _story(self, key: tuple[str, Party]) -> float:
        reader = self.assuming()
        paragraph, reader.party = key
        reader._is_in_story = True
        return reader.story(paragraph)

    def _cave(self, cave: Cave) -> list[float]:
        parties = (party_of((self.prices.faces,) * size) for size in range(2, LARGEST_PARTY + 1))
        worths = [sum([self._stories[face, party] for face in cave.faces]) / 6 for party in parties]
        return [0.0, worths[0] * 0.45, *worths]

    def usual_cave(self) -> list[float]:
        """As `caves`, for one of the ordinary deck that is not yet known."""
        if not self._usual_cave:
            caves = self.content.catalog.caves.values()
            deck = [
                cave for cave in caves if cave.kind == "cave" and not (cave.deck or cave.removed)
            ]
            sample = [self.caves[cave] for cave in deck[:: len(deck) // _CAVES_SAMPLED + 1]]
            self._usual_cave = [sum(each) / len(sample) for each in zip(*sample, strict=True)]
        return self._usual_cave or [0.0] * (LARGEST_PARTY + 1)

    def tried(self, lines: n.Block, then: float) -> float:
        if self._trier is None:
            return self.skimmed(lines, then)
        key = id(lines), self.this
        if key not in self._tried:
            self._tried[key] = self._trier(self.prices, lines, self.this)
        return then + self._tried[key]

    def price(self, item: str) -> float:
        price = self._prices.get(item, 0.0)
        return price * self.party_sign if item in ("lantern", "reroll") else price

    loss = price

    def remembered(self, flag: str) -> float:
        return SELDOM

    def parting(self, node: n.Quantity, in_full: bool) -> float:
        keys = self.keys(node.item)
        amount = max(self.amount(node.amount), 0) if node.amount else 2
        # Of several goods, one parts with the one that scores least.
        return amount * min(map(self.price, keys), default=0) / (2 if len(keys) > 1 else 1)

    def affordable(self, costs: tuple[n.Share, ...]) -> float:
        chance = 1.0
        for share in costs:
            if not isinstance(share, n.Quantity) or share.amount is None:
                continue
            if (key := share.item.name.key) in self.supplied:
                chance *= self.supplied[key]
            else:
                held = typical_village.course(
                    n.Count(share.span, share.item, "spare"), self.content
                )
                chance *= tanh(sum(held) / 2 / max(self.amount(share.amount), 0.5))
        return chance

    def gift(self, key: str) -> float:
        card, prices = self.content.catalog.cards.get(key), self.prices
        if card is None:
            return self.price("cave")
        worth = prices.villager(0) * card.is_villager
        worth += self.content.rules.building_points * card.is_building
        each = {"beds": prices.beds(1, 0), "income": prices.coins_to_come, "points": 1}
        for line in card.abilities:
            if isinstance(line, n.Yield):
                worth += each[line.what] * self.amount(line.amount) * self.chance(line.condition)
            elif isinstance(line, n.Trigger | n.Action) and not self._depth > 3:
                # Roughly, or two cards that hand each other out would never be read.
                is_once = isinstance(line, n.Trigger) and line.event.moment in _ONCE
                runs = (
                    1
                    if is_once
                    else typical_village.runs_a_round(line, self.players) * self.left / 2
                )
                if line.limit and line.limit.per == "game":
                    runs = min(runs, line.limit.times or runs)
                once = (
                    self.worth(line.body)
                    if isinstance(line, n.Trigger)
                    else max(self.offer(line), 0)
                )
                worth += runs * once * self.chance(line.condition)
        goods = sum(line.amount * (self.left if line.renewing else 1) for line in card.stock)
        return worth + goods * prices.good / 2

    def movable(self, node: n.Shift) -> float:
        if not isinstance(node.target, n.Some):
            return 1.0
        there = 0.6 if node.verb == "heal" else 2.0
        return min(self.amount(node.target.amount), there) if node.target.amount else there

    def recruit(self, node: n.Recruit) -> float:
        usual = 3 if node.verb == "train" else 6
        saved = min(self.amount(node.at_most), usual) if node.at_most else usual
        if not node.free:
            saved = min(self.amount(node.less), saved) if node.less else 0
        return self.worker + saved * self.coin

    def harvest(self, node: n.Harvest) -> float:
        return min(self.amount(node.goods.amount) if node.goods.amount else 2, 2) * self.worker / 2

    def explore(self, deck: str) -> float:
        return self.party.size * self.worker


_ONCE = (*typical_village.ARRIVALS, *typical_village.AT_THE_END)
