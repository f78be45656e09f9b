"""The main board and the players' boards, drawn from the rules in play."""

from typing import Any

from abdsl.export.kit.pieces import SEAT_COLOURS
from abdsl.export.kit.summary import awards
from abdsl.export.printed import Pages
from abdsl.packs.catalog import Catalog
from abdsl.packs.manifest import BASE

_ON_THE_BOARDS = frozenset(
    {"rounds", "training_costs", "board_cider", "base_income", "track_points", "track_income"}
    | {"reputation_points", "reputation_awards", "minimum_price", "players"}
)


def needs_boards(catalog: Catalog) -> bool:
    """Whether `base` is named, or a pack that changes a number that the boards show."""
    return any(
        pack == BASE or not _ON_THE_BOARDS.isdisjoint(catalog.sources[pack].manifest.rules)
        for pack in catalog.sources.named
    )


def boards(pages: Pages) -> dict[str, Any]:
    """The data of boards.typ."""
    wording = pages.wording
    catalog, _ = wording.catalog, wording.gettext
    rules = catalog.rules
    seats = enumerate(SEAT_COLOURS[: max(rules.players)], 1)
    houses = [card for card in catalog.cards.values() if card.kind == "house"]
    return {
        "seats": [{"name": _("Player {number}").format(number=n), "colour": c} for n, c in seats],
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
