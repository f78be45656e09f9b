"""Time from an edit in the full base pack to its diagnostics, through a real client over stdio.

The peers, in the same run, are what an editor could do without the server: validate everything
again in a warm process, or run `abdsl validate` on each save.

    python tests/benchmarks/lsp.py
"""

import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

sys.path.insert(0, str(Path(__file__).parents[1]))

from authoring.editor import Editor

from abdsl.checks.validation import validate
from support import ROOT

EDITS = 30
PEER_RUNS = 5


def timed(action, times):
    """The wall time and CPU time of each call. On a busy machine only the second means much."""
    processes = [psutil.Process(), *psutil.Process().children()]

    def cpu_seconds():
        """Of this process, the server and any command that has been run."""
        return sum(sum(each.cpu_times()[:4]) for each in processes)

    durations = []
    for number in range(times):
        cpu, start = cpu_seconds(), time.perf_counter()
        action(number)
        durations.append((time.perf_counter() - start, cpu_seconds() - cpu))
    return durations


def show(name, durations):
    figures = []
    for clock, seconds in zip(("wall", "CPU"), zip(*durations, strict=True), strict=True):
        median, slow = statistics.median(seconds), sorted(seconds)[int(0.9 * (len(seconds) - 1))]
        figures.append(f"{clock} {median * 1000:5.0f} ms (90%: {slow * 1000:5.0f})")
    print(f"{name:40}", *figures, sep="   ")


def edits_to(file):
    editor, uri = Editor(), file.as_uri()
    assert editor.write(uri, file.read_text(encoding="utf-8")) == []

    def slip_and_mend(number):
        old, new = (" coins\n", " coinz\n") if number % 2 == 0 else (" coinz\n", " coins\n")
        assert len(editor.replace(uri, old, new)) == 1 - number % 2

    def new_line_at_the_top(number):
        assert editor.replace(uri, "\n", "\n\n") == []

    show("server: a slip is typed or mended", timed(slip_and_mend, EDITS))
    show("server: a line is added at the top", timed(new_line_at_the_top, EDITS))
    editor.quit()


def main():
    with tempfile.TemporaryDirectory() as scratch:
        base = Path(shutil.copytree(ROOT / "content" / "base", Path(scratch, "base")))
        files = sorted(base.rglob("*.abd"), key=lambda file: file.stat().st_size)
        lines = [file.read_bytes().count(b"\n") for file in files]
        print(f"{sum(lines):,} lines in {len(files)} files; editing the largest, of {lines[-1]}")
        edits_to(files[-1])
        validate([base])
        show("peer: validate again in a warm process", timed(lambda _: validate([base]), PEER_RUNS))
        command = [sys.executable, "-m", "abdsl_cli", "validate", str(base)]
        cold = timed(lambda _: subprocess.run(command, check=True, capture_output=True), PEER_RUNS)
        show("peer: run `abdsl validate`", cold)


if __name__ == "__main__":
    main()
