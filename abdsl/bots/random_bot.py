"""The bot that takes any legal step."""

from collections.abc import Sequence
from hashlib import blake2b
from struct import unpack

from abdsl.engine.game import View
from abdsl.engine.state.steps import Step

_PRIME = 1_073_741_789  # the largest that Python divides by in one machine word


class RandomBot:
    """Each step is equally likely. Draws go by position, so a resumed game goes on unchanged.

    A draw is a quadratic in the position, modulo a prime, so any three are independent.
    """

    __slots__ = ("_a", "_b", "_c")

    def __init__(self, seed: int) -> None:
        key: tuple[int, ...] = unpack("<3I", blake2b(b"%x" % seed, digest_size=12).digest())
        self._a, self._b, self._c = key

    def choose(self, view: View, steps: Sequence[Step]) -> Step:
        """One of `steps`."""
        at: int = view.position
        return steps[((self._a * at + self._b) * at + self._c) % _PRIME % len(steps)]
