"""What lasts, waits or watches: changes to cards, lasting blocks, delayed blocks, `as soon as`."""

from collections.abc import Callable
from dataclasses import replace

from abdsl.diagnostics.limits import LASTING_BLOCKS
from abdsl.engine.rules import moving, secrets, triggers, village, whereabouts
from abdsl.engine.state import events
from abdsl.engine.state.pieces import Change, Spot
from abdsl.engine.state.position import NOWHERE, Context, Player, State, Waiting
from abdsl.syntax import nodes as n


def change_card(change: Change, s: State, c: Context, spot: Spot) -> None:
    """Have one copy gain or lose something."""
    piece = spot.piece
    if len(piece.changes) < LASTING_BLOCKS and isinstance(change.line, n.Grant | n.Strip):
        moving.swap(s, spot, piece.changed((*piece.changes, change)))
        seat = c.seat if spot.seat == NOWHERE else spot.seat
        s.note(events.CardChanged(seat, secrets.public_key(s, spot), change.line))


def restore(what: str, s: State, c: Context, spot: Spot) -> None:
    """Have one copy regain the abilities, skills or lanterns that it has lost."""
    changes = spot.piece.changes
    left = tuple(x for x in changes if not (isinstance(x.line, n.Strip) and x.line.what == what))
    if len(left) < len(changes):
        moving.swap(s, spot, spot.piece.changed(left))


def _has_room(s: State, p: Player) -> bool:
    lasting = sum(piece.role == "lasting" for piece in p.tableau.pieces)
    return lasting + sum(each.context.seat == p.seat for each in s.scheduled) < LASTING_BLOCKS


def begin(s: State, change: Change) -> None:
    """Give "you" the abilities of a lasting block, in a stand-in for the card that it is from."""
    p = s.players[change.context.seat]
    if _has_room(s, p) and isinstance(change.line, n.Lasting | n.NextTime):
        stand_in = replace(change.gained, role="lasting", changes=(change,))
        if (source := whereabouts.this_piece(s, change.context)) is not None:
            stand_in = replace(stand_in, card=source.card, serial=source.serial)
        village.put(s, p, len(p.tableau.pieces), stand_in)
        s.note(events.Began(p.seat, change.source, change.line))


def end(s: State, p: Player, place: int) -> None:
    """End the lasting block at a place."""
    village.put(s, p, place, p.tableau.pieces[place].gap())


def schedule(s: State, waiting: Waiting) -> None:
    """Have a block run at the start of a later round."""
    if _has_room(s, s.players[waiting.context.seat]):
        s.scheduled += (waiting,)
        s.note(events.Began(waiting.context.seat, waiting.source, waiting.line))


def run_scheduled(s: State) -> None:
    """Run the blocks that have waited for this round: the first player's first, oldest first."""
    seats = s.clockwise[s.first]
    due = [each for each in s.scheduled if each.round <= s.round]
    s.scheduled = tuple(each for each in s.scheduled if each.round > s.round)
    due.sort(key=lambda each: seats.index(each.context.seat))
    for each in reversed(due):
        s.later(_run_waiting, each)


def _run_waiting(s: State, waiting: Waiting) -> None:
    if waiting.source:
        s.note(events.AbilityRan(waiting.context.seat, waiting.source))
    waiting.body(s, waiting.context)


def expire(s: State, lasts: str, seat: int | None = None) -> None:
    """End all that lasts for a `turn` or a `round`, or `until next turn` of a seat."""

    def is_over(change: Change) -> bool:
        c, whose = change.context, change.turn_of
        return change.lasts == lasts and seat in (None, whose(s, c) if whose else c.seat)

    _end_where(s, is_over)


def _end_where(s: State, is_over: Callable[[Change], bool]) -> bool:
    ended = False
    for p in s.players.values():
        for place, piece in enumerate(p.tableau.pieces):
            if piece.role == "lasting" and piece.changes and is_over(piece.changes[0]):
                end(s, p, place)
                ended = True
    for spot in list(whereabouts.everywhere(s)) if s.program.changes_cards else ():
        changes = spot.piece.changes
        if changes and (left := tuple(x for x in changes if not is_over(x))) != changes:
            moving.swap(s, spot, spot.piece.changed(left))
            ended = True
    return ended


def end_what_has_come_to_pass(s: State) -> bool:
    """End all that lasts `until` a condition which now holds, and tell whether anything did."""
    return s.program.has_until and _end_where(
        s, lambda change: change.until is not None and bool(change.until(s, change.context))
    )


def look(s: State) -> None:
    """Look at every `until` and `as soon as`, and again after any ability that this runs."""
    if s.standings is None:
        end_what_has_come_to_pass(s)
        if due := triggers.come_true(s):
            s.later(look)
            s.stack += due
