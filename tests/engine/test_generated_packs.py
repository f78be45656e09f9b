"""Whatever validates can be played: packs that cross the whole language, in random games.

`ABDSL_PACKS=200` tries that many packs instead of the usual few.
"""

import json
import os
import random
from collections import Counter

import pytest
from checks.inventor import seeded
from engine.positions import snapshot, what_is_seen

from abdsl import Game, IllegalMove, Step
from abdsl.engine import campaign
from abdsl.engine.rules import whereabouts
from abdsl.engine.state.chance import SeededChance
from abdsl.engine.state.events import Moved
from abdsl.records.record import Draws

PACKS = range(int(os.environ.get("ABDSL_FIRST_PACK", 0)), int(os.environ.get("ABDSL_PACKS", 8)))
pytestmark = pytest.mark.parametrize("pack", PACKS)


def positions(pack, seed, **options):
    """One random game, at each of its steps and at its end."""
    catalog, dice = seeded(pack)[2].catalog, random.Random(seed)
    players = catalog.rules.players[seed % len(catalog.rules.players)]
    game = Game(catalog, players, seed, first=None, **options)
    while game.result is None:
        yield game
        game.apply(dice.choice(game.steps))
    yield game


def finished(pack, seed, **options):
    return list(positions(pack, seed, **options))[-1]


def played_on(game, seed, steps=25):
    """The steps on offer as a game goes on at random."""
    dice, offered = random.Random(seed), []
    while game.result is None and len(offered) < steps:
        offered.append((game.seat, game.steps))
        game.apply(dice.choice(game.steps))
    return offered


def copies_by_serial(s):
    piled = (*s.decks.values(), *s.discards.values())
    pieces = (*(spot.piece for spot in whereabouts.everywhere(s)), *sum(piled, ()))
    return Counter(piece.serial for piece in pieces)


def test_games_end_and_no_card_is_in_two_places(pack):
    for seed in range(3):
        for game in positions(pack, seed):
            s = game.state
            assert (game.result is None) == bool(game.steps)
            if s.question and s.question.kind == "turn" and not s.draft:
                assert Step("pass") in game.steps
                assert not (s.party or s.threats or s.dice or s.veil or s.seal)
            assert set(copies_by_serial(s).values()) == {1}
            for p in s.players.values():
                areas = (p.ready, p.exhausted, p.injured, p.sent)
                assert sum(areas) == p.tableau.having.get("villagers", 0)
                assert p.face_down & ~p.tableau.having.get("cards", 0) == 0
                assert all(k >= 0 for x, k in p.have.items() if x not in ("point", "reputation"))
                assert all(p.tableau.pieces[at].role == "card" for at, _ in (*p.stock, *p.tokens))
                outposts = p.tableau.having.get("outposts", 0).bit_count()
                aside = sum(each.piece.needs_cave for each in s.aside if each.seat == p.seat)
                assert p.caves == p.empty_caves + outposts + aside


def test_a_game_replays_from_its_moves_and_its_draws(pack):
    for seed in range(3):
        draws = Draws(source=SeededChance(seed))
        game = finished(pack, seed, chance=draws)
        draws.source = None
        for events in (True, False):
            again = Game(
                game.catalog, game.view(1).players, chance=draws, first=None, events=events
            )
            for event in game.events:
                if isinstance(event, Moved):
                    assert again.seat == event.seat
                    again.play(event.move)
            assert again.result == game.result
            assert list(again.events) == (game.events if events else [])


def test_copies_views_and_refusals_change_nothing(pack):
    moves = sorted({e.move for e in finished(pack, 2).events if isinstance(e, Moved)})
    dice = random.Random(pack)
    for game in positions(pack, 1):
        if dice.random() < 0.15:
            before, events = snapshot(game), list(game.events)
            assert played_on(game.copy(), 1) == played_on(game.copy(events=False), 1)
            for seat in range(game.view(1).players + 1):
                what_is_seen(game.view(seat))
            for move in dice.sample(moves, min(8, len(moves))):
                reason = game.view(game.seat or 1).why_not(move)
                assert reason != "that move is not possible now", move
                if reason is not None:
                    with pytest.raises(IllegalMove):
                        game.play(move)
            assert (snapshot(game), list(game.events)) == (before, events)


def test_nothing_that_a_seat_sees_or_imagines_depends_on_what_is_hidden(pack):
    dice = random.Random(pack)
    for game in positions(pack, 0):
        s = game.state
        if game.result is None and dice.random() < (0.6 if s.veil or s.seal else 0.1):
            seat = dice.choice(list(s.players))
            view = game.view(seat)
            for rival in set(s.players) - {seat}:
                assert all(not x.key for x in view.village(rival).cards if x.face_down)
            other = view.imagine(1)
            if game.seat == seat:
                assert what_is_seen(other.view(seat)) == what_is_seen(view)
                assert played_on(other.view(seat).imagine(2), 3) == played_on(view.imagine(2), 3)
            played_on(other, 4)


def test_a_campaign_goes_on_from_plain_data(pack):
    game = finished(pack, 0)
    carried = json.loads(json.dumps(campaign.carried_from(game.state)))
    assert campaign.left_behind(game.catalog, carried) == []
    assert finished(pack, 0, carried=carried).view(1).chapter == 2
