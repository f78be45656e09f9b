"""What it is worth that one position has become another, whatever the lines that did it."""

from collections.abc import Iterator
from math import tanh

from abdsl.bots.valuation import typical_village
from abdsl.bots.valuation.content_summary import KINDS
from abdsl.bots.valuation.counts import abilities_of
from abdsl.bots.valuation.line_readers import DECISIVE, RIVALRY, TEMPO, lying
from abdsl.bots.valuation.parties import strength
from abdsl.bots.valuation.position_values import PositionValues
from abdsl.bots.valuation.round_values import for_good
from abdsl.engine.rules import scoring
from abdsl.engine.state.pieces import Piece
from abdsl.engine.state.position import Player, State, on_card
from abdsl.syntax import nodes as n

_LEADER = 0.3
"""How much more a rival who leads the others matters, at most."""
_RESERVED = 0.6
_KEPT, _KEPT_SHARE = 0.5, 0.1
"""What a card for the next game is worth: this much, and this share of its worth there."""
_A_LOOK = 0.3
_UNTIL = 1
"""The further rounds for which something that lasts `until` a condition is taken to last."""


def change(v: PositionValues, after: State) -> float:
    """What the seat of `v` gains on its rivals, at the prices of the position before."""
    s, me = v.s, v.p.seat
    if is_sudden(after) and not s.standings:
        assert after.result is not None
        return DECISIVE if me in after.result.winners else -DECISIVE
    worth = _own_change(v, after)
    for key, had in s.shared.items():
        worth += v.gain(key, after.shared[key] - had) if after.shared[key] != had else 0
    for seat, share in _rivals(v):
        if after.players[seat] != s.players[seat] or _has_more_in_store(s, after):
            worth -= share * _own_change(PositionValues(s, seat, v.round), after)
    if after.last_round < s.last_round:
        worth += v.ending()
    return worth + _A_LOOK * (after.peeked != s.peeked)


def is_sudden(s: State) -> bool:
    """Whether the game was ended by a line, and not by its last round running out."""
    has_run_out = s.round >= s.last_round and all(p.passed for p in s.players.values())
    return s.result is not None and not has_run_out


def _has_more_in_store(s: State, after: State) -> bool:
    return after.scheduled is not s.scheduled or after.kept is not s.kept


def _rivals(v: PositionValues) -> list[tuple[int, float]]:
    """How much each rival's gain counts against the seat of `v`."""
    seats = v.s.clockwise[v.p.seat][1:]
    if len(seats) < 2:
        return [(seat, RIVALRY) for seat in seats]
    scores = scoring.scores(v.s)
    mean = sum([scores[seat - 1].total for seat in seats]) / len(seats)
    leads = (tanh((scores[seat - 1].total - mean) / 8) for seat in seats)
    return [
        (at, RIVALRY * (1 + _LEADER * x) / len(seats)) for at, x in zip(seats, leads, strict=True)
    ]


def _own_change(v: PositionValues, after: State) -> float:
    s, p, q = v.s, v.p, after.players[v.p.seat]
    if q.lost and not p.lost:
        return -DECISIVE
    worth = sum([v.gain(item, k - p.have[item]) for item, k in q.have.items() if k != p.have[item]])
    if q.goods != p.goods or q.track != p.track or q.stock != p.stock:
        worth += _goods(v, q)
    if q.tokens != p.tokens:
        worth += _tokens(v, q)
    if q.tableau is not p.tableau:
        worth += _cards(v, after)
    if q.caves > p.caves and q.empty_caves > p.empty_caves:
        worth += v.gain("cave", min(q.caves - p.caves, q.empty_caves - p.empty_caves))
    if after.round == s.round:
        work = v.worker if after.owed_turns else v.ready_worth
        worth += (q.ready.bit_count() - p.ready.bit_count()) * work
    worth -= (q.injured.bit_count() - p.injured.bit_count()) * v.injury
    for flag in sorted(q.flags ^ p.flags):
        worth += v.flag(flag) if flag in q.flags else -v.flag(flag)
    worth += TEMPO * (after.owed_turns.count(p.seat) - s.owed_turns.count(p.seat))
    worth += _counts(v, after) + in_store(v, after) - in_store(v, s)
    return worth


def _goods(v: PositionValues, q: Player) -> float:
    p, worth, points = v.p, 0.0, v.s.rules.track_points
    for good in dict.fromkeys((*p.goods, *p.track, *q.goods, *q.track)):
        more = (
            q.goods.get(good, 0)
            + q.track.get(good, 0)
            - p.goods.get(good, 0)
            - p.track.get(good, 0)
        )
        worth += v.gain(good, more) if more else 0
    slots = dict(zip(p.track, points, strict=False))
    for good, now in zip(q.track, points, strict=False):
        worth += q.track[good] * (now - slots.get(good, now))
    for key in dict.fromkeys((*p.stock, *q.stock)):
        if more := q.stock.get(key, 0) - p.stock.get(key, 0):
            worth += min(more, 2 * v.left + 2) * v.track.on_a_building(key[1])
    return worth


