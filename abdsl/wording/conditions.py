"""Conditions, as clauses that can follow `if`. A `not` is worked into the words that it covers."""

from dataclasses import replace
from functools import reduce
from itertools import groupby
from typing import Literal, TypeAlias, assert_never, cast

from abdsl.syntax import nodes as n
from abdsl.wording import things
from abdsl.wording.amounts import Tally, pooled, tally, value
from abdsl.wording.names import MANY
from abdsl.wording.phrases import Phrase
from abdsl.wording.unfolding import constant
from abdsl.wording.voice import Voice, bracketed

_Operator: TypeAlias = Literal["==", "!=", "<", "<=", ">", ">="]

_OPPOSITE: dict[_Operator, _Operator] = {
    "==": "!=",
    "<": ">=",
    ">": "<=",
    "!=": "==",
    ">=": "<",
    "<=": ">",
}
_MIRRORED: dict[_Operator, _Operator] = {"<": ">", ">": "<", "<=": ">=", ">=": "<="}


def provided(v: Voice, test: n.Expr) -> Phrase:
    """`if you have at least 2 fish`."""
    return v.phrase("if {condition}", condition=condition(v, test))


def condition(v: Voice, test: n.Expr, holds: bool = True) -> Phrase:
    """The clause that is true when `test` holds, or when it does not."""
    node = cast(n.Condition, test)
    match node:
        case n.Not():
            return condition(v, node.operand, not holds)
        case n.Logic():
            return _logic(v, node, holds)
        case n.Has(how="most"):
            return _most(v, node.count, holds)
        case n.Comparison() | n.Has():
            return _comparison(v, *_compared(node, holds))
        case n.Owns():
            card = Phrase.of(v.names.of(node.card), bold=True)
            if holds:
                return v.phrase("{you:you|they} own {card}", card=card)
            return v.phrase("{you:you|they} do not own {card}", card=card)
        case n.Available():
            card = Phrase.of(v.names.of(node.card), bold=True)
            if holds:
                return v.phrase("{card} is still available", card=card)
            return v.phrase("{card} is no longer available", card=card)
        case n.Remembers():
            return _remembers(v, node, holds)
        case n.IsIn():
            return _is_in(v, node, holds)
        case n.Wins():
            return v.phrase("{you:you|they} win") if holds else v.phrase("{you:you|they} lose")
        case _:
            if isinstance(test, n.Amount):  # only in content with errors
                return value(v, test)
            assert_never(node)


def _logic(v: Voice, node: n.Logic, holds: bool) -> Phrase:
    both = (node.operator == "and") == holds
    join = v.all_of if both else v.one_of
    clauses: list[Phrase] = []
    operands = _operands(node, holds, both)
    holdings = [(_holding(v, *operand), operand) for operand in operands]
    # Neighbours share their verb: `you have at least 3 coins and at most 1 fish`.
    for shared, group in groupby(holdings, lambda pair: pair[0] is not None):
        if shared:
            some = join([holding for holding, _ in group if holding])
            clauses.append(v.phrase("{you:you|they} have {things}", things=some))
            continue
        for _, (test, true) in group:
            clause = condition(v, test, true)
            clauses.append(bracketed(clause) if isinstance(test, n.Logic) else clause)
    return reduce(lambda first, last: join([first, last]), clauses)


def _operands(test: n.Expr, holds: bool, both: bool) -> list[tuple[n.Expr, bool]]:
    """What one word, `and` or `or`, joins, each with whether it must hold."""
    if isinstance(test, n.Not):
        return _operands(test.operand, not holds, both)
    if not isinstance(test, n.Logic) or ((test.operator == "and") == holds) != both:
        return [(test, holds)]
    return _operands(test.left, holds, both) + _operands(test.right, holds, both)


