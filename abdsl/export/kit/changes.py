"""The rulebook's sections on what the named packs add to the game, and what they change in it."""

from collections.abc import Iterator, Mapping
from typing import Any

from abdsl.export.kit.general_rules import general_rules
from abdsl.export.kit.items import Item, Section, item, section, signed
from abdsl.export.kit.summary import players, tie_rule
from abdsl.export.kit.usage import Usage
from abdsl.export.stories.book import added_choices
from abdsl.export.stories.story_map import faces_of, is_exported
from abdsl.packs.catalog import Card, Cave, Passage
from abdsl.packs.manifest import BASE
from abdsl.syntax import nodes as n
from abdsl.wording import N_, Line, Text, Wording, spoken
from abdsl.wording.descriptions import remarks

RULE_NAMES = {
    "players": N_("Numbers of players"),
    "rounds": N_("Rounds"),
    "starting_coins": N_("Starting coins"),
    "extra_coins": N_("Extra starting coins, by number of players and seat"),
    "exhausted_start": N_("Numbers of players at which those without a hammer start exhausted"),
    "starting_order": N_("The order of starting cards"),
    "row_size": N_("Cards in a row"),
    "key_houses": N_("Key houses on offer"),
    "training_costs": N_("Costs in the training row"),
    "board_cider": N_("Cider on the main board"),
    "party_minimum": N_("Smallest exploring party"),
    "lanterns": N_("Usual lanterns, by lowest roll"),
    "injury_lanterns": N_("Lanterns for an injury"),
    "labor_coins": N_("Coins for labor"),
    "refresh_cost": N_("Cost to refresh a row"),
    "minimum_price": N_("Lowest price of an offer"),
    "base_income": N_("Income with an empty track"),
    "track_points": N_("Points on the track"),
    "track_income": N_("Income on the track"),
    "building_points": N_("Points for a building"),
    "reputation_points": N_("Points by position in reputation"),
    "reputation_awards": N_("Reputation awards, by number of players"),
    "reputation_ties": N_("Ties in reputation"),
}


def what_is_new(usage: Usage, wording: Wording, numbers: Mapping[str, str]) -> list[Section]:
    """The sections that have anything in them."""
    _ = wording.gettext
    seats = max(usage.catalog.rules.players)
    flags = sorted(map(wording.name, usage.flags))
    return [
        *section(_("New rules"), _rules(usage, wording, numbers)),
        *section(_("Goals"), _goals(wording)),
        *section(_("Changed numbers"), _overrides(wording)),
        *section(_("Goods and resources"), _items(usage, wording)),
        *section(_("How the new cards work"), general_rules(usage, wording)),
        *section(_("Actions on cards"), _actions(usage, wording, numbers)),
        *section(_("Changed cards and paragraphs"), _changes(wording, numbers)),
        *section(
            _("What the story remembers"),
            (item("", title, icon="flag", boxes=seats) for title in flags),
            _("Tick a player's box when they remember; rub it out when they forget."),
        ),
    ]


def _goals(wording: Wording) -> Iterator[Item]:
    for goal in wording.catalog.goals:
        if goal.pack in wording.catalog.sources.named:
            yield item("", *wording.goal(goal), icon="star")


def _overrides(wording: Wording) -> Iterator[Item]:
    sources, _ = wording.catalog.sources, wording.gettext
    before = dict(sources.rules)
    after: dict[str, Any] = {}
    for pack in sources.packs:
        (after if pack.id in sources.named and pack.id != BASE else before).update(
            pack.manifest.rules
        )
    for key, value in after.items():
        new, old = _value(wording, key, value), _value(wording, key, before[key])
        if new != old:
            was = Line((Text(_("Before: {value}").format(value=old)),), role="prose")
            yield item(_(RULE_NAMES[key]), new, was, icon="rule")


def _value(wording: Wording, key: str, value: Any) -> str:
    if key == "reputation_ties":
        return tie_rule(wording, value)
    if isinstance(value, list):
        return ", ".join(map(signed, value)) or "–"
    if not isinstance(value, dict):
        return signed(value)
    entries = []
    for number in sorted(map(int, value)):
        each = value[str(number)]
        if isinstance(each, list):
            entries.append(f"{players(wording, number)}: {' / '.join(map(signed, each)) or '–'}")
        else:
            entries.append(f"{signed(number)}{'+' * (key == 'lanterns')} → {signed(each)}")
    return "; ".join(entries)


def _card_text(card: Card, wording: Wording, numbers: Mapping[str, str]) -> list[Line]:
    text = wording.card(card, numbers.__getitem__)
    return [*text.facts, *text.lines]


def _rules(usage: Usage, wording: Wording, numbers: Mapping[str, str]) -> Iterator[Item]:
    for card in usage.cards:
        if isinstance(card, Card) and card.kind == "rule":
            lines = _card_text(card, wording, numbers)
            yield item(card.title, *wording.flavour(card), *lines, icon="rule")


def _items(usage: Usage, wording: Wording) -> Iterator[Item]:
    _ = wording.gettext
    meanings = {
        "good": _("A good: it can be offered, and advanced on the track."),
        "resource": _("A resource: each player keeps their own. It never goes on the track."),
        "shared resource": _("A shared resource: keep one pile for the whole table."),
    }
    for each in usage.items:
        tags = ", ".join(map(wording.tag, each.tags))
        sentences = [meanings[each.kind]]
        if each.limit is not None:
            limit = _("The limit is {number}, and any gain past that is lost.")
            sentences.append(limit.format(number=each.limit))
        sentences += (spoken(line.parts) for line in remarks(wording, each))
        title = f"{each.title} ({tags})" if tags else each.title
        yield item(title, *wording.flavour(each), " ".join(sentences), icon=each.key)


def _actions(usage: Usage, wording: Wording, numbers: Mapping[str, str]) -> Iterator[Item]:
    """Those of all but rules, which are given whole, and what the players are to find in decks."""
    for card in usage.cards:
        if isinstance(card, Card) and card.kind not in ("rule", "card"):
            actions = [each for each in card.abilities if isinstance(each, n.Action)]
            label = numbers.__getitem__
            lines = [line for each in actions for line in wording.ability(each, card, label)]
            if lines:
                own_words = card.text is not None and wording.card(card, label).lines
                yield item(card.title, *(own_words or lines), icon="action")


def _changes(wording: Wording, numbers: Mapping[str, str]) -> Iterator[Item]:
    catalog, _ = wording.catalog, wording.gettext
    for entry in catalog.entries.values():
        if entry.pack in catalog.sources.named or not is_exported(entry, catalog):
            continue
        origin = f"{wording.kind(entry.kind)}, {wording.pack_title(entry.pack)}"
        if isinstance(entry, Card):
            lines = _card_text(entry, wording, numbers)
            yield item(f"{entry.title} ({origin})", *lines, icon="renewing")
        elif isinstance(entry, Cave):
            ways = list(faces_of(entry))
            table = [
                [_("Die"), *(way.label for way in ways)],
                [_("Read"), *(numbers[way.targets[0]] for way in ways)],
            ]
            yield item(f"{wording.name(entry.key)} ({origin})", icon="cave", table=table)
        elif isinstance(entry, Passage):
            labels = "; ".join(choice.label for choice in added_choices(entry, catalog))
            text = _("It has more choices, at the end of this pack's book: {choices}")
            yield item(f"{numbers[entry.key]} ({origin})", text.format(choices=labels), icon="flag")
