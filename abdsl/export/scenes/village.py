"""Scenes above ground: one building in its landscape, or the whole valley."""

from collections.abc import Callable, Mapping

from abdsl.export.scenes import buildings as b
from abdsl.export.scenes import nature
from abdsl.export.scenes.canvas import CREAM, INK, WOOD, Canvas, box, darker, lighter, mix, oval
from abdsl.export.scenes.nature import Weather

WATER_WORDS = (
    "pond pool lake mere river water tide weir sluice boat ferry wharf stilt eel fish spring"
)

_HOMES = (b.gable, b.hall, b.cottage, b.farmhouse, b.farmhouse, b.townhouses, b.turreted)
_BUILDINGS_OF_KIND: Mapping[str, tuple[b.Building, ...]] = {
    "house": _HOMES,
    "special house": (b.turreted, b.treehouse, b.pavilion, b.townhouses),
    "key house": (b.shop, b.gable, b.shop, b.hall, b.turreted),
    "starting house": (b.cottage,),
}
# Everyday nouns, so that a designer's mill looks like a mill.
_BUILDINGS_BY_WORD: Mapping[str, b.Building] = {
    "mill": b.windmill,
    "tower clock belfry beacon cote keep": b.turreted,
    "barn stable shed granary loft": b.barn,
    "gate arch toll": b.gatehouse,
    "kiln forge oven stove smoke bake smith works fire": b.kiln,
    "pavilion temple shrine tea bath": b.pavilion,
    "oak tree roost nest": b.treehouse,
    "stilt boat wharf eel": b.stilted,
    "shop stall market hatch store": b.shop,
    "cottage hut hearth": b.cottage,
    "twin gables street": b.townhouses,
    "hall long inn school": b.hall,
}
_DAYS = (nature.NOON, nature.DAWN, nature.SPRING, nature.AUTUMN, nature.SUNSET)
_WEATHER_OF_KIND: Mapping[str, tuple[Weather, ...]] = {
    "star house": (nature.NIGHT, nature.NIGHT, nature.DUSK),
    "key house": (nature.GOLDEN, nature.AUTUMN, nature.DAWN),
    "special house": (nature.DUSK, nature.SUNSET),
    "starting house": (nature.DAWN,),
}
_WEATHER_BY_WORD = {
    "winter snow frost ice thaw rime stove": nature.WINTER,
    "moon night owl lamp stars starlight candle": nature.NIGHT,
    "mist dawn morning": nature.DAWN,
}


def homestead(canvas: Canvas, kind: str) -> None:
    """A house of the given kind, among trees or by water."""
    weather = canvas.suggested(_WEATHER_BY_WORD, _WEATHER_OF_KIND.get(kind, _DAYS))
    grand = kind == "star house"
    building = b.palace if grand else canvas.suggested(_BUILDINGS_BY_WORD, _BUILDINGS_OF_KIND[kind])
    wet = building is b.stilted or canvas.mentions(WATER_WORDS)
    fruit = canvas.mentions("orchard fruit apple pear cider windfall garden")
    x, side = 60 + (0 if grand else canvas.between(-6, 6)), canvas.pick((-1, 1))
    nature.sky(canvas, weather)
    nature.distance(canvas, weather)
    for offset, y, size in ((-47, 70, 0.5), (44, 71, 0.6), (-28, 75, 0.85)):
        with canvas.at(x + side * offset + canvas.between(-3, 3), y, size):
            nature.tree(canvas, weather, fruit)
    canvas.flat("M-2 79Q60 68 122 79V102H-2Z", weather.ground)
    if wet:
        lake = mix("#4f9fc0", weather.zenith, 0.45)
        nature.water(canvas, 75 if building is b.stilted else 81, lake)
    else:
        bend = side * canvas.between(6, 18)
        lane = (
            f"M{x - 6:.1f} 78q{bend - 6:.1f} 9 {-bend - 12:.1f} 24"
            f"h30q{bend + 4:.1f} -15 {bend - 6:.1f} -24Z"
        )
        canvas.flat(lane, mix("#ecd6a0", weather.ground, 0.5 if weather.night else 0.2))
        nature.meadow(canvas, weather)
    with canvas.at(x, 79, 1 if grand else 1.13, flip=side < 0):
        canvas.wash(oval(2, 0, 30, 2.4), "#1c2030", 0.2)
        building(canvas, b.any_paint(canvas))
    with canvas.at(60 + side * canvas.between(46, 52), 81, canvas.between(1.05, 1.3)):
        nature.tree(canvas, weather, fruit)
    with canvas.at(x + side * 27, 80.5, 0.8):
        nature.bush(canvas, canvas.pick(weather.leaves))
    with canvas.at(60 - side * 40, 87 if wet else 84, flip=side < 0):
        (boat if wet else canvas.suggested(_PROPS_BY_WORD, _PROPS))(canvas)


