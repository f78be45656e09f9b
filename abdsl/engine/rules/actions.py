"""Main actions: sending villagers, what they then do, and their coming home.

Work is put on the stack in reverse, so each function below fires its last event first.
"""

from collections.abc import Callable
from typing import TypeVarTuple

from abdsl.engine.rules import exploring, items, market, village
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
from abdsl.engine.state.pieces import Action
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
    s.stack.append(_COME_HOME)
    if s.heard.isdisjoint(_BEFORE):
        work(s, *arguments)
    else:
        s.later(work, *arguments)
        fire(s, BY_THE_RULES, p.seat, _BEFORE, action=action, workers=workers)


def _come_home(s: State) -> None:
    p, fresh = s.players[s.turn], s.fresh
    p.exhausted |= p.sent
    p.sent = s.lanterns = s.rerolls = 0
    s.party = ()
    if fresh is not None:
        s.fresh, s.offered = None, False
        put_question(s, Placing(p.seat, fresh))


_COME_HOME = (_come_home, ())


def cancel(s: State) -> None:
    """Call off the action: nothing is paid or done, and the villagers are exhausted."""
    exploring.unwind(s, (_come_home,))
    if s.log is not None:
        s.log.append(ActionCancelled(s.turn))


def explore(s: State) -> None:
    """Explore the top cave of the ordinary deck."""
    exploring.explore(s, Context(s.turn), CAVES)


def labor(s: State) -> None:
    """Earn coins, and the board's cider if nobody has labored yet this round."""
    p = s.players[s.turn]
    coins = p.sent.bit_count() * s.rules.labor_coins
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
    reap(s, BY_THE_RULES, p, [(take, 1 << place) for take, place in pairs if p.sent >> place & 1])


def reap(s: State, cause: Context, p: Player, takes: list[tuple[Step, int]]) -> None:
    """Take goods off buildings as one gain. Each `take` step comes with its worker, if any."""
    taken = [(take.key, who) for take, who in takes if village.take_stock(p, take.number, take.key)]
    for good, worker in reversed(taken):
        fire(s, cause, p.seat, _HARVEST, action="harvest", workers=worker, items=(good,))
    items.gain(s, cause, p, [(good, 1) for good, _ in taken])


def use(s: State, place: int, action: Action) -> None:
    """Run an action of a card or rule, free or with villagers sent."""
    p = s.players[s.turn]
    context = on_card(p.seat, place)
    if not action.affordable(s, context):  # a `before sent` ability has spent what it costs
        return
    begin(s, (p.seat, place, action), action.limit, action.node)
    s.later(_used, action.key, p.sent)
    s.later(exploring.end_story)
    action.body(s, context)


def _used(s: State, action: str, workers: int) -> None:
    fire(s, BY_THE_RULES, s.turn, _USE, action=action, workers=workers)
