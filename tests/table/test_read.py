"""`read`, and playing in another language."""

import shutil

import pytest
from table.seats import HAMLET, after, moves_in, play, typing
from table.sitting import hamlet, sit

from abdsl.table.commands import spellings, unaccented
from abdsl.table.session import Session
from abdsl.table.typed_lines import Keyboard
from abdsl.wording import Wording
from support import run_cli, write


def read(lines, paragraph, *options):
    return typing(lines, "read", paragraph, HAMLET, "--seed", 1, *options)


def test_one_encounter_is_played_alone_and_saves_nothing(games):
    run = read(["1", "1"], "bridge")
    before, rest = run.out.split("p1> ", 1)
    assert "A rope bridge sways" in before and "SECRET" not in before
    assert "SECRET nest" in rest and rest.rstrip().endswith("The cave is won. +1 cave")
    assert run.status == 0 and not games.exists()


def test_the_party_decides_the_chances():
    # Each has 1 lantern on a third of all rolls, and 2 on the rest.
    assert "explore 2 (67%)" in read([], "bridge", "--party", "mason").out
    assert "explore 7 (59%)" in read([], "bridge", "--party", "mason,mason,scout,scribe").out


def test_undo_lets_a_designer_try_the_other_choice():
    run = read(["2", "undo", "1", "done"], "bridge", "--format", "json")
    assert "A toad looks up" in run.err
    assert run.json["moves"] == ["p1 choose 1", "p1 done"] and run.json["success"] is True


def test_an_encounter_that_is_left_has_no_outcome():
    run = read([], "toad", "--format", "json")
    assert run.status == 0 and run.json["finished"] is False and run.json["success"] is None


@pytest.mark.parametrize(("answer", "success"), [("1", False), ("2", True)])
@pytest.mark.parametrize("cave", ["", "cave hole:\n  1-6: dunes"])
def test_only_a_story_that_a_cave_leads_to_wins_or_loses_one(tmp_path, cave, answer, success):
    quest = (
        'rule road "Road":\n  action follow "Follow" sends 1 villager: goto dunes\n'
        "paragraph dunes: goto ferry\n"
        'paragraph ferry:\n  choice "Wait": fail\n  choice "Pay" costs 1 coin: succeed\n'
    )
    folder = write(tmp_path / "road", {"a.abd": quest + cave})
    run = typing([answer], "read", "ferry", folder, "--format", "json")
    assert ("cave" in run.err) == bool(cave)
    assert (run.json["finished"], run.json["success"]) == (True, success)
    assert typing([], "read", "ferry", folder, "--format", "json").json["finished"] is False


def test_a_paragraph_goes_by_its_printed_number_too():
    number = run_cli("show", "toad", HAMLET, "--format", "json").json["title"].split()[0]
    assert number != "toad" and "A toad looks up" in read([], number).out


@pytest.mark.parametrize(
    ("arguments", "why"),
    [
        (["brigde"], "did you mean `bridge`?"),
        (["stair"], "is a cave; it leads to `bridge`"),
        (["bridge", "--party", "pond"], "no villager `pond`"),
    ],
)
def test_a_wrong_call(arguments, why):
    run = read([], *arguments)
    assert run.status == 2 and why in run.err


@pytest.fixture
def translated(tmp_path):
    pack = shutil.copytree(HAMLET, tmp_path / "hamlet")
    run_cli("translate", pack, "--lang", "pt_BR")
    po = (pack / "locale/pt_BR.po").read_text(encoding="utf-8")
    words = {"Ring the bell": "Tocar o sino", "A toad looks up.": "Um sapo olha.", "Scout": "Guia"}
    for english, portuguese in words.items():
        po = po.replace(f'"{english}"\nmsgstr ""', f'"{english}"\nmsgstr "{portuguese}"')
    return write(pack, {"locale/pt_BR.po": po.encode()})


def test_a_game_in_another_language_has_the_same_record(translated, tmp_path):
    record, choice = tmp_path / "game.json", 'choose "Tocar o sino"'
    run = play(
        ["2", "Guia, scribe", choice], "--lang", "pt_BR", "--record", record, pack=translated
    )
    assert "Um sapo olha." in after(run, choice) and "moeda" in after(run, choice)
    assert "You " not in run.out
    assert moves_in(record) == ["p1 explore scout, scribe", "p1 choose 2"]

    assert "Um sapo olha." in play([], "--resume", record, "--lang", "pt_BR", pack=translated).out
    assert "A toad looks up." in play([], "--resume", record).out


def test_commands_are_shown_and_typed_in_the_language_of_play():
    session = Session(sit().recording, Wording(hamlet(), "pt_BR"))
    keyboard, shown = Keyboard(session), spellings(session.words)
    assert all(shown[word] != word for word in shown if word != "ok")
    assert len({*map(unaccented, shown.values())}) == len(shown)
    assert shown["hint"] in session.menu(1)["typing"]
    kinds = {"market": "page", "score": "scores", "log": "log", "hint": "said", "quit": "quit"}
    for command, kind in kinds.items():
        for typed in (command, shown[command], unaccented(shown[command]).upper()):
            assert keyboard.enter(typed).kind == kind
    keyboard.enter(f"{session.words.name('explore')} scout, scribe")
    assert keyboard.enter(shown["undo"]).kind == "undone"
