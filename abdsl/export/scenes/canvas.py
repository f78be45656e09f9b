"""A small SVG sketchbook, with dice that always fall the same way for one seed."""

import random
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import lru_cache
from typing import TypeVar

_T = TypeVar("_T")

INK = "#33231a"
LAMP = "#ffe08a"
CREAM = "#fff8e4"
WOOD = "#8a5a34"

_PEN = 0.55
_PENCIL = "#8a8580"
_SHORTEST_STEM = 4


@lru_cache(maxsize=4096)
def mix(colour: str, other: str, share: float) -> str:
    """`colour` with a share of `other` stirred in."""
    pairs = zip(bytes.fromhex(colour[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def darker(colour: str, share: float = 0.2) -> str:
    """The colour in shadow, which leans to violet rather than to black."""
    return mix(colour, "#2a1c3a", share)


def lighter(colour: str, share: float = 0.25) -> str:
    """The colour in warm light."""
    return mix(colour, CREAM, share)


def oval(x: float, y: float, radius: float, height: float | None = None) -> str:
    """The path of a circle, or of an ellipse with the vertical radius `height`."""
    arc = f"a{radius:.1f} {height or radius:.1f} 0 1 0"
    across = 2 * round(radius, 1)
    return f"M{x - radius:.1f} {y:.1f}{arc} {across:.1f} 0{arc} {-across:.1f} 0Z"


def box(x: float, y: float, width: float, height: float) -> str:
    """The path of a rectangle, from its top left corner."""
    return f"M{x:.1f} {y:.1f}h{width:.1f}v{height:.1f}h{-width:.1f}Z"


def arch(x: float, y: float, width: float, height: float) -> str:
    """The path of a round-topped opening, from the middle of its sill."""
    r = round(width / 2, 1)
    return f"M{x - r:.1f} {y:.1f}v{r - height:.1f}a{r} {r} 0 0 1 {2 * r} 0v{height - r:.1f}Z"


def polygon(points: Iterable[tuple[float, float]]) -> str:
    """The closed path through `points`."""
    return "M" + " ".join(f"{x:.1f} {y:.1f}" for x, y in points) + "Z"


def sparkle(x: float, y: float, size: float) -> str:
    """The path of a four-pointed star."""
    s = f"{size:.1f}"
    return f"M{x:.1f} {y - size:.1f}q0 {s} {s} {s}q-{s} 0-{s} {s}q0-{s}-{s}-{s}q{s} 0 {s}-{s}Z"


class Canvas:
    """Collects shapes from back to front. `words` are those of the card's id and tags."""

    def __init__(self, seed: str, words: Sequence[str], low_ink: bool) -> None:
        # Only `random()` is promised to give the same numbers in every version of Python.
        self._next = random.Random(seed).random
        self.words = words
        self._low_ink = low_ink
        self._parts: list[str] = []
        self._scale = 1.0
        self.light = ("#000000", 0.0)
        """The colour that the hour casts on all solid things, and how strongly."""

    def between(self, low: float, high: float) -> float:
        """A number in a range."""
        return round(low + (high - low) * self._next(), 2)

    def chance(self, share: float) -> bool:
        """True that share of the time."""
        return self._next() < share

    def pick(self, options: Sequence[_T]) -> _T:
        """One of the options."""
        return options[int(self._next() * len(options))]

    def mentions(self, stems: str) -> bool:
        """Whether a word is one of the space-separated `stems`, or is built on a longer one.

        A stem written `=ring` must be the whole word, so that `offering` is not built on it.
        """
        return any(_is_built_on(word, stem) for stem in stems.split() for word in self.words)

    def suggested(self, table: Mapping[str, _T], otherwise: Sequence[_T]) -> _T:
        """The first entry of `table` whose stems are mentioned, or else any of `otherwise`."""
        fallback = self.pick(otherwise)
        return next((value for stems, value in table.items() if self.mentions(stems)), fallback)

    @contextmanager
    def at(
        self, x: float, y: float, scale: float = 1, *, flip: bool = False, turn: float = 0
    ) -> Iterator[None]:
        """Draw around another origin. Outlines keep their weight."""
        outer = self._scale
        self._scale *= scale
        self._parts.append(
            f'<g transform="translate({x:.1f} {y:.1f})rotate({turn:.1f})'
            f'scale({-scale if flip else scale:.2f} {scale:.2f})"'
            f' stroke-width="{_PEN / self._scale:.2f}">'
        )
        yield
        self._parts.append("</g>")
        self._scale = outer

    def solid(self, path: str, colour: str) -> None:
        """A thing near at hand: outlined, and coloured by the hour."""
        self._add(path, mix(colour, *self.light), INK)

    def lit(self, path: str, colour: str = LAMP) -> None:
        """An outlined thing that gives its own light."""
        self._add(path, colour, INK)

    def patch(self, path: str, colour: str) -> None:
        """A marking or a shadow on a solid thing."""
        if not self._low_ink:
            self._add(path, mix(colour, *self.light), None)

    def flat(self, path: str, colour: str) -> None:
        """Part of the background, without an outline."""
        self._add(path, colour, None)

    def wash(self, path: str, colour: str, strength: float) -> None:
        """A see-through layer of light or shade."""
        if not self._low_ink:
            self._parts.append(f'<path d="{path}" fill="{colour}" fill-opacity="{strength}"/>')

    def line(self, path: str, colour: str = INK, width: float = _PEN) -> None:
        """A stroke of the pen."""
        pen = _PENCIL if self._low_ink else mix(colour, *self.light)
        width = min(width, _PEN) if self._low_ink else width
        self._parts.append(f'<path d="{path}" fill="none" stroke="{pen}" stroke-width="{width}"/>')

    def pole(self, path: str, colour: str, width: float) -> None:
        """A thick stroke with an outline."""
        self.line(path, INK, round(width + 2 * _PEN / self._scale, 2))
        self.line(path, colour, width)

    def clump(self, path: str, colour: str) -> None:
        """Overlapping shapes with one outline around them all."""
        pen, width = _PENCIL if self._low_ink else INK, 2 * _PEN / self._scale
        fill = "#fff" if self._low_ink else mix(colour, *self.light)
        self._parts.append(
            f'<path d="{path}" fill="none" stroke="{pen}" stroke-width="{width:.2f}"/>'
            f'<path d="{path}" fill="{fill}"/>'
        )

    def glow(self, x: float, y: float, radius: float, colour: str = LAMP) -> None:
        """Rings of light."""
        for share in (1, 0.68, 0.4):
            self.wash(oval(x, y, radius * share), colour, 0.13)

    def backdrop(self, top: str, bottom: str, depth: float = 70) -> None:
        """Fill the picture with one colour fading into another."""
        if not self._low_ink:
            self._parts.append(
                f'<linearGradient id="sky" x2="0" y2="{depth / 100}"><stop stop-color="{top}"/>'
                f'<stop offset="1" stop-color="{bottom}"/></linearGradient>'
                '<path d="M0 0H120V100H0Z" fill="url(#sky)"/>'
            )

    def svg(self) -> str:
        """The finished picture."""
        return (
            '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 120 100" stroke-linecap="round"'
            f' stroke-linejoin="round" stroke-width="{_PEN}">{"".join(self._parts)}</svg>'
        )

    def _add(self, path: str, fill: str, stroke: str | None) -> None:
        if self._low_ink:
            fill, stroke = "#fff", _PENCIL if stroke else "#cfcbc6"
        outline = f' stroke="{stroke}"' if stroke else ""
        self._parts.append(f'<path d="{path}" fill="{fill}"{outline}/>')


def _is_built_on(word: str, stem: str) -> bool:
    if len(stem) < _SHORTEST_STEM or stem.startswith("="):
        return word in (stem.lstrip("="), stem.lstrip("=") + "s")
    return word.startswith(stem) or word.removesuffix("s").endswith(stem)
