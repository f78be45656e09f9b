"""From the paths on a command line to the packs that they mean, with all that those require."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import replace
from itertools import islice
from pathlib import Path

from abdsl.diagnostics import limits
from abdsl.diagnostics.codes import Code
from abdsl.diagnostics.model import Diagnostic, Label, Span, UsageError
from abdsl.diagnostics.suggest import closest
from abdsl.packs.disk import (
    SUFFIX,
    PackReader,
    bundled_packs,
    contents,
    enclosing_pack,
    has_manifest,
    real,
)
from abdsl.packs.manifest import BASE, MANIFEST, namespace
from abdsl.packs.sources import Pack, Sources

PathLike = str | os.PathLike[str]


def read_sources(paths: Iterable[PathLike], unsaved: Mapping[Path, str] | None = None) -> Sources:
    """Read the packs that `paths` name: folders, lone files and names of bundled packs.

    With no paths it reads the pack in the current folder, or else `base`. `unsaved` gives text
    to use in place of files, by real path. Raises `UsageError` for a path that is no pack.
    """
    finder = _Finder(PackReader(unsaved or {}))
    given = [Path(path) for path in paths] or [_default_path()]
    locations = [each for path in given for each in _locate(path, unsaved or {})]
    named = [pack_id for each in locations if (pack_id := finder.add(each))]
    for pack_id in named:
        finder.follow(pack_id, ())
    packs = _in_order(finder.packs)
    return Sources(packs, tuple(dict.fromkeys(named)), tuple(finder.reader.diagnostics))


def _default_path() -> Path:
    here = Path()
    if enclosing_pack(here) or any(here.glob(f"[!.]*{SUFFIX}")):
        return here
    return bundled_packs()[BASE]


def _locate(path: Path, unsaved: Mapping[Path, str]) -> list[Path]:
    bundled = bundled_packs()
    if not os.path.exists(path) and real(path) not in unsaved:  # noqa: PTH110 - never raises
        if len(path.parts) == 1 and namespace(path.name) in bundled:
            return [bundled[namespace(path.name)]]
        near = closest(path.name, bundled)
        hint = f"did you mean `{near}`?" if near else f"the bundled packs are {', '.join(bundled)}"
        raise UsageError(f"there is no file, folder or bundled pack `{path}`; {hint}")
    if not path.is_dir() and path.suffix.lower() != SUFFIX and path.name != MANIFEST:
        raise UsageError(f"`{path}` is not a folder, a `{MANIFEST}` or a `{SUFFIX}` file")
    if pack := enclosing_pack(path):
        return [pack]
    if not path.is_dir():
        return [path]
    inside = list(islice(contents(path), limits.PACK_FILES))
    if not inside:
        raise UsageError(f"the folder `{path}` has no `{MANIFEST}` and no `{SUFFIX}` file")
    return inside if all(map(has_manifest, inside)) else [path]


class _Finder:
    """Collects packs by id, each read once however often it is reached."""

    def __init__(self, reader: PackReader) -> None:
        self.reader = reader
        self.packs: dict[str, Pack] = {}
        self._ids: dict[Path, str | None] = {}
        self._followed: set[str] = set()

    def add(self, location: Path, wanted_at: Span | None = None) -> str | None:
        """The id of the pack at `location`, or `None` if it cannot join the others."""
        if real(location) not in self._ids:
            self._ids[real(location)] = self._read(location, wanted_at)
        return self._ids[real(location)]

    def _read(self, location: Path, wanted_at: Span | None) -> str | None:
        if len(self._ids) >= limits.PACKS:
            if len(self._ids) == limits.PACKS:
                message = f"this is past the limit of {limits.PACKS} packs"
                self._report(Code.LIMIT, message, wanted_at or Span.start_of(str(location)))
            return None
        pack = self.reader.read(location)
        if pack.lone_file and (holder := self._holder_of(location)):
            return holder
        if first := self.packs.get(pack.id):
            message = f"two packs are named `{pack.manifest.name}`"
            label = Label(first.manifest.span_of("name"), "the other one is here")
            help = "packs that are used together need names of their own"
            clash = Diagnostic(
                Code.PACK_CLASH, message, pack.manifest.span_of("name"), help, (label,)
            )
            self.reader.diagnostics.append(clash)
            return None
        self.packs[pack.id] = pack
        return pack.id

    def _holder_of(self, file: Path) -> str | None:
        """The pack that has `file` already, because its folder was named too."""
        target = real(file)
        holders = (p for p in self.packs.values() if any(real(Path(f)) == target for f in p.files))
        return next((pack.id for pack in holders), None)

    def follow(self, pack_id: str, above: tuple[str, ...]) -> None:
        """Read all that a pack requires. `above` are the packs that led to it."""
        if pack_id in self._followed:
            return
        self._followed.add(pack_id)
        pack, chain, requires = self.packs[pack_id], (*above, pack_id), []
        for at, wanted in enumerate(pack.manifest.requires[: limits.PACKS]):
            span = pack.manifest.span_of("requires", at)
            found = self._required(pack, wanted, span)
            if found in chain:
                loop = " requires ".join(
                    f"`{each}`" for each in (*chain[chain.index(found) :], found)
                )
                self._report(Code.REQUIREMENT, f"packs cannot require each other: {loop}", span)
            elif found:
                requires.append(found)
                self.follow(found, chain)
        self.packs[pack_id] = replace(pack, requires=tuple(dict.fromkeys(requires)))

    def _required(self, pack: Pack, wanted: str, span: Span) -> str | None:
        bundled, name = bundled_packs(), namespace(wanted)
        if name in bundled:
            # A pack that was named stands in for the bundled one, so that a copy can be edited.
            return name if name in self.packs else self.add(bundled[name], span)
        relative = Path(wanted.replace("\\", "/").replace("\0", ""))
        if relative.is_absolute():
            self._report(Code.REQUIREMENT, "the path of a required pack must be relative", span)
            return None
        location = (pack.root or Path()) / relative
        tidy = Path(os.path.normpath(location))
        location = tidy if real(tidy) == real(location) else real(location)
        is_source = location.suffix.lower() == SUFFIX
        if os.path.isdir(location) or (is_source and os.path.isfile(location)):  # noqa: PTH112, PTH113
            return self.add((enclosing_pack(location) if is_source else None) or location, span)
        if name in self.packs:
            return name
        near = closest(name, bundled)
        help = "give the name of a bundled pack, or a path such as `../other_pack`"
        help = f"did you mean `{near}`?" if near else help
        missing = Diagnostic(Code.REQUIREMENT, f"there is no pack `{wanted}`", span, help, (), near)
        self.reader.diagnostics.append(missing)
        return None

    def _report(self, code: Code, message: str, span: Span) -> None:
        self.reader.diagnostics.append(Diagnostic(code, message, span))


def _in_order(packs: Mapping[str, Pack]) -> tuple[Pack, ...]:
    """Required packs first, and otherwise by name, so that the order of arguments never matters."""
    done: dict[str, Pack] = {}
    while len(done) < len(packs):
        free = (i for i, pack in packs.items() if i not in done and done.keys() >= {*pack.requires})
        first = min(free, key=lambda pack_id: (pack_id != BASE, pack_id))
        done[first] = packs[first]
    return tuple(done.values())
