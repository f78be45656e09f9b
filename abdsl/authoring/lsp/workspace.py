"""The packs behind an editor's open files, with unsaved text in place of what is on disk."""

from collections.abc import Iterable, Iterator, Mapping
from itertools import islice
from pathlib import Path

from abdsl.authoring.lsp.analysis import Analysis
from abdsl.authoring.lsp.parsing import RememberingParser
from abdsl.authoring.lsp.resolving import RememberingResolver
from abdsl.diagnostics import limits
from abdsl.diagnostics.model import UsageError
from abdsl.packs.discovery import read_sources
from abdsl.packs.disk import contents, enclosing_pack
from abdsl.packs.sources import Sources


class Workspace:
    """Analyses packs on demand. All paths are real ones."""

    def __init__(self) -> None:
        self.unsaved: dict[Path, str] = {}
        """The text of each open file."""
        self._parse = RememberingParser()
        self._resolve = RememberingResolver()
        self._latest: dict[Path, Analysis] = {}

    def analysis(self, path: Path) -> Analysis | None:
        """The pack that `path` is part of, or `None` if it is no source file or pack."""
        root = _root(path)
        # Reading is quick, and it notices what other programs have changed.
        try:
            sources = read_sources([root], self.unsaved)
        except UsageError:
            return None
        latest = self._latest.get(root)
        before = latest and (latest.texts, latest.sources.diagnostics)
        if before != (sources.texts(), sources.diagnostics):
            self._latest[root] = self._analysed(sources)
        return self._latest[root]

    def forget(self) -> None:
        """Check everything afresh next time, as when art or another file on disk has changed."""
        self._latest.clear()

    def open_packs(self, first: Path | None = None) -> Iterator[Analysis]:
        """The analysis of each pack that has an open file, that of `first` before the others."""
        return self._analyses(sorted(self.unsaved, key=lambda path: path != first))

    def packs_seeing(self, path: Path, folders: Iterable[Path]) -> list[Analysis]:
        """The packs that hold or require the file `path`: open ones, and those in `folders`."""
        nearby = (
            each for folder in folders for each in islice(contents(folder), limits.PACK_FILES)
        )
        roots = {enclosing_pack(each) for each in nearby}
        paths = [path, *self.unsaved, *sorted(filter(None, roots))]
        return [each for each in self._analyses(paths) if each.file_at(path)]

    def after(self, analysis: Analysis, texts: Mapping[Path, str]) -> Analysis:
        """What `analysis` would be if some files had other texts."""
        root = next(root for root, latest in self._latest.items() if latest is analysis)
        sources = read_sources([root], {**self.unsaved, **texts})
        return self._analysed(sources)

    def _analysed(self, sources: Sources) -> Analysis:
        return Analysis(sources, self._parse, self._resolve)

    def _analyses(self, paths: Iterable[Path]) -> Iterator[Analysis]:
        return filter(None, map(self.analysis, dict.fromkeys(map(_root, paths))))


def _root(path: Path) -> Path:
    return enclosing_pack(path) or path
