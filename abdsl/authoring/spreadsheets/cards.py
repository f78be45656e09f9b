"""Turning the rows of a sheet into source lines, each of which remembers its cell."""

import re
import unicodedata
from collections.abc import Iterator
from itertools import count
from textwrap import dedent
from typing import NamedTuple

from abdsl.authoring.spreadsheets.table import Cell, Row
from abdsl.diagnostics.model import ContentError, Diagnostic
from abdsl.diagnostics.suggest import closest, listed
from abdsl.packs.catalog import BUILDING_KINDS, VILLAGER_KINDS
from abdsl.packs.expected_kinds import SEAT
from abdsl.syntax.formatter import INDENT
from abdsl.syntax.parser import parse
from abdsl.syntax.vocabulary import COUNTED, RESERVED, fold, quoted

_KINDS = (*BUILDING_KINDS, *VILLAGER_KINDS, "rule")
_YIELDS = ("beds", "income", "points")
_EXAMPLES = {
    "cost": "4",
    "beds": "1",
    "income": "1",
    "points": "2 per outpost",
    "stock": "1 fruit renewing",
    "copies": "2",
    "tags": "food, inn",
    "skills": "hammer, quill",
    "lanterns": "1 on 2+, 3 on 5+",
}
"""The columns that hold what follows a keyword, in the order in which they are written."""
_UNITS = {"cost": "coins?", "income": "coins?", "beds": "beds?", "points": "points?|vps?"}
"""The word that may follow a column's number, and adds nothing to it."""
_NUMBER = re.compile(r"[-+−]?[0-9]+(?:[.,][0-9]+)?")
# Three zeros are left out: `1.000` is one in some countries and a thousand in others.
_WHOLE = re.compile(r"\+?([-−]?[0-9]+)(?:[.,](?:0{1,2}|0{4,}))?")
_SCIENTIFIC = re.compile(r"-?[0-9](?:[.,][0-9]+)?[Ee]\+0?[0-6]")
_NOTHING = ("", "-", "–", "—")


class SourceLine(NamedTuple):
    """A line of the file to be written."""

    text: str
    cell: Cell
    row: Row


def card_lines(rows: list[Row], report: list[Diagnostic]) -> Iterator[SourceLine]:
    """The source of the rows. A bad cell is reported and left out, so that the rest parses."""
    taken = {fold(row["id"].text.strip()) for row in rows if "id" in row}
    for row in rows:
        body = list(_body(row, report))
        if (heading := _heading(row, taken, report)) is not None:
            yield heading._replace(text=heading.text + ":" * bool(body))
            yield from body


def id_from_title(title: str, noun: str) -> str:
    """An id in the title's own script. `noun` helps out where the title alone would not do."""
    # Latin letters lose their accents, to be easy to type. In other scripts marks are letters.
    letters = unicodedata.normalize("NFD", fold(title))
    letters = fold(re.sub(r"(?<=[a-z])[\u0300-\u036f]+|['’]", "", letters))
    id = "_".join("".join(c if f"a{c}".isidentifier() else " " for c in letters).split())
    if not id.isidentifier():
        return f"{noun}_{id or 'card'}"
    return f"{id}_{noun}" if id in RESERVED | COUNTED or SEAT.fullmatch(id) else id


