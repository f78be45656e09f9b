"""Conditions that can never hold, and needs and prices that nobody can ever meet."""

from collections.abc import Iterator

from abdsl.analysis import graphs
from abdsl.analysis.bounds import can_hold
from abdsl.analysis.constants import constant
from abdsl.analysis.supply import can_be_bought
from abdsl.checks.survey import Survey
from abdsl.diagnostics.codes import Code
from abdsl.diagnostics.model import Diagnostic
from abdsl.packs.catalog import Card, id_of
from abdsl.syntax import nodes as n

_GUARDED = (n.Branch, n.Choice, n.Duration, *n.Ability.__args__)


def check_conditions(survey: Survey) -> Iterator[Diagnostic]:
    """What waits for something that cannot come."""
    catalog = survey.catalog
    guarded = (vars(line).get("condition") for kind in _GUARDED for line in survey.in_play(kind))
    for condition in (*filter(None, guarded), *(goal.condition for goal in catalog.goals)):
        if not can_hold(catalog, condition):
            help = "no game comes to a position in which it is true; check its numbers and signs"
            yield _never("this condition can never hold", condition, help)
    for showing in survey.in_play(n.Showing):
        card, uses = catalog.cards.get(showing.card.key), survey.deck_uses
        if card and card.deck in uses.held - uses.revealed:
            help = f"a card shows after `reveal from {id_of(card.deck)}`; for one in hand, write "
            message = f"`{card.id}` is never showing, since nothing reveals from its deck"
            yield _never(message, showing, help + f"`owns {card.id}`")
    for line in survey.in_play(n.NumberProperty):
        if line.what == "limit" and line.value == 0:
            yield _never(
                "with this limit, nobody can ever have any", line, "raise it, or delete it"
            )
    if not survey.incomplete:
        yield from _needs(survey)
        yield from _prices(survey)


def _never(message: str, node: n.Node, help: str) -> Diagnostic:
    return Diagnostic(Code.NEVER_HOLDS, message, node.span, help)


def _needs(survey: Survey) -> Iterator[Diagnostic]:
    catalog = survey.catalog
    cards = [card for card in catalog.cards.values() if card.needs and not card.removed]
    waiting = {
        card.key: [each.card.key for each in card.needs if isinstance(each, n.Owns)]
        for card in cards
        if _is_only_bought(survey, card)
    }
    circles = [group for group in graphs.components(waiting) if graphs.is_loop(waiting, group)]
    for card in cards:
        first, *others = card.needs
        for other in others:
            first = n.Logic(other.span, "and", first, other)
        required = [catalog.cards.get(x.card.key) for x in card.needs if isinstance(x, n.Owns)]
        circle = next((group for group in circles if min(group) == card.key), None)
        if not _is_ever_bought(survey, card):
            help = "`needs` is asked only when a card is bought, trained or claimed; delete it"
            yield _never(f"nobody ever buys or claims `{card.id}`", first, help)
        elif not can_hold(catalog, first):
            yield _never("these needs can never be met", first, "check their numbers and signs")
        elif gone := next((x for x in required if x and (x.removed or not x.copies)), None):
            message = f"this need can never be met, since `{gone.id}` is not in the game"
            yield _never(message, first, "name a card that is in play")
        elif circle:
            way = [id_of(key) for key in graphs.shortest_loop(waiting, card.key, circle)]
            message = f"this need can never be met, as it goes in a circle: {graphs.described(way)}"
            yield _never(message, first, "one of them must be within reach without the others")


def _prices(survey: Survey) -> Iterator[Diagnostic]:
    """The first price that is asked in each resource that nobody can come by."""
    lacking = {key for key, item in survey.catalog.items.items() if item.kind != "good"}
    if not lacking:
        return
    gains = [share for line in survey.in_play(n.Gain) for share in line.items]
    gains += [line.tokens for line in survey.in_play(n.MoveTokens) if line.verb == "take"]
    lacking -= {node.name.key for node in n.walk(*gains) if isinstance(node, n.Item)}
    priced: list[n.Action | n.Choice | n.May] = [*survey.in_play(n.Action), *survey.in_play(n.May)]
    priced += survey.in_play(n.Choice)
    shares = [share for line in priced for share in line.costs]
    for share in (*shares, *(share for line in survey.in_play(n.Price) for share in line.items)):
        if isinstance(share, n.Quantity) and share.amount and constant(share.amount):
            name = share.item.name
            if name.key in lacking and not survey.may_be_used(name.key):
                lacking.remove(name.key)
                message = f"this can never be paid, since nothing gives `{name.text}`"
                yield _never(message, share, f"write `gain 1 {id_of(name.key)}` where it is earned")


def _is_ever_bought(survey: Survey, card: Card) -> bool:
    uses = survey.deck_uses
    if card.kind == "card":
        # A deck that is not used at all, or whose row is not, has been reported.
        deck = survey.catalog.decks.get(card.deck)
        return deck is None or deck.has_row or card.deck not in uses.held | uses.revealed
    return can_be_bought(card) or card.kind == "special card"


def _is_only_bought(survey: Survey, card: Card) -> bool:
    gifts = (share for gain in survey.in_play(n.Gain) for share in gain.items)
    is_given = any(isinstance(x, n.NamedCard) and x.card.key == card.key for x in gifts)
    is_drawn = any(line.deck.key == card.deck for line in survey.in_play(n.Draw))
    return not (is_given or is_drawn or survey.in_play(n.TakeCard))
