"""What a player may do on their turn, step by step. Nothing here changes the game.

This is the engine's hottest code. The first menu lists verbs only, and each is tested by looking
for one legal move, not for all.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache, partial
from itertools import combinations, compress, islice
from typing import TypeVar

from abdsl.engine.rules import advancing, bans, market, village, whereabouts
from abdsl.engine.rules.triggers import is_used_up
from abdsl.engine.state.pieces import HAMMERS, QUILLS, Action
from abdsl.engine.state.position import CAVES, NOWHERE, Player, State, on_card
from abdsl.engine.state.steps import (
    DONE,
    OFFER,
    ONLY_DONE,
    Step,
    Steps,
    one_for_each,
    places,
    sends,
    step,
)

_T = TypeVar("_T")

TURN_VERBS = (
    *("pass", "explore", "build", "train", "harvest", "labor"),
    *("use", "buy", "offer", "withdraw", "refresh", "advance"),
)
(
    _PASS,
    _EXPLORE,
    _BUILD,
    _TRAIN,
    _HARVEST,
    _LABOR,
    _USE,
    _BUY,
    _OFFER,
    _WITHDRAW,
    _REFRESH,
    _ADVANCE,
) = (1 << bit for bit in range(len(TURN_VERBS)))

SKILL_FOR = {"build": HAMMERS, "train": QUILLS}
_BOUGHT_BY = {"build": "buildings", "train": "villagers"}

# An action whose condition depends on who is sent is tried with this many parties at most.
_MOST_PARTIES_TRIED = 4096


@lru_cache(maxsize=1 << len(TURN_VERBS))
def _verbs(bits: int) -> Steps:
    return tuple(Step(TURN_VERBS[bit]) for bit in places(bits))


def first_steps(s: State, p: Player) -> Steps:
    """The verbs of the legal moves."""
    if not s.program.plain_turns:
        return verbs_in_full(s, p)
    bits, have, tableau = _PASS, p.have, p.tableau
    coins = have["coin"]
    if ready := p.ready:
        bits |= _LABOR | _HARVEST if p.stock else _LABOR
        if ready.bit_count() >= s.rules.party_minimum and s.caves[CAVES]:
            bits |= _EXPLORE
        if ready & tableau.builders and _can_build(s, p, coins):
            bits |= _BUILD
        if ready & tableau.trainers and _can_train(s, p, coins):
            bits |= _TRAIN
    if tableau.actions and any(_usable(s, p)):
        bits |= _USE
    for rival in s.players.values():
        if rival.offer and rival is not p and rival.offer[1] <= coins:
            bits |= _BUY
    if not s.offered and (p.goods or have["cider"] or have["potion"]):
        bits |= _OFFER if p.offer is None else _OFFER | _WITHDRAW
    if not s.refreshed and (s.rows["houses"] or s.rows["outposts"]):
        cost = s.rules.refresh_cost
        if (village.price(s, p, cost, None) if "refresh" in tableau.discounts else cost) <= coins:
            bits |= _REFRESH
    if p.goods and (
        len(p.track) < len(s.rules.track_points) or advancing.can_advance_any(s, p, p.goods)
    ):
        bits |= _ADVANCE
    return _verbs(bits)


def verbs_in_full(s: State, p: Player) -> Steps:
    """`first_steps` for any catalog: slower, since it asks what would follow each verb."""
    return tuple([step(verb) for verb in TURN_VERBS if _is_open(s, p, verb)])


def _is_open(s: State, p: Player, verb: str) -> bool:
    if verb == "pass":
        return True
    if verb in ("offer", "withdraw"):
        return not s.offered and step(verb) in _offering(s, p)
    if verb == "explore":
        enough = bans.able(s, p, verb).bit_count() >= bans.smallest_party(s, p)
        return enough and bool(s.caves[CAVES])
    if verb == "harvest" and not bans.able(s, p, verb):
        return False
    if verb == "refresh":
        price = village.price(s, p, s.rules.refresh_cost, None)
        if s.refreshed or price > p.have["coin"] or bans.forbids(s, p, verb):
            return False
    return bool(FOLLOWING[verb](s, p, (step(verb),)))


def _offering(s: State, p: Player) -> Steps:
    may_withdraw = p.offer is not None and not bans.forbids(s, p, "withdraw")
    return (OFFER,) * bool(_offer(s, p, (OFFER,))) + (step("withdraw"),) * may_withdraw


def further_offers(s: State, p: Player) -> Steps:
    """`offer` and `withdraw` after the first of a turn. They are legal, but no bot needs them."""
    return _offering(s, p) if s.offered and s.edition > 1 else ()


def _explore(s: State, p: Player, draft: Steps) -> Steps:
    if p.tableau.provisos:
        return sends(draft[1:], bans.able(s, p, "explore"), bans.smallest_party(s, p))
    return sends(draft[1:], p.ready, s.rules.party_minimum)


def _labor(s: State, p: Player, draft: Steps) -> Steps:
    return sends(draft[1:], bans.able(s, p, "labor") if p.tableau.provisos else p.ready, 1)


def _harvest(s: State, p: Player, draft: Steps) -> Steps:
    if draft[-1] == DONE:
        return ()
    able = bans.able(s, p, "harvest") if p.tableau.provisos else p.ready
    for sent in draft[2::2]:
        able ^= 1 << sent.number
    if len(draft) % 2 == 0:
        return one_for_each("send", able)
    if not able:
        return ONLY_DONE
    takes = [step("take", good, place) for place, good in sorted(p.stock)]
    if p.tableau.provisos:
        takes = [take for take in takes if not bans.forbids(s, p, "harvest", take.key)]
    if len(draft) == 1:
        return tuple(takes)
    return (*[take for take in takes if draft.count(take) < p.stock[take.number, take.key]], DONE)


def with_party(p: Player, party: int, question: Callable[[], _T]) -> _T:
    """The answer to `question` as it would be if `party` were sent."""
    ready, sent = p.ready, p.sent
    p.ready, p.sent = ready & ~party, party
    try:
        return question()
    finally:
        p.ready, p.sent = ready, sent


def _terms(s: State, p: Player, verb: str) -> list[tuple[int, village.Reductions]]:
    """The ready villagers who can `build` or `train`, in sets that get the same discounts."""
    able, on = _skilled(s, p, verb), _BOUGHT_BY[verb]
    for _, discount in p.tableau.discounts.get(on, ()):
        if discount.minds_worker:
            off = partial(village.reductions, s, p, on)
            return [(1 << place, with_party(p, 1 << place, off)) for place in places(able)]
    return [(able, village.reductions(s, p, on))] if able else []


def _skilled(s: State, p: Player, verb: str) -> int:
    tableau = p.tableau
    skilled = tableau.builders if verb == "build" else tableau.trainers
    return skilled & (bans.able(s, p, verb) if tableau.provisos else p.ready)


def _can_build(s: State, p: Player, coins: int) -> bool:
    if "buildings" in p.tableau.discounts:
        return any(_discounted(s, p, "build"))
    for row in s.rows.values():
        for piece in row:
            if piece.cost <= coins and (p.empty_caves or not piece.needs_cave):
                return True
    return False


def _can_train(s: State, p: Player, coins: int) -> bool:
    if "villagers" in p.tableau.discounts:
        return any(_discounted(s, p, "train"))
    for cost in compress(s.rules.training_costs, s.training):  # noqa: SIM110 - it is faster
        if cost <= coins:
            return True
    return False


def _purchases(s: State, p: Player, verb: str) -> Steps:
    """The cards that some ready villager can buy. It is `market.can_buy`, unrolled for speed."""
    if _BOUGHT_BY[verb] in p.tableau.discounts or not s.program.plain_turns:
        return tuple(_discounted(s, p, verb))
    coins = p.have["coin"]
    found: Steps = ()
    if verb == "train":
        costs = s.rules.training_costs
        for slot, villager in enumerate(s.training):
            if villager is not None and costs[slot] <= coins:
                found += (step("card", villager.key, slot),)
        return found
    for name, row in s.rows.items():
        if p.empty_caves or name != "outposts":
            for slot, piece in enumerate(row):
                if piece.cost <= coins:
                    found += (step("card", piece.key, slot),)
    return found


def _discounted(s: State, p: Player, verb: str) -> Iterator[Step]:
    """`_purchases` in full. Discounts may depend on the card and on the worker."""
    coins = reach = p.have["coin"]
    terms = _terms(s, p, verb)
    for _, off in terms:
        for _, amount in off:
            if amount > 0:
                reach += amount
    is_plain = s.program.plain_turns
    for piece, slot, cost in market.on_offer(s, verb, reach, p) if terms else ():
        if (is_plain and not piece.needs_cave) or market.may_buy(s, p, piece):
            for _, off in terms:
                if village.reduced(cost, piece, off) <= coins:
                    yield step("card", piece.key, slot)
                    break


def _purchase(s: State, p: Player, draft: Steps) -> Steps:
    verb = draft[0].verb
    if len(draft) == 1:
        return _purchases(s, p, verb)
    if len(draft) == 3:
        return ()
    able = _skilled(s, p, verb)
    if able & able - 1 and _BOUGHT_BY[verb] in p.tableau.discounts:
        able = _who_can_pay(s, p, verb, draft[1])
    return one_for_each("send", able)


def _who_can_pay(s: State, p: Player, verb: str, card: Step) -> int:
    spot, coins = market.spot_of(s, p, card), p.have["coin"]
    assert spot is not None
    piece, cost = spot.piece, whereabouts.cost_at(s, spot)
    return sum(who for who, off in _terms(s, p, verb) if village.reduced(cost, piece, off) <= coins)


def action_of(p: Player, chosen: Step) -> Action:
    """The action that an `action` step means."""
    return next(a for a in p.tableau.pieces[chosen.number].actions if a.key == chosen.key)


def _usable(s: State, p: Player) -> Iterator[Step]:
    for place, action in p.tableau.actions:
        if action.limit is not None and is_used_up(s, p, place, action):
            continue
        if p.tableau.provisos and action_banned_by(s, p, place, action) != NOWHERE:
            continue
        if action.allowed(s, on_card(p.seat, place)) and (
            action.workers is None or _party_steps(s, p, place, action, ())
        ):
            yield step("action", action.key, place)


def action_banned_by(s: State, p: Player, place: int, action: Action) -> int:
    """The place of a card that forbids an action, or what that counts as; or else `NOWHERE`."""
    banner, verb = bans.banned_by(s, p, "use", action.key), action.node.counts_as
    if banner == NOWHERE and verb is not None:
        card = whereabouts.at_place(p, place) if verb == "build" else None
        return bans.banned_by(s, p, verb, card)
    return banner


def _party_steps(s: State, p: Player, place: int, action: Action, party: Steps) -> Steps:
    wanted, context = action.node.sends, on_card(p.seat, place)
    if wanted is None or action.workers is None:
        return ()
    able = p.ready & action.workers(s, context)
    for verb in (action.key, action.node.counts_as or action.key) if p.tableau.provisos else ():
        able &= ~bans.bound(s, p, "be sent", verb)
    if able.bit_count() < wanted.count:
        return ()
    most = able.bit_count() if wanted.or_more else wanted.count
    steps = sends(party, able, wanted.count, most)
    allowed = action.allowed_once_sent
    if allowed is None or not steps:
        return steps
    bits = [1 << each for each in places(able)]
    parties = (sum(c) for size in range(wanted.count, most + 1) for c in combinations(bits, size))
    going = sum(1 << sent.number for sent in party)
    then, legal = s.copy(), []
    sender = then.players[p.seat]
    for tried in islice(parties, _MOST_PARTIES_TRIED):
        sender.ready, sender.sent = p.ready ^ tried, tried
        if tried & going == going and allowed(then, context):
            legal.append(tried)
    return tuple(
        each
        for each in steps
        if (going in legal if each == DONE else any(cards >> each.number & 1 for cards in legal))
    )


def _use(s: State, p: Player, draft: Steps) -> Steps:
    if len(draft) == 1:
        return tuple(_usable(s, p))
    return _party_steps(s, p, draft[1].number, action_of(p, draft[1]), draft[2:])


def _buy(s: State, p: Player, draft: Steps) -> Steps:
    if len(draft) > 1:
        return ()
    sellers = (s.players[seat] for seat in s.clockwise[p.seat][1:])
    return tuple(
        [
            step("rival", "", seller.seat)
            for seller in sellers
            if (offer := seller.offer) and offer[1] <= p.have["coin"]
            if not (
                bans.forbids(s, p, "buy", offer[0]) or bans.forbids(s, seller, "sell", offer[0])
            )
        ]
    )


def _offer(s: State, p: Player, draft: Steps) -> Steps:
    others = (item for item in s.program.for_sale if p.have.get(item))
    return advancing.offer_steps(s, p, (*p.goods, *others) if len(draft) == 1 else (), draft)


def _refresh(s: State, p: Player, draft: Steps) -> Steps:
    if len(draft) > 1:
        return ()
    return tuple([step("row", row) for row in market.REFRESHABLE if s.rows[row]])


FOLLOWING: dict[str, Callable[[State, Player, Steps], Steps]] = {
    "pass": lambda s, p, draft: (),
    "explore": _explore,
    "build": _purchase,
    "train": _purchase,
    "harvest": _harvest,
    "labor": _labor,
    "use": _use,
    "buy": _buy,
    "offer": _offer,
    "withdraw": lambda s, p, draft: (),
    "refresh": _refresh,
    "advance": lambda s, p, draft: advancing.advance_steps(s, p, p.goods, draft),
}
"""For each verb, the steps that may follow a draft that begins with it."""
