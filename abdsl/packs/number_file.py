"""The file beside a pack that remembers which paragraph has which number."""

import json
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path

from abdsl.diagnostics import limits
from abdsl.diagnostics.codes import Code
from abdsl.diagnostics.model import ContentError, Diagnostic, Span
from abdsl.packs.disk import real, shown
from abdsl.packs.manifest import BASE, namespace
from abdsl.packs.sources import Pack
from abdsl.packs.yamlfile import Document, read_yaml
from abdsl.syntax.decode import decode
from abdsl.syntax.vocabulary import fold

FILE_NAME = "paragraph-numbers.yaml"
VERSION = 1

_HEADER = """\
# The printed number of each paragraph. abdsl adds to this file; keep it with the pack.
# A deleted paragraph stays listed, so that its number is never used again.
# If you rename a paragraph, rename it here too, and it keeps its number.
"""
_MEND = "mend it, or restore an earlier copy; without the file, every paragraph gets a new number"
_NOWHERE = Span.start_of(FILE_NAME)


@dataclass(frozen=True)
class Ledger:
    """Every number that a pack has ever printed, with the id of its paragraph."""

    pack: str
    prefix: str
    ids: Mapping[int, str]
    pack_span: Span = field(default=_NOWHERE, compare=False)
    prefix_span: Span = field(default=_NOWHERE, compare=False)

    def as_text(self) -> str:
        """The file, with one paragraph to a line so that changes are easy to read and merge."""
        head = f"version: {VERSION}\npack: {_scalar(self.pack)}\nprefix: {_scalar(self.prefix)}\n"
        lines = (f"  {number}: {_scalar(id)}\n" for number, id in sorted(self.ids.items()))
        return f"{_HEADER}{head}numbers:\n{''.join(lines)}"


def _scalar(text: str) -> str:
    return text if text.isidentifier() else json.dumps(text, ensure_ascii=False)


def ledger_path(pack: Pack) -> Path | None:
    """Where a pack's numbers are kept, if it is on disk."""
    if pack.root is None:
        return None
    if pack.lone_file:
        return pack.root / f"{Path(next(iter(pack.files))).stem}.{FILE_NAME}"
    return pack.root / FILE_NAME


def read_ledger(pack: Pack) -> Ledger | None:
    """The numbers that a pack has kept, if any. Raises `ContentError` if the file is damaged."""
    path = ledger_path(pack)
    if path is None or not os.path.lexists(path):
        return None
    file, text = shown(path), ""
    try:
        text = _text_of(path)
        document = read_yaml(text, file, lambda key: key == ("version",))
        if document.diagnostics:
            raise ContentError(document.diagnostics)
        return _ledger(document, pack)
    except ContentError as error:
        faults = [
            Diagnostic(
                Code.NUMBERS_DAMAGED,
                f"the paragraph numbers cannot be read: {each.message}",
                each.span,
                each.help if each.code == Code.NUMBERS_DAMAGED else _MEND,
                each.labels,
            )
            for each in error.diagnostics
        ]
        raise ContentError(faults, {file: text}) from None


def _damage(message: str, span: Span, help: str = _MEND) -> ContentError:
    return ContentError([Diagnostic(Code.NUMBERS_DAMAGED, message, span, help)])


def _text_of(path: Path) -> str:
    top = Span.start_of(shown(path))
    if real(path).parent != real(path.parent) or not path.is_file():
        raise _damage("this is not an ordinary file inside its pack", top)
    try:
        with path.open("rb") as stream:
            data = stream.read(limits.PACK_BYTES + 1)
    except OSError as error:
        raise _damage(str(error.strerror), top) from None
    if len(data) > limits.PACK_BYTES:
        raise _damage(f"the file is past the limit of {limits.PACK_BYTES // limits.MIB} MiB", top)
    return decode(data, top.file)


def _ledger(document: Document, pack: Pack) -> Ledger:
    data = document.data if isinstance(document.data, dict) else {}
    version = data.get("version")
    if isinstance(version, int) and version > VERSION:
        help = f"this abdsl reads up to version {VERSION}; install a newer one"
        raise _damage(f"the file is in version {version}", document.span_of("version"), help)
    for key, kind in (("version", int), ("pack", str), ("prefix", str), ("numbers", dict)):
        if not isinstance(data.get(key), kind):
            raise _damage(f"`{key}` is missing, or has the wrong form", document.span_of(key))
    prefix = data["prefix"].upper()
    if not (re.fullmatch("[A-Z]{1,4}", prefix) or (not prefix and pack.id == BASE)):
        help = "only the base pack prints bare numbers"
        raise _damage("`prefix` should be 1 to 4 letters", document.span_of("prefix"), help)
    numbers: dict[str, int] = {}
    for number, id in data["numbers"].items():
        span = document.keys["numbers", number]
        if not re.fullmatch("[0-9]{1,9}", number) or not isinstance(id, str):
            raise _damage("this should be a number and an id, such as `12: rope_bridge`", span)
        if numbers.setdefault(fold(id), int(number)) != int(number):
            raise _damage(f"`{id}` already has the number {numbers[fold(id)]}", span)
    ids = {number: id for id, number in numbers.items()}
    spans = document.span_of("pack"), document.span_of("prefix")
    return Ledger(namespace(data["pack"]), prefix, ids, *spans)
