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
    DECK_CARD_KINDS,
    VILLAGER_KINDS,
    Card,
    Cave,
    Entry,
    Picture,
    id_of,
)
from abdsl.syntax import nodes as n
from abdsl.syntax.vocabulary import DIE_FACES, ITEMS, skill_id

_E = TypeVar("_E", bound=Entry)

_REPEATABLE = {"beds", "income", "points", "discount", "ability", "ban", "wage", "party", "no bed"}
_ON_RULES = _REPEATABLE | {"text", "reminder", "prose", "art"}
_ON_CARDS = _ON_RULES | {"copies", "tags", "needs", "other side"}
_ON_ITEMS = {"plural", "icon", "tags", "prose", "limit"}
_REPEATABLE |= {"faces", "prose", "choice", "needs"}
ALLOWED: dict[str, set[str]] = {
    **dict.fromkeys(BUILDING_KINDS, _ON_CARDS | {"cost", "stock"}),
    **dict.fromkeys(VILLAGER_KINDS, _ON_CARDS | {"skills", "lanterns"}),
    **dict.fromkeys(DECK_CARD_KINDS, _ON_CARDS | {"cost", "in"}),
    "rule": _ON_RULES,
    "good": _ON_ITEMS,
    "resource": _ON_ITEMS | {"can be offered", "hidden"},
    "shared resource": _ON_ITEMS | {"hidden"},
    "cave": {"faces", "in", "copies", "art", "prose"},
    "special cave": {"faces", "copies", "art", "prose"},
    "deck": {"secret", "row", "top card showing", "art", "prose"},
    "flag": {"hidden"},
}
_DESCRIBED = {
    "ability": "a `when`, `at` or `action` ability",
    "discount": "a discount",
    "ban": "a `cannot` line",
    "wage": "`labor earns`",
    "party": "`explore with`",
    "no bed": "`needs no bed`",
    "faces": "faces of the die",
    "choice": "a choice outside an ability",
    "prose": "story text",
}
_NAMES: dict[type[n.Node], str] = {
    n.Trigger: "ability",
    n.Action: "ability",
    n.Ban: "ban",
    n.VillagerBan: "ban",
    n.LaborEarns: "wage",
    n.SmallestParty: "party",
    n.NeedsNoBed: "no bed",
    n.Price: "cost",
    n.OtherSide: "other side",
    n.InDeck: "in",
    n.Question: "choice",
}
_SWITCHED = {"top card showing": "top_showing", "can be offered": "can_be_offered"}


def property_name(line: n.Node) -> str:
    """The name of the property that a line belongs to; `change` replaces one as a whole."""
    if isinstance(line, n.NumberProperty | n.TextProperty | n.NamesProperty | n.Yield | n.Switch):
        return line.what
    return _NAMES.get(type(line)) or type(line).__name__.lower()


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
        if entry.kind == "card" and "deck" not in fields and declaration.kind != "change":
            message = "this card is in no deck"
            help = "add a line such as `in events`; one that is only handed out is a `special card`"
            report.append(Diagnostic(Code.BAD_VALUE, message, entry.span, help))
    if isinstance(entry, Cave):
        fields["titled"] = entry.titled or declaration.title is not None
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
    if name == "can be offered" and entry.kind == "good":
        return "every good can be offered already"
    if name == "in" and entry.kind == "special cave":
        return f"it starts to one side, until a line such as `shuffle {entry.id} into caves`"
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
            fields[line.what] = Picture(line.value, pack, line.span, line.keep)
        case n.NumberProperty(what="cost"):
            fields.update(cost=line.value, cost_items=())
        case n.Price():
            price = _price(line)
            fields.update(cost=price.pop(ITEMS["coins"], 0), cost_items=tuple(price.items()))
        case n.Needs():
            fields["needs"] = (*fields.get("needs", ()), *line.conditions)
        case n.OtherSide():
            fields["other_side"] = line.card.key
        case n.Switch():
            fields[_SWITCHED.get(line.what, line.what)] = True
        case n.Row() if (line.size or 0) > limits.ROW:
            message = f"this is past the limit of {limits.ROW} cards in a row"
            report.append(Diagnostic(Code.LIMIT, message, line.span))
        case n.Row():
            fields["row"] = line.size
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


def _price(line: n.Price) -> dict[str, int]:
    price: dict[str, int] = {}
    for part in line.items:
        if isinstance(part.amount, n.Number) and part.amount.value and part.item.name.key:
            price[part.item.name.key] = price.get(part.item.name.key, 0) + part.amount.value
    return price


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
