"""Which warnings are shown: those of the packs named, unless a comment allows them."""

import re
from collections.abc import Iterable, Iterator

from abdsl.diagnostics.model import Diagnostic
from abdsl.packs.sources import Sources

_ALLOW = re.compile(r"#\s*allow\s+(W\d{3}(?:[\s,]+W\d{3})*)", re.IGNORECASE)


def audible(diagnostics: Iterable[Diagnostic], sources: Sources) -> Iterator[Diagnostic]:
    """All errors, and the warnings that the author can mend and has not silenced."""
    texts = sources.texts(sources.named)
    allowed: dict[str, set[tuple[int, str]]] = {}
    for diagnostic in diagnostics:
        file, line = diagnostic.span[:2]
        if diagnostic.severity == "warning":
            if file not in texts:
                continue
            if file not in allowed:
                allowed[file] = set(_allowed(texts[file]))
            if (line, diagnostic.code) in allowed[file]:
                continue
        yield diagnostic


def _allowed(text: str) -> Iterator[tuple[int, str]]:
    """Each line and code that a comment allows: its own line, or else the next that says any."""
    codes: list[str] = []
    for number, line in enumerate(text.split("\n"), 1):
        opening = line.lstrip()[:1]
        if opening != ">" and (comment := _ALLOW.search(line)):
            codes += comment[1].upper().replace(",", " ").split()
        if opening not in ("", "#"):
            yield from ((number, code) for code in codes)
            codes = []
