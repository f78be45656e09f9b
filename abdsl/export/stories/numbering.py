"""The numbers that paragraphs carry in print.

A number that has been printed must mean the same paragraph for ever, so numbers are handed out
once and kept in a file beside the pack, where those of deleted paragraphs stay too. Each pack
counts from 1 behind a prefix of its own, so that packs need know nothing of each other.
"""

import hashlib
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path

from abdsl.diagnostics.codes import Code
from abdsl.diagnostics.model import ContentError, Diagnostic, Label, Span
from abdsl.files import write_whole
from abdsl.packs.catalog import Catalog, Passage, id_of, pack_of
from abdsl.packs.disk import shown
from abdsl.packs.manifest import BASE
from abdsl.packs.number_file import Ledger, ledger_path, read_ledger
from abdsl.packs.sources import Pack
from abdsl.syntax import nodes as n

# No vowels, so that a prefix spells no word, and nothing that could be read as a digit.
_LETTERS = "CDFGHJKLMNPRTVWXYZ"


@dataclass(frozen=True)
class Numbers(Mapping[str, str]):
    """The printed label of each paragraph by its key, such as `17` or `TG4`, in book order."""

    labels: Mapping[str, str]
    ledgers: Mapping[str, Ledger]
    """By pack."""
    warnings: tuple[Diagnostic, ...] = ()
    unsaved: tuple[Pack, ...] = ()
    """The packs that have numbers which their files do not hold yet."""
    looked_up: set[str] = field(default_factory=set, compare=False)
    """The packs of the paragraphs whose numbers were asked for, and so may be in print."""

    def __getitem__(self, key: str) -> str:
        self.looked_up.add(pack_of(key))
        return self.labels[key]

    def __iter__(self) -> Iterator[str]:
        return iter(self.labels)

    def __len__(self) -> int:
        return len(self.labels)


def paragraph_numbers(catalog: Catalog, *, keep: bool = True) -> Numbers:
    """Number every paragraph of the catalog, and with `keep`, store the named packs' new numbers.

    Raises `ContentError` for a damaged file, or if two packs have the same prefix.
    """
    paragraphs: dict[str, list[Passage]] = {}
    for paragraph in catalog.paragraphs.values():
        paragraphs.setdefault(paragraph.pack, []).append(paragraph)
    packs = [pack for pack in catalog.sources.packs if pack.id in paragraphs]
    stored = {pack.id: ledger for pack in packs if (ledger := read_ledger(pack))}
    taken = _stored_prefixes(stored)
    ledgers: dict[str, Ledger] = {}
    labels: dict[str, str] = {}
    warnings: list[Diagnostic] = []
    unsaved: list[Pack] = []
    for pack in packs:
        old = stored.get(pack.id) or Ledger(pack.id, _new_prefix(pack.id, taken), {})
        taken.add(old.prefix)
        warnings.extend(_copied(pack, old))
        ledgers[pack.id] = new = _extended(old, paragraphs[pack.id], warnings)
        keys = {paragraph.id: paragraph.key for paragraph in paragraphs[pack.id]}
        for number, id in sorted(new.ids.items()):
            if id in keys:
                labels[keys[id]] = f"{new.prefix}{number}"
        if new != old and keep and pack.id in catalog.sources.named:
            _store(pack, new, warnings)
        elif new != old:
            unsaved.append(pack)
    return Numbers(labels, ledgers, tuple(warnings), tuple(unsaved))


def store_printed(numbers: Numbers, warnings: list[Diagnostic]) -> list[tuple[Pack, Path]]:
    """After an export, store the new numbers of each required pack that it has printed some of.

    Gives those packs and their files. A file that cannot be written adds to `warnings`.
    """
    printed = (pack for pack in numbers.unsaved if pack.id in numbers.looked_up)
    files = ((pack, _store(pack, numbers.ledgers[pack.id], warnings)) for pack in printed)
    return [(pack, path) for pack, path in files if path]


