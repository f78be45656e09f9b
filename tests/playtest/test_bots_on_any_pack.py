"""Whatever validates, bots can play and `balance` can measure, without a look at any secret.

`ABDSL_PACKS=200` tries that many generated packs instead of the usual few.
"""

import os

import pytest
from checks.inventor import seeded

from abdsl import Game, make_bot
from abdsl.engine.decisions import machine
from abdsl.engine.knowledge import imagined
from abdsl.playtest.balance.advice import with_advice
from abdsl.playtest.balance.page import page
from abdsl.playtest.balance.study import Brief, study
from abdsl.playtest.batches import Workers
from abdsl.playtest.matches import Match, default_entrants

PACKS = range(int(os.environ.get("ABDSL_FIRST_PACK", 4)), int(os.environ.get("ABDSL_PACKS", 7)))
MOST_MOVES = 50


@pytest.mark.parametrize("pack", PACKS)
def test_every_move_is_legal_and_the_same_whatever_is_hidden(pack):
    catalog = seeded(pack)[2].catalog
    players = catalog.rules.players[pack % len(catalog.rules.players)]
    game = Game(catalog, players, pack, events=False)
    s = game.state
    while (question := s.question) is not None and s.moves < MOST_MOVES:
        name = (
            "search:4" if s.moves == 15 else ("greedy", "greedy:blind")[(question.seat + pack) % 2]
        )
        bot = make_bot(name)
        move = bot.whole_move(game.view(question.seat))
        for at, step in enumerate(move):
            assert step in question.steps(s, move[:at]), move
        assert not question.steps(s, move), move
        other = Game._of(imagined(s, question.seat, s.moves))
        if not s.seal and other.state.question == question and other.steps == s.steps:
            assert bot.whole_move(other.view(question.seat)) == move
        machine.commit(s, move, True)
        machine.run(s)


@pytest.mark.parametrize("pack", PACKS[1::8])
def test_balance_has_a_finding_for_every_card(pack, monkeypatch):
    monkeypatch.setattr("abdsl.playtest.balance.survey.GAMES", 5)
    monkeypatch.setattr("abdsl.playtest.balance.loopholes._MOST_ENGINES_TRACED", 1)
    catalog = seeded(pack)[2].catalog
    with Workers(catalog, 1) as workers:
        found = study(workers, catalog, Brief(Match(default_entrants(catalog), 0), 1, 2))
    found = with_advice(found, catalog, [], " ".join)
    assert found.todo and any(card.forks for card in found.cards)
    assert page(found, catalog).count('class="row card"') == len(found.cards)
