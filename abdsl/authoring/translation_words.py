"""Keeping abdsl's own message files in step with its source. This is for its developers:

    python -m abdsl.authoring.translation_words [CODE]...

updates each file in abdsl/i18n/locale, starts one for each new CODE, and lists what is missing.
"""

import ast
import sys
from collections.abc import Iterator, Sequence
from importlib.resources import files
from pathlib import Path

from abdsl.authoring.translation_files import updated
from abdsl.diagnostics.model import Span
from abdsl.files import write_whole
from abdsl.i18n import pofile
from abdsl.i18n.language_codes import ENGLISH
from abdsl.i18n.messages import FOLDER, shipped
from abdsl.i18n.originals import Original
from abdsl.i18n.translations import coverage

_PARTS = {
    **dict.fromkeys(("_", "N_", "gettext", "phrase", "later"), ("text",)),
    **dict.fromkeys(("ngettext", "nphrase", "nlater"), ("text", "plural")),
    "pgettext": ("context", "text"),
}
"""What the first arguments of each function that takes a message are."""
_COMMENT = "# Translators: "


def fixed_words() -> list[Original]:
    """Every message in the source of the library and the command line, once."""
    unique: dict[pofile.Key, Original] = {}
    for package, folder in (("abdsl", "abdsl"), ("abdsl_cli", "cli")):
        root = Path(str(files(package)))
        for path in sorted(root.rglob("*.py")):
            for message in _messages(path, f"{folder}/{path.relative_to(root).as_posix()}"):
                first = unique.setdefault(message.key, message)
                if first.plural is None and message.plural is not None:
                    unique[message.key] = message
    return list(unique.values())


def _messages(path: Path, name: str) -> Iterator[Original]:
    # Babel's extractor reads tokens, and so misses a call inside an f-string on Python 3.11.
    source = path.read_text(encoding="utf-8")
    lines = ["", "", *source.split("\n")]
    calls = (node for node in ast.walk(ast.parse(source, name)) if isinstance(node, ast.Call))
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        parts = _PARTS.get(getattr(call.func, "attr", "") or getattr(call.func, "id", ""), ())
        words = {
            part: argument.value
            for part, argument in zip(parts, call.args, strict=False)
            if isinstance(argument, ast.Constant) and isinstance(argument.value, str)
        }
        if parts and len(words) == len(parts):
            hint = lines[call.lineno].partition(_COMMENT)[2]  # the line above
            span = Span.start_of(name, call.lineno)
            yield Original(words.get("context", ""), words["text"], span, words.get("plural"), hint)


def main(new_codes: Sequence[str]) -> int:
    """Update the message files. The result is 1 if any message still needs a translation."""
    words, gaps = fixed_words(), 0
    for code in sorted({*shipped(), *new_codes} - {ENGLISH}):
        path = FOLDER / f"{code}.po"
        old = pofile.read(path) if path.exists() else None
        write_whole(path, updated(old, words, code, "abdsl", str))
        covered = coverage(words, pofile.read(path), code)
        print(*covered.stale, *covered.missing, f"{path}: {covered}", sep="\n")
        gaps += covered.total - covered.translated
    return int(gaps > 0)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1:]))
