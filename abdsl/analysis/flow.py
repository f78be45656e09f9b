"""The ways through a block, summarised without running it or inlining anything."""

from collections.abc import Iterable
from typing import NamedTuple

from abdsl.analysis.calls import calls_of
from abdsl.analysis.traits import runs_now, traits_of
from abdsl.packs.catalog import Catalog
from abdsl.syntax import nodes as n

# What is known of a point is a set of bits. Each says that SOME path of its sort gets there, so
# bits are joined with `|` where paths meet, and with `&` from one line to the next.
ANY = 1
UNSETTLED = 2
"""It has passed no test."""
EVERY = ANY | UNSETTLED


class Jump(NamedTuple):
    """A `goto` or `do`, and the paths that get to it."""

    target: str
    paths: int


class Flow(NamedTuple):
    """Where the paths through a line or a block go."""

    onward: int
    """Those that come out at the bottom."""
    ended: int = 0
    """Those that end the story on the spot."""
    jumps: tuple[Jump, ...] = ()
    settles: bool = False
    """Whether anything in it settles or leaves, on any path."""


_PASSES = Flow(EVERY)
_ENDS = Flow(0, EVERY, (), True)
_SETTLES = Flow(ANY, settles=True)
# Where another check has a fault to report, a line does whatever raises no further complaint.
_EXCUSED = Flow(ANY)


class Flows:
    """The flow of every effect and paragraph in a catalog."""

    def __init__(self, catalog: Catalog) -> None:
        self._catalog = catalog
        self.dead: list[tuple[n.Node, n.Node]] = []
        """Each first line that cannot run, with the line that no path gets past."""
        self.by_key: dict[str, Flow] = {}
        for key in calls_of(catalog).order:
            self.by_key[key] = self.of_block(catalog.effects[key].body)
        for key, paragraph in catalog.paragraphs.items():
            self.by_key[key] = self.of_block(paragraph.body)

    def of_block(self, block: n.Block) -> Flow:
        """The flow of lines that run one after another."""
        flows = [self.of_line(line) for line in block]
        stop = next((at for at, flow in enumerate(flows[:-1]) if not flow.onward), None)
        if stop is not None:
            self.dead.append((block[stop + 1], block[stop]))
        return _in_turn(flows)

    def of_line(self, line: n.Effect) -> Flow:
        """The flow of one line, with its blocks."""
        match line:
            case n.Prose():
                return _PASSES
            case n.Settle() | n.Cancel():
                return _ENDS
            case n.Goto(paragraph=name) if name.key in self._catalog.paragraphs:
                return Flow(0, 0, (Jump(name.key, EVERY),), True)
            case n.Do(effect=name) if name.key in self.by_key:
                called = self.by_key[name.key]
                return Flow(called.onward, 0, (Jump(name.key, EVERY),), called.settles)
            case n.Do():
                return Flow(ANY, ANY, (), True)
            case n.Explore():
                return _SETTLES
            case n.Test():
                return self._test(line)
            case n.Question():
                arms = [self.of_block(choice.body) for choice in line.choices]
                return _either(arms if any(c.is_free for c in line.choices) else [*arms, _EXCUSED])
            case n.If():
                arms = [self.of_block(branch.body) for branch in line.branches]
                return _either([*arms, _PASSES] if line.branches[-1].condition else arms)
            case n.Roll():
                return _either(self.of_block(case.body) for case in line.cases)
            case n.PickRival() if 1 not in self._catalog.rules.players:
                return _either([_EXCUSED, self.of_block(line.body)])
            case _:
                return _ENDS if traits_of(line).leaves else self._of_blocks(line)

    def _of_blocks(self, line: n.Effect) -> Flow:
        if not line.blocks:
            return _PASSES
        inside = _either(self.of_block(block) for block in n.blocks_of(line))
        if isinstance(line, n.MaySend) or not all(map(runs_now, line.blocks)):
            return _PASSES  # a story told there is one of its own
        if any(inner.other_player for inner in line.blocks):
            return _EXCUSED if inside.settles else _PASSES
        is_sure = any(inner.runs == "once" for inner in line.blocks)
        return inside if is_sure else _either([_PASSES, inside])

    def _test(self, test: n.Test) -> Flow:
        success = self.of_block(test.success.body) if test.success else _PASSES
        failure = self.of_block(test.failure.body) if test.failure else _PASSES
        if test.success and not success.onward:
            # A tier must have a block, so `nothing` is how to write one that only sets the number.
            lines = (x for tier in test.tiers for x in tier.body if not isinstance(x, n.Nothing))
            if first := next(lines, None):
                self.dead.append((first, test.success))
        tiers = _either(self.of_block(tier.body) for tier in test.tiers)
        return _in_turn([_SETTLES, _either([_in_turn([success, tiers]), failure])])


def _in_turn(flows: list[Flow]) -> Flow:
    if len(flows) == 1:
        return flows[0]
    paths, ended, settles = EVERY, 0, False
    jumps: list[Jump] = []
    for flow in flows:
        if flow.jumps:
            jumps.extend(Jump(jump.target, jump.paths & paths) for jump in flow.jumps)
        ended |= flow.ended & paths
        settles |= flow.settles
        paths &= flow.onward
    return Flow(paths, ended, tuple(jumps), settles)


def _either(flows: Iterable[Flow]) -> Flow:
    onward, ended, settles = 0, 0, False
    jumps: list[Jump] = []
    for flow in flows:
        onward |= flow.onward
        ended |= flow.ended
        settles |= flow.settles
        jumps.extend(flow.jumps)
    return Flow(onward, ended, tuple(jumps), settles)
