"""What holds for every bot: legal, repeatable, blind to what is hidden, and better than chance."""

from collections import Counter
from types import SimpleNamespace

import pytest

from abdsl.bots import make_bot
from abdsl.diagnostics.model import UsageError
from abdsl.engine.decisions import machine
from abdsl.engine.game import Game
from abdsl.engine.state.chance import SeededChance
from abdsl.playtest.matches import Match
from support import ROOT, bundled, catalog_of

EVERYTHING = (ROOT / "tests" / "engine" / "everything.abd").read_text("utf-8")


def move_of(name, game):
    """The steps that a new bot takes until its move is made."""
    game, bot, taken = game.copy(), make_bot(name, 1), []
    view, moves = game.view(game.seat), game.state.moves
    while game.state.moves == moves:
        taken.append(bot.choose(view, game.steps))
        game.apply(taken[-1])
    return taken


def with_other_secrets(game, seed):
    game = game.copy()
    s = game.state
    s.chance, s.next_dice = SeededChance(seed), (6, 1, 6)
    s.decks = {name: deck[::-1] for name, deck in s.decks.items()}
    s.caves = {name: caves[:1] + caves[:0:-1] for name, caves in s.caves.items()}
    return game


@pytest.mark.parametrize("name", ["greedy", "greedy:blind", "search:30"])
def test_the_order_of_the_decks_and_the_dice_to_come_never_change_a_move(name):
    small = catalog_of(EVERYTHING, rules="rounds: 3")
    for catalog in (small,) if "search" in name else (small, bundled("base")):
        game, kinds = Game(catalog, 2, 5, events=False), set()
        while game.result is None:
            kinds.add(game.state.question.kind)
            move = move_of(name, game)
            assert move_of(name, with_other_secrets(game, 99)) == move
            for step in move:
                game.apply(step)
        assert kinds >= {"turn", "choice", "roll", "rest"}


BOOK = """
    cave pit:
      copies 9
      1-6: doors
    paragraph doors:
      > Two doors.
      choice "Left":
        explore 2: gain {} points
      choice "Right":
        explore 2: gain {} points
"""


@pytest.mark.parametrize("kind", ["greedy", "search:30"])
def test_only_a_bot_that_knows_the_book_is_swayed_by_rewards(kind):
    def moves(name, *rewards):
        game = Game(catalog_of(BOOK.format(*rewards)))
        opening = move_of(name, game)
        game.play("explore scout, scribe")
        return opening, move_of(name, game)[0].key

    assert [moves(kind, *rewards)[1] for rewards in ((9, 0), (0, 9))] == ["Left", "Right"]
    blind = f"{kind}:blind"
    assert moves(blind, 9, 0) == moves(blind, 0, 9) == moves(blind, 0, 0)


@pytest.mark.parametrize("name", ["greedy", "explorer", "builder", "harvester:blind"])
def test_every_move_is_legal_whatever_the_effects(name):
    catalog, chooser = catalog_of(EVERYTHING), make_bot(name)
    for seed in range(3):
        s = Game(catalog, 2 + seed % 3, seed, events=False).state
        while s.question is not None:
            move = chooser.move(s.copy())
            for at, step in enumerate(move):
                assert step in s.question.steps(s, move[:at]), move
            assert not s.question.steps(s, move), move
            machine.commit(s, move, True)
            machine.run(s)


@pytest.mark.parametrize(
    "rules",
    [
        "rounds: 2, track_points: [2], track_income: [0], base_income: 0",
        "rounds: 1, starting_coins: 0, labor_coins: 0, board_cider: 0, minimum_price: 0",
        "rounds: 2, reputation_points: {0: 0}, reputation_awards: {2: [], 3: [], 4: []}",
        "rounds: 2, party_minimum: 1, injury_lanterns: 0, refresh_cost: 0, row_size: 1",
        "rounds: 2, training_costs: [0], key_houses: 0, building_points: 0, lanterns: {6: 1}",
        "rounds: 2, players: [1], extra_coins: {1: [0]}, reputation_awards: {1: [0]}",
    ],
)
def test_bots_can_play_by_the_barest_rules(rules):
    catalog = catalog_of(EVERYTHING, rules=rules)
    entrants = ("search:20", "greedy:blind")[: min(catalog.rules.players)]
    assert Match(entrants, 0).play(catalog, 0).result.rounds == catalog.rules.rounds


