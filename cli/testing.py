"""The command `test`."""

import typer

app = typer.Typer()
