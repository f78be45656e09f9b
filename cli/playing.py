"""The commands `play`, `replay` and `read`."""

import typer

app = typer.Typer()
