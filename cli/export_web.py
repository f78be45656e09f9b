"""The command `export web`."""

from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

import typer

from .export_shared import (
    FontsOption,
    LangOption,
    Output,
    WatchOption,
    run_export,
    warn,
    wording_of,
)
from .print_options import printing_of
from .running import progress
from .shared import Paths, RuntimeOption, say

if TYPE_CHECKING:
    from abdsl.packs.catalog import Catalog

app = typer.Typer()


@app.command(epilog="Example: abdsl export web my_pack -o play.html")
def web(
    output: Output,
    paths: Paths = None,
    runtime_folder: RuntimeOption = None,
    fonts: FontsOption = None,
    lang: LangOption = "en",
    watch: WatchOption = False,
) -> None:
    """One file that plays the packs in a browser.

    Send it to a playtester. It needs no network, and nothing to be installed.
    """
    from abdsl.downloads.runtime import runtime
    from abdsl.export.web.document import table_html
    from abdsl.export.web.pictures import card_pictures
    from abdsl.packs.outputs import check_output, write_file

    printing, bar = printing_of(fonts, low_ink=False), partial(progress, "Drawing cards")

    def job(catalog: "Catalog") -> list[Path]:
        check_output(output, catalog.sources)
        wording = wording_of(catalog, lang)
        python = runtime("python", runtime_folder, partial(say, log=True))
        cards = card_pictures(wording, printing, bar)
        if cards.faults:
            warn(cards.faults, catalog)
            say("note: the page shows a card that cannot be printed as plain text", log=True)
        write_file(output, table_html(wording, cards, python["pyodide"]), catalog.sources)
        return [output]

    run_export(paths, job, watch=watch)
