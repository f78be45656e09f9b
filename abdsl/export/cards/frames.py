"""The frame and the ornaments of each kind of card, as SVG.

Kinds differ in the shape of their window and in their pattern, so that colour is never the only
sign. A frame is drawn in units of which a poker card has one to the mm.
"""

import math
from collections.abc import Callable, Iterator, Mapping
from typing import NamedTuple

from abdsl.export.cards.decks import Look
from abdsl.export.cards.sheet_layout import SIZES, Size
from abdsl.export.scenes.canvas import CREAM, box, darker, lighter, mix, oval, sparkle
from abdsl.export.theme import Theme, colour_name

SIDE, FOOT = 3.6, 6.4
"""How far the window lies from the top and sides, and from the bottom."""

_SHOULDER = 19
"""Below this, every window has straight sides."""

_GOLD, _WHITE = "#ecc874", "#ffffff"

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
    "sky": "C0 12 .06 11 .13 11.4 C.16 1.4 .84 1.4 .87 11.4 C.94 11 1 12 1 19",
    "battlements": (
        "L0 4 L.3 4 L.3 7 L.38 7 L.38 4 L.46 4 L.46 7 L.54 7 L.54 4 L.62 4 L.62 7 L.7 7 L.7 4 L1 4"
    ),
    "shield": "L0 8 C.2 10 .4 7 .5 3.4 C.6 7 .8 10 1 8",
    "casket": "L0 16 L.16 16 L.16 10 L.3 4 L.7 4 L.84 10 L.84 16 L1 16",
    "scroll": "L0 5 C.2 1.8 .35 3.4 .5 5 C.65 6.6 .8 7.4 1 4.6",
    "book": "L0 5.6 C.15 2.6 .38 2.6 .5 7 C.62 2.6 .85 2.6 1 5.6",
}


class _Paints(NamedTuple):
    fill: str
    edge: str
    gold: str
    paper: str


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
_WAVES = _Pattern(5, 2.4, _from("q1.25-1.5 2.5 0t2.5 0"))
_CHEVRONS = _Pattern(4.4, 3.2, _from("l1.3 1.5 1.3-1.5"))
_CROSSES = _Pattern(4.4, 3, _from("l1.4 1.4m0-1.4-1.4 1.4"))
_WEAVE = _Pattern(4.8, 2.4, _from("h1.8m.9-.9v1.8"))


class _Design(NamedTuple):
    """What tells one kind of card from another. `emblem` is the key of an icon."""

    emblem: str
    top: str
    pattern: _Pattern


_DESIGNS: Mapping[str, _Design] = {
    "house": _Design("house", "gable", _SHINGLES),
    "star house": _Design("star", "dome", _STARS),
    "key house": _Design("key", "arch", _BRICKS),
    "starting house": _Design("starting", "gable", _PLANKS),
    "special house": _Design("special", "gable", _BUBBLES),
    "outpost": _Design("outpost", "adit", _STONES),
    "special outpost": _Design("special", "adit", _BUBBLES),
    "villager": _Design("villager", "bower", _LEAVES),
    "starting villager": _Design("starting", "bower", _PLANKS),
    "special villager": _Design("special", "bower", _BUBBLES),
    "cave": _Design("cave", "rock", _CRYSTALS),
    "special cave": _Design("special", "rock", _BUBBLES),
    "rule": _Design("rule", "book", _LATTICE),
    "event": _Design("card", "sky", _WAVES),
    "faction": _Design("card", "battlements", _CHEVRONS),
    "goal": _Design("card", "shield", _CROSSES),
    "relic": _Design("card", "casket", _STARS),
    "wares": _Design("card", "scroll", _WEAVE),
}
"""By the kind of card, or for the cards of a deck by its genre."""


def unit_of(size: Size) -> float:
    """The length in mm of one unit, on a card of this size."""
    poker = SIZES["poker"]
    return min(size.width / poker.width, size.height / poker.height)


def dressing(look: Look, theme: Theme, size: Size, bleed: float, low_ink: bool) -> dict[str, str]:
    """For the card templates: the colours of a kind of card, and the SVG of its ornaments."""
    design = _DESIGNS[look.genre or look.kind]
    colour, ink = look.colour or theme.colours[colour_name(look.kind)], theme.colours["ink"]
    paper = _WHITE if low_ink else theme.colours["paper"]
    light, deep = _is_light(colour), mix(colour, "#1c0f14", 0.55)
    width, height, spill = (length / unit_of(size) for length in (*size, bleed))
    paints = _Paints(colour, deep, _GOLD, paper)
    if low_ink:
        paints = _Paints(_WHITE, darker(colour, 0.3) if light else colour, _WHITE, _WHITE)
    return {
        "colour": colour,
        "ground": paints.fill,
        "edge": paints.edge,
        "letters": ink if light or low_ink else CREAM,
        "accent": deep if light else darker(colour, 0.15),
        "tint": paper if low_ink else mix(paper, colour, 0.13),
        "deep": paper if low_ink else mix(colour, "#2a0f08", 0.5),
        "emblem": "special" if look.kind == "special card" else design.emblem,
        "frame": _frame(design, paints, Size(width, height), spill, low_ink),
        "ribbon": _ribbon(paints, width, low_ink),
        "medal": _medal(paints),
        "coin": _coin(ink, low_ink),
        "divider": _divider(mix(paper, colour, 0.65)),
    }


