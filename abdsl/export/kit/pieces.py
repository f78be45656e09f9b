"""The small pieces of a kit: villager tiles and tokens."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Literal

from abdsl.analysis.supply import is_starting
from abdsl.export.iconset import skill_key
from abdsl.export.kit.usage import Usage
from abdsl.export.printed import Art, Pages, edition_of
from abdsl.export.stories.story_map import is_exported
from abdsl.export.theme import colour_name
from abdsl.packs.catalog import Card, Catalog, ItemType
from abdsl.packs.manifest import BASE
from abdsl.syntax import nodes as n
from abdsl.wording import Line, Parts, Wording
from abdsl.wording.wording import Labeller

SEAT_COLOURS = ("#b5402f", "#2f5f9e", "#e0b030", "#4c7d3a", "#7a3f78", "#d9d2c3")

# How many of each value are printed, in whole rows of nine. The supply never runs out, so these
# are only what is enough for a usual game.
_GOOD = {1: 16, 5: 2}
_RESOURCE = {1: 18, 5: 6, 10: 3}
_BASE_ITEMS: Mapping[str, Mapping[int, int]] = {
    "coin": {1: 36, 5: 18, 10: 9},
    "cider": {1: 18},
    "potion": {1: 9},
    "point": {1: 12, 5: 6},
}
_MARKERS = 9
_MARKERS_FOR_A_SEAT = 2


@dataclass(frozen=True)
class TileSide:
    """One villager, as a tile shows it."""

    title: str
    kind: str
    colour: str
    """The name of one of the theme's."""
    picture: Art
    skills: list[str]
    lanterns: list[tuple[int, int]]
    yields: list[Parts]
    lines: tuple[Line, ...]
    tags: list[str]
    edition: str


@dataclass(frozen=True)
class Tile:
    """A tile, and how many to print. One with a `back` is printed beside it, to be folded."""

    front: TileSide
    back: TileSide | None
    count: int


@dataclass(frozen=True)
class Token:
    """A token, and how many to print. Goods are square. A `colour` is that of a seat."""

    icon: str
    name: str
    count: int
    value: int = 1
    shape: Literal["round", "square"] = "round"
    colour: str | None = None


def tile_cards(catalog: Catalog) -> list[tuple[Card, Card | None, int]]:
    """The front, the back and the number of each tile: starting ones are for every seat."""
    villagers = (card for card in catalog.cards.values() if card.is_villager and not card.removed)
    found = []
    for card in sorted(villagers, key=lambda card: card.kind):
        back = catalog.cards.get(card.other_side)
        is_wanted = is_exported(card, catalog) or (back and is_exported(back, catalog))
        if is_wanted and card.key not in catalog.fronts:
            seats = max(catalog.rules.players) if is_starting(card) else 1
            found.append((card, back, card.copies * seats))
    return found


def tiles(pages: Pages, label: Labeller) -> list[Tile]:
    """The tiles of the named packs' villagers."""
    return [
        Tile(_side(front, pages, label), _side(back, pages, label) if back else None, count)
        for front, back, count in tile_cards(pages.wording.catalog)
    ]


def _side(card: Card, pages: Pages, label: Labeller) -> TileSide:
    wording = pages.wording
    text = wording.card(card, label)
    yields = {"bed": text.beds, "income": text.income, "point": text.points}
    return TileSide(
        title=card.title,
        kind=wording.kind(card.kind),
        colour=colour_name(card.kind),
        picture=pages.picture(card),
        skills=[skill_key(skill) for skill in card.skills],
        lanterns=list(card.lanterns or wording.catalog.rules.lanterns.items()),
        yields=[wording.quantity(key, number) for key, number in yields.items() if number],
        lines=(*text.needs, *text.lines),
        tags=[wording.tag(tag) for tag in card.tags],
        edition=edition_of(wording, (card.pack, *card.changed_by)[-1]),
    )


def tokens(wording: Wording, *, markers: bool) -> list[Token]:
    """Tokens for the named packs' items and cards, and with `base` for all that is built in.

    `markers` are the pieces that move on the boards.
    """
    catalog, usage = wording.catalog, Usage(wording.catalog)
    found: list[Token] = []
    if BASE in catalog.sources.named:
        for key, counts in _BASE_ITEMS.items():
            found += (Token(key, wording.name(key), k, value) for value, k in counts.items())
    for item in usage.items:
        shape: Literal["round", "square"] = "square" if item.kind == "good" else "round"
        counts = _enough_of(item, max(catalog.rules.players))
        found += (Token(item.key, item.title, k, value, shape) for value, k in counts.items())
    return [*found, *_card_markers(usage, wording), *(_board_markers(wording) if markers else ())]


def _enough_of(item: ItemType, seats: int) -> Mapping[int, int]:
    usual = _GOOD if item.kind == "good" else _RESOURCE
    if item.limit is None:
        return usual
    piles = 1 if item.kind == "shared resource" else seats
    most = {value: min(count, piles * (item.limit // value)) for value, count in usual.items()}
    return {value: count for value, count in most.items() if count}


def _card_markers(usage: Usage, wording: Wording) -> Iterator[Token]:
    _ = wording.gettext
    if usage.has(n.Reserve):
        for colour in seat_colours(usage.catalog):
            yield Token("house", _("Reserved"), _MARKERS_FOR_A_SEAT, colour=colour)
    if usage.has(n.Keep):
        yield Token("lasting", _("Kept"), _MARKERS)
    if usage.waits_for("as soon as") or any(each.per == "game" for each in usage.each(n.Limit)):
        yield Token("exhausted", _("Used"), _MARKERS)


def _board_markers(wording: Wording) -> Iterator[Token]:
    _ = wording.gettext
    yield Token("starting", _("First player"), 1)
    yield Token("round", _("Round"), 1)
    for seat, colour in enumerate(seat_colours(wording.catalog), 1):
        yield Token("reputation", _("Player {number}").format(number=seat), 1, colour=colour)


def seat_colours(catalog: Catalog) -> tuple[str, ...]:
    """The colour of each seat that a game can have."""
    return SEAT_COLOURS[: max(catalog.rules.players)]
