"""What each place gives to the lines in it, and what to say of a line that needs more."""

from abdsl.packs.catalog import VILLAGER_KINDS
from abdsl.syntax.nodes import ROLLING, Need

PARAGRAPH = ROLLING | Need.STORY | Need.ASKING
GOAL = Need.SCORE
NEEDS = Need.NOTHING
GIVEN = Need.SKIPPING
EXPECT = Need.PARTY_IN_VIEW | Need.SCORE | Need.WINNER


def on_card(kind: str) -> Need:
    """What every ability has on a card of that kind."""
    given = Need.THIS_CARD | Need.ASKING | Need.SKIPPING
    return given | Need.THIS_VILLAGER if kind in VILLAGER_KINDS else given


WHERE: dict[Need, tuple[str, str]] = {
    Need.PARTY: (
        "no party is about to roll here",
        "lanterns and rerolls exist in paragraphs, in actions with `sends`, and under "
        "`when you explore`, `when sent to explore` and `after you roll`; for a later party, put "
        "the line under `next time you explore:`",
    ),
    Need.STORY: (
        "no story is being told here",
        "tests, `succeed` and `fail` go in a paragraph, in an action with `sends`, or under "
        "`may send 2 or more villagers:`",
    ),
    Need.EXPEDITION: (
        "no villagers are waiting to set out here",
        'it goes in an action such as `action dive "Dive" sends 2 villagers:`, or under '
        "`may send 2 or more villagers:`",
    ),
    Need.CANCELLING: (
        "there is no action to call off here",
        "`cancel` goes under `before sent:`; to stop a loss or a harm, write `prevent all` under "
        "`before a rival harms you:`",
    ),
    Need.THIS_CARD: (
        "there is no card that it could mean",
        "`this`, `other` and `the owner` speak of the card that holds the ability; elsewhere, "
        "name a card by its id",
    ),
    Need.THIS_VILLAGER: (
        "it does not mean a villager here",
        "only a villager can be sent, injured or ready; name one, as in `1 villager`",
    ),
    Need.THAT_CARD: (
        "no card has just been picked, built, trained or drawn here",
        "`that` is a card under lines such as `pick a house:`, `for each villager:`, "
        "`when you build:` and `when you draw:`; after `as`, use the name instead",
    ),
    Need.THAT_VILLAGER: (
        "no villager has just been picked or trained here",
        "`that` is a villager under `pick a villager:`, `for each villager:`, `when you train:` "
        "and `when you injure a villager:`; after `as`, use the name instead",
    ),
    Need.THAT_ITEM: (
        "no good has just been picked or harvested here",
        "`that` is a good under `pick a good you own:`, `when you harvest:` and "
        "`when you advance:`",
    ),
    Need.THAT_RIVAL: (
        "no rival has been singled out here",
        "`that rival` goes under lines such as `pick a rival:`, `when a rival builds:` and "
        "`when you sell:`; under `for each rival:`, each rival is “you”, and you are `the owner`",
    ),
    Need.THAT_MANY: (
        "nothing is being gained, lost or advanced here",
        "`that many` goes under lines such as `when you gain a coin:`, `when you advance:` and "
        "`before you lose reputation:`",
    ),
    Need.PREVENTING: (
        "nothing is about to happen here",
        "`prevent` goes under lines such as `before you lose reputation:`, "
        "`before you gain a coin:` and `before a rival harms you:`",
    ),
    Need.DICE: (
        "no dice are down here",
        "dice can be changed under `after you roll:` and `after a rival rolls:`; before the roll, "
        "write `gain 1 reroll`",
    ),
    Need.SCORE: (
        "the game has not been scored yet",
        "`score` is for goals, `expect` and `after scoring:`; `points` counts those gained so far",
    ),
    Need.WINNER: ("nobody has won yet", "`wins` is for `after scoring:`, and for `expect`"),
    Need.ASKING: (
        "`given` asks nothing",
        "write the outcome that you want, such as `gain 1 coin`",
    ),
}
"""For each need, why a place does not meet it, and where it is met."""
WHERE[Need.PARTY_IN_VIEW] = WHERE[Need.PARTY]
