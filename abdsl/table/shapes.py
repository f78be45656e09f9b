"""All that a session hands to a front end. It is JSON-ready, and its words are already chosen.

docs/dev/table.md shows how the shapes fit together, and lists the forms of a `ref`.
"""

from typing import Literal, NotRequired, TypeAlias, TypedDict

Tone: TypeAlias = Literal["quiet", "gain", "loss", "danger", "cost", "memory", "player"]


class Part(TypedDict):
    """A run of words. They may be a user's, so they are never markup."""

    type: str
    """`text`, `bold`, `italic`, `bold italic`, `icon`, `link` or `break`; each has its `text`."""
    text: str
    key: NotRequired[str]
    """What an `icon` shows."""
    tone: NotRequired[Tone]


Text: TypeAlias = list[Part]


# Snapshots


class Pile(TypedDict):
    """Some of one item, in a supply or on a card."""

    ref: str
    key: str
    count: int
    label: str
    """`2 fish`."""


class Card(TypedDict):
    """One copy of a card that the seat can see."""

    ref: str
    key: str
    id: str
    """As a typed move names it."""
    title: str
    kind: str
    """As it is declared: `house`, `starting villager`, `rule`, `card`, `cave` and so on."""
    text: Text
    """All that is printed on it but its title, cost and flavour."""
    holds: list[Pile]
    changes: list[Text]
    """What this copy has gained or lost."""
    area: NotRequired[str]
    """For a villager in a village: `ready`, `exhausted`, `injured` or `sent`."""
    skills: NotRequired[list[str]]
    price: NotRequired[str]
    """For a card on offer: what this seat would pay, in words."""
    coins: NotRequired[int]
    """The coins in that price, if it has any."""
    other_side: NotRequired["Card"]
    secret: NotRequired[bool]
    """Rivals do not know of it."""


class Slot(TypedDict):
    """A slot of the advancement track."""

    points: int
    income: int
    goods: Pile | None


class Sale(TypedDict):
    """What a player offers to the others."""

    ref: str
    key: str
    price: int
    label: str


class Village(TypedDict):
    """One player's side of the table."""

    ref: str
    seat: int
    name: str
    is_bot: bool
    passed: bool
    lost: bool
    """An ability has put them out of the game."""
    score: int
    income: int
    beds: int
    reputation: int
    supply: list[Pile]
    """Coins first and always, then whatever else there is some of."""
    track: list[Slot]
    villagers: list[Card]
    houses: list[Card]
    outposts: list[Card]
    empty_caves: int
    rules: list[Card]
    hand: list[Card]
    hidden_cards: int
    """How many secret cards this player holds that the seat cannot see."""
    reserved: list[Card]
    set_aside: list[Card]
    lasting: list[Text]
    """Abilities that belong to no card, and effects that are still to come."""
    memories: list[str]
    sale: Sale | None


class Row(TypedDict):
    """Cards on offer."""

    ref: str
    key: str
    title: str
    cards: list[Card]


class Deck(TypedDict):
    """A deck of caves or of cards. The ordinary caves have the key `caves`."""

    ref: str
    key: str
    title: str
    holds: Literal["caves", "cards"]
    size: int
    """Of a deck of caves, only whether any is left: 1 or 0."""
    top: Card | None
    """If all can see it."""
    showing: Card | None
    """The card that was revealed from it, and applies to everyone."""
    discards: list[str]


class Goal(TypedDict):
    """What a player needs to be able to win."""

    title: str
    met: bool
    label: Text
    text: Text


class Die(TypedDict):
    """A die on the table. `key` is its villager's, if it has one."""

    face: int
    lanterns: int
    key: str
    label: str
    ref: NotRequired[str]


class ReputationStep(TypedDict):
    """A position on the reputation track."""

    position: int
    points: int
    seats: list[int]


class Snapshot(TypedDict):
    """The table as one seat sees it."""

    seat: int
    revision: int
    title: str
    round: int
    last_round: int
    chapter: int
    first_player: int
    waiting_for: int | None
    """`None` once the game is over."""
    villages: list[Village]
    rows: list[Row]
    decks: list[Deck]
    set_aside: list[Card]
    """Cards that have left a row for a while."""
    shared: list[Pile]
    board_cider: int
    reputation: list[ReputationStep]
    goals: list[Goal]
    dice: list[Die]


# Menus


class Odds(TypedDict):
    """The chance of an explore number, in percent. Only a certainty is 0 or 100."""

    explore: int
    on_the_dice: int
    with_injuries: int


