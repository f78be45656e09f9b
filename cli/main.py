"""The entry point. Every failure ends here, as a message and an exit status."""

import errno
import os
import sys
from collections.abc import Sequence
from contextlib import suppress
from itertools import pairwise
from typing import Annotated

import typer

from abdsl.diagnostics.model import AbdslError, ContentError, MachineError, UsageError

from . import (
    authoring,
    balancing,
    checking,
    exporting,
    formatting,
    importing,
    measuring,
    odds,
    playing,
    reporting,
    showing,
    studio,
    system,
    testing,
    translating,
)
from .shared import CONTENT_AT_FAULT, WRONG_CALL, Format, say, say_diagnostics, say_json

_INTERNAL_ERROR = 70
_MACHINE_AT_FAULT = 71
_SIGNALLED = 128
_INTERRUPTED = 130
_PIPE_CLOSED = 141
_FULL = (errno.ENOSPC, errno.EFBIG, errno.EDQUOT)

app = typer.Typer(
    help="Write, check, play, balance and print expansions for Above and Below (unofficial).",
    epilog="Example: abdsl new my_pack && abdsl validate my_pack",
    add_completion=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)
for commands in (
    studio,
    authoring,
    importing,
    checking,
    showing,
    formatting,
    testing,
    playing,
    reporting,
    measuring,
    balancing,
    odds,
    exporting,
    translating,
):
    app.add_typer(commands.app)


@app.callback(invoke_without_command=True)
def _options(
    context: typer.Context,
    version: Annotated[bool, typer.Option("--version", help="Show the version and exit.")] = False,
) -> None:
    if version:
        from importlib import metadata

        say(f"abdsl {metadata.version('abdsl')}")
        raise typer.Exit
    if context.invoked_subcommand is None:
        say(context.get_help())


def main(arguments: Sequence[str] | None = None) -> int:
    """Run a command line and return its exit status."""
    system.prepare_streams()
    with system.stopping_tidily() as stop:
        try:
            status = _run(system.expanded(sys.argv[1:] if arguments is None else arguments))
            sys.stdout.flush()
        except KeyboardInterrupt:
            status = _INTERRUPTED
        except (OSError, SystemExit) as error:
            status = _output_lost(error)
    return status if stop.signal is None else _SIGNALLED + stop.signal


def _output_lost(error: OSError | SystemExit) -> int:
    system.drop_unwritable_output()
    if system.is_closed_pipe(error):
        return _PIPE_CLOSED
    if isinstance(error, SystemExit):
        raise error
    with suppress(OSError):
        say(f"error: the output could not be written: {error.strerror or error}", log=True)
    system.drop_unwritable_output()
    return _MACHINE_AT_FAULT


def _run(arguments: Sequence[str]) -> int:
    form = _format_in(arguments)
    try:
        status = app(arguments, prog_name="abdsl", standalone_mode=False)
    except ContentError as error:
        say_diagnostics(error.diagnostics, error.texts, form)
        return CONTENT_AT_FAULT
    except UsageError as error:
        return _fail(str(error), form, WRONG_CALL)
    except MachineError as error:
        return _fail(str(error), form, _MACHINE_AT_FAULT)
    except AbdslError as error:
        return _fail(str(error), form, CONTENT_AT_FAULT)
    except typer.TyperException as error:
        context = getattr(error, "ctx", None)
        hint = f"\nSee `{context.command_path} --help`." if context else ""
        message = error.format_message().replace("Value error, ", "")
        return _fail(message + hint, form, WRONG_CALL)
    except (KeyboardInterrupt, typer.Abort):
        return _fail("interrupted", form, _INTERRUPTED)
    except OSError as error:
        if system.is_closed_pipe(error) or (error.errno in _FULL and not error.filename):
            raise
        problem = f"{error.filename}: {error.strerror}" if error.filename else str(error)
        return _fail(problem, form, WRONG_CALL)
    except Exception as error:
        if os.environ.get("ABDSL_DEBUG"):
            raise
        problem = f"this is a fault in abdsl, not in your content: {error!r}"
        return _fail(f"{problem}\nSet ABDSL_DEBUG=1 to see where.", form, _INTERNAL_ERROR)
    return status if isinstance(status, int) else 0


def _format_in(arguments: Sequence[str]) -> str:
    """The `--format` asked for, which must be known even if the rest of the call is wrong."""
    words = [part for argument in arguments for part in argument.split("=", 1)]
    return dict(pairwise(words)).get("--format", Format.TEXT)


def _fail(message: str, form: str, status: int) -> int:
    say(f"error: {message}", log=True)
    if form == Format.JSON:
        say_json({"error": message, "diagnostics": []})
    return status
