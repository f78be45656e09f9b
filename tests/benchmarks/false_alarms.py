"""How often `balance` is wrong, with the noise of real games and its real stopping rule.

Four houses are forked in many games of `base`. Studies are then made by drawing from those games,
with each card's gains moved so that its true effect is known: 0, where any alarm is false, and just
over the tolerance, where `fair` is false.

    python tests/benchmarks/false_alarms.py [STUDIES] [GAMES]
"""

import sys
import tempfile
from pathlib import Path
from random import Random
from statistics import fmean

from abdsl.checks.validation import load
from abdsl.playtest.balance.entries import Entry
from abdsl.playtest.balance.evidence import Clustered
from abdsl.playtest.balance.forks import Plan, fork_games
from abdsl.playtest.balance.survey import survey
from abdsl.playtest.balance.trials import peers_of
from abdsl.playtest.balance.verdicts import Judge
from abdsl.playtest.batches import Workers
from abdsl.playtest.matches import Match
from abdsl.playtest.statistics import wilson

CARDS = {"bunks": "beds 2", "stall": "income 2", "statue": "points 4", "pond": "stock 3 fish"}
IN_A_STUDY, WAVE, WAVES, TOLERANCE = 20, 25, 12, 2


def real_gains(games):
    """For each card, its gains in each game, less their mean."""
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "cards.abd")
        file.write_text(
            "".join(f'house {id} "{id}":\n  cost 6\n  {x}\n' for id, x in CARDS.items())
        )
        catalog = load([str(file)])
    ours, match = [f"cards.{id}" for id in CARDS], Match(("greedy",) * 2, 0)
    peers = peers_of(catalog, ours)
    with Workers(catalog, 1) as workers:
        seen = survey(workers, match, frozenset(ours), [*ours, *peers])

    def terms(keys):
        entries = (Entry(key, catalog.cards[key].cost) for key in keys)
        return {entry: seen.terms(catalog, entry) for entry in entries}

    plan = Plan(match, seen.withheld, terms(ours), terms(peers), {}, frozenset())
    forked = fork_games(catalog, (plan, range(games)))
    for entry in plan.entries:
        groups = [[fork.gain for fork in game.forks if fork.entry == entry] for game in forked]
        mean = fmean(gain for group in groups for gain in group)
        yield [[gain - mean for gain in group] for group in groups]


def judged(groups, truth, tolerance, draw):
    """The verdict on one card, and whether its interval holds the truth."""
    judge, gain = Judge(tolerance, IN_A_STUDY), Clustered()
    for _ in range(WAVES):
        for group in draw.choices(groups, k=WAVE):
            gain.add([each + truth for each in group])
        judge.consider(gain, TOLERANCE / 3.5)
        if judge.is_closed:
            break
    judge.close(gain)
    low, high = gain.interval(judge.level)
    return judge.verdict, low <= truth <= high


def say(what, count, trials, promised):
    low, high = wilson(count, trials)
    print(f"{what}: {count / trials:.1%} of {trials:,} ({low:.1%} to {high:.1%}); {promised} may")


def main(studies=400, games=250):
    cards, draw = list(real_gains(games)), Random(0)
    pack = cards * (IN_A_STUDY // len(cards))
    for tolerance in (TOLERANCE, 0):
        found = [[judged(card, 0, tolerance, draw) for card in pack] for _ in range(studies)]
        alarms = sum(any(x in ("strong", "weak") for x, _ in study) for study in found)
        say(f"studies with a false alarm, at a tolerance of {tolerance}", alarms, studies, "5%")
    edge = [judged(x, TOLERANCE + 0.01, TOLERANCE, draw) for _ in range(studies) for x in cards]
    say(
        "cards just over the tolerance called fair",
        sum(x == "fair" for x, _ in edge),
        len(edge),
        "5%",
    )
    say("of their intervals, those that miss", sum(not x for _, x in edge), len(edge), "10%")


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
