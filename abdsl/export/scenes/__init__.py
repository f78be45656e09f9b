"""Pictures for cards that have no `art`: the same card always gets the same one.

A scene is 120 by 100 units. Frames crop it, so what matters stays near the middle.
"""

import re
from collections.abc import Mapping
from typing import Literal

from abdsl.export.scenes.canvas import Canvas
from abdsl.export.scenes.displays import banner, desk, goal, relic
from abdsl.export.scenes.events import event
from abdsl.export.scenes.underground import outpost, tunnel
from abdsl.export.scenes.village import homestead, valley
from abdsl.export.scenes.villagers import portrait
from abdsl.packs.catalog import Card, Cave

Genre = Literal["event", "faction", "goal", "relic", "wares"]
"""The sort of picture that the cards of a deck have."""

_PAINTERS = {"event": event, "faction": banner, "goal": goal, "relic": relic, "wares": desk}
_GENRES_BY_WORD: Mapping[str, Genre] = {
    "event weather season omen disaster happening news fate hazard sky skies": "event",
    "faction guild clan tribe famil dynast people leader =role patron banner societ": "faction",
    "goal ambition objective quest mission achievement aim vow milestone agenda wish": "goal",
    "relic artifact artefact treasure heirloom loot charm wonder curse": "relic",
    "contract =order favour favor =deal commission tech invention tool law =plan": "wares",
}


def genre_named(name: str) -> Genre | None:
    """The genre that the words of a deck's name suggest, if any."""
    return Canvas("", _words(name), False).suggested(_GENRES_BY_WORD, (None,))


def scene(card: Card | Cave, low_ink: bool = False, genre: Genre | None = None) -> str:
    """The card's picture as SVG, or with `low_ink` its outlines.

    Give the untranslated card, so that the picture is the same in every language.
    """
    words = [*card.id.split("_"), *(card.tags if isinstance(card, Card) else ())]
    if card.kind == "special villager" and (what := re.match(r"An? (\w+)", card.flavour)):
        words.append(what[1])  # as in "An otter of the law."
    if genre:
        words += _words(card.title)
    canvas = Canvas(f"{card.kind} {card.id}", words, low_ink)
    if genre:
        _PAINTERS[genre](canvas)
    elif isinstance(card, Cave):
        tunnel(canvas)
    elif card.is_villager:
        told = frozenset(re.findall(r"\w+", f"{card.title} {card.flavour}".lower()))
        portrait(canvas, card.skills, told, special=card.kind == "special villager")
    elif card.kind.endswith("outpost"):
        outpost(canvas)
    elif card.is_building:
        homestead(canvas, card.kind)
    else:
        valley(canvas)
    return canvas.svg()


def deck_scene(kind: str, deck: str = "", low_ink: bool = False, genre: Genre | None = None) -> str:
    """The picture on the back of every card of a kind, or of a pack's own deck."""
    canvas = Canvas(f"back {kind} {deck}", deck.rpartition(".")[2].split("_"), low_ink)
    if genre:
        _PAINTERS[genre](canvas)
    elif kind == "cave":
        tunnel(canvas)
    elif kind == "outpost":
        outpost(canvas)
    elif kind.endswith("house"):
        homestead(canvas, kind)
    else:
        valley(canvas)
    return canvas.svg()


def _words(name: str) -> list[str]:
    return re.findall(r"[^\W_]+", name.lower())
