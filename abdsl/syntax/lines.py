"""Driving the LALR parser over the tokens of one line.

Almost no word is reserved. A word is taken as a keyword where the grammar can use that keyword,
and as an id elsewhere. Where both fit, the keyword is tried first and the id if that leads nowhere:
`star houses` is a selector, and `star > 2` counts a resource named `star`.
"""

import re
from collections.abc import Collection
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any, Literal, cast, get_args

import lark

from abdsl.syntax.build import Callbacks
from abdsl.syntax.tokens import Token
from abdsl.syntax.vocabulary import RESERVED

Start = Literal[
    "declaration", "property", "effect", "roll_case", "condition", "move", "script", "face_target"
]

END = "$END"
_SEAT = re.compile(r"p[0-9]{1,6}")
_MOST_READINGS = 64


@dataclass(frozen=True, slots=True)
class Stuck:
    """A line that does not parse: how many tokens fitted, and which terminals could come next."""

    at: int
    expected: frozenset[str]


def make_parser(**options: Any) -> lark.Lark:
    """A lark parser for the grammar. Its cache stays off: that unpickles from a shared folder."""
    grammar = files("abdsl.syntax").joinpath("grammar.lark").read_text(encoding="utf-8")
    starts = list(get_args(Start))
    return lark.Lark(
        grammar, parser="lalr", lexer="basic", start=starts, keep_all_tokens=True, **options
    )


class LineParser:
    """Parses the tokens of a line from one of the start rules."""

    def __init__(self, parser: lark.Lark) -> None:
        self._parser = parser
        self.spellings: dict[str, list[str]] = {}
        """The ways to write each keyword or sign, by terminal."""
        for terminal in parser.terminals:
            pattern = terminal.pattern.value
            several = terminal.pattern.type == "re"
            self.spellings[terminal.name] = pattern[3:-1].split("|") if several else [pattern]
        self.keywords = {word: name for name, words in self.spellings.items() for word in words}
        """The terminal of each keyword or sign, by spelling."""

    def parse(self, tokens: list[Token], start: Start) -> Any:
        """What the grammar's callbacks make of the line, or `Stuck` where it got furthest."""
        as_ids: list[int] = []
        furthest: tuple[int, Any] = (-1, None)
        for _ in range(_MOST_READINGS):
            forks: list[int] = []
            state = self._parser.parse_interactive(start=start)
            at = 0
            try:
                for at, token in enumerate(tokens):
                    token.type = self._terminal(token, state.choices(), at, as_ids, forks)
                    state.feed_token(cast(lark.Token, token))
                at = len(tokens)
                return state.feed_eof()
            except lark.UnexpectedToken:
                if at > furthest[0]:
                    furthest = (at, [token.type for token in tokens[:at]])
            if not forks:
                break
            as_ids = [*(fork for fork in as_ids if fork < forks[-1]), forks[-1]]
        return Stuck(furthest[0], self._accepted_after(tokens, furthest[1], start))

    def opens(self, token: Token, start: Start) -> bool:
        """Whether a line of that kind can begin with this keyword."""
        return (
            self.keywords.get(token.value) in self._parser.parse_interactive(start=start).choices()
        )

    def _terminal(
        self, token: Token, usable: Collection[str], at: int, as_ids: list[int], forks: list[int]
    ) -> str:
        if token.kind == "SIGN":
            return self.keywords[token.value]
        if token.kind != "WORD":
            return token.kind
        keyword = self.keywords.get(token.value)
        if keyword is None:
            return "SEAT" if "SEAT" in usable and _SEAT.fullmatch(token.value) else "NAME"
        if token.value in RESERVED:
            return keyword
        if keyword not in usable or at in as_ids:
            return "NAME"
        if "NAME" in usable:
            forks.append(at)
        return keyword

    def _accepted_after(
        self, tokens: list[Token], types: list[str], start: Start
    ) -> frozenset[str]:
        # The failed token may have set off reductions, so the state before it is built afresh.
        state = self._parser.parse_interactive(start=start)
        for token, terminal in zip(tokens, types, strict=False):
            token.type = terminal
            state.feed_token(cast(lark.Token, token))
        state.parser_state.value_stack = [None] * len(state.parser_state.value_stack)
        return frozenset(state.accepts())


@cache
def line_parser() -> LineParser:
    """The parser that builds nodes, made on first use."""
    return LineParser(make_parser(transformer=Callbacks()))
