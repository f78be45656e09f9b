"""`balance` on single cards: it finds what was planted, and does not cry wolf."""

import distributed
import pytest

from abdsl.checks.validation import load
from abdsl.playtest.balance.study import Brief, study
from abdsl.playtest.batches import Workers
from abdsl.playtest.matches import Match
from support import run_cli, write

from .tiny import GAMBLE, PLANTED, balance, cards_of, house, pack_in, todo_of


@pytest.fixture
def pack_of(tmp_path):
    return lambda text, **more: pack_in(tmp_path, text, **more)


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


def test_a_card_that_is_bad_at_any_cost_says_so(pack_of):
    card = cards_of(balance(pack_of(house("trap", 2, 0))))["trap"]
    assert card["suggested_cost"] == 0
    assert card["notes"] == ["Even for free, this may do less than others of the kind."]


def test_planted_cards_are_found_in_the_full_game_and_a_clone_matches(tmp_path):
    bunks = "  beds 1\n  stock 1 fish\n"
    text = house("gold", 2, 20) + house("folly", 6, 0, "  when built: lose 16 points\n")
    text += house("bunks", 5, 1, bunks) + house("zzz_clone", 5, 1, bunks + "  tags other\n")
    file = write(tmp_path, {"cards.abd": text}) / "cards.abd"
    cards = cards_of(balance(file, "--only", "gold,folly,bunks,zzz_clone", games=9))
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
    assert (card["verdict"], card["suggested_cost"]) == ("weak", 2)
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


def test_copies_at_any_cost_get_one_price_with_an_interval(pack_of):
    lucky = '  action {0} "{0}" once per game:\n'
    lucky += "    roll:\n      1-3: gain 4 points\n      4-6: nothing\n"
    text = "".join(house(f"copy{k}", k, 6, lucky.format(f"try{k}")) for k in (1, 5, 9))
    cards = cards_of(balance(pack_of(text), games=60)).values()
    assert [card["verdict"] for card in cards] == ["strong", "fair", "weak"]
    assert {card["suggested_cost"] for card in cards} == {5}
    assert all(3.5 < card["cost_low"] < 5 < card["cost_high"] < 6.5 for card in cards)


def test_a_plan_that_greedy_misses_is_found_by_a_keener_player(pack_of):
    # Reading takes the condition as it stands, and so sees only the loss.
    plan = """
  action dig "Dig" once per game:
    gain 30 coins
    if coins >= 30: gain 9 points
    else: lose 40 points
    lose 30 coins
"""
    card = cards_of(balance(pack_of(house("mine", 3, 3, plan))))["mine"]
    assert (card["verdict"], card["tried_again"]) == ("strong", True)
    assert card["effect"] == pytest.approx(6, abs=0.5)
    assert card["abilities"][0]["share"] == 1


def test_a_card_is_called_weak_only_if_its_ability_has_had_its_chance(pack_of):
    text = house("stall", 3, 0, "  when you sell: gain 9 points\n")
    text += house("sink", 3, 0, '  action tip "Tip" costs 2 coins once per round: gain 1 point\n')
    run = balance(pack_of(text))
    stall, sink = (cards_of(run)[id] for id in ("stall", "sink"))
    assert (stall["verdict"], stall["reason"]) == ("unclear", "hardly used")
    assert (stall["suggested_cost"], stall["abilities"][0]["share"]) == (None, 0)
    assert (sink["verdict"], sink["tried_again"]) == ("weak", True)
    assert "Judge Stall at the table" in todo_of(run)[-1]


def test_a_reminder_is_never_held_against_a_card(pack_of):
    text = 'house song "Song":\n  cost 9\n  reminder "Sing."\n'
    cards = cards_of(balance(pack_of(text + house("dance", 9, 1, '  reminder "Dance."\n'))))
    for card in cards.values():
        assert (card["verdict"], card["suggested_cost"], card["cost_low"]) == (
            "unclear",
            None,
            None,
        )
    assert (cards["song"]["effect"], cards["dance"]["effect"]) == (None, -11)


