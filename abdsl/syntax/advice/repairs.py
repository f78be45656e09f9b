"""Finding the small change that would make a line parse.

A likely slip is confirmed before it is suggested: the line is mended and parsed again. A mended
line can have become several, which then belong to one block.
"""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from abdsl.diagnostics.model import ContentError
from abdsl.diagnostics.suggest import closest
from abdsl.syntax.advice.common_slips import HABITS, Habit
from abdsl.syntax.advice.phrasings import PHRASINGS
from abdsl.syntax.blocks import start_of_block
from abdsl.syntax.lines import END, Start, Stuck, line_parser
from abdsl.syntax.tokens import Token, split_at_colon, tokenize

_MOST_EDITS = 4
_MOST_LINES_STUDIED = 14
_WORDS_TO_LOOK_BACK = 3
_FILLERS = frozenset(
    """
    , a an the of own also then just only immediately always currently total token tokens
    new additional extra
    """.split()  # noqa: SIM905
)
_DIGITS = ("one", "two", "three", "four", "five", "six")


class Edit(NamedTuple):
    """Characters `start` to `end` of a line, what to put there, and what is wrong with them."""

    start: int
    end: int
    text: str
    message: str
    help: str | None = None

    def applied(self, line: str) -> str:
        """`line` with this edit made."""
        return line[: self.start] + self.text + line[self.end :]

    def widened(self, line: str, mended: str) -> "Edit":
        """The least edit around this one that makes `mended` of `line`."""
        if self.applied(line).rstrip() == mended:
            return self
        start = _in_common(line[: self.start], mended)
        kept = _in_common(line[self.end :][::-1], mended[start:][::-1])
        # Whole words are easier to read than their differing letters.
        while start and line[start - 1].isalnum() and line[start : start + 1].isalnum():
            start -= 1
        while kept and line[-kept].isalnum() and line[-kept - 1 : -kept].isalnum():
            kept -= 1
        return self._replace(
            start=start, end=len(line) - kept, text=mended[start : len(mended) - kept]
        )


def _in_common(one: str, other: str) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((at for at, (a, b) in pairs if a != b), min(len(one), len(other)))


class Repair(NamedTuple):
    """The first of the edits that mend a line, and the line after them all."""

    first: Edit
    mended: str


class _Trial(NamedTuple):
    """A line, and where its first statement got stuck, if it did."""

    line: str
    tokens: list[Token]
    stuck: Stuck | None

    @property
    def left(self) -> int:
        """How many tokens of that statement did not fit."""
        return len(split_at_colon(self.tokens)[0]) - self.stuck.at if self.stuck else 0


def fits(tokens: list[Token], start: Start) -> bool:
    """Whether the tokens, up to any colon, make a line of that kind."""
    try:
        head = [replace(token) for token in split_at_colon(tokens)[0]]
        return not isinstance(line_parser().parse(head, start), Stuck)
    except ContentError:
        return False


def text_of(tokens: list[Token]) -> str:
    """The line that the tokens were cut from, from the first of them on."""
    text = ""
    for token in tokens:
        text = text.ljust(token.span.column - tokens[0].span.column) + token.text
    return text


def repair(line: str, start: Start) -> Repair | None:
    """A way to mend a line that does not parse, with what follows its colon if that can be done."""
    pending: list[tuple[int, Edit | None, _Trial]] = [(0, None, _tried(line, start))]
    seen, half_mended = {line}, None
    for _ in range(_MOST_LINES_STUDIED):
        if not pending:
            break
        made, first, trial = pending.pop(0)
        for edit in _edits(trial, start, is_first=first is None):
            if (edited := edit.applied(trial.line).rstrip()) in seen:
                continue
            seen.add(edited)
            after = _tried(edited, start)
            if after.stuck is None:
                mended, is_whole = _with_rest_mended(edited, start)
                if is_whole:
                    return Repair(first or edit, mended)
                if (
                    ":" in trial.line
                    and "\n" not in edited
                    and edited.count(":") <= line.count(":")
                ):
                    half_mended = half_mended or Repair(first or edit, mended)
            elif after.tokens and made + 1 < _MOST_EDITS and edited.count('"') >= line.count('"'):
                pending.append((made + 1, first or edit, after))
        if half_mended:
            break
        pending.sort(key=lambda each: each[2].left + each[0])
    return half_mended


def _with_rest_mended(text: str, start: Start) -> tuple[str, bool]:
    """Text whose first statement is sound, with the others mended, and whether all could be."""
    line, more, below = text.partition("\n")
    head, inline = split_at_colon([t for t in tokenize(line, "", 1) if t.kind != "COMMENT"])
    is_whole = True
    if inline and not line.startswith("#"):
        at = inline[0].span.column - 1
        rest, is_whole = _mended(line[at:], start_of_block(line_parser().parse(head, start).value))
        line = line[:at] + rest
    if more and is_whole:
        below, is_whole = _mended(below, start)
    return line + more + below, is_whole


def _mended(text: str, start: Start) -> tuple[str, bool]:
    if _tried(text, start).stuck is None:
        return _with_rest_mended(text, start)
    # Every colon would multiply the search, and a line with several slips has few.
    found = repair(text, start) if text.count(":") + text.count("\n") < 3 else None
    return (found.mended, _is_sound(found.mended, start)) if found else (text, False)


def _is_sound(text: str, start: Start) -> bool:
    head, inline = split_at_colon(tokenize(text.partition("\n")[0], "", 1))
    if not inline or inline[0].kind in ("PROSE", "COMMENT"):
        return True
    inner = start_of_block(line_parser().parse(head, start).value)
    return fits(inline, inner) and _is_sound(text_of(inline), inner)


