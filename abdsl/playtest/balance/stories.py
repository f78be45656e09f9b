"""What each choice of a paragraph pays, beside what the base book pays for the same difficulty.

No game is played. A reward is priced as the greedy bot would price it in the middle of a game.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from statistics import linear_regression, median
from typing import Literal, NamedTuple

from abdsl.analysis.calls import nodes_through
from abdsl.analysis.choices import explore_numbers, first_tests, lines_of_choice, questions_in
from abdsl.bots.greedy import GreedyBot
from abdsl.bots.valuation.parties import Party
from abdsl.bots.valuation.typical_values import TypicalValues
from abdsl.engine.setup import new_state
from abdsl.engine.state.chance import SeededChance
from abdsl.packs.catalog import Catalog, Passage
from abdsl.playtest.balance.findings import ChoiceFinding
from abdsl.syntax import nodes as n

_FEWEST = 8
"""Rewards in the base book, with a test or without, for it to be a yardstick."""
_SPREADS = 3
_NARROWEST = 3.0
"""The usual range reaches so many standard deviations of the base book, or else so many points."""
_DEVIATION = 1.48
"""Turns a median deviation into a standard one that outliers cannot stretch."""


class _Reward(NamedTuple):
    paragraph: Passage
    choice: n.Choice | None
    explore: int
    pays: float
    is_plain: bool
    """Whether it is only what the base game has, whose worth the bot knows well."""


@dataclass(frozen=True, slots=True)
class _Yardstick:
    """What the base book pays: a straight line over the explore number, and a range around it."""

    slope: float
    start: float
    reach: float

    def usual(self, explore: int) -> float:
        return self.start + self.slope * explore


def judge_choices(catalog: Catalog, players: int) -> list[ChoiceFinding]:
    """The rewards in the named packs' paragraphs. There are none if the base has no book."""
    sources, paragraphs = catalog.sources, catalog.paragraphs.values()
    ours = [x for x in paragraphs if {x.pack, *x.changed_by} & {*sources.named} and not x.removed]
    if not ours:
        return []
    s = new_state(catalog, players, SeededChance(0))
    typical = GreedyBot().game_values(s).typical((s.last_round + 1) // 2)
    book = (x for x in paragraphs if x.pack == sources.packs[0].id and not x.changed_by)
    base = [reward for paragraph in book for reward in _rewards(typical, paragraph)]
    yardsticks = {
        has_test: _yardstick([x for x in base if bool(x.explore) == has_test])
        for has_test in (False, True)
    }
    rewards = (reward for paragraph in ours for reward in _rewards(typical, paragraph))
    return [_finding(x, stick) for x in rewards if (stick := yardsticks[bool(x.explore)])]


def _rewards(typical: TypicalValues, paragraph: Passage) -> Iterator[_Reward]:
    """One for each choice and explore number: what a party gets that rolls just that."""
    catalog = typical.content.catalog
    choices = [
        choice for question, _ in questions_in(paragraph.body) for choice in question.choices
    ]
    ways: list[tuple[n.Choice | None, n.Block]]
    ways = [(choice, lines_of_choice(catalog, choice)) for choice in choices]
    for choice, lines in ways or [(None, paragraph.body)]:
        nodes = list(nodes_through(catalog, lines, goto=True))
        numbers = explore_numbers(first_tests(catalog, lines))
        if not numbers and (choice is None or any(isinstance(x, n.Goto | n.Test) for x in nodes)):
            continue  # its worth lies in what comes next, which is judged there
        is_plain = not (choice and choice.condition) and not any(
            isinstance(x, n.Remember | n.NamedCard)
            or (isinstance(x, n.Item) and x.name.key in typical.content.resources)
            for x in nodes
        )
        for explore in numbers or (0,):
            reader = typical.assuming()
            reader.party = Party(0, ((explore, 1.0),))
            yield _Reward(paragraph, choice, explore, reader.worth(lines), is_plain)


def _yardstick(rewards: Sequence[_Reward]) -> _Yardstick | None:
    if len(rewards) < _FEWEST:
        return None
    numbers, slope = [each.explore for each in rewards], 0.0
    if len(set(numbers)) > 1:
        slope = linear_regression(numbers, [each.pays for each in rewards]).slope
    offsets = [each.pays - slope * each.explore for each in rewards]
    start = median(offsets)
    spread = _DEVIATION * median(abs(offset - start) for offset in offsets)
    return _Yardstick(slope, start, max(_SPREADS * spread, _NARROWEST))


def _finding(reward: _Reward, stick: _Yardstick) -> ChoiceFinding:
    paragraph, choice, explore, pays, is_plain = reward
    usual, span = stick.usual(explore), (choice or paragraph).span
    verdict: Literal["generous", "stingy", "usual", "unclear"] = "usual"
    if abs(pays - usual) > stick.reach:
        # A choice with no test that pays little is the way out, which every story may have.
        verdict = "generous" if pays > usual else "stingy" if explore else "usual"
        verdict = verdict if is_plain or verdict == "usual" else "unclear"
    figures = (round(x, 1) + 0.0 for x in (pays, usual, usual - stick.reach, usual + stick.reach))
    pays, usual, low, high = figures
    label = choice.label if choice else None
    where = (span.file, span.line)
    return ChoiceFinding(
        paragraph.id, paragraph.pack, label, *where, explore, pays, usual, low, high, verdict
    )
