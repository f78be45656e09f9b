"""Getting one move from a person, who may look around, change their mind or type it whole."""

import re
from collections.abc import Callable, Iterable, Iterator

from rich.console import RenderableType
from rich.text import Text

from abdsl.bots import make_bot
from abdsl.diagnostics.suggest import closest
from abdsl.engine.decisions.machine import IllegalMove
from abdsl.engine.decisions.menus import TURN_VERBS
from abdsl.engine.game import Game
from abdsl.engine.state.events import Moved
from abdsl.engine.state.steps import DONE, Step, Steps

from . import board, guide
from .menu import Entry, Menu
from .questions import Menus
from .screen import Screen, joined, text
from .words import Words

UNDO, QUIT, LOG = "undo", "quit", "log"
"""What a person may ask for in place of a move."""

_COMMANDS = (UNDO, QUIT, LOG, "market", "village", "show", "score", "rules", "hint", "help", "back")
_SHORT = {"u": UNDO, "q": QUIT, "exit": QUIT, "m": "market", "v": "village", "r": "rules"}
_SHORT |= {"h": "help", "?": "help", "b": "back", "0": "back", "scores": "score"}
_VERBS = (*TURN_VERBS, "choose", "yes", "no", "pick", "reroll", "injure", "done", "rest")
_SEAT = re.compile(r"p?([1-9])")
# Any other step is put to the player even if it is the only one, so that they see what it is.
_TAKEN_UNASKED = ("send", "done", "amount")


class _Refusal(Exception):
    """Why what was typed cannot be done."""


def words_to_complete(w: Words, game: Game) -> Iterator[str]:
    """The commands, and the words of moves about things in sight."""
    view = game.view(game.seat or 1)
    own = view.village()
    keys = [*own.items, *(card.key for card in own.cards), *(o.key for o in view.market())]
    keys += [item for card in own.cards for item in card.holds]
    yield from (*_COMMANDS, *_VERBS, "with", "from", *map(w.catalog.notation, keys))


