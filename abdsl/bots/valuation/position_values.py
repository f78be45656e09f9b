"""Appraisal for one player in the position that is on the table."""

from __future__ import annotations

from functools import lru_cache

from abdsl.bots.valuation.effect_values import EffectReader
from abdsl.bots.valuation.parties import party_of
from abdsl.bots.valuation.track import Track
from abdsl.bots.valuation.typical_values import TypicalValues
from abdsl.bots.valuation.village_summary import village_summary
from abdsl.engine.effects.expressions import cards_meant, copies_left
from abdsl.engine.rules import items, market, village
from abdsl.engine.state.pieces import Piece, Tableau, traits_asked
from abdsl.engine.state.position import Context, State, on_card
from abdsl.engine.state.steps import places
from abdsl.syntax import nodes as n

TIE_BREAK = 0.02
"""A coin that can no longer be spent."""
_HALF_GLUT = 8

_plus = lru_cache(maxsize=128)(Tableau.plus)


class PositionValues(EffectReader):
    """What things are worth to a seat just now. It reads only what lies face up."""

    def __init__(self, s: State, seat: int, typical: TypicalValues) -> None:
        self.s, self.typical, self.context = s, typical, Context(seat)
        self.p = p = s.players[seat]
        self.content, self.weights, self.left = typical.content, typical.weights, typical.left
        self.players, self.worker, self.party = typical.players, typical.worker, typical.party
        self.injury = typical.injury
        self.summary = village_summary(p.tableau, self.content)
        self.coin = typical.coin
        # Early coins are spent as they come. Late ones are saved for the dearest houses.
        enough = self.weights.heap + self.weights.savings * typical.progress
        if (heap := p.have["coin"] - enough) > 0:
            self.coin *= 1 - self.weights.glut * heap / (heap + _HALF_GLUT)
        if not self.left and not p.ready & p.tableau.builders:
            self.coin = TIE_BREAK
        self.coin += self.summary.items.get("coin", 0)
        self._track: Track | None = None
        self.spare_beds = village.beds(s, p) - len(self.summary.villagers)
        self._at_the_end: State | None = None

    @property
    def track(self) -> Track:
        """What goods are worth."""
        if self._track is None:
            self._track = Track(self.p, self.typical)
        return self._track

    def send(self, party: int, bonus: int = 0) -> None:
        """Appraise tests from now on for that set of villagers."""
        pieces = self.p.tableau.pieces
        self.party = party_of(tuple(sorted([pieces[at].lanterns for at in places(party)])), bonus)

    def bonus(self, action: str, worker: int | None = None) -> float:
        """What the village's abilities add to an action, or a villager's own if it is sent."""
        triggers = self.summary.triggers
        if not triggers:
            return 0.0
        due = triggers.get((action, worker), [])
        if worker is not None:
            due = due + triggers.get(("", worker), [])
        return sum(map(self.typical.run, due)) if due else 0.0

    # Cards

    def card(self, piece: Piece) -> float:
        """The worth of having a card, before its price."""
        typical, summary = self.typical, self.summary
        worth = typical.printed(piece, self.spare_beds, summary.hammers)
        if piece.stock:
            worth += self.track.stock(piece)
        if piece.yields:
            worth += self._yields(piece)
        for traits, points in summary.cards:
            if traits <= piece.traits:
                worth += points
        return worth

    def bargain(self, piece: Piece, price: int) -> float:
        """The worth of buying a card."""
        cave = self.cave(self.p.empty_caves - 1) if piece.needs_cave and self.left else 0
        return self.card(piece) - price * self.coin - cave

    def _yields(self, piece: Piece) -> float:
        """Beds, income and points that depend on the village: as it stands, plus usual growth."""
        s, seat, typical = self.at_the_end(), self.p.seat, self.typical
        p, worth = s.players[seat], 0.0
        p.tableau = _plus(self.p.tableau, piece)
        context = on_card(seat, len(self.p.tableau.pieces))
        for line in piece.yields:
            node, growth = line.node, typical.growth(line.node) * self.weights.prospect
            if node.what == "points":
                worth += line.amount(s, context) + growth
            elif node.what == "beds":
                worth += typical.beds(line.amount(s, context) + growth / 2, self.spare_beds)
            else:
                worth += (line.amount(s, context) + growth / 2) * typical.coins_to_come
        p.tableau = self.p.tableau
        return worth

    def at_the_end(self) -> State:
        """A copy of the position in which this player has advanced all goods."""
        if self._at_the_end is None:
            s = self._at_the_end = self.s.copy()
            p = s.players[self.p.seat]
            for good in self.track.closing_order():
                items.advance(s, p, good, p.goods[good])
        return self._at_the_end

    # Items

    def cave(self, empty: int) -> float:
        """The worth of an empty cave to one who has that many already."""
        return self.typical.price("cave") / (1 + self.weights.cave_glut * max(empty, 0))

    def price(self, item: str) -> float:
        if item == "coin":
            return self.coin
        scores = self.summary.items.get(item, 0.0)
        if item in self.s.program.goods:
            return self.track.price(item) + scores
        if item == "cave":
            return self.cave(self.p.empty_caves) + scores
        if item == "reputation":
            return self._reputation() + scores
        usual, held = self.typical.price(item), self.p.have.get(item, 0)
        if item in ("cider", "potion"):
            return usual / (1 + held / self.left) + scores if self.left else scores
        if item in self.content.goals:
            return scores
        if held >= self.typical.appetite.get(item, 1e9) * (self.left + 1):
            usual = 0.0
        return max(usual, scores) if scores >= 0 else scores

    def _reputation(self) -> float:
        """The average gain of the next three steps, against rivals who stand still."""
        s, mine = self.s, self.p.have["reputation"]
        points, awards = s.rules.reputation_points, s.rules.reputation_awards[self.players]
        step = (
            points.get(mine + 2, points[s.program.highest_reputation])
            - points.get(mine - 1, points[mine])
        ) / 3
        gaps = [abs(q.have["reputation"] - mine) for q in s.players.values() if q is not self.p]
        reach = 1 + self.left / 3
        rank = sum([1 / (reach + gap * gap / reach) for gap in gaps]) / len(gaps) if gaps else 0
        future = min(self.left, 4) / 8 * (mine < s.program.highest_reputation)
        return self.weights.reputation * (
            step * (1 - future) + future * 0.8 + rank * max(awards, default=0) / 2
        )

    def amount(self, node: n.Expr) -> float:
        if isinstance(node, n.Number):
            return node.value
        context = self.context
        if self.arguments:
            context = context._replace(arguments=tuple(map(int, self.arguments)))
        return self.content.value(node)(self.s, context)

    def chance(self, condition: n.Expr | None) -> float:
        return 1.0 if condition is None or self.amount(condition) else 0.0

    def remembered(self, flag: str) -> float:
        return float(flag in self.p.flags)

    def parting(self, node: n.Quantity, in_full: bool) -> float:
        s, p = self.s, self.p
        wanted = max(self.amount(node.amount), 0) if node.amount else 1e9
        keys = self.keys(node.item)
        if in_full and node.amount and len(keys) == 1:
            return wanted * self.loss(keys[0])
        total = 0.0
        for loss, key in sorted([(self.loss(k), k) for k in keys if items.losable(s, p, k) > 0]):
            taken = min(wanted, items.losable(s, p, key) if node.amount else items.spare(s, p, key))
            total, wanted = total + taken * loss, wanted - taken
        return total

    def loss(self, item: str) -> float:
        """The worth of the last of an item that the player has."""
        if item in self.s.program.goods:
            return self.track.loss(item) + self.summary.items.get(item, 0.0)
        if (
            item in self.p.have
            and item not in ("coin", "reputation", "point")
            and self.p.have[item]
        ):
            self.p.have[item] -= 1
            price = self.price(item)
            self.p.have[item] += 1
            return price
        return self.price(item)

    def affordable(self, costs: tuple[n.Share, ...]) -> float:
        def can_pay(share: n.Share) -> bool:
            if isinstance(share, n.Either):
                return any(map(can_pay, share.options))
            if isinstance(share, n.NamedCard) or share.amount is None:
                return True
            held = sum(items.payable(self.s, self.p, key) for key in self.keys(share.item))
            return held >= self.amount(share.amount)

        return float(all(map(can_pay, costs)))

    # Effects on the table

    def gift(self, key: str) -> float:
        if key not in self.content.catalog.cards:
            return self.price("cave")
        return self.card(self.s.program.piece(key)) if copies_left(self.s, key) > 0 else 0.0

    def movable(self, node: n.Shift) -> float:
        target = node.target
        some = target if isinstance(target, n.Some) else None
        seat, cards = cards_meant(target.selector if isinstance(target, n.Some) else target)(
            self.s, self.context
        )
        p = self.s.players[seat]
        able = {"injure": ~p.injured, "heal": p.injured, "exhaust": p.ready}
        there = (cards & able.get(node.verb, p.exhausted | p.sent)).bit_count()
        return max(min(there, self.amount(some.amount)), 0) if some and some.amount else there

    def recruit(self, node: n.Recruit) -> float:
        s, p, traits = self.s, self.p, traits_asked(node.selector)
        most = self.amount(node.at_most) if node.at_most else 1e9
        bargains = [
            self.bargain(piece, 0 if node.free else village.price(s, p, cost, piece))
            for piece, _, cost in market.on_offer(s, node.verb)
            if traits <= piece.traits and cost <= most
            if (p.empty_caves or not piece.needs_cave)
            and (node.free or market.can_buy(s, p, piece, cost))
        ]
        return max(bargains[:1] if node.cheapest else bargains, default=0.0)

    def harvest(self, node: n.Harvest) -> float:
        wanted = int(self.amount(node.goods.amount)) if node.goods.amount else 12
        keys = self.keys(node.goods.item)
        crops = [worth for worth, _, good in self.track.crops(12) if good in keys]
        return sum(crops[: max(wanted, 0)])

    def explore(self, deck: str) -> float:
        caves, party = self.s.caves[deck], self.party
        lanterns = sum([total * chance for total, chance in party.totals])
        return self.exploration(deck, party.size, lanterns) if caves else 0.0

    def exploration(self, deck: str, size: int, lanterns: float) -> float:
        """The worth of the top cave of a deck, to a party that rolls `lanterns` on average."""
        typical = self.typical
        worth = typical.cave(self.s.caves[deck][0], size, lanterns)
        worth += 0.8 * (self.price("cave") - typical.price("cave"))
        return worth + self.bonus("explore") + self.weights.explore
