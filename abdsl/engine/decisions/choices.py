"""The questions that content asks: choices, `may`, a number, and whom to send."""

from dataclasses import dataclass

from abdsl.engine.rules import actions, bans
from abdsl.engine.state.events import Chose
from abdsl.engine.state.pieces import Op, Value
from abdsl.engine.state.position import Context, Question, State
from abdsl.engine.state.steps import NO, YES, Step, Steps, numbers, sends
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
            s.log.append(Chose(self.seat, chosen.node.label, chosen.node.span))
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


@dataclass(frozen=True, slots=True)
class PickNumber(Question):
    """Name a number from `least` to `most`."""

    kind = "number"
    verbs = ("pick",)
    can_wait = False

    seat: int
    node: n.PickNumber
    least: int
    most: int
    body: Op
    context: Context

    def steps(self, s: State, draft: Steps) -> Steps:
        return () if draft else numbers(self.least, self.most)

    def answer(self, s: State, draft: Steps) -> None:
        self.body(s, self.context.naming(self.node.name.key, draft[0].number))


@dataclass(frozen=True, slots=True)
class Sending(Question):
    """Whom to send for `may send`, if anybody."""

    kind = "send"
    verbs = ("pick", "no")

    seat: int
    node: n.MaySend
    workers: Value
    body: Op
    context: Context

    def able(self, s: State) -> int:
        """The set of villagers who could go."""
        p = s.players[self.seat]
        return p.ready & self.workers(s, self.context) & ~bans.bound(s, p, "be sent")

    def steps(self, s: State, draft: Steps) -> Steps:
        able, wanted = self.able(s), self.node.sends
        if s.party or able.bit_count() < wanted.count or NO in draft:
            return ()
        more = sends(draft, able, wanted.count, None if wanted.or_more else wanted.count)
        return more if draft else (NO, *more)

    def answer(self, s: State, draft: Steps) -> None:
        if party := tuple(each.number for each in draft if each.verb == "send"):
            actions.send_out_of_turn(s, self.context, party, self.body)
