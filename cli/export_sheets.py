"""The exports for spreadsheets: `csv` and `xlsx`."""

from pathlib import Path
from typing import TYPE_CHECKING

import typer

from .export_shared import LangOption, Output, WatchOption, run_export, wording_of
from .shared import Paths

if TYPE_CHECKING:
    from abdsl.packs.catalog import Catalog

app = typer.Typer()


@app.command(epilog="Example: abdsl export csv my_pack -o cards.csv")
def csv(
    output: Output, paths: Paths = None, lang: LangOption = "en", watch: WatchOption = False
) -> None:
    """The cards as a CSV file.

    `abdsl import` reads it back.
    """
    _export(paths, output, lang, watch, as_workbook=output.suffix.lower() == ".xlsx")


@app.command(epilog="Example: abdsl export xlsx my_pack -o cards.xlsx")
def xlsx(
    output: Output, paths: Paths = None, lang: LangOption = "en", watch: WatchOption = False
) -> None:
    """The cards as an Excel workbook.

    `abdsl import` reads it back.
    """
    _export(paths, output, lang, watch, as_workbook=True)


def _export(
    paths: list[str] | None, output: Path, lang: str, watch: bool, as_workbook: bool
) -> None:
    from abdsl.export.spreadsheet import cards_csv, cards_xlsx
    from abdsl.packs.outputs import write_file

    def job(catalog: "Catalog") -> list[Path]:
        translated = wording_of(catalog, lang).catalog
        content = cards_xlsx(translated) if as_workbook else cards_csv(translated)
        write_file(output, content, catalog.sources)
        return [output]

    run_export(paths, job, watch=watch)
