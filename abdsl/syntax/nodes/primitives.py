"""Effects that open no block. Each declares its traits, and is listed in `Primitive`."""

from __future__ import annotations

from typing import Literal, TypeAlias

from abdsl.diagnostics.model import Span
from abdsl.syntax import kinds
from abdsl.syntax.nodes.base import Name, Node, expects, node
from abdsl.syntax.nodes.terms import (
    Duration,
    Expr,
    Player,
    Quantity,
    Selector,
    Share,
    Target,
    needs_of_villager,
)
from abdsl.syntax.nodes.traits import Moves, Need, Traits

_THAT_RIVAL = Player(Span.start_of(""), "that rival")


@node
class Prose(Node):
    """Adjacent `>` lines, joined; paragraphs are separated by one empty line."""

    text: str

    traits = Traits()


@node
class Nothing(Node):
    """Does nothing, on purpose."""

    traits = Traits()


@node
class Let(Node):
    """`let share = coins / 2`: worked out now, and a `Variable` for the rest of the block."""

    name: Name
    amount: Expr = expects(kinds.AMOUNT)

    traits = Traits()

    @property
    def binds(self) -> Name:
        return self.name


@node
class Do(Node):
    """Runs a named effect, which sees none of the caller's `as` and `let` names."""

    effect: Name = expects(kinds.EFFECT)
    arguments: tuple[Expr, ...] = expects(kinds.AMOUNT)

    traits = Traits()


@node
class Remember(Node):
    """`remember bell`, or with `forget` set, `forget bell`."""

    flag: Name = expects(kinds.FLAG)
    forget: bool = False

    traits = Traits(moves=Moves.FLAGS)


# Items


@node
class Gain(Node):
    """`gain 2 coins, 1 fish`. A `NamedCard` is a special card, or a `card` fetched by name."""

    items: tuple[Share, ...] = expects(kinds.GAINED)

    traits = Traits(moves=Moves.ITEMS | Moves.CARDS, asks=True)


@node
class Lose(Node):
    """`lose 2 coins`: as much as there is."""

    items: tuple[Share, ...] = expects(kinds.SPENT)

    traits = Traits(moves=Moves.ITEMS, asks=True, harms=True)


@node
class Advance(Node):
    """`advance 2 fish`: from the supply to the track."""

    goods: tuple[Share, ...] = expects(kinds.GOODS)

    traits = Traits(moves=Moves.ITEMS, asks=True)


@node
class Transfer(Node):
    """`give 2 coins to PLAYER` and `take 2 coins from PLAYER`."""

    verb: Literal["give", "take"]
    items: tuple[Share, ...] = expects(kinds.HANDED_OVER)
    player: Player = _THAT_RIVAL

    @property
    def traits(self) -> Traits:
        return Traits(moves=Moves.ITEMS, asks=True, harms=self.verb == "take")


@node
class MoveTokens(Node):
    """`put 1 ghost on this` and `take 1 ghost from this`; the amount applies to each card.

    What is put comes from the bank, or with `own` (`put 1 of your cider on this`) from the supply.
    """

    verb: Literal["put", "take"]
    tokens: Quantity = expects(kinds.TOKEN)
    target: Target = expects(kinds.CARD)
    own: bool = False

    @property
    def traits(self) -> Traits:
        supply = Moves.ITEMS if self.own or self.verb == "take" else Moves.NOTHING
        return Traits(moves=Moves.TOKENS | supply, asks=True)


@node
class Clear(Node):
    """`clear all goods from this`, `clear 1 ghost from that`: back to the bank."""

    tokens: Quantity = expects(kinds.TOKEN)
    target: Target = expects(kinds.CARD)

    traits = Traits(moves=Moves.TOKENS, asks=True)


@node
class Prevent(Node):
    """`prevent 1`: lessens what is about to happen. An amount of `None` is `all`."""

    amount: Expr | None = expects(kinds.AMOUNT)

    traits = Traits(Need.PREVENTING, Moves.PLAY)


# The market


@node
class Recruit(Node):
    """`build a house …` and `train a villager …`: buying from the market with no worker."""

    verb: Literal["build", "train"]
    selector: Selector
    cheapest: bool
    at_most: Expr | None = expects(kinds.AMOUNT)
    free: bool
    less: Expr | None = expects(kinds.AMOUNT, default=None)
    """`for 2 less`: one more discount, for this purchase alone."""
    dearest: bool = False

    traits = Traits(moves=Moves.ITEMS | Moves.CARDS | Moves.DECKS, asks=True, chance=True)


