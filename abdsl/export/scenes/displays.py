"""One thing on show: a faction's banner, a relic, a goal's wreath, or wares on a desk."""

import math

from abdsl.export.scenes import nature
from abdsl.export.scenes.canvas import (
    CREAM,
    INK,
    WOOD,
    Canvas,
    arch,
    box,
    darker,
    lighter,
    mix,
    oval,
    sparkle,
)
from abdsl.export.scenes.objects import BY_WORD, CHARGES, GOLD, JEWELS, TREASURES, WARES, rays

_CLOTHS = ("#a8342e", "#2c5590", "#2f7048", "#633c8c", "#1f6a70", "#b8601f", "#3a3648", "#8c2c58")
_HEMS = (
    "L0 62-23 50",
    "V62L0 53-23 62",
    "Q23 62 0 62T-23 50",
    "V54L15 62 8 54 0 62-8 54-15 62-23 54",
)
_DIVISIONS = (
    "M0 0H23V50H0Z",
    "M-23 0H0V25H23V50H0V25H-23Z",
    "M-23 0H-11L23 38V50H11L-23 12Z",
    "M-23 38 0 14 23 38V50L0 27-23 50Z",
    "M-15 0h7V50h-7ZM8 0h7V50H8Z",
    "M0 2 23 26 0 50-23 26Z",
)
_SKIES = (nature.NOON, nature.DAWN, nature.GOLDEN, nature.SUNSET, nature.SPRING, nature.DUSK)
_STONE, _PARCHMENT = "#b9b2a8", "#f3e2b4"


def banner(canvas: Canvas) -> None:
    """Arms on a cloth, over the battlements."""
    weather, cloth = canvas.pick(_SKIES), canvas.pick(_CLOTHS)
    nature.sky(canvas, weather)
    nature.distance(canvas, weather)
    canvas.light = (weather.light[0], weather.light[1] / 2)
    for x in (17, 103):
        with canvas.at(x, 78, flip=x < 60):
            canvas.pole("M0 0V-40", WOOD, 0.9)
            canvas.solid("M0-39q5-2 9 1t9 1q-4 5-9 4t-9 2Z", lighter(cloth, 0.12))
    canvas.solid("M-2 102V72" + "h9v6h7v-6" * 8 + "V102Z", _STONE)
    canvas.line("M-2 85H122M-2 93H122" + "M2 78" + "m14 0v7m-7 0v8m7-15" * 9, darker(_STONE, 0.3))
    with canvas.at(60, 19):
        canvas.pole("M0-7V80", WOOD, 1.8)
        shape = f"M-23 0H23V50{canvas.pick(_HEMS)}Z"
        canvas.solid(shape, cloth)
        canvas.patch(canvas.pick(_DIVISIONS), canvas.pick((lighter, darker))(cloth, 0.24))
        canvas.pole(shape, GOLD, 1)
        canvas.pole("M-28 0H28", WOOD, 1.8)
        canvas.solid(oval(-29, 0, 2) + oval(29, 0, 2) + "M0-13l2.6 5L0-5-2.6-8Z", GOLD)
        with canvas.at(0, 27, 0.86):
            canvas.suggested(BY_WORD, CHARGES)(canvas, canvas.pick(JEWELS))


def relic(canvas: Canvas) -> None:
    """A treasure on a plinth, shining in a niche of an old wall."""
    glow, jewel = canvas.pick(JEWELS), canvas.pick(JEWELS)
    wall = mix(glow, "#221a30", 0.74)
    canvas.backdrop(wall, darker(wall, 0.4), 100)
    courses = (f"M0 {y}H120M{y % 20 - 14} {y}" + "m20 0v10m0-10" * 7 for y in range(0, 100, 10))
    canvas.line("".join(courses), lighter(wall, 0.1))
    canvas.flat(arch(60, 100, 78, 92), lighter(wall, 0.18))
    canvas.flat(arch(60, 100, 68, 87), mix(glow, "#221a30", 0.45))
    with canvas.at(60, 47, turn=canvas.between(0, 30)):
        canvas.wash(rays(canvas.pick((8, 12, 16)), 17, 34), CREAM, 0.22)
        canvas.glow(0, 0, 33, lighter(glow, 0.7))
    canvas.solid(box(45, 76, 30, 26), _STONE)
    canvas.line("M51 79v22M57 79v22M63 79v22M69 79v22", darker(_STONE, 0.3))
    canvas.solid(box(39, 72, 42, 5), lighter(_STONE))
    canvas.solid("M48 72H72V80L60 86 48 80Z", darker(jewel, 0.25))
    with canvas.at(60, 47, 1.12):
        canvas.suggested(BY_WORD, TREASURES)(canvas, jewel)
    motes = (sparkle(canvas.between(28, 92), canvas.between(20, 70), 1.6) for _ in range(9))
    canvas.wash("".join(motes), CREAM, 0.9)
    for x in (13, 107):
        _candle(canvas, x, 78)


