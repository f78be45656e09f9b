"""Making the `Text` that front ends draw."""

from collections.abc import Iterable
from typing import cast

from abdsl.table.shapes import Part, Text, Tone
from abdsl.wording import Line, Parts, parts_as_json

_SLANTED = {"text": "italic", "italic": "text", "bold": "bold italic", "bold italic": "bold"}


def text(words: str, tone: Tone | None = None, *, bold: bool = False) -> Text:
    """Words exactly as given."""
    part = Part(type="bold" if bold else "text", text=words)
    return [] if not words else toned([part], tone) if tone else [part]


def bold(words: str, tone: Tone | None = None) -> Text:
    """Words that stand out."""
    return text(words, tone, bold=True)


def toned(parts: Text, tone: Tone) -> Text:
    """The same words in a tone."""
    return [{**part, "tone": tone} for part in parts]


def slanted(parts: Text) -> Text:
    """In italics, as stories are set. What was emphasised stands upright."""
    return [{**part, "type": _SLANTED.get(part["type"], part["type"])} for part in parts]


def worded(parts: Parts) -> Text:
    """Generated words, with their icons."""
    return cast(Text, parts_as_json(parts))


def joined(texts: Iterable[Text | str], between: str = " ") -> Text:
    """Those that are not empty, in one line."""
    whole: Text = []
    for each in filter(None, texts):
        whole += text(between if whole else "") + (text(each) if isinstance(each, str) else each)
    return whole


def run_on(lines: Iterable[Line]) -> Text:
    """Lines of rules as one paragraph, in which brackets stand for indentation."""
    whole: Text = []
    depth = 0
    for line in lines:
        if line.role != "prose":
            whole += text(")" * (depth - line.depth) + " " * bool(whole))
            whole += text("(" * (line.depth - depth)) + worded(line.parts)
            depth = line.depth
    return whole + text(")" * depth)


def plain(parts: Text) -> str:
    """The words alone."""
    return "".join(part["text"] for part in parts)


def after(parts: Text, skipped: int) -> Text:
    """Without the first so many characters."""
    rest: Text = []
    for part in parts:
        if skipped < len(part["text"]):
            rest.append({**part, "text": part["text"][max(skipped, 0) :]})
        skipped -= len(part["text"])
    return rest


def capitalised(words: str) -> str:
    """As they start a sentence."""
    return words[:1].upper() + words[1:]
