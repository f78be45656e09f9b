"""Slips of paper that keep track of what lasts, what is due later, and how a card has changed."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, replace

from abdsl.analysis.calls import lines_through
from abdsl.analysis.supply import everyone_has
from abdsl.export.kit.usage import Usage
from abdsl.export.stories.story_map import is_exported
from abdsl.packs.catalog import Card
from abdsl.syntax import nodes as n
from abdsl.wording import Line, Text, Wording

_COPIES = 2


@dataclass(frozen=True)
class Slip:
    """The words of an effect under the name of its `source`, over `blanks` to be filled in."""

    source: str
    icon: str
    lines: tuple[Line, ...]
    blanks: tuple[str, ...]
    count: int


def slips(wording: Wording, numbers: Mapping[str, str]) -> list[Slip]:
    """One kind of slip for each line of the named packs that needs one."""
    catalog, _ = wording.catalog, wording.gettext
    seats = max(catalog.rules.players)
    found: list[Slip] = []
    for card in catalog.cards.values():
        if is_exported(card, catalog):
            for_all = everyone_has(card) or card.is_deck_card
            count = seats if for_all else max(_COPIES, min(card.copies, seats))
            blank = Slip(card.title, "", (), (), count)
            found += _slips_of(card.abilities, blank, wording, numbers, card)
    for key in numbers:
        if is_exported(paragraph := catalog.paragraphs[key], catalog):
            blank = Slip(numbers[key], "", (), (), _COPIES)
            found += _slips_of(paragraph.body, blank, wording, numbers)
    usage = Usage(catalog)
    if usage.has(n.SetAside):
        words = (Line((Text(_("Nobody has this card until the start of that round.")),)),)
        found.append(Slip(_("Set aside"), "round", words, (_("Owner"), _("Round")), 2 * seats))
    if usage.has(n.Times):
        found.append(Slip(_("Tally"), "quill", (), (_("Of what"), _("Times"), ""), seats))
    return found


def _slips_of(
    block: tuple[n.Node, ...],
    blank: Slip,
    wording: Wording,
    numbers: Mapping[str, str],
    card: Card | None = None,
) -> Iterator[Slip]:
    _ = wording.gettext
    for line in dict.fromkeys(lines_through(wording.catalog, block)):
        if not isinstance(line, n.Grant | n.Strip | n.Lasting | n.Later | n.NextTime):
            continue
        if isinstance(line, n.Later):
            icon, blanks = "round", [_("Round")]
        elif isinstance(line, n.NextTime):
            icon, blanks = "action", []
        elif line.duration.lasts == "turn":
            continue
        else:
            icon, blanks = "lasting" if isinstance(line, n.Lasting) else "special", []
        if any(isinstance(each, n.Variable | n.Parameter) for each in n.walk(line)):
            blanks.append(_("Amount"))
        lines = wording.block([line], numbers.__getitem__, card)
        yield replace(blank, icon=icon, lines=lines, blanks=tuple(blanks))
