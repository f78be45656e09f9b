"""Validation from end to end: read packs, build their catalog, and prove what can be proved."""

import gc
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from abdsl.checks.all_checks import prove
from abdsl.checks.allowed_warnings import audible
from abdsl.checks.suggestions import with_proved_suggestions
from abdsl.diagnostics.model import ContentError, Diagnostic, has_errors, in_order
from abdsl.packs.assemble import Parser, Resolving, build_catalog, resolving
from abdsl.packs.catalog import Catalog
from abdsl.packs.discovery import PathLike, read_sources
from abdsl.packs.sources import Sources
from abdsl.syntax.parser import parse


@dataclass(frozen=True)
class Report:
    """What validation found. `catalog` is fit to play only if `ok`."""

    catalog: Catalog
    diagnostics: tuple[Diagnostic, ...]

    @property
    def ok(self) -> bool:
        """Whether there is no error. There may be warnings."""
        return not has_errors(self.diagnostics)

    @property
    def counts(self) -> dict[str, int]:
        """How many declarations of each kind the named packs have."""
        files = (file for pack in self.catalog.sources.named for file in self.catalog.files[pack])
        return dict(Counter(each.kind for file in files for each in file.declarations))

    def sound_catalog(self) -> Catalog:
        """The catalog. Raises `ContentError` if there is any error."""
        if not self.ok:
            raise ContentError(self.diagnostics, self.catalog.sources.texts())
        return self.catalog


def validate_sources(
    sources: Sources, parse: Parser = parse, resolve: Resolving = resolving
) -> Report:
    """Validate packs that are already in memory."""

    def checked(sources: Sources) -> tuple[Catalog, Sequence[Diagnostic]]:
        catalog, faults = build_catalog(sources, parse, resolve)
        return catalog, in_order(audible([*faults, *prove(catalog, faults)], sources))

    with _collector_paused():
        catalog, found = checked(sources)
        found = with_proved_suggestions(catalog, found, lambda mended: checked(mended)[1])
    return Report(catalog, in_order(found))


@contextmanager
def _collector_paused() -> Iterator[None]:
    """Trees have no cycles, and searching a growing one for them takes a third of the time."""
    was_on = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_on:
            gc.enable()


def validate(paths: Iterable[PathLike]) -> Report:
    """Validate the packs that `paths` name. Raises `UsageError` for a path that is no pack."""
    return validate_sources(read_sources(paths))


def load(paths: Iterable[PathLike]) -> Catalog:
    """The catalog of the packs that `paths` name. Raises `ContentError` if they are faulty."""
    return validate(paths).sound_catalog()
