"""Why something that a player can see or touch is not on their menu."""

from collections.abc import Iterable

from abdsl.engine.game import View
from abdsl.engine.view_parts import Offer, OwnedCard
from abdsl.syntax import nodes as n
from abdsl.table.words import Words

_SKILL_FOR = {"build": "hammer", "train": "quill"}


class Reasons:
    """These are asked only of what the engine does not list.

    What any player can see is lacking is said in a few words. For all else, such as a card that
    forbids it, the engine is asked about a move that would do it.
    """

    def __init__(self, w: Words, view: View) -> None:
        self._w = w
        self._view = view
        self._own = view.village()
        self._ready = [card for card in self._own.cards if card.area == "ready"]

    def verb(self, verb: str) -> str:
        """For a main or free action."""
        w, own = self._w, self._own
        goods = [w.catalog.notation(key) for key in w.catalog.goods() if own.items.get(key)]
        match verb:
            case "labor" if self._ready:
                return self._engine(f"labor {self._ids(self._ready[:1])}")
            case "explore" if self._view.top_caves()[""] is None:
                return w.phrase("no cave is left")
            case "explore" if len(self._ready) >= own.smallest_party:
                return self._engine(f"explore {self._ids(self._ready)}")
            case "explore":
                return w.phrase("needs {n} ready villagers", n=own.smallest_party)
            case "harvest":
                return self._harvest()
            case "build" | "train":
                return self._no_worker(verb) or self._nothing_to_buy(verb)
            case "advance" | "offer" if goods:
                return self._engine(f"{verb} {goods[0]}")
            case "advance":
                return w.phrase("needs a good that fits on your track")
            case "offer":
                return w.phrase("needs a good, a cider or a potion")
            case "withdraw" if own.offer is None:
                return w.phrase("you have nothing on offer")
            case "refresh":
                return self._engine("refresh houses")
        return self._engine(verb)

    def _harvest(self) -> str:
        w, goods = self._w, self._w.catalog.goods()
        for card in self._own.cards if self._ready else ():
            for good in (each for each in card.holds if each in goods):
                take = f"{w.catalog.notation(good)} from {self._ids([card])}"
                return self._engine(f"harvest {take} with {self._ids(self._ready[:1])}")
        return w.phrase("needs goods on your buildings")

    def _nothing_to_buy(self, verb: str) -> str:
        for offer in self._view.market():
            if verb_for(self._w, offer) == verb and not self._lack(offer):
                return self.card(verb, offer)
        return self._w.phrase("nothing on offer is within your means")

    def card(self, verb: str, offer: Offer) -> str:
        """For a card on offer."""
        if lack := self._lack(offer) or self._no_worker(verb):
            return lack
        worker = self._ids(self._with(_SKILL_FOR[verb])[:1])
        return self._engine(f"{verb} {self._w.catalog.notation(offer.key)} with {worker}")

    def _lack(self, offer: Offer) -> str:
        if self._w.card(offer.key).sort == "outpost" and not self._own.empty_caves:
            return self._w.phrase("needs an empty cave")
        return self._too_dear({"coin": offer.price, **dict(offer.items)})

    def purchase(self, seat: int) -> str:
        """For what a rival offers."""
        offer = self._view.village(seat).offer
        if offer is None:
            return self._w.phrase("{who} has nothing on offer", who=self._w.who(seat))
        return self._too_dear({"coin": offer[1]}) or self._engine(f"buy from p{seat}")

    def villager(self, card: OwnedCard, verb: str = "") -> str:
        """For one who cannot be sent."""
        w, name = self._w, self._w.name(card.key)
        if card.area == "injured":
            return w.nphrase("{names} is injured", "{names} are injured", 1, names=name)
        if card.area != "ready":
            return w.nphrase("{names} is exhausted", "{names} are exhausted", 1, names=name)
        if verb in _SKILL_FOR and _SKILL_FOR[verb] not in card.skills:
            skill = w.wording.skill(_SKILL_FOR[verb])
            return w.phrase("{name} has no {skill}", name=name, skill=skill)
        return w.phrase("{name} cannot be sent to do this", name=name)

    def action(self, id: str, action: n.Action) -> str:
        """For an action of a card, which a move calls `id`."""
        if action.sends is None:
            return self._engine(f"use {id}")
        party = self._with(*(skill.id for skill in action.sends.selector.skills))
        if len(party) < action.sends.count:
            return self._w.phrase("too few of the villagers that it needs are ready")
        return self._engine(f"use {id} with {self._ids(party[: action.sends.count])}")

    def _with(self, *skills: str) -> list[OwnedCard]:
        return [card for card in self._ready if set(skills) <= set(card.skills)]

    def _ids(self, cards: Iterable[OwnedCard]) -> str:
        return ", ".join(self._w.catalog.notation(card.key) for card in cards)

    def _no_worker(self, verb: str) -> str:
        w, skill = self._w, _SKILL_FOR[verb]
        if self._with(skill):
            return ""
        return w.phrase("needs a ready villager with a {skill}", skill=w.wording.skill(skill))

    def _too_dear(self, price: dict[str, int]) -> str:
        w, held = self._w, {**self._own.items, **self._view.shared}
        for item, amount in price.items():
            if amount > (have := held.get(item, 0)):
                return w.phrase(
                    "costs {price}, and you have {n}", price=w.amount(item, amount), n=have
                )
        return ""

    def _engine(self, move: str) -> str:
        reason = self._view.why_not(move)
        return self._w.reason(reason) if reason else self._w.phrase("that is not possible now")


def verb_for(w: Words, offer: Offer) -> str:
    """`build`, `train`, or for a card that only an ability can claim, nothing."""
    card = w.card(offer.key)
    return "train" if card.is_villager else "build" if card.is_building else ""
