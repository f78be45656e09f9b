"""What some cards are worth together to one village, and what they make other things worth.

This is how the greedy bot follows a plan of several steps without searching. A prize that takes
four candles makes each candle worth a quarter of it, for as long as four can still be had. A thing
that buys a prize is priced by that prize, and so on back along a chain.
"""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from math import inf
from types import MappingProxyType
from typing import NamedTuple

from abdsl.bots.valuation import typical_village
from abdsl.bots.valuation.ability_values import AbilityValues, Assumptions
from abdsl.bots.valuation.appraisals import Appraisals, Case
from abdsl.bots.valuation.counts import OVER, Counted, Inputs, Thing, Ties, gives_beds
from abdsl.bots.valuation.memo import lazy
from abdsl.bots.valuation.typical_values import OWN_USE
from abdsl.syntax import nodes as n

_LONGEST_CHAIN = 3
_FAR = 40
_EACH_STEP, _MANY_STEPS = 0.95, 0.7
"""What a prize keeps of its worth for each step that is still missing, and at the least."""
_OUT_OF_REACH = 0.05
_TOGETHER = 0.7
_NONE: Mapping[str, float] = MappingProxyType({})


class Slope(NamedTuple):
    """What a thing is worth because of some abilities."""

    up: float
    """One more."""
    down: float
    """The last one."""
    room: float = inf
    """How many more are of use."""


class Standing(NamedTuple):
    """How a village stands in all that some cards care about."""

    counts: tuple[int, ...]
    held: tuple[tuple[str, int], ...] = ()
    """The resources that they give, spend or count."""
    used: tuple[tuple[int, int], ...] = ()
    """How often limited abilities have run in their period, by `id`."""
    spare_beds: int = 0


