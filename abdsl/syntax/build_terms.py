"""Nodes for the parts of a line: names, items, selectors, amounts and conditions."""

from dataclasses import replace
from typing import Any, Literal, NamedTuple

from abdsl.diagnostics.codes import Code
from abdsl.diagnostics.model import Span, fault
from abdsl.syntax import nodes as n
from abdsl.syntax.tokens import Token
from abdsl.syntax.vocabulary import ITEMS, MEASURES

_NOUNS: dict[str, n.Noun] = {
    "building": "buildings",
    "house": "houses",
    "plain house": "plain houses",
    "star house": "star houses",
    "key house": "key houses",
    "outpost": "outposts",
}


class Rate(NamedTuple):
    """`per 2 coins`, before it is joined to the amount that it multiplies."""

    span: Span
    every: int
    counted: n.Expr

    def times(self, amount: n.Expr) -> n.Per:
        """`amount` at this rate."""
        span = amount.span._replace(end_column=self.span.end_column)
        return n.Per(span, amount, self.every, self.counted)


class Filter(NamedTuple):
    """`tagged x` or `with x`, before it is joined to its selector."""

    by_tag: bool
    name: n.Name


def build_name(span: Span, token: Token) -> n.Name:
    name = build_id(span, token)
    if name.id[0].isdigit():
        whole = "only whole numbers can be used"
        message = whole if name.pack.isdigit() else f"`{token.text}` is not a valid id"
        raise fault(Code.SYNTAX, message, span)
    return name


def build_id(span: Span, token: Token | int) -> n.Name:
    if isinstance(token, int):
        return n.Name(span, str(token), text=str(token))
    pack, _, id = token.value.rpartition(".")
    if id.isascii() and id.isdigit():
        id = id.lstrip("0") or "0"
    elif not id.isidentifier():
        raise _not_an_id(token, id)
    return n.Name(span, id, pack, token.text)


def _not_an_id(token: Token, id: str) -> Exception:
    digits = len(id) - len(id.lstrip("0123456789"))
    if digits and id[digits:].isidentifier():
        message = f"`{token.text}` is not a valid id, because it starts with a digit"
        apart = f"{id[:digits]} {id[digits:]}"
        help = f"a number needs a space after it, as in `{apart}`; an id starts with a letter"
        return fault(Code.SYNTAX, message, token.span, help)
    help = "an id is made of letters, digits and `_`, and starts with a letter"
    return fault(Code.SYNTAX, f"`{token.text}` is not a valid id", token.span, help)


def build_item(span: Span, name: n.Name, tag: n.Name | None) -> n.Item:
    return n.Item(span, name, tag)


def build_that_item(span: Span) -> n.Item:
    return n.Item(span, n.Name(span, "that", text="that"))


def build_pronoun(span: Span, word: Literal["this", "that"]) -> n.Pronoun:
    return n.Pronoun(span, word)


def build_named_card(span: Span, name: n.Name) -> n.NamedCard:
    return n.NamedCard(span, name)


def build_some(span: Span, amount: n.Expr | None, selector: n.Selector) -> n.Some:
    return n.Some(span, amount, selector)


def build_tag_filter(span: Span, name: n.Name) -> Filter:
    return Filter(True, name)


def build_with_filter(span: Span, name: n.Name) -> Filter:
    return Filter(False, name)


def build_selector(span: Span, noun: str, *filters: Filter) -> n.Selector:
    return _filtered(n.Selector(span, _NOUNS[noun]), filters)


def build_villager_selector(
    span: Span, area: n.Area | None, noun: str, *filters: Filter
) -> n.Selector:
    return _filtered(n.Selector(span, "villagers", area), filters)


def _filtered(selector: n.Selector, filters: tuple[Filter, ...]) -> n.Selector:
    tags = tuple(each.name for each in filters if each.by_tag)
    skills = tuple(each.name for each in filters if not each.by_tag)
    return replace(selector, tags=tags, skills=skills) if filters else selector


def build_number(span: Span, value: int) -> n.Number:
    return n.Number(span, value)


def build_count(span: Span, value: int = 1) -> int:
    return value


def build_everything(span: Span) -> None:
    return None


