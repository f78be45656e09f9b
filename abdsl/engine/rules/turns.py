"""A turn: any number of free actions, then one main action or a pass.

Below a turn on the stack lies the start of the next one. A free action puts the same question on
top of that again; a main action simply does not.
"""

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from operator import attrgetter

from abdsl.engine.rules import actions, advancing, bans, items, menus, piles, village
from abdsl.engine.rules.triggers import BY_THE_RULES, fire
from abdsl.engine.state.position import Player, Question, State
from abdsl.engine.state.steps import Steps


@dataclass(frozen=True, slots=True)
class Turn(Question):
    """What to do next in one's turn."""

    kind = "turn"
    verbs = menus.TURN_VERBS

    seat: int

    def steps(self, s: State, draft: Steps) -> Steps:
        if draft:
            return menus.FOLLOWING[draft[0].verb](s, s.players[self.seat], draft)
        return menus.first_steps(s, s.players[self.seat])

    def unlisted(self, s: State) -> Steps:
        return menus.further_offers(s, s.players[self.seat])

    def reopen(self, s: State) -> None:
        s.later(ask_turn, self.seat)

    def answer(self, s: State, draft: Steps) -> None:
        seat, verb = self.seat, draft[0].verb
        if s.trace is not None:
            s.trace.append((seat, draft[1].key if verb == "use" else verb))
        if verb in _FREE or (verb == "use" and len(draft) == 2):
            s.stack.append((ask_turn, (seat,)))
        _CARRY_OUT[verb](s, s.players[seat], draft)


turn_of = cache(Turn)


def ask_turn(s: State, seat: int) -> None:
    """Make the game wait for a move of the player on turn, who can always pass."""
    p = s.players[seat]
    if not p.lost:
        s.question, s.steps = turn_of(seat), menus.first_steps(s, p)


_number = attrgetter("number")


def _party(sends: Steps) -> tuple[int, ...]:
    return tuple(map(_number, sends))


def pass_turn(s: State, p: Player, draft: Steps = ()) -> None:
    """Do nothing more this round."""
    again, p.passed = p.passed, True
    if "pass" in s.heard and not again:
        fire(s, BY_THE_RULES, p.seat, ("pass",))


def _explore(s: State, p: Player, draft: Steps) -> None:
    if p.face_down:
        bans.smallest_party(s, p, going=len(draft) - 2)
    actions.send(s, p, "explore", _party(draft[1:-1]), actions.explore)


def _labor(s: State, p: Player, draft: Steps) -> None:
    actions.send(s, p, "labor", _party(draft[1:-1]), actions.labor)


def _harvest(s: State, p: Player, draft: Steps) -> None:
    actions.send(s, p, "harvest", _party(draft[2::2]), actions.harvest, draft[1:-1:2])


def _purchase(s: State, p: Player, draft: Steps) -> None:
    actions.send(s, p, draft[0].verb, (draft[2].number,), actions.purchase, draft[1])


def _use(s: State, p: Player, draft: Steps) -> None:
    place, action = draft[1].number, menus.action_of(p, draft[1])
    if action.workers is None:
        actions.use(s, place, action)
    else:
        actions.send_to_use(s, p, place, action, _party(draft[2:-1]))


def _buy(s: State, p: Player, draft: Steps) -> None:
    seller = s.players[draft[1].number]
    assert seller.offer is not None
    (item, price), seller.offer = seller.offer, None
    items.change(s, p, "coin", -price)
    items.change(s, seller, item, -1)
    fire(s, BY_THE_RULES, p.seat, ("buy", "sell"), other=seller.seat)
    items.gain(s, BY_THE_RULES, seller, [("coin", price)])
    items.gain(s, BY_THE_RULES, p, [(item, 1)])


def _withdraw(s: State, p: Player, draft: Steps) -> None:
    p.offer, s.offered = None, True


def _refresh(s: State, p: Player, draft: Steps) -> None:
    items.change(s, p, "coin", -village.price(s, p, s.rules.refresh_cost, None, paying=True))
    s.refreshed = True
    piles.refresh(s, p.seat, draft[1].key)


def _advance(s: State, p: Player, draft: Steps) -> None:
    items.advance_all(s, BY_THE_RULES, p, ((draft[1].key, draft[2].number),))


_FREE = frozenset({"buy", "offer", "withdraw", "refresh", "advance"})
_CARRY_OUT: dict[str, Callable[[State, Player, Steps], None]] = {
    "pass": pass_turn,
    "explore": _explore,
    "build": _purchase,
    "train": _purchase,
    "harvest": _harvest,
    "labor": _labor,
    "use": _use,
    "buy": _buy,
    "offer": advancing.make_offer,
    "withdraw": _withdraw,
    "refresh": _refresh,
    "advance": _advance,
}
