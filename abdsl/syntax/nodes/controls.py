"""Effects that open blocks. Each shows them in `blocks`, and is listed in `Control`.

In a block that runs later or is held as abilities, `this`, `that`, `that rival`, `the owner`,
parameters and names keep the meaning that they had when the line ran, except where the block or
the event of an ability in it gives them a new one.
"""

from __future__ import annotations

from typing import TYPE_CHECKING, Literal, TypeAlias

from abdsl.syntax import kinds
from abdsl.syntax.nodes.base import Inner, Name, Node, expects, node
from abdsl.syntax.nodes.primitives import Primitive
from abdsl.syntax.nodes.terms import (
    Best,
    Duration,
    Event,
    Expr,
    Item,
    Player,
    Selector,
    Share,
    Some,
    Target,
)
from abdsl.syntax.nodes.traits import OWN_TURN, PASSING, ROLLING, Moves, Need, Traits

if TYPE_CHECKING:
    from abdsl.syntax.nodes.abilities import Ability, Granted, Limit

WITH_A_PARTY = ROLLING | Need.STORY | Need.EXPEDITION
"""What a block has for which villagers were sent."""
_ANSWERING = Need.ASKING | Need.SKIPPING

# Deciding


@node
class Branch(Node):
    """One arm of an `if`; that of `else` has no condition."""

    condition: Expr | None = expects(kinds.CONDITION)
    body: Block


@node
class If(Node):
    """`if`, with its `else if` and `else` arms."""

    branches: tuple[Branch, ...]

    traits = Traits()

    @property
    def blocks(self) -> tuple[Inner, ...]:
        return tuple(Inner(branch.body, "maybe") for branch in self.branches)


@node
class Choice(Node):
    """One answer to a question."""

    label: str
    costs: tuple[Share, ...] = expects(kinds.SPENT)
    condition: Expr | None = expects(kinds.CONDITION)
    body: Block

    @property
    def is_free(self) -> bool:
        """Whether anyone can take it: it has no cost and no condition."""
        return not (self.costs or self.condition)


@node
class Question(Node):
    """Adjacent choices."""

    choices: tuple[Choice, ...]

    @property
    def traits(self) -> Traits:
        needs = Need.ASKING if any(choice.is_free for choice in self.choices) else _ANSWERING
        pays = any(choice.costs for choice in self.choices)
        return Traits(needs, Moves.ITEMS if pays else Moves.NOTHING, asks=True)

    @property
    def blocks(self) -> tuple[Inner, ...]:
        return tuple(Inner(choice.body, "maybe") for choice in self.choices)


@node
class May(Node):
    """`may:` and `may pay 1 coin:`. Only a yes counts against a `limit`, which each card keeps."""

    costs: tuple[Share, ...] = expects(kinds.SPENT)
    body: Block
    limit: Limit | None = None

    @property
    def traits(self) -> Traits:
        needs = Need.ASKING | Need.THIS_CARD if self.limit else Need.ASKING
        return Traits(needs, Moves.ITEMS if self.costs else Moves.NOTHING, asks=True)

    @property
    def blocks(self) -> tuple[Inner, ...]:
        return (Inner(self.body, "maybe"),)


# Dice and parties


@node
class Case(Node):
    """The faces `low` to `high` of a `roll`."""

    low: int
    high: int
    body: Block


@node
class Roll(Node):
    """One die, and what each face does."""

    cases: tuple[Case, ...]

    traits = Traits(chance=True)

    @property
    def blocks(self) -> tuple[Inner, ...]:
        return tuple(Inner(case.body, "maybe") for case in self.cases)


@node
class Tier(Node):
    """`explore 3:`."""

    lanterns: int
    body: Block


@node
class Outcome(Node):
    """`success:` or `failure:`."""

    body: Block


