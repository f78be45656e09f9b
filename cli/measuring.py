"""The commands `simulate` and `compare`."""

import textwrap
from dataclasses import asdict, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from .running import JobsOption, SchedulerOption, SeedOption, progress, say_table
from .shared import CONTENT_AT_FAULT, Format, FormatOption, Paths, load, say, say_json

if TYPE_CHECKING:
    from abdsl.packs.catalog import Catalog
    from abdsl.playtest.comparison import Metric
    from abdsl.playtest.matches import Match

app = typer.Typer()

SeatsOption = Annotated[
    str | None,
    typer.Option(
        "--seats", metavar="BOT,...", help="Bots, such as greedy,random. Default: two greedy ones."
    ),
]
_MOST_LISTED = 8


def _match(catalog: "Catalog", seats: str | None, seed: int) -> "Match":
    from abdsl.playtest.matches import Match, default_entrants

    names = None if seats is None else tuple(name.strip().lower() for name in seats.split(","))
    match = Match(names or default_entrants(catalog), seed)
    match.check(catalog)
    return match


@app.command(epilog="Example: abdsl simulate my_pack --seats greedy,explorer --games 1000")
def simulate(
    paths: Paths = None,
    seats: SeatsOption = None,
    games: Annotated[
        int, typer.Option("--games", min=1, metavar="N", help="How many to play.")
    ] = 200,
    chapters: Annotated[
        int,
        typer.Option(
            "--chapters",
            min=1,
            max=100,
            metavar="N",
            help="Play campaigns of this many games. --games then counts campaigns.",
        ),
    ] = 1,
    seed: SeedOption = 0,
    jobs: JobsOption = None,
    scheduler: SchedulerOption = None,
    failures: Annotated[
        Path, typer.Option("--failures", metavar="DIR", help="Where to save games that fail.")
    ] = Path("failed-games"),
    form: FormatOption = Format.TEXT,
) -> None:
    """Let bots play many games, with the seats rotating."""
    from abdsl.packs.outputs import check_output
    from abdsl.playtest import simulation
    from abdsl.playtest.batches import Workers
    from abdsl.playtest.summary import summary

    catalog = load(paths)
    match = replace(_match(catalog, seats, seed), chapters=chapters)
    check_output(failures, catalog.sources)
    bar = progress("Playing", games * chapters)
    with Workers(catalog, jobs, scheduler) as workers, bar as advance:
        tally = simulation.simulate(workers, match, games, advance)
    report = summary(catalog, match, tally)
    report["failures"] = [
        {"game": number + 1, "reason": reason, "record": str(match.save(catalog, number, failures))}
        for number, reason in tally.failures
    ]
    say_json(report) if form == Format.JSON else _say_simulation(report)
    if tally.failed:
        raise typer.Exit(CONTENT_AT_FAULT)


def _say_simulation(report: dict[str, Any]) -> None:
    games = f"{report['games']:,} bot game{'' if report['games'] == 1 else 's'}"
    if (chapters := report["chapters"]) > 1:
        games += f" in campaigns of {chapters} chapters"
    say(f"{games}, {report['decisions']:,} decisions, seed {report['seed']}\n")
    entrants, finished = report["entrants"], report["games"] - report["failed"]
    bots = [each["bot"] for each in entrants]
    heading = ("wins", "95% interval", "mean score")
    say_table(("entrant", *heading), ((each["bot"], *_standing(each)) for each in entrants))
    if len(entrants) > 1:
        say_table(
            ("seat", *heading), ((each["seat"], *_standing(each)) for each in report["seats"])
        )
    if chapters > 1:
        scores = ((each["chapter"], f"{each['mean_score']:.1f}") for each in report["by_chapter"])
        say_table(("chapter", "mean score"), scores)
    for deck in report["decks"]:
        holders = sorted(deck["cards"], key=lambda card: -card["win_rate"])
        say_table(
            (f"holders of {deck['id']}", *heading, "holders"),
            ((card["id"], *_standing(card), f"{card['holders']:,}") for card in holders),
        )
    for title, part in (("points from", "sources"), ("moves a game", "actions")):
        rows = ((name, *(f"{e[part][name]:.1f}" for e in entrants)) for name in entrants[0][part])
        say_table((title, *bots), rows)
    _say_exploring(report["exploring"])
    for group, verb in (("cards", "taken"), ("paragraphs", "reached"), ("flags", "set")):
        _say_reached(report[group], f"{group.capitalize()} {verb}", finished)
    if unseen := [each["id"] for each in report["never_seen"]]:
        more = len(unseen) - 4 * _MOST_LISTED
        rest = f" and {more} more (--format json lists all)" if more > 0 else ""
        _say_wrapped(f"Never seen: {', '.join(unseen[: 4 * _MOST_LISTED])}{rest}")
    if report["failed"]:
        say(f"\n{report['failed']:,} of the games failed, and are left out above:")
        for each in report["failures"][:_MOST_LISTED]:
            what = "campaign" if chapters > 1 else "game"
            say(f"  {what} {each['game']}: {each['reason']}\n    saved as {each['record']}")


