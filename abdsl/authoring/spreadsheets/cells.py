"""Turning one cell into lines of source."""

import re
import unicodedata
from collections.abc import Iterator
from textwrap import dedent
from typing import NamedTuple

from abdsl.authoring.spreadsheets.table import Cell
from abdsl.diagnostics.model import ContentError, Diagnostic
from abdsl.i18n.markup import BREAK
from abdsl.syntax.editing import as_card
from abdsl.syntax.parser import parse
from abdsl.syntax.vocabulary import quoted

_YIELDS = ("beds", "income", "points")
_EXAMPLES = {
    "cost": "4",
    "needs": "2 outposts",
    "beds": "1",
    "income": "1",
    "points": "2 per outpost",
    "stock": "1 fruit renewing",
    "copies": "2",
    "tags": "food, inn",
    "skills": "hammer, quill",
    "lanterns": "1 on 2+, 3 on 5+",
    "other side": "manor",
}
"""The columns that hold what follows a keyword."""
_UNITS = {"cost": "coins?", "income": "coins?", "beds": "beds?", "points": "points?|vps?"}
"""The word that may follow a column's number, and adds nothing to it."""
_NUMBER = re.compile(r"[-+−]?[0-9]+(?:[.,][0-9]+)?")
# Three zeros are left out: `1.000` is one in some countries and a thousand in others.
_WHOLE = re.compile(r"\+?([-−]?[0-9]+)(?:[.,](?:0{1,2}|0{4,}))?")
_SCIENTIFIC = re.compile(r"-?[0-9](?:[.,][0-9]+)?[Ee]\+0?[0-6]")
_NOTHING = ("", "-", "–", "—")
_GOODS_IN_A_PRICE = re.compile(r"[0-9]+ +(?!vps?\b|points?\b)[^\W\d][\w.]*", re.IGNORECASE)
_KEEP = re.compile(r"(.*?)( keep \w+)?", re.DOTALL)
_SENTENCE_END = tuple(".!?。！？")


def is_empty(cell: Cell) -> bool:
    """Whether a cell says nothing."""
    return cell.text.strip() in _NOTHING


def flavour_lines(text: str, markup: bool) -> list[str]:
    """Prose that breaks where the cell does. With no markup, only a new paragraph can."""
    text = re.sub(r"[^\S\n]*\n[^\S\n]*", "\n", text.strip())
    if markup:
        text = re.sub(r"(?<!\n)\n(?!\n)", BREAK, text)
    paragraphs = re.split(r"\n+", text)
    return [line for each in paragraphs for line in (">", f"> {each}")][1:]


def text_line(keyword: str, text: str, markup: bool) -> str:
    """A `text` or `reminder` line. Its words are in quotes, so they cannot span lines."""
    words = re.sub(r"\s*\n\s*", BREAK if markup else " ", text.strip())
    return f"{keyword} {quoted(words)}"


def art_line(cell: Cell) -> str:
    """The line for `mill.png` or `mill.png keep top`. Raises `ContentError`."""
    found = _KEEP.fullmatch(cell.text.strip().replace("\\", "/"))
    assert found
    line = f"art {quoted(found[1].strip(chr(34)))}{found[2] or ''}"
    return _parsed(line.split("\n"), cell, "write the name of one file, such as `art/mill.png`")[0]


class Rules(NamedTuple):
    """A cell that says what a card does: what is in the language, and what is in plain words."""

    lines: list[str]
    words: str
    slips: list[Diagnostic]
    """Why the words are not in the language, if they look as if they were meant to be."""


def rules_in(cell: Cell) -> Rules:
    """Sort the lines of a cell. Raises `ContentError` for a slip among lines of the language."""
    lines = dedent(cell.text).strip().split("\n")
    if not _slips(lines, cell, None):
        return Rules(lines, "", [])
    played: list[str] = []
    words: list[str] = []
    for block in _blocks(lines):
        (words if _slips(block, cell, None) else played).extend(block)
    text = "\n".join(words).strip()
    is_source = text[:1].islower() and not text.endswith(_SENTENCE_END)
    if not words or (is_source and played):
        raise ContentError(_slips(lines, cell, None))
    return Rules(played, text, _slips(lines, cell, None) if is_source else [])


def _blocks(lines: list[str]) -> Iterator[list[str]]:
    """Each line at the margin, with those that are indented below it."""
    starts = [at for at, line in enumerate(lines) if line[:1].strip()]
    for start, end in zip(starts, [*starts[1:], None], strict=True):
        yield lines[start:end]


def property_lines(column: str, cell: Cell) -> list[str]:
    """The lines for a column that is named after their keyword. Raises `ContentError`."""
    text = cell.text.strip()
    help = f"write something like `{_EXAMPLES[column]}`"
    if "#" in text:  # it would turn the rest of the cell into a comment
        raise ContentError([cell.fault("`#` has no meaning here", help)])
    if column == "cost" and (price := _price_with_goods(text)):
        return _parsed([f"cost {price}"], cell, "write something like `4 coins, 1 ore`")
    if column in _UNITS:
        text = re.sub(rf"(?im)^(\+?[-−]?[0-9]+) *(?:{_UNITS[column]})\b", r"\1", text)
    parts = re.split(r"\n" if column in (*_YIELDS, "needs") else r"[,;\n]", text)
    parts = [part.strip() for part in parts if part.strip()]
    if column in ("cost", "copies"):
        if not (number := _whole_number(text, cell)).isdigit():
            message = f"`{cell.text.strip()}` is not a whole number of 0 or more"
            raise ContentError([cell.fault(message, help)])
        values = [number]
    elif column in _YIELDS:
        values = [value for part in parts if (value := _whole_number(part, cell)) != "0"]
    else:
        values = parts if column in ("stock", "needs") else [", ".join(parts)]
    return _parsed([f"{column} {value}" for value in values], cell, help)


def _price_with_goods(text: str) -> str | None:
    parts = re.split(r"\s*(?:[,;+\n]|\band\b)\s*", text)
    if len(parts) == 1 and re.match(r"[0-9]+ +coin", text, re.IGNORECASE):
        return None
    return ", ".join(parts) if all(map(_GOODS_IN_A_PRICE.fullmatch, parts)) else None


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
    if faults := _slips(lines, cell, help):
        raise ContentError(faults)
    return lines


def _slips(lines: list[str], cell: Cell, help: str | None) -> list[Diagnostic]:
    faults = []
    for slip in parse(as_card(lines), cell.span.file).diagnostics if lines else ():
        place = f" (line {slip.span.line - 1} of the cell)" if len(lines) > 1 else ""
        faults.append(cell.fault(slip.message + place, help or slip.help))
    return faults
