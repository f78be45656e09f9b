"""What a stretch of story is expected to give a party, worked out exactly from the dice.

The party spends no reroll and takes no injury. Where the story depends on the rest of the game,
this takes the plainest case and says that the result is not `exact`: a condition about anything
but the party is false, a special card is still available, a `may` is declined, and a later
question is answered with its safest free choice.
"""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import NamedTuple

from abdsl.packs.catalog import Card, Catalog
from abdsl.syntax import nodes as n
from abdsl.syntax.vocabulary import DIE_FACES

Dice = Mapping[int, Fraction]
"""The chance of each total of lanterns."""

_FACE = Fraction(1, len(DIE_FACES))
_DEEPEST = 60


class Point(NamedTuple):
    """How an exploration stands: its gained lanterns, its outcome so far, and if it has ended."""

    bonus: int = 0
    success: bool = False
    over: bool = False


@dataclass(slots=True)
class Prospect:
    """The expected change in each item, and the chance of each way that things can then stand."""

    ends: defaultdict[Point, Fraction] = field(default_factory=lambda: defaultdict(Fraction))
    items: defaultdict[str, Fraction] = field(default_factory=lambda: defaultdict(Fraction))
    exact: bool = True
    first_test: tuple[n.Test, int] | None = None
    """With the lanterns that were gained before it."""
    settles: bool = False
    """Whether any way leads to a test, `succeed` or `fail`."""
    memories: frozenset[tuple[str, bool]] = frozenset()
    """The key of each flag that some way changes, and whether it is forgotten there."""

    @classmethod
    def certain(cls, point: Point, exact: bool = True) -> "Prospect":
        """Nothing more happens."""
        prospect = cls(exact=exact)
        prospect.ends[point] += 1
        return prospect

    @property
    def success(self) -> Fraction:
        """The chance that it ends as a success."""
        return sum((chance for point, chance in self.ends.items() if point.success), Fraction())

    def include(self, other: "Prospect", chance: Fraction) -> None:
        """Add in something that happens with that chance."""
        for point, share in other.ends.items():
            self.ends[point] += chance * share
        for item, amount in other.items.items():
            self.items[item] += chance * amount
        self.exact &= other.exact
        self.first_test = self.first_test or other.first_test
        self.settles |= other.settles
        self.memories |= other.memories


def dice_of(catalog: Catalog, party: Iterable[Card]) -> Dice:
    """The lanterns that a party rolls."""
    totals: Dice = {0: Fraction(1)}
    for villager in party:
        wider: defaultdict[int, Fraction] = defaultdict(Fraction)
        for lanterns in catalog.lanterns_by_face(villager):
            for total, chance in totals.items():
                wider[total + lanterns] += chance * _FACE
        totals = wider
    return totals


