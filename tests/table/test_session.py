"""The table session, as any front end meets it."""

import json
import re
import subprocess
import sys

import pytest
from table.sitting import hamlet, option, refs_in, sent_to, sit, tapping, touched

from abdsl.records.record_packs import packs_as_json
from abdsl.table.menus import Refusal
from abdsl.table.starting import opened_game
from abdsl.table.text import plain
from support import ROOT, catalog_of, report_at


def last_move(session):
    return session.recording.moves[-1].move


@pytest.mark.parametrize("seed", range(3))
def test_a_whole_game_sends_no_seat_a_reward_or_a_deck(seed):
    session = sit(seed=seed)
    for menu in tapping(session, seed):
        for seat in (1, 2):
            sent = sent_to(session, seat)
            assert json.loads(json.dumps(sent)) == sent
            assert (sent["menu"] is not None) == (seat == menu["seat"])
            # The log tells what has been won. Nothing else knows of any reward.
            ahead = json.dumps([sent["menu"], sent["hint"]], ensure_ascii=False)
            assert not re.search(r"SECRET|[Gg]ain 4[137]", ahead)
        before = sent_to(session, menu["seat"])
        state = session.game.state
        decks, caves = dict(state.decks), dict(state.caves)
        state.decks.update({name: deck[::-1] for name, deck in decks.items()})
        state.caves.update({name: deck[:1] + deck[:0:-1] for name, deck in caves.items()})
        assert sent_to(session, menu["seat"]) == before
        state.decks.update(decks), state.caves.update(caves)
    assert session.scores(1)["finished"] and session.snapshot(1)["waiting_for"] is None
    assert opened_game(session.record(), "game").game.result == session.game.result


def test_every_option_is_about_things_that_are_on_the_table():
    catalog = report_at(ROOT / "tests/engine/everything.abd").sound_catalog()
    session, verbs = sit(catalog, ("human", "random"), 3), set()
    for menu in tapping(session, 3):
        refs = list(refs_in(session.snapshot(1)))
        assert len(refs) == len(set(refs))
        for each in menu["options"] + menu["shortcuts"]:
            verbs.add(each["verb"])
            assert plain(each["label"])
            if each["verb"] in ("send", "card", "own", "take", "use") and not each["refusal"]:
                assert each["about"] and set(each["about"]) <= set(refs)
    assert verbs >= {"send", "card", "use", "explore", "build"}


def test_a_move_is_made_by_touching_and_can_be_taken_back_step_by_step():
    session = sit()
    builder, scribe, scout = (c["ref"] for c in session.snapshot(1)["villages"][0]["villagers"])
    labor, explore = touched(session, scout)
    assert (labor["verb"], explore["verb"]) == ("labor", "explore")
    assert not session.take(explore["id"]) and session.menu(1)["finish"] is None
    session.take(touched(session, builder)[0]["id"])
    assert session.menu(1)["drafted"] == [scout, builder]
    session.back()
    session.take(touched(session, scribe)[0]["id"])
    assert not session.recording.moves
    assert session.take(session.menu(1)["finish"]["id"])
    assert last_move(session) == "explore scout, scribe"


def test_a_double_tap_does_one_thing():
    session = sit()
    tap = option(session, "Pass")["id"]
    session.take(tap)
    with pytest.raises(Refusal, match="no longer on the menu"):
        session.take(tap)
    assert len(session.recording.moves) == 1


@pytest.mark.parametrize(
    ("ref", "why"),
    [
        ("row/stars/hamlet.palace/1", "costs 900 coins, and you have 9"),
        ("row/outposts/hamlet.mine/1", "needs an empty cave"),
        ("row/houses/hamlet.crypt/1", "needs a ready villager with a hammer"),
        ("p1/card/1", "Builder is exhausted"),
    ],
)
def test_what_cannot_be_touched_says_why(ref, why):
    session = sit(moves=["labor builder", "pass"])
    session.game.state.players[1].have["coin"] = 9
    (refused,) = touched(session, ref)
    with pytest.raises(Refusal, match=why):
        session.take(refused["id"])


def test_a_card_on_offer_keeps_its_ref_when_the_row_closes_up():
    def houses():
        return {card["ref"]: card["key"] for card in session.snapshot(1)["rows"][0]["cards"]}

    session = sit()
    before = houses()
    assert session.take(touched(session, "row/houses/hamlet.pond/1")[0]["id"])
    assert houses().items() < before.items()


def test_free_actions_keep_their_numbers():
    def numbers():
        return {plain(o["label"]): o["number"] for o in session.menu(1)["options"]}

    session = sit(moves=["build crypt with builder", "pass"])
    first = numbers()
    session.play("labor scout")  # which brings a cider to offer
    assert "Offer" not in first and numbers().items() > first.items()


