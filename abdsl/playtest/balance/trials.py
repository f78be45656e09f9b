"""Trying cards in waves of games, each wave going to those that are still in doubt."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from math import inf
from statistics import median

from abdsl.packs.catalog import SPECIAL_KINDS, Catalog
from abdsl.playtest.balance import pricing
from abdsl.playtest.balance.entries import Entry, is_only_a_reminder, originals, printed_cost
from abdsl.playtest.balance.evidence import FEWEST_GAMES, Evidence
from abdsl.playtest.balance.forks import DeckPlan, Forked, Plan, fork_games
from abdsl.playtest.balance.survey import Survey, Terms
from abdsl.playtest.balance.verdicts import Judge
from abdsl.playtest.batches import Workers
from abdsl.playtest.matches import Match

_WAVES = 6
"""A wave has this part of `--games`."""
_LONGEST = 4
"""No entry gets more than this many times `--games`."""
_BUDGET = 0.44
_FEWEST_PAID_FOR = 16
_OVERHEAD = 4
"""The effort allowed is `_BUDGET` games for each of `--games`, and each card and `_OVERHEAD`."""
_FEWEST_PLAYED = 25
"""So many of `--games` are played whatever the effort."""
_PRICE_ERROR = 0.62
"""The standard error, in coins, at which a price has an interval of under 3."""
_EVENT_TOLERANCE = 2
"""Events are meant to differ, and fall on all alike, so their tolerance is this many times more."""
_OUTLIER = 5.0
"""A card that is this many points from the middle of its deck is no yardstick for the others."""
_LARGEST_LOAN_PRICED = 10
"""What coins are worth to a player who is richer than any real one says nothing about a price."""
_BRANCHES_IN_A_BATCH = 30


@dataclass(slots=True)
class Trial:
    """One entry's part in a study. `terms` is `None` for a card of a deck."""

    entry: Entry
    terms: Terms | None
    judge: Judge
    evidence: Evidence = field(default_factory=Evidence)
    games: int = 0
    """Counted once for each seat, since each seat's moments give it about one try."""
    is_over: bool = False


