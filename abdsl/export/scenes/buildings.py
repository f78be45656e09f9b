"""Buildings, each standing on the origin and about 50 wide and high."""

from collections.abc import Callable
from dataclasses import dataclass

from abdsl.export.scenes.canvas import (
    CREAM,
    INK,
    WOOD,
    Canvas,
    arch,
    box,
    darker,
    lighter,
    oval,
    sparkle,
)

_WALLS = ("#f6e7c4", "#f3d9a4", "#f0cdb4", "#e6e2d0", "#d9c3a0", "#cfdcd0", "#f8efdc")
_ROOFS = ("#c2503a", "#a8432c", "#4f7396", "#3f7f78", "#d9a441", "#6f5a8a", "#d4763a", "#5b6470")
_DOORS = ("#7a4526", "#2f6a70", "#9a3434", "#4a6a3a", "#39508a")
_STONE = "#b9b2a8"
_TIMBER = "#6b452c"
_GOLD = "#f6c744"


@dataclass(frozen=True)
class Paint:
    """What one building is made of."""

    wall: str
    roof: str
    door: str
    timbered: bool


Building = Callable[[Canvas, Paint], None]


def any_paint(canvas: Canvas) -> Paint:
    """Colours that go together."""
    return Paint(canvas.pick(_WALLS), canvas.pick(_ROOFS), canvas.pick(_DOORS), canvas.chance(0.55))


def windows(canvas: Canvas, *sills: tuple[float, float], width: float = 4.4) -> None:
    """Lit windows with crossed bars."""
    canvas.lit("".join(arch(x, y, width, width * 1.4) for x, y in sills))
    bars = (
        f"M{x} {y}v{-width * 1.4:.1f}M{x - width / 2:.1f} {y - width * 0.65:.1f}h{width}"
        for x, y in sills
    )
    canvas.line("".join(bars), INK, 0.4)


def door(canvas: Canvas, x: float, paint: Paint, width: float = 7) -> None:
    """A plank door in a stone surround."""
    canvas.solid(arch(x, 0, width + 2.4, width * 1.5 + 1.2), _STONE)
    canvas.solid(arch(x, 0, width, width * 1.5), paint.door)
    planks = "".join(f"M{x + side * width / 6:.1f} -.5v{-width * 1.35:.1f}" for side in (-1, 1))
    canvas.line(planks, darker(paint.door, 0.35), 0.35)
    canvas.patch(oval(x + width * 0.3, -width * 0.65, 0.6), _GOLD)


def _stones(canvas: Canvas, paint: Paint, half: float, height: float) -> None:
    blocks = (
        box(canvas.between(1 - half, half - 4), canvas.between(2 - height, -3), 3, 1.4)
        for _ in range(int(half * height / 28))
    )
    canvas.patch("".join(blocks), darker(paint.wall, 0.14))


def _smoke(canvas: Canvas, x: float, y: float) -> None:
    puffs = oval(x + 0.5, y - 2.5, 1.4) + oval(x + 2.6, y - 6, 2.1) + oval(x + 6.5, y - 9.5, 2.9)
    canvas.wash(puffs, "#ffffff", 0.55)


def _chimney(canvas: Canvas, x: float, top: float) -> None:
    _smoke(canvas, x, top)
    canvas.solid(box(x - 2, top, 4, 14) + box(x - 2.8, top - 0.4, 5.6, 1.8), "#b07a5c")


def _pennant(canvas: Canvas, y: float, colour: str) -> None:
    canvas.line(f"M0 {y}v-7")
    canvas.solid(f"M0 {y - 7}q3-1 4.5 .5t4.5 .5q-2 2.5-4.5 2t-4.5 .5Z", colour)


