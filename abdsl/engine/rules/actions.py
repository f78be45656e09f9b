"""Main actions: sending villagers, what they then do, and their coming home.

Work is put on the stack in reverse, so each function below fires its last event first.
"""

from collections.abc import Callable
from functools import cache
from typing import TypeVarTuple

from abdsl.engine.rules import bans, exploring, items, market, secrets, village, whereabouts
from abdsl.engine.rules.advancing import Placing
from abdsl.engine.rules.triggers import (
    BEFORE_SENT,
    BEFORE_SENT_TO,
    BY_THE_RULES,
    SENT,
    SENT_TO,
    begin,
    fire,
)
from abdsl.engine.state.events import ActionCancelled
from abdsl.engine.state.pieces import Action, Op
from abdsl.engine.state.position import CAVES, Context, Player, State, on_card, put_question
from abdsl.engine.state.steps import Step

_Args = TypeVarTuple("_Args")

_BEFORE = (BEFORE_SENT, BEFORE_SENT_TO)
_LABOR, _HARVEST, _USE = ((moment, SENT, SENT_TO) for moment in ("labor", "harvest", "use"))


def send(
    s: State,
    p: Player,
    action: str,
    party: tuple[int, ...],
    work: Callable[[State, *_Args], None],
    *arguments: *_Args,
) -> None:
    """Send villagers to an action, which does `work` unless an ability cancels it."""
    workers = 0
    for place in party:
        workers |= 1 << place
    p.ready ^= workers
    p.sent, s.party = workers, party
    s.stack.append(_END_ACTION if s.program.timed else _COME_HOME)
    if s.heard.isdisjoint(_BEFORE):
        work(s, *arguments)
    else:
        s.later(work, *arguments)
        fire(s, BY_THE_RULES, p.seat, _BEFORE, action=action, workers=workers)


def _end_action(s: State) -> None:
    s.later(come_home)
    fire(s, BY_THE_RULES, s.turn, ("after act",))


def come_home(s: State) -> None:
    """Exhaust whoever is still sent, and let the player place the goods that they have brought."""
    p, fresh = s.players[s.turn], s.fresh
    p.exhausted |= p.sent
    p.sent = s.lanterns = s.rerolls = 0
    s.party = ()
    if fresh is not None:
        s.fresh, s.offered = None, False
        put_question(s, Placing(p.seat, fresh))


_COME_HOME, _END_ACTION = (come_home, ()), (_end_action, ())


def send_out_of_turn(s: State, c: Context, party: tuple[int, ...], body: Op) -> None:
    """Send villagers to run a block. While they are out, their owner counts as on turn."""
    p, workers = s.players[c.seat], sum(1 << place for place in party)
    s.later(_come_back, s.turn)
    p.ready ^= workers
    p.sent, s.party, s.turn = workers, party, p.seat
    s.later(_have_been_sent, c)
    s.later(body, c)
    fire(s, c, p.seat, (BEFORE_SENT,), workers=workers)


def _have_been_sent(s: State, c: Context) -> None:
    fire(s, c, c.seat, (SENT,), workers=s.players[c.seat].sent)


def _come_back(s: State, turn: int) -> None:
    s.fresh = None
    come_home(s)
    s.turn = turn


def cancel(s: State) -> None:
    """Call off the action: nothing is paid or done, and the villagers are exhausted."""
    exploring.unwind(s, (come_home, _end_action, _come_back))
    if _END_ACTION in s.stack[-2:]:
        s.stack[s.stack.index(_END_ACTION)] = _COME_HOME
    if s.log is not None:
        s.log.append(ActionCancelled(s.turn))


@cache
def _explorer(seat: int) -> Context:
    return Context(seat, in_book=True)


def explore(s: State) -> None:
    """Explore the top cave of the ordinary deck."""
    exploring.explore(s, _explorer(s.turn), CAVES)


def labor(s: State) -> None:
    """Earn coins, and the board's cider if nobody has labored yet this round."""
    p = s.players[s.turn]
    wage = bans.wage(s, p, earning=True) if p.tableau.provisos else s.rules.labor_coins
    coins = p.sent.bit_count() * wage
    if not s.heard.isdisjoint(_LABOR):
        fire(s, BY_THE_RULES, p.seat, _LABOR, action="labor", workers=p.sent)
    if s.labored:
        items.gain_coins(s, p, coins)
    else:
        cider, s.labored, s.board_cider = s.board_cider, True, 0
        items.gain(s, BY_THE_RULES, p, (("coin", coins), ("cider", cider)))


def purchase(s: State, card: Step) -> None:
    """Build or train."""
    p = s.players[s.turn]
    if p.sent:
        market.buy(s, BY_THE_RULES, p, card, False, p.sent)


def harvest(s: State, takes: tuple[Step, ...]) -> None:
    """Each villager who is still sent takes the good that they went for."""
    p = s.players[s.turn]
    pairs = zip(takes, s.party, strict=True)
    taken = [
        (take.key, 1 << place)
        for take, place in pairs
        if p.sent >> place & 1 and village.take_stock(p, take.number, take.key)
    ]
    reap(s, BY_THE_RULES, p, taken)


def reap(s: State, cause: Context, p: Player, taken: list[tuple[str, int]]) -> None:
    """Gain, as one, the goods that were taken off buildings. Each comes with its worker, if any."""
    for good, worker in reversed(taken):
        fire(s, cause, p.seat, _HARVEST, action="harvest", workers=worker, items=((good, 1),))
    items.gain(s, cause, p, [(good, 1) for good, _ in taken])


def use(s: State, place: int, action: Action) -> None:
    """Run an action of a card or rule, free or with villagers sent."""
    p = s.players[s.turn]
    context = on_card(p.seat, place)
    # A `before sent` ability may have spent what it costs, or have done away with its card.
    if not action.affordable(s, context) or action not in p.tableau.pieces[place].actions:
        return
    begin(s, p, place, action)
    s.later(_used, place, action, p.sent)
    s.later(exploring.end_story)
    action.body(s, context)


def send_to_use(s: State, p: Player, place: int, action: Action, party: tuple[int, ...]) -> None:
    """Send villagers to the action of a card, which shows the card if it was secret."""
    secrets.show(s, p, 1 << place)
    send(s, p, action.key, party, use, place, action)


def _used(s: State, place: int, action: Action, workers: int) -> None:
    if (verb := action.node.counts_as) is not None:
        card = whereabouts.this_card(s, on_card(s.turn, place)) if verb == "build" else None
        fire(s, BY_THE_RULES, s.turn, (verb, SENT_TO), action=verb, workers=workers, card=card)
    fire(s, BY_THE_RULES, s.turn, _USE, action=action.key, workers=workers)
