"""The state of a game: plain data that copies cheaply, even in the middle of a question.

What remains to be done is data too: a stack of frames, each a function and its arguments. A frame
or a question may hold only immutable things, so seats and places, never a `Player`.
"""

from __future__ import annotations

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, TypeAlias, TypeVarTuple

from abdsl.diagnostics import limits
from abdsl.diagnostics.codes import Code
from abdsl.diagnostics.model import ContentError, Diagnostic, Span
from abdsl.engine.state.chance import Chance
from abdsl.engine.state.events import Event
from abdsl.engine.state.pieces import Piece, Tableau
from abdsl.engine.state.results import Result
from abdsl.engine.state.steps import Steps
from abdsl.packs.catalog import Cave
from abdsl.packs.rules import Rules
from abdsl.syntax import nodes as n

if TYPE_CHECKING:
    from abdsl.engine.state.program import Program

_Args = TypeVarTuple("_Args")
Frame: TypeAlias = tuple[Callable[..., None], tuple[Any, ...]]
AbilityId: TypeAlias = tuple[int, int, object]
"""One ability of one copy of a card: its owner's seat, the card's place, and the ability."""

Mark: TypeAlias = Span | str | tuple[int, str]
"""What a game has run, for counting; far cheaper to note than an event.

It is the span of an ability, choice or tier; the key of a cave, paragraph or remembered flag; or a
seat with the verb of its move on its turn, or for `use`, the action's key.
"""

NOWHERE = -1
CAVES = ""
"""The key of the ordinary deck of caves."""


class Context(NamedTuple):
    """What the words of a running effect refer to."""

    seat: int
    """Who "you" is."""
    owner: int = NOWHERE
    place: int = NOWHERE
    """With `owner`, `this`."""
    that_card: tuple[int, int] | None = None
    that_item: str = ""
    rival: int = NOWHERE
    arguments: tuple[int, ...] = ()
    causes: tuple[AbilityId, ...] = ()
    """The abilities that led here, none of which may be set off again."""
    answers_gain: bool = False
    """In a `when you gain` ability, whose gains set off no other."""
    given: bool = False
    """In a scenario's `given`, which sets off nothing and takes its cards from nowhere."""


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
    seat: int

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
    tokens: dict[tuple[int, str], int] = field(default_factory=dict)
    ready: int = 0
    exhausted: int = 0
    injured: int = 0
    sent: int = 0
    caves: int = 0
    empty_caves: int = 0
    offer: tuple[str, int] | None = None
    flags: frozenset[str] = frozenset()
    passed: bool = False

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
    """`houses`, `outposts` and `villagers`."""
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

    # Observers, which a copy does not inherit
    log: list[Event] | None = field(default=None, compare=False)
    trace: list[Mark] | None = field(default=None, compare=False)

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
        )

    def later(self, work: Callable[[State, *_Args], None], *arguments: *_Args) -> None:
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
