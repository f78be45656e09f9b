"""Playing the forks of a plan, and adding up what they show."""

from collections import defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from math import inf, sqrt

from abdsl.playtest.balance.forks import Fork, fork_games
from abdsl.playtest.balance.plan import Plan
from abdsl.playtest.batches import Workers
from abdsl.playtest.statistics import LEVEL, Mean, t_quantile

FEWEST_GAMES = 5
"""Fewer can agree by accident, and then show no error at all."""
_FORKS_IN_A_BATCH = 100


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

    def interval(self, level: float = LEVEL) -> tuple[float, float]:
        """Student's interval, from how far the mean moves when each group is left out.

        Large groups carry most of the weight, so unequal groups count as fewer than they are.
        """
        if self.groups < FEWEST_GAMES:
            return -inf, inf
        mean, shifts, weight = self.mean, 0.0, 0
        for size, sums in self._sums_by_size.items():
            due = mean * size
            squares = max(sums.squares - 2 * due * sums.total + sums.count * due * due, 0)
            shifts += squares / (self.count - size) ** 2
            weight += sums.count * size * size
        freedom = max(self.count**2 / weight - 1, 1)
        reach = t_quantile(freedom, level) * sqrt(shifts * (self.groups - 1) / self.groups)
        return mean - reach, mean + reach


@dataclass(slots=True)
class Evidence:
    """What the forks of one card have shown."""

    gain: Clustered = field(default_factory=Clustered)
    coin: Clustered = field(default_factory=Clustered)
    round: Mean = field(default_factory=Mean)

    def add(self, forks: Sequence[Fork]) -> None:
        """Take in its forks of one game."""
        self.gain.add([fork.gain for fork in forks])
        self.coin.add([fork.coin for fork in forks if fork.coin is not None])
        for fork in forks:
            self.round.add(fork.round)


def gather(
    workers: Workers, plan: Plan, games: int, advance: Callable[[int], None]
) -> dict[str, Evidence]:
    """The evidence on each tested card. `advance` is told of each batch of games that ends."""
    evidence = {key: Evidence() for key in plan.tested}
    size = max(_FORKS_IN_A_BATCH // (2 * len(plan.tested) + 2), 1)
    jobs = ((plan, range(at, min(at + size, games))) for at in range(0, games, size) if evidence)
    for batch in workers.map(fork_games, jobs):
        for game in batch:
            by_card = defaultdict(list)
            for fork in game:
                by_card[fork.key].append(fork)
            for key, forks in by_card.items():
                evidence[key].add(forks)
        advance(len(batch))
    return evidence
