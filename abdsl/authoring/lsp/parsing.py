"""Parsing only the declarations that an edit has touched."""

import re
from collections.abc import Iterator
from dataclasses import is_dataclass, replace
from typing import Any

from abdsl.diagnostics.model import Label, Span
from abdsl.syntax import nodes as n
from abdsl.syntax.lines import line_parser
from abdsl.syntax.parser import SourceFile, parse
from abdsl.syntax.tokens import tokenize

_WORD_AT_MARGIN = re.compile(r"^[A-Za-z]+(?= )", re.MULTILINE)


class RememberingParser:
    """Gives what `parse` gives, and keeps the pieces of each file's latest text for the next."""

    def __init__(self) -> None:
        self._files: dict[str, tuple[str, SourceFile]] = {}
        self._pieces: dict[str, dict[str, tuple[int, SourceFile]]] = {}

    def __call__(self, text: str, path: str) -> SourceFile:
        latest = self._files.get(path)
        if latest is None or latest[0] != text:
            parts = list(self._parts(text, path))
            latest = self._files[path] = (
                text,
                SourceFile(
                    path,
                    tuple(each for part in parts for each in part.declarations),
                    tuple(each for part in parts for each in part.comments),
                    tuple(each for part in parts for each in part.diagnostics),
                    frozenset(word for part in parts for word in part.loose_words),
                    frozenset(word for part in parts for word in part.yielding_words),
                ),
            )
        return latest[1]

    def _parts(self, text: str, path: str) -> Iterator[SourceFile]:
        known, self._pieces[path] = self._pieces.get(path, {}), {}
        line = 1
        for piece in _pieces(text):
            was_at, part = known.get(piece) or (1, parse(piece, path))
            if was_at != line:
                part = _moved(part, line - was_at)
            self._pieces[path][piece] = line, part
            line += piece.count("\n")
            yield part


def _pieces(text: str) -> Iterator[str]:
    """The text, cut before each line that surely starts a declaration."""
    start = 0
    opens: dict[str, bool] = {}
    for match in _WORD_AT_MARGIN.finditer(text):
        if (word := match[0]) not in opens:
            opens[word] = line_parser().opens(tokenize(word, "", 1)[0], "declaration")
        if opens[word]:
            yield text[start : match.start()]
            start = match.start()
    yield text[start:]


def _moved(value: Any, lines: int) -> Any:
    """A copy of `value` with every span in it that many lines further down."""
    kind = type(value)
    if kind is Span:
        return Span(value[0], value[1] + lines, value[2], value[3] + lines, value[4])
    if kind is str or value is None:
        return value
    if kind is tuple:
        return tuple([_moved(each, lines) for each in value])
    if isinstance(value, n.Node):
        return n.rebuilt(value, {name: _moved(each, lines) for name, each in vars(value).items()})
    if kind is Label:
        return Label(_moved(value.span, lines), value.message)
    if is_dataclass(value) and not isinstance(value, type):
        names = value.__dataclass_fields__
        return replace(value, **{name: _moved(getattr(value, name), lines) for name in names})
    return value
