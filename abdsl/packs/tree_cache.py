"""The resolved trees of bundled packs, kept in the user's cache folder between commands.

A cached file is plain JSON from which only nodes are made. It is used only if it is the user's
own, is whole, and was made from the same text by the same code; otherwise the pack is simply read
again. The folder is `$ABDSL_CACHE` if that is set, and with that set to `off` there is none.
"""

import hashlib
import json
import os
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import fields
from pathlib import Path
from typing import Any

from abdsl.diagnostics.model import Span
from abdsl.files import write_whole
from abdsl.fingerprint import code_fingerprint
from abdsl.packs.sources import Pack, Sources
from abdsl.syntax import nodes as n
from abdsl.syntax.parser import SourceFile
from abdsl.syntax.tokens import Token

_MOST_FILES_KEPT = 24
_LARGEST = 32 * 1024 * 1024
_WRITABLE_BY_OTHERS = 0o002


class CachedTrees:
    """The place in the cache for one pack of these sources."""

    def __init__(self, folder: Path, sources: Sources, pack: Pack) -> None:
        seen = [(id, list(sources[id].files.values())) for id in sources.scope(pack.id)]
        self._key = _digest(json.dumps([code_fingerprint(), seen]).encode())
        self._path = folder / f"{self._key[:32].decode()}.trees"
        self._pack = pack

    def load(self) -> tuple[SourceFile, ...] | None:
        """The pack's files, if they are there and can be trusted."""
        try:
            if not _is_the_users_own(self._path):
                return None
            seal, _, body = self._path.read_bytes().partition(b"\n")
            if seal != _digest(self._key + body):
                return None
            stored = zip(self._pack.files, json.loads(body), strict=True)
            return tuple(file_from_data(path, *data) for path, data in stored)
        except (OSError, ValueError, TypeError, LookupError, RecursionError):
            return None

    def store(self, files: Sequence[SourceFile]) -> None:
        """Keep files that have no fault, if the folder can be written to."""
        body = json.dumps(list(map(file_as_data, files)), separators=(",", ":")).encode()
        with suppress(OSError):
            self._path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._path.unlink(missing_ok=True)  # a link in its place must not be written through
            write_whole(self._path, _digest(self._key + body) + b"\n" + body)
            kept = sorted(self._path.parent.glob("*.trees"), key=lambda path: path.stat().st_mtime)
            for old in kept[:-_MOST_FILES_KEPT]:
                old.unlink()


def cached_trees(sources: Sources, pack: Pack) -> CachedTrees | None:
    """Where a pack's trees are kept, or `None` for one that is not bundled."""
    named = os.environ.get("ABDSL_CACHE")
    if pack.root is None or named == "off":
        return None
    # Neither is imported for packs held in memory, as in a browser.
    import platformdirs

    from abdsl.packs.disk import bundled_packs, real

    bundled = bundled_packs().get(pack.id)
    if bundled is None or real(bundled) != real(pack.root):
        return None
    try:
        folder = Path(named or platformdirs.user_cache_path("abdsl", appauthor=False))
    except (RuntimeError, KeyError):  # the user has no home
        return None
    return CachedTrees(folder / "trees", sources, pack) if folder.is_absolute() or named else None


def _digest(data: bytes) -> bytes:
    return hashlib.sha256(data).hexdigest().encode()


def _is_the_users_own(path: Path) -> bool:
    status = path.lstat()
    if path.is_symlink() or not path.is_file() or status.st_size > _LARGEST:
        return False
    is_posix = hasattr(os, "getuid")
    return not is_posix or (
        status.st_uid == os.getuid() and not status.st_mode & _WRITABLE_BY_OTHERS
    )


def _plain(value: Any) -> Any:
    """A node as `[type, its span, its fields…]`, and a tuple as `[null, its items…]`."""
    if isinstance(value, n.Node):
        span, *own = vars(value).values()
        return [type(value).__name__, span[1:], *map(_plain, own)]
    return [None, *map(_plain, value)] if type(value) is tuple else value


def file_as_data(file: SourceFile) -> list[Any]:
    """A file that has no fault, as JSON."""
    return [_plain(file.declarations), [(each.text, *each.span[1:]) for each in file.comments]]


def file_from_data(path: str, declarations: list[Any], comments: list[Any]) -> SourceFile:
    """The file that `file_as_data` gave, at any path."""
    classes = {
        cls.__name__: (cls, [f.name for f in fields(cls)]) for cls in n.Node.__subclasses__()
    }

    def made(data: list[Any]) -> Any:
        if data[0] is None:
            return tuple([made(each) if type(each) is list else each for each in data[1:]])
        cls, names = classes[data[0]]
        values = [made(each) if type(each) is list else each for each in data[2:]]
        node = object.__new__(cls)
        vars(node).update(zip(names, (Span(path, *data[1]), *values), strict=True))
        return node

    notes = tuple(Token("COMMENT", text, text, Span(path, *span)) for text, *span in comments)
    return SourceFile(path, made(declarations), notes, (), frozenset())
