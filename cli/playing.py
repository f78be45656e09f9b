"""The commands `play`, `replay` and `read`."""

from pathlib import Path
from typing import Annotated

import typer

from .shared import Format, FormatOption, Paths, load

app = typer.Typer()

_Lang = Annotated[
    str, typer.Option("--lang", metavar="CODE", help="The language of play, such as pt_BR.")
]
_Seed = Annotated[
    int | None,
    typer.Option("--seed", help="The same seed gives the same cards and dice. Default: a new one."),
]


@app.command(epilog="Example: abdsl play tea_garden --seats human,greedy,search")
def play(
    paths: Paths = None,
    seats: Annotated[
        str | None,
        typer.Option(
            "--seats",
            metavar="SEAT,...",
            help="For each seat, `human` or a bot: random, greedy, search. Default: human,greedy.",
        ),
    ] = None,
    names: Annotated[
        str | None,
        typer.Option("--names", metavar="NAME,...", help="What the people are called, by seat."),
    ] = None,
    seed: _Seed = None,
    record: Annotated[
        Path | None,
        typer.Option(
            "--record",
            metavar="FILE",
            help="Save here after every move. Default: among your saved games, if a person plays.",
        ),
    ] = None,
    resume: Annotated[
        Path | None,
        typer.Option("--resume", metavar="FILE", help="Go on with the game in this record."),
    ] = None,
    at: Annotated[
        int | None,
        typer.Option(
            "--at",
            metavar="MOVE",
            min=0,
            help="With --resume: go on after that many moves, and leave the record as it is.",
        ),
    ] = None,
    start: Annotated[
        str | None,
        typer.Option("--from", metavar="SCENARIO", help="Start where the scenario so named ends."),
    ] = None,
    first: Annotated[
        str | None,
        typer.Option(
            "--first", metavar="SEAT", help="The seat that begins, or `lots`. Default: 1."
        ),
    ] = None,
    after: Annotated[
        Path | None,
        typer.Option("--after", metavar="FILE", help="Begin the chapter after this finished game."),
    ] = None,
    card: Annotated[
        str | None,
        typer.Option("--with", metavar="CARD", help="Start with this card or cave at hand."),
    ] = None,
    lang: _Lang = "en",
    form: FormatOption = Format.TEXT,
) -> int:
    """Play a game in the terminal, against bots or with friends."""
    from abdsl.diagnostics.model import UsageError
    from abdsl.records.recording import Recording, blamed_on
    from abdsl.table.starting import new_game
    from abdsl.table.trials import game_with

    from .table import commands, options

    players = None if seats is None else options.seats_in(seats)
    people = names.split(",") if names else []
    starts = {"--resume": resume, "--from": start, "--with": card}
    options.one_start(starts | {"--after": after})
    options.one_start(starts | {"--first": first})
    if resume is None:
        if at is not None:
            raise UsageError("`--at` needs `--resume FILE`")
        last = None if after is None else Recording.open(after)
        catalog = load(options.packs_after(last) if last and not paths else paths)
        if card is not None:
            game = game_with(catalog, options.thing_named(catalog, card), players, seed, people)
        else:
            begins = options.first_seat(first or "1")
            game = new_game(
                catalog, players, seed, names=people, scenario=start, first=begins, after=last
            )
        return commands.play(game, options.wording_for(game.catalog, lang), record, None, form)
    if at is not None and record is not None and record.exists() and record.samefile(resume):
        raise UsageError("with `--at`, the game is another one; give `--record` another file")
    game = options.resumed_game(resume, players, people, seed, at)
    with blamed_on(resume, game.catalog):
        wording = options.wording_for(game.catalog, lang, paths or ())
        return commands.play(game, wording, record, resume if at is None else None, form)


@app.command(epilog="Example: abdsl replay game.json --stories")
def replay(
    file: Annotated[Path, typer.Argument(metavar="FILE", help="A record, as `play` saves it.")],
    stories: Annotated[
        bool, typer.Option("--stories", help="Tell every encounter in full.")
    ] = False,
    lang: _Lang = "en",
    form: FormatOption = Format.TEXT,
) -> None:
    """Play a recorded game again, with the packs as they were then."""
    from abdsl.records.recording import Recording, blamed_on

    from .table import commands, options

    game = Recording.open(file)
    with blamed_on(file, game.catalog):
        commands.replay(game, options.wording_for(game.catalog, lang), stories, form)


@app.command(epilog="Example: abdsl read making_a_baby --party builder,scout")
def read(
    paragraph: Annotated[
        str, typer.Argument(metavar="PARAGRAPH", help="An id or a printed paragraph number.")
    ],
    paths: Paths = None,
    party: Annotated[
        str | None,
        typer.Option("--party", metavar="A,B", help="Who goes. Default: as for `odds`."),
    ] = None,
    seed: _Seed = None,
    lang: _Lang = "en",
    form: FormatOption = Format.TEXT,
) -> int:
    """Play one encounter alone, with the coins and cards of a new game."""
    from abdsl.analysis.odds import default_party, named_party
    from abdsl.table.encounters import Encounter
    from abdsl.table.starting import seed_or_any

    from .table import commands, options

    catalog = load(paths)
    key = options.paragraph_named(catalog, paragraph)
    going = default_party(catalog) if party is None else named_party(catalog, party.split(","))
    encounter = Encounter(catalog, key, [each.key for each in going], seed_or_any(seed))
    return commands.read(encounter, options.wording_for(catalog, lang), form)
