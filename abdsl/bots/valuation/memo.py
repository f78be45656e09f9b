"""A cache that belongs to whoever makes it."""

from collections.abc import Callable
from typing import TypeVar

_K = TypeVar("_K")
_V = TypeVar("_V")


class Memo(dict[_K, _V]):
    """The results of a pure function, by its argument. It starts afresh when it is full."""

    __slots__ = ("_most", "_work_out")

    def __init__(self, work_out: Callable[[_K], _V], most: int = 4096) -> None:
        self._work_out, self._most = work_out, most

    def __missing__(self, key: _K) -> _V:
        if len(self) >= self._most:
            self.clear()
        found = self[key] = self._work_out(key)
        return found
