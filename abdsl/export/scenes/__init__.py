"""Pictures for cards that have no `art`: the same card always gets the same one.

A scene is 120 by 100 units. Frames crop it, so what matters stays near the middle.
"""

import re

from abdsl.export.scenes.canvas import Canvas
from abdsl.export.scenes.underground import outpost, tunnel
from abdsl.export.scenes.village import homestead, valley
from abdsl.export.scenes.villagers import portrait
from abdsl.packs.catalog import Card, Cave


def scene(card: Card | Cave, low_ink: bool = False) -> str:
    """The card's picture as SVG, or with `low_ink` its outlines.

    Give the untranslated card, so that the picture is the same in every language.
    """
    words = [*card.id.split("_"), *(card.tags if isinstance(card, Card) else ())]
    if card.kind == "special villager" and (what := re.match(r"An? (\w+)", card.flavour)):
        words.append(what[1])  # as in "An otter of the law."
    canvas = Canvas(f"{card.kind} {card.id}", words, low_ink)
    if isinstance(card, Cave):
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


def deck_scene(kind: str, deck: str = "", low_ink: bool = False) -> str:
    """The picture on the back of every card of a kind, or of a pack's own deck of caves."""
    canvas = Canvas(f"back {kind} {deck}", deck.rpartition(".")[2].split("_"), low_ink)
    if kind == "cave":
        tunnel(canvas)
    elif kind == "outpost":
        outpost(canvas)
    elif kind.endswith("house"):
        homestead(canvas, kind)
    else:
        valley(canvas)
    return canvas.svg()
