"""A quick look at a large pack, so that one past a limit is refused without being read in full.

Patterns only find lines worth a look; the parser judges them. Whatever they miss is still found
by the full reading.
"""

import re
from collections.abc import Iterator
from itertools import islice

from abdsl.diagnostics import limits
from abdsl.diagnostics.codes import Code
from abdsl.diagnostics.model import Diagnostic, Span
from abdsl.packs.sources import Pack, Sources
from abdsl.syntax.parser import parse

_LARGE = 512 * limits.KIB
_MOST_SUSPECTS = 8
_CARD = re.compile(
    r"\n(?:(?:star|key|starting|special) +)?(?:house|outpost|villager|card|cave|rule) +\w",
    re.IGNORECASE,
)
_REMOVED = re.compile(r"\n(?:remove\b|[ \t]+cop(?:y|ies) +0+\b)", re.IGNORECASE)
# Outside prose, titles and comments: a deep indent, a long number, or a great many signs.
_SUSPECT = re.compile(
    rf"""\n(?:[ \t]{{{limits.BLOCK_DEPTH + 1}}}
      | [^\n>"\#]{{{limits.EXPRESSION_DEPTH * 2}}}
      | [^\n>"\#]*?[ (](?:[0-9]{{7}}(?<!1000000)|[0-9]{{8}}|\({{16}}))""",
    re.VERBOSE,
)


def too_many_cards(span: Span) -> Diagnostic:
    """The report for the card that takes a game past the limit."""
    message = f"with this card, the game is past the limit of {limits.CARDS:,} cards"
    return Diagnostic(Code.LIMIT, message, span)


def refusals(sources: Sources) -> dict[str, Diagnostic]:
    """A limit that each large pack is plainly past, by the pack's id."""
    found = {}
    for pack in sources.packs:
        is_large = sum(map(len, pack.files.values())) > _LARGE
        if is_large and (refusal := _crowded(pack, sources) or next(_suspects(pack), None)):
            found[pack.id] = refusal
    return found


def _crowded(pack: Pack, sources: Sources) -> Diagnostic | None:
    room = limits.CARDS + sum(len(_REMOVED.findall("\n" + t)) for t in sources.texts().values())
    for path, text in pack.files.items():
        for card in _CARD.finditer("\n" + text):
            room -= 1
            if room < 0:
                return too_many_cards(Span.start_of(path, text.count("\n", 0, card.start()) + 1))
    return None


def _suspects(pack: Pack) -> Iterator[Diagnostic]:
    places = (
        (path, text, match.start())
        for path, text in pack.files.items()
        for match in _SUSPECT.finditer("\n" + text)
    )
    for path, text, start in islice(places, _MOST_SUSPECTS):
        faults = parse(_with_its_openers(text, start), path).diagnostics
        yield from (each for each in faults if each.code == Code.LIMIT)


def _with_its_openers(text: str, start: int) -> str:
    """The text up to the line at `start`, blank but for that line and those that it is below."""
    lines = [*text[:start].split("\n")[:-1], text[start:].partition("\n")[0]]
    kept, width = [""] * len(lines), len(text)
    for at in reversed(range(len(lines))):
        said = lines[at].lstrip()
        if said and said[0] != "#" and len(lines[at]) - len(said) < width:
            kept[at], width = lines[at], len(lines[at]) - len(said)
            if width == 0:
                break
    return "\n".join(kept)
