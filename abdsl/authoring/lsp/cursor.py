"""What the grammar can take at the cursor, in a line that is still being typed."""

from dataclasses import dataclass

from abdsl.authoring.lsp.finishing import MARK, expected_after, finished
from abdsl.diagnostics.model import Span
from abdsl.syntax import nodes as n
from abdsl.syntax.blocks import start_of_block
from abdsl.syntax.lines import Start
from abdsl.syntax.outline import Line, read_outline
from abdsl.syntax.tokens import Token


@dataclass(frozen=True)
class Cursor:
    """The place of the next word."""

    start: Start
    before: list[Token]
    """The words of this statement so far, without the one that is being typed."""
    expected: frozenset[str]
    pack: str
    """The pack typed in front of the word, as in `base.`."""
    above: list[n.Node]
    """Each line that this one is inside, the declaration first, and each `let` still in force."""


def cursor_at(text: str, place: Span) -> Cursor | None:
    """The cursor, or `None` in prose, a comment or a title, and after a slip."""
    lines = text.split("\n")[: place.line]
    lines[-1] = lines[-1][: place.column - 1] + MARK
    top = next((at for at in reversed(range(len(lines))) if lines[at][:1].isalpha()), 0)
    roots = read_outline("\n".join(lines[top:]), place.file).roots
    statements = _statements(roots[-1]) if roots else [[]]
    *outer, tokens = statements
    if not tokens or tokens[-1].text != MARK or tokens[-1].span.line != len(lines) - top:
        return None
    before, pack = _without_last_word(tokens)
    start: Start = "declaration"
    above: list[n.Node] = []
    for statement in outer:
        line = finished(statement, start)
        if line is not None:
            above.append(line)
        if statement[-1].text == ":":
            start = start_of_block(line) if line else "effect" if above else "property"
    expected = expected_after(before, start)
    return Cursor(start, before, expected, pack, above) if expected else None


def _statements(line: Line) -> list[list[Token]]:
    """From a declaration down to its last line: each part up to a colon, each `let`, the rest."""
    statements: list[list[Token]] = [[]]
    for token in line.tokens:
        statements[-1].append(token)
        if token.text == ":":
            statements.append([])
    lets = [x.tokens for x in line.children[:-1] if x.tokens and x.tokens[0].value == "let"]
    below = _statements(line.children[-1]) if line.children else []
    return [each for each in statements if each] + lets + below


def _without_last_word(tokens: list[Token]) -> tuple[list[Token], str]:
    *before, mark = tokens
    column, typed = mark.span.column, ""
    while before and before[-1].span.end_column == column:
        if before[-1].kind not in ("WORD", "INT") and before[-1].text != ".":
            break
        token = before.pop()
        column, typed = token.span.column, token.value + typed
    return before, typed.rpartition(".")[0]
