"""Nodes for declarations, properties and abilities, where they are more than their parts."""

from typing import Any, NamedTuple

from abdsl.diagnostics.codes import Code
from abdsl.diagnostics.model import ContentError, Diagnostic, Label, Span, fault
from abdsl.syntax import nodes as n
from abdsl.syntax.build_terms import Deed, Rate, event_of
from abdsl.syntax.vocabulary import DIE_FACES, ITEMS

Shares = tuple[n.Share, ...]


class Clause(NamedTuple):
    """A condition, cost, limit or `sends`, which may stand in any order on a line."""

    what: str
    span: Span
    value: Any


def _clauses(*clauses: Clause | None) -> dict[str, Any]:
    found: dict[str, Clause] = {}
    for clause in filter(None, clauses):
        if first := found.get(clause.what):
            message = f"this line has {clause.what} already"
            labels = (Label(first.span, "the first one is here"),)
            raise ContentError(
                [Diagnostic(Code.DUPLICATE_PROPERTY, message, clause.span, None, labels)]
            )
        found[clause.what] = clause
    return {what: clause.value for what, clause in found.items()}


_GUARD, _COSTS, _LIMIT, _SENDS = "a condition", "a cost", "a limit", "`sends`"
_FOR_EVERYONE, _COUNTS_AS = "`once for everyone`", "`counts as`"
_CAN_LAST = ("flag", "resource", "shared resource")


def condition_of(guard: Clause | None) -> n.Expr | None:
    """The condition of an `if` that may be absent."""
    return guard.value if guard else None


def build_guard(span: Span, condition: n.Expr) -> Clause:
    return Clause(_GUARD, span, condition)


def build_costs(span: Span, shares: Shares) -> Clause:
    return Clause(_COSTS, span, shares)


def build_sends(span: Span, count: int, or_more: str | None, selector: n.Selector) -> Clause:
    if count < 1:
        help = "leave `sends` out to make it a free action"
        raise fault(Code.BAD_VALUE, "an action cannot send 0 villagers", span, help)
    return Clause(_SENDS, span, n.Sends(span, count, bool(or_more), selector))


def build_times_per(span: Span, times: int | None, per: Any) -> Clause:
    if times == 0:
        raise fault(Code.BAD_VALUE, "an ability limited to 0 times could never run", span)
    return Clause(_LIMIT, span, n.Limit(span, times, per))


def build_once(span: Span, per: str) -> Clause:
    return build_times_per(span, 1, per)


def build_twice(span: Span, per: str) -> Clause:
    return build_times_per(span, 2, per)


def build_unlimited(span: Span) -> Clause:
    return build_times_per(span, None, "turn")


def build_for_everyone(span: Span) -> Clause:
    return Clause(_FOR_EVERYONE, span, True)


def build_counts_as(span: Span, action: str) -> Clause:
    return Clause(_COUNTS_AS, span, action)


# Declarations


def build_titled_declaration(
    span: Span, lasting: str | None, kind: str, name: n.Name, title: str, colon: str | None
) -> n.Declaration:
    if lasting and kind not in _CAN_LAST:
        message = "only a flag or a resource can be `lasting`"
        help = "a card goes on after the effect `keep this for the next game`"
        raise fault(Code.SYNTAX, message, span, help)
    return n.Declaration(span, kind, name, title, lasting=bool(lasting))


def build_cave_declaration(span: Span, kind: str, name: n.Name, title: str | None) -> n.Declaration:
    return n.Declaration(span, kind, name, title)


def build_paragraph_declaration(span: Span, name: n.Name) -> n.Declaration:
    return n.Declaration(span, "paragraph", name, None)


def build_introduction(span: Span) -> n.Declaration:
    return n.Declaration(span, "introduction", None, None)


def build_effect_declaration(
    span: Span, name: n.Name, parameters: tuple[n.Name, ...] | None
) -> n.Declaration:
    return n.Declaration(span, "effect", name, None, parameters or ())


def build_change_declaration(span: Span, name: n.Name, title: str | None) -> n.Declaration:
    return n.Declaration(span, "change", name, title)


def build_remove_declaration(span: Span, name: n.Name) -> n.Declaration:
    return n.Declaration(span, "remove", name, None)


def build_unnamed_declaration(span: Span, kind: str, title: str) -> n.Declaration:
    return n.Declaration(span, kind, None, title)


# Properties


def build_price_part(span: Span, amount: int, name: n.Name | None) -> n.Quantity:
    item = n.Item(name.span, name) if name else n.Item(span, n.Name(span, "coins", text="coins"))
    return n.Quantity(span, n.Number(span, amount), item)


def build_price(span: Span, *parts: n.Quantity) -> n.NumberProperty | n.Price:
    amount, name = parts[0].amount, parts[0].item.name
    if len(parts) == 1 and isinstance(amount, n.Number) and _is_coins(name):
        return n.NumberProperty(span, "cost", amount.value)
    return n.Price(span, parts)


def _is_coins(name: n.Name) -> bool:
    return not name.pack and ITEMS.get(name.id) == "coin"


def build_art(span: Span, file: str, keep: n.Kept | None) -> n.TextProperty:
    return n.TextProperty(span, "art", file, keep)


def build_counted_need(span: Span, count: int, or_more: str | None, counted: n.Expr) -> n.Expr:
    return n.Comparison(span, ">=", counted, n.Number(span, count))


def build_needs(span: Span, *conditions: n.Expr) -> n.Needs | n.NeedsNoBed:
    match conditions:
        case [n.Has(how="no", count=n.Measure(what="beds"))]:
            return n.NeedsNoBed(span, n.Pronoun(span, "this"), None)
    return n.Needs(span, conditions)


