"""Advancing and offering goods: in a turn, straight after a main action, and before scoring."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from abdsl.engine.rules import bans, items
from abdsl.engine.rules.triggers import BY_THE_RULES
from abdsl.engine.state.position import Player, Question, State
from abdsl.engine.state.steps import ADVANCE, DONE, OFFER, Steps, amounts, prices, step


def advance_steps(s: State, p: Player, goods: Mapping[str, int], draft: Steps) -> Steps:
    """What follows `advance`: one of `goods` that has a slot, then how many."""
    if len(draft) == 1:
        return tuple([step("item", good) for good in goods if items.can_advance(s, p, good)])
    return amounts(goods[draft[1].key]) if len(draft) == 2 else ()


def can_advance_any(s: State, p: Player, goods: Mapping[str, int]) -> bool:
    """Whether any of `goods` has a slot."""
    if p.tableau.provisos:
        return any(items.can_advance(s, p, good) for good in goods)
    if len(p.track) < len(s.rules.track_points):
        return bool(goods)
    return not p.track.keys().isdisjoint(goods)


def offer_steps(s: State, p: Player, for_sale: Iterable[str], draft: Steps) -> Steps:
    """What follows `offer`: the item, then its price."""
    if len(draft) == 1:
        return tuple(
            [step("item", item) for item in for_sale if not bans.forbids(s, p, "sell", item)]
        )
    return prices(s.rules.minimum_price) if len(draft) == 2 else ()


def make_offer(s: State, p: Player, draft: Steps) -> None:
    """Put an item up for sale, in place of any other."""
    p.offer, s.offered = (draft[1].key, draft[2].number), True


@dataclass(frozen=True, slots=True)
class Placing(Question):
    """Advance or offer the goods just gained, or with `fresh` of `None` advance before scoring."""

    kind = "goods"
    verbs = ("advance", "offer", "done")

    seat: int
    fresh: Mapping[str, int] | None

    def goods(self, s: State) -> Mapping[str, int]:
        """The goods that are in question."""
        supply = s.players[self.seat].goods
        if self.fresh is None:
            return supply
        return {
            good: min(k, supply[good]) for good, k in self.fresh.items() if k and good in supply
        }

    def steps(self, s: State, draft: Steps) -> Steps:
        if draft and draft[0] == DONE:
            return ()
        p, goods = s.players[self.seat], self.goods(s)
        if draft:
            return (offer_steps if draft[0] == OFFER else advance_steps)(s, p, goods, draft)
        verbs = (ADVANCE,) if can_advance_any(s, p, goods) else ()
        offers = () if s.offered else self._offering(s, p, goods)
        return (DONE, *verbs, *offers) if verbs or offers else ()

    def unlisted(self, s: State) -> Steps:
        again = s.offered and s.edition > 1
        return self._offering(s, s.players[self.seat], self.goods(s)) if again else ()

    def _offering(self, s: State, p: Player, goods: Mapping[str, int]) -> Steps:
        if not goods or self.fresh is None:
            return ()
        return (OFFER,) if not p.tableau.provisos or offer_steps(s, p, goods, (OFFER,)) else ()

    def answer(self, s: State, draft: Steps) -> None:
        p, fresh = s.players[self.seat], self.fresh
        if draft[0] == DONE:
            return
        if draft[0] == OFFER:
            s.ask(self)
            make_offer(s, p, draft)
        else:
            good, amount = draft[1].key, draft[2].number
            s.ask(Placing(self.seat, fresh and {**fresh, good: fresh[good] - amount}))
            items.advance_all(s, BY_THE_RULES, p, ((good, amount),))
