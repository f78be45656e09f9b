"""Whole jobs in the studio, in a real browser."""

import base64
import re
import shutil
import signal
import zipfile

import pytest
from browser import chromium, needs_chromium
from export.paper import picture
from playwright.sync_api import expect
from studio.running import Running, until

from abdsl.authoring.new_pack import create_pack
from support import ROOT, report_of, run_cli, write

pytestmark = needs_chromium

LAPTOP = {"width": 1280, "height": 720}
PATIENCE = 120_000
ODD = "<img src=x onerror=alert(1)>"


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=PATIENCE)
    with chromium() as launched:
        yield launched
    expect.set_options(timeout=5000)


@pytest.fixture(scope="module")
def studio(tmp_path_factory):
    folder = tmp_path_factory.mktemp("studio")
    create_pack(folder / "marsh")
    running = Running(folder, "marsh")
    yield running
    running.stop()


@pytest.fixture
def pack(studio):
    """The starter pack, anew for each test."""
    shutil.rmtree(studio.folder / "marsh")
    create_pack(studio.folder / "marsh")
    return studio.folder / "marsh"


@pytest.fixture
def visit(browser):
    """Opens a tab. An error in its scripts, or an alert, fails the test."""
    context, faults = browser.new_context(viewport=LAPTOP), []
    context.set_default_timeout(PATIENCE)

    def visit(studio):
        tab = context.new_page()
        tab.on("pageerror", lambda error: faults.append(error))
        tab.on("dialog", lambda dialog: faults.append(dialog.message) or dialog.dismiss())
        tab.goto(studio.address)
        return tab

    yield visit
    context.close()
    assert faults == []


@pytest.fixture
def page(visit, studio, pack):
    page = visit(studio)
    expect(page.get_by_alt_text("Candle Shop, as it will print")).to_be_visible()
    return page


def press(page, name):
    page.get_by_role("button", name=name, exact=True).click()


def type_after(page, words, text):
    page.locator(".cm-line", has_text=words).last.click()
    page.keyboard.press("End")
    page.keyboard.type(text)


def holds(path, words):
    return until(lambda: path.exists() and words in path.read_text("utf-8"))


def drop(target, name, content):
    script = """(target, [name, content]) => {
      const dataTransfer = new DataTransfer();
      const bytes = Uint8Array.from(atob(content), (c) => c.charCodeAt(0));
      dataTransfer.items.add(new File([bytes], name));
      target.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    }"""
    target.evaluate(script, [name, base64.b64encode(content).decode()])


def test_from_a_dropped_sheet_to_a_printed_kit(visit, tmp_path):
    studio = Running(tmp_path)
    try:
        page = visit(studio)
        sheet = f"Name,Cost,Effect\nMill,4,Sing a song.\n{ODD},12,\nBarn,2,\n".encode()
        drop(page.locator(".panel"), "my cards.csv", sheet)
        expect(page.get_by_role("dialog")).to_contain_text("kept as a reminder")
        press(page, "Make these changes")
        mill = page.get_by_alt_text("Mill", exact=True)
        drop(mill, "IMG 1.PNG", picture("red"))
        holds(source := tmp_path / "my_cards" / "cards.abd", 'art "art/mill.png"')

        before = source.read_text()
        press(page, "Show as a table")
        press(page, "cost")
        expect(page.locator("tbody td:first-child")).to_have_text(["Barn", "Mill", ODD])
        page.get_by_label("cost of Mill").fill("6")
        page.keyboard.press("Enter")
        holds(source, "cost 6")
        assert source.read_text() == before.replace("cost 4", "cost 6")

        press(page, "Share")
        with page.expect_download() as download:
            press(page, "Download the kit")
        assert {"cards.pdf", "rules.pdf"} <= set(zipfile.ZipFile(download.value.path()).namelist())
    finally:
        studio.stop()


