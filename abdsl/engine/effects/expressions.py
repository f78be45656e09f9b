"""Compiling amounts, conditions and selectors into closures."""

import operator
from collections.abc import Callable
from typing import assert_never

from abdsl.engine.rules import scoring, village
from abdsl.engine.rules.items import spare
from abdsl.engine.rules.village import held
from abdsl.engine.state.pieces import Value, traits_asked
from abdsl.engine.state.position import NOWHERE, Context, State
from abdsl.packs.catalog import Catalog
from abdsl.syntax import nodes as n

Cards = Callable[[State, Context], tuple[int, int]]
"""A seat, and a set of that player's cards."""

_OPERATORS: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "/": lambda left, right: left // right if right else 0,
    "min": min,
    "max": max,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    "<=": operator.le,
    ">": operator.gt,
    ">=": operator.ge,
}

_MEASURES: dict[str, Value] = {
    "round": lambda s, c: s.round,
    "players": lambda s, c: len(s.players),
    "income": lambda s, c: village.income(s, s.players[c.seat]),
    "beds": lambda s, c: village.beds(s, s.players[c.seat]),
    "empty caves": lambda s, c: s.players[c.seat].empty_caves,
    "score": lambda s, c: scoring.scores(s)[c.seat - 1].total,
}


def value(node: n.Expr, catalog: Catalog) -> Value:
    """The closure that works out an amount or a condition."""
    match node:
        case n.Number(value=number):
            return lambda s, c: number
        case n.Parameter(index=index):
            return lambda s, c: c.arguments[index]
        case n.Count():
            return _count(node, catalog)
        case n.Measure():
            return _MEASURES[node.what]
        case n.Selector():
            cards = selected(node)
            return lambda s, c: cards(s, c).bit_count()
        case n.Tokens():
            return _tokens(node)
        case n.SlotPoints():
            slot, points = value(node.slot, catalog), dict(enumerate(catalog.rules.track_points, 1))
            return lambda s, c: points.get(slot(s, c), 0)
        case n.Arithmetic():
            combine = _OPERATORS[node.operator]
            left, right = value(node.left, catalog), value(node.right, catalog)
            return lambda s, c: held(combine(left(s, c), right(s, c)))
        case n.Negative():
            operand = value(node.operand, catalog)
            return lambda s, c: -operand(s, c)
        case n.Per(every=every):
            amount, count = value(node.amount, catalog), value(node.count, catalog)
            return lambda s, c: held(amount(s, c) * (count(s, c) // every)) if every else 0
        case _:
            return _condition(node, catalog)


def optional(node: n.Expr | None, catalog: Catalog) -> Value | None:
    """The closure of an amount or condition that a line may leave out."""
    return None if node is None else value(node, catalog)


def _condition(node: n.Condition, catalog: Catalog) -> Value:
    match node:
        case n.Comparison():
            compare = _OPERATORS[node.operator]
            left, right = value(node.left, catalog), value(node.right, catalog)
            return lambda s, c: compare(left(s, c), right(s, c))
        case n.Logic():
            left, right = value(node.left, catalog), value(node.right, catalog)
            if node.operator == "and":
                return lambda s, c: left(s, c) and right(s, c)
            return lambda s, c: left(s, c) or right(s, c)
        case n.Not():
            operand = value(node.operand, catalog)
            return lambda s, c: not operand(s, c)
        case n.Has():
            return _has(node.how, value(node.count, catalog))
        case n.Owns(card=n.Name(key=key)):
            return lambda s, c: key in s.players[c.seat].tableau.having
        case n.Available(card=n.Name(key=key)):
            return lambda s, c: copies_left(s, key) > 0
        case n.Remembers(flag=n.Name(key=flag), anyone=True):
            return lambda s, c: any(flag in p.flags for p in s.players.values())
        case n.Remembers(flag=n.Name(key=flag)):
            return lambda s, c: flag in s.players[c.seat].flags
        case n.IsIn():
            return _is_in(cards_meant(node.target), node.area)
        case n.Wins():
            return lambda s, c: s.result is not None and c.seat in s.result.winners
        case _:
            assert_never(node)


def copies_left(s: State, key: str) -> int:
    """How many copies of a special card still wait aside."""
    card = s.program.catalog.cards[key]
    return 0 if card.removed else card.copies - s.handed_out.get(key, 0)


def _has(how: str, count: Value) -> Value:
    def most(s: State, c: Context) -> bool:
        own = count(s, c)
        return all(count(s, c._replace(seat=seat)) <= own for seat in s.players)

    if how == "most":
        return most
    return (lambda s, c: count(s, c) > 0) if how == "any" else (lambda s, c: count(s, c) <= 0)


def _is_in(cards: Cards, area: n.Area) -> Value:
    def is_in(s: State, c: Context) -> bool:
        seat, chosen = cards(s, c)
        return bool(chosen & getattr(s.players[seat], area))

    return is_in


def keys_of(item: n.Item, catalog: Catalog) -> tuple[str, ...]:
    """The keys that an item other than `that` stands for: one, or for `good` all that fit."""
    if item.name.key == "good":
        return catalog.goods(item.tag.id if item.tag else None)
    return (item.name.key,)


def _count(node: n.Count, catalog: Catalog) -> Value:
    key, keys = node.item.name.key, keys_of(node.item, catalog)
    if key not in ("good", "that") and key not in catalog.goods():
        return lambda s, c: spare(s, s.players[c.seat], key)
    in_supply, on_track, kinds = node.place != "advanced", node.place != "spare", node.kinds

    def goods(s: State, c: Context) -> int:
        p = s.players[c.seat]
        total = 0
        for good in (c.that_item,) if key == "that" else keys:
            amount = in_supply * p.goods.get(good, 0) + on_track * p.track.get(good, 0)
            total += amount > 0 if kinds else amount
        return held(total)

    return goods


def selected(node: n.Selector) -> Value:
    """The closure that gives the set of "your" cards that fit a selector."""
    traits, area = tuple(traits_asked(node)), node.area
    resources = tuple(name.key for name in node.tokens)

    def cards(s: State, c: Context) -> int:
        p = s.players[c.seat]
        having = p.tableau.having
        chosen: int = getattr(p, area) if area else -1
        for trait in traits:
            chosen &= having.get(trait, 0)
        for resource in resources:
            chosen &= sum(1 << place for place, kind in p.tokens if kind == resource)
        return chosen

    return cards


def cards_meant(node: n.Pronoun | n.NamedCard | n.Selector) -> Cards:
    """The closure that gives all the cards that a pronoun, an id or a selector could mean."""
    match node:
        case n.Pronoun(word="this"):
            return lambda s, c: (c.seat, 0) if c.place == NOWHERE else (c.owner, 1 << c.place)
        case n.Pronoun():
            return lambda s, c: (
                (c.that_card[0], 1 << c.that_card[1]) if c.that_card else (c.seat, 0)
            )
        case n.NamedCard(card=n.Name(key=key)):
            return lambda s, c: (c.seat, s.players[c.seat].tableau.having.get(key, 0))
        case n.Selector():
            cards = selected(node)
            return lambda s, c: (c.seat, cards(s, c))
        case _:
            assert_never(node)


def _tokens(node: n.Tokens) -> Value:
    cards, resource = cards_meant(node.target), node.resource.name.key

    def tokens(s: State, c: Context) -> int:
        seat, chosen = cards(s, c)
        lying = s.players[seat].tokens.items()
        return held(
            sum(k for (place, kind), k in lying if kind == resource and chosen >> place & 1)
        )

    return tokens
