"""Setting off `when` and `at` abilities, in the order that the rules give."""

from collections.abc import Callable, Sequence

from abdsl.diagnostics.limits import WOKEN_PER_TURN
from abdsl.engine.rules import secrets
from abdsl.engine.state.events import AbilityRan
from abdsl.engine.state.pieces import Action, Spot, Trigger
from abdsl.engine.state.position import NOWHERE, AbilityId, Context, Frame, Player, State
from abdsl.syntax import nodes as n

Amounts = Sequence[tuple[str, int]]
"""Pairs of an item's key and an amount."""

ARRIVE, SENT, SENT_TO = "arrive", "sent", "sent to"
BEFORE_SENT, BEFORE_SENT_TO = "before sent", "before sent to"
HARM, AS_SOON_AS = "before harm", "as soon as"
_FOR_EVERYONE = " for everyone"

_OF_THE_TABLE = frozenset(
    {"setup", "round start", "all passed", "round end", "game end", "after scoring"}
)
_OF_ITS_CARD = frozenset(
    {SENT, SENT_TO, BEFORE_SENT, BEFORE_SENT_TO, "injured", "before injured"}
    | {"revealed", "discarded"}
)
_ACQUIRING = frozenset({"build", "train", "draw"})
_NO_ECHO = frozenset(
    {"gain", "lose", "advance", "draw", "discard", "injure", "injured"}
    | {"before gain", "before lose", "before injure", "before injured", HARM}
)
"""What an ability for one of these moments does wakes no other ability for the same moment."""

BY_THE_RULES = Context(NOWHERE)
"""The cause of what no ability has caused."""


def moment_of(event: n.Event, for_everyone: bool = False) -> str:
    """The moment that an event listens for."""
    if event.moment in ("built", "recruited", "drawn"):
        return ARRIVE
    if event.moment in (SENT, BEFORE_SENT) and event.subject is not None:
        return f"{event.moment} to"
    return event.moment + _FOR_EVERYONE * for_everyone


def fire(
    s: State,
    cause: Context,
    seat: int,
    moments: tuple[str, ...],
    *,
    action: str = "",
    workers: int = 0,
    card: Spot | None = None,
    items: Amounts = (),
    other: int = NOWHERE,
    threat: int = NOWHERE,
) -> None:
    """Put on the stack every ability that one event sets off.

    An event can be several moments at once: a purchase is `arrive`, `build` and `sent to`. It is
    done by `seat`, to a `card` or to `items`. `workers` is the set of cards that are sent to
    `action`, or to which it happens. `other` is the seller in a trade, or whoever does a harm.
    While it can still be prevented, `threat` is where its `items` begin in `State.threats`.
    """
    if s.heard.isdisjoint(moments) or cause.given:
        return
    due: list[Frame] = []
    for owner in s.clockwise[s.turn]:
        p = s.players[owner]
        if p.tableau.heard.isdisjoint(moments):
            continue
        for place, trigger in p.tableau.triggers:
            if (moment := trigger.moment) not in moments:
                continue
            actor = other if moment == "sell" else owner if moment in _OF_THE_TABLE else seat
            if trigger.rival == (owner == actor) or trigger.action not in ("", action):
                continue
            if moment in _OF_ITS_CARD:
                if not workers >> place & 1:
                    continue
            elif card is not None and owner == seat and place == card.place:
                if moment in _ACQUIRING:
                    continue  # a card hears of its own arrival, but not of its own purchase
            elif moment == ARRIVE:
                continue
            if trigger.cards and not (
                card and trigger.cards(s, Context(owner, owner, place), card)
            ):
                continue
            item, many, threats = _among(items, trigger.items, threat) if items else ("", 0, ())
            if trigger.items is not None and not item:
                continue
            if trigger.counter:
                _count(s, owner, trigger.counter)
                continue
            ability = _identity(p, place, id(trigger.node))
            if moment == cause.answering or ability in cause.causes:
                continue
            context = Context(
                owner,
                owner,
                place,
                card and card.piece,
                item,
                actor if trigger.rival else seat if moment == "sell" else other,
                (),
                (*cause.causes, ability),
                moment if moment in _NO_ECHO else "",
                many,
                threats,
                trigger.node.for_everyone or (ability[0] > 0 and moment in _OF_ITS_CARD),
            )
            due.append((run, (trigger, context)))
    if due:
        if cause.causes and s.edition > 1:
            s.woken += len(due)
            if s.woken > WOKEN_PER_TURN:
                return
        s.fuel -= len(due)
        s.stack.extend(reversed(due))


def _among(
    items: Amounts, wanted: frozenset[str] | None, threat: int
) -> tuple[str, int, tuple[int, ...]]:
    """Of the items that an ability waits for: the first, how many in all, and their threats."""
    meant = [at for at, (item, _) in enumerate(items) if wanted is None or item in wanted]
    threats = () if threat == NOWHERE else tuple([threat + at for at in meant])
    return items[meant[0]][0] if meant else "", sum([items[at][1] for at in meant]), threats