class Asking:
    """One decision of one person."""

    def __init__(self, screen: Screen, w: Words, game: Game) -> None:
        assert game.seat is not None
        self._screen = screen
        self._w = w
        self._game = game
        self._view = game.view(game.seat)
        self._menus = Menus(w, self._view)
        self._draft: Steps = ()
        self._hinted = ""
        self._menu: Menu = self._menus.after(())

    def draw(self) -> None:
        """Put the question, and at the start of a turn the table above it."""
        if self._draft or self._menus.prompt.kind != "turn":
            hot_seat = self._view.seat != self._w.you and not self._draft
            asked = text(f"p{self._view.seat}:", "bold cyan") if hot_seat else None
            self._screen.show(asked, self._menu.drawn(), is_menu=True)
        else:
            self._screen.show(
                board.overview(self._w, self._view), "", self._menu.drawn(), is_menu=True
            )

    def move(self, play: Callable[[str], None]) -> str:
        """Ask until `play` accepts a move, and give that; or else `UNDO`, `QUIT` or `LOG`."""
        while True:
            in_turn = self._draft and self._draft[0].verb in TURN_VERBS
            begun = f" {self._draft[0].verb}" if in_turn else ""
            line = self._screen.ask(f"p{self._view.seat}{begun}> ")
            line = line.removeprefix(f"p{self._view.seat} ").lstrip()
            try:
                if not line.startswith("#") and (answer := self._understand(line)):
                    if answer not in (UNDO, QUIT, LOG):
                        play(answer)
                    return answer
            except IllegalMove as refusal:
                self._screen.show(text(self._why(line, refusal), "red"), gap=False)
            except _Refusal as refusal:
                self._screen.show(text(str(refusal), "red"), gap=False)

    def _understand(self, line: str) -> str | None:
        word, _, rest = line.partition(" ")
        command = _SHORT.get(word.lower(), word.lower())
        if (entries := self._menu.meant(line)) is not None and line != "0":
            return self._take(entries)
        if not line or command == "back" or (command == UNDO and self._draft):
            self._go_to(self._draft if not line else ())
        elif command in (UNDO, QUIT, LOG):
            return command
        elif command == "ok" and self._hinted:
            return self._hinted
        elif command in _COMMANDS:
            self._look(command, rest.strip())
        elif card := self._card_named(command, rest):
            self._draft = (Step(command),)
            return self._take([card])
        else:
            return self._by_label(line) or line
        return None

    def _take(self, entries: list[Entry | None]) -> str | None:
        w, draft, following = self._w, self._draft, self._view.following
        if len(entries) > 1 and not self._menu.several:
            raise _Refusal(w.phrase("Type just one number here."))
        for entry in entries:
            if entry is None:
                raise _Refusal(w.phrase("That number is not on the menu."))
            if not entry.steps:
                raise _Refusal(joined([entry.label, entry.detail], ": ").plain)
            if entry.steps[0] not in following(draft):
                raise _Refusal(w.phrase("Those do not go together."))
            draft += entry.steps
        # Those who were named together are the whole party.
        if self._menu.several and draft and draft[-1].verb == "send" and DONE in following(draft):
            draft += (DONE,)
        while len(steps := following(draft)) == 1 and steps[0].verb in _TAKEN_UNASKED:
            draft += steps
        if steps:
            self._go_to(draft)
            return None
        return self._view.written(draft)

    def _go_to(self, draft: Steps) -> None:
        self._draft, self._menu = draft, self._menus.after(draft)
        self.draw()

    def _card_named(self, verb: str, name: str) -> Entry | None:
        """In `build mill`, which leaves the worker to be asked for."""
        if verb not in ("build", "train") or Step(verb) not in self._view.following(()):
            return None
        return (self._menus.after((Step(verb),)).meant(name.strip()) or [None])[0]

    def _why(self, line: str, refusal: IllegalMove) -> str:
        w, word = self._w, line.split()[0].lower()
        if word in _VERBS:
            return w.phrase("Not allowed: {why}", why=str(refusal))
        if near := closest(word, (*_VERBS, *_COMMANDS)):
            return w.phrase("Did you mean `{word}`?", word=near)
        return w.phrase("Type a number from the menu, a move, or `help`.")

    def _by_label(self, line: str) -> str | None:
        """`choose "Label"` with the label as it is shown, which may be a translation."""
        verb, _, label = line.partition(" ")
        if verb.lower() != "choose" or self._menus.prompt.kind != "choice" or label.isdigit():
            return None
        entry = (self._menu.meant(label.strip().strip('"“”')) or [None])[0]
        return self._view.written(entry.steps) if entry and entry.steps else None

    def _look(self, command: str, about: str) -> None:
        w, view = self._w, self._view
        pages: dict[str, Callable[[], Iterable[RenderableType]]] = {
            "market": lambda: board.market(w, view),
            "village": lambda: [board.village(w, view.village(self._seat(about)))],
            "show": lambda: [guide.card(w, about)] if about else guide.commands(w),
            "score": lambda: [board.scores(w, self._game)],
            "rules": lambda: guide.rules(w),
            "help": lambda: guide.commands(w),
            "hint": lambda: [self._hint()],
        }
        for page in pages[command]():
            self._screen.show(page, gap=command != "hint")
        if command != "hint":
            self._screen.show(text(w.phrase("Enter shows the menu again."), "dim"), gap=False)

    def _seat(self, word: str) -> int | None:
        found = _SEAT.fullmatch(word.lower())
        if word and not (found and int(found[1]) in self._w.seats):
            seats = ", ".join(f"p{seat}" for seat in self._w.seats)
            raise _Refusal(self._w.phrase("The players are {seats}.", seats=seats))
        return int(found[1]) if found else None

    def _hint(self) -> Text:
        """Only a blind bot will do: one that had read the book would give its rewards away."""
        trial, bot = self._game.copy(), make_bot("greedy:blind")
        view, before = trial.view(self._view.seat), len(trial.events)
        while len(trial.events) == before:
            trial.apply(bot.choose(view, trial.steps))
        moved = trial.events[before]
        assert isinstance(moved, Moved)
        self._hinted = moved.move
        said = text(self._w.phrase("Hint: {move}", move=moved.move), "bold")
        return joined([said, text(self._w.phrase("(`ok` plays it)"), "dim")])
