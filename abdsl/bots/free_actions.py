"""The free actions of a turn: the track, trade, and the actions of cards."""

from collections.abc import Mapping

from abdsl.bots.valuation.effect_values import RIVALRY
from abdsl.bots.valuation.position_values import PositionValues
from abdsl.bots.valuation.track import Track
from abdsl.engine.rules import menus
from abdsl.engine.state.position import on_card
from abdsl.engine.state.steps import ADVANCE, OFFER, Step, Steps, amounts, prices, step

USE, BUY = Step("use"), Step("buy")

_WORTH_DOING = 0.05
_MOST_REPEATS = 12
"""An action that may be used any number of times is used this often in a turn at most."""
_USUAL_SALE = 1.5
"""What a thing that is on offer is usually worth to its seller."""


def free_move(v: PositionValues) -> Steps | None:
    """A free move that is worth making before the main action."""
    s, p = v.s, v.p
    if USE in s.steps and (move := _free_action(v)):
        return move
    if BUY in s.steps and (move := _purchase(v)):
        return move
    return place_goods(v, p.goods) if p.goods else None


def usable(v: PositionValues) -> Steps:
    """The `action` steps that are legal now."""
    assert v.s.question is not None
    return v.s.question.steps(v.s, (USE,)) if USE in v.s.steps else ()


def _free_action(v: PositionValues) -> Steps | None:
    p, best, move = v.p, _WORTH_DOING, None
    for chosen in usable(v):
        action = menus.action_of(p, chosen)
        if action.workers is not None or action.limit is None:
            continue
        used = v.s.used.get(action.limit.per, {}).get((p.seat, chosen.number, action), 0)
        v.context = on_card(p.seat, chosen.number)
        if used < _MOST_REPEATS and (worth := v.offer(action.node) + v.bonus(action.key)) > best:
            best, move = worth, (USE, chosen)
    return move


def _purchase(v: PositionValues) -> Steps | None:
    best, move, share = _WORTH_DOING, None, RIVALRY / (v.players - 1)
    for seat, rival in v.s.players.items():
        if rival is not v.p and rival.offer and rival.offer[1] <= v.p.have["coin"]:
            item, price = rival.offer
            sellers_gain = price * v.prices.coin * bool(v.left) - _USUAL_SALE
            gain = v.price(item) + v.bonus("buy") + v.gain("coin", -price)
            if (gain := gain - share * max(sellers_gain, 0)) > best:
                best, move = gain, (BUY, step("rival", "", seat))
    return move


def place_goods(v: PositionValues, goods: Mapping[str, int]) -> Steps | None:
    """Advance or offer one of `goods`. In the last round they all wait for the scoring."""
    if not v.left:
        return None
    p, track = v.p, v.track
    if (kind := track.next_kind()) and kind in goods:
        return advance(kind, 1)
    spare = None
    for good, amount in goods.items():
        if good in p.track:
            # A good that scores little is kept in hand, to sell or to pay with.
            is_cheap = v.price(good) < v.s.rules.minimum_price * v.prices.coin
            if amount > is_cheap:
                return advance(good, amount - is_cheap)
            spare = good
    if spare and p.offer is None and not v.s.offered and (price := _asking_price(v, spare)):
        return (OFFER, step("item", spare), price)
    return None


def advance(good: str, most: int) -> Steps:
    """The move that advances that many of a good."""
    return (ADVANCE, step("item", good), amounts(most)[-1 if most <= 20 else -2])


def _asking_price(v: PositionValues, good: str) -> Step | None:
    """A price that leaves the seller ahead of the buyer, if any rival lacks that kind."""
    rivals = [q for q in v.s.players.values() if good not in q.track and q is not v.p]
    if not rivals:
        return None
    share, coin = RIVALRY / (v.players - 1), v.prices.coin
    buyers_gain = max([Track(rival, v.round.track).price(good) for rival in rivals])
    least = (v.loss(good) + share * buyers_gain + v.weights.asking) / (1 + share)
    return next((x for x in prices(v.s.rules.minimum_price) if x.number * coin > least), None)
