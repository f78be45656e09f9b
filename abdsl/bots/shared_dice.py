"""Playing the branches of a fork on the same luck.

The same seed is not enough. Once one branch sends a villager more, or explores a turn sooner, every
later die and cave falls to someone else. Here each seat's nth exploration meets the same cave and
the same dice in every branch.
"""

from collections.abc import Iterator

from abdsl.bots.greedy import GreedyBot
from abdsl.bots.valuation.expected_score import lead
from abdsl.engine.decisions import machine
from abdsl.engine.rules.turns import Turn
from abdsl.engine.state.position import State
from abdsl.engine.state.steps import Steps

_DICE_PER_EXPLORATION = 64


class SharedDice:
    """The luck of a game from some position on, and the bot that plays all its seats."""

    def __init__(self, start: State, bot: GreedyBot) -> None:
        self.bot = bot
        self._decks = [(name, caves) for name, caves in start.caves.items() if caves]
        self._starts = {
            seat: (at / len(start.players), start.rolls.get(("cave", seat), 0))
            for at, seat in enumerate(start.clockwise[start.turn])
        }

    def turns(self, s: State, last_round: int | None = None) -> Iterator[Steps]:
        """Play a game to its end, or a round's, stopping before each move of a turn to tell it."""
        decide, commit, run = self.bot.move, machine.commit, machine.run
        run(s)
        while (question := s.question) is not None and s.round <= (last_round or s.round):
            if type(question) is Turn:
                self.align(s)
                yield (move := decide(s))
            else:
                move = decide(s)
            commit(s, move, True)
            run(s)

    def outcome(self, s: State, seat: int, last_round: int | None = None) -> float:
        """How far ahead a seat is after that."""
        for _ in self.turns(s, last_round):
            pass
        return lead(self.bot.values, s, seat)

    def align(self, s: State) -> None:
        """Lay out the caves and dice that are in store for the player on turn."""
        seat = s.turn
        explored = s.rolls.get(("cave", seat), 0)
        if s.rolls.get(("test", seat), 0) < (first_die := explored * _DICE_PER_EXPLORATION):
            s.rolls["test", seat] = first_die
        depth, before = self._starts[seat]
        for name, shuffled in self._decks:
            # Each seat goes through the one shuffle from a starting point of its own.
            size, deck = len(shuffled), s.caves[name]
            cave = shuffled[(int(depth * size) + explored - before) % size]
            if deck and deck[0] is not cave and cave in deck:
                at = deck.index(cave)
                s.caves[name] = (cave, *deck[:at], *deck[at + 1 :])
