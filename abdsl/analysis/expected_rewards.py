"""What a stretch of story is expected to give a party, worked out exactly from the dice.

The party spends no reroll and takes no injury. Where the story depends on the rest of the game,
this takes the plainest case and says that the result is not `exact`: a condition about anything
but the party is false, a special card is still available, a `may` is declined, and a later
question is answered with its safest free choice. Any other line whose effect depends on the game
is `left_out`.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import NamedTuple

from abdsl.analysis.constants import constant
from abdsl.analysis.dice import Totals
from abdsl.analysis.traits import traits_of
from abdsl.diagnostics.model import Span
from abdsl.packs.catalog import Card, Catalog
from abdsl.syntax import nodes as n
from abdsl.syntax.vocabulary import DIE_FACES

_FACE = Fraction(1, len(DIE_FACES))
_DEEPEST = 60


class Progress(NamedTuple):
    """How an exploration stands: lanterns gained or lost, the outcome, and whether it is over."""

    bonus: int = 0
    success: bool = False
    over: bool = False


@dataclass(slots=True)
class Expectation:
    """The expected change in each item, and the chance of each way that things can then stand."""

    ends: defaultdict[Progress, Fraction] = field(default_factory=lambda: defaultdict(Fraction))
    items: defaultdict[str, Fraction] = field(default_factory=lambda: defaultdict(Fraction))
    exact: bool = True
    first_test: tuple[n.Test, int] | None = None
    """With the lanterns that were gained before it."""
    settles: bool = False
    """Whether any way leads to a test, `succeed` or `fail`."""
    memories: frozenset[tuple[str, bool]] = frozenset()
    """The key of each flag that some way changes, and whether it is forgotten there."""
    left_out: frozenset[Span] = frozenset()
    """Where the lines stand that some way runs, and that are not counted."""

    @classmethod
    def certain(cls, point: Progress, exact: bool = True) -> "Expectation":
        """Nothing more happens."""
        expectation = cls(exact=exact)
        expectation.ends[point] += 1
        return expectation

    @property
    def success(self) -> Fraction:
        """The chance that it ends as a success."""
        return sum((chance for point, chance in self.ends.items() if point.success), Fraction())

    def include(self, other: "Expectation", chance: Fraction) -> None:
        """Add in something that happens with that chance."""
        for point, share in other.ends.items():
            self.ends[point] += chance * share
        for item, amount in other.items.items():
            self.items[item] += chance * amount
        self.exact &= other.exact
        self.first_test = self.first_test or other.first_test
        self.settles |= other.settles
        self.memories |= other.memories
        self.left_out |= other.left_out


class RewardCalculator:
    """Works out expectations for one party."""

    def __init__(self, catalog: Catalog, party: Sequence[Card], dice: Totals) -> None:
        self._catalog = catalog
        self._party = party
        self._dice = dice
        self._known: dict[tuple[str, Progress, tuple[int | None, ...]], Expectation] = {}
        self._arguments: tuple[int | None, ...] = ()
        self._named: dict[str, int | None] = {}
        self._depth = 0

    def choice(self, choice: n.Choice, at: Progress, afterwards: n.Block = ()) -> Expectation:
        """The expectation of paying for a choice, of its block, and of the lines that follow."""
        return self.block((n.Lose(choice.span, choice.costs), *choice.body, *afterwards), at)

    def block(self, lines: n.Block, at: Progress) -> Expectation:
        """The expectation of running some lines."""
        so_far = Expectation.certain(at, exact=self._depth < _DEEPEST)
        self._depth += 1
        for line in lines if so_far.exact else ():
            ends, so_far.ends = so_far.ends, defaultdict(Fraction)
            for point, chance in ends.items():
                so_far.include(
                    Expectation.certain(point) if point.over else self._line(line, point), chance
                )
        self._depth -= 1
        return so_far

    def _line(self, line: n.Effect, at: Progress) -> Expectation:
        match line:
            case n.Prose() | n.Nothing():
                return Expectation.certain(at)
            case n.Let():
                self._named[line.name.key] = self._amount(line.amount)
                return Expectation.certain(at)
            case n.Remember():
                memories = frozenset({(line.flag.key, line.forget)})
                return replace(Expectation.certain(at), memories=memories)
            case n.Gain() | n.Lose():
                return self._items(line, at)
            case n.Settle():
                end = Progress(at.bonus, line.success, over=True)
                return replace(Expectation.certain(end), settles=True)
            case n.If():
                return self._branch(line, at)
            case n.Roll():
                cases = ((case.body, _FACE * (case.high - case.low + 1), at) for case in line.cases)
                return self._one_of(cases)
            case n.Test():
                return self._test(line, at)
            case n.Question():
                free = (c for c in line.choices if not c.costs and c.condition is None)
                expectations = (self.choice(choice, at) for choice in free)
                safest = max(
                    expectations, key=lambda each: each.success, default=Expectation.certain(at)
                )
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
                end = at._replace(over=traits_of(line).leaves)
                return replace(Expectation.certain(end, False), left_out=frozenset({line.span}))

    def _one_of(self, ways: Iterable[tuple[n.Block, Fraction, Progress]]) -> Expectation:
        expectation = Expectation()
        for lines, chance, at in ways:
            if chance:
                expectation.include(self.block(lines, at), chance)
        return expectation

    def _test(self, test: n.Test, at: Progress) -> Expectation:
        chances: defaultdict[int | None, Fraction] = defaultdict(Fraction)
        for total, chance in self._dice.items():
            lanterns = max(total + at.bonus, 0)
            reached = (tier.lanterns for tier in test.tiers if tier.lanterns <= lanterns)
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
        expectation = self._one_of([*ways, failure])
        expectation.first_test, expectation.settles = (test, at.bonus), True
        return expectation

    def _passage(self, key: str, at: Progress, arguments: tuple[int | None, ...]) -> Expectation:
        passage = self._catalog.paragraphs.get(key) or self._catalog.effects.get(key)
        if (key, at, arguments) not in self._known:
            self._known[key, at, arguments] = Expectation.certain(at, exact=False)  # for a loop
            if passage is not None:
                outer = self._arguments, self._named
                self._arguments, self._named = arguments, {}
                self._known[key, at, arguments] = self.block(passage.body, at)
                self._arguments, self._named = outer
        return self._known[key, at, arguments]

    def _branch(self, line: n.If, at: Progress) -> Expectation:
        body: n.Block = ()
        exact = True
        for branch in line.branches:
            holds = True if branch.condition is None else self._amount(branch.condition)
            exact &= holds is not None
            if holds or isinstance(branch.condition, n.Available):
                body = branch.body
                break
        expectation = self.block(body, at)
        expectation.exact &= exact
        return expectation

    def _amount(self, amount: n.Expr | None) -> int | None:
        return None if amount is None else constant(amount, self._value_of, self._arguments)

    def _value_of(self, count: n.Expr) -> int | None:
        match count:
            case n.Variable():
                return self._named.get(count.name.key)
            case n.Selector(area="sent", tokens=(), whose=None, filters=filters) if self._party:
                is_printed = all(isinstance(x, n.Without) and not x.token for x in filters)
                return sum(each.matches(count) for each in self._party) if is_printed else None
        return None

    def _items(self, line: n.Gain | n.Lose, at: Progress) -> Expectation:
        expectation, sign = Expectation(), 1 if isinstance(line, n.Gain) else -1
        for share in line.items:
            if isinstance(share, n.NamedCard):
                expectation.items[share.card.key] += 1
                continue
            quantity = share.options[0] if isinstance(share, n.Either) else share
            amount, item = self._amount(quantity.amount), quantity.item.name.key
            expectation.exact &= amount is not None and quantity is share and item != "reroll"
            if amount is None or item == "reroll":
                expectation.left_out |= {line.span}
            if (known := self._catalog.items.get(item)) and known.limit is not None:
                expectation.exact = False
            change = sign * max(amount or 0, 0)
            if item == "lantern":
                at = at._replace(bonus=at.bonus + change)
            elif item != "reroll":
                expectation.items[item] += change
        expectation.ends[at] += 1
        return expectation
