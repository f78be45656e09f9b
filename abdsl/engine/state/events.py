"""What happened, as data. The engine prints nothing; seats count from 1 and things go by key.

The key of a card that lies face down is empty. A log only ever grows.
"""

from dataclasses import dataclass, field

from abdsl.diagnostics.model import Span
from abdsl.syntax import nodes as n


@dataclass(frozen=True, slots=True)
class Event:
    """Something that happened to, or was done by, a seat."""

    seat: int
    private_to: int = field(default=0, kw_only=True, repr=False)
    """The only seat that may know of it, or 0 if all may."""

    def seen_by(self, seat: int) -> bool:
        """Whether that seat may know of it. An onlooker is seat 0."""
        return self.private_to in (0, seat)


@dataclass(frozen=True, slots=True)
class RoundStarted(Event):
    """`seat` is the first player."""

    round: int


@dataclass(frozen=True, slots=True)
class RoundEnded(Event):
    """Everyone has passed. `seat` is the first player."""

    round: int


@dataclass(frozen=True, slots=True)
class Moved(Event):
    """A whole move, in the notation, and the kind of question that it answered."""

    move: str
    question: str


@dataclass(frozen=True, slots=True)
class ForcedToPass(Event):
    """The player began a turn with no ready villager."""


@dataclass(frozen=True, slots=True)
class ItemsChanged(Event):
    """An item was gained, or with a negative amount, lost or paid."""

    item: str
    amount: int


@dataclass(frozen=True, slots=True)
class Advanced(Event):
    """Goods went onto the track."""

    good: str
    amount: int


@dataclass(frozen=True, slots=True)
class CardArrived(Event):
    """A card became the player's."""

    card: str


@dataclass(frozen=True, slots=True)
class VillagerMoved(Event):
    """An effect, an injury or a rest moved a villager."""

    card: str
    area: n.Area


@dataclass(frozen=True, slots=True)
class TokensChanged(Event):
    """Tokens were put on a card, or with a negative amount, taken off."""

    card: str
    resource: str
    amount: int


@dataclass(frozen=True, slots=True)
class FlagChanged(Event):
    """A story flag was remembered or forgotten."""

    flag: str
    remembered: bool


@dataclass(frozen=True, slots=True)
class RowRefreshed(Event):
    """The house or outpost row was dealt again."""

    row: str


@dataclass(frozen=True, slots=True)
class AbilityRan(Event):
    """A `when`, `at` or `action` ability of a card began to run."""

    card: str


@dataclass(frozen=True, slots=True)
class ActionCancelled(Event):
    """The villagers were sent, and nothing came of it."""


@dataclass(frozen=True, slots=True)
class CaveEntered(Event):
    """A cave was drawn, and a die picked its paragraph."""

    cave: str
    face: int


@dataclass(frozen=True, slots=True)
class ParagraphEntered(Event):
    """A paragraph began."""

    paragraph: str


@dataclass(frozen=True, slots=True)
class Told(Event):
    """Story text was reached."""

    text: str
    span: Span | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True, slots=True)
class Chose(Event):
    """A choice was taken."""

    label: str
    span: Span | None = field(default=None, compare=False, repr=False)


@dataclass(frozen=True, slots=True)
class Rolled(Event):
    """A die: for a villager in a test, with its lanterns, or with no villager for a `roll:`."""

    face: int
    villager: str | None = None
    lanterns: int = 0


@dataclass(frozen=True, slots=True)
class Tested(Event):
    """A test ended. `tier` is the explore number that was reached, if any was."""

    lanterns: int
    tier: int | None


@dataclass(frozen=True, slots=True)
class ExplorationEnded(Event):
    """The cave was won, or went back under its deck."""

    cave: str
    success: bool


@dataclass(frozen=True, slots=True)
class IncomeDue(Event):
    """The player is about to gain their income."""


@dataclass(frozen=True, slots=True)
class Drew(Event):
    """Cards were drawn from a deck or claimed from its row. A `CardArrived` follows for each."""

    deck: str
    count: int


@dataclass(frozen=True, slots=True)
class Looked(Event):
    """The player looked at the top cards of a deck."""

    deck: str
    count: int


@dataclass(frozen=True, slots=True)
class Saw(Event):
    """What the player found there, from the top. It is private."""

    cards: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Revealed(Event):
    """A card turned face up on the table, where it applies to everyone."""

    card: str


@dataclass(frozen=True, slots=True)
class Shown(Event):
    """A secret card that the player holds turned face up."""

    card: str


@dataclass(frozen=True, slots=True)
class Shuffled(Event):
    """A deck was made anew from its discards, or had `card` shuffled into it."""

    deck: str
    card: str = ""


@dataclass(frozen=True, slots=True)
class Discarded(Event):
    """A card left play. `seat` is its owner, or else whoever discarded it."""

    card: str


@dataclass(frozen=True, slots=True)
class Replaced(Event):
    """A card was flipped or replaced."""

    card: str
    by: str


@dataclass(frozen=True, slots=True)
class CardGiven(Event):
    """A card went from this player to another."""

    card: str
    to: int


@dataclass(frozen=True, slots=True)
class Reserved(Event):
    """A card left its row, and only this player can buy it."""

    card: str


@dataclass(frozen=True, slots=True)
class SetAside(Event):
    """Nobody has a card until the start of `round`."""

    card: str
    round: int


@dataclass(frozen=True, slots=True)
class Returned(Event):
    """A card that was set aside came back."""

    card: str


@dataclass(frozen=True, slots=True)
class CardChanged(Event):
    """One copy of a card gained or lost something."""

    card: str
    line: n.Grant | n.Strip


@dataclass(frozen=True, slots=True)
class Kept(Event):
    """A card will go with its owner into the next game."""

    card: str


@dataclass(frozen=True, slots=True)
class Began(Event):
    """The player has a block that lasts or waits. `card` is empty if it is from the book."""

    card: str
    line: n.Lasting | n.NextTime | n.Later


@dataclass(frozen=True, slots=True)
class Prevented(Event):
    """The player lessened a gain, a loss or a harm by so many."""

    amount: int


@dataclass(frozen=True, slots=True)
class DieChanged(Event):
    """An ability raised, lowered or set the die of a villager."""

    villager: str
    face: int
    lanterns: int


@dataclass(frozen=True, slots=True)
class ExtraTurn(Event):
    """The player begins an extra turn."""


@dataclass(frozen=True, slots=True)
class WonGame(Event):
    """An ability won the game for the player."""


@dataclass(frozen=True, slots=True)
class LostGame(Event):
    """The player takes no more turns and cannot win."""


@dataclass(frozen=True, slots=True)
class Sealed(Event):
    """The players begin to answer in secret."""


@dataclass(frozen=True, slots=True)
class Unsealed(Event):
    """All have answered. `events` were private to each of them, and are now public."""

    events: tuple[Event, ...]
