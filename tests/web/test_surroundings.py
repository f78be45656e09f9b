"""The page inside the studio's frame, in another language, and where things go wrong."""

import json
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer

from browser import needs_chromium
from table.seats import HAMLET
from web.packs import exported
from web.sitting import PHONE, TO_START, Tester

pytestmark = needs_chromium

FRAMING = """<link rel="icon" href="data:,">
<script>records = []; onmessage = ({ data }) => records.push(data.record)</script>
<iframe src="play.html#with=fair.mill" width="1100" height="700"></iframe>"""
NO_STORAGE = """for (const name of ["localStorage", "sessionStorage"])
    Object.defineProperty(window, name, { get() { throw new DOMException("denied"); } })"""


def test_a_trial_begins_at_once_tells_its_parent_and_stores_nothing(browser, fair_page):
    fair_page.with_name("studio.html").write_text(FRAMING)
    handler = partial(SimpleHTTPRequestHandler, directory=fair_page.parent)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, daemon=True).start()
        try:
            tester = Tester(browser, f"http://127.0.0.1:{server.server_port}/studio.html").open()
            table = tester.page.frame_locator("iframe")
            table.locator("[data-ref^='row/houses/fair.mill']").first.click(timeout=TO_START)
            table.locator("dialog [data-verb=build]").click()
            tester.page.wait_for_function("records.length >= 3")
        finally:
            server.shutdown()
    record = json.loads(tester.page.evaluate("records.at(-1)"))
    assert record["seats"] == ["human", "greedy"] and record["moves"][0].startswith("p1 build mill")
    assert tester.page.evaluate("localStorage.length + sessionStorage.length") == 0
    assert tester.problems == []


def test_in_portuguese_a_browser_that_stores_nothing_says_so_and_plays(browser, tmp_path):
    page = exported(HAMLET, tmp_path / "play.html", "--lang", "pt_BR")
    tester = Tester(browser, page.as_uri(), PHONE)
    tester.context.add_init_script(NO_STORAGE)
    tester.open().begin().do("[data-verb=labor]", "#prompt .card", ".confirm")
    assert "Rodada 1 de 2" in tester.text("#round") and "seu turno" in tester.text("#prompt")
    assert "não está guardando" in tester.text("#table .alarm")
    assert tester.saved(tmp_path)[1]["moves"][0] == "p1 labor builder" and tester.problems == []


def test_a_file_that_was_cut_short_says_so(browser, fair_page, tmp_path):
    (tmp_path / "half.html").write_bytes(fair_page.read_bytes()[:2_000_000])
    tester = Tester(browser, (tmp_path / "half.html").as_uri()).open()
    assert "not whole" in tester.page.inner_text("#loading .alarm")
    assert "You lead a small village" in tester.text("#introduction")
