"""The command `balance`."""

import textwrap
from collections import defaultdict
from dataclasses import asdict
from enum import StrEnum
from math import isfinite
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from .running import JobsOption, SchedulerOption, SeedOption, progress, say_table
from .shared import CONTENT_AT_FAULT, Format, FormatOption, Paths, load, say, say_json

if TYPE_CHECKING:
    from abdsl.playtest.balance.verdicts import Finding, Study

app = typer.Typer()


class Alarm(StrEnum):
    """The verdicts that can fail a run."""

    STRONG = "strong"
    WEAK = "weak"


@app.command(epilog="Example: abdsl balance my_pack --html balance.html --fail-on strong")
def balance(
    paths: Paths = None,
    games: Annotated[
        int, typer.Option("--games", min=1, help="Games to fork. Each tries a card about once.")
    ] = 300,
    players: Annotated[
        int | None, typer.Option("--players", min=1, max=6, help="Bots in a game. Default: two.")
    ] = None,
    tolerance: Annotated[
        float, typer.Option("--tolerance", min=0, help="Points that a fair card may be off by.")
    ] = 2.0,
    fail_on: Annotated[
        list[Alarm] | None,
        typer.Option("--fail-on", help="Exit with 1 if a card has this verdict. May be repeated."),
    ] = None,
    html: Annotated[
        Path | None,
        typer.Option("--html", metavar="FILE", dir_okay=False, help="Also write a page of charts."),
    ] = None,
    seed: SeedOption = 0,
    jobs: JobsOption = None,
    scheduler: SchedulerOption = None,
    form: FormatOption = Format.TEXT,
) -> None:
    """Measure how strong each card is, and what it should cost."""
    from abdsl.files import write_whole
    from abdsl.playtest.balance.pricing import trial_games, try_costs
    from abdsl.playtest.balance.verdicts import study
    from abdsl.playtest.batches import Workers
    from abdsl.playtest.matches import Match, default_entrants

    if not isfinite(tolerance):
        raise typer.BadParameter("it must be a number of points", param_hint="--tolerance")
    catalog = load(paths)
    match = Match(("greedy",) * players if players else default_entrants(catalog), seed)
    match.check(catalog)
    if html is not None:
        html.parent.mkdir(parents=True, exist_ok=True)  # a wrong path should fail before the wait
    with Workers(catalog, jobs, scheduler) as workers:
        with progress("Forking", games) as advance:
            found = study(workers, catalog, match, games, tolerance, advance)
        with progress("Trying new costs", trial_games(found)) as advance:
            found = try_costs(workers, catalog, match, found, advance)
    if form == Format.TEXT:
        _say_study(found)
    if html is not None:
        from abdsl.playtest.balance.page import page

        write_whole(html, page(found, catalog))
        say(f"Wrote {html}", log=True)
    if form == Format.JSON:
        say_json(asdict(found))
    if alarms := [f"{c.id} is {c.verdict}" for c in found.cards if c.verdict in (fail_on or ())]:
        say(f"error: {', '.join(alarms)}", log=True)
        raise typer.Exit(CONTENT_AT_FAULT)


def _say_study(found: "Study") -> None:
    if not found.cards:
        say("There is no card to measure. For rules and stories, use `abdsl compare`.")
        return
    say(f"{found.games:,} games, {found.players} at the table, seed {found.seed}\n")
    packs = {card.pack for card in found.cards}
    names = {card: f"{card.pack}.{card.id}" if len(packs) > 1 else card.id for card in found.cards}
    noted = defaultdict(list)
    for kind, cards in found.by_kind().items():
        heading = (kind, "verdict", "effect", "interval", "cost", "suggested")
        say_table(heading, ((names[card], *_figures(card)) for card in cards), left=2)
        for card in cards:
            for note in card.notes:
                noted[note].append(names[card])
    for note, cards_noted in noted.items():
        say(textwrap.fill(f"{', '.join(cards_noted)}: {note}", 79, subsequent_indent="  "))
    counts = ", ".join(f"{count} {verdict}" for verdict, count in found.counts().items())
    legend = (
        "An effect is the points of lead gained by taking the card rather than a base card of its "
        f"kind. Within ±{found.tolerance:g} is fair. All intervals hold together 95 times in 100, "
        "and more --games narrow them."
    )
    say(
        "\n" * bool(noted)
        + "\n\n".join(textwrap.fill(x, 79) for x in (counts, legend, found.method))
    )


def _figures(card: "Finding") -> tuple[str, ...]:
    return (
        card.verdict if card.is_judged else "",
        "" if card.effect is None else f"{card.effect:+.1f}",
        "" if card.low is None else f"{card.low:+.1f} to {card.high:+.1f}",
        "" if card.cost is None else str(card.cost),
        "" if card.suggested_cost is None else str(card.suggested_cost),
    )
