"""A small editor: pygls's own client, talking to a real `abdsl lsp` over stdio."""

import asyncio
import sys
from collections import defaultdict

from lsprotocol import types as lsp
from pygls.lsp.client import LanguageClient

CARET = "‸"
_PATIENCE = 60


def _units(text):
    return len(text.encode("utf-16-le")) // 2


def _index(text, position):
    lines = text.split("\n")
    start = sum(len(line) + 1 for line in lines[: position.line])
    head = lines[position.line].encode("utf-16-le")[: 2 * position.character]
    return start + len(head.decode("utf-16-le"))


def position_at(text, index):
    return lsp.Position(text.count("\n", 0, index), _units(text[:index].rpartition("\n")[2]))


def covered(text, range):
    """The text that a range of UTF-16 positions covers."""
    return text[_index(text, range.start) : _index(text, range.end)]


def edited(text, edits):
    for edit in sorted(edits, key=lambda edit: edit.range.start, reverse=True):
        start, end = _index(text, edit.range.start), _index(text, edit.range.end)
        text = text[:start] + edit.new_text + text[end:]
    return text


class Editor:
    def __init__(self, folder=None, encodings=None):
        self.texts = {}
        self.diagnostics = defaultdict(list)
        self._versions = {}
        self._published = {}
        self._news = asyncio.Event()
        self._runner = asyncio.Runner()
        self.client = LanguageClient("test", "1")

        @self.client.feature(lsp.TEXT_DOCUMENT_PUBLISH_DIAGNOSTICS)
        def published(params):
            self.diagnostics[params.uri] = list(params.diagnostics)
            self._published[params.uri] = params.version
            self._news.set()

        self._wait(lambda: self.client.start_io(sys.executable, "-m", "abdsl_cli", "lsp"))
        general = lsp.GeneralClientCapabilities(position_encodings=encodings)
        params = lsp.InitializeParams(
            lsp.ClientCapabilities(general=general), root_uri=folder and folder.as_uri()
        )
        self.capabilities = self._wait(lambda: self.client.initialize_async(params)).capabilities
        self.notify(lsp.INITIALIZED, lsp.InitializedParams())

    def _wait(self, start):
        async def waiting():
            return await asyncio.wait_for(start(), _PATIENCE)

        return self._runner.run(waiting())

    def notify(self, method, params):
        async def sending():
            self.client.protocol.notify(method, params)

        self._wait(sending)

    def ask(self, method, params):
        return self._wait(lambda: self.client.protocol.send_request_async(method, params))

    def until(self, is_so):
        """Wait for diagnostics that make `is_so()` true."""

        async def watching():
            while not is_so():
                self._news.clear()
                await self._news.wait()

        self._wait(watching)

    def write(self, uri, text):
        """Open or retype a document without saving it, and return its diagnostics."""
        if uri in self.texts:
            return self.change(uri, text, lsp.TextDocumentContentChangeWholeDocument(text))
        item = lsp.TextDocumentItem(uri, "abdsl", self._next_version(uri, text), text)
        self.notify(lsp.TEXT_DOCUMENT_DID_OPEN, lsp.DidOpenTextDocumentParams(item))
        return self._checked(uri)

    def replace(self, uri, old, new):
        """Send only the range that changes, as editors do."""
        text = self.texts[uri]
        start = text.index(old)
        range = lsp.Range(position_at(text, start), position_at(text, start + len(old)))
        change = lsp.TextDocumentContentChangePartial(range, new)
        return self.change(uri, text.replace(old, new, 1), change)

    def change(self, uri, text, change):
        document = lsp.VersionedTextDocumentIdentifier(self._next_version(uri, text), uri)
        params = lsp.DidChangeTextDocumentParams(document, [change])
        self.notify(lsp.TEXT_DOCUMENT_DID_CHANGE, params)
        return self._checked(uri)

    def _next_version(self, uri, text):
        self.texts[uri] = text
        self._versions[uri] = self._versions.get(uri, 0) + 1
        return self._versions[uri]

    def _checked(self, uri):
        self.until(lambda: self._published.get(uri) == self._versions[uri])
        return self.diagnostics[uri]

    def point(self, uri, text):
        """Write `text` without its caret, and return the document and the caret's position."""
        self.write(uri, text.replace(CARET, ""))
        return {
            "text_document": lsp.TextDocumentIdentifier(uri),
            "position": position_at(text, text.index(CARET)),
        }

    def close(self, *uris):
        for uri in uris:
            del self.texts[uri]
            params = lsp.DidCloseTextDocumentParams(lsp.TextDocumentIdentifier(uri))
            self.notify(lsp.TEXT_DOCUMENT_DID_CLOSE, params)

    def quit(self):
        self.ask(lsp.SHUTDOWN, None)
        self.notify(lsp.EXIT, None)
        self._wait(self.client.stop)
        self._runner.close()
