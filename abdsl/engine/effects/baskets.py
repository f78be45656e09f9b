"""Lists of items, such as `2 goods, 1 rope or 1 paper`: what they come to, and paying them."""

from collections.abc import Callable, Iterator
from functools import lru_cache

from abdsl.engine.decisions.picking import Need, PickItems, Then, can_meet
from abdsl.engine.effects.dispatch import optional
from abdsl.engine.effects.selections import keys_of
from abdsl.engine.rules import items
from abdsl.engine.state.pieces import Op, Value
from abdsl.engine.state.position import Context, Player, State
from abdsl.engine.state.steps import Step, Steps, step
from abdsl.packs.catalog import Catalog
from abdsl.syntax import nodes as n

Most = Callable[[State, Player, str], int]
"""How much of an item a player can part with."""


class Basket:
    """The items of one line. Their amounts are all worked out before any of them moves."""

    def __init__(self, node: n.Node, shares: tuple[n.Share, ...], catalog: Catalog) -> None:
        self.node = node
        takes = isinstance(node, n.Transfer) and node.verb == "take"
        self._welcome = takes or isinstance(node, n.Gain | n.Advance)
        self._lines = [
            [
                _Line(each, catalog)
                for each in (share.options if isinstance(share, n.Either) else [share])
            ]
            for share in shares
            if not isinstance(share, n.NamedCard)
        ]
        plain = [line[0].plain for line in self._lines if len(line) == 1 and line[0].plain]
        self.plain: list[tuple[str, int]] | None = plain if len(plain) == len(shares) else None
        """Its items and amounts, if they are the same every time."""
        self._names_no_good = any(all(each.is_nothing for each in line) for line in self._lines)
        """Whether it asks for goods with a tag that no good has."""
        self._any_of: tuple[tuple[str, ...], int] | None = None
        """The goods to pick from and how many, if it is no more than that, as `2 goods` is."""
        match shares:
            case [n.Quantity(item=item, amount=n.Number(value=amount))] if item.name.key == "good":
                self._any_of = keys_of(item, catalog), amount

    def contents(self, s: State, c: Context, p: Player) -> tuple[Steps, list[Need]]:
        """What leaves no choice, and what must be picked. `all` is all that `p` has."""
        fixed: list[Step] = []
        needs = []
        for line in self._lines:
            if len(line) > 1:
                if (either := self._either(line, s, c, p)).options:
                    needs.append(either)
                continue
            options = line[0].options(s, c, p)
            if len(options) < 2 or line[0].amount is None:
                fixed.extend(options)
            elif options[0].number:
                needs.append(Need(_one_of_each(options), options[0].number))
        return tuple(fixed), needs

    def _either(self, alternatives: list["_Line"], s: State, c: Context, p: Player) -> Need:
        """A pick names the item only, so an item that fits two alternatives means the better.

        Of two with equal amounts, that is the one with more kinds to go on with.
        """
        ways: dict[str, tuple[tuple[int, int], Step, Need | None]] = {}
        for alternative in alternatives:
            options = alternative.options(s, c, p)
            one_by_one = len(options) > 1 and alternative.amount is not None
            singles = _one_of_each(options)
            for option, single in zip(options, singles, strict=True):
                worth = (option.number if self._welcome else -option.number, len(options))
                if option.key in ways and ways[option.key][0] >= worth:
                    continue
                if one_by_one and option.number > 1:
                    ways[option.key] = worth, single, Need(singles, option.number - 1)
                else:
                    ways[option.key] = worth, option, None
        more = {item: need for item, (_, _, need) in ways.items() if need}
        return Need(tuple(first for _, first, _ in ways.values()), 1, more)

    def affordable(self, s: State, c: Context) -> bool:
        """Whether "you" can pay all of it."""
        p = s.players[c.seat]
        if self.plain is not None and len(self.plain) == 1:
            return items.payable(s, p, self.plain[0][0]) >= self.plain[0][1]
        if self._names_no_good:
            return False
        if self._any_of is not None:
            goods, amount = self._any_of
            return sum([held for good, held in p.goods.items() if good in goods]) >= amount
        fixed, needs = self.contents(s, c, p)
        return can_meet(s, self.node, tuple(needs), _supply(s, p, items.payable, fixed, needs))

    def take(self, s: State, c: Context, p: Player, most: Most, then: Then) -> None:
        """Have "you" settle which of `p`'s items go, as many as there are, and go on with them."""
        fixed, wanted = self.contents(s, c, p)
        if not wanted:
            then(s, c, fixed)
            return
        supply = {item: max(k, 0) for item, k in _supply(s, p, most, fixed, wanted).items()}
        needs = tuple(wanted)
        if not can_meet(s, self.node, needs, supply):
            needs = self._cut_down(s, wanted, supply)
        question = PickItems(c.seat, self.node, needs, supply, fixed, c, then)
        question.put(s, in_order=isinstance(self.node, n.Advance))

    def _cut_down(self, s: State, wanted: list[Need], supply: dict[str, int]) -> tuple[Need, ...]:
        needs: tuple[Need, ...] = ()
        for need in wanted:
            there = (step("item", o.key, min(o.number, supply[o.key])) for o in need.options)
            options = tuple(option for option in there if option.number)
            picks = min(need.picks, sum(supply[option.key] for option in options))
            while picks and not can_meet(s, self.node, (*needs, Need(options, picks)), supply):
                picks -= 1
            more = {}
            for option in (option for option in options if option.key in need.more):
                left = {**supply, option.key: supply[option.key] - 1}
                for rest in self._cut_down(s, [need.more[option.key]], left):
                    more[option.key] = rest
            if picks and not can_meet(s, self.node, (*needs, Need(options, picks, more)), supply):
                more = {}  # the needs before this one have taken what was left
            needs += (Need(options, picks, more),) if picks else ()
        return needs


