"""The parts of a line: items, players, selections, targets, amounts, conditions and events.

They are in one module because each can hold the others.
"""

from __future__ import annotations

from typing import Literal, TypeAlias

from abdsl.syntax import kinds
from abdsl.syntax.nodes.base import Name, Node, expects, node
from abdsl.syntax.nodes.traits import ROLLING, Need, Traits

Area: TypeAlias = Literal["ready", "exhausted", "injured", "sent"]
Noun: TypeAlias = Literal[
    "buildings",
    "houses",
    "plain houses",
    "star houses",
    "key houses",
    "outposts",
    "villagers",
    "cards",
]
Who: TypeAlias = Literal["that rival", "next player", "owner", "any rival", "everyone"]

_OF_THE_PARTY = ("lantern", "reroll")

# Items and players


@node
class Item(Node):
    """Something counted. Built-in keys are in `abdsl.syntax.vocabulary.ITEMS`, plus `that`."""

    name: Name
    tag: Name | None = None  # `good tagged rare`

    @property
    def traits(self) -> Traits:
        return Traits(Need.THAT_ITEM if self.name.key == "that" else Need.NOTHING)


@node
class Quantity(Node):
    """`2 coins`, `1 coin per outpost`; an amount of `None` is `all`."""

    amount: Expr | None
    item: Item

    @property
    def traits(self) -> Traits:
        return Traits(Need.PARTY if self.item.name.key in _OF_THE_PARTY else Need.NOTHING)


@node
class Either(Node):
    """`1 rope or 1 paper`."""

    options: tuple[Quantity, ...]

    traits = Traits(asks=True)


@node
class Player(Node):
    """`that rival`, `the next player` (clockwise from "you") or `the owner` (of `this`).

    "any rival" and "everyone" (also written `any player`) are several players at once. They stand
    only in `Selector.whose` and `CountFor.player`.
    """

    who: Who

    @property
    def traits(self) -> Traits:
        needs = {"that rival": Need.THAT_RIVAL, "owner": Need.THIS_CARD}
        return Traits(needs.get(self.who, Need.NOTHING))


# Selections


@node
class Selector(Node):
    """A selection of cards, and as an amount how many there are.

    The noun "cards" means `card` and `special card` alone, never buildings or villagers. A card is
    selected if it is in the place that `where` and `whose` name, and passes every other field.
    The parser puts every `with X` in `skills`; resolving moves the items to `tokens`.
    """

    noun: Noun
    area: Area | None = None
    tags: tuple[Name, ...] = ()
    skills: tuple[Name, ...] = ()
    tokens: tuple[Name, ...] = ()
    """Items of which at least one lies on the card; the key `good` is any good."""
    deck: Name | None = None
    """`cards from DECK`."""
    where: Literal["owned", "on offer", "reserved"] = "owned"
    """In a village or hand; in a row (of houses, outposts, villagers, a deck); or reserved."""
    whose: Player | None = None
    """`of that rival`. `None` is "you". Always `None` for cards on offer."""
    filters: tuple[Filter, ...] = ()


@node
class Without(Node):
    """`without hammer`, or with `token` set, `without ghosts`: none of that item lies on it."""

    name: Name
    token: bool = False


@node
class Holding(Node):
    """`with 2 or more ghosts`."""

    at_least: Expr = expects(kinds.AMOUNT)
    item: Item = expects(kinds.TOKEN)


@node
class Adjective(Node):
    """`other` leaves out `this`; `starting` keeps only starting cards, `trained` all but those."""

    word: Literal["other", "trained", "starting"]

    @property
    def traits(self) -> Traits:
        return Traits(Need.THIS_CARD if self.word == "other" else Need.NOTHING)


@node
class Beside(Node):
    """`next to this`: its neighbours in its own row of the village.

    `below this` is the outpost at a house's place, and `above this` the house at an outpost's.
    """

    side: Literal["next to", "below", "above"]
    card: OneCard = expects(kinds.BUILDING)


@node
class Costing(Node):
    """`costing at most 4`, by the number that `cost of` gives."""

    at_most: Expr = expects(kinds.AMOUNT)


@node
class CopyOf(Node):
    """Only copies of one card. Resolving makes it of a card's id that stands for an amount."""

    card: Name


