"""The reader, in a real browser of a phone's size."""

import os
import shutil

import pytest
from export.marsh import ODD, export, marsh
from playwright.sync_api import expect, sync_playwright

from abdsl.checks.validation import load
from abdsl.export.stories.numbering import paragraph_numbers

CHROMIUM = next(
    filter(None, map(shutil.which, ("chromium", "chromium-browser", "google-chrome"))), None
)
PHONE = {"width": 390, "height": 760}
SMALL_PHONE = {"width": 320, "height": 640}

MORE = """
paragraph twice:
  choice "First":
    choice "Second":
      gain 9 coins
      succeed

paragraph guard:
  if not remembers toad_song:
    > A stranger.
  else:
    > An old friend.
  succeed

house hall "Hall":
  cost 1
  when built: goto stalls

paragraph stalls:
  pick an outpost:
    > It creaks.
  for each villager:
    choice "Stay": gain 1 coin
    choice "Leave": goto guard
  next round: goto twice
  may send 2 or more villagers:
    explore 1: gain 5 coins
  choice "Triumph": win the game
  choice "Bow": nothing
  > The crowd goes home.

paragraph door:
  > בסוף המעבר יש דלת קטנה.
  choice "פתחו אותה!":
    explore 3: gain 2 coins
"""

pytestmark = pytest.mark.skipif(
    not CHROMIUM and not os.environ.get("CI"), reason="needs Chromium on the PATH"
)


@pytest.fixture(scope="module")
def pack(tmp_path_factory):
    wide = f'paragraph wide:\n  > {"W" * 80}\n  choice "{"M" * 80}": succeed\n'
    return marsh(tmp_path_factory.mktemp("reader"), wide=wide, more=MORE)


@pytest.fixture(scope="module")
def reader(pack):
    return export("reader", pack, pack.parent / "base", to=pack.parent / "reader.html")


@pytest.fixture(scope="module")
def number(pack, reader):
    return paragraph_numbers(load([pack]), keep=False)


@pytest.fixture(scope="module")
def phone():
    assert CHROMIUM, "CI must have Chromium on the PATH"
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=CHROMIUM)
        yield browser.new_context(
            viewport=PHONE, is_mobile=True, has_touch=True, offline=True
        ).new_page()
        browser.close()


@pytest.fixture
def page(phone, reader):
    """The reader's first screen. Any error, and any request for another file, fails the test."""
    faults = []
    listeners = {
        "pageerror": lambda error: faults.append(error),
        "console": lambda message: faults.append(message.text),
        "request": lambda r: r.url.startswith("file:") or faults.append(r.url),
    }
    for event, listener in listeners.items():
        phone.on(event, listener)
    phone.set_viewport_size(PHONE)
    phone.goto("about:blank")
    phone.goto(reader.as_uri())
    yield phone
    for event, listener in listeners.items():
        phone.remove_listener(event, listener)
    assert faults == []


def press(page, name):
    """By the keyboard, which need not wait for a new screen to take taps."""
    page.get_by_role("button", name=name).first.press("Enter")


def tap(page, name):
    page.get_by_role("button", name=name).first.tap()


def tap_twice(page, name):
    page.get_by_role("button", name=name).first.tap(trial=True)
    box = page.get_by_role("button", name=name).first.bounding_box()
    for _ in range(2):
        page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)


def address(page):
    return page.evaluate("location.hash")


def look_up(page, typed):
    page.get_by_label("Paragraph number").fill(typed)
    press(page, "Read")


def roll(page, lanterns):
    page.get_by_label("How many lanterns").fill(str(lanterns))
    press(page, "Show what happens")


def shows(page, *pieces, without=()):
    for piece in pieces:
        expect(page.locator("main")).to_contain_text(piece)
    # Not merely out of sight: what is kept back is not in the page at all.
    everything = page.locator("main").text_content()
    assert [piece for piece in without if piece in everything] == []


@pytest.mark.parametrize(
    ("lanterns", "outcome"),
    [
        (0, ["1 reputation", "Failure"]),
        (2, ["1 reputation", "Failure"]),
        (3, ["1 wisp", "7 coins", "Success"]),
        (4, ["1 wisp", "7 coins", "Success"]),
        (9, ["1 wisp", "The nest is lined", "2 ropes", "Success"]),
    ],
)
def test_a_reward_is_hidden_until_the_roll_and_then_only_the_one_earned_shows(
    page, number, lanterns, outcome
):
    secrets = {
        "1 wisp",
        "7 coins",
        "The nest is lined",
        "2 ropes",
        "1 reputation",
        "Success",
        "Failure",
    }
    look_up(page, number["marsh.bridge"])
    shows(page, "A bridge sways.", without=[*secrets, "The planks hum"])
    press(page, "No")
    shows(page, "Creep across", "Explore 3 / 5", without=[*secrets, "The planks hum"])
    press(page, "Creep across")
    shows(page, "How many lanterns", without=secrets)
    roll(page, lanterns)
    shows(page, *outcome, without=secrets - set(outcome))


