"""Messages that are made where the reader's language is not known, such as why a move is refused.

Each is a `str` in English that remembers how it was made, so that `Wording.say` can make it again
in another language. Joining one to other text loses that, so pass it as an argument instead.
"""

import re
from collections.abc import Iterable, Mapping
from typing import Self

_PLACEHOLDER = re.compile(r"\{(\w+)\}")


class Deferred(str):
    """A message with its arguments. With a `plural`, the argument `n` chooses the form."""

    message: str
    plural: str | None
    arguments: Mapping[str, str | int]


class Named(str):
    """The title of a card, deck or action; or with a `number`, so many of an item."""

    key: str
    number: int | None

    @classmethod
    def of(cls, english: str, key: str, number: int | None = None) -> Self:
        """`english` is how it reads when it is not translated."""
        named = cls(english)
        named.key, named.number = key, number
        return named


def later(message: str, /, **arguments: str | int) -> Deferred:
    """`later("p{seat} has no villager {name}", seat=1, name="scout")`."""
    return _made(message, message, None, arguments)


def nlater(singular: str, plural: str, n: int, /, **arguments: str | int) -> Deferred:
    """A message that depends on the number `n`."""
    return _made(singular if abs(n) == 1 else plural, singular, plural, {**arguments, "n": n})


def all_later(words: Iterable[str]) -> str:
    """`a, b and c`."""
    *first, last = list(words) or [""]
    return later("{first} and {last}", first=_commas(first), last=last) if first else last


def one_later(words: Iterable[str]) -> str:
    """`a, b or c`."""
    *first, last = list(words) or [""]
    return later("{first} or {last}", first=_commas(first), last=last) if first else last


def _commas(words: list[str]) -> str:
    if len(words) == 1:
        return words[0]
    half = len(words) // 2
    return later("{opening}, {rest}", opening=_commas(words[:half]), rest=_commas(words[half:]))


def _made(
    english: str, message: str, plural: str | None, arguments: Mapping[str, str | int]
) -> Deferred:
    made = Deferred(_PLACEHOLDER.sub(lambda found: str(arguments[found[1]]), english))
    made.message, made.plural, made.arguments = message, plural, arguments
    return made
