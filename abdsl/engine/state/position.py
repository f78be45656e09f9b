"""The state of a game: plain data that copies cheaply, even in the middle of a question.

What remains to be done is data too: a stack of frames, each a function and its arguments. A frame
or a question may hold only immutable things, so seats and places, never a `Player`.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NamedTuple, TypeAlias, TypeVarTuple

from abdsl.diagnostics import limits
from abdsl.diagnostics.codes import Code
from abdsl.diagnostics.model import ContentError, Diagnostic, Span
from abdsl.engine.state.chance import Chance
from abdsl.engine.state.events import Event
from abdsl.engine.state.pieces import NOWHERE as NOWHERE
from abdsl.engine.state.pieces import Op, Piece, Tableau
from abdsl.engine.state.results import Result
from abdsl.engine.state.steps import Steps
from abdsl.packs.catalog import Cave
from abdsl.packs.rules import Rules
from abdsl.syntax import nodes as n

if TYPE_CHECKING:
    from abdsl.engine.state.program import Program

_Args = TypeVarTuple("_Args")
Frame: TypeAlias = tuple[Callable[..., object], tuple[Any, ...]]
AbilityId: TypeAlias = tuple[int, int, object]
"""One ability of one copy: a seat if each player has the copy, its serial, and the ability."""

Mark: TypeAlias = Span | str | tuple[int, str]
"""What a game has run, for counting; far cheaper to note than an event.

It is the span of an ability, choice or tier; the key of a cave, paragraph, revealed card or
remembered flag; or a seat with the verb of its move on its turn, the key of an action that it used,
or the key of a card that came to it.
"""

CAVES = ""
"""The key of the ordinary deck of caves."""
EDITION = 2
"""The rules as they are today. A record names the edition under which it was played."""


class Context(NamedTuple):
    """What the words of a running effect refer to."""

    seat: int
    """Who "you" is."""
    owner: int = NOWHERE
    place: int = NOWHERE
    """With `owner`, where `this` was when its ability began."""
    that: Piece | None = None
    that_item: str = ""
    rival: int = NOWHERE
    arguments: tuple[int, ...] = ()
    causes: tuple[AbilityId, ...] = ()
    """The abilities that led here, none of which may be set off again."""
    answering: str = ""
    """The moment that the ability answers, if what it does may not set off that moment again."""
    many: int = 0
    threats: tuple[int, ...] = ()
    """Under `before`, which of `State.threats` can be prevented. They are then `that many`."""
    impersonal: bool = False
    """Whether it is the game's doing and no player's, so that it harms nobody."""
    names: tuple[tuple[str, int | Piece], ...] = ()
    """What `as` and `let` have named, the latest first."""
    picked_as_sent: tuple[int, ...] = ()
    """The serials of villagers who were picked with the word `sent`."""
    in_book: bool = False
    """In a paragraph, whose lines the players cannot read."""
    given: bool = False
    """In a scenario's `given`, which sets off nothing and takes its cards from nowhere."""
    holder: int = NOWHERE
    """In a lasting block, who has it. `owner` and `place` are then those of the card it is from."""

    @property
    def agent(self) -> int:
        """Whose ability is running, wherever "you" has moved."""
        return self.owner if self.holder == NOWHERE else self.holder

    def named(self, key: str) -> int | Piece | None:
        """What a name stands for."""
        return next((meant for name, meant in self.names if name == key), None)

    def naming(self, key: str, meant: int | Piece) -> Context:
        """This context with one more name."""
        others = (each for each in self.names if each[0] != key)
        return self._replace(names=((key, meant), *others))


class Waiting(NamedTuple):
    """A block that runs at the start of a round. `source` is the key of the card that left it."""

    round: int
    line: n.Later
    source: str
    body: Op
    context: Context


class Aside(NamedTuple):
    """A card that is set aside until a round: from a seat's place, or from a row."""

    piece: Piece
    round: int
    seat: int
    place: int
    row: str
    face_down: bool


class Veil(NamedTuple):
    """The ability of a face-down card is running, and has changed nothing public since `before`."""

    seat: int
    place: int
    before: State


class Seal(NamedTuple):
    """The players are running a block in secret, one after another."""

    body: Op
    context: Context
    before: State
    waiting: tuple[int, ...]
    seat: int = NOWHERE
    """Who runs it now."""
    answered: tuple[Player, ...] = ()
    """Each player who has run it, as they were then."""
    withheld: tuple[Event, ...] = ()


@lru_cache(maxsize=1024)
def on_card(seat: int, place: int) -> Context:
    """The context of a line on a player's own card."""
    return Context(seat, seat, place)


