"""The bot that takes what looks best now."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from abdsl.analysis.cache import per_catalog
from abdsl.bots import answers
from abdsl.bots.free_actions import free_move
from abdsl.bots.planning import Planner
from abdsl.bots.valuation.content_summary import summary_of
from abdsl.bots.valuation.position_values import PositionValues
from abdsl.bots.valuation.round_values import GameValues, RoundValues
from abdsl.bots.valuation.weights import GREEDY, Weights
from abdsl.engine.decisions.choices import Choose, Consent
from abdsl.engine.decisions.picking import Pick, PickItems
from abdsl.engine.rules.advancing import Placing
from abdsl.engine.rules.exploring import AfterRoll
from abdsl.engine.rules.rest import Rest
from abdsl.engine.rules.turns import Turn
from abdsl.engine.state.position import State
from abdsl.engine.state.steps import DONE, PASS, Step, Steps
from abdsl.engine.game import View
from abdsl.packs.catalog import Catalog

_PATIENCE = 60
"""Moves for each player and round. Beyond that, some loop in the content is paying for ever."""


def _turn(v: PositionValues, question: Turn) -> Steps:
    return free_move(v) or (Planner(v).best() if v.p.ready else (PASS,))


_ANSWERS: Mapping[type, Callable[[PositionValues, Any], Steps]] = {
    Turn: _turn,
    Choose: answers.choose,
    Consent: answers.consent,
    AfterRoll: answers.after_roll,
    Rest: answers.rest,
    Placing: answers.place_goods,
    Pick: answers.pick,
    PickItems: answers.pick,
}


class GreedyBot:
    """Weighs each move by reading the effects that it leads to. It uses no chance of its own."""

    def __init__(self, weights: Weights = GREEDY, blind: bool = False) -> None:
        self.weights, self.blind = weights, blind
        self._move: Steps = ()
        self._moved_at: tuple[View | None, int] = (None, 0)
        self._round: RoundValues | None = None
        self._round_for: tuple[object, ...] = ()

    def choose(self, view: View, steps: Sequence[Step]) -> Step:
        """The next step of the move that it would make, as far as the draft allows."""
        draft = view.draft
        at = (view, view.position - len(draft))
        if not draft or at != self._moved_at:
            self._move, self._moved_at = self.decide(view), at
        for each in self._move[len(draft) : len(draft) + 1] + self._move:
            if each in steps:
                return each
        # Someone else began this move, or it has an amount that is not listed.
        return DONE if DONE in steps else steps[-1 if steps[0].verb == "amount" else 0]

    def decide(self, view: View) -> Steps:
        """A whole move."""
        return self.move(view._state)

    def values(self, s: State, seat: int) -> PositionValues:
        """What things are worth to a seat."""
        when = (s.program, s.round, s.last_round, len(s.players))
        if self._round is None or when != self._round_for:
            self._round, self._round_for = self.game_values(s).rounds[s.round], when
        return PositionValues(s, seat, self._round)

    def game_values(self, s: State) -> GameValues:
        """All that bots like this one have worked out for such games."""
        catalog = s.program.catalog
        return _game_values(catalog, self.blind, self.weights, s.last_round, len(s.players))

    def move(self, s: State) -> Steps:
        """A whole, legal move for whoever must decide. It reads nothing that a glance hides."""
        question = s.question
        assert question is not None
        if is_stalling(s):
            return _way_out(s)
        return _ANSWERS[type(question)](self.values(s, question.seat), question)


@per_catalog
def _game_values(catalog: Catalog, blind: bool, weights: Weights, last: int, players: int) -> GameValues:
    return GameValues(summary_of(catalog, blind), weights, players, last, None)


def is_stalling(s: State) -> bool:
    """Whether the game has taken far more moves than any sound content needs."""
    return s.moves > _PATIENCE * len(s.players) * (s.round + 1)


def _way_out(s: State) -> Steps:
    """Pass, or else answer in a way that differs from one move to the next."""
    assert s.question is not None
    move: Steps = ()
    while steps := s.question.steps(s, move):
        ends = [each for each in steps if each in (PASS, DONE)]
        move += (ends[0] if ends else steps[(s.moves * 2654435761 >> 16) % len(steps)],)
    return move
