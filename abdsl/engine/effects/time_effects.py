"""Compiling the effects that last or wait, and those that change the course of the game."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from abdsl.engine.effects.abilities import in_scope, with_abilities
from abdsl.engine.effects.card_effects import each
from abdsl.engine.effects.dispatch import effect, optional, own_story, value
from abdsl.engine.effects.selections import SEATS, on_target
from abdsl.engine.rules import lasting, rounds, whereabouts
from abdsl.engine.rules.triggers import threatened
from abdsl.engine.state.pieces import BLANK, Change, Op, Piece, Spot, Value
from abdsl.engine.state.position import Context, State, Waiting
from abdsl.packs.catalog import Catalog
from abdsl.syntax import nodes as n

Changing = Callable[[str, Context], Change]
"""Makes the change of a line, given the key of the card whose line it is, and its context."""


def _scope(s: State, c: Context) -> Context:
    """What is kept of a context for later: its words, and nothing of the chain that it was in."""
    many = threatened(s, c) if c.threats else c.many
    return c._replace(causes=(), answering="", threats=(), many=many, given=False)


def _source(s: State, c: Context) -> str:
    piece = whereabouts.this_piece(s, c)
    return piece.card.key if piece else ""


def changing(node: n.Grant | n.Strip | n.Lasting, catalog: Catalog) -> Changing:
    """Compile what a line gives or takes away."""
    gained = BLANK if isinstance(node, n.Strip) else _bearing(node.body, catalog)
    lasts, until = node.duration.lasts, optional(node.duration.condition, catalog)
    is_lasting = isinstance(node, n.Lasting)
    turn_of = _seat_of(node.duration.player) if node.duration.player else None
    return lambda source, c: Change(
        node, source, c, lasts, until, in_scope(gained, c, is_lasting), turn_of
    )


def _seat_of(player: n.Player) -> Value:
    seats = SEATS[player.who]
    return lambda s, c: next(iter(seats(s, c)), c.seat)


def _bearing(lines: tuple[n.Granted, ...], catalog: Catalog) -> Piece:
    """A blank with the abilities, skills, tags and lanterns of a block."""
    piece, abilities = replace(BLANK, lanterns=()), []
    for line in lines:
        if isinstance(line, n.NamesProperty):
            word = "with" if line.what == "skills" else "tagged"
            piece = replace(piece, traits=piece.traits | {f"{word} {x.id}" for x in line.names})
        elif isinstance(line, n.Lanterns):
            card = replace(BLANK.card, lanterns=tuple(sorted(line.thresholds)))
            piece = replace(piece, lanterns=(0, *catalog.lanterns_by_face(card)))
        else:
            abilities.append(line)
    return with_abilities(piece, abilities, catalog)


@effect.register
def _change(node: n.Grant | n.Strip, catalog: Catalog) -> Op:
    make = changing(node, catalog)

    def change_one(source: str, s: State, c: Context, spot: Spot) -> None:
        lasting.change_card(make(source, _scope(s, c)), s, c, spot)

    def change_all(s: State, c: Context, spots: list[Spot]) -> None:
        each(partial(change_one, _source(s, c)))(s, c, spots)

    return on_target(node, node.target, catalog, change_all)


@effect.register
def _restore(node: n.Restore, catalog: Catalog) -> Op:
    return on_target(node, node.target, catalog, each(partial(lasting.restore, node.what)))


@effect.register
def _lasting(node: n.Lasting, catalog: Catalog) -> Op:
    make = changing(node, catalog)
    return lambda s, c: lasting.begin(s, make(_source(s, c), _scope(s, c)))


@effect.register
def _next_time(node: n.NextTime, catalog: Catalog) -> Op:
    waiting = _bearing((n.Trigger(node.span, node.event, None, None, node.body),), catalog)

    def once(body: Op, s: State, c: Context) -> None:
        lasting.end(s, s.players[c.owner], c.place)
        body(s, c)

    def run(s: State, c: Context) -> None:
        scope = _scope(s, c)
        piece = in_scope(waiting, scope, is_lasting=True)
        triggers = tuple(replace(x, body=partial(once, x.body)) for x in piece.triggers)
        gained = replace(piece, triggers=triggers)
        lasting.begin(s, Change(node, _source(s, c), scope, "for good", None, gained))

    return run


@effect.register
def _later(node: n.Later, catalog: Catalog) -> Op:
    rounds_off, body = value(node.rounds, catalog), own_story(node.body, catalog)

    def run(s: State, c: Context) -> None:
        when = s.round + max(rounds_off(s, c), 1)
        lasting.schedule(s, Waiting(when, node, _source(s, c), body, _scope(s, c)))

    return run


@effect.register
def _extra_turn(node: n.ExtraTurn, catalog: Catalog) -> Op:
    return lambda s, c: rounds.owe_a_turn(s, s.players[c.seat])


@effect.register
def _go_first(node: n.GoFirst, catalog: Catalog) -> Op:
    def run(s: State, c: Context) -> None:
        s.next_first = c.seat

    return run


@effect.register
def _end_game(node: n.EndGame, catalog: Catalog) -> Op:
    def run(s: State, c: Context) -> None:
        s.last_round = s.round

    return run


@effect.register
def _win(node: n.WinGame, catalog: Catalog) -> Op:
    return lambda s, c: s.later(rounds.win, c.seat)


@effect.register
def _lose(node: n.LoseGame, catalog: Catalog) -> Op:
    return lambda s, c: s.later(rounds.lose, c.seat)
