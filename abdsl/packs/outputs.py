"""Writing what is made from packs, never over a file that somebody would miss.

A file that the user names may be replaced, unless a pack reads it. In a folder, abdsl chooses the
names, so it replaces only what it wrote there itself. A hidden list there says what that is.
"""

import codecs
import csv
import hashlib
import json
import os
import re
from collections.abc import Iterable, Iterator
from contextlib import ExitStack, suppress
from pathlib import Path

from abdsl.diagnostics.model import UsageError
from abdsl.files import drafted, write_whole
from abdsl.packs.disk import real
from abdsl.packs.inputs import is_input
from abdsl.packs.sources import Sources

LIST_NAME = ".abdsl-written.json"

_Written = dict[str, dict[str, list[str]]]
"""For each export, each file's name and the digests that it may have."""


def check_output(path: Path, sources: Sources | None) -> None:
    """Raise `UsageError` unless a command may write `path`. Call it before any long work."""
    if is_input(path, sources):
        raise UsageError(f"`{path}` is one of the files that packs are made of; name another file")
    for pack in sources.packs if sources else ():
        if pack.root is not None and (link := _link_out(path, pack.root, pack.lone_file)):
            raise UsageError(
                f"`{link}` is a link out of the pack, to `{real(link)}`; "
                "nothing was written, so delete the link or name the real place"
            )


def write_file(path: Path, content: str | bytes, sources: Sources | None) -> None:
    """Write the one file that the user named."""
    check_output(path, sources)
    write_whole(path, content)


def write_source(path: Path, text: str) -> None:
    """Save an edit to a source file, with the line ends and byte order mark that it has now."""
    old = path.read_bytes() if path.is_file() else b""
    mark = "\ufeff" * old.startswith(codecs.BOM_UTF8)
    write_whole(path, mark + (text.replace("\n", "\r\n") if b"\r\n" in old else text))


def write_folder(
    folder: Path,
    files: Iterable[tuple[str, bytes]],
    sources: Sources,
    export: str,
    *,
    prune: bool = False,
) -> list[Path]:
    """Write all of `files` by name into `folder`, or none if one would replace somebody's file.

    `export` says who writes, such as `kit`. With `prune`, the files that the same export left there
    earlier and no longer has are deleted, unless they were changed since.
    """
    check_output(folder, sources)
    _check_no_link(folder, LIST_NAME)
    written = _read_list(folder)
    new: dict[str, list[str]] = {}
    with ExitStack() as cleanup:
        drafts = []
        for name, content in files:
            new[name] = [_digest(content)]
            _check_free(folder, name, new[name], written, sources)
            drafts.append(cleanup.enter_context(drafted(folder / name, content)))
        if not drafts:
            return []
        old = written.get(export, {})
        # Listed as both first, so that an export that is cut short can be run again.
        both = {name: [*old.get(name, ()), *new.get(name, ())] for name in old | new}
        _write_list(folder, written | {export: both})
        for draft in drafts:
            draft.put_in_place()
    for name in [name for name in old if prune and name not in new]:
        digests = old.pop(name)
        with suppress(UsageError):
            _check_no_link(folder, name)
            if _digest_of(folder / name) in digests and not is_input(folder / name, sources):
                (folder / name).unlink()
    _write_list(folder, written | {export: old | new})
    return [folder / name for name in new]


def _link_out(path: Path, root: Path, only_last: bool) -> Path | None:
    """The part of `path` that is a link inside `root` to somewhere outside it."""
    inside = real(root)
    for part in (path, *(() if only_last else path.parents)):
        leads_out = part.is_symlink() and not real(part).is_relative_to(inside)
        if leads_out and real(part.parent).is_relative_to(inside):
            return part
    return None


def _check_no_link(folder: Path, name: str) -> None:
    path = folder / name
    if Path(name).anchor or real(path) != real(folder) / name:
        raise UsageError(
            f"`{path}` is a link to another place; "
            "nothing was written, so delete it or choose another folder"
        )


def _check_free(
    folder: Path, name: str, digests: list[str], written: _Written, sources: Sources
) -> None:
    path = folder / name
    _check_no_link(folder, name)
    check_output(path, sources)
    listed = [digest for files in written.values() for digest in files.get(name, ())]
    if os.path.lexists(path) and _digest_of(path) not in (*digests, *listed):
        whose = "has been changed since abdsl wrote it" if listed else "was not written by abdsl"
        raise UsageError(
            f"`{path}` {whose}, and would be replaced; "
            "nothing was written, so move it away or choose another folder"
        )


def _digest(content: bytes) -> str:
    # Line ends are left out of it, since git may change those of an export that was committed.
    return hashlib.sha256(content.replace(b"\r\n", b"\n")).hexdigest()


def _digest_of(path: Path) -> str | None:
    return _digest(path.read_bytes()) if path.is_file() else None


def _text_of(path: Path) -> str:
    return path.read_text("utf-8", "replace") if path.is_file() and not path.is_symlink() else ""


def _read_list(folder: Path) -> _Written:
    try:
        listed = json.loads(_text_of(folder / LIST_NAME))
        return {
            export: {name: [str(each) for each in digests] for name, digests in files.items()}
            for export, files in listed.items()
        }
    except (ValueError, TypeError, AttributeError, RecursionError):
        return _unlisted_exports(folder)


def _write_list(folder: Path, written: _Written) -> None:
    write_whole(folder / LIST_NAME, json.dumps(written, indent=1, sort_keys=True) + "\n")


def _unlisted_exports(folder: Path) -> _Written:
    """The exports in a folder with no list, known by their indexes. Version 0.1 wrote no list."""
    found = {"kit": _kit_in(folder), "png": _images_in(folder), "tts": _tabletop_in(folder)}
    written: _Written = {}
    for export, names in found.items():
        for name in names:
            with suppress(UsageError, ValueError):
                _check_no_link(folder, name)
                if digest := _digest_of(folder / name):
                    written.setdefault(export, {})[name] = [digest]
    return written


def _kit_in(folder: Path) -> Iterator[str]:
    parts = _text_of(folder / "contents.txt").split("\n\n")
    if len(parts) == 4 and "100" in parts[1]:
        names = re.findall(r"^(\w+\.(?:pdf|html))  ", parts[2], re.MULTILINE)
        if len(names) == parts[2].count("\n") + 1:
            yield from ("contents.txt", *names)


def _images_in(folder: Path) -> Iterator[str]:
    lines = _text_of(folder / "cards.csv").split("\n")
    if lines[0] == "file,copies,back":
        yield "cards.csv"
        with suppress(csv.Error):
            yield from (cell for row in csv.reader(lines) for cell in row if cell.endswith(".png"))


def _tabletop_in(folder: Path) -> Iterator[str]:
    # Its images are named after their content, so only the saved object is ever replaced.
    for path in folder.glob("*-cards.json"):
        if re.match(r'\{\n  "SaveName": .*,\n  "ObjectStates": \[', _text_of(path)):
            yield path.name
