"""Turning the rules of grammar.lark into nodes.

A rule or alias `x` is built by `build_x` in one of the modules beside this one. That gets the span
of what was matched and the values of its parts, without keywords and signs. A line that opens a
block is built with an empty body, which the parser fills in.
"""

from collections.abc import Callable
from typing import Any, NamedTuple

from abdsl.diagnostics import limits
from abdsl.diagnostics.codes import Code
from abdsl.diagnostics.model import Span, fault
from abdsl.syntax import build_lines, build_moves, build_terms
from abdsl.syntax.tokens import Token

# Rules whose value is simply their keywords, such as "star house".
_PHRASES = frozenset(
    """
    titled_kind story_kind unnamed_kind colon number_key text_key names_key yield_key renewing
    direction arrival step plain_verb market_verb harvest_verb gain_verb use_verb or_more period
    shift_verb whom outcome_word which free row building_noun villager_noun area or_word and_word
    comparator quantifier adding multiplying extreme place group_verb bare_verb means setting_key
    pile pronoun_word
    """.split()  # noqa: SIM905
)
# Rules that only wrap one value in keywords or brackets, and rules that list values.
_WRAPPERS = frozenset(
    """
    parameters sent_to a_selector an_item payment at_most with_most tagged brackets workers price
    face_target
    """.split()  # noqa: SIM905
)
_LISTS = frozenset({"names", "shares", "arguments", "mentions"})
_NESTING = frozenset({"logic", "negated", "arithmetic", "negative", "minmax"})

# A keyword with several spellings stands in the tree as its terminal's name.
_SIGN_OF = {"EQUALS": "=="}


class Built(NamedTuple):
    """A finished part of a line, on the parser's stack."""

    value: Any
    span: Span
    depth: int


class Callbacks:
    """The object in which lark looks up what to do when it has matched a rule."""

    def __getattr__(self, rule: str) -> Callable[[list[Any]], Built]:
        if rule in _PHRASES:
            return _phrase
        if rule in _WRAPPERS:
            return _callback(lambda _, value: value, 0)
        if rule in _LISTS:
            return _callback(lambda _, *values: values, 0)
        for module in (build_terms, build_lines, build_moves):
            if not rule.startswith("_") and hasattr(module, f"build_{rule}"):
                return _callback(getattr(module, f"build_{rule}"), int(rule in _NESTING))
        raise AttributeError(rule)


def _phrase(tokens: list[Token]) -> Built:
    words = (
        token.type.lower() if token.kind == "WORD" else _SIGN_OF.get(token.type, token.value)
        for token in tokens
    )
    return Built(" ".join(words), _joined(tokens[0].span, tokens[-1].span), 0)


def _callback(build: Callable[..., Any], nesting: int) -> Callable[[list[Any]], Built]:
    def callback(parts: list[Any]) -> Built:
        values: list[Any] = []
        depth = 0
        for part in parts:
            if type(part) is Built:
                values.append(part.value)
                depth = max(depth, part.depth)
            elif part is None:
                values.append(None)
            elif (read := _READERS.get(part.type)) is not None:
                values.append(read(part))
        last = parts[-1] or next(part for part in reversed(parts) if part is not None)
        first = parts[0] or next(part for part in parts if part is not None)
        span = _joined(first.span, last.span)
        if depth + nesting > limits.EXPRESSION_DEPTH:
            message = f"this expression is nested past the limit of {limits.EXPRESSION_DEPTH}"
            raise fault(Code.LIMIT, message, span)
        return Built(build(span, *values), span, depth + nesting)

    return callback


def _joined(first: Span, last: Span) -> Span:
    return first if first is last else Span(*first[:4], last[4])


def _whole_number(token: Token) -> int:
    digits = token.text.lstrip("0") or "0"
    if len(digits) > len(str(limits.WRITTEN_NUMBER)) or int(digits) > limits.WRITTEN_NUMBER:
        message = f"this number is past the limit of {limits.WRITTEN_NUMBER:,}"
        raise fault(Code.LIMIT, message, token.span)
    return int(digits)


_READERS: dict[str, Callable[[Token], Any]] = {
    "INT": _whole_number,
    "NAME": lambda token: token,
    "STRING": lambda token: token.value,
    "SEAT": lambda token: int(token.value[1:]),
}
