"""What a printed card shows in fixed places, as lines for displays that have no such places."""

from collections.abc import Iterable, Iterator, Mapping
from functools import reduce

from abdsl.packs.catalog import Card
from abdsl.syntax import nodes as n
from abdsl.wording import conditions, things
from abdsl.wording.phrases import Phrase
from abdsl.wording.text import Line
from abdsl.wording.voice import Voice


def facts(v: Voice, card: Card, yields: Mapping[str, int]) -> tuple[Line, ...]:
    """A line for its cost, needs, numbers, stock, skills, lanterns and other side."""
    return tuple(
        Line((name.bold() + ": " + value).parts) for name, value in _facts(v, card, yields)
    )


def _facts(v: Voice, card: Card, yields: Mapping[str, int]) -> Iterator[tuple[Phrase, Phrase]]:
    if card.cost is not None:
        price = [("coin", card.cost)] if card.cost or not card.cost_items else []
        price += card.cost_items
        paid = [things.numbered(v, number, v.names.noun(key, number)) for key, number in price]
        yield v.phrase("Cost"), v.all_of(paid)
    if card.needs:
        yield v.phrase("Needs"), _needed(v, card)
    names = {"beds": v.phrase("Beds"), "income": v.phrase("Income"), "points": v.phrase("Points")}
    for what, number in yields.items():
        if number:
            yield names[what], v.phrase("{n}", n=number)
    stocks = []
    for stock in card.stock:
        goods = things.numbered(v, stock.amount, things.item(v, stock.good, stock.amount))
        stocks.append(v.phrase("{things} (renewing)", things=goods) if stock.renewing else goods)
    if stocks:
        yield v.phrase("Stock"), v.all_of(stocks)
    if card.skills:
        yield v.phrase("Skills"), v.all_of([v.names.skill(skill) for skill in card.skills])
    if card.is_villager:
        thresholds = card.lanterns or v.names.catalog.rules.lanterns.items()
        yield v.phrase("Lanterns"), rolls(v, thresholds)
    if others := [card.other_side] if card.other_side else v.names.catalog.fronts.get(card.key):
        yield v.phrase("Other side"), v.one_of([Phrase.of(v.names.title(key)) for key in others])


def rolls(v: Voice, thresholds: Iterable[tuple[int, int]]) -> Phrase:
    """`1 on 2+, 3 on 5+`."""
    each = [v.phrase("{n} on {roll}+", n=number, roll=roll) for roll, number in thresholds]
    return Phrase.of(", ".join(map(str, each)))


def needs(v: Voice, card: Card) -> tuple[Line, ...]:
    """`Needs at least 2 outposts`, or nothing."""
    if not card.needs:
        return ()
    needed = _needed(v, card)
    if all(conditions.possession(v, test) for test in card.needs):
        needed = v.phrase("needs {things}", things=needed)
    return (Line((needed.capitalised() + ".").parts),)


def _needed(v: Voice, card: Card) -> Phrase:
    had = [conditions.possession(v, test) for test in card.needs]
    if all(had):
        return v.all_of([each for each in had if each])
    whole = reduce(lambda a, b: n.Logic(a.span, "and", a, b), card.needs)
    return conditions.only_if(v, whole)
