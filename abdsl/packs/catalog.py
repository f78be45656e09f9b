"""Everything that a set of packs declares, with changes applied and every name resolved.

Things refer to each other by key. A key is opaque, unique among all kinds of thing, and for most
of them reads `pack.id`. Each mapping is in the order that the game uses: by pack, then by id.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from abdsl.diagnostics.model import Span
from abdsl.packs.rules import Rules
from abdsl.packs.sources import Sources
from abdsl.syntax import nodes as n
from abdsl.syntax.kinds import BUILDING_KINDS as BUILDING_KINDS
from abdsl.syntax.kinds import BUYABLE_KINDS as BUYABLE_KINDS
from abdsl.syntax.kinds import CAVE_KINDS as CAVE_KINDS
from abdsl.syntax.kinds import DECK_CARD_KINDS as DECK_CARD_KINDS
from abdsl.syntax.kinds import ITEM_KINDS as ITEM_KINDS
from abdsl.syntax.kinds import SPECIAL_KINDS as SPECIAL_KINDS
from abdsl.syntax.kinds import VILLAGER_KINDS as VILLAGER_KINDS
from abdsl.syntax.parser import SourceFile
from abdsl.syntax.vocabulary import DIE_FACES, ITEMS

KINDS_OF_NOUN: Mapping[n.Noun, tuple[str, ...]] = {
    "buildings": BUILDING_KINDS,
    "houses": tuple(kind for kind in BUILDING_KINDS if kind.endswith("house")),
    "plain houses": ("house",),
    "star houses": ("star house",),
    "key houses": ("key house",),
    "outposts": ("outpost", "special outpost"),
    "villagers": VILLAGER_KINDS,
    "cards": DECK_CARD_KINDS,
}


@dataclass(frozen=True)
class Picture:
    """A file named by `art` or `icon`, and the pack whose line names it."""

    file: str
    pack: str
    span: Span
    keep: n.Kept | None = None
    """The part that must stay in view when it is cropped, if the line says."""


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Entry:
    """Something declared with an id. `span` is that id; without a title, `title` is too."""

    key: str
    id: str
    pack: str
    kind: str
    title: str
    span: Span
    changed_by: tuple[str, ...] = ()
    """The packs that change or remove it."""
    removed: bool = False

    def __repr__(self) -> str:
        return f"<{self.kind} {self.key}>"


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Card(Entry):
    """A building, a villager, a deck's `card`, or a `rule`, which every player has."""

    flavour: str = ""
    cost: int | None = None
    """The coins of its price: 0 if that has only other items, and `None` with no `cost` line."""
    cost_items: tuple[tuple[str, int], ...] = ()
    """The rest of its price: each item's key, and how many."""
    needs: tuple[n.Expr, ...] = ()
    """Conditions that must all hold for it to be bought, trained or claimed."""
    deck: str = ""
    """The key of the deck of a `card`. A `special card` may have none."""
    other_side: str = ""
    """The key of the special card on its reverse; see `Catalog.fronts` for the way back."""
    copies: int = 1
    tags: tuple[str, ...] = ()
    skills: tuple[str, ...] = ()
    lanterns: tuple[tuple[int, int], ...] | None = None
    """Pairs of lowest roll and lanterns, by rising roll. `None` means those of the rules."""
    stock: tuple[n.Stock, ...] = ()
    abilities: tuple[n.Ability, ...] = ()
    art: Picture | None = None
    text: str | None = None
    reminder: str | None = None

    @property
    def is_villager(self) -> bool:
        """Whether it is any kind of villager."""
        return self.kind in VILLAGER_KINDS

    @property
    def is_building(self) -> bool:
        """Whether it is any kind of house or outpost."""
        return self.kind in BUILDING_KINDS

    @property
    def is_deck_card(self) -> bool:
        """Whether it is a `card` or a `special card`."""
        return self.kind in DECK_CARD_KINDS

    @property
    def sort(self) -> str:
        """`house`, `outpost`, `villager`, `card` or `rule`."""
        return self.kind.rpartition(" ")[2]

    @property
    def printed_points(self) -> int:
        """The sum of its `points` lines that are plain numbers with no condition."""
        return sum(
            line.amount.value
            for line in self.abilities
            if isinstance(line, n.Yield) and line.what == "points" and not line.condition
            if isinstance(line.amount, n.Number)
        )

    def matches(self, selector: n.Selector) -> bool:
        """Whether the card as printed fits `selector`; the rest is a matter of play."""
        return (
            self.kind in KINDS_OF_NOUN[selector.noun]
            and all(tag.id in self.tags for tag in selector.tags)
            and all(skill.id in self.skills for skill in selector.skills)
            and (selector.deck is None or selector.deck.key == self.deck)
            and all(map(self._passes, selector.filters))
        )

    def _passes(self, test: n.Filter) -> bool:
        if isinstance(test, n.Without) and not test.token:
            return test.name.id not in self.skills
        if isinstance(test, n.Adjective) and test.word != "other":
            return self.kind.startswith("starting") == (test.word == "starting")
        return not isinstance(test, n.CopyOf) or test.card.key == self.key


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Cave(Entry):
    """A cave card. `deck` is the key of its deck, and empty for the ordinary one.

    One of the kind `special cave` starts to one side, in no deck.
    """

    faces: tuple[str, ...] = ("",) * 6
    """The key of the paragraph for each face of the die, from 1."""
    deck: str = ""
    copies: int = 1
    flavour: str = ""
    art: Picture | None = None
    titled: bool = False
    """Whether it was given a title to print."""


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Deck(Entry):
    """A `deck`, of caves or of cards. Its `art` is its back."""

    holds: Literal["caves", "cards", ""] = ""
    """Empty if nothing is in it, and nothing is ever shuffled in."""
    secret: bool = False
    top_showing: bool = False
    row: int | None = 0
    """How many cards lie face up to be claimed: 0 with no row, and `None` for `row all`."""
    flavour: str = ""
    art: Picture | None = None

    @property
    def has_row(self) -> bool:
        """Whether any of its cards lie face up to be claimed."""
        return self.row != 0


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Flag(Entry):
    """A declared `flag`."""

    lasting: bool = False
    hidden: bool = False


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Passage(Entry):
    """A `paragraph`, or a reusable `effect`."""

    parameters: tuple[n.Name, ...] = ()
    body: n.Block = ()
    art: Picture | None = None
    """A paragraph's picture. Its line is not in `body`."""


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class ItemType(Entry):
    """A `good`, `resource` or `shared resource`."""

    plural: str | None = None
    """The plural id as written, if it is not the id with an `s`."""
    tags: tuple[str, ...] = ()
    flavour: str = ""
    icon: Picture | None = None
    limit: int | None = None
    """A gain past this many is lost."""
    can_be_offered: bool = False
    """Whether a resource has that line. Goods need none."""
    lasting: bool = False
    hidden: bool = False


