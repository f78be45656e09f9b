"""The main board and the players' boards, drawn from the rules in play."""

from dataclasses import dataclass

from abdsl.export.kit.pieces import seat_colours
from abdsl.export.kit.summary import awards
from abdsl.export.printed import Pages
from abdsl.packs.catalog import Catalog
from abdsl.packs.manifest import BASE
from abdsl.wording import Wording

WIDTH, HEIGHT = 266, 196
"""In mm. This size fits both A4 and Letter."""

_ON_THE_BOARDS = frozenset(
    {"rounds", "training_costs", "board_cider", "base_income", "track_points", "track_income"}
    | {"reputation_points", "reputation_awards", "minimum_price", "players"}
)


@dataclass(frozen=True)
class Seat:
    """A player's place at the table."""

    name: str
    colour: str


@dataclass(frozen=True)
class BoardImage:
    """A board as a PNG, and its size in mm."""

    name: str
    png: bytes
    width: float = WIDTH
    height: float = HEIGHT


def seats(wording: Wording) -> list[Seat]:
    """As many as a game can have."""
    name = wording.gettext("Player {number}")
    colours = enumerate(seat_colours(wording.catalog), 1)
    return [Seat(name.format(number=number), colour) for number, colour in colours]


def needs_boards(catalog: Catalog) -> bool:
    """Whether `base` is named, or a pack that changes a number that the boards show."""
    return any(
        pack == BASE or not _ON_THE_BOARDS.isdisjoint(catalog.sources[pack].manifest.rules)
        for pack in catalog.sources.named
    )


def boards_pdf(pages: Pages) -> bytes:
    """The main board and each seat's, one to a sheet."""
    return pages.pdf("boards.typ", on_paper=True, **_data(pages))


def board_images(pages: Pages, ppi: float = 150) -> list[BoardImage]:
    """The same boards for a screen, without the paper around them."""
    names = [pages.wording.gettext("The Crossroads"), *(s.name for s in seats(pages.wording))]
    pngs = pages.pngs("boards.typ", ppi, on_paper=False, **_data(pages))
    return [BoardImage(name, png) for name, png in zip(names, pngs, strict=True)]


def _data(pages: Pages) -> dict[str, object]:
    wording = pages.wording
    catalog, _ = wording.catalog, wording.gettext
    rules = catalog.rules
    houses = [card for card in catalog.cards.values() if card.kind == "house"]
    return {
        "seats": seats(wording),
        "size": [WIDTH, HEIGHT],
        "scenery": [pages.picture(card) for card in houses[:12]],
        "rounds": rules.rounds,
        "training": rules.training_costs,
        "cider": rules.board_cider,
        "reputation": list(rules.reputation_points.items()),
        "awards": _("Awards by place, from the first.") + "  " + "  ·  ".join(awards(wording)),
        "income": rules.base_income,
        "track": list(zip(rules.track_points, rules.track_income, strict=False)),
        "words": {
            "main": _("The Crossroads"),
            "rounds": _("Round"),
            "training": _("Villagers to train"),
            "training_note": _("At the end of the round, slide them left and refill."),
            "cider": wording.name("cider"),
            "cider_note": _("For the first player to labor in a round."),
            "reputation": wording.name("reputation"),
            "track": _("Advancement track"),
            "track_note": _(
                "One kind of good to a slot. Each good scores its slot's points, and the last "
                "filled slot sets your income."
            ),
            "empty": _("Empty track"),
            "ready": _("Ready"),
            "ready_note": _("Send these to explore, build, harvest, train or labor."),
            "exhausted": _("Exhausted"),
            "exhausted_note": _("At rest, a cider or a bed makes one ready."),
            "injured": _("Injured"),
            "injured_note": _("At rest, a potion or a bed makes one exhausted."),
            "sale": _("For sale"),
            "sale_note": _("Lowest price: {number}").format(number=rules.minimum_price),
        },
    }
