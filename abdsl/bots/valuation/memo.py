"""Caches that belong to whoever makes them."""

from collections.abc import Callable
from typing import Any, Generic, TypeVar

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


class lazy(Generic[_V]):
    """`functools.cached_property` without the lock that makes it slow before Python 3.12."""

    def __init__(self, work_out: Callable[[Any], _V]) -> None:
        self._work_out, self._name = work_out, work_out.__name__

    def __get__(self, owner: object, kind: type | None = None) -> _V:
        found = self._work_out(owner)
        setattr(owner, self._name, found)
        return found