Filter: TypeAlias = Without | Holding | Adjective | Beside | Costing | CopyOf


# Targets


@node
class NamedCard(Node):
    """A card given by its id: in `gain`, or as a target one of yours."""

    card: Name


@node
class Pronoun(Node):
    """`this` is the card that holds the ability, `that` the one that was picked or just acted."""

    word: Literal["this", "that"]

    @property
    def traits(self) -> Traits:
        return Traits(Need.THIS_CARD if self.word == "this" else Need.THAT_CARD)


@node
class Picked(Node):
    """The card that an enclosing `pick … as hero` or `for each … as hero` named, by `name.key`."""

    name: Name


@node
class Best(Node):
    """One card of a selection, or none if it is empty. Ties go to the leftmost or oldest.

    `the dearest` is the most by "cost" and `the cheapest` the fewest. The others are written
    `the villager with most lanterns` (its best step), `… points` or `… fewest ghosts`.
    """

    selector: Selector
    by: Literal["cost", "lanterns", "points", "tokens"]
    most: bool
    item: Item | None = expects(kinds.TOKEN, default=None)
    """What is counted, when it is by "tokens"."""


@node
class Some(Node):
    """`2 villagers`, which "you" pick; an amount of `None` is `all`."""

    amount: Expr | None
    selector: Selector

    @property
    def traits(self) -> Traits:
        return Traits(asks=self.amount is not None)


OneCard: TypeAlias = Pronoun | NamedCard | Picked | Best
Target: TypeAlias = OneCard | Some
Share: TypeAlias = Quantity | Either | NamedCard


# Events

Moment: TypeAlias = Literal[
    # To this card: `when built`, `before sent to labor`, `before injured`.
    "built",
    "recruited",
    "drawn",
    "revealed",
    "discarded",
    "injured",
    "before injured",
    "sent",
    "before sent",
    # `when you …`, each with a rival twin.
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
    "lose",
    "advance",
    "draw",
    "discard",
    "injure",
    # `after you roll`, `after you explore`, `before you gain`: with twins too.
    "roll",
    "after explore",
    "after act",
    "before gain",
    "before lose",
    "before injure",
    # `before a rival harms you`, whose `rival` is false: it happens to the owner.
    "before harm",
    # To the game.
    "setup",
    "turn start",
    "round start",
    "all passed",
    "round end",
    "game end",
    "after scoring",
    "as soon as",
]

_THAT_VILLAGER = Need.THAT_CARD | Need.THAT_VILLAGER
_GIVEN_AT: dict[Moment, Need] = {
    "explore": ROLLING,
    "roll": ROLLING | Need.DICE,
    "before sent": ROLLING | Need.CANCELLING,
    "build": Need.THAT_CARD,
    "train": _THAT_VILLAGER,
    "draw": Need.THAT_CARD,
    "discard": Need.THAT_CARD,
    "injure": _THAT_VILLAGER,
    "harvest": Need.THAT_ITEM,
    "advance": Need.THAT_ITEM | Need.THAT_MANY,
    "gain": Need.THAT_MANY,
    "lose": Need.THAT_MANY,
    "buy": Need.THAT_RIVAL,
    "sell": Need.THAT_RIVAL,
    "before gain": Need.PREVENTING | Need.THAT_MANY,
    "before lose": Need.PREVENTING | Need.THAT_MANY,
    "before injured": Need.PREVENTING,
    "before injure": Need.PREVENTING | _THAT_VILLAGER,
    "before harm": Need.PREVENTING | Need.THAT_MANY | Need.THAT_RIVAL,
    "after scoring": Need.SCORE | Need.WINNER,
}
SUBJECT_OF: dict[str, kinds.Expected] = {
    **dict.fromkeys(("gain", "before gain"), kinds.ITEM),
    **dict.fromkeys(("lose", "before lose"), kinds.SPENT),
    **dict.fromkeys(("harvest", "advance"), kinds.GOODS),
    **dict.fromkeys(("train", "injure", "before injure"), kinds.VILLAGER),
    **dict.fromkeys(("sent", "before sent"), kinds.SENT_TO),
    **dict.fromkeys(("buy", "sell"), kinds.TRADED),
    "build": kinds.BUILDING,
    "draw": kinds.DECK_CARD,
    "discard": kinds.CARD,
    "use": kinds.ACTION,
}
"""What narrows an event or a ban, by its moment or action."""


