"""The `export` group: the book, the kit and the forms for screens. Cards are in `export_cards`."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from abdsl.diagnostics.model import UsageError

from . import export_cards
from .export_shared import (
    FontsOption,
    LangOption,
    Output,
    Paper,
    PaperOption,
    WatchOption,
    check_folder,
    numbers_of,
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
    SizeOption,
    layout_of,
)
from .running import progress
from .shared import Paths, say

if TYPE_CHECKING:
    from abdsl.packs.catalog import Catalog
    from abdsl.wording import Wording

app = typer.Typer()
export = typer.Typer(
    help="Print a pack, or write it in another form.",
    epilog="Example: abdsl export kit my_pack -o my_kit",
)
app.add_typer(export, name="export")
export.add_typer(export_cards.app)

_GRAPH_FORMS = ("svg", "pdf", "png", "dot")


@export.command(epilog="Example: abdsl export kit my_pack -o my_kit --paper letter")
def kit(
    output: Output,
    paths: Paths = None,
    paper: PaperOption = Paper.A4,
    size: SizeOption = "poker",
    backs: BacksOption = Backs.NONE,
    offset: OffsetOption = "0,0",
    bleed: BleedOption = 0,
    margin: MarginOption = 5,
    low_ink: LowInkOption = False,
    fonts: FontsOption = None,
    lang: LangOption = "en",
    watch: WatchOption = False,
) -> None:
    """A folder with all that a table needs.

    Cards, villager tiles, tokens, the pack's rules and its book; for base, boards and a summary.
    """
    from abdsl.export.cards.faces import Printing
    from abdsl.export.cards.sheets import card_sheets
    from abdsl.export.kit.contents import kit_files, write_kit
    from abdsl.export.press import Press
    from abdsl.export.printed import Pages

    layout = layout_of(paper, size, bleed, margin, backs, offset)
    printing, bar = Printing(fonts or (), low_ink), partial(progress, "Drawing cards")
    check_folder(output)

    def job(catalog: "Catalog") -> list[Path]:
        wording, numbers = wording_of(catalog, lang), numbers_of(catalog)
        cards = card_sheets(wording, numbers, layout, printing, bar).pdf
        with Press(wording.catalog, printing.fonts, wording.lang) as press:
            files = kit_files(Pages(press, wording, paper, low_ink), numbers, cards)
        return write_kit(output, files)

    run_export(paths, job, watch=watch)


@export.command(epilog="Example: abdsl export book my_pack -o book.pdf")
def book(
    output: Output,
    paths: Paths = None,
    paper: PaperOption = Paper.A4,
    low_ink: LowInkOption = False,
    fonts: FontsOption = None,
    lang: LangOption = "en",
    watch: WatchOption = False,
) -> None:
    """The book of encounters, as a PDF."""
    from abdsl.export.press import Press
    from abdsl.export.printed import Pages
    from abdsl.export.stories.book import book_pdf

    def make(wording: "Wording") -> bytes:
        _note_if_no_book(wording.catalog)
        with Press(wording.catalog, fonts or (), wording.lang) as press:
            return book_pdf(Pages(press, wording, paper, low_ink), numbers_of(wording.catalog))

    _export_file(paths, output, make, lang, watch)


@export.command(epilog="Example: abdsl export reader base my_pack -o reader.html")
def reader(
    output: Output, paths: Paths = None, lang: LangOption = "en", watch: WatchOption = False
) -> None:
    """The book as one offline page for a phone.

    It hides each reward until the roll is entered. Name every pack that is on the table.
    """
    from abdsl.export.stories.reader import reader_html

    def make(wording: "Wording") -> str:
        _note_if_no_book(wording.catalog)
        return reader_html(wording, numbers_of(wording.catalog))

    _export_file(paths, output, make, lang, watch)


@export.command(epilog="Example: abdsl export json my_pack -o my_pack.json")
def json(
    output: Output,
    paths: Paths = None,
    schema: Annotated[
        bool, typer.Option("--schema", help="Write the JSON Schema of this export instead.")
    ] = False,
    lang: LangOption = "en",
    watch: WatchOption = False,
) -> None:
    """Cards, caves, paragraphs and rules as JSON, for other programs."""
    from abdsl.export.data import packs_json, schema_text
    from abdsl.files import write_whole

    if schema:
        write_whole(output, schema_text())
        say(f"wrote {output}", log=True)
    else:
        _export_file(paths, output, lambda w: packs_json(w, numbers_of(w.catalog)), lang, watch)


@export.command(epilog="Example: abdsl export csv my_pack -o cards.csv")
def csv(
    output: Output, paths: Paths = None, lang: LangOption = "en", watch: WatchOption = False
) -> None:
    """Buildings and villagers as a spreadsheet.

    `abdsl import` reads it back.
    """
    from abdsl.export.spreadsheet import cards_csv

    _export_file(paths, output, lambda wording: cards_csv(wording.catalog), lang, watch)


@export.command(epilog="Example: abdsl export graph my_pack -o story.svg")
def graph(
    output: Output,
    paths: Paths = None,
    fonts: FontsOption = None,
    lang: LangOption = "en",
    watch: WatchOption = False,
) -> None:
    """A picture of the story's paths.

    The ending of OUT picks the form: .svg, .pdf, .png or .dot.
    """
    from abdsl.export.stories.graph import graph as draw

    form = output.suffix.lower().removeprefix(".") or "svg"
    if form not in _GRAPH_FORMS:
        raise UsageError(f"a graph cannot be a `.{form}` file; use .svg, .pdf, .png or .dot")
    _export_file(
        paths, output, lambda w: draw(w, numbers_of(w.catalog), form, fonts or ()), lang, watch
    )


def _note_if_no_book(catalog: "Catalog") -> None:
    from abdsl.export.stories.book import has_book

    if not has_book(catalog):
        say("note: there is no paragraph in the packs that were named", log=True)


def _export_file(
    paths: list[str] | None,
    output: Path,
    make: Callable[["Wording"], str | bytes],
    lang: str,
    watch: bool,
) -> None:
    from abdsl.files import write_whole

    def job(catalog: "Catalog") -> list[Path]:
        write_whole(output, make(wording_of(catalog, lang)))
        return [output]

    run_export(paths, job, watch=watch)
