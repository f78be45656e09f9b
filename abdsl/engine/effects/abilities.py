"""Compiling the abilities of a card, or of a block that gives some."""

from collections.abc import Callable, Iterable
from dataclasses import fields, replace
from typing import Any, TypeVar, assert_never

from abdsl.analysis.calls import lines_through
from abdsl.engine.effects.baskets import Basket, cost
from abdsl.engine.effects.dispatch import all_of, block, optional, own_story, value
from abdsl.engine.effects.selections import beyond_traits, fitting, keys_of, own_set
from abdsl.engine.rules import decks, items
from abdsl.engine.rules.triggers import AS_SOON_AS, moment_of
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
from abdsl.engine.state.position import NOWHERE, Context, State
from abdsl.packs.catalog import Catalog
from abdsl.syntax import nodes as n

_A = TypeVar("_A", Yield, Discount, Trigger, Action, Proviso)


def with_abilities(piece: Piece, lines: Iterable[n.Ability], catalog: Catalog) -> Piece:
    """A piece that has these abilities, and no others."""
    plain: dict[str, int] = {}
    yields, discounts, triggers, actions, provisos = [], [], [], [], []
    for line in lines:
        match line:
            case n.Yield(amount=n.Number(value=number), condition=None):
                plain[line.what] = plain.get(line.what, 0) + number
            case n.Yield():
                yields.append(Yield(line, _guarded(line, 1, catalog)))
            case n.Discount():
                discounts.append(_discount(line, catalog))
            case n.Trigger():
                triggers.append(trigger(line, catalog))
            case n.Action():
                actions.append(_action(line, catalog))
            case _:
                provisos.append(_proviso(line, catalog))
    return replace(
        piece,
        plain=plain,
        yields=tuple(yields),
        discounts=tuple(discounts),
        triggers=tuple(triggers),
        actions=tuple(actions),
        provisos=tuple(provisos),
    )


def _guarded(line: n.Yield | n.Discount, sign: int, catalog: Catalog) -> Value:
    amount = value(line.amount, catalog)
    condition = optional(line.condition, catalog)
    return lambda s, c: sign * amount(s, c) if condition is None or condition(s, c) else 0


def _discount(node: n.Discount, catalog: Catalog) -> Discount:
    on, traits, cards, sign = "refresh", frozenset[str](), None, -1 if node.more else 1
    if (selector := node.selector) is not None:
        on = selector.noun if selector.noun in ("villagers", "cards") else "buildings"
        traits, cards = traits_asked(selector), beyond_traits(selector, catalog)
        if selector.where == "reserved":
            fits = fitting(selector, catalog)
            cards = lambda s, c, spot: spot.zone == "reserved" and fits(s, c, spot)  # noqa: E731
    plain = node.amount.value if isinstance(node.amount, n.Number) and not node.condition else 0
    # Beds, income and the score can themselves depend on who is ready.
    parts = [part for part in (node.amount, node.condition, node.minimum) if part]
    measured = {each.what for each in n.walk(*parts) if isinstance(each, n.Measure)}
    minds_worker = bool(_areas_in(*parts) or measured & {"beds", "income", "score"})
    amount, minimum = _guarded(node, sign, catalog), optional(node.minimum, catalog)
    return Discount(node, on, traits, amount, sign * plain, minds_worker, minimum, cards)


def _narrowed(subject: n.Selector | n.Item | n.Name | None, catalog: Catalog) -> dict[str, Any]:
    """The fields by which the subject of an event or a ban narrows it."""
    return {
        "action": subject.key if isinstance(subject, n.Name) else "",
        "items": frozenset(keys_of(subject, catalog)) if isinstance(subject, n.Item) else None,
        "cards": fitting(subject, catalog) if isinstance(subject, n.Selector) else None,
    }


def trigger(node: n.Trigger, catalog: Catalog) -> Trigger:
    """A `when`, `at`, `before`, `after` or `as soon as` ability."""
    moment = moment_of(node.event, node.for_everyone)
    return Trigger(
        node=node,
        moment=moment,
        rival=node.event.rival,
        condition=optional(node.condition, catalog),
        limit=n.Limit(node.span, 1, "game") if moment == AS_SOON_AS else node.limit,
        body=own_story(node.body, catalog),
        **_narrowed(node.event.subject, catalog),
    )


