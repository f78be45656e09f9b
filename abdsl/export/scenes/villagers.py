"""Villagers, head and shoulders. A head is drawn around the origin, about 32 wide."""

from collections.abc import Callable, Sequence

from abdsl.export.scenes import creatures, nature
from abdsl.export.scenes.canvas import CREAM, INK, WOOD, Canvas, darker, lighter, mix, oval

_SKINS = ("#f8d9b8", "#f0c39a", "#dfa878", "#c48a5a", "#9c6540", "#7d4e34")
_HAIR = ("#3a2a26", "#5f3a24", "#8a4a26", "#c8662c", "#dfb254", "#2c2a3a")
_GREY = ("#e8e4dc", "#b9b6b6")
_CLOTH = ("#b5483a", "#3f6f9a", "#4f8558", "#d39a34", "#7a5494", "#2f7f7c", "#c96a3c", "#8a3f5c")
_GOLD = "#f6c744"

_HE = frozenset({"he", "him", "his", "himself", "sir", "uncle", "brother", "father", "grandfather"})
_SHE = frozenset({"she", "her", "herself", "dame", "aunt", "auntie", "sister", "mother", "widow"})
_OLD = frozenset(
    {"old", "dame", "auntie", "granny", "grandfather", "grandmother", "elder", "widow"}
)

# Each style is what hangs behind the head, and what lies over the brow.
_CROP = "", "M-16 1C-22-26 22-26 16 1L13-8Q4-7-3-12-7-7-13-7Z"
_TOUSLED = (
    "",
    "M-16 1-19-10l3 .5-1-7 4 1 3-6 4 2 6-3 3 3 7-1v4l5 3-2 3 2 3L16 1 13-8 7-6 4-11-2-7-6-11-13-6Z",
)
_PARTED = "M-16.5 3C-22-27 22-27 16.5 3Q12-4 9-6 2-8 0-13-2-8-9-6-12-4-16.5 3Z"
_BOB = "M-19 15C-27-31 27-31 19 15Q0 20-19 15Z", "M-16.5 1C-20-25 20-25 16.5 1L13-7Q0-9-13-7Z"
_LONG = "M-22 31C-17 14-28-21 0-21S17 14 22 31Z", _PARTED
_BUN = oval(0, -22, 7.5, 6.5), _PARTED
_BRAIDS = (
    "".join(
        oval(side * (16 + i * 0.6), 9 + i * 5.4, 3.9 - i * 0.3)
        for side in (-1, 1)
        for i in range(5)
    ),
    _PARTED,
)
_CURLS = (
    "".join(
        oval(s * x, y, 7) for s in (-1, 1) for x, y in ((16, 3), (17, -6), (12, -15), (4, -19))
    ),
    "M-16-1C-20-24 20-24 16-1q-4-1-4-6-5 1-7-3-5 3-10 0-2 4-7 3 0 5-4 6Z",
)
_BALD = "", "M-16 3q-4-9 2-14 2 6 0 12ZM16 3q4-9-2-14-2 6 0 12Z"


