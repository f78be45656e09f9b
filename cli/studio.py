"""The command `studio`."""

import shutil
import sys
import threading
from pathlib import Path
from typing import Annotated

import typer

from .shared import RuntimeOption, say

app = typer.Typer()


@app.command(epilog="Example: abdsl studio my_pack")
def studio(
    place: Annotated[
        Path,
        typer.Argument(
            metavar="[PATH]",
            help="A pack, or the folder for a new one. Default: here.",
            show_default=False,
        ),
    ] = Path(),
    port: Annotated[
        int | None,
        typer.Option("--port", min=0, max=65535, metavar="N", help="Default: any that is free."),
    ] = None,
    no_browser: Annotated[
        bool, typer.Option("--no-browser", help="Only print the address.")
    ] = False,
    runtime_folder: RuntimeOption = None,
) -> None:
    """Write, see, play, balance and print a pack in your browser."""
    import webbrowser

    from abdsl.authoring.studio.server import serve
    from abdsl.authoring.studio.studio import Studio
    from abdsl.downloads.runtime import runtime
    from abdsl.packs.disk import bundled_packs

    editor = runtime("editor", runtime_folder, lambda text: say(text, log=True))
    if not place.exists() and (bundled := bundled_packs().get(str(place))):
        shutil.copytree(bundled, place, ignore=shutil.ignore_patterns("__pycache__"))
        say(f"note: `{place}` is now a folder with your own copy of that pack", log=True)

    def ready(address: str) -> None:
        say(address)
        sys.stdout.flush()
        say("The studio is at that address. Ctrl+C stops it.", log=True)
        if not no_browser:
            threading.Thread(target=webbrowser.open, args=[address], daemon=True).start()

    # Jobs run in folders of their own, and -P keeps a pack's files from being taken for modules.
    command = [sys.executable, "-P", "-m", __package__]
    try:
        serve(Studio(place, command, runtime_folder), editor, port, ready)
    except KeyboardInterrupt:
        say("stopped", log=True)
