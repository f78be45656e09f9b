"""What one step of a move is called, and which things on the table it is about."""

from abdsl.engine.game import View
from abdsl.engine.state.steps import Step, Steps
from abdsl.engine.view_parts import Offer, PickedCard, Prompt
from abdsl.table import pages, refs, snapshots
from abdsl.table.menus import Entry
from abdsl.table.shapes import Card, Text
from abdsl.table.text import capitalised, joined, text
from abdsl.table.words import Words

_ON_OWN_CARD = ("send", "own", "action", "reroll", "injure", "potion", "cider", "bed")


class StepEntries:
    """For the player who must decide."""

    def __init__(self, w: Words, view: View, prompt: Prompt) -> None:
        self._w = w
        self._view = view
        self.own = view.village()
        self.cards = {card.place: card for card in self.own.cards}
        self.offers = refs.on_offer(view)
        self._picked = {each.step: each for each in prompt.cards}
        self._dice = {die.get("ref"): die for die in snapshots.dice(w, view)}

    def entry(self, step: Step) -> Entry:
        """A card, villager, item or rival to take."""
        w, names, about = self._w, self.names(step), self.about((step,))
        match step.verb:
            case "card":
                ref, offer = self.offer(step)
                label = pages.in_full(w, snapshots.offered(w, ref, offer))
                return Entry(label, (step,), "", names, about)
            case "copy":
                title, detail = self._any_card(self._picked[step], about[0])
                return Entry(title, (step,), detail, names, about)
            case "item":
                return Entry(w.amount(step.key, step.number), (step,), "", names, about)
            case "rival":
                return Entry(w.player(step.number), (step,), "", names, about)
        card = self.cards[step.number]
        if step.verb == "take":
            return Entry(w.name(step.key), (step,), w.holding(card), names, about)
        where = f"{w.area(card.area)}." if card.area and step.verb == "own" else ""
        changes = (w.ongoing(each, on=card.key) for each in card.changes)
        detail = joined([self._die(about[0]) or where, w.card_text(card.key), *changes])
        return Entry(w.holding(card), (step,), detail, names, about)

    def _die(self, ref: str) -> str:
        return self._dice[ref]["label"] if ref in self._dice else ""

    def _any_card(self, picked: PickedCard, ref: str) -> tuple[Text | str, Text]:
        """The label and detail of a card that may be anybody's, or nobody's."""
        w, key = self._w, picked.key
        if ref in self.offers:
            return pages.in_full(w, snapshots.offered(w, ref, self.offers[ref])), []
        is_rivals = (
            picked.zone in ("village", "reserved", "aside") and picked.seat != self._view.seat
        )
        whose = text(f"{w.player(picked.seat)}." if is_rivals else "", "player")
        if key in w.catalog.decks:
            return capitalised(w.title("")), joined([whose, w.name(key)])
        if picked.zone != "village":
            return w.name(key), joined([whose, w.card_text(key)])
        card = next(c for c in self._view.village(picked.seat).cards if c.place == picked.place)
        where = self._die(ref) or (f"{w.area(card.area)}." if card.area else "")
        return w.holding(card), joined([whose, where, w.card_text(key)])

    def unseen_cards(self) -> list[Card]:
        """Those that only this question shows."""
        seen = (each for each in self._picked.values() if each.zone == "deck")
        return [snapshots.card(self._w, refs.in_question(x.place), x.key) for x in seen]

    def _ref_of(self, picked: PickedCard) -> str:
        match picked.zone:
            case "village":
                is_hidden = picked.key in self._w.catalog.decks
                return (
                    refs.village(picked.seat) if is_hidden else refs.card(picked.seat, picked.place)
                )
            case "deck":
                return refs.in_question(picked.place)
            case "showing":
                return refs.showing(picked.row)
            case "offer":
                at = (picked.row, picked.place)
                return next(ref for ref, o in self.offers.items() if (o.row, o.slot) == at)
        place = refs.reserved(picked.seat) if picked.zone == "reserved" else refs.aside(picked.seat)
        return f"{place}/{picked.key}/1"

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
            case "copy":
                return [self._ref_of(self._picked[step])]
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
