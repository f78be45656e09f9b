"""The rulebook: all that a table needs to learn the named packs, and that is on no card."""

from collections.abc import Mapping
from dataclasses import dataclass

from abdsl.export.kit.boards import needs_boards
from abdsl.export.kit.changes import what_is_new
from abdsl.export.kit.components import other_pieces, piles
from abdsl.export.kit.legend import legend
from abdsl.export.kit.pieces import tokens
from abdsl.export.kit.setup import setup_steps
from abdsl.export.kit.slips import slips
from abdsl.export.kit.usage import Usage
from abdsl.export.printed import Pages, named_packs
from abdsl.packs.manifest import BASE
from abdsl.wording import Line, Wording


@dataclass(frozen=True)
class _Chapter:
    """The designer's own words: a `section`, or with no title an `introduction`."""

    title: str | None
    lines: tuple[Line, ...]


def rulebook_pdf(pages: Pages, numbers: Mapping[str, str]) -> bytes:
    """The rulebook, or nothing if there would be nothing to say in it."""
    wording, catalog, _ = pages.wording, pages.wording.catalog, pages.wording.gettext
    usage, boards = Usage(catalog), needs_boards(catalog)
    chapters = [
        _Chapter(each.title, wording.section(each))
        for each in catalog.sections
        if each.pack in catalog.sources.named
    ]
    steps, sections = setup_steps(usage, wording, numbers), what_is_new(usage, wording, numbers)
    if not (chapters or steps or sections):
        return b""
    slip_count = sum(slip.count for slip in slips(wording, numbers))
    pieces = list(other_pieces(usage, wording, tokens(wording, markers=boards), slip_count, boards))
    items = [*pieces, *(step.item for step in steps), *(i for s in sections for i in s.items)]
    icons = {each.icon for each in items}
    if "card" in icons:
        icons |= {"deck", "draw"}
    return pages.pdf(
        "rulebook.typ",
        cover=pages.cover(_("Rulebook"), "star house", "outpost"),
        introduction=[line for each in chapters if each.title is None for line in each.lines],
        chapters=[each for each in chapters if each.title is not None],
        piles=list(piles(usage, pages)),
        pieces=pieces,
        steps=steps,
        sections=sections,
        legend=list(legend(wording, icons)),
        words={
            "components": _("Components"),
            "setup": _("Setting up"),
            "setup_lead": _setup_lead(wording),
            "icons": _("Icons"),
        },
    )


def _setup_lead(wording: Wording) -> str:
    catalog, _ = wording.catalog, wording.gettext
    named = named_packs(catalog)
    if BASE in named:
        return _("Sort the cards like this. The summary has the rest of setup, and how to play.")
    needed = ", ".join(wording.pack_title(p.id) for p in catalog.sources.packs if p.id not in named)
    lead = _("You also need: {packs}. Set up and play as usual, with these changes.")
    return lead.format(packs=needed)
