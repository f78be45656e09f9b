"""The session as whole frames, for a screen."""

import json

import pytest
from table.sitting import hamlet, intrigue, option, sit, touched

from abdsl.table.frames import Screen
from abdsl.table.session import Session
from abdsl.table.starting import new_game
from abdsl.table.text import plain
from support import bundled, catalog_of

COLOURS = ("Red", "Blue")


def kinds(frame):
    return [entry["kind"] for entry in frame["story"]]


def test_a_story_stays_until_it_is_closed_and_comes_back_after_an_undo():
    screen = Screen(sit(seats=["human", "greedy"], moves=["explore builder, scout"]))
    assert kinds(screen.frame()) == ["cave", "story"]
    screen.session.play("choose 1")
    frame = screen.frame()
    assert {"dice", "outcome"} <= set(kinds(frame)) and frame["menu"]["question"] == "goods"
    screen.session.take(option(screen.session, "Keep")["id"])
    assert screen.frame()["story"] and screen.frame()["menu"] is None
    screen.close_story()
    screen.bot_turn()
    assert screen.frame()["story"] == [] and screen.frame()["menu"]["question"] == "turn"
    screen.undo()
    frame = screen.frame()
    assert frame["is_whole_log"] and "outcome" in kinds(frame)


def test_the_next_person_is_not_told_a_story_that_was_read_on_the_same_screen():
    screen = Screen(sit())
    screen.frame()
    for move in ("explore builder, scout", "choose 1", "done"):
        screen.session.play(move)
        frame = screen.frame()
    assert frame["table"]["seat"] == 1 and frame["story"]
    screen.close_story()
    frame = screen.frame()
    assert frame["table"]["seat"] == frame["menu"]["seat"] == 2 and not frame["story"]


def test_a_game_with_secrets_opens_behind_a_curtain():
    screen = Screen(sit(intrigue(), moves=["use plot", "labor scout"]))
    screen.session.play("labor scout")
    frame = screen.frame()
    assert "Pass to p1" in frame["handover"] and frame["table"] is frame["menu"] is None
    assert "Hoard" not in json.dumps(frame) and "Bribe" not in json.dumps(frame)
    screen.hand_over()
    assert screen.frame()["table"]["villages"][0]["hand"][0]["secret"]


def test_a_story_that_opens_the_game_is_told_to_all_before_any_secret():
    screen = Screen(sit(bundled("runaway_river"), ["greedy", "human", "human"]))
    frame = screen.frame()
    assert "story" in kinds(frame) and frame["table"] is None
    screen.close_story()
    assert "Pass to p2" in screen.frame()["handover"]
    screen.hand_over()
    assert screen.frame()["menu"]["seat"] == 2


@pytest.mark.parametrize(("verb", "least"), [("Labor", 1), ("Explore", 2)])
def test_a_party_says_how_many_it_wants(verb, least):
    session = sit()
    session.take(option(session, verb)["id"])
    assert session.menu(1)["wanted"] == {"least": least, "most": 3}


def test_a_villager_leads_to_the_actions_of_its_skills():
    session = sit()
    builder, scribe, _ = session.snapshot(1)["villages"][0]["villagers"]
    verbs = [{x["verb"] for x in touched(session, card["ref"])} for card in (builder, scribe)]
    assert verbs == [{"labor", "explore", "build"}, {"labor", "explore", "train"}]


def test_seats_are_called_by_colour_or_name_and_a_hint_by_its_labels():
    session = Session(new_game(hamlet(), ["human"] * 2, 1, names=["Ana"]), colours=COLOURS)
    assert [village["name"] for village in session.snapshot(1)["villages"]] == ["Ana", "Blue"]
    assert session.words.reason("p2 has nothing for p1") == "Blue has nothing for Ana"
    session.play("explore builder, scout")
    assert session.hint()["steps"][0] in [plain(x["label"]) for x in session.menu(1)["options"]]


def test_a_hint_names_an_action_with_a_party_of_a_fixed_size():
    well = 'rule well "Well":\n  action q "Queue" sends 1 villager: gain 90 points'
    session = sit(catalog_of(well), moves=["labor builder, scribe", "pass"])
    assert session.hint()["steps"] == ["Queue", "Scout"]
