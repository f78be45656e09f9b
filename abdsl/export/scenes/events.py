"""What can come over the valley: weather, omens and holidays."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from abdsl.export.scenes import buildings, nature
from abdsl.export.scenes.canvas import CREAM, INK, LAMP, Canvas, darker, mix, oval, sparkle
from abdsl.export.scenes.nature import Weather
from abdsl.export.scenes.objects import BY_WORD, GOLD, JEWELS, TREASURES, Thing, rays

_GREENS = nature.NOON.leaves
_STORMY = Weather("#343a58", "#8f97ac", "#5d6684", "#55705f", "#4f7550", _GREENS, ("#303858", 0.2))
_GREY = Weather("#7d93a8", "#d5dfe0", "#9fb0ba", "#84a87c", "#6f9c5c", _GREENS, ("#607890", 0.1))
_PARCHED = Weather("#f0b050", "#fff0b8", "#e0b080", "#d8b868", "#d2ac5a", ("#a89a48", "#c08a3c"))
_BURNING = Weather("#4a1c30", "#f0803c", "#8a3c3c", "#6a4838", "#5a4a34", _GREENS, ("#a03820", 0.2))
_HOURS = ("#2c2159", "#d9829a", "#35b0ac", "#141d48", "#f0a85c")
_HOMES = (buildings.gable, buildings.cottage, buildings.hall, buildings.farmhouse)


def _nothing(canvas: Canvas) -> None:
    pass


class _Event(NamedTuple):
    """What is drawn in the sky behind the village, and what in front of it."""

    weather: Weather
    behind: Callable[[Canvas], None] = _nothing
    before: Callable[[Canvas], None] = _nothing


def event(canvas: Canvas) -> None:
    """The village, small under a great sky in which something is happening."""
    what = _what_happens(canvas)
    weather = what.weather
    canvas.light = weather.light
    hour, strength = canvas.pick(_HOURS), canvas.between(0, 0.45)
    canvas.backdrop(mix(weather.zenith, hour, strength), weather.horizon, 72)
    if weather.night:
        canvas.flat("".join(sparkle(x, y, 1.1) for x, y in _scatter(canvas, 26, 60)), "#fff3c4")
    size = canvas.between(0.85, 1.1)
    with canvas.at(60 * (1 - size) + canvas.between(-9, 9), 50 * (1 - size), size):
        what.behind(canvas)
    with canvas.at(0, 14):
        nature.distance(canvas, weather)
    canvas.flat("M-2 86Q60 72 122 86V102H-2Z", weather.ground)
    for number, (x, y) in enumerate(((60, 81), (38, 84), (82, 84), (19, 88), (101, 88))):
        with canvas.at(x + 11, y, 0.42):
            nature.tree(canvas, weather)
        with canvas.at(x + canvas.between(-3, 3), y, 0.42, flip=canvas.chance(0.5)):
            choices = _HOMES if number else (buildings.turreted, buildings.windmill)
            canvas.pick(choices)(canvas, buildings.any_paint(canvas))
    what.before(canvas)


def _what_happens(canvas: Canvas) -> _Event:
    """What the card's words suggest. Failing that, nothing that a player could take for harm."""
    if named := canvas.suggested(_EVENTS_BY_WORD, (None,)):
        return named
    thing = canvas.suggested(BY_WORD, (None,))
    if thing is None and canvas.chance(0.6):
        mild = (_rainbow, _sun, _moon, _comet, _flock, _nothing)
        return canvas.pick(
            [e for e in _EVENTS_BY_WORD.values() if e.behind in mild and e.before is not _rift]
        )
    sky = canvas.pick((nature.DUSK, nature.GOLDEN, nature.DAWN, nature.NIGHT, nature.SPRING))
    return _Event(sky, _omen(thing or canvas.pick(TREASURES)))


def _scatter(canvas: Canvas, count: int, depth: float = 95) -> list[tuple[float, float]]:
    return [(canvas.between(0, 120), canvas.between(2, depth)) for _ in range(count)]


def _clouds(canvas: Canvas, colour: str) -> None:
    for x, y, size in ((18, 30, 1), (102, 28, 1.1), (60 + canvas.between(-8, 8), 32, 1.55)):
        with canvas.at(x, y, size, flip=canvas.chance(0.5)):
            canvas.lit(
                "M-16 3C-24 2-22-7-14-6-14-14-3-16 1-10 7-15 15-10 14-5 23-6 23 3 16 3Z", colour
            )
            canvas.wash("M-19 1Q-8-2-2 0 8-4 20-1 19 3 16 3H-16Z", darker(colour, 0.5), 0.35)


