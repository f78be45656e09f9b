"""Diagnostics as text and as JSON."""

from collections.abc import Iterable, Mapping
from typing import Any

from abdsl.diagnostics.model import Diagnostic


def printable(text: str) -> str:
    """Users' text made safe for a terminal: control characters cannot act as commands."""
    return "".join("\ufffd" if _is_control(c) else c for c in text)


def _is_control(character: str) -> bool:
    return character not in "\n\t" and (character < " " or "\x7f" <= character <= "\x9f")


def as_text(diagnostics: Iterable[Diagnostic], texts: Mapping[str, str], colour: bool) -> str:
    """The diagnostics for a person to read."""
    return printable(
        "\n".join(f"{d}\n  = help: {d.help}" if d.help else str(d) for d in diagnostics)
    )


def as_json(diagnostic: Diagnostic) -> dict[str, Any]:
    """One diagnostic for a script to read."""
    return {
        "code": str(diagnostic.code),
        "severity": diagnostic.severity,
        "message": diagnostic.message,
        "help": diagnostic.help,
        **diagnostic.span._asdict(),
    }
