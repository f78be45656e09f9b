"""Counting, gaining and spending items, wherever each kind is kept."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial

from abdsl.diagnostics.limits import HELD_NUMBER
from abdsl.engine.rules import bans
from abdsl.engine.rules.triggers import BY_THE_RULES, HARM, Amounts, fire, harmer, threaten
from abdsl.engine.state.events import Advanced, ItemsChanged
from abdsl.engine.state.position import CAVES, NOWHERE, Context, Player, State

_GAIN, _BEFORE_GAIN = ("gain",), ("before gain",)
_GAINING = frozenset({"gain", "before gain"})


def spare(s: State, p: Player, item: str) -> int:
    """How many of an item a player has, leaving out the track."""
    if item in p.have:
        return p.have[item]
    if item in s.shared:
        return s.shared[item]
    if item == "lantern":
        return max(s.lanterns + dice_lanterns(s), 0)
    if item == "reroll":
        return s.rerolls
    return p.caves if item == "cave" else p.goods.get(item, 0)


def dice_lanterns(s: State) -> int:
    """The lanterns that the dice of the open test show."""
    pieces = s.players[s.turn].tableau.pieces
    return sum([pieces[place].lanterns[face] for place, face in s.dice])


def payable(s: State, p: Player, item: str) -> int:
    """The most of an item that a player can pay."""
    if item == "reputation":
        return p.have[item] - s.program.lowest_reputation
    return max(spare(s, p, item), 0)


def losable(s: State, p: Player, item: str) -> int:
    """The most of an item that a player can lose."""
    if item == "lantern" and s.party and not s.dice and s.edition > 1:
        return s.lanterns + HELD_NUMBER  # before a roll, it comes off the dice to come
    return p.have[item] + HELD_NUMBER if item == "point" else payable(s, p, item)


def _room(s: State, p: Player, item: str) -> int:
    """The most of an item that a player can gain."""
    return len(s.caves[CAVES]) if item == "cave" else s.program.ceilings[item] - spare(s, p, item)


def change(s: State, p: Player, item: str, amount: int) -> int:
    """Add to an item up to its limit, or take away no more than is `losable`; tells by how much.

    It sets off no ability.
    """
    if item in p.have:
        had, most = p.have[item], s.program.ceilings[item]
        left = p.have[item] = had + amount if had + amount < most else most
        amount = left - had
    elif item in s.program.goods:
        amount = _change_good(s, p, item, amount)
        left = item in p.goods
    else:
        amount, left = _change_rarer(s, p, item, amount), True
    if not left and p.offer is not None and p.offer[0] == item:
        p.offer = None  # the seller uses the item on offer last, and now that is gone too
    if s.log is not None and amount:
        s.log.append(ItemsChanged(p.seat, item, amount))
    return amount


def _change_good(s: State, p: Player, good: str, amount: int) -> int:
    had = p.goods.get(good, 0)
    if left := min(had + amount, s.program.ceilings[good]):
        p.goods[good] = left
    else:
        p.goods.pop(good, None)
    if left > had and s.party and p.seat == s.turn:
        fresh = s.fresh or {}
        s.fresh = {**fresh, good: fresh.get(good, 0) + left - had}
    return left - had


def _change_rarer(s: State, p: Player, item: str, amount: int) -> int:
    if item == "cave":
        p.caves += amount
        p.empty_caves += amount
    elif item in s.shared:
        amount = min(amount, _room(s, p, item))
        s.shared[item] += amount
    elif not s.party:
        return 0
    elif item == "lantern":
        s.lanterns = min(s.lanterns + amount, HELD_NUMBER)
    elif item == "reroll":
        s.rerolls = min(s.rerolls + amount, HELD_NUMBER)
    return amount


def gain(s: State, cause: Context, p: Player, amounts: Iterable[tuple[str, int]]) -> None:
    """Give a player items as one gain, and set off the abilities for it."""
    if "before gain" not in s.heard:
        _receive(cause, p.seat, s, amounts)
    elif coming := _within(s, p, amounts, _room):
        threat = threaten(s, coming, partial(_receive, cause, p.seat))
        fire(s, cause, p.seat, _BEFORE_GAIN, items=coming, threat=threat)


def _within(
    s: State,
    p: Player,
    amounts: Iterable[tuple[str, int]],
    most: Callable[[State, Player, str], int],
) -> Amounts:
    """How many of each item would really move."""
    wanted: Counter[str] = Counter()
    for item, amount in amounts:
        wanted[item] += amount
    moving = ((item, min(amount, most(s, p, item))) for item, amount in wanted.items() if amount)
    return [(item, amount) for item, amount in moving if amount > 0]


def _receive(cause: Context, seat: int, s: State, amounts: Iterable[tuple[str, int]]) -> None:
    p, gained = s.players[seat], []
    for item, amount in amounts:
        if item == "cave" and amount > 0:
            deck = s.caves[CAVES]
            amount, s.caves[CAVES] = min(amount, len(deck)), deck[amount:]
        # In the first edition, a gain that a limit swallowed still set off abilities.
        if amount > 0 and ((amount := change(s, p, item, amount)) or s.edition == 1):
            gained.append((item, amount))
    if gained and "gain" in s.heard:
        fire(s, cause, seat, _GAIN, items=gained)


def gain_coins(s: State, p: Player, amount: int) -> None:
    """`gain` for coins that the rules pay, which is mostly a matter of adding them."""
    coins = p.have["coin"] + amount
    if s.log is None and s.heard.isdisjoint(_GAINING) and coins < HELD_NUMBER:
        p.have["coin"] = coins
    else:
        gain(s, BY_THE_RULES, p, (("coin", amount),))


def spend(s: State, p: Player, amounts: Iterable[tuple[str, int]]) -> Amounts:
    """Take items from a player, as many as there are, and tell how many. It sets off nothing."""
    spent = []
    for item, wanted in amounts:
        if (amount := min(wanted, losable(s, p, item))) > 0:
            change(s, p, item, -amount)
            spent.append((item, amount))
    return spent


def lose(
    s: State, cause: Context, p: Player, amounts: Iterable[tuple[str, int]], to: int = NOWHERE
) -> None:
    """Take items from a player as one loss, which can be prevented. The seat `to` gains them."""
    rival = harmer(cause, p.seat)
    before = ("before lose",) if rival == NOWHERE else ("before lose", HARM)
    if s.heard.isdisjoint(before):
        _forfeit(cause, p.seat, to, s, amounts)
    elif going := _within(s, p, amounts, losable):
        threat = threaten(s, going, partial(_forfeit, cause, p.seat, to))
        fire(s, cause, p.seat, before, items=going, other=rival, threat=threat)


def _forfeit(
    cause: Context, seat: int, to: int, s: State, amounts: Iterable[tuple[str, int]]
) -> None:
    if lost := spend(s, s.players[seat], amounts):
        if to != NOWHERE:
            gain(s, cause, s.players[to], lost)
        fire(s, cause, seat, ("lose",), items=lost)


def can_advance(s: State, p: Player, good: str) -> bool:
    """Whether the track has a slot for a good, and no card forbids advancing it."""
    has_slot = good in p.track or len(p.track) < len(s.rules.track_points)
    return has_slot and not (p.tableau.provisos and bans.forbids(s, p, "advance", good))


def advance(s: State, p: Player, good: str, wanted: int) -> int:
    """Move goods to the track, as many as can go, and tell how many. It sets off no ability."""
    amount = min(wanted, p.goods.get(good, 0))
    if amount <= 0 or not can_advance(s, p, good):
        return 0
    _change_good(s, p, good, -amount)
    if good not in p.goods and p.offer and p.offer[0] == good:
        p.offer = None
    p.track[good] = min(p.track.get(good, 0) + amount, HELD_NUMBER)
    if s.log is not None:
        s.log.append(Advanced(p.seat, good, amount))
    return amount


def advance_all(s: State, cause: Context, p: Player, amounts: Iterable[tuple[str, int]]) -> None:
    """Advance some goods, and set off the abilities for each kind that has moved."""
    moved: dict[str, int] = {}
    for good, wanted in amounts:
        if amount := advance(s, p, good, wanted):
            moved[good] = moved.get(good, 0) + amount
    if "advance" in s.heard:
        for each in reversed(moved.items()):
            fire(s, cause, p.seat, ("advance",), items=(each,))
