"""The to-do list: what a study means for a designer, in words that claim no more than it shows."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from math import ceil, floor
from statistics import fmean

from abdsl.diagnostics.suggest import listed
from abdsl.packs.catalog import Card, Catalog
from abdsl.playtest.balance.cards import POOR_FOR_FREE
from abdsl.playtest.balance.findings import ChoiceFinding, Finding, RuleFinding, Study, Task, Use
from abdsl.playtest.balance.usage import HARDLY

Command = Callable[[Sequence[str]], str]
"""Writes the arguments of `abdsl` as a line to type."""

MEANINGS = {
    "strong": "surely better than usual, and probably by more than is fair",
    "weak": "surely worse than usual, and probably by more than is fair",
    "fair": "surely no further off than is fair",
    "unclear": "the games do not tell",
}
UNCLEAR_CHOICE = (
    "It has a condition, or deals in flags, cards or resources, whose worth bots can only guess."
)

_MORE_GAMES, _FEWEST_ADVISED = 4, 300
_MOST_STORIES = 8


def with_advice(study: Study, catalog: Catalog, again: Sequence[str], command: Command) -> Study:
    """`study` with its to-do list. `again` are the arguments that would measure these packs."""
    by_size = sorted(study.cards, key=lambda card: -abs(card.effect or 0))
    changes = [
        *_loopholes(study, command),
        *(_change(x, study, catalog) for x in by_size if x.verdict in ("strong", "weak")),
        *(_unfair(rule) for rule in study.rules if rule.is_unfair),
        *_stories(study.choices),
    ]
    doubts = [*_doubts(study), *_more_games(study, catalog, again, command)]
    if not changes:
        changes = [_nothing(study, bool(doubts))]
    return replace(study, todo=(*changes, *doubts))


def count(number: float, noun: str) -> str:
    """`1 coin`, `2 coins`."""
    return f"{number:,g} {noun}{'' if number == 1 else 's'}"


def span(low: float, high: float, sign: str = "+") -> str:
    """An interval, rounded outwards."""
    return f"{floor(low * 10 + 1e-6) / 10:{sign}.1f} to {ceil(high * 10 - 1e-6) / 10:{sign}.1f}"


def use_of(use: Use) -> str:
    """`Used in 80% of games, 2.1 times a game`."""
    if use.times is None:
        return f"Counted in {use.share:.0%} of games"
    return f"Used in {use.share:.0%} of games, {use.times:,.1f} times a game"


def fair_costs(card: Finding) -> str:
    """The interval of a card's price; empty if it has none, or no cost may be low enough."""
    if card.cost_low is None or card.cost_high is None or POOR_FOR_FREE in card.notes:
        return ""
    return span(card.cost_low, card.cost_high, "")


def unit_of(card: Finding) -> str:
    """What the effects of such cards are."""
    if card.reason == "gift":
        return "points that it is worth as a gift"
    if card.is_event:
        return "points that each player gains, against the rest of the deck"
    return f"points gained by having it rather than {_others(card)}"


def _others(card: Finding) -> str:
    return "another of its deck" if card.kind == "card" else f"a usual {card.kind}"


def stories_in_short(study: Study) -> str:
    """How many rewards are as the base book's."""
    usual = sum(each.verdict == "usual" for each in study.choices)
    return (
        f"{usual:,} of {count(len(study.choices), 'reward')} are within what the base book pays "
        "for the same explore number, as bots price them in the middle of a game."
    )


def _nothing(study: Study, has_doubts: bool) -> Task:
    if not (study.cards or study.rules or study.choices):
        return Task("none", "There is nothing to measure: no card, rule or story.")
    return Task(
        "none", "Nothing is known to need changing." if has_doubts else "Nothing needs changing."
    )


def _loopholes(study: Study, command: Command) -> Iterator[Task]:
    def replay(record: str | None) -> str:
        return command(["replay", record]) if record else ""

    for engine in study.runaways:
        who = listed(engine.titles, "and") if engine.titles else "A rule"
        verb = "run away together" if len(engine.titles) > 1 else "runs away"
        why = f"It did in {engine.ran_away} of {engine.games} games. In one, {engine.how}."
        text = f"{who} {verb}: add a limit, such as `once per round`."
        yield Task("runaway", text, why, replay(engine.record))
    for pair in study.combinations:
        if all(pair.keys != engine.keys for engine in study.runaways):
            text = f"{' and '.join(pair.titles)} are far stronger together: limit one of them."
            why = (
                f"The pair is worth {span(pair.low, pair.high, '')} points more than the two apart."
            )
            yield Task("combination", text, why, replay(pair.record))


def measured(card: Finding) -> str:
    """The interval of a card's effect, as a sentence."""
    if card.low is None or card.high is None:
        return ""
    others = _others(card)
    if card.low <= 0 <= card.high:
        return f"Against {others}, it is worth {span(card.low, card.high)} points."
    points = span(card.low, card.high, "") if card.low > 0 else span(-card.high, -card.low, "")
    who, how = (
        "Each player" if card.is_event else "Its owner",
        "worse" if card.low < 0 else "better",
    )
    return f"{who} ends {points} points {how} off than with {others}."


