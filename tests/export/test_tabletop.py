"""The table of `export tts`."""

import json
from collections import Counter
from itertools import combinations
from pathlib import Path

import pytest
from export.paper import house, houses, pack, pages_of

from support import run_cli

CONTENT = (
    houses(5)
    + """
deck jobs "Jobs":
  row 2
card feast "Feast":
  in jobs
  copies 3
  points 1
special card gala "Gala": points 2
house hall "Hall":
  cost 1
  other side manor
  action sign "Sign": claim 1 from jobs
  action extend "Extend": flip this
  when built: shuffle gala into jobs
special house manor "Manor": beds 2
cave pool:
  1-6: door
paragraph door:
  > A small door.
  choice "Open":
    explore 3: gain 2 coins
"""
)


@pytest.fixture(scope="module")
def folder(tmp_path_factory):
    source = pack(tmp_path_factory.mktemp("tabletop"), CONTENT)
    run = run_cli("export", "tts", source, "-o", source.parent / "out", "--players", 3)
    assert run.status == 0, run.out + run.err
    return source.parent / "out"


@pytest.fixture(scope="module")
def table(folder):
    return json.loads((folder / "marsh-table.json").read_text())


def named(table, *kinds):
    return [each for each in table["ObjectStates"] if each["Name"] in kinds]


def cards_in(thing):
    return [card["Nickname"] for card in thing.get("ContainedObjects", [thing])]


def addresses(value):
    if isinstance(value, dict):
        yield from (each for key, each in value.items() if key.endswith(("URL", "Url")))
        value = list(value.values())
    for each in value if isinstance(value, list) else ():
        yield from addresses(each)


def test_each_player_has_a_seat_a_board_dice_coins_and_starting_cards(table):
    assert [hand["FogColor"] for hand in named(table, "HandTrigger")] == ["Red", "Blue", "Yellow"]
    loose = Counter(each["Nickname"] for each in named(table, "Card", "Custom_Tile"))
    assert (loose["Home"], loose["Scout"], loose["The Crossroads"]) == (3, 3, 1)
    coins = Counter(t["Nickname"] for t in named(table, "Custom_Tile") if not t.get("Locked"))
    assert coins["Coin"] + 5 * coins["Coin (5)"] == 7 + 8 + 8
    assert loose["Player 3"] == 2 and "Player 4" not in loose  # a board and a marker
    assert len(named(table, "Die_6")) == 12


def test_the_supply_and_the_books_are_those_of_the_whole_game(table, folder):
    assert {"Coin", "Cider", "Fish", "Ore"} <= {b["Nickname"] for b in named(table, "Infinite_Bag")}
    books = {b["Nickname"]: b["CustomPDF"]["PDFUrl"] for b in named(table, "Custom_PDF")}
    stories = pages_of(folder / Path(books["Book of encounters"]).name)
    assert any("A small door." in page.text for page in stories) and "Rulebook" in books


def test_rows_are_dealt_from_decks_that_hold_no_special_card(table):
    things = {each["GUID"]: each for each in table["ObjectStates"]}
    assert len(things) == len(table["ObjectStates"])
    deals = {things[d["deck"]]["Nickname"]: d for d in json.loads(table["LuaScriptState"])}
    assert {name: len(deal["places"]) for name, deal in deals.items()} == {
        "House": 4,
        "Jobs": 2,
        "Pool": 0,
    }
    assert cards_in(things[deals["Jobs"]["deck"]]) == ["Feast"] * 3
    assert "Gala" in [card["Nickname"] for card in named(table, "Card")]


def test_no_card_lies_on_another_or_off_the_table(table):
    places = [
        (t["Transform"]["posX"], t["Transform"]["posZ"]) for t in named(table, "Card", "DeckCustom")
    ]
    places += [(x, z) for deal in json.loads(table["LuaScriptState"]) for x, _, z in deal["places"]]
    assert all(abs(x) < 42.4 and abs(z) < 23.7 for x, z in places)
    assert all(abs(x - u) > 2 or abs(z - v) > 2.7 for (x, z), (u, v) in combinations(places, 2))


def test_a_two_sided_card_has_its_own_back_and_every_file_is_there(table, folder):
    (deck,) = (each for each in named(table, "DeckCustom") if each["Nickname"] == "House")
    unique = {
        card["Nickname"]: sheet["UniqueBack"]
        for card in deck["ContainedObjects"]
        for sheet in card["CustomDeck"].values()
    }
    assert [name for name in unique if unique[name]] == ["Hall / Manor"]
    assert all((folder / Path(address).name).is_file() for address in addresses(table))


def test_the_saved_object_has_only_the_named_packs_cards(folder):
    decks = json.loads((folder / "marsh-cards.json").read_text())["ObjectStates"]
    assert not {"Home", "Scout"} & {name for deck in decks for name in cards_in(deck)}


def test_a_number_of_players_that_the_rules_lack_is_refused(tmp_path):
    run = run_cli("export", "tts", pack(tmp_path, house()), "-o", tmp_path / "out", "--players", 9)
    assert run.status == 2 and "2, 3 or 4 players" in run.err
