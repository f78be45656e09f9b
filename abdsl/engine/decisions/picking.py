"""Questions answered with `pick`. They are asked only where there is more than one way."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping
from dataclasses import dataclass
from itertools import combinations, product
from types import MappingProxyType
from typing import NamedTuple

from abdsl.diagnostics import limits
from abdsl.engine.state.pieces import Zone
from abdsl.engine.state.position import NOWHERE, Context, Question, State
from abdsl.engine.state.steps import Step, Steps
from abdsl.syntax import nodes as n

Then = Callable[[State, Context, Steps], None]
"""What to do with the things picked."""


class Pointed(NamedTuple):
    """A card that can be picked, and where it lies. One that is face down has its deck's key."""

    key: str
    zone: Zone
    seat: int
    place: int
    row: str


class Option(NamedTuple):
    """Something that can be picked `copies` times. Options with equal `likeness` count as one."""

    step: Step
    likeness: Hashable
    copies: int = 1
    card: Pointed | None = None


@dataclass(frozen=True, slots=True)
class Pick(Question):
    """Pick `count` of some cards, goods on cards, or rivals, for the effect `node`."""

    kind = "pick"
    verbs = ("pick",)
    can_wait = False

    seat: int
    node: n.Node
    options: tuple[Option, ...]
    count: int
    context: Context
    then: Then
    among_secrets: bool = False

    @property
    def secret(self) -> bool:
        return self.among_secrets

    def steps(self, s: State, draft: Steps) -> Steps:
        if len(draft) == self.count:
            return ()
        return tuple(each.step for each in self.options if draft.count(each.step) < each.copies)

    def count_after(self, draft: Steps) -> int:
        """How many picks the answer has, however it begins."""
        return self.count

    def answer(self, s: State, draft: Steps) -> None:
        self.then(s, self.context, draft)


def pick(
    s: State,
    context: Context,
    node: n.Node,
    options: list[Option],
    count: int,
    then: Then,
    chooser: int = NOWHERE,
    secret: bool = False,
) -> None:
    """Have "you" pick `count` of the options, or all if there are no more, and go on with them."""
    there_are = sum(option.copies for option in options)
    count = min(count, there_are)
    if count <= 0:
        return
    if count < there_are and len({option.likeness for option in options}) > 1:
        _check_count(s, count, node)
        seat = context.seat if chooser == NOWHERE else chooser
        s.ask(Pick(seat, node, tuple(options), count, context, then, secret))
        return
    s.fuel -= count
    if s.fuel < 0:
        raise s.out_of_fuel(node.span)
    picked: list[Step] = []
    for option in options:
        picked += [option.step] * min(option.copies, count - len(picked))
    then(s, context, tuple(picked))


class Need(NamedTuple):
    """Some picks among `item` steps. With more than one pick, each step is for one item."""

    options: Steps
    picks: int
    more: Mapping[str, "Need"] = MappingProxyType({})
    """What else must be picked after an item, as after the first good of `3 goods or 5 coins`."""


Supply = Mapping[str, int] | None
"""How much of each item there is to pick from; `None` when there is no end to it."""


