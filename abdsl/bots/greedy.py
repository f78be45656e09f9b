"""The bot that takes what looks best now."""

from collections.abc import Callable, Mapping, Sequence
from typing import Any

from abdsl.analysis.cache import per_catalog
from abdsl.bots import answers, typical_game
from abdsl.bots.free_actions import free_move
from abdsl.bots.planning import Planner
from abdsl.bots.trials import Trials
from abdsl.bots.valuation.content_summary import summary_of
from abdsl.bots.valuation.position_values import PositionValues
from abdsl.bots.valuation.round_values import GameValues, RoundValues
from abdsl.bots.valuation.weights import GREEDY, Weights
from abdsl.engine.decisions.card_picks import PickFromDeck
from abdsl.engine.decisions.choices import Choose, Consent, PickNumber, Sending
from abdsl.engine.decisions.picking import Pick, PickItems
from abdsl.engine.game import View
from abdsl.engine.knowledge import known_to
from abdsl.engine.rules.advancing import Placing
from abdsl.engine.rules.exploring import AfterRoll
from abdsl.engine.rules.rest import Rest
from abdsl.engine.rules.turns import Turn
from abdsl.engine.state.position import State
from abdsl.engine.state.steps import DONE, PASS, Step, Steps
from abdsl.engine.view import state_of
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
    PickFromDeck: answers.pick_from_deck,
    PickNumber: answers.number,
    Sending: answers.send,
}


def answer(v: PositionValues) -> Steps:
    """A whole, legal move for the pending question. One of a new kind is answered by trial."""
    s, question = v.s, v.s.question
    move = _ANSWERS.get(type(question), answers.by_trial)(v, question)
    return move if s.program.plain_turns else nearest_legal(s, move)


def nearest_legal(s: State, wanted: Steps) -> Steps:
    """A move with as many of the wanted steps as the bans on the table allow."""
    assert s.question is not None
    move: Steps = ()
    left = list(wanted)
    while steps := (s.question.steps(s, move) if move or s.draft else s.steps):
        found = next((each for each in left if each in steps), None)
        if found is not None:
            left.remove(found)
        move += (found or next((each for each in steps if each in (DONE, PASS)), steps[0]),)
    return move


class GreedyBot:
    """Weighs each move by the effects that it leads to. Its moves depend on the position alone."""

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
            self._move, self._moved_at = self.whole_move(view), at
        for each in self._move[len(draft) : len(draft) + 1] + self._move:
            if each in steps:
                return each
        # Someone else began this move, or it has an amount that is not listed.
        return DONE if DONE in steps else steps[-1 if steps[0].verb == "amount" else 0]

    def whole_move(self, view: View) -> Steps:
        """All the steps of its move at once."""
        return self.move(state_of(view))

    def move(self, s: State) -> Steps:
        """A whole, legal move for whoever must decide. It uses nothing that is hidden from them."""
        question = s.question
        assert question is not None
        if s.moves > _PATIENCE and is_stalling(s):
            return _way_out(s)
        return answer(self.values(s, question.seat))

    def values(self, s: State, seat: int) -> PositionValues:
        """What things are worth to a seat, as far as that seat can tell."""
        when = (s.program, s.round, s.last_round, len(s.players))
        if self._round is None or when != self._round_for:
            self._round, self._round_for = self.game_values(s).rounds[s.round], when
        known = known_to(s, seat) if s.program.has_secrets else s
        return PositionValues(known, seat, self._round, Trials(answer, s, seat))

    def game_values(self, s: State) -> GameValues:
        """All that bots like this one have worked out for such games."""
        catalog = s.program.catalog
        return _game_values(catalog, self.blind, self.weights, len(s.players), s.last_round)


@per_catalog
def _game_values(
    catalog: Catalog, blind: bool, weights: Weights, players: int, last: int
) -> GameValues:
    content = summary_of(catalog, blind)
    shallow = GameValues(content, weights, players, last, None)
    return GameValues(content, weights, players, last, typical_game.trier(shallow, answer))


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
