"""This greedy bot beside that of an earlier release: who wins, and who plays more games a second.

The release runs in a process of its own, through its public API alone. For strength, it follows
each game move by move and is asked for the moves of its seat. For speed, the two take turns at
playing whole games on the same seeds, and CPU time is compared.

    python tests/benchmarks/against_release.py RELEASE_PYTHON [PACK] [GAMES]

PACK is a folder that both versions can read; without it, each uses its own `base`.
"""

import json
import subprocess
import sys
import time

import abdsl

BOUT = 20


def timed(catalog, seeds):
    """The CPU seconds that two greedy bots take over some games."""
    start = time.process_time()
    for seed in seeds:
        bots = [abdsl.make_bot("greedy"), abdsl.make_bot("greedy")]
        abdsl.Game(catalog, 2, seed, events=False).play_out(bots)
    return time.process_time() - start


def next_move(game, bot):
    """The bot's move in the notation, without making it."""
    trial = game.copy()
    view, told = trial.view(trial.seat), len(trial.events)
    while len(trial.events) == told:
        trial.apply(bot.choose(view, trial.steps))
    return trial.events[told].move


def serve(pack):
    """The release's side: answer each line of standard input with one of standard output."""
    catalog, bot = abdsl.load(pack), abdsl.make_bot("greedy")
    for line in sys.stdin:
        request = json.loads(line)
        if "time" in request:
            print(json.dumps(timed(catalog, request["time"])), flush=True)
            continue
        if "seed" in request:
            game = abdsl.Game(catalog, 2, request["seed"])
        for move in request["moves"]:
            game.play(move)
        print(json.dumps([game.view(1).village().score, next_move(game, bot)]), flush=True)


def duel(catalog, ask, seed, seat):
    """One game with this version's bot in `seat`. Its share of the win, and its lead."""
    game, bot = abdsl.Game(catalog, 2, seed), abdsl.make_bot("greedy")
    request = {"seed": seed, "moves": []}
    while game.result is None:
        if game.seat == seat:
            move = next_move(game, bot)
        else:
            score, move = ask(request)
            if score != game.view(1).village().score:
                sys.exit(f"the two versions play seed {seed} differently; give them one PACK")
            request = {"moves": []}
        game.play(move)
        request["moves"].append(move)
    winners, scores = game.result.winners, [each.total for each in game.result.players]
    return (seat in winners) / len(winners), scores[seat - 1] - scores[2 - seat]


def main(python, pack="base", games="600"):
    from abdsl.playtest.statistics import wilson

    catalog, games = abdsl.load(pack), int(games)
    command = [python, "-I", __file__, "--serve", pack]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as peer:

        def ask(request):
            print(json.dumps(request), file=peer.stdin, flush=True)
            return json.loads(peer.stdout.readline())

        ours = theirs = 0
        for first in range(0, min(games, 300), BOUT):  # from a cold start, as `simulate` has
            seeds = list(range(first, first + BOUT))
            ours, theirs = ours + timed(catalog, seeds), theirs + ask({"time": seeds})
        count = first + BOUT
        print(f"games a CPU second: {count / ours:.1f} against {count / theirs:.1f}", end="")
        print(f", {theirs / ours:.2f} times as many", flush=True)
        results = [duel(catalog, ask, 10**6 + at // 2, at % 2 + 1) for at in range(games)]
    wins, leads = map(sum, zip(*results, strict=True))
    low, high = wilson(wins, games)
    print(f"wins {wins / games:.1%} of {games} games ({low:.1%} to {high:.1%})", end="")
    print(f", by {leads / games:+.1f} points")


if __name__ == "__main__":
    serve(sys.argv[2]) if sys.argv[1] == "--serve" else main(*sys.argv[1:])
