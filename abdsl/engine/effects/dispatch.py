"""How a node finds its closure. Each module by topic registers those of its own nodes here.

A closure runs as far as it can by plain calls. When it meets a question, a jump or an ability that
must run first, it leaves that on the state's stack and returns. Each block around it sees that the
stack has grown, slides its own remaining lines in underneath, and returns too. So nothing is ever
suspended inside Python, and the state can be copied at any question.
"""

from collections.abc import Sequence
from functools import singledispatch

from abdsl.analysis.calls import line_types
from abdsl.diagnostics.model import Span
from abdsl.engine.rules.exploring import as_a_story
from abdsl.engine.state.pieces import Op, Value
from abdsl.engine.state.position import Context, State
from abdsl.packs.catalog import Catalog
from abdsl.syntax import nodes as n


@singledispatch
def effect(node: n.Node, catalog: Catalog) -> Op:
    """The closure that runs one line, with any blocks below it."""
    raise NotImplementedError(f"no closure runs {type(node).__name__}")


@singledispatch
def value(node: n.Node, catalog: Catalog) -> Value:
    """The closure that works out an amount or a condition."""
    raise NotImplementedError(f"no closure works out {type(node).__name__}")


def optional(node: n.Expr | None, catalog: Catalog) -> Value | None:
    """The closure of an amount or condition that a line may leave out."""
    return None if node is None else value(node, catalog)


def all_of(conditions: Sequence[Value]) -> Value | None:
    """The condition that some others all hold; `None` if there are none."""
    if len(conditions) < 2:
        return conditions[0] if conditions else None
    if len(conditions) == 2:
        first, second = conditions
        return lambda s, c: first(s, c) and second(s, c)
    return lambda s, c: all(condition(s, c) for condition in conditions)


def block(lines: n.Block, catalog: Catalog, first: Sequence[Op] = ()) -> Op:
    """The closure that runs the closures `first`, and then `lines`."""
    ops = (*first, *(effect(line, catalog) for line in lines))
    return _in_turn(ops, lines[0].span) if lines else first[0] if first else nothing


def own_story(lines: n.Block, catalog: Catalog) -> Op:
    """`block`, for lines in which a `goto` begins a story of its own and leaves no other."""
    body = block(lines, catalog)
    return as_a_story(body) if n.Goto in line_types(catalog, lines) else body


def nothing(s: State, c: Context) -> None:
    """The closure that does nothing."""


def _in_turn(ops: tuple[Op, ...], span: Span) -> Op:
    last = len(ops) - 1

    def run(s: State, c: Context, start: int = 0) -> None:
        s.fuel -= last + 1 - start
        if s.fuel < 0:
            raise s.out_of_fuel(span)
        stack = s.stack
        depth = len(stack)
        for at in range(start, last):
            c = ops[at](s, c) or c
            if len(stack) != depth:
                stack.insert(depth, (run, (c, at + 1)))
                return
        ops[last](s, c)

    return run