def build_threshold(span: Span, lanterns: int, roll: int) -> tuple[int, int]:
    return die_face(span, roll), lanterns


def build_lanterns(span: Span, *thresholds: tuple[int, int]) -> n.Lanterns:
    if len(dict(thresholds)) < len(thresholds):
        raise fault(Code.DIE_FACES, "two of these lantern values start at the same roll", span)
    return n.Lanterns(span, thresholds)


def die_face(span: Span, face: int) -> int:
    """`face`, if a die can show it."""
    if face not in DIE_FACES:
        raise fault(Code.DIE_FACES, f"a die has no {face}; its faces are 1 to 6", span)
    return face


def build_faces(span: Span, low: int, high: int | None = None) -> n.Case:
    high = low if high is None else high
    if die_face(span, low) > die_face(span, high):
        message, mended = "this range of faces runs backwards", f"{high}-{low}"
        raise fault(Code.DIE_FACES, message, span, f"write `{mended}`", mended)
    return n.Case(span, low, high, ())


def build_cave_faces(span: Span, case: n.Case) -> n.Faces:
    return n.Faces(case.span, case.low, case.high, n.Name(span, ""))


# Abilities


def build_yields(
    span: Span, what: Any, amount: n.Expr, rate: Rate | None, guard: Clause | None
) -> n.Yield:
    return n.Yield(span, what, rate.times(amount) if rate else amount, condition_of(guard))


def build_discounted(span: Span, selector: n.Selector | None = None) -> n.Selector | None:
    return selector


def build_discount(
    span: Span,
    selector: n.Selector | None,
    amount: n.Expr,
    rate: Rate | None,
    direction: str,
    minimum: n.Expr | None,
    guard: Clause | None,
) -> n.Discount:
    if minimum and direction == "more":
        raise fault(Code.BAD_VALUE, "only a discount can have a minimum", minimum.span)
    amount = rate.times(amount) if rate else amount
    return n.Discount(span, selector, amount, direction == "more", condition_of(guard), minimum)


def build_trigger(span: Span, event: n.Event, *clauses: Clause) -> n.Trigger:
    found = _clauses(*clauses)
    return n.Trigger(span, event, found.get(_GUARD), found.get(_LIMIT), (), _FOR_EVERYONE in found)


def build_as_soon_as(span: Span, condition: n.Expr) -> n.Trigger:
    words = span._replace(end_column=condition.span.column - 1)
    return n.Trigger(span, n.Event(words, "as soon as"), condition, None, ())


def build_action(span: Span, name: n.Name, label: str, *clauses: Clause) -> n.Action:
    found = _clauses(*clauses)
    sends, costs, limit = found.get(_SENDS), found.get(_COSTS, ()), found.get(_LIMIT)
    guard, counts_as = found.get(_GUARD), found.get(_COUNTS_AS)
    return n.Action(span, name, label, sends, costs, guard, limit, (), counts_as)


def build_choice(span: Span, label: str, *clauses: Clause) -> n.Choice:
    found = _clauses(*clauses)
    return n.Choice(span, label, found.get(_COSTS, ()), found.get(_GUARD), ())


def build_banned(span: Span, action: str, subject: Any = None) -> tuple[str, Any]:
    return "sell" if action == "offer" else action, subject


def build_ban(span: Span, banned: tuple[Any, Any], guard: Clause | None) -> n.Ban:
    return n.Ban(span, *banned, condition_of(guard))


def build_barred_from(span: Span, action: str) -> tuple[str, n.Name]:
    return "be sent", n.Name(span, action, text=action)


def build_barred_from_action(span: Span, action: n.Name | None) -> tuple[str, n.Name | None]:
    return "be sent", action


def build_spared_from(span: Span, what: str) -> tuple[str, None]:
    return what, None


def build_villager_ban(
    span: Span, villagers: Any, barred: tuple[Any, n.Name | None], guard: Clause | None
) -> n.VillagerBan:
    return n.VillagerBan(span, villagers, *barred, condition_of(guard))


def build_needs_no_bed(span: Span, villagers: Any, guard: Clause | None) -> n.NeedsNoBed:
    return n.NeedsNoBed(span, villagers, condition_of(guard))


def build_labor_earns(span: Span, wage: n.Quantity, guard: Clause | None) -> n.LaborEarns:
    if wage.amount is None or wage.item.tag or not _is_coins(wage.item.name):
        help = "for anything else, use an ability such as `when you labor: gain 1 fish`"
        raise fault(Code.WRONG_KIND, "labor earns a number of coins", wage.span, help)
    return n.LaborEarns(span, wage.amount, condition_of(guard))


def build_smallest_party(span: Span, count: int, guard: Clause | None) -> n.SmallestParty:
    if count < 1:
        raise fault(Code.BAD_VALUE, "a party has at least 1 villager", span)
    return n.SmallestParty(span, count, condition_of(guard))


# Events


def build_deed_event(span: Span, doer: str, deed: Deed) -> n.Event:
    return event_of(span, doer, deed)


def build_before_event(span: Span, doer: str, verb: str, subject: Any) -> n.Event:
    return event_of(span, doer, (f"before {verb}", subject))


def build_after_event(span: Span, doer: str, verb: str) -> n.Event:
    return event_of(span, doer, (verb if verb == "roll" else f"after {verb}", None))


def build_sent_event(span: Span, action: n.Name | None) -> n.Event:
    return n.Event(span, "sent", action)


def build_before_sent_event(span: Span, action: n.Name | None) -> n.Event:
    return n.Event(span, "before sent", action)


def build_harm_event(span: Span) -> n.Event:
    return n.Event(span, "before harm")


def build_all_passed_event(span: Span) -> n.Event:
    return n.Event(span, "all passed")