def gable(
    canvas: Canvas, paint: Paint, half: int = 13, height: int = 19, entry: bool = True
) -> None:
    """A house seen end on, under a steep roof."""
    w, h, peak = half, height, round(height + half * canvas.between(1.15, 1.45))
    _chimney(canvas, w * 0.55, 3 - peak)
    canvas.solid(f"M{1 - w} 0L{-w} {-h} 0 {2 - peak} {w} {-h} {w - 1} 0Z", paint.wall)
    if paint.timbered:
        frame = f"M{1 - w} {-h}H{w - 1}M{1.4 - w} {-h}V-.6M{w - 1.4} {-h}V-.6M{1.4 - w} {5 - h}l5-5"
        canvas.line(f"{frame}M{w - 1.4} {5 - h}l-5-5M-5 {-h}v-8M5 {-h}v-8", _TIMBER, 1.1)
    else:
        _stones(canvas, paint, w - 1, h)
    shade = f"M{-w} {-h}L0 {2 - peak} {w} {-h}V0h-4V{-h + 1}L0 {8 - peak} {-w} {3 - h}Z"
    canvas.wash(shade, "#3a2040", 0.16)
    bend, sag = w * 0.4, -(peak + h) / 2
    canvas.solid(
        f"M{-w - 5} {1 - h}Q{-bend - 3:.1f} {sag} 0 {-peak - 3}"
        f"Q{bend + 3:.1f} {sag} {w + 5} {1 - h}"
        f"l-3.5 2Q{bend:.1f} {sag + 3} 0 {4 - peak}Q{-bend:.1f} {sag + 3} {-w - 1.5} {3 - h}Z",
        paint.roof,
    )
    upstairs = [(-5, -14), (5, -14)] if h > 23 else []
    downstairs = [(5.5, -5)] if entry else [(0, -5)]
    windows(canvas, (0, -h - 2), *downstairs, *upstairs)
    if entry:
        door(canvas, -4, paint, 6.4)


