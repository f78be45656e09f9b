"""A game that keeps its own record, and playing a record again."""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import cached_property
from pathlib import Path
from typing import Any

from abdsl.diagnostics.model import AbdslError, UsageError, in_order
from abdsl.engine.decisions.machine import IllegalMove
from abdsl.engine.game import Game, game_in
from abdsl.engine.scenarios import ScenarioFailed, settings, stage
from abdsl.engine.setup import new_state
from abdsl.engine.state.chance import Chance, SeededChance
from abdsl.engine.state.events import Event, Moved
from abdsl.engine.state.position import EDITION, State
from abdsl.files import write_whole
from abdsl.packs.assemble import build_catalog
from abdsl.packs.catalog import Catalog, Scenario
from abdsl.records.journal import Journal
from abdsl.records.record import Damage, Draws, Record
from abdsl.records.record_file import Writer, damaged, read_record, too_new

_LONGEST_QUOTE = 80


class Recording:
    """A game with its record, which can be saved at any time, even after the game has failed.

    Without a scenario, `begin` gives the same game as `Game(catalog, len(seats), seed)`. With one,
    the position is the one that `abdsl test` reaches, and `seed` rolls the dice from there on.
    """

    game: Game

    def __init__(
        self,
        catalog: Catalog,
        seats: Sequence[str],
        seed: int,
        scenario: Scenario | None = None,
        *,
        edition: int = EDITION,
        first: int = 1,
        carried: Mapping[str, Any] | None = None,
    ) -> None:
        self.catalog = catalog
        self.seats = tuple(seats)
        self.seed = seed
        self.scenario = scenario
        self.edition = edition
        self.first = first
        self.carried = carried
        self.journal = Journal()
        self.staged = 0
        """How many of the game's events came before its first move could be made."""
        self._draws = Draws()
        self._log: list[Event] = []
        self._begun = False

    def begin(self, *, may_draw: bool = True) -> Game:
        """Set the game up. Raises what `Game` does, or `ScenarioFailed`."""
        state = self._laid_out(may_draw)
        self._draws.source = SeededChance(self.seed) if may_draw else None
        self._log = state.log = state.log or []
        self.staged = len(self._log)
        self.game = game_in(state)
        self._begun = True
        return self.game

    def _laid_out(self, may_draw: bool) -> State:
        if self.scenario is None:
            return new_state(
                self.catalog,
                len(self.seats),
                self._chance(self.seed, may_draw),
                first=self.first,
                edition=self.edition,
                carried=self.carried,
            )
        chosen = settings(self.catalog, self.scenario)
        if chosen["players"] != len(self.seats):
            raise UsageError(f"the scenario needs {chosen['players']} seats, not {len(self.seats)}")
        chance = self._chance(chosen["seed"], may_draw)
        return stage(self.catalog, self.scenario, chance=chance, events=True, edition=self.edition)

    def _chance(self, seed: int, may_draw: bool) -> Chance:
        self._draws.source = SeededChance(seed) if may_draw else None
        return self._draws

    @property
    def moves(self) -> list[Moved]:
        """The moves so far, apart from those of the scenario."""
        return [event for event in self._log[self.staged :] if type(event) is Moved]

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
            checksum=self._writer.checksum,
            seats=self.seats,
            seed=self.seed,
            scenario=(self.scenario.pack, self.scenario.name) if self.scenario else None,
            edition=self.edition,
            first=self.first,
            carried=self.carried,
            draws=self._draws,
            moves=tuple((each.seat, each.move) for each in self.moves),
            totals=tuple(score.total for score in result.players) if result else None,
            journal=self.journal,
        )

    @cached_property
    def _writer(self) -> Writer:
        return Writer(self.catalog.sources)

    def text(self) -> str:
        """The content of the record's file."""
        return self._writer.text(self.record())

    def encoded(self) -> bytes:
        """`text`, in UTF-8."""
        return self.text().encode()

    def save(self, path: Path) -> None:
        """Write the record, whole or not at all."""
        write_whole(path, self.encoded())

    @classmethod
    def open(cls, path: Path) -> "Recording":
        """`replayed`, for the record in a file."""
        return cls.replayed(read_record(path), path)

    @classmethod
    def replayed(cls, record: Record, name: object, catalog: Catalog | None = None) -> "Recording":
        """Play a record's moves again; the game can then go on.

        `catalog` saves building the record's own, if it is known to be the same. Raises
        `RecordError`, or `ContentError` for a game whose content ran past a limit.
        """
        catalog = catalog or catalog_in(record, name)
        with blamed_on(name, catalog):
            recording = cls.before_moves(record, name, catalog)
            for _ in recording.replaying(record):
                pass
        return recording

    @classmethod
    def before_moves(cls, record: Record, name: object, catalog: Catalog) -> "Recording":
        """A record's game as it began, for `replaying`. Raises `Damage` too."""
        if record.edition > EDITION:
            raise too_new(name, f"a game of rules edition {record.edition}", f"edition {EDITION}")
        recording = cls(
            catalog,
            record.seats,
            record.seed,
            _scenario(catalog, record),
            edition=record.edition,
            first=record.first,
            carried=record.carried,
        )
        recording._draws, recording.journal = record.draws, record.journal
        try:
            recording.begin(may_draw=False)
        except UsageError as error:
            raise Damage(str(error)) from None
        except ScenarioFailed as failure:
            raise Damage(f"its scenario fails at {failure.span}: {failure.message}") from None
        return recording

    def replaying(self, record: Record) -> Iterator[tuple[int, str]]:
        """Make the record's moves, giving each seat and move just before. Raises `Damage`."""
        game = self.game
        for number, (seat, move) in enumerate(record.moves, 1):
            try:
                if game.seat not in (seat, None):
                    raise IllegalMove(f"the game is waiting for p{game.seat}")
                if game.seat is not None:
                    yield seat, move
                game.play(move)
            except (IllegalMove, Damage) as error:
                quoted = f"move {number}, `p{seat} {move[:_LONGEST_QUOTE]}`,"
                verdict = "is illegal" if isinstance(error, IllegalMove) else "cannot be played"
                raise Damage(f"{quoted} {verdict}: {error}") from None
        totals = game.result and tuple(score.total for score in game.result.players)
        if record.totals not in (None, totals):
            raise Damage("its moves do not lead to the final scores that it gives")
        self._draws.source = SeededChance(self.seed)


def catalog_in(record: Record, name: object) -> Catalog:
    """The content that a record's game was played with. Raises `RecordError`."""
    # No proofs: a pack that was sound when it was played must outlive a stricter validator.
    catalog, diagnostics = build_catalog(record.sources)
    for each in in_order(diagnostics):
        if each.severity == "error":
            raise damaged(name, f"{each.span}: {each.message}")
    return catalog


def _scenario(catalog: Catalog, record: Record) -> Scenario | None:
    if record.scenario is None:
        return None
    for each in catalog.scenarios:
        if (each.pack, each.name) == record.scenario:
            return each
    raise Damage(f"its packs have no scenario `{record.scenario[1]}`")


@contextmanager
def blamed_on(name: object, catalog: Catalog) -> Iterator[None]:
    """Report as a damaged record whatever goes wrong because its content was never proved."""
    try:
        yield
    except Damage as damage:
        raise damaged(name, str(damage)) from None
    except (AbdslError, OSError):
        raise
    except Exception:
        from abdsl.checks.validation import validate_sources  # a browser need not load the proofs

        for each in validate_sources(catalog.sources).diagnostics:
            if each.severity == "error":
                raise damaged(name, f"{each.span}: {each.message}") from None
        raise
