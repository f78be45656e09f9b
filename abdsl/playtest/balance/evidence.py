"""Adding up what forks show."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from math import inf, sqrt

from abdsl.playtest.balance.forks import Fork
from abdsl.playtest.balance.usage import HARDLY
from abdsl.playtest.statistics import LEVEL, Mean, t_quantile

FEWEST_GAMES = 5
"""Fewer can agree by accident, and then show no error at all."""


@dataclass(slots=True)
class Clustered:
    """A mean of values that come in groups. Forks of one game share luck, so count as one."""

    groups: int = 0
    count: int = 0
    total: float = 0
    _sums_by_size: dict[int, Mean] = field(default_factory=dict)

    def add(self, values: Sequence[float]) -> None:
        """Take in one group."""
        if values:
            self._sums_by_size.setdefault(len(values), Mean()).add(sum(values))
            self.groups += 1
            self.count += len(values)
            self.total += sum(values)

    @property
    def mean(self) -> float:
        """The mean of all values, or 0 of none."""
        return self.total / self.count if self.count else 0.0

    @property
    def error(self) -> float:
        """The standard error, from how far the mean moves when each group is left out."""
        if self.groups < FEWEST_GAMES:
            return inf
        mean, shifts = self.mean, 0.0
        for size, sums in self._sums_by_size.items():
            due = mean * size
            squares = max(sums.squares - 2 * due * sums.total + sums.count * due * due, 0)
            shifts += squares / (self.count - size) ** 2
        return sqrt(shifts * (self.groups - 1) / self.groups)

    def reach(self, level: float = LEVEL) -> float:
        """How far Student's interval goes on each side.

        Large groups carry most of the weight, so unequal groups count as fewer than they are.
        """
        if self.groups < FEWEST_GAMES:
            return inf
        weight = sum(sums.count * size * size for size, sums in self._sums_by_size.items())
        return t_quantile(max(self.count**2 / weight - 1, 1), level) * self.error

    def interval(self, level: float = LEVEL) -> tuple[float, float]:
        """Student's interval for the mean."""
        return self.mean - self.reach(level), self.mean + self.reach(level)


@dataclass(slots=True)
class Evidence:
    """What the forks of one entry have shown."""

    gain: Clustered = field(default_factory=Clustered)
    round: Mean = field(default_factory=Mean)
    coin: Mean = field(default_factory=Mean)
    """What the bots took a coin to be worth when it was tried."""
    uses: list[int] = field(default_factory=list)
    used_in: list[int] = field(default_factory=list)
    """For each watched ability: its uses in all, and the forks in which it had any."""

    def add(self, forks: Sequence[Fork]) -> None:
        """Take in its forks of one game."""
        self.gain.add([fork.gain for fork in forks])
        for fork in forks:
            self.round.add(fork.round)
            self.coin.add(fork.coin)
            if not self.uses:
                self.uses, self.used_in = [0] * len(fork.uses), [0] * len(fork.uses)
            for at, times in enumerate(fork.uses):
                self.uses[at] += times
                self.used_in[at] += times > 0

    @property
    def least_used(self) -> float:
        """The share of forks in which the least used ability came into play."""
        return min(self.used_in) / self.gain.count if self.used_in else 1.0

    @property
    def is_hardly_used(self) -> bool:
        """Whether the bots have left an ability nearly untouched."""
        return self.least_used < HARDLY