def valley(canvas: Canvas) -> None:
    """The village from afar."""
    weather = canvas.suggested(_WEATHER_BY_WORD, (*_DAYS, nature.DUSK))
    nature.sky(canvas, weather)
    nature.distance(canvas, weather)
    canvas.flat("M-2 76Q60 54 122 76V102H-2Z", weather.ground)
    places = ((60, 66, 0.55), (38, 70, 0.46), (83, 71, 0.46), (20, 76, 0.42), (64, 77, 0.5))
    for number, (x, y, size) in enumerate(places):
        with canvas.at(x + 13, y + 1, 0.45):
            nature.tree(canvas, weather)
        with canvas.at(x + canvas.between(-3, 3), y, size, flip=canvas.chance(0.5)):
            choices = _HOMES if number else (b.turreted, b.windmill)
            canvas.pick(choices)(canvas, b.any_paint(canvas))
    if canvas.mentions(WATER_WORDS + " diving drowned flood pearl"):
        nature.water(canvas, 75, mix("#4f9fc0", weather.zenith, 0.45))
    else:
        nature.meadow(canvas, weather)
    with canvas.at(108, 84, 0.9):
        nature.tree(canvas, weather)


def boat(canvas: Canvas) -> None:
    """A small boat with a sail."""
    canvas.line("M0-2V-19", INK, 0.7)
    canvas.solid("M1-18Q9-12 9-5H1ZM-1-15-7-5H-1Z", CREAM)
    canvas.solid("M-11-4Q0-2 11-4 9 1 5 1H-6Q-10 0-11-4Z", "#a8503a")


def barrels(canvas: Canvas) -> None:
    """A barrel and a crate."""
    canvas.solid(box(1, -6, 7, 6), "#c99a5c")
    canvas.line("M1-6 8 0M8-6 1 0", WOOD)
    canvas.solid("M-6 0q-2-4.5 0-9h6q2 4.5 0 9Z", "#a9703c")
    canvas.line("M-6.7-2.4H.7M-6.7-6.6H.7", INK, 0.7)


def _fence(canvas: Canvas) -> None:
    canvas.pole("M-14-2.5 10-3.5M-14-6 10-6.5", "#c9a26a", 0.9)
    canvas.solid("".join(f"M{x} 0v-8l1-1.5 1 1.5v8Z" for x in (-12, -6, 0, 6)), "#e6cf9c")


def _sheep(canvas: Canvas) -> None:
    for x, y, size in ((-7, -3, 0.75), (3, 1, 1)):
        with canvas.at(x, y, size):
            canvas.line("M-2.5 0v-3M2.5 0v-3", INK, 1)
            wool = oval(-2.6, -5, 2.6) + oval(0, -6, 2.8) + oval(2.4, -5, 2.6) + oval(0, -4, 2)
            canvas.clump(wool, CREAM)
            canvas.solid(oval(5.4, -6.4, 2, 1.6) + oval(3.8, -7.6, 1.2, 0.6), "#4a3a38")


def _haystack(canvas: Canvas) -> None:
    canvas.solid("M-8 0C-8-15 6-15 6 0Z", "#e6bf5c")
    canvas.line("M-5-2l1-4M-1-3v-5M3-2 2-6M-1-11v-3", darker("#e6bf5c", 0.35))
    canvas.solid(oval(8, -1.6, 3, 2.4), "#e2802f")
    canvas.line("M8-4v-1M7-3.6q-1 2 0 4M9-3.6q1 2 0 4", "#8a4a20", 0.4)


def _well(canvas: Canvas) -> None:
    canvas.pole("M-4.5-4v-8M4.5-4v-8", WOOD, 0.9)
    canvas.line("M0-11v4")
    canvas.solid("M-7.5-11-4-15H4L7.5-11Z", "#b5483a")
    canvas.solid(box(-5.5, -5, 11, 5), "#b9b2a8")
    canvas.line("M-5.5-2.5h11M-2-5v2.5M2-2.5V0", darker("#b9b2a8", 0.4), 0.4)


def _washing(canvas: Canvas) -> None:
    canvas.pole("M-11 0v-13M10 0v-13", WOOD, 0.8)
    canvas.line("M-11-12Q0-9 10-12", INK, 0.4)
    canvas.solid("M-8-11.3l6 .8-.5 6.5-6-.6Z", CREAM)
    canvas.solid("M0-10.5l7-.7 1 2.5-1.7.4.3 4-5 .5-.3-4-1.6.1Z", lighter("#4f7396"))


_PROPS = (_fence, _sheep, _haystack, _well, _washing, barrels)
_PROPS_BY_WORD: Mapping[str, Callable[[Canvas], None]] = {
    "well": _well,
    "goat sheep wool": _sheep,
    "drying rag wash": _washing,
    "farm": _haystack,
    "trade craft cellar": barrels,
}
