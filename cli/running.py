"""What the commands that play many games share: their options, progress bar and tables."""

import json
import os
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import Annotated

import typer

from .shared import say, wants_colour

SeedOption = Annotated[
    int, typer.Option("--seed", metavar="N", help="The same seed gives the same result.")
]
JobsOption = Annotated[
    int | None,
    typer.Option(
        "--jobs", min=1, metavar="N", help="Processes to use. Default: one for each core."
    ),
]
SchedulerOption = Annotated[
    str | None,
    typer.Option("--scheduler", metavar="ADDRESS", help="Run on the Dask cluster at this address."),
]


@contextmanager
def progress(what: str, total: int) -> Iterator[Callable[[int], None]]:
    """A progress bar on stderr, if that is a terminal. It gives the function that moves it on."""
    if os.environ.get("ABDSL_PROGRESS"):
        yield _as_json_lines(what, total)
        return
    if not sys.stderr.isatty():
        yield lambda done: None
        return
    from rich.console import Console
    from rich.progress import MofNCompleteColumn, Progress

    console = Console(stderr=True, color_system="auto" if wants_colour(sys.stderr) else None)
    columns = (*Progress.get_default_columns(), MofNCompleteColumn())
    with Progress(*columns, console=console, transient=True, redirect_stdout=False) as bar:
        task = bar.add_task(what, total=total)
        yield lambda done: bar.advance(task, done)


def _as_json_lines(what: str, total: int) -> Callable[[int], None]:
    """For a program that draws the bar itself, as the studio does."""
    so_far = 0

    def advance(done: int) -> None:
        nonlocal so_far
        so_far += done
        print(json.dumps({"progress": what, "done": so_far, "total": total}), file=sys.stderr)

    advance(0)
    return advance


def say_table(heading: Sequence[str], rows: Iterable[Sequence[object]], left: int = 1) -> None:
    """Write a plain table. The first `left` columns are words, and the others figures."""
    from rich.cells import cell_len

    lines = [list(heading), *([str(cell) for cell in row] for row in rows)]
    widths = [max(map(cell_len, column)) for column in zip(*lines, strict=True)]
    lines.insert(1, ["-" * width for width in widths])
    for line in lines:
        pads = (" " * (width - cell_len(cell)) for cell, width in zip(line, widths, strict=True))
        cells = enumerate(zip(line, pads, strict=True))
        say(
            "  ".join(cell + pad if at < left else pad + cell for at, (cell, pad) in cells).rstrip()
        )
    say("")
