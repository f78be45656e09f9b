"""The files of the open pack. Nothing outside it is touched, and nothing is ever destroyed."""

import hashlib
import os
import time
from collections.abc import Iterator
from itertools import count
from pathlib import Path, PurePosixPath
from urllib.parse import quote, unquote

from abdsl.diagnostics import limits
from abdsl.diagnostics.model import AbdslError, UsageError
from abdsl.files import write_whole
from abdsl.packs.disk import SUFFIX, has_manifest, is_clutter, real
from abdsl.packs.outputs import write_source
from abdsl.syntax.decode import decode

BIN = ".abdsl-bin"
"""Deleted files and the losing side of each clash. It is hidden, so it is no part of the pack."""

TEXT_SUFFIXES = (SUFFIX, ".yaml", ".po")
_NOT_IN_A_NAME = set('\\:*?"<>|')


class Clash(AbdslError):
    """A file is not as its writer last saw it."""


class PackFiles:
    """Files go by their path in the pack. A `version` is a digest, and empty for no file."""

    def __init__(self, location: Path) -> None:
        self.location = real(location)
        self._lone = None if self.location.is_dir() else self.location.name
        self.folder = self.location.parent if self._lone else self.location

    def path(self, name: str) -> Path:
        """Where a file of the pack is, or would be. Raises `UsageError` for any other name."""
        parts = PurePosixPath(name).parts
        is_odd = not name.isprintable() or not _NOT_IN_A_NAME.isdisjoint(name)
        if not parts or is_odd or any(part.startswith((".", "/", "~", "#")) for part in parts):
            raise UsageError(f"`{name}` cannot be the name of a file in a pack")
        path = self.folder.joinpath(*parts)
        if not real(path).is_relative_to(self.folder):
            raise UsageError(f"`{name}` is a link out of the pack")
        return path

    def source_path(self, name: str) -> Path:
        """As `path`, for a file of text that the studio may edit."""
        if not name.lower().endswith(TEXT_SUFFIXES):
            raise UsageError(f"the name of a source file ends in `{SUFFIX}`")
        if self._lone not in (None, name):
            raise UsageError("this pack is one file; move it into a folder to give it more")
        return self.path(name)

    def name_of(self, file: str) -> str | None:
        """The name of a file that a span points into, if it is this pack's."""
        path = Path(file)
        if path.is_relative_to(self.folder) and self._lone in (None, path.name):
            return path.relative_to(self.folder).as_posix()
        return None

    def stamps(self) -> dict[str, str]:
        """For every file, something that is quick to read and changes when the file does."""
        stamps = {}
        for path in self._all():
            try:
                status = path.stat()
            except OSError:
                continue
            name = path.relative_to(self.folder).as_posix()
            stamps[name] = f"{status.st_mtime_ns}-{status.st_size}-{status.st_ino}"
        return stamps

    def _all(self) -> Iterator[Path]:
        if self._lone:
            yield self.location
            return
        for parent, folders, names in os.walk(self.folder):
            inside = (Path(parent, name) for name in sorted(folders))
            folders[:] = [each.name for each in inside if not is_clutter(each)]
            folders[:] = [name for name in folders if not has_manifest(Path(parent, name))]
            yield from (Path(parent, n) for n in sorted(names) if not n.startswith((".", "~", "#")))

    def read(self, name: str) -> tuple[str, str]:
        """A file's text and version. Raises `ContentError` if it is not text."""
        path = self.source_path(name)
        if not path.is_file():
            return "", ""
        if path.stat().st_size > limits.FILE_BYTES:
            raise UsageError(f"`{name}` is too large to be edited here")
        data = path.read_bytes()
        return decode(data, name), hashlib.sha256(data).hexdigest()

    def save(self, name: str, text: str, version: str) -> str:
        """Replace that version of a file, and give the new one. Raises `Clash`."""
        if len(text.encode()) > limits.FILE_BYTES:
            raise UsageError(f"`{name}` would be past the limit on the size of a file")
        on_disk, latest = self.read(name)
        if latest and on_disk == text:
            return latest
        if latest != version:
            raise Clash(f"`{name}` has been changed by another program")
        write_source(self.source_path(name), text)
        return self.read(name)[1]

    def free_name(self, name: str) -> str:
        """`name`, or if that is taken, the same with a number."""
        wanted = PurePosixPath(name)
        numbered = (str(wanted.with_stem(f"{wanted.stem}-{number}")) for number in count(2))
        while os.path.lexists(self.path(name)):
            name = next(numbered)
        return name

    def delete(self, name: str) -> None:
        """Move a file into the bin."""
        self.source_path(name).replace(self._new_in_bin(name))

    def keep(self, name: str, text: str) -> None:
        """Put a version of a file into the bin."""
        self.source_path(name)
        write_whole(self._new_in_bin(name), text)

    def binned(self) -> dict[str, tuple[str, float]]:
        """The name of each file in the bin and when it came, by its id, latest first."""
        found = {}
        for path in sorted(self._bin().glob("*-*"), reverse=True):
            time_ns, _, name = path.name.partition("-")
            if time_ns.isdigit() and not path.is_symlink():
                found[path.name] = unquote(name), int(time_ns) / 1e9
        return found

    def bring_back(self, id: str) -> str:
        """Take a file out of the bin, and give its name, which has a number if it was taken."""
        if id not in (binned := self.binned()):
            raise UsageError("that is no longer in the bin")
        path = self.source_path(name := self.free_name(binned[id][0]))
        path.parent.mkdir(parents=True, exist_ok=True)
        (self._bin() / id).replace(path)
        return name

    def _bin(self) -> Path:
        if (self.folder / BIN).is_symlink():
            raise UsageError(f"`{BIN}` is a link; delete it")
        return self.folder / BIN

    def _new_in_bin(self, name: str) -> Path:
        if not self._bin().exists():
            write_whole(self._bin() / ".gitignore", "*\n")
        return self._bin() / f"{time.time_ns()}-{quote(name, safe='')}"
