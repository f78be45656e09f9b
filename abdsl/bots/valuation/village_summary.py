"""A player's cards as a bot thinks of them. It is worked out once for each tableau."""

from collections.abc import Mapping

from abdsl.bots.valuation.counts import Ties
from abdsl.bots.valuation.memo import lazy
from abdsl.engine.rules import village
from abdsl.engine.state.pieces import Piece, Tableau
from abdsl.engine.state.steps import places
from abdsl.syntax import nodes as n

_PARTS_OF_EXPLORING = ("succeed", "roll", "after explore")


class VillageSummary:
    """Who is good at what, and which cards care how the village stands."""

    def __init__(self, tableau: Tableau, ties: Mapping[Piece, Ties]) -> None:
        pieces = tableau.pieces
        villagers = places(tableau.having.get("villagers", 0))
        self.size, self.hammers = len(villagers), tableau.builders.bit_count()
        varies = any(line.node.what == "beds" for _, line in tableau.yields)
        self.beds = None if varies else max(village.held(tableau.plain["beds"]), 0)
        """`None` if they depend on how the village stands."""
        self.strength = {place: sum(pieces[place].lanterns) / 6 for place in villagers}
        """The lanterns of each villager's average roll."""
        self.strongest = sorted(villagers, key=self.strength.__getitem__, reverse=True)
        self._tableau = tableau
        self.trading: list[int] = []
        """The places of the cards that give, spend or count a pack's resources."""
        self.circles: dict[frozenset[str], tuple[int, ...]] = {}
        """Those places in groups that have no resource in common, by their resources."""
        self.counting: list[int] = []
        """The places of the other cards that count something."""
        for place, piece in enumerate(pieces):
            tied = ties[piece]
            if tied.resources:
                self.trading.append(place)
                joined = [key for key in self.circles if not key.isdisjoint(tied.resources)]
                others = sorted(at for key in joined for at in self.circles.pop(key))
                self.circles[tied.resources.union(*joined)] = (*others, place)
            elif tied.counts:
                self.counting.append(place)
        self.triggers: dict[tuple[str, int | None], list[n.Trigger]] = {}
        """By action, with the place of the villager who must be sent, or `None`."""
        for place, trigger in tableau.triggers:
            event = trigger.node.event
            if trigger.counter:
                continue
            if event.moment in ("sent", "before sent"):
                self.triggers.setdefault((trigger.action, place), []).append(trigger.node)
            elif not event.rival and not isinstance(event.subject, n.Item | n.Selector):
                moment = "explore" if event.moment in _PARTS_OF_EXPLORING else event.moment
                self.triggers.setdefault((trigger.action or moment, None), []).append(trigger.node)
        self.stirred = {place for _, place in self.triggers}
        """All that stands beside an action in `triggers`."""
        self.has_own_triggers = bool(self.stirred - {None})

    def trading_in(self, resources: frozenset[str]) -> list[int]:
        """The places of the cards in any circle that has one of these resources."""
        circles = self.circles.items()
        return [at for key, circle in circles if not key.isdisjoint(resources) for at in circle]

    @lazy
    def usefulness(self) -> dict[int, float]:
        """How much each villager would be missed."""
        return {place: self._usefulness(self._tableau, place) for place in self.strength}

    @lazy
    def most_useful(self) -> list[int]:
        """The villagers in that order."""
        return sorted(self.strength, key=self.usefulness.__getitem__, reverse=True)

    def _usefulness(self, tableau: Tableau, place: int) -> float:
        worth = self.strength[place] + 0.5 * bool(tableau.pieces[place].triggers)
        # The first with each skill is missed most.
        if tableau.builders >> place & 1:
            worth += 3 / self.hammers
        return (
            worth + 0.3 / tableau.trainers.bit_count() if tableau.trainers >> place & 1 else worth
        )
