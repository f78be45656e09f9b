"""Nodes for whole lines: declarations, properties, abilities and effects."""

from typing import Any, Literal, NamedTuple

from abdsl.diagnostics.codes import Code
from abdsl.diagnostics.model import ContentError, Diagnostic, Label, Span, fault
from abdsl.syntax import nodes as n
from abdsl.syntax.build_terms import Rate
from abdsl.syntax.vocabulary import DIE_FACES

Shares = tuple[n.Share, ...]
Deed = tuple[n.Moment, n.Selector | n.Item | n.Name | None]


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


def build_guard(span: Span, condition: n.Expr) -> Clause:
    return Clause(_GUARD, span, condition)


def build_costs(span: Span, shares: Shares) -> Clause:
    return Clause(_COSTS, span, shares)


def build_sends(span: Span, count: int, or_more: str | None, selector: n.Selector) -> Clause:
    if count < 1:
        help = "leave `sends` out to make it a free action"
        raise fault(Code.BAD_VALUE, "an action cannot send 0 villagers", span, help)
    return Clause(_SENDS, span, n.Sends(span, count, bool(or_more), selector))


def build_times(span: Span, times: int | None, per: Any) -> Clause:
    if times == 0:
        raise fault(Code.BAD_VALUE, "an ability limited to 0 times could never run", span)
    return Clause(_LIMIT, span, n.Limit(span, times, per))


def build_once(span: Span, per: str) -> Clause:
    return build_times(span, 1, per)


def build_twice(span: Span, per: str) -> Clause:
    return build_times(span, 2, per)


def build_unlimited(span: Span) -> Clause:
    return build_times(span, None, "turn")


# Declarations


def build_titled_declaration(
    span: Span, kind: str, name: n.Name, title: str, colon: str | None
) -> n.Declaration:
    return n.Declaration(span, kind, name, title)


def build_flag_declaration(span: Span, name: n.Name, title: str) -> n.Declaration:
    return n.Declaration(span, "flag", name, title)


def build_deck_declaration(span: Span, name: n.Name, title: str) -> n.Declaration:
    return n.Declaration(span, "deck", name, title)


def build_story_declaration(span: Span, kind: str, name: n.Name) -> n.Declaration:
    return n.Declaration(span, kind, name, None)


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


# Properties and abilities


def build_number_property(span: Span, what: Any, value: int) -> n.NumberProperty:
    return n.NumberProperty(span, what, value)


def build_text_property(span: Span, what: Any, value: str) -> n.TextProperty:
    return n.TextProperty(span, what, value)


def build_names_property(span: Span, what: Any, names: tuple[n.Name, ...]) -> n.NamesProperty:
    return n.NamesProperty(span, what, names)


def build_stock(span: Span, amount: int, good: n.Item, renewing: str | None) -> n.Stock:
    return n.Stock(span, amount, good, bool(renewing))


def build_threshold(span: Span, lanterns: int, roll: int) -> tuple[int, int]:
    return die_face(span, roll), lanterns


def build_lanterns(span: Span, *thresholds: tuple[int, int]) -> n.Lanterns:
    if len(dict(thresholds)) < len(thresholds):
        raise fault(Code.DIE_FACES, "two of these lantern values start at the same roll", span)
    return n.Lanterns(span, thresholds)


def build_in_deck(span: Span, deck: n.Name) -> n.InDeck:
    return n.InDeck(span, deck)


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


def build_roll_case(span: Span, case: n.Case) -> n.Case:
    return case


def build_yields(
    span: Span, what: Any, amount: n.Expr, rate: Rate | None, guard: Clause | None
) -> n.Yield:
    amount = rate.times(amount) if rate else amount
    return n.Yield(span, what, amount, _clauses(guard).get(_GUARD))


def build_discounted(span: Span, selector: n.Selector | None = None) -> n.Selector | None:
    return selector


def build_discount(
    span: Span,
    selector: n.Selector | None,
    amount: n.Expr,
    rate: Rate | None,
    direction: str,
    guard: Clause | None,
) -> n.Discount:
    amount = rate.times(amount) if rate else amount
    return n.Discount(span, selector, amount, direction == "more", _clauses(guard).get(_GUARD))


def build_trigger(span: Span, event: n.Event, *clauses: Clause) -> n.Trigger:
    found = _clauses(*clauses)
    return n.Trigger(span, event, found.get(_GUARD), found.get(_LIMIT), ())


def build_action(span: Span, name: n.Name, label: str, *clauses: Clause) -> n.Action:
    found = _clauses(*clauses)
    sends, costs = found.get(_SENDS), found.get(_COSTS, ())
    return n.Action(span, name, label, sends, costs, found.get(_GUARD), found.get(_LIMIT), ())


def build_deed(span: Span, moment: n.Moment, subject: Any = None) -> Deed:
    return moment, subject


