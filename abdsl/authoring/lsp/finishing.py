"""Finishing a half-typed line in the shortest way, so that the parser can say what it would be."""

from collections.abc import Sequence

from abdsl.diagnostics.model import ContentError
from abdsl.syntax import nodes as n
from abdsl.syntax.lines import END, Start, Stuck, line_parser
from abdsl.syntax.tokens import Token, tokenize

MARK = "?"
"""A sign that no line can hold, so that the parser stops at it and says what it wanted."""

_MOST_WORDS_ADDED = 12
_FILLERS = {"NAME": "coins", "INT": "1", "STRING": '""', "SEAT": "p1"}
_SOONEST_DONE = ("COLON", "RPAR", "THIS", "STRING", "INT", "NAME", "COST", "LESS", "RIVAL")


def expected_after(tokens: Sequence[Token], start: Start) -> frozenset[str]:
    """The terminals that can follow. There are none if the words so far fit no line."""
    try:
        stuck = line_parser().parse([*tokens, *words(MARK)], start)
    except ContentError:
        return frozenset()
    return stuck.expected if stuck.at == len(tokens) else frozenset()


def finished(tokens: Sequence[Token], start: Start) -> n.Node | None:
    """The node of a line that begins with these words, if one is a few words away."""
    line, spellings = list(tokens), line_parser().spellings
    for _ in range(_MOST_WORDS_ADDED):
        expected = expected_after(line, start)
        if END in expected or not expected:
            break
        terminal = next((each for each in _SOONEST_DONE if each in expected), min(expected))
        line += words(_FILLERS.get(terminal) or spellings[terminal][0])
    try:
        result = line_parser().parse(line, start)
    except ContentError:
        return None
    return None if isinstance(result, Stuck) else result.value


def words(text: str) -> list[Token]:
    """The tokens of words that stand in no file."""
    return tokenize(text, "", 1)
