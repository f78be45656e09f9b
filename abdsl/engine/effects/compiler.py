"""The interpreter: every effect is compiled once, into a closure.

A closure runs as far as it can by plain calls. When it meets a question, a jump or an ability that
must run first, it leaves that on the state's stack and returns. Each block around it sees that the
stack has grown, slides its own remaining lines in underneath, and returns too. So nothing is ever
suspended inside Python, and the state can be copied at any question.
"""

from collections.abc import Sequence
from typing import assert_never

from abdsl.diagnostics.model import Span
from abdsl.engine.decisions.choices import Answer, Choose, Consent
from abdsl.engine.decisions.picking import Option, pick
from abdsl.engine.effects import card_effects, item_effects
from abdsl.engine.effects.expressions import optional, value
from abdsl.engine.rules import actions, exploring, market
from abdsl.engine.state import events
from abdsl.engine.state.pieces import Op, Value
from abdsl.engine.state.position import NOWHERE, Context, State
from abdsl.engine.state.steps import Step, Steps, step
from abdsl.packs.catalog import Catalog
from abdsl.syntax import nodes as n


def block(lines: n.Block, catalog: Catalog, first: Sequence[Op] = ()) -> Op:
    """The closure that runs the closures `first`, and then `lines`."""
    ops = (*first, *(effect(line, catalog) for line in lines))
    return _in_turn(ops, lines[0].span) if lines else first[0] if first else _nothing


def _in_turn(ops: tuple[Op, ...], span: Span) -> Op:
    last = len(ops) - 1

    def run(s: State, c: Context, start: int = 0) -> None:
        s.fuel -= last + 1 - start
        if s.fuel < 0:
            raise s.out_of_fuel(span)
        stack = s.stack
        depth = len(stack)
        for at in range(start, last):
            ops[at](s, c)
            if len(stack) != depth:
                stack.insert(depth, (run, (c, at + 1)))
                return
        ops[last](s, c)

    return run


def effect(node: n.Effect, catalog: Catalog) -> Op:
    """The closure that runs one line, with any blocks below it."""
    match node:
        case n.Prose():
            return _tell(node.text)
        case n.Gain():
            return item_effects.gain(node, catalog)
        case n.Lose():
            return item_effects.lose(node, catalog)
        case n.Advance():
            return item_effects.advance(node, catalog)
        case n.Transfer():
            return item_effects.transfer(node, catalog)
        case n.Shift():
            return card_effects.shift(node, catalog)
        case n.MoveTokens():
            return card_effects.move_tokens(node, catalog)
        case n.Recruit():
            return card_effects.recruit(node, catalog)
        case n.Harvest():
            return card_effects.harvest(node, catalog)
        case n.PickGood():
            return card_effects.pick_good(node, catalog, block(node.body, catalog))
        case n.Refresh(row=row):
            return lambda s, c: market.refresh(s, c.seat, row)
        case n.If():
            return _if(node, catalog)
        case n.Question():
            answers = tuple(_answer(choice, at, catalog) for at, choice in enumerate(node.choices))
            return lambda s, c: s.ask(Choose(c.seat, answers, c))
        case n.May():
            affordable, pay = item_effects.cost(node, catalog)
            body = block(node.body, catalog, pay)
            return lambda s, c: s.ask(Consent(c.seat, node, affordable, body, c))
        case n.Roll():
            return _roll(node, catalog)
        case n.ForEach():
            return _for_each(node.who, block(node.body, catalog))
        case n.PickRival():
            return _pick_rival(node, catalog)
        case n.Remember():
            return _remember(node.flag.key, not node.forget)
        case n.Do():
            return _do(node.effect.key, [value(each, catalog) for each in node.arguments])
        case n.Nothing():
            return _nothing
        case n.Test():
            return _trial(node, catalog).begin
        case n.Settle(success=success):
            return lambda s, c: s.later(exploring.settle, success)
        case n.Goto(paragraph=n.Name(key=paragraph)):
            return lambda s, c: s.later(exploring.go_to, c, paragraph)
        case n.Explore(deck=n.Name(key=deck)):
            return lambda s, c: exploring.explore(s, c, deck, within_action=True)
        case n.Cancel():
            return lambda s, c: s.later(actions.cancel)
        case n.EndGame():
            return _end_game
        case _:
            assert_never(node)