@dataclass(frozen=True)
class Section:
    """Prose for the rulebook: a `section`, or with no title a pack's `introduction`."""

    title: str | None
    pack: str
    span: Span
    text: str


@dataclass(frozen=True)
class Goal:
    """A condition that a player must meet, after scoring, to be able to win."""

    title: str
    pack: str
    span: Span
    condition: n.Expr


@dataclass(frozen=True)
class Scenario:
    """A test written by a designer."""

    name: str
    pack: str
    span: Span
    lines: tuple[n.ScriptLine, ...]


@dataclass(frozen=True, eq=False, repr=False)
class Catalog:
    """The content of a game. It is immutable, so any number of games can share one.

    One built from faulty sources is fit only for further checks: it lacks broken declarations,
    and its unresolved names have an empty key.
    """

    sources: Sources
    rules: Rules
    cards: Mapping[str, Card]
    caves: Mapping[str, Cave]
    paragraphs: Mapping[str, Passage]
    effects: Mapping[str, Passage]
    items: Mapping[str, ItemType]
    decks: Mapping[str, Deck]
    flags: Mapping[str, Flag]
    """Only those declared with `flag`; any other is known by the key of its `Name` alone."""
    goals: tuple[Goal, ...]
    scenarios: tuple[Scenario, ...]
    files: Mapping[str, tuple[SourceFile, ...]]
    """Each pack's files as written, `change` and `remove` included, with names resolved."""
    spellings: Mapping[str, tuple[str, ...]]
    """The keys of all things and actions that an id, or a plural, can mean in any pack."""
    sections: tuple[Section, ...] = field(default=(), kw_only=True)
    """By pack: its introduction, then its sections in the order written."""

    def __repr__(self) -> str:
        return f"<Catalog of {', '.join(pack.id for pack in self.sources.packs)}>"

    @cached_property
    def entries(self) -> Mapping[str, Entry]:
        """Everything with an id, by key."""
        return {
            **self.cards,
            **self.caves,
            **self.paragraphs,
            **self.effects,
            **self.items,
            **self.decks,
            **self.flags,
        }

    @cached_property
    def fronts(self) -> Mapping[str, tuple[str, ...]]:
        """For each card that is an `other side`, the keys of the cards on whose reverse it is."""
        fronts: dict[str, tuple[str, ...]] = {}
        for key, card in self.cards.items():
            if card.other_side and not card.removed:
                fronts[card.other_side] = (*fronts.get(card.other_side, ()), key)
        return fronts

    def cards_in(self, deck: str) -> tuple[Card, ...]:
        """The cards that a deck starts with, one for each id."""
        cards = self.cards.values()
        return tuple(c for c in cards if c.kind == "card" and c.deck == deck and not c.removed)

    def language_of(self, pack: str) -> int:
        """The version of the language that a pack is written in."""
        return self.sources[pack].manifest.language

    def goods(self, tag: str | None = None) -> tuple[str, ...]:
        """The keys of the goods in play, or of those with a tag."""
        return tuple(
            key
            for key, item in self.items.items()
            if item.kind == "good" and (tag is None or tag in item.tags)
        )

    def lanterns_by_face(self, villager: Card) -> tuple[int, ...]:
        """The lanterns that a villager gives for each face of the die, from 1."""
        thresholds = villager.lanterns or tuple(self.rules.lanterns.items())
        return tuple(
            max((lanterns for roll, lanterns in thresholds if face >= roll), default=0)
            for face in DIE_FACES
        )

    def meanings(self, id: str, pack: str = "") -> tuple[str, ...]:
        """The keys that a folded id can mean to a player, those of the last pack first."""
        if not pack and id in ITEMS:
            return (ITEMS[id], *self.spellings.get(id, ()))
        keys = self.spellings.get(id, ())
        return tuple(key for key in keys if key.startswith(pack + ".")) if pack else keys

    def notation(self, key: str) -> str:
        """The shortest way to write `key` that cannot be taken for anything in another pack."""
        pack, id = pack_of(key), id_of(key)
        alone = all(pack_of(other) == pack for other in self.spellings.get(id, ()))
        return id if alone or not pack else f"{pack}.{id}"


Space = Literal["", "action", "flag", "cave"]
"""Actions, flags and numbered caves may share an id with something else in their pack."""


def make_key(pack: str, id: str, space: Space = "") -> str:
    """The key of a thing."""
    return f"{pack}.{space}:{id}" if space else f"{pack}.{id}"


def pack_of(key: str) -> str:
    """The id of the pack that a key belongs to, or nothing for a built-in one."""
    return key.rpartition(".")[0]


def id_of(key: str) -> str:
    """The id in a key."""
    return key.rpartition(".")[2].rpartition(":")[2]