def hall(
    canvas: Canvas, paint: Paint, half: int = 20, height: int = 15, entry: bool = True
) -> None:
    """A house seen from its long side, under tiles."""
    w, h, top = half, height, height + 15
    canvas.solid(f"M{-w} 0V{-h}H{w}V0Z", paint.wall)
    if paint.timbered:
        posts = "".join(f"M{x} -.6V{-h}" for x in (0.7 - w, -w * 0.33, w * 0.33, w - 0.7))
        canvas.line(f"{posts}M{0.7 - w} -3.5H{w - 0.7}", _TIMBER, 1.1)
    else:
        _stones(canvas, paint, w, h)
    canvas.wash(box(-w, -h, 2 * w, 3.6), "#3a2040", 0.2)
    _chimney(canvas, w * 0.45, -top - 5)
    canvas.solid(
        f"M{-w - 4} {1 - h}q6-6 8-16Q0 {3 - top} {w - 4} {-top}"
        f"q2 10 8 16Q0 {-h - 1} {-w - 4} {1 - h}Z",
        paint.roof,
    )
    tiles = "".join(
        f"M{-count * 2} {y}" + "q2 2.4 4 0" * count
        for y, count in ((4.4 - top, w // 2 - 2), (8 - top, w // 2 - 1), (11.6 - top, w // 2))
    )
    canvas.line(tiles, darker(paint.roof, 0.3), 0.45)
    if w > 15:
        canvas.solid(f"M-10 {-h - 3}v-6l4-4 4 4v6Z", paint.wall)
        canvas.pole(f"M-11 {-h - 8}l5-5 5 5", darker(paint.roof), 1)
        windows(canvas, (-6, -h - 4), width=3.4)
    windows(canvas, (round(-w * 0.64), -5), (round(w * 0.64), -5))
    if entry:
        door(canvas, 0, paint)


def tower(
    canvas: Canvas, paint: Paint, half: int = 8, height: int = 31, entry: bool = True
) -> None:
    """A round tower under a cone or an onion dome."""
    w, h = half, height
    canvas.solid(f"M{-w - 1} 0L{1 - w} {-h}H{w - 1}L{w + 1} 0Z", paint.wall)
    _stones(canvas, paint, w - 1, h)
    canvas.wash(f"M{w - 3} 0L{w - 4} {3 - h}H{1 - w}v-3H{w - 1}L{w + 1} 0Z", "#3a2040", 0.17)
    _pennant(canvas, -h - 16, paint.door)
    if canvas.chance(0.35):
        left, right = f"C{-w - 7} {-h - 10} -2 {-h - 11}", f"C2 {-h - 11} {w + 7} {-h - 10}"
        canvas.solid(f"M{-w} {-h}{left} 0 {-h - 17}{right} {w} {-h}Z", paint.roof)
    else:
        cone = f"M{-w - 3} {-h}Q-3 {-h - 7} 0 {-h - 17}Q3 {-h - 7} {w + 3} {-h}"
        canvas.solid(f"{cone}Q0 {3 - h} {-w - 3} {-h}Z", paint.roof)
    canvas.patch(f"M0 {-h - 14}Q3 {-h - 6} {w} {-h - 0.6}H3Z", darker(paint.roof))
    if canvas.mentions("clock hour time"):
        canvas.lit(oval(0, 8 - h, 4.6), CREAM)
        canvas.line(f"M0 {5 - h}v3l2.2 1.2", INK, 0.7)
    elif canvas.mentions("bell belfry chime"):
        canvas.solid(arch(0, 14 - h, 8, 11), "#3a2c3c")
        canvas.lit(f"M-3 {12 - h}q1-1 1-4a2 2 0 0 1 4 0q0 3 1 4Z", _GOLD)
    else:
        windows(canvas, (0, 11 - h), width=4)
    if entry:
        door(canvas, 0, paint, 6.4)


def cottage(canvas: Canvas, paint: Paint) -> None:
    """A low house under deep thatch."""
    straw = canvas.pick(("#dcb25a", "#c99f56", "#8fa65a"))
    canvas.solid("M-18 0q-2-8 0-17H18q2 9 0 17Z", paint.wall)
    _stones(canvas, paint, 17, 13)
    canvas.wash("M-18.5-15h37v4q-8 1-12-1-6-5-13 0-5 2-12 1Z", "#3a2040", 0.2)
    _chimney(canvas, -8, -39)
    canvas.solid("M-24-14C-21-27-17-35 0-35S21-27 24-14q-9 3-16 0-8-6-16 0-7 3-16 0Z", straw)
    canvas.patch("M9-33.6C19-31 21-24 23.4-14.3q-5 1.7-10 1.3Q15-25 9-33.6Z", darker(straw, 0.14))
    stalks = "".join(f"M{x} {-19 - x % 3}l{-x / 12:.1f}-4" for x in range(-18, 19, 4))
    canvas.line(
        stalks + "M-14-30q3.5 3 7 0 3.5 3 7 0 3.5 3 7 0 3.5 3 7 0", darker(straw, 0.35), 0.45
    )
    windows(canvas, (-12, -4), (12, -4))
    door(canvas, 0, paint, 7.6)


def farmhouse(canvas: Canvas, paint: Paint) -> None:
    """A gabled house with a wing."""
    with canvas.at(12, 0):
        hall(canvas, paint, 15, 13, entry=False)
    with canvas.at(-11, 0):
        gable(canvas, paint, 12, canvas.pick((18, 24)))


def townhouses(canvas: Canvas, paint: Paint) -> None:
    """Two tall houses that lean together."""
    with canvas.at(12, 0, 0.92, turn=-1.5):
        gable(canvas, any_paint(canvas), 11, 19)
    with canvas.at(-10, 0, flip=True, turn=1.5):
        gable(canvas, paint, 11, 25)


def turreted(canvas: Canvas, paint: Paint) -> None:
    """A house with a tower."""
    with canvas.at(9, 0):
        hall(canvas, paint, 16, 14)
    with canvas.at(-13, 0):
        tower(canvas, paint, entry=False)


def barn(canvas: Canvas, paint: Paint) -> None:
    """A boarded barn with a hayloft."""
    boards = canvas.pick(("#b5483a", "#a06a3c", "#5f7f8c"))
    canvas.solid("M-18 0V-19l6-12 12-6 12 6 6 12V0Z", boards)
    planks = "".join(f"M{x} -.5V{-34 + abs(x) * 0.7:.1f}" for x in range(-15, 16, 3))
    canvas.line(planks, darker(boards, 0.25), 0.4)
    canvas.pole("M-20.5-16-12.5-31.5 0-38 12.5-31.5 20.5-16", darker(paint.roof), 2.8)
    canvas.solid(box(-9, -16, 18, 16), darker(boards, 0.3))
    canvas.line("M-9-.6V-16H9V-.6M0-16V-.6M-9-16 0-.6 9-16M-9-.6 0-16 9-.6", CREAM, 1)
    windows(canvas, (0, -21), width=6)


def windmill(canvas: Canvas, paint: Paint) -> None:
    """A mill with four sails."""
    canvas.solid("M-13 0-8-29H8L13 0Z", paint.wall)
    _stones(canvas, paint, 9, 27)
    canvas.wash("M7 0 4-29H8L13 0Z", "#3a2040", 0.17)
    canvas.solid("M-10-28Q-8-38 0-40 8-38 10-28Z", paint.roof)
    door(canvas, 0, paint)
    start = canvas.between(25, 60)
    for quarter in range(4):
        with canvas.at(0, -31, turn=start + 90 * quarter):
            canvas.solid("M0-5V-23H6.5L5-5Z", CREAM)
            canvas.line("M0-9.5H5.3M0-14H5.7M0-18.5H6M3-5V-23", WOOD, 0.4)
            canvas.line("M0 0V-24", _TIMBER, 1.2)
    canvas.solid(oval(0, -31, 1.8), _TIMBER)


def shop(canvas: Canvas, paint: Paint) -> None:
    """A shop with a striped awning and a hanging sign."""
    gable(canvas, paint, 15, 22, entry=False)
    canvas.solid(box(-12, -14, 24, 9), "#4a3030")
    for x, colour in ((-7.5, "#e0483a"), (0, _GOLD), (7.5, "#8fb85a")):
        canvas.solid(
            oval(x, -8.6, 1.5) + oval(x - 1.6, -6.6, 1.5) + oval(x + 1.6, -6.6, 1.5), colour
        )
    canvas.solid(box(-13, -5.5, 26, 5.5) + box(-14.5, -6, 29, 1.5), WOOD)
    for colour, stripes in ((paint.roof, (-3, -1, 1, 3)), (CREAM, (-2, 0, 2))):
        cloth = (f"M{i * 4 - 2} -21h4L{i * 5 + 2.5} -14.5a2.5 2.2 0 0 1-5 0Z" for i in stripes)
        canvas.solid("".join(cloth), colour)
    canvas.line("M15-18h11M20-18v2M24-18v2", INK, 0.7)
    canvas.solid("M18.5-16h7v4q0 3-3.5 4-3.5-1-3.5-4Z", paint.door)
    canvas.patch(sparkle(22, -12.5, 2.4), _GOLD)


def gatehouse(canvas: Canvas, paint: Paint) -> None:
    """An archway between two turrets."""
    canvas.solid("M-15 0V-26H15V0H8V-11A8 8 0 0 0-8-11V0Z", paint.wall)
    canvas.pole("M-9-.8V-11a9 9 0 0 1 18 0V-.8", _STONE, 2)
    canvas.solid("M-15-25-12-33H12L15-25Z", paint.roof)
    canvas.line("M0-19v3")
    canvas.glow(0, -14, 7)
    canvas.lit("M-1.5-16h3l.5 4h-4Z")
    for x in (-17, 17):
        with canvas.at(x, 0, 0.85):
            tower(canvas, paint, 7, 30, entry=False)


def kiln(canvas: Canvas, paint: Paint) -> None:
    """A workshop beside a glowing furnace."""
    with canvas.at(-10, 0):
        hall(canvas, paint, 15, 14)
    with canvas.at(14, 0):
        _smoke(canvas, 0, -35)
        canvas.solid("M-12 0C-15-20-4-21-3.5-34h7C4-21 15-20 12 0Z", "#bd6f48")
        canvas.line("M-12-7q12 3 24 0M-10.5-14q10.5 3 21 0M-6-21q6 2 12 0M-4-28h8", "#86452f")
        canvas.solid(box(-4.6, -35, 9.2, 2), _STONE)
        canvas.solid(arch(0, 0, 10, 11), "#3a2020")
        canvas.glow(0, -4, 11, "#ffb050")
        canvas.flat("M-3.5-.4q-1-3 1.5-5l.8 2q2-2 1.2-5 5 4 3.5 8Z", "#ffc04a")


def pavilion(canvas: Canvas, paint: Paint) -> None:
    """An open hall under two sweeping roofs."""
    canvas.solid(box(-20, -2.5, 40, 2.5), _STONE)
    canvas.lit(box(-14, -18, 28, 15.5), "#ffe9ac")
    canvas.line("M-14-7h9m10 0h9M-14-12h9m10 0h9M-9.5-18V-3M9.5-18V-3", WOOD, 0.4)
    canvas.pole("M-15-3V-18M-5-3V-18M5-3V-18M15-3V-18", paint.door, 1.5)
    canvas.solid(box(-8, -33, 16, 9), paint.wall)
    canvas.lit(oval(0, -28.6, 2.3))
    canvas.solid("M-26-21Q-15-19-9-25H9Q15-19 26-21 24-16 18-16H-18Q-24-16-26-21Z", paint.roof)
    canvas.solid("M-17-36Q-6-34 0-44 6-34 17-36 15-32 11-32H-11Q-15-32-17-36Z", paint.roof)
    canvas.line("M-8-23-13-17M0-23v6M8-23l5 6M-2-39-6-33M2-39l4 6", darker(paint.roof, 0.3))
    canvas.solid(oval(0, -45, 1.4), _GOLD)
    canvas.line("M-22-17v3M22-17v3")
    canvas.lit(oval(-22, -12, 2, 2.4) + oval(22, -12, 2, 2.4), "#ff9d5c")


def treehouse(canvas: Canvas, paint: Paint) -> None:
    """A home in the trunk of a great tree."""
    leaves = canvas.pick(("#4f8f4a", "#6ba34f", "#cf8a34"))
    canvas.solid("M-17 0Q-8-4-9-18L-17-30H17L9-18Q8-4 17 0Z", "#96683e")
    canvas.line("M-7-3q2-9-2-19M7-4q-1-9 3-18", _TIMBER)
    crown = ((-18, -32, 9), (18, -32, 9), (-9, -41, 10), (9, -41, 10), (0, -34, 10))
    canvas.clump("".join(oval(*part) for part in crown), leaves)
    canvas.patch(oval(-10, -44, 6, 4) + oval(7, -46, 4, 3) + oval(-20, -35, 4, 3), lighter(leaves))
    canvas.patch(oval(17, -28, 6, 3.6) + oval(3, -29, 7, 3.4), darker(leaves))
    windows(canvas, (0, -15))
    door(canvas, 0, paint)
    canvas.line("M-19-23v5M17-23v3")
    canvas.lit(oval(-19, -16.5, 1.7, 2) + oval(17, -18.5, 1.7, 2))


def stilted(canvas: Canvas, paint: Paint) -> None:
    """A hut on piles, for standing in water."""
    canvas.pole("M-13 5V-7M0 5V-7M13 5V-7M24 5V-7M-13 2 0-6 13 2", _TIMBER, 1.3)
    with canvas.at(0, -8, 0.95):
        canvas.pick((gable, cottage))(canvas, paint)
    canvas.solid(box(-20, -8, 47, 2), WOOD)


def palace(canvas: Canvas, paint: Paint) -> None:
    """A great hall between towers, crowned with a star."""
    if canvas.mentions("dome") or canvas.chance(0.45):
        canvas.solid(box(-11, -33, 22, 12), paint.wall)
        canvas.solid("M-13-33C-14-50 14-50 13-33Z", paint.roof)
        canvas.line("M0-45Q-8-42-7-33M0-45Q8-42 7-33M0-45v12", _GOLD, 0.6)
        windows(canvas, (-6, -26), (0, -26), (6, -26), width=3.4)
        canvas.solid(box(-24, -22, 48, 22) + box(-25, -24, 50, 2.4), paint.wall)
        _stones(canvas, paint, 22, 20)
        windows(canvas, (-12, -7), (12, -7), width=5.6)
        door(canvas, 0, paint, 9)
    else:
        hall(canvas, paint, 26, 17, entry=False)
        gable(canvas, paint, 11, 27)
    canvas.glow(0, -50, 11)
    canvas.lit(sparkle(0, -50, 5), _GOLD)
    for x in (-26, 26):
        with canvas.at(x, 0, 0.9):
            tower(canvas, paint, 7, canvas.pick((26, 30, 34)), entry=False)
