"""This greedy bot beside that of an earlier release: who wins, and who plays more games a second.

The release runs in a process of its own, through its public API alone. For strength, it follows
each game move by move and is asked for the moves of its seat. For speed, the two take turns at
playing whole games on the same seeds, and CPU time is compared.

    python tests/benchmarks/against_release.py RELEASE_PYTHON [PACK] [DUELS] [TIMED_GAMES]

PACK is a folder that both versions can read; without it, each uses its own `base`.
"""

import json
import subprocess
import sys
import time

import abdsl

BOUT = 10


def timed(catalog, seeds, name):
    """The CPU seconds that two such bots take over some games."""
    start = time.process_time()
    for seed in seeds:
        bots = [abdsl.make_bot(name, 2 * seed), abdsl.make_bot(name, 2 * seed + 1)]
        abdsl.Game(catalog, 2, seed, events=False).play_out(bots)
    return time.process_time() - start


def next_move(game, bot):
    """The bot's move in the notation, without making it."""
    trial = game.copy()
    view, told = trial.view(trial.seat), len(trial.events)
    while len(trial.events) == told:
        trial.apply(bot.choose(view, trial.steps))
    return trial.events[told].move


def habits(catalog, games):
    """Of greedy players: the share who harvest in vain in the last round, and refreshes a game.

    A harvest is in vain if its kind of good has no place on the track at the end.
    """
    wasteful = refreshes = 0
    for seed in range(games):
        game, bot = abdsl.Game(catalog, 2, seed), abdsl.make_bot("greedy")
        harvested = {1: set(), 2: set()}
        while (seat := game.seat) is not None:
            move, view = next_move(game, bot), game.view(seat)
            refreshes += move.startswith("refresh")
            if move.startswith("harvest") and view.round == catalog.rules.rounds:
                harvested[seat] |= {x for x in catalog.goods() if f" {x.split('.')[1]} " in move}
            game.play(move)
        wasteful += sum(
            not x <= {*dict(game.state.players[at].track)} for at, x in harvested.items()
        )
    return wasteful / games / 2, refreshes / games


def serve(pack):
    """The release's side: answer each line of standard input with one of standard output."""
    catalog, bot = abdsl.load(pack), abdsl.make_bot("greedy")
    for line in sys.stdin:
        request = json.loads(line)
        if "time" in request:
            print(json.dumps(timed(catalog, *request["time"])), flush=True)
            continue
        if "habits" in request:
            print(json.dumps(habits(catalog, request["habits"])), flush=True)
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


def main(python, pack="base", games="600", timed_games="500"):
    from abdsl.playtest.statistics import wilson

    catalog, games = abdsl.load(pack), int(games)
    abdsl.make_bot("greedy")  # neither side's imports are timed
    command = [python, "-I", __file__, "--serve", pack]
    with subprocess.Popen(
        command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True
    ) as peer:

        def ask(request):
            print(json.dumps(request), file=peer.stdin, flush=True)
            return json.loads(peer.stdout.readline())

        for name in ("greedy", "random"):
            ours = theirs = 0
            for first in range(0, int(timed_games), BOUT):  # from a cold start, as `simulate` has
                bout = list(range(first, first + BOUT)), name
                ours, theirs = ours + timed(catalog, *bout), theirs + ask({"time": bout})
            count = first + BOUT
            print(f"{name} games a CPU second: {count / ours:.1f} against", end=" ")
            print(f"{count / theirs:.1f}, {theirs / ours:.2f} times as many", flush=True)
        if not games:
            return
        for who, (waste, refreshes) in (
            ("now", habits(catalog, games // 3)),
            ("in the release", ask({"habits": games // 3})),
        ):
            print(f"{who}, {waste:.1%} of players harvest in vain in the last round", end="")
            print(f", and a game has {refreshes:.2f} refreshes", flush=True)
        results = [duel(catalog, ask, 10**6 + at // 2, at % 2 + 1) for at in range(games)]
    wins, leads = map(sum, zip(*results, strict=True))
    low, high = wilson(wins, games)
    print(f"wins {wins / games:.1%} of {games} games ({low:.1%} to {high:.1%})", end="")
    print(f", by {leads / games:+.1f} points")


if __name__ == "__main__":
    serve(sys.argv[2]) if sys.argv[1] == "--serve" else main(*sys.argv[1:])
