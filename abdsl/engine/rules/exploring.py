"""Explorations and other stories: caves, paragraphs, tests, and leaving a story early."""

from collections.abc import Callable, Collection
from dataclasses import dataclass

from abdsl.engine.rules import items, village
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
    s.later(_end_exploration, context, cave, s.lanterns, s.rerolls)
    s.cave, s.success = cave, False
    s.later(_enter, context, cave)
    moments = _SET_OUT_AGAIN if within_action else _SET_OUT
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
    if s.log is not None:
        s.log.append(events.ParagraphEntered(s.turn, paragraph))
    if s.trace is not None:
        s.trace.append(paragraph)
    s.program.passage(paragraph)(s, context)


def _end_exploration(s: State, context: Context, cave: Cave, lanterns: int, rerolls: int) -> None:
    p = s.players[s.turn]
    s.cave, s.lanterns, s.rerolls = None, lanterns, min(rerolls, s.rerolls)
    if s.log is not None:
        s.log.append(events.ExplorationEnded(p.seat, cave.key, s.success))
    fire(s, context, p.seat, ("succeed",) if s.success else ("fail",))
    if s.success:
        items.change(s, p, "cave", 1)
        items.announce(s, context, p, ["cave"])
    else:
        s.caves[cave.deck] += (cave,)


def end_story(s: State) -> None:
    """Marks on the stack where the story of an action ends, for `goto`, `succeed` and `fail`."""


_STORY_ENDS = (_end_exploration, end_story)


def unwind(s: State, marks: Collection[Callable[..., None]]) -> None:
    """Drop all pending work above the nearest of the marks."""
    for depth in range(len(s.stack), 0, -1):
        if s.stack[depth - 1][0] in marks:
            del s.stack[depth:]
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
        s.dice = tuple([(place, _roll(s, p, place)) for place in s.party if p.sent >> place & 1])
        s.later(_after_roll, AfterRoll(p.seat, self, context))
        fire(s, context, p.seat, ("roll",))

    def end(self, s: State, context: Context, injuries: int) -> None:
        """Count the lanterns, and run the highest tier that they reach."""
        lanterns = s.lanterns + items.dice_lanterns(s) + injuries * s.rules.injury_lanterns
        # Lanterns that were paid out of the dice are no debt in a later test.
        s.dice, s.lanterns = (), max(s.lanterns, 0)
        reached, run = None, self.failure
        for tier, reward in self.tiers:
            if lanterns >= tier.lanterns:
                reached, run = tier, reward
                break
        s.success = reached is not None
        if s.log is not None:
            s.log.append(events.Tested(s.turn, lanterns, reached.lanterns if reached else None))
        if s.trace is not None and reached is not None:
            s.trace.append(reached.span)
        run(s, context)


def _roll(s: State, p: Player, place: int) -> int:
    face = s.roll("test", p.seat)
    if s.log is not None:
        piece = p.tableau.pieces[place]
        s.log.append(events.Rolled(p.seat, face, piece.key, piece.lanterns[face]))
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

    def steps(self, s: State, draft: Steps) -> Steps:
        party = s.players[self.seat].sent
        if not draft:
            rerolls = one_for_each("reroll", party) if s.rerolls else ()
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
            face = _roll(s, p, place)
            s.dice = tuple((each, face if each == place else old) for each, old in s.dice)
            s.later(_after_roll, self)
            return
        if injuries := draft[:-1]:
            village.move_villagers(s, p, sum(1 << each.number for each in injuries), "injured")
        self.trial.end(s, self.context, len(injuries))
