"""Nodes for the parts of a line: names, items, players, selections, amounts and conditions."""

from collections.abc import Sequence
from functools import reduce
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
    "villager": "villagers",
    "card": "cards",
}
_PLAYERS: dict[str, n.Who] = {
    "that rival": "that rival",
    "the next player": "next player",
    "the owner": "owner",
    "any rival": "any rival",
    "any player": "everyone",
    "everyone": "everyone",
}
_PRESENT = {
    **{verb + "d": verb for verb in ("explore", "advance", "injure", "use")},
    **{v + "ed": v for v in ("succeed", "fail", "labor", "pass", "train", "harvest", "gain")},
    "discarded": "discard",
    "drew": "draw",
    "built": "build",
    "lost": "lose",
    "bought": "buy",
    "sold": "sell",
}
_ONLY_FOR = {
    "area": ("villagers", "only villagers are ready, exhausted, injured or sent"),
    "deck": ("cards", "only `cards` come from a deck of your own"),
}

Deed = tuple[str, n.Selector | n.Item | n.Name | None]
"""A moment, and what narrows it."""


class Rate(NamedTuple):
    """`per 2 coins`, before it is joined to the amount that it multiplies."""

    span: Span
    every: int
    counted: n.Expr

    def times(self, amount: n.Expr) -> n.Per:
        """`amount` at this rate."""
        span = amount.span._replace(end_column=self.span.end_column)
        return n.Per(span, amount, self.every, self.counted)


class Narrowing(NamedTuple):
    """A word or phrase of a selection, as the field of `Selector` that it sets or adds to."""

    span: Span
    field: str
    value: Any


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


def build_player(span: Span, words: str) -> n.Player:
    return n.Player(span, _PLAYERS[words])


build_players = build_possessor = build_player


def build_tag_filter(span: Span, name: n.Name) -> Narrowing:
    return Narrowing(span, "tags", name)


def build_with_filter(span: Span, name: n.Name) -> Narrowing:
    return Narrowing(span, "skills", name)


def build_deck_filter(span: Span, deck: n.Name) -> Narrowing:
    return Narrowing(span, "deck", deck)


def build_offer_filter(span: Span) -> Narrowing:
    return Narrowing(span, "where", "on offer")


def build_owner_filter(span: Span, player: n.Player) -> Narrowing:
    return Narrowing(span, "whose", player)


def build_own_filter(span: Span) -> Narrowing:
    return Narrowing(span, "whose", None)


def build_holding(span: Span, at_least: n.Expr, name: n.Name) -> n.Holding:
    return n.Holding(span, at_least, n.Item(name.span, name))


def build_adjective(span: Span, word: Any) -> Narrowing | n.Adjective:
    if word in ("other", "trained", "starting"):
        return n.Adjective(span, word)
    return Narrowing(span, "where" if word == "reserved" else "area", word)


def build_selector(span: Span, *parts: str | Narrowing | n.Filter) -> n.Selector:
    noun = next(_NOUNS[part] for part in parts if isinstance(part, str))
    return _narrowed(n.Selector(span, noun), [x for x in parts if not isinstance(x, str)])


def _narrowed(selector: n.Selector, parts: Sequence[Narrowing | n.Filter]) -> n.Selector:
    span, noun, plain = selector.span, selector.noun, vars(n.Selector(selector.span, selector.noun))
    fields: dict[str, Any] = {
        field: list(value) if type(value) is tuple else value
        for field, value in vars(selector).items()
        if value != plain[field]
    }
    for part in parts:
        at, field, value = part if isinstance(part, Narrowing) else (part.span, "filters", part)
        if field in _ONLY_FOR and _ONLY_FOR[field][0] != noun:
            raise fault(Code.WRONG_KIND, _ONLY_FOR[field][1], at)
        if field in ("tags", "skills", "filters"):
            fields.setdefault(field, []).append(value)
        elif fields.setdefault(field, value) is not value:
            raise fault(Code.SYNTAX, "no card can be both this and what is said before it", at)
    if fields.get("where") == "on offer" and fields.keys() & {"whose", "area"}:
        raise fault(Code.SYNTAX, "a card on offer is in nobody's village", span)
    listed: dict[str, Any] = {
        field: tuple(value) for field, value in fields.items() if type(value) is list
    }
    return n.Selector(span, noun, **fields | listed)


