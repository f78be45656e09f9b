"""Explorations and other stories: caves, paragraphs, tests, and leaving a story early."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from abdsl.engine.rules import bans, injuries, items, secrets
from abdsl.engine.rules.triggers import SENT, SENT_TO, fire
from abdsl.engine.state import events
from abdsl.engine.state.pieces import Op
from abdsl.engine.state.position import Context, Player, Question, State
from abdsl.engine.state.steps import DONE, ONLY_DONE, Steps, one_for_each
from abdsl.packs.catalog import Cave
from abdsl.syntax import nodes as n

_SET_OUT = ("explore", SENT, SENT_TO)
# Villagers who explore as part of another action have been sent once only, to that action.
_SET_OUT_AGAIN = ("explore", SENT_TO)


def explore(s: State, context: Context, deck: str, within_action: bool = False) -> None:
    """A whole exploration by the villagers who are sent. An empty deck does nothing."""
    if not s.caves[deck] or not s.party:
        return
    cave, s.caves[deck] = s.caves[deck][0], s.caves[deck][1:]
    s.stack.append((_end_exploration, (context, cave, s.lanterns, s.rerolls)))
    s.cave, s.success = cave, False
    moments = _SET_OUT_AGAIN if within_action else _SET_OUT
    if s.heard.isdisjoint(moments):
        _enter(s, context, cave)
    else:
        s.later(_enter, context, cave)
        fire(s, context, s.turn, moments, action="explore", workers=s.players[s.turn].sent)


def _enter(s: State, context: Context, cave: Cave) -> None:
    face = s.roll("cave", s.turn)
    if s.log is not None:
        s.log.append(events.CaveEntered(s.turn, cave.key, face))
    if s.trace is not None:
        s.trace.append(cave.key)
    read(s, context, cave.faces[face - 1])


def read(s: State, context: Context, paragraph: str) -> None:
    """Run a paragraph."""
    if not context.in_book:
        context = context._replace(in_book=True)
    if s.log is not None:
        s.log.append(events.ParagraphEntered(context.seat, paragraph))
    if s.trace is not None:
        s.trace.append(paragraph)
    s.program.passage(paragraph)(s, context)


def _end_exploration(s: State, context: Context, cave: Cave, lanterns: int, rerolls: int) -> None:
    p = s.players[s.turn]
    s.cave, s.lanterns, s.rerolls = None, lanterns, min(rerolls, s.rerolls)
    if s.log is not None:
        s.log.append(events.ExplorationEnded(p.seat, cave.key, s.success))
    if s.program.timed:
        s.later(_after_exploring, context)
    if (outcome := "succeed" if s.success else "fail") in s.heard:
        fire(s, context, p.seat, (outcome,))
    if s.success:
        items.change(s, p, "cave", 1)
        if "gain" in s.heard:
            fire(s, context, p.seat, ("gain",), items=(("cave", 1),))
    else:
        s.caves[cave.deck] += (cave,)


def _after_exploring(s: State, context: Context) -> None:
    fire(s, context, s.turn, ("after explore",))


def end_story(s: State) -> None:
    """Marks on the stack where the story of an action ends, for `goto`, `succeed` and `fail`."""


def as_a_story(body: Op) -> Op:
    """A block whose `goto` tells a story of its own, even in the middle of another."""

    def run(s: State, c: Context) -> None:
        s.later(_resume, s.success)
        body(s, c)

    return run


def _resume(s: State, success: bool) -> None:
    s.success = success


_STORY_ENDS = (_end_exploration, end_story, _resume)


def unwind(s: State, marks: Collection[Callable[..., object]]) -> None:
    """Drop all pending work above the nearest of the marks."""
    for depth in range(len(s.stack), 0, -1):
        if s.stack[depth - 1][0] in marks:
            s.stack[depth:] = [frame for frame in s.stack[depth:] if frame[0] in secrets.MUST_RUN]
            return


def go_to(s: State, context: Context, paragraph: str) -> None:
    """Leave all that remains of the story, and go on in another paragraph."""
    unwind(s, _STORY_ENDS)
    read(s, context, paragraph)


def settle(s: State, success: bool) -> None:
    """End the story with no roll."""
    unwind(s, _STORY_ENDS)
    s.success = success


@dataclass(frozen=True, slots=True)
class Trial:
    """A compiled test. Each tier's effect begins with that of `success:`."""

    node: n.Test
    tiers: tuple[tuple[n.Tier, Op], ...]
    """From the highest down."""
    failure: Op

    def begin(self, s: State, context: Context) -> None:
        """Roll for the party, then ask what they make of it."""
        p = s.players[s.turn]
        s.later(_after_roll, AfterRoll(p.seat, self, context, min(s.lanterns, 0), s.dice))
        s.dice = tuple([(place, roll(s, p, place)) for place in s.party if p.sent >> place & 1])
        if "roll" in s.heard:
            fire(s, context, p.seat, ("roll",))

    def end(self, s: State, test: "AfterRoll", injured: int) -> None:
        """Count the lanterns, and run the highest tier that they reach."""
        lanterns = s.lanterns + items.dice_lanterns(s) + injured * s.rules.injury_lanterns
        if lanterns < 0 and s.edition > 1:
            lanterns = 0
        if s.program.timed:
            s.last_faces = tuple([face for _, face in s.dice])
        # Lanterns that were paid out of the dice are no debt in a later test.
        s.dice, s.lanterns = test.outer_dice, max(s.lanterns, test.debt)
        reached, run = None, self.failure
        for tier, reward in self.tiers:
            if lanterns >= tier.lanterns:
                reached, run = tier, reward
                break
        s.success, s.margin = reached is not None, lanterns - reached.lanterns if reached else 0
        if s.log is not None:
            s.log.append(events.Tested(s.turn, lanterns, reached.lanterns if reached else None))
        if s.trace is not None and reached is not None:
            s.trace.append(reached.span)
        run(s, test.context)


