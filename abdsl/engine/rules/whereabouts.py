"""Finding a copy of a card wherever it lies, and what lies on it."""

from collections.abc import Iterator

from abdsl.diagnostics.limits import HELD_NUMBER
from abdsl.engine.rules.secrets import public_key
from abdsl.engine.state.events import TokensChanged
from abdsl.engine.state.pieces import Piece, Spot
from abdsl.engine.state.position import NOWHERE, Context, Player, State


def in_village(p: Player) -> Iterator[Spot]:
    """A player's cards and rules, oldest first."""
    for place, piece in enumerate(p.tableau.pieces):
        if piece.role == "card":
            yield Spot(piece, "village", p.seat, place)


def at_place(p: Player, place: int) -> Spot:
    """The card at one of a player's places."""
    return Spot(p.tableau.pieces[place], "village", p.seat, place)


def reserved_by(p: Player) -> Iterator[Spot]:
    """The cards that only this player can buy, oldest first."""
    for at, piece in enumerate(p.reserved):
        yield Spot(piece, "reserved", p.seat, at)


def in_rows(s: State) -> Iterator[Spot]:
    """Every card on offer to all, each row from the left."""
    for row, pieces in (*s.rows.items(), ("villagers", s.training), *s.card_rows.items()):
        for slot, piece in enumerate(pieces):
            if piece is not None:
                yield Spot(piece, "offer", NOWHERE, slot, row)


def showing(s: State) -> Iterator[Spot]:
    """The card that was last revealed from each deck."""
    for deck, piece in s.showing.items():
        yield Spot(piece, "showing", row=deck)


def everywhere(s: State) -> Iterator[Spot]:
    """Every card that is in play, as opposed to in a pile."""
    for p in s.players.values():
        yield from in_village(p)
        yield from reserved_by(p)
    yield from in_rows(s)
    yield from showing(s)
    for at, each in enumerate(s.aside):
        yield Spot(each.piece, "aside", each.seat, at)


def locate(s: State, piece: Piece | None) -> Spot | None:
    """Where a copy is now, or the card that has replaced it; `None` if it is out of play."""
    for _ in range(len(s.became) + 1):
        if piece is None:
            break
        for spot in everywhere(s):
            if spot.piece.serial == piece.serial:
                return spot
        piece = s.became.get(piece.serial)
    return None


def this_piece(s: State, c: Context) -> Piece | None:
    """The card whose ability runs, or the stand-in for it."""
    return None if c.place == NOWHERE else s.players[c.owner].tableau.pieces[c.place]


def this_card(s: State, c: Context) -> Spot | None:
    """Where the card whose ability runs is now."""
    piece = this_piece(s, c)
    if piece is not None and piece.role == "card":
        return Spot(piece, "village", c.owner, c.place)
    return locate(s, piece)


def cost_at(s: State, spot: Spot) -> int:
    """A card's printed coins; for a villager who can be trained, the price of its place."""
    if spot.row == "villagers":
        return s.rules.training_costs[spot.place]
    return spot.piece.cost if spot.zone == "reserved" else spot.piece.card.cost or 0


def lying_on(s: State, spot: Spot) -> dict[str, int]:
    """The stock and the tokens of a card."""
    if spot.zone == "village":
        p, holder = s.players[spot.seat], spot.place
        lying = (*p.stock.items(), *p.tokens.items())
    else:
        lying, holder = tuple(s.lying.items()), spot.piece.serial
    return {item: amount for (on, item), amount in lying if on == holder}


def set_lying(s: State, spot: Spot, item: str, amount: int) -> None:
    """Have exactly so many of an item lie on a card."""
    if spot.zone != "village":
        lying = s.lying = dict(s.lying)
        key = (spot.piece.serial, item)
    else:
        p, key = s.players[spot.seat], (spot.place, item)
        is_stock = item in s.program.goods and spot.piece.card.is_building
        lying = p.stock if is_stock else p.tokens
    if amount:
        lying[key] = amount
    else:
        lying.pop(key, None)


def change_lying(s: State, seat: int, spot: Spot, item: str, amount: int) -> int:
    """`seat` puts items on a card, or takes off as many as there are. Tells the change."""
    had = lying_on(s, spot).get(item, 0)
    now = max(0, min(had + amount, HELD_NUMBER))
    if now != had:
        set_lying(s, spot, item, now)
        holder = spot.seat if spot.zone == "village" else seat
        s.note(TokensChanged(holder, public_key(s, spot), item, now - had))
    return now - had


def sweep(s: State, spot: Spot) -> dict[str, int]:
    """Take everything off a card, as it moves, and tell what there was."""
    lying = lying_on(s, spot)
    for item in lying:
        set_lying(s, spot, item, 0)
    return lying
