"""Which cards are printed, how often, and what is on each side of them."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple

from abdsl.analysis.cache import per_catalog
from abdsl.analysis.supply import is_starting
from abdsl.diagnostics.model import Span, UsageError
from abdsl.diagnostics.suggest import with_article
from abdsl.export.cards.card_content import Content, content_of
from abdsl.export.cards.decks import Look, deck_of, look_of, pile_art
from abdsl.export.cards.progress import Progress, unwatched
from abdsl.export.stories.story_map import is_exported
from abdsl.export.theme import colour_name
from abdsl.packs.catalog import Card, Catalog, Cave, Picture
from abdsl.syntax.kinds import CARD_KINDS
from abdsl.wording import Wording
from abdsl.wording.descriptions import things_called

_KINDS = (*CARD_KINDS, "cave", "rule")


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

    look: Look
    deck: str
    title: str
    pack: str
    """Whose colours and fonts it has."""
    art: Picture | None
    """A pack's own picture, which is then all of the back."""

    @property
    def kind(self) -> str:
        """The kind of card that it is the back of."""
        return self.look.kind

    @property
    def key(self) -> str:
        """That of its deck, or for a built-in pile the kind, as in `star house`."""
        return self.deck or self.kind


@dataclass(frozen=True, eq=False)
class Face:
    """One side of a card as it is printed."""

    source: Card | Cave
    """Untranslated, so that its scene is the same in every language."""
    pack: str
    """The last pack to have a say in it. The card has that pack's look, title and version."""
    pack_title: str
    span: Span
    """Where that pack declares or changes it."""
    count: int
    look: Look
    back: Back
    content: Content
    reverse: "Face | None" = None
    """Its `other side`, which is printed in the place of `back`."""

    @property
    def sides(self) -> tuple["Face", ...]:
        """It, and its reverse if it has one."""
        return (self, self.reverse) if self.reverse else (self,)


def faces_of(wording: Wording, numbers: Mapping[str, str], only: Sequence[str] = ()) -> list[Face]:
    """The cards to print, by pack and then by kind. Raises `UsageError` for a wrong `only`."""
    catalog = wording.catalog
    if only:
        wanted = {card.key for name in only for card in _called(wording, name)}
    else:
        wanted = {card.key for card in all_cards(catalog) if is_exported(card, catalog)}
    # A card's other side has no copies of its own, so it brings the cards that it is printed on.
    wanted.update(front for key in list(wanted) for front in catalog.fronts.get(key, ()))
    return fronts_of(wording, numbers, [card for card in all_cards(catalog) if card.key in wanted])


def all_cards(catalog: Catalog) -> list[Card | Cave]:
    """Whatever has a face, in any pack of the game."""
    cards: list[Card | Cave] = [*catalog.cards.values(), *catalog.caves.values()]
    return [card for card in cards if not card.removed]


def fronts_of(
    wording: Wording, numbers: Mapping[str, str], cards: Iterable[Card | Cave]
) -> list[Face]:
    """The faces of those of `cards` that are not just another's reverse, in the order printed."""
    wording, reverses = wording.for_print(), wording.catalog.fronts
    faces = [
        face_of(wording, numbers, card.key)
        for card in cards
        if card.key not in reverses or _other_side(wording.catalog, card)
    ]
    order = [pack.id for pack in wording.catalog.sources.packs]
    return sorted(faces, key=lambda f: (order.index(f.pack), _KINDS.index(f.back.kind), f.back.key))


def face_of(wording: Wording, numbers: Mapping[str, str], key: str) -> Face:
    """The face of any one card or cave."""
    wording = wording.for_print()
    catalog = wording.catalog
    if behind := _other_side(catalog, catalog.cards.get(key)):
        front = _side(wording, numbers, key, behind)
        return replace(front, reverse=_side(wording, numbers, behind, key))
    return _side(wording, numbers, key, catalog.fronts.get(key, ("",))[0])


def sides_of(faces: Iterable[Face]) -> list[Face]:
    """All that is drawn for `faces`: each of them, followed by its reverse if it has one."""
    return [side for face in faces for side in face.sides]


def backs_of(faces: Iterable[Face]) -> list[Back]:
    """Each different back that is printed, once."""
    return list(dict.fromkeys(face.back for face in faces if face.reverse is None))


def _other_side(catalog: Catalog, card: Card | Cave | None) -> str:
    other = catalog.cards.get(card.other_side) if isinstance(card, Card) else None
    return other.key if other and not other.removed else ""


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


@per_catalog
def _changes(catalog: Catalog) -> dict[str, Span]:
    return {
        declaration.name.key: declaration.name.span
        for pack in catalog.sources.packs
        for file in catalog.files[pack.id]
        for declaration in file.declarations
        if declaration.kind == "change" and declaration.name
    }


def _side(wording: Wording, numbers: Mapping[str, str], key: str, other_side: str) -> Face:
    catalog, original = wording.catalog, wording.catalog.translations.catalog
    card, source = (each.cards.get(key) or each.caves[key] for each in (catalog, original))
    pack = (card.pack, *card.changed_by)[-1]
    seats = max(catalog.rules.players) if isinstance(card, Card) and is_starting(card) else 1
    return Face(
        source=source,
        pack=pack,
        pack_title=wording.pack_title(pack),
        span=_changes(catalog).get(key, card.span),
        count=card.copies * seats,
        look=look_of(original, card.kind, deck_of(original, source)),
        back=_back(wording, source),
        content=content_of(wording, numbers, card, other_side),
    )


def _back(wording: Wording, card: Card | Cave) -> Back:
    """What is shuffled in must not show from behind, whether it is special or an expansion's."""
    catalog = wording.catalog.translations.catalog
    deck = deck_of(catalog, card)
    kind = "cave" if isinstance(card, Cave) else "card" if deck else card.kind
    look = look_of(catalog, kind, deck)
    if deck:
        return Back(look, deck.key, wording.name(deck.key), deck.pack, deck.art)
    name, art = wording.kind(kind), pile_art(catalog, colour_name(kind))
    return Back(look, "", name[:1].upper() + name[1:], catalog.sources.packs[0].id, art)
