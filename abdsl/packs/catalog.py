"""Everything that a set of packs declares, with changes applied and every name resolved.

Things refer to each other by key. A key is opaque, unique among all kinds of thing, and for most
of them reads `pack.id`. Each mapping is in the order that the game uses: by pack, then by id.
"""

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Literal

from abdsl.diagnostics.model import Span
from abdsl.packs.rules import Rules
from abdsl.packs.sources import Sources
from abdsl.syntax import nodes as n
from abdsl.syntax.parser import SourceFile
from abdsl.syntax.vocabulary import DIE_FACES, ITEMS

BUYABLE_KINDS = ("house", "star house", "key house", "outpost")
BUILDING_KINDS = (*BUYABLE_KINDS, "starting house", "special house", "special outpost")
VILLAGER_KINDS = ("villager", "starting villager", "special villager")
SPECIAL_KINDS = ("special house", "special outpost", "special villager")
ITEM_KINDS = ("good", "resource", "shared resource")

KINDS_OF_NOUN: Mapping[n.Noun, tuple[str, ...]] = {
    "buildings": BUILDING_KINDS,
    "houses": tuple(kind for kind in BUILDING_KINDS if kind.endswith("house")),
    "plain houses": ("house",),
    "star houses": ("star house",),
    "key houses": ("key house",),
    "outposts": ("outpost", "special outpost"),
    "villagers": VILLAGER_KINDS,
}


@dataclass(frozen=True)
class Picture:
    """A file named by `art` or `icon`, and the pack whose line names it."""

    file: str
    pack: str
    span: Span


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
    """A building, a villager, or a `rule`, which is a card that every player has."""

    flavour: str = ""
    cost: int | None = None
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

    def matches(self, selector: n.Selector) -> bool:
        """Whether the printed card fits `selector`; its area and tokens are a matter of play."""
        return (
            self.kind in KINDS_OF_NOUN[selector.noun]
            and all(tag.id in self.tags for tag in selector.tags)
            and all(skill.id in self.skills for skill in selector.skills)
        )


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Cave(Entry):
    """A cave card. `deck` is the key of its deck, and empty for the ordinary one."""

    faces: tuple[str, ...] = ("",) * 6
    """The key of the paragraph for each face of the die, from 1."""
    deck: str = ""
    copies: int = 1
    flavour: str = ""
    art: Picture | None = None


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class Passage(Entry):
    """A `paragraph`, or a reusable `effect`."""

    parameters: tuple[n.Name, ...] = ()
    body: n.Block = ()


@dataclass(frozen=True, eq=False, repr=False, kw_only=True)
class ItemType(Entry):
    """A `good`, `resource` or `shared resource`."""

    plural: str | None = None
    """The plural id as written, if it is not the id with an `s`."""
    tags: tuple[str, ...] = ()
    flavour: str = ""
    icon: Picture | None = None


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
    decks: Mapping[str, Entry]
    flags: Mapping[str, Entry]
    """Only those declared with `flag`; any other is known by the key of its `Name` alone."""
    goals: tuple[Goal, ...]
    scenarios: tuple[Scenario, ...]
    files: Mapping[str, tuple[SourceFile, ...]]
    """Each pack's files as written, `change` and `remove` included, with names resolved."""
    spellings: Mapping[str, tuple[str, ...]]
    """The keys of all things and actions that an id, or a plural, can mean in any pack."""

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
