"""The pack that the studio has open, as it is on disk now."""

import hashlib
import threading
from collections.abc import Callable, Iterator
from typing import Any

from abdsl.authoring.lsp.analysis import Analysis
from abdsl.authoring.lsp.workspace import Workspace
from abdsl.authoring.studio.pack_files import TEXT_SUFFIXES, PackFiles
from abdsl.diagnostics.model import Diagnostic, Span, UsageError
from abdsl.diagnostics.render import as_json
from abdsl.packs.catalog import Catalog
from abdsl.playtest.scenarios import run_scenarios
from abdsl.syntax.editing import SourceEditor

Json = dict[str, Any]


class OpenPack:
    """Requests come on several threads, so whoever reads or writes the files holds `lock`."""

    def __init__(self, files: PackFiles) -> None:
        self.files = files
        self.lock = threading.RLock()
        self._workspace = Workspace()
        self._stamps: dict[str, str] = {}
        self._analysis: Analysis | None = None
        self._analysing = threading.Lock()

    def revision(self) -> str:
        """Something that changes when any file does, pictures included."""
        return hashlib.sha256(repr(self.files.stamps()).encode(errors="replace")).hexdigest()[:16]

    def analysis(self) -> Analysis:
        """The pack with all its faults. Only what has changed is worked out again."""
        with self._analysing:
            stamps = self.files.stamps()
            if stamps != self._stamps or self._analysis is None:
                self._workspace.forget()
                self._analysis = self._workspace.analysis(self.files.location)
                self._stamps = stamps
            if self._analysis is None:
                raise UsageError("the pack's files are gone")
            return self._analysis

    def sound_catalog(self) -> Catalog:
        """The catalog, for what needs a pack without errors. Raises `ContentError`."""
        return self.analysis().report.sound_catalog()

    def listing(self) -> Json:
        """What the page asks for all the time, to notice changes."""
        stamps = self.files.stamps().items()
        return {
            "folder": self.files.folder.as_uri(),
            "revision": self.revision(),
            "files": {name: s for name, s in stamps if name.lower().endswith(TEXT_SUFFIXES)},
            "bin": [
                {"id": id, "name": name, "time": time}
                for id, (name, time) in self.files.binned().items()
            ],
        }

    def place(self, span: Span) -> Json:
        """A span as the page wants it. Its `file` is `None` in another pack."""
        return span._asdict() | {"file": self.files.name_of(span.file)}

    def problem(self, diagnostic: Diagnostic) -> Json:
        """A diagnostic as the page wants it."""
        return as_json(diagnostic) | self.place(diagnostic.span)

    def problems(self) -> Json:
        """The pack's title and faults."""
        analysis = self.analysis()
        sources = analysis.catalog.sources
        manifest = sources[sources.named[0]].manifest
        found = [self.problem(each) for each in analysis.report.diagnostics]
        return {"title": manifest.title or manifest.name, "problems": found}

    def scenarios(self) -> Iterator[Json]:
        """How each scenario goes. It stops early if a file changes meanwhile."""
        revision, report = self.revision(), self.analysis().report
        for outcome in run_scenarios(report.catalog) if report.ok else ():
            if self.revision() != revision:
                return
            yield {
                "name": outcome.scenario.name,
                "passed": outcome.passed,
                "message": outcome.message,
                **self.place(outcome.failed_at or outcome.scenario.span),
            }

    def edit(self, span: Span, change: Callable[[SourceEditor], object]) -> None:
        """Change the file that `span` is in. Raises `UsageError` if it is not this pack's."""
        name = self.files.name_of(span.file)
        if name is None:
            raise UsageError("that card is in another pack; write a `change` for it")
        with self.lock:
            text, version = self.files.read(name)
            change(editor := SourceEditor(text))
            self.files.save(name, editor.text, version)

    def append(self, name: str, source: str) -> Json:
        """Add to the end of a file, which is made if need be, and say where that is."""
        with self.lock:
            text, version = self.files.read(name)
            before = (text.rstrip("\n") + "\n\n").lstrip("\n")
            self.files.save(name, before + source, version)
        return {"file": name, "line": before.count("\n") + 1}
