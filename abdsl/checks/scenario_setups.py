"""Scenarios that could not be set up."""

from collections.abc import Iterator
from itertools import takewhile

from abdsl.checks.branches import repeats
from abdsl.checks.survey import Survey
from abdsl.diagnostics.codes import Code
from abdsl.diagnostics.model import Diagnostic
from abdsl.diagnostics.suggest import counted, listed
from abdsl.packs.catalog import Scenario
from abdsl.packs.rules import Rules
from abdsl.packs.sources import Sources
from abdsl.syntax import nodes as n

_USUAL_PLAYERS = 2


def check_scenarios(survey: Survey) -> Iterator[Diagnostic]:
    """Settings that are misplaced or against the rules, and seats that do not exist."""
    if survey.incomplete:
        return  # the rules that they were written for may be among what is missing
    sources = survey.catalog.sources
    rules = {pack.id: _own_rules(sources, pack.id) for pack in sources.packs}
    for scenario in survey.catalog.scenarios:
        yield from _check(scenario, rules[scenario.pack])


def _own_rules(sources: Sources, pack_id: str) -> Rules:
    """A scenario is written for its own pack's game, whatever else is loaded beside it."""
    data = dict(sources.rules)
    for pack in sources.only([pack_id]).packs:
        data.update(pack.manifest.rules)
    return Rules.from_data(data)


def _check(scenario: Scenario, rules: Rules) -> Iterator[Diagnostic]:
    settings = [line for line in scenario.lines if isinstance(line, n.Setting)]
    at_top = len(list(takewhile(lambda line: isinstance(line, n.Setting), scenario.lines)))
    for line in settings[at_top:]:
        help = "move it to the top of the scenario"
        yield _fault(f"`{line.what}` must come before all other lines", line, help)
    for line, first in repeats(settings[:at_top], lambda line: line.what):
        message = f"`{line.what}` is given twice"
        yield Diagnostic(Code.DUPLICATE_PROPERTY, message, line.span, None, first)
    seats = _USUAL_PLAYERS if _USUAL_PLAYERS in rules.players else min(rules.players)
    for line in settings:
        if line.what == "round" and not 1 <= line.value <= rules.rounds:
            yield _fault(f"there is no round {line.value}", line, f"they run 1 to {rules.rounds}")
        elif line.what == "chapter" and line.value < 1:
            yield _fault("there is no chapter 0", line, "a first game is `chapter 1`")
        elif line.what == "players" and line.value in rules.players:
            seats = line.value
        elif line.what == "players":
            help = f"the rules allow {listed([str(each) for each in sorted(rules.players)])}"
            yield _fault(f"this game is not for {counted(line.value, 'player')}", line, help)
            return
    seen = set(range(1, seats + 1))
    for step in scenario.lines:
        if isinstance(step, n.Given | n.Play | n.Expect) and step.seat not in seen:
            seen.add(step.seat)
            message = f"there is no `p{step.seat}` in a game of {counted(seats, 'player')}"
            help = f"start the scenario with `players {step.seat}`"
            yield _fault(message, step, help if step.seat in rules.players else None)


def _fault(message: str, line: n.Node, help: str | None) -> Diagnostic:
    return Diagnostic(Code.BAD_SCENARIO, message, line.span, help)
