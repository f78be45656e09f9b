"""Scenes below ground: outposts in their caverns, and tunnels that lead on."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from abdsl.export.scenes import buildings, nature
from abdsl.export.scenes.canvas import (
    CREAM,
    INK,
    LAMP,
    WOOD,
    Canvas,
    arch,
    box,
    darker,
    lighter,
    mix,
    oval,
    polygon,
    sparkle,
)
from abdsl.export.scenes.village import WATER_WORDS, barrels, boat


@dataclass(frozen=True)
class _Gloom:
    """The colours of a cavern: its far light, its nearest rock, and what grows in it."""

    light: str
    rock: str
    growth: str

    def at(self, nearness: float) -> str:
        """Rock at a distance, from 0 in the far light to 1 at hand."""
        return mix(self.light, self.rock, nearness)


_TEAL = _Gloom("#8fe3cf", "#10293a", "#ff9d7a")
_VIOLET = _Gloom("#d5a8ee", "#221640", "#86e6e0")
_AMBER = _Gloom("#ffcb78", "#38182a", "#8fdcb4")
_MOSS = _Gloom("#cfe88f", "#122c2c", "#f6b24a")
_BLUE = _Gloom("#8fcaf6", "#141a44", "#f3a9d8")
_ROSE = _Gloom("#ffb0a0", "#301638", "#ffe08a")
_GLOOMS = (_TEAL, _VIOLET, _AMBER, _MOSS, _BLUE, _ROSE)
_GLOOMS_BY_WORD = {
    "violet amethyst geode crystal": _VIOLET,
    "rust ember lava fire forge clay hearth": _AMBER,
    "moss green root garden forest orchard": _MOSS,
    "ice frost glass salt moon": _BLUE,
}
_WET = WATER_WORDS + " sunken drowned reed shoal oyster deeps landing"
_FUNGUS = "mushroom spore puff inkcap fungus toadstool"


def outpost(canvas: Canvas) -> None:
    """A lamplit building on the floor of a cavern."""
    gloom = canvas.suggested(_GLOOMS_BY_WORD, _GLOOMS)
    build = canvas.suggested(_OUTPOSTS_BY_WORD, _OUTPOSTS)
    x, side = 60 + canvas.between(-5, 5), canvas.pick((-1, 1))
    canvas.light = (gloom.at(0.6), 0.16)
    canvas.backdrop(gloom.at(0.6), gloom.at(0.05))
    for nearness, reach in ((0.3, 34), (0.46, 20)):
        canvas.flat(_spikes(canvas, 80, -reach) + _spikes(canvas, 16, reach), gloom.at(nearness))
    canvas.wash(polygon([(x - 22, 0), (x - 8, 0), (x + 34, 80), (x - 14, 80)]), CREAM, 0.1)
    _ring(canvas, 60, 62, 55, 52, gloom.at(0.68))
    canvas.flat(nature.rolling(canvas, 75, 1), gloom.at(0.62))
    canvas.wash(oval(x, 81, 42, 7), LAMP, 0.16)
    wet = canvas.mentions(_WET)
    if wet:
        nature.water(canvas, 81, mix(gloom.at(0.35), "#3fb0d0", 0.45))
    canvas.glow(x, 62, 36)
    with canvas.at(x, 79, 1.05, flip=side < 0):
        canvas.wash(oval(0, 0, 27, 2.2), "#100c20", 0.3)
        build(canvas, buildings.any_paint(canvas))
    _ring(canvas, 60, 58, 67, 58, gloom.at(0.95))
    with canvas.at(60 - side * 35, 87 if wet else 82, 0.85, flip=side < 0):
        (boat if wet else canvas.pick((barrels, _lamp_post, _lamp_post)))(canvas)
    _undergrowth(canvas, gloom, ((60 + side * 42, 84, 1.15), (60 - side * 51, 88, 0.8)))


def tunnel(canvas: Canvas) -> None:
    """A passage that winds away towards a light, and two small explorers."""
    gloom = canvas.suggested(_GLOOMS_BY_WORD, _GLOOMS)
    x, side = 60 + canvas.between(-14, 14), canvas.pick((-1, 1))
    canvas.light = (gloom.at(0.6), 0.12)
    canvas.backdrop(lighter(gloom.light, 0.3), lighter(gloom.light, 0.75))
    with canvas.at(x, 61):
        canvas.flat(canvas.pick(_FAR_SIGHTS), gloom.at(0.22))
    for step, nearness in enumerate((0.2, 0.37, 0.54, 0.7, 0.85)):
        middle = x + (60 - x) * step / 4
        _ring(canvas, middle, 52 + step, 19 + step * 10, 19 + step * 7.5, gloom.at(nearness))
    way = (
        f"M{x - 4:.1f} 61C{x - 26:.1f} 68 {x + 4:.1f} 72 26 102"
        f"H96C{x + 34:.1f} 72 {x - 8:.1f} 68 {x + 5:.1f} 61Z"
    )
    canvas.flat("M-2 74Q30 63 60 61T122 72V102H-2Z", gloom.at(0.6))
    canvas.flat("M-2 84Q60 68 122 84V102H-2Z", gloom.at(0.74))
    wet = canvas.mentions(_WET)
    canvas.flat(way, mix(gloom.at(0.2), "#3fb0d0", 0.5) if wet else gloom.at(0.3))
    marks = "".join(
        f"M{x + (60 - x) * t + canvas.between(-7, 3):.1f} {66 + 30 * t:.1f}h{3 + 9 * t:.1f}"
        for t in (0.1, 0.25, 0.4, 0.55, 0.7, 0.85)
    )
    canvas.line(marks, CREAM if wet else gloom.at(0.5), 0.6)
    _ring(canvas, 60, 58, 69, 57, gloom.rock)
    eyes = 60 - side * canvas.between(34, 42)
    if canvas.chance(0.5):
        canvas.flat(oval(eyes, 47, 1.2, 0.8) + oval(eyes + 4, 47, 1.2, 0.8), LAMP)
    with canvas.at((x + 60) / 2, 81, flip=side < 0):
        _explorers(canvas, wet)
    _undergrowth(canvas, gloom, ((60 + side * 40, 84, 1.2), (60 - side * 38, 82, 0.8)))


_FAR_SIGHTS = (
    "M-12 1V-9l3-4 3 4v3h3V-17l3-7 3 7v9h3v-4l3-4 3 4V1Z",
    "M-20-12H20V1h-5V-4a4 4 0 0 0-8 0V1H4V-4a4 4 0 0 0-8 0V1H-7V-4a4 4 0 0 0-8 0V1h-5Z",
    "M-2 1-1-12H-10C-9-24 9-24 10-12H1L2 1ZM9 1V-5H5c1-6 9-6 10 0H11V1Z",
    "M-12 1v-3h4v-3h4v-3h4v-3h4v-3h4v-3h12V1Z",
    "M-10 1-8-14-6 1-3 1 0-22 3 1 6 1 8-10 10 1Z",
)


def _ring(canvas: Canvas, x: float, y: float, width: float, height: float, colour: str) -> None:
    """Rock all round an opening, with teeth along its roof."""
    points = []
    for step in range(17):
        angle = math.pi * (1.2 - 1.4 * step / 16)
        reach = canvas.between(0.92, 1.06)
        a, b = x + width * reach * math.cos(angle), y - height * reach * math.sin(angle)
        if 3 < step < 13 and canvas.chance(0.6):
            drop = height * canvas.between(0.12, 0.34)
            points += [(a - width / 16, b), (a, b + drop), (a + width / 20, b)]
        else:
            points.append((a, b))
    corners = [(points[-1][0], 110), (140, 110), (140, -20), (-20, -20), (-20, 110)]
    canvas.flat(polygon([*points, *corners, (points[0][0], 110)]), colour)


def _spikes(canvas: Canvas, y: float, reach: float) -> str:
    """Stalactites from `y`, or stalagmites if `reach` is below 0."""
    lengths = [reach * canvas.between(0.25, 1) for _ in range(10)]
    teeth = "".join(f"q4 {n * 0.2:.1f} 6.5 {n:.1f}q2 {-n * 0.8:.1f} 7 {-n:.1f}" for n in lengths)
    return f"M{canvas.between(-12, 0)} {y}{teeth}V{-2 if reach > 0 else 102}H-12Z"


def _undergrowth(
    canvas: Canvas, gloom: _Gloom, places: tuple[tuple[float, float, float], ...]
) -> None:
    for x, y, size in places:
        growth = canvas.suggested(_GROWTHS_BY_WORD, (_crystals, _toadstools))
        with canvas.at(x, y, size, flip=x > 60):
            canvas.glow(0, -8, 16, gloom.growth)
            growth(canvas, gloom.growth)
    motes = (
        sparkle(canvas.between(14, 106), canvas.between(18, 70), canvas.between(0.7, 1.6))
        for _ in range(12)
    )
    canvas.wash("".join(motes), CREAM, 0.85)


def _crystals(canvas: Canvas, colour: str) -> None:
    for x, size, turn in ((-3, 0.65, -32), (3, 0.75, 27), (0, 1, -4)):
        with canvas.at(x, 0, size, turn=turn):
            canvas.lit("M-2.2 0-3.2-13 0-18 3.2-13 2.2 0Z", colour)
            canvas.wash("M0-17.5-2.9-13-2-.3H0Z", "#ffffff", 0.45)
    canvas.solid("M-8 2q1-4 5-3 3-2 6 0 4-1 5 3Z", "#5a5068")


def _toadstools(canvas: Canvas, colour: str) -> None:
    for x, size, turn in ((-1, 1, -7), (6, 0.6, 14), (-7, 0.42, -16)):
        with canvas.at(x, 1, size, turn=turn):
            canvas.solid("M-1.8 0Q-.6-6-1.2-12h2.4Q1-6 2 0Z", CREAM)
            canvas.lit("M-8-11C-7-21 7-21 8-11Q0-9-8-11Z", colour)
            canvas.wash(oval(-3.6, -14, 1.3) + oval(1, -16.3, 1.1) + oval(4, -13, 1), CREAM, 0.85)


def _lamp_post(canvas: Canvas) -> None:
    canvas.pole("M0 0V-20q0-3 6-2", WOOD, 1)
    canvas.glow(5.5, -17, 10)
    canvas.lit("M4-20h3l1 5H3Z")
    canvas.line("M5.5-22v2M3.5-20h4M3-15h5", INK, 0.9)


def _explorers(canvas: Canvas, afloat: bool) -> None:
    canvas.glow(10, -13, 15)
    for x, size in ((-6, 0.85), (2, 1)):
        cloak = canvas.pick(("#c2503a", "#4f7396", "#d9a441", "#5d9150"))
        with canvas.at(x, 0, size):
            canvas.line("M-1.2 0v-4M1.4 0v-4", INK, 1.3)
            canvas.solid("M-4-3Q-3.5-9-1.5-12h3Q3.5-9 4-3 0-2-4-3Z", cloak)
            canvas.solid("M-4.5-15Q0-18 2.4-15C4-11-3-9.5-2.6-14Z", darker(cloak, 0.12))
            canvas.solid(box(-4.4, -10, 4, 4.6), "#a9703c")
    canvas.line("M4-8 9.5-17.5l.5 2.5", INK, 0.7)
    canvas.lit("M8.8-15h2.4l.6 3.8H8.2Z")
    if afloat:
        canvas.solid("M-15-6Q0-3 14-6 12 1 7 1H-8Q-13 1-15-6Z", "#a8503a")


def _mine(canvas: Canvas, paint: buildings.Paint) -> None:
    rock = canvas.pick(("#8d8494", "#9a8272", "#77828f"))
    canvas.solid("M-29 0-24-17-15-24-10-35 4-39 15-30 22-22 28 0Z", rock)
    canvas.patch("M4-38.5 15-29.5 21.6-22 27.5-.3H16L13-22Z", darker(rock))
    canvas.line("M-15-24l4 4M-10-35l4 6 6-1M-24-17l5 5-2 6", darker(rock, 0.45))
    canvas.lit(sparkle(-19, -9, 2) + sparkle(-1, -33, 2) + sparkle(19, -13, 2))
    canvas.solid(box(-10, -21, 20, 21), "#241826")
    canvas.glow(0, -10, 10)
    canvas.pole("M-10-1-9-22M10-1 9-22M-13-22H13M-9-16l5-6M9-16 4-22", "#b07a44", 2.2)
    canvas.line("M0-21v3")
    canvas.lit("M-1.4-18h2.8l.6 4h-4Z")
    canvas.line("M-4 0-10 8M4 0l8 8M-6 2H7M-9 5H10", "#d0c0a8", 0.7)
    with canvas.at(19, 3):
        canvas.solid("M-6-9l2-3.5 3 1 2-2.5 3 2 2 3Z", "#f0c860")
        canvas.solid("M-7.5-9h15L6-2H-6Z", paint.roof)
        canvas.solid(oval(-3.5, -1.6, 1.9) + oval(3.5, -1.6, 1.9), "#4a4450")


def _camp(canvas: Canvas, paint: buildings.Paint) -> None:
    for x, y, size, cloth in ((15, -2, 0.72, paint.door), (-6, 0, 1, paint.roof)):
        with canvas.at(x, y, size):
            canvas.line("M0-33v-8M-18-10-25 0")
            canvas.solid("M0-41l8 2-8 2.5Z", "#f6c744")
            canvas.solid("M-20 0-17-15Q-6-22 0-34 6-22 17-15L20 0Z", CREAM)
            canvas.solid("M0-34Q-5-21-11-15L-13 0H-6L-4-15ZM0-34Q5-21 11-15L13 0H6L4-15Z", cloth)
            canvas.pole("M-17-15Q0-12 17-15", cloth, 1.4)
            canvas.lit("M-7 0Q-2-5 0-13 2-5 7 0Z")
    canvas.glow(17, 0, 12, "#ffb050")
    canvas.pole("M13 4 21 2M13 2l8 2", WOOD, 1.1)
    canvas.lit("M14 2q-1-3 1.5-5l.6 1.6q2-2 1-4.6 5 4 3 8Z", "#ffb03c")


def _toadstool_house(canvas: Canvas, paint: buildings.Paint) -> None:
    cap = canvas.pick(("#d0503c", "#d98a3a", "#9a62b8", "#4f9aa8"))
    for x, size, turn in ((21, 0.5, 9), (-2, 1, -2)):
        with canvas.at(x, 0, size, turn=turn):
            canvas.solid("M-12 0Q-14-12-8-26H8Q14-12 12 0Z", "#f6e7c4")
            canvas.solid(oval(0, -25, 22, 4), "#c9a888")
            canvas.solid("M-24-26C-20-52 20-52 24-26Q0-30-24-26Z", cap)
            spots = oval(-12, -34, 3.4, 2.6) + oval(-1, -40, 3.6, 2.4) + oval(12, -34, 3, 2.4)
            canvas.patch(spots + oval(2, -32, 1.8, 1.4), CREAM)
            buildings.windows(canvas, (5, -12), width=4)
            buildings.door(canvas, -3, paint, 6.6)


def _geode(canvas: Canvas, paint: buildings.Paint) -> None:
    colour = canvas.pick(("#b688e3", "#8fd8e8", "#f0a8d0"))
    with canvas.at(0, -4, 2.4):
        _crystals(canvas, colour)
    canvas.solid("M-17 0C-17-25 17-25 17 0Z", "#a59cb0")
    canvas.patch("M6-17.6Q16-14 16.6-.3H10Q12-10 6-17.6Z", darker("#a59cb0"))
    canvas.lit(oval(-10, -7, 2.2) + oval(10, -7, 2.2))
    buildings.door(canvas, 0, paint)


def _carved_hall(canvas: Canvas, paint: buildings.Paint) -> None:
    stone = mix(paint.wall, "#a59cb0", 0.4)
    canvas.solid(box(-19, -27, 38, 23), darker(stone, 0.45))
    canvas.lit(arch(0, -4, 9, 16))
    canvas.solid("".join(box(x - 2, -27, 4, 23) for x in (-18, -9, 9, 18)), stone)
    canvas.solid(box(-22, -5, 44, 2.5) + box(-25, -2.5, 50, 2.5) + box(-22, -29, 44, 3), stone)
    canvas.solid("M-24-29 0-41 24-29Z", paint.roof)
    canvas.lit(oval(0, -34, 2.6))
    canvas.line("M-20-26q-2 6 1 9t-1 8M14-26q3 4 0 9", "#6fae4c", 1.1)


def _grove(canvas: Canvas, paint: buildings.Paint) -> None:
    with canvas.at(0, 0, 0.95):
        buildings.treehouse(canvas, paint)


_OUTPOSTS: tuple[buildings.Building, ...] = (
    *(_camp, _toadstool_house, _carved_hall, _grove),
    *(buildings.turreted, buildings.cottage, buildings.gable, buildings.farmhouse),
)
_OUTPOSTS_BY_WORD: Mapping[str, buildings.Building] = {
    "crystal geode amethyst violet gem": _geode,
    _FUNGUS: _toadstool_house,
    "mine seam shaft quarry pit chute": _mine,
    "camp tent bunk": _camp,
    "root forest orchard tree grove plot": _grove,
    "vault library temple shrine organ hall": _carved_hall,
    "wharf landing weir dock pool spring": buildings.stilted,
    "gate junction arch": buildings.gatehouse,
    "beacon lamp tower": buildings.tower,
    "stable barn": buildings.barn,
    "forge hearth kiln": buildings.kiln,
    "market exchange shop trade": buildings.shop,
}
_GROWTHS_BY_WORD: Mapping[str, Callable[[Canvas, str], None]] = {
    _FUNGUS + " farm": _toadstools,
    "crystal geode glass salt mine": _crystals,
}
