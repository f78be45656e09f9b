"""Ways to sit at the table: with typed lines, as a monkey, and at a real terminal."""

import io
import json
import os
import random
import re
import sys
from pathlib import Path
from unittest import mock

import pexpect

from support import run_cli

HAMLET = Path(__file__).with_name("hamlet")
PROMPT = r"(?m)^(p\d(?: \w+)?>|Press Enter for more >) "

_ENTRY = re.compile(r"(?m)^ ?(\d+)  ")
_STYLE = re.compile(r"\x1b\[[0-9;]*m")


def typing(lines, *arguments):
    """Run a command with these lines piped in."""
    stdin = io.StringIO("".join(f"{line}\n" for line in lines)) if type(lines) is list else lines
    with mock.patch("sys.stdin", stdin):
        return run_cli(*arguments)


def play(lines, *options, pack=HAMLET):
    return typing(lines, "play", pack, "--seed", 1, *options)


def after(run, line):
    """What was written between typing that line, for the last time, and the next prompt."""
    rest = run.out.rsplit(f"> {line}\n", 1)[1]
    return " ".join(re.split(PROMPT, rest)[0].split())


def moves_in(record):
    return json.loads(Path(record).read_text(encoding="utf-8"))["moves"]


def game_in(record):
    """All of a record that two sittings with the same moves must agree on."""
    document = json.loads(Path(record).read_text(encoding="utf-8"))
    return {k: v for k, v in document.items() if k not in ("id", "started", "seconds", "undos")}


class Monkey(io.StringIO):
    """Reads each menu and types one of its numbers, or now and then something else."""

    OTHER = ("hint", "ok", "undo", "back", "all", "2 1", "1 1", "99", "v", "v p2", "score", "")

    def __init__(self, seed):
        super().__init__()
        self._random, self._seen, self._numbers, self._left = random.Random(seed), 0, ["1"], 3000

    def readline(self, size=-1):
        written = sys.stdout.getvalue()
        self._numbers = _ENTRY.findall(written, self._seen) or self._numbers
        self._seen, self._left = len(written), self._left - 1
        options = self.OTHER if self._random.random() < 0.1 else self._numbers
        return f"{self._random.choice(options)}\n" if self._left > 0 else ""


class Terminal:
    """`abdsl` in a process of its own, on a pseudo-terminal of 80 by 24."""

    def __init__(self, home, *arguments, **environment):
        inherited = {
            k: v for k, v in os.environ.items() if k not in ("NO_COLOR", "COLUMNS", "LINES")
        }
        places = {"HOME": str(home), "XDG_DATA_HOME": str(home / "data")}
        self.process = pexpect.spawn(
            sys.executable,
            ["-m", "abdsl_cli", *map(str, arguments)],
            env=inherited | places | {"TERM": "xterm-256color", "LC_ALL": "C.UTF-8"} | environment,
            cwd=str(home),
            dimensions=(24, 80),
            encoding="utf-8",
            timeout=120,
        )
        self.process.delaybeforesend = None
        self.raw = ""
        self.screens = []
        """What appeared between one input and the next."""

    def wait(self):
        """Read up to the next question, turning pages on the way. Nothing more once it ends."""
        shown = ""
        while True:
            ended = self.process.expect([PROMPT, pexpect.EOF])
            new = self.process.before + ("" if ended else self.process.after)
            self.raw += new
            self.screens.append(_STYLE.sub("", new).replace("\r", ""))
            shown += self.screens[-1]
            if ended or not self.process.after.startswith("Press"):
                self.is_over = bool(ended)
                return shown
            self.process.sendline("")

    def type(self, line):
        self.process.sendline(line)
        return self.wait()

    def status(self):
        self.process.close()
        return self.process.exitstatus
