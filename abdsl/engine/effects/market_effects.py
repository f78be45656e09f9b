"""Compiling the effects on the market: build, train, refresh and reserve."""

from functools import partial

from abdsl.engine.decisions.picking import Option, pick
from abdsl.engine.effects.card_effects import each
from abdsl.engine.effects.dispatch import effect, optional
from abdsl.engine.effects.selections import beyond_traits, on_target
from abdsl.engine.rules import bans, market, moving, piles, village, whereabouts
from abdsl.engine.state.pieces import Op, Piece, traits_asked
from abdsl.engine.state.position import Context, State
from abdsl.engine.state.steps import Steps, step
from abdsl.packs.catalog import Catalog
from abdsl.syntax import nodes as n


@effect.register
def _recruit(node: n.Recruit, catalog: Catalog) -> Op:
    traits, fits = traits_asked(node.selector), beyond_traits(node.selector, catalog)
    at_most, off = optional(node.at_most, catalog), optional(node.less, catalog)
    only_reserved = node.selector.where == "reserved"

    def buy(less: int, s: State, c: Context, picked: Steps) -> None:
        market.buy(s, c, s.players[c.seat], picked[0], node.free, 0, less)

    def option(s: State, piece: Piece, slot: int, cost: int) -> Option:
        lying = whereabouts.lying_on(s, market.on_sale(s, piece)) if s.lying else {}
        likeness = (piece.key, piece.changes, node.free or cost, slot < 0, frozenset(lying.items()))
        return Option(step("card", piece.key, slot), likeness)

    def run(s: State, c: Context) -> None:
        p, most = s.players[c.seat], at_most(s, c) if at_most else None
        less = max(off(s, c), 0) if off else 0
        if bans.stops(s, p, node.verb):
            return
        offers = [
            (piece, slot, cost)
            for piece, slot, cost in market.on_offer(s, node.verb, p=p)
            if traits <= piece.traits
            and (most is None or cost <= most)
            and (slot < 0 or not only_reserved)
            and (fits is None or fits(s, c, market.on_sale(s, piece)))
            and market.may_buy(s, p, piece, node.free)
        ]
        if node.cheapest and offers:
            leftmost = node.verb == "train"
            offers = [offers[0] if leftmost else min(offers, key=lambda offer: offer[2])]
        if not node.free:
            coins = p.have["coin"]
            offers = [x for x in offers if village.price(s, p, x[2] - less, x[0]) <= coins]
        if node.dearest and offers:
            offers = [max(offers, key=lambda offer: offer[2])]
        pick(s, c, node, [option(s, *offer) for offer in offers], 1, partial(buy, less))

    return run


@effect.register
def _refresh(node: n.Refresh, catalog: Catalog) -> Op:
    def run(s: State, c: Context) -> None:
        if not bans.stops(s, s.players[c.seat], "refresh"):
            piles.refresh(s, c.seat, node.row)

    return run


@effect.register
def _reserve(node: n.Reserve, catalog: Catalog) -> Op:
    """Only a card on offer can be reserved, so a selection need not say so."""
    target = node.target
    if isinstance(target, n.Some | n.Best) and target.selector.whose is None:
        target = n.rebuilt(target, {"selector": n.rebuilt(target.selector, {"where": "on offer"})})
    reserve = each(moving.reserve)
    return on_target(node, target, catalog, reserve, lambda s, c, x: x.zone == "offer", True)
