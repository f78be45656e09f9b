"""The greedy bot plays cards that it has never seen from their effects alone."""

import pytest

from abdsl.bots import make_bot
from abdsl.engine.decisions import machine
from abdsl.engine.game import Game
from abdsl.engine.rules import items, village
from abdsl.engine.state.events import Moved
from support import catalog_of

STORY = """
deck lake "Lake"
cave reef:
  in lake
  copies 9
  1-6: wreck
paragraph wreck:
  > A wreck.
  gain {} points
  succeed
rule boat "Boat":
  action dive "Dive" sends 2 or more villagers costs 3 coins: explore lake
"""
SHED = 'house shed "Shed":\n  cost {}\n  {}\n'
RULE = 'rule custom "Custom":\n  {}\n'
GEM = 'resource gem "Gem"\n'


def moves(text, players=2, rules="rounds: 3"):
    """All that the first of some greedy bots does in a game."""
    game = Game(catalog_of(text, rules=rules), players)
    game.play_out([make_bot("greedy") for _ in range(players)])
    return [event.move for event in game.events if isinstance(event, Moved) and event.seat == 1]


def does(move, text, **options):
    return any(each.startswith(move) for each in moves(text, **options))


@pytest.mark.parametrize(
    "ability",
    [
        "points {}",
        "income {}",
        "points {} per villager",
        "when built: gain {} points",
        "at round end: gain {} points",
        "at game end: gain {} points",
        "when you labor: gain {} points",
        "when a rival labors: gain {} points",
        'action pray "Pray" once per round: gain {} points',
        "at round end:\n    pick a rival: take {} points from that rival",
        "at round end:\n    for each rival: lose {} points",
    ],
)
def test_a_card_is_bought_early_only_if_its_ability_repays_it(ability):
    def is_bought_at_once(amount):
        return moves(SHED.format(7, ability.format(amount)))[0] == "build shed with builder"

    assert is_bought_at_once(20)
    assert not is_bought_at_once(0)


@pytest.mark.parametrize(
    ("text", "good", "bad"),
    [
        (STORY.replace("dive", "try_it"), 9, 0),
        (RULE.format('action try_it "T" costs 3 coins any number of times: gain {} points'), 9, 0),
        (RULE.format('action try_it "T" sends 1 villager: gain {} coins'), 9, 0),
        (RULE.format('action try_it "T" sends 2 villagers:\n    explore {}: gain 9 points'), 2, 30),
        (
            GEM + RULE.format('action try_it "T" costs 2 coins: gain 1 gem\n  points {} per gem'),
            9,
            0,
        ),
        (
            "shared "
            + GEM
            + RULE.format('action try_it "T" costs 1 coin: gain 1 gem')
            + 'goal "Few or many": gems {}\n',
            ">= 3",
            "< 3",
        ),
        (
            GEM
            + SHED.format(0, 'action try_it "T" costs 2 coins: put 1 gem on this')
            + "  points {} per gem on this\n",
            9,
            0,
        ),
        (
            SHED.format(40, "points 9")
            + RULE.format(
                'action try_it "T" costs 1 coin: build a house costing at most {} for free'
            ),
            40,
            39,
        ),
        (
            RULE.format('action try_it "T":\n    pick a rival: {} that rival'),
            "take 2 coins from",
            "give 2 coins to",
        ),
        (
            RULE.format('action try_it "T" costs 2 coins: remember oath')
            + 'goal "Oath": {} oath\n',
            "remembers",
            "not remembers",
        ),
        (
            RULE.format(
                'action try_it "T" costs 1 coin: nothing\n  when you use try_it: gain {} points'
            ),
            9,
            0,
        ),
    ],
    ids=[
        "deck",
        "repeat",
        "sends",
        "test",
        "resource",
        "shared",
        "tokens",
        "market",
        "rival",
        "goal",
        "timing",
    ],
)
def test_an_action_is_used_only_if_it_pays(text, good, bad):
    assert does("use try_it", text.format(good))
    assert not does("use try_it", text.format(bad))


def test_the_best_of_several_goods_is_picked():
    text = RULE.format("at setup: gain 1 rope or 1 paper\n  points 5 per {}")
    assert [moves(text.format(good))[0] for good in ("rope", "paper")] == [
        "pick rope",
        "pick paper",
    ]


def test_the_skilled_worker_is_the_one_sent():
    text = """
        starting villager mason "Mason":
          skills hammer
          buildings cost 3 less if this is sent
        house hall "Hall":
          cost 7
          points 20
    """
    assert does("build hall with mason", text)


def test_the_earlier_parts_of_a_quest_are_worth_a_detour():
    text = """
        cave pit:
          copies 9
          1-6: fork
        paragraph fork:
          > A fork.
          choice "Coin":
            gain 1 coin
            succeed
          choice "Quest": goto trail
        paragraph trail:
          > A trail.
          if not remembers first_part: remember first_part
          else: remember second_part
          succeed
        rule shrine "Shrine":
          action claim "Claim" if remembers second_part once per game: gain 9 points
    """
    assert does("use claim", text, rules="rounds: 7")


def test_the_plentiful_kind_takes_the_better_slot():
    text = RULE.format("at setup: gain 5 fish, 1 ore, 1 rope")
    game = Game(catalog_of(text, rules="rounds: 1"))
    game.play_out([make_bot("greedy"), make_bot("greedy")])
    assert list(game.state.players[1].track)[-1] == "base.fish"


def test_a_single_good_is_advanced_early_for_the_income():
    assert moves(RULE.format("at setup: gain 1 ore"), rules="rounds: 7")[0] == "advance ore"


@pytest.mark.parametrize(("injured", "ready", "cider", "potions"), [(0, 4, 1, 2), (2, 4, 1, 0)])
def test_rest_readies_all_that_it_can_and_wastes_no_drink(injured, ready, cider, potions):
    game = Game(catalog_of('starting villager extra "Extra":\n  skills quill\n'))
    s, p = game.state, game.state.players[1]
    for drink in ("cider", "potion"):
        items.change(s, p, drink, 2)
    everyone = p.ready
    game.play("pass")
    village.move_villagers(s, p, everyone, "exhausted")
    village.move_villagers(s, p, everyone & (1 << injured + 1) - 1, "injured")
    game.play("pass")
    machine.commit(s, make_bot("greedy").move(s), True)
    assert (p.ready.bit_count(), p.have["cider"], p.have["potion"]) == (ready, cider, potions)


@pytest.mark.parametrize(("good", "is_harvested"), [("fish", True), ("ore", False)])
def test_a_good_that_can_reach_no_slot_is_not_harvested(good, is_harvested):
    text = RULE.format("at setup:\n    gain 1 fish\n    advance 1 fish")
    text += f'starting house pit "Pit":\n  stock 2 {good}\n'
    made = moves(text, rules="rounds: 1, track_points: [3], track_income: [4]")
    assert any(move.startswith("harvest") for move in made) == is_harvested


def test_a_row_of_duds_is_refreshed_if_the_deck_holds_better():
    text = 'house dud "Dud":\n  cost 40\n  copies 4\nhouse gem "Gem":\n  cost 2\n  points 9\n'
    s = Game(catalog_of(text + "  copies 12\n", rules="rounds: 1")).state
    s.rows["houses"] = (s.program.piece("test.dud"),) * 4
    s.steps, bot, verbs = s.question.steps(s, ()), make_bot("greedy"), []
    while s.question is not None:
        move = bot.move(s)
        verbs += [move[0].verb] * (s.question.seat == 1)
        machine.commit(s, move, True)
        machine.run(s)
    assert verbs.index("refresh") < verbs.index("build")
