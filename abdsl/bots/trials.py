"""Trying what cannot be read: run it in an imagined game, and value what has changed."""

from collections.abc import Callable, Sequence

from abdsl.bots.planning import Planner
from abdsl.bots.valuation.changes import change, passing
from abdsl.bots.valuation.content_summary import UNREAD_PARAGRAPH
from abdsl.bots.valuation.counts import abilities_of
from abdsl.bots.valuation.line_readers import DECISIVE, RIVALRY
from abdsl.bots.valuation.open_tests import open_test, worth_of_roll
from abdsl.bots.valuation.position_values import PositionValues
from abdsl.bots.valuation.round_values import for_good
from abdsl.diagnostics.model import ContentError
from abdsl.engine import staging
from abdsl.engine.decisions import machine
from abdsl.engine.knowledge import imagined
from abdsl.engine.rules import lasting, turns
from abdsl.engine.rules.turns import Turn
from abdsl.engine.state.position import State
from abdsl.engine.state.steps import DONE, Step, Steps, places
from abdsl.syntax import nodes as n

Answerer = Callable[[PositionValues], Steps]

_DEEPEST = 2
"""Trials within trials. Below that, lines are skimmed and the first answer is taken."""
_RUNS = 120
"""When one decision has taken this many, it makes no more trials within trials."""
_SAMPLES, _DICE_SAMPLES = 3, 8
_LONGEST = 24
_MOST_OPTIONS = 12
_MOST_PICKS = 4
_STOPS = ("turn", "rest", "goods")
_BROKEN = -DECISIVE / 2
"""The worth of a line that runs past a limit of the game."""


