"""What coins, work, beds and reputation are worth in one round, to any village."""

from itertools import accumulate
from math import pow, tanh

from abdsl.bots.valuation.memo import Memo
from abdsl.bots.valuation.parties import party_of, strength
from abdsl.bots.valuation.weights import Weights
from abdsl.packs.rules import Rules
from abdsl.syntax.vocabulary import DIE_FACES

REST_OF_ROUND = 0.35
"""How much of the present round is taken to be still to come."""
_HORIZON = 6
"""Prices stop rising this many rounds from the end."""
_HALF_GLUT = 8
_DEEPEST_PURSE = 64


class RoundPrices:
    """The prices that follow from the rules and the weights alone."""

    def __init__(self, rules: Rules, weights: Weights, players: int, round: int, last: int) -> None:
        self.rules, self.weights, self.players = rules, weights, players
        self.round, self.last = round, last
        self.left = left = max(last - round, 0)
        """Rounds to come after this one."""
        self.progress = progress = min((round - 1) / max(last - 1, 1), 1)
        self.coin, self.worker = self._coin(left), self._worker(left)
        self.coins_to_come = sum(map(self._coin, range(left)))
        """The worth of a coin of income, from now on."""
        self.work_to_come = sum(map(self._worker, range(left)))
        self.next_worker = self._worker(left - 1) if left else 0.0
        self.injury = weights.injury * self.next_worker + 0.01
        self.good = weights.good_early + (weights.good_late - weights.good_early) * progress
        self.good *= sum(rules.track_points) / max(len(rules.track_points), 1) / 3
        self.faces = tuple(
            max((k for roll, k in rules.lanterns.items() if face >= roll), default=0)
            for face in (0, *DIE_FACES)
        )
        self.strength = strength(self.faces)
        self.party = party_of((self.faces,) * 2, 0.5)
        # Early coins are spent as they come. Late ones are saved for the dearest houses.
        heaps = (
            max(k - weights.heap - weights.savings * progress, 0) for k in range(_DEEPEST_PURSE)
        )
        self.next_coin = [self.coin * (1 - weights.glut * k / (k + _HALF_GLUT)) for k in heaps]
        """The worth of one more coin, by how many one has."""
        self.purses = [0.0, *accumulate(self.next_coin)]
        """`purse`, for the usual numbers."""
        self.reputation = Memo(self._reputation)
        """The worth of a step on the track, by one's own place and then the rivals'."""

    def _coin(self, left: int) -> float:
        w = self.weights
        if not left:
            return w.coin_last
        share = 2 * (min(left, _HORIZON) - 1) / (_HORIZON - 1)
        if share <= 1:
            return w.coin_late + (w.coin_middle - w.coin_late) * share
        return w.coin_middle + (w.coin_early - w.coin_middle) * (share - 1)

    def _worker(self, left: int) -> float:
        early, late = self.weights.worker_early, self.weights.worker_late
        return late + (early - late) * min(left, _HORIZON) / _HORIZON

    def purse(self, coins: int) -> float:
        """The worth of having that many coins, or of owing them."""
        if coins < 0:
            return coins * self.coin
        if coins <= _DEEPEST_PURSE:
            return self.purses[coins]
        return self.purses[-1] + (coins - _DEEPEST_PURSE) * self.next_coin[-1]

    def cave(self, empty: int) -> float:
        """The worth of one more cave, to one who has that many empty ones."""
        w = self.weights
        room = w.empty_cave * min(self.left + REST_OF_ROUND, 2) / 2
        return w.cave + room / (1 + w.cave_glut * pow(max(empty, 0), 1.5))

    def beds(self, more: float, spare: int) -> float:
        """The worth of that many more beds, to one who has `spare` more beds than villagers."""
        w, worth = self.weights, 0.0
        for bed in range(min(int(abs(more) + 0.99), 12)):
            after = spare + bed if more > 0 else spare - bed - 1
            later = w.bed_needed if after < 0 else w.bed_even * w.fade**after
            worth += self._work(after < 0, later) * min(abs(more) - bed, 1)
        return worth if more > 0 else -worth

    def villager(self, spare: int) -> float:
        """The worth of one more villager, to one who has `spare` more beds than villagers."""
        w = self.weights
        later = w.villager_housed if spare > 0 else w.villager_even * w.fade**-spare
        return self._work(spare > 0, later)

    def _work(self, is_matched: bool, later: float) -> float:
        first = self.next_worker
        return is_matched * first * self.weights.first_night + later * (self.work_to_come - first)

    def _reputation(self, places: tuple[int, ...]) -> float:
        (mine, *rivals), points = places, self.rules.reputation_points
        lowest, highest = min(points), max(points)
        if mine >= highest:
            return 0.0
        time = min(self.left, _HORIZON) + REST_OF_ROUND
        ends = [min(max(mine + round(time * 0.4) + k, lowest), highest) for k in (-1, 0, 1, 2)]
        step = (points[ends[2]] + points[ends[3]] - points[ends[0]] - points[ends[1]]) / 4
        # The chance of ending ahead of a rival rises smoothly with the lead.
        doubt = 0.8 + 1.1 * time**0.5
        leads = (mine - rival for rival in rivals)
        passing = sum([tanh((x + 1.5) / doubt) - tanh((x - 0.5) / doubt) for x in leads]) / 4
        award = max(self.rules.reputation_awards[self.players], default=0) / max(len(rivals), 1)
        return self.weights.reputation * (step + passing * award) + self.weights.renown
