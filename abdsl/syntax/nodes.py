"""The typed tree.

The parser builds it with every `Name.key` empty. `abdsl.packs` rebuilds it with the keys filled
in, and everything downstream sees only that form. A node's span is its own line, never the block
below it, and takes no part in equality: two trees are equal when they mean the same.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Literal, TypeAlias, TypeVar, dataclass_transform

from abdsl.diagnostics.model import Span

_T = TypeVar("_T")
_N = TypeVar("_N", bound="Node")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def _node(cls: type[_T]) -> type[_T]:
    return dataclass(frozen=True)(cls)


@_node
class Node:
    """Anything that was written somewhere."""

    span: Span = field(compare=False, repr=False)


@_node
class Name(Node):
    """An id where it is used or declared.

    `id` and `pack` are folded, so that case and Unicode form do not matter. `key` is `pack.id` of
    the thing meant, a bare word for something built in (see `Item` and `Event`), and stays empty
    for tags, skills and names that could not be resolved.
    """

    id: str
    pack: str = ""
    text: str = field(default="", compare=False, repr=False)
    key: str = ""


# Things that effects name

Area: TypeAlias = Literal["ready", "exhausted", "injured", "sent"]
Noun: TypeAlias = Literal[
    "buildings", "houses", "plain houses", "star houses", "key houses", "outposts", "villagers"
]


@_node
class Item(Node):
    """Something counted. Built-in keys are in `abdsl.syntax.vocabulary.ITEMS`, plus `that`."""

    name: Name
    tag: Name | None = None  # `good tagged rare`


@_node
class Selector(Node):
    """Cards of a kind, and as an amount how many of them the player owns.

    The parser puts every `with X` in `skills`; resolving moves the resources to `tokens`.
    """

    noun: Noun
    area: Area | None = None
    tags: tuple[Name, ...] = ()
    skills: tuple[Name, ...] = ()
    tokens: tuple[Name, ...] = ()


@_node
class Quantity(Node):
    """`2 coins`, `1 coin per outpost`; an amount of `None` is `all`."""

    amount: Expr | None
    item: Item


@_node
class Either(Node):
    """`1 rope or 1 paper`."""

    options: tuple[Quantity, ...]


@_node
class NamedCard(Node):
    """A card given by its id: in `gain`, or as a target."""

    card: Name


@_node
class Pronoun(Node):
    """`this` is the card that holds the ability, `that` the one just built or trained."""

    word: Literal["this", "that"]


@_node
class Some(Node):
    """`2 villagers`; an amount of `None` is `all`."""

    amount: Expr | None
    selector: Selector


Share: TypeAlias = Quantity | Either | NamedCard
Target: TypeAlias = Pronoun | NamedCard | Some


# Amounts


@_node
class Number(Node):
    """A whole number, also written `a` or `an`."""

    value: int


@_node
class Parameter(Node):
    """An argument of the enclosing `effect`, by position."""

    name: Name
    index: int


@_node
class Count(Node):
    """How many of an item the player has, or with `kinds` how many different ones."""

    item: Item
    place: Literal["owned", "spare", "advanced"] = "owned"
    kinds: bool = False


@_node
class Measure(Node):
    """A number that the game works out."""

    what: Literal["round", "players", "income", "beds", "empty caves", "score"]


@_node
class Tokens(Node):
    """`ghosts on this`."""

    resource: Item
    target: Pronoun | NamedCard | Selector


@_node
class SlotPoints(Node):
    """`points of slot 3`."""

    slot: Expr


@_node
class Arithmetic(Node):
    """Two amounts combined. Division rounds down, and by zero gives 0."""

    operator: Literal["+", "-", "*", "/", "min", "max"]
    left: Expr
    right: Expr


@_node
class Negative(Node):
    """A leading minus. Before a plain number it is part of the `Number`."""

    operand: Expr


@_node
class Per(Node):
    """`amount per every count`, which is `amount * (count // every)`."""

    amount: Expr
    every: int
    count: Expr


Amount: TypeAlias = (
    Number
    | Parameter
    | Count
    | Measure
    | Selector
    | Tokens
    | SlotPoints
    | Arithmetic
    | Negative
    | Per
)


# Conditions


@_node
class Comparison(Node):
    """Two amounts compared."""

    operator: Literal["==", "!=", "<", "<=", ">", ">="]
    left: Expr
    right: Expr


@_node
class Logic(Node):
    """Two conditions joined."""

    operator: Literal["and", "or"]
    left: Expr
    right: Expr


@_node
class Not(Node):
    """A condition turned round."""

    operand: Expr


@_node
class Has(Node):
    """`any fish`, `no outposts`, `most coins` (nobody has more)."""

    how: Literal["any", "no", "most"]
    count: Expr


@_node
class Owns(Node):
    """`owns mill`."""

    card: Name


@_node
class Available(Node):
    """`owl is available`: a copy of that special card is left."""

    card: Name


@_node
class Remembers(Node):
    """`remembers bell`, `anyone remembers bell`."""

    flag: Name
    anyone: bool = False


@_node
class IsIn(Node):
    """`this is sent`, `scout is injured`."""

    target: Pronoun | NamedCard
    area: Area


@_node
class Wins(Node):
    """True for a winner, once the game is over."""


Condition: TypeAlias = Comparison | Logic | Not | Has | Owns | Available | Remembers | IsIn | Wins
Expr: TypeAlias = Amount | Condition


# Effects


@_node
class Prose(Node):
    """Adjacent `>` lines, joined; paragraphs are separated by one empty line."""

    text: str


@_node
class Gain(Node):
    """`gain 2 coins, 1 fish`."""

    items: tuple[Share, ...]


@_node
class Lose(Node):
    """`lose 2 coins`: as much as there is."""

    items: tuple[Share, ...]


@_node
class Advance(Node):
    """`advance 2 fish`: from the supply to the track."""

    goods: tuple[Share, ...]


@_node
class Shift(Node):
    """Moves villagers from one area to another."""

    verb: Literal["injure", "heal", "exhaust", "ready"]
    target: Target


@_node
class Branch(Node):
    """One arm of an `if`; that of `else` has no condition."""

    condition: Expr | None
    body: Block


@_node
class If(Node):
    """`if`, with its `else if` and `else` arms."""

    branches: tuple[Branch, ...]


@_node
class Choice(Node):
    """One answer to a question."""

    label: str
    costs: tuple[Share, ...]
    condition: Expr | None
    body: Block

    @property
    def is_free(self) -> bool:
        """Whether anyone can take it: it has no cost and no condition."""
        return not (self.costs or self.condition)


@_node
class Question(Node):
    """Adjacent choices."""

    choices: tuple[Choice, ...]


@_node
class May(Node):
    """`may:` and `may pay 1 coin:`."""

    costs: tuple[Share, ...]
    body: Block


@_node
class Case(Node):
    """The faces `low` to `high` of a `roll`."""

    low: int
    high: int
    body: Block


@_node
class Roll(Node):
    """One die, and what each face does."""

    cases: tuple[Case, ...]


@_node
class ForEach(Node):
    """A block run with someone else as "you"."""

    who: Literal["rival", "player", "that rival"]
    body: Block


@_node
class Remember(Node):
    """`remember bell`, or with `forget` set, `forget bell`."""

    flag: Name
    forget: bool = False


@_node
class Do(Node):
    """Runs a named effect."""

    effect: Name
    arguments: tuple[Expr, ...]


@_node
class Nothing(Node):
    """Does nothing, on purpose."""


@_node
class Tier(Node):
    """`explore 3:`."""

    lanterns: int
    body: Block


@_node
class Outcome(Node):
    """`success:` or `failure:`."""

    body: Block


@_node
class Test(Node):
    """Adjacent tiers, in the order written, with their outcomes."""

    __test__ = False  # not a pytest class

    tiers: tuple[Tier, ...]
    success: Outcome | None
    failure: Outcome | None


@_node
class Settle(Node):
    """`succeed` or `fail`."""

    success: bool


@_node
class Goto(Node):
    """Goes on in another paragraph and does not return."""

    paragraph: Name


@_node
class Explore(Node):
    """`explore lake`: a whole exploration from that deck."""

    deck: Name


@_node
class Recruit(Node):
    """`build a house …` and `train a villager …`: buying from the market with no worker."""

    verb: Literal["build", "train"]
    selector: Selector
    cheapest: bool
    at_most: Expr | None
    free: bool


@_node
class Harvest(Node):
    """`harvest 2 goods`, with no worker."""

    goods: Quantity


@_node
class Refresh(Node):
    """Deals a row again, for no coin."""

    row: Literal["houses", "outposts"]


@_node
class PickRival(Node):
    """`pick a rival [with most COUNT]:`."""

    most: Expr | None
    body: Block


@_node
class Transfer(Node):
    """`give … to that rival` and `take … from that rival`."""

    verb: Literal["give", "take"]
    items: tuple[Share, ...]


@_node
class PickGood(Node):
    """`pick a good you own:`; in the block, `that` is the item."""

    among: Item
    body: Block


@_node
class MoveTokens(Node):
    """`put 1 ghost on this` and `take 1 ghost from this`."""

    verb: Literal["put", "take"]
    tokens: Quantity
    target: Target


@_node
class Cancel(Node):
    """Calls off the action that villagers were just sent to."""


@_node
class EndGame(Node):
    """Makes this round the last."""


Effect: TypeAlias = (
    Prose
    | Gain
    | Lose
    | Advance
    | Shift
    | If
    | Question
    | May
    | Roll
    | ForEach
    | Remember
    | Do
    | Nothing
    | Test
    | Settle
    | Goto
    | Explore
    | Recruit
    | Harvest
    | Refresh
    | PickRival
    | Transfer
    | PickGood
    | MoveTokens
    | Cancel
    | EndGame
)
Block: TypeAlias = tuple[Effect, ...]


# Abilities

Moment: TypeAlias = Literal[
    "built",
    "recruited",
    "explore",
    "succeed",
    "fail",
    "build",
    "train",
    "harvest",
    "labor",
    "buy",
    "sell",
    "pass",
    "gain",
    "use",
    "sent",
    "before sent",
    "roll",
    "setup",
    "round start",
    "round end",
    "game end",
]


@_node
class Event(Node):
    """What sets off an ability.

    `subject` narrows it: a selector for `build` and `train`, an item for `harvest` and `gain`, an
    action for `use`, `sent` and `before sent` (a built-in action's key is its bare name).
    """

    moment: Moment
    subject: Selector | Item | Name | None = None
    rival: bool = False


@_node
class Limit(Node):
    """`2 times per round`; `times` of `None` is `any number of times`."""

    times: int | None
    per: Literal["turn", "round", "game"]


@_node
class Sends(Node):
    """`sends 2 [or more] villagers`."""

    count: int
    or_more: bool
    selector: Selector


@_node
class Yield(Node):
    """A line of `beds`, `income` or `points`."""

    what: Literal["beds", "income", "points"]
    amount: Expr
    condition: Expr | None


@_node
class Discount(Node):
    """`houses cost 1 less`, or with no selector `refresh costs 1 less`."""

    selector: Selector | None
    amount: Expr
    more: bool
    condition: Expr | None


@_node
class Trigger(Node):
    """A `when`, `at`, `after` or `before` ability."""

    event: Event
    condition: Expr | None
    limit: Limit | None
    body: Block


@_node
class Action(Node):
    """A free action, or with `sends` a main action. A free one with no limit is once per turn."""

    name: Name
    label: str
    sends: Sends | None
    costs: tuple[Share, ...]
    condition: Expr | None
    limit: Limit | None
    body: Block


Ability: TypeAlias = Yield | Discount | Trigger | Action


# The other lines of a card, cave or item


@_node
class NumberProperty(Node):
    """`cost 4`, `copies 2`."""

    what: Literal["cost", "copies"]
    value: int


@_node
class TextProperty(Node):
    """`art "mill.png"`, `text "…"` and the like."""

    what: Literal["art", "icon", "text", "reminder"]
    value: str


@_node
class NamesProperty(Node):
    """`tags a, b`, `skills hammer`, `plural geese`."""

    what: Literal["tags", "skills", "plural"]
    names: tuple[Name, ...]


@_node
class Stock(Node):
    """`stock 2 ore [renewing]`."""

    amount: int
    good: Item
    renewing: bool


@_node
class Lanterns(Node):
    """`lanterns 1 on 2+, 3 on 5+`, as pairs of lowest roll and lanterns, as written."""

    thresholds: tuple[tuple[int, int], ...]


@_node
class InDeck(Node):
    """`in lake`, on a cave."""

    deck: Name


@_node
class Faces(Node):
    """`1-2: paragraph`, on a cave."""

    low: int
    high: int
    paragraph: Name


# Moves and scenarios


@_node
class Mention(Node):
    """`mason` or `mason@2` in a move."""

    name: Name
    nth: int | None = None


@_node
class MovePart(Node):
    """One of the comma-separated parts of `harvest`, `pick` or `rest`."""

    subject: Mention
    source: Mention | None = None  # `from CARD`
    worker: Mention | None = None  # `with VILLAGER`
    means: Literal["potion", "cider", "bed"] | None = None


@_node
class Move(Node):
    """A move in the notation. Which fields are set depends on the verb."""

    verb: str
    subject: Mention | None = None
    villagers: tuple[Mention, ...] = ()
    parts: tuple[MovePart, ...] = ()
    number: int | None = None  # a price, an amount, a seat from 1, or a choice from 1
    text: str | None = None  # a choice's label, or a row


@_node
class Setting(Node):
    """`players 3`, `round 7`, `seed 1`."""

    what: Literal["players", "round", "seed"]
    value: int


@_node
class Given(Node):
    """Effects for a player that ask nothing and set off nothing. Seats count from 1."""

    seat: int
    body: Block


@_node
class Stack(Node):
    """Puts cards first in a row or deck."""

    pile: Literal["houses", "outposts", "keys", "villagers", "caves"]
    cards: tuple[Name, ...]


@_node
class Dice(Node):
    """The next rolls."""

    rolls: tuple[int, ...]


@_node
class Play(Node):
    """A move that must be legal, or with `refused` one that must not be."""

    seat: int
    move: Move
    refused: bool


@_node
class Expect(Node):
    """A condition that must hold."""

    seat: int
    condition: Expr


ScriptLine: TypeAlias = Setting | Given | Stack | Dice | Play | Expect


# Declarations


@_node
class Declaration(Node):
    """Anything written at the left margin.

    `kind` is its keywords (`star house`, `paragraph`, `change`). Scenarios and goals have a title
    and no name. `body` holds properties, effects, script lines or a goal's one condition. A
    `broken` declaration had a slip in it: its id still counts, and nothing else about it does.
    """

    kind: str
    name: Name | None
    title: str | None
    parameters: tuple[Name, ...] = ()
    body: tuple[Node, ...] = ()
    broken: bool = False


def rebuilt(node: _N, changes: Mapping[str, object]) -> _N:
    """A copy of `node` with some fields changed, made more cheaply than by `replace`."""
    copy = object.__new__(type(node))
    vars(copy).update(vars(node), **changes)
    return copy


def children(node: Node) -> Iterator[Node]:
    """The nodes directly inside `node`."""
    for value in vars(node).values():
        if isinstance(value, Node):
            yield value
        elif type(value) is tuple:
            yield from (each for each in value if isinstance(each, Node))


def walk(*roots: Node) -> Iterator[Node]:
    """The roots and every node inside them, each before its children."""
    pending: list[object] = list(reversed(roots))
    while pending:
        value = pending.pop()
        if type(value) is tuple:
            pending += value[::-1]
        elif isinstance(value, Node):
            yield value
            if type(value) is not Name:
                pending += reversed(vars(value).values())


def blocks_of(line: Node) -> tuple[Block, ...]:
    """The blocks that open directly below a line."""
    match line:
        case If():
            return tuple(branch.body for branch in line.branches)
        case Question():
            return tuple(choice.body for choice in line.choices)
        case Roll():
            return tuple(case.body for case in line.cases)
        case Test():
            return tuple(part.body for part in (line.success, *line.tiers, line.failure) if part)
        case May() | ForEach() | PickRival() | PickGood() | Trigger() | Action() | Given():
            return (line.body,)
        case _:
            return ()


def lines_in(block: tuple[Node, ...]) -> Iterator[Node]:
    """The lines of a block and of all blocks inside it: a quicker `walk` that skips their parts."""
    for line in block:
        yield line
        for inner in blocks_of(line):
            yield from lines_in(inner)
