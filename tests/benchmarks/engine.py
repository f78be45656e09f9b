"""Decisions per CPU second in random play, beside Catanatron.

    python -m venv /tmp/peer && /tmp/peer/bin/pip install catanatron==3.2.1
    python tests/benchmarks/engine.py /tmp/peer/bin/python

The two take turns in short bouts, so that a busy machine slows both alike.
"""

import argparse
import resource
import statistics
import subprocess
import time

import abdsl

# Every action that Catanatron applies is counted, even where it was the only one. For abdsl only
# whole moves with more than one way count, however many steps they take.
PEER = """
import sys, time
from catanatron import Color, Game, RandomPlayer
seed = 0
for line in sys.stdin:
    start, actions, games = time.process_time(), 0, 0
    while time.process_time() - start < float(line):
        seed += 1
        game = Game([RandomPlayer(colour) for colour in Color], seed=seed)
        game.play()
        actions, games = actions + len(game.state.actions), games + 1
    spent = time.process_time() - start
    print(actions / spent, games / spent, flush=True)
"""


def bout(catalog, bot, players, seconds, seeds):
    """Decisions and games per CPU second, setup and scoring included."""
    start, decisions, games = time.process_time(), 0, 0
    while time.process_time() - start < seconds:
        seed = next(seeds)
        bots = [abdsl.make_bot(bot, seed * players + seat) for seat in range(players)]
        decisions += abdsl.Game(catalog, players, seed, events=False).play_out(bots).decisions
        games += 1
    spent = time.process_time() - start
    return decisions / spent, games / spent


def steps_per_decision(catalog):
    steps = decisions = 0
    for seed in range(100):
        game, bot = abdsl.Game(catalog, 4, seed, events=False), abdsl.make_bot("random", seed)
        while game.seat is not None:
            steps += len(game.steps) > 1
            game.apply(bot.choose(game.view(game.seat), game.steps))
        decisions += game.result.decisions
    return steps / decisions


def peak_mib():
    return resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("peer", help="a Python that has catanatron 3.2.1")
    parser.add_argument("--bouts", type=int, default=41)
    parser.add_argument("--seconds", type=float, default=1.0)
    options = parser.parse_args()
    catalog, seeds = abdsl.load("base"), iter(range(10**9))
    ours, theirs, memory = [], [], []
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([options.peer, "-c", PEER], **pipes) as peer:
        for _ in range(options.bouts):
            print(options.seconds, file=peer.stdin, flush=True)
            theirs.append(tuple(map(float, peer.stdout.readline().split())))
            ours.append(bout(catalog, "random", 4, options.seconds, seeds))
            memory.append((next(seeds), peak_mib()))
    for name, bouts in (("Catanatron", theirs), ("abdsl", ours)):
        decisions, games = map(statistics.median, zip(*bouts, strict=True))
        print(f"{name:11} 4 x random  {decisions:8,.0f} decisions/s  {games:7.1f} games/s")
    ratios = [a[0] / b[0] for a, b in zip(ours, theirs, strict=True)]
    print(f"ratio: median {statistics.median(ratios):.2f}, {min(ratios):.2f} to {max(ratios):.2f}")
    for games, mib in (memory[len(memory) // 2], memory[-1]):
        print(f"peak memory after {games:,} games: {mib:.1f} MiB")
    steps = steps_per_decision(catalog)
    print(f"a decision takes {steps:.1f} steps that had an alternative")
    print(f"ratio if each of those counts: {statistics.median(ratios) * steps:.2f}")
    for bot, seconds in (("random", 2), ("greedy", 4), ("search", 20)):
        for players in (2, 4):
            decisions, games = bout(catalog, bot, players, seconds, seeds)
            print(f"{players} x {bot:7} {decisions:8,.0f} decisions/s  {games:7.2f} games/s")


if __name__ == "__main__":
    main()
