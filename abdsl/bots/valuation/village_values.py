"""What cards are worth to one village: those that it has, and those on offer."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache
from operator import itemgetter

from abdsl.bots.valuation.assessment import Assessment, Slope, Standing
from abdsl.bots.valuation.content_summary import KINDS
from abdsl.bots.valuation.counts import Thing
from abdsl.bots.valuation.effect_values import lying
from abdsl.bots.valuation.round_values import RoundValues, with_itself
from abdsl.bots.valuation.track import Track
from abdsl.engine.rules import items, market, village
from abdsl.engine.rules.menus import with_party
from abdsl.engine.state.pieces import Piece
from abdsl.engine.state.position import Context, State, on_card

Ware = tuple[float, int, Piece, int]
"""A card on offer: its worth before its price, that price, the card, and its slot."""

NO_SLOPE = Slope(0.0, 0.0)
_NO_SLOPES: dict[Thing, Slope] = {}
_you = cache(Context)


class VillageValues:
    """One seat's cards and track. It reads only what that seat can see, and changes nothing."""

    def __init__(self, s: State, seat: int, round: RoundValues) -> None:
        self.s, self.round = s, round
        self.p = p = s.players[seat]
        self.prices = prices = round.prices
        self.content, self.weights, self.left = round.game.content, prices.weights, prices.left
        self.summary = summary = round.game.villages[p.tableau]
        self.spare_beds = village.beds(s, p) - summary.size
        self.you = _you(seat)
        self._track: Track | None = None
        is_tied = summary.counting or summary.trading or self.content.goals
        self._slopes = None if is_tied else _NO_SLOPES

    @property
    def track(self) -> Track:
        """What goods are worth."""
        if self._track is None:
            self._track = Track(self.p, self.round.track)
        return self._track

    @property
    def slopes(self) -> dict[Thing, Slope]:
        """What the goals and the village's own cards make one more of each thing worth."""
        if self._slopes is None:
            goals = self.content.goals
            self._slopes = slopes = {thing: Slope(k, k) for thing, k in goals.items()}
            for assessment in self.assessments():
                for thing, slope in assessment.slopes.items():
                    other = slopes.get(thing)
                    slopes[thing] = (
                        Slope(slope.up + other.up, slope.down + other.down) if other else slope
                    )
        return self._slopes

    def assessments(self) -> list[Assessment]:
        """Those of the village's cards that are tied to it. Cards that trade go together."""
        found = [self.assess((place,)) for place in self.summary.counting]
        return [*found, self.assess(self.summary.trading)] if self.summary.trading else found

    def assess(self, places: Sequence[int], new: Piece | None = None) -> Assessment:
        """The abilities of some of the village's cards, and perhaps of one that it might get."""
        s, p, ties = self.s, self.p, self.round.game.ties
        counts: list[int] = []
        used: list[tuple[int, int]] = []
        resources: frozenset[str] = frozenset()
        pieces = tuple([p.tableau.pieces[place] for place in places])
        for place, piece in zip(places, pieces, strict=True):
            tied, context = ties[piece], on_card(p.seat, place)
            counts += [count.read(s, context) for count in tied.counts]
            resources |= tied.resources
            used += tied.arrivals
            if s.used and (piece.actions or piece.triggers):
                used += self.uses(place)
        if new is not None:
            tied, context, pieces = ties[new], self.you, (*pieces, new)
            counts += with_itself(new, tied, [read(s, context) for _, read, _ in tied.counts])
            resources |= tied.resources
        held = tuple([(key, self._held(key)) for key in sorted(resources)]) if resources else ()
        beds = self.spare_beds if any([ties[piece].has_beds for piece in pieces]) else 0
        return self.round.assessments[pieces, Standing(tuple(counts), held, tuple(used), beds)]

    def uses(self, place: int) -> list[tuple[int, int]]:
        """How often a card's abilities have run, of those that are limited by round or game."""
        piece, found = self.p.tableau.pieces[place], []
        for ability in (*piece.actions, *piece.triggers):
            if ability.limit and ability.limit.per != "turn":
                uses = self.s.used.get(ability.limit.per, {})
                if times := uses.get((self.p.seat, place, ability)):
                    found.append((id(ability.node), times))
        return found

    def _held(self, key: str) -> int:
        if key in self.content.resources:
            return items.spare(self.s, self.p, key)
        return sum([k for (_, item), k in self.p.tokens.items() if lying(item) == key])

    def card(self, piece: Piece) -> float:
        """The worth of getting a card, before its price."""
        return self.round.printed[self.spare_beds, self.summary.hammers][piece] + self._extra(piece)

    def _extra(self, piece: Piece) -> float:
        """What a new card is worth beyond what is printed, here."""
        tied, slopes, worth = self.round.game.ties[piece], self.slopes, 0.0
        if tied.resources:
            trading = self.summary.trading
            after, before = self.assess(trading, piece), self.assess(trading)
            worth = after.worth + after.stored - before.worth - before.stored
        elif tied.counts:
            s, context = self.s, self.you
            counts = [read(s, context) for _, read, _ in tied.counts]
            worth = self.round.counting[piece, tied.has_beds and self.spare_beds, *counts]
        if piece.stock:
            good = piece.stock[0][0]
            worth += self.track.stock(piece, slopes[good].up if good in slopes else 0)
            if KINDS in slopes and (self.left or self.p.ready.bit_count() > 1):
                new = sum([self.track.is_new(good) for good, _ in piece.stock])
                worth += slopes[KINDS].up * new * self.weights.harvest_work
        for thing in slopes:
            if type(thing) is frozenset and thing <= piece.traits:
                worth += slopes[thing].up
        return worth

    def held(self, place: int) -> float:
        """What the village would lose with one of its cards, but for the stock that lies on it."""
        round, piece, summary = self.round, self.p.tableau.pieces[place], self.summary
        hammers = summary.hammers - (self.p.tableau.builders >> place & 1)
        beds = self.spare_beds + piece.is_villager - piece.plain.get("beds", 0)
        worth = round.printed[beds, hammers][piece]
        if place in summary.trading:
            others = self.assess([other for other in summary.trading if other != place])
            group = self.assess(summary.trading)
            worth += group.worth + group.stored - others.worth - others.stored
        elif place in summary.counting:
            worth += self.assess((place,)).worth
        else:
            worth -= round.arrival[piece]
            if used := self.uses(place):
                fresh, spent = (Standing((), used=tuple(x)) for x in ((), used))
                worth += round.assessments[(piece,), spent].worth
                worth -= round.assessments[(piece,), fresh].worth
        for thing, slope in self.slopes.items():
            if type(thing) is frozenset and thing <= piece.traits:
                worth += slope.down
        return worth

    def wares(self, verb: str, worker: int, most: int) -> list[Ware]:
        """The cards that a worker could `build` or `train` for up to `most` coins, the best first.

        An outpost is listed even with no empty cave, and is worth less by the cave that it takes.
        """
        s, p, w = self.s, self.p, self.weights
        printed, ties = self.round.printed[self.spare_beds, self.summary.hammers], self.round.game.ties
        off = None
        if (on := "villagers" if verb == "train" else "buildings") in p.tableau.discounts:
            off = with_party(p, 1 << worker & p.ready, lambda: village.reductions(s, p, on))
        is_rewarded = any([type(thing) is frozenset for thing in self.slopes])
        cave = self.prices.cave(p.empty_caves - 1) - w.cave if self.left else 0.0
        wares = []
        for piece, slot, cost in market.on_offer(s, verb, most + 99 * bool(off)):
            price = village.reduced(cost, piece, off) if off else cost
            if price <= most:
                worth = printed[piece]
                if piece.stock or is_rewarded or ties[piece].is_tied:
                    worth += self._extra(piece)
                if piece.needs_cave:
                    worth -= cave
                elif piece.row == "stars":
                    worth -= w.waiting * self.left
                wares.append((worth, price, piece, slot))
        wares.sort(key=itemgetter(0), reverse=True)
        return wares
