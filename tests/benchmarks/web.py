"""The browser table's size and speed, beside bare Pyodide and beside the same game in Python.

    python tests/benchmarks/web.py [PACK] [--runs 3]

Each run has a new Chromium. On a busy machine the clock misleads, so CPU seconds are given too: of
the whole browser, and of its busiest thread, which is the one that runs Python.
"""

import argparse
import json
import resource
import statistics
import subprocess
import sys
import tempfile
import threading
import time
from collections import Counter
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import psutil

sys.path.insert(0, str(Path(__file__).parents[1]))

from browser import chromium

import abdsl
from abdsl.downloads.lock import locked
from abdsl.downloads.runtime import cache_folder
from abdsl.table.frames import Screen
from abdsl.table.session import Session
from abdsl.table.starting import new_game

PATIENCE = 300_000
WATCHING = """
turns = []; stalls = [0];
const post = Worker.prototype.postMessage;
Worker.prototype.postMessage = function (message) {
  const start = performance.now();
  if (message.request === '["bots"]')
    this.addEventListener("message", () => turns.push(performance.now() - start), { once: true });
  post.call(this, message);
};
new PerformanceObserver((list) => {
  if (turns.length) stalls.push(...list.getEntries().map((task) => task.duration));
}).observe({ type: "longtask" });
"""
BARE = "async () => { await (await import('./pyodide.mjs')).loadPyodide(); }"


def clocks():
    """The time, and the CPU seconds of each of the browser's threads."""
    browser = [p for p in psutil.Process().children(recursive=True) if "chrom" in p.name()]
    threads = (thread for process in browser for thread in process.threads())
    return time.perf_counter(), Counter({x.id: x.user_time + x.system_time for x in threads})


def since(start):
    seconds, threads = (now - then for now, then in zip(clocks(), start, strict=True))
    return seconds, threads.total(), max(threads.values())


def new_page(browser):
    page = browser.new_page(reduced_motion="reduce")
    page.set_default_timeout(PATIENCE)
    time.sleep(1)  # the browser's own start is not the page's
    return page


def table(file):
    """Seconds until the first move is made, and then the milliseconds of a game's greedy turns."""
    with chromium() as browser:
        page = new_page(browser)
        page.add_init_script(WATCHING)
        start = clocks()
        page.goto(f"{file.as_uri()}#new")
        page.locator("[data-verb=pass]").dispatch_event("click")
        page.locator("dialog .option").dispatch_event("click")
        page.wait_for_selector("#log .move", state="attached")
        first_move = since(start)
        painted = page.evaluate("performance.getEntriesByType('paint').at(-1).startTime") / 1000
        page.locator(".tool.menu").dispatch_event("click")
        page.locator("dialog .leave").dispatch_event("click")
        page.locator(".seat select").first.select_option("greedy")
        page.locator("#setup .primary").dispatch_event("click")
        page.wait_for_selector("dialog.end")
        return [painted, *first_move], page.evaluate("turns"), page.evaluate("Math.max(...stalls)")


class Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


def bare_pyodide():
    handler = partial(Quiet, directory=cache_folder() / locked("python")[0].folder)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server, chromium() as browser:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        page = new_page(browser)
        start = clocks()
        page.goto(f"http://127.0.0.1:{server.server_port}/")
        page.evaluate(BARE)
        spent = since(start)
        server.shutdown()
    return spent


def native_turns(pack):
    screen = Screen(Session(new_game(abdsl.load(pack), ["greedy", "greedy"])))
    while screen.session.waits_for_bot:
        start = time.process_time()
        screen.bot_turn()
        json.dumps([screen.frame(), screen.session.record()])
        yield (time.process_time() - start) * 1000


def export(pack, file):
    before = sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2])
    call = [sys.executable, "-m", "abdsl_cli", "export", "web", pack, "-o", file]
    subprocess.run(call, check=True, capture_output=True)
    return sum(resource.getrusage(resource.RUSAGE_CHILDREN)[:2]) - before


def medians(rows):
    return map(statistics.median, zip(*rows, strict=True))


def spread(turns):
    middle, slow = statistics.median(turns), statistics.quantiles(turns, n=20)[-1]
    return f"median {middle:.0f} ms, 95% within {slow:.0f}, most {max(turns):.0f}, of {len(turns)}"


def main():
    parser = argparse.ArgumentParser()
    parser.add_argument("pack", nargs="?", default="base")
    parser.add_argument("--runs", type=int, default=3)
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "play.html")
        export(options.pack, file)
        print(f"a second export: {export(options.pack, file):.1f} CPU s")
        print(f"size: {file.stat().st_size / 1e6:.1f} MB")
        runs = [(*table(file), bare_pyodide()) for _ in range(options.runs)]
    starts, turns, stalls, bare = zip(*runs, strict=True)
    spent = "{:.1f} s; {:.1f} CPU s, {:.1f} in the busiest thread"
    print(f"first paint: {{:.1f}} s\nfirst move: {spent}".format(*medians(starts)))
    print(f"bare Pyodide starts in {spent}".format(*medians(bare)))
    print("a greedy turn in the page:", spread([each for run in turns for each in run]))
    print("a greedy turn in Python:", spread(list(native_turns(options.pack))))
    print(f"longest task of the page while bots play: {max(stalls):.0f} ms")


if __name__ == "__main__":
    main()
