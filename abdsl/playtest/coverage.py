"""Which abilities, choices and tiers the scenarios have run."""

from collections.abc import Iterator, Set
from dataclasses import dataclass

from abdsl.diagnostics.model import Span
from abdsl.engine.state.position import Mark
from abdsl.packs.catalog import Catalog
from abdsl.syntax import nodes as n


@dataclass(frozen=True, slots=True)
class Branch:
    """An `ability`, `choice` or `tier`, the id that it stands under, and whether it has run."""

    kind: str
    owner: str
    span: Span
    ran: bool


def coverage(catalog: Catalog, trace: Set[Mark]) -> list[Branch]:
    """Everything that a scenario could run in the named packs, in the order written.

    A plain `beds 2` has nothing to test. Other passive abilities have run once they have counted.
    """
    return [
        Branch(kind, declaration.name.text, node.span, node.span in trace)
        for pack in catalog.sources.named
        for file in catalog.files[pack]
        for declaration in file.declarations
        if declaration.name is not None
        for kind, node in sorted(_branches(declaration), key=lambda branch: branch[1].span)
    ]


def _branches(declaration: n.Declaration) -> Iterator[tuple[str, n.Node]]:
    for line in n.lines_in(declaration.body):
        match line:
            case n.Yield(amount=n.Number(), condition=None):
                pass
            case n.Question():
                yield from (("choice", choice) for choice in line.choices)
            case n.Test():
                yield from (("tier", tier) for tier in line.tiers)
            case _ if isinstance(line, n.Ability | n.NextTime):
                yield "ability", line
