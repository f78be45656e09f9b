"""SVG as drawing programs write it, turned into SVG that Typst and browsers draw whole.

It is only ever given files that `abdsl.packs.art` has found safe.
"""

import re
import textwrap
from collections.abc import Callable
from xml.etree import ElementTree
from xml.etree.ElementTree import Element

from abdsl.packs.art import embedded_bitmap

_SVG = "{http://www.w3.org/2000/svg}"
_NUMBER = re.compile(r"\s*([-+]?(?:\d+\.?\d*|\.\d+))\s*([a-z%]*)")
_PIXELS_IN = {"pt": 4 / 3, "pc": 16, "mm": 96 / 25.4, "cm": 96 / 2.54, "in": 96}
_USUAL_SIZE, _USUAL_LEADING = 16, 1.25
_LETTER_WIDTH = 0.52
"""Of an average letter, as a share of the size of its type."""


class UnprintableError(Exception):
    """What is wrong with a picture, as the end of a sentence, and what to do about it."""


def repaired(data: bytes, as_uri: Callable[[bytes], str]) -> tuple[bytes, str]:
    """The drawing and all its words. `as_uri` gives the address for an embedded bitmap."""
    root = ElementTree.fromstring(data)
    changed = False
    for parent in list(root.iter()):
        for child in list(parent):
            # Illustrator points to its editing data this way, beside the drawing itself.
            if _name(child) == "foreignObject":
                parent.remove(child)
                changed = True
            elif _name(child) == "flowRoot":
                _unflow(child)
                changed = True
        for key, value in parent.attrib.items():
            # Photoshop writes `data:img/png`, which nothing else reads.
            if key.endswith("href") and (bitmap := embedded_bitmap(value)):
                parent.set(key, as_uri(bitmap))
                changed = True
    words = "".join("".join(each.itertext()) for each in root.iter() if _name(each) == "text")
    if changed or not root.tag.startswith(_SVG):
        for element in root.iter():
            element.tag = element.tag if element.tag.startswith("{") else _SVG + element.tag
        data = ElementTree.tostring(root, encoding="utf-8")
    return data, " ".join(words.split())


def _unflow(flow: Element) -> None:
    """Set Inkscape's flowed text, which only Inkscape draws, as ordinary lines in its box."""
    paragraphs = [each for each in flow.iter() if _name(each) == "flowPara"]
    shapes = [shape for each in flow if _name(each) == "flowRegion" for shape in each]
    flow.tag, flow.text = _SVG + "g", None
    del flow[:]
    if not any("".join(each.itertext()).strip() for each in paragraphs):
        return
    if [_name(shape) for shape in shapes] != ["rect"]:
        help = "in Inkscape, select the text and choose Text, Convert to Text"
        raise UnprintableError("has text that flows into a shape, which cannot be printed", help)
    left, y, width = (_length(shapes[0].get(key), 0) for key in ("x", "y", "width"))
    for paragraph in paragraphs:
        style = _style(flow) | _style(paragraph)
        size = _length(style.get("font-size"), _length(_style(flow).get("font-size"), _USUAL_SIZE))
        size = size if size > 0 else _USUAL_SIZE
        anchor = {"center": "middle", "end": "end", "right": "end"}.get(
            style.get("text-align", ""), "start"
        )
        x = left + width * {"start": 0, "middle": 0.5, "end": 1}[anchor]
        own = f"{paragraph.get('style', '')};font-size:{size}px;text-anchor:{anchor}".lstrip(";")
        letters = max(1, int(width / size / _LETTER_WIDTH))
        for line in textwrap.wrap("".join(paragraph.itertext()), letters) or [""]:
            place = {"x": f"{x:g}", "y": f"{y + size * 0.9:g}", "style": own}
            ElementTree.SubElement(flow, _SVG + "text", paragraph.attrib | place).text = line
            y += size * _USUAL_LEADING


def _style(element: Element) -> dict[str, str]:
    pairs = (each.partition(":") for each in element.get("style", "").split(";"))
    return element.attrib | {key.strip(): value.strip() for key, _, value in pairs}


def _length(text: str | None, otherwise: float) -> float:
    found = _NUMBER.match(text or "")
    if found is None:
        return otherwise
    relative = {"%": otherwise / 100, "em": otherwise}
    return float(found[1]) * (relative | _PIXELS_IN).get(found[2], 1)


def _name(element: Element) -> str:
    return element.tag.rpartition("}")[2]
