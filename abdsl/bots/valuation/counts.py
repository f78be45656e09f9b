"""What a card's abilities count, give and spend: all that ties its worth to one village."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from abdsl.analysis.calls import lines_through, nodes_through
from abdsl.analysis.constants import constant
from abdsl.bots.valuation import typical_village
from abdsl.bots.valuation.content_summary import KINDS, ContentSummary
from abdsl.bots.valuation.line_readers import lying
from abdsl.bots.valuation.readable import is_plain
from abdsl.engine.effects.selections import keys_of
from abdsl.engine.state.pieces import (
    Action,
    Discount,
    Piece,
    Proviso,
    Trigger,
    Value,
    Yield,
    traits_asked,
)
from abdsl.engine.state.position import Context, State
from abdsl.syntax import nodes as n

Thing = str | frozenset[str] | int
"""What a player can get more of: an item by its key, or cards by their traits. Any other count
goes by the `id` of its node."""

OVER = -1
"""In place of a number of uses: the ability will not run again."""

_NO_AMOUNTS = frozenset({"event", "selector", "subject", "villagers", "target", "sends", "source"})
_OF_THE_CARD = n.Need.THIS_CARD | n.Need.THIS_VILLAGER
_LEAVES = n.Count | n.Measure | n.Selector | n.Tokens | n.Times | n.CountFor | n.Rank
_FACTS = n.Owns | n.Remembers


class Counted(NamedTuple):
    """A count in an ability, how to read it off the table, and the things that raise it."""

    node: n.Expr
    read: Value
    things: tuple[Thing, ...]


class Inputs(NamedTuple):
    """All of a village that the worth of one ability can depend on."""

    counts: tuple[int, ...]
    """By the `id` of their nodes."""
    items: tuple[str, ...]


@dataclass(frozen=True, slots=True, eq=False)
class Ties:
    """The `abilities_of` a card, and what ties their worth to one village."""

    abilities: tuple[n.Ability, ...]
    inputs: tuple[Inputs, ...]
    counts: tuple[Counted, ...]
    thresholds: frozenset[int]
    """The numbers at which the worth of a count may jump."""
    gives: tuple[Counter[str], ...]
    """For each ability, the resources and tokens that one run gives."""
    resources: frozenset[str]
    """All that they give, spend or count."""
    spent: frozenset[str]
    """The items that they spend or count."""
    arrivals: tuple[tuple[int, int], ...]
    """The `id` of each ability that runs as the card comes, marked as `OVER`."""
    has_beds: bool
    is_tied: bool
    """Whether there is any count or resource."""
    is_still: bool
    """Whether its worth follows from its counts alone: it is all income and points."""


def times(moment: str) -> str:
    """The key under which one more of a moment is priced."""
    return f"times: {moment}"


def spare(good: str) -> str:
    """The key under which a good is priced for staying off the track."""
    return f"spare: {good}"


def abilities_of(piece: Piece) -> tuple[n.Ability, ...]:
    """The abilities of one copy of a card, but for plain beds, income and points.

    Those that no player can do anything about are left out as well.
    """
    triggers = (x for x in piece.triggers if not (x.counter or x.node.for_everyone))
    triggers = (x for x in triggers if x.moment != "setup")
    parts: list[Yield | Discount | Trigger | Action | Proviso]
    parts = [*piece.yields, *piece.discounts, *triggers, *piece.actions, *piece.provisos]
    return tuple([part.node for part in parts])


def ties_of(content: ContentSummary, abilities: tuple[n.Ability, ...]) -> Ties:
    """The ties of one card's abilities."""
    counts = tuple(
        _counted(content, node)
        for ability in abilities
        for node in _counts_in(content, ability, set())
        if _is_steady(content, node) or _is_judged_at_the_end(ability)
    )
    nodes = list(nodes_through(content.catalog, abilities))
    tokens = [x.resource for x in nodes if isinstance(x, n.Tokens)]
    tokens += [x.tokens.item for x in nodes if isinstance(x, n.MoveTokens)]
    resources = _items_in(*nodes) & content.resources
    resources |= set(map(lying, _items_in(*tokens) & content.resources))
    costs = (x for y in nodes if isinstance(y, n.Action | n.May | n.Choice) for x in y.costs)
    counted = {thing for count in counts for thing in count.things if isinstance(thing, str)}
    triggers = (ability for ability in abilities if isinstance(ability, n.Trigger))
    return Ties(
        abilities,
        tuple(_inputs(content, ability, counts) for ability in abilities),
        counts,
        thresholds=frozenset(_thresholds(nodes)),
        gives=tuple(_given(content, ability) for ability in abilities),
        resources=frozenset(resources),
        spent=frozenset(_items_in(*n.walk(*costs)) | counted),
        arrivals=tuple(
            (id(x), OVER) for x in triggers if x.event.moment in typical_village.ARRIVALS
        ),
        has_beds=any(map(gives_beds, abilities)),
        is_tied=bool(counts or resources),
        is_still=not resources
        and all(isinstance(line, n.Yield) and not gives_beds(line) for line in abilities),
    )


def _inputs(content: ContentSummary, ability: n.Ability, counts: tuple[Counted, ...]) -> Inputs:
    nodes = list(nodes_through(content.catalog, (ability,)))
    ids, items = set(map(id, nodes)), sorted(_items_in(*nodes))
    own = tuple(id(count.node) for count in counts if id(count.node) in ids)
    return Inputs(own, (*items, *map(lying, items)))


