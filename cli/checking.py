"""The commands `validate`, `explain` and `fmt`."""

from typing import Annotated

import typer

from .shared import CONTENT_AT_FAULT, Format, FormatOption, Paths, say_diagnostics

app = typer.Typer()


@app.command(epilog="Example: abdsl validate my_pack --strict")
def validate(
    paths: Paths = None,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")] = False,
    form: FormatOption = Format.TEXT,
) -> None:
    """Check content, and explain every fault in it."""
    from abdsl.checks import validation

    report = validation.validate(paths or [])
    say_diagnostics(report.diagnostics, report.catalog.sources.texts(), form)
    if not report.ok or (strict and report.diagnostics):
        raise typer.Exit(CONTENT_AT_FAULT)