def _compared(test: n.Comparison | n.Has, holds: bool) -> tuple[_Operator, n.Expr, n.Expr]:
    """The operator and its operands, with a plain number on the right."""
    if isinstance(test, n.Has):
        return ">" if (test.how == "any") == holds else "<=", test.count, n.Number(test.span, 0)
    operator = test.operator if holds else _OPPOSITE[test.operator]
    if constant(test.left) is not None and constant(test.right) is None:
        return _MIRRORED.get(operator, operator), test.right, test.left
    return operator, test.left, test.right


def _holding(v: Voice, test: n.Expr, holds: bool) -> Phrase | None:
    """`at least 2 fish`, if the clause is `you have` and that."""
    if not isinstance(test, n.Comparison | n.Has) or getattr(test, "how", "") == "most":
        return None
    operator, left, right = _compared(test, holds)
    number, count = constant(right), pooled(v, left)
    if number is None or count is None or count.verb != "have":
        return None
    return None if _is_none(operator, count, number) else _so_many(v, operator, count, number)


def _comparison(v: Voice, operator: _Operator, left: n.Expr, right: n.Expr) -> Phrase:
    number, count = constant(right), pooled(v, left)
    if number is not None and count and (counted := _counted(v, operator, count, number)):
        return counted
    if ranked := _ranked(v, operator, tally(v, left), tally(v, right)):
        return v.phrase("{you:you|they} have {things}", things=ranked)
    if number is not None and isinstance(left, n.Measure) and left.what == "round":
        return _round(v, operator, number)
    if (operator, number) == ("<=", 0) and isinstance(left, n.Count):
        operator = "==" if v.names.is_shared(left.item.name.key) else operator
    a, b = value(v, left), value(v, right)
    match operator:
        case "==" if number == 0:
            return v.phrase("{a} is 0", a=a)
        case "==":
            return v.phrase("{a} is exactly {b}", a=a, b=b)
        case "!=":
            return v.phrase("{a} is not {b}", a=a, b=b)
        case "<":
            return v.phrase("{a} is less than {b}", a=a, b=b)
        case "<=":
            return v.phrase("{a} is at most {b}", a=a, b=b)
        case ">":
            return v.phrase("{a} is more than {b}", a=a, b=b)
        case ">=":
            return v.phrase("{a} is at least {b}", a=a, b=b)
        case _:
            assert_never(operator)


def _ranked(v: Voice, operator: _Operator, a: Tally | None, b: Tally | None) -> Phrase | None:
    """`more beds than villagers`."""
    if not a or not b or any(each.verb != "have" or each.placed for each in (a, b)):
        return None
    if operator in ("<", "<="):
        operator, a, b = _MIRRORED[operator], b, a
    if operator == ">":
        return v.phrase("more {things} than {others}", things=a.noun(MANY), others=b.noun(MANY))
    if operator == "!=" or _is_uncountable(a):
        return None
    some = v.phrase("as many {things} as {others}", things=a.noun(MANY), others=b.noun(MANY))
    if operator == "==":
        return v.phrase("exactly {things}", things=some)
    return v.phrase("at least {things}", things=some)


def _is_none(operator: _Operator, count: Tally, number: int) -> bool:
    return not count.signed and (operator, number) in (("==", 0), ("<=", 0), ("<", 1))


def _so_many(v: Voice, operator: _Operator, count: Tally, number: int) -> Phrase | None:
    """`at least 2 fish`, unless the number is one that nobody would count out."""
    if operator == ">" or (not count.signed and (operator, number) == ("!=", 0)):
        operator, number = ">=", number + 1
    if operator == "!=" or number < 1:
        return None
    some = things.numbered(v, number, count.noun(number))
    if operator == "==":
        return v.phrase("exactly {things}", things=some)
    if operator == ">=":
        return v.phrase("at least {things}", things=some)
    if operator == "<=":
        return v.phrase("at most {things}", things=some)
    if _is_uncountable(count):
        return v.phrase("less than {things}", things=some)
    return v.phrase("fewer than {things}", things=some)


