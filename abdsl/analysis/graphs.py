"""Searches of graphs, without recursion, since a story may be ten thousand paragraphs long."""

from collections import deque
from collections.abc import Collection, Iterable, Iterator, Mapping

Graph = Mapping[str, Collection[str]]
"""Where each node leads. A node that is only led to counts as outside the graph."""


def reached(graph: Graph, starts: Iterable[str]) -> set[str]:
    """The starts, and all that they lead to."""
    found = set(starts)
    pending = list(found)
    while pending:
        for node in graph.get(pending.pop(), ()):
            if node not in found:
                found.add(node)
                pending.append(node)
    return found


def reversed_graph(graph: Graph) -> dict[str, list[str]]:
    """What leads to each node."""
    sources: dict[str, list[str]] = {}
    for node, targets in graph.items():
        for target in targets:
            sources.setdefault(target, []).append(node)
    return sources


def components(graph: Graph) -> Iterator[list[str]]:
    """The groups of nodes that lead to each other, each after all that it leads to (Tarjan)."""
    number: dict[str, int] = {}
    lowest: dict[str, int] = {}
    open_nodes: list[str] = []
    path: list[tuple[str, Iterator[str], int]] = []

    def enter(node: str) -> None:
        number[node] = lowest[node] = len(number)
        path.append((node, iter(graph[node]), len(open_nodes)))
        open_nodes.append(node)

    for root in graph:
        if root not in number:
            enter(root)
        while path:
            node, targets, height = path[-1]
            for target in targets:
                if target in lowest:
                    lowest[node] = min(lowest[node], number[target])
                elif target in graph and target not in number:
                    enter(target)
                    break
            else:
                path.pop()
                if lowest[node] < number[node]:
                    lowest[path[-1][0]] = min(lowest[path[-1][0]], lowest[node])
                    continue
                group = open_nodes[height:]
                del open_nodes[height:]
                for member in group:
                    del lowest[member]
                yield group


def is_loop(graph: Graph, group: list[str]) -> bool:
    """Whether a component has a way round it."""
    return len(group) > 1 or group[0] in graph[group[0]]


def shortest_loop(graph: Graph, start: str, group: Collection[str]) -> list[str]:
    """A way from `start` back to itself within its component, with `start` at both ends."""
    members = set(group)
    came_from: dict[str, str] = {}
    pending = deque([start])
    while start not in came_from:
        node = pending.popleft()
        for target in graph[node]:
            if target in members and target not in came_from:
                came_from[target] = node
                pending.append(target)
    way = [start, came_from[start]]
    while way[-1] != start:
        way.append(came_from[way[-1]])
    return way[::-1]


def described(way: list[str]) -> str:
    """A way through ids as a message shows it, with the middle of a long one left out."""
    names = [f"`{id}`" for id in way]
    return " → ".join(names if len(names) <= 7 else [*names[:4], "…", *names[-2:]])
