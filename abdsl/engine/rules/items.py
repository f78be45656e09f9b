"""Counting, gaining and spending items, wherever each kind is kept."""

from collections.abc import Iterable

from abdsl.diagnostics.limits import HELD_NUMBER
from abdsl.engine.rules.triggers import BY_THE_RULES, fire
from abdsl.engine.state.events import Advanced, ItemsChanged
from abdsl.engine.state.position import CAVES, Context, Player, State

Amounts = Iterable[tuple[str, int]]
"""Pairs of an item's key and an amount."""

_GAIN = ("gain",)


def spare(s: State, p: Player, item: str) -> int:
    """How many of an item a player has, leaving out the track."""
    if item in p.have:
        return p.have[item]
    if item in s.shared:
        return s.shared[item]
    if item == "lantern":
        return s.lanterns + dice_lanterns(s)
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
    return p.have[item] + HELD_NUMBER if item == "point" else payable(s, p, item)


def change(s: State, p: Player, item: str, amount: int) -> None:
    """Add to an item, or take away no more than is `losable`. It sets off no ability."""
    if item in p.have:
        most = s.program.highest_reputation if item == "reputation" else HELD_NUMBER
        had = p.have[item]
        left = p.have[item] = had + amount if had + amount < most else most
        amount = left - had
    elif item in s.program.goods:
        left = _change_good(s, p, item, amount)
    else:
        left = _change_rarer(s, p, item, amount)
    if not left and p.offer is not None and p.offer[0] == item:
        p.offer = None  # the seller uses the item on offer last, and now that is gone too
    if s.log is not None and amount:
        s.log.append(ItemsChanged(p.seat, item, amount))


def _change_good(s: State, p: Player, good: str, amount: int) -> int:
    left = min(p.goods.get(good, 0) + amount, HELD_NUMBER)
    if left:
        p.goods[good] = left
    else:
        p.goods.pop(good, None)
    if amount > 0 and s.party and p.seat == s.turn:
        fresh = s.fresh or {}
        s.fresh = {**fresh, good: fresh.get(good, 0) + amount}
    return left


def _change_rarer(s: State, p: Player, item: str, amount: int) -> int:
    if item == "cave":
        p.caves += amount
        p.empty_caves += amount
    elif item in s.shared:
        s.shared[item] = min(s.shared[item] + amount, HELD_NUMBER)
    elif item == "lantern" and s.party:
        s.lanterns = min(s.lanterns + amount, HELD_NUMBER)
    elif item == "reroll" and s.party:
        s.rerolls = min(s.rerolls + amount, HELD_NUMBER)
    return spare(s, p, item)


def gain(s: State, cause: Context, p: Player, amounts: Amounts) -> None:
    """Give a player items as one gain, and set off the abilities for it."""
    gained = []
    for item, amount in amounts:
        if item == "cave" and amount > 0:
            deck = s.caves[CAVES]
            amount, s.caves[CAVES] = min(amount, len(deck)), deck[amount:]
        if amount > 0:
            change(s, p, item, amount)
            gained.append(item)
    if "gain" in s.heard:
        announce(s, cause, p, gained)


def gain_coins(s: State, p: Player, amount: int) -> None:
    """`gain` for coins that the rules pay, which is mostly a matter of adding them."""
    if s.log is None and "gain" not in s.heard and (coins := p.have["coin"] + amount) < HELD_NUMBER:
        p.have["coin"] = coins
    else:
        gain(s, BY_THE_RULES, p, (("coin", amount),))


def announce(s: State, cause: Context, p: Player, gained: list[str]) -> None:
    """Set off the abilities for a gain that has been made."""
    if gained and not cause.answers_gain:
        fire(s, cause, p.seat, _GAIN, items=gained)


def lose(s: State, p: Player, amounts: Amounts) -> list[tuple[str, int]]:
    """Take items from a player, as many as there are, and tell how many that was."""
    lost = []
    for item, wanted in amounts:
        if (amount := min(wanted, losable(s, p, item))) > 0:
            change(s, p, item, -amount)
            lost.append((item, amount))
    return lost


def can_advance(s: State, p: Player, good: str) -> bool:
    """Whether the track has a slot for a good."""
    return good in p.track or len(p.track) < len(s.rules.track_points)


def advance(s: State, p: Player, good: str, amount: int) -> None:
    """Move goods from the supply to the track, as many as there are, if there is a slot."""
    amount = min(amount, p.goods.get(good, 0))
    if amount > 0 and can_advance(s, p, good):
        if not _change_good(s, p, good, -amount) and p.offer and p.offer[0] == good:
            p.offer = None
        p.track[good] = min(p.track.get(good, 0) + amount, HELD_NUMBER)
        if s.log is not None:
            s.log.append(Advanced(p.seat, good, amount))
