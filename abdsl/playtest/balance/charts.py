"""The charts of the balance page, as SVG to put inside HTML."""

import io
import re
import warnings
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import matplotlib.style
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator
from rich.cells import cell_len, set_cell_size

from abdsl.diagnostics.render import printable
from abdsl.playtest.balance.verdicts import Finding

# Told apart by shape as well, for print and for the colour-blind.
MARKS = {
    "strong": ("#b3361d", "^"),
    "weak": ("#1f5fa8", "v"),
    "fair": ("#2e7d4f", "o"),
    "unclear": ("#766e66", "s"),
}
_INK, _BAND, _GRID = "#33231a", "#e4f0e2", "#e6e0d6"
_WIDTH, _ROW, _LABELS = 8.6, 0.27, 0.29
_LONGEST_LABEL = 28
_STYLE = {
    "svg.fonttype": "none",  # the browser has fonts for every script
    "text.parse_math": False,  # a `$` in a title is a dollar
    "font.size": 10,
    "axes.edgecolor": _GRID,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.spines.left": False,
    "axes.axisbelow": True,
    "ytick.left": False,
    **dict.fromkeys(("text.color", "axes.labelcolor", "xtick.color", "ytick.color"), _INK),
}


def effects(cards: Sequence[Finding], tolerance: float) -> str:
    """Each card's effect and interval, over the band that is fair."""
    with _style(f"effects of {cards[0].kind}"):
        figure, axes = _rows(cards, "points of lead")
        if cards[0].is_judged:
            axes.axvspan(-tolerance, tolerance, color=_BAND, linewidth=0, zorder=0)
            reach = max(2 * tolerance, 1)
            axes.update_datalim([(-reach, 0), (reach, 0)])
        axes.axvline(0, color=_INK, linewidth=0.7)
        for row, card in enumerate(cards):
            colour, marker = MARKS[card.verdict]
            if card.low is None or card.high is None:  # a dot alone would look the surest of all
                axes.axhline(row, color=colour, linewidth=1, linestyle=":")
            else:
                axes.plot([card.low, card.high], [row, row], color=colour, linewidth=1.8)
            if card.effect is not None:
                axes.plot(card.effect, row, marker, color=colour, markersize=7)
        return _svg(figure)


def prices(cards: Sequence[Finding]) -> str:
    """An arrow for each card, from its printed cost to the one suggested."""
    with _style("prices"):
        figure, axes = _rows(cards, "coins")
        axes.update_datalim([(0, 0)])
        for row, card in enumerate(cards):
            assert card.cost is not None and card.suggested_cost is not None
            colour = MARKS[card.verdict][0]
            head = ">" if card.suggested_cost > card.cost else "<"
            axes.plot([card.cost, card.suggested_cost], [row, row], color=colour, linewidth=1.8)
            axes.plot(card.cost, row, "o", color=colour, markerfacecolor="white", markersize=7)
            axes.plot(card.suggested_cost, row, head, color=colour, markersize=8)
        return _svg(figure)


@contextmanager
def _style(chart: str) -> Iterator[None]:
    # The salt makes a chart's ids the same in every run, and unlike those of other charts.
    style = {**_STYLE, "svg.hashsalt": chart}
    with matplotlib.style.context(style, after_reset=True), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        yield


def _rows(cards: Sequence[Finding], unit: str) -> tuple[Figure, Axes]:
    height = _ROW * len(cards) + 0.65
    figure = Figure((_WIDTH, height))
    axes = figure.add_axes((_LABELS, 0.55 / height, 0.97 - _LABELS, 1 - 0.6 / height))
    axes.set_yticks(range(len(cards)), [_label(card.title) for card in cards])
    axes.set_ylim(len(cards) - 0.4, -0.6)
    axes.set_xlabel(unit)
    axes.xaxis.set_major_locator(MaxNLocator(integer=True, steps=[1, 2, 5, 10]))
    axes.grid(color=_GRID, linewidth=0.6)
    return figure, axes


def _label(title: str) -> str:
    title = printable(title)
    fits = cell_len(title) <= _LONGEST_LABEL
    return title if fits else set_cell_size(title, _LONGEST_LABEL - 1) + "…"


def _svg(figure: Figure) -> str:
    file = io.StringIO()
    figure.savefig(
        file, format="svg", metadata=dict.fromkeys(("Date", "Creator", "Format", "Type"))
    )
    svg = file.getvalue()
    opening, _, rest = svg[svg.index("<svg") :].partition(">")
    # Inside HTML it needs no namespace, and its groups' ids would repeat from chart to chart.
    return re.sub(r' xmlns\S*="[^"]*"', "", opening) + ">" + re.sub(r'<g id="\w[^"]*"', "<g", rest)
