"""The charts of the balance page: a strip for each row, which is as wide as the screen allows."""

from collections.abc import Iterable
from math import ceil, floor, log10

from markupsafe import Markup

# Told apart by shape as well, for print and for the colour-blind.
_UP, _DOWN = "M0-7l7 12h-14z", "M0 7l7-12h-14z"
_DOT, _SQUARE = "M-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0", "M-4-4h8v8h-8z"
_SHAPES = {"strong": _UP, "generous": _UP, "weak": _DOWN, "stingy": _DOWN, "unclear": _SQUARE}
_MOST_TICKS = 6


class Scale:
    """An axis of round numbers that takes in 0 and all of `values`."""

    def __init__(self, values: Iterable[float | None]) -> None:
        least, *_, most = sorted([0, 1, *(value for value in values if value is not None)])
        power = 10 ** max(floor(log10((most - least) / _MOST_TICKS)), 0)
        tick = next(power * k for k in (1, 2, 5, 10) if power * k * _MOST_TICKS >= most - least)
        self._ticks = range(floor(least / tick) * tick, ceil(most / tick) * tick + 1, tick)

    def _x(self, value: float) -> float:
        first, last = self._ticks[0], self._ticks[-1]
        return round(100 * (min(max(value, first), last) - first) / (last - first), 2)

    def axis(self) -> Markup:
        """The numbers, to stand over the strips."""
        labels = (f"{at:+}".replace("-", "\N{MINUS SIGN}") if at else "0" for at in self._ticks)
        places = zip(map(self._x, self._ticks), labels, strict=True)
        return _svg("axis", (f'<text x="{x}%" y="15">{label}</text>' for x, label in places))

    def strip(
        self,
        verdict: str,
        value: float | None,
        low: float | None = None,
        high: float | None = None,
        band: tuple[float, float] | None = None,
    ) -> Markup:
        """A mark at a value, on the bar of its interval, over the band that is acceptable."""
        parts = []
        if band is not None:
            start, end = map(self._x, band)
            parts.append(f'<rect x="{start}%" width="{end - start:.2f}%" height="100%"/>')
        for at in self._ticks:
            x, kind = self._x(at), "tick" if at else "zero"
            parts.append(f'<line class="{kind}" x1="{x}%" x2="{x}%" y2="100%"/>')
        if low is not None and high is not None:
            ends = f'x1="{self._x(low)}%" x2="{self._x(high)}%"'
            parts.append(f'<line class="bar" {ends} y1="50%" y2="50%"/>')
        if value is not None:
            shape = _SHAPES.get(verdict, _DOT)
            parts.append(f'<svg x="{self._x(value)}%" y="50%"><path d="{shape}"/></svg>')
        return _svg(f"strip {verdict}", parts)


def _svg(kind: str, parts: Iterable[str]) -> Markup:
    return Markup(f'<svg class="{kind}" aria-hidden="true">{"".join(parts)}</svg>')
