"""Finding the table of cards in a sheet: its header, its columns and its rows."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from abdsl.authoring.spreadsheets.files import is_workbook, text_grids, workbook_grids
from abdsl.authoring.spreadsheets.grid import Grid
from abdsl.diagnostics.codes import Code
from abdsl.diagnostics.model import Diagnostic, Span, UsageError, fault
from abdsl.diagnostics.suggest import closest, listed
from abdsl.export.spreadsheet import COLUMNS
from abdsl.syntax.vocabulary import fold

_OTHER_NAMES = {
    **dict.fromkeys(("type", "card type"), "kind"),
    **dict.fromkeys(("name", "card name", "card title"), "title"),
    **dict.fromkeys(("costs", "price"), "cost"),
    **dict.fromkeys(("vp", "victory points"), "points"),
    **dict.fromkeys(("qty", "quantity", "count", "number of copies"), "copies"),
    **dict.fromkeys(("image", "picture", "artwork", "illustration", "image file"), "art"),
    **dict.fromkeys(("card text", "rules", "rules text", "rule text"), "text"),
    **dict.fromkeys(("requires", "requirement", "requirements"), "needs"),
    "reminders": "reminder",
    "card id": "id",
    **dict.fromkeys(("ability", "effect", "effects"), "abilities"),
    **dict.fromkeys(("flavor", "flavor text", "flavour text"), "flavour"),
    **{column[:-1]: column for column in ("beds", "points", "tags", "skills", "lanterns")},
}
_SUMS = ("total", "totals", "grand total", "sum", "average")
_DESCRIPTION = ("description", "desc")
"""It is the flavour, or beside a column of flavour the text."""
# `export csv` puts an apostrophe before text that a spreadsheet would run as a formula.
_GUARD = re.compile(r"\A'(?='*[=+\-@\t\r\n])")
_PADDING = re.compile(r"\A[\u200b\ufeff]+|[\u200b\ufeff]+\Z")


@dataclass(frozen=True)
class Cell:
    """One cell. The line and column of its span are its row and column, from 1."""

    heading: str
    text: str
    span: Span
    sheet: str = ""
    """The name of its sheet, if several were read."""

    @property
    def row_name(self) -> str:
        """Its row, as a designer would look for it."""
        return f"sheet `{self.sheet}`, " * bool(self.sheet) + f"row {self.span.line}"

    def fault(self, message: str, help: str | None = None, code: Code = Code.CELL) -> Diagnostic:
        """A diagnostic that names this cell as a designer would look for it."""
        column = _letters(self.span.column) + (f" (`{self.heading}`)" if self.heading else "")
        return Diagnostic(code, f"{self.row_name}, column {column}: {message}", self.span, help)


Row = dict[str, Cell]
"""The cells of one card, by column."""


def read_tables(data: bytes, file: str, sheets: Sequence[str], by_id: bool) -> list["Table"]:
    """The tables of cards in a file: in `sheets`, or in all. Raises `ContentError` if it has none.

    A table has a column of titles, or with `by_id` one of titles or of ids.
    """
    grids = workbook_grids(data, file) if is_workbook(data) else text_grids(data, file)
    grids = [_named(grids, sheet) for sheet in dict.fromkeys(sheets)] or grids
    is_one_of_many = is_workbook(data) and len(grids) > 1
    tables = [Table(grid, file, is_one_of_many) for grid in grids]
    best = max(tables, key=lambda table: len(table.columns), default=None)
    keys = {"title", "id"} if by_id else {"title"}
    candidates = tables if is_workbook(data) or best is None else [best]
    if found := [table for table in candidates if keys & table.columns.keys()]:
        return found
    where = Span.start_of(file, best.top + 1 if best else 1)
    help = f"one row names the columns, which can be {listed(COLUMNS, 'and')}"
    raise fault(Code.SHEET, "there is no column headed `title` or `name`", where, help)


def _named(grids: list[Grid], sheet: str) -> Grid:
    names = [f"`{grid.name}`" for grid in grids if grid.name]
    for grid in grids:
        if names and fold(grid.name) == fold(sheet):
            return grid
    found = f"this workbook has {listed(names, 'and')}" if names else "only workbooks have sheets"
    raise UsageError(f"there is no sheet `{sheet}`; {found}")


class Table:
    """A grid, read from the first row that names the most columns."""

    def __init__(self, grid: Grid, file: str, is_one_of_many: bool) -> None:
        self.grid = grid
        self._sheet = grid.name if is_one_of_many else ""
        self._file = file
        headers = ((at, _columns(row)) for at, row in enumerate(grid.rows))
        self.top, self.columns = max(headers, key=lambda pair: len(pair[1]), default=(0, {}))

    def _cell(self, row: int, column: int) -> Cell:
        cells, header = self.grid.rows[row], self.grid.rows[self.top]
        text = _GUARD.sub("", _PADDING.sub("", cells[column])) if column < len(cells) else ""
        heading = " ".join(header[column].split()) if column < len(header) else ""
        span = Span(self._file, row + 1, column + 1, row + 1, column + 2)
        return Cell(heading, text, span, self._sheet)

    def heading_faults(self) -> Iterator[Diagnostic]:
        """A report for each column that is not read."""
        below = self.grid.rows[self.top + 1 :]
        for at, heading in enumerate(map(_plain, self.grid.rows[self.top])):
            if at in self.columns.values():
                continue
            cell = self._cell(self.top, at)
            if heading in self.columns:
                first = _letters(self.columns[heading] + 1)
                yield cell.fault(f"column {first} has this heading too", code=Code.SHEET)
            elif heading:
                message = "this column is unknown, and is left out"
                yield cell.fault(message, self._advice(heading), Code.UNKNOWN_COLUMN)
            elif any(at < len(row) and row[at].strip() for row in below):
                message = "this column has no heading, and is left out"
                yield cell.fault(message, code=Code.UNKNOWN_COLUMN)

    def _advice(self, heading: str) -> str:
        if column := _OTHER_NAMES.get(heading):
            return f"`{column}` is already read from column {_letters(self.columns[column] + 1)}"
        near = closest(heading, COLUMNS)
        return f"did you mean `{near}`?" if near else f"the columns are {', '.join(COLUMNS)}"

    def rows(self, report: list[Diagnostic]) -> Iterator[Row]:
        """Its cards. A row with a spoilt cell is reported and left out."""
        width = len(self.grid.rows[self.top])
        for at, cells in enumerate(self.grid.rows[self.top + 1 :], self.top + 1):
            if not any(cell.strip() for cell in cells) or _columns(cells) == self.columns:
                continue  # empty, or the header again
            row = {name: self._cell(at, column) for name, column in self.columns.items()}
            if _is_a_sum(row):
                message = "this row looks like the sum of the others, and is left out"
                help = "if it is a card, give it a `kind` or an `id`"
                report.append(row["title"].fault(message, help, Code.UNKNOWN_COLUMN))
                continue
            faults = [
                row[name].fault(problem)
                for name, column in self.columns.items()
                if (problem := self.grid.problems.get((at, column)))
            ]
            beyond = [column for column in range(width, len(cells)) if cells[column].strip()]
            if beyond and not faults:
                help = (
                    "in a text file, a cell with a comma or semicolon in it goes in double quotes"
                )
                faults = [self._cell(at, beyond[0]).fault("this is past the last column", help)]
            report.extend(faults)
            if not faults and any(cell.text.strip() for cell in row.values()):
                yield row


def _is_a_sum(row: Row) -> bool:
    is_card = any(row[name].text for name in ("kind", "id") if name in row)
    return "title" in row and _plain(row["title"].text) in _SUMS and not is_card


def _columns(row: list[str]) -> dict[str, int]:
    """Where each column is, if `row` is a header. A column's own name wins over another one."""
    headings = list(enumerate(map(_plain, row)))[::-1]
    others = {_OTHER_NAMES[heading]: at for at, heading in headings if heading in _OTHER_NAMES}
    columns = others | {heading: at for at, heading in headings if heading in COLUMNS}
    for at in [at for at, heading in headings if heading in _DESCRIPTION][-1:]:
        columns.setdefault("text" if "flavour" in columns else "flavour", at)
    return columns


def _plain(heading: str) -> str:
    return " ".join(fold(heading).replace("_", " ").split()).strip(" :*#")


def _letters(column: int) -> str:
    """A column's name in a spreadsheet: A for 1, AA for 27."""
    before, last = divmod(column - 1, 26)
    return (_letters(before) if before else "") + chr(ord("A") + last)
