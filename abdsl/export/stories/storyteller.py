"""From the lines of a paragraph to its worded steps."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from itertools import groupby

from abdsl.analysis.calls import line_types
from abdsl.analysis.choices import FirstTest, asked_by, first_tests, numbers_of
from abdsl.export.stories import steps as s
from abdsl.syntax import nodes as n
from abdsl.wording import Parts, Text, Wording
from abdsl.wording.phrases import Phrase

_FLOW = (n.Test, n.Goto, n.Settle)
_STORY = (*_FLOW, n.Prose, n.Question)
_RUNS: Mapping[str, s.Runs] = {"once": "once", "maybe": "maybe", "repeatedly": "often"}
_MOST_CALLS_OPENED = 200
"""For one paragraph. Effects that call each other twice would otherwise never be done."""


class Storyteller:
    """Turns blocks of a catalog into steps."""

    def __init__(self, wording: Wording, numbers: Mapping[str, str]) -> None:
        self._wording = wording
        self._catalog = wording.catalog
        self._label = numbers.__getitem__
        self._calls_left = 0

    def tell(self, block: n.Block) -> s.Steps:
        """The steps of a paragraph's body, or of a part of it."""
        self._calls_left = _MOST_CALLS_OPENED
        return self._steps(block)

    def _steps(self, block: n.Block) -> s.Steps:
        steps: list[s.Step] = []
        for is_story, lines in groupby(self._wording.unfolded(block), self._is_story):
            if is_story:
                steps.extend(step for line in lines for step in self._story(line))
            else:
                steps.append(self._effects(list(lines)))
        return tuple(steps)

    def _is_story(self, line: n.Effect) -> bool:
        """Whether the line is taken step by step, rather than shown as sentences."""
        if any(inner.runs in ("later", "as abilities") for inner in line.blocks):
            return False  # Its story is told at another time, by the number that it names.
        # What is done over and over is clearer as words, unless it can turn the story.
        repeats = any(inner.runs == "repeatedly" or inner.other_player for inner in line.blocks)
        return not line_types(self._catalog, (line,)).isdisjoint(_FLOW if repeats else _STORY)

    def _effects(self, lines: Sequence[n.Effect]) -> s.Effects:
        worded = self._wording.block(lines, self._label)
        simple = len(worded) == 1 and not any(line.blocks for line in lines)
        return s.Effects(worded, simple, ends=any(line.traits.leaves for line in lines))

    def _parts(self, line: n.Effect) -> Parts:
        return self._wording.block([line], self._label)[0].parts

    def _story(self, line: n.Effect) -> Iterator[s.Step]:
        _ = self._wording.gettext
        match line:
            case n.Prose():
                yield from (s.Prose(each.parts) for each in self._wording.prose(line))
            case n.Goto():
                yield s.Goto(self._label(line.paragraph.key), self._parts(line))
            case n.Settle():
                yield s.Settle(line.success, self._parts(line))
            case n.If():
                arms = enumerate(line.branches)
                yield s.Branches(tuple(self._branch(each, at == 0) for at, each in arms))
            case n.Question():
                yield s.Question(tuple(map(self._choice, line.choices)))
            case n.May():
                yield self._offer(self._wording.cost(line.costs), line.body)
            case n.MaySend():
                yield self._offer(self._wording.sending(line.sends), line.body)
            case n.Roll():
                cases = sorted(line.cases, key=lambda case: case.low)
                yield s.Roll(tuple(s.Case(c.low, c.high, self._steps(c.body)) for c in cases))
            case n.Test():
                yield self._test(line)
            case n.Do() if self._calls_left:
                self._calls_left -= 1
                letters, body = self._wording.opened(line)
                steps = self._steps(body)
                yield from [s.Group(_heading(letters), "once", steps)] if letters else steps
            case _ if isinstance(line, n.Control):
                (inner,) = line.blocks
                # There is always a rival to pick, so the table need not be asked.
                runs = "once" if isinstance(line, n.PickRival) else _RUNS[inner.runs]
                yield s.Group(
                    self._wording.opening(line, self._label), runs, self._steps(inner.lines)
                )
            case _:
                yield self._effects([line])

    def _offer(self, terms: Parts, body: n.Block) -> s.Question:
        _ = self._wording.gettext
        explore = self._asked(first_tests(self._catalog, body))
        accept = s.Choice(_("Accept"), terms, explore, self._steps(body))
        return s.Question((accept, s.Choice(_("Decline"), (), "", ())))

    def _branch(self, branch: n.Branch, first: bool) -> s.Branch:
        steps = self._steps(branch.body)
        otherwise = Text(self._wording.gettext("Otherwise"))
        if branch.condition is None:
            return s.Branch(_heading((otherwise,)), (), True, steps)
        condition = self._wording.condition(branch.condition)
        head = condition if first else (otherwise, Text(", "), *condition)
        return s.Branch(_heading(head), *self._wording.question(branch.condition), steps)

    def _choice(self, choice: n.Choice) -> s.Choice:
        label, terms = self._wording.text(choice), self._wording.terms(choice)
        explore = self._asked(asked_by(self._catalog, choice))
        return s.Choice(label, terms, explore, self._steps(choice.body))

    def _test(self, test: n.Test) -> s.Test:
        tiers = (
            s.Tier(tier.lanterns, self._explore([tier.lanterns]), self._steps(tier.body))
            for tier in sorted(test.tiers, key=lambda tier: tier.lanterns)
        )
        return s.Test(
            self._explore(numbers_of(test)),
            tuple(tiers),
            self._steps(test.success.body if test.success else ()),
            self._steps(test.failure.body if test.failure else ()),
        )

    def _asked(self, tests: Iterable[FirstTest]) -> str:
        return self._explore(*sorted({test.numbers for test in tests}))

    def _explore(self, *tests: Sequence[int]) -> str:
        """`Explore 3 / 5`, or where it depends which test comes, `Explore 3 / 5 or 6`."""
        if not tests:
            return ""
        _ = self._wording.gettext
        *others, numbers = (" / ".join(map(str, tiers)) for tiers in tests)
        if others:
            numbers = _("{first} or {last}").format(first=", ".join(others), last=numbers)
        return _("Explore {numbers}").format(numbers=numbers)


def _heading(parts: Parts) -> Parts:
    return (Phrase(parts).capitalised() + ":").parts
