"""Menus as they are put together, with the engine's steps behind each entry."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from abdsl.diagnostics.model import AbdslError
from abdsl.engine.state.steps import Steps
from abdsl.table.shapes import Odds, Option, Range, Text
from abdsl.table.text import joined


class Refusal(AbdslError):
    """What a player asked for cannot be done. Its text says why, in the language of play."""


@dataclass(frozen=True)
class Entry:
    """An `Option` before it has an id. With a `refusal`, its `steps` are not legal."""

    label: Text | str
    steps: Steps
    detail: Text | str = ""
    names: Sequence[str] = ()
    about: Sequence[str] = ()
    number: int | None = None
    """By default, a listed entry has the number after that of the one above it."""
    group: str = ""
    refusal: str = ""
    odds: Sequence[Odds] = ()

    def option(self, id: str, number: int | None) -> Option:
        """The entry for a front end."""
        return Option(
            id=id,
            number=number,
            verb=self.steps[0].verb,
            label=joined([self.label]),
            detail=joined([self.detail]),
            group=self.group,
            about=list(self.about),
            names=list(dict.fromkeys(self.names)),
            refusal=self.refusal,
            odds=list(self.odds),
        )


@dataclass(frozen=True)
class Question:
    """A `Menu` before it is handed out; that describes the fields."""

    title: Text | str
    entries: Sequence[Entry]
    shortcuts: Sequence[Entry] = ()
    finish: Entry | None = None
    several: bool = False
    wanted: Range | None = None
    numbers: Range | None = None
    obvious: Sequence[Entry] | None = None
    """By default the only entry, if there is only one."""
    notes: Sequence[Text] = ()
    typing: str = ""

    def numbered(self) -> Iterator[tuple[int, Entry]]:
        """Each listed entry with its number."""
        number = 0
        for entry in self.entries:
            number = number + 1 if entry.number is None else entry.number
            yield number, entry
