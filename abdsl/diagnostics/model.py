"""Spans, diagnostics, and the exceptions that carry them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Literal, NamedTuple

from abdsl.diagnostics.codes import Code


class Span(NamedTuple):
    """A stretch of a file. Lines and columns count characters from 1; the end is exclusive."""

    file: str
    line: int
    column: int
    end_line: int
    end_column: int

    @classmethod
    def start_of(cls, file: str, line: int = 1) -> "Span":
        """The place to report a fault of a whole file or line."""
        return cls(file, line, 1, line, 1)

    def __str__(self) -> str:
        return f"{self.file}:{self.line}:{self.column}"


class Label(NamedTuple):
    """A second place that takes part in a fault."""

    span: Span
    message: str


@dataclass(frozen=True, slots=True)
class Diagnostic:
    """One fault in content. `replacement` is text that would mend it if put in place of `span`."""

    code: Code
    message: str
    span: Span
    help: str | None = None
    labels: tuple[Label, ...] = ()
    replacement: str | None = None

    @property
    def severity(self) -> Literal["error", "warning"]:
        """Whether the fault stops the content from being used."""
        return "warning" if self.code.startswith("W") else "error"

    def __str__(self) -> str:
        return f"{self.span}: {self.severity}[{self.code}]: {self.message}"


def in_order(diagnostics: Iterable[Diagnostic]) -> tuple[Diagnostic, ...]:
    """The diagnostics by file and position, each one once."""
    return tuple(sorted(set(diagnostics), key=lambda d: (d.span, d.code, d.message)))


def has_errors(diagnostics: Iterable[Diagnostic]) -> bool:
    """Whether any of the diagnostics is more than a warning."""
    return any(diagnostic.severity == "error" for diagnostic in diagnostics)


class AbdslError(Exception):
    """The base of every error that abdsl raises on purpose. Its text is written for users."""


class UsageError(AbdslError):
    """The call is wrong, not the content: a missing path, say, or too many players."""


class MachineError(AbdslError):
    """Neither the call nor the content is at fault: a worker was killed, say."""


class ContentError(AbdslError):
    """Content is at fault. `texts` holds the files that the diagnostics point into, if known."""

    def __init__(
        self, diagnostics: Iterable[Diagnostic], texts: Mapping[str, str] | None = None
    ) -> None:
        self.diagnostics = tuple(diagnostics)
        self.texts = dict(texts or {})
        super().__init__(self.diagnostics)

    def __str__(self) -> str:
        return "\n".join(map(str, self.diagnostics))


def fault(
    code: Code, message: str, span: Span, help: str | None = None, replacement: str | None = None
) -> ContentError:
    """An exception for one diagnostic, to abandon the line or file that is at fault."""
    return ContentError([Diagnostic(code, message, span, help, replacement=replacement)])
