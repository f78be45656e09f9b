"""Takes the picture of the studio again: python docs/images/studio.py"""

import sys
import tempfile
from pathlib import Path

HERE = Path(__file__).parent
sys.path[0] = str(HERE.parents[1] / "tests")

from browser import chromium  # noqa: E402
from studio.running import Running  # noqa: E402


def main(folder):
    studio = Running(folder, "runaway_river")
    try:
        with chromium() as browser:
            page = browser.new_page(viewport={"width": 1280, "height": 720})
            page.set_default_timeout(120_000)
            page.goto(studio.address)
            page.get_by_role("button", name="callings.abd").click()
            page.get_by_text("scenarios pass").wait_for()
            page.screenshot(path=HERE / "studio.png")
    finally:
        studio.stop()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        main(Path(name))
