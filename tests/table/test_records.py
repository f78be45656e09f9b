"""Records: saving, resuming, replaying, and all that can be wrong with one."""

import hashlib
import json
import os
import random
import shutil
import signal
import threading
from pathlib import Path

import pytest
from table.seats import HAMLET, game_in, moves_in, play, typing

from abdsl.engine.state.chance import SeededChance
from abdsl.records.recording import Recording
from support import run_cli, write

# Never edit or regenerate these: each stands for files that users have kept.
FINISHED = Path(__file__).with_name("records") / "version-1-finished.json"
UNFINISHED = FINISHED.with_name("version-1-unfinished.json")


@pytest.fixture
def record(tmp_path):
    return tmp_path / "game.json"


def replay(path):
    return run_cli("replay", path, "--format", "json")


def test_a_finished_record_of_version_1_opens_for_ever():
    result = replay(FINISHED).json
    assert (result["rounds"], result["decisions"], result["winners"]) == (2, 30, [3])
    assert [tuple(score.values()) for score in result["players"]] == [
        (1, 8, 1, 2, 5, 0),
        (2, 7, 0, 2, 5, 0),
        (3, 8, 1, 2, 5, 0),
    ]


def test_an_unfinished_record_of_version_1_goes_on_for_ever(record):
    shutil.copy(UNFINISHED, record)
    run = typing(["1"] * 60, "play", "--resume", record)
    assert "A toad looks up." in run.out.split("p1> ")[0] and "Final scores" in run.out
    assert moves_in(record)[: len(moves_in(UNFINISHED))] == moves_in(UNFINISHED)


def test_a_replay_needs_neither_the_packs_nor_the_generator_nor_the_default_rules(
    record, tmp_path, monkeypatch
):
    pack = shutil.copytree(HAMLET, tmp_path / "private" / "hamlet")
    options = ("--seats", "greedy,random,greedy", "--record", record, "--format", "json")
    played = play([], *options, pack=pack).json
    assert played.pop("record") == str(record) and "private" not in record.read_text()

    source = pack / "hamlet.abd"
    source.write_text(source.read_text().replace("41 coins", "1 coin"))
    assert replay(record).json == played
    shutil.rmtree(pack)
    monkeypatch.setattr(SeededChance, "die", lambda *_: 1)
    monkeypatch.setattr(SeededChance, "order", lambda _, pile, cards: range(len(cards)))
    rules = json.loads(record.read_text())["rules"] | {"starting_coins": 0, "building_points": 9}
    monkeypatch.setattr("abdsl.records.record_packs.default_rules", lambda: rules)
    assert replay(record).json == played


def test_a_replay_tells_the_game_and_with_stories_its_prose():
    plain, full = run_cli("replay", FINISHED).out, run_cli("replay", FINISHED, "--stories").out
    assert "── Round 2" in plain and "p1 explored with" in plain and "Final scores" in plain
    assert "rope bridge" in full and "rope bridge" not in plain


@pytest.mark.parametrize("bot", ["random", "greedy", "search:40"])
def test_a_game_stopped_after_every_move_is_the_same_game(record, tmp_path, bot):
    lines = ["2", "all", "1", "1", *["1"] * 30]
    play(lines, "--seats", f"human,{bot}", "--record", tmp_path / "whole.json")
    play([], "--seats", f"human,{bot}", "--record", record)
    for move in moves_in(tmp_path / "whole.json"):
        if move.startswith("p1"):
            typing([move], "play", "--resume", record)
    assert game_in(record) == game_in(tmp_path / "whole.json")


def test_bots_can_finish_a_game_in_a_copy(record):
    before = UNFINISHED.read_bytes()
    options = ("--resume", UNFINISHED, "--record", record, "--format", "json")
    run = run_cli("play", *options, "--seats", "greedy,greedy,random")
    assert run.json["finished"] and replay(record).json["players"] == run.json["players"]
    assert UNFINISHED.read_bytes() == before
    assert "has 3 seats" in run_cli("play", *options, "--seats", "human").json["error"]


