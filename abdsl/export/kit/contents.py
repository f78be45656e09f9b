"""All that a table needs to play with a pack."""

from collections.abc import Iterator
from dataclasses import dataclass

from abdsl.export.kit.boards import boards_pdf, needs_boards
from abdsl.export.kit.campaign import campaign_pdf
from abdsl.export.kit.legend import legend
from abdsl.export.kit.pieces import tiles, tokens
from abdsl.export.kit.rulebook import rulebook_pdf
from abdsl.export.kit.slips import slips
from abdsl.export.kit.summary import summary
from abdsl.export.kit.usage import Usage
from abdsl.export.printed import Pages, edition_of
from abdsl.export.stories.book import book_pdf, has_book
from abdsl.export.stories.numbering import Numbers
from abdsl.export.stories.reader import reader_html
from abdsl.packs.manifest import BASE
from abdsl.syntax import nodes as n

CONTENTS = "contents.txt"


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
        edition_of(wording),
        _("Print at actual size (100%), and not fitted to the page."),
        "\n".join(f"{file.name:{width}}  {file.purpose}" for file in files),
        _("You also need a few six-sided dice and a pencil.") + "\n",
    )
    return {file.name: file.content for file in files} | {CONTENTS: "\n\n".join(contents).encode()}


def summary_pdf(pages: Pages) -> bytes:
    """The rules of the game in brief, and the legend."""
    wording, _ = pages.wording, pages.wording.gettext
    words = {"subtitle": _("The rules in brief"), "icons": _("Icons")}
    icons = list(legend(wording))
    return pages.pdf("summary.typ", words=words, sections=summary(wording), legend=icons)


def _files(pages: Pages, numbers: Numbers, cards: bytes) -> Iterator[_File]:
    wording = pages.wording
    catalog, _ = wording.catalog, wording.gettext
    usage = Usage(catalog)
    if pdf := rulebook_pdf(pages, numbers):
        yield _File("rules.pdf", pdf, _("The rulebook. Read it before you play."))
    if BASE in catalog.sources.named:
        yield _File("summary.pdf", summary_pdf(pages), _("The rules of the game in brief."))
    if cards:
        purpose = _("Cards. Print on card stock and cut at the marks.")
        if usage.has(n.OtherSide):
            purpose += " " + _("If a card's two sides are apart, sleeve them back to back.")
        yield _File("cards.pdf", cards, purpose)
    if villagers := tiles(pages, numbers.__getitem__):
        words = {
            "overflow": _("See this villager's card."),
            "fold": _("Fold each pair back to back along the dashed line, and glue it."),
        }
        pdf = pages.pdf("tiles.typ", tiles=villagers, words=words)
        yield _File("tiles.pdf", pdf, _("Villager tiles. They fit the boards; their cards do not."))
    if counters := tokens(wording, markers=needs_boards(catalog)):
        pdf = pages.pdf("tokens.typ", tokens=counters)
        yield _File("tokens.pdf", pdf, _("Tokens. Print them again if you run short."))
    if notes := slips(wording, numbers):
        pdf = pages.pdf("slips.typ", slips=notes, overflow=_("Its words are too long for a slip."))
        yield _File(
            "slips.pdf", pdf, _("Slips for what lasts or comes later. Plain paper will do.")
        )
    if needs_boards(catalog):
        pdf = boards_pdf(pages)
        yield _File("boards.pdf", pdf, _("The main board, and a board for each player."))
    if usage.is_campaign:
        pdf = campaign_pdf(pages, usage)
        yield _File("campaign.pdf", pdf, _("The campaign sheet. Print one for each chapter."))
    if has_book(catalog):
        book = book_pdf(pages, numbers)
        yield _File("book.pdf", book, _("The book of encounters. Print it on both sides."))
        reader = reader_html(wording, numbers).encode()
        yield _File("reader.html", reader, _("The same book for a phone. It works offline."))
