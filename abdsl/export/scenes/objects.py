"""Things to put on a banner, a plinth or a desk. Each fills about 40 by 40 around the origin."""

import math
from collections.abc import Callable, Mapping

from abdsl.export.scenes.canvas import (
    CREAM,
    INK,
    LAMP,
    WOOD,
    Canvas,
    box,
    darker,
    lighter,
    oval,
    polygon,
    sparkle,
)

Thing = Callable[[Canvas, str], None]
"""Draws itself, with a colour for whatever part of it can have any."""

GOLD = "#f6c744"
JEWELS = ("#d5483a", "#3f8fd0", "#4fae6a", "#9a62c8", "#e58a2f", "#35b0ac", "#e070a0")

_OLD_GOLD, _STEEL, _STONE = "#cf9423", "#d5dbe2", "#b9b2a8"


def rays(count: int, inner: float, outer: float) -> str:
    """The path of a star with `count` points around the origin."""
    turns = ((math.pi * n / count, inner if n % 2 else outer) for n in range(2 * count))
    return polygon((reach * math.sin(angle), -reach * math.cos(angle)) for angle, reach in turns)


def _crown(canvas: Canvas, colour: str) -> None:
    canvas.solid("M-14 8C-16-14 16-14 14 8Z", colour)
    canvas.solid("M-17 14-21-8-10 3 0-14 10 3 21-8 17 14Z", GOLD)
    canvas.solid(oval(-21, -9, 2.4) + oval(0, -15, 2.8) + oval(21, -9, 2.4), CREAM)
    canvas.solid("M-18 12Q0 9 18 12v8Q0 17-18 20Z", _OLD_GOLD)
    canvas.solid(oval(-10, 15, 1.8) + oval(10, 15, 1.8) + "M0-3l3 5-3 5-3-5Z", colour)


def _chalice(canvas: Canvas, colour: str) -> None:
    canvas.solid("M-2 0V12Q-3 17-11 18v2H11V18Q3 17 2 12V0Z", _OLD_GOLD)
    canvas.solid("M-15-17C-15 10 15 10 15-17Z", GOLD)
    canvas.patch("M9-14Q9-2 1 2.6 13 1 14.5-15Z", _OLD_GOLD)
    canvas.solid(oval(0, -17, 15, 3), darker(colour))
    canvas.solid(oval(0, 8, 4, 2.2), GOLD)
    canvas.solid(oval(0, -6, 3, 3.6) + oval(-8.5, -8, 1.6, 2) + oval(8.5, -8, 1.6, 2), colour)


def _gem(canvas: Canvas, colour: str) -> None:
    canvas.solid("M-11-15H11L21-4 0 20-21-4Z", colour)
    canvas.patch("M-11-15H0L-8-4H-21Z M-8-4H8L0 19Z", lighter(colour, 0.45))
    canvas.patch("M8-4H20.5L0 19.5Z", darker(colour, 0.25))
    canvas.line("M-21-4H21M-11-15-8-4 0 20 8-4 11-15M-8-4 0-15 8-4")
    canvas.lit(sparkle(-13, -14, 5), CREAM)


def _sword(canvas: Canvas, colour: str) -> None:
    with canvas.at(0, 0, turn=32):
        canvas.solid("M-3.4 10V-19L0-26 3.4-19V10Z", _STEEL)
        canvas.patch("M0-25 3.1-19V10H0Z", darker(_STEEL))
        canvas.solid(box(-2, 12, 4, 9), darker(colour))
        canvas.solid("M-11 7Q0 11 11 7v4Q0 15-11 11Z" + oval(0, 22, 3), GOLD)
        canvas.solid(oval(0, 11, 2.2), colour)


def _book(canvas: Canvas, colour: str) -> None:
    canvas.solid("M-13-14H16V20H-12q-4-2-1-6Z", CREAM)
    canvas.solid("M-16-16q0-4 4-4H16V14H-12q-4 0-4 4Z", colour)
    canvas.line("M-11-20V14M-11 17H15", darker(colour, 0.5))
    canvas.solid("M16-20v6l-6-6ZM16 14v-6l-6 6Z" + sparkle(2.5, -3, 9), GOLD)
    canvas.solid("M4 17v7l2.5-2 2.5 2v-7Z", "#d5483a")


