"""Tune the greedy bot's weights by self-play, and print them for abdsl/playtest/bots/weights.py.

The method is SPSA: bend all weights at once in a random direction, play that weights against its
mirror image, and move towards the winner.

    python tests/benchmarks/tune_taste.py [STEPS] [SEED]
"""

import random
import sys
from dataclasses import asdict
from statistics import fmean

from abdsl.bots.greedy import GreedyBot
from abdsl.bots.shared_dice import SharedDice
from abdsl.bots.valuation.weights import GREEDY, Weights
from abdsl.checks.validation import load
from abdsl.engine.game import Game

DEALS = 3
BEND = 0.2
RATE = 0.018
LIKINGS = ("explore", "build", "train", "harvest", "refresh")
SHARES = ("glut", "fade", "hope")


class Table(GreedyBot):
    """A weights for each seat. Reading the book anew would be most of the work, so they borrow."""

    def __init__(self, sides, reader):
        self.bots, self.reader = [GreedyBot(weights) for weights in sides], reader

    def values(self, s, seat):
        values = self.bots[seat - 1].values(s, seat)
        if "cave" not in vars(values.typical):
            values.typical.cave = self.reader.values(s, seat).typical.cave
        return values


def margin(catalog, sides, reader, seeds):
    """How far the first weights beats the second, with each deal played from both seats."""
    margins = []
    for seed in seeds:
        for seat, seated in ((1, sides), (2, sides[::-1])):
            s = Game(catalog, 2, seed, events=False).state
            margins.append(SharedDice(s, Table(seated, reader)).outcome(s, seat))
    return fmean(margins)


def main(steps=1000, seed=0):
    catalog, draw = load(["base"]), random.Random(seed)
    weights, history = asdict(GREEDY), []
    for step in range(steps):
        if step % 50 == 0:
            reader = GreedyBot(Weights(**weights))
        scale = {k: 0.6 if k in LIKINGS else BEND * max(abs(w), 0.2) for k, w in weights.items()}
        bend = {k: draw.choice((-1, 1)) * size for k, size in scale.items()}
        sides = [Weights(**{k: w + s * bend[k] for k, w in weights.items()}) for s in (1, -1)]
        gain = margin(catalog, sides, reader, [draw.getrandbits(32) for _ in range(DEALS)])
        moved = {k: w + RATE * gain * bend[k] / 2 for k, w in weights.items()}
        weights = {k: w if k in LIKINGS else max(w, 0.05) for k, w in moved.items()}
        weights |= {k: min(weights[k], 0.82) for k in SHARES}
        history.append(weights)
        if step % 100 == 99:
            late = history[len(history) * 2 // 3 :]
            print({k: round(fmean(w[k] for w in late), 2) for k in weights}, flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