def test_an_empty_roll_reveals_nothing(page, number):
    look_up(page, number["marsh.toad"])
    press(page, "Sing")
    press(page, "Show what happens")
    shows(page, "How many lanterns", without=["You know the song", "Go to"])


def test_the_buttons_count_lanterns(page, number):
    look_up(page, number["marsh.toad"])
    press(page, "Sing")
    for sign in "−+++++−":
        press(page, sign)
    press(page, "Show what happens")
    shows(page, "Lanterns: 4", "You know the song", "Fog", "Success")


def test_a_story_goes_on_into_a_required_pack_and_the_last_outcome_counts(page, number):
    look_up(page, number["marsh.toad"])
    press(page, "Sing")
    roll(page, 1)
    press(page, f"Go to paragraph {number['base.attic']}")
    shows(page, "Nobody comes up here.", "Success", without=["Fog", "Failure"])
    press(page, "Next encounter")
    shows(page, "Paragraph number")


def test_succeed_ends_the_story_before_the_lines_below(page, number):
    look_up(page, number["marsh.toad"])
    press(page, "Pay")
    shows(page, "1 mushroom", "Success", without=["Fog"])


def test_offers_dice_and_questions_after_a_roll_are_taken_in_turn(page, number):
    look_up(page, number["marsh.dice_game"])
    press(page, "Accept")
    shows(page, "Roll a die", without=["They win", "A purse"])
    press(page, "5")
    shows(page, "A purse falls open.", "Each rival gains", without=["They win", "Take the cup"])
    roll(page, 2)
    press(page, "Take the cloth")
    shows(page, "1 paper", "Success", without=["1 pot"])


def test_a_cave_and_a_die_find_the_paragraph_with_its_added_choices(page):
    page.get_by_label("pick the cave").select_option(label="Ford")
    press(page, "6")
    shows(page, "The well is dry.", "Climb down", "Drop a reed in")


def test_a_number_is_found_without_its_letters_or_in_small_ones(page, number):
    toad = number["marsh.toad"]
    page.get_by_label("Book", exact=True).select_option(toad[:3])
    arabic = chr(ord("٠") + int(toad[3:]))
    for typed in (toad[3:], f"{toad[:3].lower()} {toad[3:]}", f"{toad[:3]}0{toad[3:]}", arabic):
        look_up(page, typed)
        shows(page, "says the toad")
        press(page, "Undo")


@pytest.mark.parametrize("typed", ["<B>9%", "0/2", "-2", "0 2", "2.0"])
def test_what_is_no_number_opens_nothing(page, typed):
    look_up(page, typed)
    shows(page, f"There is no paragraph {typed} in this book.")


def test_a_lone_space_asks_for_a_number(page):
    look_up(page, " ")
    shows(page, "Type the number of a paragraph.")


def test_the_book_that_was_picked_stays_after_a_typo_and_after_a_story(page, number):
    book = page.get_by_label("Book", exact=True)
    prefix = number["marsh.toad"][:3]
    assert book.locator("option").all_inner_texts() == ["The Base Game", f"Marsh {ODD} ({prefix})"]
    book.select_option(prefix)
    look_up(page, "99")
    shows(page, f"There is no paragraph {prefix}99")
    look_up(page, number["marsh.toad"][3:])
    press(page, "Pay")
    press(page, "Next encounter")
    expect(book).to_have_value(prefix)


def test_the_cave_stays_picked_after_undo_and_shows_above_the_story(page):
    page.get_by_label("pick the cave").select_option(label="Ford")
    tap(page, "1")
    shows(page, "A bridge sways")
    tap(page, "Undo")
    tap(page, "3")
    shows(page, "says the toad")
    press(page, "Sing")
    page.reload()
    expect(page.locator(".origin")).to_have_text("Ford")
    expect(page.locator(".origin img")).to_have_attribute("alt", "3")


