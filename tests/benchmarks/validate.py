"""What `abdsl validate` costs from a cold start, as content grows, and past the limits.

Every figure is the CPU time or peak memory of a new process, with bytecode cached as it is in an
installed copy. The peer is an earlier release, installed as random_play.py says.

    python tests/benchmarks/validate.py RELEASE_PYTHON   # cold start, and growth
    python tests/benchmarks/validate.py --limits         # the costliest refusals and passes
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

RUNS = 5
FILE = 4 * 2**20 - 100


def measured(scratch, *command):
    """CPU seconds, peak MiB and output of one process."""
    environment = os.environ | {"PYTHONPYCACHEPREFIX": str(scratch / "bytecode")}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    with tempfile.TemporaryFile("w+") as out:
        process = subprocess.Popen(command, stdout=out, env=environment)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        out.seek(0)
        lines = out.read(10_000).splitlines()
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, lines


def validation(scratch, path, python=sys.executable):
    return measured(scratch, python, "-P", "-m", "abdsl_cli", "validate", str(path))


def pack(folder, files):
    folder.mkdir()
    for name, text in (files if isinstance(files, dict) else {"a.abd": files}).items():
        (folder / name).write_text(text)
    return folder


def cards(count):
    return "".join(
        f'house h{k} "House {k}":\n  > A house.\n  cost {k % 9}\n  beds 1\n'
        f"  when built if owns h{k // 2}: gain {k % 3 + 1} coins, 1 fish\n"
        for k in range(count)
    )


def cold_start(scratch, release):
    cases = {"a pack of 10 cards": pack(scratch / "small", cards(10)), "base": "base"}
    for name, path in cases.items():
        runs = [
            (validation(scratch, path)[0], validation(scratch, path, release)[0])
            for _ in range(RUNS + 1)
        ]
        ours, theirs = map(min, zip(*runs[1:], strict=True))
        print(f"{name:20} {ours:.2f} s, against {theirs:.2f} s; best of {RUNS}")


def growth(scratch):
    found = {}
    for count in (0, 1_000, 10_000):
        folder = pack(scratch / f"cards{count}", cards(count))
        seconds, memory, said = min(validation(scratch, folder) for _ in range(3))
        assert "no faults" in said[-1], said
        found[count] = seconds, memory
        print(f"{count:6,} cards over base {seconds:6.2f} s {memory:5.0f} MiB")
    for at, what in enumerate(("time", "memory")):
        none, few, many = (each[at] for each in found.values())
        net = (many - none) / (few - none)
        print(f"  {what}: {many / few:.1f} times as much; {net:.1f} less the fixed cost")


def filled(unit):
    return unit * (FILE // len(unit) - 1)


def numbered(line, count):
    return "".join(line.format(k=k, next=k + 1) for k in range(count))


def eight(text):
    return {f"{k}.abd": text.replace("§", str(k)) for k in range(8)}


PAST = {
    "a file of 8 MiB": lambda: filled("#\n") * 2,
    "36 MiB of source": lambda: eight(filled("#\n")) | {"more.abd": filled("#\n")},
    "2,001 files": lambda: {f"{k}.abd": "" for k in range(2001)},
    "20,001 cards": lambda: cards(20_001),
    "a million cards": lambda: eight(numbered('house h§_{k} "H":\n  cost 3\n', 125_000)),
    "4 MiB of brackets": lambda: "effect e: gain " + filled("("),
    "4 MiB of one sum": lambda: "effect e: gain (1" + filled("+1"),
    "4 MiB of digits": lambda: "effect e: gain " + filled("9"),
    "blocks 2,500 deep": lambda: (
        "effect e:\n" + "".join(" " * k + "may:\n" for k in range(1, 2500))
    ),
    "a long number after 4 MiB": lambda: "effect e:\n" + filled(" nothing\n") + " gain 9999999 pot",
    "`do` 10,000 deep": lambda: numbered("effect e{k}: do e{next}\n", 10_000) + "effect e10000: >",
    "`do` 30^15 times": lambda: (
        numbered("effect e{k}:\n" + " do e{next}\n" * 30, 15) + "effect e15: nothing"
    ),
    "a manifest 60,000 deep": lambda: {"pack.yaml": "name: " + "[" * 60_000},
    "9,000 required packs": lambda: {
        "pack.yaml": f"name: x\nrequires: [{numbered('p{k},', 9000)}]"
    },
}
INSIDE = {
    "2,000 files": lambda: {f"{k}.abd": f'house h{k} "H": cost 1' for k in range(2000)},
    "19,000 cards": lambda: cards(19_000),
    "32 MiB of prose": lambda: eight("effect e§:\n" + filled(f" > {'word ' * 18}\n")),
    "4 MiB of effects": lambda: "effect e:\n" + filled(" may: gain 1 coin\n"),
    "10,000 unknown ids": lambda: numbered("paragraph room{k}: goto rom{k}\n", 10_000),
}


def at_the_limits(scratch):
    validation(scratch, "base")
    for at, (name, files) in enumerate((PAST | INSIDE).items()):
        seconds, memory, said = validation(scratch, pack(scratch / f"case{at}", files()))
        assert ("[E006]" in said[0]) == (name in PAST), said[0]
        verdict = "refused" if name in PAST else "read"
        print(f"{name:28} {verdict:8} {seconds:5.1f} s {memory:5.0f} MiB", flush=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        if "--limits" in sys.argv:
            at_the_limits(Path(folder))
        else:
            cold_start(Path(folder), sys.argv[1])
            growth(Path(folder))
