"""What a player may do on their turn, step by step. Nothing here changes the game.

This is the engine's hottest code. The first menu lists verbs only, and each is tested by looking
for one legal move, not for all.
"""

from collections.abc import Callable, Iterator
from functools import lru_cache
from itertools import combinations, compress, islice
from typing import TypeVar

from abdsl.engine.rules import advancing, market, village
from abdsl.engine.rules.triggers import is_used_up
from abdsl.engine.state.pieces import HAMMERS, QUILLS, Action
from abdsl.engine.state.position import CAVES, Player, State, on_card
from abdsl.engine.state.steps import DONE, ONLY_DONE, Step, Steps, one_for_each, places, step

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
    if p.goods and advancing.can_advance_any(s, p, p.goods):
        bits |= _ADVANCE
    return _verbs(bits)


@lru_cache(maxsize=4096)
def _sends(party: Steps, able: int, fewest: int, most: int | None = None) -> Steps:
    """What follows the `send` steps of `party`: another of the `able`, or `done`."""
    if party and party[-1] == DONE:
        return ()
    if len(party) == most:
        return ONLY_DONE
    for sent in party:
        able ^= 1 << sent.number
    more = one_for_each("send", able)
    return more if len(party) < fewest else more + ONLY_DONE


def _explore(s: State, p: Player, draft: Steps) -> Steps:
    return _sends(draft[1:], p.ready, s.rules.party_minimum)


def _labor(s: State, p: Player, draft: Steps) -> Steps:
    return _sends(draft[1:], p.ready, 1)


def _harvest(s: State, p: Player, draft: Steps) -> Steps:
    if draft[-1] == DONE:
        return ()
    able = p.ready
    for sent in draft[2::2]:
        able ^= 1 << sent.number
    if len(draft) % 2 == 0:
        return one_for_each("send", able)
    if not able:
        return ONLY_DONE
    takes = [step("take", good, place) for place, good in sorted(p.stock)]
    if len(draft) == 1:
        return tuple(takes)
    return (*[take for take in takes if draft.count(take) < p.stock[take.number, take.key]], DONE)


def with_party(p: Player, party: int, question: Callable[[], _T]) -> _T:
    """The answer to `question` as it would be if `party` were sent."""
    p.ready ^= party
    p.sent = party
    try:
        return question()
    finally:
        p.ready ^= party
        p.sent = 0


def _terms(s: State, p: Player, verb: str) -> list[tuple[int, village.Reductions]]:
    """The ready villagers who can `build` or `train`, in sets that get the same discounts."""
    able, on = p.ready & p.tableau.having[SKILL_FOR[verb]], _BOUGHT_BY[verb]
    for _, discount in p.tableau.discounts.get(on, ()):
        if discount.minds_worker:
            workers = [1 << place for place in places(able)]
            return [(w, with_party(p, w, lambda: village.reductions(s, p, on))) for w in workers]
    return [(able, village.reductions(s, p, on))]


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
    return any(map(coins.__ge__, compress(s.rules.training_costs, s.training)))


def _purchases(s: State, p: Player, verb: str) -> Steps:
    """The cards that some ready villager can buy. It is `market.can_buy`, unrolled for speed."""
    if _BOUGHT_BY[verb] in p.tableau.discounts:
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
    """`_purchases` for a player with discounts, which may depend on the card and the worker."""
    coins = reach = p.have["coin"]
    terms = _terms(s, p, verb)
    for _, off in terms:
        for _, amount in off:
            if amount > 0:
                reach += amount
    for piece, slot, cost in market.on_offer(s, verb, reach):
        if p.empty_caves or not piece.needs_cave:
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
    able = p.ready & p.tableau.having[SKILL_FOR[verb]]
    if _BOUGHT_BY[verb] in p.tableau.discounts and able & able - 1:
        piece, coins = s.program.piece(draft[1].key), p.have["coin"]
        cost = market.cost_of(s, piece, draft[1].number)
        terms = _terms(s, p, verb)
        able = sum(who for who, off in terms if village.reduced(cost, piece, off) <= coins)
    return one_for_each("send", able)


def action_of(p: Player, chosen: Step) -> Action:
    """The action that an `action` step means."""
    return next(a for a in p.tableau.pieces[chosen.number].actions if a.key == chosen.key)


def _usable(s: State, p: Player) -> Iterator[Step]:
    for place, action in p.tableau.actions:
        if action.limit is not None and is_used_up(s, (p.seat, place, action), action.limit):
            continue
        if action.allowed(s, on_card(p.seat, place)) and (
            action.workers is None or _party_steps(s, p, place, action, ())
        ):
            yield step("action", action.key, place)


def _party_steps(s: State, p: Player, place: int, action: Action, party: Steps) -> Steps:
    sends, context = action.node.sends, on_card(p.seat, place)
    if sends is None or action.workers is None:
        return ()
    able = p.ready & action.workers(s, context)
    if able.bit_count() < sends.count:
        return ()
    most = able.bit_count() if sends.or_more else sends.count
    steps = _sends(party, able, sends.count, most)
    allowed = action.allowed_once_sent
    if allowed is None or not steps:
        return steps
    bits = [1 << each for each in places(able)]
    parties = (sum(c) for size in range(sends.count, most + 1) for c in combinations(bits, size))
    going = sum(1 << sent.number for sent in party)
    legal = [
        each
        for each in islice(parties, _MOST_PARTIES_TRIED)
        if each & going == going and with_party(p, each, lambda: allowed(s, context))
    ]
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
    offers = ((seat, s.players[seat].offer) for seat in s.clockwise[p.seat][1:])
    coins = p.have["coin"]
    return tuple([step("rival", "", seat) for seat, offer in offers if offer and offer[1] <= coins])


def _offer(s: State, p: Player, draft: Steps) -> Steps:
    drinks = (item for item in ("cider", "potion") if p.have[item])
    return advancing.offer_steps(s, (*p.goods, *drinks) if len(draft) == 1 else (), draft)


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