def portrait(canvas: Canvas, skills: Sequence[str], told: frozenset[str], special: bool) -> None:
    """A villager with the tools of their skills. `told` are the words of title and flavour."""
    days = (nature.NOON, nature.DAWN, nature.SPRING, nature.AUTUMN, nature.GOLDEN)
    hours = (nature.DUSK, nature.NIGHT) if special else days
    weather = canvas.suggested({"night star moon": nature.NIGHT}, hours)
    nature.sky(canvas, weather)
    nature.distance(canvas, weather)
    canvas.flat(nature.rolling(canvas, 78, 2), weather.ground)
    for x in (canvas.between(8, 18), canvas.between(102, 112)):
        with canvas.at(x, canvas.between(78, 84), canvas.between(0.7, 1)):
            nature.tree(canvas, weather)
    canvas.glow(60, 50, 42, CREAM)
    canvas.light = (weather.light[0], weather.light[1] / 4)
    creature = creatures.named_by(canvas) if special else None
    skin, cloth = creature.coat if creature else canvas.pick(_SKINS), canvas.pick(_CLOTH)
    with canvas.at(60, 49, 1.06, flip=canvas.chance(0.5)):
        if creature:
            _body(canvas, skin, cloth)
            creatures.head(canvas, creature)
        else:
            _person(canvas, told, skin, cloth)
        tools = [_TOOLS[skill] for skill in skills if skill in _TOOLS]
        for side, tool in zip((1, -1), tools or [canvas.pick((_lantern, _staff))], strict=False):
            with canvas.at(side * 26, 31, flip=side < 0, turn=side * 10):
                canvas.solid("M-5 2-8 26H7L5 2Z", darker(cloth, 0.1))
                tool(canvas)
                canvas.solid("M-4-3q4-3 8 0 2 4 0 7-4 2-8 0-2-3 0-7Z", skin)
                canvas.line("M1-1h3.5M1 1.5h3.5", darker(skin, 0.45), 0.4)


def _person(canvas: Canvas, told: frozenset[str], skin: str, cloth: str) -> None:
    she = bool(told & _SHE) or canvas.mentions("woman mistress wife maid")
    he = not she and (bool(told & _HE) or any(word.endswith("man") for word in canvas.words))
    old = bool(told & _OLD)
    hair = canvas.pick(_GREY if old else _HAIR)
    short, long = (_CROP, _TOUSLED, _CURLS), (_BOB, _LONG, _BUN, _BRAIDS, _CURLS)
    behind, fringe = canvas.pick(long if she else (*short, _BALD) if he else (*short, _BOB))
    tilt = canvas.between(-5, 5)
    if behind:
        with canvas.at(0, 0, turn=tilt):
            canvas.clump(behind, darker(hair, 0.1))
    _body(canvas, skin, cloth)
    with canvas.at(0, 0, turn=tilt):
        _face(canvas, skin, hair, old, bearded=he and canvas.chance(0.75))
        canvas.solid(fringe, hair)
        if old or canvas.chance(0.15):
            canvas.line(
                oval(-6.4, 1, 4.6) + oval(6.4, 1, 4.6) + "M-1.8 0q1.8-1 3.6 0", "#7a5420", 0.8
            )
        if (behind, fringe) != _BUN and canvas.chance(0.72):
            colour = canvas.pick([each for each in _CLOTH if each != cloth])
            canvas.suggested(_HATS_BY_WORD, _HATS)(canvas, colour)


def _body(canvas: Canvas, skin: str, cloth: str) -> None:
    canvas.solid("M-29 52C-29 29-21 22-6 20H6C21 22 29 29 29 52Z", cloth)
    canvas.patch("M14 22.3C24 26 28.6 33 28.6 52H19Q21 34 14 22.3Z", darker(cloth, 0.16))
    outfit, trim = canvas.pick(("apron", "scarf", "cloak", "vest")), canvas.pick(_CLOTH)
    if outfit in ("vest", "cloak"):
        canvas.solid("M-8 20H8L10 52H-10Z", "#f3e7cb")
    canvas.solid("M-5 12V21Q0 28 5 21V12Z", darker(skin, 0.13))
    if outfit == "apron":
        canvas.pole("M-12 22l2 11M12 22l-2 11", "#8a5a34", 2.4)
        canvas.solid("M-13 32H13L15 52H-15Z", "#b98650")
        canvas.solid(oval(-10, 34.5, 1.2) + oval(10, 34.5, 1.2), _GOLD)
    elif outfit == "scarf":
        canvas.solid("M3 25 2 41l8 1 1-18Z", lighter(trim, 0.15))
        canvas.solid("M-10 17Q0 23 10 17 14 21 11 25 0 31-11 25-14 21-10 17Z", lighter(trim, 0.3))
    elif outfit == "cloak":
        cape = "M-7 18Q-24 20-28 38-10 39 0 26 10 39 28 38 24 20 7 18L0 25Z"
        canvas.solid(cape, darker(trim, 0.12))
        canvas.solid(oval(0, 26.5, 2.6), _GOLD)
    else:
        canvas.solid("M-6 18 0 26-6 29-11 21ZM6 18 0 26 6 29 11 21Z", CREAM)
        canvas.solid(oval(0, 32, 1) + oval(0, 37, 1) + oval(0, 42, 1), WOOD)


