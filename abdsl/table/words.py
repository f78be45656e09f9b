"""What things and people are called at this table, in the language of play."""

import re
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from abdsl.analysis.calls import line_types
from abdsl.analysis.constants import with_arguments
from abdsl.diagnostics.model import Span
from abdsl.engine.view_parts import Ongoing, OwnedCard
from abdsl.packs.catalog import Card, Catalog
from abdsl.records.record import HUMAN
from abdsl.syntax import nodes as n
from abdsl.table.shapes import Text
from abdsl.table.text import capitalised, joined, run_on, text
from abdsl.wording import Wording, spoken
from abdsl.wording.phrases import filled

_N = TypeVar("_N", bound=n.Node)

_SEAT = re.compile(r"\bp([1-9])\b")
_WITH_SURPRISES = (n.Question, n.May, n.MaySend, n.Roll, n.Test, n.Goto)
_KIND_IN_ROW = {
    "houses": "house",
    "outposts": "outpost",
    "stars": "star house",
    "keys": "key house",
    "villagers": "villager",
}


class Words:
    """`catalog` is the one in play. It keeps its own words, on which its scenarios rely."""

    def __init__(
        self,
        catalog: Catalog,
        wording: Wording,
        seats: Sequence[str],
        names: Sequence[str] = (),
        you: int | None = None,
        colours: Sequence[str] = (),
    ) -> None:
        """`you` is the seat that is spoken to, or 0 for none; by default the only person's.

        With `colours`, seats are called by those, and not `p1` and `p2` as typed moves have them.
        """
        self.catalog = catalog
        self.wording = wording
        self.rules = catalog.rules
        self.seats = dict(enumerate(seats, 1))
        self.humans = [seat for seat, name in self.seats.items() if name == HUMAN]
        self.you = self.humans[0] if you is None and len(self.humans) == 1 else you
        self.name = wording.name
        self._names = dict(enumerate(names, 1))
        self._colours = dict(enumerate(colours, 1))
        self._card_texts: dict[str, Text] = {}

    def phrase(self, message: str, /, **arguments: str | int) -> str:
        """A fixed message in the language of play."""
        return "".join(p.text for p in filled(self.wording.gettext(message), arguments, {}).parts)

    def nphrase(self, singular: str, plural: str, n: int, /, **arguments: str | int) -> str:
        """A fixed message that depends on the number `n`."""
        message = self.wording.ngettext(singular, plural, n)
        return "".join(p.text for p in filled(message, arguments | {"n": n}, {}).parts)

    # People

    def who(self, seat: int) -> str:
        """`You`, a player's name, or else that of the seat."""
        return self.phrase("You") if seat == self.you else self._names.get(seat) or self.seat(seat)

    def seat(self, seat: int) -> str:
        """`p2`, or its colour."""
        return self._colours.get(seat) or f"p{seat}"

    def player(self, seat: int) -> str:
        """A seat with who has it."""
        holder = self.seats[seat]
        if holder == HUMAN and self._colours and self._names.get(seat):
            return self._names[seat]
        if holder == HUMAN:
            holder = self._names.get(seat) or (self.phrase("you") if seat == self.you else "")
        return f"{self.seat(seat)} ({holder})" if holder else self.seat(seat)

    def reason(self, refusal: str) -> str:
        """What the engine has against a move, which names seats as the notation does."""
        said = self.wording.say(refusal)
        if not self._colours:
            return said
        return _SEAT.sub(lambda p: self._names.get(int(p[1])) or self.seat(int(p[1])), said)

    # Lists and numbers

    def all_of(self, names: Iterable[str]) -> str:
        """`a, b and c`."""
        *first, last = list(names) or [""]
        if not first:
            return last
        return self.phrase("{first} and {last}", first=", ".join(first), last=last)

    def tallied(self, names: Iterable[str]) -> str:
        """`a, b ×2`."""
        return ", ".join(f"{name} ×{k}" if k > 1 else name for name, k in Counter(names).items())

    def amount(self, item: str, number: int) -> str:
        """`2 coins`."""
        return spoken(self.wording.quantity(item, number))

    def amounts(self, held: Mapping[str, int]) -> str:
        """`2 coins, 1 fish`, without what there is none of."""
        return ", ".join(self.amount(item, k) for item, k in self.shown(held).items() if k)

    def is_hidden(self, key: str) -> bool:
        """Whether it is a counter or flag that a pack keeps for its own use."""
        entry = self.catalog.items.get(key) or self.catalog.flags.get(key)
        return entry is not None and entry.hidden

    def shown(self, held: Mapping[str, int]) -> dict[str, int]:
        """Without the hidden items."""
        return {item: number for item, number in held.items() if not self.is_hidden(item)}

    def kinds(self, kind: str, number: int) -> str:
        """`2 empty caves`."""
        return f"{number} {self.wording.kind(kind, number)}"

    # Places

    def area(self, area: str) -> str:
        """Where villagers are, as a heading."""
        return {
            "ready": self.phrase("Ready"),
            "exhausted": self.phrase("Exhausted"),
            "injured": self.phrase("Injured"),
            "sent": self.phrase("At work"),
        }[area]

    def row(self, row: str) -> str:
        """The name of a row of cards on offer."""
        if row == "reserved":
            return self.phrase("Reserved")
        kind = _KIND_IN_ROW.get(row)
        return capitalised(self.wording.kind(kind, 2)) if kind else self.name(row)

    def deck(self, key: str) -> str:
        """The name of a deck."""
        return self.phrase("Caves") if key in ("", "caves") else self.row(key)

    # Stories and cards

    def label(self, original: str, span: Span | None) -> str:
        """The label of a choice in the language of play."""
        return original if span is None else self.wording.text_at(span, original)

    def title(self, key: str) -> str:
        """The title of a card, which may lie face down and so have no key."""
        return self.name(key) if key else self.phrase("a secret card")

    def ongoing(self, ongoing: Ongoing, on: str | None = None) -> Text:
        """What lasts or is still to come. `on` is the key of the card that it has changed."""
        (line,) = with_values((ongoing.line,), ongoing.arguments, ongoing.numbers)
        if isinstance(line, n.Later) and ongoing.round:
            when = self.phrase("At the start of round {n}:", n=ongoing.round)
            return joined([when, self.lasting(line.body, ongoing.card)])
        return self.lasting((line,), ongoing.card if on is None else on)

    def lasting(self, lines: n.Block, card: str) -> Text:
        """Lines that are in force for a card, or with no `card`, that the book has set going."""
        if not card and not line_types(self.catalog, lines).isdisjoint(_WITH_SURPRISES):
            return text(self.phrase("The story is not over."))
        this = n.Pronoun(lines[0].span, "this")
        own = [replace(x, target=this) if isinstance(x, n.Grant | n.Strip) else x for x in lines]
        return run_on(self.wording.block(own, card=self.wording.catalog.cards.get(card)))

    def card(self, key: str) -> Card:
        """A card in the language of play."""
        return self.wording.catalog.cards[key]

    def holding(self, card: OwnedCard) -> str:
        """A card's name, with what lies on it."""
        held = self.amounts(card.holds)
        return f"{self.title(card.key)} ({held})" if held else self.title(card.key)

    def card_text(self, key: str) -> Text:
        """All that a card says but its name and cost, run together."""
        if key not in self.catalog.cards:  # a cave, or a card that lies face down
            return []
        if key not in self._card_texts:
            card = self.card(key)
            said = self.wording.card(card)
            facts = [f"{spoken(line.parts)}." for line in said.facts[card.cost is not None :]]
            tags = ", ".join(map(self.wording.tag, card.tags))
            tagged = text(tags and f"{self.phrase('Tags')}: {tags}.", "quiet")
            self._card_texts[key] = joined([*facts, run_on(said.lines), tagged])
        return self._card_texts[key].copy()


def with_values(
    nodes: tuple[_N, ...], arguments: Sequence[int], numbers: Mapping[str, int]
) -> tuple[_N, ...]:
    """A line inside `do toll(2)` must say `pay 2 coins`, and not `pay n coins`."""
    if not nodes:
        return nodes
    values = {name: n.Number(nodes[0].span, k) for name, k in dict(numbers).items()}
    return with_arguments(nodes, [n.Number(nodes[0].span, k) for k in arguments], values)
