"""The campaign is sound, tested, and can be played from end to end."""

import json

from support import ROOT, run_cli

PACK = ROOT / "content/runaway_river"


def test_it_is_sound_and_tidy():
    assert run_cli("validate", PACK, "--strict").status == 0
    assert run_cli("fmt", PACK, "--check").status == 0


def test_its_scenarios_pass_and_run_every_ability():
    run = run_cli("test", PACK, "--coverage")
    assert run.status == 0
    assert "not run: tier" in run.out, "the lines that this test reads have changed"
    assert "not run: ability" not in run.out


def test_bots_play_three_chapters_and_each_replays_alone(tmp_path):
    start, callings = [PACK], []
    for chapter in (1, 2, 3):
        record = tmp_path / f"{chapter}.json"
        options = ("--seats", "greedy,random,random", "--seed", chapter, "--record", record)
        played = run_cli("play", *start, *options, "--format", "json").json
        replayed = run_cli("replay", record, "--format", "json").json
        assert played["finished"] and played["chapter"] == chapter
        assert replayed["players"] == played["players"]
        if carried := json.loads(record.read_text(encoding="utf-8"))["carried"]:
            callings.append([_calling(seat) for seat in carried["seats"]])
        start = ["--after", record]
    assert callings[0] == callings[1] and len(set(callings[0])) == 3


def _calling(seat):
    names = {"dowsers", "beavers", "washerwomen", "water_company", "bargees"}
    (calling,) = names & {kept["card"].split(".")[1] for kept in seat["cards"]}
    return calling
