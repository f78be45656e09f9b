"""Conditions, as clauses that can follow `if`. A `not` is worked into the words that it covers."""

from functools import reduce
from itertools import groupby
from typing import Literal, TypeAlias, assert_never

from abdsl.analysis.constants import constant
from abdsl.syntax import nodes as n
from abdsl.wording import things
from abdsl.wording.leads import lead, more_or_fewer
from abdsl.wording.names import MANY
from abdsl.wording.phrases import Phrase
from abdsl.wording.registry import CONDITIONS
from abdsl.wording.tallies import Tally, pooled, tally
from abdsl.wording.values import value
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
    if isinstance(test, n.Amount):  # only in content with errors
        return value(v, test)
    return CONDITIONS(v, test, holds)


def only_if(v: Voice, test: n.Expr) -> Phrase:
    """`only if you have no fish`."""
    return v.phrase("only if {condition}", condition=condition(v, test))


def qualified(v: Voice, statement: Phrase, test: n.Expr | None) -> Phrase:
    """`statement if test`, or the statement alone."""
    if test is None:
        return statement
    return v.phrase("{statement} if {condition}", statement=statement, condition=condition(v, test))


def question(v: Voice, test: n.Expr) -> tuple[Phrase, bool]:
    """A question with no `not` in it, and whether a yes means that `test` holds."""
    match test:
        case n.Not():
            asked, yes = question(v, test.operand)
            return asked, not yes
        case n.Remembers():
            flag = v.quoted(v.names.of(test.flag))
            if test.anyone:
                return v.phrase("Does any player remember {flag}?", flag=flag), True
            return v.phrase("Do you remember {flag}?", flag=flag), True
    for yes in (True, False):
        if some := possession(v, test, yes):
            return v.phrase("Do you have {things}?", things=some), yes
    yes = not (isinstance(test, n.Has) and test.how == "no")
    return v.phrase("Is it true that {condition}?", condition=condition(v, test, yes)), yes


def possession(v: Voice, test: n.Expr, holds: bool = True) -> Phrase | None:
    """`at least 2 fish` or a card's title, if `test` asks only that you have something."""
    if isinstance(test, n.Owns):
        return things.title(v, test.card) if holds else None
    return _holding(v, test, holds)


@CONDITIONS.words(n.Not)
def _not(v: Voice, node: n.Not, holds: bool) -> Phrase:
    return condition(v, node.operand, not holds)


@CONDITIONS.words(n.Comparison, n.Has)
def _how_many(v: Voice, node: n.Comparison | n.Has, holds: bool) -> Phrase:
    if isinstance(node, n.Has) and node.how not in ("any", "no"):
        return lead(v, node, holds)
    return _comparison(v, *_compared(node, holds))


@CONDITIONS.words(n.Parity)
def _parity(v: Voice, node: n.Parity, holds: bool) -> Phrase:
    if (node.parity == "odd") == holds:
        return v.phrase("{value} is odd", value=value(v, node.amount))
    return v.phrase("{value} is even", value=value(v, node.amount))


@CONDITIONS.words(n.Owns)
def _owns(v: Voice, node: n.Owns, holds: bool) -> Phrase:
    if holds:
        return v.phrase("{you:you|they} own {card}", card=things.title(v, node.card))
    return v.phrase("{you:you|they} do not own {card}", card=things.title(v, node.card))


@CONDITIONS.words(n.Available)
def _available(v: Voice, node: n.Available, holds: bool) -> Phrase:
    if holds:
        return v.phrase("{card} is still available", card=things.title(v, node.card))
    return v.phrase("{card} is no longer available", card=things.title(v, node.card))


@CONDITIONS.words(n.Showing)
def _showing(v: Voice, node: n.Showing, holds: bool) -> Phrase:
    if holds:
        return v.phrase("{card} is showing", card=things.title(v, node.card))
    return v.phrase("{card} is not showing", card=things.title(v, node.card))


@CONDITIONS.words(n.Wins)
def _wins(v: Voice, node: n.Wins, holds: bool) -> Phrase:
    if v.moment == "after scoring":
        return v.phrase("{you:you|they} won") if holds else v.phrase("{you:you|they} did not win")
    return v.phrase("{you:you|they} win") if holds else v.phrase("{you:you|they} lose")


@CONDITIONS.words(n.Logic)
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
    if not isinstance(test, n.Comparison | n.Has) or getattr(test, "how", "no") not in (
        "any",
        "no",
    ):
        return None
    operator, left, right = _compared(test, holds)
    number, count = constant(right), pooled(v, left)
    if number is None or count is None or not count.is_yours:
        return None
    return None if _is_none(operator, count, number) else _so_many(v, operator, count, number)