def _stored_prefixes(stored: Mapping[str, Ledger]) -> set[str]:
    owners: dict[str, Ledger] = {}
    for ledger in stored.values():
        first = owners.setdefault(ledger.prefix, ledger)
        if first is not ledger:
            message = f"two packs number their paragraphs with the prefix `{ledger.prefix}`"
            help = "give one of them another `prefix`, then print its book and caves again"
            labels = (Label(first.prefix_span, "the other one is here"),)
            raise ContentError(
                [Diagnostic(Code.NUMBERS_CLASH, message, ledger.prefix_span, help, labels)]
            )
    return set(owners)


def _new_prefix(pack: str, taken: Collection[str]) -> str:
    """The pack's initial, then letters drawn from all of its name: `marsh` is not `market`."""
    if pack == BASE:
        return ""
    initial = pack[0].upper() if "a" <= pack[0] <= "z" else "P"
    draws = (_digest(pack, str(attempt)) for attempt in count())
    prefixes = (initial + "".join(_LETTERS[b % len(_LETTERS)] for b in draw[:2]) for draw in draws)
    return next(prefix for prefix in prefixes if prefix not in taken)


def _digest(*parts: str) -> bytes:
    return hashlib.sha256("\n".join(parts).encode()).digest()


def _copied(pack: Pack, ledger: Ledger) -> Iterator[Diagnostic]:
    if ledger.pack != pack.id:
        message = f"these numbers were made for the pack `{ledger.pack}`, not `{pack.id}`"
        help = f"if the pack was renamed, write `pack: {pack.id}`; if it is a copy, delete the file"
        yield Diagnostic(Code.NUMBER_NOT_KEPT, message, ledger.pack_span, help)


def _extended(old: Ledger, paragraphs: list[Passage], warnings: list[Diagnostic]) -> Ledger:
    ids = dict(old.ids)
    known = set(ids.values())
    waiting = []
    for paragraph in paragraphs:
        if paragraph.id in known:
            continue
        if not (paragraph.id.isascii() and paragraph.id.isdigit() and len(paragraph.id) < 10):
            waiting.append(paragraph.id)
        elif ids.setdefault(number := int(paragraph.id), paragraph.id) != paragraph.id:
            waiting.append(paragraph.id)
            message = f"the number {number} belongs to `{ids[number]}`, so this one gets another"
            help = "a printed number never changes hands; a word makes a better id here"
            warnings.append(Diagnostic(Code.NUMBER_NOT_KEPT, message, paragraph.span, help))

    # A shuffle, in which a paragraph keeps away from those that it leads to or comes from.
    waiting.sort(key=lambda id: _digest(old.pack, id))
    links = _links(paragraphs) if waiting else set()
    for number in count(1):
        if not waiting:
            break
        if number not in ids:
            neighbours = (ids.get(number - 1), ids.get(number + 1))
            apart = (
                at
                for at in reversed(range(len(waiting)))
                if not any((waiting[at], other) in links for other in neighbours)
            )
            ids[number] = waiting.pop(next(apart, -1))
    return replace(old, ids=ids)


def _links(paragraphs: list[Passage]) -> set[tuple[str, str]]:
    jumps = {
        (paragraph.id, id_of(line.paragraph.key))
        for paragraph in paragraphs
        for line in n.lines_in(paragraph.body)
        if isinstance(line, n.Goto) and pack_of(line.paragraph.key) == paragraph.pack
    }
    return jumps | {(to, start) for start, to in jumps}


def _store(pack: Pack, ledger: Ledger, warnings: list[Diagnostic]) -> Path | None:
    path = ledger_path(pack)
    if path is None:
        return None
    try:
        write_whole(path, ledger.as_text())
    except OSError as error:
        message = f"the paragraph numbers cannot be saved: {error.strerror}"
        help = "they may change when paragraphs are added; copy the pack to a folder of your own"
        warnings.append(Diagnostic(Code.NUMBER_NOT_KEPT, message, Span.start_of(shown(path)), help))
        return None
    return path
