"""Compiling amounts and conditions into closures."""

import operator
from collections.abc import Callable

from abdsl.analysis.constants import OPERATORS
from abdsl.engine.effects import selections
from abdsl.engine.effects.dispatch import optional, value
from abdsl.engine.effects.selections import SEATS, cards_in, keys_of
from abdsl.engine.rules import scoring, village
from abdsl.engine.rules.items import spare
from abdsl.engine.rules.piles import copies_left
from abdsl.engine.rules.triggers import threatened
from abdsl.engine.rules.village import held
from abdsl.engine.state.pieces import Spot, Value
from abdsl.engine.state.position import Context, State
from abdsl.packs.catalog import Catalog
from abdsl.syntax import nodes as n

__all__ = ["cards_meant", "copies_left", "counter_of", "keys_of", "optional", "value"]

_MEASURES: dict[str, Value] = {
    "round": lambda s, c: s.round,
    "players": lambda s, c: len(s.players),
    "income": lambda s, c: village.income(s, s.players[c.seat]),
    "beds": lambda s, c: village.beds(s, s.players[c.seat]),
    "empty caves": lambda s, c: s.players[c.seat].empty_caves,
    "score": lambda s, c: scoring.scores(s)[c.seat - 1].total,
    "chapter": lambda s, c: s.chapter,
    "turn order": lambda s, c: s.clockwise[s.first].index(c.seat) + 1,
    "margin": lambda s, c: s.margin,
    "that many": lambda s, c: threatened(s, c) if c.threats else c.many,
}

_AGAINST_RIVALS: dict[str, Callable[[int, int], bool]] = {
    "most": operator.ge,
    "fewest": operator.le,
    "more": operator.gt,
    "fewer": operator.lt,
}


def cards_meant(node: n.OneCard | n.Selector) -> Callable[[State, Context], tuple[int, int]]:
    """The seat and the set of "your" cards that some words mean."""
    return lambda s, c: (c.seat, selections.own_set(node, s.program.catalog)(s, c))


# Numbers and names


@value.register
def _number(node: n.Number, catalog: Catalog) -> Value:
    number = node.value
    return lambda s, c: number


@value.register
def _parameter(node: n.Parameter, catalog: Catalog) -> Value:
    index = node.index
    return lambda s, c: c.arguments[index] if index < len(c.arguments) else 0


@value.register
def _variable(node: n.Variable, catalog: Catalog) -> Value:
    key = node.name.key
    return lambda s, c: number if isinstance(number := c.named(key), int) else 0


# Counts


@value.register
def _count(node: n.Count, catalog: Catalog) -> Value:
    key, keys = node.item.name.key, keys_of(node.item, catalog)
    if key not in ("good", "that") and key not in catalog.goods():
        return lambda s, c: spare(s, s.players[c.seat], key)
    in_supply, on_track, kinds = node.place != "advanced", node.place != "spare", node.kinds
    at_least = optional(node.at_least, catalog)

    def goods(s: State, c: Context) -> int:
        p = s.players[c.seat]
        total, enough = 0, max(at_least(s, c), 1) if at_least else 1
        for good in (c.that_item,) if key == "that" else keys:
            amount = in_supply * p.goods.get(good, 0) + on_track * p.track.get(good, 0)
            total += amount >= enough if kinds else amount
        return held(total)

    return goods


@value.register
def _measure(node: n.Measure, catalog: Catalog) -> Value:
    return _MEASURES[node.what]


@value.register
def _selection(node: n.Selector, catalog: Catalog) -> Value:
    if selections.is_plain(node):
        own = selections.own_set(node, catalog)
        return lambda s, c: own(s, c).bit_count()
    cards = selections.found(node, catalog)
    return lambda s, c: len(cards(s, c))


@value.register
def _tokens(node: n.Tokens, catalog: Catalog) -> Value:
    cards, lying = cards_in(node.target, catalog), selections.lying(node.resource, catalog)
    return lambda s, c: held(sum([lying(s, c, spot) for spot in cards(s, c)]))


@value.register
def _printed(node: n.Printed, catalog: Catalog) -> Value:
    cards, measure = cards_in(node.card, catalog), selections.MEASURES[node.what]
    if isinstance(node.card, n.Selector):
        return lambda s, c: held(sum([measure(s, c, spot) for spot in cards(s, c)]))
    named = (
        selections.piece_named(node.card) if isinstance(node.card, n.Pronoun | n.Picked) else None
    )

    def printed(s: State, c: Context) -> int:
        for spot in cards(s, c):
            return measure(s, c, spot)
        gone = named(s, c) if named else None
        return measure(s, c, Spot(gone, "deck")) if gone else 0

    return printed


@value.register
def _slot_points(node: n.SlotPoints, catalog: Catalog) -> Value:
    slot, points = value(node.slot, catalog), dict(enumerate(catalog.rules.track_points, 1))
    return lambda s, c: points.get(slot(s, c), 0)


def _for_seats(who: str, count: Value) -> Callable[[State, Context], list[int]]:
    seats = SEATS[who]
    return lambda s, c: [count(s, c._replace(seat=seat)) for seat in seats(s, c)]


@value.register
def _count_for(node: n.CountFor, catalog: Catalog) -> Value:
    counts = _for_seats(node.player.who, value(node.count, catalog))
    return lambda s, c: held(sum(counts(s, c)))