@node
class Harvest(Node):
    """`harvest 2 goods [from TARGET]`, with no worker. With no `source`, from your buildings."""

    goods: Quantity = expects(kinds.GOODS)
    source: Target | None = expects(kinds.BUILDING, default=None)

    traits = Traits(moves=Moves.ITEMS | Moves.TOKENS, asks=True)


@node
class Refresh(Node):
    """Deals a row again, for no coin."""

    row: Literal["houses", "outposts"]

    traits = Traits(moves=Moves.DECKS, chance=True)


@node
class Reserve(Node):
    """`reserve TARGET`: a card on offer leaves its row, and only you can buy it."""

    target: Target = expects(kinds.CARD)

    traits = Traits(moves=Moves.CARDS | Moves.DECKS, chance=True)


# Decks


@node
class Draw(Node):
    """`draw 3 from DECK [and keep 1]`. Those not kept go under the deck in the order drawn."""

    amount: Expr = expects(kinds.AMOUNT)
    deck: Name = expects(kinds.DECK_OF_CARDS)
    keep: Expr | None = expects(kinds.AMOUNT, default=None)

    @property
    def traits(self) -> Traits:
        return Traits(moves=Moves.CARDS | Moves.DECKS, asks=self.keep is not None, chance=True)


@node
class Claim(Node):
    """`claim 1 from DECK [for free]`: pick and pay for cards in its row, one after another."""

    amount: Expr = expects(kinds.AMOUNT)
    deck: Name = expects(kinds.DECK_OF_CARDS)
    free: bool = False

    traits = Traits(moves=Moves.ITEMS | Moves.CARDS | Moves.DECKS, asks=True, chance=True)


@node
class Reveal(Node):
    """`reveal from DECK`: its top card shows, and the one that showed before is discarded."""

    deck: Name = expects(kinds.DECK_OF_CARDS)

    traits = Traits(moves=Moves.DECKS | Moves.ABILITIES, chance=True)


@node
class LookAt(Node):
    """`look at 3 from DECK`: pick the one that stays on top; the others go under.

    `deck.key` is that of a deck of cards or of caves, or one of the bare words `caves`, `houses`,
    `outposts` and `villagers`.
    """

    amount: Expr = expects(kinds.AMOUNT)
    deck: Name = expects(kinds.DECK_OR_PILE)

    traits = Traits(moves=Moves.DECKS, asks=True, chance=True)


@node
class Shuffle(Node):
    """`shuffle ID into DECK`: one copy of a special card or cave. `deck.key` can be `caves`."""

    card: Name = expects(kinds.SHUFFLED_IN)
    deck: Name = expects(kinds.DECK_OR_CAVES)

    traits = Traits(moves=Moves.DECKS, chance=True)


# Cards that change


@node
class Shift(Node):
    """Moves villagers from one area to another."""

    verb: Literal["injure", "heal", "exhaust", "ready"]
    target: Target = expects(kinds.VILLAGER)

    @property
    def traits(self) -> Traits:
        return Traits(needs_of_villager(self.target), Moves.VILLAGERS, harms=self.verb == "injure")


@node
class Discard(Node):
    """`discard TARGET`."""

    target: Target = expects(kinds.CARD)

    traits = Traits(moves=Moves.CARDS | Moves.DECKS | Moves.TOKENS, harms=True)


@node
class Replace(Node):
    """`replace TARGET with ID`, a special card of the same sort."""

    target: Target = expects(kinds.CARD)
    card: Name = expects(kinds.SPECIAL)

    traits = Traits(moves=Moves.CARDS)


@node
class Flip(Node):
    """`flip TARGET`: replaces a card with its other side, either way."""

    target: Target = expects(kinds.CARD)

    traits = Traits(moves=Moves.CARDS)


@node
class GiveCard(Node):
    """`give TARGET to PLAYER`."""

    target: Target = expects(kinds.CARD)
    player: Player

    traits = Traits(moves=Moves.CARDS, harms=True)


@node
class TakeCard(Node):
    """`take TARGET`: from another village as it is, or from a row as a gift."""

    target: Target = expects(kinds.CARD)

    traits = Traits(moves=Moves.CARDS | Moves.DECKS, harms=True)


@node
class SetAside(Node):
    """`set aside TARGET for 2 rounds`; fewer than 1 is 1."""

    target: Target = expects(kinds.CARD)
    rounds: Expr = expects(kinds.AMOUNT)

    traits = Traits(moves=Moves.CARDS | Moves.VILLAGERS, harms=True)


