"""The small pieces of a kit: villager tiles and tokens."""

from collections.abc import Iterator
from typing import Any

from abdsl.export.iconset import skill_key
from abdsl.export.printed import Pages
from abdsl.export.stories.story_map import is_exported
from abdsl.export.theme import colour_name
from abdsl.packs.catalog import Card
from abdsl.packs.manifest import BASE
from abdsl.wording import Wording, as_json, parts_as_json
from abdsl.wording.wording import Labeller

Piece = dict[str, Any]

SEAT_COLOURS = ("#b5402f", "#2f5f9e", "#e0b030", "#4c7d3a", "#7a3f78", "#d9d2c3")

# How many of each value are printed, in whole rows of nine. The supply never runs out, so these
# are only what is enough for a usual game.
_GOOD = {1: 16, 5: 2}
_RESOURCE = {1: 18, 5: 6, 10: 3}
_BASE_ITEMS = {
    "coin": {1: 36, 5: 18, 10: 9},
    "cider": {1: 18},
    "potion": {1: 9},
    "point": {1: 12, 5: 6},
}


def tiles(pages: Pages, label: Labeller) -> list[Piece]:
    """Each villager of the named packs, with how many to print: starting ones for every seat."""
    catalog = pages.wording.catalog
    villagers = (c for c in catalog.cards.values() if c.is_villager and is_exported(c, catalog))
    ordered = sorted(villagers, key=lambda card: card.kind)
    return [_tile(card, pages, label) for card in ordered]


def _tile(card: Card, pages: Pages, label: Labeller) -> Piece:
    wording = pages.wording
    rules, text = wording.catalog.rules, wording.card(card, label)
    manifest = wording.catalog.sources[(card.pack, *card.changed_by)[-1]].manifest
    yields = {"bed": text.beds, "income": text.income, "point": text.points}
    return {
        "title": card.title,
        "kind": wording.kind(card.kind),
        "colour": colour_name(card.kind),
        "picture": pages.picture(card),
        "skills": [skill_key(skill) for skill in card.skills],
        "lanterns": [list(pair) for pair in card.lanterns or rules.lanterns.items()],
        "yields": [parts_as_json(wording.quantity(k, n)) for k, n in yields.items() if n],
        "lines": as_json(text.lines),
        "tags": [wording.tag(tag) for tag in card.tags],
        "edition": f"{manifest.name} {manifest.version or ''}".strip(),
        "count": card.copies * (max(rules.players) if card.kind == "starting villager" else 1),
    }


def tokens(wording: Wording, *, markers: bool) -> list[Piece]:
    """Tokens for the named packs' goods and resources, and with `base` for all that is built in.

    `markers` are the pieces that move on the boards.
    """
    catalog = wording.catalog
    found: list[Piece] = []
    if BASE in catalog.sources.named:
        for key, counts in _BASE_ITEMS.items():
            found.extend(_tokens(key, wording.name(key), counts))
    for key, item in catalog.items.items():
        if is_exported(item, catalog):
            is_good = item.kind == "good"
            found.extend(_tokens(key, item.title, _GOOD if is_good else _RESOURCE, is_good))
    return [*found, *(_markers(wording) if markers else ())]


def _tokens(icon: str, name: str, counts: dict[int, int], is_good: bool = False) -> Iterator[Piece]:
    for value, count in counts.items():
        shape = "square" if is_good else "round"
        yield {"icon": icon, "name": name, "value": value, "count": count, "shape": shape}


def _markers(wording: Wording) -> Iterator[Piece]:
    _ = wording.gettext
    yield from _tokens("starting", _("First player"), {1: 1})
    yield from _tokens("round", _("Round"), {1: 1})
    for seat, colour in enumerate(SEAT_COLOURS[: max(wording.catalog.rules.players)], 1):
        (marker,) = _tokens("reputation", _("Player {number}").format(number=seat), {1: 1})
        yield {**marker, "colour": colour}