@node
class Event(Node):
    """What sets off an ability.

    `subject` narrows it: a selector for build, train, draw, discard and injure; an item for
    harvest and advance, and always for gain, lose and their `before`; an action for use, sent and
    before sent (a built-in action's key is its bare name).
    """

    moment: Moment
    subject: Selector | Item | Name | None = None
    rival: bool = False

    @property
    def gives(self) -> Need:
        """What an ability that waits for it has, in its condition and its block."""
        given = _GIVEN_AT.get(self.moment, Need.NOTHING)
        if self.moment == "sent":
            # For any other action this fires after the rolls. An unknown one has been reported.
            action = self.subject.key if isinstance(self.subject, Name) else ""
            return ROLLING if action in ("", "explore") else given
        if isinstance(self.subject, Selector) and self.subject.noun == "villagers":
            given |= Need.THAT_VILLAGER
        return given | Need.THAT_RIVAL if self.rival else given


@node
class Duration(Node):
    """How long something holds: `this turn`, `this round`, `until your next turn`, `until …`.

    "for good" is `from now on`, or no duration written. "until" ends once `condition` holds, which
    is looked at when `as soon as` is.
    """

    lasts: Literal["turn", "round", "until next turn", "until", "for good"]
    condition: Expr | None = expects(kinds.CONDITION, default=None)
    player: Player | None = None
    """Whose next turn it is in `until the owner's next turn`. `None` is "you"."""


# Amounts


@node
class Number(Node):
    """A whole number, also written `a` or `an`."""

    value: int


@node
class Parameter(Node):
    """An argument of the enclosing `effect`, by position."""

    name: Name
    index: int


@node
class Variable(Node):
    """The number that a `let` or a `pick a number` above it named, by `name.key`."""

    name: Name


@node
class Count(Node):
    """How many of an item the player has, or with `kinds` how many different ones."""

    item: Item
    place: Literal["owned", "spare", "advanced"] = "owned"
    kinds: bool = False
    at_least: Expr | None = None
    """`kinds of goods with 2 or more`: how many a kind needs in order to count."""

    @property
    def traits(self) -> Traits:
        return Traits(Need.PARTY_IN_VIEW if self.item.name.key in _OF_THE_PARTY else Need.NOTHING)


@node
class Measure(Node):
    """A number that the game works out."""

    what: Literal[
        "round",
        "players",
        "income",
        "beds",
        "empty caves",
        "score",
        "chapter",
        "margin",
        "turn order",
        "that many",
    ]

    @property
    def traits(self) -> Traits:
        needs = {"score": Need.SCORE, "that many": Need.THAT_MANY}
        return Traits(needs.get(self.what, Need.NOTHING))


@node
class Tokens(Node):
    """`ghosts on this`, `coins on outposts`, `goods on that`: summed over the cards."""

    resource: Item = expects(kinds.TOKEN)
    target: OneCard | Selector = expects(kinds.CARD)


@node
class Printed(Node):
    """`cost of that`, `points of that`: a card's printed number, and 0 if there is no card.

    The cost is the coins alone, and for a villager on offer the price of its place. The points are
    the sum of its `points` lines that are plain numbers with no condition. A selection is summed.
    """

    what: Literal["cost", "points"]
    card: OneCard | Selector = expects(kinds.CARD)


@node
class SlotPoints(Node):
    """`points of slot 3`."""

    slot: Expr = expects(kinds.AMOUNT)


@node
class CountFor(Node):
    """`that rival's coins`: the count with that player as "you". `everyone's` is the sum."""

    player: Player
    count: Expr = expects(kinds.AMOUNT)


@node
class Rank(Node):
    """`rank in outposts`: 1 plus the number of players who have more."""

    count: Expr = expects(kinds.AMOUNT)


@node
class Times(Node):
    """`times you succeeded [this round]`: how often that `when you` event has come to pass."""

    event: Event
    this_round: bool = False


@node
class DiceShowing(Node):
    """`dice showing 6`, among the dice of the test under way or the last one; otherwise 0."""

    face: Expr = expects(kinds.AMOUNT)


