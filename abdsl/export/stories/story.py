"""Paragraphs as worded steps, which the book lays out and the reader walks through.

A step is plain data with a `type`. Lines that only change a player's things become one `effects`
step. Whatever holds story, a question or a way on keeps its shape, so that it can be taken in turn.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import groupby
from typing import Any

from abdsl.syntax import nodes as n
from abdsl.wording import Parts, Text, Wording, as_json, parts_as_json
from abdsl.wording.phrases import Phrase

StoryPart = dict[str, Any]

_FLOW = (n.Test, n.Goto, n.Settle)
_STORY = (*_FLOW, n.Prose, n.Question)
_MOST_CALLS_OPENED = 200
"""For one paragraph. Effects that call each other twice would otherwise never be done."""


class Storyteller:
    """Turns blocks of a catalog into steps."""

    def __init__(self, wording: Wording, numbers: Mapping[str, str]) -> None:
        self._wording = wording
        self._numbers = numbers
        self._kinds: dict[str, frozenset[type]] = {}
        self._calls_left = 0

    def tell(self, block: n.Block) -> list[StoryPart]:
        """The steps of a paragraph's body, or of a part of it."""
        self._calls_left = _MOST_CALLS_OPENED
        return self._steps(block)

    def _steps(self, block: n.Block) -> list[StoryPart]:
        steps: list[StoryPart] = []
        for is_story, lines in groupby(self._wording.unfolded(block), self._is_story):
            if is_story:
                steps.extend(step for line in lines for step in self._story(line))
            else:
                steps.append(self._effects(list(lines)))
        return steps

    def _is_story(self, line: n.Effect) -> bool:
        # What each player does in turn cannot be walked through just once, so it stays as words.
        wanted = _FLOW if isinstance(line, n.ForEach) else _STORY
        return not self._kinds_in((line,)).isdisjoint(wanted)

    def _kinds_in(self, block: n.Block) -> frozenset[type]:
        kinds: set[type] = set()
        for line in n.lines_in(block):
            kinds.add(type(line))
            if isinstance(line, n.Do):
                key = line.effect.key
                if key not in self._kinds:
                    self._kinds[key] = self._kinds_in(self._wording.catalog.effects[key].body)
                kinds |= self._kinds[key]
        return frozenset(kinds)

    def _effects(self, lines: Sequence[n.Effect]) -> StoryPart:
        worded = as_json(self._wording.block(lines, self._numbers.__getitem__))
        simple = len(worded) == 1 and not any(n.blocks_of(line) for line in lines)
        return {"type": "effects", "lines": worded, "simple": simple}

    def _parts(self, line: n.Effect) -> list[dict[str, str]]:
        return parts_as_json(self._wording.block([line], self._numbers.__getitem__)[0].parts)

    def _story(self, line: n.Effect) -> Iterator[StoryPart]:
        _ = self._wording.gettext
        match line:
            case n.Prose():
                texts = filter(None, self._wording.text(line).split("\n\n"))
                yield from ({"type": "prose", "text": text} for text in texts)
            case n.Goto():
                number = self._numbers[line.paragraph.key]
                yield {"type": "goto", "number": number, "parts": self._parts(line)}
            case n.Settle():
                yield {"type": "settle", "success": line.success, "parts": self._parts(line)}
            case n.If():
                branches = [self._branch(each, at == 0) for at, each in enumerate(line.branches)]
                yield {"type": "branches", "branches": branches}
            case n.Question():
                choices = [
                    self._choice(self._wording.text(each), self._wording.terms(each), each.body)
                    for each in line.choices
                ]
                yield {"type": "question", "choices": choices}
            case n.May():
                accept = self._choice(_("Accept"), self._wording.cost(line.costs), line.body)
                yield {"type": "question", "choices": [accept, self._choice(_("Decline"), (), ())]}
            case n.Roll():
                cases = [
                    {"low": case.low, "high": case.high, "steps": self._steps(case.body)}
                    for case in sorted(line.cases, key=lambda case: case.low)
                ]
                yield {"type": "roll", "cases": cases}
            case n.Test():
                yield self._test(line)
            case n.ForEach() | n.PickRival() | n.PickGood():
                # Above a line of prose, the opening words get a line to themselves.
                head = self._parts(replace(line, body=(n.Prose(line.span, "…"),)))
                yield {"type": "group", "head": head, "steps": self._steps(line.body)}
            case n.Do() if self._calls_left:
                self._calls_left -= 1
                letters, body = self._wording.opened(line)
                if letters:
                    yield {"type": "group", "head": _heading(letters), "steps": self._steps(body)}
                else:
                    yield from self._steps(body)
            case _:
                yield self._effects([line])

    def _branch(self, branch: n.Branch, first: bool) -> StoryPart:
        head: Parts = () if first else (Text(self._wording.gettext("Otherwise")),)
        if branch.condition is not None:
            head += (*(() if first else (Text(", "),)), *self._wording.condition(branch.condition))
        otherwise = branch.condition is None
        return {"head": _heading(head), "otherwise": otherwise, "steps": self._steps(branch.body)}

    def _choice(self, label: str, terms: Parts, body: n.Block) -> StoryPart:
        steps = self._steps(body)
        explore = self._explore(sorted(set(_explore_numbers(steps))))
        return {"label": label, "terms": parts_as_json(terms), "explore": explore, "steps": steps}

    def _test(self, test: n.Test) -> StoryPart:
        tiers = sorted(test.tiers, key=lambda tier: tier.lanterns)
        return {
            "type": "test",
            "explore": self._explore([tier.lanterns for tier in tiers]),
            "tiers": [
                {
                    "lanterns": tier.lanterns,
                    "explore": self._explore([tier.lanterns]),
                    "steps": self._steps(tier.body),
                }
                for tier in tiers
            ],
            "success": self._steps(test.success.body) if test.success else [],
            "failure": self._steps(test.failure.body) if test.failure else [],
        }

    def _explore(self, lanterns: Sequence[int]) -> str:
        numbers = " / ".join(map(str, lanterns))
        return numbers and self._wording.gettext("Explore {numbers}").format(numbers=numbers)


def _heading(parts: Parts) -> list[dict[str, str]]:
    return parts_as_json((Phrase(parts).capitalised() + ":").parts)


def _explore_numbers(steps: list[StoryPart]) -> Iterator[int]:
    """The tiers of the first roll that the steps can come to with no further choice."""
    for step in steps:
        if step["type"] == "test":
            yield from (tier["lanterns"] for tier in step["tiers"])
            return
        for inner in [step] if "steps" in step else step.get("branches") or step.get("cases", []):
            yield from _explore_numbers(inner["steps"])