def _proviso(
    node: n.Ban | n.VillagerBan | n.NeedsNoBed | n.LaborEarns | n.SmallestParty, catalog: Catalog
) -> Proviso:
    condition = optional(node.condition, catalog)
    match node:
        case n.Ban():
            return Proviso(node, node.action, condition, **_narrowed(node.subject, catalog))
        case n.VillagerBan():
            action = node.action.key if node.action else ""
            return Proviso(node, node.what, condition, own_set(node.villagers, catalog), action)
        case n.NeedsNoBed():
            return Proviso(node, "no bed", condition, own_set(node.villagers, catalog))
        case n.LaborEarns():
            return Proviso(node, "wage", condition, value(node.amount, catalog))
        case n.SmallestParty(count=count):
            return Proviso(node, "party", condition, lambda s, c: count)
        case _:
            assert_never(node)


def _action(node: n.Action, catalog: Catalog) -> Action:
    """A condition is judged before villagers are sent, unless it speaks of those who are."""
    affordable, pay = cost(node, catalog)
    before: list[Value] = []
    after: list[Value] = []
    if node.condition is not None:
        waits = node.sends and "sent" in _areas_in(node.condition)
        (after if waits else before).append(value(node.condition, catalog))
    (after if node.sends and _areas_in(*node.costs) else before).append(affordable)
    if (can_claim := _can_claim(node, catalog)) is not None:
        before.append(can_claim)
    default_limit = None if node.sends else n.Limit(node.span, 1, "turn")
    return Action(
        node=node,
        key=node.name.key,
        workers=own_set(node.sends.selector, catalog) if node.sends else None,
        allowed=all_of(before) or (lambda s, c: True),
        allowed_once_sent=all_of(after),
        affordable=affordable,
        limit=node.limit or default_limit,
        body=block(node.body, catalog, pay),
        can_claim=can_claim,
    )


def _can_claim(node: n.Action, catalog: Catalog) -> Value | None:
    """For an action that only claims: whether it could claim anything once it is paid for."""
    lines = [x for x in lines_through(catalog, node.body) if not isinstance(x, n.Prose | n.Do)]
    claims = [line for line in lines if isinstance(line, n.Claim)]
    if not claims or len(claims) < len(lines):
        return None
    costs = Basket(node, node.costs, catalog).plain

    def can_claim(s: State, c: Context) -> bool:
        if costs:
            s = s.copy()
            items.spend(s, s.players[c.seat], costs)
        return any(decks.claimable(s, s.players[c.seat], x.deck.key, x.free) for x in claims)

    return can_claim


def _areas_in(*nodes: n.Node) -> set[n.Area]:
    return {
        each.area for each in n.walk(*nodes) if isinstance(each, n.Selector | n.IsIn) and each.area
    }


def in_scope(piece: Piece, scope: Context, is_lasting: bool) -> Piece:
    """The abilities of a block, in which words keep the meaning that they had in `scope`.

    Each is a new object, so that it counts its own uses. In a lasting block, `this` and `the owner`
    keep their meaning too.
    """

    def scoped(ability: _A) -> _A:
        given = ability.node.event.gives if isinstance(ability, Trigger) else n.Need.NOTHING
        kept: dict[str, Any] = {"arguments": scope.arguments, "names": scope.names}
        for need, word in _GIVEN_BY_EVENTS.items():
            kept |= {} if need in given else {word: getattr(scope, word)}
        if is_lasting and scope.owner != NOWHERE:
            kept |= {"owner": scope.owner, "place": scope.place, "holder": scope.seat}

        def within(closure: Callable[..., Any]) -> Callable[..., Any]:
            return lambda s, c, *more: closure(s, c._replace(**kept), *more)

        parts = {each.name: getattr(ability, each.name) for each in fields(ability)}
        closures: dict[str, Any] = {name: within(x) for name, x in parts.items() if callable(x)}
        return replace(ability, **closures)

    return replace(
        piece,
        yields=tuple(scoped(each) for each in piece.yields),
        discounts=tuple(scoped(each) for each in piece.discounts),
        triggers=tuple(scoped(each) for each in piece.triggers),
        actions=tuple(scoped(each) for each in piece.actions),
        provisos=tuple(scoped(each) for each in piece.provisos),
    )


_GIVEN_BY_EVENTS = {
    n.Need.THAT_CARD: "that",
    n.Need.THAT_ITEM: "that_item",
    n.Need.THAT_RIVAL: "rival",
    n.Need.THAT_MANY: "many",
}
