"""Which deck a card is shuffled into, and what a deck looks like."""

import zlib
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from abdsl.analysis.cache import per_catalog
from abdsl.export.scenes import Genre, genre_named
from abdsl.export.theme import style_of
from abdsl.packs.catalog import Card, Catalog, Cave, Deck, Picture, pack_of
from abdsl.syntax import nodes as n
from abdsl.syntax.vocabulary import fold

# None is close to the frame of a built-in kind of card.
_COLOURS = (
    *("#2f6fa8", "#b8325c", "#1c8a82", "#e08a30", "#5a55a8"),
    *("#9cc3de", "#56657a", "#274a30", "#e3d3ae"),
)


class Look(NamedTuple):
    """What decides a card's frame. Without a `colour` it has that of its kind."""

    kind: str
    genre: Genre | None = None
    colour: str | None = None

    @property
    def name(self) -> str:
        """What the templates know it by."""
        return " ".join(filter(None, self))


def deck_of(catalog: Catalog, card: Card | Cave) -> Deck | None:
    """The deck that a card starts in, or for a special one, the first that it is shuffled into."""
    return catalog.decks.get(card.deck or _shuffled_into(catalog).get(card.key, ""))


def look_of(catalog: Catalog, kind: str, deck: Deck | None) -> Look:
    """The look of a kind of card in a deck."""
    if deck is None:
        return Look(kind, "relic" if kind.endswith("card") else None)
    chosen = _chosen_colour(catalog, deck)
    if kind.endswith("cave"):
        return Look(kind, None, chosen)
    return Look(kind, _genre(catalog, deck.key), chosen or _own_colours(catalog)[deck.key])


def pile_art(catalog: Catalog, pile: str) -> Picture | None:
    """The back that the last pack to choose one gives a built-in pile, such as `star_house`."""
    for pack in reversed(catalog.sources.packs):
        if file := style_of(pack).get("backs", {}).get(pile):
            return Picture(file, pack.id, pack.manifest.span_of("style", "backs", pile))
    return None


def _lines(catalog: Catalog) -> Iterator[n.Node]:
    for card in catalog.cards.values():
        yield from n.lines_in(card.abilities)
    for passage in (*catalog.paragraphs.values(), *catalog.effects.values()):
        yield from n.lines_in(passage.body)


@per_catalog
def _shuffled_into(catalog: Catalog) -> Mapping[str, str]:
    if not catalog.decks:
        return {}
    shuffles = [line for line in _lines(catalog) if isinstance(line, n.Shuffle)]
    return {line.card.key: line.deck.key for line in reversed(shuffles)}


@per_catalog
def _genre(catalog: Catalog, key: str) -> Genre:
    """By the deck's name if that tells, and otherwise by how the deck is used."""
    deck, cards = catalog.decks[key], catalog.cards_in(key)
    if named := genre_named(f"{deck.id} {deck.title}"):
        return named
    if any(isinstance(line, n.Reveal) and line.deck.key == key for line in _lines(catalog)):
        return "event"
    abilities = [ability for card in cards for ability in card.abilities]
    if deck.secret and not any(isinstance(each, n.Action) for each in abilities):
        return "goal"
    return "wares" if deck.has_row or deck.secret else "relic"


def _chosen_colour(catalog: Catalog, deck: Deck) -> str | None:
    for pack in reversed(catalog.sources.packs):
        for name, colour in style_of(pack).get("deck_colours", {}).items():
            if fold(str(name)) in (deck.id, deck.key):
                return f"#{colour[-6:].lower()}"
    return None


@per_catalog
def _own_colours(catalog: Catalog) -> Mapping[str, str]:
    """Each depends on the deck's key alone, unless an earlier deck of its pack has taken it."""
    colours: dict[str, str] = {}
    for key, deck in catalog.decks.items():
        if deck.holds != "caves":
            taken = {colour for other, colour in colours.items() if pack_of(other) == deck.pack}
            start = zlib.crc32(key.encode()) % len(_COLOURS)
            turn = (*_COLOURS[start:], *_COLOURS[:start])
            colours[key] = next((colour for colour in turn if colour not in taken), turn[0])
    return colours
