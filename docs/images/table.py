"""Draws table.png again, with Chromium: python docs/images/table.py"""

import io
import shutil
import tempfile
from pathlib import Path

from PIL import Image, ImageDraw
from playwright.sync_api import sync_playwright

import abdsl
from abdsl.table.session import Session
from abdsl.table.starting import new_game
from abdsl_cli.main import main

HERE = Path(__file__).parent
SEED = 3
DESKTOP, PHONE = (1440, 900), (390, 844)
MARGIN = 14


def positions():
    """The records of a game at a turn in round 4, and then at a roll. Hints make the moves."""
    session = Session(new_game(abdsl.load("base"), ["human", "greedy"], SEED))
    for question in ("turn", "roll"):
        while session.waits_for_bot or not is_worth_showing(session, question):
            session.move_bot() if session.waits_for_bot else session.play(session.hint()["move"])
        yield session.record()


def is_worth_showing(session, question):
    is_due = session.snapshot(1)["round"] >= 4 and session.question == question
    return is_due and not session.menu(1)["obvious"]


def shot(page, record, size):
    page.set_viewport_size(dict(zip(("width", "height"), size, strict=True)))
    file = {"name": "game.json", "mimeType": "application/json", "buffer": record.encode()}
    page.set_input_files("input[type=file]", file)
    page.wait_for_selector("#table[data-busy=false] #prompt button", timeout=120_000)
    page.evaluate("document.querySelector('#book .leaf').scrollTo(0, 9999)")
    picture = Image.open(io.BytesIO(page.screenshot())).convert("RGBA")
    for button in (".tool.menu", "dialog .leave"):
        page.dispatch_event(button, "click")
    return picture


def rounded(picture, radius):
    mask = Image.new("L", picture.size)
    ImageDraw.Draw(mask).rounded_rectangle((0, 0, *picture.size), radius, fill=255)
    picture.putalpha(mask)
    return picture


def draw(file):
    assert main(["export", "web", "base", "-o", str(file)]) == 0
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(reduced_motion="reduce")
        page.goto(file.as_uri())
        sizes = zip(positions(), (DESKTOP, PHONE), strict=True)
        desktop, phone = (shot(page, record, size) for record, size in sizes)
    case = Image.new("RGBA", (PHONE[0] + 2 * MARGIN, PHONE[1] + 2 * MARGIN), "#0e0b10")
    case.alpha_composite(rounded(phone, 22), (MARGIN, MARGIN))
    whole = Image.new("RGBA", (DESKTOP[0] + 2 * MARGIN + case.width, DESKTOP[1]))
    whole.alpha_composite(rounded(desktop, 12))
    whole.alpha_composite(rounded(case, 36), (whole.width - case.width, MARGIN))
    whole.save(HERE / "table.png", optimize=True)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as folder:
        draw(Path(folder, "play.html"))
