"""What all commands have in common: their arguments, and how results and errors are written."""

import os
import sys
from collections.abc import Iterable, Mapping
from enum import StrEnum
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TextIO

import typer

if TYPE_CHECKING:
    from abdsl.diagnostics.model import Diagnostic
    from abdsl.packs.catalog import Catalog

CONTENT_AT_FAULT = 1
WRONG_CALL = 2


class Format(StrEnum):
    """The forms of output that every command with a result has."""

    TEXT = "text"
    JSON = "json"


Paths = Annotated[
    list[str] | None,
    typer.Argument(
        metavar="PATH",
        help="Pack folders, .abd files or bundled packs. Default: the pack here, else base.",
        show_default=False,
    ),
]
FormatOption = Annotated[Format, typer.Option("--format", help="How to write the result.")]

RuntimeOption = Annotated[
    Path | None,
    typer.Option(
        "--runtime", metavar="DIR", help="With no network: a copy of the files to be downloaded."
    ),
]


def load(paths: list[str] | None) -> "Catalog":
    """The catalog of `paths`. Faulty content raises an error that `main` reports."""
    from abdsl.checks import validation

    return validation.load(paths or [])


def wants_colour(stream: TextIO) -> bool:
    """Colour is for terminals only, and never with `NO_COLOR`."""
    return stream.isatty() and not os.environ.get("NO_COLOR") and os.environ.get("TERM") != "dumb"


def say(text: str, *, log: bool = False) -> None:
    """Write a result to stdout, or a `log` line to stderr. Users' text stays text."""
    from abdsl.diagnostics.render import printable

    print(printable(text), file=sys.stderr if log else sys.stdout)


def say_json(document: Mapping[str, object]) -> None:
    """Write the one JSON document of a command."""
    from abdsl.diagnostics.render import json_text

    print(json_text(document))


def say_diagnostics(
    diagnostics: Iterable["Diagnostic"], texts: Mapping[str, str], form: str
) -> None:
    """Write diagnostics to stdout as `validate` does, in the `--format` that was asked for."""
    from abdsl.diagnostics import render

    found = list(diagnostics)
    if form == Format.JSON:
        say_json({"diagnostics": [render.as_json(each) for each in found]})
    elif form == "github":
        from abdsl.diagnostics.ci import as_annotation

        for each in found:
            print(as_annotation(each))
    elif form == "sarif":
        from importlib import metadata

        from abdsl.diagnostics.ci import as_sarif

        say_json(as_sarif(found, metadata.version("abdsl")))
    elif found:
        print(render.as_text(found, texts, wants_colour(sys.stdout)))
