"""The recipes of the cookbook, read from its page so that the two never differ."""

import re
from dataclasses import dataclass
from functools import cache
from importlib.resources import files

_BLOCK = re.compile(r"^```(\w*)\n(.*?)^```$", re.MULTILINE | re.DOTALL)
_HEADING = re.compile(r"^(#{2,3}) ([^\n]*)$|^```.*?^```$", re.MULTILINE | re.DOTALL)


@dataclass(frozen=True)
class Recipe:
    """One that needs nothing but its `source`, which holds a scenario too."""

    topic: str
    title: str
    about: str
    source: str


@cache
def recipes() -> list[Recipe]:
    """Those of all the cookbook's pages, in order."""
    pages = sorted(files("abdsl_guide").iterdir(), key=lambda page: page.name)
    texts = (page.read_text("utf-8") for page in pages if page.name.startswith("cookbook"))
    return [recipe for text in texts for recipe in _recipes_in(text)]


def _recipes_in(page: str) -> list[Recipe]:
    headings = [each for each in _HEADING.finditer(page) if each[1]]
    found, topic = [], ""
    for heading, end in zip(headings, [*(x.start() for x in headings[1:]), None], strict=True):
        topic = heading[2] if heading[1] == "##" else topic
        body = page[heading.end() : end]
        blocks = _BLOCK.findall(body)
        if [language for language, _ in blocks] == ["abd"]:
            about = re.sub(r"\[([^]]*)\]\([^)]*\)", r"\1", _BLOCK.sub("", body))
            found.append(Recipe(topic, heading[2], " ".join(about.split()), blocks[0][1]))
    return found
