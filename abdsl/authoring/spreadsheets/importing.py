"""Importing a sheet of cards: read it, check the cards where they will live, and format them."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from abdsl.authoring.spreadsheets.cards import SourceLine, card_lines
from abdsl.authoring.spreadsheets.table import read_rows
from abdsl.checks.validation import validate_sources
from abdsl.diagnostics import limits
from abdsl.diagnostics.codes import Code
from abdsl.diagnostics.model import ContentError, Diagnostic, Span, fault, has_errors, in_order
from abdsl.packs.discovery import read_sources
from abdsl.packs.disk import real, shown
from abdsl.syntax.formatter import format_source
from abdsl.syntax.parser import parse


@dataclass(frozen=True)
class Imported:
    """The source made from a sheet, how many cards of each kind it has, and any warnings."""

    text: str
    counts: dict[str, int]
    warnings: tuple[Diagnostic, ...]


def import_sheet(path: Path, output: Path, sheet: str | None = None) -> Imported:
    """The cards in the file `path`, as source to be saved at `output`. Nothing is written.

    Raises `ContentError` with every bad cell.
    """
    file = shown(path)
    report: list[Diagnostic] = []
    rows = read_rows(_read(path), file, sheet, report)
    if not rows and not has_errors(report):
        raise fault(Code.SHEET, "there are no cards below the header", Span.start_of(file))
    lines = list(card_lines(rows, report))
    text = "".join(line.text + "\n" for line in lines)
    report.extend(_faults_in_place(text, lines, output))
    if has_errors(report):
        raise ContentError(in_order(report))
    text = format_source(text, shown(output))
    if len(text.encode()) > limits.FILE_BYTES:
        message = f"these cards are past the limit of {limits.FILE_BYTES // limits.MIB} MiB a file"
        raise fault(Code.LIMIT, message, Span.start_of(file), "split the sheet in two")
    counts = Counter(each.kind for each in parse(text, shown(output)).declarations)
    return Imported(text, dict(counts), in_order(report))


def _read(path: Path) -> bytes:
    with path.open("rb") as stream:
        data = stream.read(limits.PACK_BYTES + 1)
    if len(data) > limits.PACK_BYTES:
        message = f"this is past the limit of {limits.PACK_BYTES // limits.MIB} MiB for a sheet"
        raise fault(Code.LIMIT, message, Span.start_of(shown(path)))
    return data


def _faults_in_place(text: str, lines: list[SourceLine], output: Path) -> Iterator[Diagnostic]:
    """The errors that `text` would have at `output`, each told of its cell.

    One that another file of the pack could mend, such as a good still to be declared, only warns.
    """
    target = real(output)
    sources = read_sources([output], {target: text})
    ours = {file for file in sources.texts() if real(Path(file)) == target}
    for error in validate_sources(sources).diagnostics:
        spans = [error.span, *(label.span for label in error.labels)]
        places = [lines[span.line - 1] for span in spans if span.file in ours]
        cells = [place.cell for place in places]
        if error.severity != "error" or not cells:
            continue
        elsewhere = [span for span in spans if span.file not in ours]
        others = [*map(str, elsewhere), *(f"row {cell.span.line}" for cell in cells[1:])]
        message = error.message + (f" (see {others[0]})" if others else "")
        if elsewhere or error.code in (Code.UNKNOWN_NAME, Code.ART):
            help = error.help or "declare it in the pack, or mend the cell"
            yield cells[0].fault(message, help, Code.CELL_NEEDS_PACK)
        elif error.code == Code.MISSING_COST:
            yield places[0].row.get("cost", cells[0]).fault(message, "fill in the column `cost`")
        else:
            yield cells[0].fault(message, error.help)
