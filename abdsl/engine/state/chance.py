"""Where shuffles and dice come from.

Chance has no state of its own. A die is a function of who rolls, what for, and how often they have
rolled for that before, and a card's position is a function of its own key. So copying a game
copies no generator, and adding one card to a pack leaves all the other draws alone.
"""

from collections import Counter
from collections.abc import Iterable, Sequence
from functools import lru_cache
from hashlib import blake2b
from typing import Protocol

_MASK = (1 << 64) - 1
_GOLDEN = 0x9E3779B97F4A7C15


class Chance(Protocol):
    """A source of shuffles and dice that always gives the same answer to the same question."""

    def order(self, pile: str, cards: tuple[str, ...]) -> Sequence[int]:
        """The indexes of `cards`, which are all different, from the top of the shuffled pile."""

    def die(self, purpose: str, seat: int, index: int) -> int:
        """The face of the die that `seat` rolls for `purpose`, after `index` earlier ones."""


class SeededChance:
    """Chance from a seed. It is the same in every process, on every platform."""

    __slots__ = ("_key",)

    def __init__(self, seed: int, imagined: bool = False) -> None:
        """No `imagined` chance is that of a real game, whatever the two seeds."""
        self._key = _digest(f"imagined {seed:x}" if imagined else f"{seed:x}")

    def order(self, pile: str, cards: tuple[str, ...]) -> Sequence[int]:
        salt = _mix(self._key ^ _name_digest(pile))
        factor = _mix(salt) | 1
        ranks = [(digest ^ salt) * factor & _MASK for digest in _digests(cards)]
        return sorted(range(len(ranks)), key=ranks.__getitem__)

    def die(self, purpose: str, seat: int, index: int) -> int:
        return _mix((self._key ^ _name_digest(purpose)) + (index * 8 + seat) * _GOLDEN) % 6 + 1


def labelled(keys: Iterable[str]) -> tuple[str, ...]:
    """Cards named by key and copy, so that the order that they were in leaves no trace."""
    seen: Counter[str] = Counter()
    labels = []
    for key in keys:
        seen[key] += 1
        labels.append(f"{key}#{seen[key]}")
    return tuple(labels)


def fingerprint(texts: Iterable[str]) -> str:
    """A short name for some texts, whatever their order."""
    return f"{_digest(' '.join(sorted(texts))):016x}"[:8]


def _mix(value: int) -> int:
    """The finaliser of SplitMix64: every bit of the result depends on every bit of `value`."""
    value &= _MASK
    value = (value ^ value >> 30) * 0xBF58476D1CE4E5B9 & _MASK
    value = (value ^ value >> 27) * 0x94D049BB133111EB & _MASK
    return value ^ value >> 31


def _digest(text: str) -> int:
    return int.from_bytes(blake2b(text.encode(), digest_size=8).digest())


_name_digest = lru_cache(maxsize=32768)(_digest)


@lru_cache(maxsize=64)
def _digests(cards: tuple[str, ...]) -> tuple[int, ...]:
    return tuple(map(_name_digest, cards))