def _frame(design: _Design, paints: _Paints, size: Size, spill: float, low_ink: bool) -> str:
    """With its bleed, to lay over the picture."""
    window = _window(_TOPS[design.top], *size)
    across, down = size.width + 2 * spill, size.height + 2 * spill
    # It reaches past the picture's edge, where a soft edge would let the paper show through.
    around = box(-spill - 1, -spill - 1, across + 2, down + 2) + window
    layers = f'<path d="{around}" fill="{paints.fill}" fill-rule="evenodd"/>'
    if low_ink:
        layers += _stroke(window, paints.edge, 0.45)
    else:
        motifs = "".join(_motifs(design.pattern, *size, spill))
        layers += (
            f'<clipPath id="frame"><path d="{around}" clip-rule="evenodd"/></clipPath>'
            f'<g clip-path="url(#frame)">{_stroke(motifs, _tone_on(paints.fill), 0.3)}</g>'
            f"{_stroke(window, paints.edge, 1.3)}{_stroke(window, paints.gold, 0.6)}"
        )
    return _svg(f"{-spill:.3f} {-spill:.3f} {across:.3f} {down:.3f}", layers)


def _ribbon(paints: _Paints, width: float, low_ink: bool) -> str:
    """As wide as the card and 12 units high. The part for the title is the middle 8."""
    tail = "M9.4 3.7H1.7L3.9 7.7 1.7 11.7H9.4Z"
    shaded = paints.fill if low_ink else mix(paints.fill, paints.edge, 0.4)
    hem = "" if low_ink else _stroke("M6 4.5H3.1L4.8 7.7 3.1 10.9H7", paints.gold, 0.16)
    fold = _shape("M6.2 10H9.4V11.7Z", paints.fill if low_ink else paints.edge, paints.edge)
    end = _shape(tail, shaded, paints.edge) + hem + fold
    layers = f'{end}<g transform="matrix(-1 0 0 1 {width:.2f} 0)">{end}</g>'
    layers += _shape(box(6.2, 1.9, width - 12.4, 8.2), paints.fill, paints.edge)
    if not low_ink:
        thread = CREAM if _is_light(paints.fill) else paints.gold
        layers += _stroke(box(6.9, 2.6, width - 13.8, 6.8), thread, 0.18)
    return _svg(f"0 0 {width:.2f} 12", layers)


def _medal(paints: _Paints) -> str:
    rim = _shape(oval(0, 0, 5.7), paints.gold, paints.edge)
    return _svg("-6 -6 12 12", rim + _shape(oval(0, 0, 4.8), paints.paper, paints.edge, 0.15))


def _coin(ink: str, low_ink: bool) -> str:
    face, rim = (_WHITE, ink) if low_ink else ("#f9d460", "#d79a22")
    layers = _shape(oval(0, 0, 5.7), _WHITE if low_ink else "#f0b93a", ink, 0.36)
    layers += _shape(oval(0, 0, 4.5), face, rim, 0.26)
    return _svg("-6 -6 12 12", layers + _stroke("M-4.8-1.6A5.1 5.1 0 0 1-1.6-4.8", CREAM, 0.4))


def _divider(colour: str) -> str:
    path = "M-12 0-1.4-.16v.32ZM12 0 1.4-.16v.32ZM-.7 0 0-.7.7 0 0 .7Z"
    return _svg("-12 -.7 24 1.4", f'<path d="{path}" fill="{colour}"/>')


def _svg(view: str, layers: str) -> str:
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{view}" fill="none"'
        f' stroke-linejoin="round" stroke-linecap="round">{layers}</svg>'
    )


def _stroke(path: str, colour: str, width: float) -> str:
    return _shape(path, "none", colour, width)


def _shape(path: str, fill: str, edge: str, width: float = 0.28) -> str:
    return f'<path d="{path}" fill="{fill}" stroke="{edge}" stroke-width="{width}"/>'


def _is_light(colour: str) -> bool:
    red, green, blue = bytes.fromhex(colour[1:])
    return 0.299 * red + 0.587 * green + 0.114 * blue > 145


def _tone_on(colour: str) -> str:
    return mix(colour, "#7a3c10", 0.3) if _is_light(colour) else lighter(colour, 0.2)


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
