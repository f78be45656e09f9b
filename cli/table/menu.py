"""A numbered menu, and reading an answer to it."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from rich.console import Group, RenderableType
from rich.text import Text

from abdsl.engine.decisions.move_reading import same_label
from abdsl.engine.state.steps import Steps

from .screen import columns, joined, text

_NUMBERS = re.compile(r"[0-9]{1,9}(?:[\s,]+[0-9]{1,9})*")


@dataclass(frozen=True)
class Entry:
    """One line of a menu. Without `steps` it is there to be read, and cannot be taken."""

    label: Text | str
    steps: Steps = ()
    detail: Text | str = ""
    names: tuple[str, ...] = ()
    """What may be typed in place of its number."""
    keeps_number: bool = False
    """Whether it uses up a number even when it cannot be taken, so that those below stay put."""


@dataclass(frozen=True)
class Menu:
    """A question with numbered answers."""

    title: Text | str
    entries: Sequence[Entry]
    several: bool = False
    """Whether an answer may name more than one entry."""
    note: Text | str = ""

    def numbered(self) -> Iterator[tuple[int, Entry]]:
        """Each entry with its number, or with 0 if it has none."""
        number = 0
        for entry in self.entries:
            counts = bool(entry.steps or entry.keeps_number)
            number += counts
            yield number * counts, entry

    def drawn(self) -> RenderableType:
        """The menu on screen."""
        rows = []
        for number, entry in self.numbered():
            row = [text(f"{number:>2}" if entry.steps else "", "bold cyan"), joined([entry.label])]
            row += [joined([entry.detail])] if any(each.detail for each in self.entries) else []
            for cell in row if not entry.steps else ():
                cell.stylize("dim")
            rows.append(row)
        title = text(self.title, "bold") if isinstance(self.title, str) else self.title
        above, below = [title] if title else [], [joined([self.note])] if self.note else []
        return Group(*above, columns(rows, right=[0]), *below)

    def meant(self, answer: str) -> list[Entry | None] | None:
        """The entries that an answer names, with `None` for a number that is not listed.

        `None` if it is no answer to this menu at all.
        """
        if _NUMBERS.fullmatch(answer):
            by_number = {number: entry for number, entry in self.numbered() if number}
            return [by_number.get(int(number)) for number in re.findall("[0-9]+", answer)]
        if self.several and answer.lower() in ("all", "a"):
            return [entry for entry in self.entries if entry.names and entry.steps]
        for words in ([answer], answer.split(",") if self.several else []):
            found = [self._named(word) for word in words]
            if found and all(found):
                return found
        return None

    def _named(self, word: str) -> Entry | None:
        usable = (entry for entry in self.entries if entry.steps)
        return next((e for e in usable if any(same_label(word, name) for name in e.names)), None)
