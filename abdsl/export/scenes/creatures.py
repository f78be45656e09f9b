"""Heads for special villagers who are said to be an animal."""

from dataclasses import dataclass

from abdsl.export.scenes.canvas import CREAM, INK, Canvas, darker, lighter, oval

_PINK = "#e9a49c"


@dataclass(frozen=True)
class Creature:
    """A coat, and paths for the right half of whatever stands out from the head."""

    coat: str
    ear: str
    muzzle: str = "snout"
    horn: str = ""


_POINTED = "M5-14 17-26Q20-14 15-5Z"
_ROUND = oval(14, -14, 7.5)
_CREATURES = {
    "goat sheep ram cow ox": Creature(
        "#ece2cf", "M13-8Q24-11 29-1 19 2 13-2Z", horn="M4-14Q6-31 20-27 11-25 11-12Z"
    ),
    "cat kitten": Creature("#8f8a94", _POINTED),
    "fox dog hound wolf": Creature("#d9803c", _POINTED),
    "bat": Creature("#6f5a6a", "M4-14 22-29Q27-11 15-2Z"),
    "mouse rat shrew": Creature("#b3a294", _ROUND),
    "mole badger otter bear beaver": Creature("#76604f", oval(14, -11, 4.4)),
    "hare rabbit": Creature("#c9a880", "M3-14C1-38 18-38 11-12Z"),
    "owl crow raven heron hen goose duck bird magpie": Creature(
        "#a07c54", "M7-14 18-21 15-7Z", "beak"
    ),
    "toad frog newt axolotl salamander lizard tortoise snail eel worm": Creature(
        "#86ac5c", oval(9, -13, 7), "grin"
    ),
    "moth beetle cricket spider bee": Creature("#cdbb98", "M3-14Q5-31 19-29 17-19 3-14Z", "grin"),
}


def named_by(canvas: Canvas) -> Creature | None:
    """The animal that is a whole word of the card's id or tags, if any is."""
    words = set(canvas.words)
    return next((each for names, each in _CREATURES.items() if words & set(names.split())), None)


def eyes(canvas: Canvas, apart: float, y: float) -> None:
    """Two bright eyes."""
    canvas.solid(oval(-apart, y, 1.5, 2) + oval(apart, y, 1.5, 2), INK)
    canvas.patch(oval(0.5 - apart, y - 0.8, 0.6) + oval(apart + 0.5, y - 0.8, 0.6), "#ffffff")


def head(canvas: Canvas, creature: Creature) -> None:
    """The creature's head, around the origin."""
    for flip in (False, True):
        with canvas.at(0, 0, flip=flip):
            if creature.horn:
                canvas.solid(creature.horn, "#b9976a")
            canvas.solid(creature.ear, darker(creature.coat, 0.1))
    canvas.solid("M-17 0C-17-22 17-22 17 0 19 12 9 19 0 19S-19 12-17 0Z", creature.coat)
    if creature.muzzle == "beak":
        canvas.solid(oval(-7, 0, 7) + oval(7, 0, 7), CREAM)
        canvas.solid("M-3 4Q0 1 3 4L0 12Z", "#e8a23a")
    elif creature.muzzle == "grin":
        canvas.solid(oval(-7, -3, 4.4) + oval(7, -3, 4.4), "#f8e9a8")
        canvas.line("M-11 8Q0 16 11 8M-1.5 4v.3M1.5 4v.3", INK, 0.8)
    else:
        canvas.patch(oval(0, 10, 9, 7.6), lighter(creature.coat, 0.6))
        canvas.solid("M-3 5Q0 3.5 3 5 2 8.5 0 8.5T-3 5Z", _PINK)
        canvas.line("M0 8.5v2q-2 3.5-5 1M0 10.5q2 3.5 5 1", INK, 0.7)
        canvas.line("M-9 8-20 6M-9 10.5-20 12M9 8l11-2M9 10.5 20 12", INK, 0.3)
    eyes(canvas, 7, -3 if creature.muzzle == "grin" else -0.5)
