"""Injuring villagers, whatever the cause: it can be prevented, and it is answered."""

from functools import partial

from abdsl.engine.rules import village, whereabouts
from abdsl.engine.rules.triggers import HARM, Amounts, fire, harmer, threaten
from abdsl.engine.state.position import NOWHERE, Context, Player, State
from abdsl.engine.state.steps import places

_AFTER = ("injured", "injure")
_BEFORE = ("before injured", "before injure")
_MOMENTS = frozenset({*_BEFORE, *_AFTER, HARM})
_ONE = (("", 1),)


def injure(s: State, cause: Context, p: Player, villagers: int) -> None:
    """Injure a set of villagers, whom the caller knows can be injured."""
    if s.heard.isdisjoint(_MOMENTS):
        village.move_villagers(s, p, villagers, "injured")
        return
    each = places(villagers)
    first = threaten(s, _ONE * len(each), partial(_injure_the_rest, cause, p.seat, each))
    for at, place in reversed(list(enumerate(each))):
        card, villager = whereabouts.at_place(p, place), 1 << place
        fire(s, cause, p.seat, _BEFORE, workers=villager, card=card, items=_ONE, threat=first + at)
    if (rival := harmer(cause, p.seat)) != NOWHERE:
        fire(s, cause, p.seat, (HARM,), items=_ONE * len(each), other=rival, threat=first)


def _injure_the_rest(
    cause: Context, seat: int, each: tuple[int, ...], s: State, left: Amounts
) -> None:
    p = s.players[seat]
    villagers = sum(1 << place for place, (_, still) in zip(each, left, strict=False) if still)
    villagers &= p.ready | p.exhausted | p.sent
    village.move_villagers(s, p, villagers, "injured")
    for place in reversed(places(villagers)):
        fire(s, cause, seat, _AFTER, workers=1 << place, card=whereabouts.at_place(p, place))
