"""Finding the small change that would make a line parse.

A likely slip is confirmed before it is suggested: the line is mended and parsed again.
"""

import re
from collections.abc import Iterator
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from abdsl.diagnostics.model import ContentError
from abdsl.diagnostics.suggest import closest
from abdsl.syntax.common_slips import HABITS, Habit
from abdsl.syntax.lines import Start, Stuck, line_parser
from abdsl.syntax.tokens import Token, split_at_colon, tokenize

_MOST_EDITS = 3
_WORDS_TO_LOOK_BACK = 3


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


class Repair(NamedTuple):
    """The first of the edits that mend a line, and the line after them all."""

    first: Edit
    mended: str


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


def repair(line: str, start: Start, edits_left: int = _MOST_EDITS) -> Repair | None:
    """A way to mend a line that does not parse, with as few edits as can be found."""
    tokens, stuck = _tried(line, start)
    if stuck is None:
        return None
    further = []
    for edit in _edits(line, tokens, start, stuck):
        mended = edit.applied(line)
        new_tokens, new_stuck = _tried(mended, start)
        if new_stuck is None:
            return Repair(edit, mended.rstrip())
        if not new_tokens:
            continue
        # An edit that takes words away gets further without getting to a later token.
        gained = new_stuck.at - stuck.at + max(len(tokens) - len(new_tokens), 0)
        if gained > 0 and _column(new_tokens, new_stuck) > edit.start + len(edit.text):
            further.append(edit)
    for edit in further[:2] if edits_left > 1 else ():
        if rest := repair(edit.applied(line), start, edits_left - 1):
            return Repair(edit, rest.mended)
    return None


def with_effect_mended(line: str, start: Start) -> str:
    """A line that is sound up to its colon, with what can be mended of the effect after it."""
    head, inline = split_at_colon(tokenize(line, "", 1))
    if not inline or start == "declaration" or _is_face(head, start) or inline[0].kind == "PROSE":
        return line
    at = inline[0].span.column - 1
    found = repair(line[at:], "effect")
    return line[:at] + with_effect_mended(found.mended if found else line[at:], "effect")


def _is_face(tokens: list[Token], start: Start) -> bool:
    return tokens[0].kind == "INT" and start == "property"


def _tried(line: str, start: Start) -> tuple[list[Token], Stuck | None]:
    tokens = [token for token in tokenize(line, "", 1) if token.kind != "COMMENT"]
    try:
        result = line_parser().parse(split_at_colon(tokens)[0], start)
    except ContentError:
        result = Stuck(0, frozenset())
    is_text = line.startswith("#") or (line.startswith(">") and start == "property")
    return tokens, result if isinstance(result, Stuck) and not is_text else None


def _column(tokens: list[Token], stuck: Stuck) -> int:
    if stuck.at < len(tokens):
        return tokens[stuck.at].span.column
    return tokens[-1].span.end_column + 1


def _edits(line: str, tokens: list[Token], start: Start, stuck: Stuck) -> Iterator[Edit]:
    blanked = line
    for token in tokens:
        if token.kind == "STRING":
            blanked = _over(token, '"' + "_" * (len(token.text) - 2) + '"', "").applied(blanked)
    for habit, pattern in _patterns():
        for match in pattern.finditer(blanked):
            yield _of_habit(habit, match, line)
    yield from _colon(tokens, start, stuck)
    yield from _spellings(tokens, stuck)
    yield from _comma(tokens, start, stuck)


@cache
def _patterns() -> list[tuple[Habit, re.Pattern[str]]]:
    return [(habit, re.compile(habit.pattern, re.IGNORECASE)) for habit in HABITS]


def _of_habit(habit: Habit, match: re.Match[str], line: str) -> Edit:
    own = match.re.groupindex.get("x", 0)
    others = (match.span(at) for at in range(1, match.re.groups + 1) if at != own)
    start, end = match.span(own)
    parts = [line[start:end].strip(), *(line[low:high] for low, high in others)]
    words = re.findall(r"[^\W_]+", re.sub("['’]", "", parts[0].lower()))
    title = f'"{" ".join(words).title()}"'
    listing = re.sub(",? and ", ", ", parts[-1])
    text = habit.mended.format(*parts, id="_".join(words), title=title, list=listing)
    return Edit(start, end, text, habit.message.format(*parts, new=text.strip()))


def _over(token: Token, text: str, message: str, help: str | None = None) -> Edit:
    return Edit(token.span.column - 1, token.span.end_column - 1, text, message, help)


def _colon(tokens: list[Token], start: Start, stuck: Stuck) -> Iterator[Edit]:
    if "COLON" not in stuck.expected:
        return
    before, rest = tokens[stuck.at - 1], tokens[stuck.at :]
    if not rest or fits(rest, "face_target" if _is_face(tokens, start) else "effect"):
        yield _over(before, before.text + ":", f"a colon is missing after `{before.text}`")


def _spellings(tokens: list[Token], stuck: Stuck) -> Iterator[Edit]:
    spellings = line_parser().spellings
    for at in range(min(stuck.at, len(tokens) - 1), max(stuck.at - _WORDS_TO_LOOK_BACK, -1), -1):
        token = tokens[at]
        if token.kind != "WORD" or (at < stuck.at and token.type != "NAME"):
            continue
        terminals = stuck.expected if at == stuck.at else spellings
        word = closest(token.value, (w for t in terminals for w in spellings.get(t, ())))
        if word is not None:
            if token.value.rstrip("0123456789") == word:
                word = f"{word} {token.value.removeprefix(word)}"
            message = f"`{token.text}` is not a word that can stand here"
            yield _over(token, word, message, f"did you mean `{word}`?")


def _comma(tokens: list[Token], start: Start, stuck: Stuck) -> Iterator[Edit]:
    if "COMMA" not in stuck.expected or stuck.at == len(tokens):
        return
    # Any bare word could be a card to gain, so `gain a random, good` would pass for a list.
    after = tokens[stuck.at]
    if start != "effect" or after.kind == "INT" or after.value in ("a", "an"):
        before = tokens[stuck.at - 1]
        yield _over(before, before.text + ",", f"a comma is missing after `{before.text}`")
