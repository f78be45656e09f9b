"""`balance` beyond single purchases: loopholes, decks, rules and stories."""

import pytest

from support import run_cli, write

from .tiny import balance, cards_of, house, pack_in, todo_of

FILLERS = "".join(house(f"shed{k}", 3, 6, f"  tags t{k}\n") for k in range(4))


def test_a_pair_that_is_harmless_apart_is_named_with_a_game_that_shows_it(tmp_path):
    text = 'resource egg "Egg"\n' + FILLERS
    text += house("coop", 3, 6, "  at round end: gain 3 eggs\n")
    text += house("bakery", 3, 6, "  points 3 per egg\n")
    pack = pack_in(tmp_path, text)
    run = balance(pack, "--fail-on", "combination", games=90)
    (pair,) = run.json["combinations"]
    assert pair["cards"] == ["bakery", "coop"]
    assert pair["low"] <= pair["effect"] == pytest.approx(18, abs=1)
    assert (run.status, run.err) == (1, "error: bakery with coop is far too strong\n")
    assert todo_of(run)[0].startswith("Bakery and Coop are far stronger together")
    replay = run_cli("replay", pair["record"])
    assert replay.status == 0
    assert "Coop" in replay.out


def test_a_pair_with_a_base_card_is_found_and_mere_strength_is_no_pair(tmp_path):
    text = house("spa", 3, 6, "  points 15 per building tagged hot\n") + house("gold", 1, 12)
    write(tmp_path, {"base/more.abd": 'outpost spring "Spring":\n  cost 1\n  tags hot\n'})
    found = balance(pack_in(tmp_path, text), games=90).json
    assert [pair["cards"] for pair in found["combinations"]] == [["spa", "spring"]]
    assert found["runaways"] == []


def test_an_engine_that_runs_away_is_traced_to_its_cards(tmp_path):
    text = 'resource ore "Ore"\n' + FILLERS
    text += house("pit", 3, 6, '  action dig "Dig" costs 1 coin any number of times: gain 1 ore\n')
    text += house(
        "mint", 3, 6, '  action cast "Cast" costs 1 ore any number of times: gain 3 coins\n'
    )
    run = balance(pack_in(tmp_path, text), "--fail-on", "combination")
    (engine,) = run.json["runaways"]
    assert (engine["cards"], run.status) == (["mint", "pit"], 1)
    assert todo_of(run)[0].startswith("Mint and Pit run away together")
    assert run_cli("replay", engine["record"]).status == 0


def card(id, deck, lines):
    return f'card {id} "{id.title()}":\n  in {deck}\n  {lines}\n'


def test_each_card_of_a_deck_is_set_against_the_others_and_an_outlier_shames_none(tmp_path):
    text = 'deck guilds "Guilds"\nrule join "Join":\n  at setup: draw 2 from guilds and keep 1\n'
    worths = {"kings": 25, "smiths": 5, "bakers": 5, "tailors": 5, "beggars": 1}
    text += "".join(card(id, "guilds", f"points {k}") for id, k in worths.items())
    run = balance(pack_in(tmp_path, text))
    verdicts = {id: card["verdict"] for id, card in cards_of(run).items()}
    assert verdicts == dict.fromkeys(worths, "fair") | {"kings": "strong", "beggars": "weak"}
    assert todo_of(run)[0] == "Kings is too good: try 21 points fewer."
    assert run.json["combinations"] == []


def test_an_event_is_judged_by_what_it_does_to_everyone(tmp_path):
    text = 'deck sky "Sky"\nrule days "Days":\n'
    text += "  at round start once for everyone: reveal from sky\n"
    text += "".join(card(f"mild{k}", "sky", "income 0") for k in range(4))
    text += card("hail", "sky", "when revealed:\n    for each player: lose 9 points")
    run = balance(pack_in(tmp_path, text, rounds=1))
    hail = cards_of(run)["hail"]
    assert (hail["is_event"], hail["effect"], hail["verdict"]) == (True, -9, "weak")
    assert [text.split(":")[0] for text in todo_of(run)] == ["Hail is too harsh"]


def test_a_deck_of_a_later_chapter_is_measured_too(tmp_path):
    text = 'deck gifts "Gifts"\nrule late "Late":\n  at setup if chapter > 1: draw 1 from gifts\n'
    text += card("ring", "gifts", "points 9") + card("sock", "gifts", "points 1")
    cards = cards_of(balance(pack_in(tmp_path, text), "--only", "ring"))
    assert {id: card["effect"] for id, card in cards.items()} == {"ring": 8, "sock": -8}


def test_a_card_that_is_claimed_gets_a_price(tmp_path):
    text = 'deck deals "Deals":\n  row 2\nrule trade "Trade":\n'
    text += '  action sign "Sign" once per game: claim 1 from deals\n'
    text += "".join(card(f"deal{k}", "deals", f"cost {k}\n  points {k + 4}") for k in (1, 2, 3))
    text += card("steal", "deals", "cost 1\n  points 12")
    cards = cards_of(balance(pack_in(tmp_path, text)))
    assert (cards["steal"]["verdict"], cards["steal"]["effect"]) == ("strong", 7)
    assert cards["steal"]["suggested_cost"] == pytest.approx(8, abs=1)
    assert cards["deal2"]["verdict"] == "fair"


def test_a_rule_is_played_on_against_off(tmp_path):
    text = 'rule alms "Alms":\n  at round end: gain 2 points\n'
    text += 'rule perk "Perk":\n  at setup once for everyone: gain 30 points\n'
    run = balance(pack_in(tmp_path, text))
    rules = {x["id"]: (x["effect"], x["first_player"], x["is_unfair"]) for x in run.json["rules"]}
    assert rules == {"alms": (4, 0, False), "perk": (15, 30, True)}
    assert todo_of(run) == ["The rule Perk favours the first player: even that out."]


def test_a_choice_is_held_against_what_the_base_book_pays_for_its_number(tmp_path):
    text = """
        cave den:
          1-6: hoard
        paragraph hoard:
          choice "Dig":
            explore 3: gain 1 fruit
          choice "Grab":
            explore 2: gain 30 coins
          choice "Toil":
            explore 9: lose 2 coins
          choice "Leave": fail
    """
    run = balance(write(tmp_path, {"tale.abd": text}) / "tale.abd", games=1)
    verdicts = {each["choice"]: each["verdict"] for each in run.json["choices"]}
    assert verdicts == {"Dig": "usual", "Grab": "generous", "Toil": "stingy", "Leave": "usual"}
    assert "“Grab” in hoard pays far more than the base book does for explore 2." in todo_of(run)
