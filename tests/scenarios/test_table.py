"""The rules that a scenario cannot show: shuffles, the order of decks, and what is hidden."""

from collections import Counter

import pytest

import abdsl
from support import bundled, catalog_of, report_at, write


def _cards(kind, prefix, count, body="\n  cost 0"):
    return "".join(f'{kind} {prefix}{k} "Card {k}":{body}\n' for k in range(count))


DECKS = (
    _cards("house", "h", 6)
    + _cards("outpost", "o", 6)
    + _cards("star house", "s", 7)
    + _cards("key house", "k", 6)
    + _cards("villager", "v", 7, "\n  skills quill")
    + _cards("special villager", "x", 1, "\n  skills quill")
    + "".join(f"cave c{k}:\n  1-6: door\n" for k in range(3))
)
STORY = """
paragraph door:
  > A door stands ajar.
  choice "Push":
    explore 1:
      > A secret is behind it.
      gain 4321 coins
  choice "Leave": fail
"""


@pytest.fixture(scope="module")
def catalog():
    return catalog_of(DECKS + STORY)


def row(game, name):
    return [card.key.removeprefix("test.") for card in game.view(1).market() if card.row == name]


def top_cave(game):
    (cave,) = game.view(game.seat).top_caves().values()
    return cave


def test_the_table_has_four_of_each_row_five_trainees_and_every_star_house(catalog):
    sizes = Counter(card.row for card in abdsl.Game(catalog).view(1).market())
    assert sizes == {"houses": 4, "outposts": 4, "keys": 4, "villagers": 5, "stars": 7}


@pytest.mark.parametrize(
    ("name", "count"), [("houses", 6), ("outposts", 6), ("keys", 6), ("villagers", 7)]
)
def test_any_card_of_a_pile_can_come_first(catalog, name, count):
    assert len({row(abdsl.Game(catalog, seed=seed), name)[0] for seed in range(80)}) == count


def test_the_caves_are_shuffled(catalog):
    assert len({top_cave(abdsl.Game(catalog, seed=seed)) for seed in range(40)}) == 3


def test_a_bought_house_is_replaced_in_its_own_slot(catalog):
    game = abdsl.Game(catalog)
    before = row(game, "houses")
    game.play(f"build {before[1]} with builder")
    after = row(game, "houses")
    assert after[1] not in before
    assert [after[0], *after[2:]] == [before[0], *before[2:]]


def test_a_refreshed_row_goes_under_the_deck_from_the_left(catalog):
    game = abdsl.Game(catalog)
    before = row(game, "houses")
    game.play("refresh houses")
    after = row(game, "houses")
    assert set(after[:2]).isdisjoint(before) and after[2:] == before[:2]


def test_a_failed_cave_goes_to_the_very_bottom(catalog):
    game, seen = abdsl.Game(catalog, players=3), []
    for _ in range(3):
        seen.append(top_cave(game))
        game.play("explore scout, scribe")
        game.play('choose "Leave"')
    assert len(set(seen)) == 3 and top_cave(game) == seen[0]


def test_the_explorer_learns_labels_and_numbers_but_no_reward(catalog):
    game = abdsl.Game(catalog)
    game.play("explore scout, scribe")
    prompt = game.view(1).prompt()
    assert [(each.label, each.explore) for each in prompt.options] == [
        ("Push", (1,)),
        ("Leave", ()),
    ]
    before = repr((prompt, game.events))
    assert "ajar" in before and "secret" not in before and "4321" not in before
    game.play('choose "Push"')
    game.play("done")
    assert "secret" in repr(game.events)


def test_adjacent_prose_joins_and_is_taken_literally():
    story = 'paragraph door:\n  > One "two" #3\n  > four.\n  >\n  > Five.\n  succeed\n'
    game = abdsl.Game(catalog_of(DECKS + story))
    game.play("explore scout, scribe")
    told = "\n".join(event.text for event in game.events if hasattr(event, "text"))
    assert [line for line in told.split("\n") if line] == ['One "two" #3 four.', "Five."]


def test_the_order_of_files_and_declarations_changes_no_game(tmp_path):
    rules = [f'rule r{k} "R":\n  at round start: gain (coins / {k + 2}) coins\n' for k in range(3)]
    parts = [*rules, *_cards("house", "h", 6).replace("0\nhouse", "0\n\0house").split("\0")]

    def moves(name, texts):
        files = {f"{k}.abd": text for k, text in enumerate(texts)}
        game = abdsl.Game(report_at(write(tmp_path / name / "town", files)).sound_catalog())
        result = game.play_out([abdsl.make_bot("random", seed=seat) for seat in (1, 2)])
        return result, [event.move for event in game.events if hasattr(event, "move")]

    assert moves("one", ["".join(parts)]) == moves("many", reversed(parts))


def test_base_has_the_fixed_starting_cards_and_no_rule_or_goal():
    catalog = bundled("base")
    village = abdsl.Game(catalog).view(1).village()
    assert [card.key for card in village.cards if card.key != "base.starting_house"] == [
        "base.builder",
        "base.scribe",
        "base.scout",
    ]
    assert len(village.cards) == 4 and not catalog.goals
    assert all(card.kind != "rule" for card in catalog.cards.values())