def _standing(row: dict[str, Any]) -> tuple[str, str, str]:
    high = row.get("score_high")
    reach = "" if high is None else f" ± {high - row['mean_score']:.1f}"
    interval = f"{row['low']:.1%} to {row['high']:.1%}"
    return f"{row['win_rate']:.1%}", interval, f"{row['mean_score']:.1f}{reach}"


def _say_exploring(x: dict[str, float]) -> None:
    if x["explorations"]:
        say(f"{x['success_rate']:.1%} of explorations succeed ({x['low']:.1%} to {x['high']:.1%}).")
        say(
            f"In a game, a player explores {x['explorations']:.1f} times, "
            f"wins {x['caves_won']:.1f} caves and builds on {x['caves_built_on']:.1f}.\n"
        )


def _say_reached(things: list[dict[str, Any]], what: str, games: int) -> None:
    seen = sorted((each for each in things if each["games"]), key=lambda each: -each["games"])
    if things:
        say(f"{what}: {len(seen)} of {len(things)}")
    ends = {"most": seen[:_MOST_LISTED], "fewest": seen[_MOST_LISTED:][::-1][:_MOST_LISTED]}
    for end, listed in ends.items():
        if listed:
            shares = (f"{each['id']}\u00a0{each['games'] / games:.1%}" for each in listed)
            _say_wrapped(f"  in the {end} games: {', '.join(shares)}")


def _say_wrapped(text: str) -> None:
    say(textwrap.fill(text, 79, subsequent_indent="    ").replace("\u00a0", " "))


@app.command(epilog="Example: abdsl compare old/my_pack my_pack --games 500")
def compare(
    old: Annotated[str, typer.Argument(metavar="OLD", help="The pack as it was.")],
    new: Annotated[str, typer.Argument(metavar="NEW", help="The pack as it is now.")],
    games: Annotated[
        int, typer.Option("--games", min=2, metavar="N", help="How many of each to play.")
    ] = 400,
    seats: SeatsOption = None,
    seed: SeedOption = 0,
    jobs: JobsOption = None,
    scheduler: SchedulerOption = None,
    form: FormatOption = Format.TEXT,
) -> None:
    """Measure what a change does to play, on the same shuffles and dice."""
    from abdsl.playtest import comparison
    from abdsl.playtest.batches import Workers

    versions = load([old]), load([new])
    match = _match(versions[1], seats, seed)
    match.check(versions[0])
    with Workers(versions[0], jobs, scheduler) as workers, progress("Playing", games) as advance:
        metrics = comparison.compare(workers, versions, match, games, advance)
    if form == Format.JSON:
        say_json({"games": games, "seed": seed, "metrics": list(map(asdict, metrics))})
        return
    say(f"{games:,} pairs of games between {', '.join(match.entrants)}, seed {seed}\n")
    shown = (m for m in metrics if m.significant or not m.name.endswith(" taken"))
    say_table(("mean", "old", "new", "change", "95% interval", ""), map(_metric_row, shown))
    changed = sum(metric.significant for metric in metrics)
    say(f"* {changed or 'None'} of {len(metrics)} figures changed by more than chance explains.")
    say("A card is listed if it is taken more often or less.")


def _metric_row(m: "Metric") -> tuple[str, ...]:
    figures = (f"{m.old:.2f}", f"{m.new:.2f}", f"{m.difference:+.2f}")
    return (m.name, *figures, f"{m.low:+.2f} to {m.high:+.2f}", "*" * m.significant)
