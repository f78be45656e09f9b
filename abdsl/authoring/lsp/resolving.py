"""Resolving only the declarations whose text, or the meaning of whose names, has changed."""

from collections.abc import Callable, Collection
from typing import NamedTuple

from abdsl.diagnostics.model import Diagnostic
from abdsl.packs.resolve import Resolver
from abdsl.packs.symbols import PackSymbols, Scope, Symbol
from abdsl.syntax import nodes as n

_Lookup = tuple[n.Name, Collection[str], str | None]
"""A name, the kinds of thing that it had to be, and the key that was found."""


class _Memory(NamedTuple):
    source: n.Declaration
    standing: object
    lookups: list[_Lookup]
    resolved: n.Declaration


class _WatchedScope(Scope):
    """Notes what the resolver asks, which is all that its result can depend on."""

    def __init__(self, tables: list[PackSymbols]) -> None:
        super().__init__(tables)
        self.lookups: list[_Lookup] = []
        self.in_doubt = False

    def find(self, name: n.Name, kinds: Collection[str]) -> Symbol | None:
        found = super().find(name, kinds)
        self.lookups.append((name, kinds, _key(found)))
        return found

    def may_hide(self, name: n.Name) -> bool:
        self.in_doubt = True
        return super().may_hide(name)


class RememberingResolver:
    """Gives what `Resolver` gives. It keeps each faultless result while its lookups still hold."""

    def __init__(self) -> None:
        self._memories: dict[tuple[str, int], _Memory] = {}

    def __call__(
        self, scope: Scope, report: list[Diagnostic]
    ) -> Callable[[n.Declaration], n.Declaration]:
        watched = _WatchedScope(scope.tables)
        resolver = Resolver(watched, report)
        packs = [table.pack for table in scope.tables]

        def resolve(source: n.Declaration) -> n.Declaration:
            # Of two declarations with one id, only the first gets its key.
            symbols = scope.symbols(source.name) if source.name else ()
            standing = packs, any(symbol.declaration is source for symbol in symbols)
            old = self._memories.get(source.span[:2])
            if (
                old is not None
                and old.source is source
                and old.standing == standing
                and all(_key(scope.find(name, kinds)) == key for name, kinds, key in old.lookups)
            ):
                return old.resolved
            watched.lookups, watched.in_doubt, known = [], False, len(report)
            resolved = resolver.declaration(source)
            if len(report) == known and not watched.in_doubt:
                self._memories[source.span[:2]] = _Memory(
                    source, standing, watched.lookups, resolved
                )
            return resolved

        return resolve


def _key(symbol: Symbol | None) -> str | None:
    return None if symbol is None else symbol.key
