"""What a line can need from the place where it runs, and what each place gives."""

from enum import Flag, auto

from abdsl.packs.catalog import VILLAGER_KINDS
from abdsl.syntax import nodes as n


class Need(Flag):
    """Something that exists only in some places."""

    NOTHING = 0
    PARTY = auto()
    """Gaining or spending lanterns and rerolls."""
    PARTY_IN_VIEW = auto()
    """Counting them."""
    STORY = auto()
    """A test, `goto`, `succeed` or `fail`."""
    EXPEDITION = auto()
    """`explore DECK`."""
    CANCELLING = auto()
    THIS_CARD = auto()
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


OWN_TURN = Need.STORY | Need.EXPEDITION | Need.CANCELLING
"""What belongs to the player who sent the villagers, and is lost where someone else is "you"."""

_ROLLING = Need.PARTY | Need.PARTY_IN_VIEW

PARAGRAPH = _ROLLING | Need.STORY | Need.ASKING
GOAL = Need.SCORE
GIVEN = Need.SKIPPING
EXPECT = Need.PARTY_IN_VIEW | Need.SCORE | Need.WINNER

WHERE: dict[Need, tuple[str, str]] = {
    Need.PARTY: (
        "no party is about to roll here",
        "lanterns and rerolls exist in paragraphs, in actions with `sends`, and under "
        "`when you explore`, `when sent to explore` and `after you roll`",
    ),
    Need.STORY: (
        "no story is being told here",
        "tests, `goto`, `succeed` and `fail` go in a paragraph, or in an action with `sends`",
    ),
    Need.EXPEDITION: (
        "no villagers are waiting to set out here",
        'it goes in an action with `sends`, such as `action dive "Dive" sends 2 villagers:`',
    ),
    Need.CANCELLING: (
        "there is no action to call off here",
        "`cancel` goes under `before sent:` or `before sent to …:`",
    ),
    Need.THIS_CARD: (
        "there is no card that it could mean",
        "`this` is the card that holds the ability; elsewhere, name a card by its id",
    ),
    Need.THIS_VILLAGER: (
        "it does not mean a villager here",
        "only a villager can be sent, injured or ready; name one, as in `1 villager`",
    ),
    Need.THAT_CARD: (
        "no card has just been built or trained here",
        "`that` is a card under `when you build` and `when you train`",
    ),
    Need.THAT_VILLAGER: (
        "no villager has just been trained here",
        "`that` is a villager under `when you train`",
    ),
    Need.THAT_ITEM: (
        "no good has just been picked or harvested here",
        "`that` is a good under `pick a good you own:` and `when you harvest`",
    ),
    Need.THAT_RIVAL: (
        "no rival has been singled out here",
        "`that rival` goes under `pick a rival:` or `when a rival …:`",
    ),
    Need.SCORE: (
        "the game has not been scored yet",
        "`score` is for goals and `expect`; `points` counts those gained so far",
    ),
    Need.WINNER: ("nobody has won yet", "`wins` is only for `expect`, in a scenario"),
    Need.ASKING: (
        "`given` asks nothing",
        "write the outcome that you want, such as `gain 1 coin`",
    ),
}
"""For each need, why a place does not meet it, and where it is met."""
WHERE[Need.PARTY_IN_VIEW] = WHERE[Need.PARTY]


def in_heading(kind: str, ability: n.Ability) -> Need:
    """What the first line of an ability has, on a card of that kind."""
    given = Need.THIS_CARD | Need.ASKING | Need.SKIPPING
    if kind in VILLAGER_KINDS:
        given |= Need.THIS_VILLAGER
    return given | _of_event(ability.event) if isinstance(ability, n.Trigger) else given


def in_block(kind: str, ability: n.Ability) -> Need:
    """What the block of an ability has, on a card of that kind."""
    given = in_heading(kind, ability)
    if isinstance(ability, n.Action) and ability.sends:
        given |= _ROLLING | Need.STORY | Need.EXPEDITION
    return given


def _of_event(event: n.Event) -> Need:
    given = Need.THAT_RIVAL if event.rival else Need.NOTHING
    match event.moment:
        case "explore" | "roll":
            return given | _ROLLING
        case "sent":
            # For any other action this fires after the rolls. An unknown one has been reported.
            action = event.subject.key if isinstance(event.subject, n.Name) else ""
            return _ROLLING if action in ("", "explore") else given
        case "before sent":
            return _ROLLING | Need.CANCELLING
        case "build":
            return given | Need.THAT_CARD
        case "train":
            return given | Need.THAT_CARD | Need.THAT_VILLAGER
        case "harvest":
            return given | Need.THAT_ITEM
        case _:
            return given
