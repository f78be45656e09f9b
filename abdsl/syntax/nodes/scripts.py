"""Moves, the lines of a scenario, and declarations."""

from __future__ import annotations

from typing import Literal, TypeAlias

from abdsl.syntax import kinds
from abdsl.syntax.nodes.base import Inner, Name, Node, expects, node
from abdsl.syntax.nodes.controls import Block
from abdsl.syntax.nodes.terms import Expr
from abdsl.syntax.vocabulary import SEAT


@node
class Mention(Node):
    """`mason` or `mason@2` in a move."""

    name: Name
    nth: int | None = None


@node
class MovePart(Node):
    """One of the comma-separated parts of `harvest`, `pick` or `rest`."""

    subject: Mention
    source: Mention | None = None  # `from CARD`
    worker: Mention | None = None  # `with VILLAGER`
    means: Literal["potion", "cider", "bed"] | None = None

    @property
    def seat(self) -> int | None:
        """The 2 of `pick scribe from p2`, unless `p2` has been resolved as the id of a card."""
        name = self.source and self.source.name
        is_seat = name and not (name.key or name.pack) and SEAT.fullmatch(name.id)
        return int(name.id[1:]) if name and is_seat else None


@node
class Move(Node):
    """A move in the notation. Which fields are set depends on the verb.

    `pick 3` has a `number` and no parts: it answers `pick a number`, or names a numbered cave. Any
    other `pick` has parts, whether the cards are yours, in hand, on offer, reserved or just drawn.
    """

    verb: str
    subject: Mention | None = None
    villagers: tuple[Mention, ...] = ()
    parts: tuple[MovePart, ...] = ()
    number: int | None = None  # a price, an amount, a seat from 1, or a choice from 1
    text: str | None = None  # a choice's label, or a row


@node
class Setting(Node):
    """`players 3`, `round 7`, `chapter 2`, `seed 1`."""

    what: Literal["players", "round", "chapter", "seed"]
    value: int


@node
class Given(Node):
    """Effects for a player that ask nothing and set off nothing. Seats count from 1."""

    seat: int
    body: Block

    @property
    def blocks(self) -> tuple[Inner, ...]:
        return (Inner(self.body, "once"),)


@node
class Stack(Node):
    """Puts cards first in a row or deck. The pile "deck" is the declared `deck`."""

    pile: Literal["houses", "outposts", "keys", "villagers", "caves", "deck"]
    cards: tuple[Name, ...]
    deck: Name | None = None


@node
class Dice(Node):
    """The next rolls."""

    rolls: tuple[int, ...]


@node
class Play(Node):
    """A move that must be legal, or with `refused` one that must not be."""

    seat: int
    move: Move
    refused: bool


@node
class Expect(Node):
    """A condition that must hold."""

    seat: int
    condition: Expr = expects(kinds.CONDITION)


@node
class NextGame(Node):
    """`next game`: after the final score, the next chapter of a campaign begins."""


ScriptLine: TypeAlias = Setting | Given | Stack | Dice | Play | Expect | NextGame


# Declarations


@node
class Declaration(Node):
    """Anything written at the left margin.

    `kind` is its keywords (`star house`, `paragraph`, `change`). Scenarios, goals and sections
    have a title and no name, and an `introduction` has neither.
    `body` holds properties, effects, script lines or a goal's one condition. A
    `broken` declaration had a slip in it: its id still counts, and nothing else about it does.
    """

    kind: str
    name: Name | None
    title: str | None
    parameters: tuple[Name, ...] = ()
    body: tuple[Node, ...] = ()
    broken: bool = False
    lasting: bool = False
    """`lasting flag` and `lasting [shared] resource`, whose `kind` lacks that word."""
