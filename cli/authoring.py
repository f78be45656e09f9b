"""The commands `new`, `import` and `lsp`."""

import os
from pathlib import Path
from typing import Annotated

import typer

from abdsl.diagnostics.model import UsageError

from .shared import Format, FormatOption, say, say_diagnostics, say_json
from .system import quoted

app = typer.Typer()

_NEXT_STEPS = {
    "abdsl validate": "explain any slip",
    "abdsl test": "run the scenarios",
    "abdsl play --seats human,greedy": "play against a bot",
    "abdsl export kit -o kit": "print everything",
}


@app.command(epilog="Example: abdsl new misty_marsh")
def new(
    name: Annotated[Path, typer.Argument(help="The pack's name, or the path of its folder.")],
    form: FormatOption = Format.TEXT,
) -> None:
    """Start a pack with a card, an encounter, scenarios and a CI workflow."""
    from abdsl.authoring.new_pack import create_pack

    files = create_pack(name)
    if form == Format.JSON:
        say_json({"folder": str(name), "files": [str(file) for file in files]})
        return
    for file in files:
        say(f"wrote {file}")
    say("\nOpen cards.abd and story.abd in an editor, and make them yours. Then:\n")
    if name != Path():
        say(f"  cd {quoted(name)}")
    for command, purpose in _NEXT_STEPS.items():
        say(f"  {command:33}# {purpose}")
    say("\nTo have GitHub check the pack, set ABDSL_SOURCE in .github/workflows/check.yml.")


@app.command("import", epilog="Example: abdsl import cards.xlsx -o my_pack/houses.abd")
def import_(
    file: Annotated[Path, typer.Argument(help="A CSV, TSV or xlsx file with a card in each row.")],
    output: Annotated[Path, typer.Option("-o", "--output", help="The .abd file to write.")],
    sheet: Annotated[
        str | None, typer.Option("--sheet", help="The sheet to read, if several hold cards.")
    ] = None,
    force: Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")] = False,
    form: FormatOption = Format.TEXT,
) -> None:
    """Turn a spreadsheet of buildings and villagers into source."""
    from abdsl.authoring.spreadsheets.importing import import_sheet
    from abdsl.diagnostics.render import as_json
    from abdsl.files import write_whole
    from abdsl.packs.disk import SUFFIX

    if output.suffix.lower() != SUFFIX or output.is_dir():
        raise UsageError(f"`{output}` is not the name of a `{SUFFIX}` file, such as cards{SUFFIX}")
    if os.path.lexists(output) and not force:
        raise UsageError(f"`{output}` exists already; add --force to replace it")
    imported = import_sheet(file, output, sheet)
    write_whole(output, imported.text)
    if form == Format.JSON:
        warnings = [as_json(each) for each in imported.warnings]
        say_json({"file": str(output), "counts": imported.counts, "diagnostics": warnings})
        return
    if imported.warnings:
        say_diagnostics(imported.warnings, {}, form)
    total = sum(imported.counts.values())
    say(f"wrote {output} with {total} {'card' if total == 1 else 'cards'}")


@app.command(epilog="Example: abdsl lsp")
def lsp(
    stdio: Annotated[bool, typer.Option("--stdio", hidden=True)] = True,  # some editors add it
) -> None:
    """Run the language server on stdin and stdout. An editor starts this for you."""
    from abdsl.authoring.lsp.server import serve

    serve()
