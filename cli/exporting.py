"""The `export` group: the book, the kit and the forms for screens. Cards are in `export_cards`."""

from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from abdsl.diagnostics.model import UsageError

from . import export_cards, export_sheets, export_web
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
    layout_of,
    paper_of,
    printing_of,
)
from .running import progress
from .shared import Paths, say

if TYPE_CHECKING:
    from abdsl.export.stories.numbering import Numbers
    from abdsl.packs.catalog import Catalog
    from abdsl.wording import Wording

app = typer.Typer()
export = typer.Typer(
    help="Print a pack, or write it in another form.",
    epilog="Example: abdsl export kit my_pack -o my_kit",
)
app.add_typer(export, name="export")
export.add_typer(export_cards.app)
export.add_typer(export_sheets.app)
export.add_typer(export_web.app)

_GRAPH_FORMS = ("svg", "pdf", "png", "dot")


@export.command(epilog="Example: abdsl export kit my_pack -o my_kit --paper letter")
def kit(
    output: Output,
    paths: Paths = None,
    paper: PaperOption = "a4",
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

    A rulebook, cards, villager tiles, tokens and the book; for base, boards and a summary.
    """
    from abdsl.export.cards.sheets import card_sheets
    from abdsl.export.kit.contents import kit_files
    from abdsl.export.press import Press
    from abdsl.export.printed import Pages
    from abdsl.packs.outputs import check_output, write_folder

    layout = layout_of(paper, size, bleed, margin, backs, offset)
    printing, bar = printing_of(fonts, low_ink), partial(progress, "Drawing cards")
    check_folder(output)

    def job(catalog: "Catalog") -> list[Path]:
        check_output(output, catalog.sources)
        wording = wording_of(catalog, lang)
        with numbered(catalog) as numbers:
            cards = card_sheets(wording, numbers, layout, printing, bar).pdf
            wording = wording.for_print()
            with Press(wording.catalog, printing.fonts, wording.lang) as press:
                files = kit_files(Pages(press, wording, layout.paper, low_ink), numbers, cards)
            return write_folder(output, files.items(), catalog.sources, "kit", prune=True)

    run_export(paths, job, watch=watch)


@export.command(epilog="Example: abdsl export book my_pack -o book.pdf")
def book(
    output: Output,
    paths: Paths = None,
    paper: PaperOption = "a4",
    low_ink: LowInkOption = False,
    fonts: FontsOption = None,
    lang: LangOption = "en",
    watch: WatchOption = False,
) -> None:
    """The book of encounters, as a PDF."""
    from abdsl.export.press import Press
    from abdsl.export.printed import Pages
    from abdsl.export.stories.book import book_pdf

    sheet = paper_of(paper)

    def make(wording: "Wording", numbers: "Numbers") -> bytes:
        _note_if_no_book(wording.catalog)
        wording = wording.for_print()
        with Press(wording.catalog, fonts or (), wording.lang) as press:
            return book_pdf(Pages(press, wording, sheet, low_ink), numbers)

    _export_file(paths, output, make, lang, watch)


@export.command(epilog="Example: abdsl export reader base my_pack -o reader.html")
def reader(
    output: Output, paths: Paths = None, lang: LangOption = "en", watch: WatchOption = False
) -> None:
    """The book as one offline page for a phone.

    It hides each reward until the roll is entered. Name every pack that is on the table.
    """
    from abdsl.export.stories.reader import reader_html

    def make(wording: "Wording", numbers: "Numbers") -> str:
        _note_if_no_book(wording.catalog)
        return reader_html(wording, numbers)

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
    from abdsl.packs.outputs import write_file

    if schema:
        write_file(output, schema_text(), None)
        say(f"wrote {output}", log=True)
    else:
        _export_file(paths, output, packs_json, lang, watch)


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
    _export_file(paths, output, partial(draw, form=form, fonts=fonts or ()), lang, watch)


def _note_if_no_book(catalog: "Catalog") -> None:
    from abdsl.export.stories.book import has_book

    if not has_book(catalog):
        say("note: there is no paragraph in the packs that were named", log=True)


def _export_file(
    paths: list[str] | None,
    output: Path,
    make: Callable[["Wording", "Numbers"], str | bytes],
    lang: str,
    watch: bool,
) -> None:
    from abdsl.packs.outputs import check_output, write_file

    def job(catalog: "Catalog") -> list[Path]:
        check_output(output, catalog.sources)
        wording = wording_of(catalog, lang)
        with numbered(catalog) as numbers:
            write_file(output, make(wording, numbers), catalog.sources)
        return [output]

    run_export(paths, job, watch=watch)
