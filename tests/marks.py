"""Sources in which «marks» show where the reports must point."""

import re
from textwrap import dedent

from support import report_of


def unmarked(marked):
    """The source, and the line, column and end column of each mark."""
    lines, places = dedent(marked).lstrip("\n").split("\n"), []
    for number, line in enumerate(lines, 1):
        for before, mark in enumerate(re.finditer("«(.*?)»", line)):
            column = mark.start() + 1 - 2 * before
            places.append((number, column, column + len(mark[1])))
    return re.sub("[«»]", "", "\n".join(lines)), places


def reports(marked, **options):
    """The diagnostics of a source, after asserting that they are exactly at its marks."""
    text, places = unmarked(marked)
    found = report_of(text, **options).diagnostics
    assert [(d.span.line, d.span.column, d.span.end_column) for d in found] == places, found
    return found


def check(marked, expected, **options):
    """Assert one report, at the mark, as `E012: part of the message | part of the help`."""
    (found,) = reports(marked, **options)
    code, _, words = expected.partition(": ")
    message, _, help = words.partition(" | ")
    assert found.code == code, found
    assert message in found.message
    assert help in (found.help or "")
    return found


def _below(head, lines, depth=1):
    return head + "".join(f"{'  ' * depth}{line}\n" for line in lines.split("\n"))


def on_card(lines):
    return _below('house mill "Mill":\n  cost 4\n', lines)


def on_villager(lines):
    return _below('villager cook "Cook":\n', lines)


def when_built(lines):
    return _below(on_card("when built:"), lines, 2)


def in_story(lines):
    return _below("cave grotto:\n  1-6: pool\nparagraph pool:\n", lines)


def in_scenario(lines):
    return _below('scenario "S":\n', lines)
