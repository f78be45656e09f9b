"""Printing cards through the command line, and reading the result as it would come out on paper."""

import io
from functools import cached_property

import pypdfium2 as pdfium
from PIL import Image, ImageChops

from support import run_cli, write

MM = 72 / 25.4
POKER = (63.5, 88.9)

# A base of its own, so that these tests need not read the whole book of the real one each time.
BASE = {
    "base/pack.yaml": "name: base\nversion: 1.0\n",
    "base/goods.abd": """
        good fish "Fish"
        good ore "Ore"
        starting house home "Home": beds 3
        starting villager scout "Scout": skills hammer
    """,
}


def pack(folder, text, manifest="", files=None):
    """A pack `marsh` in version 2.1, with `text` as its cards.abd."""
    head = "name: marsh\nversion: 2.1\nrequires: [../base]\n"
    own = {"pack.yaml": head + manifest, "cards.abd": text, **(files or {})}
    write(folder, {**BASE, **{f"marsh/{name}": content for name, content in own.items()}})
    return folder / "marsh"


def houses(count):
    return "".join(f'house h{n:02} "Hut {n:02}": cost 3\n' for n in range(count))


def house(title="Hut", *lines):
    return f'house hut "{title}":\n  cost 3\n' + "".join(f"  {line}\n" for line in lines)


def export(source, *options, name="cards.pdf"):
    return run_cli("export", "cards", source, "-o", source.parent / name, *options)


def printed(source, *options, name="cards.pdf"):
    """The pages of an export that must succeed."""
    run = export(source, *options, name=name)
    assert run.status == 0, run.out + run.err
    return pages_of(source.parent / name)


def refused(source, *options):
    """The report of an export that must fail for its content, and write nothing."""
    run = export(source, *options)
    assert run.status == 1, run.out + run.err
    assert not (source.parent / "cards.pdf").exists()
    return run.out


def pages_of(path):
    return [Page(page) for page in pdfium.PdfDocument(path.read_bytes())]


def picture(colour, size=(40, 40), form="PNG"):
    result = io.BytesIO()
    Image.new("RGB", size, colour).save(result, form)
    return result.getvalue()


def where(image, colour, within=24):
    """The box of pixels around all that is about `colour`, or `None`."""
    bands = ImageChops.difference(
        image.convert("RGB"), Image.new("RGB", image.size, colour)
    ).split()
    furthest = ImageChops.lighter(ImageChops.lighter(bands[0], bands[1]), bands[2])
    return furthest.point(lambda distance: 255 * (distance <= within)).getbbox()


class Page:
    """Lengths are in mm from the top left corner; a box is left, top, right, bottom."""

    def __init__(self, page):
        self._page, self._text = page, page.get_textpage()
        self.width, self.height = (side / MM for side in page.get_size())

    @cached_property
    def text(self):
        return " ".join(self._text.get_text_range().split())

    def find(self, words):
        """The box of the first `words` on the page."""
        start, count = self._text.search(words, match_case=True).get_next()
        boxes = [self._text.get_charbox(index) for index in range(start, start + count)]
        lefts, bottoms, rights, tops = zip(*boxes, strict=True)
        top, bottom = self.height - max(tops) / MM, self.height - min(bottoms) / MM
        return min(lefts) / MM, top, max(rights) / MM, bottom

    def middle(self, words):
        left, top, right, bottom = self.find(words)
        return (left + right) / 2, (top + bottom) / 2

    def type_size(self, words):
        """In points."""
        start, _ = self._text.search(words, match_case=True).get_next()
        return pdfium.raw.FPDFText_GetFontSize(self._text, start)

    def image(self, per_mm=4):
        return self._page.render(scale=per_mm / MM).to_pil().convert("RGB")

    def box_of(self, colour, per_mm=6, within=24):
        found = where(self.image(per_mm), colour, within)
        return found and tuple(edge / per_mm for edge in found)
