"""How each card comes into play."""

from abdsl.packs.catalog import BUYABLE_KINDS, Card, Catalog, Entry


def has_price(card: Card) -> bool:
    """Whether it is bought for its printed cost. A villager's price is that of its place."""
    return card.kind in BUYABLE_KINDS


def can_be_bought(card: Card) -> bool:
    """Whether it comes up in the market, to be built or trained."""
    return not card.removed and (has_price(card) or card.kind == "villager")


def is_special(entry: Entry) -> bool:
    """Whether it waits to one side until some line brings it in."""
    return entry.kind.startswith("special")


def is_starting(card: Card) -> bool:
    """Whether each player has a copy from the start."""
    return card.kind.startswith("starting")


def everyone_has(card: Card) -> bool:
    """Whether it is a starting card or a rule."""
    return card.kind == "rule" or is_starting(card)


def can_be_acquired(card: Card) -> bool:
    """Whether a player can come by it during a game: bought, drawn or handed out."""
    return not (card.removed or everyone_has(card))


def cards_in_play(catalog: Catalog) -> list[Card]:
    """The cards and rules that no pack removes."""
    return [card for card in catalog.cards.values() if not card.removed]
