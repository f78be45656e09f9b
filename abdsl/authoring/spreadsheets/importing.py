"""Importing a sheet of cards: read it, check the cards where they will live, and format them."""

from collections import Counter
from dataclasses import dataclass
from pathlib import Path

from abdsl.authoring.spreadsheets.reading import Sheet, place_in, read_cards, told_of_cells
from abdsl.checks.validation import validate_sources
from abdsl.diagnostics import limits
from abdsl.diagnostics.codes import Code
from abdsl.diagnostics.model import ContentError, Diagnostic, Span, fault, has_errors, in_order
from abdsl.packs.assemble import build_catalog
from abdsl.packs.discovery import read_sources
from abdsl.packs.disk import real, shown
from abdsl.syntax.formatter import format_source


@dataclass(frozen=True)
class Imported:
    """The source made from a sheet, how many cards of each kind it has, and any warnings."""

    text: str
    counts: dict[str, int]
    warnings: tuple[Diagnostic, ...]


def import_sheet(sheet: Sheet, output: Path) -> Imported:
    """The cards of a sheet, as source to be saved at `output`. Nothing is written.

    Raises `ContentError` with every bad cell.
    """
    target = real(output)
    report: list[Diagnostic] = []
    rest_of_pack, _ = build_catalog(read_sources([output], {target: ""}))
    cards, decks = read_cards(sheet, place_in(rest_of_pack, {}), report)
    lines = [*decks, *(line for card in cards for line in card.source())]
    text = "".join(line.text + "\n" for line in lines)
    sources = read_sources([output], {target: text})
    ours = {file for file in sources.texts() if real(Path(file)) == target}
    found = validate_sources(sources).diagnostics
    report += told_of_cells(found, lambda span: lines[span.line - 1] if span.file in ours else None)
    if has_errors(report):
        raise ContentError(in_order(report))
    text = format_source(text, shown(output))
    if len(text.encode()) > limits.FILE_BYTES:
        message = f"these cards are past the limit of {limits.FILE_BYTES // limits.MIB} MiB a file"
        raise fault(Code.LIMIT, message, Span.start_of(shown(sheet.path)), "split the sheet in two")
    return Imported(text, dict(Counter(card.kind for card in cards)), in_order(report))
