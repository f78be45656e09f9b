"""Names in braces that mean no icon, in a pack's source or in its translations."""

from collections.abc import Iterator

from abdsl.diagnostics.codes import Code
from abdsl.diagnostics.model import Diagnostic, Span
from abdsl.diagnostics.suggest import closest
from abdsl.i18n import markup
from abdsl.i18n.pofile import PoFile, forms_of
from abdsl.packs.catalog import Catalog
from abdsl.syntax.vocabulary import fold

_ROLES_WITH_MARKUP = ("story", "flavour", "text", "reminder")
_OTHER_NAMES = {
    **dict.fromkeys(("vp", "vps", "star", "victory_point", "victory_points"), "point"),
    **dict.fromkeys(("gold", "money"), "coin"),
    **dict.fromkeys(("break", "newline", "n"), "br"),
    "rep": "reputation",
    "feather": "quill",
}


def unknown_icons(
    catalog: Catalog, pack_id: str, text: str, span: Span, source: str
) -> Iterator[Diagnostic]:
    """The faults in `text`, which begins at `span` in a file whose whole text is `source`."""
    if "{" not in text:
        return
    for mark in (each for paragraph in text.split("\n") for each in markup.pieces(paragraph)):
        if isinstance(mark, markup.IconMark) and not markup.icon_key(catalog, pack_id, mark.name):
            yield _unknown(catalog, pack_id, mark, span, source)


def unknown_icons_in_translation(catalog: Catalog, pack_id: str, file: PoFile) -> list[Diagnostic]:
    """The faults in the finished entries of a pack's PO file."""
    if not markup.has_markup(catalog, pack_id):
        return []
    return [
        fault
        for message in file.messages
        if not message.fuzzy and (message.context or "").rpartition(" ")[2] in _ROLES_WITH_MARKUP
        for form in forms_of(message)
        for fault in unknown_icons(catalog, pack_id, form, file.span_of(message), file.text)
    ]


def _unknown(
    catalog: Catalog, pack_id: str, mark: markup.IconMark, span: Span, source: str
) -> Diagnostic:
    name = fold(mark.name).replace(" ", "_")
    bare = name.lstrip("+-0123456789")
    known = markup.icon_names(catalog, pack_id)
    guess = closest(bare, known) or closest(bare, [each + "s" for each in known])
    near = _OTHER_NAMES.get(bare) or (bare if bare in known else guess)
    exact = _place_of(mark.typed, span, source)
    message = f"there is no icon `{mark.typed}`"
    if near is None:
        help = "name a good or resource by its id, as in `{2 coins}`; write `{{` to print a brace"
        return Diagnostic(Code.UNKNOWN_ICON, message, exact or span, help)
    number = mark.number or name.removesuffix(bare)
    mended = markup.BREAK if near == "br" else "{" + f"{number} {near}".strip() + "}"
    help = f"did you mean `{mended}`?"
    return Diagnostic(Code.UNKNOWN_ICON, message, exact or span, help, (), exact and mended)


def _place_of(typed: str, span: Span, source: str) -> Span | None:
    """Where `typed` first stands from `span` on, unless it is split between two lines."""
    for number, line in enumerate(source.split("\n")[span.line - 1 :], span.line):
        if number > span.line and not line.lstrip().startswith((">", '"', "msgid", "msgstr", "#")):
            break
        if (column := line.find(typed) + 1) > 0:
            return Span(span.file, number, column, number, column + len(typed))
    return None
