"""A catalog, compiled for play. Games of one catalog share one program."""

from collections.abc import Callable, Iterable, Mapping
from typing import Generic, TypeVar

from abdsl.engine.state.chance import Chance
from abdsl.engine.state.pieces import Op, Piece, Value
from abdsl.engine.state.position import CAVES, State
from abdsl.packs.catalog import Card, Catalog, Cave
from abdsl.syntax import nodes as n
from abdsl.syntax.vocabulary import fold

_T = TypeVar("_T")

ROW_OF = {"house": "houses", "outpost": "outposts", "star house": "stars", "key house": "keys"}


class Pile(Generic[_T]):
    """All the copies of some cards, before the shuffle."""

    def __init__(self, name: str, cards: Iterable[tuple[_T, Card | Cave]]) -> None:
        copies = [
            (each, f"{entry.key}#{k + 1}") for each, entry in cards for k in range(entry.copies)
        ]
        self.name = name
        self.cards = tuple(each for each, _ in copies)
        self._labels = tuple(label for _, label in copies)

    def shuffled(self, chance: Chance) -> tuple[_T, ...]:
        """The pile in the order that chance gives."""
        return tuple([self.cards[index] for index in chance.order(self.name, self._labels)])


class Program:
    """The closures and piles of a catalog. Paragraphs are compiled when they are first read."""

    def __init__(
        self,
        catalog: Catalog,
        pieces: Mapping[str, Piece],
        goals: tuple[Value, ...],
        compile_block: Callable[[n.Block, Catalog], Op],
    ) -> None:
        self.catalog = catalog
        self.goods = frozenset(catalog.goods())
        self.lowest_reputation = min(catalog.rules.reputation_points)
        self.highest_reputation = max(catalog.rules.reputation_points)
        self.goals = goals
        self._compile_block = compile_block
        self.openings: dict[int, State] = {}
        self._pieces = pieces
        self.piece = self._pieces.__getitem__
        self._passages: dict[str, Op] = {}
        self.piles = {row: self._pile(row, kind) for kind, row in ROW_OF.items()}
        self.piles["villagers"] = self._pile("villagers", "villager")
        caves = [cave for cave in catalog.caves.values() if not cave.removed]
        self.caves = {
            deck: Pile(deck or "caves", ((cave, cave) for cave in caves if cave.deck == deck))
            for deck in (CAVES, *catalog.decks)
        }
        self.starting = self._pile("", "rule").cards + self._starting_cards()
        """The rules and starting cards that every player has, in order of arrival."""

    def _pile(self, name: str, *kinds: str) -> Pile[Piece]:
        pieces = (p for p in self._pieces.values() if p.card.kind in kinds and not p.card.removed)
        return Pile(name, ((piece, piece.card) for piece in pieces))

    def _starting_cards(self) -> tuple[Piece, ...]:
        cards = self._pile("", "starting house", "starting villager").cards
        order = [fold(id) for id in self.catalog.rules.starting_order]
        packs = [pack.id for pack in self.catalog.sources.packs]

        def rank(piece: Piece) -> tuple[int, int]:
            card = piece.card
            return packs.index(card.pack), order.index(card.id) if card.id in order else len(order)

        return tuple(sorted(cards, key=rank))

    def passage(self, key: str) -> Op:
        """The closure of a paragraph or a named effect."""
        if key not in self._passages:
            passage = self.catalog.paragraphs.get(key) or self.catalog.effects[key]
            self._passages[key] = self._compile_block(passage.body, self.catalog)
        return self._passages[key]
