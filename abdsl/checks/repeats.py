"""Things that a player can do again and again for nothing, and chains that feed themselves."""

from collections import Counter
from collections.abc import Iterator
from itertools import combinations

from abdsl.analysis import graphs
from abdsl.analysis.bounds import bounds, can_hold
from abdsl.analysis.calls import leads_to, lines_through, nodes_through, story_graph
from abdsl.analysis.changes import Change, can_move, changes_of, changes_to
from abdsl.analysis.constants import constant, with_arguments
from abdsl.analysis.sites import Scope, meant
from abdsl.analysis.traits import runs_now, traits_of
from abdsl.checks.survey import Survey
from abdsl.diagnostics.codes import Code
from abdsl.diagnostics.model import Diagnostic, Label
from abdsl.packs.catalog import Card, Catalog, id_of
from abdsl.syntax import nodes as n

_MOST_LINES = 200
_MOST_ACTIONS_PAIRED = 40
_LIMIT_IT = "give it a limit such as `once per turn`"
_SET_OFF_BY: dict[str, n.Moves] = {
    **dict.fromkeys(("gain", "lose", "before gain", "before lose"), n.Moves.ITEMS),
    **dict.fromkeys(("draw", "discard"), n.Moves.CARDS),
}
"""The moments that a story can bring about any number of times, and by moving what."""


def check_repeats(survey: Survey) -> Iterator[Diagnostic]:
    """Actions that cost nothing in some position, and villagers who never tire."""
    catalog = survey.catalog
    unlimited: list[tuple[n.Action, Scope]] = []
    for line, scope in survey.sites:
        if not isinstance(line, n.Action | n.Trigger):
            continue
        if isinstance(line, n.Action) and line.limit and not (line.limit.times or line.sends):
            unlimited += [] if _stops_itself(catalog, line) else [(line, scope)]
        elif not ((line.limit and line.limit.times) or _lapses_with_the_turn(scope)):
            yield from _never_tired(catalog, line, scope)
    yield from _free_actions(catalog, unlimited)
    yield from _chains(catalog)


def _lapses_with_the_turn(scope: Scope) -> bool:
    lasts = scope.granted_by.duration.lasts if scope.granted_by else "for good"
    return lasts not in ("round", "for good")


def _stops_itself(catalog: Catalog, ability: n.Action | n.Trigger) -> bool:
    """Whether it takes its own card away, or can bring its own condition to an end."""
    if any(map(_removes_this, lines_through(catalog, ability.body))):
        return True
    changes = _changes_in(catalog, ability.body)
    if isinstance(ability, n.Action):
        changes.update(changes_to(catalog, ability.costs, up=False))
    return bool(ability.condition and can_move(catalog, ability.condition, False, changes))


def _changes_in(catalog: Catalog, block: n.Block) -> set[Change]:
    lines = (line for line in lines_through(catalog, block) if isinstance(line, n.Effect))
    return {change for line in lines for change in changes_of(catalog, line)}


def _removes_this(line: n.Node) -> bool:
    traits = line.traits
    target = None if line.blocks else vars(line).get("target")
    changes_card = traits.moves & (n.Moves.CARDS | n.Moves.ABILITIES)
    return (traits.leaves and not leads_to([line])) or bool(changes_card and _is_this(target))


def _is_this(target: object) -> bool:
    return isinstance(target, n.Pronoun) and target.word == "this"


def _free_actions(catalog: Catalog, actions: list[tuple[n.Action, Scope]]) -> Iterator[Diagnostic]:
    trades: list[tuple[n.Action, Counter[str]]] = []
    for action, scope in actions:
        assert action.limit is not None
        if all(can_be_nothing(catalog, share, action.condition) for share in action.costs):
            if not all(is_nothing(share) for share in action.costs):
                message = "this action's cost can come to nothing, and then it never stops"
                help = f"{_LIMIT_IT}, or a fixed cost such as `costs 1 coin` beside the other"
                yield Diagnostic(Code.FREE_REPEAT, message, action.limit.span, help)
        elif (balance := _balance(catalog, action, scope)) is not None:
            if not -balance:
                message = "this action gives back all that it costs, so it can be used without end"
                help = f"{_LIMIT_IT}, or a higher cost"
                yield Diagnostic(Code.PAYS_FOR_ITSELF, message, action.limit.span, help)
            elif all(constant(x) is not None for x in _amounts_in(catalog, action)):
                trades.append((action, balance))
    for (first, one), (second, other) in combinations(trades[:_MOST_ACTIONS_PAIRED], 2):
        if second.limit and _profit_together(one, other):
            message = f"using this and `{first.name.text}` in turn makes a profit without end"
            labels = (Label(first.name.span, "this is the other action"),)
            help = f"{_LIMIT_IT}, or a higher cost"
            yield Diagnostic(Code.PAYS_FOR_ITSELF, message, second.limit.span, help, labels)