@node
class DieOf(Node):
    """`the die of this`: the face that a villager has rolled, and 0 if it has not."""

    villager: OneCard = expects(kinds.VILLAGER)

    @property
    def traits(self) -> Traits:
        return Traits(Need.DICE | needs_of_villager(self.villager))


@node
class Arithmetic(Node):
    """Two amounts combined. Division rounds down; by zero, it and "remainder" give 0.

    `min(a, b, c)` is `min(min(a, b), c)`.
    """

    operator: Literal["+", "-", "*", "/", "min", "max", "remainder"]
    left: Expr = expects(kinds.AMOUNT)
    right: Expr = expects(kinds.AMOUNT)


@node
class Sets(Node):
    """`sets of (fish, fruit, ore)`: the least of the amounts."""

    amounts: tuple[Expr, ...] = expects(kinds.AMOUNT)


@node
class Table(Node):
    """`1, 3, 6 by kinds of goods`: 0 for a count below 1, and the last value past the end."""

    values: tuple[int, ...]
    count: Expr = expects(kinds.AMOUNT)


@node
class Negative(Node):
    """A leading minus. Before a plain number it is part of the `Number`."""

    operand: Expr = expects(kinds.AMOUNT)


@node
class Per(Node):
    """`amount per every count`, which is `amount * (count // every)`."""

    amount: Expr = expects(kinds.AMOUNT)
    every: int
    count: Expr = expects(kinds.AMOUNT)


Amount: TypeAlias = (
    Number
    | Parameter
    | Variable
    | Count
    | Measure
    | Selector
    | Tokens
    | Printed
    | SlotPoints
    | CountFor
    | Rank
    | Times
    | DiceShowing
    | DieOf
    | Arithmetic
    | Sets
    | Table
    | Negative
    | Per
)


# Conditions


@node
class Comparison(Node):
    """Two amounts compared."""

    operator: Literal["==", "!=", "<", "<=", ">", ">="]
    left: Expr = expects(kinds.AMOUNT)
    right: Expr = expects(kinds.AMOUNT)


@node
class Logic(Node):
    """Two conditions joined."""

    operator: Literal["and", "or"]
    left: Expr = expects(kinds.CONDITION)
    right: Expr = expects(kinds.CONDITION)


@node
class Not(Node):
    """A condition turned round."""

    operand: Expr = expects(kinds.CONDITION)


@node
class Has(Node):
    """`any fish`, `no outposts`, `most coins` (nobody has more), `fewest coins` (nobody fewer).

    "more" and "fewer" are `more coins than any rival` and its opposite: a tie will not do.
    """

    how: Literal["any", "no", "most", "fewest", "more", "fewer"]
    count: Expr = expects(kinds.AMOUNT)


@node
class Parity(Node):
    """`round is odd`, `coins is even`."""

    amount: Expr = expects(kinds.AMOUNT)
    parity: Literal["odd", "even"]


@node
class Owns(Node):
    """`owns mill`."""

    card: Name = expects(kinds.CARD)


@node
class Available(Node):
    """`owl is available`: a copy of that special card, or special cave, is still to one side."""

    card: Name = expects(kinds.AVAILABLE)


@node
class Showing(Node):
    """`frost is showing`: it is the card that was last revealed from its deck."""

    card: Name = expects(kinds.DECK_CARD)


@node
class Remembers(Node):
    """`remembers bell`, `anyone remembers bell`."""

    flag: Name = expects(kinds.FLAG)
    anyone: bool = False


@node
class IsIn(Node):
    """`this is sent`, `scout is injured`."""

    target: OneCard = expects(kinds.VILLAGER)
    area: Area

    @property
    def traits(self) -> Traits:
        return Traits(needs_of_villager(self.target))


@node
class Wins(Node):
    """True for a winner, once the game is over."""

    traits = Traits(Need.WINNER)


Condition: TypeAlias = (
    Comparison | Logic | Not | Has | Parity | Owns | Available | Showing | Remembers | IsIn | Wins
)
Expr: TypeAlias = Amount | Condition


def needs_of_villager(target: Node | None) -> Need:
    """What a line needs so that its target, if it is `this` or `that`, is a villager."""
    if not isinstance(target, Pronoun):
        return Need.NOTHING
    return Need.THIS_VILLAGER if target.word == "this" else Need.THAT_VILLAGER