class Question(ABC):
    """A decision that the game waits for. Immutable."""

    __slots__ = ()

    kind: ClassVar[str]
    verbs: ClassVar[tuple[str, ...]]
    """The verbs of the moves that answer it."""
    can_wait: ClassVar[bool] = True
    """Whether an `as soon as` ability may run first. In the middle of a line, none may."""
    seat: int

    @property
    def secret(self) -> bool:
        """Whether its options are for its own seat's eyes alone."""
        return False

    def unlisted(self, s: State) -> Steps:
        """First steps that are legal too, but are left out of `steps` because they never end."""
        return ()

    def reopen(self, s: State) -> None:
        """Put it back on the stack, to be asked as things will stand then."""
        s.ask(self)

    @abstractmethod
    def steps(self, s: State, draft: Steps) -> Steps:
        """What may follow `draft`. Nothing once it is a whole move, or if there is nothing to ask.

        Every step leads on to a whole move.
        """

    @abstractmethod
    def answer(self, s: State, draft: Steps) -> None:
        """Carry out a whole move."""


@dataclass(slots=True)
class Player:
    """One village. The four areas are sets of places; `goods`, `stock` and `tokens` hold no 0."""

    seat: int
    tableau: Tableau
    have: dict[str, int]
    """Coins, cider, potions, reputation, points and resources."""
    goods: dict[str, int] = field(default_factory=dict)
    """Goods in the supply, the one on offer included."""
    track: dict[str, int] = field(default_factory=dict)
    """Advanced goods, in the order of their slots."""
    stock: dict[tuple[int, str], int] = field(default_factory=dict)
    """Goods on buildings, by place."""
    tokens: dict[tuple[int, str], int] = field(default_factory=dict)
    """All else that lies on cards."""
    ready: int = 0
    exhausted: int = 0
    injured: int = 0
    sent: int = 0
    caves: int = 0
    empty_caves: int = 0
    offer: tuple[str, int] | None = None
    flags: frozenset[str] = frozenset()
    passed: bool = False
    lost: bool = False
    face_down: int = 0
    """The set of secret cards that have not been shown."""
    reserved: tuple[Piece, ...] = ()

    def copy(self) -> Player:
        """An equal player that shares nothing changeable with this one."""
        return Player(
            self.seat,
            self.tableau,
            self.have.copy(),
            self.goods.copy(),
            self.track.copy(),
            self.stock.copy(),
            self.tokens.copy(),
            self.ready,
            self.exhausted,
            self.injured,
            self.sent,
            self.caves,
            self.empty_caves,
            self.offer,
            self.flags,
            self.passed,
            self.lost,
            self.face_down,
            self.reserved,
        )

    def area_of(self, place: int) -> n.Area | None:
        """Where a villager is; `None` for any other card."""
        areas: tuple[n.Area, ...] = ("ready", "exhausted", "injured", "sent")
        return next((area for area in areas if getattr(self, area) >> place & 1), None)


