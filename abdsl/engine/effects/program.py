"""Compiling a whole catalog, and finding out what it uses."""

from collections.abc import Iterator
from dataclasses import replace

from abdsl.analysis.cache import per_catalog
from abdsl.engine.effects import compiler
from abdsl.engine.effects.abilities import trigger, with_abilities
from abdsl.engine.effects.dispatch import all_of, value
from abdsl.engine.effects.expressions import counter_of
from abdsl.engine.state.pieces import BLANK, Piece
from abdsl.engine.state.program import ROW_OF, Features, Program
from abdsl.packs.catalog import KINDS_OF_NOUN, Card, Catalog
from abdsl.syntax import nodes as n

_BENDING_TURNS = frozenset({n.Ban, n.VillagerBan, n.LaborEarns, n.SmallestParty, n.Reserve})
_TIMED_LINES = frozenset(
    {n.Grant, n.Strip, n.Lasting, n.NextTime, n.Later, n.SetAside, n.DiceShowing, n.TakeCard}
    | {n.ExtraTurn, n.WinGame, n.LoseGame, n.MaySend, n.Reserve}
)
_TIMED_MOMENTS = frozenset(
    {"after explore", "after act", "all passed", "after scoring", "as soon as", "before harm"}
    | {"turn start"}
)


@per_catalog
def program_of(catalog: Catalog) -> Program:
    """The program of a catalog that has passed validation."""
    printed = {key: _piece(card, catalog) for key, card in catalog.cards.items()}
    goals = tuple(value(goal.condition, catalog) for goal in catalog.goals)
    return Program(catalog, printed, goals, _features(catalog), compiler.block)


def _piece(card: Card, catalog: Catalog) -> Piece:
    stock = [line for line in card.stock if line.amount > 0]
    piece = Piece(
        card=card,
        key=card.key,
        cost=card.cost or 0,
        row=ROW_OF.get(card.kind, ""),
        needs_cave=card.kind in KINDS_OF_NOUN["outposts"],
        is_villager=card.is_villager,
        traits=frozenset(
            {card.key}
            | {noun for noun, kinds in KINDS_OF_NOUN.items() if card.kind in kinds}
            | {f"tagged {tag}" for tag in card.tags}
            | {f"with {skill}" for skill in card.skills}
            | ({f"from {card.deck}"} if card.deck else set())
        ),
        lanterns=(0, *catalog.lanterns_by_face(card)),
        stock=tuple((line.good.name.key, line.amount) for line in stock),
        renewing=tuple((line.good.name.key, line.amount) for line in stock if line.renewing),
        needs=all_of([value(condition, catalog) for condition in card.needs]),
        deck=card.deck,
    )
    return with_abilities(piece, card.abilities, catalog)


def _every_node(catalog: Catalog) -> Iterator[n.Node]:
    for card in catalog.cards.values():
        yield from n.walk(*card.abilities, *card.needs)
    for passage in (*catalog.paragraphs.values(), *catalog.effects.values()):
        yield from n.walk(*passage.body)
    yield from n.walk(*(goal.condition for goal in catalog.goals))
    for scenario in catalog.scenarios:
        yield from n.walk(*scenario.lines)


def _features(catalog: Catalog) -> Features:
    nodes = [node for node in _every_node(catalog) if type(node) is not n.Name]
    types = set(map(type, nodes))
    decks = [deck for deck in catalog.decks.values() if deck.holds == "cards" or deck.secret]
    has_secrets = any(deck.secret for deck in decks) or any(map(_is_secret, nodes))
    counted = {counter_of(node): node.event for node in nodes if isinstance(node, n.Times)}
    counters = tuple(
        replace(trigger(n.Trigger(event.span, event, None, None, ()), catalog), counter=name)
        for name, event in counted.items()
    )
    return Features(
        plain_turns=types.isdisjoint(_BENDING_TURNS)
        and not any(card.needs or card.cost_items for card in catalog.cards.values())
        and not any(item.can_be_offered for item in catalog.items.values())
        and not any(isinstance(node, n.Discount) and node.minimum for node in nodes),
        timed=bool(decks or has_secrets or types & _TIMED_LINES) or any(map(_is_timed, nodes)),
        changes_cards=not types.isdisjoint((n.Grant, n.Strip)),
        has_until=any(isinstance(node, n.Duration) and node.condition for node in nodes),
        has_secrets=has_secrets,
        counters=replace(BLANK, role="lasting", triggers=counters) if counters else None,
    )


def _is_secret(node: n.Node) -> bool:
    match node:
        case n.ForEach():
            return node.secret
        case n.Draw():
            return node.keep is not None
    return isinstance(node, n.LookAt)


def _is_timed(node: n.Node) -> bool:
    match node:
        case n.Event():
            return node.moment in _TIMED_MOMENTS
        case n.Trigger():
            return node.for_everyone
        case n.Selector():
            return node.where != "owned"
    return False
