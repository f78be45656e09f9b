"""Cutting one line into tokens."""

import re
from dataclasses import dataclass

from abdsl.diagnostics import limits
from abdsl.diagnostics.model import Span
from abdsl.syntax.vocabulary import composed, fold

_QUOTES = "“”„«»"
_DASHES = "‐‑‒–—−"
_LETTER = rf"[^\s\x00-\x2f\x3a-\x40\x5b-\x5e\x60\x7b-\x7f{_QUOTES}{_DASHES}‘’]"

_TOKEN = re.compile(
    rf"""
      (?P<INT>[0-9]+(?!\.?{_LETTER}))
    | (?P<WORD>{_LETTER}+(?:\.{_LETTER}+)?)
    | (?P<STRING>"(?:[^"]|"")*+"|“(?:[^“”]|“[^“”]*”)*+”|["“”„][^"“”]*["“”]|«[^»]*»)
    | (?P<COMMENT>\#.*)
    | (?P<SIGN>[=!<>]=|(?<=\w)['’][sS](?!{_LETTER})|[-+*/=<>(),:@{_DASHES}])
    | (?P<OPEN_STRING>["{_QUOTES}].*)
    | (?P<STRAY>\S)
    """,
    re.VERBOSE,
)
_PROSE_AHEAD = re.compile(r"\s*>")


@dataclass(slots=True)
class Token:
    """A piece of a line.

    `kind` is what the piece looks like: a group name of the pattern above, `PROSE`, or `TOO_LONG`
    where a line is cut off. `type` is the terminal that the parser took it for, and `value` its
    meaning: a folded word, a sign in plain ASCII, the inside of a title, or the words of prose.
    """

    kind: str
    text: str
    value: str
    span: Span
    type: str = ""


def tokenize(text: str, file: str, line: int, start: int = 0) -> list[Token]:
    """The tokens of `text` from index `start`, comment included. Faults become tokens too."""
    if _PROSE_AHEAD.match(text, start):
        return [_prose(text, file, line, start)]
    tokens: list[Token] = []
    for match in _TOKEN.finditer(text, start):
        kind, piece, end = match.lastgroup or "", match.group(), match.end()
        span = Span(file, line, match.start() + 1, line, end + 1)
        if len(tokens) == limits.LINE_WORDS:
            return [*tokens, Token("TOO_LONG", piece, "", span)]
        tokens.append(Token(kind, piece, _value(kind, piece), span))
        if piece == ":" and _PROSE_AHEAD.match(text, end):
            tokens.append(_prose(text, file, line, end))
            break
    return tokens


def split_at_colon(tokens: list[Token]) -> tuple[list[Token], list[Token]]:
    """The tokens up to and including the first colon, and those after it."""
    for at, token in enumerate(tokens, 1):
        if token.text == ":":
            return tokens[:at], tokens[at:]
    return tokens, []


def _value(kind: str, piece: str) -> str:
    if kind == "WORD":
        return fold(piece)
    if kind == "STRING":
        inside = piece[1:-1]
        return composed(inside.replace('""', '"') if piece[0] == '"' else inside)
    if kind == "SIGN" and piece[0] in "'’":
        return "'s"
    return "-" if piece in _DASHES else piece


def _prose(text: str, file: str, line: int, start: int) -> Token:
    mark = text.index(">", start)
    piece = text[mark:].rstrip()
    span = Span(file, line, mark + 1, line, mark + len(piece) + 1)
    return Token("PROSE", piece, composed(piece[1:].strip()), span)