def _comparison(v: Voice, operator: _Operator, left: n.Expr, right: n.Expr) -> Phrase:
    number, count = constant(right), pooled(v, left)
    if number is not None and count and (counted := _counted(v, operator, count, number)):
        return counted
    if operator == "==" and (everybody := _all_in_one_area(v, left, right)):
        return everybody
    if compared := _with_another_player(v, operator, left, right):
        return compared
    if ranked := _ranked(v, operator, tally(v, left), tally(v, right)):
        return v.phrase("{you:you|they} have {things}", things=ranked)
    if number is not None and isinstance(left, n.Measure) and left.what == "round":
        return _round(v, operator, number)
    if number is not None and isinstance(left, n.Measure) and left.what == "chapter":
        return _chapter(v, operator, number)
    if isinstance(left, n.Rank) and (operator, number) in (("==", 1), (">", 1)):
        return lead(v, n.Has(left.span, "most", left.count), operator != ">")
    if (operator, number) == ("==", 1) and left == n.Measure(left.span, "turn order"):
        return v.phrase("{you:you|they} are the first player")
    if number is not None and isinstance(left, n.DieOf) and operator == "==":
        return v.phrase("{villager} rolled a {n}", villager=things.card(v, left.villager), n=number)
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


def _all_in_one_area(v: Voice, some: n.Expr, of: n.Expr) -> Phrase | None:
    """`all your villagers are injured`."""
    if not isinstance(some, n.Selector) or not isinstance(of, n.Selector) or of.area:
        return None
    if n.rebuilt(some, {"area": None}) != of:
        return None
    everybody = v.phrase("all {things}", things=things.whose(v, of))
    return {
        "ready": v.phrase("{villagers} are ready", villagers=everybody),
        "exhausted": v.phrase("{villagers} are exhausted", villagers=everybody),
        "injured": v.phrase("{villagers} are injured", villagers=everybody),
    }.get(some.area or "")


def _with_another_player(
    v: Voice, operator: _Operator, left: n.Expr, right: n.Expr
) -> Phrase | None:
    """`that rival has more coins than you`."""
    if isinstance(right, n.CountFor) and not isinstance(left, n.CountFor):
        operator, left, right = _MIRRORED.get(operator, operator), right, left
    if not isinstance(left, n.CountFor) or left.count != right or operator not in ("<", ">"):
        return None
    theirs, yours = tally(v, left), tally(v, right)
    if not (theirs and theirs.owner and yours) or theirs.several or yours.placed:
        return None
    more = more_or_fewer(v, yours, operator == ">")
    return v.phrase("{who} has {more} than {you:you|they do}", who=theirs.owner, more=more)


def _ranked(v: Voice, operator: _Operator, a: Tally | None, b: Tally | None) -> Phrase | None:
    """`more beds than villagers`."""
    if not a or not b or any(not each.is_yours or each.placed for each in (a, b)):
        return None
    if operator in ("<", "<="):
        operator, a, b = _MIRRORED[operator], b, a
    if operator == ">":
        return v.phrase("more {things} than {others}", things=a.noun(MANY), others=b.noun(MANY))
    if operator == "!=" or a.is_uncountable:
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
    if count.is_uncountable:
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
        case "done" if number == 1 and operator in (">", ">=", "!="):
            return count.done(v, True)
        case "done":
            return v.phrase("{done} {times}", done=count.done(v, True), times=some)
        case "have" if count.owner:
            who, several = count.owner, count.several
            return v.phrase(
                "{who} {several:has|have a total of} {things}",
                who=who,
                several=several,
                things=some,
            )
        case "have":
            return v.phrase("{you:you|they} have {things}", things=some)
        case "sent":
            return v.phrase("{you:you|they} sent {things}", things=some)
        case "there":
            return v.nphrase("there is {things}", "there are {things}", number, things=some)
        case _:
            assert_never(count.verb)


def _none(v: Voice, count: Tally) -> Phrase:
    match count.verb:
        case "done":
            return count.done(v, False)
        case "have" if count.owner:
            who, several, none = count.owner, count.several, count.noun(0)
            return v.phrase(
                "{who} {several:has|have} no {things}", who=who, several=several, things=none
            )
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


def _chapter(v: Voice, operator: _Operator, number: int) -> Phrase:
    match operator:
        case "==":
            return v.phrase("it is chapter {n}", n=number)
        case "!=":
            return v.phrase("it is not chapter {n}", n=number)
        case "<" | "<=":
            return v.phrase("it is chapter {n} or earlier", n=number - (operator == "<"))
        case ">" | ">=":
            return v.phrase("it is chapter {n} or later", n=number + (operator == ">"))
        case _:
            assert_never(operator)


@CONDITIONS.words(n.Remembers)
def _remembers(v: Voice, node: n.Remembers, holds: bool) -> Phrase:
    flag = v.quoted(v.names.of(node.flag))
    if node.anyone and holds:
        return v.phrase("any player remembers {flag}", flag=flag)
    if node.anyone:
        return v.phrase("no player remembers {flag}", flag=flag)
    if holds:
        return v.phrase("{you:you|they} remember {flag}", flag=flag)
    return v.phrase("{you:you|they} do not remember {flag}", flag=flag)


@CONDITIONS.words(n.IsIn)
def _is_in(v: Voice, node: n.IsIn, holds: bool) -> Phrase:
    who = things.card(v, node.target)
    if isinstance(node.target, n.NamedCard):
        who = v.phrase("{you:your|their} villager {name}", name=who)
    match node.area:
        case "sent" if holds and v.party and isinstance(node.target, n.Pronoun):
            return v.phrase("{villager} is in the party", villager=who)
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
