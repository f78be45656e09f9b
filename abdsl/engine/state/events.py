"""What happened, as data. The engine prints nothing; seats count from 1 and things go by key."""

from dataclasses import dataclass

from abdsl.syntax import nodes as n


@dataclass(frozen=True, slots=True)
class Event:
    """Something that happened to, or was done by, a seat. All players may know of it."""

    seat: int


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
    """A building or villager became the player's."""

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


@dataclass(frozen=True, slots=True)
class Chose(Event):
    """A choice was taken."""

    label: str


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
