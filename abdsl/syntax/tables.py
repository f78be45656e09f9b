"""The LALR tables that lark makes of grammar.lark, kept in tables.json.

Making them takes longer than parsing a full box of content, and lark's own cache unpickles from a
shared folder. After editing the grammar, run `python -m abdsl.syntax.tables`; until then the
tables are made afresh on every start, and a test fails.
"""

import json
import zlib
from importlib.resources import files
from pathlib import Path
from typing import Any, Literal, NamedTuple, cast, get_args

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
    only_keywords: bool


class Tables(NamedTuple):
    """All that the parser needs."""

    checksum: int
    spellings: dict[str, list[str]]
    """The ways to write each keyword or sign, by terminal."""
    starts: dict[str, list[int]]
    """The first and the accepting state of each start rule."""
    rules: list[Rule]
    states: list[dict[str, int | list[int]]]
    """For each symbol, the state to go to, or `~i` to reduce by rule `i`, or several to try."""


def grammar_text() -> str:
    """The text of grammar.lark."""
    return files("abdsl.syntax").joinpath("grammar.lark").read_text(encoding="utf-8")


def stored_tables() -> Tables:
    """The contents of tables.json."""
    data = json.loads(files("abdsl.syntax").joinpath("tables.json").read_bytes())
    symbols = data.pop("symbols")
    states: list[dict[str, int | list[int]]] = [{} for _ in data["states"]]
    for row, stored in zip(states, data["states"], strict=True):
        for action, group in stored:
            row.update(dict.fromkeys(symbols[group], action))
    return Tables(**data | {"rules": [Rule(*rule) for rule in data["rules"]], "states": states})


def current_tables() -> Tables:
    """The tables for the grammar as it stands."""
    stored, grammar = stored_tables(), grammar_text()
    return stored if stored.checksum == zlib.crc32(grammar.encode()) else make_tables(grammar)


def make_tables(grammar: str) -> Tables:
    """Have lark analyse a grammar. Of several actions, a shift comes first, then rules in order."""
    import lark
    from lark.common import ParserConf
    from lark.parsers.lalr_analysis import LALR_Analyzer

    starts = list(get_args(Start))
    source = lark.Lark(grammar, parser="earley", lexer="basic", start=starts, keep_all_tokens=True)
    analyzer: Any = LALR_Analyzer(ParserConf(source.rules, {}, starts))
    # Every step of lark's analysis but the last, which would keep only one action of several.
    analyzer.compute_lr0_states()
    analyzer.compute_reads_relations()
    analyzer.compute_includes_lookback()
    analyzer.compute_lookaheads()
    rule_numbers = {rule: number for number, rule in enumerate(source.rules)}
    # lark keeps its states in hash order; numbering them as they are met keeps the file stable.
    order = [analyzer.lr0_start_states[start] for start in starts]
    numbers = {state: number for number, state in enumerate(order)}
    states = []
    for state in order:
        row: dict[str, list[int]] = {}
        for symbol, target in sorted(state.transitions.items(), key=lambda pair: pair[0].name):
            if numbers.setdefault(target, len(order)) == len(order):
                order.append(target)
            row[str(symbol.name)] = [numbers[target]]
        for symbol, rules in state.lookaheads.items():
            reductions = [~number for number in sorted(rule_numbers[rule] for rule in rules)]
            row.setdefault(str(symbol.name), []).extend(reductions)
        states.append({s: each if each[1:] else each[0] for s, each in sorted(row.items())})
    spellings = {terminal.name: _spellings(terminal.pattern) for terminal in source.terminals}
    return Tables(
        zlib.crc32(grammar.encode()),
        dict(sorted(spellings.items())),
        {start: [at, cast(int, states[at][start])] for at, start in enumerate(starts)},
        [_rule(rule, spellings) for rule in source.rules],
        states,
    )


def _spellings(pattern: Any) -> list[str]:
    # lark has joined the alternatives of a terminal as `(?:one|other)`.
    text: str = pattern.value
    return text[3:-1].split("|") if pattern.type == "re" else [text]


def _rule(rule: Any, keywords: dict[str, list[str]]) -> Rule:
    gaps = [at for at, absent in enumerate(rule.options.empty_indices) if absent]
    alias = str(rule.alias) if rule.alias else None
    transparent = bool(rule.options.expand1) and alias is None
    only_keywords = all(symbol.name in keywords for symbol in rule.expansion)
    return Rule(str(rule.origin.name), alias, len(rule.expansion), gaps, transparent, only_keywords)


def _as_json(tables: Tables) -> str:
    def compact(value: object) -> str:
        if isinstance(value, list) and len(value) > 100:
            return "[\n" + ",\n".join(map(compact, value)) + "\n]"
        return json.dumps(value, separators=(",", ":"))

    # Many states take one action for the same long list of symbols, so each list is stored once.
    groups: dict[tuple[str, ...], int] = {}
    states = []
    for row in tables.states:
        by_action: dict[str, list[str]] = {}
        for symbol, action in row.items():
            by_action.setdefault(json.dumps(action), []).append(symbol)
        states.append(
            [
                (json.loads(a), groups.setdefault(tuple(s), len(groups)))
                for a, s in by_action.items()
            ]
        )
    data = tables._asdict() | {"states": states, "symbols": list(groups)}
    fields = (f'"{name}":{compact(value)}' for name, value in data.items())
    return "{\n" + ",\n".join(fields) + "\n}\n"


if __name__ == "__main__":
    text = _as_json(make_tables(grammar_text()))
    Path(__file__).with_name("tables.json").write_text(text, encoding="utf-8", newline="\n")
