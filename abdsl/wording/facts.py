"""What a printed card shows in fixed places, as lines for displays that have no such places."""

from collections.abc import Iterator, Mapping

from abdsl.packs.catalog import Card
from abdsl.wording import things
from abdsl.wording.phrases import Phrase
from abdsl.wording.text import Line
from abdsl.wording.voice import Voice


def facts(v: Voice, card: Card, yields: Mapping[str, int]) -> tuple[Line, ...]:
    """A line for each of cost, beds, income, points, stock, skills and lanterns that it has."""
    return tuple(
        Line((name.bold() + ": " + value).parts) for name, value in _facts(v, card, yields)
    )


def _facts(v: Voice, card: Card, yields: Mapping[str, int]) -> Iterator[tuple[Phrase, Phrase]]:
    if card.cost is not None:
        yield v.phrase("Cost"), things.numbered(v, card.cost, v.names.noun("coin", card.cost))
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
        rolls = [v.phrase("{n} on {roll}+", n=number, roll=roll) for roll, number in thresholds]
        yield v.phrase("Lanterns"), Phrase.of(", ".join(map(str, rolls)))