def build_named_amount(span: Span, name: n.Name) -> n.Expr:
    # `a` and `an` stay names for now: inside `effect pay(a, b)` they are parameters.
    return build_owned(span, n.Item(span, name))


def build_owned(span: Span, item: n.Item) -> n.Expr:
    measure: Any = MEASURES.get(item.name.id)
    if measure and not item.name.pack and item.tag is None:
        return n.Measure(span, measure)
    return n.Count(span, item)


def build_placed(span: Span, place: Literal["spare", "advanced"], item: n.Item) -> n.Count:
    return n.Count(span, item, place)


def build_kinds(span: Span, place: Literal["spare", "advanced"] | None, item: n.Item) -> n.Count:
    if ITEMS.get(item.name.id) != "good":
        raise fault(Code.WRONG_KIND, "only goods come in kinds", item.span, replacement="goods")
    return n.Count(span, item, place or "owned", kinds=True)


def build_empty_caves(span: Span) -> n.Measure:
    return n.Measure(span, "empty caves")


def build_slot_points(span: Span, slot: n.Expr) -> n.SlotPoints:
    return n.SlotPoints(span, slot)


def build_tokens(span: Span, name: n.Name, holder: n.Pronoun | n.NamedCard) -> n.Tokens:
    return n.Tokens(span, n.Item(name.span, name), holder)


def build_per(span: Span, every: int | None, counted: n.Expr) -> Rate:
    return Rate(span, 1 if every is None else every, counted)


def build_fixed_quantity(span: Span, amount: n.Expr | None, item: n.Item) -> n.Quantity:
    return n.Quantity(span, amount, item)


def build_quantity(span: Span, quantity: n.Quantity, rate: Rate | None) -> n.Quantity:
    if rate is None:
        return quantity
    if quantity.amount is None:
        raise fault(Code.SYNTAX, "`all` cannot be multiplied with `per`", rate.span)
    return n.Quantity(span, rate.times(quantity.amount), quantity.item)


def build_either(span: Span, *options: n.Quantity) -> n.Either:
    return n.Either(span, options)


def build_arithmetic(span: Span, left: n.Expr, operator: Any, right: n.Expr) -> n.Arithmetic:
    return n.Arithmetic(span, operator, left, right)


def build_minmax(span: Span, operator: Any, left: n.Expr, right: n.Expr) -> n.Arithmetic:
    return n.Arithmetic(span, operator, left, right)


def build_negative(span: Span, operand: n.Expr) -> n.Expr:
    if isinstance(operand, n.Number):
        return n.Number(span, -operand.value)
    return n.Negative(span, operand)


def build_comparison(span: Span, left: n.Expr, operator: Any, right: n.Expr) -> n.Comparison:
    return n.Comparison(span, operator, left, right)


def build_logic(span: Span, left: n.Expr, operator: Any, right: n.Expr) -> n.Logic:
    return n.Logic(span, operator, left, right)


def build_negated(span: Span, operand: n.Expr) -> n.Not:
    return n.Not(span, operand)


def build_has(span: Span, how: Literal["any", "no", "most"], count: n.Expr) -> n.Has:
    return n.Has(span, how, count)


def build_owns(span: Span, card: n.Name) -> n.Owns:
    return n.Owns(span, card)


def build_remembers(span: Span, flag: n.Name) -> n.Remembers:
    return n.Remembers(span, flag)


def build_anyone_remembers(span: Span, flag: n.Name) -> n.Remembers:
    return n.Remembers(span, flag, anyone=True)


def build_available(span: Span, card: n.Name) -> n.Available:
    return n.Available(span, card)


def build_named_is_in(span: Span, card: n.Name, area: n.Area) -> n.IsIn:
    return n.IsIn(span, n.NamedCard(card.span, card), area)


def build_this_is_in(span: Span, area: n.Area) -> n.IsIn:
    return n.IsIn(span, n.Pronoun(_first_word(span), "this"), area)


def build_that_is_in(span: Span, area: n.Area) -> n.IsIn:
    return n.IsIn(span, n.Pronoun(_first_word(span), "that"), area)


def _first_word(span: Span) -> Span:
    return span._replace(end_column=span.column + len("this"))
