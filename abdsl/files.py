"""Writing files so that a crash, a power cut or a full disk never leaves half of one."""

import os
import secrets
import shutil
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path


def write_whole(path: Path, content: str | bytes) -> None:
    """Replace `path` with `content`, or leave it as it was. Text is written as UTF-8."""
    data = content.encode() if isinstance(content, str) else content
    if path.exists() and not path.is_file():
        # A device or a pipe, such as /dev/stdout, must be written to and not replaced.
        with _blaming(path):
            path.write_bytes(data)
        return
    with drafted(path, data) as draft:
        draft.put_in_place()


class Draft:
    """A file that is whole on the disk under a temporary name, beside the place that it is for."""

    def __init__(self, path: Path) -> None:
        self._path = path
        self._target = Path(os.path.realpath(path))
        self._draft = self._target.with_name(f".abdsl-{secrets.token_hex(6)}.tmp")

    def write(self, data: bytes) -> None:
        """Write it, and wait until the disk has it."""
        with _blaming(self._path):
            for folder in (self._path, *self._path.parents):
                if folder.name == "..":
                    # `realpath` gets past `missing/..`, to a file that no caller's check saw.
                    folder.stat()
            self._target.parent.mkdir(parents=True, exist_ok=True)
            with self._draft.open("xb") as stream:
                stream.write(data)
                stream.flush()
                os.fsync(stream.fileno())

    def put_in_place(self) -> None:
        """Give it its real name, and the permissions of the file that had that name."""
        with _blaming(self._path):
            if self._target.exists():
                shutil.copymode(self._target, self._draft)
            self._draft.replace(self._target)

    def discard(self) -> None:
        """Delete it, unless it was put in place."""
        with suppress(OSError):
            self._draft.unlink()


@contextmanager
def drafted(path: Path, data: bytes) -> Iterator[Draft]:
    """A draft of `path`, which is gone afterwards unless it was put in place."""
    draft = Draft(path)
    try:
        draft.write(data)
        yield draft
    finally:
        draft.discard()


@contextmanager
def _blaming(path: Path) -> Iterator[None]:
    """Errors name the file that the user asked for, never the temporary one."""
    try:
        yield
    except FileExistsError as error:
        raise NotADirectoryError(error.errno, "a file is in the way", str(path)) from error
    except OSError as error:
        raise OSError(error.errno, error.strerror, str(path)) from error
