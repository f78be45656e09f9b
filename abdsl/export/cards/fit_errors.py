"""What could fail to print on a card, and the reports of what did.

A template that finds no room stops with `misfit|CARD|WHAT|WORD|`. Typst goes on to the other
cards after that, so that one run finds them all.
"""

import re
from collections.abc import Iterator, Sequence

from abdsl.diagnostics.codes import Code
from abdsl.diagnostics.model import Diagnostic, Span
from abdsl.export.cards.card_content import all_lines
from abdsl.export.cards.faces import Back, Face
from abdsl.export.cards.sheet_layout import Size

_MISFIT = re.compile(r"^error: [^|\n]*misfit\|(\d+)\|(\w+)\|(\d*)\|", re.MULTILINE)

# A line can break at a space, after a hyphen, and anywhere in scripts that use no spaces.
_BREAK = re.compile(
    r"[ \t\n\u200b\u00ad]|(?<=\w-)(?=[^\W\d])"
    r"|[\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u2e80-\ud7af\uf900-\uffef\U00020000-\U0003ffff]"
)
_ALWAYS_FITS = 9
_LONGEST_SHOWN = 40

_LARGER = "or print with a larger `--size`"
_HELP = {
    "text": f"shorten its flavour, word it yourself with a `text` line, {_LARGER}",
    "title": f"shorten it, {_LARGER}",
    "stock": f"give its goods shorter names or icons of their own, {_LARGER}",
    "price": f"ask for fewer kinds of goods, {_LARGER}",
    "skills": f"give it fewer skills, {_LARGER}",
    "numbers": f"use smaller numbers, {_LARGER}",
    "template": "set text that may be long with `fitted`",
}
_PROBLEMS = {
    "skills": "the skills of {} do not fit",
    "numbers": "the numbers of {} do not fit",
    "template": "what the template draws for {} does not fit",
}


def texts_of(face: Face) -> Iterator[str]:
    """All the words on a card, a paragraph at a time."""
    content = face.content
    yield from (content["title"], content["kind_name"], *content["paragraphs"])
    yield from (*content["labels"], *content["behind"])
    yield from (each["name"] for key in ("price", "stock", "skills") for each in content[key])
    for line in all_lines(content):
        yield "".join(part["text"] for part in line["parts"])


def long_words(face: Face) -> list[str]:
    """Typst lets a word that is wider than its line stick out, so these are measured alone."""
    words = (word for text in texts_of(face) for word in _BREAK.split(text))
    return [word for word in dict.fromkeys(words) if len(word) > _ALWAYS_FITS]


def misfits(report: str, faces: Sequence[Face], size: Size, name: Span) -> list[Diagnostic]:
    """The faults in Typst's `report` on `faces`, whose pack's name stands at `name`."""
    found = []
    for number, what, word in _MISFIT.findall(report):
        if int(number) >= len(faces):
            continue
        face = faces[int(number)]
        card, where = f"`{face.source.id}`", f"on a card of {size}"
        span, help = face.span, _HELP.get(what)
        if what == "word" and int(word or 0) < len(words := long_words(face)):
            problem = f"the word `{_shortened(words[int(word or 0)])}` in {card} is too wide to fit"
            help = f"put a space or a hyphen in it, {_LARGER}"
        elif what == "edition":
            problem, span, help = "the pack's name and version do not fit", name, "shorten them"
        else:
            problem = _PROBLEMS.get(what, f"the {what} of {{}} does not fit").format(card)
        found.append(Diagnostic(Code.DOES_NOT_FIT, f"{problem} {where}", span, help))
    return found


def back_misfit(back: Back, size: Size, span: Span) -> Diagnostic:
    """The fault of a title that is too long for the back of a card."""
    message = f"the title `{_shortened(back.title)}` does not fit on the back of a card of {size}"
    return Diagnostic(Code.DOES_NOT_FIT, message, span, _HELP["title"])


def _shortened(word: str) -> str:
    return word if len(word) <= _LONGEST_SHOWN else word[:_LONGEST_SHOWN] + "…"
