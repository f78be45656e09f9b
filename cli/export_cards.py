"""The exports of cards: `cards`, `png` and `tts`."""

from collections.abc import Iterable
from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from abdsl.diagnostics.model import UsageError
from abdsl.diagnostics.suggest import counted

from .export_numbers import numbered
from .export_shared import (
    FontsOption,
    LangOption,
    Output,
    WatchOption,
    check_folder,
    run_export,
    wording_of,
)
from .print_options import (
    Backs,
    BacksOption,
    BleedOption,
    LowInkOption,
    MarginOption,
    OffsetOption,
    PaperOption,
    SizeOption,
    bleed_of,
    layout_of,
    printing_of,
    size_of,
)
from .running import progress
from .shared import Paths, say

if TYPE_CHECKING:
    from abdsl.packs.catalog import Catalog

app = typer.Typer()


class Preset(StrEnum):
    """Card printers."""

    MPC = "mpc"
    TGC = "tgc"


OnlyOption = Annotated[
    list[str] | None,
    typer.Option("--only", metavar="ID", help="Just this card. May be repeated, or be a,b,c."),
]

_PROGRESS = partial(progress, "Drawing cards")
_LOOSE_SIDES = (
    "note: each `other side` follows its front as a card of its own; "
    "sleeve or glue the two back to back, or print with `--backs`"
)
_NO_CARDS = "there are no cards to print, so nothing was written"


@app.command(epilog="Example: abdsl export cards my_pack -o cards.pdf --backs long")
def cards(
    output: Output,
    paths: Paths = None,
    paper: PaperOption = "a4",
    size: SizeOption = "poker",
    backs: BacksOption = Backs.NONE,
    offset: OffsetOption = "0,0",
    bleed: BleedOption = 0,
    margin: MarginOption = 5,
    low_ink: LowInkOption = False,
    only: OnlyOption = None,
    changed_since: Annotated[
        Path | None,
        typer.Option(metavar="PDF", help="Just the cards that differ from this earlier export."),
    ] = None,
    fonts: FontsOption = None,
    lang: LangOption = "en",
    watch: WatchOption = False,
) -> None:
    """Sheets of cards to print and cut, as a PDF."""
    from abdsl.export.cards.revisions import read_box
    from abdsl.export.cards.sheets import card_sheets
    from abdsl.packs.outputs import check_output, write_file

    layout = layout_of(paper, size, bleed, margin, backs, offset)
    printing = printing_of(fonts, low_ink, only)
    earlier = read_box(changed_since) if changed_since else None

    def job(catalog: "Catalog") -> list[Path]:
        check_output(output, catalog.sources)
        wording = wording_of(catalog, lang)
        with numbered(catalog) as numbers:
            sheets = card_sheets(wording, numbers, layout, printing, _PROGRESS, earlier)
            if sheets.pdf:
                write_file(output, sheets.pdf, catalog.sources)
        for title, copies in sheets.surplus:
            say(f"take out of the box: {copies} × {title}", log=True)
        if not sheets.pdf:
            unchanged = f"no card has changed since {changed_since}, so nothing was written"
            say(unchanged if changed_since else _NO_CARDS, log=True)
            return []
        say(f"{counted(sheets.cards, 'card')} on {counted(sheets.pages, 'page')}", log=True)
        if sheets.loose_sides:
            say(_LOOSE_SIDES, log=True)
        return [output]

    run_export(paths, job, watch=watch)


@app.command(epilog="Example: abdsl export png my_pack -o images --preset mpc --backs")
def png(
    output: Output,
    paths: Paths = None,
    preset: Annotated[
        Preset | None,
        typer.Option(help="The bleed and resolution of MakePlayingCards or The Game Crafter."),
    ] = None,
    size: SizeOption = "poker",
    dpi: Annotated[int, typer.Option(min=30, max=1200, help="Pixels to the inch.")] = 300,
    bleed: BleedOption = 0,
    backs: Annotated[bool, typer.Option("--backs", help="Also an image of each back.")] = False,
    low_ink: LowInkOption = False,
    only: OnlyOption = None,
    fonts: FontsOption = None,
    lang: LangOption = "en",
    watch: WatchOption = False,
) -> None:
    """A folder with one image for each card."""
    from abdsl.export.cards.images import PRESET_BLEEDS, PRESET_DPI, Imaging, card_images

    if preset and (bleed or dpi != PRESET_DPI):
        raise UsageError("`--preset` sets the bleed and the resolution; drop `--bleed` and `--dpi`")
    imaging = Imaging(
        size_of(size), PRESET_BLEEDS[preset] if preset else bleed_of(bleed), dpi, backs
    )
    printing = printing_of(fonts, low_ink, only)
    check_folder(output)

    def job(catalog: "Catalog") -> list[Path]:
        wording = wording_of(catalog, lang)
        with numbered(catalog) as numbers:
            images = card_images(wording, numbers, imaging, printing, _PROGRESS)
            return _write_into(output, images, catalog, "png")

    run_export(paths, job, watch=watch)


@app.command(epilog="Example: abdsl export tts my_pack -o tabletop")
def tts(
    output: Output,
    paths: Paths = None,
    url: Annotated[
        str | None,
        typer.Option(
            "--url", metavar="URL", help="Where you will put the images. Default: they stay in OUT."
        ),
    ] = None,
    players: Annotated[
        int | None,
        typer.Option(metavar="N", help="Seats at the table. Default: as many as the rules allow."),
    ] = None,
    cards_only: Annotated[
        bool, typer.Option("--cards-only", help="Just the named packs' decks, and no table.")
    ] = False,
    size: SizeOption = "poker",
    only: OnlyOption = None,
    fonts: FontsOption = None,
    lang: LangOption = "en",
    watch: WatchOption = False,
) -> None:
    """A folder for Tabletop Simulator: a table that is set for a game, and the decks alone."""
    from abdsl.export.tabletop.saves import Tabletop, tabletop_files

    wanted = Tabletop(size_of(size), url or output.resolve().as_uri(), cards_only, players)
    printing = printing_of(fonts, False, only)
    check_folder(output)

    def job(catalog: "Catalog") -> list[Path]:
        wording = wording_of(catalog, lang)
        with numbered(catalog) as numbers:
            files = tabletop_files(wording, numbers, wanted, printing, _PROGRESS)
            return _write_into(output, files.items(), catalog, "tts")

    run_export(paths, job, watch=watch)


def _write_into(
    folder: Path, files: Iterable[tuple[str, bytes]], catalog: "Catalog", export: str
) -> list[Path]:
    from abdsl.packs.outputs import write_folder

    written = write_folder(folder, files, catalog.sources, export)
    if not written:
        say(_NO_CARDS, log=True)
    return written
