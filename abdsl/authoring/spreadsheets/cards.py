"""Turning the rows of a sheet into cards, each line of which remembers its cell."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import chain, count
from typing import NamedTuple

from abdsl.authoring.spreadsheets import cells
from abdsl.authoring.spreadsheets.table import Cell, Row
from abdsl.diagnostics.codes import Code
from abdsl.diagnostics.model import ContentError, Diagnostic
from abdsl.diagnostics.suggest import closest, listed
from abdsl.syntax.editing import ABILITIES, FLAVOUR, TOPICS, topic_of
from abdsl.syntax.formatter import INDENT
from abdsl.syntax.kinds import CARD_KINDS
from abdsl.syntax.vocabulary import COUNTED, RESERVED, SEAT, fold, quoted

KINDS = (*CARD_KINDS, "rule")
_OTHER_KINDS = {"building": "house", "plain house": "house"}
_ROW_NUMBER = re.compile(r"#?[0-9]+(?:[.,]0+)?")
_CODE = re.compile(r"\w+(?:[-.]\w+)*")


class SourceLine(NamedTuple):
    """A line of source, and where in the sheet it comes from."""

    text: str
    cell: Cell
    row: Row


@dataclass(frozen=True)
class Known:
    """A card that the pack has already."""

    file: str
    kind: str
    title: str
    lines: Mapping[str, list[str]]


@dataclass(frozen=True)
class Place:
    """The pack that cards are for."""

    markup: bool
    decks: Mapping[str, str]
    """The id of each deck that it can see, by its folded id and by its folded title."""
    cards: Mapping[str, Known] = field(default_factory=dict)
    """The cards that rows may stand for, by id. There are none unless this is an update."""


@dataclass
class SheetCard:
    """One row. `topics` are those on which it has the last word, even if it has no line on them."""

    kind: str
    id: str
    title: str
    row: Row
    named_in: Cell
    lines: list[SourceLine]
    topics: set[str]

    def source(self) -> Iterator[SourceLine]:
        """Its declaration."""
        heading = f"{self.kind} {self.id} {quoted(self.title)}" + ":" * bool(self.lines)
        yield SourceLine(heading, self.named_in, self.row)
        yield from (line._replace(text=INDENT + line.text) for line in self.lines)

    def by_topic(self) -> dict[str, list[SourceLine]]:
        """Its lines, for each topic that it speaks of."""
        found: dict[str, list[SourceLine]] = {topic: [] for topic in self.topics}
        topic = ABILITIES
        for line in self.lines:
            topic = topic_of(line.text) if line.text[:1].strip() else topic
            found.setdefault(topic, []).append(line)
        return {topic: found[topic] for topic in TOPICS if topic in found}


def kind_named(text: str) -> str | None:
    """The kind of card that a cell, an option or the name of a sheet means: `Star Houses`."""
    words = " ".join(re.split(r"[\s_-]+", fold(text))).strip().removesuffix("s")
    return words if words in KINDS else _OTHER_KINDS.get(words)


def kinds_help(typed: str) -> str:
    """Advice for words that are no kind."""
    near = closest(fold(typed.strip()), KINDS)
    own = "for an event, a faction or the like, use `card` and name its deck in a column `deck`"
    return f"did you mean `{near}`?" if near else f"a kind is {listed(KINDS)}; {own}"


def id_from_title(title: str, noun: str) -> str:
    """An id in the title's own script. `noun` helps out where the title alone would not do."""
    # Latin letters lose their accents, to be easy to type. In other scripts marks are letters.
    letters = unicodedata.normalize("NFD", fold(title))
    letters = fold(re.sub(r"(?<=[a-z])[\u0300-\u036f]+|['’]", "", letters))
    id = "_".join("".join(c if f"a{c}".isidentifier() else " " for c in letters).split())
    if not id.isidentifier():
        return f"{noun}_{id or 'card'}"
    return f"{id}_{noun}" if id in RESERVED | COUNTED or SEAT.fullmatch(id) else id


