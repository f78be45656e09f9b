"""What cards are worth to one village: those that it has, and those on offer."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cache
from itertools import chain
from operator import itemgetter
from types import MappingProxyType

from abdsl.bots.valuation.ability_values import is_played_once
from abdsl.bots.valuation.assessment import Assessment, Slope, Standing
from abdsl.bots.valuation.content_summary import KINDS
from abdsl.bots.valuation.counts import OVER, Thing
from abdsl.bots.valuation.line_readers import lying
from abdsl.bots.valuation.memo import lazy
from abdsl.bots.valuation.round_values import RoundValues, for_good, with_itself
from abdsl.bots.valuation.saving import save
from abdsl.bots.valuation.track import Track
from abdsl.engine.rules import items, market, village
from abdsl.engine.rules.triggers import uses
from abdsl.engine.state.pieces import Piece
from abdsl.engine.state.position import Context, State, on_card

Ware = tuple[float, int, Piece, int]
"""A card on offer: its worth before its price, that price, the card, and its slot."""

NO_SLOPE = Slope(0.0, 0.0)
_you = cache(Context)
_WORTH = itemgetter(0)


class VillageValues:
    """One seat's cards and track. It reads only what that seat can see, and changes nothing."""

    saved: Mapping[str, int] = MappingProxyType({})
    """The items that are put by for a price. It is set along with `slopes`."""

    def __init__(self, s: State, seat: int, round: RoundValues) -> None:
        self.s, self.round = s, round
        self.p = p = s.players[seat]
        self.prices = prices = round.prices
        self.content, self.weights, self.left = round.game.content, prices.weights, prices.left
        self.summary = summary = round.game.villages[p.tableau]
        beds = village.beds(s, p) if summary.beds is None else summary.beds
        self.spare_beds = beds - summary.size
        self.you = _you(seat)

    @lazy
    def track(self) -> Track:
        """What goods are worth."""
        return Track(self.p, self.round.track)

    @lazy
    def slopes(self) -> dict[Thing, Slope]:
        """What the goals and the village's own cards make one more of each thing worth."""
        summary, content = self.summary, self.content
        if summary.counting or summary.trading:
            groups = [*zip(summary.counting), *summary.circles.values()]
            slopes = self.round.slopes[tuple([self.assess(group) for group in groups])]
        else:
            slopes = self.round.slopes[()]
        if content.asks_for_goods:
            self.slopes = slopes = slopes.copy()  # what is saved for is valued by these
            self.saved = save(self, slopes)
        return slopes

    @lazy
    def prized(self) -> list[tuple[frozenset[str], float]]:
        """The traits for which a new card is worth more, and how much."""
        return [(thing, x.up) for thing, x in self.slopes.items() if type(thing) is frozenset]

    def usual_price(self, item: str) -> float:
        """What the last of an item is worth, were it not wanted for a price."""
        if item not in self.s.program.goods:
            return self.round.typical.price(item) * (item not in self.content.resources)
        return self.track.loss(item)

    def assess(
        self, places: Sequence[int], new: Piece | None = None, losing: bool = False
    ) -> Assessment:
        """The abilities of some of the village's cards, and perhaps of one that it might get."""
        s, p, ties = self.s, self.p, self.round.game.ties
        if (
            len(places) == 1
            and new is None
            and (tied := ties[p.tableau.pieces[places[0]]]).is_still
        ):
            context = on_card(p.seat, places[0])
            return self.round.counters[tied, *[read(s, context) for _, read, _ in tied.counts]]
        counts: list[int] = []
        used: list[tuple[int, int]] = []
        resources: frozenset[str] = frozenset()
        cards = tuple([ties[p.tableau.pieces[place]] for place in places])
        for place, tied in zip(places, cards, strict=True):
            context = on_card(p.seat, place)
            counts += [count.read(s, context) for count in tied.counts]
            resources |= tied.resources
            used += tied.arrivals
            if s.used or losing:
                used += self._uses(place, losing)
        if new is not None:
            tied, context = ties[new], self.you
            cards += (tied,)
            counts += with_itself(new, tied, [read(s, context) for _, read, _ in tied.counts])
            resources |= tied.resources
        held = tuple([(key, self._held(key)) for key in sorted(resources)]) if resources else ()
        beds = self.spare_beds if any(tied.has_beds for tied in cards) else 0
        return self.round.assessments[cards, Standing(tuple(counts), held, tuple(used), beds)]

    def _uses(self, place: int, losing: bool) -> list[tuple[int, int]]:
        """How often a card's abilities have run, of those that are limited by round or game."""
        piece, found = self.p.tableau.pieces[place], []
        for ability in piece.actions + piece.triggers:
            if losing and not self.left and is_played_once(self.content, ability.node):
                found.append((id(ability.node), OVER))  # there is no later time to keep it for
            elif times := uses(self.s, self.p, place, ability):
                found += [(id(ability.node), times)] * (
                    ability.limit is None or ability.limit.per != "turn"
                )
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
            trading = self.summary.trading_in(tied.resources)
            after, before = self.assess(trading, piece), self.assess(trading)
            worth = after.worth + after.stored - before.worth - before.stored
        elif tied.counts:
            s, context = self.s, self.you
            counts = tuple([read(s, context) for _, read, _ in tied.counts])
            worth = self.round.counting[piece, tied.has_beds * self.spare_beds, counts]
        if piece.stock:
            good = piece.stock[0][0]
            worth += self.track.stock(piece, slopes[good].up if good in slopes else 0)
            if KINDS in slopes and (self.left or self.p.ready.bit_count() > 1):
                new = sum([self.track.is_new(good) for good, _ in piece.stock])
                worth += slopes[KINDS].up * new * self.weights.harvest_work
        for traits, more in self.prized:
            if traits <= piece.traits:
                worth += more
        return worth

    def held(self, place: int, losing: bool = False) -> float:
        """What one of the village's cards is worth for good, but for what lies on it."""
        piece, summary = for_good(self.p.tableau.pieces[place]), self.summary
        hammers = summary.hammers - (self.p.tableau.builders >> place & 1)
        beds = self.spare_beds + piece.is_villager - piece.plain.get("beds", 0)
        worth = self.round.body(piece, beds, hammers)
        if place in summary.trading:
            circle = next(each for each in summary.circles.values() if place in each)
            others = self.assess([other for other in circle if other != place])
            group = self.assess(circle, losing=losing)
            worth += group.worth + group.stored - others.worth - others.stored
        elif self.round.game.ties[piece].abilities:
            worth += self.assess((place,), losing=losing).worth
        for good, amount in piece.renewing:
            worth += amount * self.left * self.weights.renewing * self.track.on_a_building(good)
        for thing, slope in self.slopes.items():
            if type(thing) is frozenset and thing <= piece.traits:
                worth += slope.down
        return worth

    def wares(self, verb: str, worker: int, most: int) -> list[Ware]:
        """The cards that a worker could `build` or `train` for up to `most` coins, the best first.

        An outpost is listed even with no empty cave, and is worth less by the cave that it takes.
        """
        s, p, game = self.s, self.p, self.round.game
        printed, is_fixed = self.round.printed[self.spare_beds, self.summary.hammers], game.is_fixed
        prized = self.prized if self.slopes else ()
        cave = self.prices.cave(p.empty_caves - 1) - self.weights.cave if self.left else 0.0
        waiting, wares = self.weights.waiting * self.left, []
        for piece, slot, price in self._within_reach(verb, worker, most):
            worth = printed[piece]
            if not is_fixed[piece]:
                worth += self._extra(piece)
            elif prized:
                worth += sum([more for traits, more in prized if traits <= piece.traits])
            if piece.needs_cave:
                worth -= cave
            elif piece.row == "stars":
                worth -= waiting
            wares.append((worth, price, piece, slot))
        if not s.program.plain_turns:
            wares = list(self._on_their_terms(verb, wares))
        wares.sort(key=_WORTH, reverse=True)
        return wares

    def _within_reach(self, verb: str, worker: int, most: int) -> Iterable[tuple[Piece, int, int]]:
        """The cards whose price is up to `most`, with their slots and prices."""
        s, p, on = self.s, self.p, "villagers" if verb == "train" else "buildings"
        if on not in p.tableau.discounts:
            if verb == "train" or p.reserved:
                return market.on_offer(s, verb, most, p)
            shelves = self.round.game.shelves
            return chain(*[shelves[row, most] for row in s.rows.values()])
        minds_worker = any(each.minds_worker for _, each in p.tableau.discounts[on])
        then = s.with_sent(p.seat, 1 << worker) if minds_worker else s
        off = village.reductions(then, then.players[p.seat], on)
        offers = market.on_offer(s, verb, most + sum([max(amount, 0) for _, amount in off]), p)
        priced = ((piece, slot, village.reduced(cost, piece, off)) for piece, slot, cost in offers)
        return [each for each in priced if each[2] <= most]

    def _on_their_terms(self, verb: str, wares: list[Ware]) -> Iterator[Ware]:
        """Those that no need or ban rules out, less the worth of any goods in their prices."""
        is_banned = any(each.rule == verb for _, each in self.p.tableau.provisos)
        for worth, price, piece, slot in wares:
            asked = piece.card.cost_items
            if not (is_banned or piece.needs or asked) or market.may_buy(self.s, self.p, piece):
                yield worth - sum([self.usual_price(x) * k for x, k in asked]), price, piece, slot
