"""Playing a match, and counting what happened in it."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction

from abdsl.diagnostics.model import AbdslError
from abdsl.engine.game import Game
from abdsl.packs.catalog import Catalog
from abdsl.playtest.batches import Workers
from abdsl.playtest.matches import Match
from abdsl.playtest.statistics import Mean

SOURCES = ("track", "buildings", "reputation", "cards")
MOST_FAILURES_KEPT = 100


@dataclass(slots=True)
class Standing:
    """How an entrant, or a seat, has done."""

    wins: Counter[int] = field(default_factory=Counter)
    """By the number of players who shared the win."""
    score: Mean = field(default_factory=Mean)
    sources: Counter[str] = field(default_factory=Counter)
    actions: Counter[str] = field(default_factory=Counter)

    @property
    def games_won(self) -> float:
        """Its wins, with shared ones split."""
        return float(sum(Fraction(wins, sharing) for sharing, wins in self.wins.items()))

    def merge(self, other: "Standing") -> None:
        """Take in the games of another."""
        self.wins.update(other.wins)
        self.score.merge(other.score)
        self.sources.update(other.sources)
        self.actions.update(other.actions)


@dataclass(slots=True)
class Tally:
    """Whole-number counts over games, so that any split among workers adds up to the same."""

    entrants: list[Standing]
    seats: list[Standing]
    finished: int = 0
    decisions: int = 0
    reached: Counter[str] = field(default_factory=Counter)
    """In how many games each card was owned, cave or paragraph entered, or flag remembered."""
    failed: int = 0
    failures: list[tuple[int, str]] = field(default_factory=list)
    """The numbers of the first games that failed, and why."""

    @classmethod
    def empty(cls, players: int) -> "Tally":
        """The tally of no games."""
        return cls([Standing() for _ in range(players)], [Standing() for _ in range(players)])

    def add(self, game: Game, seating: tuple[int, ...]) -> None:
        """Count a finished game."""
        s, result = game.state, game.result
        assert result is not None and s.trace is not None
        self.finished += 1
        self.decisions += result.decisions
        for score, entrant in zip(result.players, seating, strict=True):
            for standing in (self.entrants[entrant], self.seats[score.seat - 1]):
                standing.score.add(score.total)
                if score.seat in result.winners:
                    standing.wins[len(result.winners)] += 1
            sources = self.entrants[entrant].sources
            for source in SOURCES:
                sources[source] += getattr(score, source)
        starting = len(s.program.starting)
        reached = {piece.key for p in s.players.values() for piece in p.tableau.pieces[starting:]}
        actions = [self.entrants[entrant].actions for entrant in seating]
        for mark in s.trace:
            if isinstance(mark, str):
                reached.add(mark)
            elif len(mark) == 2:
                actions[mark[0] - 1][mark[1]] += 1
        self.reached.update(reached)

    def merge(self, other: "Tally") -> None:
        """Take in the games of a later batch."""
        for ours, theirs in zip(
            self.entrants + self.seats, other.entrants + other.seats, strict=True
        ):
            ours.merge(theirs)
        self.finished += other.finished
        self.decisions += other.decisions
        self.reached.update(other.reached)
        self.failed += other.failed
        self.failures = (self.failures + other.failures)[:MOST_FAILURES_KEPT]


def simulate(workers: Workers, match: Match, games: int, advance: Callable[[int], None]) -> Tally:
    """Play that many games of a match. `advance` is told of each batch that ends."""
    tally = Tally.empty(len(match.entrants))
    for batch in workers.map(_play_batch, match.batches(games)):
        tally.merge(batch)
        advance(batch.finished + batch.failed)
    return tally


def _play_batch(catalog: Catalog, job: tuple[Match, range]) -> Tally:
    match, numbers = job
    tally = Tally.empty(len(match.entrants))
    for number in numbers:
        try:
            game = match.play(catalog, number)
        except Exception as error:  # one broken game must not cost the thousands around it
            tally.failed += 1
            reason = str(error) if isinstance(error, AbdslError) else f"a fault in abdsl: {error!r}"
            tally.failures.append((number, reason))
        else:
            tally.add(game, match.seating(number))
    return tally
