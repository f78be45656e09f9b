"""Forty-eight designs that were thought up without looking at the language, each with a scenario.

One that begins with a comment says why it is a workaround, or what of it is impossible. All the
others say just what was wished for, and have no `text` or `reminder`.
"""

import re
from collections import Counter
from pathlib import Path

import pytest

from abdsl.playtest.scenarios import run_scenarios
from abdsl.syntax.formatter import format_source
from abdsl.wording.wording import Wording
from support import report_at

WISHES = sorted(Path(__file__).parent.glob("[0-9][0-9]_*"))
each_wish = pytest.mark.parametrize("wish", WISHES, ids=lambda path: path.stem)


def source_of(wish):
    return (next(wish.glob("*.abd")) if wish.is_dir() else wish).read_text(encoding="utf-8")


def verdict(wish):
    found = re.match("# (?:A (workaround)|(Impossible)):", source_of(wish))
    return (found[1] or found[2]).lower() if found else "clean"


@each_wish
def test_a_wish_is_sound_tidy_and_does_what_its_scenarios_say(wish):
    report = report_at(wish)
    # W031: nothing hands out a card that only serves a scenario.
    assert [f"{x.span}: {x.message}" for x in report.diagnostics if x.code != "W031"] == []
    outcomes = run_scenarios(report.catalog)
    assert outcomes
    assert [each.message for each in outcomes if not each.passed] == []
    assert format_source(source_of(wish), wish.name) == source_of(wish)


@each_wish
def test_a_wish_prints_without_brackets_inside_brackets(wish):
    catalog = report_at(wish).catalog
    for lang in ("en", "pt_BR"):
        wording = Wording(catalog, lang)
        for card in catalog.cards.values():
            for line in wording.card(card).lines:
                assert not re.search(r"\([^)]*\(", "".join(part.text for part in line.parts))


def test_most_wishes_are_clean_and_nearly_all_can_be_played():
    verdicts = Counter(map(verdict, WISHES))
    assert verdicts.total() == 48
    assert verdicts["clean"] >= 32
    assert verdicts["impossible"] <= 6
    clean = [source_of(wish) for wish in WISHES if verdict(wish) == "clean"]
    assert not re.search(r"^ +(?:text|reminder) ", "".join(clean), re.MULTILINE)
