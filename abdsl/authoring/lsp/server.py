"""The server: each message of the protocol, answered from the analysis of the file's pack."""

import asyncio
import os
import sys
from collections.abc import Callable
from dataclasses import dataclass
from importlib import metadata
from pathlib import Path
from typing import Any, TypeVar
from urllib.parse import unquote

from lsprotocol import types as lsp
from pygls.exceptions import JsonRpcException
from pygls.lsp.server import LanguageServer

from abdsl.authoring.lsp import rename
from abdsl.authoring.lsp.analysis import Analysis, Occurrence
from abdsl.authoring.lsp.completion import suggestions
from abdsl.authoring.lsp.hover import hover_at
from abdsl.authoring.lsp.protocol import Document, Translator, completion_item, path_of
from abdsl.authoring.lsp.symbols import headings
from abdsl.authoring.lsp.workspace import Workspace
from abdsl.diagnostics.model import ContentError, Diagnostic, Span
from abdsl.syntax.formatter import format_source

# Long enough to read the keystrokes that arrived during the last check, so that none queue up.
_GATHER_SECONDS = 0.005


class Server(LanguageServer):
    """Keeps the open files, and tells the editor of their packs' faults after each change."""

    def __init__(self) -> None:
        super().__init__("abdsl", metadata.version("abdsl"))
        self.packs = Workspace()
        self.uris: dict[Path, str] = {}
        self.publishes = True
        """Whether the editor wants diagnostics. The studio has its own."""
        self._marked: set[str] = set()
        self._owed: set[str] = set()
        self._timer: asyncio.TimerHandle | None = None

    def translator(self, *analyses: Analysis) -> Translator:
        """A translator for the files of some packs."""
        texts = {file: text for each in analyses for file, text in each.texts.items()}
        return Translator(texts, self.uris, self.workspace.position_codec)

    def folders(self) -> list[Path]:
        """The folders that the editor has open."""
        uris = [folder.uri for folder in self.workspace.folders.values()]
        return [path_of(uri) for uri in uris or [self.workspace.root_uri] if uri]

    def take_text(self, uri: str) -> None:
        """Use the editor's text of a document from now on."""
        path = path_of(uri)
        self.uris[path] = uri
        self.packs.unsaved[path] = self.workspace.get_text_document(uri).source
        self.check_soon(uri)

    def check_soon(self, uri: str | None = None) -> None:
        """Publish diagnostics once the messages at hand are read; for `uri` even if it has none."""
        if not self.publishes:
            return
        if uri:
            self._owed.add(uri)
        if self._timer:
            self._timer.cancel()
        self._timer = asyncio.get_running_loop().call_later(_GATHER_SECONDS, self._check, uri)

    def _check(self, edited: str | None) -> None:
        pending, self._owed, self._marked = self._owed | self._marked, set(), set()
        told: set[str] = set()
        for analysis in self.packs.open_packs(path_of(edited) if edited else None):
            translator = self.translator(analysis)
            found: dict[str, list[lsp.Diagnostic]] = {}
            for each in analysis.report.diagnostics:
                uri = translator.uri(each.span.file)
                found.setdefault(uri, []).append(translator.diagnostic(each))
            clean = {uri for uri in pending if analysis.file_at(path_of(uri))}
            for uri in sorted((clean | found.keys()) - told, key=lambda uri: uri != edited):
                self._publish(uri, found.get(uri, []))
                told.add(uri)
        for uri in pending - told:
            self._publish(uri, [])

    def _publish(self, uri: str, diagnostics: list[lsp.Diagnostic]) -> None:
        if diagnostics:
            self._marked.add(uri)
        document = self.workspace.text_documents.get(unquote(uri))
        version = document.version if document else None
        self.text_document_publish_diagnostics(
            lsp.PublishDiagnosticsParams(uri, diagnostics, version)
        )


@dataclass(frozen=True)
class _Request:
    """A request about one source file."""

    server: Server
    analysis: Analysis
    file: str
    translator: Translator

    def place(self, position: lsp.Position) -> Span:
        return self.translator.place(self.file, position)

    def name(self, position: lsp.Position) -> Occurrence | None:
        return self.analysis.name_at(self.place(position))

    def packs_using(self, name: Occurrence) -> list[Analysis]:
        return rename.packs_using(self.server.packs, self.analysis, name, self.server.folders())


_Answer = TypeVar("_Answer", bound=Callable[[_Request, Any], object])
_server = Server()


def serve() -> None:
    """Talk to an editor on stdin and stdout until it says to exit."""
    # pygls closes its streams at the end, and the command line still has a use for its own.
    _server.start_io(stdout=os.fdopen(sys.stdout.fileno(), "wb", closefd=False))


@_server.feature(lsp.INITIALIZE)
def _take_options(params: lsp.InitializeParams) -> None:
    _server.publishes = params.initialization_options != {"diagnostics": False}


def _answers(method: str, options: object = None) -> Callable[[_Answer], _Answer]:
    """Register the answer to a request. A file that is in no pack gets none."""

    def register(answer: _Answer) -> _Answer:
        @_server.feature(method, options)
        def handle(params: Any) -> object:
            path = path_of(params.text_document.uri)
            analysis = _server.packs.analysis(path)
            if analysis is None or (file := analysis.file_at(path)) is None:
                return None
            try:
                return answer(
                    _Request(_server, analysis, file, _server.translator(analysis)), params
                )
            except rename.Refusal as refusal:
                raise JsonRpcException(str(refusal), lsp.LSPErrorCodes.RequestFailed) from None

        return answer

    return register


