"""All that a bot has worked out for one round, and keeps from game to game."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cached_property

from abdsl.bots.valuation.ability_values import AbilityValues
from abdsl.bots.valuation.appraisals import Appraisals
from abdsl.bots.valuation.assessment import Assessment, Slope, Standing
from abdsl.bots.valuation.content_summary import ContentSummary
from abdsl.bots.valuation.counts import Thing, Ties, abilities_of, ties_of
from abdsl.bots.valuation.memo import Memo
from abdsl.bots.valuation.parties import strength
from abdsl.bots.valuation.round_prices import RoundPrices
from abdsl.bots.valuation.track import TrackPlans
from abdsl.bots.valuation.typical_values import Trier, TypicalValues
from abdsl.bots.valuation.village_summary import VillageSummary
from abdsl.bots.valuation.weights import Weights
from abdsl.engine.effects.program import program_of
from abdsl.engine.state.pieces import BLANK, HAMMERS, Change, Piece, Tableau
from abdsl.syntax import nodes as n

_NEW_KIND = 0.7


class GameValues:
    """The values for games of one length and size, shared by all bots with the same weights."""

    def __init__(
        self,
        content: ContentSummary,
        weights: Weights,
        players: int,
        last: int,
        trier: Trier | None,
    ) -> None:
        self.content, self.weights, self.players, self.last = content, weights, players, last
        self.trier = trier
        self.rounds: Memo[int, RoundValues] = Memo(lambda round: RoundValues(self, round))
        self.ties: Memo[Piece, Ties] = Memo(self._ties)
        """The abilities that a piece has for good."""
        self.villages: Memo[Tableau, VillageSummary] = Memo(self._village, 256)
        self.is_fixed: Memo[Piece, bool] = Memo(lambda x: not (x.stock or self.ties[x].is_tied))
        """Whether a card's worth follows from what is printed."""
        self.shelves = Memo(_shelf)
        """By a row and some coins: the cards that cost no more, with their slots and costs."""
        self._ties_by_ids: dict[tuple[int, ...], Ties] = {}

    def _ties(self, piece: Piece) -> Ties:
        abilities = abilities_of(for_good(piece))
        key = tuple(map(id, abilities))
        if key not in self._ties_by_ids:
            self._ties_by_ids[key] = ties_of(self.content, abilities)
        return self._ties_by_ids[key]

    def _village(self, tableau: Tableau) -> VillageSummary:
        return VillageSummary(tableau, self.ties)

    def typical(self, round: int) -> TypicalValues:
        """What effects are worth to a typical village in a round."""
        return self.rounds[round].typical


