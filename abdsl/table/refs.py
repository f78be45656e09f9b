"""References: the names by which snapshots and menus point at the same things."""

from collections.abc import Iterable

from abdsl.engine.view import Offer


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


def on_offer(offers: Iterable[Offer]) -> dict[str, Offer]:
    """Each card on offer by its ref, which stays the same when the row closes up."""
    found: dict[str, Offer] = {}
    for offer in offers:
        copy = 1
        while (ref := f"{row(offer.row)}/{offer.key}/{copy}") in found:
            copy += 1
        found[ref] = offer
    return found
