"""Formulas as card text, and that the shape which is worded has the formula's value."""

import random

import pytest

from abdsl.analysis import formulas
from abdsl.analysis.constants import constant
from abdsl.diagnostics.model import Span
from abdsl.syntax import nodes as n
from abdsl.wording import Wording, plain
from support import catalog_of, report_of

AT = Span.start_of("")
ROWS = """
points 3 per min(fish, min(fruit, mushroom))
At game end, score 3 points for each set of fish, fruit and mushroom.
No fim da partida, marque 3 pontos para cada conjunto de peixe, fruta e cogumelo.

points 2 * sets of (fish / 2, outposts)
At game end, score 2 points for each set of 2 fish and 1 outpost.
No fim da partida, marque 2 pontos para cada conjunto de 2 peixes e 1 entreposto.

at setup: gain (max(0, beds - villagers)) coins
At setup, gain 1 coin for each bed you have beyond one per villager.
Na preparação, ganhe 1 moeda para cada cama que você tiver além de uma por aldeão.

at setup: gain (coins - 5) fish
At setup, gain 1 fish for each coin you have beyond the first 5.
Na preparação, ganhe 1 peixe para cada moeda que você tiver além das 5 primeiras.

points coins - 5
At game end, score points equal to the number of coins you have minus 5.
No fim da partida, marque pontos em quantidade igual ao número de moedas que você tiver menos 5.

points min(8, 2 + outposts)
At game end, score 2 points, plus 1 point per outpost you have (at most 8 points in all).
No fim da partida, marque 2 pontos, mais 1 ponto por entreposto que você tiver (no máximo 8 pontos \
no total).

points 1, 3, 6 by outposts
At game end, score 1/3/6 points for 1/2/3+ outposts you have.
No fim da partida, marque 1/3/6 pontos por 1/2/3+ entrepostos que você tiver.

points -1, -3 by empty caves
At game end, lose 1/3 points for 1/2+ empty caves you have.
No fim da partida, perca 1/3 pontos por 1/2+ cavernas vazias que você tiver.

income 2 * (round + 3 * (income - 1))
Extra income equal to 2 times X (X is the round number plus Y; Y is 3 times Z; Z is your income \
minus 1).
"""


def house(line):
    return f'house it "It":\n  cost 1\n  {line}\n'


@pytest.mark.parametrize("row", ROWS.strip().split("\n\n"), ids=lambda row: row[:30])
def test_a_formula_reads_as_card_text(row):
    source, *texts = row.split("\n")
    catalog = report_of(house(source)).catalog
    for lang, text in zip(("en", "pt_BR"), texts, strict=False):
        assert plain(Wording(catalog, lang).card(catalog.cards["test.it"]).lines) == text


@pytest.mark.parametrize(
    ("lines", "advised"),
    [
        ("points (coins + round) * outposts", True),
        ('points (coins + round) * outposts\n  text "Score a lot."', False),
        ("points 1 if any fish or (any ore and (any pots or any rope))", True),
        ("points min(5, 3 * min(fish, ore / 2))", False),
        ("at setup: gain (2 * (beds - villagers)) coins", False),
        ("at setup: gain (min(3, round + 1)) coins", False),
    ],
)
def test_only_algebra_gets_the_advice_to_write_a_text_line(lines, advised):
    assert ("W091" in [each.code for each in report_of(house(lines)).diagnostics]) == advised


COUNTS = [n.Count(AT, n.Item(AT, n.Name(AT, key, key=key))) for key in ("coin", "cider", "potion")]
LEAVES = [*COUNTS, n.Selector(AT, "outposts"), n.Measure(AT, "round")]


def invented(chance, depth):
    if depth == 0 or chance.random() < 0.2:
        return (
            n.Number(AT, chance.randint(-1, 4)) if chance.random() < 0.45 else chance.choice(LEAVES)
        )
    left, right = invented(chance, depth - 1), invented(chance, depth - 1)
    if chance.random() < 0.15:
        return n.Per(AT, n.Number(AT, chance.randint(-2, 3)), chance.randint(1, 3), right)
    return n.Arithmetic(AT, chance.choice(["+", "-", "*", "/", "min", "max"]), left, right)


def as_worded(catalog, amount, floored, known):
    """What a player who follows the words would get."""

    def count(counted):
        if members := formulas.set_of(catalog, counted):
            return min(known(each) // size for size, each in members)
        if beyond := formulas.surplus(catalog, counted):
            return max(0, known(beyond[0]) - constant(beyond[1], known))
        return constant(counted, known)

    formula, limits = formulas.shaped(catalog, amount, floored)
    total = constant(limits.amount, known)
    if formula:
        total = formula.base + sum(r.each * (count(r.counted) // r.every) for r in formula.rates)
    total = total if limits.least is None else max(total, limits.least)
    return total if limits.most is None else min(total, limits.most)


def test_the_shape_of_a_formula_has_its_value():
    catalog, chance, shaped = catalog_of(), random.Random(1), 0
    for _ in range(4000):
        amount, floored = invented(chance, 3), chance.random() < 0.5
        values = {leaf: chance.randint(leaf == LEAVES[-1], 7) for leaf in LEAVES}
        said, real = as_worded(catalog, amount, floored, values.get), constant(amount, values.get)
        assert (max(said, 0) == max(real, 0)) if floored else said == real, (amount, floored)
        shaped += formulas.shaped(catalog, amount, floored)[0] is not None
    assert shaped > 500
