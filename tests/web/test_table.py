"""What a person can do at the page. The tests share one, because it takes seconds to start."""

import re

import pytest
from browser import needs_chromium
from web.packs import MARKUP
from web.sitting import TO_START, Tester

pytestmark = needs_chromium

READY, TILES = ".own .area.ready .card", "#prompt .card"


@pytest.fixture(scope="module")
def _tester(_browser, fair_page):
    tester = Tester(_browser, fair_page.as_uri()).open()
    yield tester
    tester.context.close()


@pytest.fixture
def tester(_tester):
    yield _tester
    _tester.page.evaluate("document.querySelectorAll('dialog').forEach((each) => each.close())")
    _tester.page.emulate_media(reduced_motion="reduce")
    if _tester.has("#bar"):
        _tester.tool("leave")
    assert _tester.problems == []


def moves(tester, folder):
    return tester.saved(folder)[1]["moves"]


def test_one_acts_by_touching_villagers_and_cards(tester, tmp_path):
    tester.begin("human")
    tester.do(f"{READY}[aria-label^=Scout]", "dialog [data-verb=labor]", ".confirm")
    tester.do("#market .card[data-key^=base].usable:not([data-ref*=villagers], [data-ref^=deck])")
    tester.do("dialog [data-verb=build]")
    assert [move.split()[1] for move in moves(tester, tmp_path)][:2] == ["labor", "build"]
    assert tester.page.locator(".own .above .card").count() == 2


def test_what_is_not_allowed_says_why(tester):
    tester.begin("human").do("[data-verb=harvest]")
    assert tester.text(".toast") == "Not allowed: needs goods on your buildings"
    tester.do("[data-ref^='row/outposts']")
    assert "needs an empty cave" in tester.text("dialog .option[aria-disabled=true]")
    tester.do("dialog .close", "[data-verb=explore]", TILES, ".confirm")
    assert tester.text(".toast") == "Pick 1 more"


def test_a_double_tap_does_one_thing(tester, tmp_path):
    tester.begin("human").do("[data-verb=labor]", TILES, ".confirm")
    tester.do("[data-verb=labor]", TILES, ".confirm")
    tester.page.dblclick(".tool.undo", delay=40)
    tester.wait()
    assert len(moves(tester, tmp_path)) == 1


def test_a_turn_by_keyboard_with_a_hint(tester, tmp_path):
    tester.begin("human", "random")
    for key in ("2", "Escape", "1", "3"):
        tester.page.keyboard.press(key)
        tester.wait()
    assert tester.page.get_attribute(f"{TILES}[aria-pressed=true]", "aria-label") == "Scout, Ready"
    tester.page.press(".confirm", "Enter")
    tester.wait()
    assert "You labored with Scout" in tester.page.text_content("#announcer")
    assert tester.page.evaluate("document.activeElement.textContent") == "Your turn"
    tester.page.keyboard.press("h")
    tester.do("#hint button")
    assert sum(move.startswith("p1") for move in moves(tester, tmp_path)) == 2


def test_every_control_and_picture_has_a_name(tester):
    tester.begin("human", "greedy").use("Plot")
    tree = tester.page.locator("body").aria_snapshot()
    assert not re.search(r"- (button|img|group|region|combobox|textbox)( \[.*\])?:?$", tree, re.M)
    assert re.search(r'button "(Hidden Hoard|Quiet Bribe), Secret', tree)


def test_dice_are_seen_to_roll_and_a_packs_words_stay_text(tester, tmp_path):
    assert tester.text("h1") == tester.page.title() == MARKUP
    assert MARKUP in tester.text("#introduction")
    tester.begin("human").use("Tour")
    tester.do(TILES, f"{TILES}:not(.picked)", ".confirm")
    assert MARKUP in tester.text(".told") and "3 coins" not in tester.text("#book")
    assert "Creep <i>across" in tester.text("#book .option")
    tester.page.emulate_media(reduced_motion="no-preference")
    tester.page.evaluate("""() => addEventListener("animationstart", ({ target }) => {
        if (target.matches(".tray .cube")) window.whileRolling ??= book.innerText; })""")
    tester.do("#book .option")
    assert not re.search("reached|enough|in all", tester.page.evaluate("whileRolling"))
    faces = tester.page.eval_on_selector_all(".tray .cube", "all => all.map(x => +x.dataset.face)")
    assert faces == tester.saved(tmp_path)[1]["dice"]["p1 test"]
    tester.do(".tool.note")
    assert tester.page.input_value("dialog select") == "fair.bridge"
    assert tester.page.locator("img[src=x], #book i").count() == 0


def test_a_secret_leaves_the_page_before_the_next_person_has_it(tester):
    tester.begin("human", "human", names=["Ana", "Bo"]).use("Plot")
    secret = tester.page.get_attribute(".own .card[aria-label*=Secret]", "data-key")
    title = {"fair.hoard": "Hidden Hoard", "fair.bribe": "Quiet Bribe"}[secret]
    tester.do("[data-verb=labor]", TILES, ".confirm", "#prompt .next")
    assert "Pass to Bo" in tester.text("#curtain")
    for step in ("#curtain .next", ".tool.note"):
        everything = tester.page.inner_html("#table") + tester.page.inner_html("#announcer")
        assert secret not in everything and title not in everything
        tester.do(step)
    assert tester.has("#p1 [aria-label='a secret card']")


def test_cards_are_picked_numbers_are_given_and_a_card_is_turned_over(tester, tmp_path):
    tester.begin("human").use("Scheme")
    tester.do(f"{TILES}[aria-label='Hidden Hoard']", "dialog .option")
    tester.use("Auction")
    tester.do(".repeats[aria-label=More]", ".repeats[aria-label=More]", ".counter .primary")
    tester.do("[data-verb=yes]")
    assert moves(tester, tmp_path)[1:4] == ["p1 pick hoard", "p1 use auction", "p1 pick 2"]
    tester.use("Shop")
    tester.do(*["#prompt .option:has-text('fish')"] * 2)
    assert tester.has(".own [aria-label='2 fish']")
    tester.use("Open a booth")
    tester.do("[data-key='fair.booth']", tester.page.get_by_text("See its other side"))
    assert tester.page.get_attribute(".large", "aria-label").startswith("Stall")


def test_the_rules_scores_log_and_licences_can_be_read(tester):
    tester.begin("human", "greedy")
    for tool, words in [
        ("rules", "Each villager sent earns 1 coin"),
        ("scores", "1 building ×1"),
        ("log", "Round 1"),
        ("licences", "MPL-2.0"),
    ]:
        tester.tool(tool)
        tester.page.wait_for_selector(f"dialog:has-text('{words}')")
        tester.do("dialog .close")


def test_a_file_that_is_no_record_is_refused(tester):
    tester.begin("human").tool("leave")
    file = {"name": "list.json", "mimeType": "application/json", "buffer": b"[1]"}
    tester.page.set_input_files("input[type=file]", file)
    assert "`list.json` is not a game record" in tester.page.inner_text("dialog")


def test_a_game_survives_a_reload_in_the_middle_of_a_story(tester, tmp_path):
    tester.begin("human", "greedy").use("Tour")
    tester.do(TILES, f"{TILES}:not(.picked)", ".confirm")
    before = tester.text("#book"), moves(tester, tmp_path)
    tester.page.reload(timeout=TO_START)
    tester.wait(TO_START)
    assert (tester.text("#book"), moves(tester, tmp_path)) == before
    tester.tool("leave")
    other = tester.context.new_page()
    other.goto(tester.address)
    assert "Round 1 of 2" in other.inner_text(".saved .game >> nth=0")
    other.close()
