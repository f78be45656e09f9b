import copy
import gc
import pickle
import weakref
from concurrent.futures import ThreadPoolExecutor
from dataclasses import FrozenInstanceError

import pytest

from abdsl import Step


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
