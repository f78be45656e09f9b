"""What `abdsl validate` costs from a cold start, as content grows, and past the limits.

Every figure is the CPU time or peak memory of a new process, with bytecode cached as it is in an
installed copy. The peer is bare lark: the same grammar over the same files, to a tree and no more.

    python tests/benchmarks/validate.py            # cold start, and growth
    python tests/benchmarks/validate.py --limits   # the costliest refusals and passes that we know
"""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[2]
RUNS = 5
FILE = 4 * 2**20 - 100

BARE_LARK = r'''
import re, sys, time
from pathlib import Path
import lark

def words(match):
    return f"{match[1]}.2: /(?:{'|'.join(re.findall('[a-z]+', match[2]))})\\b/"

grammar = re.sub(r'(?m)^([A-Z]+): ("[a-z].*)', words, Path(sys.argv[1]).read_text())
grammar = re.sub("%declare.*", "", grammar) + r"""
NAME: /[^\W\d][\w.]*/
INT: /\d+/
STRING: /"[^"]*"/
SEAT.2: /p\d+\b/
PROSE: />.*/
prose: PROSE
%ignore /[ \t]+|#.*/
"""
starts = "declaration property effect roll_case condition script face_target prose".split()
began = time.process_time()
parser = lark.Lark(grammar, parser="lalr", start=starts, propagate_positions=True)
print(time.process_time() - began)
BLOCKS = {"paragraph": "effect", "effect": "effect", "scenario": "script", "goal": "condition"}
for file in Path(sys.argv[2]).rglob("*.abd"):
    above = [(-1, "declaration")]
    for line in file.read_text().splitlines():
        indent, rest = len(line) - len(line.lstrip()), line.strip()
        while rest and rest[0] != "#":
            while above[-1][0] >= indent:
                above.pop()
            start = "prose" if rest[0] == ">" else above[-1][1]
            head = rest if start == "prose" else re.match(r'(?:"[^"]*"|[^:])*:?', rest)[0]
            try:
                parser.parse(head, start=start)
            except lark.UnexpectedInput:
                print(head)  # lark cannot take a keyword for an id
            word = re.match(r"\w*", head)[0]
            inner = "face_target" if start == "property" and word.isdigit() else "effect"
            inner = BLOCKS.get(word, "property") if start == "declaration" else inner
            above.append((indent, "roll_case" if word == "roll" else inner))
            indent, rest = indent + 0.5, rest[len(head):].strip()
'''


def measured(scratch, *arguments):
    """CPU seconds, peak MiB and output of one process."""
    environment = os.environ | {"PYTHONPYCACHEPREFIX": str(scratch / "bytecode")}
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    with tempfile.TemporaryFile("w+") as out:
        process = subprocess.Popen([sys.executable, *arguments], stdout=out, env=environment)
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
        out.seek(0)
        lines = out.read(10_000).splitlines()
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss / 1024, lines


def validation(scratch, path):
    return measured(scratch, "-m", "abdsl_cli", "validate", str(path))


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


def cold_start(scratch):
    base = ROOT / "content" / "base"
    peer = ("-c", BARE_LARK, str(ROOT / "abdsl/syntax/grammar.lark"), str(base))
    runs = [(validation(scratch, base), measured(scratch, *peer)) for _ in range(RUNS + 1)][1:]
    (ours, _, said), (theirs, _, (tables, *stuck)) = (min(each) for each in zip(*runs, strict=True))
    lines = sum(file.read_text().count("\n") for file in base.rglob("*.abd"))
    print(f"{said[-1]}, {lines:,} lines; best of {RUNS}")
    print(f"  abdsl validate base         {ours:5.2f} s")
    print(f"  bare lark                   {theirs:5.2f} s   ratio {ours / theirs:.2f} (aim: 2.5)")
    theirs -= float(tables)
    print(f"  the same, less its analysis {theirs:5.2f} s   ratio {ours / theirs:.2f}")
    print(f"  (lark gave up on {len(stuck)} lines)")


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
        print(f"  {what}: {many / few:.1f} times as much (aim: 13); {net:.1f} less the fixed cost")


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
        for part in [at_the_limits] if "--limits" in sys.argv else [cold_start, growth]:
            part(Path(folder))
