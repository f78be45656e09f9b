"""The story as a graph: where it can begin, where each choice leads, and which flags it uses."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from itertools import groupby
from typing import Literal, NamedTuple

from abdsl.analysis.calls import lines_through
from abdsl.analysis.choices import asked_by, explore_numbers, first_tests
from abdsl.packs.catalog import Catalog, Cave, Entry
from abdsl.syntax import nodes as n

FlagVerb = Literal["remembers", "forgets", "asks"]
_Opener = n.Choice | n.Action | n.Trigger


class FlagUse(NamedTuple):
    """A flag, by its key, that is set, cleared or asked about."""

    verb: FlagVerb
    flag: str


@dataclass
class Way:
    """A choice, an ability, some faces of a die, or a place's other lines."""

    label: str = ""
    explore: tuple[int, ...] = ()
    targets: list[str] = field(default_factory=list)
    flags: list[FlagUse] = field(default_factory=list)
    opener: _Opener | None = None

    @property
    def is_bare(self) -> bool:
        """Whether there is nothing to show of it."""
        return not (self.label or self.explore or self.targets or self.flags)


@dataclass(frozen=True)
class Place:
    """A node. A `foreign` one is a paragraph of a pack that is not being drawn."""

    key: str
    kind: Literal["cave", "card", "paragraph", "foreign", "flag"]
    title: str
    number: str = ""
    ways: tuple[Way, ...] = ()

    @property
    def is_paragraph(self) -> bool:
        """Whether it has a number in some book."""
        return self.kind in ("paragraph", "foreign")

    @property
    def targets(self) -> list[str]:
        """The keys of the paragraphs that it leads to."""
        return [target for way in self.ways for target in way.targets]

    @property
    def flags(self) -> list[FlagUse]:
        """What it does with flags, each use once."""
        return list(dict.fromkeys(use for way in self.ways for use in way.flags))


def is_exported(entry: Entry, catalog: Catalog) -> bool:
    """Whether a named pack declares or changes `entry`, and no pack removes it."""
    return not entry.removed and any(
        pack in catalog.sources.named for pack in (entry.pack, *entry.changed_by)
    )


def story_map(catalog: Catalog, numbers: Mapping[str, str] | None = None) -> dict[str, Place]:
    """The places of the named packs by key: caves, cards with a part in the story, paragraphs.

    With `numbers`, paragraphs have theirs, and come in the order of the book.
    """
    places = [
        Place(cave.key, "cave", cave.title, ways=tuple(faces_of(cave)))
        for cave in catalog.caves.values()
        if is_exported(cave, catalog)
    ]
    cards = [
        Place(card.key, "card", card.title, ways=_ways(card.abilities, catalog))
        for card in catalog.cards.values()
        if is_exported(card, catalog)
    ]
    paragraphs = [
        Place(key, "paragraph", paragraph.title, ways=_ways(paragraph.body, catalog))
        for key in numbers or catalog.paragraphs
        if is_exported(paragraph := catalog.paragraphs[key], catalog)
    ]
    told = {use.flag for place in paragraphs for use in place.flags}
    places += (card for card in cards if card.targets or any(f in told for _, f in card.flags))
    found = {place.key: place for place in (*places, *paragraphs)}
    for key in [target for place in found.values() for target in place.targets]:
        found.setdefault(key, Place(key, "foreign", catalog.paragraphs[key].title))
    return {
        key: replace(place, number=numbers[key]) if numbers and place.is_paragraph else place
        for key, place in found.items()
    }


def faces_of(cave: Cave) -> Iterator[Way]:
    """The cave's die, with neighbouring faces that lead to one paragraph joined: `1–3`."""
    for key, run in groupby(enumerate(cave.faces, 1), key=lambda pair: pair[1]):
        low, *rest = (face for face, _ in run)
        yield Way(f"{low}–{rest[-1]}" if rest else str(low), targets=[key])


def _ways(body: tuple[n.Node, ...], catalog: Catalog) -> tuple[Way, ...]:
    """A way for each choice and ability in `body`, and last, one for the lines outside them."""
    openers: list[_Opener] = []
    for line in lines_through(catalog, body):
        if isinstance(line, n.Question | n.Action | n.Trigger):
            openers += line.choices if isinstance(line, n.Question) else (line,)
    ways = []
    for each in openers:
        asks = (
            asked_by(catalog, each) if type(each) is n.Choice else first_tests(catalog, each.body)
        )
        label = "" if isinstance(each, n.Trigger) else each.label
        ways.append(
            _filled(Way(label, explore_numbers(asks), opener=each), n.children(each), catalog)
        )
    effects = tuple(line for line in body if isinstance(line, n.Effect))
    ways.append(
        _filled(Way("", explore_numbers(first_tests(catalog, effects))), iter(body), catalog)
    )
    return tuple(way for way in ways if not way.is_bare)


def _filled(way: Way, nodes: Iterator[n.Node], catalog: Catalog) -> Way:
    """`way`, with what `nodes` do short of a further choice, which has a way of its own."""
    pending, entered = [nodes], set()
    while pending:
        match node := next(pending[-1], None):
            case None:
                pending.pop()
            case n.Choice() | n.Action() | n.Trigger():
                pass
            case n.Goto():
                way.targets.append(node.paragraph.key)
            case n.Remember():
                way.flags.append(FlagUse("forgets" if node.forget else "remembers", node.flag.key))
            case n.Remembers():
                way.flags.append(FlagUse("asks", node.flag.key))
            case n.Do() if node.effect.key not in entered:
                entered.add(node.effect.key)
                pending.append(iter(catalog.effects[node.effect.key].body))
            case _:
                pending.append(n.children(node))
    way.targets, way.flags = list(dict.fromkeys(way.targets)), list(dict.fromkeys(way.flags))
    return way
