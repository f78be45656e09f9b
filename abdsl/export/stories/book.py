"""The encounter book."""

from collections.abc import Iterator
from dataclasses import dataclass

from abdsl.export.printed import Art, Pages
from abdsl.export.stories.book_layout import Block, BookLayout
from abdsl.export.stories.numbering import Numbers
from abdsl.export.stories.story_map import is_exported, story_map
from abdsl.export.stories.storyteller import Storyteller
from abdsl.packs.catalog import Catalog, Passage, pack_of
from abdsl.syntax import nodes as n
from abdsl.wording import Wording


@dataclass(frozen=True)
class _Paragraph:
    """A paragraph, or with the title of another `book`, the choices that are added to one there."""

    number: str
    blocks: list[Block]
    art: Art | None = None
    book: str | None = None


def has_book(catalog: Catalog) -> bool:
    """Whether the named packs have a paragraph, or add to one."""
    return any(is_exported(paragraph, catalog) for paragraph in catalog.paragraphs.values())


def book_pdf(pages: Pages, numbers: Numbers) -> bytes:
    """The named packs' paragraphs by number, then the choices that they add to other books."""
    wording, catalog = pages.wording, pages.wording.catalog
    tell, lay_out = Storyteller(wording, numbers).tell, BookLayout(wording).blocks
    own: list[_Paragraph] = []
    additions: list[_Paragraph] = []
    for key in numbers:
        paragraph = catalog.paragraphs[key]
        if paragraph.pack in catalog.sources.named:
            art = pages.art(paragraph.art)
            own.append(_Paragraph(numbers[key], lay_out(tell(paragraph.body)), art))
        elif is_exported(paragraph, catalog):
            added = n.Question(paragraph.span, added_choices(paragraph, catalog))
            book = wording.pack_title(paragraph.pack)
            additions.append(_Paragraph(numbers[key], lay_out(tell((added,))), book=book))
    return pages.pdf(
        "book.typ",
        cover=pages.cover(wording.gettext("A Book of Encounters"), "house", "cave"),
        words=_words(wording, [each.number for each in additions]),
        guide=list(_guide(wording, numbers)),
        paragraphs=own,
        additions=additions,
    )


def added_choices(paragraph: Passage, catalog: Catalog) -> tuple[n.Choice, ...]:
    """The choices that the named packs have put into another pack's paragraph."""
    files = {file for pack in catalog.sources.named for file in catalog.sources[pack].files}
    questions = (line for line in n.lines_in(paragraph.body) if isinstance(line, n.Question))
    for question in questions:
        # Questions inside those choices come later, and are printed with them.
        if added := tuple(choice for choice in question.choices if choice.span.file in files):
            return added
    return ()


def _words(wording: Wording, added_to: list[str]) -> dict[str, str]:
    _ = wording.gettext
    return {
        "guide": _("How to read this book"),
        "page": _("page {number}"),
        "overleaf": _("{number} continues on the next page"),
        "additions": _("New choices for other books"),
        "added": _("When one of these paragraphs is read, offer these with its last choices."),
        "added_to": _(
            "This book also adds choices to paragraphs of other books, at its end: {numbers}."
        ).format(numbers=", ".join(added_to)),
    }


def _guide(wording: Wording, numbers: Numbers) -> Iterator[str]:
    _ = wording.gettext
    places = story_map(wording.catalog).values()
    yield _(
        "The explorer rolls a die, and the cave card gives a number. The player on their left "
        "finds it here, and reads out the story and each choice in capitals, with its terms and "
        "its explore numbers."
    )
    yield _(
        "Keep the shaded lines to yourself until the explorer has chosen. Then follow those under "
        "that choice, from the top, and read a [bracket] only when it applies."
    )
    yield _(
        "Where there are explore numbers, the party rolls for lanterns. The highest number that it "
        "reaches is the one to read, and that is a success. Anything less is a failure. After a "
        "success the explorer keeps the cave; if the story goes on, the last result counts."
    )
    if any(place.kind == "card" and place.targets for place in places):
        yield _(
            "A card or a rule may send a player here too. Read to that player in the same way; no "
            "cave is won or lost."
        )
    met = {pack_of(place.key) for place in places if place.is_paragraph}
    prefixes = {pack: ledger.prefix for pack, ledger in numbers.ledgers.items() if pack in met}
    if any(prefixes.values()):
        books = "; ".join(
            f"{wording.pack_title(pack)} ({prefix}1, {prefix}2…)"
            for pack, prefix in prefixes.items()
        )
        yield _("The letters of a number say which book it is in: {books}.").format(books=books)
