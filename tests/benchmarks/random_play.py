"""Random play on a release's base pack, by that release and by the working tree.

    git worktree add /tmp/old RELEASE && python -m venv /tmp/old/venv
    /tmp/old/venv/bin/pip install /tmp/old
    python tests/benchmarks/random_play.py /tmp/old/venv/bin/python /tmp/old/content/base

The two take turns over the same seeds, and are timed in CPU seconds. Exits with 1 if any seeded
game differs by a single move.
"""

import argparse
import json
import statistics
import subprocess
import sys

PLAYER = """
import hashlib, json, sys, time
import abdsl
catalog = abdsl.load(sys.argv[1])

def play(seed, events):
    players = 2 + seed % 3
    game = abdsl.Game(catalog, players, seed, events=events)
    game.play_out([abdsl.make_bot("random", seed * 4 + seat) for seat in range(players)])
    return game

def digest(game):
    moves = [(x.seat, x.move) for x in game.events if type(x).__name__ == "Moved"]
    assert moves
    totals = [x.total for x in game.result.players]
    return hashlib.sha256(repr((moves, totals)).encode()).hexdigest()

for line in sys.stdin:
    what, first, last = line.split()
    seeds, start = range(int(first), int(last)), time.process_time()
    if what == "moves":
        print(json.dumps([digest(play(seed, True)) for seed in seeds]), flush=True)
    else:
        for seed in seeds:
            play(seed, False)
        print(time.process_time() - start, flush=True)
"""


def started(python, pack):
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    return subprocess.Popen([python, "-P", "-c", PLAYER, pack], **pipes)


def ask(player, what, first, last):
    print(what, first, last, file=player.stdin, flush=True)
    return json.loads(player.stdout.readline())


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("release", help="a Python that has the release installed")
    parser.add_argument("pack", help="the release's base pack")
    parser.add_argument("--bouts", type=int, default=161)
    parser.add_argument("--games", type=int, default=15, help="in each bout")
    parser.add_argument("--compared", type=int, default=1000, help="games compared move by move")
    options = parser.parse_args()
    with (
        started(options.release, options.pack) as old,
        started(sys.executable, options.pack) as new,
    ):
        before, now = (ask(each, "moves", 0, options.compared) for each in (old, new))
        different = [
            seed for seed, pair in enumerate(zip(before, now, strict=True)) if len(set(pair)) > 1
        ]
        ratios = []
        for bout in range(options.bouts):
            seeds = bout * options.games, (bout + 1) * options.games
            spent = {each: ask(each, "time", *seeds) for each in (old, new)[:: (-1) ** bout]}
            ratios.append(spent[new] / spent[old])
    print(
        f"{options.compared - len(different)} of {options.compared} games are move for move alike"
    )
    low, middle, high = statistics.quantiles(ratios)
    print(
        f"CPU time, now over the release: median {middle:.2f}, quartiles {low:.2f} and {high:.2f}"
    )
    sys.exit(f"these seeds differ: {different[:10]}" if different else 0)


if __name__ == "__main__":
    main()
