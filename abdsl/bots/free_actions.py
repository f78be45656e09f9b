"""The free actions of a turn: the track, trade, and the actions of cards."""

from collections.abc import Mapping

from abdsl.analysis.calls import line_types
from abdsl.bots.valuation.line_readers import RIVALRY
from abdsl.bots.valuation.position_values import PositionValues
from abdsl.bots.valuation.track import Track
from abdsl.engine.rules import bans, menus
from abdsl.engine.rules.triggers import uses
from abdsl.engine.state.position import State, on_card
from abdsl.engine.state.steps import ADVANCE, DONE, OFFER, Step, Steps, prices, step
from abdsl.syntax import nodes as n

USE, BUY = Step("use"), Step("buy")

_WORTH_DOING = 0.05
_MOST_AT_ONCE = 20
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
        if uses(v.s, p, chosen.number, action) < _MOST_REPEATS:
            worth = v.within(on_card(p.seat, chosen.number)).offer(action.node) + v.bonus(
                action.key
            )
            if worth > best:
                best, move = worth, (USE, chosen)
    return move


def uses_of(v: PositionValues) -> list[Steps]:
    """A legal move for each action of a card that can be used, sending the fewest and weakest."""
    s, p = v.s, v.p
    ready = [place for place in reversed(v.summary.strongest) if p.ready >> place & 1]
    return [
        party_for(s, (USE, chosen), ready, 0)
        for chosen in usable(v)
        if uses(s, p, chosen.number, menus.action_of(p, chosen)) < _MOST_REPEATS
    ]


def declined(v: PositionValues) -> list[Steps]:
    """Those of `uses_of` whose worth may lie beyond what the greedy bot can read.

    Such an action gives resources, tokens or flags.
    """
    p, moves = v.p, []
    for move in uses_of(v):
        action = menus.action_of(p, move[1])
        ties = v.round.game.ties[p.tableau.pieces[move[1].number]]
        gives = any(
            x for line, x in zip(ties.abilities, ties.gives, strict=True) if line is action.node
        )
        if gives or n.Remember in line_types(v.content.catalog, action.node.body):
            moves.append(move)
    return moves


def party_for(s: State, draft: Steps, order: list[int], size: int) -> Steps:
    """A whole move that sends `size` villagers, or as near as is legal, in that order."""
    question, start = s.question, len(draft)
    assert question is not None
    while steps := question.steps(s, draft):
        wanted = (step("send", "", place) for place in order)
        more = next((each for each in wanted if each in steps), steps[-1])
        draft += (DONE if DONE in steps and len(draft) - start >= size else more,)
    return draft


def _purchase(v: PositionValues) -> Steps | None:
    best, move, share = _WORTH_DOING, None, RIVALRY / (v.players - 1)
    for seat, rival in v.s.players.items():
        if rival is not v.p and rival.offer and rival.offer[1] <= v.p.have["coin"]:
            item, price = rival.offer
            if bans.forbids(v.s, v.p, "buy", item):
                continue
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
    if v.slopes or p.tableau.provisos:
        free = {good: min(k, p.goods[good] - v.to_keep(good)) for good, k in goods.items()}
        goods = {x: k for x, k in free.items() if k > 0 and not bans.forbids(v.s, p, "advance", x)}
    if (kind := track.next_kind(goods)) is not None:
        return advance(kind, 1)
    spare = None
    for good, amount in goods.items():
        if good in p.track:
            # A good that scores little is kept in hand, to sell or to pay with.
            is_cheap = v.price(good) < v.s.rules.minimum_price * v.prices.coin
            if amount > is_cheap:
                return advance(good, amount - is_cheap)
            spare = good
    if spare is None or p.offer is not None or v.s.offered or bans.forbids(v.s, p, "sell", spare):
        return None
    if OFFER in v.s.steps and (price := _asking_price(v, spare)):
        return (OFFER, step("item", spare), price)
    return None


def advance(good: str, most: int) -> Steps:
    """The move that advances that many of a good."""
    return (ADVANCE, step("item", good), step("amount", "", min(most, _MOST_AT_ONCE)))


def _asking_price(v: PositionValues, good: str) -> Step | None:
    """A price that leaves the seller ahead of the buyer, if any rival lacks that kind."""
    rivals = [q for q in v.s.players.values() if good not in q.track and q is not v.p]
    if not rivals:
        return None
    share, coin = RIVALRY / (v.players - 1), v.prices.coin
    buyers_gain = max([Track(rival, v.round.track).price(good) for rival in rivals])
    least = (v.loss(good) + share * buyers_gain + v.weights.asking) / (1 + share)
    return next((x for x in prices(v.s.rules.minimum_price) if x.number * coin > least), None)
