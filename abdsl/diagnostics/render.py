"""Diagnostics as text for people and as JSON for scripts."""

import json
import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any

from abdsl.diagnostics.model import Diagnostic, Label, Span
from abdsl.diagnostics.suggest import counted

# Control characters, halves of characters, and marks that would reorder the rest of a line.
_UNSAFE = re.compile("[\x00-\x08\x0b-\x1f\x7f-\x9f\u202a-\u202e\u2066-\u2069\ud800-\udfff]")
# What GitHub Actions and Azure Pipelines would obey, wherever in a job's log it stands.
_COMMAND = re.compile(r"^([^\S\n]*):(?=:)|#(?=#(?:vso)?\[)", re.MULTILINE)
_WIDEST_EXCERPT = 120
_LEAD_IN = 40
_STYLES = {"error": "1;31", "warning": "1;33", "frame": "1;34", "bold": "1"}


def printable(text: str) -> str:
    """Users' text made safe for a terminal or a CI log: nothing in it can act as a command."""
    return _COMMAND.sub("\\1\ufffd", _UNSAFE.sub("\ufffd", text))


def json_text(document: object) -> str:
    """JSON in which all that `printable` would replace is escaped, so nothing is lost."""
    text = json.dumps(document, ensure_ascii=False, indent=2, allow_nan=False)
    for pattern in (_UNSAFE, _COMMAND):
        text = pattern.sub(lambda found: f"\\u{ord(found[0]):04x}", text)
    return text


def one_line(text: str) -> str:
    """`printable`, and unable to start a line of its own."""
    return printable(text).replace("\n", "\ufffd")


def as_text(diagnostics: Iterable[Diagnostic], texts: Mapping[str, str], colour: bool) -> str:
    """The diagnostics for a person to read, each with its source lines if `texts` has them."""
    page = _Page(texts, colour)
    return "\n\n".join("\n".join(page.lines(each)) for each in diagnostics)


def tally(diagnostics: Sequence[Diagnostic]) -> str:
    """`2 errors and 1 warning`, or nothing if there are none."""
    errors = sum(each.severity == "error" for each in diagnostics)
    counts = ((errors, "error"), (len(diagnostics) - errors, "warning"))
    return " and ".join(counted(number, noun) for number, noun in counts if number)


def as_json(diagnostic: Diagnostic) -> dict[str, Any]:
    """One diagnostic for a script to read."""
    return {
        "code": str(diagnostic.code),
        "severity": diagnostic.severity,
        "message": diagnostic.message,
        "help": diagnostic.help,
        **diagnostic.span._asdict(),
        "labels": [{"message": text, **span._asdict()} for span, text in diagnostic.labels],
        "replacement": diagnostic.replacement,
    }


class _Page:
    def __init__(self, texts: Mapping[str, str], colour: bool) -> None:
        self._texts = texts
        self._colour = colour
        self._split: dict[str, list[str]] = {}

    def _paint(self, text: str, style: str) -> str:
        return f"\x1b[{_STYLES[style]}m{text}\x1b[0m" if self._colour else text

    def lines(self, diagnostic: Diagnostic) -> Iterator[str]:
        severity = diagnostic.severity
        heading = self._paint(f"{severity}[{diagnostic.code}]", severity)
        yield heading + self._paint(f": {one_line(diagnostic.message)}", "bold")
        main = Label(diagnostic.span, "")
        by_file: dict[str, list[Label]] = {}
        for label in (main, *diagnostic.labels):
            by_file.setdefault(label.span.file, []).append(label)
        width = max(len(str(label.span.line)) for label in (main, *diagnostic.labels))
        for labels in by_file.values():
            yield " " * width + self._paint("-->", "frame") + " " + one_line(str(labels[0].span))
            yield from self._excerpt(labels, width, main, severity)
        if diagnostic.help:
            yield self._note(width, "help", diagnostic.help)

    def _note(self, width: int, kind: str, text: str) -> str:
        sign = self._paint("=", "frame")
        return f"{' ' * width} {sign} {self._paint(kind, 'bold')}: {one_line(text)}"

    def _excerpt(self, labels: list[Label], width: int, main: Label, style: str) -> Iterator[str]:
        margin = self._paint(" " * width + " |", "frame")
        last = 0
        for label in sorted(labels):
            span = label.span
            source = self._source(span)
            if not source:
                if label.message:
                    yield self._note(width, "note", f"{span}: {label.message}")
                continue
            shown, before, marked = _window(source, span)
            if not last:
                yield margin
            elif span.line > last + 1:
                yield self._paint("...", "frame")
            if span.line != last or len(source) > _WIDEST_EXCERPT:
                yield f"{self._paint(f'{span.line:>{width}} |', 'frame')} {shown}".rstrip()
            mark = "^" * marked if label is main else f"{'-' * marked} {one_line(label.message)}"
            yield f"{margin} {' ' * before}{self._paint(mark, style if label is main else 'frame')}"
            last = span.line

    def _source(self, span: Span) -> str:
        if span.file not in self._split:
            self._split[span.file] = self._texts.get(span.file, "").split("\n")
        lines = self._split[span.file]
        return lines[span.line - 1] if 0 < span.line <= len(lines) else ""


def _window(source: str, span: Span) -> tuple[str, int, int]:
    """The part of a line to show, and how many cells come before and under the span."""
    start = span.column - 1
    end = span.end_column - 1 if span.end_line == span.line else len(source)
    left = max(start - _LEAD_IN, 0) if end > _WIDEST_EXCERPT else 0
    right = left + _WIDEST_EXCERPT
    opening, closing = "…" * (left > 0), "…" * (right < len(source))
    before = _cells(opening + source[left:start]) + max(start - len(source), 0)
    shown = printable(opening + source[left:right] + closing).replace("\t", "    ")
    return shown, before, max(_cells(source[start : min(end, right)]), 1)


def _cells(text: str) -> int:
    """How wide a terminal draws `text`."""
    return sum(map(_cells_of, printable(text)))


def _cells_of(character: str) -> int:
    if character == "\t":
        return 4
    if unicodedata.category(character) in ("Mn", "Me", "Cf"):
        return 0
    return 2 if unicodedata.east_asian_width(character) in "WF" else 1
