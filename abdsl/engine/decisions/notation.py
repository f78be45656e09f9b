"""Writing steps in the move notation, so exactly that reading them back gives the same move."""

from collections.abc import Sequence

from abdsl.engine.rules.rest import CARES
from abdsl.engine.state.pieces import Piece
from abdsl.engine.state.position import Player, Question, State
from abdsl.engine.state.steps import DONE, Step, Steps


def write(s: State, question: Question, draft: Steps) -> str:
    """A whole move, as things stand before it is carried out."""
    p, verb = s.players[question.seat], draft[0].verb
    words = [word(s, p, each) for each in draft if each != DONE]
    if question.kind == "pick":
        return f"pick {', '.join(words)}"
    match verb:
        case "explore" | "labor":
            return f"{verb} {', '.join(words[1:])}"
        case "build" | "train" | "use":
            return f"{verb} {words[1]}" + (f" with {', '.join(words[2:])}" if words[2:] else "")
        case "harvest":
            pairs = zip(words[1::2], words[2::2], strict=True)
            return "harvest " + ", ".join(f"{take} with {worker}" for take, worker in pairs)
        case "buy":
            return f"buy from {words[1]}"
        case "offer":
            return f"offer {words[1]} for {words[2]}"
        case "advance":
            return f"advance {words[1]}" if words[2] == "1" else f"advance {words[2]} {words[1]}"
        case "refresh":
            return f"refresh {words[1]}"
        case "choose":
            # By number, since a label changes with the language of play.
            return f"choose {question.steps(s, ()).index(draft[0]) + 1}"
        case "reroll" | "injure":
            return f"{verb} {', '.join(words)}"
        case "potion" | "cider" | "bed":
            cares = (each for means in CARES for each in draft if each.verb == means)
            return "rest " + ", ".join(f"{each.verb} {word(s, p, each)}" for each in cares)
        case _:
            return verb


def word(s: State, p: Player, step: Step) -> str:
    """What a step is about, as the notation writes it: `mason@2`, `fish from pond`, `p3`."""
    spelt = s.program.catalog.notation
    match step.verb:
        case "send" | "own" | "reroll" | "injure" | "potion" | "cider" | "bed":
            return _copy(s, p.tableau.pieces, step.number)
        case "card":
            piece = s.program.piece(step.key)
            return _copy(s, s.training if piece.is_villager else s.rows[piece.row], step.number)
        case "take":
            return f"{spelt(step.key)} from {_copy(s, p.tableau.pieces, step.number)}"
        case "action":
            holders = [place for place, action in p.tableau.actions if action.key == step.key]
            return _nth(spelt(step.key), holders, step.number)
        case "item":
            return spelt(step.key)
        case "rival":
            return f"p{step.number}"
        case "price" | "amount":
            return str(step.number)
        case _:
            return step.key or step.verb


def _copy(s: State, pieces: Sequence[Piece | None], index: int) -> str:
    piece = pieces[index]
    assert piece is not None
    copies = [at for at, other in enumerate(pieces) if other is piece]
    return _nth(s.program.catalog.notation(piece.key), copies, index)


def _nth(id: str, copies: list[int], index: int) -> str:
    return id if len(copies) == 1 else f"{id}@{copies.index(index) + 1}"