def _change(card: Finding, study: Study, catalog: Catalog) -> Task:
    why, is_strong = measured(card), card.verdict == "strong"
    if card.partly_measured:
        why += " That leaves out its reminder."
    if is_strong and any(card.key in x.keys for x in study.loopholes):
        why += " Mend its loophole first, since that may be the cause."
    if card.new_cost is None:
        fault = ("too kind", "too harsh") if card.is_event else ("too good", "too weak")
        text = f"{card.title} is {fault[not is_strong]}: {_remedy(card, catalog)}."
        return Task("card", text, why)
    text = f"{'Raise' if is_strong else 'Lower'} {card.title} from {card.cost} to "
    text += count(card.new_cost, "coin")
    if POOR_FOR_FREE in card.notes:
        return Task("cost", f"{text}, and make it do more.", f"{why} {POOR_FOR_FREE}")
    why += f" A fair cost is {fair_costs(card)} coins."
    if card.new_cost > _dearest(catalog):
        why += " No base card costs that much, so you may prefer to make it do less."
    return Task("cost", f"{text}.", why)


def _dearest(catalog: Catalog) -> float:
    first = catalog.sources.packs[0].id
    costs = [card.cost for card in catalog.cards.values() if card.pack == first and card.cost]
    return max(costs, default=float("inf"))


def _remedy(found: Finding, catalog: Catalog) -> str:
    """What to try on a card that has no cost to change."""
    card, points = catalog.cards[found.key], max(round(abs(found.effect or 0)), 1)
    is_strong = found.verdict == "strong"
    if card.printed_points >= (points if is_strong else 1):
        return f"try {count(points, 'point')} {'fewer' if is_strong else 'more'}"
    if card.is_villager:
        others = (x for x in catalog.cards.values() if x.kind == "villager" and not x.removed)
        ahead = _lanterns(catalog, card) - fmean(_lanterns(catalog, x) for x in others)
        if not card.abilities or (ahead > 0) == is_strong:
            return f"try one lantern {'fewer' if is_strong else 'more'}"
    return (
        f"make it give about {count(points, 'point')} {'less' if is_strong else 'more'} in a game"
    )


def _lanterns(catalog: Catalog, villager: Card) -> float:
    return fmean(catalog.lanterns_by_face(villager))


def _unfair(rule: RuleFinding) -> Task:
    assert rule.first_low is not None and rule.first_high is not None
    who = "favours" if rule.first_low > 0 else "works against"
    why = f"It changes that player's lead by {span(rule.first_low, rule.first_high)} points."
    return Task("rule", f"The rule {rule.title} {who} the first player: even that out.", why)


def choice_name(choice: ChoiceFinding) -> str:
    """`“Climb” in old_well`."""
    return f"“{choice.choice}” in {choice.paragraph}" if choice.choice else choice.paragraph


def _stories(choices: Sequence[ChoiceFinding]) -> Iterator[Task]:
    odd = [each for each in choices if each.verdict in ("generous", "stingy")]
    worst = {(x.file, x.line): x for x in sorted(odd, key=lambda x: abs(x.pays - x.usual))}
    in_order = sorted(worst.values(), key=lambda x: -abs(x.pays - x.usual))
    for each in in_order[:_MOST_STORIES]:
        difficulty = f"for explore {each.explore}" if each.explore else "with no test"
        more = "more" if each.verdict == "generous" else "less"
        yield Task(
            "story",
            f"{choice_name(each)} pays far {more} than the base book does {difficulty}.",
            f"Bots price it at {each.pays:.1f} points, where {each.usual:.1f} is usual "
            f"({each.file}:{each.line}).",
        )
    if (rest := len(in_order) - _MOST_STORIES) > 0:
        yield Task("story", f"Look at {count(rest, 'more choice')} under Stories, below.")


def _doubts(study: Study) -> Iterator[Task]:
    for card in study.cards:
        text = f"Judge {card.title} at the table: "
        if card.reason == "hardly used":
            use = min(card.abilities, key=lambda each: each.share)
            why = f"“{use.text}” came into play in {use.share:.0%} of its games. {measured(card)}"
            yield Task("look", text + "bots hardly get anything from its ability.", why)
        elif card.reason == "reminder":
            yield Task("look", text + "bots cannot play its reminder.")
        elif card.reason == "never tried":
            yield Task("look", text + "no bot game gave a chance to try it.")
    for rule in study.rules:
        for use in rule.abilities if rule.games * HARDLY > 1 else ():
            if not use.share:
                text = f"Judge the rule {rule.title} at the table: bots never used a part of it."
                yield Task("look", text, f"That is “{use.text}”")


def _more_games(
    study: Study, catalog: Catalog, again: Sequence[str], command: Command
) -> Iterator[Task]:
    if cards := [card for card in study.cards if card.reason == "too few games"]:
        names = ",".join(catalog.notation(card.key) for card in cards)
        games = max(_MORE_GAMES * study.games, _FEWEST_ADVISED)
        line = command(["balance", *again, "--only", names, "--games", str(games)])
        text = f"{count(len(cards), 'card')} need{'s' * (len(cards) == 1)} more games."
        ends = [end for card in cards for end in (card.low, card.high)]
        known = [abs(end) for end in ends if end is not None]
        why = ""
        if len(known) == len(ends):
            who = "It is" if len(cards) == 1 else "Each is"
            why = f"{who} off by {ceil(max(known) * 10) / 10:.1f} points at most."
        yield Task("games", text, why, line)
