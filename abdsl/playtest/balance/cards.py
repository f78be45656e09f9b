"""From the trials of a card to what is said of it."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from abdsl.packs.catalog import SPECIAL_KINDS, Card
from abdsl.playtest.balance import pricing
from abdsl.playtest.balance.entries import Entry, is_only_a_reminder, printed_cost
from abdsl.playtest.balance.evidence import FEWEST_GAMES
from abdsl.playtest.balance.findings import Finding, Reason, Use, shown
from abdsl.playtest.balance.trials import Trial, Trials, peers_of
from abdsl.playtest.balance.usage import watched
from abdsl.syntax import nodes as n
from abdsl.wording.text import spoken
from abdsl.wording.wording import Wording

POOR_FOR_FREE = "Even for free, this may do less than others of the kind."


def finding(trials: Trials, key: str, wording: Wording) -> Finding:
    """All that is known of a card."""
    catalog, card = trials.catalog, trials.catalog.cards[key]
    found = Finding(
        id=card.id,
        pack=card.pack,
        key=key,
        title=card.title,
        kind=card.kind,
        deck=catalog.decks[card.deck].title if card.deck else None,
        is_event=card.kind == "card" and trials.survey.is_event(card.deck),
        cost=printed_cost(card),
        tolerance=trials.tolerance_for(key),
        partly_measured=card.reminder is not None,
    )
    if is_only_a_reminder(card):
        note = "It has only a reminder, which bots cannot play, so it gets no verdict and no price."
        return replace(found, reason="reminder", notes=(note,))
    entry = Entry(trials.originals[key], found.cost)
    trial = trials.best(entry)
    evidence, gain = trial.evidence, trial.evidence.gain
    low, high = gain.interval(trial.judge.level)
    reason = _reason(trials, card, entry)
    found = replace(
        found,
        verdict="unclear" if reason else trial.judge.verdict,
        reason=reason,
        effect=shown(gain.mean if gain.count else None),
        low=shown(low),
        high=shown(high),
        forks=gain.count,
        mean_round=shown(evidence.round.mean if gain.count else None),
        abilities=uses(wording, card, evidence.uses, evidence.used_in, gain.count),
        tried_again=entry._replace(keen=True) in trials.all,
        notes=tuple(_notes(trials, card, trial)),
    )
    is_priced = reason in ("", "too few games") and (points := trials.points(trial))
    return _with_price(found, pricing.price_from(points)) if is_priced else found


def uses(
    wording: Wording, card: Card, times: Sequence[int], used_in: Sequence[int], games: int
) -> tuple[Use, ...]:
    """The watched abilities of a card, from their uses in some games."""
    return tuple(
        Use(
            " ".join(spoken(line.parts) for line in wording.ability(ability, card)),
            ability.span.line,
            round(some / games, 3),
            None if isinstance(ability, n.Yield) else round(total / games, 3),
        )
        for (ability, _), total, some in zip(watched(card), times, used_in, strict=False)
    )


def _reason(trials: Trials, card: Card, entry: Entry) -> Reason:
    """Why there is no verdict. A card that bots cannot play in full is never called weak."""
    trial, keen = trials.best(entry), trials.all.get(entry._replace(keen=True))
    verdict, gain = trial.judge.verdict, trial.evidence.gain
    if card.kind in SPECIAL_KINDS:
        return "gift"
    if not gain.count and (not trial.games or trial.games >= 4 * FEWEST_GAMES):
        return "never tried"
    if verdict == "weak" or (verdict == "unclear" and gain.interval(trial.judge.level)[1] < 0):
        was_used = keen and keen.evidence.gain.count and not keen.evidence.is_hardly_used
        if card.reminder is not None:
            return "reminder"
        if trial.evidence.is_hardly_used and not was_used:
            return "hardly used"
    return "too few games" if verdict == "unclear" else ""


def _with_price(found: Finding, price: pricing.Price) -> Finding:
    assert found.cost is not None
    cost = max(round(price.cost), 0)
    if found.verdict == "strong":
        cost = max(cost, found.cost + 1)
    elif found.verdict == "weak":
        cost = max(min(cost, found.cost - 1), 0)
    return replace(
        found,
        suggested_cost=cost,
        cost_low=min(round(max(price.low, 0.0), 1), cost),
        cost_high=max(round(price.high, 1), cost),
        coin_value=shown(price.coin),
        notes=found.notes + (POOR_FOR_FREE,) * (price.cost < -0.5),
    )


def _notes(trials: Trials, card: Card, trial: Trial) -> Iterator[str]:
    catalog, terms = trials.catalog, trial.terms
    if card.reminder is not None:
        yield "This is only partly measured: a reminder is printed, but not played."
    if card.kind in SPECIAL_KINDS:
        yield "A special card has no price to judge. Its effect is its worth as a gift."
    elif card.kind != "card" and {*peers_of(catalog, [card.key])} <= {card.key}:
        yield "No base card is of this kind, so the yardstick is the bot's own move."
    if trial.entry.key != card.key:
        yield f"It plays just as {catalog.cards[trial.entry.key].title} does, and shares its price."
    if trial.entry.keen:
        yield "The usual bots hardly used it. These figures are from one that was set on using it."
    elif (keen := trials.all.get(trial.entry._replace(keen=True))) and keen.evidence.gain.count:
        outcome = "hardly could either" if keen.evidence.is_hardly_used else "did no better"
        yield f"The usual bots hardly used it. One that was set on using it {outcome}."
    if terms and terms.loan:
        yield f"Bots can seldom afford this, so every branch had {terms.loan:,} more coins."
    if terms and terms.eased:
        yield "Bots seldom have what it asks for: its needs were waived, and its goods were lent."
    if trial.evidence.gain.groups < FEWEST_GAMES:
        yield "Tried in too few games to say anything."