class Trials:
    """The trials of some cards. What they find depends on the seed alone."""

    def __init__(
        self, catalog: Catalog, survey: Survey, keys: Sequence[str], games: int, tolerance: float
    ) -> None:
        self.catalog, self.survey, self.games, self.tolerance = catalog, survey, games, tolerance
        self.coins = pricing.Coins()
        self.played = 0
        keys = [key for key in keys if not is_only_a_reminder(catalog.cards[key])]
        self.originals = originals(catalog, keys)
        self._printed = {
            Entry(self.originals[key], printed_cost(catalog.cards[key])): None for key in keys
        }
        self.all: dict[Entry, Trial] = {}
        for entry in self._printed:
            self._enter(entry)
        self._peers = {
            entry: terms
            for entry in self._entries(peers_of(catalog, keys))
            if (terms := survey.terms(catalog, entry))
        }
        decks = dict.fromkeys(catalog.cards[key].deck for key in keys if self._is_drawn(key))
        self._deck_peers = {
            deck: self._entries(x.key for x in catalog.cards_in(deck) if not is_only_a_reminder(x))
            for deck in decks
        }
        self._unchecked = set(decks)

    def _entries(self, keys: Iterable[str]) -> tuple[Entry, ...]:
        return tuple(Entry(key, printed_cost(self.catalog.cards[key])) for key in keys)

    def _is_drawn(self, key: str) -> bool:
        return self.catalog.cards[key].kind == "card"

    def tolerance_for(self, key: str) -> float:
        """The points by which that card may be off."""
        is_event = self._is_drawn(key) and self.survey.is_event(self.catalog.cards[key].deck)
        return self.tolerance * (_EVENT_TOLERANCE if is_event else 1)

    def _enter(self, entry: Entry) -> None:
        card, survey = self.catalog.cards[entry.key], self.survey
        terms = None if self._is_drawn(entry.key) else survey.terms(self.catalog, entry)
        # A card may raise an alarm in either of two players' hands, but few get the second.
        judge = Judge(self.tolerance_for(entry.key), len(self._printed))
        judge.alarms *= 2 if entry.keen else 1
        is_met = terms or survey.drawn[card.deck] or survey.revealed[card.deck]
        self.all[entry] = Trial(entry, terms, judge, is_over=not is_met)

    def run(self, workers: Workers, match: Match, advance: Callable[[float], None]) -> None:
        """Play until all is clear or the effort is spent. `advance` is told of shares of that."""
        cards = sum(1 + self._is_drawn(entry.key) for entry in self._printed)
        budget = _BUDGET * self.games * (max(cards, _FEWEST_PAID_FOR) + _OVERHEAD)
        budget *= max(self.survey.moves.mean, 1)
        seats = len(match.entrants)
        spent, size = 0.0, max(self.games // _WAVES // seats, 1)
        while spent < budget or self.played < min(self.games, _FEWEST_PLAYED):
            if not (running := [trial for trial in self.all.values() if not trial.is_over]):
                break
            plan, step = (
                self._plan(match, running),
                max(_BRANCHES_IN_A_BATCH // (len(running) + 5), 1),
            )
            numbers = range(self.played, self.played + size)
            jobs = ((plan, numbers[at : at + step]) for at in range(0, size, step))
            for batch in workers.map(fork_games, jobs):
                for game in batch:
                    self._take_in(game)
                    spent += game.effort
                advance(sum(game.effort for game in batch) / budget)
            self.played += size
            for trial in running:
                trial.games += size * seats
            self._review(running)
        for trial in self.all.values():
            trial.judge.close(trial.evidence.gain)

    def _plan(self, match: Match, running: list[Trial]) -> Plan:
        drawn: defaultdict[str, list[Entry]] = defaultdict(list)
        for trial in running:
            if trial.terms is None:
                drawn[self.catalog.cards[trial.entry.key].deck].append(trial.entry)
        decks = {
            deck: DeckPlan(tuple(entries), self._deck_peers[deck], self.survey.is_event(deck))
            for deck, entries in drawn.items()
        }
        entries = {trial.entry: trial.terms for trial in running if trial.terms}
        return Plan(match, self.survey.withheld, entries, self._peers, decks, self.coins.wanted)

    def _take_in(self, game: Forked) -> None:
        for entry in dict.fromkeys(fork.entry for fork in game.forks):
            self.all[entry].evidence.add([fork for fork in game.forks if fork.entry == entry])
        for with_loan, pool in self.coins.pools.items():
            pool.add([each.multiple for each in game.refunds if each.with_loan == with_loan])

    def _review(self, running: list[Trial]) -> None:
        for deck in sorted(self._unchecked):
            self._drop_outliers(deck)
        for trial in running:
            trial.judge.consider(trial.evidence.gain, self._first_mark(trial))
        for entry in self._printed:
            if self.all[entry].evidence.gain.groups >= FEWEST_GAMES:
                self._follow_up(entry)
        for trial in running:
            trial.is_over = trial.games >= _LONGEST * self.games or not self._is_wanted(trial)

    def _drop_outliers(self, deck: str) -> None:
        """One card that is far too good would make all the others of its deck look weak."""
        trials = [x for x in self.all.values() if self.catalog.cards[x.entry.key].deck == deck]
        gains = {x.entry: x.evidence.gain for x in trials if x.entry in self._deck_peers[deck]}
        if any(gain.groups < FEWEST_GAMES for gain in gains.values()):
            return
        self._unchecked.remove(deck)
        middle = median([gain.mean for gain in gains.values()] or [0])
        far = {x for x, gain in gains.items() if abs(gain.mean - middle) > _OUTLIER + gain.error}
        kept = tuple(peer for peer in self._deck_peers[deck] if peer not in far)
        if far and len(kept) > 1:
            self._deck_peers[deck] = kept
            for trial in trials:
                trial.evidence = Evidence()

    def _first_mark(self, trial: Trial) -> float:
        mark = max(trial.judge.tolerance, 1) / 3.5
        point = self._point(trial)
        return min(mark, _PRICE_ERROR * point.coin) if point else mark

    def _follow_up(self, entry: Entry) -> None:
        """Enter the card again, if it needs a keener player or another cost."""
        keen, card = entry._replace(keen=True), self.catalog.cards[entry.key]
        is_held = not (self._is_drawn(entry.key) and self.survey.is_event(card.deck))
        if self.all[entry].evidence.is_hardly_used and is_held and keen not in self.all:
            self._enter(keen)
        elif self.best(entry).judge.verdict != "fair" and (points := self.points(self.best(entry))):
            cost = pricing.next_cost(points, self._dearest(entry))
            again = self.best(entry).entry._replace(cost=cost)
            if cost is not None and again not in self.all:
                self._enter(again)

    def _dearest(self, entry: Entry) -> int:
        """The highest cost at which a card can be tried."""
        spares = sorted(each.spare for each in self.survey.sightings.get(entry.key, ()))
        usual = spares[len(spares) * 3 // 4] if spares else 0
        return (printed_cost(self.catalog.cards[entry.key]) or 0) + usual + _LARGEST_LOAN_PRICED

    def _is_wanted(self, trial: Trial) -> bool:
        entry, gain = trial.entry, trial.evidence.gain
        if gain.groups < FEWEST_GAMES:
            return trial.games < max(self.games, 8 * FEWEST_GAMES)
        if self.catalog.cards[entry.key].kind in SPECIAL_KINDS:
            return trial.games < self.games / 3
        if (usual := entry._replace(keen=False)) in self._printed:
            if self.best(usual) is not trial:
                return self._may_catch_up(trial, self.best(usual))
            if not trial.judge.is_closed:
                return True
        if not (point := self._point(trial)):
            return entry.cost is not None and trial.games < self.games
        is_nearest = pricing.nearest(self.points(trial)) == point
        return is_nearest and point.error > max(_PRICE_ERROR * point.coin, abs(point.effect) / 5)

    def _may_catch_up(self, trial: Trial, best: Trial) -> bool:
        ours, theirs = trial.evidence, best.evidence
        if not trial.entry.keen or ours.least_used <= theirs.least_used + 0.1:
            return False
        return ours.gain.mean + ours.gain.reach() > theirs.gain.mean and trial.games < self.games

    def best(self, entry: Entry) -> Trial:
        """A card at one cost in the better hands: the keen ones, if they use it and do better."""
        usual, keen = self.all[entry], self.all.get(entry._replace(keen=True))
        if keen is None or keen.evidence.gain.groups < FEWEST_GAMES:
            return usual
        is_keener = keen.evidence.least_used > usual.evidence.least_used + 0.1
        return keen if is_keener and keen.evidence.gain.mean > usual.evidence.gain.mean else usual

    def points(self, trial: Trial) -> list[pricing.Point]:
        """What is known of a card's effect, at each cost, in the same hands."""
        key, _, keen = trial.entry
        trials = (x for x in self.all.values() if (x.entry.key, x.entry.keen) == (key, keen))
        points = {point: x for x in trials if (point := self._point(x))}
        real = [p for p, x in points.items() if not x.terms or x.terms.loan <= _LARGEST_LOAN_PRICED]
        return real or list(points)

    def _point(self, trial: Trial) -> pricing.Point | None:
        gain, cost = trial.evidence.gain, trial.entry.cost
        coin = self.coins.worth(trial.evidence, bool(trial.terms and trial.terms.loan))
        if cost is None or coin is None or gain.error == inf:
            return None
        reach = gain.reach(trial.judge.level) / gain.error if gain.error else 2.0
        return pricing.Point(cost, gain.mean, gain.error, reach, *coin)


def peers_of(catalog: Catalog, keys: Sequence[str]) -> tuple[str, ...]:
    """The first pack's cards of the same kinds, if they are bought and are as it made them."""
    kinds = {catalog.cards[key].kind for key in keys}.difference(SPECIAL_KINDS, ["card"])
    first = catalog.sources.packs[0].id
    return tuple(
        key
        for key, card in catalog.cards.items()
        if card.pack == first and card.kind in kinds and not card.changed_by
    )
