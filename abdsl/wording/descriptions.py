"""Anything with an id or a title, described for a person who asks what it is."""

from dataclasses import dataclass, replace
from itertools import groupby

from abdsl.diagnostics.model import UsageError
from abdsl.diagnostics.suggest import closest
from abdsl.packs.catalog import (
    Card,
    Catalog,
    Cave,
    Deck,
    Entry,
    Flag,
    Goal,
    ItemType,
    Passage,
    id_of,
)
from abdsl.packs.manifest import namespace
from abdsl.syntax import nodes as n
from abdsl.syntax.vocabulary import DIE_FACES, ITEMS, fold
from abdsl.wording.text import Line, Link, Text
from abdsl.wording.wording import Labeller, Wording


@dataclass(frozen=True)
class Description:
    """What there is to print about one thing."""

    title: str
    kind: str
    facts: tuple[Line, ...] = ()
    lines: tuple[Line, ...] = ()
    flavour: str = ""


def things_called(wording: Wording, name: str) -> tuple[Entry | Goal, ...]:
    """What `name` can mean, the likeliest first: an id, or else a title in either language.

    An action stands for its card. Raises `UsageError`, with a near miss, if it means nothing.
    """
    catalog = wording.catalog
    pack, _, id = fold(name.strip()).rpartition(".")
    keys = catalog.meanings(id, namespace(pack))
    by_key = {**_cards_by_action(catalog), **catalog.entries}
    found: list[Entry | Goal] = [by_key[key] for key in keys if key in by_key]
    titles = _by_title(wording)
    if found := found or titles.get(fold(name.strip()), []):
        return tuple(dict.fromkeys(found))
    if not pack and id in ITEMS:
        raise UsageError(f"`{name}` is built into the game, and has no card or text to show")
    packs = ", ".join(each.manifest.name for each in catalog.sources.packs)
    near = closest(id, map(id_of, by_key)) or closest(fold(name), titles)
    near = near or next((each for each in sorted(map(id_of, by_key)) if id and id in each), None)
    if pack and any(key in by_key for key in catalog.meanings(id)):
        near = id
    help = f"Did you mean `{near}`?" if near else "If it is in another pack, name that after it."
    raise UsageError(f"there is nothing named `{name}` in {packs}\n{help}")


def _cards_by_action(catalog: Catalog) -> dict[str, Entry]:
    return {
        ability.name.key: card
        for card in catalog.cards.values()
        for ability in n.lines_in(card.abilities)
        if isinstance(ability, n.Action)
    }


def _by_title(wording: Wording) -> dict[str, list[Entry | Goal]]:
    catalog, original = wording.catalog, wording.catalog.translations.catalog
    shown: list[Entry | Goal] = [*catalog.entries.values(), *catalog.goals]
    written: list[Entry | Goal] = [*original.entries.values(), *original.goals]
    titles: dict[str, list[Entry | Goal]] = {}
    for thing, source in zip(reversed(shown), reversed(written), strict=True):
        for title in {fold(thing.title), fold(source.title)}:
            titles.setdefault(title, []).append(thing)
    return titles


def described(wording: Wording, thing: Entry | Goal, label: Labeller) -> Description:
    """A description of a thing of `wording.catalog`."""
    if isinstance(thing, Goal):
        return Description(thing.title, wording.kind("goal"), lines=wording.goal(thing))
    _ = wording.gettext
    about = Description(thing.title, wording.kind(thing.kind))
    facts: list[Line] = []
    match thing:
        case Card():
            text = wording.card(thing, label)
            about = replace(about, facts=text.facts, lines=text.lines)
            facts += [_fact(_("Deck"), wording.name(thing.deck))] if thing.deck else []
        case Cave():
            about = replace(about, title=wording.name(thing.key), lines=_faces(thing, label))
            facts += [_fact(_("Deck"), wording.name(thing.deck))] if thing.deck else []
        case Passage():
            about = replace(about, lines=wording.block(thing.body, label))
            if thing.kind == "paragraph":
                about = replace(about, title=label(thing.key))
            elif thing.parameters:
                names = ", ".join(name.text for name in thing.parameters)
                about = replace(about, title=f"{thing.title}({names})")
        case ItemType():
            amounts = (f"{number} {wording.noun(thing.key, number)}" for number in (1, 2))
            facts.append(_fact(_("Counted as"), ", ".join(amounts)))
            facts += [] if thing.limit is None else [_fact(_("Limit"), str(thing.limit))]
        case Deck(holds="cards"):
            cards = ", ".join(card.title for card in wording.catalog.cards_in(thing.key))
            facts.append(_fact(_("Cards"), cards or "0"))
            about = replace(about, lines=wording.deck_setup(thing))
        case Deck():
            caves = [cave for cave in wording.catalog.caves.values() if cave.deck == thing.key]
            facts.append(_fact(_("Caves"), ", ".join(c.id for c in caves if not c.removed) or "0"))
    if isinstance(thing, ItemType | Flag):
        about = replace(about, lines=remarks(wording, thing))
    if isinstance(thing, Card | ItemType) and thing.tags:
        facts.append(_fact(_("Tags"), ", ".join(map(wording.tag, thing.tags))))
    if isinstance(thing, Card | Cave) and thing.copies != 1:
        facts.append(_fact(_("Copies"), str(thing.copies)))
    if thing.changed_by:
        packs = ", ".join(
            map(wording.pack_title, thing.changed_by[-1:] if thing.removed else thing.changed_by)
        )
        facts.append(_fact(_("Removed by") if thing.removed else _("Changed by"), packs))
    flavour = thing.flavour if isinstance(thing, Card | Cave | Deck | ItemType) else ""
    return replace(about, facts=(*about.facts, *facts), flavour=flavour)


def remarks(wording: Wording, thing: ItemType | Flag) -> tuple[Line, ...]:
    """What the lines under a good, resource or flag mean at the table."""
    _ = wording.gettext
    said = {
        _("Players may trade it."): isinstance(thing, ItemType) and thing.can_be_offered,
        _("It is kept from one game of a campaign to the next."): thing.lasting,
        _("It has no tokens."): thing.hidden,
    }
    return tuple(Line((Text(words),)) for words, applies in said.items() if applies)


def _fact(name: str, value: str) -> Line:
    return Line((Text(name, bold=True), Text(f": {value}")))


def _faces(cave: Cave, label: Labeller) -> tuple[Line, ...]:
    lines = []
    for key, group in groupby(DIE_FACES, lambda face: cave.faces[face - 1]):
        low, *others = group
        faces = f"{low}–{others[-1]}" if others else str(low)
        lines.append(Line((Text(faces, bold=True), Text(": "), Link(key, label(key)))))
    return tuple(lines)