def roll(s: State, p: Player, place: int) -> int:
    """Roll the die of a villager in a test."""
    face = s.roll("test", p.seat)
    if s.log is not None:
        piece = p.tableau.pieces[place]
        s.log.append(events.Rolled(p.seat, face, piece.card.key, piece.lanterns[face]))
    return face


def _after_roll(s: State, question: "AfterRoll") -> None:
    steps = question.steps(s, ())
    if steps == ONLY_DONE:
        question.answer(s, steps)
    else:
        s.question, s.steps = question, steps


@dataclass(frozen=True, slots=True)
class AfterRoll(Question):
    """Spend a reroll, injure villagers for more lanterns, or let the dice stand."""

    kind = "roll"
    verbs = ("reroll", "injure", "done")

    seat: int
    trial: Trial
    context: Context
    debt: int
    """0, less the lanterns that were lost before the roll."""
    outer_dice: tuple[tuple[int, int], ...]
    """Those of another test, if an ability has told this story in the middle of it."""

    def reopen(self, s: State) -> None:
        s.later(_after_roll, self)

    def steps(self, s: State, draft: Steps) -> Steps:
        p = s.players[self.seat]
        party = p.sent & ~bans.bound(s, p, "be injured") if p.tableau.provisos else p.sent
        if not draft:
            rerolls = one_for_each("reroll", p.sent) if s.rerolls else ()
            return ONLY_DONE + rerolls + one_for_each("injure", party)
        if draft[-1].verb != "injure":
            return ()
        for injury in draft:
            party ^= 1 << injury.number
        return ONLY_DONE + one_for_each("injure", party)

    def answer(self, s: State, draft: Steps) -> None:
        p = s.players[self.seat]
        if draft[-1] != DONE:
            place = draft[0].number
            s.rerolls -= 1
            face = roll(s, p, place)
            s.dice = tuple((each, face if each == place else old) for each, old in s.dice)
            s.later(_after_roll, self)
            return
        if len(draft) == 1:
            self.trial.end(s, self, 0)
            return
        s.later(self.trial.end, self, len(draft) - 1)
        cause = self.context._replace(impersonal=True) if s.program.timed else self.context
        injuries.injure(s, cause, p, sum([1 << each.number for each in draft[:-1]]))
