"""The one canonical layout of a source file.

Each line is written again from its tokens. No line is wrapped, joined or moved, so a comment stays
with the line that it speaks of, and a designer's choice of words is left alone.
"""

from collections.abc import Iterator, Mapping
from typing import NamedTuple

from abdsl.diagnostics.model import ContentError, has_errors
from abdsl.syntax import nodes as n
from abdsl.syntax.formatter_lines import line_text
from abdsl.syntax.outline import Line, Outline, read_outline
from abdsl.syntax.parser import SourceFile, parse, parse_outline

INDENT = "  "


class _Row(NamedTuple):
    """A line of the result. `number` is where it was in the source."""

    number: int
    depth: int
    text: str
    is_comment: bool = False


def format_source(text: str, path: str) -> str:
    """`text` in the canonical layout. Raises `ContentError` if it does not parse."""
    outline = read_outline(text, path)
    before = parse_outline(outline, path)
    if has_errors(before.diagnostics):
        raise ContentError(before.diagnostics, {path: text})
    formatted = "".join(line + "\n" for line in _laid_out(list(_rows(outline))))
    if formatted != text and _meaning(parse(formatted, path)) != _meaning(before):
        raise RuntimeError(f"formatting would change the meaning of {path}")
    return formatted


class Excerpts:
    """The canonical source of single lines of sound files, such as a card's abilities."""

    def __init__(self, texts: Mapping[str, str]) -> None:
        self._texts = texts
        self._lines: dict[str, dict[int, Line]] = {}

    def of(self, node: n.Node) -> str:
        """The line that `node` starts, at the left margin, with its block and without comments."""
        file, number, column = node.span[:3]
        if file not in self._lines:
            outline = read_outline(self._texts[file], file)
            parse_outline(outline, file)
            self._lines[file] = {line.span.line: line for _, line in _nested(outline.roots)}
        line = self._lines[file][number]
        # It may follow a colon, on the line of whatever holds it.
        own = Line(
            "", [token for token in line.tokens if token.span.column >= column], line.children
        )
        return "\n".join(INDENT * depth + line_text(each.tokens) for depth, each in _nested([own]))


def _meaning(file: SourceFile) -> object:
    comments = [comment.text.rstrip() for comment in file.comments]
    return file.declarations, comments, has_errors(file.diagnostics)


def _nested(lines: list[Line], depth: int = 0) -> Iterator[tuple[int, Line]]:
    for line in lines:
        yield depth, line
        yield from _nested(line.children, depth + 1)


def _rows(outline: Outline) -> Iterator[_Row]:
    comments = outline.comments[::-1]
    open_lines: list[Line] = []

    def comments_above(number: float, depth_below: int) -> Iterator[_Row]:
        while comments and comments[-1].span.line < number:
            comment = comments.pop()
            depth = _comment_depth(comment.span.column - 1, open_lines, depth_below)
            yield _Row(comment.span.line, depth, comment.text.rstrip(), is_comment=True)

    for depth, line in _nested(outline.roots):
        number, text = line.span.line, line_text(line.tokens, declares=depth == 0)
        yield from comments_above(number, depth)
        if comments and comments[-1].span.line == number:
            text += "  " + comments.pop().text.rstrip()
        yield _Row(number, depth, text)
        open_lines[depth:] = [line]
    yield from comments_above(float("inf"), 0)


def _comment_depth(width: int, open_lines: list[Line], depth_below: int) -> int:
    """A comment joins the block that it lines up with, or else the line below it."""
    if width == 0 or not open_lines:
        return 0  # at the margin it is often a line that has been switched off
    lined_up = sum(len(line.indent) <= width for line in open_lines[1:])
    in_a_block = open_lines[0].tokens[-1].text == ":"
    return max(lined_up, depth_below, in_a_block)


def _laid_out(rows: list[_Row]) -> Iterator[str]:
    spaced = _blank_lines(rows)
    for at, row in enumerate(rows):
        if at in spaced:
            yield ""
        yield INDENT * row.depth + row.text


def _blank_lines(rows: list[_Row]) -> set[int]:
    """The rows that get one blank line above them."""
    spaced = set()
    heading = 0  # where the comments at the margin begin that lead up to this row
    for at in range(1, len(rows)):
        above, row = rows[at - 1], rows[at]
        opens_block = not above.is_comment and row.depth > above.depth
        if row.number > above.number + 1 and not opens_block:
            spaced.add(at)
        if above.depth or not above.is_comment:
            heading = at
        declares = row.depth == 0 and not row.is_comment
        if declares and heading and spaced.isdisjoint(range(heading, at + 1)):
            spaced.add(heading)
    return spaced
