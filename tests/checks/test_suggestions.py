"""Whatever a check tells the author to write validates."""

import ast
import re
from pathlib import Path

import pytest
from checks import faults
from marks import in_scenario, in_story, on_card, on_villager, unmarked

import abdsl.checks
from abdsl.syntax.parser import parse
from support import FILE, errors_of, report_of

BESIDE = (
    faults.ROW + faults.LAKE + faults.OWL + faults.WAX + "special cave crypt: 1-6: wreck\n"
    'special house hall "Hall"\n'
)
SENT = 'action a1 "A" sends 1 villager:\n  {}'
PLACES = [
    on_villager("{}"),
    on_card(SENT),
    on_card("when you train: {}"),
    on_villager("when injured: {}"),
    on_card("when built:\n  pick a villager as v: {}"),
    on_card("before you lose a coin:\n  {}"),
    on_card("{}"),
    faults.on_job("{}"),
    'card job "Job":\n  {}\n',
    "cave cove:\n  1-6: wreck\n  {}\n",
    'deck more "More":\n  {}\n',
    on_card('action a1 "A" {}: nothing'),
    on_card("when built: heal {}"),
    on_card("when built: gain {}"),
    on_card("points 1 if {}"),
    on_card("points 1 per {}"),
    on_card("when you sell: give 1 coin to {}"),
    on_card("when you gain a coin: gain {} coins"),
    in_story("explore 2: nothing\n{}"),
    in_scenario("{}"),
    "{}\n",
]
NAMES_OF_LINES = {
    *("any number of times", "for each player", "may pay", "may send", "on offer", "other side"),
    *("once for everyone", "per round", "special cave"),
}
"""Phrases by which a help names a sort of line, and which are not whole."""


def phrases(help):
    """The quoted parts of a help that are more than one keyword."""
    found = (each for each in re.findall("`([^`]+)`", help) if " " in each or each.endswith(":"))
    return {each for each in found if each not in NAMES_OF_LINES}


def validates_somewhere(phrase, beside):
    blocks = [f"{phrase} nothing", f"{phrase} beds 1"]
    forms = blocks if phrase.endswith(":") else [phrase, f"{phrase}: nothing"]
    sources = (place.replace("{}", form) for form in forms for place in PLACES)
    return any(not errors_of(beside + x) for x in sources if not parse(x, FILE).diagnostics)


def fixed_helps():
    """Every text in the checks that has nothing filled in."""
    for path in Path(abdsl.checks.__file__).parent.glob("*.py"):
        if path.stem not in ("printed_words", "playable"):  # these speak of pack.yaml
            nodes = list(ast.walk(ast.parse(path.read_text("utf-8"))))
            parts = {
                id(x) for each in nodes if isinstance(each, ast.JoinedStr) for x in each.values
            }
            parts |= {id(each.value) for each in nodes if isinstance(each, ast.Expr)}
            texts = (x for x in nodes if isinstance(x, ast.Constant) and id(x) not in parts)
            yield from (x.value for x in texts if isinstance(x.value, str))


@pytest.fixture(scope="module")
def reported():
    sources = [unmarked(source)[0] for source, _ in faults.ALL]
    return [(source, each) for source in sources for each in report_of(source).diagnostics]


def test_every_line_that_a_help_suggests_validates(reported):
    helps = [*fixed_helps(), *(each.help or "" for _, each in reported if not each.replacement)]
    suggested = sorted({phrase for help in helps for phrase in phrases(help)})
    assert len(suggested) > 50
    refused = [each for each in suggested if not validates_somewhere(each, BESIDE)]
    assert not refused, " | ".join(refused)


def test_every_replacement_mends_its_fault(reported):
    mendable = [(source, each) for source, each in reported if each.replacement]
    assert mendable
    for source, fault in mendable:
        lines, (_, line, column, _, end) = source.split("\n"), fault.span
        lines[line - 1] = (
            lines[line - 1][: column - 1] + fault.replacement + lines[line - 1][end - 1 :]
        )
        assert report_of("\n".join(lines)).diagnostics == ()
