"""Building the catalog: parse, resolve, then lay each pack over those that it requires."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from types import MappingProxyType
from typing import Any, TypeVar, cast

from abdsl.diagnostics import limits
from abdsl.diagnostics.codes import Code
from abdsl.diagnostics.model import Diagnostic, Label, Span
from abdsl.packs.catalog import (
    Card,
    Catalog,
    Cave,
    Deck,
    Entry,
    Flag,
    Goal,
    ItemType,
    Passage,
    Picture,
    Scenario,
    Section,
)
from abdsl.packs.decks import with_decks_sorted
from abdsl.packs.entries import with_lines
from abdsl.packs.resolve import Resolver
from abdsl.packs.rules import Rules
from abdsl.packs.size_check import refusals, too_many_cards
from abdsl.packs.sources import Pack, Sources
from abdsl.packs.symbols import UNDECLARED_FLAG, PackSymbols, Scope
from abdsl.packs.tree_cache import cached_trees
from abdsl.syntax import nodes as n
from abdsl.syntax.kinds import CARD_KINDS, CAVE_KINDS, ITEM_KINDS, PROSE_KINDS
from abdsl.syntax.parser import SourceFile, parse
from abdsl.syntax.parser import parse as parse_with_ids

_E = TypeVar("_E", bound=Entry)
Parser = Callable[[str, str], SourceFile]
Resolving = Callable[[Scope, list[Diagnostic]], Callable[[n.Declaration], n.Declaration]]

_CLASS_OF: dict[str, type[Entry]] = {
    **dict.fromkeys((*CARD_KINDS, "rule"), Card),
    **dict.fromkeys(ITEM_KINDS, ItemType),
    **dict.fromkeys(CAVE_KINDS, Cave),
    "deck": Deck,
    "flag": Flag,
}


def resolving(scope: Scope, report: list[Diagnostic]) -> Callable[[n.Declaration], n.Declaration]:
    """What resolves the declarations of one pack, and adds their faults to `report`."""
    return Resolver(scope, report).declaration


def build_catalog(
    sources: Sources, parse: Parser = parse, resolve: Resolving = resolving
) -> tuple[Catalog, list[Diagnostic]]:
    """The catalog of `sources`, and every fault of syntax, names and manifests met on the way.

    An editor can pass a `parse` and a `resolve` that remember their results: trees never change.
    """
    if refused := refusals(sources):
        sources = replace(sources, diagnostics=(*sources.diagnostics, *refused.values()))
    report = [*sources.diagnostics, *(d for p in sources.packs for d in p.manifest.diagnostics)]
    # With a file or a pack missing, every use of its ids would be reported as well.
    incomplete = bool(sources.diagnostics)
    tables: dict[str, PackSymbols] = {}
    files: dict[str, tuple[SourceFile, ...]] = {}
    assembly = _Assembly(sources, report)
    for pack in sources.packs:
        required = [tables[each] for each in sources.scope(pack.id)[1:]]
        # A caller that passes its own stages remembers for itself.
        is_plain = (parse, resolve) == (parse_with_ids, resolving) and not incomplete
        cache = cached_trees(sources, pack) if is_plain else None
        if cache and (stored := cache.load()):
            files[pack.id], tables[pack.id] = stored, PackSymbols(pack.id, stored, report)
        else:
            known = len(report)
            texts = {} if pack.id in refused else pack.files
            parsed = [parse(text, path) for path, text in texts.items()]
            parsed, scope = _with_scope(pack, parsed, required, report)
            resolved, tables[pack.id] = resolve(scope, report), scope.tables[0]
            files[pack.id] = tuple(
                replace(file, declarations=tuple(map(resolved, file.declarations)))
                for file in parsed
            )
            if cache and len(report) == known:
                cache.store(files[pack.id])
        assembly.add(pack.id, [each for file in files[pack.id] for each in file.declarations])
    catalog = assembly.finish(files, _spellings(tables))
    return catalog, [d for d in report if not (incomplete and d.code == Code.UNKNOWN_NAME)]


def _with_scope(
    pack: Pack, parsed: list[SourceFile], required: list[PackSymbols], report: list[Diagnostic]
) -> tuple[list[SourceFile], Scope]:
    """The pack's files, read again where one of its ids was taken for a keyword, and its scope."""
    faults: list[Diagnostic] = []
    scope = Scope([PackSymbols(pack.id, parsed, faults), *required])
    taken = [scope.taken(file.yielding_words) for file in parsed]
    if any(taken):
        parsed = [
            parse_with_ids(pack.files[file.path], file.path, ids) if ids else file
            for file, ids in zip(parsed, taken, strict=True)
        ]
        faults = []
        scope = Scope([PackSymbols(pack.id, parsed, faults), *required])
    report.extend(diagnostic for file in parsed for diagnostic in file.diagnostics)
    report.extend(faults)
    return parsed, scope


