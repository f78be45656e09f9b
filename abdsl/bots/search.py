"""The bot that tries its likeliest moves in imagined games before it takes one."""

from hashlib import blake2b
from math import ceil, log2

from abdsl.bots.free_actions import free_move
from abdsl.bots.greedy import GreedyBot, is_stalling
from abdsl.bots.planning import Planner
from abdsl.bots.shared_dice import SharedDice
from abdsl.bots.valuation.content_summary import UNREAD_PARAGRAPH
from abdsl.engine.decisions import machine
from abdsl.engine.rules.turns import Turn
from abdsl.engine.state.position import State
from abdsl.engine.state.steps import PASS, Steps
from abdsl.engine.game import View

DEFAULT_BUDGET = 500
"""Imagined moves for each main action."""

_JUDGING = 1
"""The moves that judging a position counts as."""
_HABIT = 1.0
"""Points of doubt, after one trial, that a move must overcome to beat the greedy one."""


class SearchBot(GreedyBot):
    """Successive halving over the main actions, with the greedy bot playing out the round.

    All moves meet the same imagined decks and dice, so that luck mostly cancels out.
    """

    def __init__(self, seed: int, budget: int = DEFAULT_BUDGET, blind: bool = False) -> None:
        super().__init__(blind=blind)
        self.seed, self.budget = seed, budget

    def decide(self, view: View) -> Steps:
        s = view.glance()
        if not isinstance(s.question, Turn) or is_stalling(s) or not s.players[s.turn].ready:
            return self.move(s)
        values = self.values(s, s.turn)
        if free := free_move(values):
            return free
        moves = _candidates(Planner(values))
        return self._halve(view, moves) if len(moves) > 1 else moves[0]

    def _halve(self, view: View, moves: list[Steps]) -> Steps:
        habit, totals = moves[0], dict.fromkeys(moves, 0.0)
        stages, spent, trials = ceil(log2(len(moves))), 0, 0
        for stage in range(1, stages + 1):
            while spent < self.budget * stage / stages:
                world = self._imagine(view, trials)
                dice = SharedDice(world, self)
                dice.align(world)
                trials += 1
                for move in moves:
                    s = world.copy()
                    machine.commit(s, move, True)
                    totals[move] += dice.outcome(s, world.turn, world.round)
                    spent += s.moves - world.moves + _JUDGING
            moves.sort(key=lambda move: -totals[move] - (move == habit) * _HABIT * trials**0.5)
            del moves[(len(moves) + 1) // 2 :]
        return moves[0]

    def _imagine(self, view: View, trial: int) -> State:
        name = b"%x %x %x" % (self.seed, view.position - len(view.draft), trial)
        seed = int.from_bytes(blake2b(name, digest_size=8).digest())
        return view.imagine(seed, UNREAD_PARAGRAPH if self.blind else None).state


def _candidates(planner: Planner) -> list[Steps]:
    """The greedy move, then the others that are worth a trial."""
    ready, left = planner.ready, planner.v.left
    moves = [planner.best()]
    builds = [job for job in planner.builds if not job.short]
    moves += [job.move for job in builds[:3] if job.worth > builds[0].worth - 3]
    moves += [job.move for job in planner.trains[:1] if left]
    moves += [job.move for job in planner.actions[:2]]
    explorers = [place for place in ready if not builds or not builds[0].workers >> place & 1]
    parties = planner.expeditions(explorers) or planner.expeditions(ready)
    moves += [move or planner.explore(party) for _, party, move in parties[:2]]
    spare = explorers or ready
    if planner.crops:
        moves.append(planner.chore("harvest", spare))
    moves.append(planner.chore("labor", spare))
    if left and len(ready) == 1:
        moves.append((PASS,))
    return list(dict.fromkeys(moves))
