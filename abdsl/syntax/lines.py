"""Running the LALR tables over the tokens of one line.

Almost no word is reserved. A word is taken as a keyword where the grammar can use that keyword,
and as an id elsewhere. Where both fit, the keyword is tried first and the id if that leads nowhere:
`star houses` is a selector, and `star > 2` counts a resource named `star`. Where the tables have
several actions, those are tried in turn in the same way.
"""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from functools import cache
from typing import Any, NamedTuple

from abdsl.diagnostics import limits
from abdsl.diagnostics.codes import Code
from abdsl.diagnostics.model import ContentError
from abdsl.syntax.build import reducer_of, too_deep
from abdsl.syntax.tables import END, Start, Tables, current_tables
from abdsl.syntax.tokens import Token
from abdsl.syntax.vocabulary import RESERVED, SEAT

__all__ = ["END", "LineParser", "Start", "Stuck", "line_parser"]

_MOST_TOKENS_REREAD = 4_000
_MOST_READINGS_FOLLOWED = 24
_DEEPEST_STACK = 8 * limits.EXPRESSION_DEPTH

_Stack = tuple[int, ...]
_Terminals = tuple[str, Any] | None
"""The terminals of a reading as a linked list, the last one first."""


@dataclass(frozen=True, slots=True)
class Stuck:
    """A line that does not parse: how many tokens fitted, and which terminals could come next."""

    at: int
    expected: frozenset[str]


class _Fork(NamedTuple):
    """A place to come back to: a token with its terminal, and the action to take if one is set."""

    at: int
    terminal: str | None
    action: int | None
    stack: list[int]
    values: list[Any]


