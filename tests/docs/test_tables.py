"""The tables and lists of the designer's manual agree with the product.

A comment above a table says what its first column holds, such as `<!-- each: effect -->`.
"""

import json
import re
from typing import get_args

import pytest
import yaml

from abdsl.syntax import nodes, vocabulary
from abdsl.syntax.parser import parse
from support import ROOT, errors_of

MANUAL = "\n".join(page.read_text(encoding="utf-8") for page in (ROOT / "docs").glob("*/*.md"))

CAST = """
resource ghost "Ghost"
special villager ferryman "Ferryman"
villager mason "Mason"
house smithy "Smithy":
  cost 1
  action brew "Brew": remember promise
  action dive "Dive" sends 2 villagers: nothing
special outpost adit "Adit"
deck tricks "Tricks"
deck orders "Orders": row 2
card feint "Feint": in tricks
card order "Order": in orders
special card relic "Relic"
special cave vault: 1-6: wreck
cave reef:
  1-6: wreck
paragraph wreck:
  succeed
"""
_ON_HOUSE = 'house sample "Sample":\n  {}'
_ON_VILLAGER = 'villager sample "Sample":\n  {}'
FRAMES = {
    "declaration": ["{}"],
    "property": [_ON_HOUSE, 'special house sample "Sample":\n  {}', _ON_VILLAGER],
    "ability": ['special house sample "Sample":\n  {}', _ON_VILLAGER],
    "deck": ['deck sample "Sample":\n  {}'],
    "item": ['resource sample "Sample":\n  {}'],
    "clause": [_ON_VILLAGER.format('action act "Act" costs 1 coin {}: nothing')],
    "effect": [
        _ON_VILLAGER.format(f"{event}:\n    {{}}")
        for event in ("when a rival trains", "before sent", "after you roll")
    ],
    "ending": ["paragraph sample:\n  {}"],
    "amount": [_ON_VILLAGER.format("points ({})")],
    "condition": [_ON_VILLAGER.format("points 1 if {}")],
    "move": ['scenario "Sample":\n  p1 {}'],
    "script": ['scenario "Sample":\n  {}'],
}
"""For each kind of line, places to write it, of which one must suit it."""


def _marked(mark):
    return re.findall(rf"<!-- {mark}: (\w+) -->\n(.*?)\n\n", MANUAL, re.DOTALL)


def _rows(table):
    return [row.split("|")[1:-1] for row in table.split("\n")[2:]]


def _code(text):
    return re.findall(r"`([^`]+)`", text)


LINES = [
    (kind, line)
    for kind, table in _marked("each")
    for row in _rows(table)
    for line in _code(row[0])
]


def _written(kind, line):
    if line.endswith(":") and kind == "declaration":
        line += "\n  cost 1" if re.search("house|outpost", line) else "\n  beds 1"
        line += "\n  in tricks" * line.startswith("card")
    elif re.match(r"(?:this \w+|until .*|from now on|(?!when ).* gains.*):$", line):
        line += " beds 1"
    elif line.endswith(":"):
        line += " nothing"
    return [CAST + frame.format(line) + "\n" for frame in FRAMES[kind]]


@pytest.mark.parametrize(("kind", "line"), LINES)
def test_a_line_in_a_table_is_sound(kind, line):
    faults = []
    for text in _written(kind, line):
        # The picture that `art` names is not there.
        faults.append([error.message for error in errors_of(text) if error.code != "E024"])
        if not faults[-1]:
            break
    assert [] in faults


def test_the_manual_shows_every_effect_ability_condition_and_line_of_a_scenario():
    texts = re.findall(r"```abd\n(.*?)```", MANUAL, re.DOTALL)
    texts += [_written(kind, line)[0] for kind, line in LINES]
    declarations = [each for text in texts for each in parse(text, "sample.abd").declarations]
    shown = {type(node) for each in declarations for node in nodes.walk(each)}
    unions = (nodes.Effect, nodes.Ability, nodes.Condition, nodes.ScriptLine)
    # Until names are resolved, `wins` is a word like any other.
    assert {kind for union in unions for kind in get_args(union)} - shown == {nodes.Wins}


@pytest.mark.parametrize("name", ["RESERVED", "COUNTED", "BUILT_IN_ACTIONS"])
def test_the_reserved_words_are_listed(name):
    words = getattr(vocabulary, name)
    singular = {word for word in words if not (word.endswith("s") and word[:-1] in words)}
    assert _code(dict(_marked("words"))[name]) == sorted(singular)


def test_every_key_of_a_manifest_is_listed():
    schema = json.loads((ROOT / "rules" / "pack.schema.json").read_text(encoding="utf-8"))
    rows = _rows(dict(_marked("keys"))["pack"])
    assert {_code(row[0])[0] for row in rows} == set(schema["properties"])


def test_the_numbers_are_those_of_the_rules_file():
    rows = {_code(row[0])[0]: row for row in _rows(dict(_marked("keys"))["rules"])}
    source = (ROOT / "rules" / "rules.yaml").read_text(encoding="utf-8")
    listed = {key: yaml.safe_load(_code(row[1])[0]) for key, row in rows.items()}
    assert listed == yaml.safe_load(source)
    ours = re.findall(r"^(\w+):.*\(ours\)", source, re.MULTILINE)
    assert [key for key, row in rows.items() if "**ours**" in row[2]] == ours
