"""The command `fmt`."""

from pathlib import Path
from typing import Annotated

import typer

from .shared import CONTENT_AT_FAULT, Format, FormatOption, Paths, say, say_diagnostics, say_json

app = typer.Typer()


@app.command(epilog="Example: abdsl fmt my_pack --check")
def fmt(
    paths: Paths = None,
    check: Annotated[
        bool,
        typer.Option("--check", help="Write nothing: show the diff, and fail if there is one."),
    ] = False,
    form: FormatOption = Format.TEXT,
) -> None:
    """Put source files into the canonical layout. A file with errors is left as it is."""
    from abdsl.authoring.formatting import reformatted, sound_files
    from abdsl.checks.validation import validate
    from abdsl.diagnostics.render import as_json, one_line
    from abdsl.files import write_whole

    report = validate(paths or [])
    errors = [each for each in report.diagnostics if each.severity == "error"]
    files = sound_files(report)
    changes = list(reformatted(files))
    if not check:
        for change in changes:
            write_whole(Path(change.file), change.new)
    unchanged = len(files) - len(changes)
    if form == Format.JSON:
        changed = [{"file": change.file, "diff": change.diff()} for change in changes]
        diagnostics = [as_json(each) for each in errors]
        say_json({"changed": changed, "unchanged": unchanged, "diagnostics": diagnostics})
    else:
        for change in changes:
            say(change.diff() if check else f"formatted {one_line(change.file)}")
        if errors:
            say_diagnostics(errors, report.catalog.sources.texts(), form)
        done = "would be formatted" if check else "formatted"
        left = "; files with errors are left as they are" if errors else ""
        noun = "file" if len(changes) == 1 else "files"
        say(f"{len(changes)} {noun} {done}, {unchanged} already in layout{left}", log=True)
    if errors or (check and changes):
        raise typer.Exit(CONTENT_AT_FAULT)
