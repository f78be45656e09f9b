"""Tune the greedy bot's weights by self-play, and print them for abdsl/playtest/bots/taste.py.

The method is SPSA: bend all weights at once in a random direction, play that taste against its
mirror image, and move towards the winner.

    python tests/benchmarks/tune_taste.py [STEPS] [SEED]
"""

import random
import sys
from dataclasses import asdict
from statistics import fmean

from abdsl.checks.validation import load
from abdsl.engine.game import Game
from abdsl.playtest.bots.greedy import GreedyBot
from abdsl.playtest.bots.taste import GREEDY, Taste

DEALS = 8
BEND = 0.22
RATE = 0.035


def margin(catalog, first, second, seeds):
    """How far `first` beats `second` on average, with each deal played from both seats."""
    margins = []
    for seed in seeds:
        for tastes, sign in (((first, second), 1), ((second, first), -1)):
            result = Game(catalog, 2, seed, events=False).play_out([GreedyBot(t) for t in tastes])
            margins.append(sign * (result.players[0].total - result.players[1].total))
    return fmean(margins)


def main(steps=300, seed=0):
    catalog, draw = load(["base"]), random.Random(seed)
    weights, history = asdict(GREEDY), []
    likings = ("explore", "build", "train", "harvest", "refresh")
    for step in range(steps):
        scale = {k: 0.6 if k in likings else BEND * max(abs(w), 0.2) for k, w in weights.items()}
        bend = {k: draw.choice((-1, 1)) * size for k, size in scale.items()}
        up, down = (Taste(**{k: w + s * bend[k] for k, w in weights.items()}) for s in (1, -1))
        gain = margin(catalog, up, down, [draw.getrandbits(32) for _ in range(DEALS)])
        moved = {k: w + RATE * gain * bend[k] for k, w in weights.items()}
        weights = {k: w if k in likings else max(w, 0.05) for k, w in moved.items()}
        history.append(weights)
        if step % 50 == 49:
            late = history[len(history) * 2 // 3 :]
            print({k: round(fmean(w[k] for w in late), 2) for k in weights}, flush=True)


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