class _Line:
    def __init__(self, quantity: n.Quantity, catalog: Catalog) -> None:
        key, amount = quantity.item.name.key, quantity.amount
        self.keys = None if key == "that" else keys_of(quantity.item, catalog)
        self.amount = optional(amount, catalog)
        self.is_nothing = self.keys == () and amount is not None
        self.plain = None
        if key not in ("good", "that") and isinstance(amount, n.Number):
            self.plain = (key, max(amount.value, 0))

    def options(self, s: State, c: Context, p: Player) -> Steps:
        keys = (c.that_item,) * bool(c.that_item) if self.keys is None else self.keys
        if self.amount is None:
            return tuple([step("item", key, max(items.spare(s, p, key), 0)) for key in keys])
        return _so_many_of_each(keys, max(self.amount(s, c), 0))


@lru_cache(maxsize=1024)
def _so_many_of_each(keys: tuple[str, ...], amount: int) -> Steps:
    return tuple(Step("item", key, amount) for key in keys)


@lru_cache(maxsize=1024)
def _one_of_each(options: Steps) -> Steps:
    return tuple(Step("item", option.key, 1) for option in options)


def _supply(s: State, p: Player, most: Most, fixed: Steps, needs: list[Need]) -> dict[str, int]:
    named = sum([need.options for need in needs], fixed)
    supply = {each.key: most(s, p, each.key) for each in named}
    for each in fixed:
        supply[each.key] -= each.number
    return supply


def amounts_of(picked: Steps) -> Iterator[tuple[str, int]]:
    """The items that some `item` steps name, and how many."""
    return ((each.key, each.number) for each in picked)


def cost(node: n.Choice | n.May | n.Action, catalog: Catalog) -> tuple[Value, tuple[Op, ...]]:
    """Whether "you" can pay a line's costs, and the effect that pays them, if it has any."""
    if not node.costs:
        return (lambda s, c: True), ()
    basket = Basket(node, node.costs, catalog)
    plain = basket.plain

    def hand_in(s: State, c: Context, picked: Steps) -> None:
        items.spend(s, s.players[c.seat], amounts_of(picked))

    def pay(s: State, c: Context) -> None:
        if plain is None:
            basket.take(s, c, s.players[c.seat], items.payable, hand_in)
        else:
            items.spend(s, s.players[c.seat], plain)

    return basket.affordable, (pay,)
