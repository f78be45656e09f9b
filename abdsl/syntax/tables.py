"""The LALR tables that lark makes of grammar.lark, kept in tables.json.

Making them takes longer than parsing a full box of content, and lark's own cache unpickles from a
shared folder. After editing the grammar, run `python -m abdsl.syntax.tables`; until then the
tables are made afresh on every start, and a test fails.
"""

import json
import zlib
from importlib.resources import files
from pathlib import Path
from typing import Any, Literal, NamedTuple, get_args

Start = Literal[
    "declaration", "property", "effect", "roll_case", "condition", "move", "script", "face_target"
]
END = "$END"


class Rule(NamedTuple):
    """One alternative of the grammar."""

    symbol: str
    alias: str | None
    length: int
    gaps: list[int]
    """Where among its parts an optional one is absent."""
    transparent: bool
    """Whether, with a single part, it simply is that part."""


class Tables(NamedTuple):
    """All that the parser needs."""

    checksum: int
    spellings: dict[str, list[str]]
    """The ways to write each keyword or sign, by terminal."""
    starts: dict[str, list[int]]
    """The first and the accepting state of each start rule."""
    rules: list[Rule]
    states: list[dict[str, int]]
    """For each symbol, the state to go to, or `~i` to reduce by rule `i`."""


def grammar_text() -> str:
    """The text of grammar.lark."""
    return files("abdsl.syntax").joinpath("grammar.lark").read_text(encoding="utf-8")


def stored_tables() -> Tables:
    """The contents of tables.json."""
    data = json.loads(files("abdsl.syntax").joinpath("tables.json").read_bytes())
    return Tables(**data | {"rules": [Rule(*rule) for rule in data["rules"]]})


def current_tables() -> Tables:
    """The tables for the grammar as it stands."""
    stored, grammar = stored_tables(), grammar_text()
    return stored if stored.checksum == zlib.crc32(grammar.encode()) else make_tables(grammar)


def make_tables(grammar: str) -> Tables:
    """Have lark analyse a grammar. Raises `lark.GrammarError` if it has any conflict."""
    import lark
    from lark.common import ParserConf
    from lark.parsers.lalr_analysis import LALR_Analyzer, Shift

    starts = list(get_args(Start))
    source = lark.Lark(grammar, parser="earley", lexer="basic", start=starts, keep_all_tokens=True)
    analyzer = LALR_Analyzer(ParserConf(source.rules, {}, starts), strict=True)
    analyzer.compute_lalr()
    table: Any = analyzer.parse_table
    rule_numbers = {rule: number for number, rule in enumerate(source.rules)}
    # lark numbers its states in hash order; numbering them as they are met keeps the file stable.
    order = [table.start_states[start] for start in starts]
    numbers = {state: number for number, state in enumerate(order)}
    states = []
    for state in order:
        row = {}
        for symbol, (action, target) in sorted(table.states[state].items()):
            if action is Shift and numbers.setdefault(target, len(order)) == len(order):
                order.append(target)
            row[str(symbol)] = numbers[target] if action is Shift else ~rule_numbers[target]
        states.append(row)
    return Tables(
        zlib.crc32(grammar.encode()),
        {t.name: _spellings(t.pattern) for t in sorted(source.terminals, key=lambda t: t.name)},
        {s: [numbers[table.start_states[s]], numbers[table.end_states[s]]] for s in starts},
        [_rule(rule) for rule in source.rules],
        states,
    )


def _spellings(pattern: Any) -> list[str]:
    # lark has joined the alternatives of a terminal as `(?:one|other)`.
    text: str = pattern.value
    return text[3:-1].split("|") if pattern.type == "re" else [text]


def _rule(rule: Any) -> Rule:
    gaps = [at for at, absent in enumerate(rule.options.empty_indices) if absent]
    alias = str(rule.alias) if rule.alias else None
    transparent = bool(rule.options.expand1) and alias is None
    return Rule(str(rule.origin.name), alias, len(rule.expansion), gaps, transparent)


def _as_json(tables: Tables) -> str:
    def compact(value: object) -> str:
        if isinstance(value, list) and len(value) > 100:
            return "[\n" + ",\n".join(map(compact, value)) + "\n]"
        return json.dumps(value, separators=(",", ":"))

    fields = (f'"{name}":{compact(value)}' for name, value in tables._asdict().items())
    return "{\n" + ",\n".join(fields) + "\n}\n"


if __name__ == "__main__":
    text = _as_json(make_tables(grammar_text()))
    Path(__file__).with_name("tables.json").write_text(text, encoding="utf-8", newline="\n")
