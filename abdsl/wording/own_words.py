"""The words that a designer typed, as lines: prose, flavour, `text` and `reminder`."""

from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from abdsl.diagnostics.model import Span
from abdsl.i18n import markup
from abdsl.i18n.translated_catalog import authors_of
from abdsl.packs.catalog import Entry, id_of
from abdsl.syntax import nodes as n
from abdsl.syntax.vocabulary import fold
from abdsl.wording.names import MANY, Names
from abdsl.wording.phrases import merged_parts
from abdsl.wording.text import Break, Line, Part, Parts, Role, Text

Field = Literal["flavour", "text", "reminder"]
_ROLES: dict[Field, Role] = {"flavour": "prose", "text": "rule", "reminder": "reminder"}


def lines(names: Names, text: str, pack_id: str, role: Role) -> tuple[Line, ...]:
    """A line for each paragraph of something that a pack wrote."""
    paragraphs = [each for each in text.split("\n\n" if role == "prose" else "\n") if each.strip()]
    if not (paragraphs and pack_id and markup.has_markup(names.catalog, pack_id)):
        return tuple(Line((Text(each),), 0, role) for each in paragraphs)
    return tuple(Line(_parts(names, each, pack_id), 0, role) for each in paragraphs)


def prose(names: Names, span: Span, original: str) -> tuple[Line, ...]:
    """The `>` lines that stand at `span`, in translation."""
    return lines(names, names.catalog.words.get(span, original), names.pack_at(span), "prose")


def of_entry(names: Names, entry: Entry, field: Field) -> tuple[Line, ...]:
    """One of the texts of a card, cave, deck or item, in translation."""
    text = getattr(names.catalog.entries.get(entry.key, entry), field, None)
    return lines(names, text, _author(names, entry, field), _ROLES[field]) if text else ()


def _author(names: Names, entry: Entry, field: Field) -> str:
    """A pack that changes a card may be in another version of the language than the card's own."""
    for pack in authors_of(entry)[:-1]:
        declarations = (each for file in names.catalog.files[pack] for each in file.declarations)
        for each in declarations:
            if each.name and each.name.key == entry.key and field in map(_field_of, each.body):
                return pack
    return entry.pack


def _field_of(line: n.Node) -> str:
    if isinstance(line, n.TextProperty):
        return line.what
    return "flavour" if isinstance(line, n.Prose) else ""


def _parts(names: Names, paragraph: str, pack_id: str) -> Parts:
    parts: list[Part] = []
    for piece in markup.pieces(paragraph):
        match piece:
            case markup.Words():
                parts.append(Text(piece.text, piece.bold, piece.italic))
            case markup.BreakMark():
                parts.append(Break())
            case markup.IconMark():
                parts += _icon(names, piece, pack_id)
    return merged_parts(_trimmed_at_breaks(merged_parts(parts)))


def _icon(names: Names, mark: markup.IconMark, pack_id: str) -> Iterator[Part]:
    key = markup.icon_key(names.catalog, pack_id, mark.name)
    if key is None:  # which validation reports
        yield Text(mark.typed, mark.bold, mark.italic)
        return
    if mark.number:
        yield Text(mark.number.replace("-", "−") + " ", mark.bold, mark.italic)
        number = int(mark.number.lstrip("+-−"))
    else:
        number = 1 if fold(mark.name).replace(" ", "_").rpartition(".")[2] == id_of(key) else MANY
    noun = names.noun(key, number)
    yield from (noun.capitalised() if mark.name.istitle() else noun).parts


def _trimmed_at_breaks(parts: Parts) -> Iterator[Part]:
    """Lines of prose are joined by a space, which must not indent the line after a break."""
    for at, part in enumerate(parts):
        if isinstance(part, Text) and Break() in parts[max(at - 1, 0) : at]:
            part = replace(part, text=part.text.lstrip(" "))
        if isinstance(part, Text) and Break() in parts[at + 1 : at + 2]:
            part = replace(part, text=part.text.rstrip(" "))
        yield part
