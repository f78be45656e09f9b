"""What a change does to play: the same seeds in two versions, game against game."""

from collections import Counter, defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace

from abdsl.diagnostics.model import has_errors
from abdsl.engine.game import Game
from abdsl.packs.assemble import build_catalog
from abdsl.packs.catalog import Catalog, id_of
from abdsl.playtest.batches import Workers
from abdsl.playtest.matches import Match
from abdsl.playtest.simulation import SOURCES
from abdsl.playtest.statistics import LEVEL, Mean
from abdsl.playtest.summary import obtainable
from abdsl.syntax.vocabulary import SENDING_ACTIONS


@dataclass(frozen=True, slots=True)
class Metric:
    """One figure in both versions. The interval allows for how many figures are compared."""

    name: str
    old: float
    new: float
    difference: float
    low: float
    high: float
    significant: bool


def compare(
    workers: Workers,
    versions: tuple[Catalog, Catalog],
    match: Match,
    games: int,
    advance: Callable[[int], None],
) -> list[Metric]:
    """Play that many games, at least two, in the old version and in the new."""
    old, new = versions[0], _named_as(versions[1], versions[0])
    cards = sorted({*obtainable(old), *obtainable(new)})
    taken = {key: f"{(new if key in new.cards else old).notation(key)} taken" for key in cards}
    means: defaultdict[str, tuple[Mean, Mean, Mean]] = defaultdict(lambda: (Mean(), Mean(), Mean()))
    batches = (workers.map(_measure_batch, match.batches(games), each) for each in (old, new))
    for befores, afters in zip(*batches, strict=True):
        for before, after in zip(befores, afters, strict=True):
            names = {name: name for name in before if "." not in name} | taken
            for key, name in names.items():
                values = (before.get(key, 0), after.get(key, 0))
                for mean, value in zip(means[name], (*values, values[1] - values[0]), strict=True):
                    mean.add(value)
        advance(len(befores))
    level = 1 - (1 - LEVEL) / len(means)  # Bonferroni's correction
    metrics = []
    for name, (was, is_now, change) in means.items():
        low, high = change.interval(level)
        metrics.append(Metric(name, was.mean, is_now.mean, change.mean, low, high, low * high > 0))
    return metrics


def _named_as(new: Catalog, old: Catalog) -> Catalog:
    """`new` named as `old` is. Shuffles go by key, so `v1.abd` and `v2.abd` would not pair."""
    ours, theirs = new.sources, old.sources
    is_new_name = all(pack.id not in theirs.named for pack in ours.packs)
    if not is_new_name or len(ours.named) != 1 or len(theirs.named) != 1:
        return new
    pack, name = ours[ours.named[0]], theirs[theirs.named[0]].manifest.name
    renamed = replace(pack, manifest=replace(pack.manifest, name=name))
    packs = tuple(renamed if each is pack else each for each in ours.packs)
    catalog, faults = build_catalog(replace(ours, packs=packs, named=theirs.named))
    return new if has_errors(faults) else catalog


def _measure_batch(catalog: Catalog, job: tuple[Match, range]) -> list[dict[str, float]]:
    match, numbers = job
    return [_figures(match.play(catalog, number)) for number in numbers]


def _figures(game: Game) -> dict[str, float]:
    """The figures of one game by name, and how many of each card were owned by its key."""
    s, result = game.state, game.result
    assert result is not None and s.trace is not None
    players, totals = s.players.values(), sorted(score.total for score in result.players)
    marks = (mark[1] for mark in s.trace if isinstance(mark, tuple) and len(mark) == 2)
    moves = Counter(key for key in marks if key not in game.catalog.cards)
    for_all = {
        "score": sum(totals),
        **{f"points from {x}": sum(getattr(each, x) for each in result.players) for x in SOURCES},
        **{f"{action} actions": moves[action] for action in SENDING_ACTIONS},
        "card actions": sum(count for move, count in moves.items() if id_of(move) != move),
        "caves won": sum(p.caves for p in players),
        "villagers": sum(p.tableau.having.get("villagers", 0).bit_count() for p in players),
        "coins left": sum(p.have["coin"] for p in players),
        "decisions": result.decisions,
    }
    return {
        **{name: total / len(players) for name, total in for_all.items()},
        "score spread": totals[-1] - totals[0],
        "first seat wins": (1 in result.winners) / max(len(result.winners), 1),
        **Counter(piece.key for p in players for piece in p.tableau.pieces if piece.key),
    }
