"""What a study has found, as plain data. A figure is `None` where the evidence gives none."""

from dataclasses import dataclass
from math import inf, isfinite
from typing import Literal, get_args

from abdsl.packs.catalog import BUYABLE_KINDS, SPECIAL_KINDS
from abdsl.playtest.balance.verdicts import Verdict

Reason = Literal["", "too few games", "hardly used", "reminder", "never tried", "gift"]
"""Why a card is `unclear`."""


@dataclass(frozen=True, slots=True)
class Use:
    """How much one ability came into play, in the games in which the card was tried."""

    text: str
    line: int
    share: float
    """Of those games, in which it did at all."""
    times: float | None
    """On average. `None` for beds, income and points, which count but are not run."""


@dataclass(frozen=True, slots=True)
class Finding:
    """What is known of one card."""

    id: str
    pack: str
    key: str
    title: str
    kind: str
    deck: str | None
    """The title of its deck."""
    is_event: bool
    cost: int | None
    tolerance: float
    verdict: Verdict = "unclear"
    reason: Reason = ""
    effect: float | None = None
    low: float | None = None
    high: float | None = None
    suggested_cost: int | None = None
    cost_low: float | None = None
    cost_high: float | None = None
    coin_value: float | None = None
    forks: int = 0
    mean_round: float | None = None
    abilities: tuple[Use, ...] = ()
    tried_again: bool = False
    partly_measured: bool = False
    notes: tuple[str, ...] = ()

    @property
    def is_judged(self) -> bool:
        """Whether it can have a verdict at all."""
        return self.kind not in SPECIAL_KINDS and (self.reason != "reminder" or bool(self.forks))

    @property
    def new_cost(self) -> int | None:
        """The cost that it should be given, if it should be changed and a cost can mend it."""
        is_off = self.verdict in ("strong", "weak") and self.suggested_cost != self.cost
        return self.suggested_cost if is_off else None


@dataclass(frozen=True, slots=True)
class Combination:
    """Two cards that are worth far more together than apart. `effect` is by how much."""

    cards: tuple[str, ...]
    keys: tuple[str, ...]
    titles: tuple[str, ...]
    effect: float
    low: float
    high: float
    games: int
    record: str | None = None


@dataclass(frozen=True, slots=True)
class Runaway:
    """Cards with which a game gets out of hand. `how` tells of one of the games that did."""

    cards: tuple[str, ...]
    keys: tuple[str, ...]
    titles: tuple[str, ...]
    how: str
    games: int
    ran_away: int
    record: str | None = None


@dataclass(frozen=True, slots=True)
class RuleFinding:
    """A rule, on against off: what it does to each score, and to the first player's lead."""

    id: str
    pack: str
    title: str
    games: int
    effect: float | None
    low: float | None
    high: float | None
    first_player: float | None
    first_low: float | None
    first_high: float | None
    is_unfair: bool
    """Whether it surely makes one seat's advantage larger, and by more than the tolerance."""
    abilities: tuple[Use, ...]
    notes: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class ChoiceFinding:
    """What a choice pays at one explore number, beside what the base book pays for that."""

    paragraph: str
    pack: str
    choice: str | None
    """`None` in a paragraph that has no choices."""
    file: str
    line: int
    explore: int
    """0 where there is no test."""
    pays: float
    usual: float
    usual_low: float
    usual_high: float
    verdict: Literal["generous", "stingy", "usual", "unclear"]


@dataclass(frozen=True, slots=True)
class Task:
    """A line of the to-do list. `why` gives the figures behind it."""

    kind: Literal[
        "cost", "card", "combination", "runaway", "rule", "story", "look", "games", "none"
    ]
    text: str
    why: str = ""
    command: str = ""


@dataclass(frozen=True, slots=True)
class Study:
    """What `balance --format json` writes."""

    games: int
    seed: int
    players: int
    tolerance: float
    method: str
    todo: tuple[Task, ...]
    cards: tuple[Finding, ...]
    combinations: tuple[Combination, ...]
    runaways: tuple[Runaway, ...]
    rules: tuple[RuleFinding, ...]
    choices: tuple[ChoiceFinding, ...]
    games_forked: int
    mean_score: float

    @property
    def loopholes(self) -> list[Combination | Runaway]:
        """The combinations and the runaways."""
        return [*self.combinations, *self.runaways]

    def by_kind(self) -> dict[str, list[Finding]]:
        """The cards of each kind or deck under a heading, the strongest first."""
        cards = sorted(self.cards, key=lambda card: inf if card.effect is None else -card.effect)
        groups: dict[str, list[Finding]] = {}
        for kind in (*BUYABLE_KINDS, "villager", "card", *SPECIAL_KINDS):
            for card in (card for card in cards if card.kind == kind):
                is_drawn = kind == "card" and card.deck
                heading = f"Deck: {card.deck}" if is_drawn else f"{kind.capitalize()}s"
                groups.setdefault(heading, []).append(card)
        return groups

    def counts(self) -> dict[Verdict, int]:
        """How many of the cards that can be judged have each verdict."""
        given = [card.verdict for card in self.cards if card.is_judged]
        return {verdict: given.count(verdict) for verdict in get_args(Verdict)}


def shown(figure: float | None) -> float | None:
    """A figure as it is reported."""
    return round(figure, 3) + 0.0 if figure is not None and isfinite(figure) else None
