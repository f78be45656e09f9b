"""Skies, hills, trees and water."""

from dataclasses import dataclass
from itertools import pairwise

from abdsl.export.scenes.canvas import (
    CREAM,
    WOOD,
    Canvas,
    darker,
    lighter,
    mix,
    oval,
    polygon,
    sparkle,
)


@dataclass(frozen=True)
class Weather:
    """The colours of an hour and a season."""

    zenith: str
    horizon: str
    mountains: str
    hills: str
    ground: str
    leaves: tuple[str, ...]
    light: tuple[str, float] = ("#ffffff", 0.0)
    night: bool = False


_GREENS = ("#4f8f4a", "#6ba34f", "#3f7d52")
_RUSSETS = ("#d9772f", "#c4502f", "#e3a93c")
_BLOSSOM = ("#f3b9c4", "#79b05a", "#f8dcd8")
_FROSTED = ("#5c8a80", "#dfe9ee", "#6f9a94")

NOON = Weather("#5fa9d8", "#dcf0e8", "#9cbfd0", "#8fbd78", "#79ab58", _GREENS)
DAWN = Weather("#8fb2dc", "#ffdfba", "#c0b2cf", "#a5c084", "#84ae60", _GREENS, ("#ffc890", 0.06))
SPRING = Weather("#7cc4cf", "#f6f3d2", "#a5cbc0", "#a6cd7c", "#8cbd5e", _BLOSSOM)
AUTUMN = Weather("#7db4c4", "#fbe9b8", "#bdb3a6", "#d8b25e", "#b9a24c", _RUSSETS)
GOLDEN = Weather("#f0a85c", "#fff0b8", "#e0a878", "#bdb45e", "#9aa54c", _GREENS, ("#f0a040", 0.1))
SUNSET = Weather("#75619f", "#fdb974", "#b87b92", "#8b8660", "#728548", _RUSSETS, ("#d8603c", 0.12))
WINTER = Weather("#86a9d0", "#f6e9e4", "#b3c2dc", "#d9e3f0", "#f2f5fa", _FROSTED, ("#90b0e0", 0.08))
NIGHT = Weather(
    "#141d48", "#4c69a6", "#35487f", "#2d5168", "#2f5d5a", _GREENS, ("#26356e", 0.27), night=True
)
DUSK = Weather(
    "#2c2159", "#d9829a", "#6a4a88", "#464a70", "#3d5a5c", _GREENS, ("#4a2f78", 0.22), night=True
)


def sky(canvas: Canvas, weather: Weather) -> None:
    """The sky, with the sun and birds or the moon and stars, and clouds."""
    canvas.light = weather.light
    canvas.backdrop(weather.zenith, weather.horizon, 62)
    x = 60 + canvas.pick((-1, 1)) * canvas.between(22, 34)
    if weather.night:
        stars = (
            sparkle(canvas.between(2, 118), canvas.between(3, 50), canvas.pick((0.8, 1, 1.3, 2.4)))
            for _ in range(24)
        )
        canvas.flat("".join(stars), "#fff3c4")
        canvas.glow(x, 25, 16, "#dfe6ff")
        crescent = f"M{x + 1:.1f} 18a7 7 0 1 0 5.5 10 6.2 6.2 0 0 1-5.5-10Z"
        canvas.flat(canvas.pick((crescent, oval(x, 25, 6))), "#fff3c4")
    else:
        y = canvas.between(38, 45) if weather.light[1] else canvas.between(22, 30)
        canvas.glow(x, y, 25, "#fffbe0")
        canvas.flat(oval(x, y, 6.5), "#fff8d6")
        flock = ((120 - x + canvas.between(-12, 12), canvas.between(20, 34)) for _ in range(3))
        wings = "".join(f"M{a:.1f} {b}q1.4-1.5 2.4.3q1-1.8 2.4-.6" for a, b in flock)
        canvas.line(wings, darker(weather.zenith, 0.5), 0.45)
    colour = mix(weather.horizon, weather.zenith, 0.4) if weather.night else CREAM
    for left in (-4, 38, 80):
        with canvas.at(
            left + canvas.between(6, 36),
            canvas.between(12, 42),
            canvas.between(0.6, 1.15),
            flip=canvas.chance(0.5),
        ):
            puff = "M-18 0q1-4 7-3.5q1-6 8-5q4-5 9 0q6-1 7 4.5q6 0 7 4Z"
            canvas.flat(puff, mix(colour, weather.horizon, 0.25))
            canvas.wash("M-18 0q9-2.5 17-1.5q9-2 21 1.5Z", weather.zenith, 0.2)


def rolling(canvas: Canvas, y: float, swell: float) -> str:
    """The path of gentle ground, from about `y` down to the foot of the picture."""
    a, b, c, d = (y + canvas.between(-swell, swell) for _ in range(4))
    return f"M-2 {a:.1f}Q28 {b - swell:.1f} 60 {c:.1f}T122 {d:.1f}V102H-2Z"


