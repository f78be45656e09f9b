"""Fit the weights in abdsl/bots/valuation/expected_score.py, by least squares on self-play.

It works back from the last round. Each round is fitted mostly to the next one's expected score,
which holds far less luck than the final score does.

    python tests/benchmarks/fit_expected_score.py [GAMES]
"""

import sys
from operator import mul
from statistics import fmean, pstdev

from abdsl.bots.greedy import GreedyBot
from abdsl.bots.shared_dice import SharedDice
from abdsl.bots.valuation.expected_score import WEIGHTS, assets
from abdsl.checks.validation import load
from abdsl.engine.game import Game

PULL = 150
"""How firmly a weight is held to its present value."""
FIXED = ("points", "abilities", "others")
"""Base says too little about the last two, so they are trusted as priced."""
TRUST = 0.7
"""The share of a round's target that is the next round's expectation, and not what came after."""


def dot(one, other):
    return sum(map(mul, one, other))


def fitted(rows, targets, weights):
    """Ridge regression towards `weights`, one coordinate at a time."""
    means = [fmean(column) for column in zip(*rows, strict=True)]
    columns = [[row[at] - mean for row in rows] for at, mean in enumerate(means)]
    errors = [y - dot(row, weights) for y, row in zip(targets, rows, strict=True)]
    products = [[dot(one, other) for other in columns] for one in columns]
    wanted, changes = [dot(column, errors) for column in columns], [0.0] * len(columns)
    for _ in range(2000):
        for at, name in enumerate(WEIGHTS):
            if name not in FIXED:
                left = wanted[at] - dot(products[at], changes) - PULL * changes[at]
                changes[at] += left / (products[at][at] + PULL)
    return [weight + change for weight, change in zip(weights, changes, strict=True)]


def main(games=2000):
    catalog, bot = load(["base"]), GreedyBot()
    weights = [list(each) for each in zip(*WEIGHTS.values(), strict=True)]
    rows, targets = [[] for _ in weights], []
    for seed in range(games):
        s = Game(catalog, 2, seed, events=False).state
        dice = SharedDice(s, bot)
        while s.result is None:
            margin = dice.outcome(s, 1, s.round)
            if s.result is None:
                first, second = (assets(bot.values(s, seat)) for seat in (1, 2))
                rows[s.last_round - s.round].append([first[k] - second[k] for k in WEIGHTS])
        targets.append(margin)
    for left, before in enumerate(weights):
        weights[left] = after = fitted(rows[left], targets, before)
        pairs = list(zip(rows[left], targets, strict=True))
        was, now = (pstdev([y - dot(row, each) for row, y in pairs]) for each in (before, after))
        print(f"# {left} left: error {was:.2f} before, {now:.2f} after")
        targets = [TRUST * dot(row, after) + (1 - TRUST) * y for row, y in pairs]
    for name, each in zip(WEIGHTS, zip(*weights, strict=True), strict=True):
        print(f'    "{name}": {tuple(round(w, 2) for w in each)},')


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
