"""Cards that leave, change sides or change hands."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial

from abdsl.engine.rules import market, piles, secrets, village, whereabouts
from abdsl.engine.rules.triggers import ARRIVE, HARM, Amounts, fire, harmer, threaten
from abdsl.engine.rules.whereabouts import locate
from abdsl.engine.state import events
from abdsl.engine.state.pieces import Piece, Spot
from abdsl.engine.state.position import NOWHERE, Aside, Context, Player, State

Act = Callable[[State, Context, Spot], None]
"""Something to do to one card."""


def in_turn(s: State, c: Context, pieces: Sequence[Piece], act: Act) -> None:
    """Do something to each of some cards, wherever it is by then, if it is still in play."""
    for piece in reversed(pieces):
        s.later(_act_on, c, piece, act)


def _act_on(s: State, c: Context, piece: Piece, act: Act) -> None:
    if (spot := locate(s, piece)) is not None:
        act(s, c, spot)


def unless_prevented(s: State, c: Context, spots: Sequence[Spot], act: Act) -> None:
    """`in_turn`, for what harms the owners of the cards if it is a rival's doing."""
    for seat in reversed(dict.fromkeys(spot.seat for spot in spots)):
        pieces = tuple(spot.piece for spot in spots if spot.seat == seat)
        rival = NOWHERE if seat == NOWHERE else harmer(c, seat)
        if rival == NOWHERE or HARM not in s.heard:
            in_turn(s, c, pieces, act)
        else:
            s.later(_threaten, c, seat, pieces, act)


def _threaten(s: State, c: Context, seat: int, pieces: tuple[Piece, ...], act: Act) -> None:
    each = (("", 1),) * len(pieces)
    first = threaten(s, each, partial(_act_on_the_rest, c, pieces, act))
    fire(s, c, seat, (HARM,), items=each, other=c.agent, threat=first)


def _act_on_the_rest(
    c: Context, pieces: tuple[Piece, ...], act: Act, s: State, left: Amounts
) -> None:
    in_turn(s, c, [piece for piece, (_, still) in zip(pieces, left, strict=False) if still], act)


def lift(s: State, spot: Spot) -> None:
    """Take a card from where it lies. What is on it stays with it, in `State.lying`."""
    piece = spot.piece
    if spot.zone == "village":
        secrets.expose_if_running(s, spot)
        p = s.players[spot.seat]
        for item, amount in whereabouts.sweep(s, spot).items():
            whereabouts.set_lying(s, Spot(piece, "aside"), item, amount)
        village.clear_areas(p, 1 << spot.place)
        p.face_down &= ~(1 << spot.place)
        village.put(s, p, spot.place, piece.gap())
    elif spot.zone == "reserved":
        p = s.players[spot.seat]
        p.reserved = p.reserved[: spot.place] + p.reserved[spot.place + 1 :]
    elif spot.zone == "aside":
        s.aside = s.aside[: spot.place] + s.aside[spot.place + 1 :]
    elif spot.zone == "showing":
        _stand_in(s, piece, None)
        s.showing = {deck: each for deck, each in s.showing.items() if deck != spot.row}
    else:
        piles.take_from_row(s, spot.row, spot.place)


def _lay(s: State, p: Player, place: int, piece: Piece, face_down: bool) -> None:
    """Put a lifted card in a village as it is."""
    village.put(s, p, place, piece)
    p.face_down |= face_down << place
    for item, amount in whereabouts.sweep(s, Spot(piece, "aside")).items():
        whereabouts.set_lying(s, whereabouts.at_place(p, place), item, amount)


def swap(s: State, spot: Spot, new: Piece) -> None:
    """Have another piece lie where a card does, and nothing more."""

    def swapped(pieces: tuple[Piece, ...]) -> tuple[Piece, ...]:
        return (*pieces[: spot.place], new, *pieces[spot.place + 1 :])

    if spot.zone == "village":
        village.put(s, s.players[spot.seat], spot.place, new)
    elif spot.zone == "reserved":
        s.players[spot.seat].reserved = swapped(s.players[spot.seat].reserved)
    elif spot.zone == "showing":
        _stand_in(s, spot.piece, new)
        s.showing = {**s.showing, spot.row: new}
    elif spot.zone == "aside":
        s.aside = tuple(x._replace(piece=new) if x.piece is spot.piece else x for x in s.aside)
    elif spot.row == "villagers":
        s.training = (*s.training[: spot.place], new, *s.training[spot.place + 1 :])
    elif spot.row in s.rows:
        s.rows[spot.row] = swapped(s.rows[spot.row])
    else:
        s.card_rows = {**s.card_rows, spot.row: swapped(s.card_rows[spot.row])}


