"""Following `do` and `goto`. All of this is safe on faulty content, which may call in circles."""

from collections.abc import Callable, Iterable, Iterator, Mapping

from abdsl.analysis import graphs
from abdsl.analysis.cache import per_catalog
from abdsl.analysis.traits import runs_now
from abdsl.packs.catalog import Catalog
from abdsl.syntax import nodes as n


class Calls:
    """Which effects call which."""

    def __init__(self, catalog: Catalog) -> None:
        self.lines = {
            key: [line for line in n.lines_in(effect.body) if isinstance(line, n.Do)]
            for key, effect in catalog.effects.items()
        }
        self.graph = {key: [do.effect.key for do in dos] for key, dos in self.lines.items()}
        self.order: list[str] = []
        """Every effect, each after those that it calls, as far as loops allow."""
        self.loops: list[list[str]] = []
        for group in graphs.components(self.graph):
            self.order.extend(group)
            if graphs.is_loop(self.graph, group):
                self.loops.append(group)


@per_catalog
def calls_of(catalog: Catalog) -> Calls:
    """The calls among a catalog's effects."""
    return Calls(catalog)


def lines_through(
    catalog: Catalog, block: Iterable[n.Node], goto: bool = False
) -> Iterator[n.Node]:
    """The lines of a block at any depth, and once each those of the effects that it does.

    With `goto`, also those of the paragraphs that it goes to.
    """
    return _through(catalog, tuple(block), n.lines_in, goto)


def nodes_through(
    catalog: Catalog, roots: Iterable[n.Node], goto: bool = False
) -> Iterator[n.Node]:
    """Like `lines_through`, with every part of every line as well."""
    return _through(catalog, tuple(roots), lambda block: n.walk(*block), goto)


def _through(
    catalog: Catalog,
    block: tuple[n.Node, ...],
    inside: Callable[[tuple[n.Node, ...]], Iterator[n.Node]],
    goto: bool,
) -> Iterator[n.Node]:
    pending, seen = [inside(block)], set()
    while pending:
        node = next(pending[-1], None)
        if node is None:
            pending.pop()
            continue
        yield node
        if (key := target_of(node)) and key not in seen:
            seen.add(key)
            if passage := catalog.effects.get(key) or (goto and catalog.paragraphs.get(key)):
                pending.append(inside(passage.body))


def target_of(line: n.Node) -> str:
    """The key of the effect of a `do` or the paragraph of a `goto`; empty for any other node."""
    if isinstance(line, n.Do):
        return line.effect.key
    return line.paragraph.key if isinstance(line, n.Goto) else ""


def line_types(catalog: Catalog, block: Iterable[n.Node]) -> frozenset[type[n.Node]]:
    """The classes of all that `lines_through` gives. Effects are looked into only once."""
    return _types(block, _types_by_effect(catalog))


@per_catalog
def _types_by_effect(catalog: Catalog) -> Mapping[str, frozenset[type[n.Node]]]:
    types: dict[str, frozenset[type[n.Node]]] = {}
    for key in calls_of(catalog).order:
        types[key] = _types(catalog.effects[key].body, types)
    return types


def _types(
    block: Iterable[n.Node], by_effect: Mapping[str, frozenset[type[n.Node]]]
) -> frozenset[type[n.Node]]:
    lines = list(n.lines_in(tuple(block)))
    called = (by_effect.get(target_of(line), ()) for line in lines)
    return frozenset(map(type, lines)).union(*called)


@per_catalog
def unfolded_lengths(catalog: Catalog) -> Mapping[str, int]:
    """How many lines each effect has with every `do` spelt out. One that never ends is left out."""
    lengths: dict[str, int] = {}
    for key in calls_of(catalog).order:
        lines = n.lines_in(catalog.effects[key].body)
        each = [lengths.get(x.effect.key) if isinstance(x, n.Do) else 1 for x in lines]
        if None not in each:
            lengths[key] = sum(filter(None, each))
    return lengths


@per_catalog
def printed_on(catalog: Catalog, card: str) -> frozenset[int]:
    """The `id` of every node that a player can read on a card, as opposed to in the book."""
    return frozenset(map(id, nodes_through(catalog, catalog.cards[card].abilities)))


def leads_to(block: Iterable[n.Node]) -> list[str]:
    """The keys that the `do` and `goto` lines of a block name."""
    return [key for line in n.lines_in(tuple(block)) if (key := target_of(line))]


@per_catalog
def story_graph(catalog: Catalog) -> graphs.Graph:
    """Where each paragraph and effect leads."""
    passages = {**catalog.paragraphs, **catalog.effects}
    return {key: leads_to(passage.body) for key, passage in passages.items()}


@per_catalog
def told_only_by_cards(catalog: Catalog) -> frozenset[str]:
    """The paragraphs that some ability leads to and no cave does, so that no cave is at stake."""
    graph = story_graph(catalog)
    faces = (face for cave in catalog.caves.values() for face in cave.faces)
    starts = (key for card in catalog.cards.values() for key in leads_to(card.abilities))
    told = graphs.reached(graph, starts) - graphs.reached(graph, faces)
    return frozenset(told & catalog.paragraphs.keys())


@per_catalog
def first_test_without_party(catalog: Catalog) -> Mapping[str, n.Test]:
    """For each paragraph and effect that can come to a test before any `may send`, such a test."""
    tests: dict[str, n.Test] = {}
    graph: dict[str, list[str]] = {}
    for key, passage in (*catalog.paragraphs.items(), *catalog.effects.items()):
        lines = list(_until_a_test(passage.body))
        graph[key] = [target for line in lines if (target := target_of(line))]
        if test := next((line for line in lines if isinstance(line, n.Test)), None):
            tests[key] = test
    sources, pending = graphs.reversed_graph(graph), list(tests)
    for key in pending:
        for source in sources.get(key, ()):
            if source not in tests:
                tests[source] = tests[key]
                pending.append(source)
    return tests


def _until_a_test(block: n.Block) -> Iterator[n.Effect]:
    for line in block:
        yield line
        for inner in () if isinstance(line, n.Test | n.MaySend) else line.blocks:
            yield from _until_a_test(inner.lines if runs_now(inner) else ())
