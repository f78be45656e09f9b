"""Reading CSV, TSV, xlsx and ods files, as spreadsheets really save them, into grids of text."""

import io
import re
import warnings
import zipfile
from typing import Any

from abdsl.authoring.spreadsheets.grid import (
    NO_SAVED_RESULT,
    TURNED_INTO_A_DATE,
    Grid,
    shown_number,
)
from abdsl.authoring.spreadsheets.opendocument import CONTENT, opendocument_grids
from abdsl.diagnostics import limits
from abdsl.diagnostics.codes import Code
from abdsl.diagnostics.model import ContentError, Span, fault
from abdsl.syntax.decode import decode

_DELIMITERS = ",;\t|"
_ZIP, _OLD_EXCEL = b"PK\x03\x04", b"\xd0\xcf\x11\xe0"
_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")
_RESAVE = "save it again as .xlsx, .ods or CSV"


def is_workbook(data: bytes) -> bool:
    """Whether the file is a workbook rather than text, whatever its name says."""
    return data.startswith((_ZIP, _OLD_EXCEL))


def text_grids(data: bytes, file: str) -> list[Grid]:
    """The text cut at each delimiter that it might use. Raises `ContentError`."""
    text = decode(data, file)
    return [_split(text, delimiter) for delimiter in _DELIMITERS if delimiter in text + ","]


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
    """The visible sheets of an xlsx or ods file. Raises `ContentError`."""
    import openpyxl  # slow to import, and text files do without it

    where = Span.start_of(file)
    try:
        with zipfile.ZipFile(io.BytesIO(data)) as archive:
            if sum(member.file_size for member in archive.infolist()) > limits.PACK_BYTES:
                size = limits.PACK_BYTES // limits.MIB
                message = f"unpacked, this workbook is past the limit of {size} MiB"
                raise fault(Code.LIMIT, message, where, "save the sheet of cards as CSV")
            if CONTENT in archive.namelist():
                return opendocument_grids(archive.read(CONTENT), where)
        with warnings.catch_warnings(action="ignore"):  # about styles and extensions
            values = openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True)
            typed = openpyxl.load_workbook(io.BytesIO(data))
            visible = [sheet for sheet in typed.worksheets if sheet.sheet_state == "visible"]
            return [_sheet_grid(values[sheet.title], sheet) for sheet in visible]
    except ContentError:
        raise
    except Exception as error:  # openpyxl has no one exception for a damaged file
        message = "this is not an .xlsx or .ods workbook, or it is damaged or has a password"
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
                grid.add("=", NO_SAVED_RESULT)
            elif cell.value is not None and cell.is_date:
                grid.add(str(cell.value), TURNED_INTO_A_DATE)
            else:
                grid.add(_as_text(cell.value))
    merged = typed.merged_cells.ranges
    grid.square_up([(each.min_row - 1, each.max_row, each.min_col - 1) for each in merged])
    return grid


def _as_text(value: object) -> str:
    if isinstance(value, float):
        return shown_number(value)
    return "" if value is None else _ESCAPE.sub(lambda found: chr(int(found[1], 16)), str(value))