def _counted(v: Voice, operator: _Operator, count: Tally, number: int) -> Phrase | None:
    """`you have at least 2 fish`, `there is no ghost on this house`."""
    if _is_none(operator, count, number):
        return _none(v, count)
    if (some := _so_many(v, operator, count, number)) is None:
        return None
    number += operator in (">", "!=")
    match count.verb:
        case "have":
            return v.phrase("{you:you|they} have {things}", things=some)
        case "sent":
            return v.phrase("{you:you|they} sent {things}", things=some)
        case "there":
            return v.nphrase("there is {things}", "there are {things}", number, things=some)
        case _:
            assert_never(count.verb)


def _is_uncountable(count: Tally) -> bool:
    return str(count.noun(1)) == str(count.noun(MANY))


def _none(v: Voice, count: Tally) -> Phrase:
    match count.verb:
        case "have":
            return v.phrase("{you:you|they} have no {things}", things=count.noun(0))
        case "sent":
            return v.phrase("{you:you|they} sent no {things}", things=count.noun(MANY))
        case "there":
            return v.phrase("there is no {things}", things=count.noun(1))
        case _:
            assert_never(count.verb)


def _round(v: Voice, operator: _Operator, number: int) -> Phrase:
    match operator:
        case "==":
            return v.phrase("it is round {n}", n=number)
        case "!=":
            return v.phrase("it is not round {n}", n=number)
        case "<" | "<=":
            return v.phrase("it is round {n} or earlier", n=number - (operator == "<"))
        case ">" | ">=":
            return v.phrase("it is round {n} or later", n=number + (operator == ">"))
        case _:
            assert_never(operator)


def _most(v: Voice, amount: n.Expr, holds: bool) -> Phrase:
    count = pooled(v, amount)
    if count and count.verb == "have" and not count.placed:
        many = count.noun(MANY)
        if holds:
            return v.phrase("nobody has more {things} than {you:you|they do}", things=many)
        return v.phrase("somebody has more {things} than {you:you|they do}", things=many)
    if holds:
        return v.phrase("no other player beats {value}", value=value(v, amount))
    return v.phrase("another player beats {value}", value=value(v, amount))


def leading_rival(v: Voice, amount: n.Expr) -> Phrase:
    """`a rival with the most coins`."""
    theirs = replace(v, they=True)
    count = pooled(theirs, amount)
    if count and count.verb != "sent":
        return v.phrase("a rival with the most {things}", things=count.noun(MANY))
    if amount == n.Measure(amount.span, "income"):
        return v.phrase("a rival with the highest income")
    return v.phrase("a rival for whom {value} is highest", value=value(theirs, amount))


def _remembers(v: Voice, node: n.Remembers, holds: bool) -> Phrase:
    flag = v.quoted(v.names.of(node.flag))
    if node.anyone and holds:
        return v.phrase("any player remembers {flag}", flag=flag)
    if node.anyone:
        return v.phrase("no player remembers {flag}", flag=flag)
    if holds:
        return v.phrase("{you:you|they} remember {flag}", flag=flag)
    return v.phrase("{you:you|they} do not remember {flag}", flag=flag)


def _is_in(v: Voice, node: n.IsIn, holds: bool) -> Phrase:
    who = things.card(v, node.target)
    if isinstance(node.target, n.NamedCard):
        who = v.phrase("{you:your|their} villager {name}", name=who)
    match node.area:
        case "sent" if holds:
            return v.phrase("{villager} is sent", villager=who)
        case "sent":
            return v.phrase("{villager} is not sent", villager=who)
        case "ready":
            state = v.phrase("ready")
        case "exhausted":
            state = v.phrase("exhausted")
        case "injured":
            state = v.phrase("injured")
        case _:
            assert_never(node.area)
    if holds:
        return v.phrase("{villager} is {state}", villager=who, state=state)
    return v.phrase("{villager} is not {state}", villager=who, state=state)
