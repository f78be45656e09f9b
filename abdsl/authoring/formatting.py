"""Formatting whole packs: which of their files are out of layout, and how."""

from collections.abc import Iterator
from dataclasses import dataclass
from difflib import unified_diff
from pathlib import Path

from abdsl.checks.validation import Report
from abdsl.syntax.formatter import format_source


@dataclass(frozen=True)
class Reformatted:
    """A file whose bytes are not those of the canonical layout."""

    file: str
    old: str
    new: str

    def diff(self) -> str:
        """The change as a unified diff, or in words where no line would show it."""
        if self.old == self.new:
            return f"{self.file}: would be saved as UTF-8, with no BOM and with LF line ends"
        lines = unified_diff(_lines(self.old), _lines(self.new), self.file, self.file)
        return "".join(lines).removesuffix("\n")


def sound_files(report: Report) -> dict[str, str]:
    """The text of each file of the named packs that has no error in it, by path."""
    sources = report.catalog.sources
    faulty = {each.span.file for each in report.diagnostics if each.severity == "error"}
    files = (item for pack in sources.named for item in sources[pack].files.items())
    return {file: text for file, text in files if file not in faulty}


def reformatted(files: dict[str, str]) -> Iterator[Reformatted]:
    """Those of `files` that formatting would change. Nothing is written."""
    for file, text in files.items():
        formatted = format_source(text, file)
        if formatted.encode() != Path(file).read_bytes():
            yield Reformatted(file, text, formatted)


def _lines(text: str) -> list[str]:
    # `splitlines` would also cut at characters that are ordinary text in prose.
    *whole, last = text.split("\n")
    unended = [f"{last}\n\\ No newline at end of file\n"] if last else []
    return [line + "\n" for line in whole] + unended
