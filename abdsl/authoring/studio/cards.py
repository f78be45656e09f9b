"""The pack's cards: how each will print, and the numbers and pictures that can be changed."""

import re
from dataclasses import replace
from pathlib import PurePosixPath

from abdsl.authoring.lsp.analysis import Analysis
from abdsl.authoring.spreadsheets.cells import is_empty, property_lines
from abdsl.authoring.spreadsheets.table import Cell
from abdsl.authoring.studio.open_pack import Json, OpenPack
from abdsl.diagnostics import limits
from abdsl.diagnostics.model import ContentError, UsageError
from abdsl.export.cards.faces import all_cards
from abdsl.export.cards.previews import card_png
from abdsl.export.stories.numbering import paragraph_numbers
from abdsl.files import write_whole
from abdsl.packs.art import locate
from abdsl.packs.catalog import Card, Picture
from abdsl.syntax import nodes as n
from abdsl.syntax.editing import SourceEditor
from abdsl.syntax.vocabulary import quoted
from abdsl.wording import Wording

NUMBERS = ("cost", "copies", "beds", "income", "points")
"""The columns of the table."""


def key_at(pack: OpenPack, name: str, line: int) -> str | None:
    """The key of what is declared or changed at a line. It is empty while that is broken."""
    analysis = pack.analysis()
    file = analysis.file_at(pack.files.source_path(name).resolve())
    declaration = analysis.declaration_at(file, line) if file in analysis.files and file else None
    if declaration is None:
        return None
    return "" if declaration.broken else declaration.name.key if declaration.name else None


def is_printed(analysis: Analysis, key: str) -> bool:
    """Whether `key` is that of something with a face."""
    return any(card.key == key for card in all_cards(analysis.catalog))


def face(pack: OpenPack, key: str, width: int) -> bytes:
    """A card as PNG, exactly as it will print. Raises `ContentError` if it is at fault."""
    analysis = pack.analysis()
    if not is_printed(analysis, key):
        raise UsageError("there is no such card")
    catalog = analysis.catalog
    card = catalog.cards.get(key)
    sides = {key, card.other_side} - {""} if card else {key}
    everything = (each for file in analysis.files.values() for each in file.declarations)
    declarations = [each for each in everything if each.name and each.name.key in sides]
    if not analysis.can_be_worded(*declarations):
        raise ContentError(())
    # The book is most of a large pack, and few cards need it.
    if any(isinstance(node, n.Faces | n.Goto | n.Do) for node in n.walk(*declarations)):
        return card_png(Wording(catalog), paragraph_numbers(catalog, keep=False), key, width)
    return card_png(Wording(replace(catalog, paragraphs={})), {}, key, width)


def rows(pack: OpenPack) -> list[Json]:
    """The pack's own cards. `numbers` holds what follows each keyword in the source."""
    analysis = pack.analysis()
    editors: dict[str, SourceEditor] = {}
    found = []
    for card in all_cards(analysis.catalog):
        place = pack.place(card.span)
        if place["file"] is None:
            continue
        row = {"key": card.key, "title": card.title, "kind": card.kind, "numbers": None, **place}
        if isinstance(card, Card):
            file = card.span.file
            if file not in editors:
                editors[file] = SourceEditor(analysis.texts[file])
            lines = editors[file].lines(card.id)
            values = {x: [line.partition(" ")[2] for line in lines.get(x, ())] for x in NUMBERS}
            row["numbers"] = {topic: "; ".join(each) for topic, each in values.items()}
        found.append(row)
    return found


def set_number(pack: OpenPack, key: str, topic: str, typed: str) -> None:
    """Change one cell of the table, and so only those lines. Raises `UsageError`."""
    card = _card(pack, key)
    if topic not in NUMBERS:
        raise UsageError(f"`{topic}` is not a column")
    cell = Cell(topic, typed.replace(";", "\n"), card.span)
    try:
        lines = [] if is_empty(cell) else property_lines(topic, cell)
    except ContentError as error:
        slip = error.diagnostics[0]
        raise UsageError(f"{slip.message.partition(': ')[2]}; {slip.help}") from None
    pack.edit(card.span, lambda editor: editor.set_lines(card.id, topic, lines))


def set_coins(pack: OpenPack, key: str, coins: int) -> None:
    """Change the coins in a card's price, and leave any goods in it."""
    card = _card(pack, key)
    pack.edit(card.span, lambda editor: editor.set_coins(card.id, coins))


def give_art(pack: OpenPack, key: str, file_name: str, content: bytes) -> None:
    """Save a picture in the pack, and name it on a card. An earlier picture stays in the pack."""
    card = _card(pack, key)
    if len(content) > limits.ART_BYTES:
        raise UsageError(f"a picture has at most {limits.ART_BYTES // limits.MIB} MiB")
    suffix = re.sub(r"[^.a-z0-9]", "", PurePosixPath(file_name).suffix.lower())
    with pack.lock:
        path = pack.files.path(name := pack.files.free_name(f"art/{card.id}{suffix}"))
        write_whole(path, content)
        try:
            locate(pack.analysis().catalog, Picture(name, card.pack, card.span))
            pack.edit(card.span, lambda e: e.set_lines(card.id, "art", [f"art {quoted(name)}"]))
        except BaseException:
            path.unlink()
            raise


def _card(pack: OpenPack, key: str) -> Card:
    card = pack.analysis().catalog.cards.get(key)
    if card is None:
        raise UsageError("that is not a building, a villager or a card, or its lines have a slip")
    return card
