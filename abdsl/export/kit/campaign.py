"""The sheet on which a table writes down what goes from one game into the next."""

from dataclasses import dataclass
from typing import Literal

from abdsl.export.kit.boards import seats
from abdsl.export.kit.usage import Usage
from abdsl.export.printed import Pages
from abdsl.packs.catalog import Flag
from abdsl.syntax import nodes as n


@dataclass(frozen=True)
class _Row:
    """A line of the sheet, with a blank for each seat, or for `shared` one for all."""

    title: str
    icon: str
    blank: Literal["words", "tick", "shared", "list"] = "words"


def campaign_pdf(pages: Pages, usage: Usage) -> bytes:
    """One sheet, for the end of one chapter."""
    wording, _ = pages.wording, pages.wording.gettext
    rows = [_Row(_("Name"), "villager"), _Row(_("Score"), "point")]
    for each in usage.lasting:
        if isinstance(each, Flag):
            rows.append(_Row(wording.name(each.key), "flag", "tick"))
        else:
            shared = each.kind == "shared resource"
            rows.append(_Row(each.title, each.key, "shared" if shared else "words"))
    if usage.has(n.Keep):
        rows.append(_Row(_("Cards kept, and what they have gained for good"), "lasting", "list"))
    words = {
        "subtitle": _("Campaign sheet"),
        "chapter": _("End of chapter"),
        "date": _("Date"),
        "shared": _("for the whole table"),
        "notes": _("The story so far"),
        "guide": _(
            "Fill in a sheet after scoring each game. In the next game, sit in the same seats and "
            "begin with what is written here."
        ),
    }
    return pages.pdf("campaign.typ", seats=seats(wording), rows=rows, words=words)
