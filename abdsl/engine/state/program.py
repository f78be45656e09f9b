"""A catalog, compiled for play. Games of one catalog share one program."""

from collections.abc import Callable, Iterable, Mapping
from copy import copy
from itertools import count
from typing import Generic, NamedTuple, TypeVar

from abdsl.diagnostics.limits import HELD_NUMBER
from abdsl.engine.state.chance import Chance, labelled
from abdsl.engine.state.pieces import Op, Piece, Value
from abdsl.engine.state.position import CAVES, State
from abdsl.packs.catalog import Catalog, Cave
from abdsl.syntax import nodes as n
from abdsl.syntax.vocabulary import fold

_C = TypeVar("_C", Piece, Cave)

ROW_OF = {"house": "houses", "outpost": "outposts", "star house": "stars", "key house": "keys"}


class Pile(Generic[_C]):
    """All the copies of some cards, before the shuffle."""

    def __init__(self, name: str, cards: Iterable[_C]) -> None:
        self.name = name
        self.cards: tuple[_C, ...] = tuple(cards)
        self._labels = labelled(card.key for card in self.cards)

    def shuffled(self, chance: Chance) -> tuple[_C, ...]:
        """The pile in the order that chance gives."""
        return tuple(map(self.cards.__getitem__, chance.order(self.name, self._labels)))


class Features(NamedTuple):
    """What a catalog uses, so that games pay for nothing else."""

    plain_turns: bool
    """Only coins, caves and ordinary discounts decide what can be done in a turn."""
    timed: bool
    """Something lasts, waits, watches or is secret, or changes the course of turns and rounds."""
    changes_cards: bool
    has_until: bool
    has_secrets: bool
    counters: Piece | None
    """A stand-in for each player, which counts the events that `times you` asks about."""


class Program:
    """The closures and piles of a catalog. Paragraphs are compiled when they are first read."""

    def __init__(
        self,
        catalog: Catalog,
        printed: Mapping[str, Piece],
        goals: tuple[Value, ...],
        features: Features,
        compile_block: Callable[[n.Block, Catalog], Op],
    ) -> None:
        self.catalog = catalog
        self.piece = printed.__getitem__
        """The printed original of a card, by key."""
        self.goals = goals
        self.plain_turns, self.timed = features.plain_turns, features.timed
        self.changes_cards, self.has_until = features.changes_cards, features.has_until
        self.has_secrets, self.counters = features.has_secrets, features.counters
        self.openings: dict[tuple[int, int], State] = {}
        """What every game begins with, by the number of players and the first of them."""
        self._compile_block = compile_block
        self._passages: dict[str, Op] = {}
        self._blocks: dict[int, tuple[n.Block, Op]] = {}
        self._bookless: dict[int, Program] = {}

        items = catalog.items
        self.goods = frozenset(catalog.goods())
        self.for_sale = ("cider", "potion", *(k for k, x in items.items() if x.can_be_offered))
        """What can be offered, other than goods."""
        self.lowest_reputation = min(catalog.rules.reputation_points)
        self.highest_reputation = max(catalog.rules.reputation_points)
        self.ceilings = {
            **dict.fromkeys(("coin", "cider", "potion", "point", "lantern", "reroll"), HELD_NUMBER),
            **{key: HELD_NUMBER if x.limit is None else x.limit for key, x in items.items()},
            "reputation": self.highest_reputation,
            "cave": HELD_NUMBER,
        }
        """The most that there can be of each item in a supply."""

        in_play = [piece for piece in printed.values() if not piece.card.removed]
        serials = count(1)

        def pile(name: str, kind: str, deck: str = "") -> Pile[Piece]:
            pieces = (x for x in in_play if x.card.kind == kind and x.deck == deck)
            return Pile(name, (x.numbered(next(serials)) for x in _copies(pieces)))

        self.piles = {row: pile(row, kind) for kind, row in ROW_OF.items()}
        self.piles["villagers"] = pile("villagers", "villager")
        decks = catalog.decks
        self.card_decks = {key: deck for key, deck in decks.items() if deck.holds != "caves"}
        self.piles |= {key: pile(key, "card", key) for key in self.card_decks}
        self.serials = next(serials)
        caves = [x for x in catalog.caves.values() if x.kind == "cave" and not x.removed]
        self.caves = {
            deck: Pile(
                deck or "caves", (x for x in caves if x.deck == deck for _ in range(x.copies))
            )
            for deck in (CAVES, *(key for key, each in decks.items() if each.holds != "cards"))
        }
        rules = _copies(piece for piece in in_play if piece.card.kind == "rule")
        self.starting = (*rules, *self._starting_cards(in_play))
        """The rules and starting cards that every player has, in order of arrival."""

    def _starting_cards(self, in_play: list[Piece]) -> list[Piece]:
        order = [fold(id) for id in self.catalog.rules.starting_order]
        packs = [pack.id for pack in self.catalog.sources.packs]

        def rank(piece: Piece) -> tuple[int, int]:
            card = piece.card
            return packs.index(card.pack), order.index(card.id) if card.id in order else len(order)

        return sorted(_copies(x for x in in_play if x.card.kind.startswith("starting")), key=rank)

    def passage(self, key: str) -> Op:
        """The closure of a paragraph or a named effect."""
        if key not in self._passages:
            passage = self.catalog.paragraphs.get(key) or self.catalog.effects[key]
            self._passages[key] = self._compile_block(passage.body, self.catalog)
        return self._passages[key]

    def block(self, lines: n.Block) -> Op:
        """The closure of any block of the catalog, compiled once."""
        if id(lines) not in self._blocks:
            self._blocks[id(lines)] = lines, self._compile_block(lines, self.catalog)
        return self._blocks[id(lines)][1]

    def without_book(self, every_paragraph: n.Block) -> "Program":
        """The same program, but with one block in place of each paragraph."""
        if id(every_paragraph) not in self._bookless:
            other = self._bookless[id(every_paragraph)] = copy(self)
            other._passages = dict.fromkeys(self.catalog.paragraphs, self.block(every_paragraph))
        return self._bookless[id(every_paragraph)]


def _copies(pieces: Iterable[Piece]) -> list[Piece]:
    return [piece for piece in pieces for _ in range(piece.card.copies)]
