"""The score table, with what each figure is made of."""

from collections.abc import Sequence

from abdsl.engine.game import Game
from abdsl.engine.rules.scoring import Score
from abdsl.engine.view_parts import Village
from abdsl.table import snapshots
from abdsl.table.shapes import PlayerScore, Scores
from abdsl.table.text import joined
from abdsl.table.words import Words


def scores(w: Words, game: Game, seat: int) -> Scores:
    """As `seat` knows them, with the winners if the game is over."""
    result, view = game.result, game.view(seat)
    players = []
    for s in sorted(view.scores(), key=lambda score: -score.total):
        goals = snapshots.goals(w, game.view(s.seat)) if result else []
        met = joined((goal["label"] for goal in goals), ", ")
        players.append(
            PlayerScore(
                seat=s.seat,
                name=w.player(s.seat),
                points=[s.track, s.buildings, s.reputation, s.cards, s.total],
                details=_details(w, view.village(s.seat), s),
                goals=joined([met, w.amounts(view.shared)], " · ") if met else [],
                wins=bool(result and s.seat in result.winners),
            )
        )
    so_far = w.phrase("Scores so far, in round {n}", n=view.round)
    sources = (w.phrase("Track"), w.phrase("Buildings"), w.name("reputation"), w.phrase("Cards"))
    return Scores(
        title=w.phrase("Final scores") if result else so_far,
        finished=result is not None,
        columns=[w.phrase("Player"), *sources, w.phrase("Total")],
        players=players,
        verdict=_verdict(w, result.winners) if result else "",
    )


def _details(w: Words, v: Village, score: Score) -> list[str]:
    slots = zip(v.track, w.rules.track_points, strict=False)
    buildings = sum(w.card(card.key).is_building for card in v.cards if card.key)
    position = w.rules.reputation_points[v.items["reputation"]]
    return [
        ", ".join(f"{w.amount(good, k)} ×{points}" for (good, k), points in slots),
        f"{w.kinds('building', buildings)} ×{w.rules.building_points}",
        w.phrase(
            "{n} for a reputation of {position}, {award} for the rank",
            n=position,
            position=v.items["reputation"],
            award=score.reputation - position,
        ),
        w.phrase(
            "{n} on cards, {gained} gained in play",
            n=score.cards - v.items["point"],
            gained=v.items["point"],
        ),
    ]


def _verdict(w: Words, winners: Sequence[int]) -> str:
    if not winners:
        goals = w.phrase("Nobody wins: the goals were not met.")
        return goals if w.catalog.goals else w.phrase("Nobody wins.")
    if list(winners) == [w.you]:
        return w.phrase("You win!")
    names = w.all_of(map(w.player, winners))
    return w.nphrase("{who} wins.", "{who} share the win.", len(winners), who=names)
