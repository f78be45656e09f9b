"""Running a state from one decision to the next."""

from abdsl.diagnostics import limits
from abdsl.diagnostics.model import AbdslError, Span
from abdsl.engine.decisions import notation
from abdsl.engine.decisions.choices import Choose, Consent
from abdsl.engine.decisions.picking import Pick, PickItems
from abdsl.engine.rules.menus import action_of
from abdsl.engine.state.events import Moved
from abdsl.engine.state.position import State
from abdsl.engine.state.steps import Step, Steps

_STEPS_APART = 8
"""Each move's positions start this far from the last one's, however many steps that took."""


class IllegalMove(AbdslError):
    """A move or step that the rules do not allow. Its text says why; the game is unchanged."""


def run(s: State) -> None:
    """Work off the stack until a question is pending or the game is over."""
    stack = s.stack
    while s.question is None and stack:
        work, arguments = stack.pop()
        work(s, *arguments)


def apply(s: State, step: Step) -> None:
    """Add a step to the draft, with any that it forces. A whole move is carried out."""
    question, offered = s.question, s.steps
    if question is None or step not in offered:
        raise IllegalMove(
            "the game is over" if s.result else "that step is not one of those listed"
        )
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


def commit(s: State, draft: Steps, is_decision: bool) -> None:
    """Carry out a whole, legal move. What it leaves on the stack is not run yet."""
    question = s.question
    assert question is not None
    if s.log is not None:
        s.log.append(Moved(question.seat, notation.write(s, question, draft), question.kind))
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
    if isinstance(s.question, Consent | Pick | PickItems):
        return s.question.node.span
    return s.program.catalog.sources.packs[-1].manifest.span_of("name")
