"""Amounts: counts, formulas, and so many of an item."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal, assert_never, cast

from abdsl.syntax import nodes as n
from abdsl.wording import things
from abdsl.wording.names import MANY
from abdsl.wording.phrases import Phrase
from abdsl.wording.unfolding import constant
from abdsl.wording.voice import Voice, bracketed


@dataclass(frozen=True)
class Tally:
    """An amount that counts things, so that a sentence can say `2 fish` or `per fish`."""

    noun: Callable[[int], Phrase]
    verb: Literal["have", "sent", "there"] = "have"
    placed: bool = False
    """Whether the noun says where the things are, and so needs no `you have`."""
    signed: bool = False

    def held(self, v: Voice, phrase: Phrase) -> Phrase:
        """`phrase`, a form of the noun, with whose things are meant."""
        if self.verb == "sent":
            return v.phrase("{things} {you:you|they} sent", things=phrase)
        return phrase if self.placed else v.phrase("{things} {you:you|they} have", things=phrase)


def tally(v: Voice, amount: n.Expr) -> Tally | None:
    """What `amount` counts, if it is a plain count."""
    match amount:
        case n.Count() if not v.names.is_shared(amount.item.name.key):
            key = amount.item.name.key
            placed = amount.place != "owned" or key == "point"
            signed = key in ("point", "reputation")
            return Tally(partial(_items, v, amount), placed=placed, signed=signed)
        case n.Selector(area="sent"):
            noun = partial(things.selector, v, n.rebuilt(amount, {"area": None}))
            if not v.party:
                return Tally(noun, "sent")
            return Tally(
                lambda k: v.phrase("{things} in {you:your|their} party", things=noun(k)),
                placed=True,
            )
        case n.Selector():
            return Tally(partial(things.selector, v, amount))
        case n.Tokens():
            return Tally(partial(_tokens, v, amount), "there", placed=True)
        case n.Measure(what="players"):
            return Tally(partial(v.names.kind, "player"), "there", placed=True)
        case n.Measure(what="beds"):
            return Tally(partial(v.names.noun, "bed"))
        case n.Measure(what="empty caves"):
            return Tally(partial(v.names.kind, "empty cave"))
        case _:
            return None


def pooled(v: Voice, amount: n.Expr) -> Tally | None:
    """Like `tally`, but also for a sum of different items, of which there are several."""
    counts = [term for term in _terms(amount) if isinstance(term, n.Count)]
    keys = {count.item.name.key for count in counts if count.place == "owned"}
    keys -= {"good", "that", "point", "reputation"}
    if not 1 < len(keys) == len(_terms(amount)) or any(map(v.names.is_shared, keys)):
        return tally(v, amount)

    def noun(number: int) -> Phrase:
        mix = v.one_of([_items(v, count, MANY if number > 1 else number) for count in counts])
        return mix if number <= 1 else v.phrase("{things} (in any mix)", things=mix)

    return Tally(noun)


def _items(v: Voice, count: n.Count, number: int) -> Phrase:
    if count.item.name.key == "cave":
        return v.nphrase("explored cave", "explored caves", number)
    noun = things.item(v, count.item, number)
    if count.item.name.key == "point":
        return v.nphrase("{things} gained so far", "{things} gained so far", number, things=noun)
    if count.kinds:
        noun = Phrase(v.nphrase("kind of {goods}", "kinds of {goods}", number, goods=noun).parts)
    match count.place:
        case "owned":
            return noun
        case "spare":
            return v.phrase("{things} not on {you:your|their} track", things=noun)
        case "advanced":
            return v.phrase("{things} on {you:your|their} track", things=noun)
        case _:
            assert_never(count.place)


def _tokens(v: Voice, tokens: n.Tokens, number: int) -> Phrase:
    target = tokens.target
    holder = things.yours(v, target) if isinstance(target, n.Selector) else things.card(v, target)
    return v.phrase(
        "{things} on {card}", things=things.item(v, tokens.resource, number), card=holder
    )


def value(v: Voice, amount: n.Expr) -> Phrase:
    """An amount as a number to work out: `the round number plus 1`."""
    if (number := constant(amount)) is not None:
        return v.phrase("{n}", n=number)
    node = cast(n.Amount, amount)
    match node:
        case n.Count() if _is_reputation(node):
            return v.phrase("{you:your|their} reputation")
        case n.Measure(what="round"):
            return v.phrase("the round number")
        case n.Measure(what="income"):
            return v.phrase("{you:your|their} income")
        case n.Measure(what="score"):
            return v.phrase("{you:your|their} final score")
        case n.Count() if v.names.is_shared(node.item.name.key):
            return things.counter(v, node.item.name.key)
        case n.Count() | n.Measure() | n.Selector() | n.Tokens():
            return _number_of(v, cast(Tally, tally(v, node)))
        case n.Number():
            return v.phrase("{n}", n=node.value)
        case n.Parameter():
            return Phrase.of(node.name.text)
        case n.SlotPoints():
            return v.phrase("the point value of track slot {slot}", slot=_operand(v, node.slot))
        case n.Negative():
            return v.phrase("minus {value}", value=_operand(v, node.operand))
        case n.Arithmetic():
            return _arithmetic(v, node)
        case n.Per():
            return value(v, _as_arithmetic(node))
        case _:
            if isinstance(amount, n.Condition):  # only in content with errors
                return Phrase.of("?")
            assert_never(node)


def _is_reputation(amount: n.Expr) -> bool:
    return isinstance(amount, n.Count) and amount.item.name.key == "reputation"


def _number_of(v: Voice, count: Tally) -> Phrase:
    held = count.held(v, count.noun(MANY))
    if str(count.noun(1)) == str(count.noun(MANY)):
        return v.phrase("the amount of {things}", things=held)
    return v.phrase("the number of {things}", things=held)


def _as_arithmetic(per: n.Per) -> n.Expr:
    count = per.count
    if per.every != 1:
        count = n.Arithmetic(per.span, "/", count, n.Number(per.span, per.every))
    return count if constant(per.amount) == 1 else n.Arithmetic(per.span, "*", per.amount, count)


def _arithmetic(v: Voice, node: n.Arithmetic) -> Phrase:
    chained = node.operator in "+-" and isinstance(node.left, n.Arithmetic)
    chained = chained and cast(n.Arithmetic, node.left).operator in "+-"
    a = value(v, node.left) if chained else _operand(v, node.left)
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
        case "min":
            return v.phrase("the lower of {a} and {b}", a=a, b=b)
        case "max":
            return v.phrase("the higher of {a} and {b}", a=a, b=b)
        case _:
            assert_never(node.operator)


def _operand(v: Voice, amount: n.Expr) -> Phrase:
    """Words have no precedence, so a sum inside another goes in brackets."""
    compound = isinstance(amount, n.Arithmetic | n.Negative | n.Per) and constant(amount) is None
    return bracketed(value(v, amount)) if compound else value(v, amount)


def scaled(
    v: Voice, amount: n.Expr, fixed: Callable[[int], Phrase], formula: Callable[[Phrase], Phrase]
) -> Phrase:
    """So many of something: `fixed` words a number of it, and `formula` an amount to work out."""
    if (number := constant(amount)) is not None:
        return fixed(number)
    return _at_a_rate(v, amount, fixed) or formula(value(v, amount))


def _at_a_rate(v: Voice, amount: n.Expr, fixed: Callable[[int], Phrase]) -> Phrase | None:
    """`2 coins per outpost you have`, for any formula that comes to that."""
    if isinstance(amount, n.Arithmetic) and amount.operator == "min":
        for rest, other in ((amount.left, amount.right), (amount.right, amount.left)):
            most = constant(other)
            if most is not None and most > 0 and (rate := _at_a_rate(v, rest, fixed)):
                return v.phrase("{things} (at most {most})", things=rate, most=fixed(most))
        return None
    each, every, counted = _rate(amount)
    if each == every == 1 and _is_reputation(counted):
        return None  # a position on a track: `equal to your reputation`
    tallies = [pooled(v, counted)]
    if every == 1 and None in tallies:
        tallies = [tally(v, term) for term in _terms(counted)]
    if each is None or None in tallies:
        return None
    units = [_per(v, count, every) for count in tallies if count]
    return v.phrase("{things} {rate}", things=fixed(each), rate=v.all_of(units))


def _rate(amount: n.Expr) -> tuple[int | None, int, n.Expr]:
    """So much for every so many of a count."""
    if isinstance(amount, n.Per):
        return constant(amount.amount), amount.every, amount.count
    if isinstance(amount, n.Arithmetic):
        left, right = constant(amount.left), constant(amount.right)
        if amount.operator == "*":
            return (right, 1, amount.left) if left is None else (left, 1, amount.right)
        if amount.operator == "/" and right is not None and right > 0:
            return 1, right, amount.left
    return 1, 1, amount


def _terms(amount: n.Expr) -> list[n.Expr]:
    if isinstance(amount, n.Arithmetic) and amount.operator == "+":
        return _terms(amount.left) + _terms(amount.right)
    return [amount]


def _per(v: Voice, count: Tally, every: int) -> Phrase:
    if every == 1:
        return v.phrase("per {things}", things=count.held(v, count.noun(1)))
    group = things.numbered(v, every, count.noun(every))
    return v.phrase("for every {things}", things=count.held(v, group))


def so_many(v: Voice, amount: n.Expr, noun: Callable[[int], Phrase]) -> Phrase:
    """`2 coins`, `1 coin per outpost you have`, `coins equal to your income`."""
    if name := _letter(amount):
        return v.phrase("{n} {things}", n=name, things=noun(MANY))
    return scaled(
        v,
        amount,
        lambda number: things.numbered(v, number, noun(number)),
        lambda total: v.phrase("{things} equal to {value}", things=noun(MANY), value=total),
    )


def _letter(amount: n.Expr) -> str | None:
    simplest = _as_arithmetic(amount) if isinstance(amount, n.Per) else amount
    return simplest.name.text if isinstance(simplest, n.Parameter) else None


def at_least_zero(amount: n.Expr) -> n.Expr:
    """An amount as an effect takes it. The floor of a formula goes without saying."""
    number = constant(amount)
    return n.Number(amount.span, 0) if number is not None and number < 0 else amount


def quantity(v: Voice, node: n.Quantity, *, gained: bool = False) -> Phrase:
    """`2 coins`, or `all your coins`."""
    key = node.item.name.key
    if v.names.is_shared(key):
        counter = things.counter(v, key)
        if node.amount is None:
            return v.phrase("all of {counter}", counter=counter)
        return v.phrase("{amount} from {counter}", amount=bare(v, node.amount), counter=counter)
    noun = partial(_gained if gained else things.item, v, node.item)
    if node.amount is None:
        return v.phrase("all {you:your|their} {things}", things=noun(MANY))
    return so_many(v, at_least_zero(node.amount), noun)


def bare(v: Voice, amount: n.Expr) -> Phrase:
    """An amount of nothing in particular: `2`, `1 per outpost you have`, `the round number`."""
    return scaled(v, at_least_zero(amount), lambda k: v.phrase("{n}", n=k), lambda total: total)


def _gained(v: Voice, item: n.Item, number: int) -> Phrase:
    noun = things.item(v, item, number)
    if item.name.key == "good":
        return v.phrase("{things} of {you:your|their} choice", things=noun)
    if item.name.key == "cave":
        return v.phrase("{things} from the deck", things=v.names.kind("empty cave", number))
    if item.name.key in ("lantern", "reroll") and v.guest:
        return v.phrase("{things} for the exploring party", things=noun)
    return noun


def is_fixed(share: n.Share) -> bool:
    """Whether a share is worded in a few words that cannot reach into those beside it."""
    if isinstance(share, n.Quantity):
        amount = share.amount
        return amount is None or constant(amount) is not None or _letter(amount) is not None
    return isinstance(share, n.NamedCard)


def shares(v: Voice, nodes: Sequence[n.Share], *, gained: bool = False) -> Phrase:
    """`2 coins and 1 fish`. A comma keeps a `per` or an `or` to its own share."""
    phrases = [_share(v, node, gained, alone=len(nodes) == 1) for node in nodes]
    if all(map(is_fixed, nodes)):
        return v.all_of(phrases)
    joined = phrases[0]
    for phrase in phrases[1:]:
        joined = v.phrase("{first}, and also {last}", first=joined, last=phrase)
    return joined


def _share(v: Voice, node: n.Share, gained: bool, alone: bool) -> Phrase:
    match node:
        case n.Quantity():
            return quantity(v, node, gained=gained)
        case n.NamedCard():
            return things.card(v, node)
        case n.Either():
            options = [_option(v, each, gained) for each in node.options]
            if all(map(is_fixed, node.options)):
                either = v.one_of(options)
            else:
                either = options[0]
                for option in options[1:]:
                    either = v.phrase("{first}, or else {last}", first=either, last=option)
            return either if alone else v.phrase("either {options}", options=either)
        case _:
            assert_never(node)


def _option(v: Voice, node: n.Quantity, gained: bool) -> Phrase:
    if gained and node.amount and v.names.is_shared(node.item.name.key):
        counter = things.counter(v, node.item.name.key)
        return v.phrase("{amount} for {counter}", amount=bare(v, node.amount), counter=counter)
    return quantity(v, node, gained=gained)


def target(v: Voice, node: n.Target, *, each: bool = False) -> Phrase:
    """The cards that an effect works on; with `each`, an amount applies to every one of them."""
    if not isinstance(node, n.Some):
        return things.card(v, node)
    cards = things.selector(v, node.selector, MANY)
    if node.amount is None:
        if each:
            return v.phrase("each of {you:your|their} {things}", things=cards)
        return v.phrase("all {you:your|their} {things}", things=cards)

    def some(number: int | str) -> Phrase:
        return v.phrase("{n} of {you:your|their} {things}", n=number, things=cards)

    def as_many(total: Phrase) -> Phrase:
        return v.phrase(
            "as many of {you:your|their} {things} as {value}", things=cards, value=total
        )

    name = _letter(node.amount)
    chosen = some(name) if name else scaled(v, at_least_zero(node.amount), some, as_many)
    if each and constant(node.amount) != 1:
        return v.phrase("each of {things}", things=chosen)
    return chosen
