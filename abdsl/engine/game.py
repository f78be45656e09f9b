"""A game, as the terminal, the bots, scenarios and replays all drive it."""

from collections.abc import Sequence
from typing import Protocol

from abdsl.engine.campaign import Carried
from abdsl.engine.decisions import machine, playing
from abdsl.engine.knowledge import imagined
from abdsl.engine.setup import new_state
from abdsl.engine.state.chance import Chance, SeededChance
from abdsl.engine.state.events import Event
from abdsl.engine.state.position import EDITION, State
from abdsl.engine.state.results import Result
from abdsl.engine.state.steps import Step, Steps
from abdsl.engine.view import SeatView
from abdsl.packs.catalog import Catalog
from abdsl.syntax import nodes as n


class View(SeatView):
    """One seat's read-only window on a game. It follows the game as that goes on."""

    __slots__ = ()

    def imagine(self, seed: int, every_paragraph: n.Block | None = None) -> "Game":
        """A copy of the game to look ahead in, with all that is hidden drawn anew from `seed`.

        It depends on nothing that this seat cannot see, except that it runs the real paragraphs.
        Who may not know them gives `every_paragraph` to run in place of each that has not begun.
        """
        return Game._of(imagined(self._state, self.seat, seed, every_paragraph))


class Bot(Protocol):
    """Anything that can play a seat."""

    def choose(self, view: View, steps: Sequence[Step]) -> Step:
        """One of `steps`, of which there is at least one."""


class Game:
    """One game, always at a decision or over.

    A move is made of steps. `steps` lists the legal ones and `apply` takes one; nothing in the game
    changes until they add up to a whole move. `play` takes a whole move in the notation instead.
    """

    __slots__ = ("state",)

    def __init__(
        self,
        catalog: Catalog,
        players: int = 2,
        seed: int = 0,
        *,
        events: bool = True,
        chance: Chance | None = None,
        first: int | None = 1,
        edition: int = EDITION,
        carried: Carried | None = None,
    ) -> None:
        """Set up a game. Without `events` it keeps no log, and is faster.

        `first` is the seat that begins, or `None` to draw lots.
        """
        chance = chance or SeededChance(seed)
        self.state = new_state(
            catalog, players, chance, first=first, edition=edition, carried=carried
        )
        self.state.log = [] if events else None
        machine.run(self.state)

    @classmethod
    def _of(cls, state: State) -> "Game":
        game = object.__new__(cls)
        game.state = state
        return game

    @property
    def catalog(self) -> Catalog:
        """The content in play."""
        return self.state.program.catalog

    @property
    def seat(self) -> int | None:
        """Who must decide, from 1; `None` once the game is over."""
        question = self.state.question
        return None if question is None else question.seat

    @property
    def steps(self) -> Steps:
        """The legal steps."""
        return self.state.steps

    @property
    def events(self) -> Sequence[Event]:
        """All that has happened so far, secrets included. A view has those of one seat."""
        return self.state.log or ()

    @property
    def result(self) -> Result | None:
        """The scores and winners; `None` until the game is over."""
        return self.state.result

    def view(self, seat: int) -> View:
        """What that seat can see."""
        return View(self.state, seat)

    def apply(self, step: Step) -> None:
        """Take one of `steps`, and any that it leaves no choice about. Raises `IllegalMove`."""
        machine.apply(self.state, step)

    def play(self, move: str) -> None:
        """Make a whole move, such as `labor scout`, in place of any draft. Raises `IllegalMove`."""
        playing.make_move(self.state, playing.parsed(move))
        machine.run(self.state)

    def play_out(self, bots: Sequence[Bot]) -> Result:
        """Let one bot for each seat play the game to its end."""
        s = self.state
        if any(hasattr(bot, "whole_move") for bot in bots):
            self._play_whole_moves(bots)
        else:
            seats = zip(s.players, bots, strict=True)
            machine.play_steps(s, {seat: (bot.choose, View(s, seat)) for seat, bot in seats})
        assert s.result is not None
        return s.result

    def _play_whole_moves(self, bots: Sequence[Bot]) -> None:
        """abdsl's own bots can also give a `whole_move`, which spares walking the menus."""
        s = self.state
        seats = {
            seat: (bot.choose, getattr(bot, "whole_move", None), View(s, seat))
            for seat, bot in zip(s.players, bots, strict=True)
        }
        while (question := s.question) is not None:
            choose, whole_move, view = seats[question.seat]
            if whole_move is None or s.draft or len(s.steps) == 1:
                machine.apply(s, choose(view, s.steps))
            else:
                machine.commit(s, whole_move(view), is_decision=True)
                machine.run(s)

    def copy(self, *, events: bool = True) -> "Game":
        """An independent game in the same position, with the same dice to come."""
        state = self.state.copy()
        if events and self.state.log is not None:
            state.log = self.state.log.copy()
        return Game._of(state)


def game_in(state: State) -> Game:
    """A game that goes on from a state that was set up by hand."""
    machine.run(state)
    return Game._of(state)
