"""The bot that takes any legal step."""

from collections.abc import Sequence
from hashlib import shake_128
from struct import Struct

from abdsl.engine.steps import Step
from abdsl.engine.view import View

_DRAWS = 2039  # a prime, so that a long game does not fall into step with the table
_TABLE = Struct(f"<{_DRAWS}H")


class RandomBot:
    """Each step is equally likely. Draws go by position, so a resumed game goes on unchanged."""

    __slots__ = ("_draws",)

    def __init__(self, seed: int) -> None:
        self._draws: tuple[int, ...] = _TABLE.unpack(shake_128(b"%x" % seed).digest(_TABLE.size))

    def choose(self, view: View, steps: Sequence[Step]) -> Step:
        """One of `steps`."""
        return steps[self._draws[view.position % _DRAWS] % len(steps)]
