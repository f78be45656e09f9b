"""The steps of setting up a game with the named packs."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

from abdsl.analysis.supply import everyone_has, is_special
from abdsl.export.cards.decks import look_of
from abdsl.export.kit.components import printed_copies
from abdsl.export.kit.items import Item, item
from abdsl.export.kit.usage import Usage
from abdsl.export.stories.story_map import is_exported
from abdsl.packs.catalog import Card, Cave, Deck
from abdsl.packs.manifest import BASE
from abdsl.syntax import nodes as n
from abdsl.wording import Line, Text, Wording


@dataclass(frozen=True)
class DeckSketch:
    """How a deck lies on the table."""

    face_up: bool
    row: int
    colour: str | None


@dataclass(frozen=True)
class SetupStep:
    """One numbered step."""

    item: Item
    sketch: DeckSketch | None = None


def setup_steps(usage: Usage, wording: Wording, numbers: Mapping[str, str]) -> list[SetupStep]:
    """In the order in which they are done."""
    in_decks = [card for card in usage.cards if card.deck and not is_special(card)]
    others = [card for card in usage.cards if card not in in_decks]
    # A deck may be no more than the back of some special cards that are handed out by name.
    laid_out = {card.deck for card in in_decks} | {x.deck.key for x in usage.each(n.Shuffle)}
    laid_out |= {deck.key for deck in usage.decks if deck.changed_by}
    return [
        *map(SetupStep, _before(usage, wording)),
        *map(SetupStep, _piles(others, wording)),
        *(_deck(deck, in_decks, wording) for deck in usage.decks if deck.key in laid_out),
        *map(SetupStep, _afterwards(usage, wording, numbers)),
    ]


def _before(usage: Usage, wording: Wording) -> Iterator[Item]:
    catalog, _ = usage.catalog, wording.gettext
    named = catalog.sources.named
    foreign = [e for e in catalog.entries.values() if e.pack not in named]
    cards = [entry for entry in foreign if isinstance(entry, Card | Cave)]
    if gone := [c for c in cards if c.removed and c.changed_by[-1] in named]:
        names = ", ".join(wording.name(card.key) for card in gone)
        yield item(_("Take out of the game"), f"{names}.", icon="discard")
    if changed := [card for card in cards if is_exported(card, catalog)]:
        names = ", ".join(wording.name(card.key) for card in changed)
        yield item(_("Swap these for their new cards"), f"{names}.", icon="renewing")
    seats = max(catalog.sources.rules["players"])
    if BASE not in named and max(catalog.rules.players) > seats:
        more = _("With more than {number} players, print more of the starting cards and tiles.")
        yield item("", more.format(number=seats), icon="starting")


def _counted(cards: Iterable[Card | Cave], wording: Wording) -> str:
    """`1 house, 2 villagers`."""
    kinds: Counter[str] = Counter()
    for card in sorted(cards, key=lambda card: card.kind):
        kinds[card.kind] += printed_copies(card, wording.catalog)
    return ", ".join(f"{k} {wording.kind(kind, k)}" for kind, k in kinds.items() if k)


def _piles(cards: list[Card | Cave], wording: Wording) -> Iterator[Item]:
    _ = wording.gettext
    if BASE in wording.catalog.sources.named:
        usual = _("Shuffle each kind into a deck of its own.")
    else:
        usual = _("Shuffle in with the others of the same kind.")
    places = {
        "house": usual,
        "star": _("Lay out on offer, in every game."),
        "key": _("Add to the pile from which the game's key houses are drawn."),
        "starting": _("Give to every player at the start."),
        "special": _("Keep aside until handed out by a card or the book."),
        "rule": _("Lay where all can read them. They hold for every player."),
    }
    groups: dict[str, list[Card | Cave]] = {icon: [] for icon in places}
    for card in cards:
        groups.get(card.kind.partition(" ")[0], groups["house"]).append(card)
    for icon, where in places.items():
        if counts := _counted(groups[icon], wording):
            yield item(counts, where, icon=icon)


def _deck(deck: Deck, in_decks: list[Card | Cave], wording: Wording) -> SetupStep:
    catalog, _ = wording.catalog, wording.gettext
    cards = [card for card in in_decks if card.deck == deck.key]
    icon = "cave" if deck.holds != "cards" else "secret" if deck.secret else "deck"
    if not is_exported(deck, catalog):
        text = _("Shuffle into the deck: {deck}.").format(deck=deck.title)
        return SetupStep(item(_counted(cards, wording), text, icon=icon))
    parts = [part for line in wording.deck_setup(deck) for part in (Text(" "), *line.parts)]
    words = item(deck.title, *wording.flavour(deck), Line(tuple(parts[1:])), icon=icon)
    size = sum(printed_copies(card, catalog) for card in cards)
    row = size if deck.row is None else min(deck.row, size)
    colour = look_of(catalog, "card" if deck.holds == "cards" else "cave", deck).colour
    return SetupStep(words, DeckSketch(deck.holds != "cards" or deck.top_showing, row, colour))


def _afterwards(usage: Usage, wording: Wording, numbers: Mapping[str, str]) -> Iterator[Item]:
    _ = wording.gettext
    if usage.items:
        names = ", ".join(each.title for each in usage.items)
        text = _("Put these in the bank: {names}.").format(names=names)
        yield item(_("Tokens"), text, icon=usage.items[0].key)
    if usage.is_campaign:
        text = _(
            "After the first chapter, each player takes what the last campaign sheet gives them. "
            "Kept cards leave their piles and come in after the starting ones: ready, with fresh "
            "stock and no tokens, and without doing what they do when built."
        )
        yield item(_("The campaign"), text, icon="lasting")
    for card in usage.cards:
        if isinstance(card, Card) and everyone_has(card):
            triggers = (each for each in card.abilities if isinstance(each, n.Trigger))
            at_setup = [each for each in triggers if each.event.moment == "setup"]
            lines = [x for t in at_setup for x in wording.ability(t, card, numbers.__getitem__)]
            if lines and card.text is not None:
                yield item(card.title, _("Do what this card says for setup."), icon="rule")
            elif lines:
                yield item(card.title, *lines, icon="rule")
