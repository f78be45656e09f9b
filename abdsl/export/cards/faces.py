"""Which cards are printed, how often, and what each one says."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, NamedTuple

from abdsl.diagnostics.model import Span, UsageError
from abdsl.diagnostics.suggest import with_article
from abdsl.export.cards.progress import Progress, unwatched
from abdsl.export.iconset import skill_key
from abdsl.export.stories.story_map import is_exported
from abdsl.packs.catalog import BUILDING_KINDS, VILLAGER_KINDS, Card, Catalog, Cave, pack_of
from abdsl.wording import Wording, as_json
from abdsl.wording.descriptions import things_called

_KINDS = (*BUILDING_KINDS, *VILLAGER_KINDS, "cave", "rule")


@dataclass(frozen=True)
class Printing:
    """The choices that hold for cards in every form."""

    fonts: Sequence[Path] = ()
    """Folders of fonts, besides those of the packs."""
    low_ink: bool = False
    only: Sequence[str] = ()
    """Ids or titles as a user typed them. With none, all cards of the named packs are printed."""
    scaling: Progress = unwatched
    """Is told of the large pictures that are scaled down."""


class Back(NamedTuple):
    """What all cards that are shuffled together look like from behind."""

    kind: str
    deck: str
    title: str
    pack: str
    """Whose colours and fonts it has."""


@dataclass(frozen=True, eq=False)
class Face:
    """One card as it is printed."""

    source: Card | Cave
    """Untranslated, so that its scene is the same in every language."""
    pack: str
    """The last pack to have a say in it. The card has that pack's look, name and version."""
    span: Span
    """Where that pack declares or changes it."""
    count: int
    back: Back
    content: Mapping[str, Any]
    """Its words and numbers, as JSON data."""


def faces_of(wording: Wording, numbers: Mapping[str, str], only: Sequence[str] = ()) -> list[Face]:
    """The cards to print, by pack and then by kind. Raises `UsageError` for a wrong `only`."""
    catalog = wording.catalog
    cards: list[Card | Cave] = [*catalog.cards.values(), *catalog.caves.values()]
    if only:
        wanted = {card.key for name in only for card in _called(wording, name)}
        cards = [card for card in cards if card.key in wanted]
    else:
        cards = [card for card in cards if is_exported(card, catalog)]
    changes = _changes(catalog)
    faces = [_face(wording, numbers, card, changes.get(card.key, card.span)) for card in cards]
    order = [pack.id for pack in catalog.sources.packs]
    return sorted(faces, key=lambda f: (order.index(f.pack), _KINDS.index(f.back.kind), f.back))


def backs_of(faces: Iterable[Face]) -> list[Back]:
    """Each different back, once."""
    return list(dict.fromkeys(face.back for face in faces))


def _called(wording: Wording, name: str) -> list[Card | Cave]:
    things = things_called(wording, name)
    cards = [thing for thing in things if isinstance(thing, Card | Cave)]
    if not cards:
        kind = getattr(things[0], "kind", "goal")
        raise UsageError(f"`{name}` is {with_article(kind)}, which has no card")
    if all(card.removed for card in cards):
        raise UsageError(f"`{name}` is removed by the pack `{cards[0].changed_by[-1]}`")
    cards = [card for card in cards if not card.removed]
    return [card for card in cards if is_exported(card, wording.catalog)] or cards[:1]


def _changes(catalog: Catalog) -> dict[str, Span]:
    return {
        declaration.name.key: declaration.name.span
        for pack in catalog.sources.packs
        for file in catalog.files[pack.id]
        for declaration in file.declarations
        if declaration.kind == "change" and declaration.name
    }


def _face(wording: Wording, numbers: Mapping[str, str], card: Card | Cave, span: Span) -> Face:
    catalog = wording.catalog
    source = catalog.translations.catalog.entries[card.key]
    assert isinstance(source, Card | Cave)
    deck = card.deck if isinstance(card, Cave) else ""
    kind_name = wording.kind(card.kind)
    content: dict[str, Any] = {
        "id": card.id,
        "kind": card.kind,
        "kind_name": kind_name,
        "title": card.title,
        "flavour": card.flavour,
        "lines": [],
        "cost": None,
        "beds": 0,
        "income": 0,
        "points": 0,
        "stock": [],
        "tags": [],
        "skills": [],
        "lanterns": [],
        "paragraphs": [],
        "deck": None,
    }
    if isinstance(card, Cave):
        content["title"] = wording.name(card.key)
        content["paragraphs"] = [numbers[key] for key in card.faces]
        content["deck"] = wording.name(deck) if deck else None
    else:
        content |= _card_content(wording, numbers, card)
    # An expansion's cards are shuffled in with those of base, so its look must not show behind.
    styled_by = pack_of(deck) or catalog.sources.packs[0].id
    title = content["deck"] or kind_name[:1].upper() + kind_name[1:]
    seats = max(catalog.rules.players) if card.kind.startswith("starting") else 1
    pack = (card.pack, *card.changed_by)[-1]
    back = Back(card.kind, deck, title, styled_by)
    return Face(source, pack, span, card.copies * seats, back, content)


def _card_content(wording: Wording, numbers: Mapping[str, str], card: Card) -> dict[str, Any]:
    text = wording.card(card, numbers.__getitem__)
    thresholds = card.lanterns or wording.catalog.rules.lanterns.items()
    return {
        "lines": as_json(text.lines),
        "cost": card.cost,
        "beds": text.beds,
        "income": text.income,
        "points": text.points,
        "stock": [
            {
                "icon": stock.good.name.key,
                "name": wording.noun(stock.good.name.key, stock.amount),
                "amount": stock.amount,
                "renewing": stock.renewing,
            }
            for stock in card.stock
        ],
        "tags": [wording.tag(tag) for tag in card.tags],
        "skills": [{"icon": skill_key(each), "name": wording.skill(each)} for each in card.skills],
        "lanterns": [{"roll": roll, "amount": n} for roll, n in thresholds if card.is_villager],
    }
