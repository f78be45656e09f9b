"""All that a table needs to play with a pack."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path

from abdsl.export.kit.boards import boards, needs_boards
from abdsl.export.kit.pack_rules import pack_rules
from abdsl.export.kit.pieces import tiles, tokens
from abdsl.export.kit.summary import summary
from abdsl.export.printed import Pages, edition_of, title_of
from abdsl.export.stories.book import book_pdf, has_book
from abdsl.export.stories.numbering import Numbers
from abdsl.export.stories.reader import reader_html
from abdsl.files import write_whole
from abdsl.packs.manifest import BASE

CONTENTS = "contents.txt"
_PARTS = (
    *("cards.pdf", "tiles.pdf", "tokens.pdf", "boards.pdf"),
    *("summary.pdf", "rules.pdf", "book.pdf", "reader.html"),
)


@dataclass(frozen=True)
class _File:
    name: str
    content: bytes
    purpose: str


def kit_files(pages: Pages, numbers: Numbers, cards: bytes) -> dict[str, bytes]:
    """The files of the named packs' kit by name, given its sheets of cards."""
    wording, _ = pages.wording, pages.wording.gettext
    files = list(_files(pages, numbers, cards))
    width = max((len(file.name) for file in files), default=0)
    contents = (
        f"{title_of(wording)} ({edition_of(wording.catalog)})",
        _("Print at actual size (100%), and not fitted to the page."),
        "\n".join(f"{file.name:{width}}  {file.purpose}" for file in files),
        _("You also need a few six-sided dice and a pencil.") + "\n",
    )
    return {file.name: file.content for file in files} | {CONTENTS: "\n\n".join(contents).encode()}


def write_kit(folder: Path, files: Mapping[str, bytes]) -> list[Path]:
    """Write a kit, and delete the parts of an earlier one there that it no longer has."""
    contents = folder / CONTENTS
    earlier = contents.read_text("utf-8", "replace").split() if contents.is_file() else []
    for name, content in files.items():
        write_whole(folder / name, content)
    for name in _PARTS:
        if name in earlier and name not in files:
            (folder / name).unlink(missing_ok=True)
    return [folder / name for name in files]


def _files(pages: Pages, numbers: Numbers, cards: bytes) -> Iterator[_File]:
    wording = pages.wording
    catalog, _ = wording.catalog, wording.gettext
    if cards:
        yield _File("cards.pdf", cards, _("Cards. Print on card stock and cut at the marks."))
    if villagers := tiles(pages, numbers.__getitem__):
        pdf = pages.pdf("tiles.typ", tiles=villagers, overflow=_("See this villager's card."))
        yield _File("tiles.pdf", pdf, _("Villager tiles. They fit the boards; their cards do not."))
    if counters := tokens(wording, markers=needs_boards(catalog)):
        pdf = pages.pdf("tokens.typ", tokens=counters)
        yield _File("tokens.pdf", pdf, _("Tokens. Print them again if you run short."))
    if needs_boards(catalog):
        pdf = pages.pdf("boards.typ", **boards(pages))
        yield _File("boards.pdf", pdf, _("The main board, and a board for each player."))
    if BASE in catalog.sources.named:
        pdf = pages.pdf("leaflet.typ", subtitle=_("The rules in brief"), sections=summary(wording))
        yield _File("summary.pdf", pdf, _("The rules of the game in brief."))
    if changes := pack_rules(wording, numbers):
        pdf = pages.pdf("leaflet.typ", subtitle=_("What this pack brings"), sections=changes)
        yield _File("rules.pdf", pdf, _("What the pack adds and changes. Read it before you play."))
    if has_book(catalog):
        book = book_pdf(pages, numbers)
        yield _File("book.pdf", book, _("The book of encounters. Print it on both sides."))
        reader = reader_html(wording, numbers).encode()
        yield _File("reader.html", reader, _("The same book for a phone. It works offline."))