def _amounts_in(catalog: Catalog, action: n.Action) -> list[n.Expr]:
    return [
        x.amount for x in nodes_through(catalog, [action]) if isinstance(x, n.Quantity) and x.amount
    ]


def is_nothing(share: n.Share) -> bool:
    """Whether a cost is plainly written so that anyone can pay it."""
    match share:
        case n.Either():
            return any(map(is_nothing, share.options))
        case n.Quantity(amount=n.Number(value=value)):
            return value <= 0
        case _:
            return isinstance(share, n.Quantity) and share.amount is None


def can_be_nothing(catalog: Catalog, share: n.Share, given: n.Expr | None) -> bool:
    """Whether a cost comes to nothing in some position in which `given` holds."""
    if isinstance(share, n.Either):
        return any(can_be_nothing(catalog, option, given) for option in share.options)
    amount = share.amount if isinstance(share, n.Quantity) else None
    return amount is None or bounds(catalog, amount, given).least <= 0


def _balance(catalog: Catalog, action: n.Action, scope: Scope) -> Counter[str] | None:
    """What one use brings less what it costs, where things go best; `None` if that is unclear."""
    balance: Counter[str] = Counter()
    is_fixed = True
    for share in action.costs:
        if not isinstance(share, n.Quantity) or not share.amount:
            return None
        is_fixed &= constant(share.amount) is not None
        balance[share.item.name.key] -= max(
            bounds(catalog, share.amount, action.condition).least, 0
        )
    answers = [
        line
        for each in (scope.holder.abilities if isinstance(scope.holder, Card) else ())
        if isinstance(each, n.Trigger) and not (each.limit or each.event.rival)
        if isinstance(each.event.subject, n.Name) and each.event.subject.key == action.name.key
        for line in each.body
    ]
    changes = _changes_in(catalog, action.body) | set(changes_to(catalog, action.costs, up=False))
    for line in _open_lines(catalog, (*action.body, *answers)):
        for share in line.items if isinstance(line, n.Gain | n.Lose) else ():
            if isinstance(share, n.Quantity) and share.amount:
                least, most = bounds(catalog, share.amount, action.condition)
                if isinstance(line, n.Lose):
                    balance[share.item.name.key] -= max(least, 0)
                else:
                    lasts = is_fixed and not can_move(catalog, share.amount, False, changes)
                    balance[share.item.name.key] += max(most if lasts else least, 0)
    goods = catalog.goods()
    for key in [key for key in -balance if key in goods and balance["good"] > 0]:
        covered = min(balance["good"], -balance[key])
        balance.update({key: covered, "good": -covered})
    return balance


def _profit_together(one: Counter[str], other: Counter[str]) -> bool:
    """Whether some numbers of two trades leave no less of anything, and more of something."""
    items = {*one, *other}
    mixes = [(abs(other[item]), abs(one[item])) for item in items if one[item] * other[item] < 0]
    totals = ([a * one[item] + b * other[item] for item in items] for a, b in mixes)
    return any(min(total) >= 0 < max(total) for total in totals)


def _open_lines(catalog: Catalog, block: n.Block) -> Iterator[n.Effect]:
    """The lines that a player in the right position can have run every time, for nothing."""
    changes = _changes_in(catalog, block)
    pending = list(reversed(block))
    for _ in range(_MOST_LINES):
        if not pending:
            return
        line = pending.pop()
        yield line
        pending += reversed(_open_block(catalog, line, changes))


