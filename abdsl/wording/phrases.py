"""Putting sentences together from messages, so that a translator controls their grammar.

In a message, `{items}` stands for an argument, and `{items:um|uma}` picks a word that agrees with
it: by gender for a phrase, and by position for a `Mood` or a truth value. Where a message gives
too few words the first is used, so English can write `{do:gain|gains}`.
"""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, replace
from enum import IntEnum
from typing import TypeAlias

from abdsl.wording.text import Icon, Part, Parts, Text, spoken

PLACEHOLDER = re.compile(r"\{(\w+)\}")
CHOICE = re.compile(r"\{(\w+):([^{}]*)\}")
_LAST_WORD = re.compile(r"(?<!\S)(\w+) \Z")
_FIRST_WORD = re.compile(r"(\w+) ")


class Mood(IntEnum):
    """The form of a verb."""

    ORDER = 0  # gain
    NAMED = 1  # each rival gains
    THEY = 2  # they gain
    PURPOSE = 3  # pay 1 coin to gain


@dataclass(frozen=True, slots=True)
class Phrase:
    """Part of a sentence, with the gender that words around it must agree with."""

    parts: Parts = ()
    feminine: bool = False

    @classmethod
    def of(cls, text: str, *, bold: bool = False) -> "Phrase":
        """Words exactly as given."""
        return cls((Text(text, bold),) if text else ())

    def __bool__(self) -> bool:
        return bool(self.parts)

    def __str__(self) -> str:
        return spoken(self.parts)

    def __add__(self, other: "Phrase | str") -> "Phrase":
        tail = Phrase.of(other) if isinstance(other, str) else other
        return Phrase(merged_parts((*self.parts, *tail.parts)), self.feminine)

    def bold(self) -> "Phrase":
        """The phrase with all its words in bold."""
        parts = (replace(p, bold=True) if isinstance(p, Text) else p for p in self.parts)
        return Phrase(merged_parts(parts), self.feminine)

    def capitalised(self) -> "Phrase":
        """The phrase as it starts a sentence."""
        if not self.parts or not isinstance(first := self.parts[0], Text | Icon):
            return self
        first = replace(first, text=first.text[:1].upper() + first.text[1:])
        return Phrase((first, *self.parts[1:]), self.feminine)


Argument: TypeAlias = Phrase | str | int


def filled(
    message: str, arguments: Mapping[str, Argument], contractions: Mapping[str, str]
) -> Phrase:
    """`message` with its arguments put in. It takes the gender of the argument called `things`.

    `contractions` joins a word of the message to the first of an argument: `de o` becomes `do`.
    """
    choices = 1
    while choices:  # innermost first, since one choice may hold another
        message, choices = CHOICE.subn(
            lambda found: _agreeing(found[2].split("|"), arguments[found[1]]), message
        )
    *pieces, last = PLACEHOLDER.split(message)
    parts: list[Part] = []
    for words, name in zip(pieces[::2], pieces[1::2], strict=True):
        parts += _contracted(words, _as_phrase(arguments[name]).parts, contractions)
    parts.append(Text(last))
    head = arguments.get("things")
    return Phrase(merged_parts(parts), isinstance(head, Phrase) and head.feminine)


def _as_phrase(argument: Argument) -> Phrase:
    if isinstance(argument, int):
        return Phrase.of(str(argument).replace("-", "−"))
    return Phrase.of(argument) if isinstance(argument, str) else argument


def _agreeing(forms: list[str], argument: Argument) -> str:
    index = argument if isinstance(argument, int) else int(_as_phrase(argument).feminine)
    return forms[index] if 0 <= index < len(forms) else forms[0]


def _contracted(words: str, parts: Parts, contractions: Mapping[str, str]) -> Parts:
    # A bold start is somebody's title, which must stay as it was typed.
    if contractions and parts and isinstance(first := parts[0], Text) and not first.bold:
        before, after = _LAST_WORD.search(words), _FIRST_WORD.match(first.text)
        if before and after and (joined := contractions.get(f"{before[1]} {after[1]}")):
            return (Text(words[: before.start()] + joined + first.text[after.end(1) :]), *parts[1:])
    return (Text(words), *parts)


def merged_parts(parts: Iterable[Part]) -> Parts:
    """The parts, with neighbouring words of one style joined."""
    merged: list[Part] = []
    for part in parts:
        last = merged[-1] if merged else None
        if isinstance(part, Text) and isinstance(last, Text) and _style(part) == _style(last):
            merged[-1] = Text(last.text + part.text, *_style(part))
        elif part.text or not isinstance(part, Text):
            merged.append(part)
    return tuple(merged)


def _style(words: Text) -> tuple[bool, bool]:
    return words.bold, words.italic
