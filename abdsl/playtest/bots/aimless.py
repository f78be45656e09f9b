"""The bot that takes any legal step."""

import sys
from array import array
from collections.abc import Sequence
from hashlib import shake_128

from abdsl.engine.steps import Step
from abdsl.engine.view import View

_DRAWS = 1021  # a prime, so that a long game does not fall into step with the table


class RandomBot:
    """Each step is equally likely. Draws go by position, so a resumed game goes on unchanged."""

    __slots__ = ("_draws",)

    def __init__(self, seed: int) -> None:
        self._draws = array("H", shake_128(b"%x" % seed).digest(2 * _DRAWS))
        if sys.byteorder == "big":
            self._draws.byteswap()

    def choose(self, view: View, steps: Sequence[Step]) -> Step:
        """One of `steps`."""
        position: int = view.position
        return steps[self._draws[position % _DRAWS] % len(steps)]