def _open_block(catalog: Catalog, line: n.Effect, changes: set[Change]) -> n.Block:
    match line:
        case n.Do() if line.effect.key in catalog.effects:
            return with_arguments(catalog.effects[line.effect.key].body, line.arguments)
        case n.If(branches=(n.Branch(condition=condition, body=body), *_)) if condition:
            lasts = can_hold(catalog, condition) and not can_move(
                catalog, condition, False, changes
            )
            return body if lasts else ()
        case n.May(costs=(), limit=None) | n.PickCard() | n.ForEachCard():
            return line.body
        case n.Question():
            return next((choice.body for choice in line.choices if choice.is_free), ())
        case _:
            traits_of(line)
            return ()


def _never_tired(
    catalog: Catalog, ability: n.Action | n.Trigger, scope: Scope
) -> Iterator[Diagnostic]:
    sent = _fewest_sent(catalog, ability)
    lines = _open_lines(catalog, ability.body) if sent else ()
    readying = [line for line in lines if isinstance(line, n.Shift) and line.verb == "ready"]
    readied = sum(_most_readied(catalog, line, scope) for line in readying)
    if readying and readied >= sent and not _stops_itself(catalog, ability):
        message = "villagers can be sent and made ready again without end"
        help = "give the ability a limit such as `once per round`, or a cost"
        labels = (Label(readying[0].span, "this makes them ready"),)
        yield Diagnostic(Code.FREE_REPEAT, message, ability.span, help, labels)


def _fewest_sent(catalog: Catalog, ability: n.Action | n.Trigger) -> int:
    """How many villagers it takes to run an ability, if nothing else gets used up; or else 0."""
    if isinstance(ability, n.Action):
        is_free = all(can_be_nothing(catalog, x, ability.condition) for x in ability.costs)
        return ability.sends.count if ability.sends and is_free else 0
    event = ability.event
    subject = event.subject.name if isinstance(event.subject, n.Item) else event.subject
    match event.moment, subject.key if isinstance(subject, n.Name) else "":
        case _ if event.rival:
            return 0
        case ("labor" | "after act" | "turn start", _) | ("gain", "coin"):
            return 1
        case ("sent" | "before sent", "" | "labor"):
            return 1
        case ("fail" | "explore" | "after explore", _) | ("sent" | "before sent", "explore"):
            return max(catalog.rules.party_minimum, 1)
        case ("use" | "sent" | "before sent", key):
            abilities = (each for card in catalog.cards.values() for each in card.abilities)
            actions = (x for x in abilities if isinstance(x, n.Action) and x.name.key == key)
            unlimited = (x for x in actions if not (x.limit and x.limit.times))
            return next((_fewest_sent(catalog, action) for action in unlimited), 0)
        case _:
            return 0


def _most_readied(catalog: Catalog, line: n.Shift, scope: Scope) -> int:
    if isinstance(line.target, n.Some):
        amount = line.target.amount
        is_idle = line.target.selector.area in ("injured", "ready") or line.target.selector.whose
        return 0 if is_idle else bounds(catalog, amount).most if amount else _MOST_LINES
    card = meant(catalog, line.target, scope)
    is_on_each_copy = _is_this(line.target) and isinstance(card, Card) and card.kind == "villager"
    return card.copies if is_on_each_copy and isinstance(card, Card) else 1


def _chains(catalog: Catalog) -> Iterator[Diagnostic]:
    """Paragraphs that hand out an ability which leads back to them, and so renews itself."""
    graph = story_graph(catalog)
    passages = {**catalog.paragraphs, **catalog.effects}
    for group in (each for each in graphs.components(graph) if graphs.is_loop(graph, each)):
        lines = [line for key in group for line in n.lines_in(passages[key].body)]
        moves = {flag for line in lines for flag in line.traits.moves}
        for line in lines:
            back = set(group).intersection(leads_to([line])) if _can_renew(line, moves) else ()
            if back and not all(map(runs_now, line.blocks)):
                message = f"this leads back to `{id_of(min(back))}`, which sets it up anew, so it"
                message += " can run without end"
                help = "let it wait for something that the story cannot bring about, such as "
                help += "`next round:`"
                yield Diagnostic(Code.ENDLESS_CHAIN, message, line.span, help)


def _can_renew(line: n.Node, moves: set[n.Moves]) -> bool:
    if isinstance(line, n.Action):
        return not (line.sends or line.costs or line.condition)
    if not isinstance(line, n.Trigger | n.NextTime):
        return False
    return line.event.moment == "as soon as" or _SET_OFF_BY.get(line.event.moment) in moves
