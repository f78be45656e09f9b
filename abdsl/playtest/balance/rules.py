"""Each rule of a pack, on against off, on the same shuffles and dice."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from abdsl.analysis.cache import per_catalog
from abdsl.diagnostics.model import ContentError
from abdsl.engine.state.position import NOWHERE, State
from abdsl.packs.catalog import Card, Catalog
from abdsl.playtest.balance.branches import Trunk, opening
from abdsl.playtest.balance.cards import uses
from abdsl.playtest.balance.evidence import FEWEST_GAMES
from abdsl.playtest.balance.findings import RuleFinding, shown
from abdsl.playtest.balance.usage import Uses, uses_in
from abdsl.playtest.batches import Workers
from abdsl.playtest.matches import Match
from abdsl.playtest.statistics import LEVEL, Mean
from abdsl.wording.wording import Wording

_FIRST_GAME = 1 << 29
_SHARE_OF_GAMES = 5
_IN_A_BATCH = 5


def rules_of(catalog: Catalog) -> list[str]:
    """The keys of the rules that the named packs add or change."""
    named = set(catalog.sources.named)
    return [
        key
        for key, card in catalog.cards.items()
        if card.kind == "rule" and not card.removed and named & {card.pack, *card.changed_by}
    ]


def games_for_rules(games: int) -> int:
    """How many games are played with all the rules, and again without each."""
    return max(games // _SHARE_OF_GAMES, 1)


class _Game(NamedTuple):
    score: float
    first_lead: float


class _Pair(NamedTuple):
    on: _Game
    off: _Game | None
    """`None` if the game cannot be played without the rule."""
    uses: Uses


@dataclass(slots=True)
class _Tally:
    score: Mean = field(default_factory=Mean)
    first_lead: Mean = field(default_factory=Mean)
    """With `score`, the change that the rule makes."""
    lead_with_it: Mean = field(default_factory=Mean)
    uses: list[Uses] = field(default_factory=list)

    def add(self, pair: _Pair) -> None:
        self.uses.append(pair.uses)
        if pair.off is not None:
            self.score.add(pair.on.score - pair.off.score)
            self.first_lead.add(pair.on.first_lead - pair.off.first_lead)
            self.lead_with_it.add(pair.on.first_lead)


def try_rules(
    workers: Workers,
    wording: Wording,
    match: Match,
    keys: Sequence[str],
    games: int,
    tolerance: float,
    advance: Callable[[int], None],
) -> list[RuleFinding]:
    """What each of these rules does. `advance` is told of each of that many games."""
    tallies = {key: _Tally() for key in keys}
    numbers = range(_FIRST_GAME, _FIRST_GAME + games * bool(keys))
    starts = range(0, len(numbers), _IN_A_BATCH)
    for batch in workers.map(_play, ((match, keys, numbers[x : x + _IN_A_BATCH]) for x in starts)):
        for game in batch:
            for key, pair in zip(keys, game, strict=True):
                tallies[key].add(pair)
        advance(len(batch))
    level = 1 - (1 - LEVEL) / max(len(keys), 1)  # Bonferroni's correction
    cards = wording.catalog.cards
    return [_finding(wording, cards[key], x, level, tolerance) for key, x in tallies.items()]


def _finding(
    wording: Wording, rule: Card, tally: _Tally, level: float, tolerance: float
) -> RuleFinding:
    def figures(mean: Mean) -> tuple[float | None, float | None, float | None]:
        if mean.count < FEWEST_GAMES:
            return shown(mean.mean if mean.count else None), None, None
        low, high = mean.interval(level)
        return shown(mean.mean), shown(low), shown(high)

    change, low, high = first = figures(tally.first_lead)
    lead = tally.lead_with_it.mean
    is_sure = change is not None and low is not None and high is not None and low * high > 0
    is_unfair = is_sure and abs(lead) - abs(lead - tally.first_lead.mean) > tolerance
    columns = list(zip(*tally.uses, strict=True))
    totals, some = [sum(x) for x in columns], [sum(map(bool, x)) for x in columns]
    notes = []
    if rule.reminder is not None:
        notes.append("This is only partly measured: a reminder is printed, but not played.")
    if tally.score.count < len(tally.uses):
        notes.append("Some games cannot be played to their end without it, and are left out.")
    return RuleFinding(
        rule.id,
        rule.pack,
        rule.title,
        tally.score.count,
        *figures(tally.score),
        *first,
        is_unfair,
        uses(wording, rule, totals, some, len(tally.uses)),
        tuple(notes),
    )


def _play(catalog: Catalog, job: tuple[Match, Sequence[str], range]) -> list[list[_Pair]]:
    match, keys, numbers = job
    games = []
    for number in numbers:
        end, on = _game(catalog, match, number)
        pairs = []
        for key in keys:
            try:
                off = _game(_without(catalog, key), match, number)[1]
            except ContentError:
                off = None
            pairs.append(_Pair(on, off, uses_in(end, catalog.cards[key])))
        games.append(pairs)
    return games


def _game(catalog: Catalog, match: Match, number: int) -> tuple[State, _Game]:
    s = opening(catalog, match, number)
    trunk = Trunk(s)
    trunk.branch(s, 0, NOWHERE)
    return s, _Game(trunk.lead(s, NOWHERE), trunk.lead(s, 1) if len(s.players) > 1 else 0)


@per_catalog
def _without(catalog: Catalog, key: str) -> Catalog:
    return replace(catalog, cards={**catalog.cards, key: replace(catalog.cards[key], abilities=())})
