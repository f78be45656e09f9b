"""The keywords and names that fit at the cursor."""

from collections.abc import Iterator
from typing import Literal, NamedTuple

from abdsl.authoring.lsp.analysis import Analysis
from abdsl.authoring.lsp.cursor import Cursor, cursor_at
from abdsl.diagnostics.model import Span
from abdsl.packs.catalog import ITEM_KINDS, id_of, pack_of
from abdsl.packs.entries import ALLOWED
from abdsl.syntax import kinds
from abdsl.syntax import nodes as n
from abdsl.syntax.kinds import Expected
from abdsl.syntax.lines import line_parser
from abdsl.syntax.vocabulary import BUILT_IN_SKILLS, ITEMS, MEASURES, quoted


class Suggestion(NamedTuple):
    """Something that could be typed next, and a few words on what it is."""

    text: str
    kind: Literal["name", "built in", "keyword"]
    detail: str = ""


_TAG = Expected("tag", ("tag",))
_SKILL = Expected("skill", ("skill",), frozenset(BUILT_IN_SKILLS))
_WITH = Expected("skill or resource", ("skill", *kinds.RESOURCE.kinds), _SKILL.built_in)
_COUNT = Expected("count", ITEM_KINDS, frozenset({*ITEMS.values(), *MEASURES.values()}))
_NEW_NAME = Expected("name of the designer's own")

# What a name must be, by the keyword before it, and failing that by the first of its line.
_AFTER = {
    "GOTO": kinds.PARAGRAPH,
    "DO": kinds.EFFECT,
    "IN": kinds.DECK,
    "EXPLORE": kinds.DECK,
    "REMEMBER": kinds.FLAG,
    "FORGET": kinds.FLAG,
    "TAGGED": _TAG,
    "WITH": _WITH,
    "OWN": kinds.CARD,
    "ON": kinds.CARD,
    "FROM": kinds.CARD,
    "USE": kinds.ACTION,
    "TO": kinds.SENT_TO,
    "CHANGE": kinds.CHANGEABLE,
    "REMOVE": kinds.REMOVABLE,
    "ACTION": _NEW_NAME,
    **dict.fromkeys(("INJURE", "HEAL", "EXHAUST", "READY"), kinds.VILLAGER),
    **dict.fromkeys(("SPARE", "ADVANCED", "OF"), kinds.GOODS),
}
_IN_LINE = {"TAGS": _TAG, "SKILLS": _SKILL, "PLURAL": _NEW_NAME, "STOCK": kinds.ONE_GOOD}
_AFTER_AMOUNT = {
    "ADVANCE": kinds.GOODS,
    "HARVEST": kinds.GOODS,
    "PUT": kinds.RESOURCE,
}
_IN_MOVE = {
    **kinds.MOVE_SUBJECTS,
    "build": kinds.BUILDING,
    "harvest": kinds.ONE_GOOD,
}
_AMOUNT_ENDS = ("INT", "RPAR", "NAME", "A", "ALL", "GAIN", "HARVEST")
# The property that a line belongs to, by its first word. Any other word starts a discount.
_PROPERTY_OF = {
    **{word: word for properties in ALLOWED.values() for word in properties},
    **dict.fromkeys(("when", "at", "before", "after", "action"), "ability"),
    "choice": "choice",
}


def suggestions(analysis: Analysis, place: Span) -> list[Suggestion]:
    """What can be typed at `place`, the likeliest first."""
    cursor = cursor_at(analysis.texts[place.file], place)
    if cursor is None:
        return []
    holder = analysis.declaration_at(place.file, place.line)
    pack = analysis.pack_with(place.file)
    found: list[Suggestion] = []
    if "NAME" in cursor.expected:
        want = _want(cursor)
        found += _names(analysis, pack, cursor.pack, want)
        if not cursor.pack:
            found += _built_in(want, holder)
    if cursor.before and cursor.before[-1].type == "CHOOSE":
        found += _labels(analysis, pack)
    if "SEAT" in cursor.expected:
        seats = range(1, max(analysis.catalog.rules.players, default=0) + 1)
        found += [Suggestion(f"p{seat}", "built in", "player") for seat in seats]
    if not cursor.pack:
        found += _keywords(cursor, holder)
    unique: dict[str, Suggestion] = {}
    for each in found:
        unique.setdefault(each.text, each)
    return list(unique.values())


def _want(cursor: Cursor) -> Expected:
    types = [token.type for token in cursor.before]
    if not types:
        return kinds.PARAGRAPH if cursor.start == "face_target" else _COUNT
    first, last = types[0], types[-1]
    if first == "STACK":
        return kinds.STACKED[types[1].lower() + "s"]
    if first in ("SEAT", "REFUSE"):
        verb = types[types.index("SEAT") + 1].lower()
        by_last = {"FROM": kinds.BUILDING, "WITH": kinds.VILLAGER}
        in_party = verb == "use" and "WITH" in types
        return by_last.get(last) or (None if in_party else _IN_MOVE.get(verb)) or kinds.VILLAGER
    if want := _AFTER.get(last) or _IN_LINE.get(first):
        return want
    if types[-2:] == ["WITH", "A"]:
        return _WITH
    if cursor.start == "declaration":
        return _NEW_NAME
    if first == "GAIN" and last in ("GAIN", "COMMA") and "LPAR" not in types:
        return kinds.ANY_CARD_OR_CAVE if "given" in cursor.openers else kinds.SPECIAL
    if last in _AMOUNT_ENDS and "PER" not in types[-2:]:
        return _AFTER_AMOUNT.get(first, kinds.ITEM)
    return _COUNT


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


def _built_in(want: Expected, holder: n.Declaration | None) -> Iterator[Suggestion]:
    if holder and want in (_COUNT, kinds.SPECIAL):
        yield from (Suggestion(name.text, "name", "parameter") for name in holder.parameters)
    for word in sorted(want.built_in - {"that"}):
        yield Suggestion(word, "built in")
        if word in ITEMS and word not in ("cider", "reputation"):
            yield Suggestion(word + "s", "built in")
    if want is _COUNT and holder and holder.kind in ("scenario", "goal"):
        yield from (Suggestion(word, "built in") for word in ("score", "wins"))


def _labels(analysis: Analysis, pack: str) -> Iterator[Suggestion]:
    for declaration in (d for file in analysis.catalog.files[pack] for d in file.declarations):
        for line in n.lines_in(declaration.body):
            if isinstance(line, n.Question) and declaration.name:
                detail = f"in {declaration.name.text}"
                yield from (Suggestion(quoted(c.label), "name", detail) for c in line.choices)


def _keywords(cursor: Cursor, holder: n.Declaration | None) -> Iterator[Suggestion]:
    spellings = line_parser().spellings
    starts_property = cursor.start == "property" and not cursor.before
    allowed = ALLOWED.get(holder.kind) if holder and starts_property else None
    for terminal in sorted(cursor.expected & spellings.keys()):
        words = spellings[terminal]
        usual = terminal.lower() if len(words) > 1 else words[0]
        if allowed is not None and _PROPERTY_OF.get(usual, "discount") not in allowed:
            continue
        # A line starts with `gain`, never `gains`; further on, either may read better.
        if words[0].isalpha():
            yield from (
                Suggestion(word, "keyword") for word in (words if cursor.before else [usual])
            )
