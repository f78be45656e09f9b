"""What one seat knows of a game: the position with all else masked, or drawn anew."""

from dataclasses import replace
from typing import TypeVar

from abdsl.engine.decisions import machine
from abdsl.engine.decisions.card_picks import PickFromDeck
from abdsl.engine.decisions.picking import Pick
from abdsl.engine.rules import moving, piles, secrets, triggers, whereabouts
from abdsl.engine.state.chance import SeededChance, labelled
from abdsl.engine.state.pieces import BLANK, Piece, Spot, Tableau
from abdsl.engine.state.position import CAVES, NOWHERE, Frame, State, set_question_aside
from abdsl.engine.state.steps import Step, places
from abdsl.packs.catalog import Cave
from abdsl.syntax import nodes as n

_C = TypeVar("_C", Piece, Cave)
_NO_CHANCE = SeededChance(0, imagined=True)


def is_asked(s: State, seat: int) -> bool:
    """Whether the pending question is for that seat."""
    return s.question is not None and s.question.seat == seat


def is_private(s: State) -> bool:
    """Whether the pending question is for its own seat's eyes alone."""
    return s.question is not None and bool(s.veil or s.seal or s.question.secret)


def known_to(s: State, seat: int) -> State:
    """The position with only the backs of rivals' secret cards, and none of their sealed answers.

    It is for reading, and is `s` itself if nothing is hidden. Its decks are the real ones.
    """
    if not (s.veil or s.seal or s.aside or any(p.face_down for p in s.players.values())):
        return s
    known = _outside(s, seat)
    for spot in _unseen(known, seat):
        traits = frozenset({"cards", f"from {spot.piece.deck}"})
        back = replace(BLANK, role="card", traits=traits, deck=spot.piece.deck)
        _put(known, spot, replace(back, changes=spot.piece.changes))
    return known


def glance(s: State, seat: int) -> State:
    """A copy of the position to read, and not to play on: its decks and dice are gone."""
    known = known_to(s, seat) if s.program.has_secrets else s
    known = s.copy() if known is s else known
    known.chance, known.next_dice = _NO_CHANCE, ()
    if not s.program.timed:
        known.decks = dict.fromkeys(s.decks, ())
        known.caves = {name: caves[:1] for name, caves in s.caves.items()}
        return known
    known.decks = {name: x[: _seen(known, seat, name)] for name, x in known.decks.items()}
    known.caves = {name: x[: _seen(known, seat, name)] for name, x in known.caves.items()}
    known.veil = known.seal = None
    if s.program.has_secrets and not is_asked(s, seat):
        known.question, known.draft, known.steps = None, (), ()
    return known


def imagined(real: State, seat: int, seed: int, every_paragraph: n.Block | None = None) -> State:
    """A copy of a game in which all that `seat` cannot see is drawn anew from `seed`.

    What rivals have done in secret is taken back, for them to do again.
    """
    s = _outside(real, seat) if real.program.has_secrets else real.copy()
    chance = s.chance = SeededChance(seed, imagined=True)
    s.next_dice = ()
    if every_paragraph is not None:
        s.program = s.program.without_book(every_paragraph)
    unseen = _unseen(s, seat) if s.program.has_secrets else []
    for name, deck in s.decks.items():
        seen, held = _seen(s, seat, name), [x for x in unseen if x.piece.deck == name]
        pool = _reshuffled((*deck[seen:], *(spot.piece for spot in held)), name, chance)
        s.decks[name] = deck[:seen] + (_deal_anew(s, held, pool) if held else pool)
    for name, caves in s.caves.items():
        seen = _seen(s, seat, name)
        s.caves[name] = caves[:seen] + _reshuffled(caves[seen:], name, chance)
    if s.program.has_secrets:
        _start_afresh(s, seat)
    return s


def top_known(s: State, seat: int, deck: str) -> Piece | None:
    """The top card of a deck, if it shows or this seat has put it there."""
    showing = deck in s.program.card_decks and s.program.card_decks[deck].top_showing
    top = next(iter(s.decks[deck]), None)
    return top if top and (showing or s.peeked.get((deck, seat)) == top.serial) else None


def _seen(s: State, seat: int, deck: str) -> int:
    """How many cards at the top of any deck a seat knows."""
    question, name = s.question, "caves" if deck == CAVES else deck
    if isinstance(question, PickFromDeck) and (question.seat, question.deck) == (seat, name):
        return question.seen
    return deck not in s.decks or top_known(s, seat, deck) is not None


def _reshuffled(cards: tuple[_C, ...], pile: str, chance: SeededChance) -> tuple[_C, ...]:
    return tuple([cards[at] for at in chance.order(pile, labelled(card.key for card in cards))])


def _unseen(s: State, seat: int) -> list[Spot]:
    """The cards that lie face down before other players."""
    rivals = (p for p in s.players.values() if p.seat != seat)
    held = [whereabouts.at_place(p, place) for p in rivals for place in places(p.face_down)]
    aside = (Spot(x.piece, "aside", x.seat, at) for at, x in enumerate(s.aside) if x.face_down)
    return [*held, *(spot for spot in aside if spot.seat != seat)]


def _put(s: State, spot: Spot, piece: Piece) -> None:
    if spot.zone == "aside":
        at = spot.place
        s.aside = (*s.aside[:at], s.aside[at]._replace(piece=piece), *s.aside[at + 1 :])
    else:
        p = s.players[spot.seat]
        p.tableau = p.tableau.putting(spot.place, piece)
        s.heard |= p.tableau.heard