class LineParser:
    """Parses the tokens of a line from one of the start rules."""

    def __init__(self, tables: Tables) -> None:
        self._states: list[dict[str, Any]] = tables.states
        self._starts = tables.starts
        self._rules = [(rule.symbol, rule.length, reducer_of(rule)) for rule in tables.rules]
        self.spellings = tables.spellings
        """The ways to write each keyword or sign, by terminal."""
        self.keywords = {word: name for name, words in self.spellings.items() for word in words}
        """The terminal of each keyword or sign, by spelling."""

    def parse(self, tokens: list[Token], start: Start, ids: Collection[str] = ()) -> Any:
        """What build.py makes of the line, or `Stuck` where it got furthest.

        The words in `ids` are tried as ids first. Raises `ContentError` if a builder objects and
        there is no other reading.
        """
        first, accepting = self._starts[start]
        forks = [_Fork(0, None, None, [first], [])]
        objection = None
        budget = _MOST_TOKENS_REREAD + 4 * len(tokens)
        while forks and budget > 0:
            fork = forks.pop()
            try:
                result = self._read(tokens, fork, forks, accepting, ids)
            except ContentError as error:
                if error.diagnostics[0].code == Code.LIMIT:
                    raise
                objection, result = objection or error, len(tokens)
            if type(result) is not int:
                return result
            budget -= 1 + result - fork.at
        if objection:
            raise objection
        return self._stuck(tokens, start)

    def opens(self, token: Token, start: Start) -> bool:
        """Whether a line of that kind can begin with this keyword."""
        return self.keywords.get(token.value) in self._states[self._starts[start][0]]

    def _read(
        self,
        tokens: list[Token],
        fork: _Fork,
        forks: list[_Fork],
        accepting: int,
        ids: Collection[str],
    ) -> Any:
        """One reading from a fork on: what is built, or else how many tokens fitted."""
        states, rules, count = self._states, self._rules, len(tokens)
        begin, terminal, action, stack, values = fork
        state = stack[-1]
        for at in range(begin, count + 1):
            if at == count:
                terminal = END
            else:
                token = tokens[at]
                if terminal is None:
                    terminal, other = self._terminals(token, states[state], ids)
                    if other:
                        forks.append(_Fork(at, other, None, stack.copy(), values.copy()))
                token.type = terminal
                if len(stack) > _DEEPEST_STACK:
                    raise too_deep(token.span)
            while True:
                if action is None:
                    if (found := states[state].get(terminal)) is None:
                        return at
                    if type(found) is list:
                        for each in found[:0:-1]:
                            forks.append(_Fork(at, terminal, each, stack.copy(), values.copy()))
                        found = found[0]
                    action = found
                if action >= 0:
                    break
                symbol, length, reduce = rules[~action]
                if reduce is not None:
                    values[-length:] = (reduce(values[-length:]),)
                del stack[-length:]
                state, action = states[stack[-1]][symbol], None
                stack.append(state)
                if at == count and state == accepting:
                    return values[0]
            state, terminal, action = action, None, None
            stack.append(state)
            values.append(token)
        return count

    def _terminals(
        self, token: Token, usable: dict[str, Any], ids: Collection[str] = ()
    ) -> tuple[str, str | None]:
        """What a token is first taken for, and what else it could be."""
        if token.kind != "WORD":
            return self.keywords[token.value] if token.kind == "SIGN" else token.kind, None
        keyword = self.keywords.get(token.value)
        if keyword is None:
            return "SEAT" if "SEAT" in usable and SEAT.fullmatch(token.value) else "NAME", None
        if token.value in RESERVED:
            return keyword, None
        if keyword not in usable:
            return "NAME", None
        if "NAME" not in usable:
            return keyword, None
        return ("NAME", keyword) if token.value in ids else (keyword, "NAME")

    def _stuck(self, tokens: list[Token], start: Start) -> Stuck:
        """Follow all readings side by side, building nothing, to see how far the best one gets."""
        first, accepting = self._starts[start]
        readings: dict[_Stack, _Terminals] = {(first,): None}
        at = 0
        for token in tokens:
            further: dict[_Stack, _Terminals] = {}
            steps: dict[tuple[str, int], _Terminals] = {}
            for stack, before in readings.items():
                for terminal in filter(None, self._terminals(token, self._states[stack[-1]])):
                    taken = steps.setdefault((terminal, id(before)), (terminal, before))
                    for after in self._advanced(stack, terminal, accepting):
                        if len(further) < _MOST_READINGS_FOLLOWED:
                            further.setdefault(after, taken)
            if not further:
                break
            readings, at = further, at + 1
        if at == 1 and start in ("property", "effect") and _begins_with_an_id(readings):
            # Any word could be the card of `hero gains:`, but it is far more likely to be a slip.
            return self._stuck([], start)
        best = terminals = next(iter(readings.values()))
        for token in reversed(tokens[:at]):
            assert terminals is not None
            token.type, terminals = terminals
        # LALR merges states, so a state lists terminals that lead nowhere from this very stack.
        expected = frozenset(
            symbol
            for stack in readings
            if readings[stack] is best
            for symbol in self._states[stack[-1]]
            if symbol.isupper() and any(self._advanced(stack, symbol, accepting))
        )
        return Stuck(at, expected)

    def _advanced(self, stack: _Stack, terminal: str, accepting: int) -> Iterator[_Stack]:
        """Each stack that taking a terminal can lead to."""
        found = self._states[stack[-1]].get(terminal, [])
        for action in found if type(found) is list else (found,):
            if action >= 0:
                yield (*stack, action)
                continue
            symbol, length, _ = self._rules[~action]
            reduced = (*stack[:-length], self._states[stack[-length - 1]][symbol])
            if terminal == END and reduced[-1] == accepting:
                yield reduced
            else:
                yield from self._advanced(reduced, terminal, accepting)


def _begins_with_an_id(readings: dict[_Stack, _Terminals]) -> bool:
    return all(terminals and terminals[0] == "NAME" for terminals in readings.values())


@cache
def line_parser() -> LineParser:
    """The parser, made on first use."""
    return LineParser(current_tables())
