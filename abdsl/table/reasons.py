"""Why something that a player can see or touch is not on their menu."""

from abdsl.engine.game import View
from abdsl.engine.view import Offer, OwnedCard
from abdsl.table.words import Words

_SKILL_FOR = {"build": "hammer", "train": "quill"}


class Reasons:
    """Whether a thing is legal is for the engine to say; these are asked only when it is not."""

    def __init__(self, w: Words, view: View) -> None:
        self._w = w
        self._view = view
        self._own = view.village()

    def verb(self, verb: str) -> str:
        """For a main or free action."""
        w = self._w
        match verb:
            case "harvest":
                return w.phrase("needs goods on your buildings")
            case "explore" if self._view.top_caves()[""] is None:
                return w.phrase("no cave is left")
            case "explore":
                return w.phrase("needs {n} ready villagers", n=w.rules.party_minimum)
            case "build" | "train":
                return self._no_worker(verb) or w.phrase("nothing on offer is within your means")
            case "advance":
                return w.phrase("needs a good that fits on your track")
            case "offer":
                return w.phrase("needs a good, a cider or a potion")
            case "withdraw" if self._own.offer is None:
                return w.phrase("you have nothing on offer")
            case "refresh":
                coins = w.amount("coin", w.rules.refresh_cost)
                return w.phrase("costs {coins}, and can be done once a turn", coins=coins)
        return self._not_now()

    def card(self, verb: str, offer: Offer) -> str:
        """For a card on offer."""
        w = self._w
        if offer.row == "outposts" and not self._own.empty_caves:
            return w.phrase("needs an empty cave")
        return self._too_dear(offer.price) or self._no_worker(verb) or self._not_now()

    def purchase(self, seat: int) -> str:
        """For what a rival offers."""
        offer = self._view.village(seat).offer
        if offer is None:
            return self._w.phrase("{who} has nothing on offer", who=self._w.who(seat))
        return self._too_dear(offer[1]) or self._not_now()

    def villager(self, card: OwnedCard, verb: str = "") -> str:
        """For one who cannot be sent."""
        w, name = self._w, self._w.name(card.key)
        if card.area == "injured":
            return w.nphrase("{names} is injured", "{names} are injured", 1, names=name)
        if card.area != "ready":
            return w.nphrase("{names} is exhausted", "{names} are exhausted", 1, names=name)
        if verb in _SKILL_FOR and _SKILL_FOR[verb] not in w.card(card.key).skills:
            skill = w.wording.skill(_SKILL_FOR[verb])
            return w.phrase("{name} has no {skill}", name=name, skill=skill)
        return w.phrase("{name} cannot be sent to do this", name=name)

    def action(self) -> str:
        """For an action of a card."""
        return self._w.phrase("it is used up for now, or you lack what it needs")

    def _no_worker(self, verb: str) -> str:
        w, skill = self._w, _SKILL_FOR[verb]
        if any(c.area == "ready" and skill in w.card(c.key).skills for c in self._own.cards):
            return ""
        return w.phrase("needs a ready villager with a {skill}", skill=w.wording.skill(skill))

    def _too_dear(self, price: int) -> str:
        w, coins = self._w, self._own.items["coin"]
        if price <= coins:
            return ""
        return w.phrase("costs {price}, and you have {n}", price=w.amount("coin", price), n=coins)

    def _not_now(self) -> str:
        return self._w.phrase("that is not possible now")
