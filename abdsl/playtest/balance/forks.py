"""Forking games: a branch for each card that is due, and for the cards that it is set against.

Whether a card is tried at a moment depends on that moment alone, never on how the game goes on.
"""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from math import ceil, sqrt
from random import Random
from statistics import fmean
from typing import NamedTuple

from abdsl.bots.keen import KeenBot, style_for
from abdsl.engine.state.position import NOWHERE, State
from abdsl.packs.catalog import BUYABLE_KINDS, Catalog
from abdsl.playtest.balance.arrivals import Arrival
from abdsl.playtest.balance.branches import Trunk
from abdsl.playtest.balance.entries import Entry, piece_of
from abdsl.playtest.balance.moments import Moment, debt, use_of, verb_for
from abdsl.playtest.balance.survey import Terms, play
from abdsl.playtest.balance.usage import Uses, uses_in
from abdsl.playtest.matches import Match

_REFUND = 5
"""The coins by which one branch is made cheaper, to learn what a coin is worth."""


class DeckPlan(NamedTuple):
    """The cards of a deck that are on trial, and those that they are set against."""

    entries: tuple[Entry, ...]
    peers: tuple[Entry, ...]
    is_event: bool


@dataclass(frozen=True, slots=True)
class Plan:
    """All that a worker must know to fork any game of a wave, by that game's number alone."""

    match: Match
    withheld: frozenset[str]
    entries: Mapping[Entry, Terms]
    """The cards that are built, trained or given."""
    peers: Mapping[Entry, Terms]
    """The base cards that they are set against."""
    decks: Mapping[str, DeckPlan]
    coins: frozenset[bool]
    """Whether the worth of a coin is still wanted: with no loan, and with one."""


class Fork(NamedTuple):
    """What taking a card did, once."""

    entry: Entry
    round: int
    gain: float
    """The final lead with the card, less that with the others."""
    uses: Uses
    coin: float
    """What the bots take a coin to be worth in that round."""


class Refund(NamedTuple):
    """What a coin off a price did, as a multiple of what the bots took it to be worth."""

    with_loan: bool
    multiple: float


class Forked(NamedTuple):
    """All that was learnt from one game."""

    forks: list[Fork]
    refunds: list[Refund]
    effort: float


def fork_games(catalog: Catalog, job: tuple[Plan, range]) -> list[Forked]:
    """The forks of each of some games."""
    plan, numbers = job
    return [_fork_game(catalog, plan, number) for number in numbers]


def _fork_game(catalog: Catalog, plan: Plan, number: int) -> Forked:
    trunk, moments, arrivals = play(catalog, plan.match, plan.withheld, number)
    seed, found = plan.match.seed_of(number), list[Fork | Refund]()
    for moment in moments:
        # All cards meet the same draw, so that they come due together and share their peers.
        name = f"{seed} {moment.at} {moment.verb}"
        groups: defaultdict[tuple[str, int], list[Entry]] = defaultdict(list)
        for entry, terms in plan.entries.items():
            if verb_for(moment.s.program.piece(entry.key)) == moment.verb:
                groups[catalog.cards[entry.key].kind, terms.loan].append(entry)
        for (kind, loan), entries in groups.items():
            found += _Purchases(plan, trunk, moment, loan, name).forks(kind, entries)
    for deck, cards in plan.decks.items():
        lots = Random(f"{seed} {deck}")
        fitting = [x for x in arrivals if x.piece.deck == deck]
        fitting = [x for x in fitting if (x.seat == NOWHERE) == cards.is_event]
        for arrival in lots.sample(fitting, min(len(fitting), len(plan.match.entrants))):
            found += _Draws(plan, trunk, arrival, cards).forks(lots)
    forks = [each for each in found if isinstance(each, Fork)]
    return Forked(forks, [each for each in found if isinstance(each, Refund)], trunk.effort)


class _Sitting:
    """The branches at one point of a game. Each is played once, however often it is used."""

    def __init__(self, trunk: Trunk, s: State, at: int, seat: int) -> None:
        self._trunk, self._s, self._at, self._seat = trunk, s, at, seat
        self._catalog = s.program.catalog
        self._values = trunk.bot.values(s, max(seat, 1))
        self._ends: dict[Entry, tuple[float, Uses]] = {}

    def _play(self, entry: Entry, s: State, is_paid: bool) -> tuple[float, Uses]:
        card = self._catalog.cards[entry.key]
        bot = KeenBot(self._seat, entry.key, style_for(card)) if entry.keen else None
        end = self._trunk.branch(s, self._at, self._seat, bot)
        owed = debt(self._values, s.program.piece(entry.key)) if is_paid else 0
        return self._trunk.lead(end, self._seat) - owed, uses_in(end, card)

    def _fork(self, entry: Entry, usual: float) -> Fork:
        lead, uses = self._ends[entry]
        return Fork(entry, self._s.round, lead - usual, uses, self._values.prices.coin)

    def _refund(self, entry: Entry, richer: State, loan: int) -> Refund:
        gain = self._play(entry, richer, True)[0] - self._ends[entry][0]
        return Refund(loan > 0, gain / _REFUND / self._values.prices.coin)


