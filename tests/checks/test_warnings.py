"""Each warning comes where it should, stays away where it should, and can be silenced."""

import pytest
from marks import check, in_scenario, in_story, on_card, reports, when_built

READS = 'rule r "R": points 1 if remembers swam\n'
OWL = 'special villager «owl» "Owl"\n'


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ("paragraph «attic»: fail", "W030: no cave leads to `attic`"),
        ("paragraph roof: fail\nparagraph «attic»: goto roof", "W030: nor to the paragraph after"),
        (OWL + in_scenario("given p1: gain owl"), "W031: nothing hands out `owl` | `gain owl`"),
        (on_card("points 1 if remembers «swam»"), "W032: the flag `swam` is never set"),
        (when_built("remember swam\nif remembers «swan»: nothing"), "W032:  | name is `swam`"),
        ('flag «swam» "You swam"', "W032: the flag `swam` is never set"),
        (when_built("remember «swam»"), "W033: the flag `swam` is never read"),
        ('deck «lake» "Lake"', "W034: has no cave"),
        ('deck «l» "L"\ncave c:\n  in l\n  1-6: p\nparagraph p: fail', "W034: nothing explores"),
        (on_card("tags farm\npoints 1 per house tagged «farms»"), "W035:  | name is `farm`"),
        (on_card("points 1 per villager with «quil»"), "W035: no villager has the skill"),
        (
            in_story("explore 3: gain 2 coins, 1 pot\n«explore 5:» gain 2 coins"),
            "W040: `explore 5` pays less than `explore 3`",
        ),
        (
            in_story("«explore 5:»\n  gain 1 pot\n  lose 1 coin\nexplore 3: gain 1 pot"),
            "W040: pays less",
        ),
        (when_built("if «fish» >= 1: lose 1 fish"), "W041: on the track too | `costs`"),
        (on_card('action a1 "A" if any «ore»: lose 1 ore'), "W041:  | `spare ore`"),
        (
            on_card('action a1 "A" costs «1 coin per round»: nothing'),
            "W042: multiplies this cost | `once per round`",
        ),
        (
            READS + in_story("explore 3: «remember swam»\nexplore 5: gain 1 pot"),
            "W043: will not remember `swam` | `success:`",
        ),
        ('good «honey» "Honey"', "W044: there are 9 goods, but the track has 8 slots"),
        (
            'cave c: 1-6: p\nparagraph «p»:\n  choice "A" costs 1 pot: fail\n  choice "B": goto p',
            "W045: every exit from this loop has a cost",
        ),
        ("cave c: 1-6: p\nparagraph «p»:\n  if any pot: fail\n  goto p", "W045: nothing changes"),
        (
            on_card('action a1 "A" costs 1 coin «any number of times»: gain 1 coin, 1 pot'),
            "W046: can be used without end",
        ),
    ],
)
def test_one_warning(source, expected):
    assert check(source, expected).severity == "warning"


@pytest.mark.parametrize(
    "source",
    [
        in_story("explore 3: gain 2 coins\nexplore 5: gain 1 amethyst"),
        in_story("explore 3: gain 2 coins\nexplore 5: gain 2 coins"),
        in_story("explore 3: gain 2 coins\nexplore 5: gain 1 coin per house"),
        when_built("if spare fish >= 1: lose 1 fish\nif coins >= 1: lose 1 coin"),
        on_card('action a1 "A" costs (round) coins once per round: gain 1 coin per round'),
        READS + in_story("success: remember swam\nexplore 3: nothing\nexplore 5: gain 1 pot"),
        in_story('choice "A" costs 1 pot: fail\nchoice "B":\n  gain 1 pot\n  goto pool'),
        on_card('action a1 "A" costs 2 coins any number of times: gain 1 coin, 1 pot'),
    ],
)
def test_no_warning(source):
    reports(source)


def test_a_longer_track_has_room_for_more_goods():
    nine = [1] * 9
    reports('good honey "Honey"', rules=f"track_points: {nine}, track_income: {nine}")


def test_a_comment_silences_one_code_on_one_line():
    reports("""
        paragraph one: fail  # allow W030, the cave comes later
        # Allow w033, W030

        paragraph two: fail
        paragraph «three»: fail  # allow W031
        paragraph «four»:
          > # allow W030
          fail
        paragraph «five»: fail
        """)


def test_an_error_cannot_be_silenced():
    check('house «hut» "Hut"  # allow E014', "E014")
