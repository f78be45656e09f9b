"""Compiling the words that point at things: items, players, selections and targets."""

from collections.abc import Callable
from typing import assert_never

from abdsl.engine.decisions.card_picks import WithCards, pick_cards
from abdsl.engine.effects.dispatch import optional, value
from abdsl.engine.rules import whereabouts
from abdsl.engine.state.pieces import Fits, Op, Piece, Spot, Value, traits_asked
from abdsl.engine.state.position import NOWHERE, Context, State
from abdsl.packs.catalog import Catalog
from abdsl.syntax import nodes as n

Find = Callable[[State, Context], list[Spot]]
"""Some cards, the oldest or leftmost first."""
Seats = Callable[[State, Context], tuple[int, ...]]
Tally = Callable[[State, Context, Spot], int]
"""A number that a card has."""

SEATS: dict[str, Seats] = {
    "you": lambda s, c: (c.seat,),
    "that rival": lambda s, c: () if c.rival == NOWHERE else (c.rival,),
    "next player": lambda s, c: (c.seat % len(s.players) + 1,),
    "owner": lambda s, c: (s.turn if c.owner == NOWHERE else c.owner,),
    "any rival": lambda s, c: s.clockwise[c.seat][1:],
    "everyone": lambda s, c: s.clockwise[c.seat],
}
"""Whom each way of naming players means, clockwise from "you"."""


def keys_of(item: n.Item, catalog: Catalog) -> tuple[str, ...]:
    """The keys that an item other than `that` stands for: one, or for `good` all that fit."""
    if item.name.key == "good":
        return catalog.goods(item.tag.id if item.tag else None)
    return (item.name.key,)


def items_meant(item: n.Item, catalog: Catalog) -> Callable[[Context], tuple[str, ...]]:
    """`keys_of`, for any item."""
    if item.name.key == "that":
        return lambda c: (c.that_item,) if c.that_item else ()
    keys = keys_of(item, catalog)
    return lambda c: keys


def lying(item: n.Item, catalog: Catalog) -> Tally:
    """How many of an item lie on a card."""
    keys = items_meant(item, catalog)

    def tally(s: State, c: Context, spot: Spot) -> int:
        there = whereabouts.lying_on(s, spot)
        return sum([there.get(key, 0) for key in keys(c)])

    return tally


def beyond_traits(node: n.Selector, catalog: Catalog) -> Fits | None:
    """The test of all that a selection asks of a card, other than its traits and where it is."""
    tests = [_filter(each, catalog) for each in node.filters]
    for name in node.tokens:
        at_least_one = n.Holding(name.span, n.Number(name.span, 1), n.Item(name.span, name))
        tests.append(_filter(at_least_one, catalog))
    if (area := node.area) is not None:
        tests.append(lambda s, c, spot: is_in(s, spot, area))
    return (lambda s, c, spot: all(test(s, c, spot) for test in tests)) if tests else None


def fitting(node: n.Selector, catalog: Catalog) -> Fits:
    """The test of all that a selection asks of a card, other than where it is."""
    traits, more = traits_asked(node), beyond_traits(node, catalog)
    return lambda s, c, spot: traits <= spot.piece.traits and (more is None or more(s, c, spot))


def is_in(s: State, spot: Spot, area: n.Area) -> bool:
    """Whether a card is a villager in that area."""
    return spot.zone == "village" and bool(getattr(s.players[spot.seat], area) >> spot.place & 1)


def has_a_die(s: State, c: Context, spot: Spot) -> bool:
    """Whether a card is a villager whose die is down."""
    return spot.zone == "village" and spot.seat == s.turn and spot.place in dict(s.dice)


def _filter(node: n.Filter, catalog: Catalog) -> Fits:
    match node:
        case n.Without(token=True):
            tokens = lying(n.Item(node.span, node.name), catalog)
            return lambda s, c, spot: not tokens(s, c, spot)
        case n.Without():
            skill = f"with {node.name.id}"
            return lambda s, c, spot: skill not in spot.piece.traits
        case n.Holding():
            there, at_least = lying(node.item, catalog), value(node.at_least, catalog)
            return lambda s, c, spot: there(s, c, spot) >= at_least(s, c)
        case n.Adjective(word="other"):
            return lambda s, c, spot: spot != whereabouts.this_card(s, c)
        case n.Adjective(word=word):
            wanted = word == "starting"
            return lambda s, c, spot: _is_starting(spot.piece) == wanted
        case n.Costing():
            at_most = value(node.at_most, catalog)
            return lambda s, c, spot: whereabouts.cost_at(s, spot) <= at_most(s, c)
        case n.CopyOf(card=n.Name(key=key)):
            return lambda s, c, spot: spot.piece.key == key
        case n.Beside(side=side):
            cards = cards_in(node.card, catalog)
            return lambda s, c, spot: any(_is_beside(s, spot, side, x) for x in cards(s, c)[:1])
        case _:
            assert_never(node)


def _is_starting(piece: Piece) -> bool:
    return (piece.first_side or piece).card.kind.startswith("starting")


def _is_beside(s: State, spot: Spot, side: str, other: Spot) -> bool:
    here, there = _standing(s, spot), _standing(s, other)
    if here is None or there is None or spot.seat != other.seat:
        return False
    if side == "next to":
        return here[0] == there[0] and abs(here[1] - there[1]) == 1
    rows = ("outposts", "houses") if side == "below" else ("houses", "outposts")
    return (here[0], there[0]) == rows and here[1] == there[1]


