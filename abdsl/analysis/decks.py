"""What the lines in play do with each deck."""

from typing import NamedTuple, Protocol, TypeVar

from abdsl.analysis.supply import is_special
from abdsl.packs.catalog import Card, Catalog, Cave
from abdsl.syntax import nodes as n

_N = TypeVar("_N", bound=n.Node)


class NodesByType(Protocol):
    """Gives the nodes of one type."""

    def __call__(self, kind: type[_N], /) -> list[_N]: ...


class DeckUses(NamedTuple):
    """The keys of the decks that are used in each way."""

    filled: set[str]
    """Those that start with something in them, or have something shuffled in."""
    explored: set[str]
    revealed: set[str]
    taken_from_row: set[str]
    """By a claim, or in any other way."""
    held: set[str]
    """Those whose cards can come to a player."""


def deck_uses(catalog: Catalog, nodes: NodesByType) -> DeckUses:
    """The uses among some nodes."""
    entries: list[Card | Cave] = [*catalog.cards.values(), *catalog.caves.values()]
    filled = {x.deck for x in entries if x.copies and not (x.removed or is_special(x))}
    claimed = {line.deck.key for line in nodes(n.Claim)}
    rows = [x.deck for x in nodes(n.Selector) if x.noun == "cards" and x.where == "on offer"]
    from_row = claimed.union(*([deck.key] if deck else catalog.decks for deck in rows))
    named = [share.card for x in nodes(n.Gain) for share in x.items if type(share) is n.NamedCard]
    named += [line.card for line in nodes(n.Replace)]
    fetched = {catalog.cards[name.key].deck for name in named if name.key in catalog.cards}
    drawn = from_row | {line.deck.key for line in nodes(n.Draw)}
    revealed = {line.deck.key for line in nodes(n.Reveal)}
    # A deck may be no more than the back of some special cards that are handed out by name.
    filled |= {line.deck.key for line in nodes(n.Shuffle)} | (fetched - drawn - revealed)
    explored = {line.deck.key for line in nodes(n.Explore)}
    return DeckUses(filled, explored, revealed, from_row, held=drawn | fetched)
