"""Costs with alternatives, against a count of every way to pay them."""

import random
from collections import Counter
from itertools import combinations_with_replacement, product

import pytest

import abdsl
from support import catalog_of

ITEMS = {
    "goods": ("fish", "fruit", "ore"),
    "goods tagged common": ("fish", "fruit"),
    "ore": ("ore",),
    "fish": ("fish",),
    "cider": ("cider",),
}


def _payments(line, purse):
    parts = [
        [way for amount, item in part for way in combinations_with_replacement(ITEMS[item], amount)]
        for part in line
    ]
    totals = (Counter(item for way in ways for item in way) for ways in product(*parts))
    return [total for total in totals if total <= purse]


def _outcomes(game):
    """What player 1 has left after each way of answering the pending pick."""
    if game.view(1).prompt().kind != "pick":
        items = game.view(1).village().items
        yield Counter({key.removeprefix("base."): k for key, k in items.items() if key != "coin"})
        return
    for step in game.steps:
        branch = game.copy()
        branch.apply(step)
        yield from _outcomes(branch)


@pytest.mark.parametrize("seed", range(60))
def test_a_cost_can_be_paid_in_the_ways_that_it_says(seed):
    chance = random.Random(seed)
    line = [
        [(chance.randint(1, 3), item) for item in chance.sample(list(ITEMS), size)]
        for size in (chance.randint(2, 3), chance.randint(1, 2))[: chance.randint(1, 2)]
    ]
    purse = Counter({item: chance.randint(0, 2) for item in ("fish", "fruit", "ore", "cider")})
    cost = ", ".join(" or ".join(f"{k} {item}" for k, item in part) for part in line)
    start = ", ".join(f"{k} {item}" for item, k in purse.items())
    rule = f'rule r "R":\n  at setup: gain {start}\n  action pay "Pay" costs {cost}: nothing\n'
    game, payments = abdsl.Game(catalog_of(rule)), _payments(line, purse)
    if not payments:
        with pytest.raises(abdsl.IllegalMove, match="cannot pay"):
            game.play("use pay")
        return
    game.play("use pay")
    paid = [purse - left for left in _outcomes(game)]
    assert all(each in payments for each in paid)
    # A way that pays more than another, and nothing less, need not be offered.
    assert all(any(each <= way for each in paid) for way in payments)
