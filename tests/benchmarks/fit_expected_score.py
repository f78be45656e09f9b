"""Fit the weights in abdsl/playtest/bots/standing.py, by least squares on self-play.

It works back from the last round. Each round is fitted mostly to the next one's standing, which
holds far less luck than the final score does.

    python tests/benchmarks/fit_standing.py [GAMES]
"""

import sys

import numpy as np

from abdsl.bots.greedy import GreedyBot
from abdsl.bots.shared_dice import SharedDice
from abdsl.bots.valuation.expected_score import WEIGHTS, assets
from abdsl.checks.validation import load
from abdsl.engine.game import Game

PULL = 150
"""How firmly a weight is held to its present value. Those that base never tries stay there."""
TRUST = 0.7
"""The share of a round's target that is the next round's standing, and not what came after."""


def main(games=2000):
    catalog, bot = load(["base"]), GreedyBot()
    weights = np.array(list(WEIGHTS.values()), float).T
    rows, margins = [[] for _ in weights], []
    for seed in range(games):
        s = Game(catalog, 2, seed, events=False).state
        dice = SharedDice(s, bot)
        while s.result is None:
            margin = dice.outcome(s, 1, s.round)
            if s.result is None:
                first, second = (assets(bot.values(s, seat)) for seat in (1, 2))
                rows[s.last_round - s.round].append([first[k] - second[k] for k in WEIGHTS])
        margins.append(margin)
    y = np.array(margins)
    for left, now in enumerate(weights):
        x = np.array(rows[left])
        x, y = x - x.mean(0), y - y.mean()
        before = np.std(y - x @ now)
        now += np.linalg.solve(x.T @ x + PULL * np.eye(len(now)), x.T @ (y - x @ now))
        print(f"# {left} left: error {before:.2f} before, {np.std(y - x @ now):.2f} after")
        y = TRUST * x @ now + (1 - TRUST) * y
    for name, fitted in zip(WEIGHTS, weights.T, strict=True):
        print(f'    "{name}": {tuple(round(float(w), 2) for w in fitted)},')


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
