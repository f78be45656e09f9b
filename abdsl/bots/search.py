"""The bot that tries its likeliest moves in imagined games before it takes one."""

from hashlib import blake2b
from math import ceil, log2

from abdsl.bots.free_actions import declined, free_move
from abdsl.bots.greedy import GreedyBot, is_stalling, nearest_legal
from abdsl.bots.jobs import BUILD
from abdsl.bots.keen import KeenBot
from abdsl.bots.planning import Planner
from abdsl.bots.shared_dice import SharedDice
from abdsl.bots.valuation.content_summary import UNREAD_PARAGRAPH
from abdsl.bots.valuation.position_values import PositionValues
from abdsl.engine.decisions import machine
from abdsl.engine.game import View
from abdsl.engine.knowledge import imagined
from abdsl.engine.rules.turns import Turn
from abdsl.engine.state.position import State
from abdsl.engine.state.steps import PASS, Steps
from abdsl.engine.view import state_of

DEFAULT_BUDGET = 500
"""Imagined moves for each main action."""

_JUDGING = 1
"""The moves that judging a position counts as."""
_DOUBT = 1.0
"""Points of doubt, after one trial, that a move must overcome to beat the greedy one."""
_LONG_DOUBT = 7.0
"""The same for a trial that is played to the end of the game."""


class SearchBot(GreedyBot):
    """Successive halving over the main actions, with the greedy bot playing out the round.

    All moves meet the same imagined decks and dice, so that luck mostly cancels out.
    """

    def __init__(self, seed: int, budget: int = DEFAULT_BUDGET, blind: bool = False) -> None:
        super().__init__(blind=blind)
        self.seed, self.budget = seed, budget

    def whole_move(self, view: View) -> Steps:
        return self.searched(state_of(view))

    def searched(self, s: State) -> Steps:
        """As `move`, which stays the greedy one, but with search on its own turn."""
        if not isinstance(s.question, Turn) or is_stalling(s):
            return self.move(s)
        v = self.values(s, s.turn)
        if free_move(v):
            return self.move(s)
        if insisted := self._second_thoughts(s, v):
            return insisted
        moves: list[Steps] = _candidates(v) if v.p.ready else [(PASS,)]
        return self._halve(s, moves) if len(moves) > 1 else moves[0]

    def _halve(self, real: State, moves: list[Steps]) -> Steps:
        greedy, totals = moves[0], dict.fromkeys(moves, 0.0)
        stages, spent, trials = ceil(log2(len(moves))), 0, 0
        for stage in range(1, stages + 1):
            while spent < self.budget * stage / stages:
                world, dice = self._imagine(real, trials)
                trials += 1
                for move in moves:
                    s = world.copy()
                    machine.commit(s, move, True)
                    totals[move] += dice.outcome(s, world.turn, world.round)
                    spent += s.moves - world.moves + _JUDGING
            moves.sort(key=lambda move: -totals[move] - (move == greedy) * _DOUBT * trials**0.5)
            del moves[(len(moves) + 1) // 2 :]
        return moves[0]

    def _second_thoughts(self, real: State, v: PositionValues) -> Steps | None:
        """An action that greedy passes over, if using that card at every chance ends better.

        A round is too short to show the worth of something that must be built up, so these trials
        go on to the end of the game.
        """
        moves = {v.p.tableau.pieces[move[1].number].key: move for move in reversed(declined(v))}
        moves.pop("", None)  # an action that is on no card
        if not moves:
            return None
        gains, spent, trials = dict.fromkeys(moves, 0.0), 0, 0
        while spent < self.budget or trials < 2:
            world, dice = self._imagine(real, -trials - 1)
            trials += 1
            usual = dice.outcome(s := world.copy(), world.turn)
            for key in moves:
                keen = SharedDice(world, KeenBot(world.turn, key, self.weights, self.blind))
                gains[key] += keen.outcome(world.copy(), world.turn) - usual
            spent += (s.moves - world.moves + _JUDGING) * (len(moves) + 1)
        best = max(gains, key=gains.__getitem__)
        return moves[best] if gains[best] > _LONG_DOUBT * trials**0.5 else None

    def _imagine(self, real: State, trial: int) -> tuple[State, SharedDice]:
        name = b"%x %x %x" % (self.seed, real.moves, trial)
        seed = int.from_bytes(blake2b(name, digest_size=8).digest())
        world = imagined(real, real.turn, seed, UNREAD_PARAGRAPH if self.blind else None)
        dice = SharedDice(world, self)
        dice.align(world)
        return world, dice


def _candidates(v: PositionValues) -> list[Steps]:
    """The greedy move, then the others that are worth a trial."""
    planner = Planner(v)
    ready, bargains = planner.ready, planner.bargains
    moves = [planner.best()]
    builds = [each for each in bargains[:3] if each[0] > bargains[0][0] - 3]
    moves += [planner.purchase(BUILD, *each, planner.builder).move for each in builds]
    moves += [job.move for job in (*planner.trains[:1], *planner.actions[:2])]
    spare = [place for place in ready if not builds or place != planner.builder] or ready
    for _, size, move in list(planner.expeditions.values())[:2]:
        moves.append(move or planner.explore(spare if len(spare) >= size else ready, size))
    if planner.crops:
        moves.append(planner.chore("harvest", spare))
    if planner.laborers:
        moves.append(planner.chore("labor", spare))
    if v.left and len(ready) == 1:
        moves.append((PASS,))
    return list(dict.fromkeys(nearest_legal(v.s, move) for move in moves))
