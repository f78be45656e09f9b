"""What differs between operating systems and their shells, and being stopped from outside."""

import errno
import glob
import io
import os
import re
import shlex
import signal
import sys
import threading
from collections.abc import Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import dataclass

_STOPPING_SIGNALS = ("SIGTERM", "SIGHUP", "SIGBREAK")


def on_windows() -> bool:
    """Whether this is Windows. Tests replace it."""
    return os.name == "nt"


def prepare_streams() -> None:
    """Read and write UTF-8, and have the classic Windows console obey colour codes."""
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper) and not stream.closed:
            stream.reconfigure(encoding="utf-8", errors="replace")
    if on_windows():
        import colorama

        colorama.just_fix_windows_console()


def expanded(arguments: Sequence[str]) -> list[str]:
    """Arguments with `~` and `*` filled in, which the shells of Windows leave to the program."""
    if not on_windows():
        return list(arguments)
    words = []
    for argument in arguments:
        flag = argument[: argument.find("=") + 1] if argument.startswith("--") else ""
        path = argument.removeprefix(flag)
        if re.match(r"~($|[/\\])", path):
            path = os.path.expanduser("~") + path[1:]  # noqa: PTH111 - the rest stays as typed
        # Square brackets are ordinary in a file's name there.
        pattern = path.replace("[", "[[]") if not flag and {"*", "?"} & {*path} else ""
        words += (pattern and sorted(glob.glob(pattern))) or [flag + path]  # noqa: PTH207
    return words


def quoted(argument: object) -> str:
    """An argument as it must be typed in this system's shell."""
    text = str(argument)
    if re.fullmatch(r"[\w.:/\\-]+" if on_windows() else r"[\w.:/-]+", text):
        return text
    # Double quotes are the only ones that sh, cmd and PowerShell all know.
    return f'"{text}"' if on_windows() or {*'"$`!\\'}.isdisjoint(text) else shlex.quote(text)


def is_closed_pipe(error: BaseException | None) -> bool:
    """Whether `error` says that the reader of the output has gone, as `head` does."""
    if isinstance(error, SystemExit):  # which typer and rich make of it
        return is_closed_pipe(error.__context__)
    if on_windows() and isinstance(error, OSError) and error.filename is None:
        return error.errno in (errno.EINVAL, errno.EPIPE)
    return isinstance(error, BrokenPipeError)


def drop_unwritable_output() -> None:
    """Keep Python's last flush from failing on a stream that has failed already."""
    for stream in (sys.stdout, sys.stderr):
        try:
            stream.flush()
        except OSError:
            with suppress(OSError):
                os.dup2(os.open(os.devnull, os.O_WRONLY), stream.fileno())


@dataclass
class Stop:
    """The signal that asked the command to stop, if one did."""

    signal: int | None = None


@contextmanager
def stopping_tidily() -> Iterator[Stop]:
    """Treat a request to end as Ctrl-C, so that games are saved and temporary files deleted."""
    stop = Stop()

    def interrupt(number: int, _: object) -> None:
        if stop.signal is None:  # a second one must not cut the tidying short
            stop.signal = number
            raise KeyboardInterrupt

    is_main = threading.current_thread() is threading.main_thread()
    known = [getattr(signal, name) for name in _STOPPING_SIGNALS if hasattr(signal, name)]
    # One that is ignored, as under `nohup`, stays so.
    numbers = [each for each in known if is_main and signal.getsignal(each) == signal.SIG_DFL]
    for number in numbers:
        signal.signal(number, interrupt)
    try:
        yield stop
    finally:
        for number in numbers:
            signal.signal(number, signal.SIG_DFL)
