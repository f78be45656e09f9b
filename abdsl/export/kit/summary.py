"""A summary of the rules of the game, in which every number is that of the rules in play."""

from collections.abc import Iterator

from abdsl.export.kit.items import Item, Section, item, section, signed
from abdsl.wording import Wording, spoken


def summary(wording: Wording) -> list[Section]:
    """The sections of the summary."""
    _ = wording.gettext
    return [
        *section(_("Setting up"), _setup(wording)),
        *section(_("Your turn"), _turn(wording)),
        *section(_("Free actions"), _free_actions(wording)),
        *section(_("The end of a round"), _round_end(wording)),
        *section(_("Scoring"), _scoring(wording)),
    ]


def awards(wording: Wording) -> list[str]:
    """What the places in reputation are worth, for each number of players."""
    rules = wording.catalog.rules
    places = {count: rules.reputation_awards[count] or (0,) for count in rules.players}
    return [f"{players(wording, n)}: {' / '.join(map(signed, each))}" for n, each in places.items()]


def players(wording: Wording, count: int) -> str:
    """`2 players`."""
    return f"{count} {wording.kind('player', count)}"


def tie_rule(wording: Wording, ties: str) -> str:
    """How a tie in reputation is settled, for a value of `reputation_ties`."""
    _ = wording.gettext
    if ties == "halve":
        return _("Tied players add up their places and each take half, rounded up.")
    return _("Tied players add up their places and share them equally, rounded up.")


def _amount(wording: Wording, key: str, number: int) -> str:
    return spoken(wording.quantity(key, number))


def _setup(wording: Wording) -> Iterator[Item]:
    rules, _ = wording.catalog.rules, wording.gettext
    most = max(rules.players)
    coins = [
        [
            players(wording, count),
            *(rules.starting_coins + extra for extra in rules.extra_coins[count][:count]),
            *[""] * (most - count),
        ]
        for count in rules.players
    ]
    tired = " / ".join(str(count) for count in rules.players if count in rules.exhausted_start)
    tired_note = _("With {numbers} players, villagers without a hammer begin exhausted.")
    yield item(
        _("Each village"),
        _("Take a board, the starting house, the starting villagers (ready) and coins by seat."),
        tired and tired_note.format(numbers=tired),
        icon="starting",
        table=[[_("Seat"), *range(1, most + 1)], *coins],
    )
    yield item(
        _("The table"),
        _(
            "Shuffle houses, outposts, villagers and caves apart, the caves face up. Deal a row of "
            "{row} houses and a row of {row} outposts, and fill the training row. Lay out every "
            "star house, and {keys} key houses at random. Put special cards aside, {cider} on the "
            "main board, and all reputation markers on 0."
        ).format(
            row=rules.row_size,
            keys=rules.key_houses,
            cider=_amount(wording, "cider", rules.board_cider),
        ),
        icon="house",
    )


def _turn(wording: Wording) -> Iterator[Item]:
    rules, _ = wording.catalog.rules, wording.gettext
    yield item(
        "",
        _(
            "Play goes clockwise until everyone has passed. Take any free actions, then pass or "
            "send ready villagers to one main action, which exhausts them. With nobody ready, pass."
        ),
    )
    yield item(
        wording.name("explore"),
        _(
            "Send {number} or more into the top cave. Roll a die for the paragraph, hear it read "
            "out, and choose. Roll for each villager: it gives the lanterns of the highest die on "
            "its tile that the roll reaches. You may spend rerolls, and then injure villagers of "
            "the party for {lanterns} each."
        ).format(
            number=rules.party_minimum, lanterns=_amount(wording, "lantern", rules.injury_lanterns)
        ),
        _(
            "Reach an explore number to earn its reward and keep the cave, empty. If you fall "
            "short, the cave goes under the deck."
        ),
        icon="lantern",
    )
    yield item(
        wording.name("build"),
        _(
            "Send one with a hammer, and pay for a building on offer. An outpost needs one of your "
            "empty caves, and fills it. Put its stock on it, and refill the house or outpost row."
        ),
        icon="hammer",
    )
    yield item(
        wording.name("harvest"),
        _("Each villager sent takes one good off one of your buildings."),
        icon="good",
    )
    yield item(
        wording.name("train"),
        _(
            "Send one with a quill, and pay the price of a slot in the training row ({prices}). "
            "The newcomer arrives exhausted."
        ).format(prices=", ".join(map(str, rules.training_costs))),
        icon="quill",
    )
    yield item(
        wording.name("labor"),
        _(
            "Gain {coins} for each villager sent. The first to labor in a round also takes the "
            "cider on the main board."
        ).format(coins=_amount(wording, "coin", rules.labor_coins)),
        icon="coin",
    )


def _free_actions(wording: Wording) -> Iterator[Item]:
    rules, _ = wording.catalog.rules, wording.gettext
    yield item(
        wording.name("advance"),
        _(
            "Move goods onto your track, to stay. Each new kind takes the next empty slot. A good "
            "gained in your main action may be advanced or offered straight away."
        ),
        icon="income",
    )
    yield item(
        _("Trade"),
        _(
            "Offer one good, cider or potion for at least {coins}, or buy what a rival offers."
        ).format(coins=_amount(wording, "coin", rules.minimum_price)),
        icon="action",
    )
    yield item(
        wording.name("refresh"),
        _(
            "Once a turn, pay {coins} to put the house row or the outpost row under its deck and "
            "deal it anew."
        ).format(coins=_amount(wording, "coin", rules.refresh_cost)),
        icon="renewing",
    )
    yield item(
        _("Actions on cards"),
        _(
            "These are free unless marked as a main action. To heal a villager is to move it from "
            "injured to exhausted; to ready it, from exhausted to ready."
        ),
        icon="rule",
    )


def _round_end(wording: Wording) -> Iterator[Item]:
    rules, _ = wording.catalog.rules, wording.gettext
    yield item(
        _("Tidy up"),
        _(
            "Use abilities for the end of the round. After round {number}, go straight to scoring. "
            "Otherwise refill the main board's cider, slide the training row left and fill it."
        ).format(number=rules.rounds),
        icon="round",
    )
    yield item(
        _("Rest"),
        _(
            "Spend potions (injured to exhausted), then cider (exhausted to ready). Then each bed "
            "moves a different villager one such step."
        ),
        icon="bed",
    )
    yield item(
        _("Income"),
        _(
            "Gain the income of your last filled slot ({number} with none) and of your cards. "
            "Refill empty renewing stocks, and pass the first player's token to the left."
        ).format(number=rules.base_income),
        icon="income",
        table=[
            [_("Slot"), *range(1, len(rules.track_points) + 1)],
            [_("Income"), *rules.track_income[: len(rules.track_points)]],
            [_("Points"), *rules.track_points],
        ],
    )


def _scoring(wording: Wording) -> Iterator[Item]:
    rules, _ = wording.catalog.rules, wording.gettext
    yield item(
        _("Goods and cards"),
        _(
            "Advance once more, then use abilities for the end of the game. Score each good on "
            "your track by its slot, {points} for each building, the points on your cards, and "
            "those that you have gained."
        ).format(points=_amount(wording, "point", rules.building_points)),
        icon="point",
    )
    yield item(
        wording.name("reputation"),
        _("Score your position, and your place among the players, as the main board shows."),
        tie_rule(wording, rules.reputation_ties),
        icon="reputation",
        table=[
            [_("Position"), *rules.reputation_points],
            [_("Points"), *rules.reputation_points.values()],
        ],
    )
    yield item(
        _("The winner"),
        _("Most points wins. Coins break a tie, then buildings; after that the win is shared."),
        icon="star",
    )
