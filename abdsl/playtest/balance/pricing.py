"""Putting suggested costs to the test.

A first guess divides a card's effect by what a coin is worth. That overshoots for a card that is
far too cheap, since a higher cost also makes it come later. So it is measured again at the guess.
"""

from collections.abc import Callable
from dataclasses import replace

from abdsl.packs.catalog import Catalog
from abdsl.playtest.balance.evidence import FEWEST_GAMES, Clustered, gather
from abdsl.playtest.balance.plan import make_plan
from abdsl.playtest.balance.verdicts import Finding, Study
from abdsl.playtest.batches import Workers
from abdsl.playtest.matches import Match


def trial_games(found: Study) -> int:
    """How many games `try_costs` forks: half as many as the study, if there is a cost to try."""
    return (found.games + 1) // 2 if any(map(_has_new_cost, found.cards)) else 0


def try_costs(
    workers: Workers, catalog: Catalog, match: Match, found: Study, advance: Callable[[int], None]
) -> Study:
    """`found`, with each new cost that it suggests corrected by a trial at that cost."""
    keys = {(card.pack, card.id): key for key, card in catalog.cards.items()}
    guesses = {card: keys[card.pack, card.id] for card in found.cards if _has_new_cost(card)}
    if not guesses:
        return found
    costs = tuple((key, card.suggested_cost or 0) for card, key in guesses.items())
    plan = make_plan(workers, catalog, match, costs)
    evidence = gather(workers, plan, trial_games(found), advance)
    cards = (_corrected(c, evidence[guesses[c]].gain) if c in guesses else c for c in found.cards)
    return replace(found, cards=tuple(cards))


def fair_cost(first: tuple[int, float], second: tuple[int, float], coin: float) -> int:
    """Where the effect is 0, from two costs with their effects, and the points for a coin."""
    (cost, effect), (guess, left) = first, second
    if effect * left < 0:
        return round(cost + (guess - cost) * effect / (effect - left))
    return round(guess + left / coin)


def _has_new_cost(card: Finding) -> bool:
    return card.suggested_cost not in (None, card.cost)


def _corrected(card: Finding, trial: Clustered) -> Finding:
    cost, guess, effect, coin = card.cost, card.suggested_cost, card.effect, card.coin_value
    assert cost is not None and guess is not None and effect is not None and coin is not None
    if trial.groups < FEWEST_GAMES:
        return card
    if (fair := fair_cost((cost, effect), (guess, trial.mean), coin)) >= 0:
        return replace(card, suggested_cost=fair)
    note = "Even for free, this may do less than others of the kind."
    return replace(card, suggested_cost=0, notes=(*card.notes, note))
