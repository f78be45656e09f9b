"""`balance --html`, in a real browser."""

import shutil

import pytest
from playwright.sync_api import sync_playwright

from support import run_cli, write

TITLE = "<img src=x onerror=alert(1)> $x^$ & 金の家"
PACK = {
    "pack.yaml": "name: tiny\ntitle: A <b>bold</b> pack\nrequires: []\nrules: {rounds: 2}\n",
    "cards.abd": f"""
        starting house home "Home":
          beds 1
        starting villager builder "Builder":
          skills hammer
        rule bank "Bank":
          points 1 per coin
        house gold "{TITLE}":
          cost 2
          points 9
          reminder "<script>alert(2)</script>"
        house hut "Hut":
          cost 6
          points 7
        outpost pit "Pit":
          cost 1
        """,
}


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder = write(tmp_path_factory.mktemp("pack"), PACK)
    file = folder / "out" / "balance.html"
    options = ("--games", 20, "--jobs", 1, "--format", "json", "--html", file)
    first = run_cli("balance", folder, *options), file.read_bytes()
    return file, *first, run_cli("balance", folder, *options)


def test_the_same_study_gives_the_same_page(report):
    file, run, page, again = report
    assert (run.status, again.out, file.read_bytes()) == (0, run.out, page)


@pytest.mark.skipif(not shutil.which("chromium"), reason="needs Chromium")
def test_the_page_stands_alone_draws_its_charts_and_keeps_text_as_text(report):
    file, run, *_ = report
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page, fetched, faults = browser.new_page(viewport={"width": 390, "height": 800}), [], []
        page.on("request", lambda request: fetched.append(request.url))
        page.on("pageerror", faults.append)
        page.goto(file.as_uri())
        assert (fetched, faults) == ([file.as_uri()], [])
        assert page.locator("img, script, h1 b").count() == 0
        assert page.inner_text("h1") == "Balance of A <b>bold</b> pack"
        assert "games between bots" in page.inner_text(".method")
        assert page.evaluate("document.documentElement.scrollWidth") <= 390

        assert page.locator("h2").first.inner_text() == "To do"
        gold = run.json["cards"][0]
        assert page.locator(".todo b").first.inner_text() in {x["text"] for x in run.json["todo"]}

        row = page.locator(".card", has_text=TITLE)
        assert row.locator(".cost").inner_text() == f"2 → {gold['suggested_cost']} coins"
        assert "only partly measured" in row.inner_text()
        name, cost = (part.bounding_box() for part in row.locator(".head > *").all())
        assert name["y"] == cost["y"]
        strong, weak = (page.locator(f".strip.{x} path").bounding_box() for x in ("strong", "weak"))
        assert 0 < weak["x"] < strong["x"] < 390 - strong["width"]
