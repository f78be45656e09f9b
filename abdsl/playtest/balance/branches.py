"""One game between bots, the trunk, and the branches that are played from points in it.

In a branch, a rival makes the moves that it made in the trunk, for as long as nothing of its own is
different, and is supplied with the cards that it bought there. That halves the time, and keeps the
rival's luck out of the result. Once a card has touched it, it thinks for itself again.
"""

from collections.abc import Iterator, Sequence
from statistics import fmean
from typing import NamedTuple

from abdsl.analysis.cache import per_catalog
from abdsl.bots.greedy import GreedyBot
from abdsl.bots.shared_dice import SharedDice
from abdsl.bots.valuation.expected_score import lead
from abdsl.engine.decisions import machine
from abdsl.engine.decisions.choices import Consent
from abdsl.engine.rules import market, village
from abdsl.engine.rules.turns import Turn
from abdsl.engine.setup import new_state
from abdsl.engine.state.chance import SeededChance
from abdsl.engine.state.pieces import Piece
from abdsl.engine.state.position import NOWHERE, State
from abdsl.engine.state.steps import YES, Steps, step
from abdsl.packs.catalog import Catalog
from abdsl.playtest.matches import Match
from abdsl.syntax import nodes as n

_MOST_CHAPTERS = 8
_REPEATED = 0.3
"""The effort of a move that is only repeated, where that of one that a bot decides is 1."""


def opening(catalog: Catalog, match: Match, number: int) -> State:
    """The start of one game of a study. Games take turns at being each chapter, with no past."""
    chance, chapter = SeededChance(match.seed_of(number)), number % _chapters(catalog) + 1
    carried = {"chapter": chapter, "shared": {}, "seats": []} if chapter > 1 else None
    return new_state(catalog, len(match.entrants), chance, carried=carried)


@per_catalog
def _chapters(catalog: Catalog) -> int:
    """How many chapters the packs tell apart."""
    passages = (*catalog.paragraphs.values(), *catalog.effects.values())
    blocks = [*(x.body for x in passages), *(x.abilities for x in catalog.cards.values())]
    last = 1
    for node in (node for block in blocks for node in n.walk(*block)):
        match node:
            case n.Comparison(left=n.Measure(what="chapter"), right=n.Number(value=number)):
                last = max(last, number + (node.operator not in ("<", ">=")))
    return min(last, _MOST_CHAPTERS)


class Made(NamedTuple):
    """A move of the trunk, with what is needed to make it again."""

    seat: int
    move: Steps
    situation: tuple[object, ...]
    labored: bool
    bought: Piece | None


class Trunk:
    """A game that is played once, and then branched any number of times on the same luck."""

    def __init__(self, start: State) -> None:
        self.bot = GreedyBot()
        self.s, self.made = start, list[Made]()
        self.effort = 0.0
        """The moves of the trunk and of all its branches: a measure of time that always repeats."""
        self._dice = SharedDice(start, self.bot)

    def play(self) -> Iterator[Steps]:
        """Play the game to its end, and tell each move just before it is made."""
        s = self.s
        machine.run(s)
        while (question := s.question) is not None:
            if is_turn := type(question) is Turn:
                self._dice.align(s)
            move, seat = self.bot.move(s), question.seat
            yield move
            is_purchase = is_turn and move[0].verb in ("build", "train")
            spot = market.spot_of(s, s.players[seat], move[1]) if is_purchase else None
            bought = spot.piece if spot and spot.zone == "offer" else None
            self.made.append(Made(seat, move, _situation(s, seat), s.labored, bought))
            self.effort += 1
            machine.commit(s, move, True)
            machine.run(s)

    def branch(self, s: State, at: int, seat: int, bot: GreedyBot | None = None) -> State:
        """Play to the end a position that stands in for the one before the trunk's move `at`.

        `bot` plays `seat`. With `NOWHERE` for that, nobody repeats any moves. The end has a trace.
        """
        rivals = [each for each in s.players if each != seat and seat != NOWHERE]
        scripts = {each: [x for x in self.made[at:] if x.seat == each][::-1] for each in rivals}
        trace = s.trace = s.trace or []
        machine.run(s)
        while (question := s.question) is not None:
            if type(question) is Turn:
                self._dice.align(s)
            script = scripts.get(question.seat)
            if script and (move := _repeated(s, script.pop())):
                self.effort += _REPEATED
            else:
                scripts.pop(question.seat, None)
                move = (bot if bot and question.seat == seat else self.bot).move(s)
                self.effort += 1
            if type(question) is Consent and move[0] == YES:
                trace.append(question.node.span)
            machine.commit(s, move, True)
            machine.run(s)
        return s

    def lead(self, end: State, seat: int) -> float:
        """How far a seat has ended ahead of its rivals. For `NOWHERE`, the score of each player."""
        if seat == NOWHERE and len(end.players) > 1:
            assert end.result is not None
            return fmean(score.total for score in end.result.players)
        return lead(self.bot.values, end, max(seat, 1))


def _situation(s: State, seat: int) -> tuple[object, ...]:
    """What a rival's move depends on, but for the market. Points change no plan."""
    p = s.players[seat]
    items = (p.have | {"point": 0}, p.goods.copy(), s.shared.copy())
    return (type(s.question), s.round, p.ready, p.injured, p.sent, len(p.tableau.pieces), *items)


def _repeated(s: State, made: Made) -> Steps:
    """The same move in a branch, or none if the situation is another or the move is not legal."""
    question, move = s.question, made.move
    if question is None or _situation(s, made.seat) != made.situation:
        return ()
    if made.bought is not None:
        slot = _supply(s, made.bought, move[1].number)
        move = (move[0], step("card", made.bought.key, slot), *move[2:])
        s.steps = question.steps(s, ())
    draft, steps = Steps(), s.steps
    for each in move:
        if each not in steps:
            return ()
        draft += (each,)
        steps = () if each.is_last else question.steps(s, draft)
    if steps:
        return ()
    if move[0].verb == "labor":
        s.labored = made.labored
    return move


def _supply(s: State, piece: Piece, slot: int) -> int:
    """See to it that a card is on offer, and tell its slot. A villager's sets its price."""
    if piece.is_villager:
        training = list(s.training)
        if (at := _slot_of(piece, training)) is None:
            training[slot] = village.new_copy(s, piece.printed)
        else:
            training[at], training[slot] = training[slot], training[at]
        s.training = tuple(training)
        return slot
    row = s.rows[piece.row]
    if (at := _slot_of(piece, row)) is None:
        at = min(slot, len(row))
        is_dealt = piece.row in s.decks  # then it takes the place of another, as if that were sold
        s.rows[piece.row] = (*row[:at], village.new_copy(s, piece.printed), *row[at + is_dealt :])
    return at


def _slot_of(piece: Piece, row: Sequence[Piece | None]) -> int | None:
    return next((at for at, each in enumerate(row) if each and each.key == piece.key), None)
