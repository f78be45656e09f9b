"""YAML read the way its author meant it.

PyYAML's loaders turn `no` into false and `1.10` into 1.1, and keep the last of two equal keys.
This reads the parser's events instead: every scalar stays the text that was typed, except whole
numbers where the caller expects them, and every value remembers where it stood.
"""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from typing import Any

import yaml

from abdsl.diagnostics import limits
from abdsl.diagnostics.codes import Code
from abdsl.diagnostics.model import Diagnostic, Label, Span, fault
from abdsl.syntax.vocabulary import composed

KeyPath = tuple[str | int, ...]

_WHOLE = re.compile(r"[-+]?[0-9]{1,18}")
_CURLY = re.compile(r"“(.*)”|‘(.*)’", re.DOTALL)
_INDENT = re.compile(r"^[ \t]+", re.MULTILINE)


@dataclass
class Document:
    """A YAML file's data, and the spans of its keys and values by their path."""

    file: str
    data: Any = None
    keys: dict[KeyPath, Span] = field(default_factory=dict)
    values: dict[KeyPath, Span] = field(default_factory=dict)
    diagnostics: list[Diagnostic] = field(default_factory=list)

    def span_of(self, *path: str | int) -> Span:
        """Where the value at `path` stands, or else the nearest thing around it."""
        while path and path not in self.values:
            path = path[:-1]
        return self.values.get(path, Span.start_of(self.file))


def read_yaml(text: str, file: str, numeric: Callable[[KeyPath], bool]) -> Document:
    """Read one document. Raises `ContentError` if it cannot be read at all."""
    # YAML allows neither tabs as indentation nor no-break spaces as spaces; people type both.
    text = _INDENT.sub(lambda m: m.group().expandtabs(8), text.replace("\u00a0", " "))
    reader = _Reader(Document(file), yaml.parse(text.replace("\t", " "), yaml.BaseLoader), numeric)
    try:
        return reader.read()
    except yaml.MarkedYAMLError as error:
        mark = error.problem_mark
        if error.context_mark and (mark is None or "simple key" in str(error.context)):
            mark = error.context_mark
        line = min(mark.line + 1 if mark else 1, text.rstrip("\n").count("\n") + 1)
        help = "each line is `key: value`; put a value in double quotes if it has a `:` or a `#`"
        message = f"this is not valid YAML: {error.problem}"
        if "<block" in message:
            message = "this line does not line up with the ones above it"
            help = "the keys of one block start in the same column; use no tabs among spaces"
        elif text.split("\n")[line - 1].startswith("```"):
            message, help = "this line is a Markdown fence, not YAML", "delete it"
        raise fault(Code.MANIFEST, message, Span.start_of(file, line), help) from None
    except yaml.reader.ReaderError as error:
        where = Span.start_of(file, text.count("\n", 0, error.position) + 1)
        raise fault(Code.MANIFEST, "this line has a control character in it", where) from None


@dataclass
class _Reader:
    document: Document
    events: Iterator[yaml.Event]
    numeric: Callable[[KeyPath], bool]

    def read(self) -> Document:
        for event in self.events:
            if isinstance(event, yaml.NodeEvent):
                if () not in self.document.values:
                    self.document.data = self._value(event, ())
                elif self._value(event, ("",)) is not None:
                    message = "a second document starts here; the file can hold only one"
                    raise fault(Code.MANIFEST, message, self._span(event))
        return self.document

    def _value(self, event: yaml.Event, path: KeyPath) -> Any:
        self.document.values[path] = self._checked(event)
        if isinstance(event, yaml.ScalarEvent):
            return self._scalar(event, path)
        if len(path) >= limits.MANIFEST_DEPTH:
            message = f"this is nested past the limit of {limits.MANIFEST_DEPTH}"
            raise fault(Code.LIMIT, message, self._span(event))
        if isinstance(event, yaml.SequenceStartEvent):
            return [self._value(item, (*path, i)) for i, item in enumerate(self._until_end())]
        return self._mapping(path)

    def _mapping(self, path: KeyPath) -> dict[str, Any]:
        mapping: dict[str, Any] = {}
        for event in self._until_end():
            span = self._checked(event)
            if not isinstance(event, yaml.ScalarEvent):
                raise fault(Code.MANIFEST, "a key must be a plain word or number", span)
            key = str(int(event.value)) if _WHOLE.fullmatch(event.value) else event.value.lower()
            if first := self.document.keys.get((*path, key)):
                labels = (Label(first, "the first one is here"),)
                message = f"`{key}` is given twice"
                twice = Diagnostic(Code.DUPLICATE_PROPERTY, message, span, None, labels)
                self.document.diagnostics.append(twice)
                self._value(next(self.events), (*path, f"{key} {span}"))
                continue
            self.document.keys[(*path, key)] = span
            mapping[key] = self._value(next(self.events), (*path, key))
        return mapping

    def _scalar(self, event: yaml.ScalarEvent, path: KeyPath) -> str | int | None:
        if self.numeric(path) and _WHOLE.fullmatch(number := event.value.replace("–", "-")):
            return int(number)
        if not event.style:
            if not event.value:
                return None
            if curly := _CURLY.fullmatch(event.value):
                return composed(curly.group(curly.lastindex or 0))
        # An escape such as "\ud800" gives half a character, which could not be written out.
        return composed(event.value.encode("utf-8", "replace").decode())

    def _until_end(self) -> Iterator[yaml.Event]:
        for event in self.events:
            if isinstance(event, yaml.CollectionEndEvent):
                return
            yield event

    def _checked(self, event: yaml.Event) -> Span:
        span = self._span(event)
        if getattr(event, "anchor", None) or getattr(event, "tag", None):
            message = "aliases and tags are past the limits of a manifest"
            help = "put the value in double quotes if it starts with `&`, `*` or `!`"
            raise fault(Code.LIMIT, message, span, help)
        return span

    def _span(self, event: yaml.Event) -> Span:
        start, end = event.start_mark, event.end_mark
        if start is None or end is None:
            return Span.start_of(self.document.file)
        width = end.column - start.column if end.line == start.line else 1
        line, column = start.line + 1, start.column + 1
        return Span(self.document.file, line, column, line, column + width)