def turn_up(s: State, deck: str, piece: Piece) -> None:
    """Have a card show on the table, where its abilities are every player's."""
    s.showing = {**s.showing, deck: piece}
    _stand_in(s, None, piece)


def stand_in_place(p: Player, piece: Piece | None) -> int:
    """Where a player has the stand-in for a showing card; if nowhere, the next free place."""
    for place, each in enumerate(p.tableau.pieces):
        if piece is not None and each.role == "showing" and each.serial == piece.serial:
            return place
    return len(p.tableau.pieces)


def _stand_in(s: State, old: Piece | None, new: Piece | None) -> None:
    for p in s.players.values():
        place = stand_in_place(p, old)
        village.put(s, p, place, _standing_for(new) if new else p.tableau.pieces[place].gap())


def _standing_for(piece: Piece) -> Piece:
    return replace(piece, key="", traits=frozenset(), role="showing")


def match_the_table(s: State, p: Player) -> None:
    """Have a player from another position hold stand-ins for the cards that show in this one."""
    serials = {piece.serial for piece in s.showing.values()}
    for place, piece in enumerate(p.tableau.pieces):
        if piece.role == "showing" and piece.serial not in serials:
            village.put(s, p, place, piece.gap())
    for piece in s.showing.values():
        if (place := stand_in_place(p, piece)) == len(p.tableau.pieces):
            village.put(s, p, place, _standing_for(piece))


def discard(s: State, c: Context, spot: Spot) -> None:
    """Run a card's `when discarded`, and then have it go."""
    s.later(_act_on, c, spot.piece, _throw_away)
    if spot.zone == "village":
        secrets.expose_if_running(s, spot)
        secrets.show(s, s.players[spot.seat], 1 << spot.place)
    fire_discarded(s, c, spot)


def fire_discarded(s: State, c: Context, spot: Spot) -> None:
    """Set off `when discarded`: for the card's owner, or for "you" if it is showing."""
    if spot.zone == "village":
        fire(s, c, spot.seat, ("discarded",), workers=1 << spot.place)
    elif spot.zone == "showing":
        place = stand_in_place(s.players[c.seat], spot.piece)
        fire(s, c, c.seat, ("discarded",), workers=1 << place)


def _throw_away(s: State, c: Context, spot: Spot) -> None:
    seat = c.seat if spot.seat == NOWHERE else spot.seat
    remove(s, seat, spot)
    fire(s, c, seat, ("discard",), card=Spot(spot.piece, "deck"))


def remove(s: State, seat: int, spot: Spot) -> None:
    """Take a card out of play with all that lies on it. An outpost leaves an empty cave."""
    s.note(events.Discarded(seat, spot.piece.key))
    lift(s, spot)
    whereabouts.sweep(s, Spot(spot.piece, "aside"))
    if spot.zone in ("village", "aside") and spot.seat != NOWHERE:
        s.players[spot.seat].empty_caves += spot.piece.needs_cave
    piles.put_away(s, spot.piece)


def other_side(s: State, piece: Piece) -> Piece | None:
    """What is printed on a card's reverse."""
    if piece.first_side is not None:
        return piece.first_side
    keys = (piece.card.other_side, *s.program.catalog.fronts.get(piece.key, ()))
    return next((s.program.piece(key) for key in keys if key), None)


def flipped(s: State, piece: Piece) -> Piece | None:
    """The same copy with its other side up, if it has one."""
    if (side := other_side(s, piece)) is None:
        return None
    first_side = None if piece.first_side else piece.printed
    new = replace(side.numbered(piece.serial), first_side=first_side)
    new = new.in_deck(piece.deck) if piece.deck else new
    return new.changed(piece.changes) if piece.changes else new


def flip(s: State, c: Context, spot: Spot) -> None:
    """Replace a card with its other side."""
    if (new := flipped(s, spot.piece)) is not None:
        _succeed(s, c, spot, new)