def test_needs_and_goods_that_bots_never_have_are_waived_and_lent(pack_of):
    text = 'resource gem "Gem"\n' + house("tower", "3 coins, 1 gem", 16, "  needs 9 houses\n")
    text += house("mine", 90, 0, "  when built: gain 1 gem\n")
    card = cards_of(balance(pack_of(text), "--only", "tower"))["tower"]
    assert card["verdict"] == "strong"
    assert "waived" in card["notes"][0]


def test_the_command_for_more_games_is_one_that_works(pack_of):
    pack = pack_of(house("plain", 3, 6) + house("bet", 3, 6, GAMBLE.format(9, 9)))
    task = balance(pack, games=6).json["todo"][-1]
    assert task["text"] == "1 card needs more games."
    assert task["command"] == f"abdsl balance {pack} --only bet --games 300"
    again = run_cli(*task["command"].split()[1:], "--games", 6, "--jobs", 1, "--format", "json")
    assert list(cards_of(again)) == ["bet"]
    assert todo_of(balance(pack, "--only", "plain")) == ["Nothing needs changing."]


def test_apply_writes_the_new_costs_and_nothing_else(pack_of):
    text = "# Mine\n" + PLANTED.replace("cost 2\n", "cost 2   # a guess\n") + "\n\n"
    text += "change hall:\n  cost 0\n"
    pack = pack_of(text.replace("\n", "\r\n").encode())
    base = (pack.parent / "base" / "all.abd").read_bytes()
    run = balance(pack, "--apply")
    assert "gold, from 2 to 8" in run.err
    wanted = text.replace("cost 8", "cost 2").replace("cost 2   #", "cost 8   #")
    wanted = wanted.replace("cost 0", "cost 4").replace("\n", "\r\n")
    assert (pack / "cards.abd").read_bytes() == wanted.encode()
    assert (pack.parent / "base" / "all.abd").read_bytes() == base
    assert todo_of(balance(pack)) == ["Nothing needs changing."]


def test_apply_leaves_a_bundled_pack_alone():
    run = run_cli("balance", "tea_garden", "--apply")
    assert (run.status, "comes with abdsl" in run.err) == (2, True)


def test_a_changed_card_is_measured_and_is_no_yardstick(pack_of):
    cards = cards_of(balance(pack_of("change hut:\n  points 15\n" + house("plain", 3, 6))))
    assert {id: card["verdict"] for id, card in cards.items()} == {"hut": "strong", "plain": "fair"}


def test_gambles_that_are_fair_raise_no_alarm(pack_of):
    # Each is worth just what a base house is, give or take a gamble. Tolerance hides nothing.
    text = "".join(house(f"bet{k}", 3, 6, GAMBLE.format(k, k)) for k in (2, 3, 4))
    catalog, alarms = load([str(pack_of(text))]), 0
    for seed in range(6):
        with Workers(catalog, 1) as workers:
            brief = Brief(
                Match(("greedy",) * 2, seed), 6, 0, ("pack.bet2", "pack.bet3", "pack.bet4")
            )
            found = study(workers, catalog, brief)
        assert all(card.low < card.high for card in found.cards)
        alarms += any(card.verdict in ("strong", "weak") for card in found.cards)
    assert alarms <= 1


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
    out = run_cli("balance", pack_of(PLANTED), "--games", 20, "--jobs", 1).out
    assert out.startswith("To do\n  - ")
    assert "Raise Gold from 2 to 8 coins." in out and "Lower Folly from 8 to 2 coins." in out
    assert "1 strong, 1 weak, 1 fair, 0 unclear" in out
    assert "games between bots" in " ".join(out.split())
    assert max(map(len, out.splitlines())) < 80


def test_one_game_or_no_card_is_no_error(pack_of):
    assert cards_of(balance(pack_of(PLANTED), games=1))["gold"]["verdict"] == "unclear"
    assert balance(pack_of("# nothing\n")).json["cards"] == []


@pytest.mark.parametrize(
    "option", [("--players", 5), ("--tolerance", "nan"), ("--html", "."), ("--only", "glod")]
)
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
