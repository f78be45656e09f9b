"""The commands `simulate`, `balance`, `compare` and `odds`."""

import typer

app = typer.Typer()
