"""What a node says about itself, so that checks, bots and the editor need not know each one."""

from dataclasses import dataclass
from enum import Flag, auto


class Need(Flag):
    """Something that exists only in some places."""

    NOTHING = 0
    PARTY = auto()
    """Gaining or spending lanterns and rerolls."""
    PARTY_IN_VIEW = auto()
    """Counting them."""
    STORY = auto()
    """A test, `succeed` or `fail`."""
    EXPEDITION = auto()
    """`explore DECK`."""
    CANCELLING = auto()
    THIS_CARD = auto()
    """`this`, and `the owner`."""
    THIS_VILLAGER = auto()
    THAT_CARD = auto()
    THAT_VILLAGER = auto()
    THAT_ITEM = auto()
    THAT_RIVAL = auto()
    SCORE = auto()
    WINNER = auto()
    ASKING = auto()
    SKIPPING = auto()
    """Leaving out a question of which no choice is open."""
    DICE = auto()
    """Dice that are down and can still be turned."""
    PREVENTING = auto()
    """A gain, loss or harm that is about to happen."""
    THAT_MANY = auto()


ROLLING = Need.PARTY | Need.PARTY_IN_VIEW
OWN_TURN = Need.STORY | Need.EXPEDITION | Need.CANCELLING
"""What belongs to the player who sent the villagers, and is lost where someone else is "you"."""
PASSING = ROLLING | OWN_TURN | Need.DICE | Need.PREVENTING | Need.SCORE | Need.WINNER
"""What is over by the time that a block runs later."""


class Moves(Flag):
    """The parts of a game that an effect can change."""

    NOTHING = 0
    ITEMS = auto()
    """A player's supply, track, reputation or points, or the party's lanterns."""
    VILLAGERS = auto()
    """Which area a villager is in."""
    CARDS = auto()
    """Who has which card."""
    DECKS = auto()
    """Decks, rows and showing cards."""
    TOKENS = auto()
    """What lies on cards."""
    ABILITIES = auto()
    """What a card or a player can do."""
    FLAGS = auto()
    DICE = auto()
    PLAY = auto()
    """The course of a story, an action, a turn or the game."""


@dataclass(frozen=True, slots=True)
class Traits:
    """What one node does by itself; its parts and its blocks have traits of their own."""

    needs: Need = Need.NOTHING
    moves: Moves = Moves.NOTHING
    asks: bool = False
    """It can put a question to a player."""
    harms: bool = False
    """It can cost a player items, health or a card, against that player's will."""
    chance: bool = False
    """It rolls a die, shuffles, or brings a hidden card to light."""
    leaves: bool = False
    """The lines after it never run."""