def _face(canvas: Canvas, skin: str, hair: str, old: bool, bearded: bool) -> None:
    jaw, chin = canvas.between(8, 14), canvas.between(16.5, 18.5)
    canvas.solid(oval(-15.6, 3, 3, 3.6) + oval(15.6, 3, 3, 3.6), skin)
    canvas.solid(f"M-15-2C-16-24 16-24 15-2C16 10 {jaw} {chin} 0 {chin}S-16 10-15-2Z", skin)
    canvas.patch(oval(-9.4, 7, 3.2, 2.3) + oval(9.4, 7, 3.2, 2.3), mix(skin, "#e8584c", 0.3))
    if bearded and canvas.chance(0.7):
        length = canvas.between(24, 36)
        canvas.solid(f"M-15 3Q-18 20 0 {length}Q18 20 15 3 12 10 6 8H-6Q-12 10-15 3Z", hair)
    mood = canvas.pick(("smile", "smile", "laugh", "wry"))
    if mood == "laugh":
        canvas.solid("M-4.6 10Q0 11 4.6 10C3.6 16-3.6 16-4.6 10Z", "#8a2f34")
        canvas.patch("M-3.8 10.5Q0 11.3 3.8 10.5L3.3 12H-3.3Z", "#ffffff")
    else:
        canvas.line(
            "M-4 10.8Q0 14.4 4 10.8" if mood == "smile" else "M-3 12Q2 13.4 5 10", INK, 0.75
        )
    if bearded:
        canvas.solid("M0 7Q-5 5-10 11-4 12.5 0 9.5 4 12.5 10 11 5 5 0 7Z", lighter(hair, 0.1))
    if mood == "laugh" and canvas.chance(0.5):
        canvas.line("M-8.6 1.6q2.3-3 4.6 0M4 1.6q2.3-3 4.6 0", INK, 0.9)
    else:
        creatures.eyes(canvas, 6.3, 1)
    lift = canvas.between(-1.2, 0.8)
    canvas.line(f"M-9.5-3.6q3-2 6 {lift}M9.5-3.6q-3-2-6-.6", darker(hair, 0.25), 1.1)
    nose = canvas.between(1.9, 3.1)
    canvas.patch(oval(0.3, 5.2, nose, nose * 0.85), mix(skin, "#c8503c", 0.24))
    canvas.line(f"M{0.3 - nose:.1f} 6q{nose} {nose} {2 * nose} 0", darker(skin, 0.5), 0.5)
    if old:
        canvas.line("M-12 1l-1.6-.6M-12 3l-1.6.6M12 1l1.6-.6M12 3l1.6.6", darker(skin, 0.4), 0.4)
    elif canvas.chance(0.3):
        dots = (oval(s * x, y, 0.4) for s in (-1, 1) for x, y in ((7, 6), (9.5, 5.4), (8.6, 7.8)))
        canvas.patch("".join(dots), darker(skin, 0.4))


def _straw_hat(canvas: Canvas, colour: str) -> None:
    canvas.solid("M-28-8Q0-24 28-8 22-5 14-9 0-13-14-9-22-5-28-8Z", "#e6c470")
    canvas.solid("M-14-14C-14-31 14-31 14-14Q0-18-14-14Z", "#edd084")
    canvas.solid("M-14-14l.6-4Q0-22 13.4-18l.6 4Q0-18-14-14Z", colour)


