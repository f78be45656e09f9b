"""A paragraph as worded steps, which the book lays out and the reader walks through.

Lines that only change a player's things are one `Effects` step. Whatever holds story, a question or
a way on keeps its shape, so that it can be taken in turn. reader.js has the same types.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import ClassVar, Literal, TypeAlias, assert_never

from abdsl.wording import Line, Parts

Runs: TypeAlias = Literal["once", "maybe", "often"]


@dataclass(frozen=True)
class Prose:
    """One paragraph of story."""

    type: ClassVar = "prose"
    parts: Parts


@dataclass(frozen=True)
class Effects:
    """Sentences to be followed."""

    type: ClassVar = "effects"
    lines: tuple[Line, ...]
    simple: bool
    """Whether it is a single sentence that governs nothing."""
    ends: bool
    """Whether nothing is read after it, as when the game is won."""


@dataclass(frozen=True)
class Goto:
    """The story goes on at the paragraph with that printed number."""

    type: ClassVar = "goto"
    number: str
    parts: Parts


@dataclass(frozen=True)
class Settle:
    """The story ends, in success or failure."""

    type: ClassVar = "settle"
    success: bool
    parts: Parts


@dataclass(frozen=True)
class Group:
    """Steps under some opening words, which run once, perhaps not at all, or over and over."""

    type: ClassVar = "group"
    head: Parts
    runs: Runs
    steps: "Steps"


@dataclass(frozen=True)
class Branch:
    """An arm of an `if`: its condition as a `head` to print, and as a `question` to ask.

    It is taken on a yes, or without `on_yes` on a no. That of `else` has no question.
    """

    head: Parts
    question: Parts
    on_yes: bool
    steps: "Steps"


@dataclass(frozen=True)
class Branches:
    """The first branch that applies is taken."""

    type: ClassVar = "branches"
    branches: tuple[Branch, ...]


@dataclass(frozen=True)
class Choice:
    """An answer, with its cost and condition, and its explore numbers in words."""

    label: str
    terms: Parts
    explore: str
    steps: "Steps"


@dataclass(frozen=True)
class Question:
    """The player takes one of the choices."""

    type: ClassVar = "question"
    choices: tuple[Choice, ...]


@dataclass(frozen=True)
class Case:
    """What the faces from `low` to `high` do."""

    low: int
    high: int
    steps: "Steps"


@dataclass(frozen=True)
class Roll:
    """One die decides."""

    type: ClassVar = "roll"
    cases: tuple[Case, ...]


@dataclass(frozen=True)
class Tier:
    """The reward for so many lanterns."""

    lanterns: int
    explore: str
    steps: "Steps"


@dataclass(frozen=True)
class Test:
    """The party rolls for lanterns. Tiers are in rising order."""

    __test__ = False  # not a pytest class

    type: ClassVar = "test"
    explore: str
    tiers: tuple[Tier, ...]
    success: "Steps"
    failure: "Steps"


Leaf: TypeAlias = Prose | Effects | Goto | Settle
Compound: TypeAlias = Group | Branches | Question | Roll | Test
Step: TypeAlias = Leaf | Compound
Steps: TypeAlias = tuple[Step, ...]


def all_steps(steps: Steps) -> Iterator[Step]:
    """The steps, and those inside them at any depth."""
    for step in steps:
        yield step
        for inner in _inside(step):
            yield from all_steps(inner)


def _inside(step: Step) -> list[Steps]:
    match step:
        case Prose() | Effects() | Goto() | Settle():
            return []
        case Group():
            return [step.steps]
        case Branches():
            return [branch.steps for branch in step.branches]
        case Question():
            return [choice.steps for choice in step.choices]
        case Roll():
            return [case.steps for case in step.cases]
        case Test():
            return [step.success, *(tier.steps for tier in step.tiers), step.failure]
        case _:
            assert_never(step)
