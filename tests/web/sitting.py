"""A playtester at the page, who can only look and touch."""

import json
import random
import time

DESKTOP = {"viewport": {"width": 1280, "height": 720}}
PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True, "is_mobile": True}
PATIENCE = 30_000
TO_START = 180_000

_IS_ASKED = """() => table.dataset.busy == "false"
    && document.querySelector("dialog[open], #curtain button, #prompt button")"""
_FIRST_SEEN = """(selectors) => selectors.find((selector) => selector
    && [...document.querySelectorAll(selector)].some((each) => each.checkVisibility()))"""
_BETWEEN_TAPS = 0.4


class Tester:
    """`problems` has every error of the page, and every request that left it."""

    __test__ = False

    def __init__(self, browser, address, device=DESKTOP, **options):
        self.context = browser.new_context(**{"reduced_motion": "reduce", **device, **options})
        self.context.set_default_timeout(PATIENCE)
        self.address, self.touches = address, device.get("has_touch")
        self.problems = []
        self._last = (0, None)

    def open(self):
        self.page = self.context.new_page()
        self.page.on("pageerror", lambda error: self.problems.append(str(error)))
        self.page.on("console", lambda m: m.type == "error" and self.problems.append(m.text))
        self.page.on("request", self._note_request)
        self.page.goto(f"{self.address}#seed=1", timeout=TO_START)
        return self

    def _note_request(self, request):
        if not request.url.startswith(("data:", "blob:", self.address.rpartition("/")[0])):
            self.problems.append(request.url)

    def begin(self, *seats, names=()):
        page = self.page
        if seats:
            page.locator("#setup .pair select").first.select_option(str(len(seats)))
        for at, seat in enumerate(seats):
            page.locator(".seat select").nth(at).select_option(seat)
        for at, name in enumerate(names):
            page.locator(".seat input:visible").nth(at).fill(name)
        self.tap("#setup .primary")
        page.wait_for_selector(".welcome", timeout=TO_START)
        self.tap(".welcome .next")
        self.wait()
        return self

    def find(self, thing):
        return self.page.locator(thing).first if isinstance(thing, str) else thing

    def tap(self, thing):
        """Never twice on one spot so quickly that it would be a double tap."""
        thing = self.find(thing)
        thing.scroll_into_view_if_needed()
        box = thing.bounding_box()
        spot = complex(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)
        when, where = self._last
        if where is not None and abs(spot - where) < 30:
            time.sleep(max(0, when + _BETWEEN_TAPS - time.monotonic()))
        assert self._is_on_top(thing, spot), f"{thing} is covered"
        (self.page.touchscreen.tap if self.touches else self.page.mouse.click)(spot.real, spot.imag)
        self._last = time.monotonic(), spot

    def _is_on_top(self, thing, spot):
        script = "(element, [x, y]) => element.contains(document.elementFromPoint(x, y))"
        return thing.evaluate(script, [spot.real, spot.imag])

    def wait(self, timeout=PATIENCE):
        """Until the page wants something of a person."""
        self.page.wait_for_function(_IS_ASKED, polling=20, timeout=timeout)

    def do(self, *things):
        for thing in things:
            self.tap(thing)
            self.wait()

    def use(self, action):
        self.do(f"#prompt .free .option:has(:text-is('{action}'))")
        self.do("dialog .option")

    def has(self, selector):
        return self.page.locator(selector).first.is_visible()

    def text(self, selector):
        return " ".join(" ".join(self.page.locator(selector).all_inner_texts()).split())

    def tool(self, name):
        if self.has(f".tool.{name}"):
            return self.tap(f".tool.{name}")
        self.tap(".tool.menu")
        return self.tap(f"dialog button.{name}")

    def saved(self, folder):
        """The file that "Save this game" gives, and what is in it."""
        with self.page.expect_download() as download:
            self.tap(".end .primary") if self.has("dialog.end") else self.tool("save")
        path = folder / download.value.suggested_filename
        download.value.save_as(path)
        return path, json.loads(path.read_text("utf-8"))

    def playing(self, seed):
        """Touch anything that is allowed until the game ends. Yields before each touch."""
        chance = random.Random(seed)
        while self.wait() or not self.has("dialog.end"):
            yield
            self.tap(chance.choice(self._choices(chance)))

    def _choices(self, chance):
        allowed = ".option[aria-disabled=false]"
        wanted = [
            "#curtain .next",
            f"dialog {allowed}",
            "#prompt .confirm[aria-disabled=false]",
            "#prompt .card:not(.picked)",
            "#prompt .counter .primary",
            "#prompt :is(.all-free, .free .option)" * (chance.random() < 0.15),
            f"#prompt :is(.actions, .options) {allowed}:not([data-verb=pass])",
            f"#prompt :is({allowed}, .next)",
        ]
        selector = self.page.evaluate(_FIRST_SEEN, wanted)
        assert not self.has("dialog:not(:has(.option))"), self.text("dialog")
        return self.page.locator(selector).filter(visible=True).all()
