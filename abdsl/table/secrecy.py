"""What a table must mind besides a seat's view: people who share a screen, and undo."""

from collections.abc import Sequence
from itertools import pairwise

from abdsl.engine.game import Game
from abdsl.engine.state import events as e
from abdsl.table.words import Words


def has_secrets(game: Game, seat: int) -> bool:
    """Whether a screen that was drawn for this seat could show what others may not know."""
    view = game.view(seat)
    prompt = view.prompt()
    return (
        bool(prompt and prompt.secret and prompt.seat == seat)
        or any(card.face_down for card in view.village().cards)
        or any(event.private_to == seat for event in game.events)
    )


def against_undo(w: Words, undone: Sequence[e.Event], asker: int | None) -> str:
    """Why the move that these events begin with cannot be taken back, if it cannot."""
    move = undone[0]
    if asker is not None and not move.seen_by(asker):
        return w.phrase("The last move was another player's secret, so it cannot be taken back.")
    if any(_shows_hidden(w, move.seat, *pair) for pair in pairwise(undone)):
        return w.phrase("That cannot be taken back: something hidden has been seen since.")
    return ""


def _shows_hidden(w: Words, mover: int, before: e.Event, event: e.Event) -> bool:
    match event:
        case e.Revealed() | e.Unsealed():
            return True
        case e.Shown():
            return event.seat != mover
        case e.Saw():
            return event.seat in w.humans
        case e.CardGiven(card=""):
            return event.to in w.humans
        case e.Drew():
            # A card that was picked had been seen already.
            was_picked = isinstance(before, e.Moved) and before.question == "pick"
            is_seen = event.seat in w.humans or not w.catalog.decks[event.deck].secret
            return is_seen and not (was_picked and before.seat == event.seat)
    return False