@dataclass(frozen=True, slots=True)
class PickItems(Question):
    """Pick all the items of one effect: `2 goods`, `1 rope or 1 paper`."""

    kind = "pick"
    verbs = ("pick",)
    can_wait = False

    seat: int
    node: n.Node
    needs: tuple[Need, ...]
    supply: Supply
    fixed: Steps
    """The items of the effect that leave no choice. They are not in `supply`."""
    context: Context
    then: Then

    @property
    def count(self) -> int:
        """How many picks the answer has, leaving out any `more`."""
        return sum(need.picks for need in self.needs)

    def steps(self, s: State, draft: Steps) -> Steps:
        needs = _after(self.needs, draft)
        if not needs or self.supply is None:
            return needs[0].options if needs else ()
        supply = _without(self.supply, draft)
        return tuple(
            option
            for option in needs[0].options
            if can_meet(s, self.node, _after(needs, (option,)), _without(supply, (option,)))
        )

    def count_after(self, draft: Steps) -> int:
        """How many picks an answer that begins with `draft` has, at the least."""
        return len(draft) + sum(need.picks for need in _after(self.needs, draft))

    def answer(self, s: State, draft: Steps) -> None:
        self.then(s, self.context, self.fixed + draft)

    def put(self, s: State, in_order: bool = False) -> None:
        """Ask, or answer at once if there is one way only. Order counts only if `in_order`."""
        more = sum(max((m.picks for m in need.more.values()), default=0) for need in self.needs)
        _check_count(s, self.count + more, self.node)
        first, last = self._completed(s, 0), self._completed(s, -1)
        alike = first == last or (not in_order and Counter(first) == Counter(last))
        if alike and not self._can_differ(s, first):
            self.answer(s, first)
        else:
            s.ask(self)

    def _can_differ(self, s: State, answer: Steps) -> bool:
        """Whether some other answer has less of an item than this one."""
        if self.supply is None:
            return any(len(need.options) > 1 for need in self.needs)
        left = _without(self.supply, answer)
        return any(
            can_meet(s, self.node, self.needs, {**self.supply, item: there - left[item] - 1})
            for item, there in self.supply.items()
        )

    def _completed(self, s: State, index: int) -> Steps:
        draft: Steps = ()
        while steps := self.steps(s, draft):
            draft += (steps[index],)
        return draft


def can_meet(s: State, node: n.Node, needs: tuple[Need, ...], supply: Mapping[str, int]) -> bool:
    """Whether `supply` is enough for all the needs at once."""
    if supply and min(supply.values()) < 0:
        return False
    if not needs:
        return True
    if len(needs) == 1 and not _is_fork(need := needs[0]):
        return need.picks <= sum([supply[option.key] for option in need.options])
    forks = [need for need in needs if _is_fork(need)]
    plain = [need for need in needs if not _is_fork(need)]
    # This runs while moves are listed too, so it must not spend the state's own fuel.
    tries = iter(range(limits.STEPS_PER_MOVE))
    for taken in product(*(fork.options for fork in forks)):
        left = _without(supply, taken)
        more = (fork.more.get(each.key) for fork, each in zip(forks, taken, strict=True))
        pools: Counter[frozenset[str]] = Counter()
        for need in (*plain, *filter(None, more)):
            pools[frozenset(option.key for option in need.options)] += need.picks
        # Hall's theorem: the pools can be filled if no group of them wants more than its items.
        for group in _groups(list(pools)):
            if next(tries, None) is None:
                raise s.out_of_fuel(node.span)
            there_are = sum(left[item] for item in frozenset[str]().union(*group))
            if sum(pools[pool] for pool in group) > there_are or min(left.values(), default=0) < 0:
                break
        else:
            return True
    return False


def _is_fork(need: Need) -> bool:
    """Whether its options differ in how much they take."""
    return bool(need.more) or any(option.number != 1 for option in need.options)


def _groups(pools: list[frozenset[str]]) -> Iterator[tuple[frozenset[str], ...]]:
    for size in range(len(pools) + 1):
        yield from combinations(pools, size)


def _after(needs: tuple[Need, ...], draft: Steps) -> tuple[Need, ...]:
    """What is still needed after the picks of `draft`."""
    while needs and draft:
        need, needs = needs[0], needs[1:]
        if len(draft) < need.picks:
            return (Need(need.options, need.picks - len(draft)), *needs)
        if more := need.more.get(draft[0].key):
            needs = (more, *needs)
        draft = draft[need.picks :]
    return needs


def _without(supply: Mapping[str, int], taken: Steps) -> dict[str, int]:
    left = dict(supply)
    for each in taken:
        left[each.key] -= each.number
    return left


def _check_count(s: State, count: int, node: n.Node) -> None:
    if count > limits.PICKS_AT_ONCE:
        message = f"this is past the limit of {limits.PICKS_AT_ONCE:,} things to pick at once"
        raise s.past_limit(message, node.span)