def _feathered_cap(canvas: Canvas, colour: str) -> None:
    canvas.solid("M8-17Q12-31 26-31 24-19 8-17Z", CREAM)
    canvas.line("M9-18 22-28", "#b9a888", 0.5)
    canvas.solid("M-17-10C-31-22 2-31 17-18Q20-13 17-10Z", colour)
    canvas.solid("M-17-7v-4Q0-17 17-11v4Q0-13-17-7Z", darker(colour, 0.25))


def _woollen_hat(canvas: Canvas, colour: str) -> None:
    canvas.solid(oval(3, -27, 3.8), CREAM)
    canvas.solid("M-17-11C-16-30 16-30 17-11Z", colour)
    canvas.solid("M-18-6v-6Q0-18 18-12v6Q0-12-18-6Z", lighter(colour, 0.45))
    canvas.line("".join(f"M{x} {-10 + x * x / 110:.1f}v-4" for x in range(-15, 16, 3)), colour, 0.5)


def _kerchief(canvas: Canvas, colour: str) -> None:
    canvas.solid("M16-7q9-4 10 2-5 3-10-2 7 3 6 10-6-2-6-10Z", darker(colour, 0.1))
    canvas.solid("M-17.5-4C-21-28 21-28 17.5-4Q0-18-17.5-4Z", colour)
    dots = ((-12, -13), (-5, -18), (2, -14.5), (8, -18), (13, -12))
    canvas.patch("".join(oval(x, y, 1) for x, y in dots), CREAM)


def _tall_hat(canvas: Canvas, colour: str) -> None:
    canvas.solid("M-14-12Q-9-22-4-30 6-35 17-26 9-27 7-25 11-19 14-12Z", darker(colour, 0.15))
    canvas.solid("M-23-8Q0-22 23-8 0-12-23-8Z", colour)
    canvas.solid(oval(-3, -19, 2), _GOLD)


def _helmet(canvas: Canvas, colour: str) -> None:
    canvas.solid("M0-24Q2-35 15-30 9-28 7-21Z", colour)
    canvas.solid("M-16-10C-16-30 16-30 16-10Z", "#aeb8c4")
    canvas.solid("M-22-6-16-12Q0-16 16-12L22-6Q0-12-22-6Z", "#8e99a8")
    canvas.line("M-10-16q1-4 6-6", CREAM, 1.2)


def _hammer(canvas: Canvas) -> None:
    canvas.pole("M0 9V-20", "#b07a44", 2.6)
    canvas.solid("M-7-25H8v9H-7q-2-4.5 0-9Z", "#7f8a99")
    canvas.patch("M-6.6-24.5H7.5v2.5H-7.4Z", "#c2cad4")


def _quill(canvas: Canvas) -> None:
    canvas.solid("M0-6C-7-14-4-26 6-33 9-26 8-21 5-18l2 .4Q6-10 0-6Z", CREAM)
    canvas.line("M-.5 9Q-1-14 4.5-28", "#7a6248", 0.7)


def _lantern(canvas: Canvas) -> None:
    canvas.pole("M0 20V-24q1-6 8-4", WOOD, 1.6)
    canvas.glow(8, -19, 14)
    canvas.lit("M5.5-23.5h5l1.5 8H4Z")
    canvas.line("M8-28v4M5-23.5h6M4-15.5h8", INK, 1.3)


def _staff(canvas: Canvas) -> None:
    canvas.pole("M0 20V-22c0-10 11-10 10-2", "#b07a44", 2)
    canvas.solid("M1-12q5-4 8 0-4 3-8 0Z", "#6fae4c")


_TOOLS = {"hammer": _hammer, "quill": _quill}
_HATS = (_straw_hat, _feathered_cap, _feathered_cap, _woollen_hat, _kerchief)
_HATS_BY_WORD: dict[str, Callable[[Canvas, str], None]] = {
    "sir knight guard watch constable soldier": _helmet,
    "star witch wizard herbal seer": _tall_hat,
    "picker farm garden keeper herd thatch": _straw_hat,
}
