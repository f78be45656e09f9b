"""Reading the sheets of an .ods file, as LibreOffice and Google Sheets save it."""

from collections.abc import Iterator
from xml.etree.ElementTree import Element, fromstring

from abdsl.authoring.spreadsheets.grid import (
    NO_SAVED_RESULT,
    TURNED_INTO_A_DATE,
    Grid,
    shown_number,
)
from abdsl.diagnostics import limits
from abdsl.diagnostics.codes import Code
from abdsl.diagnostics.model import Span, fault

CONTENT = "content.xml"

_OFFICE, _STYLE, _TABLE, _TEXT = (
    f"{{urn:oasis:names:tc:opendocument:xmlns:{part}:1.0}}"
    for part in ("office", "style", "table", "text")
)
_BLANKS = {f"{_TEXT}s": " ", f"{_TEXT}tab": "\t", f"{_TEXT}line-break": "\n"}


def opendocument_grids(content: bytes, where: Span) -> list[Grid]:
    """The visible sheets in a file's `content.xml`. Raises `ContentError`."""
    root, budget = fromstring(content), _Budget(where)
    hidden = {
        style.get(f"{_STYLE}name")
        for style in root.iter(f"{_STYLE}style")
        if any(each.get(f"{_TABLE}display") == "false" for each in style)
    }
    tables = root.iterfind(f"{_OFFICE}body/{_OFFICE}spreadsheet/{_TABLE}table")
    return [_grid(each, budget) for each in tables if each.get(f"{_TABLE}style-name") not in hidden]


class _Budget:
    """A few bytes can say that a cell is repeated a billion times, so what they mean is counted."""

    def __init__(self, where: Span) -> None:
        self._where, self._left = where, limits.PACK_BYTES

    def spend(self, amount: int) -> None:
        self._left -= amount
        if self._left < 0:
            size = limits.PACK_BYTES // limits.MIB
            message = f"unpacked, this workbook is past the limit of {size} MiB"
            raise fault(Code.LIMIT, message, self._where, "save the sheet of cards as CSV")


def _grid(table: Element, budget: _Budget) -> Grid:
    grid, merged, empty_rows = Grid(table.get(f"{_TABLE}name", "")), [], 0
    for row in table.iter(f"{_TABLE}table-row"):
        cells, times = _cells(row, budget), _count(row, "number-rows-repeated")
        if not cells:
            empty_rows += times  # a sheet often ends with a million of them
            continue
        budget.spend(8 * empty_rows + times * sum(len(text) + 8 for text, _, _ in cells))
        grid.rows += [[] for _ in range(empty_rows)]
        empty_rows = 0
        for top in range(len(grid.rows), len(grid.rows) + times):
            grid.rows.append([])
            for column, (text, problem, height) in enumerate(cells):
                grid.add(text, problem)
                merged += [(top, top + height, column)] * (height > 1)
    grid.square_up(merged)
    return grid


def _cells(row: Element, budget: _Budget) -> list[tuple[str, str | None, int]]:
    """The text, problem and height of each cell, up to the last that holds anything."""
    cells: list[tuple[str, str | None, int]] = []
    empty = 0
    for cell in row:
        (text, problem), times = _value(cell, budget), _count(cell, "number-columns-repeated")
        if not text:
            empty += times
            continue
        budget.spend(empty + times)
        cells += [("", None, 1)] * empty
        cells += [(text, problem, _count(cell, "number-rows-spanned"))] * times
        empty = 0
    return cells


def _count(element: Element, attribute: str) -> int:
    return max(int(element.get(_TABLE + attribute, 1)), 1)


def _value(cell: Element, budget: _Budget) -> tuple[str, str | None]:
    kind = cell.get(f"{_OFFICE}value-type")
    paragraphs = cell.findall(f"{_TEXT}p")  # not `iter`, which would find the cell's comment too
    text = "\n".join("".join(_words(each, budget)) for each in paragraphs)
    if kind in ("date", "time"):
        return text or kind, TURNED_INTO_A_DATE
    if kind in ("float", "currency", "percentage") and not text.startswith(("#", "Err:")):
        return shown_number(float(cell.get(f"{_OFFICE}value", 0))), None
    if kind is None and not paragraphs and cell.get(f"{_TABLE}formula"):
        return "=", NO_SAVED_RESULT
    return text, None


def _words(element: Element, budget: _Budget) -> Iterator[str]:
    yield element.text or ""
    for child in element:
        if blank := _BLANKS.get(child.tag):
            budget.spend(times := max(int(child.get(f"{_TEXT}c", 1)), 1))
            yield blank * times
        else:
            yield from _words(child, budget)
        yield child.tail or ""
