"""The commands `new` and `lsp`."""

from pathlib import Path
from typing import Annotated

import typer

from .shared import Format, FormatOption, say, say_json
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


@app.command(epilog="Example: abdsl lsp")
def lsp(
    stdio: Annotated[bool, typer.Option("--stdio", hidden=True)] = True,  # some editors add it
) -> None:
    """Run the language server on stdin and stdout. An editor starts this for you."""
    from abdsl.authoring.lsp.server import serve

    serve()
