import copy
import gc
import pickle
import weakref
from concurrent.futures import ThreadPoolExecutor
from dataclasses import FrozenInstanceError

import pytest

from abdsl import Game, Step
from support import catalog_of


def test_steps_with_the_same_parts_are_equal_however_they_were_made():
    send = Step("send", "", 2)
    twins = [Step("send", number=2), copy.deepcopy(send), pickle.loads(pickle.dumps(send))]
    assert {send, *twins} == {send}
    assert send not in (Step("send", "", 3), Step("send", "x", 2), Step("bed", "", 2))
    assert repr(send) == "Step(verb='send', key='', number=2)"


def test_threads_agree_on_a_new_step():
    with ThreadPoolExecutor(8) as pool:
        rows = list(pool.map(lambda _: [Step("price", "", k) for k in range(2000)], range(8)))
    assert all(row == rows[0] for row in rows)


def test_a_step_cannot_be_changed():
    with pytest.raises(FrozenInstanceError):
        Step("pass").verb = "labor"


def test_a_step_that_nothing_uses_is_forgotten():
    watched = weakref.ref(Step("price", "", 987_654))
    gc.collect()
    assert watched() is None


def test_a_card_in_a_row_is_told_from_a_reserved_copy_of_it():
    catalog = catalog_of("""
        deck jobs "Jobs": row 2
        card errand "Errand":
          in jobs
          copies 3
        rule board "Board":
          action sign "Sign":
            reserve 1 card on offer
            claim 1 from jobs
        """)
    game = Game(catalog)
    game.play("use sign")
    assert len(game.steps) == 3
    for step in game.steps:
        by_step, by_move = game.copy(), game.copy()
        by_step.apply(step)
        by_move.play([event.move for event in by_step.events if hasattr(event, "move")][-1])
        assert by_move.state.card_rows == by_step.state.card_rows
