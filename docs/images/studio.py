"""Takes the picture of the studio again: python docs/images/studio.py"""

import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).parent
sys.path[0] = str(HERE.parents[1] / "tests")

from browser import chromium  # noqa: E402
from studio.running import Running  # noqa: E402


def main(folder):
    studio = Running(folder, "tea_garden")
    try:
        with chromium() as browser:
            page = browser.new_page(viewport={"width": 1280, "height": 720})
            page.set_default_timeout(120_000)
            page.goto(studio.address)
            page.get_by_alt_text("Moon Pavilion").wait_for()
            page.locator(".cm-line", has_text="house tea_house").click()
            page.get_by_alt_text("Tea House").wait_for()
            page.mouse.wheel(0, 440)
            page.mouse.move(100, 600)
            page.wait_for_timeout(2000)
            page.get_by_text("scenarios pass").wait_for()
            page.screenshot(path=HERE / "studio.png")
    finally:
        studio.stop()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