def _tried(text: str, start: Start) -> _Trial:
    tokens = [t for t in tokenize(text.partition("\n")[0], "", 1) if t.kind != "COMMENT"]
    if text.startswith("#") or (text.startswith(">") and start in ("property", "effect")):
        return _Trial(text, tokens, None)
    try:
        result = line_parser().parse(split_at_colon(tokens)[0], start)
    except ContentError:
        result = Stuck(0, frozenset())
    return _Trial(text, tokens, result if isinstance(result, Stuck) else None)


def _edits(trial: _Trial, start: Start, is_first: bool) -> Iterator[Edit]:
    """What might mend a line. The wilder guesses are made only on a line as it was written."""
    line, tokens, stuck = trial
    assert stuck is not None
    for edit in edits_by(_ALL_HABITS, line.partition("\n")[0]):
        if is_first or edit.text != f'"{line[edit.start : edit.end]}"':
            yield edit
    yield from _colon(tokens, stuck)
    if is_first:
        yield from _spellings(tokens, stuck)
    yield from _comma(tokens, start, stuck)
    yield from _only_keyword(tokens, stuck)
    yield from _fillers(tokens, stuck)


_ALL_HABITS = (*PHRASINGS, *HABITS)


def edits_by(habits: Iterable[Habit], line: str, facts: Mapping[str, str] = {}) -> Iterator[Edit]:
    """What each habit that fits would make of a line. `facts` fill further fields of its text."""
    blanked = line
    for token in tokenize(line, "", 1):
        if token.kind == "STRING":
            blanked = _over(token, '"' + "_" * (len(token.text) - 2) + '"', "").applied(blanked)
    for habit in habits:
        for match in _compiled(habit.pattern).finditer(blanked):
            yield _of_habit(habit, match, line, facts)


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(pattern, re.IGNORECASE)


def _of_habit(habit: Habit, match: re.Match[str], line: str, facts: Mapping[str, str]) -> Edit:
    own = match.re.groupindex.get("x", 0)
    others = (match.span(at) for at in range(1, match.re.groups + 1) if at != own)
    start, end = match.span(own)
    parts = [line[start:end].strip(), *(line[low:high] for low, high in others)]
    words = re.findall(r"[^\W_]+", re.sub("['’]", "", parts[0].lower()))
    text = habit.mended.format(
        *parts,
        id="_".join(words),
        title=f'"{" ".join(words).title()}"',
        titled="".join(words[:1]).title(),
        list=re.sub(",? and ", ", ", parts[-1]),
        digit=_DIGITS.index(words[0]) + 1 if words and words[0] in _DIGITS else "",
        **facts,
    )
    return Edit(start, end, text, habit.message.format(*parts, new=text.strip()))


def _over(token: Token, text: str, message: str, help: str | None = None) -> Edit:
    return Edit(token.span.column - 1, token.span.end_column - 1, text, message, help)


def _colon(tokens: list[Token], stuck: Stuck) -> Iterator[Edit]:
    if "COLON" in stuck.expected and tokens[0].type != "NAME":
        before = tokens[stuck.at - 1]
        yield _over(before, before.text + ":", f"a colon is missing after `{before.text}`")


def _spellings(tokens: list[Token], stuck: Stuck) -> Iterator[Edit]:
    spellings = line_parser().spellings
    for at in range(min(stuck.at, len(tokens) - 1), max(stuck.at - _WORDS_TO_LOOK_BACK, -1), -1):
        token = tokens[at]
        is_known = token.value in line_parser().keywords and len(token.value) < 5
        if token.kind != "WORD" or is_known or (at < stuck.at and token.type != "NAME"):
            continue
        terminals = stuck.expected if at == stuck.at else spellings
        word = closest(token.value, (w for t in terminals for w in spellings.get(t, ())))
        if word is not None:
            if token.value.rstrip("0123456789") == word:
                word = f"{word} {token.value.removeprefix(word)}"
            message = f"`{token.text}` is not a word that can stand here"
            yield _over(token, word, message, f"did you mean `{word}`?")


def _only_keyword(tokens: list[Token], stuck: Stuck) -> Iterator[Edit]:
    """Where a single keyword can stand, an unknown word is probably another way to say it."""
    spellings = line_parser().spellings
    words = [
        min(spellings[t], key=len) for t in stuck.expected if spellings.get(t, [""])[0].isalpha()
    ]
    if len(words) == 1 and stuck.at < len(tokens) and stuck.expected.isdisjoint(("NAME", END)):
        token = tokens[stuck.at]
        if token.kind == "WORD" and token.value not in line_parser().keywords:
            yield _over(token, words[0], f"the language says `{words[0]}` for `{token.text}`")


def _fillers(tokens: list[Token], stuck: Stuck) -> Iterator[Edit]:
    """Small words and commas that English wants, and that mean nothing here."""
    for at in range(min(stuck.at, len(tokens) - 1), max(stuck.at - 3, 0), -1):
        if tokens[at].value in _FILLERS and tokens[at].kind != "STRING":
            start, end = tokens[at - 1].span.end_column - 1, tokens[at].span.end_column - 1
            yield Edit(start, end, "", f"`{tokens[at].text}` is not needed here")


def _comma(tokens: list[Token], start: Start, stuck: Stuck) -> Iterator[Edit]:
    if "COMMA" not in stuck.expected or stuck.at == len(tokens):
        return
    # Any bare word could be a card to gain, so `gain a random, good` would pass for a list.
    after = tokens[stuck.at]
    if start != "effect" or after.kind == "INT" or after.value in ("a", "an"):
        before = tokens[stuck.at - 1]
        yield _over(before, before.text + ",", f"a comma is missing after `{before.text}`")
