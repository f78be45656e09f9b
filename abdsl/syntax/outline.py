"""Reading indentation: a file as a forest of lines."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from itertools import compress

from abdsl.diagnostics.codes import Code
from abdsl.diagnostics.model import Diagnostic, Label, Span
from abdsl.syntax.tokens import Token, tokenize

# A byte order mark turns up in mid-file where two files were joined.
_INDENT = re.compile(r"[\s\ufeff\u200b]*")
_NO_WIDTH = re.compile(r"[\ufeff\u200b\f]")


@dataclass(slots=True)
class Line:
    """A line that says something, without its comment, and the lines indented below it."""

    indent: str
    tokens: list[Token]
    children: list["Line"] = field(default_factory=list)
    misindented: bool = False
    """Set on a declaration whose block could not be read. Its lines are then in no order."""

    @property
    def span(self) -> Span:
        """The line without its indent and comment."""
        return covering(self.tokens)


@dataclass(slots=True)
class Outline:
    """A file's declarations, its comments, and the faults in its indentation."""

    roots: list[Line] = field(default_factory=list)
    comments: list[Token] = field(default_factory=list)
    diagnostics: list[Diagnostic] = field(default_factory=list)


def covering(tokens: list[Token]) -> Span:
    """The span from the first of the tokens to the last."""
    return tokens[0].span._replace(end_column=tokens[-1].span.end_column)


def read_outline(text: str, file: str) -> Outline:
    """Arrange the lines of `text` by their indentation."""
    outline = Outline()
    open_lines: list[Line] = []
    for number, raw in _filled_lines(text):
        margin = _INDENT.match(raw)
        width = margin.end() if margin else 0
        tokens = tokenize(raw, file, number, width)
        if tokens and tokens[-1].kind == "COMMENT":
            outline.comments.append(tokens.pop())
        if not tokens:
            continue
        line = Line(_plain_indent(raw[:width]), tokens)
        if not open_lines or not line.indent:
            outline.roots.append(line)
            open_lines = [line]
            if line.indent:
                line.misindented = True
                outline.diagnostics.append(_no_declaration(line))
        elif open_lines[0].misindented:
            open_lines[0].children.append(line)
        elif problem := _place(line, open_lines):
            open_lines[0].misindented = True
            open_lines[0].children.append(line)
            outline.diagnostics.append(problem)
    return outline


def _filled_lines(text: str) -> Iterator[tuple[int, str]]:
    lines = text.split("\n")
    return compress(enumerate(lines, 1), lines)


def _plain_indent(indent: str) -> str:
    if not indent.strip(" "):
        return indent
    return "".join(c if c == "\t" else " " for c in _NO_WIDTH.sub("", indent))


def _place(line: Line, open_lines: list[Line]) -> Diagnostic | None:
    """Hang `line` below the open line that it belongs to, or say why none fits."""
    closed = None
    while len(open_lines[-1].indent) >= len(line.indent):
        closed = open_lines.pop()
    parent = open_lines[-1]
    if not line.indent.startswith(parent.indent):
        return _mixed(line, parent)
    if closed is not None and closed.indent != line.indent:
        if "\t" in closed.indent + line.indent and " " in closed.indent + line.indent:
            return _mixed(line, closed)
        return Diagnostic(
            Code.INDENTATION,
            "the indent of this line matches no open block",
            _indent_span(line),
            "lines of one block start in the same column; line this one up with its neighbours",
            (Label(closed.span, "this line of the block starts further right"),),
        )
    parent.children.append(line)
    open_lines.append(line)
    return None


def _mixed(line: Line, other: Line) -> Diagnostic:
    return Diagnostic(
        Code.INDENTATION,
        "tabs and spaces are mixed here, so it is not clear which block this line is in",
        _indent_span(line),
        "indent the whole declaration with spaces only, or with tabs only",
        (Label(other.span, "this line is indented in another way"),),
    )


def _no_declaration(line: Line) -> Diagnostic:
    return Diagnostic(
        Code.INDENTATION,
        "this line is indented, but there is no declaration above it",
        _indent_span(line),
        'a declaration such as `house mill "Mill":` starts at the left margin',
    )


def _indent_span(line: Line) -> Span:
    return line.span._replace(column=1, end_column=line.span.column)
