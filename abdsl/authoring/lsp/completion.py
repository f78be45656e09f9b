"""The keywords, names and example lines that fit at the cursor."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from abdsl.authoring.lsp.analysis import Analysis
from abdsl.authoring.lsp.cursor import Cursor, cursor_at
from abdsl.authoring.lsp.finishing import finished, words
from abdsl.authoring.lsp.wanted_names import wanted_names
from abdsl.diagnostics.model import Span
from abdsl.packs.catalog import id_of, pack_of
from abdsl.packs.entries import ALLOWED, property_name
from abdsl.packs.resolve import SOFT_WORDS
from abdsl.syntax import kinds
from abdsl.syntax import nodes as n
from abdsl.syntax.advice.phrasebook import phrases
from abdsl.syntax.blocks import check_block
from abdsl.syntax.kinds import Expected
from abdsl.syntax.lines import line_parser
from abdsl.syntax.vocabulary import ITEMS, MEASURES, quoted


class Suggestion(NamedTuple):
    """Something that could be typed next, and a few words on what it is."""

    text: str
    kind: Literal["name", "built in", "keyword", "example"]
    detail: str = ""


def suggestions(analysis: Analysis, place: Span) -> list[Suggestion]:
    """What can be typed at `place`, the likeliest first."""
    cursor = cursor_at(analysis.texts[place.file], place)
    if cursor is None:
        return []
    pack = analysis.pack_with(place.file)
    found: list[Suggestion] = []
    if "NAME" in cursor.expected and not _begins_a_line(cursor):
        for want in wanted_names(cursor):
            found += () if cursor.pack else _local_names(cursor, want)
            found += _names(analysis, pack, cursor.pack, want)
            found += () if cursor.pack else _built_in(want)
    if cursor.before and cursor.before[-1].type == "CHOOSE":
        found += _labels(analysis, pack)
    if "SEAT" in cursor.expected:
        seats = range(1, max(analysis.catalog.rules.players, default=0) + 1)
        found += [Suggestion(f"p{seat}", "built in", "player") for seat in seats]
    if not cursor.pack:
        found += _keywords(cursor)
    if _begins_a_line(cursor):
        found += _examples(cursor)
    unique: dict[str, Suggestion] = {}
    for each in found:
        unique.setdefault(each.text, each)
    return list(unique.values())


def _begins_a_line(cursor: Cursor) -> bool:
    return not cursor.before and cursor.start not in ("face_target", "condition")


def _local_names(cursor: Cursor, want: Expected) -> Iterator[Suggestion]:
    """Parameters, and the names that `as` and `let` have given."""
    for line in reversed(cursor.above):
        if isinstance(line, n.Declaration) and want is kinds.COUNTABLE:
            yield from (Suggestion(name.text, "name", "parameter") for name in line.parameters)
        elif name := line.binds:
            is_card = hasattr(line, "selector")
            if want in _TARGETS if is_card else want is kinds.COUNTABLE:
                yield Suggestion(name.text, "name", "picked card" if is_card else "number")


_TARGETS = (kinds.CARD, kinds.BUILDING, kinds.VILLAGER, kinds.DECK_CARD)


def _names(analysis: Analysis, pack: str, only: str, want: Expected) -> Iterator[Suggestion]:
    scope = [each for each in analysis.catalog.sources.scope(pack) if only in ("", each)]
    if want in (kinds.CHANGEABLE, kinds.REMOVABLE):
        scope = [each for each in scope if each != pack]
    for file in (file for each in scope for file in analysis.catalog.files[each]):
        for declaration in file.declarations:
            if declaration.name and declaration.kind in want.kinds:
                title = declaration.title
                detail = declaration.kind + (f" {quoted(title)}" if title else "")
                for spelling in _spellings(analysis, declaration.name):
                    yield Suggestion(spelling, "name", detail)
    # These have no declaration of their own, so the names that are in use stand for them.
    for space in {"action", "flag", "tag", "skill"}.intersection(want.kinds):
        for each in analysis.occurrences:
            home = pack_of(each.key)
            if each.key.removeprefix(f"{home}.").startswith(f"{space}:") and home in ("", *scope):
                yield Suggestion(id_of(each.key), "name", space)


def _spellings(analysis: Analysis, name: n.Name) -> list[str]:
    item = analysis.catalog.items.get(name.key)
    return [name.text, item.plural or name.text + "s"] if item else [name.text]


def _built_in(want: Expected) -> Iterator[Suggestion]:
    for word in sorted(want.built_in - {"that"}):
        yield Suggestion(word, "built in")
        if word in ITEMS and word not in ("cider", "reputation"):
            yield Suggestion(word + "s", "built in")
    if want is kinds.COUNTABLE:
        counts = {*MEASURES.values(), *SOFT_WORDS} - {"a", "an"}
        yield from (Suggestion(word, "built in") for word in sorted(counts))


def _labels(analysis: Analysis, pack: str) -> Iterator[Suggestion]:
    for declaration in (d for file in analysis.catalog.files[pack] for d in file.declarations):
        for line in n.lines_in(declaration.body):
            if isinstance(line, n.Question) and declaration.name:
                detail = f"in {declaration.name.text}"
                yield from (Suggestion(quoted(c.label), "name", detail) for c in line.choices)


def _keywords(cursor: Cursor) -> Iterator[Suggestion]:
    spellings = line_parser().spellings
    for terminal in sorted(cursor.expected & spellings.keys()):
        forms = spellings[terminal]
        if not forms[0].isalpha():
            continue
        # A line starts with `gain`, never `gains`; further on, either may read better.
        usual = terminal.lower() if len(forms) > 1 else forms[0]
        if cursor.before:
            yield from (Suggestion(word, "keyword") for word in forms)
        elif _can_stand(cursor, usual):
            yield Suggestion(usual, "keyword")


def _examples(cursor: Cursor) -> Iterator[Suggestion]:
    for phrase in phrases():
        if phrase.start == cursor.start and _can_stand(cursor, phrase.example):
            yield Suggestion(phrase.example, "example", phrase.meaning.replace("`", ""))


def _can_stand(cursor: Cursor, beginning: str) -> bool:
    """Whether a line that begins so belongs in the block that the cursor is in."""
    opener = next((line for line in reversed(cursor.above) if not isinstance(line, n.Let)), None)
    line = finished(words(beginning), cursor.start)
    if opener is None or line is None:
        return True
    if isinstance(opener, n.Declaration) and opener.kind in ALLOWED:
        return property_name(line) in ALLOWED[opener.kind]
    return not any(check_block(opener, (line,)))
