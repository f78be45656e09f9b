"""Sorting a paragraph's steps into what is read to everyone, and small print that waits."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import groupby
from typing import ClassVar, TypeAlias, assert_never

from abdsl.export.stories import steps as s
from abdsl.wording import Line, Parts, Text, Wording
from abdsl.wording.text import Role


@dataclass(frozen=True)
class Run:
    """Words in a bracket. With an `indent` they start a new line."""

    role: Role
    parts: Parts
    indent: int | None


@dataclass(frozen=True)
class Row:
    """A line of small print: a `head` or a `choice` that says when it applies, then a bracket."""

    depth: int
    head: Parts = ()
    choice: s.Choice | None = None
    runs: tuple[Run, ...] = ()


@dataclass(frozen=True)
class Story:
    """Prose that is read out."""

    type: ClassVar = "story"
    depth: int
    parts: Parts


@dataclass(frozen=True)
class Note:
    """Words that say when the blocks below them apply."""

    type: ClassVar = "note"
    depth: int
    parts: Parts


@dataclass(frozen=True)
class Offer:
    """A choice that is read out, over the shaded small print of what comes of it."""

    type: ClassVar = "offer"
    depth: int
    choice: s.Choice
    rows: tuple[Row, ...]


@dataclass(frozen=True)
class Aside:
    """Small print under no choice. `explore` has the numbers of a roll that no choice leads to."""

    type: ClassVar = "aside"
    depth: int
    shaded: bool
    explore: str
    rows: tuple[Row, ...]


Block: TypeAlias = Story | Note | Offer | Aside


class BookLayout:
    """Lays paragraphs out for book.typ."""

    def __init__(self, wording: Wording) -> None:
        self._ = wording.gettext

    def blocks(self, steps: s.Steps, depth: int = 0, asked: bool = False) -> list[Block]:
        """The blocks of some steps. They are `asked` if a choice or a roll has come before them."""
        blocks: list[Block] = []
        after_choice = False
        for part in _parts(steps):
            first, is_aloud = part[0], _is_read_aloud(part[0])
            if after_choice:
                blocks.append(Note(depth, (Text(self._("After the choice:")),)))
            # What comes before any choice or roll gives nothing away, and is read at once.
            waits = _holds(part, s.Question, s.Test, s.Roll)
            if is_aloud:
                blocks.extend(self._aloud(first, depth, asked))
            else:
                explore = first.explore if isinstance(first, s.Test) else ""
                blocks.append(Aside(depth, asked or waits, explore, self._rows(part, 0)))
            after_choice = is_aloud and _holds(part, s.Question)
            asked |= waits
        return blocks

    def _aloud(self, step: s.Step, depth: int, asked: bool) -> Iterator[Block]:
        if isinstance(step, s.Prose):
            yield Story(depth, step.parts)
        elif isinstance(step, s.Question):
            for choice in step.choices:
                yield Offer(depth, replace(choice, steps=()), self._rows(choice.steps, 0))
        elif isinstance(step, s.Compound):
            rolled = isinstance(step, s.Roll)
            for row, steps in self._arms(step, depth):
                yield Note(row.depth, row.head)
                yield from self.blocks(steps, row.depth + 1, asked or rolled)

    def _rows(self, steps: s.Steps, depth: int) -> tuple[Row, ...]:
        rows: list[Row] = []
        for _, group in groupby(steps, lambda step: isinstance(step, s.Leaf)):
            run = list(group)
            if leaves := [step for step in run if isinstance(step, s.Leaf)]:
                then = _bold(self._("Then")) if rows else ()
                rows.append(Row(depth, then, runs=tuple(_runs(leaves))))
            for compound in (step for step in run if isinstance(step, s.Compound)):
                for row, inner in self._arms(compound, depth):
                    below = self._rows(inner, row.depth + 1)
                    if inner and isinstance(inner[0], s.Leaf):
                        row, below = replace(row, runs=below[0].runs), below[1:]
                    rows += (row, *below)
        return tuple(rows)

    def _arms(self, step: s.Compound, depth: int) -> Iterator[tuple[Row, s.Steps]]:
        """Each heading of a step, with the steps that stand under it."""
        _ = self._
        match step:
            case s.Test():
                outcomes = [
                    (_("Any success"), step.success),
                    *((tier.explore, tier.steps) for tier in step.tiers),
                    (_("Failure"), step.failure),
                ]
                yield from ((Row(depth, _bold(name)), steps) for name, steps in outcomes if steps)
            case s.Question():
                yield Row(depth, _bold(_("Choose one"))), ()
                for choice in step.choices:
                    yield Row(depth + 1, choice=replace(choice, steps=())), choice.steps
            case s.Roll():
                yield Row(depth, _bold(_("Roll a die:"))), ()
                for case in step.cases:
                    faces = "–".join(dict.fromkeys(map(str, (case.low, case.high))))
                    yield Row(depth + 1, _bold(faces)), case.steps
            case s.Branches():
                yield from ((Row(depth, branch.head), branch.steps) for branch in step.branches)
            case s.Group():
                yield Row(depth, step.head), step.steps
            case _:
                assert_never(step)


def _parts(steps: s.Steps) -> Iterator[s.Steps]:
    """The steps in runs that share a frame. Each roll, and all that is read out, stands alone."""
    for alone, group in groupby(steps, lambda x: _is_read_aloud(x) or _holds((x,), s.Test, s.Roll)):
        run = tuple(group)
        yield from [(step,) for step in run] if alone else [run]


def _is_read_aloud(step: s.Step) -> bool:
    """Story is, and so is whatever leads to choices or explore numbers that the table must hear."""
    if isinstance(step, s.Branches | s.Roll | s.Group):
        return _holds((step,), s.Question, s.Test)
    return isinstance(step, s.Prose | s.Question)


def _holds(steps: s.Steps, *kinds: type[s.Step]) -> bool:
    return any(isinstance(step, kinds) for step in s.all_steps(steps))


def _bold(text: str) -> Parts:
    return (Text(text, bold=True),)


def _runs(steps: Sequence[s.Leaf]) -> Iterator[Run]:
    """Steps run on in one bracket."""
    apart = False
    for at, step in enumerate(steps):
        # A condition covers its own line and no more, so nothing may run on after one.
        was_apart, apart = apart, isinstance(step, s.Effects) and not step.simple
        if isinstance(step, s.Effects):
            lines = step.lines
        else:
            lines = (Line(step.parts, role="prose" if isinstance(step, s.Prose) else "rule"),)
        for index, line in enumerate(lines):
            breaks = index or (at and (was_apart or apart))
            yield Run(line.role, line.parts, line.depth if breaks else None)