def _lightning(canvas: Canvas) -> None:
    with canvas.at(60 + canvas.pick((-16, 15)), 34, flip=canvas.chance(0.5)):
        canvas.glow(0, 16, 26)
        canvas.lit("M-2 0H8L2 12H9L-7 36-2 18H-9Z", LAMP)
    _clouds(canvas, "#666c88")


def _rain(canvas: Canvas) -> None:
    canvas.line("".join(f"M{x} {y + 36:.1f}l-2 5" for x, y in _scatter(canvas, 70, 55)), "#e4f2fa")


def _snow(canvas: Canvas) -> None:
    canvas.flat("".join(oval(x, y, 0.9) for x, y in _scatter(canvas, 70)), "#ffffff")


def _snowflake(canvas: Canvas) -> None:
    canvas.glow(60, 35, 32, "#ffffff")
    twigs = canvas.pick(("M-5-17 0-12 5-17M-4-10 0-6 4-10", "M0-9-4-13 0-17 4-13Z"))
    for width, colour in ((2.8, "#5f84b4"), (1.6, "#ffffff")):
        for turn in range(0, 360, 60):
            with canvas.at(60, 35, turn=turn):
                canvas.line("M0 0V-20" + twigs, colour, width)


def _sun(canvas: Canvas) -> None:
    with canvas.at(60 + canvas.between(-8, 8), 38):
        canvas.wash(rays(14, 26, 110), CREAM, 0.25)
        canvas.glow(0, 0, 34, "#fffbe0")
        canvas.lit(rays(16, 16, 23), "#f4a03c")
        canvas.lit(oval(0, 0, 14), LAMP)


def _rainbow(canvas: Canvas) -> None:
    for step, colour in enumerate(("#e8685a", "#f4a850", "#f8e070", "#84c878", "#68a4dc")):
        reach = 52 - 3.4 * step
        canvas.line(f"M{60 - reach:.1f} 74a{reach} {reach} 0 0 1 {2 * reach:.1f} 0", colour, 3.6)


def _wind(canvas: Canvas) -> None:
    for left, top in ((14, 30), (44, 42), (6, 54)):
        gust = f"M{left + canvas.between(-5, 5):.1f} {top}q18 5 36 0t22-6c8 0 7 10 0 9-4-1-3-5 0-5"
        canvas.line(gust, CREAM, 1.3)
    for x, y in _scatter(canvas, 14, 66):
        with canvas.at(x, y + 8, turn=canvas.between(0, 360)):
            canvas.solid("M-3 0Q0-3 3 0 0 3-3 0Z", canvas.pick(nature.AUTUMN.leaves))


def _fog(canvas: Canvas) -> None:
    for y in range(30, 90, 9):
        x, length = canvas.between(-25, 45), canvas.between(70, 100)
        canvas.wash(f"M{x} {y}h{length}a3 3 0 0 1 0 6h-{length}a3 3 0 0 1 0-6Z", "#ffffff", 0.55)


def _moon(canvas: Canvas) -> None:
    canvas.glow(60, 38, 36, "#dfe6ff")
    canvas.lit(oval(60, 38, 18), "#fff3c4")
    canvas.wash(oval(53, 33, 4) + oval(66, 44, 5) + oval(66, 29, 2.2), "#c8b878", 0.45)


def _comet(canvas: Canvas) -> None:
    with canvas.at(60, 38, flip=canvas.chance(0.5), turn=canvas.between(-12, 6)):
        canvas.wash("M-18 1Q10-24 60-30 20-8-12 13Z", "#bfe0ff", 0.35)
        canvas.wash("M-17 4Q8-16 44-22 10-4-13 10Z", CREAM, 0.6)
        canvas.glow(-15, 7, 18)
        with canvas.at(-15, 7):
            canvas.lit(rays(6, 4.4, 9))


def _flood(canvas: Canvas) -> None:
    for y, colour in ((78, "#5f9cc0"), (85, "#447fae")):
        crests = "q7 2 10-5 1 5 7 5" * 9
        canvas.lit(f"M{canvas.between(-18, -3)} {y}{crests}V104H-18Z", colour)
    _rain(canvas)


