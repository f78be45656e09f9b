"""Running the LALR tables over the tokens of one line.

Almost no word is reserved. A word is taken as a keyword where the grammar can use that keyword,
and as an id elsewhere. Where both fit, the keyword is tried first and the id if that leads nowhere:
`star houses` is a selector, and `star > 2` counts a resource named `star`.
"""

import re
from dataclasses import dataclass
from functools import cache
from typing import Any

from abdsl.syntax.build import reducer_of
from abdsl.syntax.tables import END, Start, Tables, current_tables
from abdsl.syntax.tokens import Token
from abdsl.syntax.vocabulary import RESERVED

__all__ = ["END", "LineParser", "Start", "Stuck", "line_parser"]

_SEAT = re.compile(r"p[0-9]{1,6}")
_MOST_READINGS = 64
_MOST_TOKENS_REREAD = 4_000


@dataclass(frozen=True, slots=True)
class Stuck:
    """A line that does not parse: how many tokens fitted, and which terminals could come next."""

    at: int
    expected: frozenset[str]


class LineParser:
    """Parses the tokens of a line from one of the start rules."""

    def __init__(self, tables: Tables) -> None:
        self._states = tables.states
        self._starts = tables.starts
        self._rules = [(rule.symbol, rule.length, reducer_of(rule)) for rule in tables.rules]
        self.spellings = tables.spellings
        """The ways to write each keyword or sign, by terminal."""
        self.keywords = {word: name for name, words in self.spellings.items() for word in words}
        """The terminal of each keyword or sign, by spelling."""

    def parse(self, tokens: list[Token], start: Start) -> Any:
        """What build.py makes of the line, or `Stuck` where it got furthest."""
        as_ids: list[int] = []
        furthest: list[str] | None = None
        for _ in range(min(_MOST_READINGS, 2 + _MOST_TOKENS_REREAD // (len(tokens) + 1))):
            forks: list[int] = []
            result = self._read(tokens, start, as_ids, forks)
            if type(result) is not int:
                return result
            if furthest is None or result > len(furthest):
                furthest = [token.type for token in tokens[:result]]
            if not forks:
                break
            as_ids = [*(fork for fork in as_ids if fork < forks[-1]), forks[-1]]
        return self._stuck(tokens, furthest or [], start)

    def opens(self, token: Token, start: Start) -> bool:
        """Whether a line of that kind can begin with this keyword."""
        return self.keywords.get(token.value) in self._states[self._starts[start][0]]

    def _read(self, tokens: list[Token], start: Start, as_ids: list[int], forks: list[int]) -> Any:
        """One reading: what is built, or else how many tokens fitted."""
        states, rules, count = self._states, self._rules, len(tokens)
        state, accepting = self._starts[start]
        stack = [state]
        values: list[Any] = []
        for at in range(count + 1):
            if at < count:
                token = tokens[at]
                terminal = token.type = self._terminal(token, states[state], at, as_ids, forks)
            else:
                terminal = END
            while (action := states[state].get(terminal)) is not None and action < 0:
                symbol, length, reduce = rules[~action]
                if reduce is not None:
                    values[-length:] = (reduce(values[-length:]),)
                del stack[-length:]
                state = states[stack[-1]][symbol]
                stack.append(state)
                if at == count and state == accepting:
                    return values[0]
            if action is None:
                return at
            state = action
            stack.append(state)
            values.append(token)
        return count

    def _terminal(
        self, token: Token, usable: dict[str, int], at: int, as_ids: list[int], forks: list[int]
    ) -> str:
        if token.kind != "WORD":
            return self.keywords[token.value] if token.kind == "SIGN" else token.kind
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

    def _stuck(self, tokens: list[Token], terminals: list[str], start: Start) -> Stuck:
        # The failed token may have set off reductions, so the stack before it is built afresh.
        first, accepting = self._starts[start]
        stack = [first]
        for token, terminal in zip(tokens, terminals, strict=False):
            token.type = terminal
            self._advance(stack, terminal, accepting)
        # LALR merges states, so a state lists terminals that lead nowhere from this very stack.
        candidates = (symbol for symbol in self._states[stack[-1]] if symbol.isupper())
        expected = frozenset(t for t in candidates if self._advance(stack.copy(), t, accepting))
        return Stuck(len(terminals), expected)

    def _advance(self, stack: list[int], terminal: str, accepting: int) -> bool:
        """Take a terminal without building anything, and say whether it fits."""
        while (action := self._states[stack[-1]].get(terminal)) is not None:
            if action >= 0:
                stack.append(action)
                return True
            symbol, length, _ = self._rules[~action]
            del stack[-length:]
            stack.append(self._states[stack[-1]][symbol])
            if terminal == END and stack[-1] == accepting:
                return True
        return False


@cache
def line_parser() -> LineParser:
    """The parser, made on first use."""
    return LineParser(current_tables())
