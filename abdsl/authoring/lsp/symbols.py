"""The outline of a file: its declarations, with their actions and choices."""

from collections.abc import Iterator
from typing import NamedTuple

from abdsl.authoring.lsp.analysis import Analysis
from abdsl.diagnostics.model import Span
from abdsl.syntax import nodes as n
from abdsl.syntax.outline import Line, read_outline
from abdsl.syntax.parser import UNKNOWN_KIND


class Heading(NamedTuple):
    """One entry of an outline. `whole` covers its block, and `span` its name."""

    name: str
    kind: str
    title: str | None
    span: Span
    whole: Span
    children: list["Heading"]


def headings(analysis: Analysis, file: str) -> list[Heading]:
    """The outline of a source file."""
    blocks = {span.line: span for span in _blocks(read_outline(analysis.texts[file], file).roots)}

    def heading(node: n.Node, name: n.Name | None, kind: str, title: str | None) -> Heading:
        whole, span = blocks[node.span.line], (name or node).span
        children = list(inside(getattr(node, "body", ())))
        if name:
            return Heading(name.text, kind, title, span, whole, children)
        return Heading((title or "").strip() or kind, kind, None, span, whole, children)

    def inside(block: tuple[n.Node, ...]) -> Iterator[Heading]:
        for line in block:
            if isinstance(line, n.Action):
                yield heading(line, line.name, "action", line.label)
            elif isinstance(line, n.Question):
                yield from (heading(each, None, "choice", each.label) for each in line.choices)
            else:
                yield from (each for inner in n.blocks_of(line) for each in inside(inner))

    return [
        heading(each, each.name, each.kind, each.title)
        for each in analysis.files[file].declarations
        if each.name or each.kind != UNKNOWN_KIND
    ]


def _blocks(lines: list[Line]) -> Iterator[Span]:
    """For each line at any depth, the span from it to the end of its block."""
    pending = list(lines)
    while pending:
        last = line = pending.pop()
        pending.extend(line.children)
        while last.children:
            last = last.children[-1]
        yield line.span._replace(end_line=last.span.line, end_column=last.span.end_column)