def _standing(s: State, spot: Spot) -> tuple[str, int] | None:
    """The row of its village in which a building stands, and how many are to its left."""
    if spot.zone != "village" or not spot.piece.card.is_building:
        return None
    row = "outposts" if spot.piece.needs_cave else "houses"
    return row, (s.players[spot.seat].tableau.having[row] & (1 << spot.place) - 1).bit_count()


def found(node: n.Selector, catalog: Catalog) -> Find:
    """The closure that gives the cards of a selection."""
    fits = fitting(node, catalog)
    if node.where == "on offer":
        return lambda s, c: [spot for spot in whereabouts.in_rows(s) if fits(s, c, spot)]
    # A card's neighbours are in its own village, whoever "you" is.
    beside = any(isinstance(each, n.Beside) for each in node.filters)
    seats = SEATS[node.whose.who if node.whose else "everyone" if beside else "you"]
    among = whereabouts.reserved_by if node.where == "reserved" else whereabouts.in_village
    return lambda s, c: [
        spot for seat in seats(s, c) for spot in among(s.players[seat]) if fits(s, c, spot)
    ]


def is_plain(node: n.Selector) -> bool:
    """Whether a selection is of "your" cards, by their traits and area alone."""
    return node.where == "owned" and not (node.whose or node.filters or node.tokens)


def own_set(node: n.OneCard | n.Selector, catalog: Catalog) -> Value:
    """The closure that gives the set of "your" cards among those that are meant."""
    if not (isinstance(node, n.Selector) and is_plain(node)):
        cards = cards_in(node, catalog)
        return lambda s, c: sum(
            1 << spot.place for spot in cards(s, c) if (spot.zone, spot.seat) == ("village", c.seat)
        )
    traits, area = tuple(traits_asked(node)), node.area

    def plain(s: State, c: Context) -> int:
        p = s.players[c.seat]
        having = p.tableau.having
        chosen: int = getattr(p, area) if area else -1
        for trait in traits:
            chosen &= having.get(trait, 0)
        return chosen

    return plain


def piece_named(node: n.Pronoun | n.Picked) -> Callable[[State, Context], Piece | None]:
    """The closure that gives the copy which a word stands for, even if it has left play."""
    if isinstance(node, n.Pronoun):
        return whereabouts.this_piece if node.word == "this" else lambda s, c: c.that
    key = node.name.key
    return lambda s, c: meant if isinstance(meant := c.named(key), Piece) else None


def cards_in(node: n.OneCard | n.Selector, catalog: Catalog, applies: Fits | None = None) -> Find:
    """The closure that gives all the cards that some words could mean, of those that `applies`."""
    if isinstance(node, n.Best):
        among, measure = cards_in(node.selector, catalog, applies), _measure(node, catalog)
        sign = -1 if node.most else 1
        return lambda s, c: sorted(among(s, c), key=lambda spot: sign * measure(s, c, spot))[:1]
    cards = found(node, catalog) if isinstance(node, n.Selector) else _pointed_at(node)
    if applies is None:
        return cards
    return lambda s, c: [spot for spot in cards(s, c) if applies(s, c, spot)]


def _pointed_at(node: n.Pronoun | n.Picked | n.NamedCard) -> Find:
    if isinstance(node, n.NamedCard):
        key = node.card.key
        return lambda s, c: [
            spot
            for spot in (*whereabouts.in_village(s.players[c.seat]), *whereabouts.showing(s))
            if spot.piece.key == key
        ]
    if isinstance(node, n.Pronoun) and node.word == "this":
        return lambda s, c: [spot] if (spot := whereabouts.this_card(s, c)) else []
    piece = piece_named(node)
    return lambda s, c: [spot] if (spot := whereabouts.locate(s, piece(s, c))) else []


def _measure(node: n.Best, catalog: Catalog) -> Tally:
    if node.item is not None:
        return lying(node.item, catalog)
    return MEASURES[node.by]


MEASURES: dict[str, Tally] = {
    "cost": lambda s, c, spot: whereabouts.cost_at(s, spot),
    "points": lambda s, c, spot: spot.piece.card.printed_points,
    "lanterns": lambda s, c, spot: max(spot.piece.lanterns, default=0),
}


def on_target(
    node: n.Node,
    target: n.Target,
    catalog: Catalog,
    then: WithCards,
    applies: Fits | None = None,
    elsewhere: bool = False,
) -> Op:
    """Go on with those cards of a line's target that it `applies` to, if there are any.

    With `elsewhere`, an id means a copy that lies anywhere, not only one of "yours".
    """
    if isinstance(target, n.Some):
        among, amount = (
            cards_in(target.selector, catalog, applies),
            optional(target.amount, catalog),
        )
        if amount is not None:
            return lambda s, c: pick_cards(s, c, node, among(s, c), amount(s, c), then)
        return lambda s, c: then(s, c, spots) if (spots := among(s, c)) else None
    cards = cards_in(target, catalog, applies)
    if elsewhere and isinstance(target, n.NamedCard):
        cards = _anywhere(target.card.key, applies)
    return lambda s, c: then(s, c, spots) if (spots := cards(s, c)[:1]) else None


def _anywhere(key: str, applies: Fits | None) -> Find:
    """The copies of a card that are in play, those on offer first."""
    return lambda s, c: [
        spot
        for spot in sorted(whereabouts.everywhere(s), key=lambda each: each.zone != "offer")
        if spot.piece.key == key and (applies is None or applies(s, c, spot))
    ]
