"""A game with a card at hand, and its moves as a scenario."""

from itertools import islice

import pytest
from table.seats import HAMLET, after, play
from table.sitting import hamlet, sit, tapping

import abdsl
from abdsl.playtest.scenarios import run_scenarios
from abdsl.table.session import Session
from abdsl.table.starting import opened_game
from abdsl.table.trials import as_scenario, game_with
from support import write


@pytest.mark.parametrize(
    ("card", "move"),
    [
        ("crypt", "build crypt with builder"),
        ("palace", "build palace with builder"),
        ("mine", "build mine with builder"),
        ("mason", "train mason with scribe"),
        ("fish", "advance 3 fish"),
        ("stair", "explore scout, scribe"),
        ("scout", "labor scout"),
    ],
)
def test_a_card_at_hand_can_be_used_in_the_first_turn(card, move):
    session = Session(game_with(hamlet(), f"hamlet.{card}", seed=2))
    session.play(move)
    assert opened_game(session.record(), "game").moves == session.recording.moves


def test_the_terminal_starts_with_a_card_by_its_title():
    run = play(["build palace"], "--with", "Palace")
    assert "+Palace" in after(run, "build palace")
    assert "is no card" in play([], "--with", "bridge").err
    assert "cannot go with" in play([], "--with", "pond", "--from", "Rich").err


@pytest.mark.parametrize("steps", [0, 9, 1000])
@pytest.mark.parametrize("start", ["plain", "scenario", "block", "card"])
def test_the_moves_of_a_game_make_a_scenario_that_passes(tmp_path, start, steps):
    session = {
        "plain": lambda: sit(seed=5),
        "scenario": lambda: sit(seats=["human"] * 3, seed=5, scenario="bridge"),
        "block": lambda: sit(seed=5, scenario="Battered"),
        "card": lambda: Session(game_with(hamlet(), "hamlet.mine", seed=5)),
    }[start]()
    for _ in islice(tapping(session, 1), steps):
        pass
    source = as_scenario(session.recording, 'My "game"')
    assert source.count("\n  p") >= len(session.recording.moves) and "expect p2 coins" in source
    files = {path.name: path.read_bytes() for path in HAMLET.iterdir()} | {"mine.abd": source}
    outcomes = list(run_scenarios(abdsl.load(write(tmp_path, files))))
    assert [each.message for each in outcomes] == [None] * 4
