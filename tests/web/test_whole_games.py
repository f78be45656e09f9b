"""Whole games by touch and by mouse in a real Chromium, whose records replay natively."""

from browser import needs_chromium
from web.packs import exported
from web.sitting import PHONE, Tester

from support import run_cli

pytestmark = needs_chromium

FITS = """() => [document.documentElement, board, dock].every(
    (each) => each.scrollWidth <= each.clientWidth)"""


def assert_replays(tester, path):
    replayed = run_cli("replay", path, "--format", "json").json
    shown = sorted(map(int, tester.text(".score h3 b").split()))
    assert replayed["finished"] and sorted(p["total"] for p in replayed["players"]) == shown
    return replayed


def test_base_on_a_phone_with_a_note_and_a_rating_that_the_report_reads(browser, tmp_path):
    page = exported("base", tmp_path / "play.html")
    assert page.stat().st_size <= 15_000_000
    tester = Tester(browser, page.as_uri(), PHONE).open().begin(names=["Ana"])
    tester.do(".village.own .above .card", "dialog .link")
    tester.page.fill("dialog textarea", "Cosy.")
    tester.tap("dialog .primary")
    tester.page.wait_for_selector("dialog", state="detached")
    for _ in tester.playing(seed=1):
        assert tester.page.evaluate(FITS)
    tester.tap(tester.page.get_by_label("4 of 5"))
    tester.page.wait_for_selector(".toast")

    path, _ = tester.saved(tmp_path)
    assert assert_replays(tester, path)["rounds"] == 7
    report = run_cli("report", path, "--format", "json").json
    (note,), (game,) = report["notes"], report["games"]
    assert (note["text"], note["title"], note["player"]) == ("Cosy.", "First Hearth", "Ana")
    assert game["ratings"] and game["seconds"] > 0 and not report["skipped"]
    assert "next chapter" not in tester.text("dialog") and tester.problems == []


def test_six_seats_with_secrets_on_a_desktop_and_then_the_next_chapter(
    browser, fair_page, tmp_path
):
    seats = ["human", "greedy", "random", "human", "random", "random"]
    tester = Tester(browser, fair_page.as_uri()).open().begin(*seats)
    tester.use("Retire")
    tester.use("Plot")
    curtains = sum(tester.has("#curtain") for _ in tester.playing(seed=2))
    path, record = tester.saved(tmp_path)
    assert curtains >= 2 and (record["seats"], record["seed"]) == (seats, 1)
    assert_replays(tester, path)

    tester.tap("dialog .leave")
    tester.page.set_input_files("input[type=file]", path)
    tester.page.wait_for_selector("dialog.end")
    tester.tap("dialog .next-chapter")
    tester.page.wait_for_selector(".welcome")
    tester.do(".welcome .next")
    assert "Chapter 2" in tester.text("#round") and "veteran" in tester.text("#p1")
    path, _ = tester.saved(tmp_path)
    assert run_cli("replay", path, "--format", "json").json["chapter"] == 2
    assert tester.problems == []