def goal(canvas: Canvas) -> None:
    """A prize in a wreath, at the end of a trail across a map."""
    colour = canvas.pick(_CLOTHS)
    canvas.backdrop(_PARCHMENT, "#e3c88c", 100)
    sea = mix(_PARCHMENT, "#5fa0b0", 0.5)
    with canvas.at(60, 50, flip=canvas.chance(0.5)):
        bay = canvas.between(-8, 8)
        canvas.flat(f"M62-30Q{38 + bay:.1f}-22 44-4T{36 - bay:.1f} 24 20 52H62Z", sea)
        canvas.line("M48 6q2-2 4 0t4 0M44 30q2-2 4 0t4 0M50-14q2-2 4 0t4 0", darker(sea, 0.3))
        for _ in range(7):
            x, y = canvas.between(-58, -38), canvas.between(-32, 14)
            canvas.flat(f"M{x} {y}l5-8 5 8Z", "#d2b47c")
            canvas.line(f"M{x} {y}l5-8 5 8m-5-8-1 5", WOOD)
        steps = ((-54 + 4 * n, 34 - n + 4 * math.sin(n)) for n in range(9))
        canvas.flat("".join(oval(x, y, 0.9) for x, y in steps), "#b5483a")
    with canvas.at(60, 48):
        canvas.wash(rays(16, 30, 46), "#ffffff", 0.35)
        canvas.solid(
            "M-6 22-19 40-11 38-8 45 2 26ZM6 22 19 40 11 38 8 45-2 26Z", lighter(colour, 0.1)
        )
        canvas.solid(oval(0, 0, 25), GOLD)
        canvas.solid(oval(0, 0, 22.5), colour)
        leaves = canvas.pick(("#6fa850", "#e0b040", "#4f9468"))
        for turn in (side * angle for angle in range(140, 10, -15) for side in (-1, 1)):
            with canvas.at(0, 0, flip=turn < 0, turn=turn):
                canvas.solid("M0 28q-4-6-10-4 3 5 10 4-4 6-10 5 3-6 10-5Z", leaves)
        with canvas.at(0, -0.5, 0.76):
            canvas.suggested(BY_WORD, (*CHARGES, *TREASURES))(canvas, canvas.pick(JEWELS))


def desk(canvas: Canvas) -> None:
    """Wares on a desk, in front of a sealed paper."""
    wall, side = mix(canvas.pick(_CLOTHS), "#d9c3a0", 0.42), canvas.pick((-1, 1))
    canvas.backdrop(darker(wall, 0.3), wall, 80)
    canvas.line("".join(f"M{x} 0V76" for x in range(4, 120, 14)), darker(wall, 0.35))
    canvas.glow(60, 48, 50)
    with canvas.at(60 - side * 14, 44, flip=side > 0, turn=-side * canvas.between(3, 8)):
        canvas.solid(box(-19, -24, 38, 52), _PARCHMENT)
        canvas.solid("M-21-28H21a3 3 0 0 1 0 6H-21a3 3 0 0 1 0-6Z", darker(_PARCHMENT, 0.1))
        script = (f"M14 {y}h-{canvas.between(18, 28)}" for y in range(-15, 10, 5))
        canvas.line("".join(script), mix(_PARCHMENT, INK, 0.5), 0.9)
        canvas.solid("M8 19 4 29l4-1 2 3 2-11Z", "#8c2c2c")
        with canvas.at(10, 18):
            canvas.solid(rays(10, 4.4, 5.4), "#c23c34")
            canvas.line(oval(0, 0, 2.6), "#8c2c2c")
    canvas.solid(box(-2, 76, 124, 26), "#a9703c")
    canvas.line("M-2 83H122M-2 92H122M30 76 26 83M84 83l3 9", darker(WOOD, 0.2))
    canvas.wash(oval(60 + side * 15, 80, 22, 2.6), "#1c2030", 0.25)
    with canvas.at(60 + side * 14, 58, 1.08):
        canvas.suggested(BY_WORD, WARES)(canvas, canvas.pick(JEWELS))
    _candle(canvas, 60 - side * 45, 80)


def _candle(canvas: Canvas, x: float, y: float) -> None:
    with canvas.at(x, y):
        canvas.glow(0, -21, 13)
        canvas.solid(box(-2.2, -17, 4.4, 15), CREAM)
        canvas.solid("M-6-3H6Q5 1 0 1T-6-3Z", GOLD)
        canvas.lit("M0-25C4-20 2-18 0-18S-4-20 0-25Z")
