"""What the grammar can take at the cursor, in a line that is still being typed."""

from dataclasses import dataclass

from abdsl.diagnostics.model import ContentError, Span
from abdsl.syntax.lines import Start, Stuck, line_parser
from abdsl.syntax.outline import Line, read_outline
from abdsl.syntax.tokens import Token

_MARK = "?"  # the parser is sure to stop at it, and says what it wanted
_BLOCK_OF: dict[str, Start] = {
    "paragraph": "effect",
    "effect": "effect",
    "scenario": "script",
    "goal": "condition",
}


@dataclass(frozen=True)
class Cursor:
    """The place of the next word."""

    start: Start
    before: list[Token]
    """The words of this statement so far, without the one that is being typed."""
    expected: frozenset[str]
    pack: str
    """The pack typed in front of the word, as in `base.`."""
    openers: list[str]
    """The first word of each statement that this one is inside, the declaration first."""


def cursor_at(text: str, place: Span) -> Cursor | None:
    """The cursor, or `None` in prose, a comment or a title, and after a slip."""
    lines = text.split("\n")[: place.line]
    lines[-1] = lines[-1][: place.column - 1] + _MARK
    top = next((at for at in reversed(range(len(lines))) if lines[at][:1].isalpha()), 0)
    roots = read_outline("\n".join(lines[top:]), place.file).roots
    statements = _statements(roots[-1]) if roots else [[]]
    *outer, tokens = statements
    if not tokens or tokens[-1].text != _MARK or tokens[-1].span.line != len(lines) - top:
        return None
    before, pack = _without_last_word(tokens)
    start: Start = "declaration"
    for statement in outer:
        start = _block_start(start, statement[0])
    try:
        stuck = line_parser().parse([*before, tokens[-1]], start)
    except ContentError:
        return None
    if not isinstance(stuck, Stuck) or stuck.at < len(before):
        return None
    return Cursor(start, before, stuck.expected, pack, [each[0].value for each in outer])


def _statements(line: Line) -> list[list[Token]]:
    """From a declaration down to its last line, each part that ends with a colon, and the rest."""
    statements: list[list[Token]] = [[]]
    for token in line.tokens:
        statements[-1].append(token)
        if token.text == ":":
            statements.append([])
    below = _statements(line.children[-1]) if line.children else []
    return [each for each in statements if each] + below


def _without_last_word(tokens: list[Token]) -> tuple[list[Token], str]:
    *before, mark = tokens
    column, typed = mark.span.column, ""
    while before and before[-1].span.end_column == column:
        if before[-1].kind not in ("WORD", "INT") and before[-1].text != ".":
            break
        token = before.pop()
        column, typed = token.span.column, token.value + typed
    return before, typed.rpartition(".")[0]


def _block_start(start: Start, first: Token) -> Start:
    if start == "declaration":
        return _BLOCK_OF.get(first.value, "property")
    if start == "property" and first.kind == "INT":
        return "face_target"
    return "roll_case" if first.value == "roll" else "effect"
