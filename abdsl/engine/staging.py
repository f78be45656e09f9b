"""Setting up positions by hand: for scenarios, for reading one paragraph, for trying a block."""

from dataclasses import replace

from abdsl.diagnostics.limits import STEPS_PER_MOVE
from abdsl.engine.decisions import machine
from abdsl.engine.effects import compiler
from abdsl.engine.rules import actions, exploring, market, piles, rounds, village
from abdsl.engine.state.position import Context, State, set_question_aside
from abdsl.engine.state.steps import ONLY_DONE
from abdsl.packs.catalog import Cave
from abdsl.syntax import nodes as n

_BETWEEN_TURNS = (rounds.start_round, rounds.next_turn)


def run_within_turn(s: State) -> None:
    """Run on to the next question, but stop short of the next turn or round."""
    while s.question is None and s.stack and s.stack[-1][0] not in _BETWEEN_TURNS:
        work, arguments = s.stack.pop()
        work(s, *arguments)
    if s.program.timed and machine.is_interrupted(s):
        run_within_turn(s)


def take_default(s: State) -> bool:
    """Answer the pending question with `done`, if that is an answer to it."""
    if s.question is None or "done" not in s.question.verbs:
        return False
    machine.commit(s, ONLY_DONE, is_decision=True)
    machine.run(s)
    return True


def give(s: State, seat: int, body: n.Block) -> None:
    """Run effects for a player. They set off nothing, and a pick takes the first way."""
    set_question_aside(s)
    waiting, s.stack = s.stack, []
    fresh, standings = s.fresh, s.standings
    compiler.block(body, s.program.catalog)(s, Context(seat, given=True))
    machine.work_off(s)
    while (question := s.question) is not None:
        draft = s.steps[:1]
        while steps := question.steps(s, draft):
            draft += steps[:1]
        s.question, s.steps = None, ()
        question.answer(s, draft)
        machine.work_off(s)
    if s.standings is standings:  # or else they have ended the game
        s.stack, s.fresh = waiting, fresh


def hand_over(s: State, seat: int, key: str) -> None:
    """Give a player an extra copy of any card, as `given` does. A cave goes on top of its deck."""
    if key in s.program.catalog.caves:
        stack(s, "caves", [key])
    else:
        set_question_aside(s)
        market.hand_over(s, Context(seat, given=True), s.players[seat], s.program.piece(key))


def trying(s: State, body: n.Block, context: Context) -> State:
    """A copy of a game in which only that block has run, as far as its first question."""
    trial = s.copy()
    trial.question, trial.draft, trial.steps, trial.stack = None, (), (), []
    trial.veil = trial.seal = None
    trial.fuel = STEPS_PER_MOVE
    trial.later(exploring.as_a_story(s.program.block(body)), context)
    machine.work_off(trial)
    return trial


def stack(s: State, pile: str, keys: list[str]) -> None:
    """Put extra copies of cards first: in their row from the left, then on top of their deck."""
    set_question_aside(s)
    caves = s.program.catalog.caves
    if all(key in caves for key in keys):
        for key in reversed(keys):
            cave = caves[key] if pile == "caves" else replace(caves[key], deck=pile)
            s.caves[cave.deck] = (cave, *s.caves[cave.deck])
        return
    pieces = tuple(village.new_copy(s, s.program.piece(key)) for key in keys)
    if pile == "keys":
        s.rows[pile] = (pieces + s.rows[pile])[: s.rules.key_houses]
    elif pile == "villagers":
        size, row = len(s.training), (*pieces, *s.training)
        s.training, s.decks[pile] = row[:size], (*filter(None, row[size:]), *s.decks[pile])
    elif pile in s.rows:
        piles.deal(s, pile, pieces + s.rows[pile] + s.decks[pile])
    else:
        cards = (*(piece.in_deck(pile) for piece in pieces), *s.card_rows[pile])
        in_row = cards[: s.program.card_decks[pile].row]
        s.card_rows = {**s.card_rows, pile: in_row}
        s.decks[pile] = cards[len(in_row) :] + s.decks[pile]


def encounter(s: State, paragraph: str, party: list[str], in_cave: bool = True) -> None:
    """Make all that is left of the game one exploration by the first player, from `paragraph`.

    Villagers of the party that the player lacks are added. Afterwards no question is pending and
    there is no result. Unless `in_cave`, it is the story of an action, and no exploration.
    """
    s.question, s.draft, s.steps, s.stack = None, (), (), []
    s.veil = s.seal = None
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