def _flames(canvas: Canvas) -> None:
    for x, size in ((28, 0.8), (92, 0.9), (60, 1.35)):
        with canvas.at(x + canvas.between(-4, 4), 68, size, flip=canvas.chance(0.5)):
            canvas.glow(0, -16, 28, "#ffb050")
            canvas.lit(
                "M-13 4C-20-10-10-14-11-24-6-21-5-18-4-16-5-28 2-31 3-40 22-20 18-6 13 4Z",
                "#ee6a30",
            )
            canvas.flat("M-6 4C-10-6 0-10 2-21 12-10 9-2 6 4Z", LAMP)


def _fireworks(canvas: Canvas) -> None:
    for x, y, size in ((32, 40, 0.75), (88, 38, 0.85), (60, 28, 1.1)):
        with canvas.at(x + canvas.between(-4, 4), y, size):
            colour = mix(canvas.pick(JEWELS), CREAM, 0.45)
            canvas.glow(0, 0, 20, colour)
            canvas.flat(rays(12, 3, 16), colour)
            canvas.flat(rays(6, 2, 8), CREAM)


def _bunting(canvas: Canvas) -> None:
    canvas.line("M-2 50Q60 72 122 50", INK, 0.5)
    for step in range(1, 12):
        share = step / 12
        with canvas.at(124 * share - 2, 50 + 44 * share * (1 - share), turn=20 - 40 * share):
            canvas.lit("M-3.4 0H3.4L0 8Z", (*JEWELS, GOLD)[step * 3 % 8])


def _flock(canvas: Canvas) -> None:
    canvas.glow(60, 42, 34, "#fffbe0")
    for x, y in _scatter(canvas, 16, 44):
        with canvas.at(
            14 + x * 0.76, y + 14, canvas.between(0.6, 1.3), turn=canvas.between(-25, 25)
        ):
            canvas.flat("M0 2Q-3-2-8-1-3-6 0-1 3-6 8-1 3-2 0 2Z", "#2e2638")


def _rift(canvas: Canvas) -> None:
    canvas.lit("M50 62 56 70 47 77 55 84 46 102H66L63 85 54 77 60 69Z", "#2e2638")
    for x, y in _scatter(canvas, 9, 34):
        with canvas.at(22 + x * 0.64, y + 22, canvas.between(0.7, 1.6), turn=canvas.between(0, 90)):
            canvas.solid("M-3-2 1-3 4 0 2 3-3 2Z", "#9a8f88")


def _omen(thing: Thing) -> Callable[[Canvas], None]:
    def draw(canvas: Canvas) -> None:
        with canvas.at(60, 36, 0.9):
            canvas.wash(rays(14, 26, 120), CREAM, 0.22)
            canvas.glow(0, 0, 38, "#fffbe0")
            thing(canvas, canvas.pick(JEWELS))

    return draw


def _overcast(canvas: Canvas) -> None:
    _clouds(canvas, "#dde4ea")


_EVENTS_BY_WORD: Mapping[str, _Event] = {
    "storm thunder lightning tempest": _Event(_STORMY, _lightning, _rain),
    "rainbow thaw spring bloom blossom calm peace": _Event(nature.SPRING, _rainbow),
    "=rain drizzle shower downpour mud": _Event(_GREY, _overcast, _rain),
    "frost snow winter ice blizzard cold freeze hail": _Event(nature.WINTER, _snowflake, _snow),
    "drought heat famine dry": _Event(_PARCHED, _sun),
    "sun sunny summer clear bounty plenty bumper": _Event(nature.NOON, _sun),
    "gale =wind windy autumn breeze": _Event(nature.AUTUMN, before=_wind),
    "fog =mist haze fever plague sick": _Event(_GREY, _moon, _fog),
    "moon night eclipse dark ghost": _Event(nature.NIGHT, _moon),
    "comet =star omen meteor": _Event(nature.NIGHT, _comet),
    "flood tide wave deluge": _Event(_GREY, _overcast, _flood),
    "fire blaze burn dragon =raid": _Event(_BURNING, _flames),
    "festival =fair feast holiday carnival wedding": _Event(nature.DUSK, _fireworks, _bunting),
    "=crow raven swarm locust blight bats migrat": _Event(nature.SUNSET, _flock),
    "quake tremor collapse rockfall landslide": _Event(nature.GOLDEN, before=_rift),
}
