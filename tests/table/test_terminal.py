"""The game as a person meets it: another process, on a real pseudo-terminal."""

import re
import signal

import pytest
from rich.cells import cell_len
from table.seats import HAMLET, Terminal, game_in, moves_in, play

from support import run_cli


@pytest.fixture
def sit(tmp_path):
    opened = []

    def sit(*arguments, **environment):
        opened.append(Terminal(tmp_path, *arguments, **environment))
        return opened[-1]

    yield sit
    for terminal in opened:
        terminal.process.close(force=True)


def test_a_newcomer_plays_a_whole_game_by_hints_on_a_small_screen(sit, tmp_path):
    terminal = sit("play", "--seed", 11)
    first = terminal.wait()
    assert len(terminal.screens) == 1, "the welcome and the first turn share one screen"
    assert "You lead a small village" in first and "p2 (greedy)" in first
    while not terminal.is_over:
        assert "Hint: " in terminal.type("hint")
        last = terminal.type("ok")
        if last.endswith("rate> "):
            assert "Thank you: 4 of 5." in terminal.type("4 a little long")
    assert terminal.status() == 0

    (record,) = tmp_path.glob("**/games/*.json")
    result = run_cli("replay", record, "--format", "json").json
    assert result["finished"] and result["rounds"] == 7 and result["seats"] == ["human", "greedy"]
    for score in result["players"]:
        figures = r" +".join(
            str(score[k]) for k in ("track", "buildings", "reputation", "cards", "total")
        )
        assert re.search(rf"p{score['seat']} \(\w+\) +{figures}", last)
    for screen in terminal.screens:
        lines = screen.split("\n")[1:]  # the first is the echo of what was typed
        assert max(cell_len(line) for line in lines if ".json" not in line) <= 80
    pauses = sum(screen.endswith("more > ") for screen in terminal.screens)
    assert pauses < len(moves_in(record)) / 20
    assert "\x1b[" in terminal.raw


def test_no_reward_is_shown_before_it_is_won_and_no_colour_is_obeyed(sit):
    terminal = sit("play", HAMLET, "--seed", 1, NO_COLOR="1")
    terminal.wait()
    asked = terminal.type("explore builder, scout")
    assert "A rope bridge sways" in asked
    assert re.search(r"Creep across +explore 2 \(100%\), explore 7 \(0%\)", asked)
    assert re.search(r"Ring the bell +pay 1 coin", asked)
    for peek in ("hint", "show bridge", "show toad", "show stair", "log", "market", "rules", "2"):
        terminal.type(peek)
    assert "Will you pay 1 coin?" in terminal.screens[-1]
    for step in ("undo", "hint"):
        terminal.type(step)
    assert not re.search(r"SECRET|4[137] coins", terminal.raw)

    won = terminal.type("1")  # no injury could reach 7, so the dice are not asked about
    assert "SECRET nest" in won and "+41 coins, +1 fish" in won
    assert "43 coins" not in terminal.raw and "SECRET fall" not in terminal.raw
    assert "\x1b" not in terminal.raw


def test_two_people_share_the_keyboard(sit, tmp_path):
    terminal = sit("play", HAMLET, "--seats", "human,human", "--record", "game.json")
    assert terminal.wait().endswith("p1> ")
    second = terminal.type("labor scout")
    assert "p1 labored with Scout" in second and second.endswith("p2> ")
    terminal.type("pass")
    assert "Taken back: p2 pass" in terminal.type("undo")
    assert "Taken back: p1 labor scout" in terminal.type("undo")
    for _ in range(4):
        last = terminal.type("pass")
    assert "p2 wins." in last and last.endswith("p1 rate> ")
    assert terminal.type("").endswith("p2 rate> ")
    assert "abdsl replay" in terminal.type("") and terminal.status() == 0
    assert moves_in(tmp_path / "game.json") == ["p1 pass", "p2 pass", "p2 pass", "p1 pass"]


def test_tab_completes_a_move(sit):
    pytest.importorskip("readline")
    terminal = sit("play", HAMLET, "--seed", 1)
    terminal.wait()
    assert "You labored with Scout" in terminal.type("lab\tscou\t")


@pytest.mark.parametrize(
    ("stop", "status"),
    [
        # Enter wakes a readline that the signal has reached just before it began to wait.
        pytest.param(lambda process: process.send("\x03\n"), 130, id="ctrl-c"),
        pytest.param(lambda process: process.sendeof(), 0, id="closed input"),
        pytest.param(lambda process: process.sendline("quit"), 0, id="quit"),
        pytest.param(lambda process: process.kill(signal.SIGKILL), None, id="killed"),
        pytest.param(lambda process: process.kill(signal.SIGHUP), 129, id="window closed"),
    ],
)
def test_stopping_in_mid_story_loses_nothing(sit, tmp_path, stop, status):
    before, later = ["labor builder", "explore scribe, scout", "choose 2"], ["1"] * 30
    terminal = sit("play", HAMLET, "--seed", 1, "--record", "game.json")
    terminal.wait()
    for line in before:
        terminal.type(line)
    stop(terminal.process)
    goodbye = terminal.wait()
    assert terminal.status() == status and "Traceback" not in goodbye
    assert ("abdsl play --resume game.json" in goodbye) == (status is not None)

    resumed = play(later, "--resume", tmp_path / "game.json")
    assert "A rope bridge sways" in resumed.out.split("p1> ")[0]
    play(before + later, "--record", tmp_path / "whole.json")
    assert "Final scores" in resumed.out
    assert game_in(tmp_path / "game.json") == game_in(tmp_path / "whole.json")