def _tokens(v: PositionValues, q: Player) -> float:
    """The worth of tokens that no card of the village counts. `_counts` sees to the others."""
    p, worth = v.p, 0.0
    for key in dict.fromkeys((*p.tokens, *q.tokens)):
        if lying(key[1]) not in v.slopes:
            worth += (q.tokens.get(key, 0) - p.tokens.get(key, 0)) * v.round.typical.price(
                lying(key[1])
            )
    return worth


def _counts(v: PositionValues, after: State) -> float:
    """The worth of changes in what the village's cards count, other than items and cards."""
    worth, pieces = 0.0, after.players[v.p.seat].tableau.pieces
    for place in (*v.summary.counting, *v.summary.trading):
        piece, context = v.p.tableau.pieces[place], on_card(v.p.seat, place)
        counts = v.round.game.ties[piece].counts if pieces[place] is piece else ()
        for thing, count in {count.things[0]: count for count in counts if count.things}.items():
            is_priced = isinstance(count.node, n.Count | n.Selector | n.Owns | n.Has | n.Remembers)
            if (slope := v.slopes.get(thing)) and not (
                is_priced and _has_a_price(thing, count.node)
            ):
                more = count.read(after, context) - count.read(v.s, context)
                worth += min(more, slope.room) * slope.up if more > 0 else more * slope.down
    return worth


def _has_a_price(thing: object, node: n.Expr) -> bool:
    return thing == KINDS or not isinstance(thing, int) or isinstance(node, n.Remembers)


def _cards(v: PositionValues, after: State) -> float:
    w, worth = PositionValues(after, v.p.seat, v.round), 0.0
    before = v.p.tableau.pieces
    for place, piece in enumerate(w.p.tableau.pieces):
        old = before[place] if place < len(before) else None
        if piece is not old:
            if piece.role != "gone":
                worth += w.held(place) + passing(w, piece)
            if old is not None and old.role != "gone":
                worth -= v.held(place, losing=piece.key != old.key) + passing(v, old)
    return worth


def passing(v: PositionValues, piece: Piece) -> float:
    """The worth of what a piece has, or lacks, only for a while."""
    later = for_good(piece)
    if later is piece:
        return 0.0
    round, abilities = v.prices.round, v.round.abilities
    if piece.changes and isinstance(piece.changes[0].line, n.NextTime):
        event = piece.changes[0].line.event
        chance = min(typical_village.rate_of(event, v.players) * (v.left + 0.5), 0.9)
        return chance * sum([v.round.run(trigger.node) for trigger in piece.triggers])
    last = round + _UNTIL * any(change.lasts == "until" for change in piece.changes)
    now, then = abilities_of(piece), abilities_of(later)
    worth = sum([abilities.worth(x, v.spare_beds, last) for x in _only_in(now, then)], 0.0)
    worth -= sum([abilities.worth(x, v.spare_beds, last) for x in _only_in(then, now)])
    more = {
        what: piece.plain.get(what, 0) - later.plain.get(what, 0) for what in ("beds", "income")
    }
    if v.left:
        worth += more["income"] * v.prices.coin
        worth += v.prices.next_worker * (min(more["beds"], max(-v.spare_beds, 0)))
    if piece.is_villager:
        worth += (strength(piece.lanterns) - strength(later.lanterns)) * v.weights.lantern
        worth += (len(piece.traits) - len(later.traits)) * v.worker / 4
    return worth


def _only_in(these: tuple[n.Ability, ...], those: tuple[n.Ability, ...]) -> Iterator[n.Ability]:
    return (each for each in these if not any(each is other for other in those))


def in_store(v: PositionValues, s: State) -> float:
    """The worth of all that waits for a seat: delayed blocks, and cards that are out of play."""
    seat, game, worth = v.p.seat, v.round.game, 0.0
    p = s.players[seat]
    for waiting in s.scheduled:
        if waiting.context.seat == seat and waiting.round <= s.last_round:
            reader = game.typical(waiting.round).assuming()
            reader.arguments = waiting.context.arguments
            reader.named = {key: k for key, k in waiting.context.names if isinstance(k, int)}
            reader.this = v.content.catalog.cards.get(waiting.source)
            worth += reader.worth(waiting.line.body)
    for aside in s.aside:
        if aside.seat == seat and aside.round <= s.last_round:
            later = game.rounds[aside.round]
            worth += later.printed[v.spare_beds, v.summary.hammers][aside.piece]
            worth += later.prices.worker * aside.piece.is_villager
    for piece in p.reserved if v.left or p.ready else ():
        worth += _RESERVED * max(v.card(piece) - piece.cost * v.prices.coin - v.worker, 0.1)
    for piece in p.tableau.pieces if s.kept else ():
        if piece.serial in s.kept and piece.role == "card":
            there = game.rounds[1].printed[0, 1][piece] + len(piece.stock) * v.prices.good
            worth += _KEPT + _KEPT_SHARE * there
    return worth
