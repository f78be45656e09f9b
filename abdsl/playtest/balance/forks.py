"""Forking one game: a branch for each card that is due, and for base cards of its kind.

Whether a card is tried at a moment depends on that moment alone, never on how the game goes on.
"""

from collections import defaultdict
from collections.abc import Iterator
from math import ceil, sqrt
from random import Random
from statistics import fmean
from typing import NamedTuple

from abdsl.bots.shared_dice import SharedDice
from abdsl.engine.state.pieces import Piece
from abdsl.packs.catalog import BUYABLE_KINDS, SPECIAL_KINDS, Catalog
from abdsl.playtest.balance.moments import Moment, use_of, verb_for
from abdsl.playtest.balance.plan import Plan

_REFUND = 5
"""The coins by which one branch is made cheaper, to learn what a coin is worth."""
_SHARE_OF_GIFTS = 0.4
"""Special cards get no verdict, so they are tried less often."""


class Fork(NamedTuple):
    """What taking a card did, once."""

    key: str
    round: int
    gain: float
    """The final lead with the card, less that with the others."""
    coin: float | None
    """What a coin off the price did at that moment, if cards of its kind have one."""


def fork_games(catalog: Catalog, job: tuple[Plan, range]) -> list[list[Fork]]:
    """The forks of each of some games."""
    plan, numbers = job
    return [list(_fork_game(catalog, plan, number)) for number in numbers]


def _fork_game(catalog: Catalog, plan: Plan, number: int) -> Iterator[Fork]:
    dice, game = plan.game(catalog, number)
    for moment in game:
        # All cards meet the same draw, so that they come due together and share their peers.
        name = f"{plan.match.seed_of(number)} {moment.s.moves} {moment.verb}"
        draw = Random(name).random()
        groups: defaultdict[tuple[str, int], list[Piece]] = defaultdict(list)
        for piece in map(moment.s.program.piece, plan.tested):
            if verb_for(piece) == moment.verb and piece.key in plan.rates:
                groups[piece.card.kind, plan.loans[piece.key]].append(piece)
        for (kind, loan), pieces in groups.items():
            sitting = _Sitting(plan, dice, moment.lent(loan), draw, Random(f"{name} {kind}"))
            yield from sitting.forks(pieces)


class _Sitting:
    """The branches for one kind of card at one moment. Each is played once, however often used."""

    def __init__(
        self, plan: Plan, dice: SharedDice, moment: Moment, draw: float, lots: Random
    ) -> None:
        self._plan, self._dice, self._moment = plan, dice, moment
        self._draw, self._lots = draw, lots
        self._values = dice.bot.values(moment.s, moment.s.turn)
        self._outcomes: dict[Piece | None, float] = {}

    def forks(self, pieces: list[Piece]) -> Iterator[Fork]:
        due = [piece for piece in pieces if self._chance(piece) > self._draw]
        if not due:
            return
        kind, s = due[0].card.kind, self._moment.s
        peers = [each for each in map(s.program.piece, self._plan.peers) if each.card.kind == kind]
        order = self._in_order({peer: self._chance(peer) for peer in peers})
        # Peers that are on trial themselves come free; others cost a branch each.
        wanted = ceil(sqrt(len(due)))
        coin = self._coin(due[0]) if kind in BUYABLE_KINDS and not self._plan.costs else None
        for piece in due:
            others = [peer for peer in order if peer is not piece]
            if peers and peers != [piece] and not others:
                continue
            chosen = [peer for peer in others if peer in due]
            if not chosen:
                chosen = [p for p in others[:wanted] if self._chance(p) > self._draw] or others[:1]
            usual = fmean(map(self._outcome, chosen)) if chosen else self._outcome(None)
            yield Fork(piece.key, s.round, self._outcome(piece) - usual, coin)

    def _chance(self, piece: Piece) -> float:
        if self._moment.shortfall(piece) != 0:
            return 0.0
        share = _SHARE_OF_GIFTS if piece.card.kind in SPECIAL_KINDS else 1
        return share * self._plan.rates.get(piece.key, 0) * use_of(piece, self._values)

    def _in_order(self, chances: dict[Piece, float]) -> list[Piece]:
        """Peers within reach: those that are due, shuffled; then the rest, drawn by chance."""
        lots = {
            peer: (chance <= self._draw, self._lots.expovariate(min(chance, self._draw) or 1))
            for peer, chance in chances.items()
            if chance
        }
        return sorted(lots, key=lots.__getitem__)

    def _outcome(self, piece: Piece | None) -> float:
        """The final lead after taking a card, or with `None`, after the bot's own move."""
        if piece not in self._outcomes:
            moment = self._moment
            s = moment.s.copy() if piece is None else moment.taking(piece)
            self._outcomes[piece] = self._dice.outcome(s, moment.s.turn)
        return self._outcomes[piece]

    def _coin(self, piece: Piece) -> float:
        s, seat = self._moment.lent(_REFUND).taking(piece), self._moment.s.turn
        return (self._dice.outcome(s, seat) - self._outcome(piece)) / _REFUND
