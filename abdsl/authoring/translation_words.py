"""Keeping abdsl's own message files in step with its source. This is for its developers:

    python -m abdsl.authoring.translation_words [CODE]...

updates each file in abdsl/wording/locale, starts one for each new CODE, and lists what is missing.
"""

import sys
from collections.abc import Iterator, Sequence
from importlib.resources import files
from pathlib import Path

from babel.messages.extract import DEFAULT_KEYWORDS, extract_from_file

from abdsl.authoring.translation_files import updated
from abdsl.diagnostics.model import Span
from abdsl.files import write_whole
from abdsl.wording import pofile
from abdsl.wording.language import ENGLISH, FOLDER, shipped
from abdsl.wording.originals import Original
from abdsl.wording.translations import coverage

_KEYWORDS = {**DEFAULT_KEYWORDS, "phrase": None, "nphrase": (1, 2)}
_COMMENT = "Translators:"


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
    found = extract_from_file("python", path, _KEYWORDS, [_COMMENT], strip_comment_tags=True)
    for line, words, comments, context in found:
        text, plural = (words, None) if isinstance(words, str) else words[:2]
        yield Original(context or "", text, Span.start_of(name, line), plural, " ".join(comments))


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
