"""Keeping secrets while abilities run: face-down cards, and answers that are given in secret.

No effect knows of either. A face-down card's ability runs under a *veil*, which remembers the
position as it began. Whenever the game stops, or the ability ends, the two are compared. If
anything public differs the card is shown, and otherwise all that was logged is private to its
holder. A *seal* likewise makes each player's events private until all have answered.
"""

from dataclasses import replace
from operator import attrgetter

from abdsl.engine.state import events
from abdsl.engine.state.pieces import Op, Spot
from abdsl.engine.state.position import NOWHERE, Context, Player, Seal, State, Veil
from abdsl.engine.state.steps import places

TABLE = (
    *("rows", "training", "decks", "caves", "handed_out", "shared", "board_cider", "card_rows"),
    *("discards", "showing", "aside", "lying", "returned", "became", "kept", "scheduled"),
    *("last_round", "owed_turns", "next_first", "lanterns", "rerolls", "times"),
)
"""The fields of a state, other than its players, that an effect can change for all to see."""
_in_view = attrgetter("players", "party", "dice", "threats", *TABLE)


def is_face_down(s: State, spot: Spot) -> bool:
    """Whether only its holder knows which card it is."""
    if spot.zone == "aside":
        return s.aside[spot.place].face_down
    return spot.zone == "village" and bool(s.players[spot.seat].face_down >> spot.place & 1)


def public_key(s: State, spot: Spot) -> str:
    """The key of a card for an event that all may see."""
    return "" if is_face_down(s, spot) else spot.piece.key


def show(s: State, p: Player, cards: int) -> None:
    """Turn face up those of a set of cards that are face down."""
    for place in places(cards & p.face_down):
        s.note(events.Shown(p.seat, p.tableau.pieces[place].key))
    p.face_down &= ~cards


def show_all(s: State) -> None:
    """Turn up every secret card, as the game ends."""
    for p in s.players.values():
        show(s, p, p.face_down)
    s.aside = tuple(each._replace(face_down=False) for each in s.aside)


def begin_ability(s: State, p: Player, place: int, with_move: bool) -> None:
    """Draw a veil if the card is face down. `with_move`, the move that used it is veiled too."""
    if s.veil is not None:
        if (s.veil.seat, s.veil.place) == (p.seat, place):
            return
        _expose(s)  # it has set off another card
    if p.face_down >> place & 1:
        settle(s)
        s.settled -= with_move
        s.veil = Veil(p.seat, place, s.copy())
        s.later(lift_veil)


def lift_veil(s: State) -> None:
    """The veiled ability is over."""
    settle(s)
    s.veil = None


def _expose(s: State) -> None:
    """Show the veiled card, ahead of the events of what it has just done."""
    if s.veil is None:
        return
    p, place = s.players[s.veil.seat], s.veil.place
    if p.face_down >> place & 1 and s.log is not None:
        s.log.insert(s.settled, events.Shown(p.seat, p.tableau.pieces[place].key))
    p.face_down &= ~(1 << place)
    s.veil = None


def expose_if_running(s: State, spot: Spot) -> None:
    """Show a face-down card that is about to be moved by its own ability."""
    if s.veil is not None and (s.veil.seat, s.veil.place) == (spot.seat, spot.place):
        _expose(s)


def settle(s: State) -> None:
    """Show the veiled card if it is time, and decide who may see what has been logged."""
    if (veil := s.veil) is not None:
        asks_another = s.question is not None and s.question.seat != veil.seat
        if asks_another or _in_view(s) != _in_view(veil.before):
            _expose(s)
    if s.log is None:
        return
    reader = s.veil.seat if s.veil else s.seal.seat if s.seal else NOWHERE
    for at in range(s.settled, len(s.log)) if reader != NOWHERE else ():
        if not (event := s.log[at]).private_to:
            if s.seal and not s.veil:
                s.seal = s.seal._replace(withheld=(*s.seal.withheld, event))
            is_move = isinstance(event, events.Moved)
            s.log[at] = replace(event, private_to=event.seat if is_move else reader)
    s.settled = len(s.log)


def seal(s: State, context: Context, seats: tuple[int, ...], body: Op) -> None:
    """Have some players run a block in turn, unseen by the others until all have."""
    _expose(s)
    s.note(events.Sealed(context.seat))
    settle(s)
    s.later(next_sealed)
    s.seal = Seal(body, context, s.copy(), seats)


def next_sealed(s: State) -> None:
    """Go on to the next player who must answer in secret, if there is one."""
    settle(s)
    sealed = s.seal
    if sealed is None or not sealed.waiting:
        lift_all(s)
        return
    done = () if sealed.seat == NOWHERE else (s.players[sealed.seat].copy(),)
    seat, waiting = sealed.waiting[0], sealed.waiting[1:]
    s.seal = sealed._replace(seat=seat, waiting=waiting, answered=sealed.answered + done)
    s.later(next_sealed)
    sealed.body(s, sealed.context._replace(seat=seat))


def lift_all(s: State) -> None:
    """End any veil and any seal, and publish what the seal has withheld."""
    _expose(s)
    settle(s)
    if s.seal is not None:
        s.note(events.Unsealed(s.seal.context.seat, s.seal.withheld))
        s.seal = None


MUST_RUN = (lift_veil, next_sealed)
"""Work that stays on the stack when a story or an action is cut short."""