def test_the_tutorial_from_nothing_to_a_played_card_and_a_game_to_send(visit, tmp_path):
    tutorial = (ROOT / "docs" / "guide" / "tutorial.md").read_text("utf-8")
    typed = "".join(re.findall(r"^```\w+\n(.*?)^```$", tutorial, re.M | re.S))
    studio = Running(tmp_path, "my_pack")
    try:
        page = visit(studio)
        press(page, "Start with an example card")
        press(page, "New file")
        page.keyboard.type("mill\n")
        expect(page.get_by_role("heading", name="mill.abd")).to_be_visible()
        page.locator(".cm-content").click()
        page.keyboard.insert_text(typed)
        press(page, "Change to “coins”")
        expect(page.get_by_label("Problems")).to_contain_text("No faults")

        press(page, "Play with this card")
        table = page.frame_locator("iframe")
        expect(table.get_by_role("button", name="Weir Mill").first).to_be_visible()
        table.get_by_role("button", name=re.compile("^Pass")).click()
        table.get_by_role("dialog").get_by_role("button", name=re.compile("^Pass")).click()
        expect(table.get_by_text("Round 2 of").first).to_be_visible()
        press(page, "Save these moves as a scenario")
        page.keyboard.type("A lazy day\n")
        holds(tmp_path / "my_pack" / "scenarios.abd", "p1 pass")
        expect(page.get_by_label("Problems")).to_contain_text("3 scenarios pass")

        press(page, "Share")
        with page.expect_download() as download:
            press(page, "Download the web game")
        assert download.value.suggested_filename == "My Pack.html"
    finally:
        studio.stop()
    for line in re.findall(r"\| `([^`]*)` \|$", tutorial.partition("| to have |")[2], re.M):
        assert report_of(typed.rpartition("  when")[0] + f"  {line}\n").diagnostics == ()


def test_writing_a_card_with_the_editors_help(page, pack):
    card = page.get_by_alt_text("Candle Shop, as it will print")
    first = card.get_attribute("src")
    type_after(page, "beds 1", "\nincome 2")
    holds(pack / "cards.abd", "  beds 1\n  income 2\n")
    expect(card).not_to_have_attribute("src", first)

    page.keyboard.type("\nwhen built: gain 1 mushroms")
    expect(page.get_by_label("Problems")).to_contain_text("no item named mushroms")
    expect(page.get_by_text("the last version that had no slip")).to_be_visible()
    expect(card).to_be_visible()
    press(page, "Change to “mushroom”")
    expect(page.get_by_label("Problems")).to_contain_text("No faults · 2 scenarios pass")

    page.keyboard.press("End")
    page.keyboard.type(",   1 amet")
    page.get_by_role("option", name="amethyst").first.click()
    press(page, "Tidy")
    holds(pack / "cards.abd", "gain 1 mushroom, 1 amethyst\n")

    type_after(page, "cost 7", "0")
    expect(page.get_by_label("Problems")).to_contain_text("1 scenario fails")
    expect(page.locator(".cm-lintRange-error")).to_contain_text("p1 build candle_shop")


def test_a_rename_reaches_every_file_and_a_hover_is_only_text(page, pack):
    source = (pack / "cards.abd").read_text().replace("Candle Shop", f"{ODD} [a](javascript:1)")
    write(pack, {"cards.abd": source})
    expect(page.locator(".cm-content")).to_contain_text(ODD)
    name = page.locator(".cm-line", has_text="house candle_shop").get_by_text("candle_shop")
    name.click()
    page.keyboard.press("F2")
    page.get_by_label("The new id").fill("lamp_shop")
    page.keyboard.press("Enter")
    holds(pack / "story.abd", "gain lamp_shop")
    holds(pack / "cards.abd", "house lamp_shop")
    page.locator(".cm-line", has_text="house lamp_shop").get_by_text("lamp_shop").hover()
    expect(page.locator(".cm-tooltip-hover")).to_contain_text(ODD)
    assert page.locator(".cm-tooltip-hover :is(img, a)").count() == 0


