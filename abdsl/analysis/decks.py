"""What the lines in play do with each deck."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from abdsl.analysis.supply import is_special
from abdsl.packs.catalog import Card, Catalog, Cave
from abdsl.syntax import nodes as n


@dataclass
class DeckUses:
    """The keys of the decks that are used in each way."""

    explored: set[str] = field(default_factory=set)
    revealed: set[str] = field(default_factory=set)
    claimed: set[str] = field(default_factory=set)
    taken_from_row: set[str] = field(default_factory=set)
    """By a claim, or in any other way."""
    held: set[str] = field(default_factory=set)
    """Those whose cards can come to a player."""
    filled: set[str] = field(default_factory=set)
    """Those that start with something in them, or have something shuffled in."""


def deck_uses(catalog: Catalog, nodes: Iterable[n.Node]) -> DeckUses:
    """The uses among some nodes, of which only those that name a deck or a card matter."""
    entries: list[Card | Cave] = [*catalog.cards.values(), *catalog.caves.values()]
    uses = DeckUses(
        filled={x.deck for x in entries if x.copies and not (x.removed or is_special(x))}
    )
    for node in nodes:
        match node:
            case n.Explore():
                uses.explored.add(node.deck.key)
            case n.Reveal():
                uses.revealed.add(node.deck.key)
            case n.Draw():
                uses.held.add(node.deck.key)
            case n.Claim():
                uses.claimed.add(node.deck.key)
            case n.Shuffle():
                uses.filled.add(node.deck.key)
            case n.Selector(noun="cards", where="on offer"):
                uses.taken_from_row.update([node.deck.key] if node.deck else catalog.decks)
            case n.Gain() | n.Replace():
                names = (each.key for each in n.walk(node) if isinstance(each, n.Name))
                uses.held.update(catalog.cards[key].deck for key in names if key in catalog.cards)
    uses.taken_from_row |= uses.claimed
    uses.held |= uses.taken_from_row
    return uses
