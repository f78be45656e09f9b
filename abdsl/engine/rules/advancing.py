"""Advancing and offering goods: in a turn, straight after a main action, and before scoring."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass

from abdsl.engine.rules import items
from abdsl.engine.state.position import Player, Question, State
from abdsl.engine.state.steps import ADVANCE, DONE, OFFER, Steps, amounts, prices, step


def advance_steps(s: State, p: Player, goods: Mapping[str, int], draft: Steps) -> Steps:
    """What follows `advance`: one of `goods` that has a slot, then how many."""
    if len(draft) == 1:
        return tuple([step("item", good) for good in goods if items.can_advance(s, p, good)])
    return amounts(goods[draft[1].key]) if len(draft) == 2 else ()


def can_advance_any(s: State, p: Player, goods: Mapping[str, int]) -> bool:
    """Whether any of `goods` has a slot."""
    if len(p.track) < len(s.rules.track_points):
        return bool(goods)
    return not p.track.keys().isdisjoint(goods)


def offer_steps(s: State, for_sale: Iterable[str], draft: Steps) -> Steps:
    """What follows `offer`: the item, then its price."""
    if len(draft) == 1:
        return tuple([step("item", item) for item in for_sale])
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
            is_offer = draft[0] == OFFER
            return offer_steps(s, goods, draft) if is_offer else advance_steps(s, p, goods, draft)
        verbs = (ADVANCE,) if can_advance_any(s, p, goods) else ()
        offers = (OFFER,) if goods and self.fresh is not None and not s.offered else ()
        return (DONE, *verbs, *offers) if verbs or offers else ()

    def answer(self, s: State, draft: Steps) -> None:
        p, fresh = s.players[self.seat], self.fresh
        if draft[0] == DONE:
            return
        if draft[0] == OFFER:
            make_offer(s, p, draft)
        else:
            good, amount = draft[1].key, draft[2].number
            items.advance(s, p, good, amount)
            fresh = fresh and {**fresh, good: fresh[good] - amount}
        s.ask(Placing(self.seat, fresh))
