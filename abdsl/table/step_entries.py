"""What one step of a move is called, and which things on the table it is about."""

from abdsl.engine.game import View
from abdsl.engine.state.steps import Step, Steps
from abdsl.engine.view import Offer
from abdsl.table import pages, refs, snapshots
from abdsl.table.menus import Entry
from abdsl.table.text import joined
from abdsl.table.words import Words

_ON_OWN_CARD = ("send", "own", "action", "reroll", "injure", "potion", "cider", "bed")


class StepEntries:
    """For the player who must decide."""

    def __init__(self, w: Words, view: View) -> None:
        self._w = w
        self._view = view
        self.own = view.village()
        self.cards = {card.place: card for card in self.own.cards}
        self.offers = refs.on_offer(view.market())

    def entry(self, step: Step) -> Entry:
        """A card, villager, item or rival to take."""
        w, names, about = self._w, self.names(step), self.about((step,))
        match step.verb:
            case "card":
                ref, offer = self.offer(step)
                label = pages.in_full(w, snapshots.offered(w, ref, offer))
                return Entry(label, (step,), "", names, about)
            case "item":
                return Entry(w.amount(step.key, step.number), (step,), "", names, about)
            case "rival":
                return Entry(w.player(step.number), (step,), "", names, about)
        card = self.cards[step.number]
        if step.verb == "take":
            return Entry(w.name(step.key), (step,), w.holding(card), names, about)
        where = f"{w.area(card.area)}." if card.area and step.verb == "own" else ""
        return Entry(w.holding(card), (step,), joined([where, w.card_text(card.key)]), names, about)

    def offer(self, step: Step) -> tuple[str, Offer]:
        """The card on offer that a `card` step means, after its ref."""
        return next((ref, o) for ref, o in self.offers.items() if step_for(o) == step)

    def about(self, steps: Steps) -> list[str]:
        """The refs of the things that the steps name."""
        return [ref for step in steps for ref in self._refs(step)]

    def _refs(self, step: Step) -> list[str]:
        seat = self._view.seat
        match step.verb:
            case "card":
                return [self.offer(step)[0]]
            case "take":
                building = refs.card(seat, step.number)
                return [refs.on_card(building, step.key), building]
            case "item":
                return [refs.item(seat, step.key)]
            case "rival":
                return [refs.village(step.number), refs.sale(step.number)]
            case "row":
                return [refs.row(step.key)]
        return [refs.card(seat, step.number)] if step.verb in _ON_OWN_CARD else []

    def names(self, step: Step) -> tuple[str, ...]:
        """What may be typed for a step."""
        if step.verb == "rival":
            return self.word(step), self._w.who(step.number)
        return self.word(step), self._w.name(step.key or self.cards[step.number].key)

    def word(self, step: Step) -> str:
        """What a step is about, as the notation writes it."""
        return self._view.describe(step).partition(" ")[2]


def step_for(offer: Offer) -> Step:
    """The step that takes a card on offer."""
    return Step("card", offer.key, offer.slot)
