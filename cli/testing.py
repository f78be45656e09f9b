"""The command `test`."""

from enum import StrEnum
from typing import TYPE_CHECKING, Annotated

import typer

from abdsl.diagnostics.render import as_json, one_line

from .shared import CONTENT_AT_FAULT, Paths, say, say_diagnostics, say_json

if TYPE_CHECKING:
    from collections.abc import Mapping

    from abdsl.engine.state.position import Mark
    from abdsl.playtest.coverage import Branch
    from abdsl.playtest.scenarios import Outcome

app = typer.Typer()


class ResultFormat(StrEnum):
    """The forms of the result of `test`."""

    TEXT = "text"
    JSON = "json"
    JUNIT = "junit"


@app.command(epilog="Example: abdsl test my_pack --coverage")
def test(
    paths: Paths = None,
    coverage: Annotated[
        bool,
        typer.Option("--coverage", help="List the abilities, choices and tiers that none ran."),
    ] = False,
    form: Annotated[
        ResultFormat, typer.Option("--format", help="How to write the result.")
    ] = ResultFormat.TEXT,
) -> None:
    """Run the scenarios of a pack."""
    from abdsl.checks.validation import validate
    from abdsl.playtest import junit
    from abdsl.playtest.coverage import coverage as branches_of
    from abdsl.playtest.scenarios import run_scenarios

    report = validate(paths or [])
    texts = report.catalog.sources.texts()
    trace: list[Mark] = []
    outcomes = list(run_scenarios(report.catalog, trace)) if report.ok else []
    branches = branches_of(report.catalog, set(trace)) if coverage and report.ok else None
    if form == ResultFormat.JSON:
        say_json(
            _as_json(outcomes, branches) | {"diagnostics": list(map(as_json, report.diagnostics))}
        )
    elif form == ResultFormat.JUNIT:
        say(
            junit.outcomes_as_junit(outcomes)
            if report.ok
            else junit.diagnostics_as_junit(report.diagnostics)
        )
    elif report.ok:
        _say_outcomes(outcomes, texts)
    else:
        say_diagnostics(report.diagnostics, texts, form)
    if branches is not None and form != ResultFormat.JSON:
        _say_coverage(branches, texts, log=form == ResultFormat.JUNIT)
    if not report.ok or not all(outcome.passed for outcome in outcomes):
        raise typer.Exit(CONTENT_AT_FAULT)


def _as_json(outcomes: list["Outcome"], branches: list["Branch"] | None) -> dict[str, object]:
    document: dict[str, object] = {
        "scenarios": [
            {
                "name": each.scenario.name,
                "file": each.scenario.span.file,
                "line": (each.failed_at or each.scenario.span).line,
                "scenario_line": each.scenario.span.line,
                "passed": each.passed,
                "message": each.failed_at and f"line {each.failed_at.line}: {each.message}",
            }
            for each in outcomes
        ]
    }
    if branches is not None:
        document["coverage"] = {
            "total": len(branches),
            "covered": sum(each.ran for each in branches),
            "missed": [
                {
                    "kind": each.kind,
                    "id": each.owner,
                    "file": each.span.file,
                    "line": each.span.line,
                }
                for each in branches
                if not each.ran
            ],
        }
    return document


def _say_outcomes(outcomes: list["Outcome"], texts: "Mapping[str, str]") -> None:
    for each in outcomes:
        if each.failed_at is not None:
            line = texts[each.failed_at.file].split("\n")[each.failed_at.line - 1].strip()
            where = one_line(str(each.failed_at))
            say(f'FAILED "{each.scenario.name}"\n  --> {where}\n   | {line}')
            say(f"   = {each.message}\n")
    passed = sum(each.passed for each in outcomes)
    say(f"{passed} passed, {len(outcomes) - passed} failed")
    if not outcomes:
        say('There is no scenario here yet. One starts with `scenario "Its name":`.', log=True)


def _say_coverage(branches: list["Branch"], texts: "Mapping[str, str]", log: bool) -> None:
    lines = {file: text.split("\n") for file, text in texts.items()}
    for each in branches:
        if not each.ran:
            span = each.span
            source = lines[span.file][span.line - 1][span.column - 1 : span.end_column - 1]
            where = one_line(span.file)
            say(f"{where}:{span.line}: not run: {each.kind} of {each.owner}: {source}", log=log)
    plurals = {"ability": "abilities", "choice": "choices", "tier": "tiers"}
    shares = (
        f"{sum(b.ran for b in branches if b.kind == kind)} of "
        f"{sum(b.kind == kind for b in branches)} {plural}"
        for kind, plural in plurals.items()
    )
    say(f"The scenarios ran {', '.join(shares)}.", log=log)
