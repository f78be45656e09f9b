"""Cards as a CSV file or a workbook, in the form that `abdsl import` reads back."""

import csv
import io
import re
from collections.abc import Iterator

from abdsl.packs.catalog import Card, Catalog
from abdsl.syntax import nodes as n
from abdsl.syntax.formatter import Excerpts
from abdsl.syntax.kinds import CARD_KINDS

COLUMNS = (
    *("kind", "id", "title", "cost", "beds", "income", "points"),
    *("stock", "copies", "tags", "abilities", "flavour"),
    *("skills", "lanterns", "art", "text", "reminder", "deck", "needs", "other side"),
)
"""A new one goes at the end, since scripts count them."""

# Apostrophes are matched too, or import could not tell a designer's own from the added one.
_FORMULA = re.compile(r"'*[=+\-@\t\r\n]")
_NEGATIVE = re.compile(r"-[0-9]+")
_NUMBER = re.compile(r"0|-?[1-9][0-9]{0,8}")
_NUMBER_COLUMNS = ("cost", "beds", "income", "points", "copies")
_NOT_XML = re.compile("[\x00-\x08\x0b-\x1f\ufffe\uffff]")
_NARROWEST, _WIDEST = 8, 50


def cards_csv(catalog: Catalog) -> str:
    """One row for each card that the named packs declare. Without the mark, Excel garbles it."""
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    writer.writerows([COLUMNS, *([_inert(cell) for cell in row] for row in _rows(catalog))])
    return "\ufeff" + text.getvalue()


def cards_xlsx(catalog: Catalog) -> bytes:
    """The same rows as a workbook that is ready to sort and filter."""
    from openpyxl import Workbook
    from openpyxl.styles import Alignment, Font
    from openpyxl.utils import get_column_letter

    book = Workbook()
    sheet = book.worksheets[0]
    sheet.title = "Pack"
    rows = [list(COLUMNS), *_rows(catalog)]
    for column, (name, *cells) in enumerate(zip(*rows, strict=True), 1):
        sheet.cell(1, column, name).font = Font(bold=True)
        for row, text in enumerate(cells, 2):
            cell = sheet.cell(row, column)
            cell.alignment = Alignment(wrap_text=True, vertical="top")
            if name in _NUMBER_COLUMNS and _NUMBER.fullmatch(text):
                cell.value = int(text)
            elif text:
                # A cell of text is never run. Only a leading `'` needs the guard that import drops.
                cell.value = _NOT_XML.sub("", _inert(text) if text.startswith("'") else text)
                cell.data_type, cell.quotePrefix = "s", bool(_FORMULA.match(text))
        longest = max(len(line) for text in (name, *cells) for line in text.split("\n"))
        width = min(max(longest + 3, _NARROWEST), _WIDEST)
        sheet.column_dimensions[get_column_letter(column)].width = width
    sheet.freeze_panes, sheet.auto_filter.ref = "D2", sheet.dimensions
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def _inert(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) and not _NEGATIVE.fullmatch(cell) else cell


def _rows(catalog: Catalog) -> Iterator[list[str]]:
    excerpts = Excerpts(catalog.sources.texts())
    for card in catalog.cards.values():
        if card.pack in catalog.sources.named and card.kind in CARD_KINDS and not card.removed:
            cells = _cells(card, catalog, excerpts)
            yield [cells.get(column) or "" for column in COLUMNS]


def _cells(card: Card, catalog: Catalog, excerpts: Excerpts) -> dict[str, str | None]:
    def after_keyword(line: n.Node) -> str:
        return excerpts.of(line).partition(" ")[2]

    yields: dict[str, list[str]] = {}
    for ability in card.abilities:
        if isinstance(ability, n.Yield):
            yields.setdefault(ability.what, []).append(after_keyword(ability))
    others = [each for each in card.abilities if not isinstance(each, n.Yield)]
    art = card.art
    return {
        "kind": card.kind,
        "id": card.id,
        "title": card.title,
        "cost": _price(card, catalog),
        **{what: "\n".join(lines) for what, lines in yields.items()},
        "stock": ", ".join(map(after_keyword, card.stock)),
        "copies": "" if card.copies == 1 else str(card.copies),
        "tags": ", ".join(card.tags),
        "abilities": "\n".join(map(excerpts.of, others)),
        "flavour": card.flavour,
        "skills": ", ".join(card.skills),
        "lanterns": ", ".join(f"{amount} on {roll}+" for roll, amount in card.lanterns or ()),
        "art": art.file + f" keep {art.keep}" * bool(art.keep) if art else None,
        "text": card.text,
        "reminder": card.reminder,
        "deck": card.deck and catalog.notation(card.deck),
        "needs": "\n".join(after_keyword(each) for each in _needs_lines(card, catalog)),
        "other side": card.other_side and catalog.notation(card.other_side),
    }


def _needs_lines(card: Card, catalog: Catalog) -> Iterator[n.Needs]:
    """The lines that gave a card its needs, of which it keeps only the conditions."""
    spans = {condition.span for condition in card.needs}
    for pack in (card.pack, *card.changed_by) if spans else ():
        for declaration in (each for file in catalog.files[pack] for each in file.declarations):
            for line in declaration.body:
                if isinstance(line, n.Needs) and line.conditions[0].span in spans:
                    yield line


def _price(card: Card, catalog: Catalog) -> str | None:
    if not card.cost_items:
        return None if card.cost is None else str(card.cost)
    coins = [f"{card.cost} {'coin' if card.cost == 1 else 'coins'}"] if card.cost else []
    return ", ".join([*coins, *(f"{n} {catalog.notation(key)}" for key, n in card.cost_items)])
