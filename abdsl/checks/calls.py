"""What `do` may not do: call in circles, nest too deep, miscount arguments, or run for ever."""

from collections.abc import Iterator
from typing import NamedTuple

from abdsl.analysis import graphs
from abdsl.analysis.calls import Calls, calls_of
from abdsl.analysis.traits import traits_of
from abdsl.checks.survey import Survey
from abdsl.diagnostics import limits
from abdsl.diagnostics.codes import Code
from abdsl.diagnostics.model import Diagnostic, Label, Span
from abdsl.diagnostics.suggest import counted
from abdsl.packs.catalog import Catalog, id_of
from abdsl.syntax import nodes as n


def check_calls(survey: Survey) -> Iterator[Diagnostic]:
    """Faults in the use of `do`."""
    calls = calls_of(survey.catalog)
    yield from _arguments(survey)
    yield from (_recursion(survey.catalog, calls, loop) for loop in calls.loops)
    too_deep = list(_depth(calls))
    yield from too_deep or _steps(survey, calls)


def _arguments(survey: Survey) -> Iterator[Diagnostic]:
    for do in survey.everywhere(n.Do):
        effect = survey.catalog.effects.get(do.effect.key)
        if effect is None or len(do.arguments) == len(effect.parameters):
            continue
        takes, given = counted(len(effect.parameters), "amount"), len(do.arguments) or "none"
        names = ", ".join(name.text for name in effect.parameters)
        yield Diagnostic(
            Code.ARGUMENTS,
            f"`{do.effect.text}` takes {takes}, but this gives it {given}",
            do.span,
            f"write `do {do.effect.text}({names})`, with an amount in place of each name"
            if names
            else f"write `do {do.effect.text}`",
            (Label(effect.span, "it is declared here"),),
        )


def _recursion(catalog: Catalog, calls: Calls, loop: list[str]) -> Diagnostic:
    first = min(loop, key=lambda key: catalog.effects[key].span)
    way = graphs.shortest_loop(calls.graph, first, loop)
    out = next(do for do in calls.lines[first] if do.effect.key == way[1])
    back = next(do for do in calls.lines[way[-2]] if do.effect.key == first)
    route = f": {graphs.described([id_of(key) for key in way])}" if len(way) > 2 else ""
    return Diagnostic(
        Code.RECURSION,
        f"the effect `{id_of(first)}` runs itself{route}",
        out.span,
        "to repeat a reward, multiply it, as in `gain 1 coin per outpost`",
        () if back is out else (Label(back.span, "this leads back to it"),),
    )


def _depth(calls: Calls) -> Iterator[Diagnostic]:
    looping = {key for loop in calls.loops for key in loop}
    depths: dict[str, int] = {}
    for key in calls.order:
        if key in looping:
            continue
        depths[key] = 1 + max((depths.get(callee, 0) for callee in calls.graph[key]), default=0)
        # Deeper effects only repeat the fault of the one where the limit is first passed.
        if depths[key] == limits.DO_DEPTH + 1:
            do = max(calls.lines[key], key=lambda line: depths.get(line.effect.key, 0))
            message = f"effects are nested here past the limit of {limits.DO_DEPTH} for `do`"
            help = "write some of the inner effects out in the ones that call them"
            yield Diagnostic(Code.LIMIT, message, do.span, help)


class _Run(NamedTuple):
    """How many lines are sure to run in one move, and whether the move is sure to go on."""

    steps: int
    goes_on: bool


_UNKNOWN = _Run(0, False)


def _steps(survey: Survey, calls: Calls) -> Iterator[Diagnostic]:
    catalog = survey.catalog
    runs: dict[str, _Run] = {}
    for key in calls.order:
        runs[key] = _run(catalog.effects[key].body, runs)
        if runs[key].steps > limits.STEPS_PER_MOVE:
            runs[key] = _UNKNOWN
            yield _too_long(catalog.effects[key].span)
    if not runs:
        return
    callers = [(each.span, each.body) for each in catalog.paragraphs.values()]
    callers += [(a.span, body) for _, a in survey.abilities() for body in n.blocks_of(a)]
    for span, body in callers:
        if _run(body, runs).steps > limits.STEPS_PER_MOVE:
            yield _too_long(span)


def _run(block: n.Block, runs: dict[str, _Run]) -> _Run:
    steps = 0
    for line in block:
        match line:
            case n.Prose():
                continue
            case n.Do():
                run = runs.get(line.effect.key, _UNKNOWN)
            case n.If():
                arms = [_run(branch.body, runs) for branch in line.branches]
                least = 0 if line.branches[-1].condition else min(arm.steps for arm in arms)
                run = _Run(least, all(arm.goes_on for arm in arms))
            case n.Gain() | n.Lose():
                run = _Run(1, all(map(_needs_no_pick, line.items)))
            case _:
                traits = traits_of(line)
                is_plain = not (line.blocks or traits.asks or traits.moves & ~n.Moves.FLAGS)
                run = _Run(1, True) if is_plain else _UNKNOWN
        steps += run.steps
        if not run.goes_on:
            return _Run(steps, False)
    return _Run(steps, True)


def _needs_no_pick(share: n.Share) -> bool:
    return isinstance(share, n.Quantity) and share.item.name.key != "good"


def _too_long(span: Span) -> Diagnostic:
    message = f"this always runs past the limit of {limits.STEPS_PER_MOVE:,} steps for one move"
    help = "effects that each run the next several times multiply; give an amount once instead"
    return Diagnostic(Code.LIMIT, message, span, help)
