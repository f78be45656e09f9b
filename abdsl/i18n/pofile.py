"""Reading gettext PO files, strictly enough that no translation is ever dropped in silence."""

import gettext
import re
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, TypeAlias

from abdsl.diagnostics import limits
from abdsl.diagnostics.codes import Code
from abdsl.diagnostics.model import ContentError, Span, fault
from abdsl.i18n.language_codes import locale_named
from abdsl.packs.disk import shown
from abdsl.syntax.decode import decode
from abdsl.syntax.vocabulary import composed

if TYPE_CHECKING:
    from babel.messages import Catalog as Messages
    from babel.messages import Message

Key: TypeAlias = tuple[str, str]
"""The context of a message, and its words in the source."""

_COUNTED_TO = 200
_LINE = re.compile(r"(?:#~\s*)?(msgctxt|msgid_plural|msgid|msgstr(?:\[\d{1,2}\])?)?\s*(.*)")
_STRING = re.compile(r'"(?:[^"\\]|\\.)*"')
_MAY_FOLLOW = {
    "": ("msgctxt", "msgid"),
    "msgctxt": ("msgid",),
    "msgid": ("msgid_plural", "msgstr"),
    "msgid_plural": ("msgstr[]",),
    "msgstr": ("msgctxt", "msgid", ""),
    "msgstr[]": ("msgstr[]", "msgctxt", "msgid", ""),
}


@dataclass(frozen=True)
class PoFile:
    """One language's messages, and the file that they came from."""

    file: str
    text: str
    messages: "Messages"

    def finished(self) -> dict[Key, tuple[str, ...]]:
        """The forms of each translation that is fit to print."""
        return {
            key_of(message): tuple(map(composed, forms_of(message)))
            for message in self.messages
            if message.id and not message.fuzzy and all(map(str.strip, forms_of(message)))
        }

    def span_of(self, message: "Message") -> Span:
        """Where a message stands."""
        return Span.start_of(self.file, message.lineno or 1)


def key_of(message: "Message") -> Key:
    """What a message is looked up by."""
    words = message.id if isinstance(message.id, str) else message.id[0]
    return message.context or "", composed(words)


def forms_of(message: "Message") -> tuple[str, ...]:
    """A message's translation, or each plural form of it."""
    string = message.string or ""
    return (string,) if isinstance(string, str) else tuple(string)


def read(path: Path) -> PoFile:
    """The PO file at `path`. Raises `ContentError`, with the line, if it is broken."""
    file = shown(path)
    with path.open("rb") as stream:
        data = stream.read(limits.PACK_BYTES + 1)
    if len(data) > limits.PACK_BYTES:
        most = limits.PACK_BYTES // limits.MIB
        message = f"this is past the limit of {most} MiB for a translation"
        raise fault(Code.LIMIT, message, Span.start_of(file))
    text = decode(_as_declared(data), file)
    try:
        return _parsed(text, file, path.stem)
    except ContentError as error:
        raise ContentError(error.diagnostics, {file: text}) from None


def usual_plurals(code: str) -> str:
    """The `Plural-Forms` of a language, for the numbers that a game has.

    Romance languages have a third form for millions, which a translator would take for the plural.
    """
    from babel.messages.plurals import get_plural

    rule = get_plural(code)
    zero, one, *others = map(gettext.c2py(rule.plural_expr), range(_COUNTED_TO))
    if rule.num_plurals > 2 and len({zero, one, *others}) == 2 and one not in others:
        return f"nplurals=2; plural=(n {'>' if zero == one else '!='} 1);"
    return rule.plural_forms


def _as_declared(data: bytes) -> bytes:
    """Older tools write in the character set that the header names. Editors turn it into UTF-8."""
    declared = re.search(rb"charset=([\w-]+)", data[: limits.MANIFEST_BYTES])
    for charset in ("utf-8", *([declared[1].decode()] if declared else [])):
        with suppress(UnicodeError, LookupError):
            return data.decode(charset).encode()
    return data


def _parsed(text: str, file: str, language: str) -> PoFile:
    from babel.messages.pofile import PoFileError, read_po

    lines = _checked(text.split("\n"), file)
    try:
        messages = read_po(lines, locale_named(language), abort_invalid=True)
    except PoFileError as error:
        raise _broken(str(error).rpartition(" on ")[0], file, error.lineno + 1) from None
    except (ValueError, LookupError) as error:
        raise _broken(f"its header cannot be read: {error}", file, 1) from None
    if messages.locale and "plural-forms:" not in text.lower():
        messages.mime_headers = [("Plural-Forms", usual_plurals(str(messages.locale)))]
        for message in messages:
            if message.pluralizable:
                message.string = forms_of(message)[: messages.num_plurals]
    try:
        form_for = gettext.c2py(messages.plural_expr)
        if not all(0 <= form_for(number) < messages.num_plurals for number in range(_COUNTED_TO)):
            raise ValueError
    except (ValueError, ArithmeticError, SyntaxError):
        line = text[: max(text.find("Plural-Forms"), 0)].count("\n") + 1
        help = "delete the `Plural-Forms` line to use the usual rule of the language"
        raise _broken("its rule for plurals does not work", file, line, help) from None
    return PoFile(file, text, messages)


def _checked(lines: list[str], file: str) -> list[str]:
    """The lines, tidied. Babel would chop a string that is not closed, and merge two entries."""
    tidy = []
    last = context = words = ""
    start = 0
    seen: dict[Key, int] = {}
    for number, line in enumerate(map(str.strip, lines), 1):
        retired = line.startswith("#~") and not line.startswith("#~|") and line != "#~"
        if not retired and line[:1] in ("", "#"):
            tidy.append("" if line.startswith("#~") else line)
            continue
        keyword, string = _split(line, file, number)
        tidy.append(f"{'#~ ' if retired else ''}{keyword} {string}".strip())
        kind = re.sub(r"\d", "", keyword)
        if kind not in _MAY_FOLLOW[last] and (kind or not last):
            raise _out_of_order(last, file, number)
        if kind in ("msgctxt", "msgid") and last != "msgctxt":
            context = words = ""
            start = number
        if kind.startswith("msgstr") and last.startswith("msgid") and not retired:
            first = seen.setdefault((context, words), start)
            if first != start:
                help = f"the first one is on line {first}; keep one of the two"
                raise _broken("this text is translated twice", file, start, help)
        last = kind or last
        context += string[1:-1] if last == "msgctxt" else ""
        words += string[1:-1] if last == "msgid" else ""
    if last and not last.startswith("msgstr"):
        raise _out_of_order(last, file, start)
    return tidy


def _split(line: str, file: str, number: int) -> tuple[str, str]:
    found = _LINE.fullmatch(line)
    keyword, string = (found[1] or "", found[2]) if found else ("", line)
    if _STRING.fullmatch(string):
        return keyword, string
    if keyword or string.startswith('"'):
        help = 'each line of a text begins and ends with `"`; a quote inside it is written `\\"`'
        raise _broken("this text is not in straight double quotes", file, number, help)
    help = "a line starts with `msgctxt`, `msgid`, `msgstr`, `#` or a double quote"
    raise _broken("this line is not part of any entry", file, number, help)


def _out_of_order(last: str, file: str, number: int) -> ContentError:
    wanted = " or ".join(f"`{word.replace('[]', '[N]')}`" for word in _MAY_FOLLOW[last] if word)
    return _broken(f"{wanted} must come next", file, number)


def _broken(problem: str, file: str, line: int, help: str | None = None) -> ContentError:
    message = f"this translation file is broken: {problem}"
    return fault(Code.TRANSLATION_FILE, message, Span.start_of(file, line), help)
