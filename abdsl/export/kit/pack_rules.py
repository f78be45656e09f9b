"""The page that says what a pack changes: all that a table needs and that is on no card."""

from collections import Counter
from collections.abc import Iterator, Mapping
from typing import Any

from abdsl.export.kit.leaflet import Item, item, sections, signed
from abdsl.export.kit.summary import players, tie_rule
from abdsl.export.stories.book import added_choices
from abdsl.export.stories.story_map import faces_of, is_exported
from abdsl.packs.catalog import Card, Catalog, Cave, Passage, pack_of
from abdsl.packs.manifest import BASE
from abdsl.syntax import nodes as n
from abdsl.wording import N_, Line, Text, Wording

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


def pack_rules(wording: Wording, numbers: Mapping[str, str]) -> list[dict[str, Any]]:
    """The sections of the page, for the named packs."""
    _ = wording.gettext
    return sections(
        (_("What goes where"), _setup(wording)),
        (_("Goals"), _goals(wording)),
        (_("Changed numbers"), _overrides(wording)),
        (_("New rules"), _rules(wording, numbers)),
        (_("Goods and resources"), _items(wording)),
        (_("Actions on cards"), _actions(wording, numbers)),
        (_("Changed cards and paragraphs"), _changes(wording, numbers)),
        (_("Take out of the game"), _removals(wording)),
        (_("What the story remembers"), _flags(wording)),
    )


def _own(catalog: Catalog) -> list[Card | Cave]:
    cards: list[Card | Cave] = [*catalog.cards.values(), *catalog.caves.values()]
    return [card for card in cards if card.pack in catalog.sources.named and not card.removed]


def _setup(wording: Wording) -> Iterator[Item]:
    catalog, _ = wording.catalog, wording.gettext
    piles: dict[str, Counter[str]] = {}
    for card in sorted(_own(catalog), key=lambda card: card.kind):
        if card.kind != "rule":
            piles.setdefault(_pile_of(card, wording), Counter())[card.kind] += card.copies
    for where, kinds in piles.items():
        counts = ", ".join(f"{count} {wording.kind(kind, count)}" for kind, count in kinds.items())
        yield item(counts, where, icon=kinds.most_common(1)[0][0].partition(" ")[0])
    seats = max(catalog.sources.rules["players"])
    if BASE not in catalog.sources.named and max(catalog.rules.players) > seats:
        more = _("With more than {number} players, print more of the starting cards and tiles.")
        yield item("", more.format(number=seats), icon="starting")


def _pile_of(card: Card | Cave, wording: Wording) -> str:
    _ = wording.gettext
    if isinstance(card, Cave) and card.deck:
        where = _("Shuffle into a separate deck, face up: {deck}.")
        return where.format(deck=wording.name(card.deck))
    if BASE in wording.catalog.sources.named:
        usual = _("Shuffle each kind into a deck of its own.")
    else:
        usual = _("Shuffle in with the others of the same kind.")
    return {
        "star": _("Lay out on offer, in every game."),
        "key": _("Add to the pile from which the game's key houses are drawn."),
        "starting": _("Give to every player at the start."),
        "special": _("Keep aside until handed out by a card or the book."),
    }.get(card.kind.partition(" ")[0], usual)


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
            was = Line((Text(_("Before: {value}").format(value=old)),), role="reminder")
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


def _flavour(text: str) -> list[Line]:
    return [Line((Text(each),), role="prose") for each in text.split("\n\n") if each]


def _rules(wording: Wording, numbers: Mapping[str, str]) -> Iterator[Item]:
    for card in _own(wording.catalog):
        if isinstance(card, Card) and card.kind == "rule":
            lines = _card_text(card, wording, numbers)
            yield item(card.title, *_flavour(card.flavour), *lines, icon="rule")


def _items(wording: Wording) -> Iterator[Item]:
    _ = wording.gettext
    meanings = {
        "good": _("A good: it can be offered, and advanced on the track."),
        "resource": _("A resource: each player keeps their own. It never goes on the track."),
        "shared resource": _("A shared resource: keep one pile for the whole table."),
    }
    for key, each in wording.catalog.items.items():
        if is_exported(each, wording.catalog):
            tags = ", ".join(map(wording.tag, each.tags))
            title = f"{each.title} ({tags})" if tags else each.title
            yield item(title, *_flavour(each.flavour), meanings[each.kind], icon=key)


def _actions(wording: Wording, numbers: Mapping[str, str]) -> Iterator[Item]:
    for card in _own(wording.catalog):
        if isinstance(card, Card) and card.kind != "rule":
            actions = [each for each in card.abilities if isinstance(each, n.Action)]
            lines = [
                x for each in actions for x in wording.ability(each, card, numbers.__getitem__)
            ]
            if lines:
                yield item(card.title, *lines, icon="action")


def _changes(wording: Wording, numbers: Mapping[str, str]) -> Iterator[Item]:
    catalog, _ = wording.catalog, wording.gettext
    for entry in catalog.entries.values():
        if entry.pack in catalog.sources.named or not is_exported(entry, catalog):
            continue
        origin = f"{wording.kind(entry.kind)}, {wording.pack_title(entry.pack)}"
        swap = _("Use the new card in place of the old one.")
        if isinstance(entry, Card):
            lines = _card_text(entry, wording, numbers)
            yield item(f"{entry.title} ({origin})", swap, *lines, icon="renewing")
        elif isinstance(entry, Cave):
            ways = list(faces_of(entry))
            table = [
                [_("Die"), *(way.label for way in ways)],
                [_("Read"), *(numbers[way.targets[0]] for way in ways)],
            ]
            yield item(f"{wording.name(entry.key)} ({origin})", swap, icon="cave", table=table)
        elif isinstance(entry, Passage):
            labels = "; ".join(choice.label for choice in added_choices(entry, catalog))
            text = _("It has more choices, at the end of this pack's book: {choices}")
            yield item(f"{numbers[entry.key]} ({origin})", text.format(choices=labels), icon="flag")


def _removals(wording: Wording) -> Iterator[Item]:
    catalog = wording.catalog
    named = catalog.sources.named
    for entry in catalog.entries.values():
        if entry.removed and entry.changed_by[-1] in named and entry.pack not in named:
            title = wording.name(entry.key)
            origin = f"{wording.kind(entry.kind)}, {wording.pack_title(entry.pack)}"
            yield item(f"{title} ({origin})", icon=entry.kind.partition(" ")[0])


def _flags(wording: Wording) -> Iterator[Item]:
    catalog, _ = wording.catalog, wording.gettext
    named = catalog.sources.named
    declarations = (d for pack in named for file in catalog.files[pack] for d in file.declarations)
    story = (line for d in declarations if d.kind != "scenario" for line in n.lines_in(d.body))
    used = {line.flag.key for line in story if isinstance(line, n.Remember)}
    keys = {key for key in (*used, *catalog.flags) if pack_of(key) in named}
    if keys:
        yield item("", _("Tick a player's box when they remember; rub it out when they forget."))
    for title in sorted(map(wording.name, keys)):
        yield item("", title, icon="flag", boxes=max(catalog.rules.players))
