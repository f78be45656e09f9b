"""Diagnostics for CI services: GitHub's workflow commands, and SARIF 2.1.0."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

from abdsl.diagnostics.explain import explanations
from abdsl.diagnostics.model import Diagnostic, Span
from abdsl.diagnostics.render import printable

_SARIF_SCHEMA = (
    "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
)
_IN_MESSAGE = str.maketrans({"%": "%25", "\n": "%0A"})
_IN_PROPERTY = _IN_MESSAGE | str.maketrans({":": "%3A", ",": "%2C"})

# In SARIF, square brackets make a link and braces a placeholder (section 3.11).
_BRACES = str.maketrans({"{": "{{", "}": "}}"})
_IN_SARIF = _BRACES | str.maketrans({"[": "\\[", "]": "\\]"})


def as_annotation(diagnostic: Diagnostic) -> str:
    """A line that makes GitHub Actions mark the fault in a pull request."""
    span = diagnostic.span
    properties = {
        "file": _from_here(span.file).as_posix(),
        "line": span.line,
        "endLine": span.end_line,
        "col": span.column,
        "endColumn": span.end_column,
        "title": diagnostic.code,
    }
    lines = [diagnostic.message, *(f"{where}: {text}" for where, text in diagnostic.labels)]
    if diagnostic.help:
        lines.append(f"help: {diagnostic.help}")
    listed = ",".join(f"{k}={str(v).translate(_IN_PROPERTY)}" for k, v in properties.items())
    message = "\n".join(lines).translate(_IN_MESSAGE)
    return "::" + printable(f"{diagnostic.severity} {listed}::{message}")


def as_sarif(diagnostics: Sequence[Diagnostic], version: str) -> dict[str, Any]:
    """A SARIF log of one run of abdsl."""
    codes = sorted({each.code for each in diagnostics})
    driver = {"name": "abdsl", "version": version, "rules": [_rule(code) for code in codes]}
    run = {
        "tool": {"driver": driver},
        "columnKind": "unicodeCodePoints",
        "results": [_result(each, codes.index(each.code)) for each in diagnostics],
    }
    return {"$schema": _SARIF_SCHEMA, "version": "2.1.0", "runs": [run]}


def _rule(code: str) -> dict[str, Any]:
    explanation = explanations()[code]
    help = {"text": explanation.as_text(), "markdown": explanation.as_markdown()}
    return {
        "id": str(code),
        "shortDescription": _message(explanation.title),
        "fullDescription": _message(" ".join(explanation.text.split())),
        "help": {form: text.translate(_BRACES) for form, text in help.items()},
        "defaultConfiguration": {"level": "warning" if code.startswith("W") else "error"},
    }


def _result(diagnostic: Diagnostic, rule_index: int) -> dict[str, Any]:
    help = f"\nhelp: {diagnostic.help}" if diagnostic.help else ""
    place = _place(diagnostic.span)
    result: dict[str, Any] = {
        "ruleId": str(diagnostic.code),
        "ruleIndex": rule_index,
        "level": diagnostic.severity,
        "message": _message(diagnostic.message + help),
        "locations": [{"physicalLocation": place}],
    }
    if diagnostic.labels:
        result["relatedLocations"] = [
            {"id": number, "physicalLocation": _place(span), "message": _message(text)}
            for number, (span, text) in enumerate(diagnostic.labels, 1)
        ]
    if diagnostic.replacement is not None:
        edit = {
            "deletedRegion": place["region"],
            "insertedContent": {"text": diagnostic.replacement},
        }
        change = {"artifactLocation": place["artifactLocation"], "replacements": [edit]}
        result["fixes"] = [{"artifactChanges": [change]}]
    return result


def _message(text: str) -> dict[str, str]:
    return {"text": text.translate(_IN_SARIF)}


def _place(span: Span) -> dict[str, Any]:
    path = _from_here(span.file)
    region = {
        "startLine": span.line,
        "startColumn": span.column,
        "endLine": span.end_line,
        "endColumn": span.end_column,
    }
    uri = path.as_uri() if path.is_absolute() else quote(path.as_posix())
    return {"artifactLocation": {"uri": uri}, "region": region}


def _from_here(file: str) -> Path:
    """Services match paths against the repository, which is the current folder of a job."""
    path = Path(os.path.abspath(file))  # noqa: PTH100 - links must stay as they are
    return path.relative_to(Path.cwd()) if path.is_relative_to(Path.cwd()) else path
