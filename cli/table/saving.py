"""Where a game is saved, and saving it without ever costing anyone another game."""

from contextlib import suppress
from datetime import datetime
from itertools import count
from pathlib import Path

import platformdirs

from abdsl.diagnostics.model import UsageError
from abdsl.files import write_whole
from abdsl.records.record import HUMAN, RecordError
from abdsl.records.record_file import looks_like_record, read_record
from abdsl.records.recording import Recording

from ..shared import say


def new_path() -> Path:
    """A file of its own among the user's saved games. It is created, so that it stays unique."""
    folder = platformdirs.user_data_path("abdsl", appauthor=False) / "games"
    folder.mkdir(parents=True, exist_ok=True)
    now = datetime.now().strftime("%Y-%m-%d-%H%M")
    for number in count(1):
        path = folder / (f"{now}.json" if number == 1 else f"{now}-{number}.json")
        with suppress(FileExistsError):
            path.touch(exist_ok=False)
            return path
    raise AssertionError


def make_way(path: Path) -> None:
    """Refuse to replace what is not a record, and keep a copy of a person's unfinished game."""
    if not path.is_file() or not path.stat().st_size:
        return
    if not looks_like_record(path):
        raise UsageError(f"`{path}` exists and is not a game record; name another file")
    with suppress(RecordError):
        old = read_record(path)
        if old.totals is None and any(old.seats[s - 1 : s] == (HUMAN,) for s, _ in old.moves):
            copy = new_path()
            write_whole(copy, path.read_bytes())
            say(f"note: the unfinished game in `{path}` is now in `{copy}`", log=True)


class Saver:
    """Keeps a game's file up to date. A disk that fails in mid-game does not end the game."""

    def __init__(self, recording: Recording, path: Path) -> None:
        """Saves at once, and raises `OSError` if it cannot."""
        self._recording = recording
        self.path = path
        self.is_saved = True
        # A pipe cannot be written again, so it gets the record once, at the end.
        self.is_stream = path.exists() and not path.is_file() and not path.is_dir()
        if not self.is_stream:
            recording.save(path)

    def save(self) -> None:
        """After a move."""
        if self.is_stream:
            return
        try:
            self._recording.save(self.path)
        except OSError as error:
            if self.is_saved:
                problem = f"{self.path}: {error.strerror}"
                say(f"warning: the game is not saved ({problem}); each move tries again", log=True)
            self.is_saved = False
        else:
            self.is_saved = True

    def close(self) -> None:
        """At the end of a sitting. Raises `OSError` if the game could not be saved."""
        if self.is_stream or not self.is_saved:
            self._recording.save(self.path)
