"""Compiling the effects that act on cards: villagers' areas, tokens, the market and stock."""

from collections.abc import Callable, Hashable

from abdsl.engine.decisions.picking import Option, pick
from abdsl.engine.effects.expressions import cards_meant, keys_of, optional
from abdsl.engine.rules import items, market, village
from abdsl.engine.rules.actions import reap
from abdsl.engine.state.pieces import Op, traits_asked
from abdsl.engine.state.position import Context, Player, State
from abdsl.engine.state.steps import Steps, places, step
from abdsl.packs.catalog import Catalog
from abdsl.syntax import nodes as n

Act = Callable[[State, Context, Player, int], None]
"""What to do to a set of a player's cards."""

_SHIFTS: dict[str, tuple[Callable[[Player], int], n.Area]] = {
    "injure": (lambda p: p.ready | p.exhausted | p.sent, "injured"),
    "heal": (lambda p: p.injured, "exhausted"),
    "exhaust": (lambda p: p.ready, "exhausted"),
    "ready": (lambda p: p.exhausted | p.sent, "ready"),
}


def _on_target(
    node: n.Shift | n.MoveTokens, catalog: Catalog, applies: Callable[[Player], int], act: Act
) -> Op:
    """Do `act` to those cards of a line's target that it `applies` to."""
    target = node.target
    meant = cards_meant(target.selector if isinstance(target, n.Some) else target)
    amount = optional(target.amount, catalog) if isinstance(target, n.Some) else None

    def act_on_picked(s: State, c: Context, picked: Steps) -> None:
        act(s, c, s.players[c.seat], sum(1 << each.number for each in picked))

    def run(s: State, c: Context) -> None:
        seat, cards = meant(s, c)
        p = s.players[seat]
        cards &= applies(p)
        if amount is not None:
            pieces = p.tableau.pieces
            options = [
                Option(step("own", pieces[at].key, at), _likeness(p, at)) for at in places(cards)
            ]
            pick(s, c, node, options, amount(s, c), act_on_picked)
        elif cards:
            act(s, c, p, cards & -cards if isinstance(target, n.NamedCard) else cards)

    return run


def _likeness(p: Player, place: int) -> Hashable:
    lying = (*p.tokens.items(), *p.stock.items())
    on_it = frozenset((item, amount) for (at, item), amount in lying if at == place)
    return p.tableau.pieces[place], p.area_of(place), on_it


def shift(node: n.Shift, catalog: Catalog) -> Op:
    """`injure`, `heal`, `exhaust` and `ready`."""
    applies, area = _SHIFTS[node.verb]
    return _on_target(
        node, catalog, applies, lambda s, c, p, cards: village.move_villagers(s, p, cards, area)
    )


def move_tokens(node: n.MoveTokens, catalog: Catalog) -> Op:
    """`put … on` and `take … from`. The amount is for each card of the target."""
    resource = node.tokens.item.name.key
    amount = optional(node.tokens.amount, catalog)

    def put(s: State, c: Context, p: Player, cards: int) -> None:
        each = max(amount(s, c), 0) if amount else 0
        for place in places(cards):
            village.change_tokens(s, p, place, resource, each)

    def take(s: State, c: Context, p: Player, cards: int) -> None:
        each = max(amount(s, c), 0) if amount else sum(p.tokens.values())
        taken = -sum(village.change_tokens(s, p, at, resource, -each) for at in places(cards))
        items.gain(s, c, s.players[c.seat], [(resource, taken)])

    def bearing(p: Player) -> int:
        return sum(1 << place for place, kind in p.tokens if kind == resource)

    if node.verb == "put":
        return _on_target(node, catalog, lambda p: -1, put)
    return _on_target(node, catalog, bearing, take)


def recruit(node: n.Recruit, catalog: Catalog) -> Op:
    """`build a …` and `train a …`."""
    traits = traits_asked(node.selector)
    at_most = optional(node.at_most, catalog)

    def buy(s: State, c: Context, picked: Steps) -> None:
        market.buy(s, c, s.players[c.seat], picked[0], node.free, 0)

    def run(s: State, c: Context) -> None:
        p, most = s.players[c.seat], at_most(s, c) if at_most else None
        fitting = [
            (piece, slot, cost)
            for piece, slot, cost in market.on_offer(s, node.verb)
            if traits <= piece.traits
            and (most is None or cost <= most)
            and (p.empty_caves or not piece.needs_cave)
        ]
        if node.cheapest and fitting:
            leftmost = node.verb == "train"
            fitting = [fitting[0] if leftmost else min(fitting, key=lambda offer: offer[2])]
        options = [
            Option(step("card", piece.key, slot), (piece, node.free or cost))
            for piece, slot, cost in fitting
            if node.free or market.can_buy(s, p, piece, cost)
        ]
        pick(s, c, node, options, 1, buy)

    return run


def harvest(node: n.Harvest, catalog: Catalog) -> Op:
    """`harvest N goods`."""
    item = node.goods.item
    keys = None if item.name.key == "that" else keys_of(item, catalog)
    amount = optional(node.goods.amount, catalog)

    def take(s: State, c: Context, picked: Steps) -> None:
        reap(s, c, s.players[c.seat], [(each, 0) for each in picked])

    def run(s: State, c: Context) -> None:
        p = s.players[c.seat]
        options = [
            Option(step("take", good, place), (p.tableau.pieces[place], good), left)
            for (place, good), left in sorted(p.stock.items())
            if good in ((c.that_item,) if keys is None else keys)
        ]
        pick(s, c, node, options, amount(s, c) if amount else sum(p.stock.values()), take)

    return run


def pick_good(node: n.PickGood, catalog: Catalog, body: Op) -> Op:
    """`pick a good you own:`. Goods on the track are owned too."""
    keys = keys_of(node.among, catalog)

    def with_it(s: State, c: Context, picked: Steps) -> None:
        body(s, c._replace(that_item=picked[0].key))

    def run(s: State, c: Context) -> None:
        p = s.players[c.seat]
        owned = (good for good in keys if good in p.goods or good in p.track)
        options = [Option(step("item", good, 1), good) for good in owned]
        pick(s, c, node, options, 1, with_it)

    return run
