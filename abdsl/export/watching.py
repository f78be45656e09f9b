"""Noticing that a pack has been saved.

It polls: that behaves the same on every system, on network drives and in containers, and with
editors that save by renaming. A pack is small enough to look over several times a second.
"""

import os
import time
from collections.abc import Callable, Iterable, Iterator
from pathlib import Path

from abdsl.packs.disk import SUFFIX, is_clutter, real
from abdsl.packs.inputs import FONT_SUFFIXES, named_files
from abdsl.packs.number_file import FILE_NAME, ledger_path
from abdsl.packs.sources import Pack, Sources

Snapshot = dict[Path, tuple[int, int, int]]

_SECONDS = 0.25
_INPUTS = (SUFFIX, ".yaml", ".po", ".typ", ".png", ".jpg", ".jpeg", ".webp", ".svg", *FONT_SUFFIXES)


class Watcher:
    """Watches the files that an export reads, and none that it writes."""

    def __init__(self, sleep: Callable[[float], None] = time.sleep) -> None:
        self._sleep = sleep
        self._places: set[Path] = set()
        self._written: set[Path] = set()
        self._seen: Snapshot = {}

    def start(self) -> None:
        """Call before the sources are read, so that a save during the export is not missed."""
        self._seen = self._snapshot(self._places)

    def follow(self, sources: Sources) -> None:
        """Watch these packs too. Those of earlier calls stay, since a slip can hide a pack."""
        places = {real(place) for pack in sources.packs for place in _places_of(pack)}
        self._seen = self._snapshot(places - self._places) | self._seen
        self._places |= places

    def wait(self, written: Iterable[Path]) -> None:
        """Return once something has changed, and has stopped changing."""
        self._written.update(map(real, written))
        now = self._snapshot(self._places)
        # The export itself may have added to the paragraph numbers.
        seen = {path: stamp for path, stamp in self._seen.items() if path not in self._written}
        seen |= {path: stamp for path, stamp in now.items() if path.name.endswith(FILE_NAME)}
        while now == seen:
            self._sleep(_SECONDS)
            now = self._snapshot(self._places)
        while now != seen:
            self._sleep(_SECONDS / 2)
            seen, now = now, self._snapshot(self._places)

    def _snapshot(self, places: Iterable[Path]) -> Snapshot:
        stamps: Snapshot = {}
        for path in (file for place in places for file in _inputs_at(place)):
            try:
                status = path.stat()
            except (OSError, ValueError):
                continue  # it is missing, which is a state like any other
            if path not in self._written:
                stamps[path] = (status.st_mtime_ns, status.st_size, status.st_ino)
        return stamps


def _places_of(pack: Pack) -> Iterator[Path]:
    if pack.root is None:
        return
    if not pack.lone_file:
        yield pack.root
        return
    # The folder around a lone file may be a whole home folder, so only what it names is watched.
    yield ledger_path(pack) or pack.root
    for file in map(Path, pack.files):
        yield from (file, *file.parent.glob("*.po"))
    yield from named_files(pack)


def _inputs_at(place: Path) -> Iterator[Path]:
    if not os.path.isdir(place):  # noqa: PTH112 - this one never raises
        yield place
    for parent, folders, names in os.walk(place):
        folders[:] = [name for name in folders if not is_clutter(Path(parent, name))]
        for name in names:
            if name.lower().endswith(_INPUTS) and not name.startswith((".", "#", "~")):
                yield Path(parent, name)
