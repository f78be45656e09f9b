"""A secret card or answer reaches no other seat, by snapshot, log, hint, screen or undo."""

import json
import re
from itertools import islice

import pytest
from table.seats import Terminal, typing
from table.sitting import INTRIGUE, intrigue, sent_to, sit, tapping

from abdsl.engine.state.events import Shown
from abdsl.table.menus import Refusal
from abdsl.table.session import Session
from abdsl.table.text import plain
from abdsl.table.trials import game_with

PLOTS = {"intrigue.hoard": "hoard", "intrigue.bribe": "bribe|purse"}


def seen_by(session, seat):
    sent = sent_to(session, seat)
    for part in filter(None, (sent["snapshot"], sent["menu"])):
        part = json.loads(re.sub(r'("revision": |"id": ")\d+', r"\g<1>0", json.dumps(part)))
        yield part
    yield from (sent["log"], sent["scores"], sent["hint"])


@pytest.mark.parametrize("seed", range(3))
def test_in_a_whole_game_no_seat_is_sent_a_card_that_it_has_not_seen(seed):
    session, checked = sit(intrigue(), seed=seed, moves=["use plot"]), 0
    for _ in islice(tapping(session, seed), 120):
        for seat in (1, 2):
            known = " ".join(map(repr, session.game.view(seat).events()))
            sent = json.dumps(sent_to(session, seat)).lower()
            for key, words in PLOTS.items():
                if key not in known:
                    checked += 1
                    assert not re.search(words, sent)
    assert checked > 20


def test_a_rival_is_sent_the_same_whichever_secret_card_is_held():
    sessions = [Session(game_with(intrigue(), key, ["human"] * 2, 1)) for key in PLOTS]
    for move in ("use bribe", "no"):  # which changes nothing that is public
        sessions[1].play(move)
    for session in sessions:
        session.play("labor scout")
    hoard, bribe = (list(seen_by(session, 2)) for session in sessions)
    assert hoard == bribe and hoard[0]["villages"][0]["hidden_cards"] == 1
    assert sessions[0].snapshot(1)["villages"][0]["hand"][0]["secret"]
    assert sessions[0].scores(1) != sessions[1].scores(1)


def test_a_secret_card_is_shown_once_it_changes_something():
    session = Session(game_with(intrigue(), "intrigue.bribe", ["human"] * 2, 1))
    session.play("use bribe")
    assert session.menu(1)["secret"] and "bribe" not in json.dumps(sent_to(session, 2)).lower()
    session.play("yes")
    assert Shown(1, "intrigue.bribe") in session.game.events
    assert "Quiet Bribe is shown" in json.dumps(session.log(2))


def test_a_sealed_answer_is_hidden_until_all_have_answered():
    low, high = (sit(intrigue(), moves=["use auction", f"pick {bid}", "yes"]) for bid in (1, 6))
    assert list(seen_by(low, 2)) == list(seen_by(high, 2))
    with pytest.raises(Refusal, match="another player's secret"):
        high.undo()
    high.play("pick 0"), high.play("no")
    told = " ".join(plain(entry["line"]) for entry in high.log(2)["entries"])
    assert "The answers are opened. p1 picked 6. p1 chose “Yes”. −6 coins, +1 medal" in told


@pytest.mark.parametrize(
    "moves",
    [
        ["use plot"],
        ["use scheme"],
        ["use sky"],
        ["use auction", "pick 1", "no", "pick 1", "no"],
    ],
)
def test_undo_does_not_go_back_past_what_was_hidden(moves):
    session = sit(intrigue(), moves=moves)
    before = session.record()
    with pytest.raises(Refusal, match=r"something hidden|another player's secret"):
        session.undo(past_obvious=True)
    assert session.record() == before


def test_undo_lets_one_keep_the_other_card_of_those_already_seen():
    session = sit(intrigue(), moves=["use scheme"])
    assert {card["title"] for card in session.menu(1)["cards"]} == {"Hidden Hoard", "Quiet Bribe"}
    session.play("pick hoard")
    assert session.undo() == "Taken back: p1 pick hoard"


def test_the_keyboard_is_passed_on_only_when_there_is_something_to_hide():
    assert sit(intrigue(), moves=["labor scout"]).handover(1) == ""
    assert "Pass to p2" in sit(intrigue(), moves=["use plot", "labor scout"]).handover(1)
    assert sit(intrigue(), ["human", "random"], moves=["use plot"]).handover(0) == ""


def test_the_screen_is_wiped_between_people(tmp_path):
    terminal = Terminal(tmp_path, "play", INTRIGUE, "--seats", "human,human", "--with", "hoard")
    try:
        for prompt, line in [("when ready", ""), ("p1", "labor scout"), ("hide this", "")]:
            while terminal.process.expect([f"{prompt} ?> ", "for more > "]):
                terminal.process.sendline("")
            assert ("Hidden Hoard" in terminal.process.before) == (prompt == "p1")
            terminal.process.sendline(line)
        terminal.process.expect("when ready > ")
        assert re.search(r"\x1b\[2J\x1b\[3J.*Pass to p2", terminal.process.before, re.DOTALL)
        terminal.process.sendline("")
        shown = terminal.wait() + terminal.type("village p1") + terminal.type("log")
        assert "1 secret card" in shown and "Hoard" not in shown
    finally:
        terminal.process.close(force=True)


def test_a_script_is_not_asked_to_pass_the_keyboard(small_base):
    run = typing(["use plot", "pass", "pass"], "play", INTRIGUE, "--seats", "human,human")
    assert "Pass to p2" in run.out and "Round 2 of 7" in run.out
