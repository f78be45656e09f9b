"""The instrument itself: it finds what was planted, and does not cry wolf."""

from math import inf
from random import Random

import distributed
import pytest

from abdsl.checks.validation import load
from abdsl.playtest.balance.evidence import Clustered
from abdsl.playtest.balance.pricing import fair_cost
from abdsl.playtest.balance.verdicts import study, verdict_of
from abdsl.playtest.batches import Workers
from abdsl.playtest.matches import Match
from support import run_cli, write

# A base of our own keeps games short, and the true worth of each card known. A coin is a point.
BASE = {
    "base/pack.yaml": "name: tiny\nrequires: []\nrules: {rounds: 2, starting_coins: 9}\n",
    "base/all.abd": """
        starting house home "Home":
          beds 2
        starting villager builder "Builder":
          skills hammer
        starting villager scribe "Scribe":
          skills quill
        rule bank "Bank":
          points 1 per coin
        house hut "Hut":
          cost 2
          points 5
        house hall "Hall":
          cost 4
          points 7
        villager idler "Idler":
          tags lazy
        villager loafer "Loafer":
          tags lazy
        """,
    "pack/pack.yaml": "name: pack\nrequires: [../base]\n",
}
GAMBLE = """
  when built:
    roll:
      1-3: gain {} points
      4-6: lose {} points
"""


def house(id, cost, points, more=""):
    return f'house {id} "{id.title()}":\n  cost {cost}\n  points {points}\n{more}'


PLANTED = house("gold", 2, 11) + house("folly", 8, 5) + house("plain", 3, 6)


@pytest.fixture
def pack_of(tmp_path):
    return lambda text: write(tmp_path, {**BASE, "pack/cards.abd": text}) / "pack"


def balance(pack, *options, games=30):
    return run_cli("balance", pack, "--games", games, "--jobs", 1, "--format", "json", *options)


def cards_of(run):
    return {card["id"]: card for card in run.json["cards"]}


def test_known_effects_are_recovered_and_priced(pack_of):
    cards = cards_of(balance(pack_of(PLANTED)))
    found = {id: (c["effect"], c["verdict"], c["suggested_cost"]) for id, c in cards.items()}
    assert found == {
        "gold": (pytest.approx(6, abs=0.5), "strong", 8),
        "folly": (pytest.approx(-6, abs=0.5), "weak", 2),
        "plain": (pytest.approx(0, abs=0.5), "fair", 3),
    }


def test_a_suggested_cost_is_corrected_by_trying_it(pack_of):
    # It is 8 points too good, but at 8 coins more it leaves too few for its bonus.
    snob = house("snob", 2, 5, "  when built if round == 1 and coins >= 7: gain 8 points\n")
    card = cards_of(balance(pack_of(snob)))["snob"]
    assert (card["effect"], card["coin_value"]) == pytest.approx((8, 1), abs=0.5)
    assert 3 <= card["suggested_cost"] <= 7  # a straight line would say 10


@pytest.mark.parametrize(
    ("first", "second", "fair"),
    [((2, 9), (18, -7), 11), ((13, -4), (5, 4), 9), ((2, 9), (8, 1), 10), ((3, -6), (0, -2), -4)],
)
def test_the_fair_cost_is_between_two_trials_or_else_beyond_the_second(first, second, fair):
    assert fair_cost(first, second, coin=0.5) == fair


def test_a_card_that_is_bad_at_any_cost_says_so(pack_of):
    card = cards_of(balance(pack_of(house("trap", 2, 0))))["trap"]
    assert card["suggested_cost"] == 0
    assert card["notes"] == ["Even for free, this may do less than others of the kind."]


def test_planted_cards_are_found_in_the_full_game_and_a_clone_matches(tmp_path):
    bunks = "  beds 1\n  stock 1 fish\n"
    text = house("gold", 2, 20) + house("folly", 12, 0, "  when built: lose 6 points\n")
    text += house("bunks", 5, 1, bunks) + house("zzz_clone", 5, 1, bunks)
    cards = cards_of(balance(write(tmp_path, {"cards.abd": text}) / "cards.abd", games=14))
    assert (cards["gold"]["verdict"], cards["folly"]["verdict"]) == ("strong", "weak")
    original, clone = cards["bunks"], cards["zzz_clone"]
    # They are tried together, except by a player who happens to own one of them already.
    assert 5 < original["forks"] == pytest.approx(clone["forks"], abs=3)
    assert abs(clone["effect"] - original["effect"]) < (original["high"] - original["low"]) / 8


def test_villagers_are_judged_against_villagers_and_have_no_cost(pack_of):
    card = cards_of(balance(pack_of('villager hero "Hero":\n  points 7\n')))["hero"]
    assert (card["verdict"], card["cost"], card["suggested_cost"]) == ("strong", None, None)
    assert card["effect"] == pytest.approx(7, abs=0.5)


def test_what_a_card_takes_from_rivals_counts(pack_of):
    text = house("thief", 3, 6, "  when built:\n    for each rival: lose 5 points\n")
    assert cards_of(balance(pack_of(text)))["thief"]["effect"] == pytest.approx(5, abs=0.5)


