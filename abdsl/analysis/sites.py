"""Every line with what is known where it stands: who "you" is, and which cards it speaks of."""

from collections.abc import Iterator, Mapping
from typing import Literal, NamedTuple

from abdsl.analysis.traits import runs_now
from abdsl.packs.catalog import KINDS_OF_NOUN, Card, Catalog, Entry
from abdsl.syntax import nodes as n

Meant = Card | n.Selector | None
"""A card that a line speaks of: that very one, one of a selection, or one that is not known."""

ALL_SORTS = frozenset({"house", "outpost", "villager", "card", "rule"})
_WITH_A_PARTY = frozenset(
    {"explore", "succeed", "fail", "labor", "sent", "before sent", "after explore", "after act"}
)
_BETWEEN_TURNS = frozenset(
    {"setup", "round start", "all passed", "round end", "game end", "after scoring"}
    | {"turn start", "pass"}
)
_THAT_AT: Mapping[str, n.Noun] = {
    "build": "buildings",
    "train": "villagers",
    "injure": "villagers",
    "before injure": "villagers",
    "draw": "cards",
}


class Scope(NamedTuple):
    """What is known in one block. In a paragraph or an effect, that starts as nothing."""

    holder: Entry
    this: Meant = None
    that: Meant = None
    picked: Mapping[str, Meant] = {}
    you: Literal["owner", "that rival", ""] = ""
    moment: n.Moment | None = None
    party_out: bool | None = None
    """Whether anybody's villagers are sent; `None` if that depends."""
    granted_by: n.Grant | n.Lasting | None = None
    """For an ability, the line that gives it, unless it is printed on the card."""


def has_own_party(event: n.Event) -> bool:
    """Whether "you" are sure to have villagers out, who are free to roll, at this event."""
    return event.moment in _WITH_A_PARTY and not event.rival


def sites(catalog: Catalog) -> Iterator[tuple[n.Node, Scope]]:
    """The abilities and effects of all cards, paragraphs and named effects, at any depth."""
    for card in catalog.cards.values():
        if not card.removed:
            yield from _sites(catalog, card.abilities, Scope(card, card, you="owner"))
    for passage in (*catalog.paragraphs.values(), *catalog.effects.values()):
        yield from _sites(catalog, passage.body, Scope(passage))


def _sites(
    catalog: Catalog, block: tuple[n.Node, ...], scope: Scope
) -> Iterator[tuple[n.Node, Scope]]:
    for line in block:
        yield line, scope
        for inner in line.blocks:
            yield from _sites(catalog, inner.lines, scope_inside(catalog, line, inner, scope))


def scope_inside(catalog: Catalog, line: n.Node, inner: n.Inner, scope: Scope) -> Scope:
    """The scope of a block below a line."""
    if not runs_now(inner):
        scope = scope._replace(moment=None, party_out=None)
    if inner.other_player:
        scope = scope._replace(you="")
    if n.Need.THAT_RIVAL in inner.gives and scope.you == "that rival":
        scope = scope._replace(you="")
    match line:
        case n.Trigger(event=event) | n.NextTime(event=event):
            is_out = event.moment in _WITH_A_PARTY or event.moment == "roll"
            party_out = is_out or (False if event.moment in _BETWEEN_TURNS else None)
            that = _that_at(event) if n.Need.THAT_CARD in inner.gives else scope.that
            return scope._replace(that=that, moment=event.moment, party_out=party_out)
        case n.Action():
            return scope._replace(party_out=line.sends is not None)
        case n.MaySend():
            return scope._replace(party_out=True)
        case n.ForEach(who="that rival" | "owner" as who):
            return scope._replace(you=who)
        case n.PickCard() | n.ForEachCard() if line.name:
            return scope._replace(picked={**scope.picked, line.name.key: line.selector})
        case n.PickCard() | n.ForEachCard():
            return scope._replace(that=line.selector)
        case n.Grant():
            return scope._replace(this=meant(catalog, line.target, scope), you="", granted_by=line)
        case n.Lasting():
            return scope._replace(granted_by=line)
        case _:
            return scope._replace(that=None) if n.Need.THAT_CARD in inner.gives else scope


def _that_at(event: n.Event) -> Meant:
    if isinstance(event.subject, n.Selector):
        return event.subject
    return n.Selector(event.span, _THAT_AT[event.moment]) if event.moment in _THAT_AT else None


def meant(catalog: Catalog, target: n.Target | n.Selector, scope: Scope) -> Meant:
    """What is known of the cards that a target stands for."""
    match target:
        case n.Pronoun():
            return scope.this if target.word == "this" else scope.that
        case n.Picked():
            return scope.picked.get(target.name.key)
        case n.NamedCard():
            return catalog.cards.get(target.card.key)
        case n.Selector():
            return target
        case _:
            return target.selector


def sorts_of(cards: Meant) -> frozenset[str]:
    """Each `Card.sort` that they may have."""
    if isinstance(cards, n.Selector):
        return frozenset(kind.rpartition(" ")[2] for kind in KINDS_OF_NOUN[cards.noun])
    return frozenset({cards.sort}) if cards else ALL_SORTS
