"""One walk over all content, so that each check can ask for just the nodes that concern it."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator
from functools import cached_property
from textwrap import shorten
from typing import Any, TypeVar

from abdsl.analysis.decks import DeckUses, deck_uses
from abdsl.analysis.sites import Scope, sites
from abdsl.analysis.source_text import written_at
from abdsl.diagnostics.model import Diagnostic
from abdsl.packs.catalog import Catalog, id_of
from abdsl.syntax import nodes as n
from abdsl.syntax.kinds import CARD_KINDS

_N = TypeVar("_N", bound=n.Node)
_CARD_KINDS = frozenset({*CARD_KINDS, "rule"})
_LONGEST_QUOTE = 60


class Survey:
    """A catalog, with its nodes by type. `faults` are those found while it was built."""

    def __init__(self, catalog: Catalog, faults: Iterable[Diagnostic]) -> None:
        self.catalog = catalog
        files = [file for pack in catalog.files.values() for file in pack]
        self._declarations = [each for file in files for each in file.declarations]
        self._in_play = _by_type(d for d in self._declarations if d.kind != "scenario")
        self._in_scenarios = _by_type(d for d in self._declarations if d.kind == "scenario")
        self.incomplete = bool(catalog.sources.diagnostics) or any(
            pack.manifest.diagnostics for pack in catalog.sources.packs
        )
        """Whether a file or a pack may be missing."""
        self._unclear = {word for file in files for word in file.loose_words}
        self._unclear.update(each.replacement for each in faults if each.replacement)
        self.sites: list[tuple[n.Node, Scope]] = list(sites(catalog))
        """Every line that is in play once all changes are made, with its scope."""

    @cached_property
    def deck_uses(self) -> DeckUses:
        """What the lines in play do with each deck."""
        return deck_uses(self.catalog, self.in_play)

    def with_needs(self) -> Iterator[n.Node]:
        """The nodes that need something from their place."""
        for kind, nodes in (*self._in_play.items(), *self._in_scenarios.items()):
            if kind.traits is not n.Node.traits:
                yield from (node for node in nodes if node.traits.needs)

    def skills_asked_for(self) -> list[n.Name]:
        """Each skill that follows a `with` or a `without`."""
        lacking = [each.name for each in self.everywhere(n.Without) if not each.token]
        return [*(name for each in self.everywhere(n.Selector) for name in each.skills), *lacking]

    def text_of(self, node: n.Node) -> str:
        """A node as it is written, for a message."""
        return shorten(written_at(self.catalog, node.span), _LONGEST_QUOTE, placeholder=" …")

    def in_play(self, kind: type[_N]) -> list[_N]:
        """The nodes of a type, leaving out those in scenarios."""
        return self._in_play.get(kind, [])

    def everywhere(self, kind: type[_N]) -> list[_N]:
        """All nodes of a type."""
        return [*self.in_play(kind), *self._in_scenarios.get(kind, [])]

    def may_be_used(self, key: str) -> bool:
        """Whether a use of this could be hidden by another fault, such as a misspelling."""
        return self.incomplete or id_of(key) in self._unclear

    def abilities(self) -> Iterator[tuple[str, n.Ability]]:
        """Every ability as written, even if another pack replaces it, with its card's kind."""
        for declaration in self._declarations:
            kind = declaration.kind
            if kind == "change" and declaration.name:
                card = self.catalog.cards.get(declaration.name.key)
                kind = card.kind if card else kind
            if kind in _CARD_KINDS:
                yield from ((kind, a) for a in declaration.body if isinstance(a, n.Ability))


def is_on(line: n.Node, places: Container[tuple[str, int]]) -> bool:
    """Whether a line, or one of its arms, stands on any of some lines of a file."""
    arms = n.children(line) if line.blocks else ()
    return line.span[:2] in places or any(arm.span[:2] in places for arm in arms)


def _by_type(roots: Iterable[n.Node]) -> dict[type[n.Node], list[Any]]:
    found: dict[type[n.Node], list[Any]] = defaultdict(list)
    for node in n.walk(*roots):
        found[type(node)].append(node)
    return found