class CardReader:
    """Reads rows. A bad cell is reported and left out, so that the rest can still be checked."""

    def __init__(self, place: Place, rows: Iterable[Row], report: list[Diagnostic]) -> None:
        self._place, self._report = place, report
        self._taken = {fold(row["id"].text.strip()) for row in rows if "id" in row}
        self.new_decks: dict[str, SourceLine] = {}
        """The declaration of each deck that is named and that the pack lacks, by its id."""

    def card(self, row: Row, usual_kind: str | None) -> SheetCard | None:
        """The card in a row, unless its kind, id or title is at fault."""
        known_faults = len(self._report)
        first = next(iter(row.values()))
        kind_cell, title_cell = row.get("kind", first), row.get("title", first)
        typed_kind = kind_cell.text.strip() if "kind" in row else ""
        kind = kind_named(typed_kind) if typed_kind else None
        if typed_kind and not kind:
            message = f"`{typed_kind}` is not a kind of card"
            self._report.append(kind_cell.fault(message, kinds_help(typed_kind)))
        title = re.sub(r"\s*\n\s*", " ", title_cell.text.strip()) if "title" in row else ""
        usual_kind = "card" if "deck" in row and not cells.is_empty(row["deck"]) else usual_kind
        id, named_in = self._id(row, title, kind or usual_kind or "card")
        known = self._place.cards.get(fold(id))
        kind = kind or (known.kind if known else usual_kind)
        title = title or (known.title if known else "")
        if not kind and not typed_kind:
            help = "say what it is in a column `kind`, or add `--kind house` for all such rows"
            self._report.append(kind_cell.fault("this card has no kind", help))
        if not title:
            self._report.append(title_cell.fault("this card has no title"))
        is_sound = len(self._report) == known_faults
        card = SheetCard(kind or "", id, title, row, named_in, [], set())
        self._fill(card, known)
        return card if is_sound else None

    def _id(self, row: Row, title: str, kind: str) -> tuple[str, Cell]:
        cell = row.get("id")
        typed = cell.text.strip() if cell else ""
        if cell is None or not typed or _ROW_NUMBER.fullmatch(typed):
            return self._id_for(title, kind), row.get("title") or row["id"]
        if fold(typed) in RESERVED:
            self._report.append(cell.fault(f"`{typed}` is a reserved word, so it cannot be an id"))
        elif not fold(typed).isidentifier():
            if _CODE.fullmatch(typed):  # such as H-01
                return id_from_title(typed, kind.rpartition(" ")[2]), cell
            help = "an id is a letter, then letters, digits and `_`; or leave it empty"
            self._report.append(cell.fault(f"`{typed}` is not a valid id", help))
        return typed, cell

    def _id_for(self, title: str, kind: str) -> str:
        wanted = id_from_title(title, kind.rpartition(" ")[2])
        same_title = (id for id, card in self._place.cards.items() if card.title == title)
        numbered = (f"{wanted}_{number}" for number in count(2))
        ids = chain(same_title, [wanted], numbered)
        id = next(each for each in ids if each not in self._taken)
        self._taken.add(id)
        return id

    def _fill(self, card: SheetCard, known: Known | None) -> None:
        row, markup = card.row, self._place.markup
        card.topics = {topic for topic in TOPICS if topic in row}
        reminders: list[tuple[str, Cell]] = []
        for topic in TOPICS:
            if topic not in row or not row[topic].text.strip():
                continue
            cell = row[topic]
            try:
                if topic == FLAVOUR:
                    lines = cells.flavour_lines(cell.text, markup)
                elif cells.is_empty(cell):
                    lines = []
                elif topic == "reminder":
                    reminders.append((cell.text.strip(), cell))
                    lines = []
                elif topic in (ABILITIES, "text"):
                    lines = self._rules(card, topic, known, reminders)
                else:
                    lines = self._property(topic, cell, row)
            except ContentError as error:
                self._report.extend(error.diagnostics)
                card.topics.discard(topic)
                lines = ["cost 0"] if topic == "cost" else []  # or it is reported as missing too
            card.lines += [SourceLine(line, cell, row) for line in lines]
        if reminders:
            words = "\n".join(dict.fromkeys(words for words, _ in reminders))
            line = cells.text_line("reminder", words, markup)
            card.lines.append(SourceLine(line, reminders[0][1], row))

    def _property(self, topic: str, cell: Cell, row: Row) -> list[str]:
        if topic == "art":
            return [cells.art_line(cell)]
        if topic != "deck":
            return cells.property_lines(topic, cell)
        name = " ".join(cell.text.split())
        id = self._place.decks.get(fold(name))
        if id is None:
            id = id_from_title(name, "deck")
            title = name.replace("_", " ").title() if name == id else name
            self.new_decks.setdefault(id, SourceLine(f"deck {id} {quoted(title)}", cell, row))
        return [f"in {id}"]

    def _rules(
        self, card: SheetCard, topic: str, known: Known | None, reminders: list[tuple[str, Cell]]
    ) -> list[str]:
        """The lines for a cell of `abilities` or `text`. Plain words may join `reminders`."""
        cell = card.row[topic]
        printed = [cells.text_line("text", cell.text, self._place.markup)]
        if topic == "text" and card.row.keys() >= {ABILITIES, "reminder"}:
            return printed  # with a column for each, this one is just the `text` line
        rules = cells.rules_in(cell)
        if topic == "text" and rules.lines:
            card.topics.discard(topic)  # the column holds abilities, and no `text` line
        was_played = bool(known and known.lines.get(ABILITIES))
        if topic == "text" and not rules.lines:
            is_played = any(topic_of(line.text) == ABILITIES for line in card.lines)
            if is_played or (was_played and ABILITIES not in card.topics):
                return printed
        if rules.words and was_played:
            # Words never take the place of lines that are played.
            if rules.slips:
                raise ContentError(rules.slips)
            card.topics.discard(topic)
            message = f"these words are left out, since `{card.title}` has lines that are played"
            help = "move them to the column `text` or `reminder` to have them printed"
            self._report.append(cell.fault(message, help, Code.KEPT_AS_REMINDER))
            return []
        if rules.words:
            reminders.append((rules.words, cell))
            self._report.append(_kept_as_reminder(card, cell, rules))
        return rules.lines


def _kept_as_reminder(card: SheetCard, cell: Cell, rules: cells.Rules) -> Diagnostic:
    message = (
        f"`{card.title}` says this in words, so it is kept as a `reminder`: printed, but not played"
    )
    help = "to have it played, write it in the language, such as `when you harvest: gain 1 coin`"
    if rules.slips:
        help = f"if it was meant to be played: {rules.slips[0].message.partition(': ')[2]}"
    return cell.fault(message, help, Code.KEPT_AS_REMINDER)
