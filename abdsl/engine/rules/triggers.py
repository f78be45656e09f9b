"""Setting off `when` and `at` abilities, in the order that the rules give."""

from collections.abc import Collection

from abdsl.engine.state.events import AbilityRan
from abdsl.engine.state.pieces import Trigger
from abdsl.engine.state.position import NOWHERE, AbilityId, Context, Frame, State
from abdsl.syntax import nodes as n

ARRIVE, SENT, SENT_TO = "arrive", "sent", "sent to"
BEFORE_SENT, BEFORE_SENT_TO = "before sent", "before sent to"
_OF_THE_TABLE = frozenset({"setup", "round start", "round end", "game end"})
_OF_A_WORKER = frozenset({SENT, SENT_TO, BEFORE_SENT, BEFORE_SENT_TO})

BY_THE_RULES = Context(NOWHERE)
"""The cause of what no ability has caused."""


def moment_of(event: n.Event) -> str:
    """The moment that an event listens for."""
    if event.moment in ("built", "recruited"):
        return ARRIVE
    if event.moment in (SENT, BEFORE_SENT) and event.subject is not None:
        return f"{event.moment} to"
    return event.moment


def fire(
    s: State,
    cause: Context,
    seat: int,
    moments: tuple[str, ...],
    *,
    action: str = "",
    workers: int = 0,
    card: int = NOWHERE,
    items: Collection[str] = (),
    seller: int = NOWHERE,
) -> None:
    """Put on the stack every ability that one event sets off.

    An event can be several moments at once: a purchase is `arrive`, `build` and `sent to`. It is
    done by `seat`, with `workers` sent to `action`, to the `card` at that place or to `items`.
    """
    if s.heard.isdisjoint(moments) or cause.given:
        return
    due: list[Frame] = []
    for owner in s.clockwise[s.turn]:
        tableau = s.players[owner].tableau
        if tableau.heard.isdisjoint(moments):
            continue
        for place, trigger in tableau.triggers:
            moment = trigger.moment
            if moment not in moments:
                continue
            actor = seller if moment == "sell" else owner if moment in _OF_THE_TABLE else seat
            if trigger.rival == (owner == actor) or trigger.action not in ("", action):
                continue
            if moment in _OF_A_WORKER:
                if not workers >> place & 1:
                    continue
            elif (moment == ARRIVE) != (owner == seat and place == card):
                continue  # a card hears of its own arrival, but not of its own purchase
            if trigger.items is not None and trigger.items.isdisjoint(items):
                continue
            if trigger.cards is not None and not trigger.cards(s, Context(seat)) >> card & 1:
                continue
            ability = (owner, place, trigger)
            if ability not in cause.causes:
                context = Context(
                    owner,
                    owner,
                    place,
                    None if card == NOWHERE else (seat, card),
                    next(iter(items), ""),
                    actor if trigger.rival else NOWHERE,
                    (),
                    (*cause.causes, ability),
                    moment == "gain",
                )
                due.append((_run, (trigger, ability, context)))
    if due:
        s.fuel -= len(due)
        s.stack.extend(reversed(due))


def _run(s: State, trigger: Trigger, ability: AbilityId, context: Context) -> None:
    if trigger.limit is not None and is_used_up(s, ability, trigger.limit):
        return
    if trigger.condition is None or trigger.condition(s, context):
        begin(s, ability, trigger.limit, trigger.node)
        trigger.body(s, context)


def is_used_up(s: State, ability: AbilityId, limit: n.Limit) -> bool:
    """Whether an ability has run as often as its limit allows."""
    uses = s.used.get(limit.per)
    return uses is not None and limit.times is not None and uses.get(ability, 0) >= limit.times


def begin(s: State, ability: AbilityId, limit: n.Limit | None, node: n.Node) -> None:
    """Note that an ability runs."""
    if limit is not None:
        uses = s.used.get(limit.per, {})
        s.used[limit.per] = {**uses, ability: uses.get(ability, 0) + 1}
    if s.trace is not None:
        s.trace.append(node.span)
    if s.log is not None:
        seat, place, _ = ability
        s.log.append(AbilityRan(seat, s.players[seat].tableau.pieces[place].key))