@node
class Test(Node):
    """Adjacent tiers, in the order written, with their outcomes."""

    __test__ = False  # not a pytest class

    tiers: tuple[Tier, ...]
    success: Outcome | None
    failure: Outcome | None

    traits = Traits(Need.STORY, Moves.DICE | Moves.VILLAGERS | Moves.PLAY, asks=True, chance=True)

    @property
    def blocks(self) -> tuple[Inner, ...]:
        parts = (self.success, *self.tiers, self.failure)
        return tuple(Inner(part.body, "maybe") for part in parts if part)


@node
class Sends(Node):
    """`sends 2 [or more] villagers`."""

    count: int
    or_more: bool
    selector: Selector = expects(kinds.VILLAGER)


@node
class MaySend(Node):
    """`may send 2 or more villagers:`; the block runs as that of an action with `sends` would."""

    sends: Sends
    body: Block

    traits = Traits(Need.ASKING, Moves.VILLAGERS, asks=True)

    @property
    def blocks(self) -> tuple[Inner, ...]:
        return (Inner(self.body, "maybe", WITH_A_PARTY, Need.CANCELLING | Need.DICE),)


# Players


@node
class ForEach(Node):
    """A block run with someone else as "you": `for each rival`, `for the next player`.

    With `secret` (`for each player in secret`), nobody sees an answer until all have answered.
    """

    who: Literal["rival", "player", "that rival", "next player", "owner"]
    body: Block
    secret: bool = False

    @property
    def player(self) -> Player | None:
        """The one player whom it is for, unless it is for each rival or player."""
        return None if self.who == "rival" or self.who == "player" else Player(self.span, self.who)

    @property
    def traits(self) -> Traits:
        return self.player.traits if self.player else Traits()

    @property
    def blocks(self) -> tuple[Inner, ...]:
        runs: Literal["once", "repeatedly"] = "once" if self.player else "repeatedly"
        return (Inner(self.body, runs, withholds=OWN_TURN, other_player=True),)


@node
class PickRival(Node):
    """`pick a rival [with most COUNT]:` or `… with fewest COUNT`; never both."""

    most: Expr | None = expects(kinds.AMOUNT)
    body: Block
    fewest: Expr | None = expects(kinds.AMOUNT, default=None)

    traits = Traits(asks=True)

    @property
    def blocks(self) -> tuple[Inner, ...]:
        return (Inner(self.body, "maybe", Need.THAT_RIVAL),)


@node
class PickPlayer(Node):
    """`pick a player [with most|fewest COUNT]:`, you included, who is "you" in the block."""

    most: Expr | None = expects(kinds.AMOUNT)
    body: Block
    fewest: Expr | None = expects(kinds.AMOUNT, default=None)

    traits = Traits(asks=True)

    @property
    def blocks(self) -> tuple[Inner, ...]:
        return (Inner(self.body, "once", withholds=OWN_TURN, other_player=True),)


# Picking and naming


@node
class PickGood(Node):
    """`pick a good [you own]:`; in the block, `that` is the item."""

    among: Item = expects(kinds.GOODS)
    body: Block
    owned: bool = True

    traits = Traits(asks=True)

    @property
    def blocks(self) -> tuple[Inner, ...]:
        return (Inner(self.body, "maybe", Need.THAT_ITEM),)


@node
class PickCard(Node):
    """`pick a [random] SELECTION [as hero]:`, skipped if there is none.

    In the block the card is `that`; or with a `name` it is `Picked`, and `that` stays as it was.
    `pick the dearest SELECTION:` has a `best` (over the same selector), and asks nothing.
    """

    random: bool
    selector: Selector
    name: Name | None
    body: Block
    best: Best | None = None

    @property
    def traits(self) -> Traits:
        return Traits(asks=not (self.random or self.best), chance=self.random)

    @property
    def blocks(self) -> tuple[Inner, ...]:
        return (Inner(self.body, "maybe", *_naming(self.selector, self.name)),)

    @property
    def binds(self) -> Name | None:
        return self.name


