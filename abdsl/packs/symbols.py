"""The ids that each pack declares, and the order in which a pack looks through them."""

from collections.abc import Collection, Iterable, Iterator
from dataclasses import dataclass

from abdsl.diagnostics.codes import Code
from abdsl.diagnostics.model import Diagnostic, Label
from abdsl.diagnostics.suggest import with_article
from abdsl.packs.catalog import CAVE_KINDS, ITEM_KINDS, Space, make_key
from abdsl.syntax import nodes as n
from abdsl.syntax.parser import UNKNOWN_KIND, SourceFile
from abdsl.syntax.vocabulary import BUILT_IN_ACTIONS, COUNTED

ACTION, FLAG, UNDECLARED_FLAG = "action", "flag", "undeclared flag"


@dataclass(frozen=True, slots=True)
class Symbol:
    """A declared id. An action or an undeclared flag has no declaration of its own."""

    key: str
    kind: str
    name: n.Name
    declaration: n.Declaration | None = None


class PackSymbols:
    """What one pack declares, by every spelling."""

    def __init__(self, pack: str, files: Iterable[SourceFile], report: list[Diagnostic]) -> None:
        self.pack = pack
        self.by_key: dict[str, Symbol] = {}
        self.by_spelling: dict[str, list[Symbol]] = {}
        self.loose_words: set[str] = set()
        self.skills: set[str] = set()
        self._report = report
        for file in files:
            self.loose_words |= file.loose_words
            for declaration in file.declarations:
                self._declare(declaration)
        # After all the ids, so that a plural never hides a thing that is really called so.
        for symbol in list(self.by_key.values()):
            if symbol.kind in ITEM_KINDS or symbol.kind == UNKNOWN_KIND:
                self._add_plurals(symbol)

    def _declare(self, declaration: n.Declaration) -> None:
        name, kind = declaration.name, declaration.kind
        if name is not None and kind not in ("change", "remove"):
            key = make_key(self.pack, name.id, _space(kind, name))
            if first := self.by_key.get(key):
                if UNKNOWN_KIND not in (kind, first.kind):
                    self._report.append(_duplicate(name, first))
            else:
                self._check_id(name, kind)
                self._add(Symbol(key, kind, name, declaration))
        for line in n.lines_in(declaration.body):
            if isinstance(line, n.Action):
                self._check_id(line.name, ACTION)
                self._add(Symbol(make_key(self.pack, line.name.id, "action"), ACTION, line.name))
            elif isinstance(line, n.Remember) and not (line.forget or line.flag.pack):
                key = make_key(self.pack, line.flag.id, "flag")
                self._add(Symbol(key, UNDECLARED_FLAG, line.flag), weak=True)
            elif isinstance(line, n.NamesProperty) and line.what == "skills":
                self.skills.update(skill.id for skill in line.names)

    def _add(self, symbol: Symbol, weak: bool = False) -> None:
        known = self.by_spelling.setdefault(symbol.name.id, [])
        if not any((other.key, other.kind) == (symbol.key, symbol.kind) for other in known):
            known.append(symbol)
        if not weak:
            self.by_key.setdefault(symbol.key, symbol)

    def _check_id(self, name: n.Name, kind: str) -> None:
        if name.pack:
            message = "an id is declared without a pack in front of it"
            help = f"to alter another pack's card, write `change {name.text}:`"
            self._report.append(Diagnostic(Code.SYNTAX, message, name.span, help))
        elif kind in ITEM_KINDS and name.id in COUNTED:
            self._report.append(already_counted(name, kind))
        elif kind == ACTION and name.id in BUILT_IN_ACTIONS:
            message = f"`{name.text}` is reserved: it is the name of a built-in action"
            self._report.append(Diagnostic(Code.RESERVED_WORD, message, name.span))

    def _add_plurals(self, symbol: Symbol) -> None:
        id = symbol.name.id
        spellings = {id + "s", id.removesuffix("s")}
        for line in symbol.declaration.body if symbol.declaration else ():
            if isinstance(line, n.NamesProperty) and line.what == "plural":
                plural = line.names[0]
                others = self.by_spelling.get(plural.id, [])
                if first := next((o for o in others if o.kind in ITEM_KINDS and o != symbol), None):
                    self._report.append(_duplicate(plural, first))
                elif plural.id in COUNTED:
                    self._report.append(already_counted(plural, "plural"))
                spellings.add(plural.id)
        for spelling in spellings - {id, ""}:
            self.by_spelling.setdefault(spelling, []).append(symbol)


class Scope:
    """The packs that one pack can see, in the order in which it looks at them."""

    def __init__(self, tables: list[PackSymbols]) -> None:
        self.tables = tables
        self.pack = tables[0].pack

    def symbols(self, name: n.Name) -> Iterator[Symbol]:
        """Everything that `name` could be, of any kind."""
        for table in self.tables:
            if name.pack in ("", table.pack):
                yield from table.by_spelling.get(name.id, ())

    def find(self, name: n.Name, kinds: Collection[str]) -> Symbol | None:
        """The first thing of one of those kinds. A declaration that could not be read fits any."""
        fitting = (s for s in self.symbols(name) if s.kind in kinds or s.kind == UNKNOWN_KIND)
        return next(fitting, None)

    def ids(self, kinds: Collection[str]) -> Iterator[Symbol]:
        """All things of those kinds that can be seen from here."""
        for table in self.tables:
            yield from (symbol for symbol in table.by_key.values() if symbol.kind in kinds)

    def has_skill(self, id: str) -> bool:
        """Whether a villager that can be seen from here has that skill, or can gain it."""
        return any(id in table.skills for table in self.tables)

    def taken(self, words: Iterable[str]) -> frozenset[str]:
        """Those of the words that are the id of a card, an item or the like, or its plural."""
        return frozenset(
            word
            for word in words
            for table in self.tables
            for symbol in table.by_spelling.get(word, ())
            if symbol.kind not in (ACTION, FLAG, UNDECLARED_FLAG)
        )

    def may_hide(self, name: n.Name) -> bool:
        """Whether `name` could be declared inside something that is broken."""
        return any(name.id in table.loose_words for table in self.tables)


def already_counted(name: n.Name, what: str) -> Diagnostic:
    """The report for an item or parameter that takes a word of the language."""
    message = f"`{name.text}` is reserved, so it cannot be the id of {with_article(what)}"
    return Diagnostic(Code.RESERVED_WORD, message, name.span, "the game counts that already")


def _space(kind: str, name: n.Name) -> Space:
    if kind == FLAG:
        return "flag"
    return "cave" if kind in CAVE_KINDS and name.id.isdigit() else ""


def _duplicate(name: n.Name, first: Symbol) -> Diagnostic:
    return Diagnostic(
        Code.DUPLICATE_ID,
        f"`{name.text}` is already the id of {with_article(first.kind)} in this pack",
        name.span,
        "give one of them another id; capitals make no difference",
        (Label(first.name.span, "the first one is here"),),
    )
