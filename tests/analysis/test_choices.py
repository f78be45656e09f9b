"""What a choice asks, with and without knowing the position."""

from fractions import Fraction

import pytest
from marks import in_story

from abdsl.analysis.choices import asked_by, first_tests, tier_chances
from abdsl.analysis.dice import chance_to_reach, percent
from abdsl.analysis.odds import default_party, paragraph_odds
from support import catalog_of

EFFECTS = """
effect hard(size):
  if size > 1:
    explore 7: nothing
  else:
    explore 1: nothing
paragraph bank:
  explore 5: nothing
"""
FORK = "if remembers word:\n  explore 2: nothing\nelse:\n  explore 6: nothing"
BY_COINS = FORK.replace("remembers word", "coins > 0")
HALF = Fraction(1, 2)


def choice_of(lines, head="", below="fail"):
    body = "".join(f"  {line}\n" for line in lines.split("\n"))
    story = f'choice "A"{head}:\n{body}choice "B": nothing\n{below}'
    catalog = catalog_of(in_story(story) + EFFECTS)
    return catalog, catalog.paragraphs["test.pool"].body[0].choices[0]


@pytest.mark.parametrize(
    ("lines", "answer", "expected"),
    [
        (FORK, None, [((2,), None), ((6,), None)]),
        (FORK, 1, [((2,), 1)]),
        (FORK, 0, [((6,), 1)]),
        ("remember word\n" + FORK, 0, [((2,), 1)]),
        ("gain 1 fish\n" + BY_COINS, 0, [((6,), 1)]),
        ("gain 1 coin\n" + BY_COINS, 0, [((2,), None), ((6,), None)]),
        ("roll:\n  1-3: do hard(2)\n  4-6: do hard(1)", None, [((7,), HALF), ((1,), HALF)]),
        ("if any fish: goto bank\nexplore 3: nothing", 1, []),
        ("if any fish: goto bank\nexplore 3: nothing", None, [((3,), None)]),
        ("may pay 1 coin: gain 1 lantern\nexplore 4: nothing", None, [((4,), 1)]),
        ("may:\n  explore 4: nothing", None, []),
        ("if any fish: gain 1 pot\nexplore 5: nothing\nexplore 3: nothing", None, [((3, 5), 1)]),
    ],
)
def test_the_first_test(lines, answer, expected):
    found = asked_by(*choice_of(lines), lambda part: answer)
    assert [(each.numbers, each.chance) for each in found] == expected


def test_a_cost_is_paid_before_the_condition_is_judged():
    assert len(asked_by(*choice_of(BY_COINS, head=" costs 1 coin"), lambda part: 1)) == 2


def test_a_goto_is_followed_only_when_asked():
    catalog, choice = choice_of("goto bank")
    assert first_tests(catalog, choice.body) == ()
    assert [each.numbers for each in first_tests(catalog, choice.body, goto=True)] == [(5,)]


def test_chances_count_the_lanterns_gained_on_the_way_to_a_test_below_the_choices():
    catalog, choice = choice_of("gain 1 lantern", below="explore 5: nothing")
    (first,) = asked_by(catalog, choice)
    party = [(1, 1, 2, 2, 2, 2)] * 2
    assert tier_chances(catalog, first, party) == ((5, Fraction(4, 9), 1),)


def test_lost_lanterns_stop_at_none_before_injuries_count():
    assert chance_to_reach(1, [(0,) * 6], lanterns=-3, injury_lanterns=1) == 1


def test_rounding_keeps_a_doubt_and_a_hope():
    assert [percent(Fraction(k, 1000)) for k in (0, 1, 999, 1000)] == [0, 1, 99, 100]


def test_odds_count_a_calculated_reward():
    catalog, _ = choice_of("explore 1: gain (1 + 1) coins")
    odds = paragraph_odds(catalog, catalog.paragraphs["test.pool"], default_party(catalog))[0]
    assert (odds.rewards, odds.exact) == ({"coin": 2}, True)