@_server.feature(lsp.TEXT_DOCUMENT_DID_OPEN)
def _opened(params: lsp.DidOpenTextDocumentParams) -> None:
    item, workspace = params.text_document, _server.workspace
    workspace.text_documents[unquote(item.uri)] = Document(
        item.uri, item.text, item.version, position_codec=workspace.position_codec
    )
    _server.take_text(item.uri)


@_server.feature(lsp.TEXT_DOCUMENT_DID_CHANGE)
def _changed(params: lsp.DidChangeTextDocumentParams) -> None:
    _server.take_text(params.text_document.uri)


@_server.feature(lsp.TEXT_DOCUMENT_DID_CLOSE)
def _closed(params: lsp.DidCloseTextDocumentParams) -> None:
    _server.packs.unsaved.pop(path_of(params.text_document.uri), None)
    _server.packs.forget()  # or every pack that was ever opened would stay in memory
    _server.check_soon()


@_server.feature(lsp.TEXT_DOCUMENT_DID_SAVE)
@_server.feature(lsp.WORKSPACE_DID_CHANGE_WATCHED_FILES)
def _disk_changed(params: object) -> None:
    _server.packs.forget()
    _server.check_soon()


@_answers(lsp.TEXT_DOCUMENT_COMPLETION, lsp.CompletionOptions(trigger_characters=["."]))
def _complete(request: _Request, params: lsp.CompletionParams) -> lsp.CompletionList:
    found = suggestions(request.analysis, request.place(params.position))
    return lsp.CompletionList(False, [completion_item(*each) for each in enumerate(found)])


@_answers(lsp.TEXT_DOCUMENT_HOVER)
def _hover(request: _Request, params: lsp.HoverParams) -> lsp.Hover | None:
    found = hover_at(request.analysis, request.place(params.position))
    if found is None:
        return None
    content = lsp.MarkupContent(lsp.MarkupKind.Markdown, found.markdown)
    return lsp.Hover(content, request.translator.range(found.span))


@_answers(lsp.TEXT_DOCUMENT_DEFINITION)
def _definition(request: _Request, params: lsp.DefinitionParams) -> list[lsp.Location] | None:
    name = request.name(params.position)
    spans = request.analysis.definitions(name.key) if name else []
    return [request.translator.location(span) for span in spans] or None


@_answers(lsp.TEXT_DOCUMENT_REFERENCES)
def _references(request: _Request, params: lsp.ReferenceParams) -> list[lsp.Location] | None:
    if (name := request.name(params.position)) is None:
        return None
    packs = request.packs_using(name)
    translator = request.server.translator(*packs)
    return [
        translator.location(each.name.span)
        for each in rename.uses(packs, name.key)
        if params.context.include_declaration or each.role != "declaration"
    ]


@_answers(lsp.TEXT_DOCUMENT_PREPARE_RENAME)
def _can_rename(
    request: _Request, params: lsp.PrepareRenameParams
) -> lsp.PrepareRenamePlaceholder | None:
    if (name := request.name(params.position)) is None:
        return None
    where = request.translator.range(rename.id_span(name))
    return lsp.PrepareRenamePlaceholder(where, rename.current_name(request.analysis, name))


@_answers(lsp.TEXT_DOCUMENT_RENAME)
def _rename(request: _Request, params: lsp.RenameParams) -> lsp.WorkspaceEdit | None:
    if (name := request.name(params.position)) is None:
        return None
    packs = request.packs_using(name)
    edits = rename.renamed(request.server.packs, packs, name, params.new_name.strip())
    return request.server.translator(*packs).edit(edits)


@_answers(lsp.TEXT_DOCUMENT_DOCUMENT_SYMBOL)
def _outline(request: _Request, params: lsp.DocumentSymbolParams) -> list[lsp.DocumentSymbol]:
    return [request.translator.symbol(each) for each in headings(request.analysis, request.file)]


@_answers(lsp.TEXT_DOCUMENT_FORMATTING)
def _format(request: _Request, params: lsp.DocumentFormattingParams) -> list[lsp.TextEdit]:
    text = request.analysis.texts[request.file]
    if not text:
        return []  # or it could not be read, and must not be emptied
    try:
        formatted = format_source(text, request.file)
    except ContentError:
        return []
    whole = Span(request.file, 1, 1, text.count("\n") + 1, len(text) - text.rfind("\n"))
    return [] if formatted == text else [lsp.TextEdit(request.translator.range(whole), formatted)]


@_answers(lsp.TEXT_DOCUMENT_CODE_ACTION, lsp.CodeActionOptions([lsp.CodeActionKind.QuickFix]))
def _quick_fixes(request: _Request, params: lsp.CodeActionParams) -> list[lsp.CodeAction]:
    lines = range(params.range.start.line + 1, params.range.end.line + 2)

    def fix(diagnostic: Diagnostic, text: str) -> lsp.CodeAction:
        return lsp.CodeAction(
            f"Change to `{text}`" if text else "Remove this",
            lsp.CodeActionKind.QuickFix,
            [request.translator.diagnostic(diagnostic)],
            is_preferred=True,
            edit=request.translator.edit({diagnostic.span: text}),
        )

    return [
        fix(each, each.replacement)
        for each in request.analysis.report.diagnostics
        if each.replacement is not None and each.span.file == request.file
        if each.span.line in lines
    ]
