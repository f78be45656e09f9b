"""A report for the terminal."""

import textwrap
from collections.abc import Iterator

from abdsl.diagnostics.render import one_line
from abdsl.playtest.reports.figures import SOURCES, Report, Row
from abdsl.playtest.reports.outline import Outline, outlines

_WIDTH = 80
_MOST_GROUPS = 12


def as_text(report: Report) -> str:
    """Every note and undo, and the head of each long list."""
    lines = [line for outline in outlines(report) for line in _version(outline)]
    if report["duplicates"]:
        lines += ["", "Sent twice, and counted once"]
        lines += (f"  {row['file']} is in {row['same_as']}" for row in report["duplicates"])
    if report["skipped"]:
        lines += ["", "Skipped"]
        lines += (f"  {row['file']}: {row['reason']}" for row in report["skipped"])
    return "\n".join(map(one_line, lines)).strip("\n")


def _version(outline: Outline) -> Iterator[str]:
    title = f"{outline.summary['title']} (version {outline.summary['version']})"
    yield from ("", "", title, "=" * min(len(title), _WIDTH))
    yield from _wrapped(outline.caution, 0)
    yield ""
    yield from (f"{name:<11}{value}" for name, value in outline.facts.items())
    yield from _scores(outline)
    for heading, groups in (("Notes", outline.notes), ("Undone", outline.undos)):
        yield from ("", heading) if groups else ()
        for group in groups:
            yield from _remarks(group)
    yield from _cards(outline)
    yield from _choices(outline)


def _scores(outline: Outline) -> Iterator[str]:
    columns = (*SOURCES, "total")
    if outline.scores:
        yield from ("", "Mean scores" + "".join(f"{name:>11}" for name in (*columns, "wins")))
    for who, row in outline.scores.items():
        wins = f"{row['wins']} of {row['seats']}"
        yield f"  {who:<9}" + "".join(f"{row[name]:>11.1f}" for name in columns) + f"{wins:>11}"


def _subject(row: Row) -> str:
    return f"{row['title']} ({row['kind']})" if row["id"] else str(row["title"])


def _remarks(group: list[Row]) -> Iterator[str]:
    printed = group[0]["printed"]
    yield from _wrapped(_subject(group[0]) + f": {printed}" * bool(printed), 2)
    for row in group:
        said = f"“{row['text']}”" if "text" in row else f"took back `{row['taken_back']}`"
        yield from _wrapped(f"{row['player']}: {said}", 6)
        yield f"        {row['command']}"


def _cards(outline: Outline) -> Iterator[str]:
    who = outline.who
    lists = {
        f"Offered and never taken (with how many {who} could have)": (
            outline.passed_over,
            "in_reach",
        ),
        f"Offered, but never within reach (with how many {who} saw it)": (
            outline.out_of_reach,
            "offered",
        ),
        f"Taken (by how many {who})": (outline.taken, "taken"),
    }
    for heading, (rows, count) in lists.items():
        yield from ("", heading) if rows else ()
        yield from _wrapped(", ".join(f"{row['title']} ({row[who][count]})" for row in rows), 2)


def _choices(outline: Outline) -> Iterator[str]:
    who = outline.who
    yield from ("", f"Choices and actions of {who} (taken, of offered)") if outline.choices else ()
    for group in outline.choices[:_MOST_GROUPS]:
        yield f"  {_subject(group[0])}"
        for row in group:
            yield f"    {row[who]['taken']:>3} of {row[who]['offered']:<3} {row['label']}"
    if more := len(outline.choices[_MOST_GROUPS:]):
        yield f"  and {more} more; `--html FILE` has them all"


def _wrapped(words: str, indent: int) -> list[str]:
    margin, hanging = " " * indent, " " * (indent and indent + 2)
    return textwrap.wrap(words, _WIDTH, initial_indent=margin, subsequent_indent=hanging)
