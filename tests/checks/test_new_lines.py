"""Decks, picking, moments and campaigns: each fault is found once, and good designs pass."""

from pathlib import Path

import pytest
from checks import faults
from checks.faults import CLAIMS, DRAWS, JOBS, RELIC, ROW, TALE, TRIAL, on_job, waiting
from marks import check, in_story, on_card, on_villager, reports, unmarked, when_built

from support import report_of


@pytest.mark.parametrize(("source", "expected"), faults.ALL)
def test_one_fault(source, expected):
    check(source, expected)


def test_good_designs_draw_no_warning():
    assert report_of(Path(__file__).with_name("designs.abd").read_text("utf-8")).diagnostics == ()


@pytest.mark.parametrize(
    "source",
    [
        when_built("goto tale") + TALE,
        when_built("may send 1 villager: goto trial") + TRIAL,
        on_card("when you labor: goto trial") + TRIAL,
        on_card("after you roll: goto tale") + TALE,
        when_built("next time you fail: goto trial") + TRIAL,
        when_built("pick a villager:\n  that gains:\n    when sent to explore: gain 1 lantern"),
        on_card("when you train:\n  pick a house as h: ready that"),
        on_card("points 1 if players == 1"),
        ROW + CLAIMS + on_job("needs feast"),
        JOBS + when_built("gain feast"),
        'deck old "Old"\nspecial card relic "Relic": in old\n' + when_built("gain relic"),
        when_built("this turn:\n  when you labor: ready 1 villager"),
        when_built("advance 0 fish, 1 ore"),
        'deck jobs "Jobs"\n' + DRAWS + RELIC + when_built("shuffle relic into jobs"),
        on_villager("skills harp") + on_card("points 1 per villager without harp"),
        in_story("if round > 6: win the game\nfail"),
        in_story("explore 3:\n  injure 1 sent villager\n  goto pool"),
        in_story("explore 3:\n  lose 1 lantern\n  goto pool"),
        in_story('choice "A" if any ore: fail\nchoice "B" if no ore: fail\nchoice "C": goto pool'),
        *(
            unmarked(waiting(*pair))[0]
            for pair in [
                ("costs 2 rope", "gain 1 good"),
                ("costs 2 rope or 9 coins", "gain 1 coin"),
                ("if coins < 3", "lose 1 coin"),
                ("costs 1 rope", "for each player: gain 1 rope"),
                ("costs 1 rope", "gain 1 coin\n  may pay 3 coins: gain 1 rope"),
                ("if any injured villagers", "injure 1 villager"),
            ]
        ),
    ],
)
def test_nothing_to_report(source):
    reports(source)
