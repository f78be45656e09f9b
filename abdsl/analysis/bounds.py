"""The least and the most that an amount can be, in any position of any game."""

from collections.abc import Iterator, Mapping
from functools import partial, reduce
from itertools import product
from typing import NamedTuple

from abdsl.analysis.constants import OPERATORS, constant
from abdsl.diagnostics.limits import HELD_NUMBER
from abdsl.packs.catalog import Catalog
from abdsl.syntax import nodes as n
from abdsl.syntax.vocabulary import DIE_FACES

_TURNED_ROUND = {"<": ">", "<=": ">=", ">": "<", ">=": "<=", "==": "==", "!=": "!="}
_DENIED = {"<": ">=", "<=": ">", ">": "<=", ">=": "<", "==": "!=", "!=": "=="}


class Bounds(NamedTuple):
    """No value lies outside these, though not every one between them need occur."""

    least: int
    most: int


_ANY = Bounds(-HELD_NUMBER, HELD_NUMBER)
_COUNT = Bounds(0, HELD_NUMBER)


def bounds(catalog: Catalog, amount: n.Expr, given: n.Expr | None = None) -> Bounds:
    """The bounds of an amount, wherever the condition `given` holds."""
    return _bounds(catalog, amount, _narrowed(catalog, given) if given else {})


def can_hold(catalog: Catalog, condition: n.Expr, truth: bool = True) -> bool:
    """Whether a condition may come out as `truth`. Where that cannot be told, it may."""
    if (value := constant(condition)) is not None:
        return bool(value) == truth
    match condition:
        case n.Not():
            return can_hold(catalog, condition.operand, not truth)
        case n.Logic():
            sides = [can_hold(catalog, x, truth) for x in (condition.left, condition.right)]
            if (condition.operator == "or") == truth:
                return any(sides)
            if not all(sides):
                return False
    return all(least <= most for least, most in _narrowed(catalog, condition, truth).values())


def comparisons_in(condition: n.Expr, truth: bool = True) -> Iterator[tuple[n.Expr, str, n.Expr]]:
    """The comparisons that are sure to hold when the condition is `truth`, each both ways round."""
    match condition:
        case n.Not():
            yield from comparisons_in(condition.operand, not truth)
        case n.Logic() if (condition.operator == "and") == truth:
            yield from comparisons_in(condition.left, truth)
            yield from comparisons_in(condition.right, truth)
        case n.Has(how="any" | "no"):
            some = (condition.how == "any") == truth
            yield condition.count, ">" if some else "<=", n.Number(condition.span, 0)
        case n.Comparison():
            sign = condition.operator if truth else _DENIED[condition.operator]
            yield condition.left, sign, condition.right
            yield condition.right, _TURNED_ROUND[sign], condition.left


def _narrowed(catalog: Catalog, condition: n.Expr, truth: bool = True) -> dict[n.Expr, Bounds]:
    known: dict[n.Expr, Bounds] = {}
    for amount, sign, other in comparisons_in(condition, truth):
        (least, most), limit = _bounds(catalog, amount, known), _bounds(catalog, other, {})
        if sign in (">", ">=", "=="):
            least = max(least, limit.least + (sign == ">"))
        if sign in ("<", "<=", "=="):
            most = min(most, limit.most - (sign == "<"))
        if sign == "!=" and limit.least == limit.most == least:
            least += 1
        known[amount] = Bounds(least, most)
    return known


def _bounds(catalog: Catalog, amount: n.Expr, known: Mapping[n.Expr, Bounds]) -> Bounds:
    def of(inner: n.Expr) -> Bounds:
        return _bounds(catalog, inner, known)

    if known and amount in known:
        return known[amount]
    if (value := constant(amount)) is not None:
        return Bounds(value, value)
    rules = catalog.rules
    match amount:
        case n.Negative():
            return _combined("-", Bounds(0, 0), of(amount.operand))
        case n.Arithmetic():
            return _combined(amount.operator, of(amount.left), of(amount.right))
        case n.Per():
            times = _combined("/", of(amount.count), Bounds(amount.every, amount.every))
            return _combined("*", of(amount.amount), times)
        case n.Measure(what="round"):
            return Bounds(1, rules.rounds)
        case n.Measure(what="players" | "chapter" | "turn order") | n.Rank():
            # A pack may provide for numbers of players that only another pack allows.
            return Bounds(1, HELD_NUMBER)
        case n.Sets():
            return reduce(partial(_combined, "min"), map(of, amount.amounts))
        case n.Table():
            return Bounds(min(0, *amount.values), max(0, *amount.values))
        case n.DiceShowing():
            face = of(amount.face)
            return _COUNT if any(face.least <= k <= face.most for k in DIE_FACES) else Bounds(0, 0)
        case n.DieOf():
            return Bounds(0, DIE_FACES[-1])
        case n.CountFor() if amount.player.who not in ("everyone", "any rival"):
            return _bounds(catalog, amount.count, {})
        case n.Count(kinds=True):
            return Bounds(0, len(catalog.goods()))
        case n.Count(item=n.Item(name=n.Name(key="reputation"))):
            return Bounds(min((0, *rules.reputation_points)), max((0, *rules.reputation_points)))
        case n.Count() if amount.item.name.key != "point":
            item = catalog.items.get(amount.item.name.key)
            limit = item.limit if item and item.kind != "good" else None
            return _COUNT if limit is None else Bounds(0, limit)
        case n.Selector() | n.Tokens() | n.Times() | n.Measure(what="empty caves" | "margin"):
            return _COUNT
        case _:
            return _ANY


def _combined(operator: str, left: Bounds, right: Bounds) -> Bounds:
    if operator == "remainder":
        return Bounds(0, max(right.most - 1, 0)) if right.least >= 0 else _ANY
    # A quotient is furthest from 0 where its divisor is nearest to it.
    near_zero = [k for k in (-1, 0, 1) if right.least <= k <= right.most]
    corners = [OPERATORS[operator](*pair) for pair in product(left, [*right, *near_zero])]
    return Bounds(max(min(corners), _ANY.least), min(max(corners), _ANY.most))
