"""What items and work are worth to one player in the position that is on the table."""

from itertools import combinations
from typing import NamedTuple

from abdsl.bots.valuation.content_summary import KINDS, NEXT_GAME
from abdsl.bots.valuation.counts import spare, times
from abdsl.bots.valuation.memo import lazy
from abdsl.bots.valuation.round_values import RoundValues
from abdsl.bots.valuation.typical_values import LARGEST_PARTY
from abdsl.bots.valuation.village_values import NO_SLOPE, VillageValues, Ware
from abdsl.engine.rules import bans, items
from abdsl.engine.state.pieces import Piece
from abdsl.engine.state.position import State
from abdsl.engine.state.steps import places

TIE_BREAK = 0.02
"""A coin that can no longer be spent."""
EARNINGS = 3
"""The coins that the rest of a round may bring."""
_WINDFALL = 5
"""The most that one effect is taken to add to the last purchases."""


class Basket(NamedTuple):
    """What the builders who are left could buy in the last round."""

    worth: float
    price: int
    wares: tuple[Ware, ...]


class ItemValues(VillageValues):
    """Prices for one seat, with all that its own cards make of each thing."""

    def __init__(self, s: State, seat: int, round: RoundValues) -> None:
        VillageValues.__init__(self, s, seat, round)
        self.worker = round.prices.worker
        self._gains: dict[tuple[str, float], float] = {}
        self._baskets: list[Basket] | None = None

    def bonus(self, action: str, worker: int | None = None) -> float:
        """What the village's abilities add to an action, or a villager's own if it is sent."""
        triggers, worth = self.summary.triggers, 0.0
        if self.s.program.counters is not None and worker is None and (slopes := self.slopes):
            worth = slopes.get(times(action), NO_SLOPE).up
            if action == "explore":
                worth += 0.8 * slopes.get(times("succeed"), NO_SLOPE).up
        if triggers and worker in self.summary.stirred:
            for trigger in triggers.get((action, worker), ()):
                worth += self.round.run(trigger)
            for trigger in () if worker is None else triggers.get(("", worker), ()):
                worth += self.round.run(trigger)
        return worth

    def bargain(self, piece: Piece, price: int) -> float:
        """The worth of buying a card with no worker."""
        cave = self.prices.cave(self.p.empty_caves - 1) - self.weights.cave
        return (
            self.card(piece) + self.gain("coin", -price) - cave * piece.needs_cave * bool(self.left)
        )

    # Coins

    @lazy
    def coin(self) -> float:
        """The worth of one more coin."""
        return self.gain("coin", 1)

    def baskets(self) -> list[Basket]:
        """In the last round, the best that each number of coins would buy."""
        if self._baskets is None:
            p, most = self.p, max(self.p.have["coin"], 0) + _WINDFALL
            builders = places(bans.able(self.s, p, "build") & p.tableau.builders)
            wares = self.wares("build", builders[0], most) if builders else []
            caves = p.empty_caves + (p.ready.bit_count() > 2 or p.sent.bit_count() > 1)
            wares = [ware for ware in wares if ware[0] > 0 and (caves or not ware[2].needs_cave)]
            best = [Basket(0.0, 0, ())] * (min(most, 80) + 1)
            options: list[tuple[float, int, tuple[Ware, ...]]] = [(x[0], x[1], (x,)) for x in wares]
            if len(builders) > 1:
                work = self.worker * self.weights.rest
                options += [
                    (a[0] + b[0] - work, a[1] + b[1], (a, b))
                    for a, b in combinations(wares[:7], 2)
                    if a[1] + b[1] <= most and a[2].needs_cave + b[2].needs_cave <= caves
                ]
            for worth, price, chosen in options:
                at = min(price, len(best) - 1)
                if worth > best[at].worth:
                    best[at] = Basket(worth, price, chosen)
            for at in range(1, len(best)):
                if best[at].worth <= best[at - 1].worth:
                    best[at] = best[at - 1]
            self._baskets = best
        return self._baskets

    def _last_purse(self, coins: int) -> float:
        """The worth of having that many coins in the last round."""
        p, worth = self.p, coins * TIE_BREAK
        if not p.ready & p.tableau.builders:
            return worth
        # The others who are ready may yet earn a little.
        baskets, more = self.baskets(), min(p.ready.bit_count(), EARNINGS + 1)
        top = len(baskets) - 1
        reach = [
            baskets[k if 0 < k < top else top * (k > 0)][0] for k in range(coins, coins + more)
        ]
        return worth + sum(reach) / more

    # Items

    @lazy
    def injury(self) -> float:
        """What an injury costs."""
        p, w, hurt = self.p, self.weights, self.p.injured.bit_count()
        share = w.injury_spare if self.spare_beds + hurt < 0 else w.injury
        if p.have["potion"] > hurt:
            share = min(share, w.potion)
        return share * self.prices.next_worker + 0.01 - self.bonus("injure") * (not self.left)

    def price(self, item: str) -> float:
        """The worth of one more of an item."""
        return self.gain(item, 1)

    def gain(self, item: str, amount: float) -> float:
        """The worth of that many more of an item, or with a negative amount, fewer."""
        if item == "coin" and self.left and "coin" not in self.slopes:  # most calls, by far
            coins, purse, more = self.p.have["coin"], self.prices.purses, int(amount)
            if 0 <= coins + more < len(purse) > coins >= 0:
                return purse[coins + more] - purse[coins]
        worth = self._gains.get((item, amount))
        if worth is None:
            worth, slopes = self.bare(item, int(amount)), self.slopes
            if slopes:
                if slope := slopes.get(item):
                    worth += (
                        min(amount, slope.room) * slope.up if amount > 0 else amount * slope.down
                    )
                if item in self.s.program.goods:
                    worth = self._for_cards(item, amount, worth)
            self._gains[item, amount] = worth
        return worth

    def _for_cards(self, good: str, amount: float, worth: float) -> float:
        slopes = self.slopes
        if KINDS in slopes and amount > 0 and self.track.is_new(good):
            worth += slopes[KINDS].up
        if kept := slopes.get(spare(good)):
            instead = min(amount, kept.room) * kept.up if amount > 0 else amount * kept.down
            worth = max(worth, instead) if amount > 0 else min(worth, instead)
        return worth

    def bare(self, item: str, amount: int) -> float:
        """As `gain`, leaving out what the goals and the village's cards make of the item."""
        p, prices = self.p, self.prices
        if item == "coin":
            coins, purse = p.have["coin"], prices.purse if self.left else self._last_purse
            return purse(coins + amount) - purse(coins)
        if item in self.s.program.goods:
            if amount >= 0:
                return self.track.price(item, min(amount, 20))
            return amount * self.track.loss(item)
        if item == "cave":
            return amount * prices.cave(p.empty_caves + amount // 2)
        if item == "reputation":
            rivals = [q.have[item] for q in self.s.players.values() if q is not p]
            steps = range(min(amount, 0), min(max(amount, 0), 12))[-12:]
            worth = sum([prices.reputation[p.have[item] + k, *rivals] for k in steps])
            return worth if amount > 0 else -worth
        if item in ("cider", "potion"):
            held, first = p.have[item], max(amount, -12)
            steps = range(held + min(first, 0), held + min(max(amount, 0), 12))
            worth = sum([self._drink(item, max(k, 0)) for k in steps]) if self.left else 0.0
            return worth if amount > 0 else -worth
        if item in self.content.resources:
            return self._resource(item, amount)
        return (
            amount * self.round.typical.price(item)
            if item not in self.slopes
            else amount * (item == "point")
        )

    def _drink(self, item: str, held: int) -> float:
        w, hurt = self.weights, self.p.injured.bit_count()
        if item == "potion":
            share = w.potion_needed if held < hurt else w.potion / (1 + (held - hurt) / self.left)
        elif held < -self.spare_beds:
            share = w.cider_needed
        else:
            share = w.cider / (1 + held / self.left)
        return share * self.prices.next_worker

    def _resource(self, key: str, amount: int) -> float:
        kind = self.content.catalog.items[key]
        if kind.limit is not None and amount > 0:
            amount = max(min(amount, kind.limit - items.spare(self.s, self.p, key)), 0)
        if key in self.slopes:
            return amount * (NEXT_GAME * kind.lasting + TIE_BREAK / 2 * (key in self.p.have))
        if any(
            key in self.round.game.ties[self.p.tableau.pieces[at]].spent
            for at in self.summary.trading
        ):
            return amount * NEXT_GAME * kind.lasting  # one's own use for it is out of reach
        return amount * self.round.typical.price(key)

    def loss(self, item: str) -> float:
        """The worth of the last of an item that the player has."""
        return -self.gain(item, -1)

    def to_keep(self, good: str) -> int:
        """How many of a good are worth more off the track than on it."""
        kept = self.slopes.get(spare(good))
        if good in self.saved:
            return self.saved[good]
        return self.p.goods[good] if kept and kept.down > self.track.loss(good) else 0

    # Work

    def crops(self, most: int) -> list[tuple[float, int, str]]:
        """The best goods to harvest now: each one's worth, its building's place, and its kind."""
        crops, slopes = self.track.crops(most), self.slopes
        if self.p.tableau.provisos:
            crops = self.track.crops(99)
            crops = [x for x in crops if not bans.forbids(self.s, self.p, "harvest", x[2])][:most]
        if not slopes:
            return crops
        p, haste = self.p, self.weights.harvest_haste if self.left else 1
        kinds, found = slopes.get(KINDS, NO_SLOPE).up, []
        seen = {*p.track, *p.goods}
        for worth, place, good in crops:
            more = slopes.get(good, NO_SLOPE).up + kinds * (good not in seen)
            kept = slopes.get(spare(good), NO_SLOPE).up
            found.append((max(worth + more * haste, kept), place, good))
            seen.add(good)
        return sorted(found, reverse=True)

    def exploration(self, worths: list[float], lanterns: float) -> float:
        """The worth of a cave, given by size of party, to one that rolls `lanterns` on average."""
        size = max(lanterns, 0) / (self.prices.strength or 1)
        whole = min(int(size), LARGEST_PARTY - 1)
        beyond = (
            min(size - whole, 1 + (size - whole - 1) / 2, 2)
            if size > LARGEST_PARTY
            else size - whole
        )
        return worths[whole] + (worths[whole + 1] - worths[whole]) * beyond

    def finds(self) -> float:
        """How much more any exploration is worth to this player than to a typical one."""
        w, prices, slopes = self.weights, self.prices, self.slopes
        worth = w.explore + 0.8 * (self.gain("cave", 1) - self.round.typical.price("cave"))
        worth += w.found_coins * (self.gain("coin", 2) / 2 - prices.coin)
        good = self.track.new_kind or prices.good
        if slopes:
            good += (
                slopes.get(KINDS, NO_SLOPE).up / 2 + slopes.get(self.content.goods[0], NO_SLOPE).up
            )
        return worth + w.found_goods * (good - prices.good) + self.bonus("explore")
