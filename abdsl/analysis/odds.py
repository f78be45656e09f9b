"""The exact chances and expected rewards of each choice, and choices never worth taking."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction

from abdsl.analysis.choices import numbers_of, questions_in
from abdsl.analysis.dice import Totals, faces_of, lantern_totals
from abdsl.analysis.expected_rewards import Expectation, Progress, RewardCalculator
from abdsl.diagnostics.model import Span, UsageError
from abdsl.diagnostics.suggest import closest
from abdsl.packs.catalog import Card, Catalog, Passage
from abdsl.syntax import nodes as n
from abdsl.syntax.vocabulary import fold

# A choice made only of these gives the same in any game, so it can be ranked against another.
_PLAIN = (n.Prose, n.Nothing, n.Let, n.Gain, n.Lose, n.Settle, n.Test, n.Roll)
# More of these is never worse. Of a pack's own resource, such as a curse, that is not known.
_ALWAYS_WELCOME = frozenset({"coin", "cider", "potion", "reputation", "point", "cave"})


@dataclass(frozen=True, slots=True)
class ChoiceOdds:
    """One choice, for one party. A test that stands under no choice has an empty label."""

    paragraph: Passage
    label: str
    span: Span
    tiers: tuple[tuple[int, Fraction], ...]
    """Each explore number, from the lowest, and the chance that the dice alone reach it."""
    bonus: int
    """Lanterns that this party is sure to gain, or lose, by the choice. They count from here on."""
    success: Fraction
    rewards: Mapping[str, Fraction]
    """The expected change in each item or card, by key, after costs and penalties."""
    exact: bool
    outdone_by: str | None
    """A choice beside it that gives as much on every roll, and more on some."""
    settles: bool
    """Whether `success` means anything: outside a cave, a choice may neither succeed nor fail."""
    memories: frozenset[tuple[str, bool]]
    """The key of each flag that it can change, and whether by forgetting."""
    left_out: tuple[Span, ...]
    """The lines that it can run whose effect is not counted, since that depends on the game."""


def default_party(catalog: Catalog) -> list[Card]:
    """The starting villagers."""
    cards = (card for card in catalog.cards.values() if not card.removed)
    return [card for card in cards if card.kind == "starting villager" for _ in range(card.copies)]


def named_party(catalog: Catalog, ids: Iterable[str]) -> list[Card]:
    """The villagers that a user has named. Raises `UsageError` for one that is not known."""
    party = []
    for written in ids:
        pack, _, id = fold(written.strip()).rpartition(".")
        cards = (catalog.cards.get(key) for key in catalog.meanings(id, pack))
        villager = next((card for card in cards if card and card.is_villager), None)
        if villager is None:
            near = closest(id, (card.id for card in catalog.cards.values() if card.is_villager))
            hint = f"; did you mean `{near}`?" if near else ""
            raise UsageError(f"there is no villager `{written.strip()}`{hint}")
        party.append(villager)
    return party


def paragraph_odds(catalog: Catalog, paragraph: Passage, party: Sequence[Card]) -> list[ChoiceOdds]:
    """The odds of every choice in a paragraph, in the order written."""
    dice = lantern_totals(faces_of(catalog, party))
    calculator = RewardCalculator(catalog, party, dice)
    found = []
    for question, afterwards in questions_in(paragraph.body):
        for choice in question.choices:
            expectation = calculator.choice(choice, Progress(), afterwards)
            betters = (
                c.label for c in question.choices if _outdoes(catalog, c, choice, afterwards)
            )
            found.append(
                _odds(paragraph, choice.label, choice.span, expectation, dice, next(betters, None))
            )
    if not found and (whole := calculator.block(paragraph.body, Progress())).first_test:
        found.append(_odds(paragraph, "", paragraph.span, whole, dice, None))
    return found


def _odds(
    paragraph: Passage,
    label: str,
    span: Span,
    expectation: Expectation,
    dice: Totals,
    better: str | None,
) -> ChoiceOdds:
    test, bonus = expectation.first_test or (None, 0)
    numbers = numbers_of(test) if test else ()
    tiers = tuple(
        (number, sum((chance for total, chance in dice.items() if total >= number), Fraction()))
        for number in numbers
    )
    rewards = {item: amount for item, amount in expectation.items.items() if amount}
    return ChoiceOdds(
        paragraph,
        label,
        span,
        tiers,
        bonus,
        expectation.success,
        rewards,
        expectation.exact,
        better,
        expectation.settles,
        expectation.memories,
        tuple(sorted(expectation.left_out)),
    )


def _outdoes(catalog: Catalog, one: n.Choice, other: n.Choice, afterwards: n.Block) -> bool:
    """Whether `one` is open whenever `other` is, never gives less, and sometimes gives more."""
    if one.condition not in (None, other.condition) or one.costs not in ((), other.costs):
        return False
    lines = [list(n.lines_in(choice.body + afterwards)) for choice in (one, other)]
    tests = [[line for line in each if isinstance(line, n.Test)] for each in lines]
    if (
        not all(isinstance(line, _PLAIN) for each in lines for line in each)
        or max(map(len, tests)) > 1
    ):
        return False
    # Between two explore numbers nothing changes, so those are the only totals to try.
    totals = {0}
    for choice in (one, other):
        odds = RewardCalculator(catalog, (), {0: Fraction(1)}).choice(
            choice, Progress(), afterwards
        )
        test, bonus = odds.first_test or (None, 0)
        totals.update(max(tier.lanterns - bonus, 0) for tier in (test.tiers if test else ()))
    margins = []
    for total in totals:
        calculator = RewardCalculator(catalog, (), {total: Fraction(1)})
        ours, theirs = (
            calculator.choice(choice, Progress(), afterwards) for choice in (one, other)
        )
        gaps = {
            item: ours.items[item] - theirs.items[item] for item in {*ours.items, *theirs.items}
        }
        welcome = _ALWAYS_WELCOME.union(catalog.goods())
        if not (ours.exact and theirs.exact) or any(gaps[item] for item in gaps.keys() - welcome):
            return False
        margins += [*gaps.values(), ours.success - theirs.success]
    return min(margins) >= 0 < max(margins)
