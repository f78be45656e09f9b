"""What would print badly: unknown icons, markup that is not turned on, and tangled formulas."""

from collections.abc import Iterator

from abdsl.analysis.formulas import algebra_in
from abdsl.diagnostics.codes import Code
from abdsl.diagnostics.model import Diagnostic, Span
from abdsl.i18n import markup
from abdsl.i18n.unknown_icons import unknown_icons
from abdsl.packs.catalog import Catalog
from abdsl.packs.sources import Pack
from abdsl.syntax import nodes as n


def check_printed_words(catalog: Catalog) -> Iterator[Diagnostic]:
    """The faults in the words of each pack."""
    for pack in catalog.sources.packs:
        if markup.has_markup(catalog, pack.id):
            for text, span in _texts(catalog, pack, "{"):
                yield from unknown_icons(catalog, pack.id, text, span, pack.files[span.file])
        else:
            yield from _unread_markup(catalog, pack)
    yield from _algebra(catalog)


def _algebra(catalog: Catalog) -> Iterator[Diagnostic]:
    """One hint for a card. Only the named packs are heard, so only their cards are looked at."""
    named = set(catalog.sources.named)
    for card in catalog.cards.values():
        if card.text is not None or card.removed or named.isdisjoint((card.pack, *card.changed_by)):
            continue
        formulas = (algebra_in(catalog, line) for line in n.lines_in(card.abilities))
        if formula := next(filter(None, formulas), None):
            message = "this formula will read as algebra on the printed card"
            help = (
                f"`abdsl show {card.id}` shows how; to word the card yourself, give it a line "
                'such as `text "At game end, score …"`'
            )
            yield Diagnostic(Code.HARD_TO_WORD, message, formula.span, help)


def _texts(catalog: Catalog, pack: Pack, signs: str) -> Iterator[tuple[str, Span]]:
    """The texts that may have markup, in the files that have any of `signs` at all."""
    for file in catalog.files.get(pack.id, ()):
        source = pack.files[file.declarations[0].span.file] if file.declarations else ""
        if not any(sign in source for sign in signs):
            continue
        for line in n.lines_in(tuple(each for d in file.declarations for each in d.body)):
            if isinstance(line, n.Prose):
                yield line.text, line.span
            elif isinstance(line, n.TextProperty) and line.what in ("text", "reminder"):
                yield line.value, line.span


def _unread_markup(catalog: Catalog, pack: Pack) -> Iterator[Diagnostic]:
    """One hint for a pack, at the first text that would print otherwise as markup."""
    for text, span in _texts(catalog, pack, "{*"):
        if any(_is_markup(catalog, pack, piece) for piece in markup.pieces(text)):
            where = "in pack.yaml" if pack.manifest_text else "in a pack.yaml beside this file"
            help = f"for icons, emphasis and line breaks, write `language: 2` {where}"
            message = "this looks like markup, but it will be printed exactly as it is typed"
            yield Diagnostic(Code.WANTS_MARKUP, message, span, help)
            return


def _is_markup(catalog: Catalog, pack: Pack, piece: markup.Piece) -> bool:
    match piece:
        case markup.Words():
            return piece.bold or piece.italic
        case markup.IconMark():
            return markup.icon_key(catalog, pack.id, piece.name) is not None
        case markup.BreakMark():
            return True
