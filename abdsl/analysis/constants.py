"""Amounts and conditions worked out without a game, or with as much of one as the caller knows."""

import operator
from collections.abc import Callable, Mapping, Sequence
from functools import partial, reduce
from typing import Any, TypeVar

from abdsl.analysis.traits import traits_of
from abdsl.diagnostics.limits import HELD_NUMBER
from abdsl.syntax import nodes as n

_N = TypeVar("_N", bound=n.Node)

Known = Callable[[n.Expr], int | None]
"""The value of a count such as `coins` or a fact such as `owns mill`; `None` if it is unknown."""

OPERATORS: Mapping[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda left, right: left // right if right else 0,
    "min": min,
    "max": max,
    "remainder": lambda left, right: left % right if right else 0,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}


def constant(
    expr: n.Expr, known: Known | None = None, arguments: Sequence[int | None] = ()
) -> int | None:
    """The value of an amount, or 1 or 0 for a condition, if it does not depend on the game.

    This does the arithmetic and the logic. Whatever reads the game is put to `known`.
    """

    def of(inner: n.Expr) -> int | None:
        return constant(inner, known, arguments)

    match expr:
        case n.Number():
            return expr.value
        case n.Parameter():
            return arguments[expr.index] if expr.index < len(arguments) else None
        case n.Negative():
            return _apply("-", 0, of(expr.operand))
        case n.Arithmetic() | n.Comparison():
            return _apply(expr.operator, of(expr.left), of(expr.right))
        case n.Per():
            return _apply("*", of(expr.amount), _apply("/", of(expr.count), expr.every))
        case n.Sets():
            return reduce(partial(_apply, "min"), map(of, expr.amounts))
        case n.Table():
            count = of(expr.count)
            return None if count is None else (0, *expr.values)[: max(count, 0) + 1][-1]
        case n.Parity():
            return _apply("==", _apply("remainder", of(expr.amount), 2), expr.parity == "odd")
        case n.Not():
            return _apply("==", of(expr.operand), 0)
        case n.Has(how="any" | "no"):
            return _apply(">" if expr.how == "any" else "<=", of(expr.count), 0)
        case n.Logic():
            sides = [_apply("!=", of(side), 0) for side in (expr.left, expr.right)]
            decisive = int(expr.operator == "or")
            return decisive if decisive in sides else None if None in sides else 1 - decisive
        case _:
            traits_of(expr)
            if known is None or any(isinstance(x, n.Parameter) for x in n.walk(expr)):
                return None
            return known(expr)


def _apply(sign: str, left: int | None, right: int | None) -> int | None:
    if left is None or right is None:
        return None
    return max(-HELD_NUMBER, min(int(OPERATORS[sign](left, right)), HELD_NUMBER))


def with_arguments(
    nodes: tuple[_N, ...],
    arguments: Sequence[n.Expr],
    variables: Mapping[str, n.Expr] | None = None,
) -> tuple[_N, ...]:
    """Lines, or parts of lines, with parameters replaced by position and variables by key."""

    def swapped(value: Any) -> Any:
        if isinstance(value, n.Parameter):
            return arguments[value.index] if value.index < len(arguments) else value
        if variables and isinstance(value, n.Variable):
            return variables.get(value.name.key, value)
        if isinstance(value, n.Node) and not isinstance(value, n.Name):
            return n.rebuilt(value, {field: swapped(each) for field, each in vars(value).items()})
        return tuple(map(swapped, value)) if type(value) is tuple else value

    return swapped(nodes) if arguments or variables else nodes
