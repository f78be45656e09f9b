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
    start: Annotated[
        str | None,
        typer.Option("--from", metavar="SCENARIO", help="Start where the scenario so named ends."),
    ] = None,
    lang: _Lang = "en",
    form: FormatOption = Format.TEXT,
) -> int:
    """Play a game in the terminal, against bots or with friends."""
    from abdsl.records.recording import blamed_on

    from .table import sittings, starting

    players = None if seats is None else starting.seats_in(seats)
    if resume is None:
        game = starting.new_game(load(paths), players, seed, start)
        return sittings.play(game, starting.wording_for(game.catalog, lang), record, None, form)
    game = starting.resumed_game(resume, players, seed, start)
    with blamed_on(resume, game.catalog):
        wording = starting.wording_for(game.catalog, lang, paths or ())
        return sittings.play(game, wording, record, resume, form)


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

    from .table import sittings, starting

    game = Recording.open(file)
    with blamed_on(file, game.catalog):
        sittings.replay(game, starting.wording_for(game.catalog, lang), stories, form)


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

    from .table import sittings, starting

    catalog = load(paths)
    key = starting.paragraph_named(catalog, paragraph)
    going = default_party(catalog) if party is None else named_party(catalog, party.split(","))
    encounter = Encounter(catalog, key, [each.key for each in going], starting.seed_or_any(seed))
    return sittings.read(encounter, starting.wording_for(catalog, lang), form)
