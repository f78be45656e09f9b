"""What goods are worth, and in which order they should reach the track.

Later slots score more, so single goods go first and plentiful kinds are held back. But each slot
may raise income, so holding back has a price.
"""

from collections.abc import Sequence
from functools import lru_cache

from abdsl.bots.valuation.typical_values import TypicalValues
from abdsl.engine.state.pieces import Piece
from abdsl.engine.state.position import Player

_LOOKED_AHEAD = 3


class Track:
    """One player's track, with the kinds that are on their way to it."""

    __slots__ = ("_again", "_first", "_p", "_points", "_slot", "_typical", "_waiting")

    def __init__(self, p: Player, typical: TypicalValues) -> None:
        self._p, self._typical = p, typical
        self._points = typical.content.rules.track_points
        self._slot = dict(zip(p.track, self._points, strict=False))
        self._waiting = [good for good in p.goods if good not in p.track]
        self._first, self._again = _prospects(typical, len(p.track), len(self._waiting))

    def price(self, good: str) -> float:
        """The worth of one more."""
        if good in self._slot:
            return self._slot[good]
        return self._again if good in self._waiting else self._first

    def loss(self, good: str) -> float:
        """The worth of the last one in the supply."""
        if good in self._slot:
            return self._slot[good]
        return self._again if self._p.goods.get(good, 0) > 1 else max(self._first, self._again)

    def stock(self, piece: Piece) -> float:
        """The worth of a new building's stock, less the work of bringing it in."""
        p, typical = self._p, self._typical
        weights, left = typical.weights, typical.left
        hands = 1.5 * left + min(max(p.ready.bit_count() - 1, 0), 2)
        work = typical.worker * weights.harvest_work
        worth = 0.0
        for good, amount in piece.stock:
            renews = (good, amount) in piece.renewing
            crop = min(amount * (left + 0.5) if renews else amount, hands)
            hands -= crop
            again = self._slot.get(good, self._again)
            first = again if any(good == lying for _, lying in p.stock) else self.price(good)
            worth += min(crop, 1) * max(first - work, 0) + max(crop - 1, 0) * max(again - work, 0)
        return worth * weights.stock / (1 + weights.backlog * sum(p.stock.values()))

    def crops(self, most: int) -> list[tuple[float, int, str]]:
        """The best goods to harvest now: each one's worth, its building's place, and its kind."""
        p, left = self._p, self._typical.left
        renewing = dict(p.tableau.renewing)
        crops, seen = [], set()
        for (place, good), amount in sorted(
            p.stock.items(), key=lambda x: (x[0] not in renewing, x)
        ):
            # A plain stock can wait for a quiet round, but a renewing one grows only once bare.
            urgency = 1.0 if not left or (place, good) in renewing else 0.85
            for _ in range(min(amount, most)):
                worth = self._slot.get(good, self._again) if good in seen else self.price(good)
                crops.append((worth * urgency, place, good))
                seen.add(good)
        crops.sort(key=lambda crop: -crop[0])
        return crops[:most]

    def _expected(self, good: str) -> float:
        """How many of a kind the player has or can harvest."""
        p = self._p
        lying = sum([k for (_, kind), k in p.stock.items() if kind == good])
        growing = sum([k for (_, kind), k in p.tableau.renewing if kind == good])
        return p.goods[good] + 0.8 * (lying + growing * self._typical.left)

    def next_kind(self) -> str | None:
        """The kind that should take the next slot now, if any should."""
        filled = len(self._p.track)
        if not self._waiting or filled >= len(self._points):
            return None
        good = min(self._waiting, key=self._expected)
        forgone = (self._expected(good) - 0.9) * max(self._again - self._points[filled], 0.5)
        return (
            good
            if _income(self._typical, filled) > forgone * self._typical.weights.patience
            else None
        )

    def closing_order(self) -> list[str]:
        """The kinds in the supply that can advance, in the order that scores most."""
        p = self._p
        free = len(self._points) - len(p.track)
        chosen = sorted(self._waiting, key=lambda good: -p.goods[good])[:free]
        slots = self._points[len(p.track) :][: len(chosen)]
        best_first = sorted(range(len(chosen)), key=lambda slot: -slots[slot])
        placed = sorted(zip(best_first, chosen, strict=True))
        return [good for good in p.goods if good in p.track] + [good for _, good in placed]


@lru_cache(maxsize=4096)
def _prospects(typical: TypicalValues, filled: int, waiting: int) -> tuple[float, float]:
    """The worth of the first good of a new kind, and of one more of a kind that is held back."""
    points, weights, kinds = typical.content.rules.track_points, typical.weights, filled + waiting
    if filled >= len(points):
        return 0.0, 0.0
    growth = weights.growth * typical.left
    again = _points_at(points, kinds - 0.5 + growth * weights.repeat)
    if kinds >= len(points):
        return 0.0, again
    return _points_at(points, kinds + growth) + _income(typical, kinds), again


def _points_at(points: Sequence[int], slot: float) -> float:
    """The points of a slot, or of a place between two."""
    slot = max(slot, 0)
    if slot >= len(points) - 1:
        return points[-1]
    low = int(slot)
    return points[low] + (points[low + 1] - points[low]) * (slot - low)


def _income(typical: TypicalValues, filled: int) -> float:
    """What filling one more slot adds to income from now on, evened out over the next few."""
    rules = typical.content.rules
    now = rules.track_income[filled - 1] if filled else rules.base_income
    later = rules.track_income[min(filled + _LOOKED_AHEAD, len(rules.track_points)) - 1]
    return (later - now) / _LOOKED_AHEAD * typical.coins_to_come
