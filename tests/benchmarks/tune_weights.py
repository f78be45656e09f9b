"""Tune the greedy bot's weights by self-play, and print them for abdsl/bots/valuation/weights.py.

The method is SPSA: bend all weights at once in a random direction, play those weights against
their mirror image, and move towards the winner.

    python tests/benchmarks/tune_weights.py [STEPS] [SEED]
"""

import random
import sys
from dataclasses import asdict
from statistics import fmean

from abdsl.bots.greedy import GreedyBot
from abdsl.bots.shared_dice import SharedDice
from abdsl.bots.valuation.content_summary import summary_of
from abdsl.bots.valuation.round_values import GameValues
from abdsl.bots.valuation.weights import GREEDY, Weights
from abdsl.checks.validation import load
from abdsl.engine.game import Game

DEALS = 5
BEND = 0.25
RATE = 0.035
LIKINGS = ("explore", "build", "train", "harvest", "refresh", "asking")
SHARES = ("glut", "fade", "hope", "renewing", "overtaking")


class Trainee(GreedyBot):
    """Reading the book anew for each set of weights would be most of the work, so it borrows."""

    def __init__(self, catalog, weights, reader=None):
        super().__init__(weights)
        rounds = catalog.rules.rounds
        self.own = GameValues(summary_of(catalog, False), weights, 2, rounds, None)
        for round in range(1, rounds + 1) if reader else ():
            self.own.typical(round).caves = reader.own.typical(round).caves

    def game_values(self, s):
        return self.own


class Table:
    """A bot for each seat."""

    def __init__(self, bots):
        self.bots = bots

    def move(self, s):
        return self.bots[s.question.seat - 1].move(s)


def margin(catalog, bots, seeds):
    """How far the first bot beats the second, with each deal played from both seats."""
    margins = []
    for seed in seeds:
        for sign, seated in ((1, bots), (-1, bots[::-1])):
            s = Game(catalog, 2, seed, events=False).state
            for _ in SharedDice(s, Table(seated)).turns(s):
                pass
            first, second = s.result.players
            margins.append(sign * (first.total - second.total))
    return fmean(margins)


def main(steps=1000, seed=0):
    catalog, draw = load(["base"]), random.Random(seed)
    weights, history = asdict(GREEDY), []
    for step in range(steps):
        if step % 50 == 0:
            reader = Trainee(catalog, Weights(**weights))
        scale = {k: 0.6 if k in LIKINGS else BEND * max(abs(w), 0.25) for k, w in weights.items()}
        bend = {k: draw.choice((-1, 1)) * size for k, size in scale.items()}
        sides = [Weights(**{k: w + s * bend[k] for k, w in weights.items()}) for s in (1, -1)]
        bots = [Trainee(catalog, side, reader) for side in sides]
        gain = margin(catalog, bots, [draw.getrandbits(32) for _ in range(DEALS)])
        moved = {k: w + RATE * gain * bend[k] / 2 for k, w in weights.items()}
        weights = {k: w if k in LIKINGS else max(w, 0.07) for k, w in moved.items()}
        weights |= {k: min(weights[k], 0.9) for k in SHARES}
        history.append(weights)
        if step % 50 == 49:
            late = history[len(history) // 2 :]
            print({k: round(fmean(w[k] for w in late), 2) for k in weights}, flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
