"""From a file to its cards, and from the faults of their source back to its cells."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

from abdsl.authoring.spreadsheets.cards import (
    CardReader,
    Known,
    Place,
    SheetCard,
    SourceLine,
    kind_named,
    kinds_help,
)
from abdsl.authoring.spreadsheets.table import Row, Table, read_tables
from abdsl.diagnostics import limits
from abdsl.diagnostics.codes import Code
from abdsl.diagnostics.model import Diagnostic, Span, UsageError, fault, has_errors
from abdsl.i18n.markup import has_markup
from abdsl.packs.catalog import Catalog
from abdsl.packs.disk import shown
from abdsl.syntax.vocabulary import fold


@dataclass(frozen=True)
class Sheet:
    """A file of cards, and how to read it."""

    path: Path
    tabs: Sequence[str] = ()
    """The sheets of a workbook to read. With none, all that hold cards are read."""
    kind: str | None = None
    """The kind of the cards whose rows name none."""


def place_in(catalog: Catalog, cards: Mapping[str, Known]) -> Place:
    """What a sheet must know of the named pack."""
    pack = catalog.sources.named[0]
    decks = [deck for deck in catalog.decks.values() if deck.pack in catalog.sources.scope(pack)]
    by_title = {fold(deck.title): deck.id for deck in decks}
    return Place(has_markup(catalog, pack), by_title | {each.id: each.id for each in decks}, cards)


def read_cards(
    sheet: Sheet, place: Place, report: list[Diagnostic]
) -> tuple[list[SheetCard], list[SourceLine]]:
    """The cards of a sheet, and a declaration for each deck of theirs that the pack lacks."""
    file = shown(sheet.path)
    kind = None if sheet.kind is None else kind_named(sheet.kind)
    if sheet.kind is not None and kind is None:
        raise UsageError(f"`{sheet.kind}` is not a kind of card; {kinds_help(sheet.kind)}")
    tables = read_tables(_read(sheet.path), file, sheet.tabs, by_id=bool(place.cards))
    rows: list[tuple[Row, str | None]] = []
    for table, usual in _with_kinds(tables, kind, bool(place.cards), file, report):
        report.extend(table.heading_faults())
        rows += [(row, usual) for row in table.rows(report)]
    if not rows and not has_errors(report):
        raise fault(Code.SHEET, "there are no cards below the header", Span.start_of(file))
    reader = CardReader(place, (row for row, _ in rows), report)
    cards = [card for row, usual in rows if (card := reader.card(row, usual))]
    report.extend(_repeated_in_other_sheets(cards))
    return cards, list(reader.new_decks.values())


def _read(path: Path) -> bytes:
    with path.open("rb") as stream:
        data = stream.read(limits.PACK_BYTES + 1)
    if len(data) > limits.PACK_BYTES:
        message = f"this is past the limit of {limits.PACK_BYTES // limits.MIB} MiB for a sheet"
        raise fault(Code.LIMIT, message, Span.start_of(shown(path)))
    return data


def _with_kinds(
    tables: list[Table], kind: str | None, is_update: bool, file: str, report: list[Diagnostic]
) -> Iterator[tuple[Table, str | None]]:
    """The tables to read, each with the kind of its rows that name none."""
    usual = {table: kind_named(table.grid.name) or kind for table in tables}
    telling = {"kind", "deck", *(["id"] if is_update else [])}
    clear = [table for table in tables if usual[table] or telling & table.columns.keys()]
    help = (
        "add `--kind house`, or `outpost` or `villager`, if all its cards are of one kind; "
        "otherwise give it a column `kind` that says this for each card"
    )
    for table in tables:
        where = Span.start_of(file, table.top + 1)
        if table in clear or (is_update and not clear):
            yield table, usual[table]
        elif not clear:
            raise fault(Code.SHEET, "there is no column headed `kind`", where, help)
        else:
            message = f"the sheet `{table.grid.name}` has no column headed `kind`, and is left out"
            report.append(Diagnostic(Code.UNKNOWN_COLUMN, message, where, help))


def _repeated_in_other_sheets(cards: Iterable[SheetCard]) -> Iterator[Diagnostic]:
    """A workbook often keeps an old version of its cards in another sheet."""
    firsts: dict[tuple[str, str], SheetCard] = {}
    for card in cards:
        first = firsts.setdefault((card.kind, fold(card.title)), card).named_in
        if first.sheet != card.named_in.sheet:
            message = f"`{card.title}` is in {first.row_name} too"
            yield card.named_in.fault(message, "choose the sheets to read with --sheet")


def told_of_cells(
    diagnostics: Iterable[Diagnostic], line_at: Callable[[Span], SourceLine | None]
) -> Iterator[Diagnostic]:
    """The errors in source that came from a sheet, each told of its cell.

    One that another file of the pack could mend, such as a good still to be declared, only warns.
    """
    for error in diagnostics:
        spans = [error.span, *(label.span for label in error.labels)]
        places = [line for span in spans if (line := line_at(span))]
        cells = [place.cell for place in places]
        if error.severity != "error" or not cells:
            continue
        elsewhere = [span for span in spans if not line_at(span)]
        others = [*map(str, elsewhere), *(cell.row_name for cell in cells[1:])]
        message = error.message + (f" (see {others[0]})" if others else "")
        if elsewhere or error.code in (Code.UNKNOWN_NAME, Code.ART):
            help = error.help or "declare it in the pack, or mend the cell"
            yield cells[0].fault(message, help, Code.CELL_NEEDS_PACK)
        elif error.code == Code.MISSING_COST:
            yield places[0].row.get("cost", cells[0]).fault(message, "fill in the column `cost`")
        else:
            yield cells[0].fault(message, error.help)