class RoundValues:
    """What cards are worth in one round."""

    def __init__(self, game: GameValues, round: int) -> None:
        self.game, content = game, game.content
        self.prices = RoundPrices(content.rules, game.weights, game.players, round, game.last)
        self.typical = TypicalValues(content, self.prices, game.trier)
        self.track = TrackPlans(self.prices, max(len(content.goods), 1))
        self.printed: Memo[tuple[int, int], Memo[Piece, float]] = Memo(self._table)
        """By spare beds and hammers, the worth of a new card but for its stock and its ties."""
        self.assessments: Memo[tuple[tuple[Ties, ...], Standing], Assessment] = Memo(self._assess)
        self.counters: Memo[tuple[Ties, *tuple[int, ...]], Assessment] = Memo(self._counter)
        """A short way to those of one card that `is_still`, by its counts."""
        self.slopes: Memo[tuple[Assessment, ...], dict[Thing, Slope]] = Memo(self._slopes)
        """Those of the goals and of some assessments together."""
        self.counting: Memo[tuple[Piece, int, tuple[int, ...]], float] = Memo(self._counting)
        """The worth of a new card's abilities, by spare beds and then by what they count."""
        self.deals = Memo(self._deal)
        """By row, coins, spare beds, hammers and filled slots: the best bargain of a new deal."""
        self._appraisals = Appraisals(game.typical, round)
        self._wares = Memo(self._pile)
        self._untied = Memo(self._abilities)
        self._runs: dict[int, tuple[n.Trigger, float]] = {}

    @cached_property
    def abilities(self) -> AbilityValues:
        """What abilities are worth to a typical village."""
        return AbilityValues(self.game.typical, self.prices.round)

    def run(self, ability: n.Trigger) -> float:
        """The worth of one chance for an ability to run in this round."""
        known = self._runs.get(id(ability))
        if known is None:
            known = ability, self.abilities.run(ability, self.prices.round)
            self._runs[id(ability)] = known
        return known[1]

    def _table(self, village: tuple[int, int]) -> Memo[Piece, float]:
        spare_beds, hammers = village

        def worth(piece: Piece) -> float:
            ties, total = self.game.ties[piece], self.body(piece, spare_beds, hammers)
            return total if ties.is_tied else total + self._untied[ties, ties.has_beds * spare_beds]

        return Memo(worth)

    def _abilities(self, key: tuple[Ties, int]) -> float:
        ties, spare_beds = key
        return sum([self.abilities.worth(line, spare_beds) for line in ties.abilities], 0.0)

    def body(self, piece: Piece, spare_beds: int, hammers: int) -> float:
        """The worth of a card with no stock, and no abilities but plain beds, income and points."""
        prices, w = self.prices, self.prices.weights
        plain = piece.plain
        worth = plain.get("points", 0) + prices.beds(plain.get("beds", 0), spare_beds)
        worth += plain.get("income", 0) * prices.coins_to_come * w.income
        if not piece.is_villager:
            return worth + prices.rules.building_points * ("buildings" in piece.traits)
        worth += w.strength * (strength(piece.lanterns) - prices.strength) * prices.left
        if HAMMERS in piece.traits and prices.left:
            worth += w.hammer * 4.0 ** (1 - hammers)
        return worth + prices.villager(spare_beds)

    def _pile(self, key: tuple[str, int, int, int]) -> list[tuple[float, int]]:
        """The worth and cost of each card that a row may be dealt."""
        (row, spare_beds, hammers, filled), prices, game = key, self.prices, self.game
        gains, w = self.track.gains[filled, (), bool(prices.left)], prices.weights
        cave = prices.cave(1) - w.cave if row == "outposts" and prices.left else 0
        wares = []
        for piece in program_of(game.content.catalog).piles[row].cards:
            worth = self.printed[spare_beds, hammers][piece] - cave
            if game.ties[piece].is_tied:
                worth += self._untied[game.ties[piece], 0]
            for _, amount in piece.stock:
                crop = min(amount * (prices.left + 1 if piece.renewing else 1), 2 * prices.left + 1)
                # Often the kind has a slot already, and that an early one.
                worth += max(gains[0, crop] - crop * prices.worker * w.harvest_work, 0) * _NEW_KIND
            wares.append((worth, piece.cost))
        return wares

    def _deal(self, key: tuple[str, int, int, int, int]) -> list[float]:
        """Four outcomes that are equally likely."""
        (row, coins, *village), prices = key, self.prices
        bargains = sorted(
            worth - (prices.purse(coins) - prices.purse(coins - cost)) * bool(prices.left)
            if cost <= coins
            else -1e3
            for worth, cost in self._wares[row, village[0], village[1], village[2]]
        )
        shares = (((k + 0.5) / 4) ** (1 / max(prices.rules.row_size, 1)) for k in range(4))
        return [bargains[int(share * len(bargains))] for share in shares] if bargains else [0.0]

    def _counting(self, key: tuple[Piece, int, tuple[int, ...]]) -> float:
        piece, spare_beds, counts = key
        ties = self.game.ties[piece]
        standing = Standing(with_itself(piece, ties, counts), spare_beds=spare_beds)
        return self.assessments[(ties,), standing].worth

    def _counter(self, key: tuple[Ties, *tuple[int, ...]]) -> Assessment:
        return self.assessments[(key[0],), Standing(key[1:])]

    def _slopes(self, assessments: tuple[Assessment, ...]) -> dict[Thing, Slope]:
        goals = self.game.content.goals
        slopes: dict[Thing, Slope] = {thing: Slope(k, k) for thing, k in goals.items()}
        for thing, slope in (pair for each in assessments for pair in each.slopes.items()):
            other = slopes.get(thing)
            slopes[thing] = Slope(slope.up + other.up, slope.down + other.down) if other else slope
        return slopes

    def _assess(self, key: tuple[tuple[Ties, ...], Standing]) -> Assessment:
        return Assessment(self._appraisals, *key)


def _shelf(key: tuple[tuple[Piece, ...], int]) -> list[tuple[Piece, int, int]]:
    row, most = key
    return [(piece, slot, piece.cost) for slot, piece in enumerate(row) if piece.cost <= most]


def for_good(piece: Piece) -> Piece:
    """A piece as it will be once all that is passing has passed."""
    if piece.role == "showing" or (piece.role == "lasting" and not _stays(piece.changes)):
        return BLANK
    if piece.role == "lasting" or _stays(piece.changes):
        return piece
    return piece.changed(tuple(change for change in piece.changes if _stays((change,))))


def _stays(changes: tuple[Change, ...]) -> bool:
    return all(x.lasts == "for good" and not isinstance(x.line, n.NextTime) for x in changes)


def with_itself(piece: Piece, ties: Ties, counts: Sequence[int]) -> tuple[int, ...]:
    """The counts of a new card as they will be once it has come."""
    fits = (isinstance(x.node, n.Selector) and piece.card.matches(x.node) for x in ties.counts)
    return tuple([count + is_itself for count, is_itself in zip(counts, fits, strict=True)])
