"""What goods are worth, and in which order they should reach the track.

Later slots score more, so single goods go first and plentiful kinds are held back. But each slot
may raise income, so holding back has a price. A good is worth what it adds to the best such plan.
"""

from collections.abc import Container, Iterator, Sequence
from itertools import accumulate
from math import exp

from abdsl.bots.valuation.memo import Memo
from abdsl.bots.valuation.round_prices import REST_OF_ROUND, RoundPrices
from abdsl.engine.state.pieces import Piece
from abdsl.engine.state.position import Player

Crop = tuple[float, int, str]
"""The worth of harvesting a good, its building's place, and its kind."""
Layout = tuple[int, tuple[int, ...], bool]
"""The slots that are filled; how many there are of each kind that has none, from the fewest; and
whether more goods may still be found."""

_MOST_COUNTED = 12
_ON_THE_WAY = (0, 0.2, 0.45, 0.7)
"""The shares of the kinds to come that have come, at the times when income is paid."""


class TrackPlans:
    """The best plan for each layout of the track, in one round."""

    def __init__(self, prices: RoundPrices, kinds: int) -> None:
        self.prices, self._kinds = prices, kinds
        rules = prices.rules
        self._sums = [0, *accumulate(rules.track_points)]
        self.incomes = (rules.base_income, *rules.track_income)
        self.best: Memo[Layout, tuple[float, int]] = Memo(self._best)
        """The worth of the slots that are not filled, and how many kinds to advance at once."""
        self.gains: Memo[Layout, Memo[tuple[int, int], float]] = Memo(self._gains)
        """What a layout gains when a kind of which it has so many gets so many more."""

    def _best(self, layout: Layout) -> tuple[float, int]:
        (filled, counts, may_find), prices = layout, self.prices
        w, points = prices.weights, prices.rules.track_points
        time = prices.left + REST_OF_ROUND if may_find else 0
        unseen = max(self._kinds - filled - len(counts), 0)
        counts = counts[max(filled + len(counts) - len(points), 0) :]
        kinds = filled + len(counts)
        plans = []
        usual = 0.0
        for keenness in (1, w.keenness):
            share = 1 - exp(-w.finds * keenness * time / self._kinds)
            coming = min(unseen * share, len(points) - kinds)
            usual = usual or coming
            worth = _between(self._sums, kinds + coming)
            worth -= usual * w.seeking + (coming - usual) * w.seeking_more
            worth += w.repeats * time * _between(self._sums, kinds + coming / 2)
            for early, plan in enumerate(self._orders(filled, counts, coming)):
                plans.append((worth + plan, -early))
        worth, early = max(plans)
        return worth, -early

    def _orders(self, filled: int, counts: tuple[int, ...], coming: float) -> Iterator[float]:
        """Income and the points for further goods, if none, one or more kinds advance at once."""
        prices = self.prices
        w, points = prices.weights, prices.rules.track_points
        slots = range(filled, filled + len(counts))
        delays = [_between(points, slot + coming * w.overtaking) - points[slot] for slot in slots]
        scored = sum(
            [(count - 1) * points[slot] for count, slot in zip(counts, slots, strict=True)]
        )
        held = [(count - 1 + w.patience) * x for count, x in zip(counts, delays, strict=True)]
        for early in range(len(counts) + 1):
            levels = [_between(self.incomes, filled + early + coming * x) for x in _ON_THE_WAY]
            income = sum(levels) / len(levels) * w.track_income * prices.coins_to_come
            yield scored + income + sum(held[early:])

    def _gains(self, layout: Layout) -> Memo[tuple[int, int], float]:
        filled, counts, may_find = layout

        def worth(old: int, new: int) -> float:
            others = list(counts)
            if old:
                others.remove(old)
            return self.best[filled, tuple(sorted(others + [new] * (new > 0))), may_find][0]

        def gain(change: tuple[int, int]) -> float:
            count, more = change
            return worth(count, count + more) - self.best[layout][0]

        return Memo(gain)


def _between(values: Sequence[int], at: float) -> float:
    """The value at an index, or at a place between two."""
    if at >= len(values) - 1:
        return values[-1]
    low = int(at)
    return values[low] + (values[low + 1] - values[low]) * (at - low)


