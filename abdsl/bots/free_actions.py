"""The free actions of a turn: the track, trade, and the actions of cards."""

from collections.abc import Mapping

from abdsl.bots.valuation.position_values import Outlook
from abdsl.engine.decisions import menus
from abdsl.engine.state.position import on_card
from abdsl.engine.state.steps import ADVANCE, OFFER, Step, Steps, amounts, prices, step

USE, BUY = Step("use"), Step("buy")

_WORTH_DOING = 0.05
_MOST_REPEATS = 12
"""An action that may be used any number of times is used this often in a turn at most."""
_SELLERS_GAIN = 0.3
"""How much a buyer minds the coins that a rival gets."""


def errand(o: Outlook) -> Steps | None:
    """A free move that is worth making before the main action."""
    s, p = o.s, o.p
    if USE in s.steps and (move := _free_action(o)):
        return move
    if BUY in s.steps and (move := _purchase(o)):
        return move
    return place_goods(o, p.goods) if p.goods else None


def usable(o: Outlook) -> Steps:
    """The `action` steps that are legal now."""
    assert o.s.question is not None
    return o.s.question.steps(o.s, (USE,)) if USE in o.s.steps else ()


def _free_action(o: Outlook) -> Steps | None:
    p, best, move = o.p, _WORTH_DOING, None
    for chosen in usable(o):
        action = menus.action_of(p, chosen)
        if action.workers is not None or action.limit is None:
            continue
        used = o.s.used.get(action.limit.per, {}).get((p.seat, chosen.number, action), 0)
        o.context = on_card(p.seat, chosen.number)
        if used < _MOST_REPEATS and (worth := o.offer(action.node) + o.perks(action.key)) > best:
            best, move = worth, (USE, chosen)
    return move


def _purchase(o: Outlook) -> Steps | None:
    best, move = _WORTH_DOING, None
    coin = o.coin + o.forecast.coin * _SELLERS_GAIN / (o.players - 1)
    for seat, rival in o.s.players.items():
        if rival is not o.p and rival.offer and rival.offer[1] <= o.p.have["coin"]:
            item, price = rival.offer
            if (gain := o.price(item) + o.perks("buy") - price * coin) > best:
                best, move = gain, (BUY, step("rival", "", seat))
    return move


def place_goods(o: Outlook, goods: Mapping[str, int]) -> Steps | None:
    """Advance or offer one of `goods`. In the last round they all wait for the scoring."""
    if not o.left:
        return None
    p, track = o.p, o.track
    if (kind := track.next_kind()) and kind in goods:
        return advance(kind, 1)
    for good, amount in goods.items():
        if good in p.track:
            # A good that scores little is kept in hand, to sell or to pay with.
            cheap = track.price(good) < o.s.rules.minimum_price * o.coin
            if amount > cheap:
                return advance(good, amount - cheap)
    if p.offer is None and not o.s.offered and o.players > 1:
        for good in goods:
            if good in p.track and (price := _asking_price(o, good)):
                return (OFFER, step("item", good), price)
    return None


def advance(good: str, most: int) -> Steps:
    """The move that advances that many of a good."""
    return (ADVANCE, step("item", good), amounts(most)[-1 if most <= 20 else -2])


def _asking_price(o: Outlook, good: str) -> Step | None:
    """A price that leaves the seller well ahead, if any rival lacks that kind."""
    if all(good in rival.track for rival in o.s.players.values()):
        return None
    wanted = o.loss(good) + o.forecast.good / 2
    return next((x for x in prices(o.s.rules.minimum_price) if x.number * o.coin > wanted), None)
