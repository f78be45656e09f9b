"""Decks of a designer's own cards: drawing, claiming, revealing and shuffling in."""

from collections.abc import Sequence
from dataclasses import replace

from abdsl.engine.rules import market, moving, piles, village, whereabouts
from abdsl.engine.rules.triggers import ARRIVE, fire
from abdsl.engine.state import events
from abdsl.engine.state.pieces import Piece, Spot
from abdsl.engine.state.position import CAVES, Context, Player, State


def receive(s: State, c: Context, deck: str, pieces: Sequence[Piece]) -> None:
    """Cards that "you" have drawn arrive together, and then each is answered."""
    p = s.players[c.seat]
    if pieces:
        s.note(events.Drew(p.seat, deck, len(pieces)))
    arrived = [whereabouts.at_place(p, village.acquire(s, p, piece)) for piece in pieces]
    for spot in reversed(arrived):
        fire(s, c, p.seat, (ARRIVE, "draw"), card=spot)


def claimable(s: State, p: Player, deck: str, free: bool) -> list[Spot]:
    """The cards in a deck's row, or reserved from it, that a player can claim."""
    row = (spot for spot in whereabouts.in_rows(s) if spot.row == deck)
    reserved = (spot for spot in whereabouts.reserved_by(p) if spot.piece.deck == deck)
    return [
        spot
        for spot in (*row, *reserved)
        if market.may_buy(s, p, spot.piece, free)
        and (free or village.price(s, p, spot.piece.cost, spot.piece) <= p.have["coin"])
    ]


def claim(s: State, c: Context, spot: Spot, free: bool) -> None:
    """Pay for a card that is on offer, which then counts as drawn."""
    if market.pay_for(s, s.players[c.seat], spot, free):
        receive(s, c, spot.piece.deck, (spot.piece,))


def reveal(s: State, c: Context, deck: str) -> None:
    """Turn up the next card of a deck, in place of the one that is showing."""
    s.later(_turn_up, c, deck)
    if deck in s.showing:
        moving.fire_discarded(s, c, Spot(s.showing[deck], "showing", row=deck))


def _turn_up(s: State, c: Context, deck: str) -> None:
    coming = piles.take_top(s, deck, 1)
    if deck in s.showing:
        moving.remove(s, c.seat, Spot(s.showing[deck], "showing", row=deck))
    for piece in coming or piles.take_top(s, deck, 1):
        moving.turn_up(s, deck, piece)
        if s.trace is not None:
            s.trace.append(piece.key)
        s.note(events.Revealed(c.seat, piece.key))
        place = moving.stand_in_place(s.players[c.seat], piece)
        fire(s, c, c.seat, ("revealed",), workers=1 << place)
    if s.program.card_decks[deck].top_showing:
        piles.replenish(s, deck, 1)


def fetch(s: State, key: str) -> Piece | None:
    """Take a copy of a card from its deck, or else its row, or else its discards."""
    deck = s.program.piece(key).deck
    for at, piece in enumerate(s.decks[deck]):
        if piece.key == key:
            s.decks[deck] = s.decks[deck][:at] + s.decks[deck][at + 1 :]
            return piece
    for slot, piece in enumerate(s.card_rows.get(deck, ())):
        if piece.key == key:
            piles.take_from_row(s, deck, slot)
            return piece
    discards = s.discards.get(deck, ())
    for at, piece in enumerate(discards):
        if piece.key == key:
            s.discards = {**s.discards, deck: discards[:at] + discards[at + 1 :]}
            return piece
    return None


def shuffle_in(s: State, seat: int, key: str, deck: str) -> None:
    """Shuffle a special card or cave into a deck, if a copy is left."""
    if piles.copies_left(s, key) <= 0:
        return
    s.note(events.Shuffled(seat, deck, key))
    if key in s.program.catalog.caves:
        name = CAVES if deck == "caves" else deck
        s.handed_out[key] = s.handed_out.get(key, 0) + 1
        caves = (*s.caves[name], replace(s.program.catalog.caves[key], deck=name))
        s.caves[name] = piles.shuffled(s, deck, caves, [cave.key for cave in caves])
    elif (piece := piles.take_special(s, key)) is not None:
        pieces = (*s.decks[deck], piece.in_deck(deck))
        s.decks[deck] = piles.shuffled(s, deck, pieces, [each.key for each in pieces])
        piles.forget_top(s, deck)
        piles.fill_row(s, deck)
