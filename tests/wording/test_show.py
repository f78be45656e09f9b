"""`abdsl show`."""

import pytest

from support import run_cli, write

PACK = """
house press "Cider Press":
  > It groans [red]all[/] autumn.
  cost 6
  beds 1
  stock 1 fruit renewing
  action squeeze "Press fruit" costs 1 fruit once per round: gain 2 cider

cave stair:
  1-4: bridge
  5-6: toad

paragraph bridge:
  > A bridge sways.
  choice "Creep":
    explore 3: gain 2 coins
  choice "Ring": goto toad

paragraph toad: succeed

good fruit "Fruit": plural fruit
starting villager ann "Ann"
"""


@pytest.fixture
def show(tmp_path):
    write(tmp_path, {"pack.yaml": "name: marsh\nversion: '1.2'\nrequires: []\n", "all.abd": PACK})
    return lambda id, *more: run_cli("show", id, tmp_path, *more)


def test_a_card_is_drawn_with_its_facts_text_and_flavour(show, tmp_path):
    out = show("press").out
    assert [line.strip("│ ") for line in out.split("\n") if "─" not in line and line] == [
        "Cider Press",
        "House · marsh 1.2",
        "Cost: 6 coins",
        "Beds: 1",
        "Stock: 1 fruit (renewing)",
        "Press fruit: Once per round, pay 1 fruit to gain 2",
        "cider.",
        "It groans [red]all[/] autumn.",
    ]
    assert "\x1b" not in out
    assert sorted(path.name for path in tmp_path.iterdir()) == ["all.abd", "pack.yaml"]


@pytest.mark.parametrize("name", ["PRESS", "marsh.press", "cider press", "squeeze"])
def test_a_card_is_found_by_id_title_or_action(show, name):
    card = show(name, "--format", "json").json
    assert (card["id"], card["cost"], card["beds"], card["line"]) == ("press", 6, 1, 1)


def test_a_paragraph_is_found_by_the_number_on_its_cave(show):
    number = show("stair", "--format", "json").json["text"].split()[1]
    text = show(number, "--format", "json").json["text"]
    assert text.startswith("A bridge sways.\nChoose one:\n  Creep:\n    Explore 3: Gain 2 coins.\n")


def test_an_untranslated_pack_gets_translated_rules_and_a_note(show):
    run = show("press", "--lang", "pt-br", "--format", "json")
    assert (
        run.json["text"] == "Press fruit: Uma vez por rodada, pague 1 fruit para ganhar 2 cidras."
    )
    assert "marsh in pt_BR: 0 of 10 texts translated" in run.err


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["pres"], "Did you mean `press`?"),
        (["coin"], "built into the game"),
        (["press", "--lang", "xx"], "the known ones are en and pt_BR"),
    ],
)
def test_what_cannot_be_shown_is_explained(show, arguments, message):
    run = show(*arguments)
    assert (run.status, run.out) == (2, "")
    assert message in run.err
