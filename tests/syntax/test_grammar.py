"""The grammar, and the tables that are stored for it."""

import zlib
from typing import get_args

from abdsl.syntax import tables
from abdsl.syntax.tables import Start, grammar_text, make_tables, stored_tables


def _toy(rules):
    others = "".join(f'{start}: "x"\n' for start in get_args(Start) if start != "effect")
    return others + rules


def test_the_stored_tables_are_current():
    assert stored_tables() == make_tables(grammar_text()), "run `python -m abdsl.syntax.tables`"


def test_of_several_actions_a_shift_comes_first_and_then_the_rule_written_first():
    made = make_tables(_toy('effect: one "y" | other "y" "y" | "x" "y" "z"\none: "x"\nother: "x"'))
    ((shift, *reductions),) = (a for row in made.states for a in row.values() if type(a) is list)
    assert shift >= 0
    assert [made.rules[~each].symbol for each in reductions] == ["one", "other"]


def test_stale_tables_are_not_used(monkeypatch):
    edited = _toy('effect: "shout"')
    monkeypatch.setattr(tables, "grammar_text", lambda: edited)
    current = tables.current_tables()
    assert current.checksum == zlib.crc32(edited.encode())
    assert current.spellings["SHOUT"] == ["shout"]
