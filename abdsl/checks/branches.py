"""Faults in one test, question or roll, whatever stands around it."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from typing import TypeVar

from abdsl.checks.survey import Survey
from abdsl.diagnostics.codes import Code
from abdsl.diagnostics.model import Diagnostic, Label
from abdsl.packs.entries import die_faults
from abdsl.syntax import nodes as n
from abdsl.syntax.vocabulary import fold, quoted

_N = TypeVar("_N", bound=n.Node)


def check_branches(survey: Survey) -> Iterator[Diagnostic]:
    """Faces missing or doubled, equal tiers, equal labels, and equal alternatives."""
    for roll in survey.everywhere(n.Roll):
        yield from die_faults(roll.cases, roll)
    for test in survey.everywhere(n.Test):
        for tier, first in repeats(test.tiers, lambda tier: tier.lanterns):
            message = f"this test has a tier for {tier.lanterns} already"
            help = "only the highest tier reached pays, so each needs a number of its own"
            yield Diagnostic(Code.EQUAL_TIERS, message, tier.span, help, first)
    for question in _questions(survey):
        for choice, first in repeats(question.choices, lambda choice: fold(choice.label)):
            message = f"this question has a choice {quoted(choice.label)} already"
            help = "players and scenarios choose by the label, so give each its own"
            yield Diagnostic(Code.EQUAL_LABELS, message, choice.span, help, first)
    for either in survey.everywhere(n.Either):
        known = (option for option in either.options if option.item.name.key)
        for option, first in repeats(known, lambda option: _meaning(option.item)):
            message = f"`{option.item.name.text}` is one of these alternatives already"
            help = "the player picks by the item; for two amounts of one, write two choices"
            yield Diagnostic(Code.DUPLICATE_PROPERTY, message, option.span, help, first)


def _meaning(item: n.Item) -> tuple[str, str]:
    return item.name.key, item.tag.id if item.tag else ""


def repeats(
    nodes: Iterable[_N], identity: Callable[[_N], Hashable]
) -> Iterator[tuple[_N, tuple[Label]]]:
    """Each node that repeats an earlier one, with a label on that one."""
    seen: dict[Hashable, _N] = {}
    for node in nodes:
        first = seen.setdefault(identity(node), node)
        if first is not node:
            yield node, (Label(first.span, "the first one is here"),)


def _questions(survey: Survey) -> Iterator[n.Question]:
    yield from survey.everywhere(n.Question)
    for paragraph in survey.catalog.paragraphs.values():
        if paragraph.changed_by:
            yield from (x for x in n.lines_in(paragraph.body) if isinstance(x, n.Question))