def _ring(canvas: Canvas, colour: str) -> None:
    canvas.pole(oval(0, 6, 12), GOLD, 4)
    canvas.solid("M-7-8H7L4-2H-4Z", _OLD_GOLD)
    with canvas.at(0, -13, 0.48):
        _gem(canvas, colour)


def _mask(canvas: Canvas, colour: str) -> None:
    for turn in (-32, 0, 32):
        with canvas.at(0, -4, turn=turn):
            canvas.solid("M0 0Q-7-13 0-21 7-13 0 0Z", colour)
    canvas.solid("M-15-9Q0-14 15-9C17 8 8 20 0 20S-17 8-15-9Z", GOLD)
    canvas.patch("M0-11Q8-11 14.7-8.7C16.5 8 8 19.5 0 19.7Z", _OLD_GOLD)
    canvas.solid("M-11-1q4-4 8 1-5 3-8-1ZM11-1q-4-4-8 1 5 3 8-1ZM-5 11q5 2 10 0-5 6-10 0Z", INK)


def _bell(canvas: Canvas, colour: str) -> None:
    canvas.solid(oval(0, 16, 4), darker(_OLD_GOLD))
    canvas.pole(oval(0, -17, 3), _OLD_GOLD, 1.6)
    canvas.solid("M-18 14C-7 5-16-15 0-15S7 5 18 14Z", GOLD)
    canvas.patch("M3-14.5C14-12 8 5 17 13.7H8C3 4 9-8 3-14.5Z", _OLD_GOLD)
    canvas.solid("M-12.5 5Q0 2 12.5 5l1.7 4Q0 6-14.2 9Z", colour)


def _key(canvas: Canvas, colour: str) -> None:
    with canvas.at(0, 0, turn=-38):
        canvas.solid("M-2-6H2V9h9v4H7v3h4v5H2v3H-2Z", GOLD)
        canvas.clump(oval(-6, -13, 5.6) + oval(6, -13, 5.6) + oval(0, -20, 5.6), GOLD)
        canvas.solid(oval(0, -14, 4.4), colour)
        canvas.solid(box(-4, -7, 8, 3), _OLD_GOLD)


def _horn(canvas: Canvas, colour: str) -> None:
    canvas.line("M-16 4Q-8-22 10-6", darker(colour), 1.4)
    canvas.solid("M-21-1C-10 16 8 10 8-12L22-7C20 24-16 27-21-1Z", "#f0e0b8")
    canvas.solid("M-7 9l4 .3-.5 8.6-5-1ZM6.5-2 20 3l-2 4.5L5 2Z", colour)
    with canvas.at(15, -9.5, turn=20):
        canvas.solid(oval(0, 0, 8.4, 3.4), GOLD)
        canvas.solid(oval(0, 0, 6, 1.8), darker(WOOD, 0.5))


def _orb(canvas: Canvas, colour: str) -> None:
    canvas.lit(oval(0, -4, 16), lighter(colour, 0.25))
    canvas.wash("M-14 3Q2 8 12-14A16 16 0 0 1-14 3Z", darker(colour), 0.55)
    canvas.wash(sparkle(-5, -10, 5) + sparkle(5, -3, 2.6), "#ffffff", 0.9)
    canvas.solid("M-12 7Q0 15 12 7L9 14l5 6H-14l5-6Z", GOLD)


def _lantern(canvas: Canvas, colour: str) -> None:
    canvas.pole(oval(0, -18, 4), _OLD_GOLD, 1.2)
    canvas.lit("M-9-8H9L11 15H-11Z", LAMP)
    canvas.lit("M0-3C7 6 4 11 0 11S-7 6 0-3Z", "#f08a3a")
    canvas.solid("M-12-7-4-16H4L12-7ZM-13 15H13v5H-13Z", darker(colour))
    canvas.line("M-6-7-7 15M6-7 7 15", INK, 0.9)


