"""What all exports have in common: `-o`, `--lang` and `--watch`, and saying what was written."""

import sys
import time
from collections.abc import Callable, Iterable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from abdsl.diagnostics.model import AbdslError, ContentError, UsageError

from .shared import Format, load, say, say_diagnostics, wants_colour

if TYPE_CHECKING:
    from abdsl.diagnostics.model import Diagnostic
    from abdsl.packs.catalog import Catalog
    from abdsl.wording import Wording

Job = Callable[["Catalog"], Sequence[Path]]
"""Exports a catalog, and returns every file that it wrote."""


Output = Annotated[Path, typer.Option("-o", "--output", metavar="OUT", help="Where to write.")]
FontsOption = Annotated[
    list[Path] | None,
    typer.Option(
        "--fonts", metavar="FOLDER", help="More fonts, for other scripts. May be repeated."
    ),
]
LangOption = Annotated[
    str, typer.Option("--lang", metavar="CODE", help="The language to print in, such as de.")
]
WatchOption = Annotated[
    bool, typer.Option("--watch", help="Export again on each save, until Ctrl+C.")
]

_MOST_LISTED = 12


def run_export(paths: list[str] | None, job: Job, *, watch: bool) -> None:
    """Load `paths` and run `job`: once, or with `watch`, after every save."""
    if watch:
        _keep_exporting(paths or [], job)
    else:
        _say_written(job(load(paths)))


def check_folder(folder: Path) -> None:
    """Refuse, before any work is done, a file as the place for an export of many files."""
    if folder.exists() and not folder.is_dir():
        raise UsageError(f"`{folder}` is a file, and this export needs a folder")


def wording_of(catalog: "Catalog", lang: str) -> "Wording":
    """The words of an export, with a note on stderr if a translation has gaps."""
    from abdsl.wording import Wording

    wording = Wording(catalog, lang)
    for note in wording.notes:
        say(f"note: {note}", log=True)
    return wording


def warn(diagnostics: Iterable["Diagnostic"], catalog: "Catalog") -> None:
    """Show the warnings of an export on stderr."""
    from abdsl.diagnostics.render import as_text

    if warnings := tuple(diagnostics):
        print(as_text(warnings, catalog.sources.texts(), wants_colour(sys.stderr)), file=sys.stderr)


def _say_written(files: Sequence[Path]) -> None:
    # A log line, so that `-o /dev/stdout` gives the export and nothing else.
    if len(files) > _MOST_LISTED:
        say(f"wrote {len(files):,} files in {min(files, key=_depth).parent}", log=True)
        return
    for file in files:
        say(f"wrote {file}", log=True)


def _depth(path: Path) -> int:
    return len(path.parts)


def _keep_exporting(paths: list[str], job: Job) -> None:
    from abdsl.checks.validation import validate_sources
    from abdsl.export.watching import Watcher
    from abdsl.packs.discovery import read_sources

    watcher, first = Watcher(), True
    try:
        while True:
            watcher.start()
            written: Sequence[Path] = ()
            try:
                sources = read_sources(paths)
                watcher.follow(sources)
                written = job(validate_sources(sources).sound_catalog())
                _say_written(written)
            except ContentError as error:
                say_diagnostics(error.diagnostics, error.texts, Format.TEXT)
            except (AbdslError, OSError) as error:
                # A wrong call shows at once. Later, a file is only missing or locked for now.
                if first and isinstance(error, UsageError):
                    raise
                say(f"error: {error}", log=True)
            first = False
            sys.stdout.flush()
            say(f"{time.strftime('%H:%M:%S')} watching for changes; Ctrl+C stops", log=True)
            watcher.wait(written)
    except KeyboardInterrupt:
        say("stopped watching", log=True)
