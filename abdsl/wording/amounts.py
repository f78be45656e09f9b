"""So many of something: `2 coins`, `1 point per outpost you have`, `2 of your villagers`."""

from collections.abc import Callable, Sequence
from functools import partial
from itertools import groupby
from typing import assert_never

from abdsl.analysis import formulas
from abdsl.analysis.constants import constant
from abdsl.syntax import nodes as n
from abdsl.wording import things
from abdsl.wording.names import MANY
from abdsl.wording.phrases import Phrase
from abdsl.wording.tallies import pooled
from abdsl.wording.things import Figure, form_of
from abdsl.wording.values import by_table, entries, letter_for, value
from abdsl.wording.voice import Voice, bracketed

Fixed = Callable[[Figure], Phrase]
"""Words a known number of something."""


def scaled(
    v: Voice,
    amount: n.Expr,
    fixed: Fixed,
    spelt_out: Callable[[Phrase], Phrase],
    *,
    floored: bool = True,
) -> Phrase:
    """So many of something. `spelt_out` words an amount that comes to no rate or table.

    Unless it is `floored`, a result below zero counts.
    """
    if (number := constant(amount)) is not None:
        return fixed(max(number, 0) if floored else number)
    formula, limits = formulas.shaped(v.names.catalog, amount, floored)
    if name := letter_for(v, limits.amount):
        words = fixed(name)
    elif isinstance(limits.amount, n.Table):
        words = by_table(v, limits.amount, fixed(entries(limits.amount)))
    else:
        words = _at_rates(v, formula, fixed) if formula else spelt_out(value(v, limits.amount))
    bounds = []
    if limits.least is not None:
        bounds.append(v.phrase("at least {things}", things=fixed(limits.least)))
    if limits.most is not None:
        bounds.append(v.phrase("at most {things}", things=fixed(limits.most)))
    if not bounds:
        return words
    within = v.all_of(bounds)
    if formula and (formula.base or len({rate.each for rate in formula.rates}) > 1):
        within = v.phrase("{things} in all", things=within)
    return words + " " + bracketed(within)


def _at_rates(v: Voice, formula: formulas.Formula, fixed: Fixed) -> Phrase:
    """`2 coins, plus 1 coin per outpost you have`."""
    words = fixed(formula.base) if formula.base else Phrase()
    for each, rates in groupby(formula.rates, lambda rate: rate.each):
        units = v.all_of([_per(v, rate) for rate in rates])
        term = v.phrase("{things} {rate}", things=fixed(abs(each) if words else each), rate=units)
        if not words:
            words = term
        elif each < 0:
            words = v.phrase("{things}, minus {term}", things=words, term=term)
        else:
            words = v.phrase("{things}, plus {term}", things=words, term=term)
    return words


def _per(v: Voice, rate: formulas.Rate) -> Phrase:
    count = pooled(v, rate.counted)
    assert count is not None, "a rate is always for a count or a pool"
    if rate.every != 1:
        group = things.numbered(v, rate.every, count.noun(rate.every))
        return v.phrase("for every {things}", things=count.held(v, group))
    if count.long:
        return v.phrase("for each {things}", things=count.held(v, count.noun(1)))
    return v.phrase("per {things}", things=count.held(v, count.noun(1)))


def so_many(
    v: Voice, amount: n.Expr, noun: Callable[[int], Phrase], *, floored: bool = True
) -> Phrase:
    """`2 coins`, `1 coin per outpost you have`, `coins equal to your income`."""
    if amount == n.Measure(amount.span, "that many"):
        return v.phrase("that many {things}", things=noun(MANY))
    return scaled(
        v,
        amount,
        lambda figure: things.numbered(v, figure, noun(form_of(figure))),
        lambda total: v.phrase("{things} equal to {value}", things=noun(MANY), value=total),
        floored=floored,
    )


def coins(v: Voice, amount: n.Expr) -> Phrase:
    """So many coins."""
    return so_many(v, amount, partial(v.names.noun, "coin"))


def difference(v: Voice, amount: n.Expr, more: bool) -> Phrase:
    """`2 coins less`."""

    def fixed(figure: Figure) -> Phrase:
        size = abs(figure) if isinstance(figure, int) else figure
        some = things.numbered(v, size, v.names.noun("coin", form_of(size)))
        if more == (size == figure):
            return v.phrase("{coins} more", coins=some)
        return v.phrase("{coins} less", coins=some)

    def spelt_out(total: Phrase) -> Phrase:
        name = "N" if v.letters or "X" in str(total) else "X"
        change = fixed(name)
        return v.phrase(
            "{change}, where {letter} is {value}", change=change, letter=name, value=total
        )

    return scaled(v, amount, fixed, spelt_out, floored=False)


def taken(v: Voice, node: n.Quantity) -> Phrase:
    """So many of something that is not in the player's supply."""
    if node.amount is None:
        return v.phrase("all the {things}", things=things.item(v, node.item, MANY))
    return so_many(v, node.amount, partial(things.item, v, node.item))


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
    return so_many(v, node.amount, noun)


def bare(v: Voice, amount: n.Expr) -> Phrase:
    """An amount of nothing in particular: `2`, `1 per outpost you have`, `the round number`."""
    return scaled(v, amount, lambda k: v.phrase("{n}", n=k), lambda total: total)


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
        is_named = isinstance(amount, n.Parameter | n.Variable)
        return amount is None or is_named or constant(amount) is not None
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
    cards = things.whose(v, node.selector)
    if node.amount is None:
        if each:
            return v.phrase("each of {things}", things=cards)
        return v.phrase("all {things}", things=cards)
    chosen = scaled(
        v,
        node.amount,
        lambda figure: v.phrase("{n} of {things}", n=figure, things=cards),
        lambda total: v.phrase("as many of {things} as {value}", things=cards, value=total),
    )
    if each and constant(node.amount) != 1:
        return v.phrase("each of {things}", things=chosen)
    return chosen