def test_greedy_beats_random():
    match = Match(("greedy", "random"), 0)
    winners = [match.play(bundled("base"), number).result.winners for number in range(20)]
    assert sum(won == (number % 2 + 1,) for number, won in enumerate(winners)) >= 18


@pytest.mark.parametrize(("prize", "is_finished"), [(1, False), (20, True)])
def test_greedy_follows_a_quest_that_pays_only_at_its_end_if_it_pays_enough(prize, is_finished):
    catalog = catalog_of(f"""
        rule errand "Errand":
          action seek "Seek" sends 3 villagers costs 3 coins if not remembers third:
            if remembers second: remember third
            else if remembers first: remember second
            else: remember first
          points {prize} if remembers third
          points 1 per 3 coins
    """)
    game = Game(catalog)
    game.play_out([make_bot("greedy"), make_bot("greedy")])
    assert (len(game.view(1).village().flags) == 3) == is_finished


def moves_made(name, games=8):
    match = Match((name, name), 0)
    traces = (match.play(bundled("base"), number).state.trace for number in range(games))
    return Counter(mark[1] for trace in traces for mark in trace if type(mark) is tuple)


def test_greedy_uses_every_action_and_each_style_more_of_its_own():
    usual = moves_made("greedy")
    assert all(usual[verb] >= 6 for verb in ("explore", "build", "train", "harvest", "labor"))
    for style, verb in (("explorer", "explore"), ("builder", "build"), ("harvester", "harvest")):
        assert moves_made(style)[verb] > usual[verb]


def test_search_sees_what_greedy_cannot_read():
    # Reading takes the condition as it stands. Playing shows that the coins will have met it.
    catalog = catalog_of(
        """
        rule trap "Trap":
          action grab "Grab" sends 1 villager if ready villagers == 3:
            gain 30 coins
            if coins > 30: lose 20 points
            else: gain 3 points
        """,
        rules="rounds: 1",
    )
    assert move_of("greedy", Game(catalog))[0].verb == "use"
    assert move_of("search:200", Game(catalog))[0].verb != "use"


def test_the_search_budget_is_counted_in_moves(monkeypatch):
    made, commit = [], machine.commit
    monkeypatch.setattr(machine, "commit", lambda *given: made.append(given[1]) or commit(*given))
    game = Game(bundled("base"), 2, 3)
    move_of("search:400", game)
    first = list(made)
    assert 300 < len(first) < 500
    move_of("search:400", game)
    assert made == first * 2


def test_a_loop_that_pays_for_ever_does_not_hold_up_a_game():
    catalog = catalog_of(
        """
        rule mill "Mill":
          action grind "Grind" costs 1 coin any number of times: gain 2 coins
          action toil "Toil" sends 1 villager:
            gain 5 points
            ready all sent villagers
        """,
        rules="rounds: 2",
    )
    assert Match(("greedy", "search:20"), 0).play(catalog, 0).result.rounds == 2


@pytest.mark.parametrize(
    ("name", "message"),
    [
        ("gredy", "did you mean `greedy`"),
        ("greedy:500", "takes only `blind`"),
        ("search:0", "from 1 to"),
        ("search:" + "9" * 5000, "from 1 to"),
        ("search:deep", "no setting `deep`"),
    ],
    ids=range(5),
)
def test_a_wrong_name_or_setting_is_explained(name, message):
    with pytest.raises(UsageError, match=message):
        make_bot(name)


@pytest.mark.parametrize("ways", [2, 3, 8])
def test_random_takes_each_pair_of_steps_equally_often(ways):
    pairs = Counter()
    for seed in range(300):
        bot = make_bot("random", seed)
        draws = [bot.choose(SimpleNamespace(position=8 * at), range(ways)) for at in range(100)]
        pairs.update(zip(draws[::2], draws[1::2], strict=True))
    due = pairs.total() / ways**2
    assert len(pairs) == ways**2
    assert all(abs(count - due) < 4 * due**0.5 for count in pairs.values())