@value.register
def _rank(node: n.Rank, catalog: Catalog) -> Value:
    counts = _for_seats("everyone", value(node.count, catalog))

    def rank(s: State, c: Context) -> int:
        own, *others = counts(s, c)
        return 1 + sum(other > own for other in others)

    return rank


def counter_of(node: n.Times) -> str:
    """The name under which the event of a `times you` is counted."""
    return repr(node.event)


@value.register
def _times(node: n.Times, catalog: Catalog) -> Value:
    counter, this_round = counter_of(node), node.this_round

    def times(s: State, c: Context) -> int:
        in_game, last_round, in_round = s.times.get((c.seat, counter), (0, 0, 0))
        return in_round * (last_round == s.round) if this_round else in_game

    return times


@value.register
def _dice_showing(node: n.DiceShowing, catalog: Catalog) -> Value:
    wanted = value(node.face, catalog)
    return lambda s, c: ([face for _, face in s.dice] or s.last_faces).count(wanted(s, c))


@value.register
def _die_of(node: n.DieOf, catalog: Catalog) -> Value:
    cards = cards_in(node.villager, catalog, selections.has_a_die)
    return lambda s, c: next((dict(s.dice)[spot.place] for spot in cards(s, c)), 0)


# Arithmetic


@value.register
def _arithmetic(node: n.Arithmetic, catalog: Catalog) -> Value:
    combine = OPERATORS[node.operator]
    left, right = value(node.left, catalog), value(node.right, catalog)
    return lambda s, c: held(combine(left(s, c), right(s, c)))


@value.register
def _sets(node: n.Sets, catalog: Catalog) -> Value:
    amounts = [value(each, catalog) for each in node.amounts]
    return lambda s, c: min([amount(s, c) for amount in amounts])


@value.register
def _table(node: n.Table, catalog: Catalog) -> Value:
    values, count = (0, *node.values), value(node.count, catalog)
    return lambda s, c: values[max(0, min(count(s, c), len(values) - 1))]


@value.register
def _negative(node: n.Negative, catalog: Catalog) -> Value:
    operand = value(node.operand, catalog)
    return lambda s, c: -operand(s, c)


@value.register
def _per(node: n.Per, catalog: Catalog) -> Value:
    amount, count, every = value(node.amount, catalog), value(node.count, catalog), node.every
    return lambda s, c: held(amount(s, c) * (count(s, c) // every)) if every else 0


# Conditions


@value.register
def _comparison(node: n.Comparison, catalog: Catalog) -> Value:
    compare = OPERATORS[node.operator]
    left, right = value(node.left, catalog), value(node.right, catalog)
    return lambda s, c: compare(left(s, c), right(s, c))


@value.register
def _logic(node: n.Logic, catalog: Catalog) -> Value:
    left, right = value(node.left, catalog), value(node.right, catalog)
    if node.operator == "and":
        return lambda s, c: left(s, c) and right(s, c)
    return lambda s, c: left(s, c) or right(s, c)


@value.register
def _not(node: n.Not, catalog: Catalog) -> Value:
    operand = value(node.operand, catalog)
    return lambda s, c: not operand(s, c)


@value.register
def _has(node: n.Has, catalog: Catalog) -> Value:
    count = value(node.count, catalog)
    if node.how == "any":
        return lambda s, c: count(s, c) > 0
    if node.how == "no":
        return lambda s, c: count(s, c) <= 0
    beats, counts = _AGAINST_RIVALS[node.how], _for_seats("everyone", count)

    def leads(s: State, c: Context) -> bool:
        own, *others = counts(s, c)
        return all(beats(own, other) for other in others)

    return leads


@value.register
def _parity(node: n.Parity, catalog: Catalog) -> Value:
    amount, left_over = value(node.amount, catalog), int(node.parity == "odd")
    return lambda s, c: amount(s, c) % 2 == left_over


@value.register
def _owns(node: n.Owns, catalog: Catalog) -> Value:
    key = node.card.key
    return lambda s, c: key in s.players[c.seat].tableau.having


@value.register
def _available(node: n.Available, catalog: Catalog) -> Value:
    key = node.card.key
    return lambda s, c: copies_left(s, key) > 0


@value.register
def _showing(node: n.Showing, catalog: Catalog) -> Value:
    key = node.card.key
    return lambda s, c: any(piece.key == key for piece in s.showing.values())


@value.register
def _remembers(node: n.Remembers, catalog: Catalog) -> Value:
    flag = node.flag.key
    if node.anyone:
        return lambda s, c: any(flag in p.flags for p in s.players.values())
    return lambda s, c: flag in s.players[c.seat].flags


@value.register
def _is_in(node: n.IsIn, catalog: Catalog) -> Value:
    cards, area = cards_in(node.target, catalog), node.area

    def is_in(s: State, c: Context) -> bool:
        return any(selections.is_in(s, spot, area) for spot in cards(s, c))

    def this_is_in(s: State, c: Context) -> int:
        """Every menu asks this for a discount `if this is sent`."""
        p = s.players.get(c.owner)
        if p is None or p.tableau.pieces[c.place].role != "card":
            return is_in(s, c)
        return bool(getattr(p, area) >> c.place & 1)

    return this_is_in if node.target == n.Pronoun(node.span, "this") else is_in


@value.register
def _wins(node: n.Wins, catalog: Catalog) -> Value:
    return lambda s, c: s.standings is not None and c.seat in s.standings.winners
