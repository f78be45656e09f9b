"""One paragraph played alone, by a party in an otherwise fresh game."""

from collections.abc import Iterable, Sequence

from abdsl.analysis.graphs import reached
from abdsl.engine.game import Game, game_in
from abdsl.engine.rules import staging
from abdsl.engine.rules.setup import new_state
from abdsl.engine.state.chance import SeededChance
from abdsl.engine.state.events import ExplorationEnded, Moved
from abdsl.packs.catalog import Catalog
from abdsl.playtest.matches import default_entrants
from abdsl.syntax import nodes as n


class Encounter:
    """`game` has no question left once the party is home, and never a result."""

    game: Game

    def __init__(self, catalog: Catalog, paragraph: str, party: Sequence[str], seed: int) -> None:
        self._catalog = catalog
        self.paragraph = paragraph
        self.party = list(party)
        self.seed = seed
        self._in_cave = not _is_told_only_by_actions(catalog, paragraph)
        self._begin()

    def _begin(self) -> None:
        players = len(default_entrants(self._catalog))
        state = new_state(self._catalog, players, SeededChance(self.seed))
        staging.run_within_turn(state)
        staging.encounter(state, self.paragraph, self.party, self._in_cave)
        state.log = []
        self.game = game_in(state)

    @property
    def moves(self) -> list[Moved]:
        """The answers so far."""
        return [event for event in self.game.events if isinstance(event, Moved)]

    @property
    def success(self) -> bool | None:
        """Whether the story ended in success; `None` until it has ended."""
        if not self._in_cave:
            return None if self.game.state.party else self.game.state.success
        ends = (event for event in self.game.events if isinstance(event, ExplorationEnded))
        return next((end.success for end in ends), None)

    def rewind(self, moves: int) -> None:
        """Go back to the position after that many answers."""
        kept = self.moves[:moves]
        self._begin()
        for each in kept:
            self.game.play(each.move)


def _is_told_only_by_actions(catalog: Catalog, paragraph: str) -> bool:
    passages = {**catalog.paragraphs, **catalog.effects}
    graph = {key: _leads_to(passage.body) for key, passage in passages.items()}
    faces = [face for cave in catalog.caves.values() for face in cave.faces]
    abilities = [ability for card in catalog.cards.values() for ability in card.abilities]
    return paragraph in reached(graph, _leads_to(abilities)) - reached(graph, faces)


def _leads_to(lines: Iterable[n.Node]) -> list[str]:
    return [
        node.paragraph.key if isinstance(node, n.Goto) else node.effect.key
        for node in n.walk(*lines)
        if isinstance(node, n.Goto | n.Do)
    ]