@dataclass(slots=True)
class State:
    """A whole game. Piles are tuples with their top first."""

    program: Program = field(compare=False, repr=False)
    rules: Rules = field(compare=False, repr=False)
    chance: Chance = field(compare=False, repr=False)
    clockwise: Mapping[int, tuple[int, ...]]
    """For each seat, all seats starting from it."""
    players: dict[int, Player]

    # The table
    rows: dict[str, tuple[Piece, ...]]
    """`houses`, `outposts`, `stars` and `keys`."""
    training: tuple[Piece | None, ...]
    decks: dict[str, tuple[Piece, ...]]
    """`houses`, `outposts`, `villagers`, and each deck of cards."""
    caves: dict[str, tuple[Cave, ...]]
    handed_out: dict[str, int]
    """How many copies of each special card are gone."""
    shared: dict[str, int]
    board_cider: int

    # Counters
    rolls: dict[tuple[str, int], int] = field(default_factory=dict)
    used: dict[str, dict[AbilityId, int]] = field(default_factory=dict)
    """Uses of limited abilities, by period. The inner mappings are replaced, never changed."""
    stack: list[Frame] = field(default_factory=list)
    next_dice: tuple[int, ...] = ()
    heard: frozenset[str] = frozenset()
    """The moments that some card in play listens for."""

    # The round and the turn
    round: int = 1
    last_round: int = 1
    first: int = 1
    turn: int = 1
    """Who is on turn; between turns of different rounds, the first player."""
    labored: bool = False
    refreshed: bool = False
    offered: bool = False

    # The main action in progress
    party: tuple[int, ...] = ()
    """Everyone who was sent, in order, whether or not they still are."""
    fresh: Mapping[str, int] | None = None
    """The goods gained in it, which may be advanced at once. Replaced, never changed."""
    cave: Cave | None = None
    success: bool = False
    lanterns: int = 0
    rerolls: int = 0
    dice: tuple[tuple[int, int], ...] = ()
    """Places and faces, while a test is open."""

    # The pending decision
    question: Question | None = None
    draft: Steps = ()
    steps: Steps = ()
    moves: int = 0
    position: int = 0
    """A number for this step of the game. It is the same when the game is played again."""
    decisions: int = 0
    fuel: int = limits.STEPS_PER_MOVE
    result: Result | None = None

    # What only some packs use. These mappings are replaced, never changed.
    edition: int = EDITION
    chapter: int = 1
    serials: int = 0
    """The last serial that a copy was given."""
    shuffles: int = 0
    card_rows: Mapping[str, tuple[Piece, ...]] = field(default_factory=dict)
    discards: Mapping[str, tuple[Piece, ...]] = field(default_factory=dict)
    showing: Mapping[str, Piece] = field(default_factory=dict)
    peeked: Mapping[tuple[str, int], int] = field(default_factory=dict)
    """By deck and seat, the serial of the card which that seat left on top."""
    aside: tuple[Aside, ...] = ()
    lying: Mapping[tuple[int, str], int] = field(default_factory=dict)
    """The items on cards that are in no village, by serial."""
    returned: tuple[Piece, ...] = ()
    """Special cards that have been in play and are available again."""
    became: Mapping[int, Piece] = field(default_factory=dict)
    """By serial, what each replaced card was replaced with."""
    kept: frozenset[int] = frozenset()
    scheduled: tuple[Waiting, ...] = ()
    times: Mapping[tuple[int, str], tuple[int, int, int]] = field(default_factory=dict)
    """By seat and event: how often in the game, the last round that had it, how often in that."""
    threats: tuple[int, ...] = ()
    """The amounts that are about to be gained, lost or suffered, while they can be prevented."""
    woken: int = 0
    """How many abilities other abilities have set off in this turn."""
    owed_turns: tuple[int, ...] = ()
    next_first: int = 0
    """Who has been promised the first turn of the next round, if anybody."""
    turn_kind: Literal["", "usual", "extra"] = ""
    all_passed: bool = False
    last_faces: tuple[int, ...] = ()
    margin: int = 0
    veil: Veil | None = None
    seal: Seal | None = None
    standings: Result | None = None
    """The result, from the moment of scoring. `result` waits until nothing more is asked."""

    # Observers, which a copy does not inherit
    log: list[Event] | None = field(default=None, compare=False)
    trace: list[Mark] | None = field(default=None, compare=False)
    settled: int = field(default=0, compare=False)
    """Under a veil or a seal, how many events of the log have been given their audience."""

    def copy(self) -> State:
        """An equal state that shares nothing changeable with this one."""
        return State(
            self.program,
            self.rules,
            self.chance,
            self.clockwise,
            {seat: player.copy() for seat, player in self.players.items()},
            self.rows.copy(),
            self.training,
            self.decks.copy(),
            self.caves.copy(),
            self.handed_out.copy(),
            self.shared.copy(),
            self.board_cider,
            self.rolls.copy(),
            self.used.copy(),
            self.stack.copy(),
            self.next_dice,
            self.heard,
            self.round,
            self.last_round,
            self.first,
            self.turn,
            self.labored,
            self.refreshed,
            self.offered,
            self.party,
            self.fresh,
            self.cave,
            self.success,
            self.lanterns,
            self.rerolls,
            self.dice,
            self.question,
            self.draft,
            self.steps,
            self.moves,
            self.position,
            self.decisions,
            self.fuel,
            self.result,
            self.edition,
            self.chapter,
            self.serials,
            self.shuffles,
            self.card_rows,
            self.discards,
            self.showing,
            self.peeked,
            self.aside,
            self.lying,
            self.returned,
            self.became,
            self.kept,
            self.scheduled,
            self.times,
            self.threats,
            self.woken,
            self.owed_turns,
            self.next_first,
            self.turn_kind,
            self.all_passed,
            self.last_faces,
            self.margin,
            self.veil,
            self.seal,
            self.standings,
        )

    def with_sent(self, seat: int, party: int) -> State:
        """A copy in which a set of that seat's ready villagers are sent, to ask it a question."""
        s = self.copy()
        p = s.players[seat]
        p.ready, p.sent = p.ready & ~party, party
        return s

    def note(self, event: Event) -> None:
        """Log an event. Code that every game runs tests `log` itself, to spare making one."""
        if self.log is not None:
            self.log.append(event)

    def later(self, work: Callable[[State, *_Args], object], *arguments: *_Args) -> None:
        """Put work on the stack. What is put there last runs first."""
        self.stack.append((work, arguments))

    def ask(self, question: Question) -> None:
        """Put a question on the stack."""
        self.stack.append((put_question, (question,)))

    def roll(self, purpose: str, seat: int) -> int:
        """The next die."""
        if self.next_dice:
            face, self.next_dice = self.next_dice[0], self.next_dice[1:]
            return face
        index = self.rolls.get((purpose, seat), 0)
        self.rolls[purpose, seat] = index + 1
        return self.chance.die(purpose, seat, index)

    def past_limit(self, message: str, span: Span) -> ContentError:
        """The error for content that has run past one of the limits."""
        texts = self.program.catalog.sources.texts()
        return ContentError([Diagnostic(Code.LIMIT, message, span)], texts)

    def out_of_fuel(self, span: Span) -> ContentError:
        """The error for a move that does not end."""
        message = f"one move has run past the limit of {limits.STEPS_PER_MOVE:,} steps here"
        return self.past_limit(message, span)


def put_question(s: State, question: Question) -> None:
    """Make the game wait for `question`, unless it has nothing to ask."""
    if steps := question.steps(s, ()):
        s.question, s.steps = question, steps


def set_question_aside(s: State) -> None:
    """Put the pending question back on the stack, since its answers are about to change."""
    if s.question is not None:
        s.question.reopen(s)
    s.question, s.draft, s.steps = None, (), ()
