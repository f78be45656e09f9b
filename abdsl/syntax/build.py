"""Turning the rules of grammar.lark into nodes.

Each rule has the values of its parts, without keywords and signs. It becomes the first that fits:

1. what `build_x` makes of its span and those values, for a rule or alias `x`;
2. for an alias, the node of that name, with those values as its fields;
3. its keywords as one string, such as "star house", if it has nothing else;
4. its one value, or the tuple of them all if it is in `_LISTS`.

A line that opens a block is built with an empty body, which the parser fills in.
"""

from collections.abc import Callable
from dataclasses import fields
from typing import Any, NamedTuple, cast

from abdsl.diagnostics import limits
from abdsl.diagnostics.codes import Code
from abdsl.diagnostics.model import ContentError, Span, fault
from abdsl.syntax import build_effects, build_lines, build_moves, build_terms
from abdsl.syntax import nodes as n
from abdsl.syntax.tables import Rule
from abdsl.syntax.tokens import Token

_LISTS = frozenset({"names", "shares", "arguments", "mentions", "amounts", "leading"})
# Rules that can hold themselves, and so count towards the depth of an expression.
_NESTING = frozenset(
    """
    logic not arithmetic negative call remainder sets table count_for rank times dice_showing
    slot_points with_at_least holding beside costing
    """.split()  # noqa: SIM905
)

# A keyword with several spellings stands in the tree as its terminal's name.
_SIGN_OF = {"EQUALS": "=="}
_ABSENT = object()


class Built:
    """A finished part of a line, on the parser's stack."""

    __slots__ = ("depth", "span", "value")

    def __init__(self, value: Any, span: Span, depth: int) -> None:
        self.value, self.span, self.depth = value, span, depth


class _Repeated(NamedTuple):
    """The parts of a repetition so far. It is never changed, as the parser may come back to it."""

    earlier: "_Repeated | None"
    parts: list[Any]


Reducer = Callable[[list[Any]], Any]


def reducer_of(rule: Rule) -> Reducer | None:
    """What makes one value of the parts that a rule has matched; `None` if there is only one."""
    name = rule.alias or rule.symbol
    if name.startswith("_"):
        return _repeated  # lark's own rule for a repetition
    if rule.transparent and rule.length == 1 and not rule.gaps:
        return None
    build = _written(name) or (_of_class(name) if rule.alias else None)
    if build is None and rule.only_keywords:
        return _phrase
    if build is None:
        build = (lambda _, *values: values) if name in _LISTS else (lambda _, value: value)
    return _reducer(build, rule.gaps, int(name in _NESTING))


def _written(name: str) -> Callable[..., Any] | None:
    for module in (build_terms, build_lines, build_effects, build_moves):
        if build := getattr(module, f"build_{name}", None):
            return cast(Callable[..., Any], build)
    return None


def _of_class(alias: str) -> Callable[..., Any]:
    cls = getattr(n, alias.title().replace("_", ""), None)
    if cls is None:
        raise LookupError(f"the grammar has `-> {alias}`, but no such node and no `build_{alias}`")
    types = [str(field.type) for field in fields(cls)[1:]]
    has_body = any(field.name == "body" for field in fields(cls))

    def build(span: Span, *values: Any) -> Any:
        own = [_as_field(value, kind) for value, kind in zip(values, types, strict=False)]
        return cls(span, *own, body=()) if has_body else cls(span, *own)

    return build


def _as_field(value: Any, annotation: str) -> Any:
    """An optional phrase is true where it stands, and an optional list is empty where not."""
    if annotation == "bool":
        return value is not None
    return () if value is None and annotation.startswith("tuple") else value


def _repeated(parts: list[Any]) -> _Repeated:
    is_first = type(parts[0]) is not _Repeated
    return _Repeated(None, parts) if is_first else _Repeated(parts[0], parts[1:])


def _flattened(parts: list[Any]) -> list[Any]:
    flat: list[Any] = []
    for part in reversed(parts):
        while type(part) is _Repeated:
            flat += reversed(part.parts)
            part = part.earlier
        flat += () if part is None else (part,)
    return flat[::-1]


def _phrase(tokens: list[Token]) -> Built:
    words = [
        token.type.lower() if token.kind == "WORD" else _SIGN_OF.get(token.type, token.value)
        for token in tokens
    ]
    return Built(" ".join(words), _joined(tokens[0].span, tokens[-1].span), 0)


def _reducer(build: Callable[..., Any], gaps: list[int], nesting: int) -> Reducer:
    def reduce(parts: list[Any]) -> Built:
        for gap in gaps:
            parts.insert(gap, _ABSENT)
        values: list[Any] = []
        first = last = None
        depth = 0
        for part in _flattened(parts) if _Repeated in map(type, parts) else parts:
            if part is _ABSENT:
                values.append(None)
                continue
            first, last = first or part, part
            if type(part) is Built:
                values.append(part.value)
                if part.depth > depth:
                    depth = part.depth
            elif (read := _READERS.get(part.type)) is not None:
                values.append(read(part))
        assert first and last
        span = _joined(first.span, last.span)
        if nesting and type(values[-1]) is tuple:
            depth += len(values[-1]) - 2  # `min(a, b, c)` becomes a chain
        if depth + nesting > limits.EXPRESSION_DEPTH:
            raise too_deep(span)
        return Built(build(span, *values), span, depth + nesting)

    return reduce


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
