"""From evidence to an effect, an interval, a verdict and a first guess at a cost."""

from collections.abc import Callable
from dataclasses import dataclass
from math import inf, isfinite
from typing import Literal, get_args

from abdsl.packs.catalog import BUYABLE_KINDS, SPECIAL_KINDS, Card, Catalog
from abdsl.playtest.balance.evidence import FEWEST_GAMES, Evidence, gather
from abdsl.playtest.balance.plan import Plan, make_plan
from abdsl.playtest.batches import Workers
from abdsl.playtest.matches import Match
from abdsl.playtest.statistics import LEVEL

Verdict = Literal["strong", "weak", "fair", "unclear"]

_LARGEST_LOAN_PRICED = 10
"""What coins are worth to a player who is richer than any real one says nothing about a price."""


@dataclass(frozen=True, slots=True)
class Finding:
    """What is known of one card. A figure is `None` where the evidence gives none."""

    id: str
    pack: str
    title: str
    kind: str
    cost: int | None
    effect: float | None
    low: float | None
    high: float | None
    verdict: Verdict
    suggested_cost: int | None
    coin_value: float | None
    forks: int
    mean_round: float | None
    partly_measured: bool
    notes: tuple[str, ...]

    @property
    def is_judged(self) -> bool:
        """Whether it can be bought. The verdict on a special card is always `unclear`."""
        return self.kind not in SPECIAL_KINDS


@dataclass(frozen=True, slots=True)
class Study:
    """What `balance --format json` writes."""

    games: int
    seed: int
    players: int
    tolerance: float
    method: str
    cards: tuple[Finding, ...]

    def by_kind(self) -> dict[str, list[Finding]]:
        """The cards of each kind, the strongest first."""
        cards = sorted(self.cards, key=lambda card: inf if card.effect is None else -card.effect)
        kinds = (*BUYABLE_KINDS, "villager", *SPECIAL_KINDS)
        return {kind: some for kind in kinds if (some := [c for c in cards if c.kind == kind])}

    def counts(self) -> dict[Verdict, int]:
        """How many of the cards that can be bought have each verdict."""
        given = [card.verdict for card in self.cards if card.is_judged]
        return {verdict: given.count(verdict) for verdict in get_args(Verdict)}


def study(
    workers: Workers,
    catalog: Catalog,
    match: Match,
    games: int,
    tolerance: float,
    advance: Callable[[int], None],
) -> Study:
    """Measure the named packs' cards. `advance` is told of each batch of games that ends."""
    plan = make_plan(workers, catalog, match)
    evidence = gather(workers, plan, games, advance)
    judged = sum(catalog.cards[key].kind not in SPECIAL_KINDS for key in plan.tested)
    level = 1 - (1 - LEVEL) / max(judged, 1)  # Bonferroni's correction
    cards = (_finding(catalog, plan, key, each, level, tolerance) for key, each in evidence.items())
    first = catalog.sources.packs[0].manifest.name
    yardstick = "abdsl's own base pack" if first == "base" else f"the pack {first}"
    method = (
        f"These verdicts come from games between bots, measured against the cards of {yardstick}. "
        "People, and the cards of the published game, may tell a different story."
    )
    return Study(games, match.seed, len(match.entrants), tolerance, method, tuple(cards))


def verdict_of(effect: float, low: float, high: float, tolerance: float) -> Verdict:
    """An alarm needs an effect that is both sure and too large to tolerate."""
    if low > 0 and effect > tolerance:
        return "strong"
    if high < 0 and effect < -tolerance:
        return "weak"
    return "fair" if -tolerance <= low and high <= tolerance else "unclear"


def _finding(
    catalog: Catalog, plan: Plan, key: str, evidence: Evidence, level: float, tolerance: float
) -> Finding:
    card, gain = catalog.cards[key], evidence.gain
    low, high = gain.interval(level)
    is_special = card.kind in SPECIAL_KINDS
    verdict = "unclear" if is_special else verdict_of(gain.mean, low, high, tolerance)
    cost = card.cost if card.kind in BUYABLE_KINDS else None
    coin = evidence.coin.mean if evidence.coin.interval()[0] > 0 else None
    if plan.loans.get(key, 0) > _LARGEST_LOAN_PRICED:
        coin = None
    suggested = None
    if cost is not None and coin is not None and (low > 0 or high < 0):
        suggested = max(round(cost + gain.mean / coin), 0)
    elif verdict == "fair":
        suggested = cost
    return Finding(
        id=card.id,
        pack=card.pack,
        title=card.title,
        kind=card.kind,
        cost=cost,
        effect=_shown(gain.mean if gain.count else None),
        low=_shown(low),
        high=_shown(high),
        verdict=verdict,
        suggested_cost=suggested,
        coin_value=_shown(coin),
        forks=gain.count,
        mean_round=_shown(evidence.round.mean if gain.count else None),
        partly_measured=card.reminder is not None,
        notes=tuple(_notes(catalog, plan, card, gain.groups)),
    )


def _notes(catalog: Catalog, plan: Plan, card: Card, games: int) -> list[str]:
    peers = (catalog.cards[key] for key in plan.peers if key != card.key)
    notes = []
    if card.reminder is not None:
        notes.append("This is only partly measured: a reminder is printed, but not played.")
    if card.kind in SPECIAL_KINDS:
        notes.append("A special card has no price to judge. Its effect is its worth as a gift.")
    elif all(peer.kind != card.kind for peer in peers):
        notes.append("No base card is of this kind, so the yardstick is the bot's own move.")
    if loan := plan.loans.get(card.key):
        notes.append(f"Bots can seldom afford this, so every branch had {loan:,} more coins.")
    if games < FEWEST_GAMES:
        notes.append("Tried in too few games to say anything.")
    return notes


def _shown(figure: float | None) -> float | None:
    return round(figure, 3) if figure is not None and isfinite(figure) else None
