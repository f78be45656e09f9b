"""From a card's effects at one or more costs to the cost at which it is fair.

An effect divided by what a coin is worth says how far off a cost is. That holds only near by, since
a dearer card also comes later. So a card that is far off is tried again at the cost that it points
to, and the price comes from whichever trial pins it down best.
"""

from collections.abc import Sequence
from math import hypot, inf
from typing import NamedTuple

from abdsl.playtest.balance.evidence import Clustered, Evidence

_CURVATURE = 0.25
"""The standard error of a straight line, as a share of how far it is drawn."""
_COIN_WANTED = {False: 0.12, True: 0.2}
_COIN_USABLE = 0.4
"""The standard error of a coin's worth, as a share of it: enough, and the most that will do."""
_COIN_ON_BASE = (1.6, 0.5)
"""What a coin does on the base pack, as a multiple of the bots' figure; and the doubt."""
_NEAR = 2
"""A card that is surely off by more coins than this is tried again."""
_MOST_TRIALS = 4


class Coins:
    """What a coin is worth, pooled over all cards: those tried with no loan, and with one."""

    def __init__(self) -> None:
        self.pools = {False: Clustered(), True: Clustered()}

    @property
    def wanted(self) -> frozenset[bool]:
        """The pools that should grow."""
        return frozenset(x for x, pool in self.pools.items() if _doubt(pool) > _COIN_WANTED[x])

    def worth(self, evidence: Evidence, with_loan: bool) -> tuple[float, float] | None:
        """The points for a coin when a card was tried, and their standard error as a share."""
        pool, (multiple, error) = self.pools[with_loan], _COIN_ON_BASE
        if pool.error < inf:  # the surer the pool is, the less the figure of base counts
            share = error**2 / (error**2 + pool.error**2)
            multiple, error = multiple + share * (pool.mean - multiple), pool.error * share**0.5
        if not evidence.coin.count or error >= _COIN_USABLE * multiple:
            return None
        return multiple * evidence.coin.mean, error / multiple


def _doubt(pool: Clustered) -> float:
    return pool.error / pool.mean if pool.mean > 0 else inf


class Point(NamedTuple):
    """A card's effect at one cost. `reach` is that of its interval, in standard errors."""

    cost: int
    effect: float
    error: float
    reach: float
    coin: float
    coin_doubt: float

    @property
    def price(self) -> float:
        """Where the effect would be 0."""
        return self.cost + self.effect / self.coin

    @property
    def price_error(self) -> float:
        """The standard error of that."""
        return hypot(self.error, self.effect * hypot(self.coin_doubt, _CURVATURE)) / self.coin


class Price(NamedTuple):
    """A fair cost with its interval. It is below 0 for a card that is poor even for free."""

    cost: float
    low: float
    high: float
    coin: float


def nearest(points: Sequence[Point]) -> Point:
    """The trial that says most about the price."""
    return min(points, key=lambda point: point.price_error)


def price_from(points: Sequence[Point]) -> Price:
    """The price, which is above any cost at which the card is surely too good, and so on."""
    best = nearest(points)
    sure = [x for x in points if abs(x.effect) > x.reach * x.error]
    least = max((x.cost for x in sure if x.effect > 0), default=-inf)
    most = min((x.cost for x in sure if x.effect < 0), default=inf)
    reach = best.reach * best.price_error
    figures = [best.price, best.price - reach, best.price + reach]
    if least < most:
        if not least < best.price < most:  # the line is far from straight
            figures = [(least + most) / 2, least, most]
        figures = [min(max(figure, least), most) for figure in figures]
    return Price(figures[0], figures[1], figures[2], best.coin)


def next_cost(points: Sequence[Point], dearest: int) -> int | None:
    """The cost at which to try a card next, if none of its trials is near the price."""
    if len(points) >= _MOST_TRIALS or any(
        abs(x.effect) - 2 * x.error < _NEAR * x.coin for x in points
    ):
        return None
    cheap = max((x for x in points if x.effect > 0), default=None)
    dear = min((x for x in points if x.effect < 0), default=None)
    guess = nearest(points).price
    if cheap and dear:
        guess = cheap.cost + (dear.cost - cheap.cost) * cheap.effect / (cheap.effect - dear.effect)
    cost = min(max(round(guess), 0), dearest)
    return None if any(abs(x.cost - cost) <= 1 for x in points) else cost
