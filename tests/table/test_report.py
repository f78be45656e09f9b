"""`abdsl report`."""

import json
import os
import shlex
import shutil
from pathlib import Path

import pytest
from table.seats import HAMLET, moves_in, typing
from table.sitting import sit

import abdsl
from support import run_cli

VERSION_1 = Path(__file__).with_name("records") / "version-1-finished.json"
NASTY = "<script>alert(1)</script> {{7*7}} \x1b[2J\n::error::x"


def finish(session):
    while session.seat:
        if session.waits_for_bot:
            session.move_bot()
        else:
            session.play("pass" if session.question == "turn" else "done")
    return session


def save(path, session):
    path.parent.mkdir(exist_ok=True)
    path.write_text(session.record(), encoding="utf-8")


def report(*arguments):
    return run_cli("report", *arguments, "--format", "json").json


@pytest.fixture
def inbox(tmp_path):
    ticks = iter(range(0, 10**6, 60))
    ana = sit(names=["Ana", NASTY], clock=ticks.__next__, moves=["build crypt with builder"])
    ana.note(1, "Too cheap", "hamlet.crypt")
    save(tmp_path / "in" / "ana at first.json", ana)
    for move in ["explore scout, scribe", "choose 2"]:
        ana.play(move)
    ana.undo()
    ana.note(2, NASTY, ana.in_hand())
    ana.play("choose 1")
    finish(ana).rate(1, 4)
    save(tmp_path / "in" / "ana's game.json", ana)
    save(tmp_path / "in" / "more" / "bots.json", finish(sit(seats=["greedy", "greedy"])))
    shutil.copy(tmp_path / "in" / "more" / "bots.json", tmp_path / "in" / "bots.json (1)")
    (tmp_path / "in" / "cut.json").write_text(ana.record()[:500])
    (tmp_path / "in" / "readme.txt").write_text("Have fun")
    return tmp_path / "in"


def test_each_game_counts_once_and_a_damaged_one_is_listed(inbox):
    found = report(inbox, inbox / "ana's game.json")
    assert sorted(Path(game["file"]).name for game in found["games"]) == [
        "ana's game.json",
        "bots.json (1)",
    ]
    assert len(found["duplicates"]) == 2 and len(found["notes"]) == 2
    ((file, reason),) = (row.values() for row in found["skipped"])
    assert Path(file).name == "cut.json" and "cut short" in reason


def test_people_are_kept_apart_from_bots(inbox):
    found = report(inbox)
    (version,) = found["versions"]
    people = next(game for game in found["games"] if "human" in game["seats"])
    assert (version["games"], version["with_people"], version["enough_games"]) == (2, 1, False)
    assert version["seconds"]["median"] == 60 * (people["moves"] + 2)
    assert version["scores"]["people"]["buildings"] == 1.5 and version["stars"]["mean"] == 4
    cards = {card["id"]: card["people"] for card in found["cards"]}
    assert cards["crypt"] == {"offered": 1, "in_reach": 1, "taken": 1}
    assert cards["pond"] == {"offered": 2, "in_reach": 2, "taken": 0}
    assert cards["palace"] == {"offered": 2, "in_reach": 0, "taken": 0}
    choices = {row["label"]: row for row in found["choices"]}
    assert choices["Creep across"]["people"] == {"offered": 1, "taken": 1}
    assert choices["Ring the bell"]["people"] == {"offered": 1, "taken": 0}
    assert choices["Haunt"]["people"] == {"offered": 2, "taken": 0}
    assert choices["Creep across"]["bots"]["offered"] > 0
    (undo,) = found["undos"]
    assert (undo["id"], undo["taken_back"], undo["move"]) == ("bridge", 'choose "Ring the bell"', 2)


def test_the_command_beside_a_note_reopens_its_position(inbox, games):
    note = next(each for each in report(inbox)["notes"] if each["id"] == "bridge")
    assert note["printed"].startswith("A rope bridge")
    run = typing([], *shlex.split(note["command"])[1:])
    assert "Creep across" in run.out and len(moves_in(next(games.iterdir()))) == 2


def test_versions_of_a_pack_are_kept_apart(inbox, tmp_path):
    pack = shutil.copytree(HAMLET, tmp_path / "hamlet")
    source = pack / "hamlet.abd"
    source.write_text(source.read_text().replace("cost 3", "cost 30"))
    save(inbox / "later.json", finish(sit(abdsl.load(pack))))
    found = report(inbox, VERSION_1)
    assert sorted(version["games"] for version in found["versions"]) == [1, 1, 2]
    assert len({card["version"] for card in found["cards"] if card["id"] == "pond"}) == 3


def test_two_people_who_play_on_from_one_record_played_two_games(tmp_path):
    save(tmp_path / "a.json", sit(moves=["labor scout"]))
    shutil.copy(tmp_path / "a.json", tmp_path / "b.json")
    shutil.copy(tmp_path / "a.json", tmp_path / "c.json")
    typing(["pass"], "play", "--resume", tmp_path / "a.json")
    typing(["labor scout"], "play", "--resume", tmp_path / "b.json")
    assert len(report(tmp_path)["games"]) == 2
    # A game that was sent, and then went back and took another way, is still the one game.
    shutil.copy(tmp_path / "a.json", tmp_path / "b.json")
    typing(["undo", "undo", "pass"], "play", "--resume", tmp_path / "b.json")
    assert [Path(game["file"]).name for game in report(tmp_path)["games"]] == ["b.json"]


def test_enough_games_need_no_caution(tmp_path):
    for number in range(10):
        assert number == 0 or "too few games" in run_cli("report", tmp_path).out
        save(tmp_path / f"{number}.json", finish(sit()))
    assert "too few" not in run_cli("report", tmp_path).out


def test_users_text_stays_text_in_the_terminal_and_the_page(inbox, tmp_path):
    run = run_cli("report", inbox, "--html", tmp_path / "report.html")
    page = (tmp_path / "report.html").read_text(encoding="utf-8")
    assert run.status == 0 and "\x1b" not in run.out + page and "\n::error" not in run.out
    assert "<script" not in page and "&lt;script&gt;" in page and "{{7*7}}" in page
    for shown in (run.out, page):
        assert shown.index("Crypt") < shown.index("Too cheap") < shown.index("--at 1")
        assert "too few games" in shown and "cut.json" in shown


def test_what_cannot_be_reported(inbox, tmp_path):
    assert run_cli("report", tmp_path / "absent").status == 2
    (tmp_path / "empty").mkdir()
    assert run_cli("report", tmp_path / "empty").status == 2
    os.mkfifo(tmp_path / "empty" / "pipe.json")
    run = run_cli("report", tmp_path / "empty", "--format", "json")
    assert run.status == 1 and "ordinary file" in run.json["skipped"][0]["reason"]
    record = inbox / "ana's game.json"
    assert run_cli("report", inbox, "--html", record).status == 2
    assert json.loads(record.read_text(encoding="utf-8"))["notes"]