def _hammer(canvas: Canvas, colour: str) -> None:
    for turn, is_pick in ((-40, True), (40, False)):
        with canvas.at(0, 1, turn=turn):
            canvas.solid(box(-1.8, -18, 3.6, 41), "#b98650")
            canvas.solid(box(-2.2, 13, 4.4, 9), colour)
            head = "M-14-11Q0-27 14-11 0-17-14-11Z" if is_pick else box(-9, -21, 18, 10)
            canvas.solid(head, _STEEL)


def _sheaf(canvas: Canvas, colour: str) -> None:
    for turn in (-34, 34, -17, 17, 0):
        with canvas.at(0, 8, turn=turn):
            canvas.pole("M0 12V-12", _OLD_GOLD, 1)
            ear = "".join(f"M0 {y}q-5-1-4-6 4 1 4 6 0-5 4-6 1 5-4 6Z" for y in (-18, -14, -10))
            canvas.solid("M0-21q-3-4 0-8 3 4 0 8Z" + ear, GOLD)
    canvas.solid(box(-4.5, 6, 9, 4), colour)


def _fish(canvas: Canvas, colour: str) -> None:
    with canvas.at(0, 1, turn=-24):
        canvas.solid("M10 0 23-10Q19 0 23 10ZM-6-9Q2-19 9-5ZM-3 9Q3 17 7 6Z", darker(colour))
        canvas.solid("M-22 0C-12-15 6-12 15 0 6 12-12 15-22 0Z", lighter(colour, 0.4))
        canvas.line("M-11-8Q-6 0-11 8M-3-5q3 2.5 0 5 3 2.5 0 5M3-3q3 3 0 6")
        canvas.solid(oval(-15, -2, 1.4), INK)


def _oak(canvas: Canvas, colour: str) -> None:
    canvas.solid("M-9 20Q-2 16-3 0H3Q2 16 9 20Z", WOOD)
    crown = ((-11, -1, 8), (11, -1, 8), (-7, -11, 8), (7, -11, 8), (0, -14, 7), (0, -2, 9))
    canvas.clump("".join(oval(*part) for part in crown), "#6fb05a")
    spots = ((-11, 0), (-5, -11), (7, -13), (11, -1), (0, -2))
    canvas.solid("".join(oval(x, y, 2.2) for x, y in spots), colour)


def _tower(canvas: Canvas, colour: str) -> None:
    canvas.solid("M-13 20-10-6-14-10V-20h6v4h5v-4h6v4h5v-4h6v10l-4 4 3 26Z", "#e6e2d0")
    canvas.line("M-10-6H10M-11 4h5m3 0h14M-7-6v4M6-1v5M-9 4v5M9 9v5", darker(_STONE, 0.4))
    canvas.solid("M-5 20V12a5 5 0 0 1 10 0v8Z", colour)
    canvas.lit("M-2 1v-3a2 2 0 0 1 4 0v3Z")


def _scales(canvas: Canvas, colour: str) -> None:
    canvas.pole("M0-15V17M-15-11Q0-17 15-11", GOLD, 2)
    for x in (-15, 15):
        canvas.line(f"M{x - 7} 5l7-16 7 16")
        canvas.solid(f"M{x - 8} 5q8 10 16 0Z", GOLD)
    canvas.solid("M-10 20q10-9 20 0Z", _OLD_GOLD)
    canvas.solid(oval(0, -16, 3.2), colour)


def _purse(canvas: Canvas, colour: str) -> None:
    canvas.solid("M-8-8-13-18Q-7-15-3-19 2-15 7-18L2-8C22 6 15 20-3 20S-27 6-8-8Z", colour)
    canvas.patch("M2-6C20 7 14 19.5-1 19.6 10 14 10 4 2-6Z", darker(colour))
    canvas.pole("M-9-8H3m-5 0-4 8m4-8 3 7", GOLD, 1.2)
    for x, y in ((14, 18), (14, 15), (15, 12), (3, 19)):
        canvas.solid(oval(x, y, 6, 2.4), GOLD)


