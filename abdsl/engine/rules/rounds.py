"""The course of a game: rounds, whose turn it is, and the end."""

from functools import lru_cache

from abdsl.engine.rules import items, market, scoring, village
from abdsl.engine.rules.advancing import Placing
from abdsl.engine.rules.rest import ask_rest
from abdsl.engine.rules.triggers import BY_THE_RULES, fire
from abdsl.engine.rules.turns import ask_turn, pass_turn
from abdsl.engine.state import events
from abdsl.engine.state.position import Frame, State


def start_round(s: State) -> None:
    """Run `at round start`, then give the first player a turn."""
    s.used.pop("round", None)
    s.used.pop("turn", None)
    s.labored, s.turn = False, s.first
    for p in s.players.values():
        p.passed = False
    if s.log is not None:
        s.log.append(events.RoundStarted(s.first, s.round))
    s.later(next_turn, s.clockwise[s.first])
    fire(s, BY_THE_RULES, s.first, ("round start",))


def next_turn(s: State, seats: tuple[int, ...]) -> None:
    """Begin the turn of the first of `seats` who has not passed, or else end the round."""
    if s.used:
        s.used.pop("turn", None)
    for seat in seats:
        p = s.players[seat]
        if not p.passed:
            break
    else:
        _end_round(s)
        return
    s.turn, s.refreshed, s.offered = seat, False, False
    s.stack.append((next_turn, (s.clockwise[seat % len(seats) + 1],)))
    if p.ready:
        ask_turn(s, seat)
    else:
        if s.log is not None:
            s.log.append(events.ForcedToPass(seat))
        pass_turn(s, p)


def _end_round(s: State) -> None:
    s.turn = s.first
    if s.log is not None:
        s.log.append(events.RoundEnded(s.first, s.round))
    s.later(_night)
    fire(s, BY_THE_RULES, s.first, ("round end",))


def _night(s: State) -> None:
    if s.round >= s.last_round:
        _end_game(s)
        return
    s.board_cider = s.board_cider or s.rules.board_cider
    if None in s.training:
        market.deal_villagers(s, (*filter(None, s.training), *s.decks["villagers"]))
    s.later(_morning)
    s.stack += _rests_then_incomes(s.clockwise[s.first])


@lru_cache(maxsize=32)
def _rests_then_incomes(seats: tuple[int, ...]) -> tuple[Frame, ...]:
    return tuple((work, (seat,)) for work in (_pay_income, ask_rest) for seat in reversed(seats))


def _pay_income(s: State, seat: int) -> None:
    p = s.players[seat]
    if s.log is not None:
        s.log.append(events.IncomeDue(seat))
    items.gain_coins(s, p, village.income(s, p))


def _morning(s: State) -> None:
    if s.round >= s.last_round:  # an ability that income set off has ended the game
        _end_game(s)
        return
    for p in s.players.values():
        for stock, amount in p.tableau.renewing:
            p.stock.setdefault(stock, amount)
    s.first = s.first % len(s.players) + 1
    s.round += 1
    start_round(s)


def _end_game(s: State) -> None:
    s.later(_score)
    s.later(_last_abilities)
    for seat in reversed(s.clockwise[s.first]):
        s.ask(Placing(seat, None))


def _last_abilities(s: State) -> None:
    fire(s, BY_THE_RULES, s.first, ("game end",))


def _score(s: State) -> None:
    s.result = scoring.result(s)
