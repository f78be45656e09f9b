"""The statistics of `balance`, on made-up numbers whose truth is known."""

from math import inf
from random import Random

import pytest

from abdsl.playtest.balance.advice import span
from abdsl.playtest.balance.evidence import Clustered
from abdsl.playtest.balance.pricing import Point, next_cost, price_from
from abdsl.playtest.balance.verdicts import Judge, verdict_of


def test_intervals_cover_the_truth_although_forks_of_one_game_share_luck():
    draw, misses = Random(0), 0
    for _ in range(1000):
        mean = Clustered()
        for _ in range(40):
            luck = draw.gauss(3, 5)
            mean.add([luck + draw.gauss(0, 1) for _ in range(draw.randrange(4))])
        low, high = mean.interval()
        misses += not low <= 3 <= high
    assert 30 <= misses <= 80


def test_intervals_cover_the_truth_with_few_games_of_very_unequal_weight():
    draw, misses = Random(0), 0
    for _ in range(2000):
        mean = Clustered()
        for _ in range(10):
            mean.add([draw.gauss(3, 5)] * draw.choice((1, 1, 1, 2, 6)))
        low, high = mean.interval()
        misses += not low <= 3 <= high
    assert 40 <= misses <= 120


@pytest.mark.parametrize(
    ("figures", "verdict"),
    [
        ((3, 0.5, 5.5), "strong"),
        ((-3, -5.5, -0.5), "weak"),
        ((1, 0.5, 1.5), "fair"),
        ((1.5, 0.5, 2.5), "unclear"),
        ((3, -1, 7), "unclear"),
        ((0, -inf, inf), "unclear"),
    ],
)
def test_verdicts(figures, verdict):
    assert verdict_of(*figures, tolerance=2) == verdict


def judged(draw, truth, tolerance, alarms):
    """One card through all its waves, with noise as large as that of real games."""
    judge, gain = Judge(tolerance, alarms), Clustered()
    for _ in range(24):
        for _ in range(50):
            gain.add([draw.gauss(truth, 6)])
        judge.consider(gain, 0.5)
        if judge.is_closed:
            break
    judge.close(gain)
    return judge.verdict, gain


def test_looking_several_times_does_not_pass_more_bad_cards_as_fair_than_promised():
    draw = Random(0)
    verdicts = [judged(draw, 2.01, 2, 20)[0] for _ in range(600)]
    assert 5 <= verdicts.count("fair") <= 0.05 * len(verdicts)


@pytest.mark.parametrize(("alarms", "most"), [(1, 21), (20, 3)])
def test_nor_does_it_raise_more_false_alarms_whatever_the_number_of_cards(alarms, most):
    draw = Random(3)
    # At the promised rates, 15 and 0.75 are expected.
    assert sum(judged(draw, 0, 0, alarms)[0] != "unclear" for _ in range(300)) <= most


def test_games_go_to_the_cards_that_are_in_doubt():
    draw = Random(2)
    found = [judged(draw, truth, 2, 20) for truth in (9, 0, 1.4)]
    assert [verdict for verdict, _ in found] == ["strong", "fair", "fair"]
    far_out, plain, near_the_edge = (gain.groups for _, gain in found)
    assert far_out < plain < near_the_edge


def point(cost, effect):
    return Point(cost, effect, error=0.3, reach=2, coin=0.5, coin_doubt=0.1)


@pytest.mark.parametrize(
    ("trials", "cost"),
    [
        ([(2, 1)], None),
        ([(2, 5)], 12),
        ([(2, 50)], 20),
        ([(2, 9), (18, -7)], 11),
        ([(6, -9)], 0),
        ([(6, -9), (0, -6)], None),
    ],
)
def test_a_card_is_tried_again_only_where_that_would_tell_more(trials, cost):
    assert next_cost([point(*each) for each in trials], dearest=20) == cost


def test_a_price_is_surer_the_nearer_a_trial_was():
    far, near = price_from([point(2, 5)]), price_from([point(2, 5), point(12, -0.5)])
    assert (far.cost, near.cost) == (12, 11)
    assert far.low < near.low < near.high < far.high


def test_an_interval_is_never_rounded_into_a_larger_claim():
    assert span(0.049, 1.951) == "+0.0 to +2.0"
    assert span(0.39, 4.41) == "+0.3 to +4.5"