def test_caves_are_grouped_by_pack_and_none_is_picked_by_oversight(page):
    groups = page.evaluate(
        "[...document.querySelectorAll('optgroup')].map((g) => [g.label, g.textContent])"
    )
    assert groups == [["The Base Game", "Pit"], [f"Marsh {ODD}", "Ford"]]
    press(page, "1")
    shows(page, "Pick the cave first", without=["The well"])


def test_a_double_tap_answers_only_one_screen(page, number):
    look_up(page, number["marsh.twice"])
    # Every later screen has a button wherever the second tap lands.
    page.evaluate("""addEventListener("click", () => {
        for (const button of document.querySelectorAll("main button")) {
            Object.assign(button.style, {position: "fixed", inset: 0, height: "100vh", zIndex: 9});
        }
    })""")
    tap_twice(page, "First")
    assert address(page) == f"#{number['marsh.twice']}/0"
    tap(page, "Second")
    shows(page, "9 coins")


@pytest.mark.parametrize("opened_there", [False, True])
def test_back_does_not_bring_an_undone_answer_back(page, number, opened_there):
    toad = number["marsh.toad"]
    if opened_there:
        page.goto(f"{page.url}#{toad}/1/4")
    else:
        look_up(page, toad)
        press(page, "Sing")
        roll(page, 4)
    shows(page, "Success")
    press(page, "Undo")
    shows(page, "How many lanterns")
    page.go_back()
    shows(page, "Paragraph number" if opened_there else "Pay", without=["Success"])


@pytest.mark.parametrize(("answer", "told"), [("Yes", "An old friend"), ("No", "A stranger")])
def test_a_condition_is_asked_as_a_positive_question(page, number, answer, told):
    look_up(page, number["marsh.guard"])
    shows(page, "Do you remember “You know the song”?", without=["not"])
    press(page, answer)
    shows(page, told, without={"An old friend", "A stranger"} - {told})


def test_a_pick_may_be_impossible_and_a_loop_goes_round_until_nothing_is_left(page, number):
    look_up(page, number["marsh.stalls"])
    press(page, "Not possible")
    for name in ("The next one", "Stay") * 2:
        press(page, name)
    press(page, "No more")
    shows(page, "2 or more villagers", without=["It creaks", "5 coins"])
    assert page.get_by_text("Gain 1").count() == 2
    press(page, "Decline")
    press(page, "Triumph")
    shows(page, "win the game", "Next encounter", without=["The crowd"])


def test_a_paragraph_that_is_due_later_is_a_link_and_undo_comes_back(page, number):
    page.goto(f"{page.url}#{number['marsh.stalls']}/1/0")
    page.get_by_role("link", name=number["marsh.twice"]).press("Enter")
    shows(page, "First", without=["It creaks"])
    press(page, "Undo")
    shows(page, "It creaks", "next round")


def test_each_text_runs_in_its_own_direction(page, number):
    look_up(page, number["marsh.door"])
    parts = (".prose", ".choice b", ".choice .explore")
    ways = [page.locator(x).evaluate("(node) => getComputedStyle(node).direction") for x in parts]
    assert ways == ["rtl", "rtl", "ltr"]


def test_a_slip_can_be_undone_and_a_reload_loses_nothing(page, number):
    look_up(page, number["marsh.toad"])
    press(page, "Sing")
    roll(page, 4)
    shows(page, "Success")
    page.reload()
    shows(page, "Success")
    press(page, "Undo")
    shows(page, "How many lanterns", without=["Success"])


def test_users_text_stays_text(page, number):
    expect(page.locator("h1")).to_have_text(f"The Base Game · Marsh {ODD}")
    look_up(page, number["marsh.bridge"])
    press(page, "Yes")
    shows(page, f"A bridge sways. {ODD} </script><img src=x>", f"Ring {ODD}", "The planks hum")
    assert page.locator(".prose *").count() == 0


def test_it_fits_a_small_phone_and_every_picture_loads(page, number):
    page.set_viewport_size(SMALL_PHONE)
    for place in ("", number["marsh.wide"], f"{number['marsh.bridge']}/1/0/5"):
        page.goto(f"{page.url.partition('#')[0]}#{place}")
        page.reload()
        assert page.evaluate("document.documentElement.scrollWidth") <= SMALL_PHONE["width"]
        assert page.evaluate("[...document.images].every((image) => image.naturalWidth > 0)")
        for button in page.locator("button:visible").all():
            assert button.bounding_box()["height"] >= 44


def test_the_same_input_gives_the_same_bytes(pack, reader, tmp_path):
    again = export("reader", pack.parent / "base", pack, to=tmp_path / "again.html")
    assert again.read_bytes() == reader.read_bytes()
