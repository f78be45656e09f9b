"""A first look at a few games, to see when each card is within reach and of use."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from math import ceil
from typing import NamedTuple

from abdsl.engine.state.position import NOWHERE
from abdsl.engine.state.steps import Steps
from abdsl.packs.catalog import Catalog
from abdsl.playtest.balance.arrivals import Arrival, arrivals_between
from abdsl.playtest.balance.branches import Trunk, opening
from abdsl.playtest.balance.entries import Entry, printed_cost
from abdsl.playtest.balance.moments import Moment, moments_before, use_of, verb_for, withhold
from abdsl.playtest.batches import Workers
from abdsl.playtest.matches import Match
from abdsl.playtest.statistics import Mean

GAMES = 20
_IN_A_BATCH = 5
_LOAN_STEP = 5
"""Loans are multiples of this, so that cards can share their branches."""
_FEWEST_MOMENTS = 0.75
"""For a seat in a game. A card that is within reach less often is tried with a loan."""


class Played(NamedTuple):
    """A trunk, with the points at which it can be forked."""

    trunk: Trunk
    moments: list[Moment]
    arrivals: list[Arrival]


def play(catalog: Catalog, match: Match, withheld: frozenset[str], number: int) -> Played:
    """One game of a study."""
    s = opening(catalog, match, number)
    withhold(s, withheld)
    found = Played(Trunk(s), [], [])
    last = (s.copy(), Steps()) if s.program.card_decks else None
    s.trace = [] if last else None
    for at, move in enumerate(found.trunk.play()):
        found.moments.extend(moments_before(s, at, move))
        if last is not None:
            found.arrivals.extend(arrivals_between(*last, s, at))
            last, s.trace = (s.copy(), move), []
    return found


class Sighting(NamedTuple):
    """A moment, as it is for one card at its printed cost."""

    spare: int
    use: float
    is_allowed: bool


class Terms(NamedTuple):
    """How a card is tried."""

    rate: float
    """Turns its use at a moment into the chance of trying it, about once a seat and game."""
    loan: int
    """The coins that every branch gets."""
    eased: bool
    """Whether its needs are waived, and the goods of its price are lent."""


@dataclass(slots=True)
class Survey:
    """What was seen. These games are not among those that are measured."""

    withheld: frozenset[str]
    """The cards that are off the market, in these games and in those."""
    sightings: defaultdict[str, list[Sighting]] = field(default_factory=lambda: defaultdict(list))
    revealed: Counter[str] = field(default_factory=Counter)
    drawn: Counter[str] = field(default_factory=Counter)
    """With `revealed`, how many cards of each deck came out in that way."""
    most_held: Counter[str] = field(default_factory=Counter)
    """The most cards of each deck that came to one player in one game."""
    seats: int = 0
    """Of all the games together."""
    score: Mean = field(default_factory=Mean)
    moves: Mean = field(default_factory=Mean)

    def merge(self, other: "Survey") -> None:
        """Take in the games of another."""
        for key, sightings in other.sightings.items():
            self.sightings[key] += sightings
        self.revealed += other.revealed
        self.drawn += other.drawn
        self.most_held |= other.most_held
        self.seats += other.seats
        self.score.merge(other.score)
        self.moves.merge(other.moves)

    def is_event(self, deck: str) -> bool:
        """Whether a deck's cards are revealed to all more often than they come to one player."""
        return self.revealed[deck] > self.drawn[deck]

    def terms(self, catalog: Catalog, entry: Entry) -> Terms | None:
        """`None` for a card that no moment had a place for."""
        if not (seen := self.sightings.get(entry.key)):
            return None
        allowed = [each for each in seen if each.is_allowed]
        eased = len(allowed) < min(_FEWEST_MOMENTS * self.seats, len(seen) / 2)
        seen = seen if eased else allowed
        dearer = (entry.cost or 0) - (printed_cost(catalog.cards[entry.key]) or 0)
        missing = sorted(max(dearer - each.spare, 0) for each in seen)
        needed = missing[min(int(_FEWEST_MOMENTS * self.seats), len(missing) // 2)]
        loan = ceil(needed / _LOAN_STEP) * _LOAN_STEP
        uses = [each.use for each in seen if dearer - each.spare <= loan]
        return Terms(_rate(uses, self.seats), loan, eased)


def survey(workers: Workers, match: Match, withheld: frozenset[str], keys: Sequence[str]) -> Survey:
    """Look at the moments for these cards, and at all decks."""
    found, starts = Survey(withheld), range(-GAMES, 0, _IN_A_BATCH)
    jobs = ((match, withheld, keys, range(at, at + _IN_A_BATCH)) for at in starts)
    for batch in workers.map(_survey, jobs):
        found.merge(batch)
    return found


def _survey(catalog: Catalog, job: tuple[Match, frozenset[str], Sequence[str], range]) -> Survey:
    match, withheld, keys, numbers = job
    found = Survey(withheld)
    for number in numbers:
        trunk, moments, arrivals = play(catalog, match, withheld, number)
        for moment in moments:
            values = trunk.bot.values(moment.s, moment.s.turn)
            for piece in map(moment.s.program.piece, keys):
                if verb_for(piece) == moment.verb and (spare := moment.spare(piece)) is not None:
                    sighting = Sighting(spare, use_of(piece, values), moment.allows(piece))
                    found.sightings[piece.key].append(sighting)
        for (seat, deck), count in Counter((x.seat, x.piece.deck) for x in arrivals).items():
            (found.revealed if seat == NOWHERE else found.drawn)[deck] += count
            found.most_held |= Counter({deck: count * (seat != NOWHERE)})
        found.seats += len(match.entrants)
        found.score.add(trunk.lead(trunk.s, NOWHERE))
        found.moves.add(trunk.effort)
    return found


def _rate(uses: Sequence[float], wanted: int) -> float:
    """The factor at which `min(1, factor * use)` adds up to `wanted`, if it can."""
    uses = sorted(uses)
    while len(uses) > wanted > 1 and wanted * uses[-1] > sum(uses):
        uses, wanted = uses[:-1], wanted - 1  # that moment is certain, and cannot count for more
    return wanted / sum(uses) if len(uses) > wanted else 1 / uses[0]
