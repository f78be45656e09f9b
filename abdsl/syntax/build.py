"""Turning the rules of grammar.lark into nodes.

A rule or alias `x` is built by `build_x` in one of the modules beside this one. That gets the span
of what was matched and the values of its parts, without keywords and signs. A line that opens a
block is built with an empty body, which the parser fills in.
"""

from collections.abc import Callable
from typing import Any, cast

from abdsl.diagnostics import limits
from abdsl.diagnostics.codes import Code
from abdsl.diagnostics.model import ContentError, Span, fault
from abdsl.syntax import build_lines, build_moves, build_terms
from abdsl.syntax.tables import Rule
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


class Built:
    """A finished part of a line, on the parser's stack."""

    __slots__ = ("depth", "span", "value")

    def __init__(self, value: Any, span: Span, depth: int) -> None:
        self.value, self.span, self.depth = value, span, depth


Reducer = Callable[[list[Any]], Any]


def reducer_of(rule: Rule) -> Reducer | None:
    """What makes one value of the parts that a rule has matched; `None` if there is only one."""
    name = rule.alias or rule.symbol
    if name.startswith("_"):
        return _flattened  # lark's own rule for a repetition
    if rule.transparent and rule.length == 1 and not rule.gaps:
        return None
    if name in _PHRASES:
        return _phrase
    return _reducer(_builder(name), rule.gaps, int(name in _NESTING))


def _builder(name: str) -> Callable[..., Any]:
    if name in _WRAPPERS:
        return lambda _, value: value
    if name in _LISTS:
        return lambda _, *values: values
    for module in (build_terms, build_lines, build_moves):
        if build := getattr(module, f"build_{name}", None):
            return cast(Callable[..., Any], build)
    raise LookupError(f"the grammar has a rule `{name}`, but there is no `build_{name}`")


def _flattened(parts: list[Any]) -> list[Any]:
    # Repetitions grow on the left, so reusing that list keeps a long one linear.
    flat: list[Any] = parts.pop(0) if type(parts[0]) is list else []
    for part in parts:
        flat += part if type(part) is list else (part,)
    return flat


def _phrase(tokens: list[Token]) -> Built:
    words = [
        token.type.lower() if token.kind == "WORD" else _SIGN_OF.get(token.type, token.value)
        for token in tokens
    ]
    return Built(" ".join(words), _joined(tokens[0].span, tokens[-1].span), 0)


def _reducer(build: Callable[..., Any], gaps: list[int], nesting: int) -> Reducer:
    def reduce(parts: list[Any]) -> Built:
        first, last = parts[0], parts[-1]
        span = _joined(
            (first[0] if type(first) is list else first).span,
            (last[-1] if type(last) is list else last).span,
        )
        for gap in gaps:
            parts.insert(gap, None)
        values: list[Any] = []
        depth = _read_into(values, parts) + nesting
        if depth > limits.EXPRESSION_DEPTH:
            raise too_deep(span)
        return Built(build(span, *values), span, depth)

    return reduce


def _read_into(values: list[Any], parts: list[Any]) -> int:
    """Add the values of the parts, and return the depth of the deepest."""
    depth = 0
    for part in parts:
        kind = type(part)
        if kind is Built:
            values.append(part.value)
            if part.depth > depth:
                depth = part.depth
        elif kind is Token:
            if (read := _READERS.get(part.type)) is not None:
                values.append(read(part))
        elif part is None:
            values.append(None)
        else:
            depth = max(depth, _read_into(values, part))
    return depth


def too_deep(span: Span) -> ContentError:
    """The refusal of an expression that is nested past the limit."""
    message = f"this expression is nested past the limit of {limits.EXPRESSION_DEPTH}"
    return fault(Code.LIMIT, message, span)


def _joined(first: Span, last: Span) -> Span:
    return first if first is last else Span._make((*first[:4], last[4]))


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