class Option(TypedDict):
    """Something to do, or with a `refusal`, something that cannot be done now."""

    id: str
    """For `Session.take`. It is good for one revision only, so a double tap does one thing."""
    number: int | None
    verb: str
    """Of its first step: `build`, `send`, `card`, `choose`, `done` and so on."""
    label: Text
    detail: Text
    group: str
    """A heading that it shares with its neighbours."""
    about: list[str]
    """The refs of the things that a player would touch to take it."""
    names: list[str]
    """What may be typed in place of its number."""
    refusal: str
    odds: list[Odds]


class Range(TypedDict):
    """Whole numbers, with both ends."""

    least: int
    most: int


class Menu(TypedDict):
    """The next step of one seat's move."""

    seat: int
    revision: int
    question: str
    """`turn`, `choice`, `may`, `pick`, `number`, `send`, `roll`, `goods` or `rest`."""
    title: Text
    options: list[Option]
    shortcuts: list[Option]
    """Not to be listed: what touching a thing begins, and why other things cannot be touched."""
    cards: list[Card]
    """Those that options are about and that are not on the table, such as cards just drawn."""
    finish: Option | None
    """Ends a list of villagers."""
    several: bool
    """Whether several options can be taken at once."""
    wanted: Range | None
    """For a party: how many of the options are to be taken together."""
    numbers: Range | None
    """Those that `Session.take_number` accepts."""
    obvious: list[str]
    """The options to take, if there is nothing to decide."""
    notes: list[Text]
    typing: str
    """How to answer with a keyboard."""
    begun: str
    """The verb of the main or free action that is being drafted."""
    drafted: list[str]
    """The refs of the things in the draft."""
    can_go_back: bool
    secret: bool
    """Whether other people should look away."""


class Hint(TypedDict):
    """A whole move, for `Session.play`."""

    move: str
    text: str
    steps: list[str]
    """The labels of the options that make it."""
    about: list[str]


# The log


class Change(TypedDict):
    """One thing that came of a move or an ability."""

    kind: str
    """`item`, `tokens`, `advance`, `card` (one arrived), `cards` (any other move of cards),
    `changed`, `lasting`, `villagers`, `flag`, `roll` or `other`."""
    seat: int
    text: Text
    cause: str
    """Words to put before it, where a new cause begins."""
    key: str
    amount: int


class LogEntry(TypedDict):
    """A line of the log."""

    kind: str
    """`round`, `move`, `cave`, `story`, `choice`, `dice`, `test`, `outcome`, `ability`, `income`,
    `reveal` or `notice`."""
    seat: int
    headline: Text
    changes: list[Change]
    line: Text
    """The headline and the changes, run together."""
    dice: list[Die]
    key: str
    """Of the cave, the story's paragraph or the ability's card."""


class Log(TypedDict):
    """What has happened. `next` is the `since` that gives what happens after this."""

    entries: list[LogEntry]
    next: int


# Pages


class PageLine(TypedDict):
    """With a `label`, a row of two columns. Otherwise a paragraph, or an item of a list."""

    label: Text
    text: Text
    bullet: bool
    depth: int


class Section(TypedDict):
    """Something to read."""

    title: str
    lines: list[PageLine]


Page: TypeAlias = list[Section]


class PlayerScore(TypedDict):
    """One row of the score table."""

    seat: int
    name: str
    points: list[int]
    """By source, and last the total."""
    details: list[str]
    """For each source, what it is made of."""
    goals: Text
    wins: bool


class Scores(TypedDict):
    """The score table, best first."""

    title: str
    finished: bool
    columns: list[str]
    """The heading of the names, of each source and of the total."""
    players: list[PlayerScore]
    verdict: str


# Frames


class Frame(TypedDict):
    """All that a screen shows at one moment."""

    table: Snapshot | None
    """`None` until one of several people has taken the screen."""
    menu: Menu | None
    story: list[LogEntry]
    """The one that is being read. Without a `menu`, it waits to be closed."""
    news: list[LogEntry]
    is_whole_log: bool
    """Whether `news` takes the place of all the news before it."""
    handover: str
    waits_for_bot: bool
    scores: Scores | None
    """Once the game is over."""
    in_hand: str


class Sitting(TypedDict):
    """What is known of a game as soon as it is begun or opened."""

    id: str
    seats: list[str]
    welcome: Page
    ratings: list[int]
    """By seat; 0 for none."""
    unpictured: list[str]
    """The keys of the cards that this game has in another version than the page's pictures."""
