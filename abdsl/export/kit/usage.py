"""What the named packs bring and use, so that a kit holds only what its table needs."""

from collections.abc import Iterator
from typing import TypeVar

from abdsl.analysis.calls import nodes_through
from abdsl.analysis.supply import is_special
from abdsl.export.stories.story_map import is_exported
from abdsl.packs.catalog import Card, Catalog, Cave, Deck, Flag, ItemType, pack_of
from abdsl.syntax import nodes as n

_N = TypeVar("_N", bound=n.Node)


class Usage:
    """The things that the named packs declare or change, and the nodes that they are made of."""

    def __init__(self, catalog: Catalog) -> None:
        self.catalog = catalog
        named = catalog.sources.named
        cards: list[Card | Cave] = [*catalog.cards.values(), *catalog.caves.values()]
        self.cards = [card for card in cards if card.pack in named and not card.removed]
        """The cards, rules and caves that they declare."""
        added_to = {card.deck for card in self.cards if not is_special(card)}
        self.decks: list[Deck] = [
            deck
            for deck in sorted(catalog.decks.values(), key=lambda deck: deck.span)
            if is_exported(deck, catalog) or deck.key in added_to
        ]
        """Their own, and those that they put cards into, in the order of the source."""
        self.items: list[ItemType] = [
            each
            for each in catalog.items.values()
            if is_exported(each, catalog) and not each.hidden
        ]
        declarations = (d for pack in named for f in catalog.files[pack] for d in f.declarations)
        lines = (line for each in declarations if each.kind != "scenario" for line in each.body)
        self._nodes: dict[type[n.Node], list[n.Node]] = {}
        for node in nodes_through(catalog, lines):
            self._nodes.setdefault(type(node), []).append(node)

    def each(self, kind: type[_N]) -> Iterator[_N]:
        """Their nodes of one class."""
        return (node for node in self._nodes.get(kind, ()) if isinstance(node, kind))

    def has(self, *kinds: type[n.Node]) -> bool:
        """Whether they have a node of one of these classes."""
        return any(kind in self._nodes for kind in kinds)

    def waits_for(self, *moments: n.Moment) -> bool:
        """Whether anything of theirs happens at one of these moments."""
        return any(event.moment in moments for event in self.each(n.Event))

    @property
    def flags(self) -> list[str]:
        """The keys of their flags that are not hidden, declared or not."""
        catalog = self.catalog
        keys = {*(line.flag.key for line in self.each(n.Remember)), *catalog.flags}
        hidden = {key for key, flag in catalog.flags.items() if flag.hidden}
        return sorted(key for key in keys - hidden if pack_of(key) in catalog.sources.named)

    @property
    def lasting(self) -> list[ItemType | Flag]:
        """The resources and flags that go on into the next game, and are not hidden."""
        flags = (self.catalog.flags.get(key) for key in self.flags)
        things: list[ItemType | Flag] = [*self.items, *filter(None, flags)]
        return [each for each in things if each.lasting]

    @property
    def is_campaign(self) -> bool:
        """Whether one game has any bearing on the next."""
        by_chapter = any(measure.what == "chapter" for measure in self.each(n.Measure))
        return bool(self.lasting) or self.has(n.Keep) or by_chapter
