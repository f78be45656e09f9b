"""`abdsl simulate`."""

import os
import subprocess
import sys

import pytest

from abdsl import Game, load
from abdsl.engine.state.events import ExplorationEnded
from abdsl.playtest.matches import Match
from support import run_cli, write

SMALL_BASE = {
    "pack.yaml": "name: base\n",
    "all.abd": """
        good fish "Fish"
        starting house hut "Hut":
          beds 3
        starting villager hand "Hand":
          copies 3
          skills hammer
        house pond "Pond":
          cost 2
          copies 6
          stock 1 fish renewing
        star house palace "Palace":
          cost 900
        cave hole:
          copies 4
          1-6: nook
        paragraph nook:
          remember been
          if coins > 900: goto vault
          explore 3: gain 1 fish
        paragraph vault:
          if remembers been: succeed
          fail
    """,
}


@pytest.fixture
def pack(tmp_path):
    return write(tmp_path / "small", SMALL_BASE)


def simulate(pack, *more):
    return run_cli("simulate", pack, "--seats", "random,random", "--format", "json", *more)


def test_the_report_adds_up(pack):
    report = simulate(pack, "--games", 60, "--jobs", 1).json
    assert (report["games"], report["failed"]) == (60, 0)
    for side in (report["entrants"], report["seats"]):
        assert sum(each["win_rate"] for each in side) == pytest.approx(1)
        assert all(each["low"] < each["win_rate"] < each["high"] for each in side)
    for entrant in report["entrants"]:
        assert sum(entrant["sources"].values()) == pytest.approx(entrant["mean_score"])
        assert entrant["actions"]["build"] == pytest.approx(entrant["sources"]["buildings"] - 1)
        assert entrant["actions"]["train"] == 0
    assert [each["id"] for each in report["never_seen"]] == ["palace", "vault"]
    assert report["flags"][0]["games"] == report["paragraphs"][0]["games"] > 0


def test_seats_rotate_so_a_seats_advantage_is_no_entrants(pack):
    write(
        pack, {"unfair.abd": 'rule unfair "Unfair":\n  at setup if coins == 8: gain 500 points\n'}
    )
    report = simulate(pack, "--games", 20, "--jobs", 1).json
    assert [each["win_rate"] for each in report["seats"]] == [0, 1]
    assert [each["win_rate"] for each in report["entrants"]] == [0.5, 0.5]


def test_a_shared_win_is_split(pack):
    files = {
        "pack.yaml": "name: base\n",
        "all.abd": """
            starting villager hand "Hand"
            rule bare "Bare":
              at game end: lose all coins
        """,
    }
    report = simulate(write(pack, files), "--games", 3, "--jobs", 1).json
    assert [each["win_rate"] for each in report["entrants"]] == [0.5, 0.5]


def test_neither_workers_nor_the_hash_seed_change_the_result(pack):
    arguments = ["simulate", str(pack), "--seats", "random,greedy", "--games", "24"]
    arguments += ["--format", "json"]
    pooled = subprocess.check_output(
        [sys.executable, "-m", "abdsl_cli", *arguments, "--jobs", "3"],
        env=os.environ | {"PYTHONHASHSEED": "77"},
        text=True,
    )
    assert pooled == run_cli(*arguments, "--jobs", 1).out
    assert pooled != run_cli(*arguments, "--jobs", 1, "--seed", 1).out


def test_a_game_that_fails_is_counted_and_its_record_fails_the_same_way(pack, tmp_path):
    whirl = """
        cave eddy:
          1-5: nook
          6: whirl
        paragraph whirl:
          if round > 9: fail
          goto whirl
    """
    write(pack, {"whirl.abd": whirl})
    run = simulate(pack, "--games", 30, "--jobs", 1, "--failures", tmp_path / "failed")
    report = run.json
    assert run.status == 1
    assert 0 < report["failed"] == len(report["failures"]) < report["games"] == 30
    assert "100,000 steps" in report["failures"][0]["reason"]
    replay = run_cli("replay", report["failures"][0]["record"])
    assert replay.status == 1
    assert "100,000 steps" in replay.out + replay.err


def test_the_text_report(pack):
    out = run_cli("simulate", pack, "--seats", "random,random", "--games", 1, "--jobs", 1).out
    assert out.startswith("1 bot game")
    assert "Never seen: palace" in out
    assert max(map(len, out.splitlines())) <= 80


@pytest.mark.parametrize(
    ("seats", "message"),
    [
        ("random,gredy", "did you mean `greedy`?"),
        ("random", "these rules are for 2, 3 or 4 players, not 1"),
        ("human,random", "there is no bot named `human`"),
    ],
)
def test_wrong_seats_are_a_wrong_call(pack, seats, message):
    run = run_cli("simulate", pack, "--seats", seats)
    assert run.status == 2
    assert message in run.err


@pytest.mark.parametrize("games", [1, 17, 5000])
def test_batches_cover_every_game_once(games):
    numbers = [n for _, batch in Match(("random",) * 2, 0).batches(games) for n in batch]
    assert numbers == list(range(games))


GUILDS = """
    deck guilds "Guilds"
    lasting resource fame "Fame"
    rule choose "Choose":
      at setup if chapter == 1: draw 1 from guilds
      at setup: gain 1 fame
      points 100 per fame
    card kings "Kings":
      in guilds
      points 500
      at game end: keep this for the next game
    card paupers "Paupers":
      in guilds
      when drawn: discard this
"""


def test_the_holders_of_each_card_get_a_win_rate_even_if_they_let_it_go(pack):
    write(pack, {"guilds.abd": GUILDS})
    report = simulate(pack, "--games", 20, "--jobs", 1).json
    (deck,) = report["decks"]
    kings, paupers = deck["cards"]
    assert (kings["holders"], kings["win_rate"], kings["high"]) == (20, 1, 1)
    assert (paupers["holders"], paupers["win_rate"]) == (20, 0)
    assert 0.8 < kings["low"] < 0.9
    assert "kings" not in report["entrants"][0]["actions"]


def test_a_campaign_carries_things_over_and_its_games_count_as_one_trial(pack):
    write(pack, {"guilds.abd": GUILDS})
    report = simulate(pack, "--games", 20, "--chapters", 3, "--jobs", 1).json
    assert (report["games"], report["chapters"]) == (60, 3)
    first, second, third = (each["mean_score"] for each in report["by_chapter"])
    assert second - first == pytest.approx(100, abs=10) == third - second
    kings = report["decks"][0]["cards"][0]
    assert kings["holders"] == 60
    assert 0.8 < kings["low"] < 0.9
    text = run_cli("simulate", pack, "--games", 2, "--chapters", 2, "--jobs", 1).out
    assert "campaigns of 2 chapters" in text and "holders of guilds" in text


def test_exploring_is_counted_as_the_log_tells_it(pack):
    catalog = load(pack)
    match, ended = Match(("random", "random"), 0), []
    for number in range(20):
        game = Game(catalog, 2, match.seed_of(number))
        game.play_out(match.bots(number))
        ended += [event.success for event in game.events if isinstance(event, ExplorationEnded)]
    exploring = simulate(pack, "--games", 20, "--jobs", 1).json["exploring"]
    assert 0 < exploring["success_rate"] == pytest.approx(sum(ended) / len(ended)) != 1
    assert exploring["explorations"] == len(ended) / 40
    assert (exploring["caves_won"], exploring["caves_built_on"]) == (sum(ended) / 40, 0)
