"""Seeded random packs that cross the whole language.

The inventor knows only roughly which line may stand where, and now and then ignores even that.
`pruned` then deletes what the validator refuses, so what is left lies right up against its limits.
"""

import random
from functools import cache

from support import report_of

from .packs import RULES, Inventor

__all__ = ["Inventor", "invented", "pruned", "seeded"]


def _faulty_lines(report):
    return {x.span.line for x in report.diagnostics if x.severity == "error" or x.code == "W045"}


def pruned(text, rules):
    """`text` without the lines that have errors, or their blocks, and its report.

    A loop in which a player may be trapped goes too, though it is only a warning.
    """
    while faulty := _faulty_lines(report := report_of(text, rules=rules)):
        kept, skip_below = [], None
        for number, line in enumerate(text.split("\n"), 1):
            indent = len(line) - len(line.lstrip())
            if skip_below is None or indent <= skip_below:
                skip_below = indent if number in faulty else None
                if skip_below is None:
                    kept.append(line)
                elif line.startswith(("paragraph", "effect")):
                    kept.append(
                        f"{line.partition(':')[0]}: {'fail' if line[0] == 'p' else 'nothing'}"
                    )
        assert "\n".join(kept) != text, report.diagnostics
        text = "\n".join(kept)
    return text, report


def invented(rng):
    """The text of a random pack that validates, the rules for it, and its report."""
    rules = rng.choice(RULES)
    text, report = pruned(Inventor(rng).pack(), rules)
    return text, rules, report


@cache
def seeded(seed):
    """`invented` for a seed. Tests that ask for the same small seeds share the work."""
    return invented(random.Random(seed))
