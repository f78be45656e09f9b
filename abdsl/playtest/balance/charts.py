"""The charts of the balance page, as SVG to put inside HTML."""

from collections.abc import Iterable, Sequence
from html import escape
from math import ceil, floor, log10

from abdsl.diagnostics.render import printable
from abdsl.playtest.balance.verdicts import Finding

# Told apart by shape as well, for print and for the colour-blind.
MARKS = {
    "strong": ("#b3361d", "m0-6l6 11h-12z"),
    "weak": ("#1f5fa8", "m0 6l6-11h-12z"),
    "fair": ("#2e7d4f", "m-5 0a5 5 0 1 0 10 0a5 5 0 1 0-10 0"),
    "unclear": ("#766e66", "m-4-4h8v8h-8z"),
}
_RIGHT, _LEFT = "m6 0l-11 6v-12z", "m-6 0l11 6v-12z"
_INK, _BAND, _GRID = "#33231a", "#e4f0e2", "#e6e0d6"
_WIDTH, _ROW, _LABELS = 760, 24, 220
_LONGEST_LABEL = 28


def effects(cards: Sequence[Finding], tolerance: float) -> str:
    """Each card's effect and interval, over the band that is fair."""
    reach = max(2 * tolerance, 1)
    ends = (x for card in cards for x in (card.low, card.effect, card.high) if x is not None)
    chart = _Chart(cards, "points of lead", (-reach, reach, *ends))
    if cards[0].is_judged:
        chart.band(-tolerance, tolerance)
    for row, card in enumerate(cards):
        colour, shape = MARKS[card.verdict]
        if card.low is None or card.high is None:  # a dot alone would look the surest of all
            chart.bar(row, chart.low, chart.high, colour, dotted=True)
        else:
            chart.bar(row, card.low, card.high, colour)
        if card.effect is not None:
            chart.mark(row, card.effect, shape, colour)
    return chart.svg()


def prices(cards: Sequence[Finding]) -> str:
    """An arrow for each card, from its printed cost to the one suggested."""
    costs = [(card.cost or 0, card.suggested_cost or 0) for card in cards]
    chart = _Chart(cards, "coins", (0, 1, *map(max, costs)))
    for row, (card, (old, new)) in enumerate(zip(cards, costs, strict=True)):
        colour = MARKS[card.verdict][0]
        chart.bar(row, old, new, colour)
        chart.mark(row, old, MARKS["fair"][1], _GRID)
        chart.mark(row, new, _RIGHT if new > old else _LEFT, colour)
    return chart.svg()


class _Chart:
    """A row for each card, over an axis of round numbers that takes in all of `values`."""

    def __init__(self, cards: Sequence[Finding], unit: str, values: Iterable[float]) -> None:
        least, *_, most = sorted(values)
        power = 10 ** max(floor(log10((most - least) / 8)), 0)
        tick = next(power * k for k in (1, 2, 5, 10) if power * k * 8 >= most - least)
        self.low, self.high = floor(least / tick) * tick, ceil(most / tick) * tick
        self._bottom = bottom = _ROW * len(cards)
        self._parts = [_text((_LABELS + _WIDTH) / 2, bottom + 36, unit, "middle")]
        for at in range(self.low, self.high + 1, tick):
            x, colour = self._x(at), _GRID if at else _INK
            self._parts.append(f'<path d="M{x} 0V{bottom}" stroke="{colour}"/>')
            self._parts.append(_text(x, bottom + 16, str(at), "middle"))
        for row, card in enumerate(cards):
            self._parts.append(_text(_LABELS - 12, _ROW * row + 17, _label(card.title), "end"))

    def _x(self, value: float) -> float:
        share = (value - self.low) / (self.high - self.low)
        return round(_LABELS + share * (_WIDTH - _LABELS - 20), 1)

    def band(self, low: float, high: float) -> None:
        outline = f"M{self._x(low)} 0H{self._x(high)}V{self._bottom}H{self._x(low)}z"
        self._parts.insert(0, f'<path d="{outline}" fill="{_BAND}"/>')

    def bar(self, row: int, start: float, end: float, colour: str, dotted: bool = False) -> None:
        line = f"M{self._x(start)} {_ROW * (row + 0.5)}H{self._x(end)}"
        stroke = 'stroke-dasharray="2 3"' if dotted else 'stroke-width="2"'
        self._parts.append(f'<path d="{line}" stroke="{colour}" {stroke}/>')

    def mark(self, row: int, value: float, shape: str, colour: str) -> None:
        at = f"M{self._x(value)} {_ROW * (row + 0.5)}"
        self._parts.append(f'<path d="{at}{shape}" fill="{colour}"/>')

    def svg(self) -> str:
        frame = f'viewBox="0 0 {_WIDTH} {self._bottom + 44}" font-size="13" fill="{_INK}"'
        return f"<svg {frame}>{''.join(self._parts)}</svg>"


def _text(x: float, y: float, words: str, anchor: str) -> str:
    return f'<text x="{x}" y="{y}" text-anchor="{anchor}">{escape(words)}</text>'


def _label(title: str) -> str:
    title = printable(title)
    return title if len(title) <= _LONGEST_LABEL else title[: _LONGEST_LABEL - 1] + "…"
