"""Time from a keystroke in the studio to the new card on the screen, in a copy of the base pack.

The peer, in the same run, is what a designer could do without the studio: export that one card.

    python tests/benchmarks/keystrokes.py
"""

import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

sys.path.insert(0, str(Path(__file__).parents[1]))

from browser import chromium
from studio.running import Running

from support import ROOT

KEYSTROKES = 30
PEER_RUNS = 5
FILE, CARD = "homes.abd", "goat_loft"

WATCH = """() => {
  const face = document.querySelector(".live-card img");
  let pressed = 0;
  addEventListener("keydown", () => { pressed = performance.now(); }, true);
  window.shown = new Promise((done) => { face.onload = () => done(performance.now() - pressed); });
}"""


def keystrokes(page):
    page.get_by_role("button", name=FILE).click()
    page.locator(".cm-line", has_text="Warm all winter").click()
    page.keyboard.press("End")
    for number in range(KEYSTROKES):
        page.wait_for_timeout(2000)  # for the scenarios that the last keystroke set off
        page.evaluate(WATCH)
        page.keyboard.press(str(number % 10))
        yield page.evaluate("window.shown")


def exports(folder):
    command = [sys.executable, "-m", "abdsl_cli", "export", "png", "base", "-o", "png"]
    for _ in range(PEER_RUNS):
        start = time.perf_counter()
        subprocess.run([*command, "--only", CARD], cwd=folder, check=True, capture_output=True)
        yield (time.perf_counter() - start) * 1000


def show(name, milliseconds):
    times = sorted(milliseconds)
    slow = times[int(0.9 * (len(times) - 1))]
    print(f"{name:32} median {statistics.median(times):5.0f} ms (90%: {slow:5.0f})")


def main():
    with tempfile.TemporaryDirectory() as scratch, chromium() as browser:
        shutil.copytree(ROOT / "content" / "base", Path(scratch, "base"))
        studio = Running(Path(scratch), "base")
        try:
            page = browser.new_page(viewport={"width": 1280, "height": 720})
            page.goto(studio.address)
            show("studio: keystroke to card", keystrokes(page))
        finally:
            studio.stop()
        show("peer: `abdsl export png --only`", exports(scratch))


if __name__ == "__main__":
    main()
