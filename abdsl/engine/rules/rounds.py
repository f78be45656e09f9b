"""The course of a game: rounds, whose turn it is, and the end.

Where a program is `timed`, what lasts, waits or watches is looked after between the usual steps.
"""

from dataclasses import replace
from functools import cache, lru_cache

from abdsl.engine.rules import (
    actions,
    items,
    lasting,
    menus,
    moving,
    piles,
    scoring,
    secrets,
    village,
)
from abdsl.engine.rules.advancing import Placing
from abdsl.engine.rules.rest import ask_rest
from abdsl.engine.rules.triggers import BY_THE_RULES, fire, fire_at
from abdsl.engine.rules.turns import ask_turn, pass_turn, turn_of
from abdsl.engine.state import events
from abdsl.engine.state.position import Frame, Player, State

_LOOK: Frame = (lasting.look, ())


def start_round(s: State) -> None:
    """Run `at round start`, then give the first player a turn."""
    s.used.pop("round", None)
    s.used.pop("turn", None)
    s.labored, s.turn = False, s.first
    for p in s.players.values():
        p.passed = p.lost
    if s.log is not None:
        s.log.append(events.RoundStarted(s.first, s.round))
    s.later(next_turn, s.clockwise[s.first])
    if s.program.timed:
        moving.bring_back(s)
        fire_at(s, "round start", lasting.run_scheduled)
    elif "round start" in s.heard:
        fire_at(s, "round start")


def next_turn(s: State, seats: tuple[int, ...]) -> None:
    """Begin the turn of the first of `seats` who has not passed, or else end the round."""
    if (timed := s.program.timed) and _comes_between(s, seats):
        return
    if "turn" in s.used:
        del s.used["turn"]
    s.woken = 0
    players = s.players
    for seat in seats:
        if not (p := players[seat]).passed:
            break
    else:
        _end_round(s)
        return
    s.turn, s.refreshed, s.offered = seat, False, False
    s.stack.append(_turn_after(seat, len(seats)))
    if timed:
        s.turn_kind = "usual"
        _begin_turn(s, seat)
    elif p.ready:
        s.question, s.steps = turn_of(seat), menus.first_steps(s, p)
    elif s.log is None and "pass" not in s.heard:
        p.passed = True
    else:
        _force_to_pass(s, p)


@cache
def _turn_after(seat: int, players: int) -> Frame:
    return next_turn, (tuple((seat + k) % players + 1 for k in range(players)),)


def _begin_turn(s: State, seat: int) -> None:
    lasting.expire(s, "until next turn", seat)
    s.later(_move_or_pass, seat)
    fire(s, BY_THE_RULES, seat, ("turn start",))


def _move_or_pass(s: State, seat: int) -> None:
    if s.players[seat].ready:
        ask_turn(s, seat)
    else:
        _force_to_pass(s, s.players[seat])


def _force_to_pass(s: State, p: Player) -> None:
    if s.log is not None:
        s.log.append(events.ForcedToPass(p.seat))
    pass_turn(s, p)


def _comes_between(s: State, seats: tuple[int, ...]) -> bool:
    """End the last turn, and tell whether something else must be done before the next usual one."""
    depth = len(s.stack)
    s.later(next_turn, seats)
    lasting.look(s)
    if len(s.stack) > depth + 1:
        return True
    if s.turn_kind:
        s.turn_kind = ""
        lasting.expire(s, "turn")
    while s.owed_turns:
        p, s.owed_turns = s.players[s.owed_turns[0]], s.owed_turns[1:]
        if not p.lost and (not p.passed or s.all_passed):
            _extra_turn(s, p)
            return True
    if not s.all_passed and all(p.passed for p in s.players.values()):
        s.all_passed, s.turn = True, s.first
        s.used.pop("turn", None)
        fire_at(s, "all passed")
        return True
    s.stack.pop()
    return False


def _extra_turn(s: State, p: Player) -> None:
    s.used.pop("turn", None)
    s.turn, s.turn_kind, s.refreshed, s.offered, s.woken = p.seat, "extra", False, False, 0
    s.note(events.ExtraTurn(p.seat))
    _begin_turn(s, p.seat)


def owe_a_turn(s: State, p: Player) -> None:
    """`take another turn`."""
    may = s.turn_kind != "extra" and (not p.passed or s.all_passed)
    if may and not p.lost and p.seat not in s.owed_turns:
        s.owed_turns += (p.seat,)


def _end_round(s: State) -> None:
    s.turn, s.all_passed = s.first, False
    if s.log is not None:
        s.log.append(events.RoundEnded(s.first, s.round))
    s.stack.append((_night, ()))
    if s.program.timed:
        s.later(lasting.look)
        fire_at(s, "round end")
    elif "round end" in s.heard:
        fire_at(s, "round end")


def _night(s: State) -> None:
    if s.round >= s.last_round:
        _end_game(s)
        return
    s.board_cider = s.board_cider or s.rules.board_cider
    if None in s.training:
        piles.deal_villagers(s, (*filter(None, s.training), *s.decks["villagers"]))
    for deck in s.program.card_decks:
        piles.fill_row(s, deck)
    s.stack.append((_morning, ()))
    s.stack += _rests_then_incomes(s.clockwise[s.first], s.program.timed)


@lru_cache(maxsize=64)
def _rests_then_incomes(seats: tuple[int, ...], timed: bool) -> tuple[Frame, ...]:
    frames = tuple((work, (seat,)) for work in (_pay_income, ask_rest) for seat in reversed(seats))
    if not timed:
        return frames
    incomes, rests = frames[: len(seats)], frames[len(seats) :]
    return (_LOOK, *incomes, _LOOK, *rests, _LOOK)


def _pay_income(s: State, seat: int) -> None:
    p = s.players[seat]
    if p.face_down:
        village.show_yielding(s, p, "income")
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
    if s.program.timed:
        lasting.expire(s, "turn")
        lasting.expire(s, "round")
    s.first, s.next_first = s.next_first or s.first % len(s.players) + 1, 0
    s.round += 1
    start_round(s)


def _end_game(s: State) -> None:
    s.later(_score, None)
    s.later(_last_abilities)
    for seat in reversed(s.clockwise[s.first]):
        if not s.players[seat].lost:
            s.ask(Placing(seat, None))


def _last_abilities(s: State) -> None:
    if s.program.timed:
        secrets.show_all(s)
        s.later(lasting.look)
    fire_at(s, "game end")


def _score(s: State, winner: int | None) -> None:
    if not s.program.timed:
        s.result = s.standings = scoring.result(s)
        return
    secrets.show_all(s)
    s.standings = scoring.result(s, winner)
    s.later(_finish)
    fire_at(s, "after scoring")


def _finish(s: State) -> None:
    assert s.standings is not None
    s.result = replace(s.standings, decisions=s.decisions)


def win(s: State, seat: int) -> None:
    """`win the game`. It does nothing for a player who has lost, or once the game is scored."""
    if s.standings is None and not s.players[seat].lost:
        s.note(events.WonGame(seat))
        _end_at_once(s, seat)


def lose(s: State, seat: int) -> None:
    """`lose the game`."""
    p = s.players[seat]
    if s.standings is None and not p.lost:
        p.lost = p.passed = True
        s.note(events.LostGame(seat))
        if all(each.lost for each in s.players.values()):
            _end_at_once(s, None)


def _end_at_once(s: State, winner: int | None) -> None:
    secrets.lift_all(s)
    s.stack.clear()
    s.fresh, s.cave, s.dice, s.threats = None, None, (), ()
    actions.come_home(s)
    s.turn = s.first
    _score(s, winner)
