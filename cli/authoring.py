"""The commands `new`, `import`, `translate` and `lsp`."""

import typer

app = typer.Typer()
