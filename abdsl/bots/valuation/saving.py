"""Putting items by for a card or an action whose price asks for them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import TYPE_CHECKING

from abdsl.analysis.constants import constant
from abdsl.bots.valuation.assessment import Slope
from abdsl.bots.valuation.counts import Thing, spare
from abdsl.engine.rules import items
from abdsl.engine.rules.triggers import is_used_up
from abdsl.syntax import nodes as n

if TYPE_CHECKING:
    from abdsl.bots.valuation.village_values import VillageValues

_Price = tuple[tuple[str, int], ...]

_FINDING = 0.6
"""The chance of coming by one missing item in good time."""


def save(v: VillageValues, slopes: dict[Thing, Slope]) -> dict[str, int]:
    """The items to put by for the best thing that asks for some. It raises their `slopes`."""
    s, p, best, goal = v.s, v.p, 0.0, None
    for worth, price in _things_to_save_for(v) if v.left or p.ready else ():
        surplus = worth - sum([v.usual_price(item) * amount for item, amount in price])
        missing = sum([max(amount - items.payable(s, p, item), 0) for item, amount in price])
        chance = _FINDING ** (missing * 3 / (min(v.left, 2) + 1))
        if surplus * chance > best:
            best, goal = surplus * chance, (price, missing)
    if goal is None:
        return {}
    price, missing = goal
    units = sum([amount for _, amount in price])
    for item, amount in price:
        usual, held = v.usual_price(item), items.payable(s, p, item)
        up, down = usual + best / _FINDING / max(missing, 1), usual + best / 2 / units
        key = spare(item) if item in s.program.goods else item
        if key not in slopes or slopes[key].up < up:
            slopes[key] = Slope(up, down if held <= amount else 0, max(amount - held, 0))
    return dict(price)


def _things_to_save_for(v: VillageValues) -> Iterator[tuple[float, _Price]]:
    """What has a price in items: its worth after coins and work, and those items."""
    s, p, prices = v.s, v.p, v.prices
    for row in (p.reserved, *s.rows.values(), *s.card_rows.values()):
        for piece in row:
            if piece.card.cost_items:
                worth = v.card(piece) - piece.cost * prices.coin - prices.worker / 2
                yield worth, piece.card.cost_items
    for place, action in p.tableau.actions:
        if price := _goods_asked(action.node, s.program.goods):
            is_once = action.limit and action.limit.per == "game"
            if not (is_once and is_used_up(s, p, place, action)):
                yield _worth_before_goods(v, action.node), price


def _worth_before_goods(v: VillageValues, action: n.Action) -> float:
    abilities, goods = v.round.abilities, v.s.program.goods
    reader = abilities.reader(v.prices.round)
    others = tuple(share for share in action.costs if not _goods_asked_by(share, goods))
    return abilities.gross(action, reader) - reader.cost(others)


def _goods_asked(action: n.Action, goods: frozenset[str]) -> _Price:
    return tuple(filter(None, (_goods_asked_by(share, goods) for share in action.costs)))


def _goods_asked_by(share: n.Share, goods: frozenset[str]) -> tuple[str, int] | None:
    if isinstance(share, n.Quantity) and share.amount and share.item.name.key in goods:
        return share.item.name.key, constant(share.amount) or 1
    return None
