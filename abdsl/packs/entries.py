"""Turning the lines of a declaration, or of a `change`, into the fields of a catalog entry."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from typing import Any, TypeVar

from abdsl.diagnostics import limits
from abdsl.diagnostics.codes import Code
from abdsl.diagnostics.model import Diagnostic, Label
from abdsl.diagnostics.suggest import listed, with_article
from abdsl.packs.catalog import (
    BUILDING_KINDS,
    BUYABLE_KINDS,
    ITEM_KINDS,
    VILLAGER_KINDS,
    Card,
    Cave,
    Entry,
    Picture,
    id_of,
)
from abdsl.syntax import nodes as n
from abdsl.syntax.vocabulary import DIE_FACES, skill_id

_E = TypeVar("_E", bound=Entry)

_ABILITIES = {"beds", "income", "points", "discount", "ability", "text", "reminder", "prose"}
ALLOWED: dict[str, set[str]] = {
    **dict.fromkeys(BUILDING_KINDS, _ABILITIES | {"cost", "stock", "copies", "tags", "art"}),
    **dict.fromkeys(VILLAGER_KINDS, _ABILITIES | {"skills", "lanterns", "copies", "tags", "art"}),
    **{kind: {"plural", "icon", "tags", "prose"} for kind in ITEM_KINDS},
    "rule": _ABILITIES | {"art"},
    "cave": {"faces", "in", "copies", "art", "prose"},
}
_DESCRIBED = {
    "ability": "a `when`, `at` or `action` ability",
    "discount": "a discount",
    "faces": "faces of the die",
    "choice": "a choice outside an ability",
    "prose": "story text",
}
_REPEATABLE = {"beds", "income", "points", "discount", "ability", "faces", "prose", "choice"}


def property_name(line: n.Node) -> str:
    """The name of the property that a line belongs to; `change` replaces one as a whole."""
    match line:
        case n.NumberProperty() | n.TextProperty() | n.NamesProperty() | n.Yield():
            return line.what
        case n.Trigger() | n.Action():
            return "ability"
        case n.InDeck():
            return "in"
        case n.Question():
            return "choice"
        case _:
            return type(line).__name__.lower()


def with_lines(entry: _E, declaration: n.Declaration, pack: str, report: list[Diagnostic]) -> _E:
    """`entry` with each property that the declaration names replaced."""
    lines = _valid_lines(entry, declaration, report)
    fields: dict[str, Any] = {}
    for line in lines:
        _read(line, fields, pack, report)
    if isinstance(entry, Card):
        named = {property_name(line) for line in lines}
        kept = [ability for ability in entry.abilities if property_name(ability) not in named]
        fields["abilities"] = (*kept, *(line for line in lines if isinstance(line, n.Ability)))
        if entry.kind in BUYABLE_KINDS and "cost" not in fields and declaration.kind != "change":
            message = f"this {entry.kind} has no cost"
            help = "add a line such as `cost 4`; a card that is only handed out is `special`"
            report.append(Diagnostic(Code.MISSING_COST, message, entry.span, help))
    if isinstance(entry, Cave):
        fields["faces"] = _faces(entry, declaration, report)
    return replace(entry, **fields)


def _valid_lines(
    entry: Entry, declaration: n.Declaration, report: list[Diagnostic]
) -> list[n.Node]:
    lines = []
    seen: dict[Hashable, n.Node] = {}
    for line in declaration.body:
        name = property_name(line)
        identity = _identity(line, name)
        if name not in ALLOWED[entry.kind]:
            message = f"{with_article(entry.kind)} cannot have {_DESCRIBED.get(name, f'`{name}`')}"
            help = _why_not(entry, name)
            report.append(Diagnostic(Code.MISPLACED_LINE, message, line.span, help))
        elif identity is not None and identity in seen:
            labels = (Label(seen[identity].span, "the first one is here"),)
            message = f"{identity} is given twice"
            report.append(Diagnostic(Code.DUPLICATE_PROPERTY, message, line.span, None, labels))
        else:
            seen[identity] = line
            lines.append(line)
    return lines


def _identity(line: n.Node, name: str) -> str | None:
    """What no other line of the declaration may give again, as a message would call it."""
    if isinstance(line, n.Action):
        return f"the action `{line.name.id}`"
    if isinstance(line, n.Stock):
        good = line.good.name
        return f"the stock of `{id_of(good.key) or good.id}`"
    return None if name in _REPEATABLE else f"`{name}`"


def _why_not(entry: Entry, name: str) -> str | None:
    if name == "cost" and entry.kind in VILLAGER_KINDS:
        return "a villager costs what its slot in the training row says"
    if name == "choice":
        return "put it in the block of an ability, such as `when built:`"
    words = sorted(ALLOWED[entry.kind] - _DESCRIBED.keys())
    return f"it can have {listed([f'`{word}`' for word in words], 'and')}"


def _read(line: n.Node, fields: dict[str, Any], pack: str, report: list[Diagnostic]) -> None:
    match line:
        case n.NumberProperty(what="copies") if line.value > limits.COPIES:
            message = f"this is past the limit of {limits.COPIES} copies of one card"
            report.append(Diagnostic(Code.LIMIT, message, line.span))
        case n.TextProperty(what="art" | "icon"):
            fields[line.what] = Picture(line.value, pack, line.span)
        case n.NumberProperty() | n.TextProperty():
            fields[line.what] = line.value
        case n.NamesProperty(what="plural"):
            fields["plural"] = line.names[0].text
            if len(line.names) > 1:
                report.append(Diagnostic(Code.BAD_VALUE, "give one plural", line.names[1].span))
        case n.NamesProperty(what="skills"):
            fields["skills"] = tuple(dict.fromkeys(skill_id(name.id) for name in line.names))
        case n.NamesProperty():
            fields["tags"] = tuple(dict.fromkeys(name.id for name in line.names))
        case n.Stock():
            fields["stock"] = (*fields.get("stock", ()), line)
        case n.Lanterns():
            fields["lanterns"] = tuple(sorted(line.thresholds))
        case n.InDeck():
            fields["deck"] = line.deck.key
        case n.Prose():
            fields["flavour"] = "\n\n".join(filter(None, (fields.get("flavour"), line.text)))


def _faces(cave: Cave, declaration: n.Declaration, report: list[Diagnostic]) -> tuple[str, ...]:
    lines = [line for line in declaration.body if isinstance(line, n.Faces)]
    whole = None if declaration.kind == "change" else declaration
    report.extend(die_faults(lines, whole and (whole.name or whole)))
    faces = list(cave.faces)
    for line in lines:
        faces[line.low - 1 : line.high] = [line.paragraph.key] * (line.high - line.low + 1)
    return tuple(faces)


def die_faults(lines: Sequence[n.Faces | n.Case], whole: n.Node | None) -> list[Diagnostic]:
    """Faces that `lines` cover twice, and, if they are the `whole` of a die, those they miss."""
    faults = []
    covered: dict[int, n.Node] = {}
    for line in lines:
        faces = range(line.low, line.high + 1)
        if doubled := [face for face in faces if face in covered]:
            message = f"a roll of {listed([str(face) for face in doubled])} is covered twice"
            labels = (Label(covered[doubled[0]].span, "it is covered here too"),)
            faults.append(Diagnostic(Code.DIE_FACES, message, line.span, None, labels))
        covered = dict.fromkeys(faces, line) | covered
    if whole is not None and (missing := [str(face) for face in DIE_FACES if face not in covered]):
        help = "every face of the die, from 1 to 6, needs exactly one line"
        message = f"there is nothing for a roll of {listed(missing)}"
        faults.append(Diagnostic(Code.DIE_FACES, message, whole.span, help))
    return faults
