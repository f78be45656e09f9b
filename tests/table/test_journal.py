"""What a record keeps besides the game: names, times, notes, ratings and undos."""

import json
import shutil
from itertools import accumulate
from pathlib import Path

import pytest
from table.seats import after, moves_in, play, typing
from table.sitting import hamlet, sit

from abdsl.table.menus import Refusal
from abdsl.table.starting import opened_game

PEOPLE = ("--seats", "human,human")
VERSION_1 = Path(__file__).with_name("records") / "version-1-unfinished.json"


@pytest.fixture
def record(tmp_path):
    return tmp_path / "game.json"


def document(record):
    return json.loads(record.read_text(encoding="utf-8"))


def test_a_note_is_on_the_game_a_card_or_the_story_in_hand(record):
    lines = ["note slow start: dull", "note Fish Pond: too cheap", "explore scout, scribe"]
    lines += ["note a typo", "note game: long", "1", "1", "1", "note story: fine", "note"]
    run = play(lines, "--record", record, *PEOPLE, "--names", "Ana, Bo")
    assert [(n["move"], n["about"], n["text"]) for n in document(record)["notes"]] == [
        (0, "", "slow start: dull"),
        (0, "hamlet.pond", "too cheap"),
        (1, "hamlet.bridge", "a typo"),
        (1, "", "long"),
        (4, "hamlet.bridge", "fine"),
    ]
    assert "The note is empty." in after(run, "note") and "Ana explored with" in run.out
    assert document(record)["names"] == ["Ana", "Bo"]


@pytest.mark.parametrize("rating", ["0", "6", "45", "3.5", "good", ""])
def test_a_rating_is_a_whole_number_from_1_to_5(record, rating):
    run = play(["rate 2", "rate 4/5, fun", f"rate {rating}".strip()], "--record", record)
    assert "A rating is from 1 to 5." in run.out
    assert document(record)["ratings"] == [{"seat": 1, "stars": 4}]
    assert [note["text"] for note in document(record)["notes"]] == ["fun"]


def test_an_undo_is_kept_and_so_is_a_note_on_what_was_undone():
    session = sit(moves=["explore scout, scribe", "choose 2"])
    session.note(1, "Who is the toad?", session.in_hand())
    session.undo()
    journal = opened_game(session.record(), "game", hamlet()).journal
    assert [(u.move, u.taken_back, u.about) for u in journal.undos] == [
        (1, 'choose "Ring the bell"', "hamlet.bridge")
    ]
    assert [(note.move, note.about) for note in journal.notes] == [(1, "hamlet.toad")]


def test_times_come_from_the_given_clock_and_leave_out_long_breaks():
    clock = accumulate([86_400, 20, 30, 9_999, -500])
    session = sit(clock=clock.__next__, moves=["labor scout", "labor scout", "pass", "pass"])
    saved = json.loads(session.record())
    assert (saved["started"], saved["seconds"]) == ("1970-01-02T00:00:00+00:00", 350)
    assert json.loads(sit().record())["seconds"] is None


@pytest.mark.parametrize(
    "wrong", [(3, "text", ""), (1, "x" * 5000, ""), (1, "text", "hamlet.nothing")], ids=range(3)
)
def test_a_note_that_could_not_be_read_back_is_refused(wrong):
    with pytest.raises(Refusal):
        sit().note(*wrong)


def test_a_record_of_version_1_is_saved_as_version_2_under_its_own_rules(record):
    shutil.copy(VERSION_1, record)
    typing(["note old", "no"], "play", "--resume", record)
    old, new = document(VERSION_1), document(record)
    assert (new["version"], new["edition"], new["first"], new["seconds"]) == (2, 1, 1, None)
    for key in ("seats", "seed", "scenario", "piles", "checksum", "rules", "packs"):
        assert new[key] == old[key]
    assert new["moves"][:2] == [*old["moves"], "p1 no"] and len(new["notes"]) == 1


def test_a_game_is_reopened_at_a_move_and_its_record_is_left_alone(record, games):
    play(["labor scout", "note x", "labor scribe", "pass"], "--record", record, *PEOPLE)
    before = record.read_bytes()
    run = typing(["pass"], "play", "--resume", record, "--at", 1)
    (branch,) = games.iterdir()
    assert run.status == 0 and record.read_bytes() == before
    assert moves_in(branch) == ["p1 labor scout", "p2 pass"]
    assert document(branch)["id"] != document(record)["id"] and not document(branch)["notes"]
    for options, why in [((9,), "only 3 moves"), ((1, "--record", record), "another file")]:
        run = typing([], "play", "--resume", record, "--at", *options)
        assert run.status == 2 and why in run.err and record.read_bytes() == before
