"""Buildings and villagers as CSV, in the form that `abdsl import` reads back."""

import csv
import io
import re
from collections.abc import Iterator

from abdsl.packs.catalog import Card, Catalog
from abdsl.syntax import nodes as n
from abdsl.syntax.formatter import Excerpts
from abdsl.syntax.vocabulary import quoted

COLUMNS = (
    *("kind", "id", "title", "cost", "beds", "income", "points"),
    *("stock", "copies", "tags", "abilities", "flavour"),
)

# Apostrophes are matched too, or import could not tell a designer's own from the added one.
_FORMULA = re.compile(r"'*[=+\-@\t\r\n]")
_NEGATIVE = re.compile(r"-[0-9]+")


def cards_csv(catalog: Catalog) -> str:
    """One row for each building and villager that the named packs declare."""
    excerpts = Excerpts(catalog.sources.texts())
    text = io.StringIO()
    writer = csv.DictWriter(text, COLUMNS, lineterminator="\n")
    writer.writeheader()
    for card in catalog.cards.values():
        if card.pack in catalog.sources.named and card.kind != "rule" and not card.removed:
            writer.writerow({name: _inert(cell) for name, cell in _row(card, excerpts).items()})
    return text.getvalue()


def _inert(cell: str) -> str:
    return f"'{cell}" if _FORMULA.match(cell) and not _NEGATIVE.fullmatch(cell) else cell


def _row(card: Card, excerpts: Excerpts) -> dict[str, str]:
    def after_keyword(line: n.Node) -> str:
        return excerpts.of(line).partition(" ")[2]

    yields: dict[str, list[n.Yield]] = {}
    for ability in card.abilities:
        if isinstance(ability, n.Yield):
            yields.setdefault(ability.what, []).append(ability)
    in_columns = {what: lines[0] for what, lines in yields.items() if len(lines) == 1}
    others = [each for each in card.abilities if each not in in_columns.values()]
    return {
        "kind": card.kind,
        "id": card.id,
        "title": card.title,
        "cost": "" if card.cost is None else str(card.cost),
        **{what: after_keyword(line) for what, line in in_columns.items()},
        "stock": ", ".join(map(after_keyword, card.stock)),
        "copies": "" if card.copies == 1 else str(card.copies),
        "tags": ", ".join(card.tags),
        "abilities": "\n".join((*_without_a_column(card), *map(excerpts.of, others))),
        "flavour": card.flavour,
    }


def _without_a_column(card: Card) -> Iterator[str]:
    if card.skills:
        yield f"skills {', '.join(card.skills)}"
    if card.lanterns is not None:
        yield "lanterns " + ", ".join(f"{amount} on {roll}+" for roll, amount in card.lanterns)
    art = card.art.file if card.art else None
    texts = {"art": art, "text": card.text, "reminder": card.reminder}
    yield from (f"{what} {quoted(text)}" for what, text in texts.items() if text is not None)
