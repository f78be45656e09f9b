"""`abdsl compare`, and whether it can be trusted."""

import pytest

from abdsl.playtest.batches import Workers
from abdsl.playtest.comparison import compare
from abdsl.playtest.matches import Match
from abdsl.playtest.statistics import Mean, wilson
from support import catalog_of, run_cli, write

MILL = 'house mill "Mill":\n  cost 2\n  copies 8\n  points {}\n'
BARN = 'house {} "Barn":\n  cost 3\n  copies 4\n  income 1\n'


def metrics(old, new, games, seed=0):
    with Workers(old, jobs=1) as workers:
        found = compare(workers, (old, new), Match(("random",) * 2, seed), games, lambda done: None)
    return {metric.name: metric for metric in found}


def test_a_pack_differs_in_nothing_from_its_copy_under_another_name(tmp_path):
    write(tmp_path, {"v1.abd": MILL.format(1), "v2.abd": MILL.format(1)})
    arguments = ("--games", 12, "--jobs", 1, "--format", "json")
    found = run_cli("compare", tmp_path / "v1.abd", tmp_path / "v2.abd", *arguments).json["metrics"]
    assert {"score", "mill taken"} <= {each["name"] for each in found}
    assert {(m["difference"], m["low"], m["high"], m["significant"]) for m in found} == {
        (0, 0, 0, False)
    }


def test_a_planted_change_is_found_and_nothing_else():
    found = metrics(catalog_of(MILL.format(1)), catalog_of(MILL.format(4)), 40)
    assert found["score"].difference == pytest.approx(3 * found["mill taken"].old / 2)
    assert found["score"].low < found["score"].difference < found["score"].high
    changed = {name for name, metric in found.items() if metric.significant}
    assert (
        {"score", "points from cards"} <= changed <= {"score", "points from cards", "score spread"}
    )


def test_false_alarms_stay_within_the_stated_rate():
    """Another id shuffles the cards in another way, and changes nothing else."""
    old, new = (catalog_of(MILL.format(1) + BARN.format(id)) for id in ("barn", "stable"))
    runs = [metrics(old, new, 30, seed) for seed in range(30)]
    assert any(run["score"].difference for run in runs)
    alarms = sum(
        any(m.significant for name, m in run.items() if name not in ("barn taken", "stable taken"))
        for run in runs
    )
    assert alarms <= 4  # at a true rate of 5%, more than 4 of 30 has a chance of 2%


def test_intervals_match_the_textbook():
    mean = Mean()
    for value in (2, 4, 4, 4, 5, 5, 7, 9):
        mean.add(value)
    assert mean.interval() == pytest.approx((3.2125, 6.7875), abs=1e-4)
    assert wilson(8, 10) == pytest.approx((0.4902, 0.9433), abs=1e-4)
    assert wilson(0, 10) == pytest.approx((0, 0.2775), abs=1e-4)
