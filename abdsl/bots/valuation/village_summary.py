"""A player's cards as a bot thinks of them. It is worked out once for each tableau."""

from collections.abc import Mapping

from abdsl.bots.valuation.counts import Ties
from abdsl.engine.state.pieces import Piece, Tableau
from abdsl.engine.state.steps import places
from abdsl.syntax import nodes as n

_PARTS_OF_EXPLORING = ("succeed", "roll", "after explore")


def abilities_of(piece: Piece) -> tuple[n.Ability, ...]:
    """The abilities that a copy of a card has as things stand."""
    return piece.card.abilities


class VillageSummary:
    """Who is good at what, and which cards care how the village stands."""

    __slots__ = ("counting", "hammers", "size", "strength", "strongest", "trading", "triggers")

    def __init__(self, tableau: Tableau, ties: Mapping[Piece, Ties]) -> None:
        pieces = tableau.pieces
        villagers = places(tableau.having.get("villagers", 0))
        self.size, self.hammers = len(villagers), tableau.builders.bit_count()
        self.strength = {place: sum(pieces[place].lanterns) / 6 for place in villagers}
        """The lanterns of each villager's average roll."""
        self.strongest = sorted(villagers, key=self.strength.__getitem__, reverse=True)
        self.trading: list[int] = []
        """The places of the cards that give, spend or count a pack's resources."""
        self.counting: list[int] = []
        """The places of the other cards that count something."""
        for place, piece in enumerate(pieces):
            tied = ties[piece]
            if tied.resources:
                self.trading.append(place)
            elif tied.counts:
                self.counting.append(place)
        self.triggers: dict[tuple[str, int | None], list[n.Trigger]] = {}
        """By action, with the place of the villager who must be sent, or `None`."""
        for place, trigger in tableau.triggers:
            event = trigger.node.event
            if event.moment in ("sent", "before sent"):
                self.triggers.setdefault((trigger.action, place), []).append(trigger.node)
            elif not event.rival and not isinstance(event.subject, n.Item | n.Selector):
                moment = "explore" if event.moment in _PARTS_OF_EXPLORING else event.moment
                self.triggers.setdefault((trigger.action or moment, None), []).append(trigger.node)
