"""Content that would run for ever, or count beyond all bounds, is stopped at its line."""

import pytest

from abdsl import ContentError, Game, Step, UsageError
from support import catalog_of


def test_a_move_that_never_ends_names_the_limit_and_the_line():
    game = Game(
        catalog_of("""
            cave hole:
              1-6: spiral
            paragraph spiral:
              if coins > 50: succeed
              goto spiral
        """)
    )
    with pytest.raises(ContentError) as error:
        game.play("explore scout, scribe")
    (diagnostic,) = error.value.diagnostics
    assert "limit of 100,000 steps" in diagnostic.message
    assert diagnostic.span.line == 4


def test_a_game_that_never_ends_names_the_limit_and_the_line():
    game = Game(
        catalog_of("""
            cave hole:
              1-6: spiral
            paragraph spiral:
              choice "Round again": goto spiral
              choice "Leave": fail
        """),
        events=False,
    )
    game.play("explore scout, scribe")
    with pytest.raises(ContentError) as error:
        for _ in range(20_000):
            game.apply(game.steps[0])
    (diagnostic,) = error.value.diagnostics
    assert "limit of 20,000 decisions" in diagnostic.message
    assert diagnostic.span.line == 4


def test_numbers_are_held_within_a_billion():
    game = Game(
        catalog_of("""
            rule greed "Greed":
              at setup:
                gain (1000000 * 1000000) coins, (1000000 * 1000) fish
                gain (coins * coins) coins, (coins) fish
                lose (coins) points
                lose (coins) points
        """)
    )
    items = game.view(1).village().items
    assert (items["coin"], items["base.fish"], items["point"]) == (10**9, 10**9, -(10**9))
    game.apply(Step("advance"))
    assert len(game.steps) == 21
    game.play("advance 500000 fish")
    assert game.view(1).village().track == (("base.fish", 500_000),)


def test_a_huge_pick_is_refused():
    catalog = catalog_of('rule glut "Glut":\n  at setup: gain (round * 5000) goods')
    with pytest.raises(ContentError, match="limit of 1,000 things to pick"):
        Game(catalog)


def test_the_deepest_content_that_is_allowed_runs():
    nest = "".join(f"{' ' * depth}if round > 0:\n" for depth in range(1, 32))
    effects = "".join(f"effect e{k}:\n{nest}{' ' * 32}do e{k + 1}\n" for k in range(1, 16))
    text = f'{effects}effect e16: gain 1 coin\nrule deep "Deep":\n  at setup: do e1\n'
    assert Game(catalog_of(text)).view(1).village().items["coin"] == 8


def test_the_wrong_number_of_players_is_a_wrong_call():
    with pytest.raises(UsageError, match="these rules are for 2, 3 or 4 players, not 5"):
        Game(catalog_of(), 5)
