"""A catalog, compiled for play. Games of one catalog share one program."""

from abdsl.engine.effects import compiler, item_effects
from abdsl.engine.effects.expressions import keys_of, optional, selected, value
from abdsl.engine.rules.triggers import moment_of
from abdsl.engine.state.pieces import (
    Action,
    Discount,
    Piece,
    Trigger,
    Value,
    Yield,
    traits_asked,
)
from abdsl.engine.state.program import ROW_OF, Program
from abdsl.packs.catalog import KINDS_OF_NOUN, Card, Catalog
from abdsl.syntax import nodes as n


def program_of(catalog: Catalog) -> Program:
    """The program of a catalog that has passed validation."""
    kept = vars(catalog)
    if "program" not in kept:
        pieces = {key: _piece(card, catalog) for key, card in catalog.cards.items()}
        goals = tuple(value(goal.condition, catalog) for goal in catalog.goals)
        kept["program"] = Program(catalog, pieces, goals, compiler.block)
    program: Program = kept["program"]
    return program


def _piece(card: Card, catalog: Catalog) -> Piece:
    plain: dict[str, int] = {}
    yields = []
    for line in card.abilities:
        if isinstance(line, n.Yield):
            if isinstance(line.amount, n.Number) and line.condition is None:
                plain[line.what] = plain.get(line.what, 0) + line.amount.value
            else:
                yields.append(Yield(line, _guarded(line, 1, catalog)))
    stock = [line for line in card.stock if line.amount > 0]
    return Piece(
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
        ),
        lanterns=(0, *catalog.lanterns_by_face(card)),
        stock=tuple((line.good.name.key, line.amount) for line in stock),
        renewing=tuple((line.good.name.key, line.amount) for line in stock if line.renewing),
        plain=plain,
        yields=tuple(yields),
        discounts=tuple(_discount(a, catalog) for a in card.abilities if isinstance(a, n.Discount)),
        triggers=tuple(_trigger(a, catalog) for a in card.abilities if isinstance(a, n.Trigger)),
        actions=tuple(_action(a, catalog) for a in card.abilities if isinstance(a, n.Action)),
    )


def _guarded(line: n.Yield | n.Discount, sign: int, catalog: Catalog) -> Value:
    amount = value(line.amount, catalog)
    condition = optional(line.condition, catalog)
    return lambda s, c: sign * amount(s, c) if condition is None or condition(s, c) else 0


def _discount(node: n.Discount, catalog: Catalog) -> Discount:
    on, traits, sign = "refresh", frozenset[str](), -1 if node.more else 1
    if node.selector is not None:
        on = "villagers" if node.selector.noun == "villagers" else "buildings"
        traits = traits_asked(node.selector)
    plain = node.amount.value if isinstance(node.amount, n.Number) and not node.condition else 0
    # Beds, income and the score can themselves depend on who is ready.
    parts = (node.amount, node.condition or node.amount)
    minds_worker = bool(_areas_in(*parts)) or any(isinstance(x, n.Measure) for x in n.walk(*parts))
    return Discount(node, on, traits, _guarded(node, sign, catalog), sign * plain, minds_worker)


def _trigger(node: n.Trigger, catalog: Catalog) -> Trigger:
    subject = node.event.subject
    return Trigger(
        node=node,
        moment=moment_of(node.event),
        rival=node.event.rival,
        action=subject.key if isinstance(subject, n.Name) else "",
        items=frozenset(keys_of(subject, catalog)) if isinstance(subject, n.Item) else None,
        cards=selected(subject) if isinstance(subject, n.Selector) else None,
        condition=optional(node.condition, catalog),
        limit=node.limit,
        body=compiler.block(node.body, catalog),
    )


def _action(node: n.Action, catalog: Catalog) -> Action:
    """A condition is judged before villagers are sent, unless it speaks of those who are."""
    affordable, pay = item_effects.cost(node, catalog)
    before: list[Value] = []
    after: list[Value] = []
    if node.condition is not None:
        waits = node.sends and "sent" in _areas_in(node.condition)
        (after if waits else before).append(value(node.condition, catalog))
    (after if node.sends and _areas_in(*node.costs) else before).append(affordable)
    default_limit = None if node.sends else n.Limit(node.span, 1, "turn")
    return Action(
        node=node,
        key=node.name.key,
        workers=selected(node.sends.selector) if node.sends else None,
        allowed=_all_of(before) or (lambda s, c: True),
        allowed_once_sent=_all_of(after),
        affordable=affordable,
        limit=node.limit or default_limit,
        body=compiler.block(node.body, catalog, pay),
    )


def _areas_in(*nodes: n.Node) -> set[n.Area]:
    return {
        each.area for each in n.walk(*nodes) if isinstance(each, n.Selector | n.IsIn) and each.area
    }


def _all_of(conditions: list[Value]) -> Value | None:
    return compiler.both(*conditions) if len(conditions) == 2 else next(iter(conditions), None)
