"""A series of games between the same entrants, with the seats rotating."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path

from abdsl.bots import make_bot
from abdsl.engine.campaign import Carried, carried_from
from abdsl.engine.game import Bot, Game, game_in
from abdsl.engine.setup import new_state
from abdsl.engine.state.chance import SeededChance
from abdsl.packs.catalog import Catalog
from abdsl.packs.outputs import write_file
from abdsl.records.recording import Recording

_MOST_IN_A_BATCH = 200


@dataclass(frozen=True, slots=True)
class Match:
    """The games of a series are numbered from 0, and each is a function of this and its number."""

    entrants: tuple[str, ...]
    seed: int
    chapters: int = 1
    """Above 1, each number is a campaign of that many games, in which all keep their seats."""

    def check(self, catalog: Catalog) -> None:
        """Raise `UsageError` if a bot is not known, or the rules do not allow that many."""
        self.bots(0)
        new_state(catalog, len(self.entrants), SeededChance(0))

    def seating(self, number: int) -> tuple[int, ...]:
        """Which entrant has each seat."""
        count = len(self.entrants)
        return tuple((seat + number) % count for seat in range(count))

    def seed_of(self, number: int, chapter: int = 0) -> int:
        """The seed of one game, with chapters from 0. No two games of a match share one."""
        return (self.seed << 32) + number * self.chapters + chapter

    def bots(self, number: int, chapter: int = 0) -> list[Bot]:
        """The bots of one game, by seat."""
        seats, seed = enumerate(self.seating(number)), self.seed_of(number, chapter)
        return [make_bot(self.entrants[who], seed * 8 + at) for at, who in seats]

    def play(
        self, catalog: Catalog, number: int, chapter: int = 0, carried: Carried | None = None
    ) -> Game:
        """One game, played to its end, with a trace."""
        chance = SeededChance(self.seed_of(number, chapter))
        state = new_state(catalog, len(self.entrants), chance, carried=carried)
        state.trace = []
        game = game_in(state)
        game.play_out(self.bots(number, chapter))
        return game

    def campaign(self, catalog: Catalog, number: int) -> list[Game]:
        """The games of one campaign, each played to its end."""
        games = [self.play(catalog, number)]
        for chapter in range(1, self.chapters):
            games.append(self.play(catalog, number, chapter, carried_from(games[-1].state)))
        return games

    def save(self, catalog: Catalog, number: int, folder: Path) -> Path:
        """Play a game again and save its record, up to the move that fails if one does.

        Of a campaign it saves the chapter that fails, or else the last.
        """
        seats = [self.entrants[who] for who in self.seating(number)]
        carried = None
        with suppress(Exception):
            for chapter in range(self.chapters):
                recording = Recording(
                    catalog, seats, self.seed_of(number, chapter), carried=carried
                )
                recording.begin().play_out(self.bots(number, chapter))
                carried = carried_from(recording.game.state)
        path = folder / f"seed-{self.seed}-game-{number + 1}.json"
        write_file(path, recording.encoded(), catalog.sources)
        return path

    def batches(self, games: int) -> Iterator[tuple["Match", range]]:
        """The games in jobs for workers, small enough to share out evenly and show progress."""
        quick = set(self.entrants) == {"random"}
        slow = any(name.startswith("search") for name in self.entrants)
        size = 1 if slow else max(1, min(games // 16, _MOST_IN_A_BATCH if quick else 20))
        return ((self, range(at, min(at + size, games))) for at in range(0, games, size))


def default_entrants(catalog: Catalog) -> tuple[str, ...]:
    """Greedy bots: two, or if the rules do not allow two, as few as they do."""
    allowed = catalog.rules.players
    return ("greedy",) * (2 if 2 in allowed else min(allowed))