def fire_at(s: State, moment: str, between: Callable[[State], None] | None = None) -> None:
    """Set off a moment of the whole table: `once for everyone`, `between`, the players' own."""
    once = (moment + _FOR_EVERYONE,)
    if between is None and once[0] not in s.heard:
        _fire_for_each(s, moment)
        return
    s.later(_fire_for_each, moment)
    if between is not None:
        s.later(between)
    fire(s, BY_THE_RULES, s.first, once)


def _fire_for_each(s: State, moment: str) -> None:
    fire(s, BY_THE_RULES, s.first, (moment,))


def _count(s: State, seat: int, counter: str) -> None:
    in_game, last_round, in_round = s.times.get((seat, counter), (0, 0, 0))
    in_round = in_round + 1 if last_round == s.round else 1
    s.times = {**s.times, (seat, counter): (in_game + 1, s.round, in_round)}


def come_true(s: State) -> list[Frame]:
    """The `as soon as` abilities whose time has come, in the order for the stack."""
    due: list[Frame] = []
    for owner in s.clockwise[s.turn] if AS_SOON_AS in s.heard else ():
        p = s.players[owner]
        for place, trigger in p.tableau.triggers:
            if trigger.moment == AS_SOON_AS:
                causes = (_identity(p, place, id(trigger.node)),)
                context = Context(owner, owner, place, causes=causes)
                if _may_run(s, p, trigger, context):
                    due.append((run, (trigger, context)))
    return due[::-1]


def run(s: State, trigger: Trigger, context: Context) -> None:
    """Run an ability that was set off, unless its card has gone or changed in the meantime."""
    p = s.players[context.owner]
    if trigger in p.tableau.pieces[context.place].triggers and _may_run(s, p, trigger, context):
        begin(s, p, context.place, trigger)
        trigger.body(s, context)


def _may_run(s: State, p: Player, trigger: Trigger, context: Context) -> bool:
    if trigger.limit is not None and is_used_up(s, p, context.place, trigger):
        return False
    if context.threats and not threatened(s, context):
        return False
    return trigger.condition is None or bool(trigger.condition(s, context))


def threatened(s: State, context: Context) -> int:
    """How much is left for a `before` ability to lessen."""
    return sum([s.threats[at] for at in context.threats if at < len(s.threats)])


def threaten(s: State, amounts: Amounts, then: Callable[[State, Amounts], None]) -> int:
    """Go on with what is left of `amounts` once the abilities that are fired next have run.

    Tells the `threat` to fire them with.
    """
    first = len(s.threats)
    s.threats += tuple([amount for _, amount in amounts])
    s.later(_suffer, first, tuple([item for item, _ in amounts]), then)
    return first


def _suffer(
    s: State, first: int, items: tuple[str, ...], then: Callable[[State, Amounts], None]
) -> None:
    s.threats, left = s.threats[:first], s.threats[first:]
    then(s, list(zip(items, left, strict=False)))


def harmer(cause: Context, victim: int) -> int:
    """The rival whose ability is doing something to `victim`, if it is a rival's."""
    return NOWHERE if cause.impersonal or cause.agent == victim else cause.agent


def _identity(p: Player, place: int, ability: object) -> AbilityId:
    piece = p.tableau.pieces[place]
    return 0 if piece.role == "card" else p.seat, piece.serial, ability


def _counted_as(p: Player, place: int, ability: Trigger | Action) -> AbilityId:
    if isinstance(ability, Trigger) and ability.node.for_everyone:
        return 0, 0, ability
    return _identity(p, place, ability)


def offer_of(s: State, c: Context, may: n.May) -> AbilityId:
    """What a yes to a `may` with a limit counts as: a use of its card, or of that by a rival."""
    if c.place == NOWHERE:
        return c.seat, 0, id(may)
    seat, serial, line = _identity(s.players[c.owner], c.place, id(may))
    return seat if c.seat == c.owner else c.seat, serial, line


def count_use(s: State, limit: n.Limit, key: AbilityId) -> None:
    """Count one more use against a limit."""
    used = s.used.get(limit.per, {})
    s.used[limit.per] = {**used, key: used.get(key, 0) + 1}


def uses(s: State, p: Player, place: int, ability: Trigger | Action) -> int:
    """How often an ability with a limit has run in the period of that limit."""
    used = s.used.get(ability.limit.per) if ability.limit else None
    return used.get(_counted_as(p, place, ability), 0) if used else 0


def is_used_up(s: State, p: Player, place: int, ability: Trigger | Action) -> bool:
    """Whether an ability has run as often as its limit allows."""
    times = ability.limit.times if ability.limit else None
    return times is not None and uses(s, p, place, ability) >= times


def begin(s: State, p: Player, place: int, ability: Trigger | Action) -> None:
    """Note that an ability runs."""
    if p.face_down or s.veil:
        secrets.begin_ability(s, p, place, with_move=isinstance(ability, Action))
    if (limit := ability.limit) is not None:
        count_use(s, limit, _counted_as(p, place, ability))
    if s.trace is not None:
        s.trace.append(ability.node.span)
    if s.log is not None and (card := p.tableau.pieces[place].card.key):
        s.log.append(AbilityRan(p.seat, card))