def test_the_odds_are_given_with_and_without_injuries():
    session = sit(moves=["explore builder, scribe, scout"])
    creep = option(session, "Creep across")
    assert creep["odds"][1] == {"explore": 7, "on_the_dice": 0, "with_injuries": 96}
    assert "explore 7 (0%) · with injuries 100%, 96%" in plain(creep["detail"])


def test_the_log_has_kinds_with_dice_stories_and_gains():
    session = sit(moves=["explore scout, scribe", "choose 1", "done"])
    entries = session.log(1)["entries"]
    kinds = "round move cave story choice dice test story notice outcome"
    assert [entry["kind"] for entry in entries] == kinds.split()
    assert [die["key"] for die in entries[5]["dice"]] == ["hamlet.scout", "hamlet.scribe"]
    assert (entries[3]["key"], plain(entries[3]["line"])[:13]) == ("hamlet.bridge", "A rope bridge")
    gains = [(change["key"], change["amount"]) for change in entries[8]["changes"]]
    assert gains == [("coin", 41), ("hamlet.fish", 1)]
    assert session.log(1, session.log(1)["next"])["entries"] == []


def test_bots_move_one_move_at_a_time_and_only_in_their_own_seats():
    session = sit(seats=("greedy", "human"))
    with pytest.raises(Refusal, match="not your move"):
        session.play("pass")
    session.move_bot()
    assert len(session.recording.moves) == 1
    while session.waits_for_bot:
        session.move_bot()
    with pytest.raises(Refusal, match="not a bot"):
        session.move_bot()


def test_a_hint_leaves_no_trace_in_the_record():
    session = sit(moves=["explore scout, scribe"])
    before = session.record()
    hint = session.hint()
    assert session.record() == before
    session.play(hint["move"])
    assert last_move(session) == hint["move"]


def test_undo_gets_behind_the_answers_that_were_given_unasked():
    session = sit(moves=["explore scout, scribe", "choose 1"])
    session.take(*session.menu(1)["obvious"])
    assert session.undo(past_obvious=True) == "Taken back: p1 choose 1"
    assert session.menu(1)["question"] == "choice"


def test_the_score_is_broken_down_and_the_rules_have_this_tables_numbers():
    session = sit(scenario="Rich", moves=["advance 2 fish"])
    best = session.scores(1)["players"][0]
    assert best["points"] == [2, 1, 2, 0, 5]
    assert best["details"][:2] == ["2 fish ×1", "1 building ×1"]
    assert best["details"][2] == "0 for a reputation of 0, 2 for the rank"
    numbers = "refresh_cost: 9, minimum_price: 8, players: [2], reputation_awards: {2: [17]}"
    lines = sit(catalog_of(rules=numbers)).rules()[0]["lines"]
    rules = {plain(line["label"]): plain(line["text"]) for line in lines}
    assert "9 coins" in rules["Refresh"] and "8 coins" in rules["Trade"]
    assert "6, 7 scores −2, −1, 1" in rules["Reputation"] and "also score 17" in rules["Reputation"]


_IN_A_BROWSER = """
import json, sys
sys.modules["yaml._yaml"] = sys.modules["_yaml"] = None  # PyYAML does without them
before = set(sys.modules)
from abdsl.packs.assemble import build_catalog
from abdsl.records.record_packs import sources_from_json
from abdsl.table.session import Session
from abdsl.table.starting import new_game, opened_game

catalog, _ = build_catalog(sources_from_json(**json.load(sys.stdin)))
session = Session(new_game(catalog, ["human", "greedy", "search:20"], 1), clock=lambda: 0)
session.welcome(), session.rules(), session.card("pond"), session.note(1, "Good", "hamlet.pond")
while session.seat:
    session.snapshot(1), session.menu(1), session.log(1), session.scores(1)
    session.move_bot() if session.waits_for_bot else session.play(session.hint()["move"])
assert opened_game(session.record(), "game").game.result == session.game.result
new = {name: module for name, module in sys.modules.items() if name not in before}
print(json.dumps({name: str(getattr(module, "__file__", "")) for name, module in new.items()}))
"""


def test_loading_playing_saving_and_opening_import_nothing_that_a_browser_lacks():
    sources = hamlet().sources
    packs = json.dumps({"packs": packs_as_json(sources), "rules": dict(sources.rules)})
    run = subprocess.run(
        [sys.executable, "-c", _IN_A_BROWSER], input=packs, capture_output=True, text=True
    )
    assert run.returncode == 0, run.stderr
    files = {
        name: file
        for name, file in json.loads(run.stdout).items()
        if name.partition(".")[0] not in sys.stdlib_module_names
    }
    assert "abdsl.engine.game" in files
    assert [name for name, file in files.items() if file.endswith((".so", ".pyd"))] == []
    assert not {"jsonschema", "referencing", "rich", "babel", "PIL", "lark"} & files.keys()
