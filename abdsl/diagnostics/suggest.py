"""Finding what was probably meant."""

from collections.abc import Iterable, Sequence
from difflib import get_close_matches

_LONGEST_WORTH_MATCHING = 64
_MOST_COMPARISONS = 30_000


def closest(word: str, candidates: Iterable[str]) -> str | None:
    """The candidate that `word` is most likely a slip for, if any is near enough."""
    if len(word) > _LONGEST_WORTH_MATCHING:
        return None
    similar = sorted({c for c in candidates if abs(len(c) - len(word)) <= 3} - {word})
    # Swapped letters score badly in short words, yet they are the commonest slip.
    for candidate in similar:
        if sorted(candidate) == sorted(word) and sum(map(str.__ne__, candidate, word)) == 2:
            return candidate
    return next(iter(get_close_matches(word, similar, n=1, cutoff=0.7)), None)


class Suggester:
    """Near misses among a fixed set of words, at a bounded cost however many are asked for.

    Ten thousand unknown ids, each compared with ten thousand known ones, would take an hour.
    """

    def __init__(self, words: Iterable[str]) -> None:
        self.words = frozenset(words)
        self._found: dict[str, str | None] = {}

    def closest(self, word: str) -> str | None:
        """As the function of that name, or `None` once the budget is spent."""
        if word not in self._found and len(self._found) * len(self.words) <= _MOST_COMPARISONS:
            self._found[word] = closest(word, self.words)
        return self._found.get(word)


def counted(number: int, noun: str) -> str:
    """`1 error`, `2 errors`."""
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def listed(words: Sequence[str], conjunction: str = "or") -> str:
    """Words joined as in a sentence: `a, b or c`."""
    if len(words) < 2:
        return "".join(words)
    return f"{', '.join(words[:-1])} {conjunction} {words[-1]}"


def with_article(noun: str) -> str:
    """`a house`, `an outpost`."""
    return f"{'an' if noun[0] in 'aeiou' else 'a'} {noun}"
