"""CPU time and peak memory of `abdsl export cards`, beside protograf.

    python -m venv /tmp/peer && /tmp/peer/bin/pip install protograf==0.5.2
    python tests/benchmarks/sheets.py /tmp/peer/bin/python

Each run is a whole process, from start to PDF, and no two cards are alike. abdsl also checks the
pack, words each card, and draws its scene and icons. protograf is handed the finished words, and
draws only three plain shapes behind them.
"""

import argparse
import json
import os
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

from pypdf import PdfReader

KINDS = ("house", "house", "outpost", "key house")

CARD = """\
{kind} card_{number} "Building {number}":
  > It has stood for {number} winters, and means to see more.
  cost {cost}
  beds {beds}
  when you labor once per round: gain {coins} coins
"""

PEER = """\
import json
from protograf import *
rows = json.load(open("cards.json"))
Create(filename="theirs.pdf", paper="A4", margin=0.5)
Data(data_list=[["Title", "Cost", "Text", "Flavour"], *rows])
Deck(cards=len(rows), width=6.35, height=8.89, grid_marks=True)
Card("*", rectangle(x=0, y=0, width=6.35, height=8.89, fill="#b4583a"))
Card("*", rectangle(x=0.4, y=5.2, width=5.55, height=3, fill="#fbf3df"))
Card("*", circle(cx=0.85, cy=0.85, radius=0.55, fill="gold"))
Card("*", text(text=T("{{Cost}}"), x=0.85, y=1.05, font_size=18))
Card("*", text(text=T("{{Title}}"), x=3.17, y=5, font_size=12))
Card("*", text(text=T("{{Text}}"), x=0.6, y=5.4, width=5.15, height=1.6, wrap=True, font_size=9))
Card("*", text(text=T("{{Flavour}}"), x=0.6, y=7.1, width=5.15, height=1, wrap=True, font_size=8))
Save()
"""


def prepare(folder, count):
    """The same cards for both programs."""
    cards = [
        {"kind": KINDS[n % 4], "number": n, "cost": n % 9 + 1, "beds": n % 3, "coins": n + 2}
        for n in range(count)
    ]
    rows = [
        [
            f"Building {card['number']}",
            card["cost"],
            f"Once per round, when you labor, gain {card['coins']} coins.",
            f"It has stood for {card['number']} winters, and means to see more.",
        ]
        for card in cards
    ]
    (folder / "cards.abd").write_text("".join(CARD.format(**card) for card in cards))
    (folder / "cards.json").write_text(json.dumps(rows))
    (folder / "peer.py").write_text(PEER)


def measure(command, folder, pdf, count):
    """CPU seconds and peak MB of one run, which must have printed every card."""
    # Both run from compiled bytecode, as they do once they are installed.
    cache = {"PYTHONDONTWRITEBYTECODE": "", "PYTHONPYCACHEPREFIX": str(folder / "bytecode")}
    with (folder / "log").open("w") as log:
        child = subprocess.Popen(
            command, cwd=folder, env=os.environ | cache, stdout=log, stderr=log
        )
        _, status, usage = os.wait4(child.pid, 0)
    if status != 0 or len(PdfReader(folder / pdf).pages) != -(-count // 9):
        sys.exit(f"{command[0]} failed:\n{(folder / 'log').read_text()}")
    return usage.ru_utime + usage.ru_stime, usage.ru_maxrss * 1024 / 1e6


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("peer", help="a Python that has protograf 0.5.2")
    parser.add_argument("--runs", type=int, default=3)
    parser.add_argument("--cards", type=int, default=500)
    options = parser.parse_args()
    ours = [sys.executable, "-m", "abdsl_cli", "export", "cards", "cards.abd", "-o", "ours.pdf"]
    programs = {"abdsl": (ours, "ours.pdf"), "protograf": ([options.peer, "peer.py"], "theirs.pdf")}
    with tempfile.TemporaryDirectory() as name:
        folder, count = Path(name), options.cards

        def turn(count):
            prepare(folder, count)
            return [measure(command, folder, pdf, count) for command, pdf in programs.values()]

        turn(9)
        # They take turns, so that a busy machine slows both alike.
        runs = list(zip(*(turn(count) for _ in range(options.runs)), strict=True))
        usual = [tuple(map(statistics.median, zip(*each, strict=True))) for each in runs]
        for program, (seconds, memory) in zip(programs, usual, strict=True):
            print(f"{program:9} {count:6,} cards {seconds:6.1f} CPU s {memory:5.0f} MB", flush=True)
        prepare(folder, 10 * count)
        seconds, memory = measure(ours, folder, "ours.pdf", 10 * count)
        print(f"{'abdsl':9} {10 * count:6,} cards {seconds:6.1f} CPU s {memory:5.0f} MB")
    print(f"abdsl takes {usual[0][0] / usual[1][0]:.2f} of protograf's time")
    growth = seconds / usual[0][0], memory / usual[0][1]
    print("10 times the cards take {:.1f} times the time and {:.1f} the memory".format(*growth))


if __name__ == "__main__":
    main()
