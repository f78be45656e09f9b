"""One paragraph played alone, by a party in an otherwise fresh game."""

from collections.abc import Sequence

from abdsl.analysis.calls import told_only_by_cards
from abdsl.engine import staging
from abdsl.engine.state.events import ExplorationEnded
from abdsl.engine.state.position import State
from abdsl.packs.catalog import Catalog
from abdsl.records.record import HUMAN
from abdsl.records.recording import Recording
from abdsl.table.starting import usual_players


class Encounter(Recording):
    """`game` has no question left once the party is home, and never a result.

    Its moves can be taken back, but it is no whole game, so its record is not one to keep.
    """

    def __init__(self, catalog: Catalog, paragraph: str, party: Sequence[str], seed: int) -> None:
        # Any question that the story puts to a rival is for the reader to answer too.
        super().__init__(catalog, [HUMAN] * usual_players(catalog), seed)
        self.paragraph = paragraph
        self.party = list(party)
        self._in_cave = paragraph not in told_only_by_cards(catalog)
        self.begin()

    def _laid_out(self, may_draw: bool) -> State:
        state = super()._laid_out(may_draw)
        staging.run_within_turn(state)
        state.log = []  # the story begins at once, and nothing before it is worth telling
        staging.encounter(state, self.paragraph, self.party, self._in_cave)
        return state

    @property
    def success(self) -> bool | None:
        """Whether the story ended in success; `None` until it has ended."""
        if not self._in_cave:
            return None if self.game.state.party else self.game.state.success
        ends = (event for event in self.game.events if isinstance(event, ExplorationEnded))
        return next((end.success for end in ends), None)
