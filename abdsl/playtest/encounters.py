"""One paragraph played alone, by a party in an otherwise fresh game."""

from collections.abc import Sequence

from abdsl.engine import staging
from abdsl.engine.chance import SeededChance
from abdsl.engine.events import ExplorationEnded, Moved
from abdsl.engine.game import Game, game_in
from abdsl.engine.setup import new_state
from abdsl.packs.catalog import Catalog
from abdsl.playtest.matches import default_entrants


class Encounter:
    """`game` has no question left once the party is home, and never a result."""

    game: Game

    def __init__(self, catalog: Catalog, paragraph: str, party: Sequence[str], seed: int) -> None:
        self._catalog = catalog
        self.paragraph = paragraph
        self.party = list(party)
        self.seed = seed
        self._begin()

    def _begin(self) -> None:
        players = len(default_entrants(self._catalog))
        state = new_state(self._catalog, players, SeededChance(self.seed))
        staging.run_within_turn(state)
        staging.encounter(state, self.paragraph, self.party)
        state.log = []
        self.game = game_in(state)

    @property
    def moves(self) -> list[Moved]:
        """The answers so far."""
        return [event for event in self.game.events if isinstance(event, Moved)]

    @property
    def success(self) -> bool | None:
        """Whether the cave was won; `None` until that is settled."""
        ends = (event for event in self.game.events if isinstance(event, ExplorationEnded))
        return next((end.success for end in ends), None)

    def rewind(self, moves: int) -> None:
        """Go back to the position after that many answers."""
        kept = self.moves[:moves]
        self._begin()
        for each in kept:
            self.game.play(each.move)
