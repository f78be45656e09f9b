"""Decks, rows and the special cards to one side: dealing, topping up and shuffling."""

from collections.abc import Sequence
from typing import TypeVar

from abdsl.engine.rules import village, whereabouts
from abdsl.engine.state.chance import fingerprint, labelled
from abdsl.engine.state.events import RowRefreshed, Shuffled
from abdsl.engine.state.pieces import Piece, Spot
from abdsl.engine.state.position import CAVES, State
from abdsl.packs.catalog import Cave

_T = TypeVar("_T")

REFRESHABLE = ("houses", "outposts")


def shuffled(s: State, purpose: str, things: Sequence[_T], keys: Sequence[str]) -> tuple[_T, ...]:
    """Things in a new order, drawn through chance so that a record holds it.

    The draw is named after the things too: a move that is taken back may lead to another draw.
    """
    if len(things) < 2:
        return tuple(things)
    s.shuffles += 1
    labels = labelled(keys)
    order = s.chance.order(f"{purpose} {s.shuffles} {fingerprint(labels)}", labels)
    return tuple([things[at] for at in order])


def cards_of(s: State, deck: str) -> Sequence[Piece | Cave]:
    """Any deck, from the top. The ordinary caves are `caves`."""
    return s.decks[deck] if deck in s.decks else s.caves[CAVES if deck == "caves" else deck]


def set_cards(s: State, deck: str, cards: Sequence[Piece | Cave]) -> None:
    """Have any deck hold these cards, from the top."""
    if deck in s.decks:
        s.decks[deck] = tuple(card for card in cards if isinstance(card, Piece))
    else:
        s.caves[CAVES if deck == "caves" else deck] = tuple(x for x in cards if isinstance(x, Cave))


def replenish(s: State, deck: str, wanted: int) -> None:
    """If a deck of cards has fewer than are wanted, put its discards under it, shuffled."""
    if (discards := s.discards.get(deck)) and len(s.decks[deck]) < wanted:
        s.decks[deck] += shuffled(s, deck, discards, [piece.key for piece in discards])
        s.discards = {**s.discards, deck: ()}
        s.note(Shuffled(s.turn, deck))


def take_top(s: State, deck: str, count: int) -> tuple[Piece, ...]:
    """Take cards off a deck of cards, as many as there are with its discards."""
    replenish(s, deck, count)
    forget_top(s, deck)
    taken, s.decks[deck] = s.decks[deck][:count], s.decks[deck][count:]
    if s.program.card_decks[deck].top_showing:
        replenish(s, deck, 1)
    return taken


def forget_top(s: State, deck: str) -> None:
    """Nobody who has looked at a deck knows its top card any longer."""
    s.peeked = {where: top for where, top in s.peeked.items() if where[0] != deck}


def fill_row(s: State, deck: str, slot: int | None = None) -> None:
    """Top up the row of a deck of cards, at a slot or else on the right."""
    size, row = s.program.card_decks[deck].row, s.card_rows.get(deck, ())
    if size is None:
        size = len(row) + (len(s.decks[deck]) or len(s.discards.get(deck, ())))
    if size > len(row):
        slot = len(row) if slot is None else slot
        dealt = take_top(s, deck, size - len(row))
        s.card_rows = {**s.card_rows, deck: row[:slot] + dealt + row[slot:]}


def take_from_row(s: State, row: str, slot: int) -> None:
    """Take a card out of a row, and top that up as the rules say."""
    if row == "villagers":
        s.training = (*s.training[:slot], None, *s.training[slot + 1 :])
    elif row in s.rows:
        pieces, refill = s.rows[row], s.decks.get(row, ())[:1]
        s.rows[row] = pieces[:slot] + refill + pieces[slot + 1 :]
        if refill:
            s.decks[row] = s.decks[row][1:]
    else:
        pieces = s.card_rows[row]
        s.card_rows = {**s.card_rows, row: pieces[:slot] + pieces[slot + 1 :]}
        fill_row(s, row, slot)


def refresh(s: State, seat: int, row: str) -> None:
    """Put a row under its deck from left to right, and deal a new one."""
    going = s.rows[row]
    if s.program.timed:
        going = tuple([cleaned(s, piece) for piece in going])
    deal(s, row, s.decks[row] + going)
    if s.log is not None:
        s.log.append(RowRefreshed(seat, row))


def cleaned(s: State, piece: Piece) -> Piece:
    """A card that goes back into a deck, without what it bore while it was face up."""
    whereabouts.sweep(s, Spot(piece, "deck"))
    return piece.as_new() if piece.changes or piece.first_side else piece


def deal(s: State, row: str, pile: tuple[Piece, ...]) -> None:
    """Lay out a row of houses or outposts from the top of `pile`; the rest is its deck."""
    size = s.rules.row_size
    s.rows[row], s.decks[row] = pile[:size], pile[size:]


def deal_villagers(s: State, pile: tuple[Piece, ...]) -> None:
    """Lay out the training row from the top of `pile`, with any gaps on the right."""
    size = len(s.rules.training_costs)
    s.training = pile[:size] + (None,) * (size - len(pile))
    s.decks["villagers"] = pile[size:]


def copies_left(s: State, key: str) -> int:
    """How many copies of a special card or cave still wait to one side."""
    catalog = s.program.catalog
    card = catalog.cards.get(key) or catalog.caves[key]
    return 0 if card.removed else card.copies - s.handed_out.get(key, 0)


def take_special(s: State, key: str) -> Piece | None:
    """A copy of a special card, if one is left. One that has been in play comes first."""
    if copies_left(s, key) <= 0:
        return None
    s.handed_out[key] = s.handed_out.get(key, 0) + 1
    piece = next((each for each in s.returned if each.key == key), None)
    if piece is None:
        return village.new_copy(s, s.program.piece(key))
    s.returned = tuple(each for each in s.returned if each is not piece)
    s.became = {old: new for old, new in s.became.items() if old != piece.serial}
    return piece


def put_away(s: State, piece: Piece) -> None:
    """Send a card that leaves play to its discards, back to one side, or out of the game."""
    piece = piece.as_new()
    s.kept -= {piece.serial}
    if piece.card.kind == "card":
        s.discards = {**s.discards, piece.deck: (*s.discards.get(piece.deck, ()), piece)}
    elif piece.card.kind.startswith("special"):
        s.handed_out[piece.key] = s.handed_out.get(piece.key, 0) - 1
        s.returned += (piece,)
