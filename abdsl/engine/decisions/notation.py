"""Writing steps in the move notation, so exactly that reading them back gives the same move."""

from collections.abc import Sequence

from abdsl.engine.decisions.card_picks import pointed_at
from abdsl.engine.rules import market
from abdsl.engine.rules.rest import CARES
from abdsl.engine.state.pieces import NOWHERE, Piece
from abdsl.engine.state.position import Player, Question, State
from abdsl.engine.state.steps import DONE, NO, Step, Steps


def write(s: State, question: Question, draft: Steps) -> str:
    """A whole move, as things stand before it is carried out."""
    p, verb = s.players[question.seat], draft[0].verb
    words = [word(s, p, each) for each in draft if each != DONE]
    if "pick" in question.verbs and draft[0] != NO:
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
            verb = market.verb_for(s.program.piece(step.key))
            slots = [at for piece, at, _ in market.on_offer(s, verb, p=p) if piece.key == step.key]
            return _nth(spelt(step.key), slots, step.number)
        case "copy":
            return _option(s, step)
        case "take":
            return f"{spelt(step.key)} from {_copy(s, p.tableau.pieces, step.number)}"
        case "action":
            holders = [place for place, action in p.tableau.actions if action.key == step.key]
            return _nth(spelt(step.key), holders, step.number)
        case "item":
            return spelt(step.key)
        case "rival":
            return f"p{step.number}"
        case "price" | "amount" | "number":
            return str(step.number)
        case _:
            return step.key or step.verb


def _option(s: State, step: Step) -> str:
    """A card that is not the player's own counts among those of its name that can be picked."""
    cards, id = pointed_at(s, s.question), s.program.catalog.notation(step.key)
    if step not in cards:
        return id
    namesakes = {each: card.seat for each, card in cards.items() if card.key == step.key}
    seat = cards[step].seat
    copies = [each.number for each, holder in namesakes.items() if seat in (holder, NOWHERE)]
    return _nth(id, copies, step.number) + f" from p{seat}" * (len(copies) < len(namesakes))


def _copy(s: State, pieces: Sequence[Piece | None], index: int) -> str:
    piece = pieces[index]
    assert piece is not None
    copies = [at for at, other in enumerate(pieces) if other and other.key == piece.key]
    return _nth(s.program.catalog.notation(piece.key or piece.deck), copies, index)


def _nth(id: str, copies: list[int], index: int) -> str:
    return id if len(copies) == 1 or index not in copies else f"{id}@{copies.index(index) + 1}"
