"""The lines of a card, cave, deck or item: abilities, and the properties that describe it."""

from __future__ import annotations

from typing import Literal, TypeAlias

from abdsl.syntax import kinds
from abdsl.syntax.nodes.base import Inner, Name, Node, expects, node
from abdsl.syntax.nodes.controls import WITH_A_PARTY, Block, Sends
from abdsl.syntax.nodes.terms import (
    Event,
    Expr,
    Item,
    OneCard,
    Quantity,
    Selector,
    Share,
    needs_of_villager,
)
from abdsl.syntax.nodes.traits import Need, Traits


@node
class Limit(Node):
    """`2 times per round`; `times` of `None` is `any number of times`."""

    times: int | None
    per: Literal["turn", "round", "game"]


@node
class Yield(Node):
    """A line of `beds`, `income` or `points`."""

    what: Literal["beds", "income", "points"]
    amount: Expr = expects(kinds.AMOUNT)
    condition: Expr | None = expects(kinds.CONDITION)


@node
class Discount(Node):
    """`houses cost 1 less`, or with no selector `refresh costs 1 less`.

    With the noun "cards" it is a discount on what is claimed.
    """

    selector: Selector | None
    amount: Expr = expects(kinds.AMOUNT)
    more: bool
    condition: Expr | None = expects(kinds.CONDITION)
    minimum: Expr | None = expects(kinds.AMOUNT, default=None)
    """`, to a minimum of 1`: it applies last, takes no price below this and raises none."""


@node
class Trigger(Node):
    """A `when`, `at`, `after`, `before` or `as soon as` ability.

    What `as soon as` waits for is its `condition`. It has no `limit`, and runs once a game.
    """

    event: Event
    condition: Expr | None = expects(kinds.CONDITION)
    limit: Limit | None
    body: Block
    for_everyone: bool = False
    """`once for everyone`."""

    @property
    def blocks(self) -> tuple[Inner, ...]:
        return (Inner(self.body, "later", self.event.gives),)


@node
class Action(Node):
    """A free action, or with `sends` a main action. A free one with no limit is once per turn."""

    name: Name
    label: str
    sends: Sends | None
    costs: tuple[Share, ...] = expects(kinds.SPENT)
    condition: Expr | None = expects(kinds.CONDITION)
    limit: Limit | None
    body: Block
    counts_as: Literal["build", "train", "harvest", "labor"] | None = None

    @property
    def blocks(self) -> tuple[Inner, ...]:
        return (Inner(self.body, "later", WITH_A_PARTY if self.sends else Need.NOTHING),)


@node
class Ban(Node):
    """`you cannot build outposts if round < 3`.

    `subject` narrows it: a selector for build and train; an item for harvest, advance, buy and
    sell; and always an action for use. `you cannot offer` is "sell".
    """

    action: Literal[
        "explore",
        "build",
        "train",
        "harvest",
        "labor",
        "buy",
        "sell",
        "advance",
        "refresh",
        "withdraw",
        "use",
    ]
    subject: Selector | Item | Name | None
    condition: Expr | None = expects(kinds.CONDITION)


@node
class VillagerBan(Node):
    """`this cannot labor`, `villagers cannot be injured`, `this cannot rest`.

    For "be sent", `action` is where to (a built-in action's key is its bare name; a card's is
    written `cannot use dive`), and `None` is any action: `this cannot be sent`.
    """

    villagers: OneCard | Selector = expects(kinds.VILLAGER)
    what: Literal["be sent", "be injured", "rest"]
    action: Name | None = expects(kinds.SENT_TO)
    condition: Expr | None = expects(kinds.CONDITION)

    @property
    def traits(self) -> Traits:
        return Traits(needs_of_villager(self.villagers))


@node
class NeedsNoBed(Node):
    """`this needs no bed`, `villagers need no bed`: they rest as if they had one."""

    villagers: OneCard | Selector = expects(kinds.VILLAGER)
    condition: Expr | None = expects(kinds.CONDITION)

    @property
    def traits(self) -> Traits:
        return Traits(needs_of_villager(self.villagers))


@node
class LaborEarns(Node):
    """`labor earns 2 coins`, for each villager, instead of the rule's number. The newest wins."""

    amount: Expr = expects(kinds.AMOUNT)
    condition: Expr | None = expects(kinds.CONDITION)


@node
class SmallestParty(Node):
    """`explore with 1 or more villagers`, instead of the rule's number. The newest wins."""

    count: int
    condition: Expr | None = expects(kinds.CONDITION)


Ability: TypeAlias = (
    Yield
    | Discount
    | Trigger
    | Action
    | Ban
    | VillagerBan
    | NeedsNoBed
    | LaborEarns
    | SmallestParty
)


# Properties


@node
class NumberProperty(Node):
    """`cost 4`, `copies 2`, `limit 5`."""

    what: Literal["cost", "copies", "limit"]
    value: int


@node
class Price(Node):
    """`cost 4 coins, 1 ore`. Each amount is a `Number`."""

    items: tuple[Quantity, ...] = expects(kinds.PRICE)


@node
class Needs(Node):
    """`needs reputation > 1`. `needs 2 outposts` is `outposts >= 2`, and `needs mill` is `Owns`."""

    conditions: tuple[Expr, ...] = expects(kinds.CONDITION)


@node
class OtherSide(Node):
    """`other side manor`."""

    card: Name = expects(kinds.SPECIAL)


Kept: TypeAlias = Literal["top", "bottom", "left", "right", "middle", "all"]


@node
class TextProperty(Node):
    """`art "mill.png" [keep top]`, `text "…"` and the like."""

    what: Literal["art", "icon", "text", "reminder"]
    value: str
    keep: Kept | None = None


@node
class NamesProperty(Node):
    """`tags a, b`, `skills hammer`, `plural geese`."""

    what: Literal["tags", "skills", "plural"]
    names: tuple[Name, ...]


@node
class Switch(Node):
    """A line that is simply there or not."""

    what: Literal["secret", "top card showing", "hidden", "can be offered"]


@node
class Row(Node):
    """`row 3`, on a deck; a size of `None` is `row all`."""

    size: int | None


@node
class Stock(Node):
    """`stock 2 ore [renewing]`."""

    amount: int
    good: Item = expects(kinds.ONE_GOOD)
    renewing: bool


@node
class Lanterns(Node):
    """`lanterns 1 on 2+, 3 on 5+`, as pairs of lowest roll and lanterns, as written."""

    thresholds: tuple[tuple[int, int], ...]


@node
class InDeck(Node):
    """`in lake`, on a cave or a `card`."""

    deck: Name = expects(kinds.DECK)


@node
class Faces(Node):
    """`1-2: paragraph`, on a cave."""

    low: int
    high: int
    paragraph: Name = expects(kinds.PARAGRAPH)


Granted: TypeAlias = Ability | NamesProperty | Lanterns
"""What a card can gain. Skills and tags are added to its own; lanterns replace its own."""
