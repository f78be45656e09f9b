"""What a formula comes to in a player's terms: so much for each of something, within limits.

Card text is made from these shapes. A formula that has none of them can only be spelt out.
"""

from dataclasses import dataclass, replace

from abdsl.analysis.constants import constant
from abdsl.packs.catalog import Catalog
from abdsl.syntax import nodes as n

_SIGNED = ("point", "reputation")
_HELD_MEASURES = ("beds", "empty caves")
_COUNTED_MEASURES = (*_HELD_MEASURES, "players", "margin")


@dataclass(frozen=True)
class Rate:
    """`each` for every so many of a count, or of a pool."""

    each: int
    every: int
    counted: n.Expr


@dataclass(frozen=True)
class Formula:
    """`base` and all the rates, added up."""

    rates: tuple[Rate, ...]
    base: int = 0


@dataclass(frozen=True)
class Limited:
    """An amount, and the numbers that `min` and `max` keep it within."""

    amount: n.Expr
    least: int | None = None
    most: int | None = None


def is_count(catalog: Catalog, amount: n.Expr) -> bool:
    """Whether `amount` is a number of things, so that one can say `for each` of them."""
    if isinstance(amount, n.CountFor):
        return is_held(catalog, amount.count)
    if isinstance(amount, n.Measure):
        return amount.what in _COUNTED_MEASURES
    if isinstance(amount, n.Selector | n.Tokens | n.Times | n.DiceShowing):
        return True
    return is_held(catalog, amount) or bool(set_of(catalog, amount) or surplus(catalog, amount))


def is_held(catalog: Catalog, amount: n.Expr) -> bool:
    """Whether `amount` is a number of things that "you" have."""
    if isinstance(amount, n.Count):
        item = catalog.items.get(amount.item.name.key)
        return item is None or item.kind != "shared resource"
    if isinstance(amount, n.Selector):
        return amount.whose is None and amount.where != "on offer" and amount.area != "sent"
    return isinstance(amount, n.Measure) and amount.what in _HELD_MEASURES


def is_signed(amount: n.Expr) -> bool:
    """Whether a count can be below zero."""
    return isinstance(amount, n.Count) and amount.item.name.key in _SIGNED


def pool_of(catalog: Catalog, amount: n.Expr) -> list[n.Count]:
    """The items of a sum in which nothing is counted twice, such as `fish + fruit`."""
    terms = _joined_by("+", amount)
    counts = [each for each in terms if isinstance(each, n.Count) and is_held(catalog, each)]
    keys = {count.item.name.key for count in counts if count.place == "owned"}
    return counts if 1 < len(keys - {"good", "that", *_SIGNED}) == len(terms) else []


def set_of(catalog: Catalog, amount: n.Expr) -> list[tuple[int, n.Expr]]:
    """How many of each thing make one set, if `amount` is the least of several counts."""
    rates = [_rate(each) for each in _joined_by("min", amount)]
    members = [(rate.every, rate.counted) for rate in rates if rate.each == 1]
    fit = all(is_held(catalog, each) and not is_signed(each) for _, each in members)
    return members if fit and 1 < len(members) == len(rates) else []


def surplus(catalog: Catalog, amount: n.Expr) -> tuple[n.Expr, n.Expr] | None:
    """The `a` and `b` of `max(0, a - b)`: a count or the round, and a number or another count."""
    limits = limited(amount)
    inner = limits.amount
    if not isinstance(inner, n.Arithmetic) or inner.operator != "-" or limits.most is not None:
        return None
    number = constant(inner.right)
    if inner.left == n.Measure(inner.span, "round"):
        fits = number is not None and (limits.least, min(number, 2)) in ((0, 1), (0, 2), (None, 1))
    else:
        other = is_held(catalog, inner.right) and not is_signed(inner.right)
        beyond = other if number is None else number > 0
        fits = limits.least == 0 and beyond and is_held(catalog, inner.left)
    return (inner.left, inner.right) if fits else None


def limited(amount: n.Expr) -> Limited:
    """`amount` without the `min` and `max` around it that compare it with a plain number."""
    if not isinstance(amount, n.Arithmetic) or amount.operator not in ("min", "max"):
        return Limited(amount)
    parts = _joined_by(amount.operator, amount)
    numbers = [number for number in map(constant, parts) if number is not None]
    rest = [each for each in parts if constant(each) is None]
    if not numbers or not rest:
        return Limited(amount)
    inner = rest[0]
    for each in rest[1:]:
        inner = n.Arithmetic(amount.span, amount.operator, inner, each)
    within = limited(inner)
    if amount.operator == "min":
        clashes = within.most is not None or (within.least or 0) > min(numbers)
        return replace(Limited(inner) if clashes else within, most=min(numbers))
    clashes = within.least is not None or (within.most is not None and within.most < max(numbers))
    return replace(Limited(inner) if clashes else within, least=max(numbers))


def shaped(catalog: Catalog, amount: n.Expr, floored: bool) -> tuple[Formula | None, Limited]:
    """The rates of `amount` if it has any, and its limits, without those that go without saying.

    A `floored` amount is one of which a result below zero is taken as zero.
    """
    limits = limited(amount)
    formula = _formula(catalog, limits.amount, floored or limits.least == 0)
    rising = formula and all(r.each > 0 and not is_signed(r.counted) for r in formula.rates)
    return formula, replace(
        limits, least=None if limits.least == 0 and (floored or rising) else limits.least
    )


