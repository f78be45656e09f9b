"""The worth of single abilities, remembered from one village to the next."""

from collections.abc import Callable

from abdsl.bots.valuation.ability_values import AbilityValues, Assumptions
from abdsl.bots.valuation.memo import Memo
from abdsl.bots.valuation.typical_values import Purchase, TypicalValues
from abdsl.syntax import nodes as n

_Pairs = tuple[tuple[str, float], ...]
Case = tuple[int, tuple[tuple[int, float], ...], _Pairs, _Pairs, int, int]
"""An ability's `id`; its counts, prices and supplies; its uses so far; and the spare beds."""


class Appraisals:
    """What single abilities are worth in one round, kept by just what each depends on.

    Villages seldom stand alike in everything, but often do in all that one ability cares about.
    """

    def __init__(self, typical: Callable[[int], TypicalValues], round: int) -> None:
        self.typical, self.round = typical, round
        self.lines: dict[int, n.Ability] = {}
        self.worths: Memo[Case, float] = Memo(self._worth, 32768)
        self.purchases: Memo[Case, list[Purchase]] = Memo(self._purchases, 32768)

    def _values(self, case: Case) -> AbilityValues:
        line, known, prices, supplied, used, _ = case
        assumed = Assumptions(dict(known), dict(prices), dict(supplied), {line: used})
        return AbilityValues(self.typical, self.round, assumed)

    def _worth(self, case: Case) -> float:
        return self._values(case).worth(self.lines[case[0]], case[-1])

    def _purchases(self, case: Case) -> list[Purchase]:
        return list(self._values(case).reader(self.round).purchases(self.lines[case[0]]))
