"""The terminal: writing to it, and reading lines from it."""

import os
import sys
from collections.abc import Callable, Iterable
from contextlib import suppress
from typing import TextIO

from rich.console import Console, RenderableType
from rich.text import Text

from abdsl.diagnostics.render import printable

from ..shared import wants_colour
from .drawing import bulleted, text

_WIDEST = 100
_NARROWEST = 40
_LONGEST_LINE = 10_000
_WIPE = "\x1b[H\x1b[2J\x1b[3J"


class Screen:
    """Output and input. On a terminal, what is marked `to_read` does not scroll away unread.

    All else may: it is there again at a word, and to wait for it would cost a key each turn.
    """

    def __init__(self, out: TextIO, more: str = "") -> None:
        """`more` is what to say at a full screen. Without it, output never waits."""
        self._out = out
        self._more = more
        colour = wants_colour(out)
        self._console = Console(file=out, color_system="auto" if colour else None)
        self.is_terminal = out.isatty() and sys.stdin is not None and sys.stdin.isatty()
        self._edits_lines = self.is_terminal and out is sys.stdout
        self._shown = 0
        """Lines since the last input."""
        self._unread = 0
        """Lines since the first one that is still to be read."""
        self._after_gap = True
        self._in_list = False
        self._typed_ahead: str | None = None

    @property
    def width(self) -> int:
        """The columns that are drawn in."""
        return max(_NARROWEST, min(self._console.width, _WIDEST))

    def show(self, *parts: RenderableType | None, gap: bool = True, to_read: bool = False) -> None:
        """Write things that belong together, below an empty line if `gap`."""
        lines = self._lines(parts)
        if not lines:
            return
        if gap and not self._after_gap:
            lines.insert(0, "")
        if self._unread and len(lines) > self._room():
            self._wait()
        for line in lines:
            if self._room() < 1:
                self._wait()
            print(line, file=self._out)
            self._shown += 1
            self._unread += bool(self._unread or (to_read and line))
        self._after_gap, self._in_list = not lines[-1], False

    def list_item(self, line: Text, below: RenderableType | None = None) -> None:
        """Write a line with a bullet. Those that follow one another form a list."""
        self.show(below, bulleted(line), gap=below is not None or not self._in_list)
        self._in_list = True

    def show_unbroken(self, line: str, gap: bool = True) -> None:
        """Write a line that must survive being copied, however long it is."""
        print("\n" * (gap and not self._after_gap) + printable(line), file=self._out)
        height = 1 + gap + len(line) // self._console.width
        self._shown += height
        self._unread += height * bool(self._unread)
        self._after_gap = False

    def has_room_for(self, *parts: RenderableType | None) -> bool:
        """Whether these would fit on the terminal below all since the last input."""
        return self._shown + len(self._lines(parts)) < self._console.height - 1

    def would_wait_for(self, *parts: RenderableType | None) -> bool:
        """Whether showing these would first ask for a key."""
        waits = bool(self._more and self.is_terminal and self._unread)
        return waits and len(self._lines(parts)) >= self._room()

    @property
    def has_news(self) -> bool:
        """Whether anything has been written since the last input."""
        return self._shown > 0

    def pause(self, asked: str) -> None:
        """Wait for Enter. Raises `EOFError` if there is no more input."""
        self._typed_ahead = None
        self.ask(f"{asked} > ")

    def clear(self) -> None:
        """Wipe the terminal, with what has scrolled off it."""
        print(_WIPE if os.environ.get("TERM") != "dumb" else "\n" * 200, end="", file=self._out)
        if readline := sys.modules.get("readline"):  # the up arrow would bring secret moves back
            readline.clear_history()
        self._shown = self._unread = 0
        self._after_gap, self._typed_ahead = True, None

    def ask(self, prompt: str) -> str:
        """The next line of input. Raises `EOFError` if there is no more."""
        line, self._typed_ahead = self._typed_ahead, None
        if line is None:
            line = self._read(prompt)
        if not self.is_terminal:
            print(printable(line), file=self._out)  # as a terminal would have echoed it
        self._shown, self._unread, self._after_gap = 0, 0, False
        return line.strip()

    def complete_from(self, words: Callable[[], Iterable[str]]) -> None:
        """Give the prompt a history, and have Tab complete those words, where Python can."""
        if not self._edits_lines:
            return
        with suppress(ImportError):
            import readline

            def completion(start: str, at: int) -> str | None:
                found = sorted({word for word in words() if word.startswith(start.lower())})
                return f"{found[at]} " if at < len(found) else None

            readline.set_completer_delims(" ,")
            readline.set_completer(completion)
            libedit = "libedit" in (readline.__doc__ or "")
            readline.parse_and_bind("bind ^I rl_complete" if libedit else "tab: complete")

    def stop_waiting(self) -> None:
        """From now on, never wait at a full screen."""
        self._more = ""

    def _lines(self, parts: Iterable[RenderableType | None]) -> list[str]:
        with self._console.capture() as drawing:
            for part in parts:
                if part is not None:
                    self._console.print(
                        text(part) if isinstance(part, str) else part, width=self.width
                    )
        return [line.rstrip(" ") for line in drawing.get().split("\n")[:-1]]

    def _room(self) -> int:
        return self._console.height - 1 - self._unread  # the prompt needs a line too

    def _wait(self) -> None:
        if not (self._more and self.is_terminal and self._typed_ahead is None):
            return
        line = self._read(self._more).strip()
        # What is typed here is kept for the next prompt, unless it answers a menu not yet seen.
        if line and not line[0].isdigit():
            self._typed_ahead = line
        self._shown = self._unread = 0

    def _read(self, prompt: str) -> str:
        prompt = printable(prompt)
        try:
            if self._edits_lines:
                return input(prompt)
            print(prompt, end="", file=self._out, flush=True)
            line = sys.stdin.readline(_LONGEST_LINE) if sys.stdin else ""
            if not line:
                raise EOFError
        except (EOFError, KeyboardInterrupt):
            self.stop_waiting()
            print(file=self._out)
            raise
        return line.rstrip("\r\n").removeprefix("\ufeff")