def test_a_record_that_is_cut_back_by_hand_branches_from_there(record):
    document = json.loads(FINISHED.read_text(encoding="utf-8"))
    record.write_text(json.dumps(document | {"moves": document["moves"][:4], "totals": None}))
    typing(["labor scout"], "play", "--resume", record)
    assert moves_in(record)[:5] == [*document["moves"][:4], "p1 labor scout"]


def test_ctrl_c_in_the_middle_of_a_move_waits_until_it_is_saved(record, monkeypatch):
    roll = SeededChance.die

    def interrupted(*arguments):
        signal.raise_signal(signal.SIGINT)
        return roll(*arguments)

    monkeypatch.setattr(SeededChance, "die", interrupted)
    run = play(["explore scout, scribe", "1"], "--record", record, "--format", "json")
    assert run.status == 130 and run.json["decisions"] == 1
    assert moves_in(record) == ["p1 explore scout, scribe"] and replay(record).status == 0


def test_games_that_begin_together_have_a_file_each(games):
    play(["pass"], "--seats", "human,human")
    play(["labor scout"], "--seats", "human,human")
    assert sorted(map(moves_in, games.iterdir())) == [["p1 labor scout"], ["p1 pass"]]


def test_a_new_game_replaces_neither_other_files_nor_an_unfinished_game(record, games):
    record.write_text("my notes")
    run = play([], "--record", record)
    assert run.status == 2 and "not a game record" in run.err and record.read_text() == "my notes"

    shutil.copy(UNFINISHED, record)
    run = play([], "--record", record)
    (kept,) = games.iterdir()
    assert str(kept) in run.err and kept.read_bytes() == UNFINISHED.read_bytes()


def test_a_place_that_cannot_be_written(tmp_path):
    write(tmp_path, {"data": "a file where a folder should be"})
    assert play([], "--record", tmp_path / "data" / "game.json").status == 2
    assert play([], "--record", tmp_path).status == 2
    run = play(["pass"] * 2)
    assert run.status == 0 and "not saved" in run.err and "Final scores" in run.out


def test_a_disk_that_fails_for_a_while_costs_no_move(record, monkeypatch):
    save, calls = Recording.save, iter(range(1000))

    def flaky(recording, path):
        if next(calls) in (1, 2):
            raise OSError(28, "No space left on device")
        save(recording, path)

    monkeypatch.setattr(Recording, "save", flaky)
    run = play(["pass", "labor scout"], "--record", record, "--seats", "human,human")
    assert run.status == 0 and run.err.count("No space left") == 1
    assert moves_in(record) == ["p1 pass", "p2 labor scout"]


def test_a_pipe_gets_the_record_once(tmp_path):
    os.mkfifo(pipe := tmp_path / "pipe")
    received = []
    reader = threading.Thread(target=lambda: received.append(pipe.read_bytes()), daemon=True)
    reader.start()
    play([], "--seats", "random,random", "--record", pipe)
    reader.join(60)
    assert json.loads(received[0])["totals"] is not None


def sealed(document):
    content = json.dumps({key: document[key] for key in ("rules", "packs")}, sort_keys=True)
    document["checksum"] = hashlib.sha256(content.encode()).hexdigest()


def rewritten(old, new, seal=True):
    def change(document):
        files = document["packs"][0]["files"]
        assert old in files["hamlet.abd"]
        files["hamlet.abd"] = files["hamlet.abd"].replace(old, new)
        if seal:
            sealed(document)

    return change