def test_a_card_that_nobody_can_afford_is_tried_with_a_loan(pack_of):
    card = cards_of(balance(pack_of(house("palace", 60, 5))))["palace"]
    assert (card["verdict"], card["suggested_cost"]) == ("weak", None)
    assert "seldom afford" in card["notes"][0]


def test_cards_that_cannot_be_judged_say_why(pack_of):
    text = house("shrine", 3, 6, '  reminder "Sing."\n  when built: gain relic\n')
    text += 'special house relic "Relic":\n  points 8\noutpost pit "Pit":\n  cost 1\n'
    cards = cards_of(balance(pack_of(text)))
    assert [id for id, card in cards.items() if card["partly_measured"]] == ["shrine"]
    assert "only partly measured" in cards["shrine"]["notes"][0]
    assert (cards["relic"]["effect"], cards["relic"]["verdict"]) == (9, "unclear")
    pit = cards["pit"]  # there are no caves to build it in
    assert (pit["effect"], pit["low"], pit["forks"], pit["verdict"]) == (None, None, 0, "unclear")


def test_a_changed_card_is_measured_and_is_no_yardstick(pack_of):
    cards = cards_of(balance(pack_of("change hut:\n  points 15\n" + house("plain", 3, 6))))
    assert {id: card["verdict"] for id, card in cards.items()} == {"hut": "strong", "plain": "fair"}


def test_false_alarms_stay_near_the_stated_rate(pack_of):
    # Each is worth just what a base house is, give or take a gamble. Tolerance hides nothing.
    text = "".join(house(f"bet{k}", 3, 6, GAMBLE.format(k, k)) for k in (2, 3, 4))
    catalog, alarms = load([str(pack_of(text))]), 0
    for seed in range(20):
        with Workers(catalog, 1) as workers:
            found = study(workers, catalog, Match(("greedy",) * 2, seed), 20, 0, lambda done: None)
        assert all(card.low < card.high for card in found.cards)
        alarms += any(card.verdict in ("strong", "weak") for card in found.cards)
    assert alarms <= 3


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


def test_intervals_widen_with_the_number_of_cards(pack_of):
    def width(others):
        text = house("bet", 3, 6, GAMBLE.format(4, 4))
        text += "".join(f'villager extra{k} "Extra":\n  tags a\n' for k in range(others))
        card = cards_of(balance(pack_of(text), games=12))["bet"]
        return card["high"] - card["low"]

    assert width(9) > 1.4 * width(0)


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


def test_the_result_depends_on_the_seed_and_not_on_the_workers(pack_of):
    pack = pack_of(PLANTED + house("bet", 3, 6, GAMBLE.format(4, 4)))
    alone = balance(pack)
    assert balance(pack, "--jobs", 3).out == alone.out
    assert balance(pack, "--seed", 1).json["cards"] != alone.json["cards"]


def test_fail_on_sets_the_exit_status_and_still_reports(pack_of):
    pack = pack_of(house("gold", 2, 11))
    failed = balance(pack, "--fail-on", "strong")
    assert (failed.status, failed.err) == (1, "error: gold is strong\n")
    assert cards_of(failed)["gold"]["verdict"] == "strong"
    assert balance(pack, "--fail-on", "weak").status == 0
    assert balance(pack, "--fail-on", "strong", "--tolerance", 9).status == 0


def test_the_text_report_says_where_its_verdicts_come_from(pack_of):
    out = run_cli("balance", pack_of(PLANTED), "--games", 10, "--jobs", 1).out
    assert "1 strong, 1 weak, 1 fair, 0 unclear" in out
    assert "games between bots" in " ".join(out.split())
    assert max(map(len, out.splitlines())) < 80


def test_one_game_or_no_card_is_no_error(pack_of):
    assert cards_of(balance(pack_of(PLANTED), games=1))["gold"]["verdict"] == "unclear"
    assert balance(pack_of("# nothing\n")).json["cards"] == []


@pytest.mark.parametrize("option", [("--players", 5), ("--tolerance", "nan"), ("--html", ".")])
def test_a_wrong_call_fails_before_any_game(pack_of, option):
    assert balance(pack_of(PLANTED), *option, games=10**9).status == 2


def test_content_that_runs_away_is_reported_from_a_worker(pack_of):
    text = "effect e0: gain 1 coin\n"
    text += "".join(f"effect e{k + 1}:\n" + f"  do e{k}\n" * 4 for k in range(12))
    run = balance(pack_of(text + house("bomb", 1, 0, "  when built: do e12\n")), "--jobs", 2)
    assert run.status == 1
    assert "limit" in run.json["diagnostics"][0]["message"]


def test_a_cluster_gives_the_same_result(pack_of):
    pack = pack_of(house("bet", 3, 6, GAMBLE.format(4, 4)))
    options = {"n_workers": 1, "threads_per_worker": 1, "dashboard_address": None}
    options["scheduler_kwargs"] = {"dashboard_address": "127.0.0.1:0"}
    with distributed.LocalCluster(host="127.0.0.1", **options) as cluster:
        shared_out = balance(pack, "--scheduler", cluster.scheduler_address)
    assert (shared_out.status, shared_out.out) == (0, balance(pack).out)