def _formula(catalog: Catalog, amount: n.Expr, floored: bool) -> Formula | None:
    whole = _rate(amount)
    if floored and whole.each > 0:
        above_zero = n.Arithmetic(amount.span, "max", n.Number(amount.span, 0), whole.counted)
        if surplus(catalog, above_zero):
            return Formula((replace(whole, counted=above_zero),))
    if (formula := _added_up(catalog, amount, 1)) is None or not formula.rates:
        return None
    first, *others = formula.rates
    if formula.base < 0 or (first.each < 0 and not formula.base and others):
        return None
    is_position = isinstance(first.counted, n.Count) and first.counted.item.name.key == "reputation"
    is_plain = formula == Formula((Rate(1, 1, first.counted),))
    return None if is_position and is_plain else formula


def _added_up(catalog: Catalog, amount: n.Expr, times: int) -> Formula | None:
    if (number := constant(amount)) is not None:
        return Formula((), number * times)
    rate = _rate(amount)
    rate, inner = replace(rate, each=rate.each * times), rate.counted
    if is_count(catalog, inner) or pool_of(catalog, inner):
        return Formula((rate,))
    if rate.every != 1 or not isinstance(inner, n.Arithmetic) or inner.operator not in ("+", "-"):
        return None
    left = _added_up(catalog, inner.left, rate.each)
    right = _added_up(catalog, inner.right, rate.each if inner.operator == "+" else -rate.each)
    return left and right and Formula(left.rates + right.rates, left.base + right.base)


def _rate(amount: n.Expr) -> Rate:
    """`amount` as a multiple of what is left, which may be anything."""
    match amount:
        case n.Per() if (each := constant(amount.amount)) is not None:
            return _times(each, _divided(amount.count, amount.every))
        case n.Negative():
            return _times(-1, _rate(amount.operand))
        case n.Arithmetic(operator="*"):
            for number, other in ((amount.left, amount.right), (amount.right, amount.left)):
                if (each := constant(number)) is not None:
                    return _times(each, _rate(other))
        case n.Arithmetic(operator="/") if (every := constant(amount.right) or 0) > 0:
            return _divided(amount.left, every)
    return Rate(1, 1, amount)


def _times(number: int, rate: Rate) -> Rate:
    return replace(rate, each=rate.each * number)


def _divided(amount: n.Expr, every: int) -> Rate:
    return _rate(amount) if every == 1 else Rate(1, every, amount)


def _joined_by(operator: str, amount: n.Expr) -> list[n.Expr]:
    if isinstance(amount, n.Arithmetic) and amount.operator == operator:
        return _joined_by(operator, amount.left) + _joined_by(operator, amount.right)
    if isinstance(amount, n.Sets) and operator == "min":
        return [part for each in amount.amounts for part in _joined_by(operator, each)]
    return [amount]


# What can only be spelt out


def operands(catalog: Catalog, amount: n.Expr) -> list[n.Expr]:
    """What one step of arithmetic works on. A run of `+` and `-`, `min` or `max` is one step."""
    if constant(amount) is not None or set_of(catalog, amount):
        return []
    match amount:
        case n.Arithmetic(operator="+" | "-", left=n.Arithmetic(operator="+" | "-") as left):
            return [*(operands(catalog, left) or [left]), amount.right]
        case n.Arithmetic(operator="min" | "max"):
            return _joined_by(amount.operator, amount)
        case n.Sets():
            return _joined_by("min", amount)
        case n.Arithmetic():
            return [amount.left, amount.right]
        case n.Per() if constant(amount.amount) == 1:
            return operands(catalog, as_division(amount))
        case n.Per():
            return [amount.amount, as_division(amount)]
        case n.Negative():
            return [amount.operand]
        case n.Table() | n.CountFor() | n.Rank() | n.SlotPoints():
            inner = amount.slot if isinstance(amount, n.SlotPoints) else amount.count
            return [inner] if isinstance(amount, n.Table) or operands(catalog, inner) else []
        case _:
            return []


def as_division(per: n.Per) -> n.Expr:
    """The `coins / 3` of `2 per 3 coins`."""
    every = n.Number(per.span, per.every)
    return per.count if per.every == 1 else n.Arithmetic(per.span, "/", per.count, every)


def depth(catalog: Catalog, amount: n.Expr) -> int:
    """How many steps of arithmetic stand inside each other: 0 for a count, 1 for `round + 1`."""
    return max((1 + depth(catalog, each) for each in operands(catalog, amount)), default=0)


def _reads_as_algebra(catalog: Catalog, amount: n.Expr, floored: bool) -> bool:
    """Whether `amount` has no rates, and cannot be spelt out without brackets."""
    formula, limits = shaped(catalog, amount, floored)
    return formula is None and depth(catalog, limits.amount) > 1


def algebra_in(catalog: Catalog, line: n.Node) -> n.Expr | None:
    """The first formula of a line, without its blocks, that would read as algebra."""
    for node in n.heading_of(line):
        if isinstance(node, n.Yield | n.Discount | n.LaborEarns | n.Quantity | n.Some):
            floored = not isinstance(node, n.Yield | n.Discount)
            if node.amount is not None and _reads_as_algebra(catalog, node.amount, floored):
                return node.amount
        elif isinstance(node, n.Comparison | n.Has | n.Let):
            amounts = (each for each in n.children(node) if isinstance(each, n.Amount))
            if tangled := next((each for each in amounts if depth(catalog, each) > 1), None):
                return tangled
        elif isinstance(node, n.Logic) and _turns(node, node.operator) > 1:
            return node
    return None


def _turns(test: n.Expr, operator: str) -> int:
    """How often `and` and `or` take turns on the way in."""
    if isinstance(test, n.Not):
        return _turns(test.operand, "or" if operator == "and" else "and")
    if not isinstance(test, n.Logic):
        return 0
    inner = max(_turns(side, test.operator) for side in (test.left, test.right))
    return inner + (test.operator != operator)
