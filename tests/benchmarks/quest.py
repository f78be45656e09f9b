"""How often a player who sets out to ring the bell of drowned_bells does ring it.

Setting out is a goal laid over the pack, which the greedy bot reads like any other.

    python tests/benchmarks/quest.py [GAMES]
"""

import sys
import tempfile
from pathlib import Path

from abdsl.bots.greedy import GreedyBot
from abdsl.checks.validation import load
from abdsl.engine.game import Game
from abdsl.playtest.statistics import wilson

PARTS = ("knows_name", "has_tongue", "has_rope", "rang_bell")


def main(games=100):
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "pack.yaml").write_text("name: questing\nrequires: [drowned_bells]\n")
        goal = " and ".join(f"remembers {part}" for part in PARTS)
        Path(folder, "goal.abd").write_text(f'goal "Ring the bell": {goal}\n')
        questing = load([folder])
    trials = (
        ("set out", questing, 2),
        ("set out", questing, 4),
        ("do not", load(["drowned_bells"]), 2),
    )
    for label, catalog, players in trials:
        rang = 0
        for seed in range(games):
            game = Game(catalog, players, seed, events=False)
            game.play_out([GreedyBot() for _ in range(players)])
            rang += any(
                flag.endswith(PARTS[-1]) for flag in game.view(seed % players + 1).village().flags
            )
        low, high = wilson(rang, games)
        print(
            f"{players} players who {label}: {rang / games:.0%} ring it ({low:.0%} to {high:.0%})"
        )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
