"""Setting up positions by hand, for scenarios and for reading one paragraph alone."""

from dataclasses import replace

from abdsl.engine.decisions import machine
from abdsl.engine.effects import compiler
from abdsl.engine.rules import actions, exploring, market, rounds, village
from abdsl.engine.rules.rest import Rest, ask_rest
from abdsl.engine.state.position import Context, State
from abdsl.engine.state.steps import ONLY_DONE
from abdsl.packs.catalog import Cave
from abdsl.syntax import nodes as n

_BETWEEN_TURNS = (rounds.start_round, rounds.next_turn)


def run_within_turn(s: State) -> None:
    """Run on to the next question, but stop short of the next turn or round."""
    while s.question is None and s.stack and s.stack[-1][0] not in _BETWEEN_TURNS:
        work, arguments = s.stack.pop()
        work(s, *arguments)


def take_default(s: State) -> bool:
    """Answer the pending question with `done`, if that is an answer to it."""
    if s.question is None or "done" not in s.question.verbs:
        return False
    machine.commit(s, ONLY_DONE, is_decision=True)
    machine.run(s)
    return True


def _reopen(s: State) -> None:
    """Put the pending question back on the stack, since its answers are about to change."""
    if isinstance(s.question, Rest):
        s.later(ask_rest, s.question.seat)
    elif s.question is not None:
        s.ask(s.question)
    s.question, s.draft, s.steps = None, (), ()


def give(s: State, seat: int, body: n.Block) -> None:
    """Run effects for a player. They set off nothing, and a pick takes the first way."""
    _reopen(s)
    waiting, s.stack = s.stack, []
    fresh = s.fresh
    compiler.block(body, s.program.catalog)(s, Context(seat, given=True))
    machine.run(s)
    while (question := s.question) is not None:
        draft = s.steps[:1]
        while steps := question.steps(s, draft):
            draft += steps[:1]
        s.question, s.steps = None, ()
        question.answer(s, draft)
        machine.run(s)
    s.stack, s.fresh = waiting, fresh


def stack(s: State, pile: str, keys: list[str]) -> None:
    """Put extra copies of cards first: in their row from the left, then on top of their deck."""
    _reopen(s)
    if pile == "caves":
        for key in reversed(keys):
            cave = s.program.catalog.caves[key]
            s.caves[cave.deck] = (cave, *s.caves[cave.deck])
        return
    pieces = tuple(map(s.program.piece, keys))
    if pile == "keys":
        s.rows[pile] = (pieces + s.rows[pile])[: s.rules.key_houses]
    elif pile == "villagers":
        size, row = len(s.training), (*pieces, *s.training)
        s.training, s.decks[pile] = row[:size], (*filter(None, row[size:]), *s.decks[pile])
    else:
        market.deal(s, pile, pieces + s.rows[pile] + s.decks[pile])


def encounter(s: State, paragraph: str, party: list[str], in_cave: bool = True) -> None:
    """Make all that is left of the game one exploration by the first player, from `paragraph`.

    Villagers of the party that the player lacks are added. Afterwards no question is pending and
    there is no result. Unless `in_cave`, it is the story of an action, and no exploration.
    """
    s.question, s.draft, s.steps, s.stack = None, (), (), []
    p, places = s.players[s.turn], []
    for key in party:
        held = (at for at, x in enumerate(p.tableau.pieces) if x.key == key and at not in places)
        place = next(held, None)
        places.append(village.acquire(s, p, s.program.piece(key)) if place is None else place)
    village.move_villagers(s, p, sum(1 << place for place in places), "ready")
    if not in_cave:
        actions.send(s, p, "use", tuple(places), _tell, Context(p.seat), paragraph)
        return
    passage = s.program.catalog.paragraphs[paragraph]
    leading = (cave for cave in s.program.catalog.caves.values() if paragraph in cave.faces)
    nameless = Cave(key="", id="", pack=passage.pack, kind="cave", title="", span=passage.span)
    cave = replace(next(leading, nameless), faces=(paragraph,) * 6)
    s.caves[cave.deck] = (cave, *s.caves[cave.deck])
    actions.send(s, p, "explore", tuple(places), exploring.explore, Context(p.seat), cave.deck)


def _tell(s: State, context: Context, paragraph: str) -> None:
    s.later(exploring.end_story)
    exploring.read(s, context, paragraph)