class Trials:
    """The trials that one decision makes. What they find depends on nothing that is hidden."""

    _depth = _runs = 0

    def __init__(self, answer: Answerer, real: State, seat: int) -> None:
        self._answer, self._real, self._seat = answer, real, seat
        self._worlds: dict[int, State] = {}

    @property
    def can_try(self) -> bool:
        """Whether there is room for another trial."""
        return not self._depth or (self._depth < _DEEPEST and self._runs < _RUNS)

    def is_rival(self, seat: int) -> bool:
        """Whether a seat is not the one whose decision all this is for."""
        return seat != self._seat

    def block(self, v: PositionValues, lines: n.Block) -> float:
        """The worth of running some lines now, with any villagers of `v.going` sent."""
        context = v.context._replace(arguments=tuple(map(int, v.arguments)))

        def begin(world: State) -> State:
            if v.going:
                world = world.with_sent(v.p.seat, v.going)
                world.party = places(v.going)
            return staging.trying(world, lines, context)

        return self._mean(v, begin, _SAMPLES) + v.going.bit_count() * v.ready_worth

    def best_move(self, v: PositionValues) -> Steps:
        """The best answer to the pending question, found one step at a time."""
        s, question, move = v.s, v.s.question, Steps()
        assert question is not None
        while steps := question.steps(s, move):
            if len(steps) == 1 or len(move) >= _MOST_PICKS or not self.can_try:
                move += (DONE if DONE in steps else steps[0],)
            else:
                options = _thinned(steps, _MOST_OPTIONS // (1 + self._depth))
                move += (max(options, key=lambda each: self.move(v, completed(s, (*move, each)))),)
        return move

    def move(self, v: PositionValues, move: Steps) -> float:
        """The worth of an answer, and of all that follows it within the action."""
        # What lies below an open test is weighed exactly, and the rest of a story may be unread.
        is_alone = bool(v.s.dice) or (v.content.blind and bool(v.s.party))

        def begin(world: State) -> State:
            s = world.copy()
            if is_alone:
                s.stack.clear()
            machine.commit(s, move, True)
            machine.run(s)
            return s

        return self._mean(v, begin, _DICE_SAMPLES if v.s.dice or v.s.seal else _SAMPLES)

    def _mean(self, v: PositionValues, begin: Callable[[State], State], samples: int) -> float:
        worths = []
        for sample in range(1 if self._depth else samples):
            world = self._world(v, sample)
            self._depth, self._runs = self._depth + 1, self._runs + 1
            try:
                after = self._finished(v, begin(world))
                # Rivals' secret cards have been dealt anew, and that is no doing of these lines.
                before = (
                    PositionValues(world, v.p.seat, v.round) if world.program.has_secrets else v
                )
                worths.append(change(before, after) + _dice(v, after) + self._timing(v, after))
            except ContentError:
                return _BROKEN
            finally:
                self._depth -= 1
            if not _took_chances(world, after):
                break
        return sum(worths) / len(worths)

    def _world(self, v: PositionValues, sample: int) -> State:
        if self._depth:  # it is imagined already
            return v.s
        if sample not in self._worlds:
            book = UNREAD_PARAGRAPH if v.content.blind else None
            self._worlds[sample] = imagined(self._real, self._seat, v.s.moves * 64 + sample, book)
        return self._worlds[sample]

    def _finished(self, v: PositionValues, s: State) -> State:
        """Answer all that is asked, up to the next turn."""
        for _ in range(_LONGEST):
            if s.question is None and s.program.timed and not (s.result or s.dice):
                s.later(lasting.look)  # what waits for its moment may have it now
                machine.run(s)
            if s.question is None or s.question.kind in _STOPS:
                break
            round = v.round.game.rounds[s.round]
            move = self._answer(PositionValues(s, s.question.seat, round, self))
            machine.commit(s, move, True)
            machine.run(s)
        return s

    def _timing(self, v: PositionValues, after: State) -> float:
        """Abilities that last for one's turn or round are worth what they do for the plan."""
        s, seat = v.s, v.p.seat
        if type(s.question) is not Turn or s.turn != seat or v.going or self._depth > 1:
            return 0.0
        old = s.players[seat].tableau.pieces
        new = [
            x
            for x in after.players[seat].tableau.pieces
            if not any(x is y for y in old) and for_good(x) is not x
        ]
        verbs = {verb for piece in new for line in abilities_of(piece) for verb in _helped_by(line)}
        lasts = {change.lasts for piece in new for change in piece.changes}
        if not verbs or not lasts <= {"turn", "round", "until next turn"}:
            return 0.0
        if (
            after.question is not None
            or after.result
            or not (v.p.ready and after.players[seat].ready)
        ):
            return 0.0
        turns.ask_turn(after, seat)
        w = PositionValues(after, seat, v.round)
        planner, usual = Planner(w), sum([passing(w, piece) for piece in new])
        if "round" not in lasts and planner.best()[0].verb not in verbs:
            return -usual
        return planner.plan().worth - Planner(PositionValues(s, seat, v.round)).plan().worth - usual


def _helped_by(line: n.Ability) -> tuple[str, ...]:
    """The main actions whose worth the planner can see an ability change."""
    if isinstance(line, n.Discount) and line.selector is not None:
        return {"villagers": ("train",), "cards": ()}.get(line.selector.noun, ("build",))
    if isinstance(line, n.Trigger) and not line.event.rival and line.event.subject is None:
        return _HELPED_AT.get(line.event.moment, ())
    return ("labor",) if isinstance(line, n.LaborEarns) else ()


_HELPED_AT = {
    **{verb: (verb,) for verb in ("build", "train", "harvest", "labor")},
    **dict.fromkeys(("explore", "roll", "succeed", "after explore"), ("explore",)),
}


def _dice(v: PositionValues, after: State) -> float:
    """The worth of what has changed for a party that is still out."""
    s = v.s
    if not (s.party or v.going) or not after.party:
        return 0.0
    is_own = s.turn == v.p.seat or bool(v.going)
    party = v if is_own else PositionValues(s, s.turn, v.round)
    if after.dice and (test := open_test(s)):
        worth = worth_of_roll(party, test, after) - worth_of_roll(party, test, s)
    else:
        worth = (after.lanterns - s.lanterns) * party.price("lantern")
        worth += (after.rerolls - s.rerolls) * party.price("reroll")
    return worth if is_own else -worth * RIVALRY / (v.players - 1)


def _took_chances(s: State, after: State) -> bool:
    """Whether another imagined game might have gone otherwise."""
    if after.rolls != s.rolls or after.shuffles != s.shuffles or s.seal:
        return True
    return any(after.decks[deck] is not s.decks[deck] for deck in s.program.card_decks)


def _thinned(steps: Sequence[Step], most: int) -> Sequence[Step]:
    """At most that many steps, spread evenly from the first to the last."""
    if len(steps) <= most or steps[0].verb != "number":
        return steps[: 2 * most]
    return [steps[round(at * (len(steps) - 1) / (most - 1))] for at in range(most)]


def completed(s: State, draft: Steps) -> Steps:
    """The shortest way to make a whole move of a draft."""
    assert s.question is not None
    while steps := s.question.steps(s, draft):
        draft += (DONE if DONE in steps else steps[0],)
    return draft