def build_bare_event(span: Span, moment: n.Moment) -> n.Event:
    return n.Event(span, moment)


def build_own_event(span: Span, deed: Deed) -> n.Event:
    return n.Event(span, *deed)


def build_rival_event(span: Span, deed: Deed) -> n.Event:
    return n.Event(span, *deed, rival=True)


def build_sent_event(span: Span, action: n.Name | None) -> n.Event:
    return n.Event(span, "sent", action)


def build_before_sent_event(span: Span, action: n.Name | None) -> n.Event:
    return n.Event(span, "before sent", action)


def build_roll_event(span: Span) -> n.Event:
    return n.Event(span, "roll")


# Effects


def build_gain(span: Span, shares: Shares) -> n.Gain:
    return n.Gain(span, shares)


def build_lose(span: Span, shares: Shares) -> n.Lose:
    return n.Lose(span, shares)


def build_advance(span: Span, shares: Shares) -> n.Advance:
    return n.Advance(span, shares)


def build_shift(span: Span, verb: Any, target: n.Target) -> n.Shift:
    return n.Shift(span, verb, target)


def build_if_line(span: Span, condition: n.Expr) -> n.If:
    return n.If(span, (n.Branch(span, condition, ()),))


def build_else_line(span: Span, guard: Clause | None) -> n.Branch:
    return n.Branch(span, _clauses(guard).get(_GUARD), ())


def build_choice(span: Span, label: str, *clauses: Clause) -> n.Choice:
    found = _clauses(*clauses)
    return n.Choice(span, label, found.get(_COSTS, ()), found.get(_GUARD), ())


def build_may(span: Span, costs: Shares | None) -> n.May:
    return n.May(span, costs or (), ())


def build_roll(span: Span) -> n.Roll:
    return n.Roll(span, ())


def build_for_each(span: Span, whom: Any) -> n.ForEach:
    return n.ForEach(span, whom.removeprefix("each "), ())


def build_remember(span: Span, flag: n.Name) -> n.Remember:
    return n.Remember(span, flag)


def build_forget(span: Span, flag: n.Name) -> n.Remember:
    return n.Remember(span, flag, forget=True)


def build_do(span: Span, effect: n.Name, arguments: tuple[n.Expr, ...] | None) -> n.Do:
    return n.Do(span, effect, arguments or ())


def build_nothing(span: Span) -> n.Nothing:
    return n.Nothing(span)


def build_tier(span: Span, lanterns: int) -> n.Tier:
    return n.Tier(span, lanterns, ())


def build_outcome(span: Span, word: str) -> n.Test:
    outcome = n.Outcome(span, ())
    return n.Test(span, (), *((outcome, None) if word == "success" else (None, outcome)))


def build_succeed(span: Span) -> n.Settle:
    return n.Settle(span, True)


def build_fail(span: Span) -> n.Settle:
    return n.Settle(span, False)


def build_goto(span: Span, paragraph: n.Name) -> n.Goto:
    return n.Goto(span, paragraph)


def build_explore(span: Span, deck: n.Name) -> n.Explore:
    return n.Explore(span, deck)


def build_recruit(
    span: Span,
    verb: Literal["build", "train"],
    which: str,
    selector: n.Selector,
    at_most: n.Expr | None,
    free: str | None,
) -> n.Recruit:
    return n.Recruit(span, verb, selector, which == "the cheapest", at_most, bool(free))


def build_harvest(span: Span, goods: n.Quantity) -> n.Harvest:
    return n.Harvest(span, goods)


def build_refresh(span: Span, row: str) -> n.Refresh:
    return n.Refresh(span, "houses" if row == "house" else "outposts")


def build_pick_rival(span: Span, most: n.Expr | None) -> n.PickRival:
    return n.PickRival(span, most, ())


def build_pick_good(span: Span, among: n.Item) -> n.PickGood:
    return n.PickGood(span, among, ())


def build_give(span: Span, shares: Shares) -> n.Transfer:
    return n.Transfer(span, "give", shares)


def build_take(span: Span, shares: Shares) -> n.Transfer:
    return n.Transfer(span, "take", shares)


def build_take_tokens(span: Span, shares: Shares, target: n.Target) -> n.MoveTokens:
    if len(shares) > 1 or not isinstance(shares[0], n.Quantity):
        help = "write a line for each, such as `take 1 ghost from this`"
        raise fault(Code.SYNTAX, "tokens are taken from cards one resource at a time", span, help)
    return n.MoveTokens(span, "take", shares[0], target)


def build_put_tokens(span: Span, tokens: n.Quantity, target: n.Target) -> n.MoveTokens:
    return n.MoveTokens(span, "put", tokens, target)


def build_cancel(span: Span) -> n.Cancel:
    return n.Cancel(span)


def build_end_game(span: Span) -> n.EndGame:
    return n.EndGame(span)
