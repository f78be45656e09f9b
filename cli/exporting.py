"""The commands `export` and `show`."""

import typer

app = typer.Typer()
