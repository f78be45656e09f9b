"""Compiling the effects that move cards: between areas, between players, and out of play."""

from collections.abc import Callable
from functools import partial

from abdsl.engine.decisions.card_picks import WithCards
from abdsl.engine.effects.dispatch import effect, value
from abdsl.engine.effects.selections import SEATS, on_target
from abdsl.engine.rules import bans, injuries, moving, secrets, village
from abdsl.engine.state import events
from abdsl.engine.state.pieces import Op, Spot
from abdsl.engine.state.position import Context, Player, State
from abdsl.packs.catalog import Catalog
from abdsl.syntax import nodes as n

_SHIFTS: dict[str, tuple[Callable[[Player], int], n.Area]] = {
    "injure": (lambda p: p.ready | p.exhausted | p.sent, "injured"),
    "heal": (lambda p: p.injured, "exhausted"),
    "exhaust": (lambda p: p.ready, "exhausted"),
    "ready": (lambda p: p.exhausted | p.sent, "ready"),
}


@effect.register
def _shift(node: n.Shift, catalog: Catalog) -> Op:
    (movable, area), target = _SHIFTS[node.verb], node.target
    says_sent = isinstance(target, n.Some | n.Best) and target.selector.area == "sent"

    def applies(s: State, c: Context, spot: Spot) -> bool:
        if spot.zone != "village":
            return False
        p, villager = s.players[spot.seat], 1 << spot.place
        if node.verb == "exhaust" and p.sent & villager:
            return s.edition > 1 and (says_sent or spot.piece.serial in c.picked_as_sent)
        if not movable(p) & villager:
            return False
        return node.verb != "injure" or not bans.binding(s, p, "be injured", villager)

    def move(s: State, c: Context, seat: int, villagers: int) -> None:
        if node.verb == "injure":
            injuries.injure(s, c, s.players[seat], villagers)
        else:
            village.move_villagers(s, s.players[seat], villagers, area)

    def move_all(s: State, c: Context, spots: list[Spot]) -> None:
        for seat in reversed(dict.fromkeys(spot.seat for spot in spots)):
            s.later(move, c, seat, sum([1 << spot.place for spot in spots if spot.seat == seat]))

    return on_target(node, target, catalog, move_all, applies)


def each(act: moving.Act) -> WithCards:
    """Do something to the cards of a target, one after another."""
    return lambda s, c, spots: moving.in_turn(s, c, [spot.piece for spot in spots], act)


def _is_movable(s: State, c: Context, spot: Spot) -> bool:
    return spot.zone != "aside" and spot.piece.card.kind != "rule"


@effect.register
def _discard(node: n.Discard, catalog: Catalog) -> Op:
    def discard(s: State, c: Context, spots: list[Spot]) -> None:
        moving.unless_prevented(s, c, spots, moving.discard)

    return on_target(node, node.target, catalog, discard, _is_movable)


@effect.register
def _replace(node: n.Replace, catalog: Catalog) -> Op:
    key, sort = node.card.key, catalog.cards[node.card.key].sort

    def applies(s: State, c: Context, spot: Spot) -> bool:
        return spot.zone in ("village", "showing") and spot.piece.card.sort == sort

    return on_target(node, node.target, catalog, each(partial(moving.replace_with, key)), applies)


@effect.register
def _flip(node: n.Flip, catalog: Catalog) -> Op:
    def applies(s: State, c: Context, spot: Spot) -> bool:
        return spot.zone in ("village", "showing") and bool(moving.other_side(s, spot.piece))

    return on_target(node, node.target, catalog, each(moving.flip), applies)


@effect.register
def _give(node: n.GiveCard | n.TakeCard, catalog: Catalog) -> Op:
    takers = SEATS[node.player.who if isinstance(node, n.GiveCard) else "you"]

    def applies(s: State, c: Context, spot: Spot) -> bool:
        theirs_already = spot.zone == "village" and spot.seat in takers(s, c)
        return bool(takers(s, c)) and not theirs_already and _is_movable(s, c, spot)

    def give(s: State, c: Context, spots: list[Spot]) -> None:
        moving.unless_prevented(s, c, spots, partial(moving.give, takers(s, c)[0]))

    return on_target(node, node.target, catalog, give, applies, isinstance(node, n.TakeCard))


@effect.register
def _set_aside(node: n.SetAside, catalog: Catalog) -> Op:
    rounds = value(node.rounds, catalog)

    def applies(s: State, c: Context, spot: Spot) -> bool:
        return spot.zone in ("village", "offer") and _is_movable(s, c, spot)

    def set_aside(s: State, c: Context, spots: list[Spot]) -> None:
        each(partial(moving.set_aside, s.round + max(rounds(s, c), 1)))(s, c, spots)

    return on_target(node, node.target, catalog, set_aside, applies)


@effect.register
def _keep(node: n.Keep, catalog: Catalog) -> Op:
    def applies(s: State, c: Context, spot: Spot) -> bool:
        is_owned = spot.zone in ("village", "aside") and spot.seat in s.players
        return is_owned and spot.piece.card.kind != "rule" and spot.piece.serial not in s.kept

    def keep(s: State, c: Context, spots: list[Spot]) -> None:
        for spot in spots:
            s.kept |= {spot.piece.serial}
            s.note(events.Kept(spot.seat, secrets.public_key(s, spot)))

    return on_target(node, node.target, catalog, keep, applies)
