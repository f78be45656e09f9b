"""The command `import`."""

import os
import time
from collections.abc import Callable
from dataclasses import asdict
from itertools import count
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from abdsl.diagnostics.model import AbdslError, ContentError, UsageError
from abdsl.diagnostics.render import as_json, one_line
from abdsl.diagnostics.suggest import counted

from .shared import Format, FormatOption, say, say_diagnostics, say_json

if TYPE_CHECKING:
    from abdsl.authoring.spreadsheets.reading import Sheet
    from abdsl.authoring.spreadsheets.updating import Update

app = typer.Typer()

_SECONDS_BETWEEN_LOOKS = 0.25


@app.command("import", epilog="Example: abdsl import cards.xlsx -o my_pack --update")
def import_(
    file: Annotated[
        Path, typer.Argument(help="A CSV, TSV, xlsx or ods file with a card in each row.")
    ],
    output: Annotated[
        Path,
        typer.Option("-o", "--output", help="The .abd file to write, or with --update its pack."),
    ],
    sheets: Annotated[
        list[str] | None,
        typer.Option("--sheet", metavar="NAME", help="Read only this sheet. May be repeated."),
    ] = None,
    kind: Annotated[
        str | None,
        typer.Option("--kind", metavar="KIND", help="For rows that name no kind, such as house."),
    ] = None,
    update: Annotated[
        bool, typer.Option("--update", help="Merge the cards into the source that is there.")
    ] = False,
    delete_missing: Annotated[
        bool,
        typer.Option("--delete-missing", help="With --update: delete cards that have no row."),
    ] = False,
    dry_run: Annotated[
        bool, typer.Option("--dry-run", help="With --update: list the changes and write nothing.")
    ] = False,
    watch: Annotated[
        bool, typer.Option("--watch", help="Update again on each save of the sheet, until Ctrl+C.")
    ] = False,
    force: Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")] = False,
    form: FormatOption = Format.TEXT,
) -> None:
    """Turn a spreadsheet of cards into source, or merge it into the source that you have."""
    from abdsl.authoring.spreadsheets.reading import Sheet
    from abdsl.authoring.spreadsheets.updating import update_from
    from abdsl.packs.disk import SUFFIX

    sheet, update = Sheet(file, sheets or (), kind), update or watch
    if update and force:
        raise UsageError("--force replaces a whole file, and an update merges; choose one")
    if (delete_missing or dry_run) and not update:
        raise UsageError("--delete-missing and --dry-run go with --update")
    if watch and form == Format.JSON:
        raise UsageError("--watch has no end, so it cannot give one JSON document")
    if not (update if output.is_dir() else output.suffix.lower() == SUFFIX):
        raise UsageError(f"`{output}` is not the name of a `{SUFFIX}` file, such as cards{SUFFIX}")

    def merge() -> None:
        merged = update_from(sheet, output, delete_missing)
        if not dry_run:
            merged.save()
        _say_update(merged, form, dry_run)

    if watch:
        _keep_following(file, merge)
    elif update:
        merge()
    else:
        _import_anew(sheet, output, force, form)


def _import_anew(sheet: "Sheet", output: Path, force: bool, form: Format) -> None:
    from abdsl.authoring.spreadsheets.importing import import_sheet
    from abdsl.files import write_whole

    if os.path.lexists(output) and not force:
        raise UsageError(
            f"`{output}` exists already; add --update to merge into it, or --force to replace it"
        )
    imported = import_sheet(sheet, output)
    if output.is_file() and (old := output.read_bytes()) not in (b"", imported.text.encode()):
        names = (Path(f"{output}.bak{number or ''}") for number in count())
        write_whole(copy := next(each for each in names if not os.path.lexists(each)), old)
        say(f"note: what `{output}` held is now in `{copy}`; --update merges instead", log=True)
    write_whole(output, imported.text)
    if form == Format.JSON:
        warnings = [as_json(each) for each in imported.warnings]
        say_json({"file": str(output), "counts": imported.counts, "diagnostics": warnings})
        return
    say_diagnostics(imported.warnings, {}, form)
    say(f"wrote {output} with {counted(sum(imported.counts.values()), 'card')}")


def _say_update(update: "Update", form: Format, dry_run: bool) -> None:
    if form == Format.JSON:
        changes = [asdict(each) for each in update.changes]
        warnings = [as_json(each) for each in update.warnings]
        files = list(update.texts)
        say_json({"files": files, "changes": changes, "kept": update.kept, "diagnostics": warnings})
        return
    say_diagnostics(update.warnings, {}, form)
    heading = None
    for change in update.changes:
        if heading != (heading := f"{change.how} {change.card} in {one_line(change.file)}"):
            say(heading)
        for sign, lines in (("-", change.old), ("+", change.new)):
            for line in lines:
                say(f"  {sign} {line}")
    if update.kept:
        say(f"not in the sheet, and kept: {', '.join(update.kept)} (--delete-missing deletes them)")
    cards = counted(len({change.card for change in update.changes}), "card")
    say(f"{cards} {'would be ' * dry_run}updated" if update.changes else "nothing has changed")


def _keep_following(file: Path, merge: Callable[[], None]) -> None:
    """Merge now, and again whenever the file has changed and has stopped changing."""

    def stamp() -> tuple[int, int] | None:
        try:
            status = file.stat()
        except OSError:  # a spreadsheet saves by renaming, so the file is gone for a moment
            return None
        return status.st_mtime_ns, status.st_size

    file.stat()
    merged, seen = None, stamp()
    try:
        while True:
            if seen not in (None, merged) and stamp() == seen:
                merged = seen
                try:
                    merge()
                except ContentError as error:
                    say_diagnostics(error.diagnostics, error.texts, Format.TEXT)
                except (AbdslError, OSError) as error:
                    say(f"error: {error}", log=True)
                say(f"{time.strftime('%H:%M:%S')} watching {file}; Ctrl+C stops", log=True)
            seen = stamp()
            time.sleep(_SECONDS_BETWEEN_LOOKS)
    except KeyboardInterrupt:
        say("stopped watching", log=True)
