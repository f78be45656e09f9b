"""The plain data that a view gives out. Cards, decks and items go by key."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from abdsl.diagnostics.model import Span
from abdsl.engine.state.pieces import Zone
from abdsl.engine.state.steps import Step, Steps
from abdsl.syntax import nodes as n


@dataclass(frozen=True, slots=True)
class Ongoing:
    """What a card has gained or lost, or a block that lasts or waits for a player."""

    line: n.Grant | n.Strip | n.Lasting | n.NextTime | n.Later
    card: str
    """The card whose line it is; empty if it is from the book."""
    arguments: tuple[int, ...]
    numbers: Mapping[str, int]
    names: Mapping[str, str]
    """With `arguments` and `numbers`, what its words stand for; see `Prompt`."""
    round: int = 0
    """For `n.Later`: when it runs."""


@dataclass(frozen=True, slots=True)
class OwnedCard:
    """A card or rule of a player. `holds` is its stock and its tokens."""

    key: str
    """Empty for a rival's card that is face down."""
    place: int
    area: n.Area | None
    holds: Mapping[str, int]
    deck: str = ""
    face_down: bool = False
    skills: tuple[str, ...] = ()
    tags: tuple[str, ...] = ()
    lanterns: tuple[int, ...] = ()
    """For a villager, by face of the die. Like the skills and tags, they are as things stand."""
    changes: tuple[Ongoing, ...] = ()
    kept: bool = False
    """Whether it goes into the next game."""


@dataclass(frozen=True, slots=True)
class Offer:
    """A card on the table. `price` is `cost` after the discounts that need no particular worker."""

    key: str
    row: str
    slot: int
    cost: int
    price: int
    items: tuple[tuple[str, int], ...] = ()
    """What it costs besides coins."""
    holds: Mapping[str, int] = field(default_factory=dict, hash=False)
    changes: tuple[Ongoing, ...] = field(default=(), hash=False)


@dataclass(frozen=True, slots=True)
class AsideCard:
    """A card that nobody has until the start of `round`."""

    key: str
    round: int
    holds: Mapping[str, int]


@dataclass(frozen=True, slots=True)
class Village:
    """One player's side of the table. `items` leaves out the track, and shared resources."""

    seat: int
    items: Mapping[str, int]
    track: tuple[tuple[str, int], ...]
    cards: tuple[OwnedCard, ...]
    beds: int
    income: int
    caves: int
    empty_caves: int
    offer: tuple[str, int] | None
    flags: frozenset[str]
    passed: bool
    score: int
    wage: int = 0
    smallest_party: int = 0
    lost: bool = False
    reserved: tuple[Offer, ...] = ()
    set_aside: tuple[AsideCard, ...] = ()
    ongoing: tuple[Ongoing, ...] = ()
    bans: tuple[tuple[str, n.Ban | n.VillagerBan], ...] = ()
    """Those in force, each with the card that it is on."""


@dataclass(frozen=True, slots=True)
class DeckView:
    """A deck of a pack's own cards. `top` is its next card, if this seat knows that."""

    key: str
    size: int
    top: str | None
    row: tuple[Offer, ...]
    showing: Offer | None
    discards: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class HeldAction:
    """An action that a player has, whether or not it can be used now."""

    step: Step
    node: n.Action
    card: str


@dataclass(frozen=True, slots=True)
class Option:
    """A choice as it is read out: its label, its cost and its explore numbers."""

    step: Step
    label: str
    costs: tuple[n.Share, ...]
    explore: tuple[int, ...]
    printed: n.Block = ()
    """What it does, if that is printed on a card for all to read."""
    span: Span | None = None
    tests: tuple[tuple[tuple[int, ...], Fraction | None, int], ...] = ()
    """For each test that it can come to: the numbers, the chance of that, the lanterns gained."""


@dataclass(frozen=True, slots=True)
class PickedCard:
    """A card that a step would pick, and where it lies. One face down has its deck's key."""

    step: Step
    key: str
    zone: Zone
    seat: int
    place: int
    row: str


@dataclass(frozen=True, slots=True)
class Prompt:
    """A question of the kind `turn`, `choice`, `may`, `pick`, `number`, `send`, `roll`, `goods` or
    `rest`; or `hidden`, if it is another seat's secret."""

    kind: str
    seat: int
    options: tuple[Option, ...] = ()
    """For `choice`."""
    picks: int = 0
    """For `pick`: how many things the answer names."""
    effect: n.Node | None = None
    """For `may`, `pick`, `number` and `send`: the line that asks. The book hides its block."""
    dice: tuple[tuple[int, int], ...] = ()
    """While a test is open: each villager's place and face."""
    explore: tuple[int, ...] = ()
    """For `roll`: the explore numbers."""
    lanterns: int = 0
    """Below 0 if more have been lost than the party has so far."""
    rerolls: int = 0
    card: str = ""
    """The card that asks. Empty if the book or the rules do."""
    arguments: tuple[int, ...] = ()
    """The values of any parameters in `effect` and `options`."""
    last_chance: bool = False
    """For `goods`: whether scoring comes next."""
    usual: Steps = ()
    """For `rest`: the beds that a plain `done` gives out."""
    secret: bool = field(default=False, repr=False)
    """Whether only its own seat may see it."""
    least: int = 0
    most: int = 0
    """With `least`, for `number`."""
    cards: tuple[PickedCard, ...] = ()
    """For a `pick` among cards."""
    numbers: Mapping[str, int] = field(default_factory=dict, hash=False)
    """The values of the `Variable`s in `effect` and `options`."""
    names: Mapping[str, str] = field(default_factory=dict, hash=False)
    """The cards that `this`, `that` and each `Picked` stand for, as far as this seat knows."""
