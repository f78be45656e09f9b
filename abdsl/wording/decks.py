"""A pack's decks: how each is set up, and the text of cards that bind every player."""

from collections.abc import Iterator, Mapping, Sequence

from abdsl.analysis.cache import per_catalog
from abdsl.packs.catalog import Card, Catalog, Deck
from abdsl.syntax import nodes as n
from abdsl.wording import bans
from abdsl.wording.phrases import Phrase
from abdsl.wording.registry import ABILITIES
from abdsl.wording.sentences import Sentence, headed
from abdsl.wording.voice import Voice


@per_catalog
def _uses(catalog: Catalog) -> Mapping[str, list[n.Node]]:
    """The lines that name each deck."""
    passages = (*catalog.paragraphs.values(), *catalog.effects.values())
    blocks = [card.abilities for card in catalog.cards.values() if not card.removed]
    uses: dict[str, list[n.Node]] = {}
    for block in (*blocks, *(each.body for each in passages)):
        for line in n.lines_in(block):
            if isinstance(line, n.Draw | n.Claim | n.Reveal | n.Shuffle):
                uses.setdefault(line.deck.key, []).append(line)
    return uses


def _ways(catalog: Catalog, deck: str) -> set[type[n.Node]]:
    return set(map(type, _uses(catalog).get(deck, ()))) - {n.Shuffle}


def _shuffled_in(catalog: Catalog, deck: str) -> list[str]:
    lines = _uses(catalog).get(deck, ())
    return list(dict.fromkeys(line.card.key for line in lines if isinstance(line, n.Shuffle)))


def is_event(catalog: Catalog, card: Card) -> bool:
    """Whether a card is only ever revealed, so that nobody holds it and it binds everybody."""
    if not card.is_deck_card:
        return False
    decks = [
        key for key in catalog.decks if key == card.deck or card.key in _shuffled_in(catalog, key)
    ]
    return {way for deck in decks for way in _ways(catalog, deck)} == {n.Reveal}


def event_text(v: Voice, lines: Sequence[n.Ability]) -> list[Sentence]:
    """What happens once, and then what holds for each player while the card shows."""
    once, standing = [], []
    for line in lines:
        if isinstance(line, n.Ban) and line.condition is None:
            once.append(bans.for_all(v, line))
        elif isinstance(line, n.Trigger) and (
            line.for_everyone or line.event.moment in ("revealed", "discarded")
        ):
            once.append(ABILITIES(v, line))
        else:
            standing.append(ABILITIES(v, line))
    heading = v.phrase("every player").capitalised().bold()
    return [*once, headed(heading, standing)] if standing else once


def setup(v: Voice, deck: Deck) -> list[Sentence]:
    """How to lay a deck out and to handle it, for a rulebook."""
    steps = _of_caves(v, deck) if deck.holds == "caves" else _of_cards(v, deck)
    sentences = list(map(Sentence, steps))
    titles = [v.names.title(key) for key in _shuffled_in(v.names.catalog, deck.key)]
    if titles:
        aside = v.nphrase(
            "keep {cards} to one side until the game tells you to shuffle it in",
            "keep {cards} to one side until the game tells you to shuffle them in",
            len(titles),
            cards=v.all_of([Phrase.of(title, bold=True) for title in titles]),
        )
        sentences.insert(1, Sentence(aside))
    return sentences


def _of_caves(v: Voice, deck: Deck) -> Iterator[Phrase]:
    caves = v.names.catalog.caves.values()
    number = sum(
        c.copies for c in caves if (c.deck, c.kind, c.removed) == (deck.key, "cave", False)
    )
    yield v.nphrase(
        "lay its {n} cave face up, apart from the other caves",
        "shuffle its {n} caves and stack them face up, apart from the other caves",
        number,
    )


def _of_cards(v: Voice, deck: Deck) -> Iterator[Phrase]:
    catalog = v.names.catalog
    number, ways = sum(card.copies for card in catalog.cards_in(deck.key)), _ways(catalog, deck.key)
    if number == 0:
        yield v.phrase("this deck starts empty")
    elif deck.row is None:
        yield v.nphrase(
            "lay its {n} card face up", "lay all its {n} cards face up in a row", number
        )
    else:
        yield v.nphrase(
            "lay its {n} card face down", "shuffle its {n} cards and lay them face down", number
        )
    if deck.row:
        yield v.phrase("deal {n} face up in a row, and fill each gap in it at once", n=deck.row)
    if deck.top_showing:
        yield v.phrase("keep the top card of the deck face up; it does nothing while it lies there")
    if n.Reveal in ways:
        yield v.phrase("a revealed card applies to every player until the next one replaces it")
    if n.Claim in ways:
        yield v.phrase("to claim a card from the row, you must pay its cost and meet its needs")
    if ways - {n.Reveal}:
        yield v.phrase("a card that you take is yours, with its abilities, until it is discarded")
    if any(isinstance(line, n.Draw) and line.keep for line in _uses(catalog).get(deck.key, ())):
        yield v.phrase("cards that you draw and do not keep go under the deck")
    if deck.secret:
        yield v.phrase(
            "keep yours secret; show one when it changes something that all can see, "
            "and show all at game end"
        )
    yield v.phrase("when the deck runs out, shuffle its discards to make a new one")
