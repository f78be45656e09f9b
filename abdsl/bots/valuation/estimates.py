"""Amounts and conditions for a village that is known only in part, or not at all."""

from collections.abc import Callable, Mapping
from math import tanh
from types import MappingProxyType

from abdsl.bots.valuation import typical_village
from abdsl.bots.valuation.effect_values import EffectReader
from abdsl.bots.valuation.round_prices import RoundPrices
from abdsl.syntax import nodes as n

SELDOM = 0.15

_ARITHMETIC: Mapping[str, Callable[[float, float], float]] = {
    "+": lambda a, b: a + b,
    "-": lambda a, b: a - b,
    "*": lambda a, b: max(-1e9, min(a * b, 1e9)),
    "/": lambda a, b: a / b if abs(b) > 0.1 else 0,
    "remainder": lambda a, b: (b - 1) / 2 if abs(b) > 0.1 else 0,
    "min": min,
    "max": max,
}


class Estimator(EffectReader):
    """A count is as it usually is in that round; or, if `known`, as it is now plus usual growth."""

    prices: RoundPrices
    known: Mapping[int, float] = MappingProxyType({})
    """Counts as they stood `since` rounds earlier, by the `id` of their nodes."""
    since = 0.0
    named: Mapping[str, float] = MappingProxyType({})

    def amount(self, node: n.Expr) -> float:
        if id(node) in self.known and not isinstance(node, n.Condition):
            return self.known[id(node)] + self._growth(node)
        match node:
            case n.Number():
                return node.value
            case n.Parameter():
                return self.arguments[node.index] if node.index < len(self.arguments) else 1
            case n.Variable():
                return self.named.get(node.name.key, 2)
            case n.Arithmetic():
                return _ARITHMETIC[node.operator](self.amount(node.left), self.amount(node.right))
            case n.Negative():
                return -self.amount(node.operand)
            case n.Per():
                return self.amount(node.amount) * self.amount(node.count) / max(node.every, 1)
            case n.Sets():
                return min(map(self.amount, node.amounts))
            case n.Table():
                entries = (0, *node.values, node.values[-1])
                at = min(max(self.amount(node.count), 0), len(node.values))
                return entries[int(at)] + (entries[int(at) + 1] - entries[int(at)]) * (at % 1)
            case n.SlotPoints():
                return self.prices.good
            case n.Measure(what="round"):
                return self.prices.round
            case n.Measure(what="players"):
                return self.players
            case n.Selector(area="sent"):
                return self.party.size * typical_village.share(node)
            case n.CountFor():
                return self.amount(node.count) * (
                    self.players if node.player.who == "everyone" else 1
                )
            case n.Rank():
                return (self.players + 1) / 2
            case n.Printed():
                return 5 if node.what == "cost" else 1.5
            case n.DiceShowing():
                return self.party.size / 6
            case _ if isinstance(node, n.Condition):
                return self.chance(node)
        first, last = typical_village.course(node, self.content)
        return first + (last - first) * self.prices.progress

    def _growth(self, node: n.Expr) -> float:
        rate = typical_village.growth(node, self.content)
        return rate * self.since * self.prices.weights.prospect

    def _doubt(self, *nodes: n.Expr) -> float | None:
        """How far off the known counts in some amounts may be; `None` if there are none."""
        growths = [self._growth(x) for x in n.walk(*nodes) if id(x) in self.known]  # type: ignore[arg-type]
        return 0.1 + 0.9 * sum(map(abs, growths)) ** 0.5 if growths else None

    def chance(self, condition: n.Expr | None) -> float:
        match condition:
            case None:
                return 1.0
            case n.Not():
                return 1 - self.chance(condition.operand)
            case n.Logic():
                left, right = self.chance(condition.left), self.chance(condition.right)
                return left * right if condition.operator == "and" else left + right - left * right
            case n.Has(how="any" | "no"):
                amount, doubt = self.amount(condition.count), self._doubt(condition.count)
                some = tanh(max(amount, 0)) if doubt is None else _above(amount - 0.5, doubt)
                return some if condition.how == "any" else 1 - some
            case n.Has():
                if id(condition) not in self.known:
                    return 1 / self.players
                lead = self.known[id(condition)] * (1 if condition.how in ("most", "more") else -1)
                tie = 0.5 if condition.how in ("most", "fewest") else -0.5
                return _above(lead + tie, 0.3 + (self._growth(condition) + self.since / 4) ** 0.5)
            case n.Comparison():
                return self._comparison(condition)
            case n.Parity():
                return 0.5
        if id(condition) in self.known:
            return 1.0 if self.known[id(condition)] else SELDOM * min(self.since / 3, 1)
        return 0.7 if isinstance(condition, n.Available | n.IsIn) else SELDOM

    def _comparison(self, node: n.Comparison) -> float:
        left, right = self.amount(node.left), self.amount(node.right)
        doubt = self._doubt(node.left, node.right)
        if all(isinstance(x, n.Number) or _is_fixed(x) for x in (node.left, node.right)):
            doubt = 0.01
        if node.operator in ("==", "!="):
            gap = left - right
            equal = 0.2 if doubt is None else _above(gap + 0.5, doubt) - _above(gap - 0.5, doubt)
            return equal if node.operator == "==" else 1 - equal
        lead = left - right if node.operator[0] == ">" else right - left
        lead += 0.5 if node.operator[-1] == "=" else -0.5
        return _above(lead, doubt or 1 + min(abs(left), abs(right)) / 2)


def _is_fixed(node: n.Expr) -> bool:
    return isinstance(node, n.Measure) and node.what in ("round", "players", "chapter")


def _above(lead: float, doubt: float) -> float:
    """The chance that a lead which is known only roughly is really above 0."""
    return (1 + tanh(lead / doubt)) / 2