class Track:
    """One player's track, with the kinds that are on their way to it."""

    __slots__ = ("_gains", "_layout", "_p", "_plans", "_prices", "_slot", "_waiting")

    def __init__(self, p: Player, plans: TrackPlans) -> None:
        self._p, self._plans = p, plans
        self._prices = prices = plans.prices
        self._slot = slot = dict(zip(p.track, prices.rules.track_points, strict=False))
        self._waiting = waiting = dict[str, int]()
        """How many the player has or will harvest, of each kind that has no slot."""
        for good, amount in p.goods.items():
            if good not in slot:
                waiting[good] = min(amount, _MOST_COUNTED)
        if p.stock or p.tableau.renewing:
            self._add_crops()
        may_find = prices.left > 0 or p.ready.bit_count() > 1
        self._layout = (len(slot), tuple(sorted(waiting.values())), may_find)
        self._gains = plans.gains[self._layout]

    def _add_crops(self) -> None:
        p, waiting, left = self._p, self._waiting, self._prices.left
        hands = 2 * left + p.ready.bit_count()
        for (_, good), amount in p.stock.items():
            if hands and good not in self._slot:
                waiting[good] = min(waiting.get(good, 0) + min(amount, hands), _MOST_COUNTED)
        crops = round(left * self._prices.weights.renewing)
        for (_, good), amount in p.tableau.renewing if crops else ():
            if good not in self._slot:
                waiting[good] = min(waiting.get(good, 0) + amount * crops, _MOST_COUNTED)

    def price(self, good: str, more: int = 1) -> float:
        """The worth of that many more."""
        if good in self._slot:
            return self._slot[good] * more
        return self._gains[self._waiting.get(good, 0), more]

    def loss(self, good: str) -> float:
        """The worth of the last one that the player has or will harvest."""
        if count := self._waiting.get(good):
            return -self._gains[count, -1]
        return self.price(good)

    def is_new(self, good: str) -> bool:
        """Whether a kind is neither on the track nor on its way there."""
        return good not in self._slot and good not in self._waiting

    @property
    def new_kind(self) -> float:
        """The worth of the first good of a new kind."""
        return self._gains[0, 1]

    @property
    def prospects(self) -> float:
        """What the track is expected to score and to add to income, with the crops to come."""
        p, prices = self._p, self._prices
        worth = self._plans.best[self._layout][0]
        for good, points in self._slot.items():
            worth += points * (p.track[good] + p.goods.get(good, 0) - 1)
        work = prices.worker * prices.weights.harvest_work
        for good, count in self._waiting.items():
            worth -= work * max(count - p.goods.get(good, 0), 0)
        crops = prices.left * prices.weights.renewing
        lying = (*p.stock.items(), *((key, k * crops) for key, k in p.tableau.renewing))
        return worth + sum([k * max(self._slot.get(good, 0) - work, 0) for (_, good), k in lying])

    def on_a_building(self, good: str) -> float:
        """The worth of one good that is still to be harvested."""
        work = self._prices.worker * self._prices.weights.harvest_work
        return max(self.loss(good) - work, 0.2) * self._prices.weights.stock

    def stock(self, piece: Piece, extra: float) -> float:
        """The worth of a new building's stock, less the work. Any good scores `extra` besides."""
        p, prices = self._p, self._prices
        w, left = prices.weights, prices.left
        spare = max(p.ready.bit_count() - 1, 0)
        hands = int(1.5 * left + 0.5) + (min(spare, 2) if left else spare)
        work = prices.worker * w.harvest_work - extra
        worth = 0.0
        for line in piece.stock:
            good, amount = line
            crop = amount * (left + (spare > 0)) if line in piece.renewing else amount
            if crop := min(crop, hands, _MOST_COUNTED):
                hands -= crop
                first = self.price(good) - work
                whole = self.price(good, crop) - crop * work
                if line in piece.renewing:
                    whole = first + (whole - first) * w.renewing
                worth += max(first, whole, 0)
        return (
            worth * w.stock / (1 + w.backlog * sum(p.stock.values()))
            if p.stock
            else worth * w.stock
        )

    def crops(self, most: int) -> list[Crop]:
        """The best goods to harvest now."""
        p, prices = self._p, self._prices
        w, left, renewing = prices.weights, prices.left, dict(p.tableau.renewing)
        # A plain stock can wait for a quiet round, but a renewing one grows only once bare.
        later = prices.next_worker * w.harvest_work
        haste = w.harvest_haste * (1 + sum(p.stock.values()) / (2 * left)) if left else 1
        crops = []
        for key, amount in p.stock.items():
            worth = self.loss(key[1])
            if worth > later and haste < 1 and key not in renewing:
                worth = later + (worth - later) * haste
            crops += [(worth, *key)] * min(amount, most)
        crops.sort(reverse=True)
        return crops[:most]

    def next_kind(self, among: Container[str]) -> str | None:
        """The kind that should take the next slot now, if one of these should."""
        waiting, (filled, counts, _) = self._waiting, self._layout
        early = self._plans.best[self._layout][1] if waiting else 0
        if not early:
            return None
        counts = counts[max(filled + len(counts) - len(self._prices.rules.track_points), 0) :]
        due = [good for good in self._p.goods if 0 < waiting.get(good, 0) <= counts[early - 1]]
        incomes = self._plans.incomes
        # Nothing is lost by waiting while no slot within reach would raise income.
        if max(incomes[filled : filled + min(len(due), early) + 1]) <= incomes[filled]:
            return None
        return next((good for good in sorted(due, key=waiting.__getitem__) if good in among), None)

    def closing_order(self) -> list[str]:
        """The kinds in the supply that can advance, in the order that scores most."""
        p, points = self._p, self._prices.rules.track_points
        waiting = [good for good in p.goods if good not in p.track]
        chosen = sorted(waiting, key=lambda good: -p.goods[good])[: len(points) - len(p.track)]
        slots = points[len(p.track) :][: len(chosen)]
        best_first = sorted(range(len(chosen)), key=lambda slot: -slots[slot])
        placed = sorted(zip(best_first, chosen, strict=True))
        return [good for good in p.goods if good in p.track] + [good for _, good in placed]
