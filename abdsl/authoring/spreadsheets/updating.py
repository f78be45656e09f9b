"""Merging a sheet into the source of a pack, card by card and line by line."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Literal

from abdsl.authoring.spreadsheets.cards import KINDS, Known, SheetCard, SourceLine
from abdsl.authoring.spreadsheets.reading import Sheet, place_in, read_cards, told_of_cells
from abdsl.checks.validation import validate_sources
from abdsl.diagnostics.model import (
    ContentError,
    Diagnostic,
    Span,
    UsageError,
    has_errors,
    in_order,
)
from abdsl.packs.discovery import read_sources
from abdsl.packs.disk import real, shown
from abdsl.packs.outputs import write_source
from abdsl.packs.sources import Pack
from abdsl.syntax.editing import SourceEditor
from abdsl.syntax.formatter import format_source
from abdsl.syntax.parser import parse
from abdsl.syntax.vocabulary import fold

NEW_CARDS = "cards.abd"
"""The file that gets the new cards when only a folder is named."""


@dataclass(frozen=True)
class Change:
    """One thing that an update does to a card. `old` and `new` are lines of source."""

    card: str
    how: Literal["added", "changed", "deleted"]
    file: str
    old: Sequence[str] = ()
    new: Sequence[str] = ()


@dataclass(frozen=True)
class Update:
    """What a sheet would make of a pack."""

    texts: Mapping[str, str]
    """The new text of each file that changes."""
    changes: Sequence[Change]
    kept: Sequence[str]
    """The ids of cards that are not in the sheet, though it has others of their kind."""
    warnings: tuple[Diagnostic, ...]

    def save(self) -> None:
        """Write the files."""
        for file, text in self.texts.items():
            write_source(Path(file), text)


def update_from(sheet: Sheet, output: Path, delete_missing: bool = False) -> Update:
    """Work out an update of the pack at `output`, a folder or the file for new cards.

    Nothing is written. Raises `ContentError` with every bad cell, or if the pack cannot be read.
    """
    new_file = output / NEW_CARDS if output.is_dir() else output
    before = validate_sources(read_sources([output], {} if output.exists() else {real(output): ""}))
    sources = before.catalog.sources
    if len(sources.named) != 1:
        raise UsageError(f"`{output}` holds several packs; name the one to update")
    pack = sources[sources.named[0]]
    merger = _Merger(pack, sources.diagnostics)
    report: list[Diagnostic] = []
    cards, decks = read_cards(sheet, place_in(before.catalog, merger.known), report)
    report.extend(_repeated_ids(cards))
    if has_errors(report):
        raise ContentError(in_order(report))
    for card in cards:
        if fold(card.id) in merger.known:
            merger.merge(card)
    missing = merger.missing_from(cards)
    for id in missing if delete_missing else ():
        merger.delete(id)
    new_name = next((f for f in pack.files if real(Path(f)) == real(new_file)), shown(new_file))
    texts = merger.with_new(new_name, decks, [c for c in cards if fold(c.id) not in merger.known])
    if texts:
        edited = replace(pack, files={**pack.files, **texts})
        packs = tuple(edited if each is pack else each for each in sources.packs)
        after = validate_sources(replace(sources, packs=packs))
        report += _new_faults(after.diagnostics, before.diagnostics, texts, cards)
    if has_errors(report):
        raise ContentError(in_order(report), {**sources.texts(), **texts})
    return Update(texts, merger.changes, [] if delete_missing else missing, in_order(report))


def _repeated_ids(cards: Sequence[SheetCard]) -> Iterator[Diagnostic]:
    firsts: dict[str, SheetCard] = {}
    for card in cards:
        if (first := firsts.setdefault(fold(card.id), card)) is not card:
            yield card.named_in.fault(f"`{card.id}` is the id in {first.named_in.row_name} too")


class _Merger:
    """The files of a pack while they are edited."""

    def __init__(self, pack: Pack, unreadable: Sequence[Diagnostic]) -> None:
        parsed = {file: parse(text, file) for file, text in pack.files.items()}
        slips = [*unreadable, *(slip for file in parsed.values() for slip in file.diagnostics)]
        if has_errors(slips):
            raise ContentError(in_order(slips), pack.files)
        self._texts = pack.files
        self._editors = {file: SourceEditor(text) for file, text in pack.files.items()}
        self.changes: list[Change] = []
        self.known = {
            card.name.id: Known(file, card.kind, card.title, editor.lines(card.name.id))
            for file, editor in self._editors.items()
            for card in parsed[file].declarations
            if card.name and card.title and card.kind in KINDS
        }

    def merge(self, card: SheetCard) -> None:
        id = fold(card.id)
        known, editor = self.known[id], self._editors[self.known[id].file]
        if (card.kind, card.title) != (known.kind, known.title):
            editor.set_heading(id, card.kind, card.title if card.title != known.title else None)
            old, new = ([f'{each.kind} {id} "{each.title}"'] for each in (known, card))
            self.changes.append(Change(id, "changed", known.file, old, new))
        for topic, lines in card.by_topic().items():
            if editor.set_lines(id, topic, [line.text for line in lines]):
                old, new = (each.get(topic, []) for each in (known.lines, editor.lines(id)))
                self.changes.append(Change(id, "changed", known.file, old, new))

    def missing_from(self, cards: Sequence[SheetCard]) -> list[str]:
        ids, kinds = {fold(card.id) for card in cards}, {card.kind for card in cards}
        return [id for id, card in self.known.items() if id not in ids and card.kind in kinds]

    def delete(self, id: str) -> None:
        known = self.known[id]
        self._editors[known.file].delete(id)
        old = [line for lines in known.lines.values() for line in lines]
        self.changes.append(Change(id, "deleted", known.file, old))

    def with_new(
        self, file: str, decks: Sequence[SourceLine], cards: Sequence[SheetCard]
    ) -> dict[str, str]:
        """The text of each file that has changed, with these added to the end of `file`."""
        texts = {name: editor.text for name, editor in self._editors.items()}
        if lines := [*decks, *(line for card in cards for line in card.source())]:
            added = format_source("".join(line.text + "\n" for line in lines), file)
            texts[file] = (texts.get(file, "").rstrip("\n") + "\n\n").lstrip("\n") + added
        self.changes += [Change(fold(card.id), "added", file) for card in cards]
        return {name: text for name, text in texts.items() if text != self._texts.get(name)}


def _new_faults(
    after: Sequence[Diagnostic],
    before: Sequence[Diagnostic],
    texts: Mapping[str, str],
    cards: Sequence[SheetCard],
) -> Iterator[Diagnostic]:
    """The errors that the update brings: told of their cells, or else as they are."""
    editors = {file: SourceEditor(text) for file, text in texts.items()}
    by_id = {fold(card.id): card for card in cards}

    def line_at(span: Span) -> SourceLine | None:
        id, topic = editors[span.file].place_of(span.line) if span.file in editors else ("", None)
        if id not in by_id:
            return None
        lines = by_id[id].by_topic().get(topic or "", [])
        return lines[0] if lines else next(by_id[id].source())

    old = {(each.code, each.message) for each in before}
    errors = [e for e in after if e.severity == "error" and (e.code, e.message) not in old]
    yield from told_of_cells((each for each in errors if line_at(each.span)), line_at)
    yield from (each for each in errors if not line_at(each.span))
