"""Cards as the engine runs them, and what a player's cards add up to. All of it is immutable."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias

from abdsl.diagnostics.model import Span
from abdsl.packs.catalog import Card
from abdsl.syntax import nodes as n

if TYPE_CHECKING:
    from abdsl.engine.state.position import Context, State

Op: TypeAlias = Callable[["State", "Context"], "Context | None"]
"""A compiled effect. It either finishes, or leaves the rest of its work on the state's stack.

One that names something for the lines after it returns the context in which they run.
"""
Value: TypeAlias = Callable[["State", "Context"], int]
"""A compiled amount or condition, or a set of cards. It changes nothing."""
Fits: TypeAlias = Callable[["State", "Context", "Spot"], bool]
"""Whether a card is one of a selection, wherever it is."""
Zone: TypeAlias = Literal["village", "offer", "reserved", "showing", "aside", "deck"]

NOWHERE = -1
HAMMERS, QUILLS = "with hammer", "with quill"


def traits_asked(selector: n.Selector) -> frozenset[str]:
    """The traits that a piece must have to fit `selector`."""
    tags = (f"tagged {tag.id}" for tag in selector.tags)
    skills = (f"with {skill.id}" for skill in selector.skills)
    decks = (f"from {selector.deck.key}",) if selector.deck else ()
    return frozenset({selector.noun, *tags, *skills, *decks})


@dataclass(frozen=True, slots=True, eq=False)
class Trigger:
    """A `when` or `at` ability. Any `action`, `items` or `cards` narrows its moment."""

    node: n.Trigger
    moment: str
    rival: bool
    action: str
    items: frozenset[str] | None
    cards: Fits | None
    condition: Value | None
    limit: n.Limit | None
    body: Op
    counter: str = ""
    """If it is set, this is no ability, but counts the event under that name for `times you`."""


@dataclass(frozen=True, slots=True, eq=False)
class Action:
    """An `action` ability. `body` begins by paying."""

    node: n.Action
    key: str
    workers: Value | None
    """Who may be sent; `None` for a free action."""
    allowed: Value
    """Its condition and costs, as far as they do not depend on who is sent."""
    allowed_once_sent: Value | None
    affordable: Value
    limit: n.Limit | None
    body: Op
    can_claim: Value | None = None
    """For an action that only claims: whether there is anything to claim."""


@dataclass(frozen=True, slots=True, eq=False)
class Discount:
    """What comes off a `refresh`, or off `buildings`, `villagers` or `cards` with `traits`."""

    node: n.Discount
    on: str
    traits: frozenset[str]
    amount: Value
    plain: int
    """The amount if it is always the same, and otherwise 0."""
    minds_worker: bool
    """Whether the amount may depend on who is sent."""
    minimum: Value | None = None
    cards: Fits | None = None
    """What else a card must be, beyond `traits`."""
    floor: int | None = None
    only: frozenset[int] | None = None
    """With `floor`: `minimum`, and the serials that fit `cards`, once they are worked out."""


@dataclass(frozen=True, slots=True, eq=False)
class Yield:
    """A line of beds, income or points that is more than a plain number."""

    node: n.Yield
    amount: Value


@dataclass(frozen=True, slots=True, eq=False)
class Proviso:
    """An ability that bends a rule of the game for its owner, while its `condition` holds.

    `rule` is a banned action; `be sent`, `be injured`, `rest` or `no bed` for some villagers; or
    `wage` or `party`. Any `action`, `items` or `cards` narrows a ban.
    """

    node: n.Ban | n.VillagerBan | n.NeedsNoBed | n.LaborEarns | n.SmallestParty
    rule: str
    condition: Value | None
    amount: Value | None = None
    """The number, or the set of villagers."""
    action: str = ""
    items: frozenset[str] | None = None
    cards: Fits | None = None


@dataclass(frozen=True, slots=True, eq=False)
class Change:
    """What one copy has gained or lost, or what a lasting block gives a player."""

    line: n.Grant | n.Strip | n.Lasting | n.NextTime
    source: str
    """The key of the card whose ability made it; empty if the book did."""
    context: Context
    """What the words of the line meant when it ran."""
    lasts: str
    until: Value | None
    gained: Piece
    """A blank that bears the new abilities, traits and lanterns."""
    turn_of: Value | None = None
    """The seat at whose next turn it ends, if that is not "you"."""


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Piece:
    """One copy of a card, compiled. When the copy changes, a new piece takes its `serial`.

    A tableau also holds stand-ins, with no key and no traits: for a card that is `gone`, for one
    that is `showing` on the table, and for a `lasting` block.
    """

    card: Card
    key: str = ""
    cost: int = 0
    row: str = ""
    """The row of buildings that it is sold from, if any."""
    needs_cave: bool = False
    is_villager: bool = False
    traits: frozenset[str] = frozenset()
    """Its key, the nouns that fit it, and `tagged x`, `with x` and `from x` for its deck."""
    lanterns: tuple[int, ...] = ()
    """By face of the die, from 0."""
    stock: tuple[tuple[str, int], ...] = ()
    renewing: tuple[tuple[str, int], ...] = ()
    plain: Mapping[str, int] = field(default_factory=dict)
    """Its beds, income and points that are plain numbers."""
    yields: tuple[Yield, ...] = ()
    discounts: tuple[Discount, ...] = ()
    triggers: tuple[Trigger, ...] = ()
    actions: tuple[Action, ...] = ()
    provisos: tuple[Proviso, ...] = ()
    needs: Value | None = None
    deck: str = ""
    serial: int = 0
    """Which copy it is, among all in the game. The printed original has none."""
    role: Literal["card", "gone", "showing", "lasting"] = "card"
    original: Piece | None = None
    first_side: Piece | None = None
    """If it has been flipped, the side with which it came into play."""
    changes: tuple[Change, ...] = ()

    def __repr__(self) -> str:
        return f"<piece {self.key or self.role}>"

    @property
    def printed(self) -> Piece:
        """The side that is up, as printed. All copies share it."""
        return self.original or self

    def numbered(self, serial: int) -> Piece:
        """A copy of it."""
        return replace(self, serial=serial, original=self.printed)

    def as_new(self) -> Piece:
        """The same copy as it goes back to a pile: first side up, and unchanged."""
        return (self.first_side or self.printed).numbered(self.serial)

    def in_deck(self, deck: str) -> Piece:
        """The same copy as a card of that deck."""
        traits = self.traits - {f"from {self.deck}"} | {f"from {deck}"}
        return replace(self, deck=deck, traits=traits)

    def gap(self) -> Piece:
        """What it leaves behind in a tableau. A die that it has rolled still counts."""
        return Piece(self.card, lanterns=self.lanterns, serial=self.serial, role="gone")

    def changed(self, changes: tuple[Change, ...]) -> Piece:
        """The same copy with these changes, in this order, in place of those that it has."""
        piece = self.printed.in_deck(self.deck) if self.deck else self.printed
        for change in changes:
            if isinstance(change.line, n.Strip):
                piece = piece._without(change.line.what)
            else:
                piece = piece._with(change.gained)
        return replace(
            piece,
            cost=self.cost,
            serial=self.serial,
            original=self.printed,
            first_side=self.first_side,
            changes=changes,
        )

    def _with(self, more: Piece) -> Piece:
        whats, held = (*self.plain, *more.plain), {action.key for action in self.actions}
        return replace(
            self,
            traits=self.traits | more.traits,
            lanterns=more.lanterns or self.lanterns,
            plain={what: self.plain.get(what, 0) + more.plain.get(what, 0) for what in whats},
            yields=self.yields + more.yields,
            discounts=self.discounts + more.discounts,
            triggers=self.triggers + more.triggers,
            actions=(*self.actions, *(each for each in more.actions if each.key not in held)),
            provisos=self.provisos + more.provisos,
        )

    def _without(self, what: str) -> Piece:
        if what == "lanterns":
            return replace(self, lanterns=(0,) * len(self.lanterns))
        if what == "skills":
            skills = {trait for trait in self.traits if trait.startswith("with ")}
            return replace(self, traits=self.traits - skills)
        return replace(
            self, plain={}, yields=(), discounts=(), triggers=(), actions=(), provisos=()
        )


BLANK = Piece(
    Card(key="", id="", pack="", kind="rule", title="", span=Span.start_of("")),
    lanterns=(0,) * 7,
    role="gone",
)
"""A stand-in for no card at all."""


class Spot(NamedTuple):
    """A card, and where it lies just now. `place` is its place in a village, or else its slot."""

    piece: Piece
    zone: Zone
    seat: int = NOWHERE
    place: int = NOWHERE
    row: str = ""


@dataclass(slots=True, eq=False)
class Tableau:
    """A player's cards by place, indexed for the questions that the rules ask most.

    It is never changed once it is made, so copies of a game share it. It is not `frozen` only
    because that makes a new one slow to build.
    """

    pieces: tuple[Piece, ...] = ()
    having: dict[str, int] = field(default_factory=dict)
    """The set of cards with each trait."""
    plain: dict[str, int] = field(default_factory=lambda: {"beds": 0, "income": 0, "points": 0})
    renewing: tuple[tuple[tuple[int, str], int], ...] = ()
    yields: tuple[tuple[int, Yield], ...] = ()
    discounts: Mapping[str, tuple[tuple[int, Discount], ...]] = field(default_factory=dict)
    triggers: tuple[tuple[int, Trigger], ...] = ()
    actions: tuple[tuple[int, Action], ...] = ()
    provisos: tuple[tuple[int, Proviso], ...] = ()
    heard: frozenset[str] = frozenset()
    """The moments of its triggers."""
    builders: int = 0
    trainers: int = 0
    """With `builders`, the two sets of `having` that every turn asks for."""

    @classmethod
    def of(cls, pieces: tuple[Piece, ...]) -> Tableau:
        """The tableau of these pieces. Rules and showing cards come first, then the oldest."""
        new = cls(pieces)
        for place in sorted(range(len(pieces)), key=lambda at: not _is_a_rule(pieces[at])):
            new._index(place, pieces[place])
        return new

    def plus(self, piece: Piece) -> Tableau:
        """This tableau with one more card."""
        new = Tableau(
            (*self.pieces, piece),
            self.having.copy(),
            self.plain,
            self.renewing,
            self.yields,
            self.discounts,
            self.triggers,
            self.actions,
            self.provisos,
            self.heard,
        )
        new._index(len(self.pieces), piece)
        return new

    def putting(self, place: int, piece: Piece) -> Tableau:
        """This tableau with another piece at a place."""
        return Tableau.of((*self.pieces[:place], piece, *self.pieces[place + 1 :]))

    def _index(self, place: int, piece: Piece) -> None:
        card, having = 1 << place, self.having
        for trait in piece.traits:
            having[trait] = having.get(trait, 0) | card
        self.builders, self.trainers = having.get(HAMMERS, 0), having.get(QUILLS, 0)
        if piece.plain:
            self.plain = self.plain.copy()
            for what, amount in piece.plain.items():
                self.plain[what] += amount
        for good, amount in piece.renewing:
            self.renewing += (((place, good), amount),)
        for line in piece.yields:
            self.yields += ((place, line),)
        for discount in piece.discounts:
            earlier = self.discounts.get(discount.on, ())
            self.discounts = {**self.discounts, discount.on: (*earlier, (place, discount))}
        for trigger in piece.triggers:
            self.triggers += ((place, trigger),)
            self.heard |= {trigger.moment}
        for action in piece.actions:
            self.actions += ((place, action),)
        for proviso in piece.provisos:
            self.provisos += ((place, proviso),)


def _is_a_rule(piece: Piece) -> bool:
    return piece.role == "showing" or (piece.role == "card" and piece.card.kind == "rule")
