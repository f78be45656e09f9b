"""The encounter book."""

from collections.abc import Iterator, Mapping
from itertools import groupby
from typing import Any

from abdsl.export.printed import Pages, leaves, named_packs
from abdsl.export.stories.numbering import Numbers
from abdsl.export.stories.story import StoryPart, Storyteller
from abdsl.export.stories.story_map import is_exported
from abdsl.packs.catalog import Card, Catalog, Cave, Passage
from abdsl.syntax import nodes as n
from abdsl.wording import Wording

Row = dict[str, Any]
"""A line of small print: a `head` that says when it applies, and `runs` to go in brackets."""

_LEAVES = ("prose", "effects", "goto", "settle")
_LETTERS_IN_A_LINE = 45
_MOST_LINES_KEPT_TOGETHER = 16
"""Three times as many, as in a wide script, still fit in a column."""


def has_book(catalog: Catalog) -> bool:
    """Whether the named packs have a paragraph, or add to one."""
    return any(is_exported(paragraph, catalog) for paragraph in catalog.paragraphs.values())


def book_pdf(pages: Pages, numbers: Numbers) -> bytes:
    """The named packs' paragraphs by number, then the choices that they add to other books."""
    wording, catalog = pages.wording, pages.wording.catalog
    tell, layout = Storyteller(wording, numbers).tell, _Layout(wording)
    own: list[Row] = []
    additions: list[Row] = []
    for key, number in numbers.items():
        paragraph = catalog.paragraphs[key]
        if paragraph.pack in catalog.sources.named:
            own.append({"number": number, "blocks": layout.blocks(tell(paragraph.body))})
        elif is_exported(paragraph, catalog):
            added = n.Question(paragraph.span, added_choices(paragraph, catalog))
            blocks = layout.blocks(tell((added,)))
            book = wording.pack_title(paragraph.pack)
            additions.append({"number": number, "book": book, "blocks": blocks})
    manifests = [catalog.sources[pack].manifest for pack in named_packs(catalog)]
    return pages.pdf(
        "book.typ",
        authors=list(dict.fromkeys(name for each in manifests for name in each.authors)),
        pictures=[pages.picture(entry) for entry in _on_the_cover(catalog)],
        words=_words(wording, [entry["number"] for entry in additions]),
        guide=list(_guide(wording, numbers)),
        paragraphs=own,
        additions=additions,
    )


def added_choices(paragraph: Passage, catalog: Catalog) -> tuple[n.Choice, ...]:
    """The choices that the named packs have put into another pack's paragraph."""
    files = {file for pack in catalog.sources.named for file in catalog.sources[pack].files}
    questions = (line for line in n.lines_in(paragraph.body) if isinstance(line, n.Question))
    for question in questions:
        # Questions inside those choices come later, and are printed with them.
        if added := tuple(choice for choice in question.choices if choice.span.file in files):
            return added
    return ()


def _on_the_cover(catalog: Catalog) -> Iterator[Card | Cave]:
    """A house for the top of the cover and a cave for the bottom, the pack's own if it has any."""
    houses: list[Card | Cave] = [card for card in catalog.cards.values() if card.kind == "house"]
    caves: list[Card | Cave] = list(catalog.caves.values())
    for kind in (houses, caves):
        if kind:
            yield min(kind, key=lambda each: (each.pack not in catalog.sources.named, not each.art))


class _Layout:
    """Sorts steps into what is read to everyone, and small print that waits for its moment."""

    def __init__(self, wording: Wording) -> None:
        self._ = wording.gettext

    def blocks(self, steps: list[StoryPart]) -> list[dict[str, Any]]:
        blocks: list[dict[str, Any]] = []
        after_choice = {"type": "note", "text": self._("After the choice:")}
        asked = False
        for is_aloud, group in groupby(steps, lambda step: step["type"] in ("prose", "question")):
            run = list(group)
            aside: StoryPart = {"type": "aside"}
            for step in run if is_aloud else [aside]:
                if blocks and blocks[-1]["type"] == "choice":
                    blocks.append(after_choice)
                if step["type"] == "question":
                    asked = True
                    blocks.extend(map(self._choice, step["choices"]))
                elif step["type"] == "aside":
                    # What comes before any choice or roll gives nothing away, and is read at once.
                    asked |= any(map(_waits, run))
                    blocks.append(self._aside(run, shaded=asked))
                else:
                    blocks.append(step)
        return blocks

    def _aside(self, steps: list[StoryPart], shaded: bool) -> dict[str, Any]:
        # A roll that no choice leads to has nowhere else to show its numbers.
        explore = "; ".join(step["explore"] for step in steps if step["type"] == "test")
        rows = self._rows(steps, 0)
        return _sized({"type": "aside", "shaded": shaded, "explore": explore, "rows": rows})

    def _choice(self, choice: StoryPart) -> dict[str, Any]:
        rows = self._rows(choice["steps"], 0)
        return _sized({**_without_steps(choice), "type": "choice", "rows": rows})

    def _rows(self, steps: list[StoryPart], depth: int) -> list[Row]:
        rows: list[Row] = []
        for is_leaf, group in groupby(steps, lambda step: step["type"] in _LEAVES):
            if is_leaf:
                then = _bold(self._("Then")) if rows else []
                rows.append({"depth": depth, "head": then, "runs": list(_runs(list(group)))})
            else:
                rows.extend(row for step in group for row in self._compound(step, depth))
        return rows

    def _under(self, head: Mapping[str, Any], steps: list[StoryPart], depth: int) -> list[Row]:
        rows = self._rows(steps, depth + 1)
        if steps and steps[0]["type"] in _LEAVES:
            return [{**rows[0], "depth": depth, **head}, *rows[1:]]
        return [{"depth": depth, "head": [], "runs": [], **head}, *rows]

    def _compound(self, step: StoryPart, depth: int) -> Iterator[Row]:
        _ = self._
        match step["type"]:
            case "test":
                outcomes = [
                    (_("Any success"), step["success"]),
                    *((tier["explore"], tier["steps"]) for tier in step["tiers"]),
                    (_("Failure"), step["failure"]),
                ]
                for name, steps in outcomes:
                    yield from self._under({"head": _bold(name)}, steps, depth) if steps else ()
            case "question":
                yield {"depth": depth, "head": _bold(_("Choose one")), "runs": []}
                for choice in step["choices"]:
                    head = {"choice": _without_steps(choice)}
                    yield from self._under(head, choice["steps"], depth + 1)
            case "roll":
                yield {"depth": depth, "head": _bold(_("Roll a die:")), "runs": []}
                for case in step["cases"]:
                    faces = "–".join(dict.fromkeys(map(str, (case["low"], case["high"]))))
                    yield from self._under({"head": _bold(faces)}, case["steps"], depth + 1)
            case _:
                for branch in step.get("branches", [step]):
                    yield from self._under({"head": branch["head"]}, branch["steps"], depth)


