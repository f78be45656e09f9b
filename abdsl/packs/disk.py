"""Reading one pack from disk, within the limits on size."""

import os
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from importlib.resources import files
from pathlib import Path

from abdsl.diagnostics import limits
from abdsl.diagnostics.codes import Code
from abdsl.diagnostics.model import ContentError, Diagnostic, Span, fault
from abdsl.packs.manifest import BASE, MANIFEST, implied_manifest, namespace, read_manifest
from abdsl.packs.sources import Pack
from abdsl.syntax.decode import decode, unix_lines

SUFFIX = ".abd"
_CLUTTER = (".", "~", "#", "__MACOSX", "__pycache__", "node_modules")
_SIGNS_OF_SOFTWARE = ("pyvenv.cfg", "conda-meta", "abdsl/syntax/grammar.lark")
"""What marks a Python environment, and a copy of abdsl itself."""


def bundled_packs() -> dict[str, Path]:
    """The folder of each pack that ships with abdsl, by its id."""
    folders = sorted(Path(str(files("abdsl_content"))).iterdir())
    return {namespace(folder.name): folder for folder in folders if has_manifest(folder)}


def has_manifest(folder: Path) -> bool:
    """Whether `folder` is the root of a pack."""
    return os.path.isfile(folder / MANIFEST)  # noqa: PTH113 - this one never raises


def real(path: Path) -> Path:
    """`path` with links resolved, even if they loop."""
    return Path(os.path.realpath(path))


def enclosing_pack(path: Path) -> Path | None:
    """The nearest folder with a manifest at or above `path`, spelt as `path` is."""
    for steps, folder in enumerate((path.absolute(), *Path(os.path.abspath(path)).parents)):  # noqa: PTH100
        if has_manifest(folder):
            return Path(os.path.normpath(path.joinpath(*[".."] * steps)))
    return None


def is_clutter(folder: Path) -> bool:
    """Whether a folder inside a pack is no part of it: hidden, or software that was put there."""
    return folder.name.startswith(_CLUTTER) or any(
        os.path.lexists(folder / sign) for sign in _SIGNS_OF_SOFTWARE
    )


def contents(folder: Path) -> Iterator[Path]:
    """The `.abd` files below `folder`, and the folders of packs inside it, in a fixed order."""
    for parent, folders, names in os.walk(folder):
        visible = [Path(parent, name) for name in sorted(folders)]
        visible = [each for each in visible if not is_clutter(each)]
        packs = [each for each in visible if has_manifest(each)]
        folders[:] = [each.name for each in visible if each not in packs]
        yield from packs
        for name in sorted(names):
            if name.lower().endswith(SUFFIX) and not name.startswith(_CLUTTER):
                yield Path(parent, name)


def shown(path: Path) -> str:
    """A path as diagnostics show it, with any bytes that are not text replaced."""
    return str(path).encode("utf-8", "replace").decode()


@dataclass
class PackReader:
    """Reads packs, noting faults. `unsaved` holds text to use in place of files, by real path."""

    unsaved: Mapping[Path, str] = field(default_factory=dict)
    diagnostics: list[Diagnostic] = field(default_factory=list)

    def read(self, location: Path) -> Pack:
        """The pack at `location`: a folder, with or without a manifest, or a lone file."""
        lone = not location.is_dir()
        name = shown(Path(location.stem if lone else real(location).name)) or "pack"
        manifest_text = None
        if not lone and has_manifest(location):
            file = location / MANIFEST
            manifest_text = self._text(file, limits.MANIFEST_BYTES, "a manifest", location)
        if manifest_text is not None:
            manifest = read_manifest(manifest_text, shown(location / MANIFEST), name)
        else:
            # Without a manifest it cannot be meant to stand in for the base pack.
            name = "my_base" if namespace(name) == BASE else name
            manifest = implied_manifest(name, shown(location))
        if lone:
            texts = {shown(location): self._text(location, limits.FILE_BYTES, "a file") or ""}
        else:
            texts = self._texts(location)
        return Pack(manifest, texts, (), location.parent if lone else location, manifest_text, lone)

    def _texts(self, folder: Path) -> dict[str, str]:
        try:
            paths = self._paths(folder)
        except ContentError as error:
            self.diagnostics.extend(error.diagnostics)
            return {}
        return {shown(p): self._text(p, limits.FILE_BYTES, "a file", folder) or "" for p in paths}

    def _paths(self, folder: Path) -> list[Path]:
        paths: dict[Path, Path] = {}
        size = 0
        for path in contents(folder):
            target = real(path)
            if target in paths or os.path.isdir(path):  # noqa: PTH112
                continue
            paths[target] = path
            size += target.stat().st_size if os.path.isfile(target) else 0  # noqa: PTH113
            where = Span.start_of(shown(path))
            if len(paths) > limits.PACK_FILES:
                message = f"this pack is past the limit of {limits.PACK_FILES:,} files"
                raise fault(Code.LIMIT, message, where)
            if size > limits.PACK_BYTES and target.stat().st_size <= limits.FILE_BYTES:
                message = f"this pack is past the limit of {_size(limits.PACK_BYTES)} of source"
                raise fault(Code.LIMIT, message, where)
        for target in self.unsaved:
            is_new = target.suffix.lower() == SUFFIX and not target.exists()
            if is_new and enclosing_pack(target) == real(folder):
                paths[target] = folder / target.relative_to(real(folder))
        return list(paths.values())

    def _text(self, path: Path, most: int, what: str, folder: Path | None = None) -> str | None:
        target, where = real(path), Span.start_of(shown(path))
        if target in self.unsaved:
            return unix_lines(self.unsaved[target]).lstrip("\ufeff")
        try:
            # Diagnostics quote their lines, so a link could make CI print any file on the machine.
            if folder is not None and not target.is_relative_to(real(folder)):
                help = "copy the file into the pack, or make it a pack and list it in `requires`"
                raise fault(Code.UNREADABLE, "this is a link out of its pack", where, help)
            if not target.is_file():
                raise fault(Code.UNREADABLE, "this is not an ordinary file", where)
            with target.open("rb") as stream:
                data = stream.read(most + 1)
            if len(data) > most:
                raise fault(
                    Code.LIMIT, f"this is past the limit of {_size(most)} for {what}", where
                )
            return decode(data, where.file)
        except OSError as error:
            message = f"this file cannot be read: {error.strerror}"
            self.diagnostics.append(Diagnostic(Code.UNREADABLE, message, where))
        except ContentError as error:
            self.diagnostics.extend(error.diagnostics)
        return None


def _size(size: int) -> str:
    return f"{size // limits.MIB} MiB" if size >= limits.MIB else f"{size // limits.KIB} KiB"