def _chest(canvas: Canvas, colour: str) -> None:
    canvas.solid("M-20 20V-2Q-20-14-9-14H9Q20-14 20-2V20Z", "#a9703c")
    canvas.line("M-20 7H20M-20 13H20M-19-7H19", darker(WOOD, 0.3))
    canvas.solid(box(-14, -13.5, 4, 33.5) + box(10, -13.5, 4, 33.5), colour)
    canvas.solid(box(-21, -1, 42, 3.4), GOLD)
    canvas.solid("M-4.5-3h9V6L0 10-4.5 6Z", GOLD)
    canvas.line("M0 1v4", INK, 1.6)


def _compass(canvas: Canvas, colour: str) -> None:
    canvas.solid(oval(0, 0, 19), GOLD)
    canvas.solid(oval(0, 0, 15.5), CREAM)
    with canvas.at(0, 0, turn=45):
        canvas.solid(rays(4, 3.5, 11), _STEEL)
    canvas.solid(rays(4, 4.5, 18), colour)
    canvas.solid(oval(0, 0, 1.8), GOLD)


def _flask(canvas: Canvas, colour: str) -> None:
    canvas.solid(box(-3.5, -21, 7, 7), "#b98650")
    canvas.solid("M-4.5-16V-7C-20 0-17 20 0 20S20 0 4.5-7V-16Z", "#e4f2f0")
    canvas.lit("M-12.8 4Q-6 1 0 4T12.8 4C15 13 9 18.5 0 18.5S-15 13-12.8 4Z", colour)
    canvas.wash(oval(-4, 10, 2) + oval(4, 13, 1.3) + oval(2, 7, 1), "#ffffff", 0.7)
    canvas.solid(box(-6, -17, 12, 2.6), "#e4f2f0")


def _wheel(canvas: Canvas, colour: str) -> None:
    for turn in (0, 45, 90, 135):
        with canvas.at(0, 0, turn=turn):
            canvas.solid("M-3-20H3L4.5-13V13L3 20H-3L-4.5 13V-13Z", _OLD_GOLD)
    canvas.solid(oval(0, 0, 14.5), GOLD)
    canvas.solid(oval(0, 0, 9), colour)
    canvas.solid(oval(0, 0, 3.6), CREAM)


def _feather(canvas: Canvas, colour: str) -> None:
    canvas.solid("M-7 6C-8-10 4-20 19-22 19-14 16-10 12-8l2 1C10 0 2 4-7 6Z", CREAM)
    canvas.line("M-9 11Q0-8 14-17M0-4l8-1M3-8 2-14")
    canvas.solid("M-17 20q-2-8 4-9V8h9v3q6 1 4 9Z", darker(colour))


def _sun(canvas: Canvas, colour: str) -> None:
    canvas.solid(rays(12, 13, 21), _OLD_GOLD)
    canvas.solid(oval(0, 0, 12), GOLD)
    canvas.line("M-7-2q2-2.5 4 0M3-2q2-2.5 4 0M-4 4q4 4 8 0", INK, 0.9)
    canvas.wash(oval(-7, 2.5, 2) + oval(7, 2.5, 2), colour, 0.4)


def _moon(canvas: Canvas, colour: str) -> None:
    canvas.solid("M4-19A19.5 19.5 0 1 0 18 9 16 16 0 0 1 4-19Z", "#fff3c4")
    with canvas.at(11, -5):
        canvas.solid(rays(5, 3.4, 8), lighter(colour))


def _hourglass(canvas: Canvas, colour: str) -> None:
    canvas.solid("M-10-17C-10-4-2-3-2 0S-10 4-10 17H10C10 4 2 3 2 0S10-4 10-17Z", "#e4f2f0")
    canvas.patch("M-7-9H7L.5-1V9L8 16H-8L-.5 9V-1Z", colour)
    canvas.pole("M-12.5-17V17M12.5-17V17", _OLD_GOLD, 1.2)
    canvas.solid(box(-15, -20, 30, 4) + box(-15, 16, 30, 4), WOOD)


