"""Final scores, and who wins."""

from abdsl.engine.rules import village
from abdsl.engine.state.position import Context, Player, State
from abdsl.engine.state.results import Result as Result
from abdsl.engine.state.results import Score as Score


def scores(s: State) -> tuple[Score, ...]:
    """Everyone's score as things stand, by seat. Nothing changes it once the game is scored."""
    if s.standings is not None:
        return s.standings.players
    return tuple([_score(s, p) for p in s.players.values()])


def _score(s: State, p: Player) -> Score:
    track = sum(map(int.__mul__, p.track.values(), s.rules.track_points))
    buildings = _buildings(p) * s.rules.building_points
    reputation = reputation_award(s, p) + s.rules.reputation_points[p.have["reputation"]]
    cards = village.yielded(s, p, "points") + p.have["point"]
    total = track + buildings + reputation + cards
    return Score(p.seat, total, track, buildings, reputation, cards)


def _buildings(p: Player) -> int:
    return p.tableau.having.get("buildings", 0).bit_count()


def reputation_award(s: State, p: Player) -> int:
    """The points for a player's rank in reputation."""
    ranking = sorted([each.have["reputation"] for each in s.players.values()], reverse=True)
    rank, tied = ranking.index(p.have["reputation"]), ranking.count(p.have["reputation"])
    covered = sum(s.rules.reputation_awards[len(ranking)][rank : rank + tied])
    shares = tied if s.rules.reputation_ties == "share" else min(tied, 2)
    return -(-covered // shares)


def result(s: State, winner: int | None = None) -> Result:
    """The result of a game whose last abilities have run, or that has a sudden `winner`."""
    players = scores(s)
    if winner is not None:
        return Result(s.round, s.decisions, (winner,), players)
    standing = {
        score.seat: (score.total, p.have["coin"], _buildings(p))
        for score, p in zip(players, s.players.values(), strict=True)
        if not p.lost and all(goal(s, Context(p.seat)) for goal in s.program.goals)
    }
    best = max(standing.values(), default=None)
    winners = tuple(seat for seat, place in standing.items() if place == best)
    return Result(s.round, s.decisions, winners, players)
