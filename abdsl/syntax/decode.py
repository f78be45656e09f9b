"""Bytes to text, for files as editors and spreadsheets really save them."""

import codecs

from abdsl.diagnostics.codes import Code
from abdsl.diagnostics.model import Span, fault
from abdsl.syntax import code_pages

# UTF-32 comes first because its little-endian mark begins with that of UTF-16.
_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)
_DOCUMENTS = (b"{\\rtf", b"PK\x03\x04", b"\xd0\xcf\x11\xe0", b"%PDF-")
_RESAVE = "save the file again as plain text, in UTF-8 (in Excel, as “CSV UTF-8”)"


def decode(data: bytes, file: str) -> str:
    """The text of a file, with `\\n` line ends.

    It can be in UTF-8, UTF-16, UTF-32 or Windows-1252. Raises `ContentError` for anything else.
    """
    if data.startswith(_DOCUMENTS):
        message = "this is a word processor's document, not plain text"
        raise fault(Code.UNREADABLE, message, Span.start_of(file), _RESAVE)
    encoding = _encoding_of(data)
    if encoding in code_pages.NAMES and encoding != code_pages.WESTERN:
        lines = enumerate(data.splitlines(), 1)
        where = Span.start_of(file, next(at for at, line in lines if not line.isascii()))
        message = f"this file is not in UTF-8; it looks like {code_pages.NAMES[encoding]}"
        raise fault(Code.UNREADABLE, message, where, _RESAVE)
    try:
        text = data.decode(encoding)
    except UnicodeDecodeError as error:
        before = unix_lines(data[: error.start].decode(encoding, "replace"))
        where = Span.start_of(file, before.count("\n") + 1)
        message = "this line has bytes that are not text in any encoding that abdsl reads"
        raise fault(Code.UNREADABLE, message, where, _RESAVE) from None
    if "\0" in text:
        raise fault(Code.UNREADABLE, "this is not a text file", Span.start_of(file), _RESAVE)
    return unix_lines(text).lstrip("\ufeff").rstrip("\x1a")


def unix_lines(text: str) -> str:
    """`text` with CRLF and CR line ends turned into LF."""
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _encoding_of(data: bytes) -> str:
    for mark, encoding in _MARKS:
        if data.startswith(mark):
            return encoding
    # Keywords, spaces and line ends are ASCII, so unmarked UTF-16 has many zeros on one side.
    even, odd = data[:2000:2].count(0), data[1:2000:2].count(0)
    if max(even, odd) > min(len(data), 2000) // 10 + 8 * min(even, odd):
        return "utf-16-be" if even > odd else "utf-16-le"
    try:
        data.decode("utf-8")
    except UnicodeDecodeError:
        # One letter pasted into a UTF-8 file must not turn all its other accents into rubbish.
        text = data.decode("utf-8", "replace")
        damaged = text.count("\ufffd")
        sound = len(text) - len(text.encode("ascii", "ignore")) - damaged
        if sound < damaged:
            return code_pages.WESTERN if b"\0" in data else code_pages.likeliest(data)
    return "utf-8"
