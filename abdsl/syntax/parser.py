"""From the text of a file to its declarations, with one report for each slip."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass, replace

from abdsl.diagnostics import limits
from abdsl.diagnostics.codes import Code
from abdsl.diagnostics.model import ContentError, Diagnostic, Span, fault
from abdsl.syntax import nodes as n
from abdsl.syntax.advice.parse_errors import complain, missing_colon, outcome_as_effect
from abdsl.syntax.advice.repairs import fits
from abdsl.syntax.blocks import check_block, may_be_empty, start_of_block
from abdsl.syntax.build import too_deep
from abdsl.syntax.grouping import grouped
from abdsl.syntax.lines import Start, Stuck, line_parser
from abdsl.syntax.outline import Line, Outline, covering, read_outline
from abdsl.syntax.tokens import Token, split_at_colon, tokenize
from abdsl.syntax.vocabulary import FIRM_KEYWORDS

_MOST_SLIPS_STUDIED = 100
UNKNOWN_KIND = "?"
"""The kind of a declaration whose first line could not be read."""


@dataclass(frozen=True, slots=True)
class SourceFile:
    """A parsed file. `loose_words` are those in broken declarations: any may be an id in use."""

    path: str
    declarations: tuple[n.Declaration, ...]
    comments: tuple[Token, ...]
    diagnostics: tuple[Diagnostic, ...]
    loose_words: frozenset[str]
    yielding_words: frozenset[str] = frozenset()
    """Words read as keywords that give way to ids: if one is an id, parse again with `ids`."""


def parse(text: str, path: str, ids: frozenset[str] = frozenset()) -> SourceFile:
    """Parse a whole file. Faults are in the result, never raised."""
    return parse_outline(read_outline(text, path), path, ids)


def parse_outline(outline: Outline, path: str, ids: frozenset[str] = frozenset()) -> SourceFile:
    """Parse a file's outline. Afterwards each token's `type` tells keywords from ids."""
    reader = _Reader(list(outline.diagnostics), ids)
    declarations = []
    loose_words: set[str] = set()
    for line, strays in _with_unindented_lines(outline.roots):
        declaration = reader.declaration(line, strays)
        declarations.append(declaration)
        if declaration.broken:
            loose_words.update(_words([line, *strays]))
    comments, diagnostics = tuple(outline.comments), tuple(reader.diagnostics)
    words = frozenset(loose_words), frozenset(reader.keywords - FIRM_KEYWORDS)
    return SourceFile(path, tuple(declarations), comments, diagnostics, *words)


def parse_move(text: str) -> n.Move:
    """Parse one move in the notation. Raises `ContentError`."""
    tokens = [token for token in tokenize(text, "<move>", 1) if token.kind != "COMMENT"]
    if not tokens:
        raise fault(Code.SYNTAX, "no move was given", Span.start_of("<move>"))
    move = _parse_line(tokens, "move")
    assert isinstance(move, n.Move)
    return move


def _parse_line(
    tokens: list[Token], start: Start, thorough: bool = True, ids: Collection[str] = ()
) -> n.Node:
    """The node for a line up to its colon, if it has one."""
    head = tokens if start == "move" else split_at_colon(tokens)[0]
    if len(head) > limits.EXPRESSION_DEPTH:
        _check_nesting(head)
    result = line_parser().parse(head, start, ids)
    if isinstance(result, Stuck):
        raise ContentError([complain(tokens, start, result, thorough)])
    node: n.Node = result.value
    return node


def _check_nesting(tokens: list[Token]) -> None:
    """Brackets make no node, and a run of `not` none until its end, so they are counted here."""
    brackets = run = 0
    for token in tokens:
        brackets += (token.text == "(") - (token.text == ")")
        run = run + 1 if token.value in ("not", "-") else 0
        if max(brackets, run) > limits.EXPRESSION_DEPTH:
            raise too_deep(token.span)


def _with_unindented_lines(roots: list[Line]) -> Iterator[tuple[Line, list[Line]]]:
    """Each declaration, with the lines after it that should have been indented below it."""
    groups: list[tuple[Line, list[Line]]] = []
    for line in roots:
        if groups and _belongs_in_a_block(line):
            groups[-1][1].append(line)
        else:
            groups.append((line, []))
    return iter(groups)


def _belongs_in_a_block(line: Line) -> bool:
    first = line.tokens[0]
    if first.kind == "PROSE":
        return True
    if line_parser().opens(first, "declaration"):
        return False
    starts: tuple[Start, ...] = ("property", "effect", "script")
    return any(fits(line.tokens, start) for start in starts)


def _words(lines: list[Line]) -> Iterator[str]:
    pending = list(lines)
    while pending:
        line = pending.pop()
        pending.extend(line.children)
        for token in line.tokens:
            if token.kind in ("WORD", "INT"):
                yield token.value.rpartition(".")[2]


class _Reader:
    """Reads lines into nodes, going on after a fault so that the next one is found too."""

    def __init__(self, diagnostics: list[Diagnostic], ids: frozenset[str]) -> None:
        self.diagnostics = diagnostics
        self.keywords: set[str] = set()
        self._pack_ids = ids
        self._ids: set[str] = set()

    def declaration(self, line: Line, strays: list[Line]) -> n.Declaration:
        known = len(self.diagnostics)
        self._ids = set(self._pack_ids)
        if strays and not line.misindented:
            message = "this line needs an indent, to be part of the declaration above it"
            self.diagnostics.append(Diagnostic(Code.INDENTATION, message, strays[0].span))
        unclear = line.misindented or bool(strays)
        head, _ = split_at_colon(line.tokens)
        try:
            node = (
                self._head(line, "declaration") if unclear else self._line(line, "declaration", 0)
            )
        except ContentError as error:
            if not line.indent:
                self.diagnostics.extend(error.diagnostics)
            node = _salvage(head)
        assert isinstance(node, n.Declaration)
        if unclear or len(self.diagnostics) > known:
            return replace(node, body=(), broken=True)
        return node

    def _head(self, line: Line, start: Start) -> n.Node:
        is_bare = start == "effect" and len(line.tokens) == 1 and not line.children
        if is_bare and (report := outcome_as_effect(line.tokens[0])):
            raise ContentError([report])
        thorough = len(self.diagnostics) < _MOST_SLIPS_STUDIED
        node = _parse_line(line.tokens, start, thorough, self._ids)
        self.keywords.update(
            [
                t.value
                for t in line.tokens
                if t.kind == "WORD" and t.type not in ("NAME", "SEAT", "")
            ]
        )
        for name in node.parameters if isinstance(node, n.Declaration) else (node.binds,):
            if name and name.id not in FIRM_KEYWORDS:
                self._ids.add(name.id)
        return node

    def _line(self, line: Line, start: Start, depth: int) -> n.Node:
        first = line.tokens[0]
        if depth > limits.BLOCK_DEPTH:
            message = f"this block is nested past the limit of {limits.BLOCK_DEPTH}"
            raise fault(Code.LIMIT, message, line.span)
        head, inline = split_at_colon(line.tokens)
        if first.kind == "PROSE":
            if start not in ("property", "effect"):
                help = "story text goes in a card, a paragraph or an effect; a note starts with `#`"
                raise fault(Code.MISPLACED_LINE, "story text cannot go here", first.span, help)
            node: n.Node = n.Prose(first.span, first.value)
        else:
            node = self._head(line, start)
        try:
            return self._with_block(node, line, head, inline, depth)
        except ContentError as error:
            self.diagnostics.extend(error.diagnostics)
            return node

    def _with_block(
        self, node: n.Node, line: Line, head: list[Token], inline: list[Token], depth: int
    ) -> n.Node:
        if inline and line.children and all(token.text != ":" for token in inline):
            message = "a block follows its colon or stands below it, and this one does both"
            help = "move this down to a line of its own, indented like the one below"
            raise fault(Code.INDENTATION, message, covering(inline), help)
        lines = [Line(line.indent, inline, line.children)] if inline else line.children
        optional = may_be_empty(node)
        if head[-1].text != ":":
            if lines and optional:
                raise ContentError([missing_colon(head[-1])])
            if lines:
                help = "only a line that ends in `:` has a block below it"
                message = "this line is indented further than the one above it"
                raise fault(Code.INDENTATION, message, lines[0].span, help)
            return node
        if not lines and not optional:
            help = "write what happens after the colon, or below it with a further indent"
            raise fault(Code.SYNTAX, "nothing follows this colon", head[-1].span, help)
        start = start_of_block(node)
        if start in ("condition", "face_target") and len(lines) > 1:
            raise fault(Code.MISPLACED_LINE, "only one line can follow that colon", lines[1].span)
        body = self._block(lines, start, depth + 1)
        self.diagnostics.extend(check_block(node, body))
        return _filled(node, body)

    def _block(self, lines: list[Line], start: Start, depth: int) -> tuple[n.Node, ...]:
        known = len(self.diagnostics)
        nodes = []
        block_is_missing = False
        for line in lines:
            try:
                nodes.append(self._line(line, start, depth))
                block_is_missing = line.tokens[-1].text == ":" and not line.children
            except ContentError as error:
                # Below an empty block, lines that are out of place only lack their indent.
                if not (block_is_missing and error.diagnostics[0].code == Code.MISPLACED_LINE):
                    self.diagnostics.extend(error.diagnostics)
        # With a line missing, an `else` would seem to have no `if`.
        return grouped(nodes) if len(self.diagnostics) == known else ()


def _filled(node: n.Node, body: tuple[n.Node, ...]) -> n.Node:
    """`node` with its block in place."""
    field = "body"
    value: object = body
    match node:
        case n.Faces():
            field, value = "paragraph", body[0] if body else node.paragraph
        case n.Roll():
            field = "cases"
        case n.If():
            field, value = "branches", (_filled(node.branches[0], body),)
        case n.Test():
            field = "success" if node.success else "failure"
            value = _filled(getattr(node, field), body)
    return n.rebuilt(node, {field: value})


def _salvage(head: list[Token]) -> n.Declaration:
    """A stand-in for a declaration that could not be read, so that uses of its id stay quiet."""
    words = []
    for token in head:
        if token.kind not in ("WORD", "INT"):
            break
        words.append(token)
    ids = [word for word in words[1:] if word.value not in line_parser().keywords] or words[1:][-1:]
    name = n.Name(ids[0].span, ids[0].value, text=ids[0].text) if ids else None
    return n.Declaration(covering(head), UNKNOWN_KIND, name, None, broken=True)