@node
class ForEachCard(Node):
    """`for each SELECTION [as hero]:`, oldest first, over a list that is fixed beforehand."""

    selector: Selector
    name: Name | None
    body: Block

    traits = Traits()

    @property
    def blocks(self) -> tuple[Inner, ...]:
        return (Inner(self.body, "repeatedly", *_naming(self.selector, self.name)),)

    @property
    def binds(self) -> Name | None:
        return self.name


def _naming(selector: Selector, name: Name | None) -> tuple[Need, Need]:
    """What a block about a card is given, and what is withheld from it."""
    if name:
        return Need.NOTHING, Need.NOTHING
    villager = Need.THAT_VILLAGER if selector.noun == "villagers" else Need.NOTHING
    return Need.THAT_CARD | villager, Need.THAT_VILLAGER


@node
class PickNumber(Node):
    """`pick a number from 0 to coins as bid:`, a `Variable`. An empty range skips the block."""

    low: Expr = expects(kinds.AMOUNT)
    high: Expr = expects(kinds.AMOUNT)
    name: Name
    body: Block

    traits = Traits(Need.ASKING, asks=True)

    @property
    def blocks(self) -> tuple[Inner, ...]:
        return (Inner(self.body, "maybe"),)

    @property
    def binds(self) -> Name:
        return self.name


# Time


@node
class Grant(Node):
    """`TARGET gains [this round]:`. In the block `this` is the copy that gains."""

    target: Target = expects(kinds.CARD)
    duration: Duration
    body: tuple[Granted, ...]

    traits = Traits(moves=Moves.ABILITIES)

    @property
    def blocks(self) -> tuple[Inner, ...]:
        # Only a selection says what it is; for any other target, the checks must work that out.
        is_other = isinstance(self.target, Some | Best) and self.target.selector.noun != "villagers"
        this = Need.THIS_CARD if is_other else Need.THIS_CARD | Need.THIS_VILLAGER
        return (Inner(self.body, "as abilities", this | _ANSWERING, PASSING | Need.THIS_VILLAGER),)


@node
class Lasting(Node):
    """`this round:`, `from now on:` and the like: abilities that "you" have for that long."""

    duration: Duration
    body: tuple[Ability, ...]

    traits = Traits(moves=Moves.ABILITIES)

    @property
    def blocks(self) -> tuple[Inner, ...]:
        return (Inner(self.body, "as abilities", _ANSWERING, PASSING),)


@node
class Later(Node):
    """`in 3 rounds:`, at the start of that round. `next round:` is 1, and so is any fewer."""

    rounds: Expr = expects(kinds.AMOUNT)
    body: Block

    traits = Traits(moves=Moves.ABILITIES)

    @property
    def blocks(self) -> tuple[Inner, ...]:
        return (Inner(self.body, "later", _ANSWERING, PASSING),)


@node
class NextTime(Node):
    """`next time you explore:`, `next time a rival builds:`. It runs once."""

    event: Event
    body: Block

    traits = Traits(moves=Moves.ABILITIES)

    @property
    def blocks(self) -> tuple[Inner, ...]:
        return (Inner(self.body, "later", self.event.gives | _ANSWERING, PASSING),)


Control: TypeAlias = (
    If
    | Question
    | May
    | Roll
    | Test
    | MaySend
    | ForEach
    | PickRival
    | PickPlayer
    | PickGood
    | PickCard
    | ForEachCard
    | PickNumber
    | Grant
    | Lasting
    | Later
    | NextTime
)
Effect: TypeAlias = Primitive | Control
Block: TypeAlias = tuple[Effect, ...]


def blocks_of(line: Node) -> tuple[Block, ...]:
    """The blocks of effects below a line; for a block of abilities, those of each ability."""
    found: list[Block] = []
    for inner in line.blocks:
        if inner.runs == "as abilities":
            found.extend(block for ability in inner.lines for block in blocks_of(ability))
        else:
            found.append(inner.lines)
    return tuple(found)