def _items_in(*nodes: n.Node) -> set[str]:
    return {node.name.key for node in nodes if isinstance(node, n.Item)}


def gives_beds(line: n.Ability) -> bool:
    """Whether an ability's worth depends on how many beds there are already."""
    return isinstance(line, n.NeedsNoBed) or (isinstance(line, n.Yield) and line.what == "beds")


def _counts_in(content: ContentSummary, node: n.Node, seen: set[str]) -> Iterator[n.Expr]:
    """The counts below a node that the owner of the card can read at any time."""
    is_race = isinstance(node, n.Has) and node.how not in ("any", "no")
    if isinstance(node, _LEAVES | _FACTS) or (is_race and isinstance(node, n.Has)):
        if all(map(_stands_alone, n.walk(node))):
            yield node
    elif isinstance(node, n.Do) and node.effect.key not in seen:
        seen.add(node.effect.key)
        for line in (*node.arguments, *content.catalog.effects[node.effect.key].body):
            yield from _counts_in(content, line, seen)
    elif not any(inner.other_player or inner.runs == "as abilities" for inner in node.blocks):
        for name, value in vars(node).items():
            for part in () if name in _NO_AMOUNTS else value if type(value) is tuple else (value,):
                if isinstance(part, n.Node):
                    yield from _counts_in(content, part, seen)


def _stands_alone(node: n.Node) -> bool:
    if isinstance(node, n.Measure):
        return node.what in ("income", "beds", "empty caves", "chapter")
    if isinstance(node, n.Selector):
        return node.area is None
    if isinstance(node, n.Times):
        return not node.this_round
    named = isinstance(node, n.Parameter | n.Variable | n.Picked)
    return not named and node.traits.needs in _OF_THE_CARD


def _is_judged_at_the_end(ability: n.Ability) -> bool:
    if isinstance(ability, n.Trigger):
        return ability.event.moment in typical_village.AT_THE_END
    return isinstance(ability, n.Yield)


def _is_steady(content: ContentSummary, node: n.Expr) -> bool:
    """Whether its size now says much about its size in later rounds."""
    if isinstance(node, n.Has):
        return _is_steady(content, node.count)
    if isinstance(node, n.Count):
        key = node.item.name.key
        return key in content.resources or key in ("reputation", "cave") or node.place == "advanced"
    return True


def _counted(content: ContentSummary, node: n.Expr) -> Counted:
    if isinstance(node, n.Has):
        inner = _counted(content, node.count)
        count, best = inner.read, max if node.how in ("most", "more") else min

        def lead(s: State, c: Context) -> int:
            rivals = [count(s, c._replace(seat=seat)) for seat in s.clockwise[c.seat][1:]]
            return count(s, c) - best(rivals) if rivals else 99 if best is max else -99

        return Counted(node, lead, inner.things)
    things: tuple[Thing, ...] = (id(node),)
    read = node
    match node:
        case n.Count(at_least=None):
            keys = keys_of(node.item, content.catalog)
            if node.kinds:
                things = things if node.item.tag else (KINDS,)
            else:
                is_kept = node.place == "spare" and set(keys) <= set(content.goods)
                things = tuple(map(spare, keys)) if is_kept else keys
        case n.Selector(tokens=()) if is_plain(node):
            things = (traits_asked(node),)
        case n.Owns():
            things = (frozenset({node.card.key}),)
        case n.Tokens():
            things = (lying(node.resource.name.key),)
        case n.Times(event=n.Event(subject=None, rival=False)):
            things = (times(node.event.moment),)
        case n.Times(event=n.Event(subject=n.Name(key=action), rival=False)):
            things = (times(action),)
    if isinstance(node, n.Count) and node.place == "advanced":  # as it will be by the scoring
        read = n.rebuilt(node, {"place": "owned"})
    return Counted(node, content.value(read), things)


def _thresholds(nodes: list[n.Node]) -> Iterator[int]:
    for node in nodes:
        if isinstance(node, n.Comparison):
            for number in map(constant, (node.left, node.right)):
                yield from () if number is None else (number, number + 1)
        elif isinstance(node, n.Table):
            yield from range(1, len(node.values) + 1)
        elif isinstance(node, n.Has | n.Owns | n.Sets):
            yield 1
        elif isinstance(node, n.Arithmetic) and node.operator in ("min", "max"):
            yield from filter(None, map(constant, (node.left, node.right)))


def _given(content: ContentSummary, ability: n.Ability) -> Counter[str]:
    given: Counter[str] = Counter()
    for line in lines_through(content.catalog, (ability,)):
        shares: tuple[n.Share, ...] = ()
        if isinstance(line, n.Gain) or (isinstance(line, n.Transfer) and line.verb == "take"):
            shares = line.items
        elif isinstance(line, n.MoveTokens):
            shares = (line.tokens,)
        for share in n.walk(*shares):
            if isinstance(share, n.Quantity) and (key := share.item.name.key) in content.resources:
                is_put = isinstance(line, n.MoveTokens) and line.verb == "put"
                amount = constant(share.amount) if share.amount else None
                given |= {lying(key) if is_put else key: 2 if amount is None else amount}
    return given
