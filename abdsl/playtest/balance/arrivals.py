"""The points at which a card of a deck comes out, and having another come out in its place."""

from collections.abc import Iterator
from dataclasses import dataclass

from abdsl.engine.decisions import machine
from abdsl.engine.rules import items, village
from abdsl.engine.state.pieces import Piece
from abdsl.engine.state.position import NOWHERE, State
from abdsl.engine.state.steps import Steps, step
from abdsl.playtest.balance.moments import missing_items


@dataclass(frozen=True, slots=True)
class Arrival:
    """After `move` in the position `s`, a card came to a seat, or was revealed to all."""

    s: State
    move: Steps
    """None at the start of the game."""
    at: int
    """How many moves of the trunk there were, with that one."""
    seat: int
    """`NOWHERE` if it was revealed."""
    piece: Piece

    def shortfall(self, piece: Piece) -> int:
        """The coins that the player would lack to claim a card."""
        if not self.is_claimed:
            return 0
        p = self.s.players[self.seat]
        return max(village.price(self.s, p, piece.cost, piece) - p.have["coin"], 0)

    @property
    def is_claimed(self) -> bool:
        """Whether it came from the deck's row, and so was paid for."""
        row = self.s.card_rows.get(self.piece.deck, ())
        return self.seat != NOWHERE and any(each.key == self.piece.key for each in row)

    def instead(self, piece: Piece, loan: int) -> State | None:
        """The game once an extra copy of another card has come out instead, if it did."""
        s, old, deck = self.s.copy(), self.piece.key, self.piece.deck
        s.trace = []
        new = village.new_copy(s, piece).in_deck(deck)
        if self.is_claimed:
            s.card_rows = {**s.card_rows, deck: _replaced(s.card_rows[deck], old, new)}
            for item, amount in (("coin", loan), *missing_items(s, self.seat, piece)):
                items.change(s, s.players[self.seat], item, amount)
        else:
            s.decks[deck] = _replaced(s.decks[deck], old, new)
        if self.move:
            move = (step(x.verb, new.key, x.number) if x.key == old else x for x in self.move)
            machine.commit(s, tuple(move), True)
        machine.run(s)
        if self.seat == NOWHERE:
            return s if deck in s.showing and s.showing[deck].serial == new.serial else None
        return s if (self.seat, new.key) in s.trace else None


def _replaced(pile: tuple[Piece, ...], key: str, new: Piece) -> tuple[Piece, ...]:
    at = next((at for at, piece in enumerate(pile) if piece.key == key), None)
    return pile if at is None else (*pile[:at], new, *pile[at + 1 :])


def arrivals_between(before: State, move: Steps, after: State, at: int) -> Iterator[Arrival]:
    """Those that followed from one move. `after` has a trace of that move alone."""
    for deck, piece in after.showing.items():
        if deck not in before.showing or before.showing[deck].serial != piece.serial:
            yield Arrival(before, move, at, NOWHERE, piece)
    cards = after.program.catalog.cards
    for mark in after.trace or ():
        match mark:
            case (int(seat), str(key)) if key in cards and cards[key].kind == "card":
                yield Arrival(before, move, at, seat, after.program.piece(key))
