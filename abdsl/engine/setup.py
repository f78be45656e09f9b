"""Laying out a new game."""

from abdsl.diagnostics.model import UsageError
from abdsl.diagnostics.suggest import listed
from abdsl.engine import campaign
from abdsl.engine.effects.program import program_of
from abdsl.engine.rules import lasting, piles, rounds, village, whereabouts
from abdsl.engine.rules.triggers import ARRIVE, BY_THE_RULES, fire, fire_at
from abdsl.engine.state.chance import Chance, SeededChance
from abdsl.engine.state.pieces import Tableau
from abdsl.engine.state.position import EDITION, Player, State
from abdsl.engine.state.program import Program
from abdsl.packs.catalog import Catalog


def new_state(
    catalog: Catalog,
    players: int,
    chance: Chance,
    *,
    first: int | None = 1,
    edition: int = EDITION,
    carried: campaign.Carried | None = None,
) -> State:
    """A game that is laid out and has not run yet. Raises `UsageError`.

    `first` is the seat that begins, or `None` to draw lots. `carried` is from an earlier game.
    """
    program = program_of(catalog)
    if first is None or (players, first) not in program.openings:
        first = _first_seat(catalog, players, first, chance)
    shuffled = {
        name: pile.cards if name == "stars" else pile.shuffled(chance)
        for name, pile in program.piles.items()
    }
    if carried is not None:
        s = _unshuffled(program, players, first)
        campaign.bequeath(s, campaign.inheritance(catalog, carried), shuffled)
        _open(s)
    else:
        if (players, first) not in program.openings:
            program.openings[players, first] = _open(_unshuffled(program, players, first))
        s = program.openings[players, first].copy()
    s.chance, s.edition = chance, edition
    for row in piles.REFRESHABLE:
        piles.deal(s, row, shuffled[row])
    s.rows["stars"] = shuffled["stars"]
    s.rows["keys"] = shuffled["keys"][: s.rules.key_houses]
    piles.deal_villagers(s, shuffled["villagers"])
    s.caves = {deck: pile.shuffled(chance) for deck, pile in program.caves.items()}
    for deck in program.card_decks:
        s.decks[deck] = shuffled[deck]
        s.card_rows = {**s.card_rows, deck: ()}
        piles.fill_row(s, deck)
    return s


def _first_seat(catalog: Catalog, players: int, first: int | None, chance: Chance) -> int:
    if players not in catalog.rules.players:
        allowed = listed([str(number) for number in sorted(catalog.rules.players)])
        plural = "" if allowed == "1" else "s"
        raise UsageError(f"these rules are for {allowed} player{plural}, not {players}")
    seats = range(1, players + 1)
    if first is None:
        return seats[chance.order("lots", tuple(f"p{seat}" for seat in seats))[0]]
    if first not in seats:
        raise UsageError(f"p{first} cannot go first in a game of {players}")
    return first


def _unshuffled(program: Program, players: int, first: int) -> State:
    """All that is the same in every game with that many players, and that one first."""
    rules, items = program.catalog.rules, program.catalog.items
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
        first=first,
        turn=first,
        serials=program.serials,
    )
    resources = [key for key, item in items.items() if item.kind == "resource"]
    for seat in seats:
        have = dict.fromkeys(("coin", "cider", "potion", "reputation", "point", *resources), 0)
        have["coin"] = rules.starting_coins + rules.extra_coins[players][(seat - first) % players]
        p = s.players[seat] = Player(seat, Tableau(), have)
        for piece in program.starting:
            village.acquire(s, p, piece)
        tired = players in rules.exhausted_start
        village.move_villagers(s, p, p.tableau.builders if tired else p.exhausted, "ready")
        if program.counters is not None:
            village.put(s, p, len(p.tableau.pieces), program.counters)
    return s


def _open(s: State) -> State:
    """Put on the stack all that runs before the first turn."""
    s.later(rounds.start_round)
    if s.program.timed:
        s.later(lasting.look)
    fire_at(s, "setup")
    for seat in reversed(s.clockwise[s.first]):
        for place in reversed(range(len(s.program.starting))):
            starting = whereabouts.at_place(s.players[seat], place)
            fire(s, BY_THE_RULES, seat, (ARRIVE,), card=starting)
    return s
