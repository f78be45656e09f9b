"""What can be seen only once every card is in place: what a deck holds, and two-sided cards."""

from collections.abc import Iterator, Mapping
from dataclasses import replace

from abdsl.diagnostics.codes import Code
from abdsl.diagnostics.model import Diagnostic, Label
from abdsl.diagnostics.suggest import with_article
from abdsl.packs.catalog import Card, Cave, Deck, Entry, Passage
from abdsl.syntax import nodes as n


def with_decks_sorted(entries: Mapping[str, Entry], report: list[Diagnostic]) -> dict[str, Entry]:
    """The entries with each deck's `holds` filled in. Faults are added to `report`."""
    result = dict(entries)
    first: dict[str, Entry] = {}
    for member, key in _members(entries):
        if isinstance(deck := entries.get(key), Deck):
            other = first.setdefault(key, member)
            if type(other) is not type(member):
                report.append(_mixed(deck, member, other))
            elif other is member:
                result[key] = replace(deck, holds="caves" if isinstance(member, Cave) else "cards")
    for entry in result.values():
        if isinstance(entry, Deck) and entry.holds == "caves":
            report.extend(_for_cards_only(entry))
        elif isinstance(entry, Card) and isinstance(back := entries.get(entry.other_side), Card):
            report.extend(_unfit_reverse(entry, back))
    return result


def _members(entries: Mapping[str, Entry]) -> Iterator[tuple[Entry, str]]:
    """Each card or cave with the key of a deck that it is in, or is shuffled into."""
    for entry in entries.values():
        if isinstance(entry, Card | Cave) and entry.deck and not entry.removed:
            yield entry, entry.deck
    if any(entry.kind in ("special card", "special cave") for entry in entries.values()):
        for entry in entries.values():
            lines = entry.body if isinstance(entry, Passage) else getattr(entry, "abilities", ())
            for line in n.lines_in(lines):
                if isinstance(line, n.Shuffle) and line.card.key in entries:
                    yield entries[line.card.key], line.deck.key


def _mixed(deck: Deck, member: Entry, other: Entry) -> Diagnostic:
    message = f"`{deck.id}` would hold both caves and cards"
    labels = (Label(other.span, f"this {other.kind} is in it too"),)
    return Diagnostic(Code.WRONG_KIND, message, member.span, "give each a deck of its own", labels)


def _for_cards_only(deck: Deck) -> Iterator[Diagnostic]:
    lines = {"secret": deck.secret, "row": deck.has_row, "top card showing": deck.top_showing}
    for line in (line for line, is_there in lines.items() if is_there):
        message = f"`{deck.id}` holds caves, and only a deck of cards can have `{line}`"
        yield Diagnostic(Code.MISPLACED_LINE, message, deck.span, "take that line out")


def _unfit_reverse(front: Card, back: Card) -> Iterator[Diagnostic]:
    labels = (Label(back.span, "it is declared here"),)
    if back.sort != front.sort:
        message = f"the other side of {with_article(front.sort)} is a `special {front.sort}`"
        message += f", and `{back.id}` is {with_article(back.kind)}"
        yield Diagnostic(Code.WRONG_KIND, message, front.span, None, labels)
    elif back.other_side and (back is front or back.other_side != front.key):
        message = f"`{back.id}` is the other side of `{front.id}`, so it cannot have one of its own"
        help = "`flip` turns it back anyway; for a third stage, use `replace this with …`"
        yield Diagnostic(Code.BAD_VALUE, message, back.span, help)
