"""How often `balance` would raise a false alarm in the full game, over many fresh seeds.

Each seed's study is held against the mean of all the others. An interval that misses that mean
would have been an alarm, had the card been priced exactly right and had there been no tolerance.

    python tests/benchmarks/false_alarms.py [STUDIES] [GAMES]
"""

import sys
import tempfile
from pathlib import Path
from statistics import fmean

from abdsl.checks.validation import load
from abdsl.playtest.balance.verdicts import study
from abdsl.playtest.batches import Workers
from abdsl.playtest.matches import Match
from abdsl.playtest.statistics import wilson

CARDS = {"bunks": "beds 2", "stall": "income 2", "statue": "points 4", "pond": "stock 3 fish"}


def one_study(catalog, job):
    seed, games = job
    with Workers(catalog, 1) as workers:
        return study(workers, catalog, Match(("greedy",) * 2, seed), games, 0, lambda _: None).cards


def main(studies=200, games=30):
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "cards.abd")
        file.write_text(
            "".join(f'house {id} "{id}":\n  cost 6\n  {x}\n' for id, x in CARDS.items())
        )
        catalog = load([str(file)])
    with Workers(catalog) as workers:
        found = list(workers.map(one_study, ((1000 + seed, games) for seed in range(studies))))
    alarms = 0
    for at, cards in enumerate(found):
        others = zip(*found[:at], *found[at + 1 :], strict=True)
        truths = [fmean(card.effect for card in same if card.forks) for same in others]
        pairs = zip(cards, truths, strict=True)
        alarms += any(c.low is not None and not c.low <= truth <= c.high for c, truth in pairs)
    low, high = wilson(alarms, studies)
    print(f"{alarms} of {studies} studies had a false alarm ({low:.1%} to {high:.1%}); 5% may")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
