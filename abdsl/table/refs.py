"""References: the names by which snapshots and menus point at the same things."""

from collections import Counter
from collections.abc import Iterable
from typing import TypeVar

from abdsl.engine.game import View
from abdsl.engine.view_parts import AsideCard, Offer

_Keyed = TypeVar("_Keyed", Offer, AsideCard)


def village(seat: int) -> str:
    """A player."""
    return f"p{seat}"


def card(seat: int, place: int) -> str:
    """A card that a player has. It stays the same for as long as they have it."""
    return f"p{seat}/card/{place}"


def on_card(card_ref: str, item: str) -> str:
    """Goods or tokens that lie on a card."""
    return f"{card_ref}/{item}"


def item(seat: int, key: str) -> str:
    """Some of a player's supply."""
    return f"p{seat}/item/{key}"


def advanced(seat: int, key: str) -> str:
    """Goods on a player's track."""
    return f"p{seat}/track/{key}"


def sale(seat: int) -> str:
    """What a player offers to the others."""
    return f"p{seat}/sale"


def shared(key: str) -> str:
    """A shared resource."""
    return f"shared/{key}"


def row(name: str) -> str:
    """A row of cards on offer."""
    return f"row/{name}"


def deck(key: str) -> str:
    """A deck of caves or cards."""
    return f"deck/{key or 'caves'}"


def top(deck_key: str) -> str:
    """The top card of a deck."""
    return f"{deck(deck_key)}/top"


def showing(deck_key: str) -> str:
    """The card that was last revealed from a deck."""
    return f"{deck(deck_key)}/showing"


def in_question(depth: int) -> str:
    """A card that only the player who is picking it can see."""
    return f"asked/{depth}"


def reserved(seat: int) -> str:
    """Where a player's reserved cards lie."""
    return f"p{seat}/reserved"


def aside(seat: int) -> str:
    """Where the cards lie that a player has set aside, or without a seat, those from the rows."""
    return f"p{seat}/aside" if seat > 0 else "aside"


def lying(place: str, cards: Iterable[_Keyed]) -> dict[str, _Keyed]:
    """Each card of a row by its ref, which stays the same when the row closes up."""
    copies: Counter[str] = Counter()
    found = {}
    for each in cards:
        copies[each.key] += 1
        found[f"{place}/{each.key}/{copies[each.key]}"] = each
    return found


def on_offer(view: View) -> dict[str, Offer]:
    """All the cards in rows, and those that the seat has reserved."""
    rows: dict[str, list[Offer]] = {}
    for offer in (*view.market(), *(each for deck in view.decks() for each in deck.row)):
        place = reserved(view.seat) if offer.row == "reserved" else row(offer.row)
        rows.setdefault(place, []).append(offer)
    return {ref: each for place, cards in rows.items() for ref, each in lying(place, cards).items()}
