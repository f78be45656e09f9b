"""Loops of paragraphs that have an exit, but not for everyone.

Each loop is tried in every position that its conditions and costs can tell apart, by a party that
fails every test and by one that always reaches the best tier. A condition stays as it is unless a
line that the player can get to turns it the right way.
"""

from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from functools import reduce
from itertools import product

from abdsl.analysis import graphs
from abdsl.analysis.bounds import can_hold
from abdsl.analysis.calls import line_types, lines_through
from abdsl.analysis.changes import Change, can_move, changes_of, changes_to, is_named
from abdsl.analysis.traits import runs_now, traits_of
from abdsl.diagnostics.codes import Code
from abdsl.diagnostics.model import Diagnostic
from abdsl.packs.catalog import Catalog, id_of
from abdsl.syntax import nodes as n

_MOST_CONDITIONS = 8
_MOST_VISITS = 20_000
"""To paragraphs, for one loop. Conditions past these two limits are taken to let the player out."""
_DEEPEST = 60
_EVERYONE_HAS: tuple[n.Noun, ...] = ("villagers", "houses", "buildings")
_LEAVING = frozenset({n.Goto, n.Settle})

_GUARDED = (
    "every exit from this loop has a cost, a condition or a test",
    "a player who meets none stays for ever; add a free choice that leads out",
)
_IDLE = (
    "nothing changes on the way round this loop, so it would never stop",
    "change what its condition looks at, or ask the player, before the `goto`",
)
_TOO_STRONG = (
    "a party that always reaches the best tier never leaves this loop",
    'let the player stop, with a free choice such as `choice "Go home": succeed`',
)


@dataclass(frozen=True)
class _Position:
    strong: bool
    truths: Mapping[n.Expr, bool] | None
    """How each condition starts. With `None`, only ways that depend on none are open."""


@dataclass
class _Ways:
    """Where one paragraph lets a player go, and what can change on the way."""

    targets: list[str] = field(default_factory=list)
    leads_out: bool = False
    asks: bool = False
    changes: set[Change] = field(default_factory=set)


def check_loops(catalog: Catalog, loops: list[list[str]]) -> Iterator[Diagnostic]:
    """The traps within each of some groups of paragraphs that lead to each other."""
    for loop in loops:
        reported: set[str] = set()
        for strong in (False, True):
            unsure = _without_exit(_ways_in(catalog, loop, _Position(strong, None), {}))
            for group in _loops_among(catalog, unsure):
                if reported.isdisjoint(group) and (found := _trap_in(catalog, group, strong)):
                    reported.update(group)
                    yield found


def _loops_among(catalog: Catalog, keys: Collection[str]) -> Iterator[list[str]]:
    lines = {key: lines_through(catalog, catalog.paragraphs[key].body) for key in keys}
    graph = {key: [x.paragraph.key for x in lines[key] if isinstance(x, n.Goto)] for key in keys}
    return (group for group in graphs.components(graph) if graphs.is_loop(graph, group))


def _trap_in(catalog: Catalog, group: list[str], strong: bool) -> Diagnostic | None:
    for truths in _positions(catalog, group):
        earned: dict[str, set[Change]] = {}
        while trapped := _without_exit(_ways_in(catalog, group, _Position(strong, truths), earned)):
            graph = {key: ways.targets for key, ways in trapped.items()}
            for trap in graphs.components(graph):
                members = set(trap)
                if any(not graph[key] or not members.issuperset(graph[key]) for key in trap):
                    continue
                changes = {change for key in trap for change in trapped[key].changes}
                if all(changes <= earned.get(key, set()) for key in trap):
                    is_idle = not (changes or any(trapped[key].asks for key in trap))
                    why = _IDLE if is_idle else _TOO_STRONG if strong else _GUARDED
                    return _report(catalog, graph, trap, *why)
                earned |= {key: changes | earned.get(key, set()) for key in trap}
                break
            else:
                break
    return None


def _report(
    catalog: Catalog, graph: graphs.Graph, trap: list[str], message: str, help: str
) -> Diagnostic:
    first = min((catalog.paragraphs[key] for key in trap), key=lambda each: each.span)
    way = graphs.described([id_of(key) for key in graphs.shortest_loop(graph, first.key, trap)])
    return Diagnostic(Code.RISKY_LOOP, f"{message}: {way}", first.span, help)


