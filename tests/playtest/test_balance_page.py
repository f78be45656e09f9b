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

        row = page.locator("tr", has_text=TITLE)
        gold = run.json["cards"][0]
        assert row.locator("td").all_inner_texts()[:2] == ["strong", f"{gold['effect']:+.1f}"]
        assert "only partly measured" in row.inner_text()

        charts = page.locator("figure svg")
        assert charts.count() == 3  # costs, houses and outposts
        assert "Hut" in charts.nth(1).locator("text").all_text_contents()
        marks = [charts.nth(1).locator(f"path[fill*='{c}']") for c in ("b3361d", "1f5fa8")]
        strong, weak = (mark.bounding_box() for mark in marks)
        assert strong["x"] > weak["x"] and strong["y"] < weak["y"]
        ids = page.eval_on_selector_all("[id]", "all => all.map(each => each.id)")
        assert len(ids) == len(set(ids))
