"""A study of balance, as text."""

import textwrap
from collections import defaultdict
from collections.abc import Sequence

from abdsl.playtest.balance import advice
from abdsl.playtest.balance.findings import Finding, RuleFinding, Study

from .running import say_table
from .shared import say

_WIDTH = 79


def say_study(found: Study) -> None:
    """The to-do list, and then the figures behind it."""
    say("To do")
    for task in found.todo:
        _say_wrapped(task.text, "  - ", "    ")
        _say_wrapped(task.why, "    ", "    ")
        if task.command:
            say(f"    Run: {task.command}")
    say("")
    if found.cards:
        _say_cards(found)
    if found.combinations:
        pairs = (
            (" + ".join(x.cards), *_effect(x.effect, x.low, x.high)) for x in found.combinations
        )
        say_table(("combination", "more than apart", "interval"), pairs)
    if found.rules:
        heading = ("rule, on against off", "score", "interval", "first player's lead")
        say_table(heading, map(_rule_row, found.rules))
        _say_details([(rule.id, rule) for rule in found.rules])
    if found.choices:
        _say_stories(found)
    _say_wrapped(found.method)


def _say_cards(found: Study) -> None:
    packs = {card.pack for card in found.cards}
    names = {card: card.key if len(packs) > 1 else card.id for card in found.cards}
    for heading, cards in found.by_kind().items():
        say(f"{heading}: {advice.unit_of(cards[0])}")
        columns = 6 if any(card.cost is not None for card in cards) else 4
        say_table(
            ("card", "verdict", "effect", "interval", "cost", "fair cost")[:columns],
            ((names[card], *_figures(card))[:columns] for card in cards),
            left=2,
        )
        _say_details([(names[card], card) for card in cards])
    _say_wrapped(", ".join(f"{count} {verdict}" for verdict, count in found.counts().items()))
    _say_wrapped(
        "Effect: how many points further ahead a player ends by taking this card instead of a "
        f"usual one, after paying for it. Up to {found.tolerance:g} either way is fair; a player "
        f"scores about {found.mean_score:.0f}. Interval: where the true effect lies. Each of its "
        f"ends is right at least 95 times in 100. The cards were tried in {found.games_forked:,} "
        f"games of {advice.count(found.players, 'player')}, seed {found.seed}."
    )
    say("")


def _figures(card: Finding) -> tuple[str, ...]:
    price = "" if card.suggested_cost is None else str(card.suggested_cost)
    if costs := advice.fair_costs(card):
        price += f" ({costs})"
    verdict, cost = card.verdict * card.is_judged, "" if card.cost is None else str(card.cost)
    return (verdict, *_effect(card.effect, card.low, card.high), cost, price)


def _effect(effect: float | None, low: float | None, high: float | None) -> tuple[str, str]:
    interval = "" if low is None or high is None else advice.span(low, high)
    return "" if effect is None else f"{effect:+.1f}", interval


def _rule_row(rule: RuleFinding) -> tuple[str, ...]:
    lead = _effect(rule.first_player, rule.first_low, rule.first_high)[1]
    return (rule.id, *_effect(rule.effect, rule.low, rule.high), lead)


def _say_details(things: Sequence[tuple[str, Finding | RuleFinding]]) -> None:
    noted = defaultdict(list)
    for name, thing in things:
        for use in thing.abilities:
            _say_wrapped(f"{name}, line {use.line}: {advice.use_of(use).lower()}", "  ", "    ")
        for note in thing.notes:
            noted[note].append(name)
    for note, names in noted.items():
        _say_wrapped(f"{', '.join(names)}: {note}", "  ", "    ")
    if noted or any(thing.abilities for _, thing in things):
        say("")


def _say_stories(found: Study) -> None:
    _say_wrapped(advice.stories_in_short(found))
    odd = [each for each in found.choices if each.verdict != "usual"]
    rows = ((f"{x.paragraph}, line {x.line}", x.verdict, x.explore, x.pays, x.usual) for x in odd)
    say_table(("paragraph", "verdict", "explore", "pays", "usual"), rows, left=2) if odd else say(
        ""
    )
    if any(each.verdict == "unclear" for each in odd):
        _say_wrapped(f"unclear: {advice.UNCLEAR_CHOICE}", "  ", "    ")
        say("")


def _say_wrapped(text: str, first: str = "", others: str = "") -> None:
    if text:
        say(textwrap.fill(text, _WIDTH, initial_indent=first, subsequent_indent=others))
