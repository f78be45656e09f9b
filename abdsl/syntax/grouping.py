"""Joining adjacent lines that make one thing: prose, `if` and `else`, choices, and tiers."""

import unicodedata
from collections.abc import Iterator
from itertools import groupby, pairwise

from abdsl.diagnostics.codes import Code
from abdsl.diagnostics.model import ContentError, Diagnostic, Label, fault
from abdsl.syntax import nodes as n

_FAMILY: dict[type[n.Node], type[n.Node]] = {n.Branch: n.If, n.Tier: n.Test}


def grouped(lines: list[n.Node]) -> tuple[n.Node, ...]:
    """The lines of one block as the nodes that they mean. Raises `ContentError`."""
    block: list[n.Node] = []
    for _, family in groupby(lines, lambda line: _FAMILY.get(type(line), type(line))):
        run = list(family)
        match run[0]:
            case n.Prose():
                block.append(_prose([line for line in run if isinstance(line, n.Prose)]))
            case n.Choice():
                choices = tuple(line for line in run if isinstance(line, n.Choice))
                block.append(n.Question(run[0].span, choices))
            case n.If() | n.Branch():
                block.extend(_ifs(run))
            case n.Tier() | n.Test():
                block.append(_test(run))
            case _:
                block.extend(run)
    return tuple(block)


def _prose(lines: list[n.Prose]) -> n.Prose:
    paragraphs = (
        _run_together([line.text for line in run])
        for has_words, run in groupby(lines, lambda line: bool(line.text))
        if has_words
    )
    return n.Prose(lines[0].span, "\n\n".join(paragraphs))


def _run_together(texts: list[str]) -> str:
    """Lines joined by spaces, except inside scripts that put none between their words."""
    return texts[0] + "".join(
        after if _is_unspaced(before[-1], after[0]) else " " + after
        for before, after in pairwise(texts)
    )


def _is_unspaced(last: str, first: str) -> bool:
    """As in CSS: both are Chinese or Japanese, or one is and the other is a quote or a dash."""
    others = [each for each in (last, first) if not _is_chinese_or_japanese(each)]
    return len(others) < 2 and all(each in "“”‘’…—" for each in others)


def _is_chinese_or_japanese(character: str) -> bool:
    # Korean and emoji are wide too, but stand between spaces.
    return (
        unicodedata.east_asian_width(character) in ("W", "F", "H")
        and unicodedata.category(character) != "So"
        and "HANGUL" not in unicodedata.name(character, "")
    )


def _ifs(lines: list[n.Node]) -> Iterator[n.If]:
    branches: list[n.Branch] = []
    for line in lines:
        if isinstance(line, n.If):
            if branches:
                yield n.If(branches[0].span, tuple(branches))
            branches = list(line.branches)
        elif isinstance(line, n.Branch):
            if not branches or branches[-1].condition is None:
                help = (
                    "`else` goes straight after an `if` or `else if`, with the same indent; "
                    "after a tier, write `failure:`"
                )
                raise fault(Code.MISPLACED_LINE, "this `else` has no `if`", line.span, help)
            branches.append(line)
    yield n.If(branches[0].span, tuple(branches))


def _test(lines: list[n.Node]) -> n.Test:
    tiers = tuple(line for line in lines if isinstance(line, n.Tier))
    if not tiers:
        message = "there is no test for this outcome"
        help = "`success:` and `failure:` go right next to a tier such as `explore 3:`"
        raise fault(Code.MISPLACED_LINE, message, lines[0].span, help)
    parts = [line for line in lines if isinstance(line, n.Test)]
    success = _only("success", [part.success for part in parts if part.success])
    failure = _only("failure", [part.failure for part in parts if part.failure])
    return n.Test(lines[0].span, tiers, success, failure)


def _only(word: str, outcomes: list[n.Outcome]) -> n.Outcome | None:
    if len(outcomes) > 1:
        message = f"`{word}:` is given twice for this test"
        labels = (Label(outcomes[0].span, "the first one is here"),)
        span = outcomes[1].span
        raise ContentError([Diagnostic(Code.DUPLICATE_PROPERTY, message, span, None, labels)])
    return outcomes[0] if outcomes else None