def _pie(canvas: Canvas, colour: str) -> None:
    canvas.line("M-8-9q-4-4 0-7t0-6M1-11q-4-4 0-7t0-6M10-9q-4-4 0-7t0-6", CREAM, 1.2)
    canvas.solid("M-20 9H20L16 20H-16Z", colour)
    canvas.solid("M-20 8C-16-11 16-11 20 8Z", "#e9b560")
    canvas.line("M-8-1-10 3M0-3v5M8-1l2 4", darker(WOOD), 1.3)
    canvas.clump("".join(oval(x, 9, 3.4, 2.6) for x in range(-18, 19, 6)), "#d99a44")


def _shield(canvas: Canvas, colour: str) -> None:
    canvas.solid("M-17-16Q-7-15 0-20 7-15 17-16C18 4 12 14 0 20-12 14-18 4-17-16Z", GOLD)
    canvas.solid("M-14-13Q-6-12 0-16.5 6-12 14-13C14 3 10 11 0 16.5-10 11-14 3-14-13Z", colour)
    canvas.solid("M-11.5 3 0-7 11.5 3 8.5 9 0 1-8.5 9Z", CREAM)


TREASURES: tuple[Thing, ...] = (
    *(_crown, _chalice, _gem, _sword, _book, _ring, _mask, _bell),
    *(_key, _horn, _orb, _lantern, _compass, _flask, _hourglass, _shield),
)
CHARGES: tuple[Thing, ...] = (
    *(_crown, _sword, _bell, _key, _horn, _lantern, _hammer, _sheaf, _fish),
    *(_oak, _tower, _scales, _compass, _wheel, _sun, _moon, _chalice),
)
WARES: tuple[Thing, ...] = (
    *(_purse, _chest, _scales, _feather, _book, _key, _flask, _hourglass),
    *(_lantern, _bell, _compass, _pie, _sheaf),
)
BY_WORD: Mapping[str, Thing] = {
    "crown =king queen royal noble lord baron regent": _crown,
    "chalice cup goblet grail brew cider wine toast vintner": _chalice,
    "gem jewel crystal amethyst diamond pearl shard": _gem,
    "sword blade dagger knight warrior raid duel war hunt": _sword,
    "book tome scholar =lore library ledger school =sage archiv": _book,
    "=ring wedding oath signet": _ring,
    "mask thief thieves spy spies smuggl rogue shadow trick": _mask,
    "bell chime alarm crier": _bell,
    "key =lock vault keeper": _key,
    "horn herald muster shepherd": _horn,
    "orb seer oracle magic spell vision idol eye": _orb,
    "lantern lamp light candle delve cave deep": _lantern,
    "hammer mason build smith mine miners ore craft tool quarry": _hammer,
    "sheaf harvest farm grain wheat reap plough grow bread": _sheaf,
    "fish eel river ferry boat net nets angler sail": _fish,
    "oak tree orchard forest wood garden fruit apple warden grove": _oak,
    "tower castle wall watch =fort town architect": _tower,
    "scales trade merchant market law judge bargain tax broker": _scales,
    "purse coin gold windfall rich loan bank bribe miser wealth": _purse,
    "chest hoard treasure cache cargo collect supplies": _chest,
    "compass explor map wander scout travel pathfind": _compass,
    "flask potion heal alchem remedy herb elixir": _flask,
    "wheel gear engine machine invent tinker mill pulley": _wheel,
    "quill scribe letter poet charter ink": _feather,
    "sun dawn summer": _sun,
    "moon night dream =star": _moon,
    "=hour time clock haste delay patien": _hourglass,
    "pie feast cook bake banquet supper": _pie,
    "shield guard =ward protect armour": _shield,
}
"""Everyday words, so that the masons have hammers and a feast has something to eat."""
