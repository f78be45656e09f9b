"""What is known about one pack as it stands in the editor: its faults, and what each name means."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Literal

from abdsl.checks.validation import Report, validate_sources
from abdsl.diagnostics.model import Diagnostic, Span
from abdsl.packs.assemble import Parser, Resolving, build_catalog
from abdsl.packs.catalog import Catalog, id_of, pack_of
from abdsl.packs.disk import real
from abdsl.packs.sources import Sources
from abdsl.syntax import nodes as n
from abdsl.syntax.parser import SourceFile
from abdsl.syntax.vocabulary import skill_id

Role = Literal["declaration", "plural", "use"]


@dataclass(frozen=True)
class Occurrence:
    """A name in the text, inside the declaration `holder`.

    `key` is as in the catalog. Tags, skills, parameters and the names of `as` and `let` have none
    there, and get one here: `tag:food`, `skill:hammer`, and `parameter:` or `local:` with a place.
    """

    name: n.Name
    key: str
    role: Role
    holder: n.Declaration


class Analysis:
    """The packs around one file, indexed by place and by key.

    Each part is worked out when it is first needed. The proofs in `report` take the longest.
    """

    def __init__(self, sources: Sources, parse: Parser, resolve: Resolving) -> None:
        self.sources = sources
        self.texts = sources.texts()
        self._stages = parse, resolve

    @cached_property
    def report(self) -> Report:
        """Every fault."""
        return validate_sources(self.sources, *self._stages)

    @cached_property
    def _built(self) -> tuple[Catalog, list[Diagnostic]]:
        return build_catalog(self.sources, *self._stages)

    @property
    def catalog(self) -> Catalog:
        """The content, with or without faults."""
        return self._built[0]

    @cached_property
    def files(self) -> dict[str, SourceFile]:
        """Every source file, by its path as spans give it."""
        return {file.path: file for files in self.catalog.files.values() for file in files}

    @cached_property
    def _by_real_path(self) -> dict[Path, str]:
        return {real(Path(file)): file for file in self.texts}

    def file_at(self, path: Path) -> str | None:
        """How spans call the source file at a real path, if it is one of these."""
        return self._by_real_path.get(path)

    def pack_with(self, file: str) -> str:
        """The id of the pack that holds a source file."""
        return next(pack.id for pack in self.catalog.sources.packs if file in pack.files)

    @cached_property
    def occurrences(self) -> list[Occurrence]:
        """Every name of every file, in the order of the text."""
        declarations = (each for file in self.files.values() for each in file.declarations)
        return [each for declaration in declarations for each in _occurrences(declaration)]

    def of_key(self, key: str) -> list[Occurrence]:
        """Every place that names the thing with this key."""
        return [each for each in self.occurrences if each.key == key]

    def declaration_at(self, file: str, line: int) -> n.Declaration | None:
        """The last declaration that starts at or above a line."""
        above = (d for d in reversed(self.files[file].declarations) if d.span.line <= line)
        return next(above, None)

    def name_at(self, place: Span) -> Occurrence | None:
        """The name that the cursor touches, if it means something."""
        declaration = self.declaration_at(place.file, place.line)
        for each in _occurrences(declaration) if declaration else ():
            span = each.name.span
            if span.line == place.line and span.column <= place.column <= span.end_column:
                return each if each.key else None
        return None

    def definitions(self, key: str) -> list[Span]:
        """Where a thing is declared; for a flag without a declaration, where it is remembered."""
        found = self.of_key(key)
        declared = [each.name.span for each in found if each.role == "declaration"]
        broken = [
            each.name.span
            for file in self.catalog.files.get(pack_of(key), ())
            for each in file.declarations
            if each.broken and each.name and each.name.id == id_of(key)
        ]
        remembered = {
            line.flag.span: None
            for each in found
            for line in n.lines_in(each.holder.body)
            if isinstance(line, n.Remember) and line.flag.key == key and not line.forget
        }
        return declared or broken or list(remembered)

    def is_sound(self, *roots: n.Node) -> bool:
        """Whether the nodes, and all that they call or go on to, are free of errors."""
        return self._is_free_of(self.report.diagnostics, roots)

    def can_be_worded(self, *roots: n.Node) -> bool:
        """Whether the nodes can be put into words. Only a `do` needs the proofs for that."""
        if any(isinstance(node, n.Do) for node in n.walk(*roots)):
            return self.is_sound(*roots)
        return self._is_free_of(self._built[1], roots)

    def _is_free_of(self, faults: Iterable[Diagnostic], roots: tuple[n.Node, ...]) -> bool:
        faulty = {d.span[:2] for d in faults if d.severity == "error"}
        passages = {**self.catalog.effects, **self.catalog.paragraphs}
        pending, seen = [roots], set()
        while faulty and pending:
            for node in n.walk(*pending.pop()):
                if node.span[:2] in faulty:
                    return False
                if isinstance(node, n.Name) and pack_of(node.key) and node.key not in seen:
                    seen.add(node.key)
                    entry = self.catalog.entries.get(node.key)
                    if entry.span[:2] in faulty if entry else ":" not in node.key:
                        return False
                    if node.key in passages:
                        pending.append(passages[node.key].body)
        return True


def _occurrences(declaration: n.Declaration) -> list[Occurrence]:
    found: dict[Span, Occurrence] = {}
    for node in n.walk(declaration):
        # A parent comes before its names, and knows better what they are.
        for name, key, role in _names_in(node, declaration):
            found.setdefault(name.span, Occurrence(name, key, role, declaration))
    return [found[span] for span in sorted(found)]


def _names_in(node: n.Node, holder: n.Declaration) -> Iterator[tuple[n.Name, str, Role]]:
    def parameter(index: int) -> str:
        return f"parameter:{hash(holder.span[:2])}:{index}"

    def local(name: n.Name) -> str:
        return f"local:{hash(holder.span[:2])}:{name.key.rpartition('#')[2]}"

    def words(space: str, names: Iterable[n.Name]) -> Iterator[tuple[n.Name, str, Role]]:
        for name in names:
            yield name, f"{space}:{skill_id(name.id) if space == 'skill' else name.id}", "use"

    match node:
        case n.Name() if "#" in node.key:
            yield node, local(node), "use"
        case n.Node(binds=n.Name() as name):
            yield name, local(name), "declaration"
        case n.Name():
            yield node, node.key, "use"
        case n.Declaration(name=n.Name() as name):
            yield name, name.key, "use" if node.kind in ("change", "remove") else "declaration"
            for index, each in enumerate(node.parameters):
                yield each, parameter(index), "declaration"
        case n.Parameter():
            yield node.name, parameter(node.index), "use"
        case n.Action():
            yield node.name, node.name.key, "declaration"
        case n.NamesProperty(what="plural") if holder.name:
            yield node.names[0], holder.name.key, "plural"
        case n.NamesProperty():
            yield from words(node.what.removesuffix("s"), node.names)
        case n.Selector():
            yield from words("tag", node.tags)
            yield from words("skill", node.skills)
        case n.Without(token=False):
            yield from words("skill", [node.name])
        case n.Item(tag=n.Name() as tag):
            yield from words("tag", [tag])
