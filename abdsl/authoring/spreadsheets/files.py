"""Reading CSV, TSV and xlsx files, as spreadsheets really save them, into grids of text."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from abdsl.diagnostics import limits
from abdsl.diagnostics.codes import Code
from abdsl.diagnostics.model import ContentError, Span, fault
from abdsl.syntax.decode import decode, unix_lines

_DELIMITERS = ",;\t|"
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_ERROR_VALUE = re.compile(r"#(?:NULL!|DIV/0!|VALUE!|REF!|NAME\?|NUM!|N/A|SPILL!|ERROR!)")
_RESAVE = "save it again as .xlsx or as CSV"


@dataclass
class Grid:
    """The cells of one sheet, in the rows that a spreadsheet would show."""

    name: str = ""
    rows: list[list[str]] = field(default_factory=list)
    problems: dict[tuple[int, int], str] = field(default_factory=dict)
    """Why a cell has no value that can be trusted, by row and column from 0."""

    def add(self, text: str, problem: str | None = None) -> None:
        """Put a cell at the end of the last row."""
        if _ERROR_VALUE.fullmatch(text.strip()):
            problem = f"the spreadsheet shows the error {text.strip()} here"
        if problem:
            self.problems[len(self.rows) - 1, len(self.rows[-1])] = problem
        self.rows[-1].append(text)


def is_workbook(data: bytes) -> bool:
    """Whether the file is a workbook rather than text, whatever its name says."""
    return data.startswith((_ZIP, _OLD_EXCEL))


def text_grids(data: bytes, file: str) -> list[Grid]:
    """The text cut at each delimiter that it might use. Raises `ContentError`."""
    text = decode(data, file)
    return [_split(text, delimiter) for delimiter in _DELIMITERS if delimiter in text]


def _split(text: str, delimiter: str) -> Grid:
    # The csv module silently drops the quotes of `"Hello," she said`, and an unclosed quote
    # swallows the rows below. Here quotes count only where they wrap a whole cell.
    space, end = rf"[^\S\n{delimiter}]*+", rf"[{delimiter}\n]"
    cell = rf'(?:{space}"((?:[^"]++|"")*+)"{space}|([^{delimiter}\n]*+))({end})'
    grid = Grid(rows=[[]])
    for match in re.finditer(cell, text + "\n"):
        wrapped, bare, after = match.groups()
        if wrapped is not None:
            grid.add(wrapped.replace('""', '"'))
        else:
            unclosed = bare.lstrip().startswith('"') and bare.count('"') % 2
            grid.add(bare, "the quotation mark that opens this cell is never closed" * unclosed)
        if after == "\n":
            grid.rows.append([])
    return grid


def workbook_grids(data: bytes, file: str) -> list[Grid]:
    """The visible sheets of an xlsx file. Raises `ContentError`."""
    import openpyxl  # slow to import, and text files do without it

    where = Span.start_of(file)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > limits.PACK_BYTES:
                size = limits.PACK_BYTES // limits.MIB
                message = f"unpacked, this workbook is past the limit of {size} MiB"
                raise fault(Code.LIMIT, message, where, "save the sheet of cards as CSV")
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions
            values = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            typed = openpyxl.load_workbook(io.BytesIO(data))
            visible = [sheet for sheet in typed.worksheets if sheet.sheet_state == "visible"]
            return [_sheet_grid(values[sheet.title], sheet) for sheet in visible]
    except ContentError:
        raise
    except Exception as error:  # openpyxl has no one exception for a damaged file
        message = "this is not an .xlsx workbook, or it is damaged or has a password"
        raise fault(Code.SHEET, message, where, _RESAVE) from error


def _sheet_grid(values: Any, typed: Any) -> Grid:
    """`values` has the results of formulas; `typed` knows the formulas and the merged cells."""
    grid = Grid(typed.title)
    values.reset_dimensions()  # some programs state them wrongly
    for row in values.iter_rows():
        grid.rows.append([])
        for column, cell in enumerate(row, 1):
            unsaved = cell.value is None and cell.data_type == "n"
            if unsaved and typed.cell(len(grid.rows), column).data_type == "f":
                grid.add("=", "this formula has no saved result; open the file and save it again")
            elif cell.value is not None and cell.is_date:
                grid.add(str(cell.value), "the spreadsheet has turned this into a date or a time")
            else:
                grid.add(_as_text(cell.value))
    width = max(map(len, grid.rows), default=0)
    for cells in filter(None, grid.rows):
        cells.extend([""] * (width - len(cells)))
    for top, row, column in _merged_downwards(typed, len(grid.rows)):
        if grid.rows[top] and grid.rows[row] and column < width:
            grid.rows[row][column] = grid.rows[top][column]
    return grid


def _merged_downwards(sheet: Any, height: int) -> Iterator[tuple[int, int, int]]:
    """A cell merged over several rows holds for each of them: its top row, that row, its column."""
    for merged in sheet.merged_cells.ranges:
        for row in range(merged.min_row, min(merged.max_row, height)):
            yield merged.min_row - 1, row, merged.min_col - 1


def _as_text(value: object) -> str:
    if isinstance(value, float):
        return f"{value:.15g}"  # as a spreadsheet shows it: 3, not 3.0000000000000004
    return "" if value is None else unix_lines(str(value).replace("_x000D_", "\r"))
