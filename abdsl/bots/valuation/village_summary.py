"""A player's cards as a bot thinks of them. It is worked out once for each tableau."""

from functools import lru_cache

from abdsl.bots.valuation.content_summary import ContentSummary, Slopes, added
from abdsl.bots.valuation.parties import strength
from abdsl.engine.state.pieces import Piece, Tableau
from abdsl.engine.state.steps import places
from abdsl.syntax import nodes as n


class VillageSummary:
    """Who is good at what, and what the village's own cards reward."""

    __slots__ = ("cards", "hammers", "items", "strength", "strongest", "triggers", "villagers")

    def __init__(self, tableau: Tableau, content: ContentSummary) -> None:
        pieces = tableau.pieces
        self.villagers = places(tableau.having.get("villagers", 0))
        self.hammers = tableau.builders.bit_count()
        self.strength = {place: _strength(pieces[place]) for place in self.villagers}
        self.strongest = sorted(self.villagers, key=self.strength.__getitem__, reverse=True)
        slopes = content.goals
        for _, line in tableau.yields:
            if line.node.what == "points":
                slopes = added(slopes, _slopes(line.node, content))
        self.items = {thing: k for thing, k in slopes.items() if isinstance(thing, str)}
        """The points for one more of an item."""
        self.cards = [(thing, k) for thing, k in slopes.items() if not isinstance(thing, str)]
        """The points for one more card with some traits."""
        self.triggers: dict[tuple[str, int | None], list[n.Trigger]] = {}
        """By action, with the place of the villager who must be sent, or `None`."""
        for place, trigger in tableau.triggers:
            event = trigger.node.event
            if event.moment in ("sent", "before sent"):
                self.triggers.setdefault((trigger.action, place), []).append(trigger.node)
            elif not event.rival and trigger.items is None and trigger.cards is None:
                moment = "explore" if event.moment in ("succeed", "roll") else event.moment
                self.triggers.setdefault((trigger.action or moment, None), []).append(trigger.node)


@lru_cache(maxsize=1024)
def _strength(piece: Piece) -> float:
    return strength(piece.lanterns)


def _slopes(line: n.Yield, content: ContentSummary) -> Slopes:
    return content.slopes(line.amount, 0.7 if line.condition else 1.0)


village_summary = lru_cache(maxsize=256)(VillageSummary)
