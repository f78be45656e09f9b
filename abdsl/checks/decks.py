"""Decks that are used in the wrong way, or not at all."""

from collections.abc import Iterator

from abdsl.analysis.decks import DeckUses
from abdsl.checks.survey import Survey
from abdsl.diagnostics.codes import Code
from abdsl.diagnostics.model import Diagnostic, Label
from abdsl.packs.catalog import Card, Catalog, Deck
from abdsl.syntax import nodes as n


def check_decks(survey: Survey) -> Iterator[Diagnostic]:
    """The faults of each deck, and of the lines that name one."""
    catalog, faults = survey.catalog, list(_misuses(survey))
    yield from faults
    for deck in catalog.decks.values():
        if not (faults or survey.may_be_used(deck.key)):
            yield from _idle(deck, survey.deck_uses)
    only_revealed = survey.deck_uses.revealed - survey.deck_uses.held
    for selector in survey.in_play(n.Selector) if only_revealed else ():
        if (
            (name := selector.deck)
            and name.key in only_revealed
            and not survey.may_be_used(name.key)
        ):
            message = f"nobody ever holds a card from `{name.text}`, as they are only revealed"
            help = f"hand them out with `draw 1 from {name.text}`"
            yield Diagnostic(Code.MATCHES_NOTHING, message, name.span, help)


def _misuses(survey: Survey) -> Iterator[Diagnostic]:
    decks = survey.catalog.decks
    for_cards: list[n.Draw | n.Claim | n.Reveal | n.Selector] = [
        *survey.everywhere(n.Draw),
        *survey.everywhere(n.Claim),
        *survey.everywhere(n.Reveal),
        *survey.everywhere(n.Selector),
    ]
    for line in for_cards:
        if line.deck is None or (deck := decks.get(line.deck.key)) is None:
            continue
        needs_row = isinstance(line, n.Claim) or vars(line).get("where") == "on offer"
        if deck.holds == "caves":
            help = f"caves are explored: write `explore {deck.id}` in an action with `sends`"
            yield _misused(f"`{deck.id}` holds caves, not cards", line.deck, deck, help)
        elif needs_row and not deck.has_row:
            help = f"give the deck a line such as `row 3`, or write `draw 1 from {deck.id}`"
            yield _misused(f"`{deck.id}` has no row of cards on offer", line.deck, deck, help)
    for explore in survey.everywhere(n.Explore):
        if (deck := decks.get(explore.deck.key)) and deck.holds == "cards":
            help = f"cards are drawn: write `draw 1 from {deck.id}`"
            yield _misused(f"`{deck.id}` holds cards, not caves", explore.deck, deck, help)
    for shuffle in survey.everywhere(n.Shuffle):
        yield from _wrong_shuffle(survey.catalog, shuffle)
    for stack in survey.everywhere(n.Stack):
        if stack.deck and (deck := decks.get(stack.deck.key)):
            yield from _wrong_stack(survey.catalog, stack, deck)


def _wrong_stack(catalog: Catalog, stack: n.Stack, deck: Deck) -> Iterator[Diagnostic]:
    for name in stack.cards:
        card = catalog.cards.get(name.key) or catalog.caves.get(name.key)
        if card is None or card.deck == deck.key:
            continue
        if card.deck or card.kind != f"special {deck.holds[:-1]}":
            help = f"stack only what has the line `in {deck.id}`"
            yield _misused(f"`{name.text}` does not belong to `{deck.id}`", name, deck, help)


def _misused(message: str, name: n.Name, deck: Deck, help: str) -> Diagnostic:
    labels = (Label(deck.span, "it is declared here"),)
    return Diagnostic(Code.BAD_DECK, message, name.span, help, labels)


def _wrong_shuffle(catalog: Catalog, line: n.Shuffle) -> Iterator[Diagnostic]:
    card = catalog.cards.get(line.card.key) or catalog.caves.get(line.card.key)
    if card is None:
        return
    if line.deck.key == "caves" and isinstance(card, Card):
        message = f"`{line.card.text}` is a card, but `{line.deck.text}` holds caves"
        help = "shuffle it into a deck of cards, or declare it as a `special cave`"
        yield Diagnostic(Code.WRONG_SORT, message, line.deck.span, help)
    elif line.deck.key and card.deck != line.deck.key and card.deck in catalog.decks:
        own = catalog.decks[card.deck].id
        message = f"`{line.card.text}` has the back of `{own}`, not of `{line.deck.text}`"
        help = f"write `shuffle {line.card.text} into {own}`"
        yield Diagnostic(Code.WRONG_SORT, message, line.deck.span, help, replacement=own)


def _idle(deck: Deck, uses: DeckUses) -> Iterator[Diagnostic]:
    def idle(message: str, help: str) -> Diagnostic:
        return Diagnostic(Code.IDLE_DECK, message, deck.span, help)

    key, id = deck.key, deck.id
    if key not in uses.filled:
        is_for_cards = deck.has_row or deck.secret or key in uses.held | uses.revealed
        sort = "card" if is_for_cards else "cave" if key in uses.explored else "cave or card"
        yield idle(f"the deck `{id}` has no {sort}", f"put a {sort} in it with the line `in {id}`")
    elif deck.holds == "caves":
        if key not in uses.explored:
            yield idle(
                f"nothing explores `{id}`", f"write `explore {id}` in an action with `sends`"
            )
    elif key not in uses.held | uses.revealed:
        how = (
            f"`claim 1 from {id}`" if deck.has_row else f"`draw 1 from {id}` or `reveal from {id}`"
        )
        yield idle(f"nothing draws from `{id}`", f"write {how} in an ability")
    elif deck.has_row and key not in uses.taken_from_row:
        help = f"write `claim 1 from {id}` in an action, or delete the deck's `row`"
        yield idle(f"`{id}` has a row, but nothing claims from it", help)
