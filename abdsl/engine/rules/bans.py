"""Abilities that bend the rules for their owner: bans, the wage of labor, the smallest party."""

from collections.abc import Iterator

from abdsl.engine.rules import secrets
from abdsl.engine.state.pieces import Proviso, Spot
from abdsl.engine.state.position import NOWHERE, Player, State, on_card


def in_force(s: State, p: Player, rule: str | None = None) -> Iterator[tuple[int, Proviso]]:
    """A player's provisos whose conditions hold, for one rule or for all, with their places."""
    for place, proviso in p.tableau.provisos:
        if rule in (None, proviso.rule) and (
            proviso.condition is None or proviso.condition(s, on_card(p.seat, place))
        ):
            if s.trace is not None:
                s.trace.append(proviso.node.span)
            yield place, proviso


def banned_by(s: State, p: Player, action: str, subject: str | Spot | None = None) -> int:
    """The place of a card that forbids an action, or `NOWHERE`.

    The `subject` is an item, the key of a card's action, or a card. With none, only a ban on the
    whole action counts.
    """
    for place, ban in in_force(s, p, action):
        if ban.cards is not None:
            if isinstance(subject, Spot) and ban.cards(s, on_card(p.seat, place), subject):
                return place
        elif subject in ban.items if ban.items is not None else ban.action in ("", subject):
            return place
    return NOWHERE


def forbids(s: State, p: Player, action: str, subject: str | Spot | None = None) -> bool:
    """Whether some card forbids an action; see `banned_by`."""
    return bool(p.tableau.provisos) and banned_by(s, p, action, subject) != NOWHERE


def stops(s: State, p: Player, action: str, subject: str | Spot | None = None) -> bool:
    """`forbids`, for an effect that is about to run: a secret card that stops it is shown."""
    place = banned_by(s, p, action, subject) if p.tableau.provisos else NOWHERE
    if place != NOWHERE:
        secrets.show(s, p, 1 << place)
    return place != NOWHERE


def bound_by(s: State, p: Player, rule: str, action: str = "") -> Iterator[tuple[int, int]]:
    """The place of each card with a proviso about some villagers, and the set of those."""
    for place, proviso in in_force(s, p, rule):
        if proviso.action in ("", action) and proviso.amount is not None:
            yield place, proviso.amount(s, on_card(p.seat, place))


def bound(s: State, p: Player, rule: str, action: str = "") -> int:
    """The villagers who cannot `be sent`, `be injured` or `rest`, or who need `no bed`."""
    villagers = 0
    for _, some in bound_by(s, p, rule, action) if p.tableau.provisos else ():
        villagers |= some
    return villagers


def binding(s: State, p: Player, rule: str, among: int) -> int:
    """`bound`, for villagers to whom it is about to matter: a secret card that binds is shown."""
    for place, some in list(bound_by(s, p, rule)) if p.face_down else ():
        if some & among:
            secrets.show(s, p, 1 << place)
    return among & bound(s, p, rule)


def able(s: State, p: Player, action: str) -> int:
    """The set of ready villagers who may be sent to a built-in action, or to a card's."""
    if not p.tableau.provisos:
        return p.ready
    return 0 if forbids(s, p, action) else p.ready & ~bound(s, p, "be sent", action)


def _newest(s: State, p: Player, rule: str, usual: int) -> tuple[int, int]:
    """The number that holds, and the set of the one card that gives it, if any does."""
    provisos = sorted(in_force(s, p, rule), key=lambda each: each[0])
    if not provisos or provisos[-1][1].amount is None:
        return usual, 0
    place = provisos[-1][0]
    return provisos[-1][1].amount(s, on_card(p.seat, place)), 1 << place


def wage(s: State, p: Player, earning: bool = False) -> int:
    """What one laborer earns. If they are `earning` it, a secret card that sets it is shown."""
    if not p.tableau.provisos:
        return s.rules.labor_coins
    coins, card = _newest(s, p, "wage", s.rules.labor_coins)
    if earning:
        secrets.show(s, p, card)
    return max(coins, 0)


def smallest_party(s: State, p: Player, going: int | None = None) -> int:
    """How few can explore. If so few are `going` that it takes a secret card, that is shown."""
    if not p.tableau.provisos:
        return s.rules.party_minimum
    fewest, card = _newest(s, p, "party", s.rules.party_minimum)
    if going is not None and going < s.rules.party_minimum:
        secrets.show(s, p, card)
    return max(fewest, 1)
