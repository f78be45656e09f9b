"""Amounts as numbers to work out: `the round number plus 1`."""

from dataclasses import replace
from typing import assert_never

from abdsl.analysis import formulas
from abdsl.analysis.constants import constant
from abdsl.syntax import nodes as n
from abdsl.wording import things
from abdsl.wording.names import MANY
from abdsl.wording.phrases import Phrase
from abdsl.wording.registry import VALUES
from abdsl.wording.tallies import tally
from abdsl.wording.unfolding import letter
from abdsl.wording.voice import Voice, bracketed

_MOST_DEPTH = 2
"""The deepest arithmetic that needs no brackets inside brackets."""


def value(v: Voice, amount: n.Expr) -> Phrase:
    """Any amount."""
    if isinstance(amount, n.Condition):  # only in content with errors
        return Phrase.of("?")
    if (number := constant(amount)) is not None:
        return v.phrase("{n}", n=number)
    return VALUES(v, amount)


def letter_for(v: Voice, amount: n.Expr) -> str | None:
    """The letter that stands for `amount`, if one does."""
    simplest = _as_arithmetic(amount) if isinstance(amount, n.Per) else amount
    if isinstance(simplest, n.Variable):
        return v.numbers.get(simplest.name.key, simplest.name.text)
    return simplest.name.text if isinstance(simplest, n.Parameter) else None


@VALUES.words(n.Number)
def _number(v: Voice, number: n.Number) -> Phrase:
    return v.phrase("{n}", n=number.value)


@VALUES.words(n.Parameter, n.Variable)
def _letter(v: Voice, name: n.Parameter | n.Variable) -> Phrase:
    return Phrase.of(letter_for(v, name) or "")


@VALUES.words(n.Selector, n.Tokens, n.Times, n.DiceShowing)
def _number_of(v: Voice, amount: n.Expr) -> Phrase:
    count = tally(v, amount)
    assert count is not None
    held = count.held(v, count.noun(MANY))
    if count.is_uncountable:
        return v.phrase("the amount of {things}", things=held)
    return v.phrase("the number of {things}", things=held)


def level(v: Voice, amount: n.Expr) -> Phrase | None:
    """The noun of a number that a player has but does not count out, such as `income`."""
    match amount:
        case n.Count() if amount.item.name.key == "reputation":
            return v.names.kind("reputation", 1)
        case n.Measure(what="income" | "score"):
            return v.names.kind(amount.what, 1)
        case _:
            return None


@VALUES.words(n.Count, n.Measure)
def _count(v: Voice, amount: n.Count | n.Measure) -> Phrase:
    if noun := level(v, amount):
        return things.possessed(v, None, noun, 1)
    match amount:
        case n.Count() if v.names.is_shared(amount.item.name.key):
            return things.counter(v, amount.item.name.key)
        case n.Measure(what="round"):
            return v.phrase("the round number")
        case n.Measure(what="chapter"):
            return v.phrase("the chapter number")
        case n.Measure(what="turn order"):
            return v.phrase("{you:your|their} place in this round’s turn order")
        case n.Measure(what="that many"):
            return v.phrase("that amount")
        case _:
            return _number_of(v, amount)


@VALUES.words(n.DieOf)
def _die_of(v: Voice, die: n.DieOf) -> Phrase:
    return v.phrase("the roll of {villager}", villager=things.card(v, die.villager))


@VALUES.words(n.Printed)
def _printed(v: Voice, printed: n.Printed) -> Phrase:
    if isinstance(printed.card, n.Selector):
        card = things.whose(v, printed.card)
        if printed.what == "cost":
            return v.phrase("the total printed cost of {cards}", cards=card)
        return v.phrase("the total printed point value of {cards}", cards=card)
    card = things.card(v, printed.card)
    if printed.what == "cost":
        return v.phrase("the printed cost of {card}", card=card)
    return v.phrase("the printed point value of {card}", card=card)


@VALUES.words(n.Arithmetic, n.Per, n.Negative, n.Sets, n.Table, n.CountFor, n.Rank, n.SlotPoints)
def _formula(v: Voice, amount: n.Expr) -> Phrase:
    """Steps that lie too deep for brackets get letters, which one pair of brackets explains."""
    catalog = v.names.catalog
    if formulas.depth(catalog, amount) <= _MOST_DEPTH:
        return _step(v, amount)
    lettered: list[tuple[str, n.Expr]] = []

    def shallow(node: n.Expr) -> n.Expr:
        node = _as_arithmetic(node) if isinstance(node, n.Per) else node
        if isinstance(node, n.CountFor | n.Rank):
            return node  # its parts count for somebody else, and so cannot be taken out
        swaps = {}
        for each in formulas.operands(catalog, node):
            if formulas.operands(catalog, each):
                swaps[id(each)] = letter(each.span, v.letters + len(lettered))
                lettered.append((swaps[id(each)].name.text, each))
        return _swapped(node, swaps)

    steps = [shallow(amount)]
    for _, each in lettered:  # which grows as it is read
        steps.append(shallow(each))
    inner = replace(v, letters=v.letters + len(lettered))
    whole, *parts = (_step(inner, each) for each in steps)
    meanings = Phrase()
    for (name, _), part in zip(lettered, parts, strict=True):
        meaning = v.phrase("{letter} is {value}", letter=name, value=part)
        meanings = meanings + "; " + meaning if meanings else meaning
    return whole + " " + bracketed(meanings) if meanings else whole