@node
class Strip(Node):
    """`TARGET loses its abilities this round`, or its skills, or its lanterns."""

    target: Target = expects(kinds.CARD)
    what: Literal["abilities", "skills", "lanterns"]
    duration: Duration

    @property
    def traits(self) -> Traits:
        needs = Need.NOTHING if self.what == "abilities" else needs_of_villager(self.target)
        return Traits(needs, Moves.ABILITIES, harms=True)


@node
class Restore(Node):
    """`TARGET regains its abilities`, or skills, or lanterns: as if it had never lost them."""

    target: Target = expects(kinds.CARD)
    what: Literal["abilities", "skills", "lanterns"]

    @property
    def traits(self) -> Traits:
        needs = Need.NOTHING if self.what == "abilities" else needs_of_villager(self.target)
        return Traits(needs, Moves.ABILITIES)


@node
class Keep(Node):
    """`keep TARGET for the next game`."""

    target: Target = expects(kinds.CARD)

    traits = Traits(moves=Moves.CARDS)


# Dice and stories


@node
class WhichDice(Node):
    """Some of the dice that are down. Ties go to the first rolled.

    "some" is `1 die`, of which the ability's owner picks `amount`; "of" is `the die of TARGET`.
    "some" and "all" can be narrowed by `showing 1`.
    """

    which: Literal["some", "all", "highest", "lowest", "of"]
    amount: Expr | None = expects(kinds.AMOUNT, default=None)
    showing: Expr | None = expects(kinds.AMOUNT, default=None)
    target: Target | None = expects(kinds.VILLAGER, default=None)

    @property
    def traits(self) -> Traits:
        return Traits(needs_of_villager(self.target), asks=self.which == "some")


@node
class ChangeDice(Node):
    """`reroll DICE` (with no amount), `raise DICE by 1`, `lower DICE by 1`, `set DICE to 6`."""

    verb: Literal["reroll", "raise", "lower", "set"]
    dice: WhichDice
    amount: Expr | None = expects(kinds.AMOUNT, default=None)

    @property
    def traits(self) -> Traits:
        return Traits(Need.DICE, Moves.DICE, chance=self.verb == "reroll")


@node
class Settle(Node):
    """`succeed` or `fail`."""

    success: bool

    traits = Traits(Need.STORY, Moves.PLAY)


@node
class Goto(Node):
    """Goes on in another paragraph and does not return. It needs what that paragraph needs."""

    paragraph: Name = expects(kinds.PARAGRAPH)

    traits = Traits(moves=Moves.PLAY, leaves=True)


@node
class Explore(Node):
    """`explore lake`: a whole exploration from that deck."""

    deck: Name = expects(kinds.DECK)

    traits = Traits(Need.EXPEDITION, Moves.PLAY | Moves.DECKS, asks=True, chance=True)


# Turns and the game


@node
class Cancel(Node):
    """Calls off the action that villagers were just sent to."""

    traits = Traits(Need.CANCELLING, Moves.PLAY)


@node
class ExtraTurn(Node):
    """`take another turn`."""

    traits = Traits(moves=Moves.PLAY)


@node
class GoFirst(Node):
    """`go first next round`. Of several players who say so in a round, the last does."""

    traits = Traits(moves=Moves.PLAY)


@node
class EndGame(Node):
    """Makes this round the last."""

    traits = Traits(moves=Moves.PLAY)


@node
class WinGame(Node):
    """`win the game`: it ends at once."""

    traits = Traits(moves=Moves.PLAY, leaves=True)


@node
class LoseGame(Node):
    """`lose the game`: "you" take no more turns and cannot win."""

    traits = Traits(moves=Moves.PLAY, harms=True)


Primitive: TypeAlias = (
    Prose
    | Nothing
    | Let
    | Do
    | Remember
    | Gain
    | Lose
    | Advance
    | Transfer
    | MoveTokens
    | Clear
    | Prevent
    | Recruit
    | Harvest
    | Refresh
    | Reserve
    | Draw
    | Claim
    | Reveal
    | LookAt
    | Shuffle
    | Shift
    | Discard
    | Replace
    | Flip
    | GiveCard
    | TakeCard
    | SetAside
    | Strip
    | Restore
    | Keep
    | ChangeDice
    | Settle
    | Goto
    | Explore
    | Cancel
    | ExtraTurn
    | GoFirst
    | EndGame
    | WinGame
    | LoseGame
)
