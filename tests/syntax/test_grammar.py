"""The grammar, and the tables that are stored for it."""

import zlib
from typing import get_args

import lark
import pytest

from abdsl.syntax import tables
from abdsl.syntax.tables import Start, grammar_text, make_tables, stored_tables


def _toy(rules):
    others = "".join(f'{start}: "x"\n' for start in get_args(Start) if start != "effect")
    return others + rules


def test_the_grammar_has_no_conflict_and_its_stored_tables_are_current():
    assert stored_tables() == make_tables(grammar_text()), "run `python -m abdsl.syntax.tables`"


@pytest.mark.parametrize(
    ("rules", "conflict"),
    [
        ('effect: effect "+" effect | "x"', "Shift/Reduce"),
        ('effect: one | other\none: "x"\nother: "x"', "Reduce/Reduce"),
    ],
)
def test_a_conflict_is_never_settled_silently(rules, conflict):
    with pytest.raises(lark.GrammarError, match=conflict):
        make_tables(_toy(rules))


def test_stale_tables_are_not_used(monkeypatch):
    edited = _toy('effect: "shout"')
    monkeypatch.setattr(tables, "grammar_text", lambda: edited)
    current = tables.current_tables()
    assert current.checksum == zlib.crc32(edited.encode())
    assert current.spellings["SHOUT"] == ["shout"]