def _heading(row: Row, taken: set[str], report: list[Diagnostic]) -> SourceLine | None:
    known = len(report)
    kind = " ".join(re.split(r"[\s_-]+", fold(row["kind"].text))).strip()
    kind = kind if kind in _KINDS else kind.removesuffix("s")
    if kind not in _KINDS:
        near = closest(kind, _KINDS)
        help = f"did you mean `{near}`?" if near else f"a kind is {listed(_KINDS)}"
        what = f"`{row['kind'].text.strip()}` is not a kind of card"
        report.append(row["kind"].fault(what if kind else "this card has no kind", help))
    title = re.sub(r"\s*\n\s*", " ", row["title"].text.strip())
    if not title:
        report.append(row["title"].fault("this card has no title"))
    source = row["id"] if "id" in row and row["id"].text.strip() else row["title"]
    if source is row["title"]:
        id = _unique(id_from_title(title, kind.rpartition(" ")[2]), taken)
    elif fold(id := source.text.strip()) in RESERVED:
        report.append(source.fault(f"`{id}` is a reserved word, so it cannot be an id"))
    elif not fold(id).isidentifier():
        help = "an id is made of letters, digits and `_`; leave it empty to get one from the title"
        report.append(source.fault(f"`{id}` is not a valid id", help))
    return SourceLine(f"{kind} {id} {quoted(title)}", source, row) if len(report) == known else None


def _unique(wanted: str, taken: set[str]) -> str:
    numbered = (f"{wanted}_{number}" for number in count(2))
    id = next(each for each in numbered if each not in taken) if wanted in taken else wanted
    taken.add(id)
    return id


def _body(row: Row, report: list[Diagnostic]) -> Iterator[SourceLine]:
    for column in ("flavour", *_EXAMPLES, "abilities"):
        cell = row.get(column)
        if cell is None or not cell.text.strip():
            continue
        try:
            lines = _lines(column, cell)
        except ContentError as error:
            report.extend(error.diagnostics)
            lines = ["cost 0"] if column == "cost" else []  # or it would be reported as missing too
        yield from (SourceLine(INDENT + line, cell, row) for line in lines)


def _lines(column: str, cell: Cell) -> list[str]:
    text = cell.text.strip()
    if column == "flavour":
        return [f"> {line}" for line in text.split("\n")]
    if text in _NOTHING:
        return []
    if column == "abilities":
        return _parsed(dedent(cell.text).strip().split("\n"), cell, None)
    help = f"write something like `{_EXAMPLES[column]}`"
    if "#" in text:  # it would turn the rest of the cell into a comment
        raise ContentError([cell.fault("`#` has no meaning here", help)])
    if column in _UNITS:
        text = re.sub(rf"(?im)^(\+?[-−]?[0-9]+) *(?:{_UNITS[column]})\b", r"\1", text)
    parts = re.split(r"\n" if column in _YIELDS else r"[,;\n]", text)
    parts = [part.strip() for part in parts if part.strip()]
    if column in ("cost", "copies"):
        if not (number := _whole_number(text, cell)).isdigit():
            message = f"`{cell.text.strip()}` is not a whole number of 0 or more"
            raise ContentError([cell.fault(message, help)])
        values = [number]
    elif column in _YIELDS:
        values = [value for part in parts if (value := _whole_number(part, cell)) != "0"]
    else:
        values = parts if column == "stock" else [", ".join(parts)]
    return _parsed([f"{column} {value}" for value in values], cell, help)


def _whole_number(text: str, cell: Cell) -> str:
    """`3` for `3.0`. Text that is no number at all is returned as it is."""
    plain = unicodedata.normalize("NFKC", text)
    if _SCIENTIFIC.fullmatch(plain):
        plain = str(float(plain.replace(",", ".")))
    if whole := _WHOLE.fullmatch(plain):
        return whole[1]
    if _NUMBER.fullmatch(plain):
        help = "write it with digits alone, without a decimal point or a thousands separator"
        raise ContentError([cell.fault(f"`{text}` is not a plain whole number", help)])
    return text


def _parsed(lines: list[str], cell: Cell, help: str | None) -> list[str]:
    """`lines`, if they can be the lines of a card. Raises `ContentError`."""
    source = "\n".join(['house card "Card":', *(INDENT + line for line in lines)])
    faults = []
    for slip in parse(source, cell.span.file).diagnostics:
        place = f" (line {slip.span.line - 1} of the cell)" if len(lines) > 1 else ""
        faults.append(cell.fault(slip.message + place, help or slip.help))
    if faults:
        raise ContentError(faults)
    return lines
