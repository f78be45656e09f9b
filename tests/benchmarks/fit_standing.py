"""Fit the weights in abdsl/playtest/bots/standing.py, by least squares on self-play.

python tests/benchmarks/fit_standing.py [GAMES]
"""

import sys

import numpy as np

from abdsl.checks.validation import load
from abdsl.engine.game import Game
from abdsl.playtest.bots.greedy import GreedyBot
from abdsl.playtest.bots.standing import WEIGHTS, assets

PULL = 300
"""How firmly a weight is held to its present value. Those that base never tries stay there."""


def main(games=3000):
    catalog, bot, rows, margins = load(["base"]), GreedyBot(), [], []
    for seed in range(games):
        s = Game(catalog, 2, seed, events=False).state
        while bot.play_on(s, s.round) and s.result is None:
            first, second = (assets(bot.outlook(s, seat)) for seat in (1, 2))
            rows.append([first[name] - second[name] for name in WEIGHTS])
        margin = s.result.players[0].total - s.result.players[1].total
        margins += [margin] * (len(rows) - len(margins))
    x, y, now = np.array(rows), np.array(margins), np.array(list(WEIGHTS.values()))
    fitted = now + np.linalg.solve(x.T @ x + PULL * np.eye(len(now)), x.T @ (y - x @ now))
    print({name: round(float(w), 2) for name, w in zip(WEIGHTS, fitted, strict=True)})
    print(f"error: {np.std(y - x @ now):.2f} before, {np.std(y - x @ fitted):.2f} after")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
