"""A game that keeps its own record, and playing a record again."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path

from abdsl.checks.validation import validate_sources
from abdsl.diagnostics.model import AbdslError, UsageError, in_order
from abdsl.engine.decisions.machine import IllegalMove
from abdsl.engine.game import Game, game_in
from abdsl.engine.rules.setup import new_state
from abdsl.engine.state.chance import SeededChance
from abdsl.engine.state.events import Event, Moved
from abdsl.files import write_whole
from abdsl.packs.assemble import build_catalog
from abdsl.packs.catalog import Catalog, Scenario
from abdsl.playtest.scenarios import ScenarioFailed, settings, stage
from abdsl.records.record import Damage, Draws, Record
from abdsl.records.record_file import Writer, damaged, read_record

_LONGEST_QUOTE = 80


class Recording:
    """A game with its record, which can be saved at any time, even after the game has failed.

    Without a scenario, `begin` gives the same game as `Game(catalog, len(seats), seed)`. With one,
    the position is the one that `abdsl test` reaches, and `seed` rolls the dice from there on.
    """

    game: Game

    def __init__(
        self, catalog: Catalog, seats: Sequence[str], seed: int, scenario: Scenario | None = None
    ) -> None:
        self.catalog = catalog
        self.seats = tuple(seats)
        self.seed = seed
        self.scenario = scenario
        self._draws = Draws()
        self._log: list[Event] = []
        self._staged = 0
        self._begun = False

    def begin(self) -> Game:
        """Set the game up. Raises what `Game` does, or `ScenarioFailed`."""
        return self._begin(may_draw=True)

    def _begin(self, may_draw: bool) -> Game:
        draws, later = self._draws, SeededChance(self.seed) if may_draw else None
        if self.scenario is None:
            draws.source = later
            state = new_state(self.catalog, len(self.seats), draws)
        else:
            chosen = settings(self.catalog, self.scenario)
            if chosen["players"] != len(self.seats):
                players = chosen["players"]
                raise UsageError(f"the scenario needs {players} seats, not {len(self.seats)}")
            draws.source = SeededChance(chosen["seed"]) if may_draw else None
            state = stage(self.catalog, self.scenario, chance=draws, events=True)
            draws.source = later
        self._log = state.log = state.log or []
        self._staged = len(self._log)
        self.game = game_in(state)
        self._begun = True
        return self.game

    @property
    def moves(self) -> list[Moved]:
        """The moves so far, apart from those of the scenario."""
        return [event for event in self._log[self._staged :] if type(event) is Moved]

    def rewind(self, moves: int) -> None:
        """Go back to the position after that many moves. The dice to come stay the same."""
        kept = self.moves[:moves]
        game = self.begin()
        for each in kept:
            game.play(each.move)

    def record(self) -> Record:
        """The record as things stand."""
        result = self.game.result if self._begun else None
        return Record(
            sources=self.catalog.sources,
            seats=self.seats,
            seed=self.seed,
            scenario=(self.scenario.pack, self.scenario.name) if self.scenario else None,
            draws=self._draws,
            moves=tuple((each.seat, each.move) for each in self.moves),
            totals=tuple(score.total for score in result.players) if result else None,
        )

    @cached_property
    def _writer(self) -> Writer:
        return Writer(self.catalog.sources)

    def encoded(self) -> bytes:
        """The content of the record's file."""
        return self._writer.encode(self.record())

    def save(self, path: Path) -> None:
        """Write the record, whole or not at all."""
        write_whole(path, self.encoded())

    @classmethod
    def open(cls, path: Path) -> "Recording":
        """Play a record's moves again; the game can then go on.

        Raises `RecordError`, or `ContentError` for a game whose content ran past a limit.
        """
        record = read_record(path)
        # No proofs: a pack that was sound when it was played must outlive a stricter validator.
        catalog, diagnostics = build_catalog(record.sources)
        for each in in_order(diagnostics):
            if each.severity == "error":
                raise damaged(path, f"{each.span}: {each.message}")
        with blamed_on(path, catalog):
            recording = cls(catalog, record.seats, record.seed, _scenario(catalog, record))
            recording._draws = record.draws
            recording._replay(record)
        return recording

    def _replay(self, record: Record) -> None:
        try:
            game = self._begin(may_draw=False)
        except UsageError as error:
            raise Damage(str(error)) from None
        except ScenarioFailed as failure:
            raise Damage(f"its scenario fails at {failure.span}: {failure.message}") from None
        for number, (seat, move) in enumerate(record.moves, 1):
            try:
                if game.seat not in (seat, None):
                    raise IllegalMove(f"the game is waiting for p{game.seat}")
                game.play(move)
            except (IllegalMove, Damage) as error:
                quoted = f"move {number}, `p{seat} {move[:_LONGEST_QUOTE]}`,"
                verdict = "is illegal" if isinstance(error, IllegalMove) else "cannot be played"
                raise Damage(f"{quoted} {verdict}: {error}") from None
        if record.totals not in (None, self.record().totals):
            raise Damage("its moves do not lead to the final scores that it gives")
        self._draws.source = SeededChance(self.seed)


def _scenario(catalog: Catalog, record: Record) -> Scenario | None:
    if record.scenario is None:
        return None
    for each in catalog.scenarios:
        if (each.pack, each.name) == record.scenario:
            return each
    raise Damage(f"its packs have no scenario `{record.scenario[1]}`")


@contextmanager
def blamed_on(path: Path, catalog: Catalog) -> Iterator[None]:
    """Report as a damaged record whatever goes wrong because its content was never proved."""
    try:
        yield
    except Damage as damage:
        raise damaged(path, str(damage)) from None
    except (AbdslError, OSError):
        raise
    except Exception:
        for each in validate_sources(catalog.sources).diagnostics:
            if each.severity == "error":
                raise damaged(path, f"{each.span}: {each.message}") from None
        raise
