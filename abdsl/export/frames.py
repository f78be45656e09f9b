"""The frame of each kind of card, as SVG.

Kinds differ in the shape of their window and in their pattern, so that colour is never the only
sign. A frame is drawn in units of which a poker card has one to the mm.
"""

import math
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from abdsl.export.imposition import SIZES, Size
from abdsl.export.scenes.canvas import darker, lighter, mix, oval, sparkle
from abdsl.export.theme import colour_name

SIDE, FOOT = 3.6, 6.4
"""How far the window lies from the top and sides, and from the bottom."""

_SHOULDER = 19
"""Below this, every window has straight sides."""

_GOLD = "#ecc874"

# The top of a window from its left shoulder. Each x is a share of the way across, each y in units.
_TOPS = {
    "gable": "L0 17.5 L.5 3.4 L1 17.5",
    "dome": "C0 9 .36 10 .5 3 C.64 10 1 9 1 19",
    "arch": "C.02 9 .26 3.8 .5 3.8 C.74 3.8 .98 9 1 19",
    "adit": "L0 17 L.24 4.4 L.76 4.4 L1 17",
    "rock": (
        "L.04 15 L.12 14.6 L.17 8.6 L.26 7.8 L.29 4.8 L.36 4.2 L.39 8 L.43 3.8 L.55 3.6 L.58 6.4"
        " L.61 4 L.7 5 L.73 9.4 L.77 6.6 L.85 9.8 L.88 14.6 L.96 15.6"
    ),
    "bower": (
        "Q0 13 .11 13 Q.11 6 .25 7.6 Q.3 2 .41 5.4 Q.5 1.4 .59 5.4"
        " Q.7 2 .75 7.6 Q.89 6 .89 13 Q1 13 1 19"
    ),
    "book": "L0 5.6 C.15 2.6 .38 2.6 .5 7 C.62 2.6 .85 2.6 1 5.6",
}


class _Pattern(NamedTuple):
    across: float
    down: float
    motif: Callable[[float, float], str]


def _from(path: str) -> Callable[[float, float], str]:
    return lambda x, y: f"M{x:.1f} {y:.1f}{path}"


_SHINGLES = _Pattern(4, 2.4, _from("c0 3.2 4 3.2 4 0"))
_PLANKS = _Pattern(9, 2.6, _from("v2.6h9m-7.8-1.3h.1"))
_BRICKS = _Pattern(5, 2.6, _from("v2.6h5"))
_STONES = _Pattern(5.6, 3.4, _from("l1-1.2 2.6-.2 1.2 1.3-.8 1.3-3 .1Z"))
_CRYSTALS = _Pattern(5, 4, _from("l-.8-1.8.8-1.2.8 1.2Z"))
_LEAVES = _Pattern(4.6, 3.2, _from("q-.2-2.2 2.2-2.2.2 2.2-2.2 2.2l1.2-1.2"))
_LATTICE = _Pattern(4.4, 2.2, _from("l2.2 2.2 2.2-2.2"))
_STARS = _Pattern(5, 3.6, lambda x, y: sparkle(x, y, 1.1))
_BUBBLES = _Pattern(4.4, 3, lambda x, y: oval(x, y, 0.8))


class Look(NamedTuple):
    """What tells one kind of card from another. `emblem` is the key of an icon."""

    emblem: str
    top: str
    pattern: _Pattern


LOOKS: Mapping[str, Look] = {
    "house": Look("house", "gable", _SHINGLES),
    "star house": Look("star", "dome", _STARS),
    "key house": Look("key", "arch", _BRICKS),
    "starting house": Look("starting", "gable", _PLANKS),
    "special house": Look("special", "gable", _BUBBLES),
    "outpost": Look("outpost", "adit", _STONES),
    "special outpost": Look("special", "adit", _BUBBLES),
    "villager": Look("villager", "bower", _LEAVES),
    "starting villager": Look("starting", "bower", _PLANKS),
    "special villager": Look("special", "bower", _BUBBLES),
    "cave": Look("cave", "rock", _CRYSTALS),
    "rule": Look("rule", "book", _LATTICE),
}


