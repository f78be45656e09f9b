"""Cards as the engine runs them, and what a player's cards add up to. All of it is immutable."""

from __future__ import annotations

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, TypeAlias

from abdsl.packs.catalog import Card
from abdsl.syntax import nodes as n

if TYPE_CHECKING:
    from abdsl.engine.state.position import Context, State

Op: TypeAlias = Callable[["State", "Context"], None]
"""A compiled effect. It either finishes, or leaves the rest of its work on the state's stack."""
Value: TypeAlias = Callable[["State", "Context"], int]
"""A compiled amount or condition, or a set of cards. It changes nothing."""

HAMMERS, QUILLS = "with hammer", "with quill"


def traits_asked(selector: n.Selector) -> frozenset[str]:
    """The traits that a piece must have to fit `selector`."""
    tags = (f"tagged {tag.id}" for tag in selector.tags)
    return frozenset({selector.noun, *tags, *(f"with {skill.id}" for skill in selector.skills)})


@dataclass(frozen=True, slots=True, eq=False)
class Trigger:
    """A `when` or `at` ability. Any `action`, `items` or `cards` narrows its moment."""

    node: n.Trigger
    moment: str
    rival: bool
    action: str
    items: frozenset[str] | None
    cards: Value | None
    condition: Value | None
    limit: n.Limit | None
    body: Op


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


@dataclass(frozen=True, slots=True, eq=False)
class Discount:
    """What comes off the price of a `refresh`, or of `buildings` or `villagers` with `traits`."""

    node: n.Discount
    on: str
    traits: frozenset[str]
    amount: Value
    plain: int
    """The amount if it is always the same, and otherwise 0."""
    minds_worker: bool
    """Whether the amount may depend on who is sent."""


@dataclass(frozen=True, slots=True, eq=False)
class Yield:
    """A line of beds, income or points that is more than a plain number."""

    node: n.Yield
    amount: Value


@dataclass(frozen=True, slots=True, eq=False, repr=False)
class Piece:
    """A card, compiled. All its copies are this one object."""

    card: Card
    key: str
    cost: int
    row: str
    """The row that it is sold from, if any."""
    needs_cave: bool
    is_villager: bool
    traits: frozenset[str]
    """Its key, the nouns that fit it, `tagged x` for each tag and `with x` for each skill."""
    lanterns: tuple[int, ...]
    """By face of the die, from 0."""
    stock: tuple[tuple[str, int], ...]
    renewing: tuple[tuple[str, int], ...]
    plain: Mapping[str, int]
    """Its beds, income and points that are plain numbers."""
    yields: tuple[Yield, ...]
    discounts: tuple[Discount, ...]
    triggers: tuple[Trigger, ...]
    actions: tuple[Action, ...]

    def __repr__(self) -> str:
        return f"<piece {self.key}>"


@dataclass(slots=True, eq=False)
class Tableau:
    """A player's cards by place, indexed for the questions that the rules ask most.

    It is never changed, so copies of a game share it. It is not `frozen` only because that makes
    a new one slow to build.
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
    heard: frozenset[str] = frozenset()
    """The moments of its triggers."""
    builders: int = 0
    trainers: int = 0
    """With `builders`, the two sets of `having` that every turn asks for."""

    def plus(self, piece: Piece) -> Tableau:
        """This tableau with one more card."""
        place, having = len(self.pieces), self.having.copy()
        card = 1 << place
        for trait in piece.traits:
            having[trait] = having.get(trait, 0) | card
        new = Tableau(
            (*self.pieces, piece),
            having,
            self.plain,
            self.renewing,
            self.yields,
            self.discounts,
            self.triggers,
            self.actions,
            self.heard,
            having.get(HAMMERS, 0),
            having.get(QUILLS, 0),
        )
        if piece.plain:
            new.plain = self.plain.copy()
            for what, amount in piece.plain.items():
                new.plain[what] += amount
        for good, amount in piece.renewing:
            new.renewing += (((place, good), amount),)
        for line in piece.yields:
            new.yields += ((place, line),)
        for discount in piece.discounts:
            earlier = new.discounts.get(discount.on, ())
            new.discounts = {**new.discounts, discount.on: (*earlier, (place, discount))}
        for trigger in piece.triggers:
            new.triggers += ((place, trigger),)
            new.heard |= {trigger.moment}
        for action in piece.actions:
            new.actions += ((place, action),)
        return new