def distance(canvas: Canvas, weather: Weather) -> None:
    """Mountains, and wooded hills in front of them."""
    xs = [-12 + 18 * step + canvas.between(-4, 4) for step in range(9)]
    ridge = [
        (x, canvas.between(33, 47) if step % 2 else canvas.between(50, 56))
        for step, x in enumerate(xs)
    ]
    canvas.flat(polygon([*ridge, (132, 80), (-12, 80)]), weather.mountains)
    slopes = "".join(
        polygon([(x, y), (x - 2, y + 7), (x + 2, y + 11), (x, 70), (foot[0], 70), foot])
        for (x, y), foot in list(pairwise(ridge))[1::2]
    )
    canvas.wash(slopes, weather.zenith, 0.25)
    far = mix(weather.hills, weather.mountains, 0.55)
    canvas.flat(rolling(canvas, 59, 3), far)
    woods = "".join(
        f"M{canvas.between(0, 120)} {canvas.between(53, 58)}l3 11h-6Z" for _ in range(16)
    )
    canvas.flat(woods, darker(far, 0.16))
    canvas.flat(rolling(canvas, 66, 3), weather.hills)


def tree(canvas: Canvas, weather: Weather, fruit: bool = False) -> None:
    """A fir, a poplar or a broad tree, about 30 high, standing on the origin."""
    leaves = canvas.pick(weather.leaves)
    shape = "broad" if fruit else canvas.pick(("broad", "broad", "fir", "poplar"))
    canvas.wash(oval(1, 0, 7, 1.3), "#1c2030", 0.18)
    canvas.solid("M-2 0q1.4-4 .8-13h2.4q-.6 9 .8 13Z", WOOD)
    if shape == "fir":
        boughs = "M0-33q2 6 6 10l-3 .3q2 5 6 8l-4 .3q2 6 7 9.4q-12 3-24 0q5-3.4 7-9.4l-4-.3"
        canvas.solid(boughs + "q4-3 6-8l-3-.3q4-4 6-10Z", "#3d7058")
        canvas.patch("M0-31q1 6 4.5 7.6L2-23q2 5 5.5 7.7L4-15q2 6 7 9.6L2-4Z", "#2f5a4c")
    elif shape == "poplar":
        canvas.solid("M0-35C7-26 9-6 0-6S-7-26 0-35Z", leaves)
        canvas.patch("M.3-33.5C6.5-25 8-7 .3-6.5 4-13 3-24 .3-33.5Z", darker(leaves))
    else:
        crown = ((-6, -16, 6), (6, -16, 6.4), (-4, -23, 6), (4, -24, 6.4), (0, -16, 6))
        canvas.clump("".join(oval(*part) for part in crown), leaves)
        canvas.patch(
            "M-11-14q5 3 9 0q7 2 13.5-4c1 9-8 9.5-10 6.5-4 2-11 2-12.5-2.5Z", darker(leaves)
        )
        canvas.patch(oval(-4, -24, 3.4, 2.6) + oval(2, -26.5, 2.6, 2), lighter(leaves, 0.22))
        if fruit:
            spots = ((-7, -17), (-2, -21), (5, -24), (7, -16), (1, -15))
            canvas.solid("".join(oval(x, y, 1.3) for x, y in spots), "#e0483a")


def bush(canvas: Canvas, colour: str) -> None:
    """A low shrub on the origin."""
    canvas.solid("M-7 0c-2-4 2-6 4-4.5 0-4 7-4 7-.5 3-1 5 3 3 5Z", colour)
    canvas.patch(oval(-3.5, -2.2, 0.6) + oval(0.5, -4.6, 0.6) + oval(3.8, -2, 0.6), CREAM)


def meadow(canvas: Canvas, weather: Weather) -> None:
    """Tufts and flowers along the front."""
    spots = [(canvas.between(2, 118), canvas.between(80, 97)) for _ in range(20)]
    tufts = "".join(f"M{x} {y}l-1-2m1 2l.2-2.8m-.2 2.8l1.4-1.9" for x, y in spots[:12])
    canvas.line(tufts, darker(weather.ground, 0.3), 0.45)
    if weather is not WINTER:
        petals = canvas.pick((CREAM, "#f8d45c", "#f3a9b8"))
        canvas.flat("".join(oval(x, y - 2.6, 0.8) for x, y in spots[6:]), petals)


def water(canvas: Canvas, y: float, colour: str) -> None:
    """A lake from `y` down, with ripples."""
    canvas.flat(f"M-2 {y + 1}Q30 {y - 1.5} 60 {y}T122 {y}V102H-2Z", colour)
    canvas.wash(f"M-2 {y + 11}q30-3 62 0t62 0V102H-2Z", "#16204a", 0.14)
    ripples = "".join(
        f"M{canvas.between(0, 112)} {canvas.between(y + 3, 97)}h{canvas.between(3, 10)}"
        for _ in range(14)
    )
    canvas.line(ripples, lighter(colour, 0.55), 0.5)
