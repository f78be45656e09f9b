"""The cells of one sheet as text, whatever kind of file they came from."""

import re
from dataclasses import dataclass, field

TURNED_INTO_A_DATE = "the spreadsheet has turned this into a date or a time"
NO_SAVED_RESULT = "this formula has no saved result; open the file and save it again"

_ERROR_VALUE = re.compile(r"#(?:NULL!|DIV/0!|VALUE!|REF!|NAME\?|NUM!|N/A|SPILL!|ERROR!)|Err:\d{3}")
# Word and PowerPoint put a vertical tab where a line is broken, and it comes along when pasted.
_LINE_BREAK = re.compile("\r\n|[\r\v\f\x85\u2028\u2029]")
_CONTROL = re.compile("[\x00-\x08\x0e-\x1f\x7f\ud800-\udfff]")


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
        self.rows[-1].append(_CONTROL.sub("", _LINE_BREAK.sub("\n", text)))

    def square_up(self, merged: list[tuple[int, int, int]]) -> None:
        """Give the rows one width, and fill in cells that are merged with those above them.

        Each of `merged` is a top row, the row after the last, and a column, all from 0.
        """
        width = max(map(len, self.rows), default=0)
        for cells in filter(None, self.rows):
            cells.extend([""] * (width - len(cells)))
        for top, end, column in merged:
            for cells in self.rows[top + 1 : end]:
                if cells and self.rows[top] and column < width:
                    cells[column] = self.rows[top][column]


def shown_number(value: float) -> str:
    """A number as a spreadsheet shows it: 3, not 3.0000000000000004."""
    return f"{value:.15g}"
