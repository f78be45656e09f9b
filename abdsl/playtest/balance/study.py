"""A whole study: cards, loopholes, rules and stories."""

from collections.abc import Callable, Sequence
from contextlib import AbstractContextManager, nullcontext
from dataclasses import dataclass

from abdsl.diagnostics.model import UsageError
from abdsl.diagnostics.suggest import closest
from abdsl.packs.catalog import Catalog, id_of
from abdsl.playtest.balance import loopholes, rules
from abdsl.playtest.balance.cards import finding
from abdsl.playtest.balance.dealing import Table
from abdsl.playtest.balance.entries import loners
from abdsl.playtest.balance.findings import Study
from abdsl.playtest.balance.screening import pool_of
from abdsl.playtest.balance.stories import judge_choices
from abdsl.playtest.balance.survey import survey
from abdsl.playtest.balance.trials import Trials, peers_of
from abdsl.playtest.batches import Workers
from abdsl.playtest.matches import Match
from abdsl.playtest.summary import obtainable
from abdsl.wording.wording import Wording

Progress = Callable[[str, int], AbstractContextManager[Callable[[int], None]]]
"""Opens a stage of the work, by its name and size, and gives the function that moves it on."""

_PERCENT = 100


@dataclass(frozen=True, slots=True)
class Brief:
    """What is asked for. With `only`, nothing is studied but those cards, one by one."""

    match: Match
    games: int
    tolerance: float
    only: tuple[str, ...] = ()


def cards_named(catalog: Catalog, names: Sequence[str]) -> tuple[str, ...]:
    """The keys of cards that can be measured, from their ids. Raises `UsageError`."""
    keys, found = obtainable(catalog), list[str]()
    for name in names:
        if not (meant := [key for key in keys if name.casefold() in (key, id_of(key))]):
            near = closest(name, [id_of(key) for key in keys])
            hint = f"; did you mean `{near}`?" if near else ""
            raise UsageError(f"these packs have no card `{name}` to measure{hint}")
        found += meant
    # A card of a deck is judged against the others, so they are measured along with it.
    decks = {catalog.cards[key].deck for key in found if _is_drawn(catalog, key)}
    found += (key for key in keys if _is_drawn(catalog, key) and catalog.cards[key].deck in decks)
    return tuple(dict.fromkeys(found))


def _silently(what: str, total: int) -> AbstractContextManager[Callable[[int], None]]:
    return nullcontext(lambda done: None)


def study(
    workers: Workers, catalog: Catalog, brief: Brief, progress: Progress = _silently
) -> Study:
    """Measure the named packs. The result has no to-do list and no records yet."""
    match, games, tolerance = brief.match, brief.games, brief.tolerance
    keys, wording, first = (
        brief.only or obtainable(catalog),
        Wording(catalog),
        catalog.sources.packs[0],
    )
    with progress("Trying each card", _PERCENT) as advance:
        on_offer = (key for key in (*keys, *peers_of(catalog, keys)) if not _is_drawn(catalog, key))
        seen = survey(
            workers, match, loners(catalog, obtainable(catalog)), list(dict.fromkeys(on_offer))
        )
        trials = Trials(catalog, seen, keys, games, tolerance)
        trials.run(workers, match, _in_percent(advance))
    pool = pool_of(catalog, seen, () if brief.only else keys)
    added = frozenset(key for key in pool.ours if catalog.cards[key].pack != first.id)
    table = Table(match, added, seen.score.mean)
    with progress("Hunting loopholes", loopholes.games_to_screen(pool, games)) as advance:
        pairs, engines = loopholes.hunt(workers, catalog, table, pool, games, tolerance, advance)
    found_of_rules, count = [], rules.games_for_rules(games)
    if not brief.only and (ours := rules.rules_of(catalog)):
        with progress("Trying each rule", count) as advance:
            found_of_rules = rules.try_rules(
                workers, wording, match, ours, count, tolerance, advance
            )
    name = first.manifest.name
    yardstick = "abdsl's own base pack" if name == "base" else f"the pack {name}"
    return Study(
        games=games,
        seed=match.seed,
        players=len(match.entrants),
        tolerance=tolerance,
        method=(
            f"These verdicts come from games between bots, measured against the cards of "
            f"{yardstick}. People, and the cards of the published game, may tell a different story."
        ),
        todo=(),
        cards=tuple(finding(trials, key, wording) for key in keys),
        combinations=tuple(pairs),
        runaways=tuple(engines),
        rules=tuple(found_of_rules),
        choices=() if brief.only else tuple(judge_choices(catalog, len(match.entrants))),
        games_forked=trials.played,
        mean_score=round(seen.score.mean, 1),
    )


def _is_drawn(catalog: Catalog, key: str) -> bool:
    return catalog.cards[key].kind == "card"


def _in_percent(advance: Callable[[int], None]) -> Callable[[float], None]:
    done = 0.0

    def by_share(share: float) -> None:
        nonlocal done
        before, done = done, min(done + share * _PERCENT, _PERCENT)
        advance(int(done) - int(before))

    return by_share
