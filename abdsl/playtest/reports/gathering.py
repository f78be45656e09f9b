"""From files and folders to games, each once. A file that cannot be used stops nothing."""

import os
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

from abdsl.diagnostics.model import AbdslError, ContentError, UsageError
from abdsl.packs.catalog import Catalog
from abdsl.playtest.reports.games import PlayedGame, replayed
from abdsl.records.record import Record
from abdsl.records.record_file import read_record
from abdsl.records.recording import catalog_in


@dataclass
class Gathered:
    """The games, and the files that are not among them."""

    games: list[PlayedGame] = field(default_factory=list)
    duplicates: list[tuple[Path, Path]] = field(default_factory=list)
    """Each with the file that holds the same game, and as much of it or more."""
    skipped: list[tuple[Path, str]] = field(default_factory=list)
    """Each with the reason."""


def record_files(paths: Iterable[Path]) -> list[Path]:
    """The files named, and the JSON files in and below the folders. Raises `UsageError`."""
    found: dict[str, Path] = {}
    for path in paths:
        if not os.path.lexists(path):
            raise UsageError(f"there is no file or folder `{path}`")
        for file in _files_in(path) if path.is_dir() else [path]:
            found.setdefault(os.path.realpath(file), file)
    if not found:
        raise UsageError("there is no record here; records are the `.json` files that games save")
    return list(found.values())


def _files_in(folder: Path) -> Iterator[Path]:
    for parent, folders, names in os.walk(folder):
        folders[:] = sorted(name for name in folders if not name.startswith("."))
        for name in sorted(names):
            # Browsers and mail programs may turn `game.json` into `game.json (1)` or add `.txt`.
            if ".json" in name.lower() and not name.startswith("."):
                yield Path(parent, name)


def gather(files: Iterable[Path]) -> Gathered:
    """Replay them all."""
    gathered, games = Gathered(), []
    catalogs: dict[str, Catalog] = {}
    for path in files:
        try:
            if not path.is_file():
                raise UsageError("it is not an ordinary file")
            record = read_record(path)
            if record.checksum not in catalogs:
                catalogs[record.checksum] = catalog_in(record, path)
            games.append(replayed(path, record, catalogs[record.checksum]))
        except (AbdslError, OSError) as error:
            gathered.skipped.append((path, _reason(error, path)))
    kin: dict[object, list[PlayedGame]] = {}
    for game in sorted(games, key=_progress, reverse=True):
        others = kin.setdefault(_identity(game.record), [])
        if fuller := next((each for each in others if _led_to(game.record, each.record)), None):
            gathered.duplicates.append((game.path, fuller.path))
            _keep_notes(game.record, fuller.record)
        else:
            others.append(game)
    kept = {id(game) for others in kin.values() for game in others}
    gathered.games = [game for game in games if id(game) in kept]
    return gathered


def _reason(error: AbdslError | OSError, path: Path) -> str:
    if isinstance(error, OSError):
        return f"it cannot be read: {error.strerror}"
    if isinstance(error, ContentError):
        return f"its game cannot go on: {error.diagnostics[0].message}"
    return str(error).removeprefix(f"the record `{path}` is ").replace(f"`{path}`", "it")


def _identity(record: Record) -> object:
    start = (record.seed, record.seats, record.scenario, record.first, str(record.carried))
    return record.checksum, record.edition, record.journal.id or start


def _progress(game: PlayedGame) -> tuple[int, ...]:
    """It never falls as a game goes on, even through an undo."""
    journal = game.record.journal
    return len(journal.undos), len(game.record.moves), len(journal.notes), len(journal.ratings)


def _led_to(earlier: Record, later: Record) -> bool:
    """Whether `later` is the same game, as against one that somebody else played on from it."""
    undone = later.journal.undos[len(earlier.journal.undos) :]
    shared = min([len(earlier.moves), *(undo.move for undo in undone)])
    return earlier.moves[:shared] == later.moves[:shared]


def _keep_notes(copy: Record, kept: Record) -> None:
    """Two people may each have added to their own copy of one game."""
    journal = kept.journal
    known = {(note.seat, note.text, note.about) for note in journal.notes}
    journal.notes += (n for n in copy.journal.notes if (n.seat, n.text, n.about) not in known)
    rated = {rating.seat for rating in journal.ratings}
    journal.ratings += (each for each in copy.journal.ratings if each.seat not in rated)
    journal.cut_back(len(kept.moves))
