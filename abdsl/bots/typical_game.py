"""A made-up position, for trying the lines of cards that nobody has yet."""

from functools import partial

from abdsl.analysis.calls import nodes_through
from abdsl.bots.trials import Answerer, Trials
from abdsl.bots.valuation.position_values import PositionValues
from abdsl.bots.valuation.round_prices import RoundPrices
from abdsl.bots.valuation.round_values import GameValues
from abdsl.bots.valuation.typical_values import Trier
from abdsl.engine.rules import village
from abdsl.engine.setup import new_state
from abdsl.engine.state.chance import SeededChance
from abdsl.engine.state.pieces import Piece
from abdsl.engine.state.position import NOWHERE, Context, Player, State
from abdsl.engine.state.steps import places
from abdsl.packs.catalog import Card
from abdsl.syntax import nodes as n

_COINS = 7
_GAINED = {"houses": (1, 4), "outposts": (0, 2), "villagers": (0, 3)}
"""How many cards of each pile a village has added, early and late."""
_OF_A_PARTY = n.Need.PARTY | n.Need.STORY | n.Need.EXPEDITION


def trier(shallow: GameValues, answer: Answerer) -> Trier:
    """What tries lines in a typical game. `shallow`, which tries nothing, values them."""
    return partial(_try, shallow, answer)


def _try(
    shallow: GameValues, answer: Answerer, prices: RoundPrices, lines: n.Block, card: Card | None
) -> float:
    s = _position(shallow, prices)
    p, place = s.players[1], NOWHERE
    if card is not None:
        place = next((at for at, x in enumerate(p.tableau.pieces) if x.card is card), NOWHERE)
        if place == NOWHERE:
            place = village.acquire(s, p, village.new_copy(s, s.program.piece(card.key)))
    nodes = list(nodes_through(s.program.catalog, lines, goto=True))
    trials = Trials(answer, s, 1)
    v = PositionValues(s, 1, shallow.rounds[prices.round], trials)
    v.context, v.arguments = _context(s, place, nodes), (2,) * 8
    if any(node.traits.needs & _OF_A_PARTY for node in nodes) and p.ready:
        v.going = sum(1 << at for at in places(p.ready)[:2])
        v.send(v.going)
    return trials.block(v, lines)


def _position(values: GameValues, prices: RoundPrices) -> State:
    s = new_state(values.content.catalog, prices.players, SeededChance(0))
    s.stack.clear()
    s.round, s.last_round = prices.round, prices.last
    for p in s.players.values():
        _furnish(s, p, prices.progress)
    return s


def _furnish(s: State, p: Player, progress: float) -> None:
    for pile, (early, late) in _GAINED.items():
        plain = [x for x in s.decks[pile] if not (x.triggers or x.actions or x.provisos)]
        for piece in plain[: round(early + (late - early) * progress)]:
            s.decks[pile] = tuple(x for x in s.decks[pile] if x is not piece)
            village.acquire(s, p, piece)
            p.caves += piece.needs_cave
    goods = s.program.catalog.goods()[: 1 + round(4 * progress)]
    p.track = dict.fromkeys(goods[1 : len(s.rules.track_points)], 1)
    p.goods = dict.fromkeys(goods[:2], 1)
    p.have |= {key: 1 for key in p.have if key not in ("reputation", "point")} | {"coin": _COINS}
    p.caves, p.empty_caves = p.caves + 1, 1
    villagers = p.tableau.having.get("villagers", 0)
    village.move_villagers(s, p, villagers, "ready")
    if villagers.bit_count() > 2:
        village.move_villagers(s, p, 1 << places(villagers)[-1], "exhausted")


def _context(s: State, place: int, nodes: list[n.Node]) -> Context:
    """One in which every word of the lines means something."""
    pieces = s.players[1].tableau.pieces
    villager = next((x for x in reversed(pieces) if x.is_villager), None)
    building = next((x for x in reversed(pieces) if x.card.is_building), None)
    is_villager = any(node.traits.needs & n.Need.THAT_VILLAGER for node in nodes)
    names: dict[str, int | Piece] = {x.name.key: 2 for x in nodes if isinstance(x, n.Variable)}
    if villager is not None:
        names |= {x.name.key: villager for x in nodes if isinstance(x, n.Picked)}
    return Context(
        seat=1,
        owner=NOWHERE if place == NOWHERE else 1,
        place=place,
        that=villager if is_villager else building,
        that_item=next(iter(s.players[1].goods), ""),
        rival=2 if len(s.players) > 1 else NOWHERE,
        many=2,
        names=tuple(names.items()),
    )
