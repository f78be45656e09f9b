"""What things and people are called at this table, in the language of play."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import cached_property

from rich.text import Text

from abdsl.packs.catalog import Card, Catalog
from abdsl.syntax import nodes as n
from abdsl.wording import Line, Wording, spoken
from abdsl.wording import Text as Plain
from abdsl.wording.phrases import filled

from .screen import joined, text

HUMAN = "human"


class Words:
    """`catalog` is the one in play. It keeps its own words, on which its scenarios rely."""

    def __init__(
        self, catalog: Catalog, wording: Wording, seats: Sequence[str], you: int | None = None
    ) -> None:
        """`you` is the seat that is spoken to, or 0 for none; by default the only person's."""
        self.catalog = catalog
        self.wording = wording
        self.rules = catalog.rules
        self.seats = dict(enumerate(seats, 1))
        self.humans = [seat for seat, name in self.seats.items() if name == HUMAN]
        self.you = self.humans[0] if you is None and len(self.humans) == 1 else you
        self.name = wording.name

    def phrase(self, message: str, /, **arguments: str | int) -> str:
        """A fixed message in the language of play."""
        return "".join(p.text for p in filled(self.wording.gettext(message), arguments, {}).parts)

    def nphrase(self, singular: str, plural: str, n: int, /, **arguments: str | int) -> str:
        """A fixed message that depends on the number `n`."""
        message = self.wording.ngettext(singular, plural, n)
        return "".join(p.text for p in filled(message, arguments | {"n": n}, {}).parts)

    def who(self, seat: int) -> str:
        """`You`, or else the seat as moves name it."""
        return self.phrase("You") if seat == self.you else f"p{seat}"

    def player(self, seat: int) -> str:
        """A seat with who has it."""
        if self.seats[seat] == HUMAN:
            return f"p{seat} ({self.phrase('you')})" if seat == self.you else f"p{seat}"
        return f"p{seat} ({self.seats[seat]})"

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

    def area(self, area: n.Area) -> str:
        """Where villagers are, as a heading."""
        return {
            "ready": self.phrase("Ready"),
            "exhausted": self.phrase("Exhausted"),
            "injured": self.phrase("Injured"),
            "sent": self.phrase("At work"),
        }[area]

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

    def card_text(self, key: str) -> Text:
        """All that a card says but its name and cost, run together."""
        card = self.card(key)
        said = self.wording.card(card)
        facts = [f"{spoken(line.parts)}." for line in said.facts[card.cost is not None :]]
        if card.tags:
            tags = ", ".join(map(self.wording.tag, card.tags))
            return joined(
                [*facts, self.run_on(said.lines), text(f"{self.phrase('Tags')}: {tags}.", "dim")]
            )
        return joined([*facts, self.run_on(said.lines)])

    def run_on(self, lines: Iterable[Line]) -> Text:
        """Lines of rules as one paragraph, in which brackets stand for indentation."""
        whole, depth = text(""), 0
        for line in lines:
            if line.role == "prose":
                continue
            whole.append(")" * (depth - line.depth) + " " * bool(whole))
            whole.append("(" * (line.depth - depth))
            whole.append(self.line(line))
            depth = line.depth
        return whole.append(")" * depth)

    @staticmethod
    def line(line: Line) -> Text:
        """One line of generated text."""
        bold = (isinstance(part, Plain) and part.bold for part in line.parts)
        parts = zip(line.parts, bold, strict=True)
        return joined((text(part.text, "bold" if strong else "") for part, strong in parts), "")
