"""The command `balance`."""

from collections.abc import Sequence
from dataclasses import asdict
from enum import StrEnum
from math import isfinite
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from . import system
from .running import JobsOption, SchedulerOption, SeedOption, progress
from .shared import CONTENT_AT_FAULT, Format, FormatOption, Paths, load, say, say_json

if TYPE_CHECKING:
    from abdsl.packs.catalog import Catalog
    from abdsl.playtest.balance.findings import Study

app = typer.Typer()

_TOLERANCE = 2.0
_RECORDS = "loopholes"


class Alarm(StrEnum):
    """The findings that can fail a run."""

    STRONG = "strong"
    WEAK = "weak"
    COMBINATION = "combination"


@app.command(epilog="Example: abdsl balance my_pack --html balance.html --fail-on strong")
def balance(
    paths: Paths = None,
    games: Annotated[
        int,
        typer.Option(
            "--games",
            min=1,
            help="Games for a usual card. One in doubt gets up to 4 times as many.",
        ),
    ] = 300,
    players: Annotated[
        int | None, typer.Option("--players", min=1, max=6, help="Bots in a game. Default: two.")
    ] = None,
    tolerance: Annotated[
        float, typer.Option("--tolerance", min=0, help="Points that a fair card may be off by.")
    ] = _TOLERANCE,
    only: Annotated[
        list[str] | None,
        typer.Option("--only", metavar="ID,...", help="Measure these cards, and nothing else."),
    ] = None,
    fail_on: Annotated[
        list[Alarm] | None,
        typer.Option("--fail-on", help="Exit with 1 if this is found. May be repeated."),
    ] = None,
    html: Annotated[
        Path | None,
        typer.Option("--html", metavar="FILE", dir_okay=False, help="Also write a page of charts."),
    ] = None,
    records: Annotated[
        Path | None,
        typer.Option(
            "--records",
            metavar="DIR",
            file_okay=False,
            help=f"Where to save games that show a loophole. Default: `{_RECORDS}`.",
        ),
    ] = None,
    apply: Annotated[
        bool, typer.Option("--apply", help="Write the new costs into the source.")
    ] = False,
    seed: SeedOption = 0,
    jobs: JobsOption = None,
    scheduler: SchedulerOption = None,
    form: FormatOption = Format.TEXT,
) -> None:
    """Say what to change: costs, cards, combinations, rules and rewards."""
    from abdsl.packs.outputs import check_output, write_file
    from abdsl.playtest.balance import advice, showing
    from abdsl.playtest.balance.study import Brief, cards_named, study
    from abdsl.playtest.batches import Workers
    from abdsl.playtest.matches import Match, default_entrants

    from .balance_text import say_study

    if not isfinite(tolerance):
        raise typer.BadParameter("it must be a number of points", param_hint="--tolerance")
    catalog = load(paths)
    match = Match(("greedy",) * players if players else default_entrants(catalog), seed)
    match.check(catalog)
    names = [name.strip() for each in only or () for name in each.split(",")]
    brief = Brief(match, games, tolerance, cards_named(catalog, names))
    # Whatever is wrong with the call should fail before the wait.
    records = records or (html.parent if html else Path()) / _RECORDS
    check_output(records, catalog.sources)
    if html is not None:
        check_output(html, catalog.sources)
        html.parent.mkdir(parents=True, exist_ok=True)
    if apply:
        _check_not_bundled(catalog, paths or ["."])
    with Workers(catalog, jobs, scheduler) as workers:
        found = study(workers, catalog, brief, progress)
    again = [*(paths or ()), *["--players", str(players)] * bool(players)]
    again += ["--tolerance", f"{tolerance:g}"] * (tolerance != _TOLERANCE)
    found = showing.with_records(found, catalog, match, records)
    found = advice.with_advice(found, catalog, again, _command)
    say_json(asdict(found)) if form == Format.JSON else say_study(found)
    if html is not None:
        from abdsl.playtest.balance.page import page

        write_file(html, page(found, catalog), catalog.sources)
        say(f"Wrote {html}", log=True)
    if apply:
        _apply(found, catalog, paths or [], log=form == Format.JSON)
    if alarms := _alarms(found, fail_on or ()):
        say(f"error: {', '.join(alarms)}", log=True)
        raise typer.Exit(CONTENT_AT_FAULT)


def _command(arguments: Sequence[str]) -> str:
    return " ".join(("abdsl", *map(system.quoted, arguments)))


def _alarms(found: "Study", wanted: Sequence[Alarm]) -> list[str]:
    alarms = [f"{card.id} is {card.verdict}" for card in found.cards if card.verdict in wanted]
    if Alarm.COMBINATION in wanted:
        alarms += [f"{' with '.join(x.cards)} is far too strong" for x in found.combinations]
        alarms += [f"{' with '.join(x.cards) or 'a rule'} runs away" for x in found.runaways]
    return alarms


def _check_not_bundled(catalog: "Catalog", paths: list[str]) -> None:
    """A bundled pack belongs to the installation, unless its folder itself was named."""
    from abdsl.diagnostics.model import UsageError
    from abdsl.packs.disk import bundled_packs, real

    bundled, given = set(map(real, bundled_packs().values())), [real(Path(x)) for x in paths]
    for pack in map(catalog.sources.__getitem__, catalog.sources.named):
        root = real(pack.root or Path())
        if root in bundled and not any(path.is_relative_to(root) for path in given):
            raise UsageError(f"`{pack.id}` comes with abdsl, so --apply will not change it")


def _apply(found: "Study", catalog: "Catalog", paths: list[str], log: bool) -> None:
    from abdsl.packs.discovery import read_sources
    from abdsl.playtest.balance import applying

    changes = applying.edits(found, catalog)
    say("\nNew costs:" if changes else "\nNo cost needs writing.", log=log)
    for card, declaration in changes:
        where = f"{declaration.span.file}:{declaration.span.line}"
        say(f"  {where}: {card.id}, from {card.cost} to {card.new_cost}", log=log)
    if changes:
        applying.apply(changes, catalog.sources, read_sources(paths))
        say("Written. Measure again, since each change moves the other cards a little.", log=log)