def unit_of(size: Size) -> float:
    """The length in mm of one unit, on a card of this size."""
    poker = SIZES["poker"]
    return min(size.width / poker.width, size.height / poker.height)


def frame(kind: str, colours: Mapping[str, str], size: Size, bleed: float, low_ink: bool) -> str:
    """A frame with its bleed, to lay over the picture."""
    width, height, spill = (length / unit_of(size) for length in (*size, bleed))
    colour, look = colours[colour_name(kind)], LOOKS[kind]
    window = _window(_TOPS[look.top], width, height)
    across, down = width + 2 * spill, height + 2 * spill
    # It reaches past the picture's edge, where a soft edge would let the paper show through.
    around = f"M{-spill - 1:.2f} {-spill - 1:.2f}h{across + 2:.2f}v{down + 2:.2f}H{-spill - 1:.2f}Z"
    if low_ink:
        layers = (
            f'<path d="{around}{window}" fill="#fff" fill-rule="evenodd"/>'
            f'<path d="{window}" stroke="{colour}" stroke-width=".45"/>'
        )
    else:
        motifs = "".join(_motifs(look.pattern, width, height, spill))
        layers = (
            f'<clipPath id="frame"><path d="{around}{window}" clip-rule="evenodd"/></clipPath>'
            f'<path d="{around}{window}" fill="{colour}" fill-rule="evenodd"/>'
            f'<path d="{motifs}" stroke="{_tone_on(colour)}" stroke-width=".3"'
            ' clip-path="url(#frame)"/>'
            f'<path d="{window}" stroke="{darker(colour, 0.6)}" stroke-width="1.3"/>'
            f'<path d="{window}" stroke="{_GOLD}" stroke-width=".6"/>'
        )
    return (
        '<svg xmlns="http://www.w3.org/2000/svg" fill="none" stroke-linejoin="round"'
        f' stroke-linecap="round" viewBox="{-spill:.3f} {-spill:.3f} {across:.3f} {down:.3f}">'
        f"{layers}</svg>"
    )


def is_light(colour: str) -> bool:
    """Whether dark letters read better on `colour` than light ones."""
    red, green, blue = bytes.fromhex(colour[1:])
    return 0.299 * red + 0.587 * green + 0.114 * blue > 145


def _tone_on(colour: str) -> str:
    return mix(colour, "#7a3c10", 0.3) if is_light(colour) else lighter(colour, 0.2)


def _window(top: str, width: float, height: float) -> str:
    words = top.split()
    steps = []
    for x, y in zip(words[::2], words[1::2], strict=True):
        command = x[0] if x[0].isalpha() else " "
        steps.append(f"{command}{SIDE + float(x.lstrip(command)) * (width - 2 * SIDE):.2f} {y}")
    right, bottom = width - SIDE, height - FOOT
    return (
        f"M{SIDE} {_SHOULDER}{''.join(steps)}L{right:.2f} {_SHOULDER}"
        f"V{bottom - 2:.2f}q0 2-2 2H{SIDE + 2}q-2 0-2-2Z"
    )


def _motifs(pattern: _Pattern, width: float, height: float, spill: float) -> Iterator[str]:
    """Those that can be seen: none behind the window, and none under the pack's name."""
    across, down = pattern.across, pattern.down
    reach = math.ceil((width / 2 + spill) / across) + 1
    for row in range(-math.ceil(spill / down) - 1, int((height - FOOT) / down)):
        for column in range(-reach, reach):
            x, y = width / 2 + (column + row % 2 / 2) * across, row * down
            beside = -spill - across < x < SIDE or -SIDE - across < x - width < spill + 1
            if beside or y < _SHOULDER:
                yield pattern.motif(x, y)
