"""The questions that content asks: choices, and `may`."""

from dataclasses import dataclass

from abdsl.engine.state.events import Chose
from abdsl.engine.state.pieces import Op, Value
from abdsl.engine.state.position import Context, Question, State
from abdsl.engine.state.steps import NO, YES, Step, Steps
from abdsl.syntax import nodes as n


@dataclass(frozen=True, slots=True)
class Answer:
    """A compiled choice. `body` begins by paying."""

    node: n.Choice
    step: Step
    offered: Value | None
    body: Op


@dataclass(frozen=True, slots=True)
class Choose(Question):
    """Take one of the choices that are allowed and affordable."""

    kind = "choice"
    verbs = ("choose",)

    seat: int
    answers: tuple[Answer, ...]
    context: Context

    def steps(self, s: State, draft: Steps) -> Steps:
        if draft:
            return ()
        c = self.context
        return tuple([a.step for a in self.answers if a.offered is None or a.offered(s, c)])

    def answer(self, s: State, draft: Steps) -> None:
        chosen = self.answers[draft[0].number]
        if s.log is not None:
            s.log.append(Chose(self.seat, chosen.node.label))
        if s.trace is not None:
            s.trace.append(chosen.node.span)
        chosen.body(s, self.context)


@dataclass(frozen=True, slots=True)
class Consent(Question):
    """Yes or no. `body` begins by paying."""

    kind = "may"
    verbs = ("yes", "no")

    seat: int
    node: n.May
    affordable: Value
    body: Op
    context: Context

    def steps(self, s: State, draft: Steps) -> Steps:
        return (YES, NO) if not draft and self.affordable(s, self.context) else ()

    def answer(self, s: State, draft: Steps) -> None:
        if draft[0] == YES:
            self.body(s, self.context)