def _spellings(tables: Mapping[str, PackSymbols]) -> dict[str, tuple[str, ...]]:
    spellings: dict[str, tuple[str, ...]] = {}
    for table in reversed(list(tables.values())):
        for spelling, symbols in table.by_spelling.items():
            keys = (symbol.key for symbol in symbols if symbol.kind != UNDECLARED_FLAG)
            spellings[spelling] = (*spellings.get(spelling, ()), *keys)
    return spellings


class _Assembly:
    def __init__(self, sources: Sources, report: list[Diagnostic]) -> None:
        self._sources = sources
        self._report = report
        self._entries: dict[str, Entry] = {}
        self._goals: list[Goal] = []
        self._scenarios: list[Scenario] = []
        self._sections: list[Section] = []
        self._altered: dict[str, list[tuple[str, Span]]] = {}

    def add(self, pack: str, declarations: list[n.Declaration]) -> None:
        sound = [each for each in declarations if not each.broken]
        named = [(each.name, each) for each in sound if each.name and each.name.key]
        for name, declaration in sorted(named, key=lambda pair: _id_order(pair[0].id)):
            if declaration.kind in ("change", "remove"):
                self._alter(pack, name, declaration)
            else:
                self._entries[name.key] = self._entry(pack, name, declaration)
        for each in sorted((d for d in sound if d.kind == "goal"), key=lambda d: d.title or ""):
            self._goals.append(Goal(each.title or "", pack, each.span, cast(n.Expr, each.body[0])))
        for each in (d for d in sound if d.kind == "scenario"):
            lines = cast(tuple[n.ScriptLine, ...], each.body)
            self._scenarios.append(Scenario(each.title or "", pack, each.span, lines))
        self._add_sections(pack, [each for each in sound if each.kind in PROSE_KINDS])

    def _add_sections(self, pack: str, declarations: list[n.Declaration]) -> None:
        seen: dict[str | None, Span] = {}
        for each in sorted(declarations, key=lambda each: each.title is not None):
            if each.title in seen:
                what = "an introduction" if each.title is None else "a section with this title"
                labels = (Label(seen[each.title], "the first one is here"),)
                message = f"this pack has {what} already"
                self._report.append(Diagnostic(Code.DUPLICATE_ID, message, each.span, None, labels))
                continue
            seen[each.title] = each.span
            self._sections.append(
                Section(each.title, pack, each.span, cast(n.Prose, each.body[0]).text)
            )

    def _entry(self, pack: str, name: n.Name, declaration: n.Declaration) -> Entry:
        title = name.text if declaration.title is None else declaration.title
        kind = declaration.kind
        common: dict[str, Any] = {"key": name.key, "id": name.id, "pack": pack, "kind": kind}
        common |= {"title": title, "span": name.span}
        if kind in ("paragraph", "effect"):
            art = _picture(declaration, pack)
            body = cast(n.Block, declaration.body[1:] if art else declaration.body)
            return Passage(**common, parameters=declaration.parameters, body=body, art=art)
        if declaration.lasting:
            common["lasting"] = True
        return with_lines(_CLASS_OF[kind](**common), declaration, pack, self._report)

    def _alter(self, pack: str, name: n.Name, declaration: n.Declaration) -> None:
        if name.key.startswith(pack + "."):
            message = f"`{name.text}` belongs to this pack, so edit it where it is declared"
            help = f"`{declaration.kind}` is for a card of a pack that this one requires"
            self._report.append(Diagnostic(Code.BAD_CHANGE, message, name.span, help))
            return
        entry = self._entries.get(name.key)
        if entry is None:
            return  # it is broken, which has been reported
        if isinstance(entry, Passage):
            entry = replace(
                self._with_choices(entry, declaration), art=_picture(declaration, pack) or entry.art
            )
        elif self._clashes(name.key, f"`{name.text}` is changed or removed", pack, name.span):
            return
        elif declaration.kind == "remove":
            entry = replace(entry, removed=True)
        else:
            entry = with_lines(entry, declaration, pack, self._report)
        title = entry.title if declaration.title is None else declaration.title
        self._entries[name.key] = replace(entry, title=title, changed_by=(*entry.changed_by, pack))

    def _clashes(self, key: str, what: str, pack: str, span: Span) -> bool:
        """Note that `pack` alters something, and report it if another has, unknown to it."""
        earlier = self._altered.setdefault(key, [])
        for other, other_span in earlier:
            labels = (Label(other_span, "here too"),)
            if other == pack:
                twice = Diagnostic(Code.DUPLICATE_ID, f"{what} twice", span, None, labels)
                self._report.append(twice)
                return True
            if other not in self._sources.scope(pack):
                message = f"{what} by both `{other}` and `{pack}`"
                help = (
                    "use only one of these packs, or make the one that should win require the other"
                )
                self._report.append(Diagnostic(Code.PACK_CLASH, message, span, help, labels))
                return True
        earlier.append((pack, span))
        return False

    def _with_choices(self, paragraph: Passage, change: n.Declaration) -> Passage:
        choices: list[n.Choice] = []
        lines = change.body[1:] if _picture(change, paragraph.pack) else change.body
        if change.body and not lines:
            return paragraph
        for line in lines:
            if isinstance(line, n.Question):
                choices.extend(line.choices)
            else:
                message = "only choices can be added to a paragraph"
                self._report.append(Diagnostic(Code.BAD_CHANGE, message, line.span))
        # A question inside a choice belongs to that choice, so one at the top level is preferred.
        questions = [line for line in paragraph.body if isinstance(line, n.Question)] or [
            line for line in n.lines_in(paragraph.body) if isinstance(line, n.Question)
        ]
        if not questions:
            message = f"`{paragraph.id}` asks no question that choices could be added to"
            labels = (Label(paragraph.span, "it is declared here"),)
            self._report.append(Diagnostic(Code.BAD_CHANGE, message, change.span, None, labels))
            return paragraph
        longer = replace(questions[-1], choices=(*questions[-1].choices, *choices))
        return replace(paragraph, body=_swapped(paragraph.body, questions[-1], longer))

    def _rules(self) -> Rules:
        data = dict(self._sources.rules)
        for pack in self._sources.packs:
            for key, value in pack.manifest.rules.items():
                span = pack.manifest.document.keys["rules", key]
                if not self._clashes(key, f"the rule `{key}` is overridden", pack.id, span):
                    data[key] = value
        return Rules.from_data(data)

    def _check_card_count(self) -> None:
        total = 0
        for entry in self._entries.values():
            total += entry.copies if isinstance(entry, Card | Cave) and not entry.removed else 0
            if total > limits.CARDS:
                self._report.append(too_many_cards(entry.span))
                return

    def finish(
        self, files: dict[str, tuple[SourceFile, ...]], spellings: dict[str, tuple[str, ...]]
    ) -> Catalog:
        self._check_card_count()
        self._entries = with_decks_sorted(self._entries, self._report)
        return Catalog(
            sources=self._sources,
            rules=self._rules(),
            cards=self._all(Card),
            caves=self._all(Cave),
            paragraphs=self._all(Passage, "paragraph"),
            effects=self._all(Passage, "effect"),
            items=self._all(ItemType),
            decks=self._all(Deck),
            flags=self._all(Flag),
            goals=tuple(self._goals),
            scenarios=tuple(self._scenarios),
            files=MappingProxyType(files),
            spellings=MappingProxyType(spellings),
            sections=tuple(self._sections),
        )

    def _all(self, cls: type[_E], kind: str | None = None) -> Mapping[str, _E]:
        def found() -> Iterator[tuple[str, _E]]:
            for key, entry in self._entries.items():
                if isinstance(entry, cls) and kind in (None, entry.kind):
                    yield key, entry

        return MappingProxyType(dict(found()))


def _picture(paragraph: n.Declaration, pack: str) -> Picture | None:
    match paragraph.body:
        case (n.TextProperty(what="art") as line, *_):
            return Picture(line.value, pack, line.span, line.keep)
    return None


def _id_order(id: str) -> tuple[int, str]:
    """Numbers by value, then words."""
    return (len(id) if id.isdigit() else limits.FILE_BYTES, id)


def _swapped(value: Any, old: n.Node, new: n.Node) -> Any:
    """A node or block with `old` replaced by `new`, wherever in it that is."""
    if value is old:
        return new
    if type(value) is tuple:
        return tuple(_swapped(each, old, new) for each in value)
    if isinstance(value, n.Node):
        return n.rebuilt(value, {f: _swapped(each, old, new) for f, each in vars(value).items()})
    return value
