"""Running a state from one decision to the next."""

from collections.abc import Callable, Mapping
from typing import TypeVar

from abdsl.diagnostics import limits
from abdsl.diagnostics.model import AbdslError, Span
from abdsl.engine.decisions import notation
from abdsl.engine.decisions.choices import Choose, Consent, PickNumber, Sending
from abdsl.engine.decisions.picking import Pick, PickItems
from abdsl.engine.rules import lasting, secrets, triggers
from abdsl.engine.rules.menus import action_of
from abdsl.engine.state.events import Moved
from abdsl.engine.state.position import State, set_question_aside
from abdsl.engine.state.steps import Step, Steps
from abdsl.i18n.deferred import later

_V = TypeVar("_V")

_STEPS_APART = 8
"""Each move's positions start this far from the last one's, however many steps that took."""


class IllegalMove(AbdslError):
    """A move or step that the rules do not allow. Its text says why; the game is unchanged."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason
        """The text as it was made, which can still be put in another language."""


def run(s: State) -> None:
    """Work off the stack until a question is pending or the game is over."""
    stack = s.stack
    while s.question is None and stack:
        work, arguments = stack.pop()
        work(s, *arguments)
    if s.program.timed:
        while is_interrupted(s):
            work_off(s)


def work_off(s: State) -> None:
    """`run`, without looking at anything that watches."""
    while s.question is None and s.stack:
        work, arguments = s.stack.pop()
        work(s, *arguments)


def is_interrupted(s: State) -> bool:
    """Settle secrets, now that the game has stopped, and look at `until` and `as soon as`.

    If one of those has come to pass, the pending question goes back on the stack, under it.
    """
    secrets.settle(s)
    if s.question is None or not s.question.can_wait or s.veil or s.seal or s.standings:
        return False
    if lasting.end_what_has_come_to_pass(s) or triggers.come_true(s):
        set_question_aside(s)
        s.later(lasting.look)
        return True
    return False


def apply(s: State, step: Step) -> None:
    """Add a step to the draft, with any that it forces. A whole move is carried out."""
    question, offered = s.question, s.steps
    if question is None or step not in offered:
        raise _not_listed(s)
    draft = s.draft + (step,)  # noqa: RUF005 - unpacking would build a list first
    while not step.is_last and (steps := question.steps(s, draft)):
        if len(steps) > 1:
            s.draft, s.steps = draft, steps
            s.position = s.moves * _STEPS_APART + len(draft)
            return
        draft += steps
        step = steps[0]
    commit(s, draft, len(offered) > 1)
    run(s)


def _not_listed(s: State) -> IllegalMove:
    if s.result:
        return IllegalMove(later("the game is over"))
    return IllegalMove(later("that step is not one of those listed"))


def play_steps(s: State, seats: Mapping[int, tuple[Callable[[_V, Steps], Step], _V]]) -> None:
    """Play to the end, with a function and its view for each seat.

    It is `apply`, `commit` and `run` in a loop, unrolled: calls would be a tenth of a random game.
    """
    stack, is_plain = s.stack, s.log is None and not s.program.timed
    most_moves, fuel = limits.DECISIONS_PER_GAME, limits.STEPS_PER_MOVE
    while (question := s.question) is not None:
        choose, view = seats[question.seat]
        draft, offered = s.draft, s.steps
        if (step := choose(view, offered)) not in offered:
            raise _not_listed(s)
        while True:
            draft += (step,)
            if step.is_last or not (offered := question.steps(s, draft)):
                break
            if len(offered) == 1:
                step = offered[0]
                continue
            s.draft, s.steps = draft, offered
            s.position = s.moves * _STEPS_APART + len(draft)
            if (step := choose(view, offered)) not in offered:
                raise _not_listed(s)
        if is_plain and (moves := s.moves + 1) <= most_moves:
            s.moves, s.position = moves, moves * _STEPS_APART
            s.decisions += len(s.steps) > 1
            s.question, s.fuel = None, fuel
            s.draft = s.steps = ()
            question.answer(s, draft)
        else:
            commit(s, draft, len(s.steps) > 1)
            run(s)
        while s.question is None and stack:
            work, arguments = stack.pop()
            work(s, *arguments)


def commit(s: State, draft: Steps, is_decision: bool) -> None:
    """Carry out a whole, legal move. What it leaves on the stack is not run yet."""
    question = s.question
    assert question is not None
    if s.log is not None:
        move, reader = notation.write(s, question, draft), question.seat if question.secret else 0
        s.log.append(Moved(question.seat, move, question.kind, private_to=reader))
    moves = s.moves = s.moves + 1
    s.position = moves * _STEPS_APART
    if moves > limits.DECISIONS_PER_GAME:
        message = f"this game has run past the limit of {limits.DECISIONS_PER_GAME:,} decisions"
        raise s.past_limit(message, _blame(s, draft))
    s.decisions += is_decision
    s.question, s.fuel = None, limits.STEPS_PER_MOVE
    s.draft = s.steps = ()
    question.answer(s, draft)


def _blame(s: State, draft: Steps) -> Span:
    """The line of content that is most likely to be keeping a game from ending."""
    if isinstance(s.question, Choose):
        return s.question.answers[draft[0].number].node.span
    if draft[0].verb == "use":
        return action_of(s.players[s.turn], draft[1]).node.span
    if isinstance(s.question, Consent | Pick | PickItems | PickNumber | Sending):
        return s.question.node.span
    return s.program.catalog.sources.packs[-1].manifest.span_of("name")