def test_a_recipe_is_found_added_deleted_and_brought_back(page, pack):
    press(page, "Begin from a recipe")
    page.keyboard.type("someone who heals")
    expect(page.get_by_role("dialog").get_by_role("heading", level=3)).to_have_text("A healer")
    press(page, "Add it to my pack")
    expect(page.get_by_label("Problems")).to_contain_text("3 scenarios pass")
    source = (pack / "a_healer.abd").read_text()
    press(page, "Delete file")
    until(lambda: not (pack / "a_healer.abd").exists())
    page.reload()
    press(page, "Bin (1)")
    press(page, "Bring back")
    holds(pack / "a_healer.abd", source)


def test_a_story_is_mapped_and_read_again_after_an_edit(page, pack):
    press(page, "Stories")
    expect(page.locator(".way", has_text="Lure it across")).to_contain_text("explore 3: ")
    page.locator(".stories").get_by_role("button", name="Pay the fare").click()
    story = page.locator(".stories .story")
    expect(story).to_contain_text("The bell rings once.")
    source = (pack / "story.abd").read_text().replace("rings once", "rings twice")
    write(pack, {"story.abd": source.replace("  choice", '  choice "Wait": fail\n  choice', 1)})
    expect(story).to_contain_text("The bell rings twice.")


def test_typing_survives_a_killed_server_and_a_closed_tab(page, visit, studio, pack):
    address = studio.address
    studio.stop(signal.SIGKILL)
    expect(page.get_by_role("alert")).to_contain_text("The studio has stopped")
    type_after(page, "beds 1", "  # first")
    studio.start()
    assert studio.address == address
    holds(pack / "cards.abd", "beds 1  # first")
    expect(page.get_by_role("alert")).to_be_empty()

    page.route("**/api/save", lambda route: route.abort())
    page.keyboard.type(" and second")
    page.close()
    assert "second" not in (pack / "cards.abd").read_text()
    visit(studio)
    holds(pack / "cards.abd", "beds 1  # first and second")


def test_a_second_tab_is_followed_and_a_clash_loses_nothing(page, visit, studio, pack):
    other = visit(studio)
    type_after(other, "beds 1", "  # theirs")
    expect(page.locator(".cm-content")).to_contain_text("# theirs")

    page.route("**/api/save", lambda route: route.abort())
    type_after(page, "cost 7", "  # mine")
    type_after(other, "beds 1", " again")
    holds(pack / "cards.abd", "theirs again")
    page.unroute("**/api/save")
    press(page, "Compare them")
    assert "# mine" not in (pack / "cards.abd").read_text()
    press(page, "Keep mine")
    holds(pack / "cards.abd", "# mine")
    (kept,) = pack.glob(".abdsl-bin/*.abd")
    assert "theirs again" in kept.read_text()

    (pack / "cards.abd").unlink()
    press(page, "Bring it back")
    holds(pack / "cards.abd", "# mine")


def test_balance_is_stopped_and_run_and_its_cost_applied(page, pack):
    write(pack, {"story.abd": "", "cards.abd": 'house gold "Gold":\n  cost 1  # ha\n  points 7\n'})
    write(pack, {"pack.yaml": "name: marsh\nrules:\n  rounds: 3\n"})
    press(page, "Balance")
    press(page, "Measure the balance")
    press(page, "Stop")
    expect(page.get_by_text("Stopped.")).to_be_visible()
    press(page, "Measure the balance")
    press(page, "Apply the cost of Gold")
    until(lambda: "cost 1 " not in (pack / "cards.abd").read_text())
    assert "  # ha\n  points 7\n" in (pack / "cards.abd").read_text()
    expect(page.frame_locator("iframe").locator("body")).to_contain_text("Gold")


def test_playtests_are_read(page, pack, tmp_path):
    run_cli("play", pack, "--seats", "random,random", "--record", tmp_path / "game.json")
    press(page, "Playtests")
    drop(page.locator(".page:visible"), "game.json", (tmp_path / "game.json").read_bytes())
    expect(page.frame_locator("iframe").locator("body")).to_contain_text("1 game")
