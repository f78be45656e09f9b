"""The ways through a block, summarised without running it or inlining anything."""

from collections.abc import Iterable
from typing import NamedTuple

from abdsl.analysis.calls import Calls
from abdsl.packs.catalog import Catalog
from abdsl.syntax import nodes as n

# What is known of a point is a set of bits. Each says that SOME path of its sort gets there, so
# bits are joined with `|` where paths meet, and with `&` from one line to the next.
ANY = 1
UNSETTLED = 2
"""It has passed no test."""
FREE = 4
"""Anyone can take it: it has no choice with a cost or a condition, and no tier to reach.

A failure is free, since a party can injure itself down to nobody.
"""
IDLE = 8
"""It has asked nothing, rolled nothing and changed nothing."""
EVERY = ANY | UNSETTLED | FREE | IDLE

_BUSY = EVERY & ~IDLE
_UNCLEAR = ANY | FREE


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
_ACTS = Flow(_BUSY)
_BARRED = Flow(EVERY & ~FREE)
_ENDS = Flow(0, EVERY, (), True)
# What has been reported already is taken to do whatever raises no further complaint.
_REPORTED = Flow(_UNCLEAR, _UNCLEAR, (), True)


class Flows:
    """The flow of every effect, paragraph and ability in a catalog."""

    def __init__(self, catalog: Catalog, calls: Calls) -> None:
        self._catalog = catalog
        self.dead: list[tuple[n.Node, n.Node]] = []
        """Each first line that cannot run, with the line that no path gets past."""
        self.by_key: dict[str, Flow] = {}
        for key in calls.order:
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
            case n.Prose() | n.Nothing():
                return _PASSES
            case n.Settle() | n.Cancel():
                return _ENDS
            case n.Goto(paragraph=name) if name.key in self._catalog.paragraphs:
                return Flow(0, 0, (Jump(name.key, EVERY),), True)
            case n.Goto():
                return _ENDS
            case n.Do(effect=name) if name.key in self.by_key:
                called = self.by_key[name.key]
                return Flow(called.onward, 0, (Jump(name.key, EVERY),), called.settles)
            case n.Do():
                return _REPORTED
            case n.Explore():
                return Flow(_UNCLEAR, settles=True)
            case n.Test():
                return self._test(line)
            case n.Question():
                return self._question(line)
            case n.If():
                arms = [self.of_block(branch.body) for branch in line.branches]
                return _either([*arms, _PASSES] if line.branches[-1].condition else arms)
            case n.Roll():
                return _in_turn([_ACTS, _either(self.of_block(case.body) for case in line.cases)])
            case n.May():
                return _either([_ACTS, self._chosen(line.body, free=not line.costs)])
            case n.PickRival() if 1 not in self._catalog.rules.players:
                return _either([Flow(ANY), self._chosen(line.body, free=True)])
            case n.PickRival() | n.PickGood():
                return _either([_ACTS, self._chosen(line.body, free=True)])
            case n.ForEach():
                return _either([Flow(_UNCLEAR), self.of_block(line.body)])
            case _:
                return _ACTS

    def _chosen(self, block: n.Block, free: bool) -> Flow:
        return _in_turn([Flow(_BUSY if free else _BUSY & ~FREE), self.of_block(block)])

    def _question(self, question: n.Question) -> Flow:
        free = [choice.is_free for choice in question.choices]
        arms = list(map(self._chosen, (choice.body for choice in question.choices), free))
        # With no free choice it may be skipped. In a paragraph that is an error of its own.
        return _either(arms if any(free) else [*arms, Flow(_UNCLEAR)])

    def _test(self, test: n.Test) -> Flow:
        success = self.of_block(test.success.body) if test.success else _PASSES
        failure = self.of_block(test.failure.body) if test.failure else _PASSES
        if test.success and not success.onward:
            # A tier must have a block, so `nothing` is how to write one that only sets the number.
            lines = (x for tier in test.tiers for x in tier.body if not isinstance(x, n.Nothing))
            if first := next(lines, None):
                self.dead.append((first, test.success))
        tiers = _either(self.of_block(tier.body) for tier in test.tiers)
        rolled = Flow(ANY | FREE, settles=True)
        return _in_turn([rolled, _either([_in_turn([_BARRED, success, tiers]), failure])])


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
