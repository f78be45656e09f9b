"""Playing a match, and counting what happened in it."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field

from abdsl.diagnostics.model import AbdslError
from abdsl.engine.game import Game
from abdsl.engine.state.position import State
from abdsl.packs.catalog import Catalog
from abdsl.playtest.batches import Workers
from abdsl.playtest.matches import Match
from abdsl.playtest.statistics import Mean, Rate

SOURCES = ("track", "buildings", "reputation", "cards")
MOST_FAILURES_KEPT = 100


@dataclass(slots=True)
class Standing:
    """How an entrant, a seat, or the holders of a card have done."""

    wins: Rate = field(default_factory=Rate)
    """A win that is shared is split."""
    score: Mean = field(default_factory=Mean)
    """Of each campaign's total."""
    sources: Counter[str] = field(default_factory=Counter)
    actions: Counter[str] = field(default_factory=Counter)

    def add(self, seated: Sequence[tuple[Game, int]]) -> None:
        """Count the games of one campaign, each with the seat that was played in it."""
        results = [(game.result, seat) for game, seat in seated if game.result is not None]
        self.wins.add([len(x.winners) if seat in x.winners else 0 for x, seat in results])
        self.score.add(sum(result.players[seat - 1].total for result, seat in results))

    def merge(self, other: "Standing") -> None:
        """Take in the games of another."""
        self.wins.merge(other.wins)
        self.score.merge(other.score)
        self.sources.update(other.sources)
        self.actions.update(other.actions)


@dataclass(slots=True)
class Tally:
    """Whole-number counts over games, so that any split among workers adds up to the same."""

    entrants: list[Standing]
    seats: list[Standing]
    holders: defaultdict[tuple[str, int], Standing] = field(
        default_factory=lambda: defaultdict(Standing)
    )
    """By the key of a deck's card and a chapter, which is 0 for all of them together."""
    scores: Counter[int] = field(default_factory=Counter)
    """The points of all players, by chapter."""
    finished: int = 0
    decisions: int = 0
    reached: Counter[str] = field(default_factory=Counter)
    """In how many games each card was owned, cave or paragraph entered, or flag remembered."""
    explorations: Rate = field(default_factory=Rate)
    caves_won: int = 0
    caves_built_on: int = 0
    failed: int = 0
    failures: list[tuple[int, str]] = field(default_factory=list)
    """The numbers of the first games or campaigns that failed, and why."""

    @classmethod
    def empty(cls, players: int) -> "Tally":
        """The tally of no games."""
        return cls([Standing() for _ in range(players)], [Standing() for _ in range(players)])

    def add(self, campaign: Sequence[Game], seating: tuple[int, ...]) -> None:
        """Count the finished games of a campaign. A single game is a campaign of one."""
        for seat, entrant in enumerate(seating, 1):
            for standing in (self.entrants[entrant], self.seats[seat - 1]):
                standing.add([(game, seat) for game in campaign])
        held: defaultdict[tuple[str, int], list[tuple[Game, int]]] = defaultdict(list)
        for chapter, game in enumerate(campaign, 1):
            for seat, key in self._add_game(game, chapter, seating):
                if game.catalog.cards[key].is_deck_card:
                    held[key, 0].append((game, seat))
                    held[key, chapter].append((game, seat))
        for which, seated in held.items():
            self.holders[which].add(seated)

    def _add_game(self, game: Game, chapter: int, seating: tuple[int, ...]) -> set[tuple[int, str]]:
        """Count one game, and tell which seats have had which cards in it."""
        s, result, catalog = game.state, game.result, game.catalog
        assert result is not None and s.trace is not None
        self.finished += 1
        self.decisions += result.decisions
        for score, entrant in zip(result.players, seating, strict=True):
            self.scores[chapter] += score.total
            sources = self.entrants[entrant].sources
            for source in SOURCES:
                sources[source] += getattr(score, source)
        owned = {(p.seat, x.key) for p in s.players.values() for x in p.tableau.pieces if x.key}
        actions = [self.entrants[entrant].actions for entrant in seating]
        reached, entered = set(), 0
        for mark in s.trace:
            if isinstance(mark, str):
                reached.add(mark)
                entered += mark in catalog.caves
            elif len(mark) == 2:
                if mark[1] in catalog.cards:
                    owned.add(mark)
                else:
                    actions[mark[0] - 1][mark[1]] += 1
        self.reached.update(reached | {key for _, key in owned})
        succeeded = min(_caves_taken(s), entered)
        self.explorations.add_count(succeeded, entered)
        self.caves_won += sum(p.caves for p in s.players.values())
        self.caves_built_on += sum(p.caves - p.empty_caves for p in s.players.values())
        return owned

    def merge(self, other: "Tally") -> None:
        """Take in the games of a later batch."""
        for ours, theirs in zip(
            self.entrants + self.seats, other.entrants + other.seats, strict=True
        ):
            ours.merge(theirs)
        for which, standing in other.holders.items():
            self.holders[which].merge(standing)
        self.scores.update(other.scores)
        self.finished += other.finished
        self.decisions += other.decisions
        self.reached.update(other.reached)
        self.explorations.merge(other.explorations)
        self.caves_won += other.caves_won
        self.caves_built_on += other.caves_built_on
        self.failed += other.failed
        self.failures = (self.failures + other.failures)[:MOST_FAILURES_KEPT]


def _caves_taken(s: State) -> int:
    """How many explorations succeeded: after one that fails, its cave goes back to its deck."""
    catalog = s.program.catalog
    dealt = sum(len(pile.cards) for pile in s.program.caves.values())
    added = sum(count for key, count in s.handed_out.items() if key in catalog.caves)
    return dealt + added - sum(map(len, s.caves.values()))


def simulate(workers: Workers, match: Match, games: int, advance: Callable[[int], None]) -> Tally:
    """Play that many games or campaigns. `advance` is told of the games of each batch that ends."""
    tally = Tally.empty(len(match.entrants))
    for batch in workers.map(_play_batch, match.batches(games)):
        tally.merge(batch)
        advance(batch.finished + batch.failed * match.chapters)
    return tally


def _play_batch(catalog: Catalog, job: tuple[Match, range]) -> Tally:
    match, numbers = job
    tally = Tally.empty(len(match.entrants))
    for number in numbers:
        try:
            campaign = match.campaign(catalog, number)
        except Exception as error:  # one broken game must not cost the thousands around it
            tally.failed += 1
            reason = str(error) if isinstance(error, AbdslError) else f"a fault in abdsl: {error!r}"
            tally.failures.append((number, reason))
        else:
            tally.add(campaign, match.seating(number))
    return tally