def replace_with(key: str, s: State, c: Context, spot: Spot) -> None:
    """Replace a card with a special card, if a copy of that is left."""
    new = piles.take_special(s, key)
    if new is not None:
        old = spot.piece
        s.became = {**s.became, old.serial: new}
        s.kept |= {new.serial} if old.serial in s.kept else set()
        piles.put_away(s, old)
        _succeed(s, c, spot, new.in_deck(old.deck) if old.deck and not new.deck else new)


def _succeed(s: State, c: Context, spot: Spot, new: Piece) -> None:
    """Have `new` take over a card's place, area and tokens, with a stock of its own."""
    old, seat = spot.piece, c.seat if spot.seat == NOWHERE else spot.seat
    if spot.zone == "village":
        secrets.expose_if_running(s, spot)
        secrets.show(s, s.players[seat], 1 << spot.place)
    lying = whereabouts.sweep(s, spot)
    if spot.zone == "village" and old.card.is_building:
        lying = {item: k for item, k in lying.items() if item not in s.program.goods}
        lying |= dict(new.stock)
    swap(s, spot, new)
    spot = spot._replace(piece=new)
    for item, amount in lying.items():
        whereabouts.set_lying(s, spot, item, amount)
    s.note(events.Replaced(seat, old.key, new.key))
    if spot.zone == "village":
        if s.trace is not None:
            s.trace.append((seat, new.key))
        fire(s, c, seat, (ARRIVE,), card=spot)
    elif spot.zone == "showing":
        fire(s, c, seat, ("revealed",), workers=1 << stand_in_place(s.players[seat], new))


def give(seat: int, s: State, c: Context, spot: Spot) -> None:
    """Have a card become that seat's: from a village as it is, and from elsewhere as a gift."""
    taker, piece = s.players[seat], spot.piece
    if spot.zone in ("offer", "reserved", "showing"):
        lift(s, spot)
        market.hand_over(s, c, taker, piece)
    elif spot.zone == "village" and spot.seat != seat:
        secrets.expose_if_running(s, spot)
        giver, place = s.players[spot.seat], len(taker.tableau.pieces)
        area, face_down = giver.area_of(spot.place), secrets.is_face_down(s, spot)
        s.note(events.CardGiven(giver.seat, secrets.public_key(s, spot), seat))
        lift(s, spot)
        _lay(s, taker, place, piece, face_down)
        giver.caves -= piece.needs_cave
        taker.caves += piece.needs_cave
        if area is not None:
            area = "exhausted" if area == "sent" else area
            setattr(taker, area, getattr(taker, area) | 1 << place)


def reserve(s: State, c: Context, spot: Spot) -> None:
    """Take a card out of its row, for "you" alone to buy at the price that it has now."""
    if spot.zone == "offer":
        piece = replace(spot.piece, cost=whereabouts.cost_at(s, spot))
        lift(s, spot)
        s.players[c.seat].reserved += (piece,)
        s.note(events.Reserved(c.seat, piece.key))


def set_aside(until: int, s: State, c: Context, spot: Spot) -> None:
    """Take a card from a village or a row until the start of a round."""
    if spot.zone in ("village", "offer"):
        secrets.expose_if_running(s, spot)
        face_down, seat = secrets.is_face_down(s, spot), max(spot.seat, 0) or c.seat
        s.note(events.SetAside(seat, secrets.public_key(s, spot), until))
        lift(s, spot)
        s.aside += (Aside(spot.piece, until, spot.seat, spot.place, spot.row, face_down),)


def bring_back(s: State) -> None:
    """Return what was set aside until this round: to its place, or to the top of its deck."""
    due = [each for each in s.aside if each.round <= s.round]
    s.aside = tuple(each for each in s.aside if each.round > s.round)
    for piece, _, seat, place, row, face_down in due:
        s.note(events.Returned(s.first if row else seat, "" if face_down else piece.key))
        if not row:
            p = s.players[seat]
            _lay(s, p, place, piece, face_down)
            p.ready |= piece.is_villager << place
        elif row in s.decks:
            s.decks[row] = (piles.cleaned(s, piece), *s.decks[row])
        else:
            s.rows[row] += (piece,)
