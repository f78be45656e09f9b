"""Compiling the effects on what lies on cards: put, take, clear and harvest."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial

from abdsl.diagnostics.limits import HELD_NUMBER
from abdsl.engine.decisions.picking import Option, PickItems, pick
from abdsl.engine.effects.baskets import Basket, amounts_of
from abdsl.engine.effects.dispatch import effect, optional
from abdsl.engine.effects.selections import items_meant, lying, on_target
from abdsl.engine.rules import bans, items, moving, whereabouts
from abdsl.engine.rules.actions import reap
from abdsl.engine.rules.whereabouts import change_lying, lying_on
from abdsl.engine.state.pieces import Op, Spot
from abdsl.engine.state.position import Context, State
from abdsl.engine.state.steps import Steps, step
from abdsl.packs.catalog import Catalog
from abdsl.syntax import nodes as n

WithItems = Callable[[State, Context, Iterable[tuple[str, int]]], None]


@effect.register
def _move_tokens(node: n.MoveTokens, catalog: Catalog) -> Op:
    """The amount is for each card of the target."""
    if node.verb == "put":
        return _put(node, catalog)
    return _take_off(node, catalog, lambda s, c, taken: items.gain(s, c, s.players[c.seat], taken))


@effect.register
def _clear(node: n.Clear, catalog: Catalog) -> Op:
    return _take_off(node, catalog, lambda s, c, taken: None)


def _put(node: n.MoveTokens, catalog: Catalog) -> Op:
    basket, amount = Basket(node, (node.tokens,), catalog), optional(node.tokens.amount, catalog)
    key = node.tokens.item.name.key

    def lay(spot: Spot, s: State, c: Context, picked: Steps) -> None:
        amounts: Iterable[tuple[str, int]] = amounts_of(picked)
        for item, how_many in items.spend(s, s.players[c.seat], amounts) if node.own else amounts:
            change_lying(s, c.seat, spot, item, how_many)

    def on_one(s: State, c: Context, spot: Spot) -> None:
        p, then = s.players[c.seat], partial(lay, spot)
        if node.own:
            basket.take(s, c, p, items.payable, then)
        elif amount is not None:
            fixed, needs = basket.contents(s, c, p)
            PickItems(c.seat, node, tuple(needs), None, fixed, c, then).put(s)

    def on_each(s: State, c: Context, spots: list[Spot]) -> None:
        if node.own or key in ("good", "that"):
            moving.in_turn(s, c, [spot.piece for spot in spots], on_one)
            return
        each = max(amount(s, c), 0) if amount else 0
        for spot in spots:
            change_lying(s, c.seat, spot, key, each)

    return on_target(node, node.target, catalog, on_each)


def _take_off(node: n.MoveTokens | n.Clear, catalog: Catalog, then: WithItems) -> Op:
    keys, amount = items_meant(node.tokens.item, catalog), optional(node.tokens.amount, catalog)
    there = lying(node.tokens.item, catalog)

    def lift(spot: Spot, s: State, c: Context, picked: Steps) -> None:
        wanted = Counter(each.key for each in picked).items()
        then(s, c, [(key, -change_lying(s, c.seat, spot, key, -k)) for key, k in wanted])

    def pick_goods(count: int, s: State, c: Context, spot: Spot) -> None:
        goods = ((key, k) for key, k in lying_on(s, spot).items() if key in keys(c))
        options = [Option(step("item", key, 1), key, k) for key, k in goods]
        pick(s, c, node, options, count, partial(lift, spot))

    def off_each(s: State, c: Context, spots: list[Spot]) -> None:
        each = max(amount(s, c), 0) if amount else HELD_NUMBER
        if amount is not None and len(keys(c)) > 1:
            moving.in_turn(s, c, [spot.piece for spot in spots], partial(pick_goods, each))
            return
        taken = [
            (key, -sum([change_lying(s, c.seat, spot, key, -each) for spot in spots]))
            for key in keys(c)
        ]
        then(s, c, taken)

    return on_target(node, node.target, catalog, off_each, lambda s, c, x: there(s, c, x) > 0)


@effect.register
def _harvest(node: n.Harvest, catalog: Catalog) -> Op:
    """The amount is for all the buildings together."""
    keys, amount = items_meant(node.goods.item, catalog), optional(node.goods.amount, catalog)

    def crops(s: State, c: Context, spot: Spot) -> list[tuple[str, int]]:
        goods = sorted(each for each in lying_on(s, spot).items() if each[0] in keys(c))
        return [each for each in goods if not bans.stops(s, s.players[c.seat], "harvest", each[0])]

    def take(spots: list[Spot], s: State, c: Context, picked: Steps) -> None:
        taken = []
        for each in picked:
            for spot in spots:
                left = lying_on(s, spot).get(each.key, 0)
                if left and (each.verb == "item" or each.number == spot.place):
                    whereabouts.set_lying(s, spot, each.key, left - 1)
                    taken.append((each.key, 0))
                    break
        reap(s, c, s.players[c.seat], taken)

    def from_these(s: State, c: Context, spots: list[Spot]) -> None:
        there = [(spot, good, left) for spot in spots for good, left in crops(s, c, spot)]
        if all(spot.zone == "village" and spot.seat == c.seat for spot in spots):
            options = [Option(step("take", g, x.place), (x.piece.key, g), k) for x, g, k in there]
        else:
            goods = dict.fromkeys(good for _, good, _ in there)
            totals = ((good, sum(k for _, other, k in there if other == good)) for good in goods)
            options = [Option(step("item", good, 1), good, total) for good, total in totals]
        count = amount(s, c) if amount else HELD_NUMBER
        pick(s, c, node, options, count, partial(take, spots))

    def from_your_own(s: State, c: Context) -> None:
        p = s.players[c.seat]
        stocked = sorted({place for place, _ in p.stock})
        from_these(s, c, [whereabouts.at_place(p, place) for place in stocked])

    if node.source is None:
        return from_your_own
    return on_target(node, node.source, catalog, from_these, lambda s, c, x: bool(crops(s, c, x)))
