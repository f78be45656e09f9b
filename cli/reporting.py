"""The command `report`."""

from pathlib import Path
from typing import Annotated

import typer

from . import system
from .shared import CONTENT_AT_FAULT, Format, FormatOption, say, say_json

app = typer.Typer()


@app.command(epilog="Example: abdsl report playtests --html report.html")
def report(
    records: Annotated[
        list[Path],
        typer.Argument(metavar="RECORDS...", help="Saved games, or folders that hold them."),
    ],
    html: Annotated[
        Path | None,
        typer.Option("--html", metavar="FILE", help="Also write the report as one web page."),
    ] = None,
    form: FormatOption = Format.TEXT,
) -> int:
    """Sum up playtesters' games: times, scores, choices, undos and notes."""
    from abdsl.diagnostics.model import UsageError
    from abdsl.packs.outputs import check_output, write_file
    from abdsl.playtest.reports import figures, gathering, text
    from abdsl.records.record_file import looks_like_record

    files = gathering.record_files(records)
    if html is not None:
        check_output(html, None)
        if html.is_file() and looks_like_record(html):
            raise UsageError(f"`{html}` is a game record; name another file")
    found = figures.report(gathering.gather(files), system.quoted)
    if html is not None:
        from abdsl.playtest.reports.page import as_html

        write_file(html, as_html(found), None)
    if form == Format.JSON:
        say_json(found)
    else:
        say(text.as_text(found))
    if html is not None:
        say(f"wrote {html}", log=True)
    return 0 if found["games"] else CONTENT_AT_FAULT