class Forecaster:
    """Works out prospects for one party."""

    def __init__(self, catalog: Catalog, party: Sequence[Card], dice: Dice) -> None:
        self._catalog = catalog
        self._party = party
        self._dice = dice
        self._known: dict[tuple[str, Point, tuple[int | None, ...]], Prospect] = {}
        self._arguments: tuple[int | None, ...] = ()
        self._depth = 0

    def choice(self, choice: n.Choice, at: Point, afterwards: n.Block = ()) -> Prospect:
        """The prospect of paying for a choice, of its block, and of the lines that follow."""
        return self.block((n.Lose(choice.span, choice.costs), *choice.body, *afterwards), at)

    def block(self, lines: n.Block, at: Point) -> Prospect:
        """The prospect of running some lines."""
        so_far = Prospect.certain(at, exact=self._depth < _DEEPEST)
        self._depth += 1
        for line in lines if so_far.exact else ():
            ends, so_far.ends = so_far.ends, defaultdict(Fraction)
            for point, chance in ends.items():
                so_far.include(
                    Prospect.certain(point) if point.over else self._line(line, point), chance
                )
        self._depth -= 1
        return so_far

    def _line(self, line: n.Effect, at: Point) -> Prospect:
        match line:
            case n.Prose() | n.Nothing():
                return Prospect.certain(at)
            case n.Remember():
                memories = frozenset({(line.flag.key, line.forget)})
                return replace(Prospect.certain(at), memories=memories)
            case n.Gain() | n.Lose():
                return self._items(line.items, 1 if isinstance(line, n.Gain) else -1, at)
            case n.Settle():
                end = Point(at.bonus, line.success, over=True)
                return replace(Prospect.certain(end), settles=True)
            case n.If():
                return self._branch(line, at)
            case n.Roll():
                cases = ((case.body, _FACE * (case.high - case.low + 1), at) for case in line.cases)
                return self._one_of(cases)
            case n.Test():
                return self._test(line, at)
            case n.Question():
                free = (c for c in line.choices if not c.costs and c.condition is None)
                prospects = (self.choice(choice, at) for choice in free)
                safest = max(prospects, key=lambda each: each.success, default=Prospect.certain(at))
                exact = safest.exact and len(line.choices) == 1
                return replace(safest, exact=exact, first_test=None)
            case n.Do():
                return self._passage(line.effect.key, at, tuple(map(self._amount, line.arguments)))
            case n.Goto():
                there = self._passage(line.paragraph.key, at, ())
                ended = replace(there, ends=defaultdict(Fraction), first_test=None)
                for point, chance in there.ends.items():
                    ended.ends[point._replace(over=True)] += chance
                return ended
            case _:
                return Prospect.certain(at, exact=False)

    def _one_of(self, ways: Iterable[tuple[n.Block, Fraction, Point]]) -> Prospect:
        prospect = Prospect()
        for lines, chance, at in ways:
            if chance:
                prospect.include(self.block(lines, at), chance)
        return prospect

    def _test(self, test: n.Test, at: Point) -> Prospect:
        chances: defaultdict[int | None, Fraction] = defaultdict(Fraction)
        for total, chance in self._dice.items():
            reached = (tier.lanterns for tier in test.tiers if tier.lanterns <= total + at.bonus)
            chances[max(reached, default=None)] += chance
        first = test.success.body if test.success else ()
        ways = [
            (first + t.body, chances[t.lanterns], at._replace(success=True)) for t in test.tiers
        ]
        failure = (
            test.failure.body if test.failure else (),
            chances[None],
            at._replace(success=False),
        )
        prospect = self._one_of([*ways, failure])
        prospect.first_test, prospect.settles = (test, at.bonus), True
        return prospect

    def _passage(self, key: str, at: Point, arguments: tuple[int | None, ...]) -> Prospect:
        passage = self._catalog.paragraphs.get(key) or self._catalog.effects.get(key)
        if (key, at, arguments) not in self._known:
            self._known[key, at, arguments] = Prospect.certain(at, exact=False)  # for a loop
            if passage is not None:
                outer, self._arguments = self._arguments, arguments
                self._known[key, at, arguments] = self.block(passage.body, at)
                self._arguments = outer
        return self._known[key, at, arguments]

    def _branch(self, line: n.If, at: Point) -> Prospect:
        body: n.Block = ()
        exact = True
        for branch in line.branches:
            holds = True if branch.condition is None else self._holds(branch.condition)
            exact &= holds is not None
            if holds or isinstance(branch.condition, n.Available):
                body = branch.body
                break
        prospect = self.block(body, at)
        prospect.exact &= exact
        return prospect

    def _holds(self, condition: n.Expr) -> bool | None:
        if isinstance(condition, n.Has) and condition.how != "most":
            count = self._amount(condition.count)
            return None if count is None else (count > 0) == (condition.how == "any")
        return None

    def _amount(self, amount: n.Expr | None) -> int | None:
        match amount:
            case n.Number():
                return amount.value
            case n.Parameter() if amount.index < len(self._arguments):
                return self._arguments[amount.index]
            case n.Selector(area="sent", tokens=()) if self._party:
                return sum(villager.matches(amount) for villager in self._party)
            case n.Per() if amount.every:
                each, count = self._amount(amount.amount), self._amount(amount.count)
                return None if each is None or count is None else each * (count // amount.every)
        return None

    def _items(self, shares: tuple[n.Share, ...], sign: int, at: Point) -> Prospect:
        prospect = Prospect()
        for share in shares:
            if isinstance(share, n.NamedCard):
                prospect.items[share.card.key] += 1
                continue
            quantity = share.options[0] if isinstance(share, n.Either) else share
            amount, item = self._amount(quantity.amount), quantity.item.name.key
            prospect.exact &= amount is not None and quantity is share and item != "reroll"
            change = sign * max(amount or 0, 0)
            if item == "lantern":
                at = at._replace(bonus=max(at.bonus + change, 0))
            elif item != "reroll":
                prospect.items[item] += change
        prospect.ends[at] += 1
        return prospect
