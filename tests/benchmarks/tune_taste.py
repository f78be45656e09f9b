"""Tune the greedy bot's weights by self-play, and print them for abdsl/playtest/bots/taste.py.

The method is SPSA: bend all weights at once in a random direction, play that taste against its
mirror image, and move towards the winner.

    python tests/benchmarks/tune_taste.py [STEPS] [SEED]
"""

import random
import sys
from dataclasses import asdict
from statistics import fmean

from abdsl.bots.greedy import GreedyBot
from abdsl.bots.shared_dice import Luck
from abdsl.bots.valuation.weights import GREEDY, Taste
from abdsl.checks.validation import load
from abdsl.engine.game import Game

DEALS = 3
BEND = 0.2
RATE = 0.018
LIKINGS = ("explore", "build", "train", "harvest", "refresh")
SHARES = ("glut", "fade", "hope")


class Table(GreedyBot):
    """A taste for each seat. Reading the book anew would be most of the work, so they borrow."""

    def __init__(self, tastes, reader):
        self.bots, self.reader = [GreedyBot(taste) for taste in tastes], reader

    def outlook(self, s, seat):
        outlook = self.bots[seat - 1].outlook(s, seat)
        if "cave" not in vars(outlook.forecast):
            outlook.forecast.cave = self.reader.outlook(s, seat).forecast.cave
        return outlook


def margin(catalog, tastes, reader, seeds):
    """How far the first taste beats the second, with each deal played from both seats."""
    margins = []
    for seed in seeds:
        for seat, seated in ((1, tastes), (2, tastes[::-1])):
            s = Game(catalog, 2, seed, events=False).state
            margins.append(Luck(s, Table(seated, reader)).outcome(s, seat))
    return fmean(margins)


def main(steps=1000, seed=0):
    catalog, draw = load(["base"]), random.Random(seed)
    weights, history = asdict(GREEDY), []
    for step in range(steps):
        if step % 50 == 0:
            reader = GreedyBot(Taste(**weights))
        scale = {k: 0.6 if k in LIKINGS else BEND * max(abs(w), 0.2) for k, w in weights.items()}
        bend = {k: draw.choice((-1, 1)) * size for k, size in scale.items()}
        tastes = [Taste(**{k: w + s * bend[k] for k, w in weights.items()}) for s in (1, -1)]
        gain = margin(catalog, tastes, reader, [draw.getrandbits(32) for _ in range(DEALS)])
        moved = {k: w + RATE * gain * bend[k] / 2 for k, w in weights.items()}
        weights = {k: w if k in LIKINGS else max(w, 0.05) for k, w in moved.items()}
        weights |= {k: min(weights[k], 0.82) for k in SHARES}
        history.append(weights)
        if step % 100 == 99:
            late = history[len(history) * 2 // 3 :]
            print({k: round(fmean(w[k] for w in late), 2) for k in weights}, flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
