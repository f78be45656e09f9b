"""A sitting at the table: bots and people move in turn, and each move is kept."""

import signal
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from typing import Protocol

from abdsl.bots import make_bot
from abdsl.engine.game import Bot, Game
from abdsl.engine.state.events import Event, Moved, RoundStarted

from . import board
from .asking import LOG, QUIT, UNDO, Asking, words_to_complete
from .news import News
from .screen import Screen, text
from .words import HUMAN, Words


class History(Protocol):
    """A game that can go back."""

    game: Game

    @property
    def moves(self) -> list[Moved]:
        """The moves that can be taken back."""

    def rewind(self, moves: int) -> None:
        """Go back to the position after that many of them."""


def bots_for(seats: Sequence[str], seed: int) -> dict[int, Bot]:
    """The bot of each seat that has one, seeded as in a simulation. Raises `UsageError`."""
    named = ((at, name) for at, name in enumerate(seats) if name != HUMAN)
    return {at + 1: make_bot(name, seed * 8 + at) for at, name in named}


class Session:
    """Plays a game on until it is over or a person stops. `keep` is called after every move."""

    def __init__(
        self,
        screen: Screen | None,
        words: Words,
        history: History,
        bots: dict[int, Bot],
        keep: Callable[[], None] = lambda: None,
    ) -> None:
        """Only a game of bots can do without a `screen`."""
        self._screen = screen
        self._w = words
        self._history = history
        self._bots = bots
        self._keep = keep
        self._news = News(screen, words, words.humans) if screen else None
        self._told = self._recap() if history.moves else 0
        self._market_seen_in = 0

    def run(self, until: str | None = None) -> None:
        """Stops early at a question of the kind `until`. Ctrl-C strikes only between moves."""
        if self._screen is not None and self._w.humans:
            self._screen.complete_from(lambda: words_to_complete(self._w, self._history.game))
        try:
            while (seat := self._history.game.seat) is not None:
                if self._history.game.view(seat).prompt_kind == until:
                    break
                if seat in self._bots:
                    self._bot_step(seat)
                elif not self._person_moves():
                    return
            self._catch_up()
        except EOFError:
            self._catch_up()

    def _bot_step(self, seat: int) -> None:
        game = self._history.game
        if game.view(seat).prompt_kind == "turn":
            self._catch_up()
        step, before = self._bots[seat].choose(game.view(seat), game.steps), len(game.events)
        with _uninterrupted():
            game.apply(step)
            if len(game.events) != before:
                self._keep()

    def _person_moves(self) -> bool:
        """Whether they wish to go on."""
        screen, game = self._screen, self._history.game
        assert screen is not None and self._news is not None
        self._catch_up()
        self._news.break_off(game.view(1).prompt_kind == "turn")
        self._show_market(screen, game)
        asking = Asking(screen, self._w, game)
        asking.draw()
        while (answer := asking.move(self._play)) in (LOG, UNDO):
            if answer == LOG:
                News(screen, self._w, self._w.seats).tell(game.events[self._round_start() :])
            elif self._undo(screen):
                return True
        return answer != QUIT

    def _play(self, move: str) -> None:
        with _uninterrupted():
            self._history.game.play(move)
            self._keep()

    def _catch_up(self) -> None:
        game = self._history.game
        if self._news is not None:
            events = game.events[self._told :]
            self._told = len(game.events)
            self._news.tell(events)

    def _show_market(self, screen: Screen, game: Game) -> None:
        """Once a round, unless that would push the news off a terminal."""
        view = game.view(game.seat or 1)
        if view.prompt_kind == "turn" and view.round != self._market_seen_in:
            rows = board.market(self._w, view)
            if not screen.is_terminal or screen.has_room_for(*rows, *[""] * 24):
                self._market_seen_in = view.round
                for row in rows:
                    screen.show(row)

    def _undo(self, screen: Screen) -> bool:
        w, moves = self._w, self._history.moves
        last = next((at for at in reversed(range(len(moves))) if moves[at].seat in w.humans), None)
        if last is None:
            screen.show(text(w.phrase("There is no move to take back."), "red"), gap=False)
            return False
        with _uninterrupted():
            self._history.rewind(last)
            self._keep()
        move = f"p{moves[last].seat} {moves[last].move}"
        screen.show(text(w.phrase("Taken back: {move}", move=move), "bold"), gap=False)
        view = self._history.game.view(moves[last].seat)
        self._told = len(self._history.game.events) if view.prompt_kind == "turn" else self._recap()
        return True

    def _recap(self) -> int:
        """Where the last turn of a person began: from there on, a player can find their place."""
        humans = self._w.humans
        return self._last(
            lambda e: isinstance(e, Moved) and e.question == "turn" and e.seat in humans
        )

    def _round_start(self) -> int:
        return min(self._recap(), self._last(lambda event: isinstance(event, RoundStarted)))

    def _last(self, fits: Callable[[Event], bool]) -> int:
        events = self._history.game.events
        return next((at for at in reversed(range(len(events))) if fits(events[at])), 0)


@contextmanager
def _uninterrupted() -> Iterator[None]:
    """Hold Ctrl-C back, so that a move that was made is a move that is saved."""
    if threading.current_thread() is not threading.main_thread():
        yield
        return
    pressed: list[int] = []
    before = signal.signal(signal.SIGINT, lambda number, frame: pressed.append(number))
    try:
        yield
    finally:
        signal.signal(signal.SIGINT, before)
    if pressed and before is not signal.SIG_IGN:
        raise KeyboardInterrupt