class Assessment:
    """The abilities of some cards, in one round and one standing."""

    def __init__(self, appraisals: Appraisals, cards: Sequence[Ties], standing: Standing) -> None:
        self._appraisals, self._spare_beds = appraisals, standing.spare_beds
        self._now = appraisals.typical(appraisals.round)
        self._cards = cards
        self._abilities = tuple(ability for card in cards for ability in card.abilities)
        self._inputs = tuple(inputs for card in cards for inputs in card.inputs)
        appraisals.lines.update((id(ability), ability) for ability in self._abilities)
        self.counts = [count for card in cards for count in card.counts]
        ids = (id(count.node) for count in self.counts)
        self._known: dict[int, float] = dict(zip(ids, standing.counts, strict=True))
        self._held, self._used = dict(standing.held), dict(standing.used)
        self._spent: Counter[str] = Counter()

    def _case(
        self,
        line: n.Ability,
        inputs: Inputs,
        known: Mapping[int, float],
        prices: Mapping[str, float] = _NONE,
        supplied: Mapping[str, float] = _NONE,
    ) -> Case:
        return (
            id(line),
            tuple([(key, known[key]) for key in inputs.counts]),
            tuple([(key, round(prices[key], 1)) for key in inputs.items if key in prices]),
            tuple([(key, round(supplied[key], 1)) for key in inputs.items if key in supplied]),
            self._used.get(id(line), 0),
            self._spare_beds if gives_beds(line) else 0,
        )

    @lazy
    def _runs(self) -> list[float]:
        typical, last = self._appraisals.typical, self._now.prices.last
        values = AbilityValues(typical, self._appraisals.round, Assumptions(used=self._used))
        return [
            sum(runs for _, runs in values.schedule(ability, last))
            if isinstance(ability, n.Trigger | n.Action) and not self._is_over(ability)
            else 0
            for ability in self._abilities
        ]

    def _is_over(self, ability: n.Ability) -> bool:
        return self._used.get(id(ability)) == OVER

    @lazy
    def _supply(self) -> defaultdict[str, float]:
        """How many more of each resource the cards themselves can give."""
        supply: defaultdict[str, float] = defaultdict(float)
        gives = (given for card in self._cards for given in card.gives)
        for given, runs in zip(gives, self._runs, strict=True):
            for key, amount in given.items():
                supply[key] += amount * runs
        return supply

    def _reach(self, key: str) -> float:
        """How many more of a resource can be hoped for."""
        return self._supply[key] + (self._now.left + 1) * (key in self._now.content.found)

    @lazy
    def slopes(self) -> dict[Thing, Slope]:
        """What one more of each thing is worth, by what it scores or by what it buys."""
        slopes, earlier = dict(self._counted), dict[str, float]()
        for _ in range(_LONGEST_CHAIN if self._held else 0):
            prices = {key: slope.up for key, slope in slopes.items() if isinstance(key, str)}
            bought = self._bought(prices)
            if bought == earlier:
                break
            earlier = bought
            for key, price in bought.items():
                up, down, room = self._counted.get(key, Slope(0, 0, 0))
                lacking = max(self._spent[key] - self._held.get(key, 0), 0)
                slopes[key] = Slope(
                    max(up, price) if lacking else up,
                    max(down, price) if self._held.get(key, 0) <= self._spent[key] else down,
                    lacking + room,
                )
        return slopes

    def _bought(self, prices: Mapping[str, float]) -> dict[str, float]:
        """The best that each resource buys at these prices. It notes how many would be spent."""
        bought: dict[str, float] = {}
        self._spent = Counter()
        for line, inputs, runs in zip(self._abilities, self._inputs, self._runs, strict=True):
            case = runs and inputs.items and self._case(line, inputs, self._known, prices)
            for key, amount, each in self._appraisals.purchases[case] if case else ():
                if each > 0 and self._held.get(key, 0) + self._reach(key) >= amount:
                    bought[key] = max(bought.get(key, 0), each * OWN_USE)
                    self._spent[key] += round(amount * max(runs, 1))
        return bought

    @lazy
    def _counted(self) -> dict[Thing, Slope]:
        groups: dict[tuple[Thing, ...], list[Counted]] = {}
        for count in self.counts:
            if not (isinstance(count.node, n.Measure) and count.node.what == "chapter"):
                groups.setdefault(count.things, []).append(count)
        slopes: dict[Thing, Slope] = {}
        for things, counts in groups.items():
            slope = self._slope(counts, len(groups))
            for thing in things if slope.up or slope.down else ():
                other = slopes.get(thing)
                both = other and Slope(slope.up + other.up, slope.down + other.down)
                slopes[thing] = both or slope
        return slopes

    def _slope(self, counts: list[Counted], groups: int) -> Slope:
        """The best gain for each step, over any number of steps that are within reach."""
        own = {id(count.node) for count in counts}
        cards = [card for card in self._cards if any(id(x.node) in own for x in card.counts)]
        lines = [
            (line, inputs)
            for line, inputs in zip(self._abilities, self._inputs, strict=True)
            if not (own.isdisjoint(inputs.counts) or self._is_over(line))
        ]
        worths = self._appraisals.worths

        def worth(more: float, others: float = 0) -> float:
            known = {
                key: self._known[key] + (more if key in own else others)
                for _, inputs in lines
                for key in inputs.counts
            }
            return sum([worths[self._case(*each, known)] for each in lines])

        node, thing, base = counts[0].node, counts[0].things[0], worth(0)
        thresholds = {number for card in cards for number in card.thresholds}
        if not thresholds:
            return Slope(step := worth(1) - base, step)
        now, left = int(self._known[id(node)]), self._now.left
        if isinstance(thing, str) and thing in self._held:
            reach = self._reach(thing)
        else:
            growth = 2 if thing == "coin" else typical_village.growth(node, self._now.content)
            reach = 1 + (left + 0.5) * (3 * growth + 0.5)
        steps = sorted({1, 2, *(number - now for number in thresholds if number > now)})[:8]
        gains, up = {k: worth(k) - base for k in steps}, 0.0
        for k, gain in gains.items():
            if groups > 1:  # a set, or a condition of several parts, pays once all have risen
                gain = max(gain, (worth(k, _FAR) - worth(0, _FAR)) * _TOGETHER / groups, key=abs)
            near = max(_EACH_STEP ** (k - 1), _MANY_STEPS) if gain > 0 else 0.6 ** (k - 1)
            up = max(up, gain / k * near * (1 if k <= max(reach, 1) else _OUT_OF_REACH), key=abs)
        most = worth(steps[-1] + _FAR) - base
        room = next((k for k, gain in gains.items() if 0 < most <= gain * 1.02), inf)
        return Slope(up, max(base - worth(-1), up * (now > 0), key=abs), room)

    @lazy
    def worth(self) -> float:
        """The worth of all the abilities that are still to run."""
        return sum(self.each)

    @lazy
    def each(self) -> list[float]:
        """The worth of each card's abilities."""
        worths = iter(self._with_resources() if self._held else self._plainly())
        return [sum([next(worths) for _ in card.abilities]) for card in self._cards]

    def _plainly(
        self, prices: Mapping[str, float] = _NONE, supplied: Mapping[str, float] = _NONE
    ) -> list[float]:
        worths, known = self._appraisals.worths, self._known
        return [
            0.0
            if self._is_over(line)
            else worths[self._case(line, inputs, known, prices, supplied)]
            for line, inputs in zip(self._abilities, self._inputs, strict=True)
        ]

    def _with_resources(self) -> list[float]:
        """A source counts as far as its gifts have a use, and a use as far as it is fed."""
        slopes = {key: slope for key in self._held if (slope := self.slopes.get(key))}
        supplied = {
            key: min((held + self._reach(key) + 0.3) / max(self._spent[key], 1), 1)
            for key, held in self._held.items()
        }
        prices = {key: slope.up or slope.down for key, slope in slopes.items()}
        worths = self._plainly(prices, supplied)
        wanted = {key: min(x.room / max(self._supply[key], 0.1), 1) for key, x in slopes.items()}
        if any(share < 1 for share in wanted.values()):
            gives = [given for card in self._cards for given in card.gives]
            idle = self._plainly(supplied=supplied)
            for at, given in enumerate(gives):
                share = min((wanted.get(key, 1) for key in given), default=1)
                worths[at] = idle[at] + (worths[at] - idle[at]) * share
        return worths

    @property
    def stored(self) -> float:
        """The worth of the resources that wait to be spent."""
        slopes = self.slopes
        return sum(
            [min(self._held.get(key, 0), k) * slopes[key].down for key, k in self._spent.items()]
        )