def _deal_anew(s: State, held: list[Spot], pool: tuple[Piece, ...]) -> tuple[Piece, ...]:
    """Give out face-down cards from the top of `pool`, and tell the rest.

    A serial stays with its place, and so does whatever the card there has gained.
    """
    staying = {spot.piece.serial for spot in held}
    spare = (piece.serial for piece in pool[: len(held)] if piece.serial not in staying)
    for spot, piece in zip(held, pool, strict=False):
        _put(s, spot, replace(piece, serial=spot.piece.serial).changed(spot.piece.changes))
    return tuple(
        replace(piece, serial=next(spare)).changed(()) if piece.serial in staying else piece
        for piece in pool[len(held) :]
    )


def _outside(real: State, seat: int) -> State:
    """A copy without what rivals have done in secret, or are about to."""
    veil = real.veil
    s = (veil.before if veil is not None and veil.seat != seat else real).copy()
    if s.seal is not None:
        s = _outside_the_seal(s, seat)
    hidden = {(spot.seat, spot.place): spot.piece.serial for spot in _unseen(s, seat)}
    if hidden:
        s.stack = [frame for frame in s.stack if _woken_card(frame) not in hidden]
        serials = set(hidden.values())
        for per, uses in s.used.items():
            s.used[per] = {ability: k for ability, k in uses.items() if ability[1] not in serials}
    s.peeked = {where: top for where, top in s.peeked.items() if where[1] == seat}
    return s


def _woken_card(frame: Frame) -> tuple[int, int] | None:
    work, arguments = frame
    return (arguments[1].owner, arguments[1].place) if work is triggers.run else None


def _outside_the_seal(s: State, seat: int) -> State:
    """The position as the seal was set, but for what this seat has done under it."""
    seal = s.seal
    assert seal is not None
    known = seal.before.copy()
    mine = next((p for p in seal.answered if p.seat == seat), None)
    running = seal.seat if seal.seat == seat or is_asked(s, seat) else NOWHERE
    if running != NOWHERE:
        mine = s.players[seat]
        _go_on_from(known, s, seat)
    if mine is not None:
        known.players[seat] = mine.copy()
        moving.match_the_table(known, known.players[seat])
        held = {piece.serial for piece in (*mine.tableau.pieces, *mine.reserved)}
        for name, deck in known.decks.items():
            known.decks[name] = tuple(piece for piece in deck if piece.serial not in held)
    everyone = (*(p.seat for p in seal.answered), seal.seat, *seal.waiting)
    done = {running, seat} if mine is not None else set()
    waiting = tuple(each for each in everyone if each not in done)
    known.seal = seal._replace(seat=running, waiting=waiting, answered=(), withheld=())
    known.heard, known.serials = s.heard, s.serials
    return known


def _go_on_from(known: State, s: State, seat: int) -> None:
    """Bring over the work and the question of a player who is answering in secret."""
    for field in ("stack", "question", "draft", "steps", "moves", "position", "threats", "veil"):
        setattr(known, field, getattr(s, field))
    if s.turn == seat:
        for field in ("turn", "party", "dice", "lanterns", "rerolls"):
            setattr(known, field, getattr(s, field))
    for p in known.players.values():
        # That work may point at places that were filled under the seal.
        if gaps := len(s.players[p.seat].tableau.pieces) - len(p.tableau.pieces):
            p.tableau = Tableau.of(p.tableau.pieces + (BLANK,) * gaps)
    if isinstance(question := s.question, PickFromDeck) and question.seat == seat:
        seen = piles.cards_of(s, question.deck)[: question.seen]
        rest = (card for card in piles.cards_of(known, question.deck) if card not in seen)
        piles.set_cards(known, question.deck, (*seen, *rest))


def _start_afresh(s: State, seat: int) -> None:
    """Make an imagined game hold no memory of the real one, and bring it to a question."""
    s.shuffles, s.rolls = 0, {key: k for key, k in s.rolls.items() if key[0] != "roll"}
    if not is_asked(s, seat):
        if isinstance(s.question, Pick) and s.question.secret:
            s.question = _with_todays_cards(s, s.question)
        set_question_aside(s)
    if s.seal is not None:
        s.seal = s.seal._replace(before=_before(s, secrets.next_sealed, 1))
    if s.veil is not None:
        s.veil = s.veil._replace(before=_before(s, secrets.lift_veil, 0))
    if s.question is None:
        machine.run(s)


def _before(s: State, mark: object, keeping: int) -> State:
    """The position as it is, with its work cut back to the last frame that does `mark`."""
    before = s.copy()
    before.question, before.draft, before.steps, before.veil = None, (), (), None
    depth = max(at for at, frame in enumerate(s.stack) if frame[0] is mark)
    del before.stack[depth + keeping :]
    if mark is secrets.next_sealed:
        before.seal = None
    return before


def _with_todays_cards(s: State, question: Pick) -> Pick:
    """A pick among a player's own secret cards, once those have been dealt anew."""
    options = []
    for option in question.options:
        if (card := option.card) and card.zone == "village" and card.seat == question.seat:
            key = s.players[card.seat].tableau.pieces[card.place].key
            picking = Step(option.step.verb, key, option.step.number)
            option = option._replace(step=picking, card=card._replace(key=key))
        options.append(option)
    return replace(question, options=tuple(options))
