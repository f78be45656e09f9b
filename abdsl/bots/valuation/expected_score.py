"""The score that a village can expect, judged at the start of a round.

Each asset is priced as the greedy bot would, then weighted by how well that price foretold final
margins in self-play: tests/benchmarks/fit_expected_score.py.
"""

from collections.abc import Callable

from abdsl.bots.valuation.changes import in_store, is_sudden, passing
from abdsl.bots.valuation.line_readers import DECISIVE
from abdsl.bots.valuation.position_values import PositionValues
from abdsl.engine.rules import scoring
from abdsl.engine.state.position import State

_GOAL_MET = 10.0

WEIGHTS = {
    "points": (1.0,) * 6,
    "track": (1.0,) * 6,
    "kinds": (0.0,) * 6,
    "stock": (0.0,) * 6,
    "coins": (1.0,) * 6,
    "bargain": (0.5,) * 6,
    "income": (1.0,) * 6,
    "ready": (1.0,) * 6,
    "housed": (0.0, *(0.3,) * 5),
    "villagers": (0.0, *(0.3,) * 5),
    "beds": (0.0, *(0.2,) * 5),
    "injured": (0.0, *(-1.0,) * 5),
    "strength": (0.1,) * 6,
    "hammers": (1.4,) * 6,
    "drinks": (1.0,) * 6,
    "caves": (1.0,) * 6,
    "reputation": (0.4,) * 6,
    "counting": (1.0,) * 6,
    "abilities": (1.0,) * 6,
    "others": (1.0,) * 6,
}
"""By the number of rounds to come after this one."""


def assets(v: PositionValues) -> dict[str, float]:
    """What a village has, by the names in `WEIGHTS`."""
    s, p, prices, summary, left = v.s, v.p, v.prices, v.summary, v.left
    plain, beds = p.tableau.plain, p.tableau.plain["beds"]
    buildings = p.tableau.having.get("buildings", 0).bit_count()
    reputation = scoring.reputation_award(s, p) + s.rules.reputation_points[p.have["reputation"]]
    cards = range(len(p.tableau.pieces))
    untied = [at for at in cards if at not in summary.counting and at not in summary.trading]
    return {
        "points": p.have["point"]
        + plain["points"]
        + buildings * s.rules.building_points
        + reputation,
        "track": v.track.prospects,
        "kinds": len(p.track.keys() | p.goods.keys()),
        "stock": sum(p.stock.values()) + left * len(p.tableau.renewing),
        "coins": prices.purse(p.have["coin"]),
        "bargain": _bargain(v),
        "income": plain["income"] * prices.coins_to_come,
        "ready": p.ready.bit_count() * v.worker,
        "housed": min(beds, summary.size) * prices.work_to_come,
        "villagers": summary.size * prices.work_to_come,
        "beds": min(beds, summary.size + 2) * prices.work_to_come,
        "injured": p.injured.bit_count() * prices.next_worker,
        "strength": (sum(summary.strength.values()) - summary.size * prices.strength) * (left + 1),
        "hammers": min(summary.hammers, 2),
        "drinks": sum([-v.bare(drink, -p.have[drink]) for drink in ("cider", "potion")]),
        "caves": sum(map(prices.cave, range(min(p.empty_caves, 12)))),
        "reputation": p.have["reputation"],
        "counting": sum([v.assess((place,)).worth for place in summary.counting]),
        "abilities": sum([v.assess((at,)).worth for at in untied if _has_abilities(v, at)]),
        "others": _others(v),
    }


def _has_abilities(v: PositionValues, place: int) -> bool:
    return bool(v.round.game.ties[v.p.tableau.pieces[place]].abilities)


def _bargain(v: PositionValues) -> float:
    """The best that is on offer and nearly within reach, if there is anyone to build it."""
    p, coins = v.p, v.p.have["coin"]
    if not (builders := p.ready & p.tableau.builders):
        return 0.0
    if not v.left:
        return v.baskets()[min(coins + 1, len(v.baskets()) - 1)].worth
    wares = v.wares("build", builders.bit_length() - 1, coins + 1)
    return v.worker + max([0, *(x[0] + v.bare("coin", -x[1]) - v.worker for x in wares)])


def _others(v: PositionValues) -> float:
    """All that only some packs have: resources, flags, goals, and what lasts or waits."""
    s, p, content = v.s, v.p, v.content
    worth = _towards_goals(v) + sum([v.flag(x) for x in sorted(p.flags) if x not in content.goals])
    for group in map(v.assess, v.summary.circles.values()):
        worth += group.worth + group.stored
    for key in sorted(content.resources.intersection(p.have)):
        worth += 0 if key in v.slopes else -v.bare(key, -p.have[key])
    if s.program.timed:
        worth += in_store(v, s) + sum([passing(v, piece) for piece in p.tableau.pieces])
    return worth - DECISIVE * p.lost


def _towards_goals(v: PositionValues) -> float:
    goals, p = v.content.goals, v.p
    counts = p.have | v.s.shared | dict.fromkeys(p.flags, 1)
    worth = sum([k * goals.get(key, 0) for key, k in counts.items()]) if goals else 0.0
    for thing, k in goals.items():
        if isinstance(thing, frozenset):
            worth += k * sum([thing <= piece.traits for piece in p.tableau.pieces])
    return worth


def expected_score(v: PositionValues) -> float:
    """The expected final score, up to a constant that is the same for all players."""
    left = min(v.left, len(WEIGHTS["points"]) - 1)
    return sum([WEIGHTS[name][left] * worth for name, worth in assets(v).items()])


def lead(values: Callable[[State, int], PositionValues], s: State, seat: int) -> float:
    """How far a seat is ahead of its rivals' average, in points. Goals count as points too.

    A win or a loss that a card has decided counts as a lead that no score could make up for.
    """
    if s.result is None:
        worths = [expected_score(values(s, each)) for each in s.players]
    else:
        worths = [float(score.total) for score in s.result.players]
        for each, p in s.players.items():
            is_winner = each in s.result.winners
            if s.program.goals:
                worths[each - 1] += _towards_goals(values(s, each)) + _GOAL_MET * is_winner
            worths[each - 1] += DECISIVE / 2 * ((is_winner and is_sudden(s)) - p.lost)
    own = worths.pop(seat - 1)
    return own - sum(worths) / len(worths) if worths else own