def _sized(block: dict[str, Any]) -> dict[str, Any]:
    """`block`, marked if it must be allowed to run on into another column.

    Having Typst measure each one instead nearly doubles the time and memory of a book.
    """
    pieces = [each for each in leaves(block) if isinstance(each, dict)]
    letters = sum(len(each.get("text", "")) + len(each.get("label", "")) for each in pieces)
    lines = sum("runs" in each or each.get("indent") is not None for each in pieces)
    return {**block, "long": lines + letters / _LETTERS_IN_A_LINE > _MOST_LINES_KEPT_TOGETHER}


def _waits(step: StoryPart) -> bool:
    """Whether a step holds anything that depends on a choice or a roll."""
    inner = (each for each in leaves(step) if isinstance(each, dict))
    return any(each.get("type") in ("test", "question", "roll") for each in inner)


def _without_steps(choice: StoryPart) -> dict[str, Any]:
    return {key: value for key, value in choice.items() if key != "steps"}


def _bold(text: str) -> list[dict[str, str]]:
    return [{"type": "bold", "text": text}]


def _runs(steps: list[StoryPart]) -> Iterator[dict[str, Any]]:
    """Steps run on in one bracket. A run with an `indent` starts a new line."""
    apart = False
    for at, step in enumerate(steps):
        # A condition covers its own line and no more, so nothing may run on after one.
        was_apart, apart = apart, not step.get("simple", True)
        if step["type"] == "prose":
            lines = [{"role": "prose", "parts": [{"type": "text", "text": step["text"]}]}]
        else:
            lines = step.get("lines") or [{"role": "rule", "parts": step["parts"]}]
        for index, line in enumerate(lines):
            breaks = index or (at and (was_apart or apart))
            indent = line.get("depth", 0) if breaks else None
            yield {"role": line["role"], "parts": line["parts"], "indent": indent}


def _words(wording: Wording, added_to: list[str]) -> dict[str, str]:
    _ = wording.gettext
    return {
        "subtitle": _("A Book of Encounters"),
        "notice": _("Unofficial content for Above and Below"),
        "guide": _("How to read this book"),
        "page": _("page {number}"),
        "overleaf": _("{number} continues on the next page"),
        "additions": _("New choices for other books"),
        "added": _("When one of these paragraphs is read, offer these with its last choices."),
        "added_to": _(
            "This book also adds choices to paragraphs of other books, at its end: {numbers}."
        ).format(numbers=", ".join(added_to)),
    }


def _guide(wording: Wording, numbers: Numbers) -> Iterator[str]:
    _ = wording.gettext
    yield _(
        "The explorer rolls a die, and the cave card gives a number. The player on their left "
        "finds it here, and reads out the story and each choice in capitals, with its terms and "
        "its explore numbers."
    )
    yield _(
        "Keep the shaded lines to yourself until the explorer has chosen. Then follow those under "
        "that choice, from the top, and read a [bracket] only when it applies."
    )
    yield _(
        "Where there are explore numbers, the party rolls for lanterns. The highest number that it "
        "reaches is the one to read, and that is a success. Anything less is a failure. After a "
        "success the explorer keeps the cave; if the story goes on, the last result counts."
    )
    if any(ledger.prefix for ledger in numbers.ledgers.values()):
        books = "; ".join(
            f"{wording.pack_title(pack)} ({ledger.prefix}1, {ledger.prefix}2…)"
            for pack, ledger in numbers.ledgers.items()
        )
        yield _("The letters of a number say which book it is in: {books}.").format(books=books)