def build_best_by_cost(span: Span, word: str, selector: n.Selector) -> n.Best:
    return n.Best(span, selector, "cost", word == "dearest")


def build_best_by_count(
    span: Span, selector: n.Selector, word: str, name: n.Name, *later: Narrowing | n.Filter
) -> n.Best:
    selector = _narrowed(selector, later) if later else selector
    match ITEMS.get(name.id):
        case "lantern":
            return n.Best(span, selector, "lanterns", word == "most")
        case "point":
            return n.Best(span, selector, "points", word == "most")
    return n.Best(span, selector, "tokens", word == "most", n.Item(name.span, name))


def build_best_by_place(span: Span, noun: str, side: Any, card: n.OneCard) -> n.Best:
    return n.Best(span, build_selector(span, noun, n.Beside(span, side, card)), "cost", True)


def build_deed(span: Span, verb: str, subject: Any = None) -> Deed:
    return verb, subject


def build_past_deed(span: Span, verb: str, subject: Any = None) -> Deed:
    return _PRESENT[verb], subject


def build_drawing_from(span: Span, deck: n.Name) -> Deed:
    return "draw", n.Selector(span, "cards", deck=deck)


def event_of(span: Span, doer: str, deed: tuple[Any, Any]) -> n.Event:
    """The event of `you` or `a rival` doing something."""
    return n.Event(span, *deed, rival=doer != "you")


build_past_event = event_of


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


def build_kinds(span: Span, place: Any, item: n.Item, at_least: n.Expr | None) -> n.Count:
    if ITEMS.get(item.name.id) != "good":
        raise fault(Code.WRONG_KIND, "only goods come in kinds", item.span, replacement="goods")
    return n.Count(span, item, place or "owned", True, at_least)


def build_empty_caves(span: Span) -> n.Measure:
    return n.Measure(span, "empty caves")


def build_turn_order(span: Span) -> n.Measure:
    return n.Measure(span, "turn order")


def build_that_many(span: Span) -> n.Measure:
    return n.Measure(span, "that many")


def build_entry(span: Span, minus: str | None, value: int) -> int:
    return -value if minus else value


def build_table(span: Span, *parts: Any) -> n.Table:
    return n.Table(span, parts[:-1], parts[-1])


def build_rated(span: Span, amount: n.Expr, rate: Rate | None) -> n.Expr:
    return rate.times(amount) if rate else amount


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


def build_arithmetic(span: Span, left: n.Expr, operator: Any, right: n.Expr) -> n.Expr:
    match left:
        case n.CountFor(player=n.Player(who="everyone")) if (operator, right) == ("-", left.count):
            return n.CountFor(span, n.Player(left.player.span, "any rival"), right)
    return n.Arithmetic(span, operator, left, right)


def build_call(span: Span, operator: Any, amounts: tuple[n.Expr, ...]) -> n.Expr:
    return reduce(lambda left, right: n.Arithmetic(span, operator, left, right), amounts)


def build_remainder(span: Span, left: n.Expr, right: n.Expr) -> n.Arithmetic:
    return n.Arithmetic(span, "remainder", left, right)


def build_negative(span: Span, operand: n.Expr) -> n.Expr:
    if isinstance(operand, n.Number):
        return n.Number(span, -operand.value)
    return n.Negative(span, operand)


def build_comparison(span: Span, left: n.Expr, operator: Any, right: n.Expr) -> n.Comparison:
    return n.Comparison(span, operator, left, right)


def build_logic(span: Span, left: n.Expr, operator: Any, right: n.Expr) -> n.Logic:
    return n.Logic(span, operator, left, right)


def build_anyone_remembers(span: Span, flag: n.Name) -> n.Remembers:
    return n.Remembers(span, flag, anyone=True)