DAMAGE = {
    "has no version number": lambda d: d.update(version="one"),
    "install a newer one": lambda d: d.update(version=3),
    "is not a game record": lambda d: d.update(format="other"),
    "`moves` is missing": lambda d: d.pop("moves"),
    "`packs[0].files` is missing": lambda d: d["packs"][0].pop("files"),
    "`seed` does not have the form": lambda d: d.update(seed=1.0),
    "`seats` does not have the form": lambda d: d.update(seats=[]),
    "`moves[1]` does not have the form": lambda d: d["moves"].insert(1, 7),
    "does not have the form": lambda d: d["dice"].update({"p1 cave": [7]}),
    "players, not 9": lambda d: d.update(seats=["human"] * 9),
    "move 1, `p1 dance`, is illegal": lambda d: d["moves"].insert(0, "p1 dance"),
    "waiting for p1": lambda d: d["moves"].insert(0, "p2 pass"),
    "the game is over": lambda d: d["moves"].append("p1 pass"),
    "do not lead to the final scores": lambda d: d["moves"].pop(),
    "final scores that it gives": lambda d: d["totals"].append(1),
    "lacks a die": lambda d: d["dice"].clear(),
    "pile `houses` does not hold": lambda d: d["piles"]["houses"].pop(),
    "no scenario `Lost`": lambda d: d.update(scenario={"pack": "hamlet", "name": "Lost"}),
    "not those that were saved": rewritten("41 coins", "42 coins", seal=False),
    "hamlet/hamlet.abd:": rewritten("gain 41 coins", "gian 41 coins"),
    "in its rules": lambda d: (d["rules"].update(rounds=-1), sealed(d)),
    "lacks the pack `base`": lambda d: (d["packs"][0].update(requires=["base"]), sealed(d)),
    "twice": lambda d: (d["packs"].append(d["packs"][0]), sealed(d)),
    "pack.yaml": lambda d: (d["packs"][0].update(manifest="name: [x"), sealed(d)),
}


@pytest.mark.parametrize("why", DAMAGE)
def test_a_damaged_record_gets_a_clear_error_and_is_left_alone(record, why):
    document = json.loads(FINISHED.read_text(encoding="utf-8"))
    DAMAGE[why](document)
    record.write_text(text := json.dumps(document))
    for run in (replay(record), typing([], "play", "--resume", record, "--format", "json")):
        assert run.status == 1 and why in run.json["error"] and str(record) in run.err
    assert record.read_text() == text


@pytest.mark.parametrize(
    ("content", "why"),
    [
        (b"", "is not a game record"),
        (b"[]", "is not a game record"),
        (b"\x89PNG\xff\x00", "is not a game record"),
        (b'{"format": "abdsl record", "x": ' + b"[" * 100_000, "cut short or garbled"),
        (b'{"format": "abdsl record", "x": "\\ud800"}', "cut short or garbled"),
        (b'{"format": "abdsl record",\n "version": 1,\n "mo', "garbled at line 3"),
    ],
    ids=["empty", "a list", "a picture", "deep", "half a character", "cut"],
)
def test_what_is_no_record_at_all(record, content, why):
    record.write_bytes(content)
    run = replay(record)
    assert run.status == 1 and why in run.json["error"]


def test_no_flipped_or_lost_byte_gives_a_traceback_or_another_result(record):
    whole, chance, true = FINISHED.read_bytes(), random.Random(0), replay(FINISHED).json
    for _ in range(40):
        at = chance.randrange(whole.index(b'"packs"'))
        record.write_bytes(whole[:at] + chance.choice([b"", b"1", b"x", b'"']) + whole[at + 1 :])
        run = replay(record)
        totals = [score["total"] for score in run.json.get("players", ())]
        assert run.status == 1 or totals == [score["total"] for score in true["players"]]


def test_a_strangers_record_cannot_command_the_terminal(record):
    document = json.loads(FINISHED.read_text(encoding="utf-8"))
    document["seats"][0] = "\x1b[2J[red]\x07"
    record.write_text(json.dumps(document))
    shown = run_cli("replay", record)
    assert "\ufffd[2J[red]\ufffd" in shown.out
    document["moves"][0] = "p1 \x1b]0;title\x07"
    record.write_text(json.dumps(document))
    refused = run_cli("replay", record)
    assert refused.status == 1 and not {"\x1b", "\x07"} & set(shown.out + refused.err)