def _nothing(s: State, c: Context) -> None:
    pass


def _end_game(s: State, c: Context) -> None:
    s.last_round = s.round


def _tell(text: str) -> Op:
    def run(s: State, c: Context) -> None:
        if s.log is not None:
            s.log.append(events.Told(c.seat, text))

    return run


def _if(node: n.If, catalog: Catalog) -> Op:
    branches = [
        (optional(branch.condition, catalog), block(branch.body, catalog))
        for branch in node.branches
    ]

    def run(s: State, c: Context) -> None:
        for condition, body in branches:
            if condition is None or condition(s, c):
                body(s, c)
                return

    return run


def _answer(node: n.Choice, index: int, catalog: Catalog) -> Answer:
    affordable, pay = item_effects.cost(node, catalog)
    offered = affordable if pay else None
    if node.condition is not None:
        offered = both(value(node.condition, catalog), affordable)
    return Answer(node, Step("choose", node.label, index), offered, block(node.body, catalog, pay))


def both(first: Value, second: Value) -> Value:
    """The condition that two others hold."""
    return lambda s, c: first(s, c) and second(s, c)


def _roll(node: n.Roll, catalog: Catalog) -> Op:
    bodies: dict[int, Op] = {}
    for case in node.cases:
        bodies |= dict.fromkeys(range(case.low, case.high + 1), block(case.body, catalog))

    def run(s: State, c: Context) -> None:
        face = s.roll("roll", c.seat)
        if s.log is not None:
            s.log.append(events.Rolled(c.seat, face))
        bodies[face](s, c)

    return run


def _for_each(who: str, body: Op) -> Op:
    def run(s: State, c: Context) -> None:
        seats = s.clockwise[c.seat][who == "rival" :]
        if who == "that rival":
            seats = () if c.rival == NOWHERE else (c.rival,)
        for seat in reversed(seats):
            s.later(body, c._replace(seat=seat))

    return run


def _pick_rival(node: n.PickRival, catalog: Catalog) -> Op:
    most, body = optional(node.most, catalog), block(node.body, catalog)

    def with_them(s: State, c: Context, picked: Steps) -> None:
        body(s, c._replace(rival=picked[0].number))

    def run(s: State, c: Context) -> None:
        rivals = s.clockwise[c.seat][1:]
        counts = {seat: most(s, c._replace(seat=seat)) if most else 0 for seat in rivals}
        leaders = (seat for seat in rivals if counts[seat] == max(counts.values()))
        pick(s, c, node, [Option(step("rival", "", seat), seat) for seat in leaders], 1, with_them)

    return run


def _remember(flag: str, remembered: bool) -> Op:
    def run(s: State, c: Context) -> None:
        p = s.players[c.seat]
        if (flag in p.flags) != remembered:
            p.flags ^= {flag}
            if s.trace is not None and remembered:
                s.trace.append(flag)
            if s.log is not None:
                s.log.append(events.FlagChanged(c.seat, flag, remembered))

    return run


def _do(key: str, arguments: list[Value]) -> Op:
    # Through the stack and not by a call: Python's own stack could not take 16 levels of `do`,
    # each of 32 blocks.
    def run(s: State, c: Context) -> None:
        values = tuple([argument(s, c) for argument in arguments])
        s.later(s.program.passage(key), c._replace(arguments=values) if values else c)

    return run


def _trial(node: n.Test, catalog: Catalog) -> exploring.Trial:
    success = (block(node.success.body, catalog),) if node.success else ()
    tiers = sorted(node.tiers, key=lambda tier: -tier.lanterns)
    rewards = tuple((tier, block(tier.body, catalog, success)) for tier in tiers)
    return exploring.Trial(node, rewards, block(node.failure.body if node.failure else (), catalog))
