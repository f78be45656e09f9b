"""Telling whoever waits how far a long job has come."""

from collections.abc import Callable
from contextlib import AbstractContextManager, nullcontext

Advance = Callable[[int], None]
Progress = Callable[[int], AbstractContextManager[Advance]]
"""Given the number of things to come, it gives the function that is told of those done."""


def unheard(done: int) -> None:
    """The `Advance` that tells nobody."""


def unwatched(total: int) -> AbstractContextManager[Advance]:
    """The `Progress` that shows nothing."""
    return nullcontext(unheard)