def _positions(catalog: Catalog, group: list[str]) -> Iterator[dict[n.Expr, bool]]:
    """Each way that the simple conditions in some paragraphs can stand together."""
    bodies = (line for key in group for line in catalog.paragraphs[key].body)
    guards = (
        guard
        for line in lines_through(catalog, bodies)
        for part in n.heading_of(line)
        if isinstance(part, n.Branch | n.Choice | n.May)
        for guard in _guards(part)
    )
    simple = [x for x in dict.fromkeys(x for g in guards for x in _parts(g)) if not is_named(x)]
    del simple[min(_MOST_CONDITIONS, (_MOST_VISITS // len(group)).bit_length() - 1) :]
    for truths in product((False, True), repeat=len(simple)):
        facts = [x if holds else n.Not(x.span, x) for x, holds in zip(simple, truths, strict=True)]
        if not facts or can_hold(catalog, _joined("and", facts)):
            yield dict(zip(simple, truths, strict=True))


def _guards(arm: n.Branch | n.Choice | n.May) -> Iterator[n.Expr]:
    """What must hold for an arm to be taken, with each cost as a condition."""
    if not isinstance(arm, n.May) and arm.condition:
        yield arm.condition
    for share in () if isinstance(arm, n.Branch) else arm.costs:
        options = share.options if isinstance(share, n.Either) else (share,)
        enough: list[n.Expr] = [
            n.Comparison(each.span, ">=", n.Count(each.span, each.item), each.amount)
            for each in options
            if isinstance(each, n.Quantity) and each.amount
        ]
        if len(enough) == len(options):
            yield _joined("or", enough)


def _joined(operator: str, conditions: list[n.Expr]) -> n.Expr:
    return reduce(
        lambda a, b: n.Logic(a.span, "or" if operator == "or" else "and", a, b), conditions
    )


def _parts(condition: n.Expr) -> Iterator[n.Expr]:
    if isinstance(condition, n.Logic):
        yield from (*_parts(condition.left), *_parts(condition.right))
    elif isinstance(condition, n.Not):
        yield from _parts(condition.operand)
    else:
        yield condition


def _ways_in(
    catalog: Catalog, group: list[str], position: _Position, earned: Mapping[str, set[Change]]
) -> dict[str, _Ways]:
    found = {}
    for key in group:
        walker = _Walker(catalog, position, earned.get(key, set()))
        if walker.block(catalog.paragraphs[key].body, 0):
            walker.ways.leads_out = True
        found[key] = walker.ways
    return found


def _without_exit(ways: Mapping[str, _Ways]) -> dict[str, _Ways]:
    graph = {key: each.targets for key, each in ways.items()}
    exits = (k for k, x in ways.items() if x.leads_out or any(t not in ways for t in x.targets))
    free = graphs.reached(graphs.reversed_graph(graph), exits)
    return {key: each for key, each in ways.items() if key not in free}


class _Walker:
    """Goes down every way of a paragraph that is open in one position."""

    def __init__(self, catalog: Catalog, position: _Position, earned: set[Change]) -> None:
        self._catalog = catalog
        self._position = position
        self._earned = earned
        self._effects: dict[str, bool] = {}
        self.ways = _Ways()

    def block(self, lines: n.Block, depth: int) -> bool:
        """Whether some way comes out at the bottom."""
        self.ways.leads_out |= depth > _DEEPEST
        return depth <= _DEEPEST and all(self._line(line, depth + 1) for line in lines)

    def _any_of(self, blocks: list[n.Block], depth: int) -> bool:
        return sum(self.block(block, depth) for block in blocks) > 0

    def _line(self, line: n.Effect, depth: int) -> bool:
        traits = traits_of(line)
        self.ways.changes.update(changes_of(self._catalog, line))
        self.ways.asks |= bool(line.blocks) and traits.asks
        match line:
            case n.Goto():
                self.ways.targets.append(line.paragraph.key)
                return False
            case n.Do(effect=n.Name(key=key)) if key in self._catalog.effects:
                if key not in self._effects:
                    self._effects[key] = True
                    self._effects[key] = self.block(self._catalog.effects[key].body, depth)
                return self._effects[key]
            case n.If():
                return self._if(line, depth)
            case n.Question():
                taken = [choice.body for choice in line.choices if self._take(choice)]
                return self._any_of(taken, depth) if taken else self._position.truths is not None
            case n.May():
                return self._any_of([line.body, ()] if self._take(line) else [()], depth)
            case n.Test():
                return self._any_of(self._results(line), depth)
            case n.Roll():
                return self._any_of([case.body for case in line.cases], depth)
            case n.PickRival() if 1 not in self._catalog.rules.players:
                return self.block(line.body, depth)
            case n.PickGood() | n.PickCard() | n.ForEachCard() | n.PickNumber():
                return self._any_of(self._picks(line), depth)
            case n.PickPlayer():
                return self.block(line.body, depth)
        if traits.leaves or isinstance(line, n.Settle | n.Cancel | n.Do):
            self.ways.leads_out = True
            return False
        if isinstance(line, n.ForEach) and line.who in ("rival", "that rival", "next player"):
            return True
        return self._any_of([(), *(x.lines for x in line.blocks if runs_now(x))], depth)

    def _if(self, line: n.If, depth: int) -> bool:
        if self._position.truths is None:
            return line_types(self._catalog, (line,)).isdisjoint(_LEAVING)
        blocks: list[n.Block] = []
        for branch in line.branches:
            if branch.condition is None or self._can_be(branch.condition, True):
                blocks.append(branch.body)
            if branch.condition is None or not self._can_be(branch.condition, False):
                return self._any_of(blocks, depth)
        return self._any_of([*blocks, ()], depth)

    def _take(self, arm: n.Choice | n.May) -> bool:
        is_open = all(self._can_be(guard, True) for guard in _guards(arm))
        if is_open:
            self.ways.changes.update(changes_to(self._catalog, arm.costs, up=False))
        return is_open

    def _picks(self, pick: n.PickGood | n.PickCard | n.ForEachCard | n.PickNumber) -> list[n.Block]:
        """Its block, none, or either: nobody may decline a pick, but there may be nothing to pick.

        A strong party's player starts with something, and a weak one's with as little as can be.
        """
        catalog, span = self._catalog, pick.span
        if isinstance(pick, n.PickNumber):
            some: n.Expr = n.Comparison(span, "<=", pick.low, pick.high)
            is_usual = not can_hold(catalog, some, False)
        elif isinstance(pick, n.PickGood):
            some = n.Has(span, "any", n.Count(span, pick.among))
            is_usual = not pick.owned
        else:
            some = n.Has(span, "any", pick.selector)
            is_usual = any(pick.selector == n.Selector(span, noun) for noun in _EVERYONE_HAS)
        if is_usual and not isinstance(pick, n.PickCard | n.ForEachCard):
            return [pick.body]
        has_some = is_usual or self._position.strong
        if can_move(catalog, some, not has_some, self._earned):
            return [pick.body, ()]
        return [pick.body if has_some else ()]

    def _can_be(self, condition: n.Expr, truth: bool) -> bool:
        if self._position.truths is None:
            return False
        if isinstance(condition, n.Not):
            return self._can_be(condition.operand, not truth)
        if isinstance(condition, n.Logic):
            sides = (self._can_be(side, truth) for side in (condition.left, condition.right))
            return all(sides) if (condition.operator == "and") == truth else any(sides)
        starts_so = self._position.truths.get(condition, truth) == truth
        return starts_so or can_move(self._catalog, condition, truth, self._earned)

    def _results(self, test: n.Test) -> list[n.Block]:
        """The blocks that this party can come to, from a failure up to the best tier."""
        first = test.success.body if test.success else ()
        tiers = sorted(test.tiers, key=lambda tier: tier.lanterns)
        results = [test.failure.body if test.failure else (), *(first + x.body for x in tiers)]
        if not self._position.strong:
            sure = sum(tier.lanterns <= 0 for tier in tiers)
            return results[sure:] if Change("lantern") in self._earned else [results[sure]]
        weakened = {Change("lantern", up=False), Change(n.Moves.VILLAGERS), Change(n.Moves.CARDS)}
        return results[-1:] if weakened.isdisjoint(self._earned) else results
