"""What must hold in every game, checked over random ones."""

import os
import random
import subprocess
import sys
from collections import Counter
from functools import cache
from pathlib import Path

import pytest
from engine.positions import snapshot
from hypothesis import given, settings
from hypothesis import strategies as st

from abdsl import Game, IllegalMove, Step
from abdsl.engine.rules.menus import TURN_VERBS
from abdsl.engine.state.events import Moved, RoundStarted
from support import bundled, catalog_of

TABLES = [
    *((("base",), players) for players in (2, 3, 4)),
    *((("tea_garden",), players) for players in (2, 3, 4)),
    *((("drowned_bells",), players) for players in (2, 3, 4)),
    *((("drowned_bells", "tea_garden"), players) for players in (2, 3, 4)),
    (("long_winter",), 1),
    (("drowned_bells", "long_winter"), 1),
    *(((), players) for players in (2, 3, 4)),
]
tables = st.sampled_from(TABLES)
seeds = st.integers(0, 2**32)
few = settings(max_examples=max(settings().max_examples // 4, 1))


@cache
def catalog_for(packs):
    return (
        bundled(*packs)
        if packs
        else catalog_of(Path(__file__).with_name("everything.abd").read_text())
    )


def positions(table, seed):
    """One random game, at each of its steps and at its end."""
    packs, players = table
    game, dice = Game(catalog_for(packs), players, seed), random.Random(seed)
    while game.result is None:
        yield game
        game.apply(dice.choice(game.steps))
    yield game


def finished(table, seed):
    return list(positions(table, seed))[-1]


def census(s):
    """Every card by key, wherever it is; caves, which lose their identity when won, by number."""
    lying = [*s.training, *(x for pile in (*s.rows.values(), *s.decks.values()) for x in pile)]
    owned = [piece for p in s.players.values() for piece in p.tableau.pieces]
    cards = Counter(piece.key for piece in (*filter(None, lying), *owned))
    cards.subtract(s.handed_out)
    brought = sum(piece.card.kind == "special outpost" for piece in owned)
    won = sum(p.caves for p in s.players.values()) - brought
    return +cards, sum(map(len, s.caves.values())) + won + (s.cave is not None)


@pytest.mark.parametrize("table", TABLES, ids=str)
def test_every_table_plays_to_its_last_round(table):
    for seed in range(8):
        game = finished(table, seed)
        rounds = [event.round for event in game.events if isinstance(event, RoundStarted)]
        assert rounds == list(range(1, game.state.last_round + 1))
        assert game.result.rounds == 7 or "long_winter" in table[0] or "drowned_bells" in table[0]
        assert (game.seat, game.steps) == (None, ())
        for score in game.result.players:
            assert score.total == score.track + score.buildings + score.reputation + score.cards


@given(tables, seeds)
def test_nothing_appears_vanishes_or_goes_negative(table, seed):
    first = None
    for game in positions(table, seed):
        s = game.state
        first = first or census(s)
        assert census(s) == first
        assert min(s.shared.values(), default=0) >= 0
        for p in s.players.values():
            areas = (p.ready, p.exhausted, p.injured, p.sent)
            assert sum(areas) == p.ready | p.exhausted | p.injured | p.sent
            assert sum(areas) == p.tableau.having["villagers"]
            assert all(k >= 0 for item, k in p.have.items() if item not in ("point", "reputation"))
            assert all(
                k > 0 for kept in (p.goods, p.track, p.stock, p.tokens) for k in kept.values()
            )
            assert p.caves == p.empty_caves + p.tableau.having.get("outposts", 0).bit_count()
            assert p.offer is None or (p.have | p.goods)[p.offer[0]] > 0


@few
@given(tables, seeds)
def test_every_listed_step_applies_and_no_other_does(table, seed):
    met = {Step(verb) for verb in (*TURN_VERBS, "done", "yes", "no")}
    for game in positions(table, seed):
        before = snapshot(game)
        met.update(game.steps)
        assert len(set(game.steps)) == len(game.steps)
        for step in met.difference(game.steps):
            with pytest.raises(IllegalMove):
                game.apply(step)
        for step in game.steps:
            game.copy(events=False).apply(step)
        assert snapshot(game) == before


@few
@given(tables, seeds)
def test_a_copy_plays_on_without_touching_its_original(table, seed):
    dice = random.Random(seed)
    for game in positions(table, seed):
        if dice.random() < 0.1:
            before, events, copy = snapshot(game), list(game.events), game.copy()
            assert snapshot(copy) == before
            while copy.result is None:
                copy.apply(dice.choice(copy.steps))
            assert (snapshot(game), list(game.events)) == (before, events)


@given(tables, seeds)
def test_a_game_without_events_is_the_same_game(table, seed):
    game = finished(table, seed)
    quiet = Game(game.catalog, table[1], seed, events=False)
    for event in game.events:
        if isinstance(event, Moved):
            quiet.play(event.move)
    assert [p.have for p in quiet.state.players.values()] == [
        p.have for p in game.state.players.values()
    ]
    assert quiet.result == game.result


@given(tables, seeds)
def test_the_moves_of_a_game_read_back_as_the_same_game(table, seed):
    game = finished(table, seed)
    again = Game(game.catalog, table[1], seed)
    for event in game.events:
        if isinstance(event, Moved):
            assert again.seat == event.seat
            again.play(event.move)
    assert (again.events, again.result) == (game.events, game.result)


@few
@given(tables, seeds)
def test_a_typed_move_either_applies_or_says_why_and_changes_nothing(table, seed):
    moves = sorted({e.move for e in finished(table, seed + 1).events if isinstance(e, Moved)})
    dice = random.Random(seed)
    for game in positions(table, seed):
        before = snapshot(game)
        for move in dice.sample(moves, min(6, len(moves))):
            copy = game.copy(events=False)
            try:
                copy.play(move)
            except IllegalMove as refusal:
                assert str(refusal) != "that move is not possible now", move
                assert snapshot(copy) == before


def test_one_seed_gives_one_game_in_any_process():
    script = (
        "import abdsl, hashlib\n"
        "game = abdsl.Game(abdsl.load('drowned_bells'), 4, 11)\n"
        "game.play_out([abdsl.make_bot('random', seat) for seat in range(4)])\n"
        "print(hashlib.sha256(repr(game.events).encode()).hexdigest(), len(game.events))"
    )
    runs = [
        subprocess.check_output(
            [sys.executable, "-c", script], env=os.environ | {"PYTHONHASHSEED": h}
        )
        for h in ("1", "2")
    ]
    assert runs[0] == runs[1]
    assert int(runs[0].split()[1]) > 100


def test_different_seeds_give_different_games():
    assert len({finished(TABLES[0], seed).result for seed in range(10)}) == 10
