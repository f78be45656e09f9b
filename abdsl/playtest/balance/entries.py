"""What is put on trial: a card, at some cost, in the hands of some player."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import NamedTuple

from abdsl.analysis.cache import per_catalog
from abdsl.analysis.calls import nodes_through
from abdsl.analysis.supply import cards_in_play
from abdsl.engine.effects.program import program_of
from abdsl.engine.state.pieces import Piece
from abdsl.packs.catalog import BUYABLE_KINDS, Card, Catalog, pack_of
from abdsl.syntax import nodes as n


class Entry(NamedTuple):
    """A card on trial. `cost` stands in for the printed one, and is `None` where there is none."""

    key: str
    cost: int | None
    keen: bool = False
    """Whether its owner is a `KeenBot`."""


def printed_cost(card: Card) -> int | None:
    """The coins that a designer can change. A villager's price is that of its place."""
    if card.kind in BUYABLE_KINDS:
        return card.cost or 0
    return card.cost if card.kind == "card" else None


@per_catalog
def piece_of(catalog: Catalog, key: str, cost: int | None) -> Piece:
    """The card at that cost."""
    piece = program_of(catalog).piece(key)
    return piece if cost in (None, piece.cost) else replace(piece, cost=cost or 0)


def is_only_a_reminder(card: Card) -> bool:
    """Whether all that a card does is left to the players."""
    plays = card.abilities or card.stock or card.skills or card.lanterns
    return card.reminder is not None and not plays


def originals(catalog: Catalog, keys: Sequence[str]) -> Mapping[str, str]:
    """For each card, the first that plays just as it does, whatever their titles and costs."""
    named = _named_anywhere(catalog)
    alike: defaultdict[object, list[str]] = defaultdict(list)
    for key in keys:
        card = catalog.cards[key]
        alike[key if key in named or card.deck else _as_played(card)].append(key)
    return {key: group[0] for group in alike.values() for key in group}


def loners(catalog: Catalog, keys: Sequence[str]) -> frozenset[str]:
    """The cards that a pack adds to a well-stocked market, and that no other card has a use for.

    They are kept off the market while others are tried. One that is far too good would otherwise
    move every verdict, and blur it by the luck of who gets it.
    """
    first, cards = catalog.sources.packs[0].id, cards_in_play(catalog)
    stocked = Counter(card.kind for card in cards if card.pack == first)
    words = {card.key: own_words(catalog, card) for card in cards}
    users, named = (
        Counter(word for some in words.values() for word in some),
        _named_anywhere(catalog),
    )
    return frozenset(
        card.key
        for card in map(catalog.cards.__getitem__, keys)
        if card.pack != first and card.key not in named
        if stocked[card.kind] > catalog.rules.row_size
        if all(users[word] == 1 for word in words[card.key])
    )


def own_words(catalog: Catalog, card: Card) -> set[str]:
    """The tags that a card has or asks for, and the things of later packs that it names."""
    first = catalog.sources.packs[0].id
    nodes = list(nodes_through(catalog, (*card.abilities, *card.needs, *card.stock)))
    keys = [x.key for x in nodes if isinstance(x, n.Name)] + [key for key, _ in card.cost_items]
    tags = [tag.id for x in nodes if isinstance(x, n.Selector) for tag in x.tags]
    return {*card.tags, *tags, *(key for key in keys if pack_of(key) not in ("", first))}


def _as_played(card: Card) -> object:
    abilities = tuple(
        n.rebuilt(line, {"name": None, "label": ""}) if isinstance(line, n.Action) else line
        for line in card.abilities
    )
    body = (card.tags, card.skills, card.lanterns, card.stock, card.other_side)
    return repr((card.kind, card.cost_items, card.needs, body, abilities))


def _named_anywhere(catalog: Catalog) -> set[str]:
    """The cards that some line names, or one of whose actions it names."""
    cards, passages = catalog.cards.values(), {**catalog.paragraphs, **catalog.effects}
    roots: list[n.Node] = [line for card in cards for line in (*card.abilities, *card.needs)]
    roots += [line for passage in passages.values() for line in passage.body]
    roots += [goal.condition for goal in catalog.goals]
    actions = {
        line.name: card.key for card in cards for line in card.abilities if type(line) is n.Action
    }
    declared = set(map(id, actions))
    owners = {name.key: key for name, key in actions.items()}
    names = (x for x in n.walk(*roots) if isinstance(x, n.Name) and id(x) not in declared)
    return {owners.get(name.key, name.key) for name in names}
