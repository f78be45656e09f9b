"""The story as a graph: where it can begin, and which choice leads to which paragraph."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from itertools import groupby
from typing import Literal

from abdsl.packs.catalog import Catalog, Cave, Entry
from abdsl.syntax import nodes as n


@dataclass
class Way:
    """A choice, some faces of a die, or with no label the paragraph's own last lines."""

    label: str = ""
    explore: list[int] = field(default_factory=list)
    targets: list[str] = field(default_factory=list)


@dataclass(frozen=True)
class Place:
    """A node. A `foreign` one is a paragraph of a pack that is not being drawn."""

    key: str
    kind: Literal["cave", "card", "paragraph", "foreign"]
    title: str
    number: str = ""
    ways: tuple[Way, ...] = ()

    @property
    def targets(self) -> list[str]:
        """The keys of the paragraphs that it leads to."""
        return [target for way in self.ways for target in way.targets]


def is_exported(entry: Entry, catalog: Catalog) -> bool:
    """Whether a named pack declares or changes `entry`, and no pack removes it."""
    return not entry.removed and any(
        pack in catalog.sources.named for pack in (entry.pack, *entry.changed_by)
    )


def story_map(catalog: Catalog, numbers: Mapping[str, str]) -> dict[str, Place]:
    """The places of the named packs by key: caves, cards that lead into the book, paragraphs."""
    places = [
        Place(cave.key, "cave", cave.title, ways=tuple(faces_of(cave)))
        for cave in catalog.caves.values()
        if is_exported(cave, catalog)
    ]
    for card in catalog.cards.values():
        if is_exported(card, catalog):
            ways = _ways(card.abilities, catalog)
            if any(way.targets for way in ways):
                places.append(Place(card.key, "card", card.title, ways=ways))
    for key, number in numbers.items():
        if is_exported(paragraph := catalog.paragraphs[key], catalog):
            ways = _ways(paragraph.body, catalog)
            places.append(Place(key, "paragraph", paragraph.title, number, ways))
    found = {place.key: place for place in places}
    for key in (target for place in places for target in place.targets):
        found.setdefault(key, Place(key, "foreign", catalog.paragraphs[key].title, numbers[key]))
    return found


def faces_of(cave: Cave) -> Iterator[Way]:
    """The cave's die, with neighbouring faces that lead to one paragraph joined: `1–3`."""
    for key, run in groupby(enumerate(cave.faces, 1), key=lambda pair: pair[1]):
        low, *rest = (face for face, _ in run)
        yield Way(f"{low}–{rest[-1]}" if rest else str(low), targets=[key])


def _ways(body: tuple[n.Node, ...], catalog: Catalog) -> tuple[Way, ...]:
    ways: dict[int, Way] = {}
    entered: set[tuple[int, str]] = set()
    own = Way()

    def follow(block: tuple[n.Node, ...], way: Way) -> None:
        for line in block:
            match line:
                case n.Goto() if line.paragraph.key not in way.targets:
                    way.targets.append(line.paragraph.key)
                case n.Do() if (id(way), line.effect.key) not in entered:
                    entered.add((id(way), line.effect.key))
                    follow(catalog.effects[line.effect.key].body, way)
                case n.Question():
                    for choice in line.choices:
                        if id(choice) not in ways:
                            follow(choice.body, ways.setdefault(id(choice), Way(choice.label)))
                case n.Action():
                    follow(line.body, ways.setdefault(id(line), Way(line.label)))
                case _:
                    if isinstance(line, n.Test):
                        way.explore[:] = sorted({*way.explore, *(t.lanterns for t in line.tiers)})
                    for inner in n.blocks_of(line):
                        follow(inner, way)

    follow(body, own)
    return (*ways.values(), own) if own.targets or own.explore else tuple(ways.values())
