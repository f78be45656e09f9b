"""When the evidence on a card is looked at, and what it then proves.

Looking after every game until a verdict pleases would find one by luck. So a card is looked at only
a few times, when its standard error has fallen to a mark or the games run out, and each look
spends a part of the 5% risk.
"""

from dataclasses import dataclass
from typing import Literal

from abdsl.playtest.balance.evidence import Clustered
from abdsl.playtest.statistics import LEVEL

Verdict = Literal["strong", "weak", "fair", "unclear"]

_RISK, _EARLY_RISK = 0.05, 0.0125
"""The chance that a given end of the interval is wrong: in all, and at each early look."""
_EARLY_LOOKS = 2
"""The last look has all the risk that they leave."""
_SHARPER = 1.5
"""The standard error falls by this factor from one look to the next."""
_FEWEST_TO_STOP = 20
"""In fewer games, a rare event may not have happened yet."""


def verdict_of(
    effect: float, low: float, high: float, tolerance: float, doubt: float = 0.0
) -> Verdict:
    """An alarm needs an effect that is too large to tolerate, and that `doubt` cannot undo."""
    if low > 0 and effect > max(tolerance, doubt):
        return "strong"
    if high < 0 and effect < -max(tolerance, doubt):
        return "weak"
    return "fair" if -tolerance <= low and high <= tolerance else "unclear"


@dataclass(slots=True)
class Judge:
    """The looks at one entry. `alarms` is how many could raise an alarm in the whole study."""

    tolerance: float
    alarms: int
    verdict: Verdict = "unclear"
    level: float = 1 - 2 * _EARLY_RISK
    """That of the interval at the last look."""
    is_closed: bool = False
    _looks: int = 0
    _mark: float = 0.0
    _has_glanced: bool = False

    def consider(self, gain: Clustered, first_mark: float) -> None:
        """Look if it is time to. The first look waits for a standard error of `first_mark`."""
        if self.is_closed or gain.groups < _FEWEST_TO_STOP:
            return
        if self._looks < _EARLY_LOOKS and gain.error <= (self._mark if self._looks else first_mark):
            self._looks, self._mark = self._looks + 1, gain.error / _SHARPER
            self.verdict = self._verdict(gain)
            self.is_closed = self.verdict == "fair" or self._is_far_out(gain)
        elif not self._has_glanced and self._is_far_out(gain):
            # This can only raise an alarm, and so takes none of the risk of a wrong `fair`.
            self.verdict, self.is_closed = self._verdict(gain), True
        self._has_glanced = True

    def close(self, gain: Clustered) -> None:
        """No more games are coming: take a last look, unless there is a verdict."""
        if not self.is_closed:
            self.level = 1 - 2 * (_RISK - self._looks * _EARLY_RISK)
            self.verdict, self.is_closed = self._verdict(gain), True

    def _verdict(self, gain: Clustered) -> Verdict:
        # Bonferroni's correction, for every entry and for the glance and every look.
        sure = 1 - (1 - LEVEL) / (self.alarms * (_EARLY_LOOKS + 2))
        return verdict_of(gain.mean, *gain.interval(self.level), self.tolerance, gain.reach(sure))

    def _is_far_out(self, gain: Clustered) -> bool:
        """Whether there is an alarm that more games are unlikely to take back."""
        is_alarm = self._verdict(gain) in ("strong", "weak")
        return is_alarm and abs(gain.mean) - gain.error > self.tolerance
