"""`abdsl odds`."""

from collections import Counter
from fractions import Fraction
from itertools import product

import pytest

from abdsl.analysis.odds import named_party, paragraph_odds
from abdsl.engine import staging
from abdsl.engine.decisions import machine
from abdsl.engine.game import Game
from support import catalog_of, run_cli, write

STORY = """
villager mason "Mason":
  lanterns 1 on 3+, 3 on 6+
cave hole:
  1-6: ledge
paragraph ledge:
  choice "Edge along":
    if any sent villager with quill: gain 1 lantern
    explore 3: gain 2 coins
    explore 5: goto deeper
    success: gain 1 point
    failure: lose 1 reputation
  choice "Pay" costs 2 coins:
    do prize(3)
    succeed
paragraph deeper:
  explore 4: gain 1 ore
effect prize(size):
  roll:
    1-2: gain size fish
    3-6: nothing
"""


def odds_of(text, paragraph, *party):
    catalog = catalog_of(text)
    found = paragraph_odds(
        catalog, catalog.paragraphs[f"test.{paragraph}"], named_party(catalog, party)
    )
    return {each.label: each for each in found}


def test_the_chance_of_each_tier_is_that_of_the_dice_alone():
    edge = odds_of(STORY, "ledge", "scribe", "mason")["Edge along"]
    assert edge.tiers == ((3, Fraction(1, 2)), (5, Fraction(1, 9)))
    assert edge.bonus == 1


def test_costs_and_rolls_are_in_the_expected_reward():
    pay = odds_of(STORY, "ledge", "scout")["Pay"]
    assert (pay.tiers, pay.success, pay.rewards) == ((), 1, {"coin": -2, "base.fish": 1})


def test_expected_rewards_are_what_the_engine_gives_over_all_dice():
    catalog, totals = catalog_of(STORY), Counter()
    for dice in product(range(1, 7), repeat=4):
        game = Game(catalog, events=False)
        s = game.state
        s.next_dice = (1, *dice)
        staging.encounter(s, "test.ledge", ["base.scribe", "test.mason"])
        machine.run(s)
        game.play("choose 1")
        while staging.take_default(s):
            pass
        p = s.players[1]
        totals.update(p.have | p.goods | {"coin": p.have["coin"] - 7, "won": p.caves})
    edge = odds_of(STORY, "ledge", "scribe", "mason")["Edge along"]
    assert edge.exact
    assert {**edge.rewards, "won": edge.success} == {
        k: Fraction(v, 6**4) for k, v in totals.items() if v
    }


@pytest.mark.parametrize(
    ("rival", "outdone"),
    [
        ('"B":\n    explore 3: gain 3 coins', True),
        ('"B":\n    explore 2: gain 2 coins', True),
        ('"B":\n    explore 3: gain 2 coins', False),
        ('"B":\n    explore 4: gain 9 coins', False),
        ('"B":\n    explore 3: gain 1 amethyst', False),
        ('"B" costs 1 rope:\n    explore 3: gain 9 coins, 1 rope', False),
        ('"B" if round > 3:\n    explore 3: gain 9 coins', False),
        ('"B":\n    explore 3: gain 9 coins\n    failure: lose 1 reputation', False),
        ('"B":\n    explore 3: gain 9 coins, 1 curse', False),
    ],
)
def test_a_choice_is_never_worth_taking_only_if_another_is_better_on_every_roll(rival, outdone):
    text = (
        'resource curse "Curse"\ncave hole:\n  1-6: fork\nparagraph fork:\n'
        f'  choice "A":\n    explore 3: gain 2 coins\n  choice {rival}\n'
    )
    assert odds_of(text, "fork", "scout", "scribe")["A"].outdone_by == ("B" if outdone else None)


def test_a_loop_or_an_unknown_condition_is_marked_as_not_exact():
    text = """
        cave hole:
          1-6: maze
        paragraph maze:
          choice "Again": goto maze
          choice "Guess":
            if coins > 3: gain 5 coins
            fail
    """
    assert [each.exact for each in odds_of(text, "maze", "scout").values()] == [False, False]


def test_a_quest_shows_its_flags_and_no_success_where_there_is_none_to_win(tmp_path, small_base):
    quest = """
        rule road "Road":
          action follow "Follow" sends 1 villager if not remembers map: goto ferry
        paragraph ferry:
          choice "Pay" costs 2 coins: goto shore
          choice "Swim":
            explore 3: forget map
          choice "Wait": nothing
        paragraph shore:
          remember map
    """
    said = " ".join(run_cli("odds", write(tmp_path, {"a.abd": quest})).out.split())
    assert '"Pay" no roll -2.00 coin, can remember map' in said
    assert "100% success; can forget map" in said
    assert '"Wait" no roll nothing ' in said


def test_the_command(tmp_path, small_base):
    folder = write(tmp_path, {"a.abd": STORY})
    first = run_cli("odds", folder, "--party", "Scout, scout", "--format", "json").json["choices"][
        1
    ]
    assert (first["paragraph"], first["label"]) == ("ledge", "Edge along")
    assert first["tiers"] == [{"explore": 3, "chance": 8 / 9}, {"explore": 5, "chance": 0}]
    assert '"Edge along"  explore 3: 100%, explore 5: 74%' in run_cli("odds", folder).out
    wrong = run_cli("odds", folder, "--party", "masn")
    assert (wrong.status, wrong.err) == (
        2,
        "error: there is no villager `masn`; did you mean `mason`?\n",
    )


def test_names_tables_and_lost_lanterns_are_counted():
    text = """
        cave hole:
          1-6: fork
        paragraph fork:
          choice "A":
            let size = sent villagers
            lose 1 lantern
            explore 3: gain (1, 9 by size) coins
    """
    odds = odds_of(text, "fork", "scout", "scout")["A"]
    assert (odds.bonus, odds.success, odds.exact) == (-1, Fraction(4, 9), True)
    assert odds.rewards == {"coin": 4}


def test_the_command_names_the_lines_that_it_does_not_count(tmp_path, small_base):
    text = """
        cave hole:
          1-6: fork
        paragraph fork:
          explore 3:
            gain 1 coin
            pick a house: discard that
    """
    folder = write(tmp_path, {"a.abd": text})
    assert "+1.00 coin\n      not counted: pick a house\n" in run_cli("odds", folder).out
    (choice,) = run_cli("odds", folder, "--format", "json").json["choices"]
    assert [(each["line"], each["text"]) for each in choice["left_out"]] == [(6, "pick a house")]
