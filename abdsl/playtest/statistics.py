"""Means and proportions, with their intervals."""

from dataclasses import dataclass
from math import inf, sqrt
from statistics import NormalDist

LEVEL = 0.95


@dataclass(slots=True)
class Mean:
    """A running mean. Sums of whole numbers are exact, so the order of adding cannot matter."""

    count: int = 0
    total: float = 0
    squares: float = 0

    def add(self, value: float) -> None:
        """Take in one more value."""
        self.count += 1
        self.total += value
        self.squares += value * value

    def merge(self, other: "Mean") -> None:
        """Take in all the values of another."""
        self.count += other.count
        self.total += other.total
        self.squares += other.squares

    @property
    def mean(self) -> float:
        """The mean, or 0 of nothing."""
        return self.total / self.count if self.count else 0.0

    @property
    def error(self) -> float:
        """The standard error of the mean; infinite with fewer than two values."""
        if self.count < 2:
            return inf
        spread = max(self.count * self.squares - self.total**2, 0)
        return sqrt(spread / (self.count - 1)) / self.count

    def interval(self, level: float = LEVEL) -> tuple[float, float]:
        """Student's interval for the mean."""
        reach = inf if self.count < 2 else t_quantile(self.count - 1, level) * self.error
        return self.mean - reach, self.mean + reach


def t_quantile(freedom: float, level: float = LEVEL) -> float:
    """How many standard errors a two-sided interval reaches."""
    from scipy.special import stdtrit

    return float(stdtrit(freedom, (1 + level) / 2))


def wilson(successes: float, trials: int, level: float = LEVEL) -> tuple[float, float]:
    """Wilson's interval for a proportion, which stays honest near 0 and 1."""
    if not trials:
        return 0.0, 1.0
    z, share = NormalDist().inv_cdf((1 + level) / 2), successes / trials
    centre = share + z * z / (2 * trials)
    reach = z * sqrt(share * (1 - share) / trials + (z / (2 * trials)) ** 2)
    scale = 1 + z * z / trials
    low, high = (centre - reach) / scale, (centre + reach) / scale
    return max(min(low, share), 0.0), min(max(high, share), 1.0)
