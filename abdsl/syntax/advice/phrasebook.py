"""Looking things up in phrasebook.toml: what a node means, and the examples nearest to a line."""

import math
import re
import tomllib
from collections import Counter
from functools import cache
from importlib.resources import files
from typing import NamedTuple

from abdsl.syntax import nodes as n
from abdsl.syntax.lines import Start, line_parser
from abdsl.syntax.tokens import split_at_colon, tokenize

_PART = re.compile(r"([A-Z]\w+): ")
_TELLING_FIELDS = ("kind", "verb", "what", "moment", "how", "word", "who", "operator")
_DULL = frozenset({"a", "an", "the", "of", "to", "you", "your", "is", "it", "in", "on", "and"})


class Phrase(NamedTuple):
    """An example of a line, or with `part` of the node of that name in it, and its meaning."""

    start: Start
    example: str
    meaning: str
    part: str | None

    def node(self) -> n.Node:
        """The node that it is an example of."""
        tokens = split_at_colon(tokenize(self.example, "", 1))[0]
        nodes = n.walk(line_parser().parse(tokens, self.start).value)
        return next(each for each in nodes if self.part in (None, type(each).__name__))


@cache
def phrases() -> tuple[Phrase, ...]:
    """The whole phrasebook, in its order."""
    text = files("abdsl.syntax.advice").joinpath("phrasebook.toml").read_text(encoding="utf-8")
    return tuple(
        Phrase(start, key[part.end() :] if part else key, meaning, part and part[1])  # type: ignore[arg-type]
        for start, table in tomllib.loads(text).items()
        for key, meaning in table.items()
        for part in [_PART.match(key)]
    )


def phrase_for(node: n.Node) -> Phrase | None:
    """The entry about nodes like this one, if it is worth explaining."""
    known = _by_signature()
    fallback = None if isinstance(node, n.Arithmetic | n.Measure) else known.get((type(node), None))
    return known.get(_signature(node), fallback)


def _signature(node: n.Node) -> tuple[type, object]:
    own = vars(node)
    return type(node), next((own[field] for field in _TELLING_FIELDS if field in own), None)


@cache
def _by_signature() -> dict[tuple[type, object], Phrase]:
    known: dict[tuple[type, object], Phrase] = {}
    for phrase in phrases():
        node = phrase.node()
        known.setdefault(_signature(node), phrase)
        known[type(node), None] = phrase
    return known


def nearest(line: str, start: Start, most: int = 2) -> list[str]:
    """The examples of that kind of line that share the most telling words with `line`."""
    entries = [(p, _stems(p.example), _stems(p.meaning)) for p in phrases() if p.start == start]
    spread = Counter(word for _, example, meaning in entries for word in example | meaning)
    words = _stems(line)

    def weight(shared: set[str]) -> float:
        return sum(math.log(len(entries) / spread[word]) for word in shared)

    scores = {p.example: weight(words & e) + weight(words & m - e) / 2 for p, e, m in entries}
    best = sorted(scores, key=lambda example: -scores[example])[:most]
    return [each for each in best if scores[each] >= max(2.5, scores[best[0]] * 0.7)]


def _stems(text: str) -> set[str]:
    words = set(re.findall(r"[a-z]+", re.sub(r'"[^"]*"', "", text.lower()))) - _DULL
    return {re.sub(r"(?<=...)(?:ing|ed|e?s|e)$", "", word) for word in words}
