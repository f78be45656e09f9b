"""Between abdsl's terms and those of the protocol: paths and URIs, spans and ranges."""

import re
from collections.abc import Mapping, Sequence
from pathlib import Path
from urllib.parse import quote

from lsprotocol import types as lsp
from pygls.uris import to_fs_path
from pygls.workspace import PositionCodec, TextDocument

from abdsl.authoring.lsp.completion import Suggestion
from abdsl.authoring.lsp.symbols import Heading
from abdsl.diagnostics.model import Diagnostic, Span
from abdsl.packs.disk import SUFFIX, real
from abdsl.syntax.kinds import CARD_KINDS, CAVE_KINDS, ITEM_KINDS

_COMPLETION_KINDS = {
    "name": lsp.CompletionItemKind.Reference,
    "built in": lsp.CompletionItemKind.Constant,
    "keyword": lsp.CompletionItemKind.Keyword,
    "example": lsp.CompletionItemKind.Snippet,
}
_SYMBOL_KINDS = {
    **dict.fromkeys((*CARD_KINDS, *CAVE_KINDS, "rule", "deck"), lsp.SymbolKind.Class),
    **dict.fromkeys(ITEM_KINDS, lsp.SymbolKind.Constant),
    **dict.fromkeys(("paragraph", "effect"), lsp.SymbolKind.Function),
    "action": lsp.SymbolKind.Method,
    "choice": lsp.SymbolKind.EnumMember,
    "flag": lsp.SymbolKind.Boolean,
    "scenario": lsp.SymbolKind.Event,
}


class Document(TextDocument):
    """A document whose lines end where the protocol says, and not also at U+2028 in prose."""

    @property
    def lines(self) -> Sequence[str]:
        return re.findall(r"[^\r\n]*(?:\r\n|\r|\n|\Z)", self.source)


def path_of(uri: str) -> Path:
    """The real path of a document. One that was never saved is given a path where no file is."""
    path = to_fs_path(uri)
    return real(Path(path) if path else Path("/", ".unsaved", quote(uri, safe="") + SUFFIX))


class Translator:
    """Translates for one state of the files. `uris` are those that the editor has used."""

    def __init__(
        self, texts: Mapping[str, str], uris: Mapping[Path, str], codec: PositionCodec
    ) -> None:
        self._texts = texts
        self._uris = uris
        self._codec = codec
        self._lines: dict[str, list[str]] = {}

    def uri(self, file: str) -> str:
        """The URI of the file that a span names."""
        path = real(Path(file))
        return self._uris.get(path) or path.as_uri()

    def _line(self, file: str, number: int) -> str:
        if file not in self._lines:
            self._lines[file] = self._texts.get(file, "").split("\n")
        return "".join(self._lines[file][number - 1 : number])

    def place(self, file: str, position: lsp.Position) -> Span:
        """The empty span at a position."""
        number = min(position.line, self._texts[file].count("\n")) + 1
        line = self._line(file, number)
        within = lsp.Position(0, min(position.character, self._codec.client_num_units(line)))
        column = self._codec.position_from_client_units([line], within).character + 1
        return Span(file, number, column, number, column)

    def range(self, span: Span) -> lsp.Range:
        """A span in the editor's units, in which an emoji may count twice."""
        start, end = (
            lsp.Position(line - 1, self._codec.client_num_units(self._line(span.file, line)[:at]))
            for line, at in ((span.line, span.column - 1), (span.end_line, span.end_column - 1))
        )
        return lsp.Range(start, end)

    def location(self, span: Span) -> lsp.Location:
        """A span with its file."""
        return lsp.Location(self.uri(span.file), self.range(span))

    def edit(self, edits: Mapping[Span, str]) -> lsp.WorkspaceEdit:
        """New text for each of some spans."""
        changes: dict[str, list[lsp.TextEdit]] = {}
        for span, text in edits.items():
            changes.setdefault(self.uri(span.file), []).append(lsp.TextEdit(self.range(span), text))
        return lsp.WorkspaceEdit(changes)

    def diagnostic(self, diagnostic: Diagnostic) -> lsp.Diagnostic:
        """A diagnostic with its help and its second labels."""
        severities = lsp.DiagnosticSeverity
        return lsp.Diagnostic(
            self.range(diagnostic.span),
            "\n".join(filter(None, (diagnostic.message, diagnostic.help))),
            severities.Error if diagnostic.severity == "error" else severities.Warning,
            str(diagnostic.code),
            source="abdsl",
            related_information=[
                lsp.DiagnosticRelatedInformation(self.location(label.span), label.message)
                for label in diagnostic.labels
            ],
        )

    def symbol(self, heading: Heading) -> lsp.DocumentSymbol:
        """An entry of the outline, with those inside it."""
        return lsp.DocumentSymbol(
            heading.name,
            _SYMBOL_KINDS.get(heading.kind, lsp.SymbolKind.Object),
            self.range(heading.whole),
            self.range(heading.span),
            detail=f"{heading.kind}: {heading.title}" if heading.title else heading.kind,
            children=[self.symbol(child) for child in heading.children],
        )


def completion_item(rank: int, suggestion: Suggestion) -> lsp.CompletionItem:
    """A suggestion that keeps its rank in the editor's list."""
    kind, detail = _COMPLETION_KINDS[suggestion.kind], suggestion.detail or None
    return lsp.CompletionItem(suggestion.text, kind=kind, detail=detail, sort_text=f"{rank:05}")
