"""The score that a village can expect, judged at the start of a round.

Each asset is priced as the greedy bot would, then weighted by how well that price foretold final
margins in self-play: tests/benchmarks/fit_standing.py.
"""

from abdsl.bots.greedy import GreedyBot
from abdsl.bots.valuation.position_values import PositionValues
from abdsl.engine.rules import market, scoring, village
from abdsl.engine.state.position import State

_GOAL_MET = 10.0
_OUT_OF_REACH = 8
"""More coins than a round will bring."""

WEIGHTS = {
    "score": (0.99, 0.95, 0.95, 0.9, 0.87, 0.73),
    "goals": (1.0, 1.0, 1.0, 1.0, 1.0, 1.0),
    "coins": (2.0, 1.13, 0.68, 1.27, 1.24, 0.59),
    "income": (1.0, 0.97, 0.92, 0.89, 0.82, 0.57),
    "ready": (1.55, 1.38, 1.27, 1.12, 1.08, 1.47),
    "housed": (0.6, 0.85, 0.32, 0.41, 0.4, 0.4),
    "villagers": (0.2, 0.44, 0.47, 0.42, 0.4, 0.14),
    "beds": (0.2, 0.06, 0.38, 0.41, 0.48, 0.43),
    "strength": (0.33, 0.16, 0.11, 0.05, 0.01, -0.02),
    "hammers": (0.09, 0.26, 0.16, 0.05, -0.05, -0.11),
    "drinks": (1.0, 1.2, 1.36, 1.12, 1.17, 1.11),
    "caves": (1.3, 0.39, 0.23, 0.3, 0.33, 0.29),
    "kinds": (0.66, 0.6, 0.65, 0.59, 0.6, 0.82),
    "held back": (0.45, 0.62, 0.58, 0.8, 0.5, 0.5),
    "stock": (0.49, 0.85, 1.1, 1.14, 0.8, 0.88),
    "renewing": (0.5, 0.11, 0.23, 0.25, 0.26, 0.5),
    "abilities": (0.6,) * 6,  # held above the fit, for the sake of packs with stronger ones
    "prospects": (0.7, 0.94, 0.85, 0.65, 0.77, 0.7),
    "resources": (1.0, 1.0, 1.0, 1.0, 1.0, 1.0),
    "coin count": (-0.67, -0.19, -0.07, -0.37, -0.38, 0.24),
    "bargain": (0.56, 1.0, 0.95, 0.68, 0.49, 0.73),
}
"""By the number of rounds to come after this one."""


def assets(v: PositionValues) -> dict[str, float]:
    """What a village has, by the names in `WEIGHTS`."""
    s, p, typical, summary, left = v.s, v.p, v.typical, v.summary, v.left
    villagers = len(summary.villagers)
    beds = v.spare_beds + villagers
    points = [line.node for _, line in p.tableau.yields if line.node.what == "points"]
    held = p.have | s.shared
    return {
        "score": scoring.scores(v.at_the_end())[p.seat - 1].total,
        "goals": sum([k * v.content.goals.get(key, 0) for key, k in held.items()]),
        "coins": p.have["coin"] * (v.coin + typical.coin) / 2,
        "coin count": p.have["coin"],
        "bargain": _bargain(v),
        "income": village.income(s, p) * typical.coins_to_come,
        "ready": p.ready.bit_count() * v.worker,
        "housed": min(beds, villagers) * typical.work_to_come,
        "villagers": villagers * typical.work_to_come,
        "beds": beds * typical.work_to_come,
        "strength": (sum(summary.strength.values()) - villagers * typical.strength) * (left + 1),
        "hammers": min(p.tableau.builders.bit_count(), 2) * (left + 1),
        "drinks": sum([p.have[drink] * v.price(drink) for drink in ("cider", "potion")]),
        "caves": sum(map(v.cave, range(min(p.empty_caves, 5)))),
        "kinds": len(p.track.keys() | p.goods.keys()) * min(left + 1, 4),
        "held back": sum([k - 1 for good, k in p.goods.items() if good not in p.track])
        * (left + 1),
        "stock": sum([crop[0] for crop in v.track.crops(2 * left + 2)]) if p.stock else 0,
        "renewing": sum([v.track.price(good) * k for (_, good), k in p.tableau.renewing]) * left,
        "abilities": sum([typical.lasting(piece) for piece in p.tableau.pieces]),
        "prospects": sum(map(typical.growth, points)),
        "resources": sum([k * v.loss(key) for key, k in p.have.items() if _is_spent(v, key)]),
    }


def _bargain(v: PositionValues) -> float:
    """The best that is on offer and nearly within reach, if there is anyone to build it."""
    p = v.p
    if not p.ready & p.tableau.builders:
        return 0.0
    coins, best = p.have["coin"], 0.0
    for piece, _, cost in market.on_offer(v.s, "build"):
        if (chance := min(1 - (cost - coins) / _OUT_OF_REACH, 1)) > 0:
            best = max(best, chance * v.bargain(piece, cost))
    return best


def _is_spent(v: PositionValues, key: str) -> bool:
    """Whether an item is a resource that counts for neither the score nor the goals."""
    return key in v.content.catalog.items and key not in v.summary.items


def expected_score(v: PositionValues) -> float:
    """The expected final score, up to a constant that is the same for all players."""
    left = min(v.left, len(WEIGHTS["score"]) - 1)
    return sum([WEIGHTS[name][left] * worth for name, worth in assets(v).items()])


def lead(bot: GreedyBot, s: State, seat: int) -> float:
    """How far a seat is ahead of its rivals' average, in points. Goals count as points too."""
    if s.result is None:
        worths = [expected_score(bot.values(s, each)) for each in s.players]
    else:
        worths = [score.total for score in s.result.players]
        for each, p in s.players.items() if s.program.goals else ():
            goals = bot.values(s, each).content.goals
            worths[each - 1] += sum(k * goals.get(key, 0) for key, k in (p.have | s.shared).items())
            worths[each - 1] += _GOAL_MET * (each in s.result.winners)
    own = worths.pop(seat - 1)
    return own - sum(worths) / len(worths) if worths else own