def _swapped(amount: n.Expr, swaps: dict[int, n.Parameter]) -> n.Expr:
    def swap(part: object) -> object:
        if type(part) is tuple:
            return tuple(map(swap, part))
        return _swapped(part, swaps) if isinstance(part, n.Amount) else part

    if id(amount) in swaps:
        return swaps[id(amount)]
    return n.rebuilt(amount, {field: swap(each) for field, each in vars(amount).items()})


def _step(v: Voice, amount: n.Expr) -> Phrase:
    catalog = v.names.catalog
    if formulas.set_of(catalog, amount):
        return _number_of(v, amount)
    match amount:
        case n.Per():
            return _step(v, _as_arithmetic(amount))
        case n.Negative():
            return v.phrase("minus {value}", value=_operand(v, amount.operand))
        case n.Sets() | n.Arithmetic(operator="min" | "max"):
            return _extreme(v, amount)
        case n.Arithmetic():
            return _arithmetic(v, amount)
        case n.Table():
            return by_table(v, amount, Phrase.of(entries(amount)))
        case n.CountFor():
            return _for_player(v, amount)
        case n.Rank():
            count = tally(v, amount.count)
            by = count.noun(MANY) if count and count.is_yours else _operand(v, amount.count)
            return v.phrase("{you:your|their} rank in {count}", count=level(v, amount.count) or by)
        case n.SlotPoints():
            return v.phrase("the point value of track slot {slot}", slot=_operand(v, amount.slot))
        case _:
            return value(v, amount)


def _as_arithmetic(per: n.Per) -> n.Expr:
    count = formulas.as_division(per)
    return count if constant(per.amount) == 1 else n.Arithmetic(per.span, "*", per.amount, count)


def _extreme(v: Voice, amount: n.Sets | n.Arithmetic) -> Phrase:
    parts = [_operand(v, each) for each in formulas.operands(v.names.catalog, amount)]
    lowest = isinstance(amount, n.Sets) or amount.operator == "min"
    if len(parts) < 2:
        return parts[0]
    if len(parts) == 2 and lowest:
        return v.phrase("the lower of {a} and {b}", a=parts[0], b=parts[1])
    if len(parts) == 2:
        return v.phrase("the higher of {a} and {b}", a=parts[0], b=parts[1])
    if lowest:
        return v.phrase("the lowest of {values}", values=v.all_of(parts))
    return v.phrase("the highest of {values}", values=v.all_of(parts))


def _arithmetic(v: Voice, node: n.Arithmetic) -> Phrase:
    left, sums = node.left, ("+", "-")
    chained = node.operator in sums and isinstance(left, n.Arithmetic) and left.operator in sums
    a = value(v, left) if chained else _operand(v, left)
    b = _operand(v, node.right)
    match node.operator:
        case "+":
            return v.phrase("{a} plus {b}", a=a, b=b)
        case "-":
            return v.phrase("{a} minus {b}", a=a, b=b)
        case "*":
            a, b = (a, b) if constant(node.right) is None else (b, a)
            return v.phrase("{a} times {b}", a=a, b=b)
        case "/":
            return v.phrase("{a} divided by {b}, rounded down", a=a, b=b)
        case "remainder":
            return v.phrase("the remainder of {a} divided by {b}", a=a, b=b)
        case "min" | "max":
            return _extreme(v, node)
        case _:
            assert_never(node.operator)


def _operand(v: Voice, amount: n.Expr) -> Phrase:
    """Words have no precedence, so a sum inside another goes in brackets."""
    words = value(v, amount)
    return bracketed(words) if formulas.operands(v.names.catalog, amount) else words


def _for_player(v: Voice, amount: n.CountFor) -> Phrase:
    several = amount.player.who in ("any rival", "everyone")
    if noun := level(v, amount.count):
        noun = v.phrase("total {things}", things=noun) if several else noun
        return things.possessed(v, amount.player, noun, 1)
    if tally(v, amount):
        return _number_of(v, amount)
    if amount.player.who == "owner":
        return _operand(replace(v, they=False), amount.count)
    who, theirs = things.player(v, amount.player), _operand(replace(v, they=True), amount.count)
    if several:
        return v.phrase("the total, among {who}, of {value}", who=who, value=theirs)
    return v.phrase("{value}, counted for {who}", who=who, value=theirs)


def entries(table: n.Table) -> str:
    """`1/3/6`."""
    return "/".join(map(str, table.values)).replace("-", "−")


def by_table(v: Voice, table: n.Table, given: Phrase) -> Phrase:
    """`1/3/6 points for 1/2/3+ outposts you have`, where `given` is all before the `for`."""
    steps = "/".join(str(at + 1) for at in range(len(table.values))) + "+"
    if count := tally(v, table.count):
        held = count.held(v, things.numbered(v, steps, count.noun(MANY)))
        return v.phrase("{things} for {count}", things=given, count=held)
    by = _operand(v, table.count)
    return v.phrase("{things} if {value} is {steps}", things=given, value=by, steps=steps)
