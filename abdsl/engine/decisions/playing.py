"""Making a whole move that is given in the notation, or saying why it cannot be made."""

from abdsl.diagnostics.model import ContentError
from abdsl.engine.decisions import machine, move_reading, refusals
from abdsl.engine.decisions.machine import IllegalMove
from abdsl.engine.state.position import State
from abdsl.engine.state.steps import Steps
from abdsl.i18n.deferred import later
from abdsl.syntax import nodes as n
from abdsl.syntax.parser import parse_move


def parsed(move: str) -> n.Move:
    """The tree of a typed move. Raises `IllegalMove`."""
    try:
        return parse_move(move)
    except ContentError as error:
        slip = error.diagnostics[0]
        raise IllegalMove("; ".join(filter(None, (slip.message, slip.help)))) from None


def _steps_of(s: State, move: n.Move) -> tuple[Steps, bool]:
    if s.question is None:
        raise IllegalMove(later("the game is over"))
    found = move_reading.read(s, s.question, move)
    if found is None:
        raise IllegalMove(refusals.why_not(s, s.question, move))
    return found


def make_move(s: State, move: n.Move) -> None:
    """Carry out a move for whoever must decide, without running on. Raises `IllegalMove`."""
    machine.commit(s, *_steps_of(s, move))


def why_not(s: State, move: str) -> str | None:
    """Why a typed move would be refused, or `None` if it is legal."""
    try:
        _steps_of(s, parsed(move))
    except IllegalMove as refusal:
        return refusal.reason
    return None
