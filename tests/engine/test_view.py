"""What a player can see, and what they cannot."""

import pytest

from abdsl import Game, Step
from abdsl.engine.game import game_in
from abdsl.engine.state.events import Told
from abdsl.playtest.scenarios import stage
from support import bundled, catalog_of

STORY = """
cave hole:
  1-6: gate
paragraph gate:
  > A gate.
  choice "Climb":
    explore 5: gain 1 amethyst
    explore 3:
      > The secret.
      gain 1 ore
  choice "Knock" costs 1 coin: do knocking
  choice "Leave": fail
effect knocking:
  explore 2: gain 1 amethyst
house pond "Pond":
  cost 4
  stock 2 fish
  houses cost 1 less
scenario "At the gate":
  given p1: gain pond
  dice 1, 6, 1
  p1 explore scout, scribe
"""


@pytest.fixture
def game():
    catalog = catalog_of(STORY)
    return game_in(stage(catalog, catalog.scenarios[0], events=True))


def test_a_choice_shows_its_explore_numbers_and_no_reward(game):
    prompt = game.view(1).prompt()
    assert [(o.label, o.explore) for o in prompt.options] == [
        ("Climb", (3, 5)),
        ("Knock", (2,)),
        ("Leave", ()),
    ]
    seen = repr((prompt, game.events, game.steps))
    assert not any(reward in seen for reward in ("amethyst", "base.ore", "secret"))


def test_the_outcome_is_told_only_after_the_roll_stands(game):
    game.play('choose "climb"')
    prompt = game.view(1).prompt()
    assert (prompt.kind, prompt.lanterns, [face for _, face in prompt.dice]) == ("roll", 3, [6, 1])
    assert Told(1, "The secret.") not in game.events
    game.play("done")
    assert Told(1, "The secret.") in game.events


def test_a_village_and_the_market(game):
    village = game.view(2).village(1)
    assert (village.items["coin"], village.beds, village.income) == (7, 3, 4)
    assert [(card.key, card.area, card.holds) for card in village.cards] == [
        ("base.starting_house", None, {}),
        ("base.builder", "ready", {}),
        ("base.scribe", "sent", {}),
        ("base.scout", "sent", {}),
        ("test.pond", None, {"base.fish": 2}),
    ]
    assert [(offer.cost, offer.price) for offer in game.view(1).market()] == [(4, 3)]
    assert [(offer.cost, offer.price) for offer in game.view(2).market()] == [(4, 4)]


def test_changing_what_a_view_returns_leaves_the_game_alone(game):
    game.view(1).village().items["coin"] = 99
    assert game.view(1).village().items["coin"] == 7


def test_steps_are_described_in_the_notation():
    game = Game(bundled("base"))
    game.apply(Step("labor"))
    assert [game.view(1).describe(step) for step in game.steps] == [
        "send builder",
        "send scribe",
        "send scout",
    ]


def test_an_imagined_game_does_not_depend_on_the_order_of_the_decks():
    game = Game(bundled("base"), seed=3)
    other = game.copy()
    s = other.state
    s.decks = {name: deck[::-1] for name, deck in s.decks.items()}
    s.caves = {name: deck[:1] + deck[:0:-1] for name, deck in s.caves.items()}
    s.next_dice = (6, 6, 6)
    assert other.state != game.state
    assert other.view(1).imagine(9).state == game.view(1).imagine(9).state
    assert game.view(1).imagine(9).view(1).top_caves() == game.view(1).top_caves()
    assert game.view(1).imagine(9).state.decks != game.view(1).imagine(10).state.decks
