"""Laying out a new game."""

from abdsl.diagnostics.model import UsageError
from abdsl.diagnostics.suggest import listed
from abdsl.engine.effects.program import program_of
from abdsl.engine.rules import market, rounds, village
from abdsl.engine.rules.triggers import ARRIVE, BY_THE_RULES, fire
from abdsl.engine.state.chance import Chance, SeededChance
from abdsl.engine.state.pieces import Tableau
from abdsl.engine.state.position import Player, State
from abdsl.engine.state.program import Program
from abdsl.packs.catalog import Catalog


def new_state(catalog: Catalog, players: int, chance: Chance) -> State:
    """A game that is laid out and has not run yet. Raises `UsageError` for the wrong players."""
    program = program_of(catalog)
    if players not in program.openings:
        program.openings[players] = _unshuffled(program, players)
    s = program.openings[players].copy()
    s.chance = chance
    for row in market.REFRESHABLE:
        market.deal(s, row, program.piles[row].shuffled(chance))
    s.rows["stars"] = program.piles["stars"].cards
    s.rows["keys"] = program.piles["keys"].shuffled(chance)[: s.rules.key_houses]
    market.deal_villagers(s, program.piles["villagers"].shuffled(chance))
    s.caves = {deck: pile.shuffled(chance) for deck, pile in program.caves.items()}
    return s


def _unshuffled(program: Program, players: int) -> State:
    """All that is the same in every game with that many players."""
    rules, items = program.catalog.rules, program.catalog.items
    if players not in rules.players:
        allowed = listed([str(number) for number in sorted(rules.players)])
        plural = "" if allowed == "1" else "s"
        raise UsageError(f"these rules are for {allowed} player{plural}, not {players}")
    seats = tuple(range(1, players + 1))
    s = State(
        program,
        rules,
        SeededChance(0),
        clockwise={seat: seats[seat - 1 :] + seats[: seat - 1] for seat in seats},
        players={},
        rows={},
        training=(),
        decks={},
        caves={},
        handed_out={},
        shared={key: 0 for key, item in items.items() if item.kind == "shared resource"},
        board_cider=rules.board_cider,
        last_round=rules.rounds,
    )
    resources = [key for key, item in items.items() if item.kind == "resource"]
    for seat in seats:
        have = dict.fromkeys(("coin", "cider", "potion", "reputation", "point", *resources), 0)
        have["coin"] = rules.starting_coins + rules.extra_coins[players][seat - 1]
        p = s.players[seat] = Player(seat, Tableau(), have)
        for piece in program.starting:
            village.acquire(s, p, piece)
        tired = players in rules.exhausted_start
        village.move_villagers(s, p, p.tableau.builders if tired else p.exhausted, "ready")
    s.later(rounds.start_round)
    fire(s, BY_THE_RULES, s.first, ("setup",))
    for seat in reversed(seats):
        for place in reversed(range(len(program.starting))):
            fire(s, BY_THE_RULES, seat, (ARRIVE,), card=place)
    return s
