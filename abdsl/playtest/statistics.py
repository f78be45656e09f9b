"""Means and proportions, with their intervals."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from math import exp, inf, lgamma, log, log1p, pi, sqrt
from statistics import NormalDist

LEVEL = 0.95

_MOST_STEPS = 200
_WHOLE = 60
"""A success in parts that any number of players, up to six, can share."""
_AS_GOOD_AS_NORMAL = 100_000
"""Past this many degrees of freedom, one term of correction is exact to eight places."""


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


@dataclass(slots=True)
class Rate:
    """A share of successes among trials that come in groups, such as the games of a campaign."""

    trials: int = 0
    _parts: int = 0
    _squares: tuple[int, int, int] = (0, 0, 0)
    """Over the groups, the sums of: parts squared, parts times trials, and trials squared."""

    def add(self, sharing: Sequence[int]) -> None:
        """Take in a group: for each trial, 0 if it failed, or how many shared its success."""
        self._add(sum(_WHOLE // among for among in sharing if among), len(sharing))

    def add_count(self, successes: int, trials: int) -> None:
        """Take in a group whose successes are all whole."""
        self._add(successes * _WHOLE, trials)

    def _add(self, parts: int, trials: int) -> None:
        self.merge(Rate(trials, parts, (parts * parts, parts * trials, trials * trials)))

    def merge(self, other: "Rate") -> None:
        """Take in all the groups of another."""
        self.trials += other.trials
        self._parts += other._parts
        (a, b, c), (x, y, z) = self._squares, other._squares
        self._squares = (a + x, b + y, c + z)

    @property
    def share(self) -> float:
        """The share of successes, or 0 of nothing."""
        return self._parts / _WHOLE / self.trials if self.trials else 0.0

    def interval(self, level: float = LEVEL) -> tuple[float, float]:
        """Wilson's interval. Trials that go alike within their groups count as fewer."""
        share, (parts, both, trials) = self.share, self._squares
        spread = parts / _WHOLE**2 - 2 * share * both / _WHOLE + share * share * trials
        if 0 < share < 1:
            inflation = max(spread / (self.trials * share * (1 - share)), 1)
        else:  # nothing shows how alike they go, so each group counts as one trial
            inflation = trials / self.trials if self.trials else 1
        worth = self.trials / inflation
        return wilson(share * worth, worth, level)


@lru_cache(maxsize=1024)
def t_quantile(freedom: float, level: float = LEVEL) -> float:
    """How many standard errors a two-sided interval reaches."""
    # Newton's method. The tail is convex, so from the normal quantile it rises to the root.
    reach = NormalDist().inv_cdf((1 + level) / 2)
    if freedom > _AS_GOOD_AS_NORMAL:
        return reach + (reach**3 + reach) / (4 * freedom)
    scale = exp(lgamma((freedom + 1) / 2) - lgamma(freedom / 2)) / sqrt(freedom * pi)
    for _ in range(_MOST_STEPS):
        outside = _beta_share(freedom / (freedom + reach * reach), freedom / 2, 0.5)
        density = scale * (1 + reach * reach / freedom) ** (-(freedom + 1) / 2)
        change = (outside - (1 - level)) / (2 * density)
        reach += change
        if abs(change) <= 1e-11 * reach:
            break
    return reach


def _beta_share(x: float, a: float, b: float) -> float:
    """The regularised incomplete beta function, from its continued fraction (DLMF 8.17.22)."""
    if not 0 < x < 1:
        return float(x >= 1)
    if x > (a + 1) / (a + b + 2):
        return 1 - _beta_share(1 - x, b, a)
    fraction = 1.0
    for m in range(_MOST_STEPS, 0, -1):
        fraction = 1 + m * (b - m) * x / ((a + 2 * m - 1) * (a + 2 * m)) / fraction
        fraction = 1 - (a + m - 1) * (a + b + m - 1) * x / (
            (a + 2 * m - 2) * (a + 2 * m - 1) * fraction
        )
    front = lgamma(a + b) - lgamma(a) - lgamma(b) + a * log(x) + b * log1p(-x)
    return exp(front) / (a * fraction)


def wilson(successes: float, trials: float, level: float = LEVEL) -> tuple[float, float]:
    """Wilson's interval for a proportion, which stays honest near 0 and 1."""
    if not trials:
        return 0.0, 1.0
    z, share = NormalDist().inv_cdf((1 + level) / 2), successes / trials
    centre = share + z * z / (2 * trials)
    reach = z * sqrt(share * (1 - share) / trials + (z / (2 * trials)) ** 2)
    scale = 1 + z * z / trials
    low, high = (centre - reach) / scale, (centre + reach) / scale
    return max(min(low, share), 0.0), min(max(high, share), 1.0)
