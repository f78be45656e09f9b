"""Effects and abilities that stand where they cannot work, and scenarios that cannot start."""

import pytest
from marks import check, in_scenario, in_story, on_card, on_villager, reports, when_built

LAKE = 'deck lake "Lake"\ncave reef:\n  in lake\n  1-6: wreck\nparagraph wreck: fail\n'
DIVE = 'action dive "Dive" sends 1 villager:'


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (on_card("at round end: gain 1 «lantern»"), "no party is about to roll"),
        (on_card("when you succeed: gain 1 «reroll»"), "no party is about to roll"),
        (on_card("points 1 per «lantern»"), "no party is about to roll"),
        (on_villager("when sent to labor: gain 1 «lantern»"), "no party is about to roll"),
        (when_built("«succeed»"), "no story is being told"),
        (when_built("«explore 3:» succeed"), "a test cannot be used"),
        (in_story("explore 3: fail") + when_built("«goto pool»"), "no party of yours | `may send"),
        (in_story("for each rival: «succeed»\nfail"), "someone else is “you”"),
        (LAKE + when_built("«explore lake»"), "no villagers are waiting"),
        (on_villager("when sent: «cancel»"), "no action to call off"),
        (in_story("injure «this»\nfail"), "`this` cannot be used"),
        (when_built("heal «this»"), "it does not mean a villager here"),
        (on_card("when you build: ready «that»"), "no villager has just been picked or trained"),
        (when_built("gain 1 «that»"), "no good has just been picked"),
        (when_built("«give 1 coin to that rival»"), "no rival has been singled out"),
        (on_card("points «score»"), "has not been scored"),
        ('goal "G": «wins»', "nobody has won yet"),
        (in_scenario("given p1: «may:» nothing"), "`given` asks nothing"),
    ],
)
def test_out_of_context(source, expected):
    check(source, f"E038: {expected}")


def test_an_effect_has_the_context_of_its_caller():
    light = "effect outer: do light\neffect light: gain 1 lantern\n"
    found = check(
        light + on_card("when you explore: do outer\nwhen built: «do outer»"),
        "E038: `outer` uses `lantern`, but no party",
    )
    assert found.labels[0].span[1:3] == (2, 22)


def test_an_effect_that_suits_none_of_its_callers_is_blamed_once():
    callers = on_card("when built: do light\nat round end: do light")
    check("effect light: gain 1 «lantern»\n" + callers, "E038: `lantern` cannot be used")


@pytest.mark.parametrize(
    "source",
    [
        on_card("when you explore: gain 1 lantern\nafter you roll: gain 1 reroll"),
        on_card("when a rival explores:\n  for that rival: gain 1 lantern"),
        on_card("when you train: ready that\nwhen you harvest: gain 1 that"),
        on_villager("before sent to build: cancel\nbuildings cost 1 less if this is sent"),
        when_built("pick a rival:\n  pick a good you own: give 1 that to that rival"),
        LAKE + on_card(f"{DIVE} explore lake"),
        on_card(f"{DIVE}\n  gain 1 lantern\n  explore 3: gain 1 fish"),
        'goal "G": score >= 40\n' + in_scenario("expect p2 wins"),
    ],
)
def test_in_context(source):
    reports(source)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (on_villager("«when built»: nothing"), "E039: is for buildings | `when recruited`"),
        (on_card("«when recruited»: nothing"), "E039: is for villagers | `when built`"),
        (on_card("«when sent»: nothing"), "E039: is for villagers"),
        (on_villager('action a1 "A": nothing\nwhen sent to «a1»: nothing'), "E039: a free action"),
        (on_card("beds 1 per «income»"), "E039: beds cannot depend on income"),
        (on_card("income 1 if «beds» > 3"), "E039: income cannot depend on beds"),
        (on_card('action a1 "A" «any number of times»: nothing'), "E039: must cost something"),
        (on_card("when built «any number of times»: nothing"), "E039: is for actions"),
        (in_scenario("dice 3\n«players 3»"), "E040: must come before all other lines"),
        (in_scenario("«players 5»"), "E040: not for 5 players | 2, 3 or 4"),
        (in_scenario("«round 8»"), "E040: there is no round 8"),
        (in_scenario("«p3 pass»\np3 pass"), "E040: no `p3` in a game of 2 | `players 3`"),
        (in_scenario("seed 1\n«seed 2»"), "E011: `seed` is given twice"),
        ("remove builder\nremove scribe\n«remove scout»", "E023: nobody could ever act"),
    ],
)
def test_abilities_and_scenarios(source, expected):
    check(source, expected)
