"""The command `translate`."""

from typing import TYPE_CHECKING, Annotated

import typer

from .shared import (
    CONTENT_AT_FAULT,
    Format,
    FormatOption,
    Paths,
    load,
    say,
    say_diagnostics,
    say_json,
)

if TYPE_CHECKING:
    from abdsl.authoring.translation import Translation

app = typer.Typer()


@app.command(epilog="Example: abdsl translate my_pack --lang pt_BR")
def translate(
    paths: Paths = None,
    lang: Annotated[
        str | None,
        typer.Option(
            "--lang", metavar="CODE", help="The language. Default: all that the pack has."
        ),
    ] = None,
    check: Annotated[
        bool,
        typer.Option("--check", help="Write nothing; list each gap, and fail if there is one."),
    ] = False,
    form: FormatOption = Format.TEXT,
) -> None:
    """Create or update the PO file in which a pack is translated."""
    from abdsl.authoring import translation
    from abdsl.diagnostics import render

    catalog = load(paths)
    states = translation.survey(catalog, lang) if check else translation.update(catalog, lang)
    gaps = [gap for state in states for gap in state.coverage.gaps]
    if form == Format.JSON:
        diagnostics = [render.as_json(gap) for gap in gaps]
        say_json(
            {"translations": [_as_json(state) for state in states], "diagnostics": diagnostics}
        )
    else:
        # A new file lacks every text, which is no news to someone who has just asked for it.
        news = (gap for s in states for gap in (*s.coverage.faulty, *s.coverage.stale))
        listed = gaps if check else list(news)
        if listed:
            texts = {state.file.file: state.file.text for state in states if state.file}
            say_diagnostics(listed, catalog.sources.texts() | texts, form)
        for state in states:
            say(f"{'wrote ' if state.written else ''}{state.path}: {state.coverage}")
    if check and gaps:
        raise typer.Exit(CONTENT_AT_FAULT)


def _as_json(state: "Translation") -> dict[str, object]:
    from abdsl.packs.disk import shown

    coverage = state.coverage
    return {
        "pack": state.pack,
        "lang": state.lang,
        "file": shown(state.path),
        "written": state.written,
        "total": coverage.total,
        "translated": coverage.translated,
        "missing": len(coverage.missing),
        "stale": len(coverage.stale),
        "unused": len(coverage.unused),
    }
