"""What effects are worth to one player in the position that is on the table."""

from __future__ import annotations

from math import tanh
from typing import Protocol

from abdsl.bots.valuation.effect_values import EffectReader
from abdsl.bots.valuation.item_values import ItemValues
from abdsl.bots.valuation.parties import party_of
from abdsl.bots.valuation.round_values import RoundValues
from abdsl.engine.rules import items, market, piles, scoring, village
from abdsl.engine.state.pieces import traits_asked
from abdsl.engine.state.position import Context, State
from abdsl.engine.state.steps import places
from abdsl.syntax import nodes as n

_READY = 0.8


class Trier(Protocol):
    """Runs lines in imagined games."""

    @property
    def can_try(self) -> bool:
        """Whether there is room for another trial."""

    def block(self, v: PositionValues, lines: n.Block) -> float:
        """The worth of running some lines now."""


class PositionValues(ItemValues, EffectReader):
    """What things are worth to a seat just now. With no `trials`, unread lines are only skimmed."""

    in_play = True
    going = 0
    """The set of villagers who are taken to be sent, though they are still ready."""
    _sent: State | None = None

    def __init__(
        self,
        s: State,
        seat: int,
        round: RoundValues,
        trials: Trier | None = None,
    ) -> None:
        ItemValues.__init__(self, s, seat, round)
        prices, self.trials = round.prices, trials
        self.context = self.you
        self.readings = self.content.readings[True]
        self.players, self.party = prices.players, prices.party

    def enter(self, context: Context) -> None:
        """Read lines from now on as they would run where a question was asked."""
        self.context, self.arguments, self.that_item = context, context.arguments, context.that_item
        if self.p.sent:
            self.send(self.p.sent, self.s.lanterns)

    def within(self, context: Context) -> PositionValues:
        """A reader with the same prices, for lines that run in another context."""
        other = object.__new__(PositionValues)
        vars(other).update(vars(self), _depth=0)
        other.enter(context)
        return other

    def sending(self, party: int, context: Context) -> PositionValues:
        """As `within`, for lines that some villagers who are still ready would be sent to."""
        other = self.within(context)
        other.going, other._sent = party, None
        other.send(party)
        return other

    @property
    def ready_worth(self) -> float:
        """What it costs that a ready villager becomes exhausted."""
        return 0.0 if self.p.passed else self.worker * _READY

    def send(self, party: int, bonus: int = 0) -> None:
        """Weigh tests from now on for that set of villagers."""
        pieces = self.p.tableau.pieces
        self.party = party_of(tuple(sorted([pieces[at].lanterns for at in places(party)])), bonus)
        if self.left == 1 and self.is_last_builder(party):  # who is not to be injured
            self.party = self.party._replace(size=self.party.size - 1)

    def is_last_builder(self, villagers: int) -> bool:
        """Whether injuring some villagers would leave nobody to build in the next round."""
        p = self.p
        fit = p.tableau.builders & ~p.injured
        return bool(fit) and not fit & ~villagers and not p.have["potion"]

    def amount(self, node: n.Expr) -> float:
        if type(node) is n.Number:
            return node.value
        context = self.context
        if self.arguments:
            context = context._replace(arguments=tuple(map(int, self.arguments)))
        if self.going and self._sent is None:
            self._sent = self.s.with_sent(self.p.seat, self.going)
        return self.content.value(node)(self._sent or self.s, context)

    def chance(self, condition: n.Expr | None) -> float:
        return 1.0 if condition is None or self.amount(condition) else 0.0

    def remembered(self, flag: str) -> float:
        return float(flag in self.p.flags)

    def parting(self, node: n.Quantity, in_full: bool) -> float:
        s, p = self.s, self.p
        wanted = max(self.amount(node.amount), 0) if node.amount else 1e9
        keys = self.keys(node.item)
        if in_full and node.amount and len(keys) == 1:
            return -self.gain(keys[0], -wanted)
        total = 0.0
        for _, key in sorted([(self.loss(k), k) for k in keys if items.losable(s, p, k) > 0]):
            taken = min(wanted, items.losable(s, p, key) if node.amount else items.spare(s, p, key))
            total, wanted = total - self.gain(key, -max(taken, 0)), wanted - taken
        return total

    def affordable(self, costs: tuple[n.Share, ...]) -> float:
        return float(all(map(self._can_pay, costs))) if costs else 1.0

    def _can_pay(self, share: n.Share) -> bool:
        if isinstance(share, n.Either):
            return any(map(self._can_pay, share.options))
        if isinstance(share, n.NamedCard) or share.amount is None:
            return True
        held = sum([items.payable(self.s, self.p, key) for key in self.keys(share.item)])
        return held >= self.amount(share.amount)

    # Effects on the table

    def tried(self, lines: n.Block, then: float) -> float:
        if self.trials is None or not self.trials.can_try:
            return self.skimmed(lines, then)
        return then + self.trials.block(self, lines)

    def ending(self) -> float:
        """It pays to end the game early only when one is ahead."""
        scores = [score.total for score in scoring.scores(self.s)]
        own = scores.pop(self.p.seat - 1)
        ahead = tanh((own - max(scores)) / 5) if scores else -1
        return super().ending() or ahead * self.left * self.worker

    def gift(self, key: str) -> float:
        if key not in self.content.catalog.cards:
            return self.price("cave")
        piece = self.s.program.piece(key)
        is_there = piece.card.kind == "card" or piles.copies_left(self.s, key) > 0
        return self.card(piece) if is_there else 0.0

    def movable(self, node: n.Shift) -> float:
        target = node.target
        some = target if isinstance(target, n.Some) else None
        villagers = target.selector if isinstance(target, n.Some) else target
        s = self.s.with_sent(self.p.seat, self.going) if self.going else self.s
        p, cards = s.players[self.p.seat], self.content.own_set(villagers)(s, self.context)
        able = {"injure": ~p.injured, "heal": p.injured, "exhaust": p.ready}
        there = (cards & able.get(node.verb, p.exhausted | p.sent)).bit_count()
        most = (self.amount(some.amount) if some.amount else there) if some else 1
        return max(min(there, most), 0)

    def recruit(self, node: n.Recruit) -> float:
        s, p, traits = self.s, self.p, traits_asked(node.selector)
        most = self.amount(node.at_most) if node.at_most else 1e9
        bargains = [
            self.bargain(piece, 0 if node.free else village.price(s, p, cost, piece))
            for piece, _, cost in market.on_offer(s, node.verb, p=p)
            if traits <= piece.traits and cost <= most
            if (
                market.may_buy(s, p, piece, free=True)
                if node.free
                else market.can_buy(s, p, piece, cost)
            )
        ]
        return max(bargains[:1] if node.cheapest else bargains, default=0.0)

    def harvest(self, node: n.Harvest) -> float:
        wanted = int(self.amount(node.goods.amount)) if node.goods.amount else 12
        keys = self.keys(node.goods.item)
        crops = [worth for worth, _, good in self.crops(12) if good in keys]
        return sum(crops[: max(wanted, 0)])

    def explore(self, deck: str) -> float:
        caves, party = self.s.caves[deck], self.party
        if not caves:
            return 0.0
        lanterns = sum([total * chance for total, chance in party.totals])
        return self.exploration(self.round.typical.caves[caves[0]], lanterns) + self.finds()
