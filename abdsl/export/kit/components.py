"""What is in the box, for the rulebook's list."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from abdsl.analysis.supply import is_starting
from abdsl.export.cards.decks import deck_of, look_of
from abdsl.export.kit.items import Item, item
from abdsl.export.kit.pieces import Token, tile_cards
from abdsl.export.kit.usage import Usage
from abdsl.export.printed import Art, Pages
from abdsl.export.stories.book import has_book
from abdsl.export.stories.story_map import is_exported
from abdsl.export.theme import colour_name
from abdsl.packs.catalog import Card, Catalog, Cave
from abdsl.syntax.kinds import BUILDING_KINDS, CAVE_KINDS, DECK_CARD_KINDS, VILLAGER_KINDS
from abdsl.wording import Wording

_KINDS = (*BUILDING_KINDS, *VILLAGER_KINDS, *CAVE_KINDS, *DECK_CARD_KINDS, "rule")


@dataclass(frozen=True)
class Pile:
    """Cards of one kind and deck, drawn as a small stack."""

    count: int
    name: str
    note: str
    colour: str
    """The name of one of the theme's, or a deck's own as `#rrggbb`."""
    picture: Art


def printed_copies(card: Card | Cave, catalog: Catalog) -> int:
    """How many of a card there are. A reverse is part of its front."""
    if card.key in catalog.fronts:
        return 0
    is_for_each = isinstance(card, Card) and is_starting(card)
    return card.copies * (max(catalog.rules.players) if is_for_each else 1)


def piles(usage: Usage, pages: Pages) -> Iterator[Pile]:
    """The named packs' cards, and last the new copies of those that they change."""
    wording, catalog = pages.wording, usage.catalog
    groups: dict[tuple[str, str], list[Card | Cave]] = {}
    for card in usage.cards:
        groups.setdefault((card.deck, card.kind), []).append(card)
    for (deck, kind), cards in sorted(groups.items(), key=lambda pair: _KINDS.index(pair[0][1])):
        if count := sum(printed_copies(card, catalog) for card in cards):
            note = wording.name(deck) if deck else ""
            yield _pile(cards, count, wording.kind(kind, count), note, pages)
    every: list[Card | Cave] = [*catalog.cards.values(), *catalog.caves.values()]
    changed = [c for c in every if is_exported(c, catalog) and c.pack not in catalog.sources.named]
    if count := sum(printed_copies(card, catalog) for card in changed):
        name = wording.ngettext("changed card", "changed cards", count)
        yield _pile(changed, count, name, "", pages)


def _pile(cards: list[Card | Cave], count: int, name: str, note: str, pages: Pages) -> Pile:
    shown = min(cards, key=lambda card: not card.art)
    catalog = pages.wording.catalog
    own = look_of(catalog, shown.kind, deck_of(catalog, shown)).colour
    return Pile(count, name, note, own or colour_name(shown.kind), pages.picture(shown))


def other_pieces(
    usage: Usage, wording: Wording, tokens: Sequence[Token], slips: int, boards: bool
) -> Iterator[Item]:
    """All that is not a card."""
    catalog, _, ngettext = usage.catalog, wording.gettext, wording.ngettext
    if count := sum(count for *_sides, count in tile_cards(catalog)):
        tiles = ngettext("{n} villager tile", "{n} villager tiles", count)
        yield item("", tiles.format(n=count), icon="villager")
    counts: Counter[tuple[str, str]] = Counter()
    for token in tokens:
        name = wording.name(token.icon) if token.icon == "reputation" else token.name
        counts[token.icon, name] += token.count
    for (icon, name), count in counts.items():
        words = ngettext("{n} token: {name}", "{n} tokens: {name}", count)
        yield item("", words.format(n=count, name=name), icon=icon)
    if slips:
        yield item("", ngettext("{n} slip", "{n} slips", slips).format(n=slips), icon="quill")
    if boards:
        yield item("", _("The main board, and a board for each player."), icon="house")
    if has_book(catalog):
        yield item("", _("The book of encounters"), icon="rule")
    if usage.is_campaign:
        yield item("", _("Campaign sheet"), icon="lasting")
