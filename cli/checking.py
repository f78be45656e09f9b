"""The commands `validate` and `explain`."""

from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from abdsl.diagnostics.codes import ADVICE

from .shared import CONTENT_AT_FAULT, Paths, say, say_diagnostics, say_json

if TYPE_CHECKING:
    from abdsl.checks.validation import Report

app = typer.Typer()


class ReportFormat(StrEnum):
    """The forms in which `validate` can report."""

    TEXT = "text"
    JSON = "json"
    GITHUB = "github"
    SARIF = "sarif"


@app.command(epilog="Example: abdsl validate my_pack --strict")
def validate(
    paths: Paths = None,
    strict: Annotated[bool, typer.Option("--strict", help="Fail on warnings too.")] = False,
    form: Annotated[
        ReportFormat, typer.Option("--format", help="How to write the result.")
    ] = ReportFormat.TEXT,
) -> None:
    """Check content, and explain every fault in it."""
    from abdsl.checks import validation
    from abdsl.diagnostics.render import as_json

    report = validation.validate(paths or [])
    passed = report.ok and not (strict and any(d.code not in ADVICE for d in report.diagnostics))
    if form == ReportFormat.JSON:
        diagnostics = [as_json(each) for each in report.diagnostics]
        say_json({"ok": passed, "diagnostics": diagnostics, "counts": report.counts})
    else:
        say_diagnostics(report.diagnostics, report.catalog.sources.texts(), form)
    if form == ReportFormat.TEXT:
        say(("\n" if report.diagnostics else "") + _summary(report, passed))
    if not passed:
        raise typer.Exit(CONTENT_AT_FAULT)


def _summary(report: "Report", passed: bool) -> str:
    from abdsl.diagnostics.render import one_line, tally
    from abdsl.diagnostics.suggest import counted, listed

    sources = report.catalog.sources
    packs = one_line(listed([sources[each].manifest.name for each in sources.named], "and"))
    if not report.diagnostics:
        return f"{packs}: no faults in {counted(sum(report.counts.values()), 'declaration')}"
    worst = min(each.code for each in report.diagnostics)
    strictly = ", which --strict does not allow" if report.ok and not passed else ""
    return f"{packs}: {tally(report.diagnostics)}{strictly}; for more, try `abdsl explain {worst}`"


@app.command(epilog="Example: abdsl explain E030")
def explain(
    code: Annotated[
        str | None,
        typer.Argument(metavar="[CODE]", help="Such as E030. Without one, all are listed."),
    ] = None,
) -> None:
    """Say what a diagnostic means, with a wrong and a right example."""
    from abdsl.diagnostics.explain import explanation_of, explanations

    if code is None:
        say("\n".join(f"{each.code}  {each.title}" for each in explanations().values()))
    else:
        say(explanation_of(code).as_text())
