"""What things and people are called at this table, in the language of play."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from abdsl.engine.view import OwnedCard
from abdsl.packs.catalog import Card, Catalog
from abdsl.records.record import HUMAN
from abdsl.syntax import nodes as n
from abdsl.table.shapes import Text
from abdsl.table.text import capitalised, joined, run_on, text
from abdsl.wording import Wording, spoken
from abdsl.wording.phrases import filled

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
    ) -> None:
        """`you` is the seat that is spoken to, or 0 for none; by default the only person's."""
        self.catalog = catalog
        self.wording = wording
        self.rules = catalog.rules
        self.seats = dict(enumerate(seats, 1))
        self.humans = [seat for seat, name in self.seats.items() if name == HUMAN]
        self.you = self.humans[0] if you is None and len(self.humans) == 1 else you
        self.name = wording.name
        self._names = dict(enumerate(names, 1))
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
        """`You`, a player's name, or else the seat as moves name it."""
        return self.phrase("You") if seat == self.you else self._names.get(seat) or f"p{seat}"

    def player(self, seat: int) -> str:
        """A seat with who has it."""
        holder = self.seats[seat]
        if holder == HUMAN:
            holder = self._names.get(seat) or (self.phrase("you") if seat == self.you else "")
        return f"p{seat} ({holder})" if holder else f"p{seat}"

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
        return ", ".join(self.amount(item, number) for item, number in held.items() if number)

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
        kind = _KIND_IN_ROW.get(row)
        return capitalised(self.wording.kind(kind, 2)) if kind else self.name(row)

    def deck(self, key: str) -> str:
        """The name of a deck."""
        return self.phrase("Caves") if key in ("", "caves") else self.row(key)

    # Stories and cards

    def story(self, original: str) -> str:
        """Prose or a label in the language of play."""
        if not self.wording.catalog.words:
            return original
        return self._translations.get(original, original)

    @cached_property
    def _translations(self) -> dict[str, str]:
        catalog = self.catalog
        passages = (*catalog.paragraphs.values(), *catalog.effects.values())
        roots = [line for each in passages for line in each.body]
        nodes = n.walk(*roots, *(each for c in catalog.cards.values() for each in c.abilities))
        return {
            node.text if isinstance(node, n.Prose) else node.label: self.wording.text(node)
            for node in nodes
            if isinstance(node, n.Prose | n.Choice)
        }

    def card(self, key: str) -> Card:
        """A card in the language of play."""
        return self.wording.catalog.cards[key]

    def holding(self, card: OwnedCard) -> str:
        """A card's name, with what lies on it."""
        held = self.amounts(card.holds)
        return f"{self.name(card.key)} ({held})" if held else self.name(card.key)

    def card_text(self, key: str) -> Text:
        """All that a card says but its name and cost, run together."""
        if key not in self._card_texts:
            card = self.card(key)
            said = self.wording.card(card)
            facts = [f"{spoken(line.parts)}." for line in said.facts[card.cost is not None :]]
            tags = ", ".join(map(self.wording.tag, card.tags))
            tagged = text(tags and f"{self.phrase('Tags')}: {tags}.", "quiet")
            self._card_texts[key] = joined([*facts, run_on(said.lines), tagged])
        return self._card_texts[key].copy()