class _Purchases(_Sitting):
    """Cards of one kind, at a moment when they could be built or trained."""

    def __init__(self, plan: Plan, trunk: Trunk, moment: Moment, loan: int, name: str) -> None:
        self._plan, self._moment, self._loan, self._name = plan, moment.lent(loan), loan, name
        super().__init__(trunk, self._moment.s, moment.at, moment.s.turn)
        self._draw = Random(name).random()

    def forks(self, kind: str, entries: list[Entry]) -> Iterator[Fork | Refund]:
        plan = self._plan
        due = [x for x in entries if self._chance(x, plan.entries[x]) > self._draw]
        if not due:
            return
        peers = [peer for peer in plan.peers if self._catalog.cards[peer.key].kind == kind]
        due_peers, reserves = self._in_order(peers)
        # Peers that are on trial themselves come free, but only all of them are a fair sample.
        wanted = len(due_peers) if {*due_peers} <= {*due} else ceil(sqrt(len(due)))
        for entry in due:
            chosen = [peer for peer in due_peers if peer.key != entry.key][:wanted]
            chosen = chosen or [peer for peer in reserves if peer.key != entry.key][:1]
            if chosen or all(peer.key == entry.key for peer in peers):
                self._lead(entry)
                usual = fmean(map(self._lead, chosen)) if chosen else self._lead(None)
                yield self._fork(entry, usual)
        # With a peer, since a card on trial may itself care how many coins its owner has.
        tried = [each for each in (*due_peers, *reserves, *due) if each in self._ends]
        is_wanted = (self._loan > 0) in plan.coins and Random(f"{self._name} coin").random() < 0.5
        if kind in BUYABLE_KINDS and is_wanted and tried:
            piece = piece_of(self._catalog, tried[0].key, tried[0].cost)
            yield self._refund(tried[0], self._moment.lent(_REFUND).taking(piece), self._loan)

    def _chance(self, entry: Entry, terms: Terms) -> float:
        piece = piece_of(self._catalog, entry.key, entry.cost)
        spare = self._moment.spare(piece)
        if spare is None or spare < 0 or not (terms.eased or self._moment.allows(piece)):
            return 0.0
        return terms.rate * use_of(piece, self._values)

    def _in_order(self, peers: list[Entry]) -> tuple[list[Entry], list[Entry]]:
        """Peers within reach: those that are due, shuffled; and the rest, drawn by their chance."""
        lots, draw = Random(f"{self._name} peers"), self._draw
        chances = {peer: self._chance(peer, self._plan.peers[peer]) for peer in peers}
        turns = {x: lots.expovariate(min(k, draw) or 1) for x, k in chances.items() if k}
        order = sorted(turns, key=turns.__getitem__)
        return [x for x in order if chances[x] > draw], [x for x in order if chances[x] <= draw]

    def _lead(self, entry: Entry | None) -> float:
        """The final lead after taking a card, or with `None`, after the bot's own move."""
        if entry is None:
            if (entry := Entry("", None)) not in self._ends:
                end = self._trunk.branch(self._s.copy(), self._at, self._seat)
                self._ends[entry] = self._trunk.lead(end, self._seat), ()
        elif entry not in self._ends:
            piece = piece_of(self._catalog, entry.key, entry.cost)
            self._ends[entry] = self._play(entry, self._moment.taking(piece), True)
        return self._ends[entry][0]


class _Draws(_Sitting):
    """Cards of one deck, each coming out in place of the one that did."""

    def __init__(self, plan: Plan, trunk: Trunk, arrival: Arrival, cards: DeckPlan) -> None:
        super().__init__(trunk, arrival.s, arrival.at, arrival.seat)
        self._plan, self._arrival, self._cards = plan, arrival, cards

    def forks(self, lots: Random) -> Iterator[Fork | Refund]:
        arrival, (entries, peers, _) = self._arrival, self._cards
        if not {*peers} <= {*entries}:
            peers = tuple(lots.sample(peers, min(len(peers), ceil(sqrt(len(entries))) + 1)))
        pieces = {x: piece_of(self._catalog, x.key, x.cost) for x in (*entries, *peers)}
        deck = self._catalog.cards_in(arrival.piece.deck)
        printed = (self._s.program.piece(card.key) for card in deck)
        loan = max(map(arrival.shortfall, (*printed, *pieces.values())))
        starts = {entry: arrival.instead(piece, loan) for entry, piece in pieces.items()}
        if any(s is None for s in starts.values()):  # the deck was shuffled on the way
            return
        for entry, s in starts.items():
            assert s is not None
            self._ends[entry] = self._play(entry, s, arrival.is_claimed)
        for entry in entries:
            if others := [self._ends[peer][0] for peer in peers if peer.key != entry.key]:
                yield self._fork(entry, fmean(others))
        if arrival.is_claimed and entries[0].cost is not None and False in self._plan.coins:
            richer = arrival.instead(pieces[entries[0]], loan + _REFUND)
            yield from [self._refund(entries[0], richer, 0)] if richer else []
