"""No source gives a traceback, and no content that validates crashes or strands a game."""

import random
import string
from itertools import product
from typing import get_args

import pytest
from checks.inventor import Inventor, invented, seeded
from hypothesis import given, note, settings
from hypothesis import strategies as st

from abdsl import ContentError, Game
from abdsl.diagnostics import ci, render
from abdsl.packs.manifest import read_manifest
from abdsl.syntax import nodes as n
from abdsl.syntax.decode import decode
from abdsl.syntax.formatter import format_source
from abdsl.syntax.lines import line_parser
from abdsl.syntax.parser import parse
from support import FILE, report_of

seeds = st.integers(0, 2**32)
few = settings(max_examples=max(settings().max_examples // 5, 1))

SCENARIO = """\
scenario "S":
  players 3
  given p1: gain 2 coins, owl
  stack houses card0
  dice 3, 5
  p1 harvest fish from card0@2 with scout
  refuse p2 rest potion scout, bed owl
  p1 choose "One"
  expect p1 coins == 5 and wins
change scout:
  skills hammer
remove builder
"""
ODD = [
    *"\"“”'#>:,.()@-–\t\n {}[]\\%",
    "\n  ",
    "\0",
    "\u200b",
    "\u202e",
    "é",
    "魚",
    "²",
    "1.5",
    "9" * 30,
]
MANIFEST = """\
name: marsh
authors: [Ann, Bo]
requires:
  - base
rules:
  players: [1, 2]
  extra_coins: {1: [0], 2: [0, 1]}
  reputation_ties: share
style: {colours: {ink: "#102030"}}
"""


def mutated(text, rng, words):
    lines = text.split("\n")
    for _ in range(rng.randint(1, 25)):
        at = rng.randrange(len(lines))
        line, other = lines[at], rng.choice(lines)
        cut, parts = rng.randint(0, len(line)), line.split(" ")
        parts[rng.randrange(len(parts))] = rng.choice([*rng.sample(words, 2), other.split(" ")[-1]])
        lines[at] = rng.choice(
            [
                line[:cut],
                line[:cut] + line[cut + 1 :],
                line[:cut] + rng.choice(ODD) + line[cut:],
                line[: len(line) - len(line.lstrip())] + other.lstrip(),
                f"{line}\n{other}",
                *[" ".join(parts)] * 3,
            ]
        )
    return "\n".join(lines)


def assert_well_formed(diagnostics, file, text):
    lines = text.split("\n")
    for each in diagnostics:
        if each.span.file == file:
            assert 1 <= each.span.line <= len(lines)
            assert 1 <= each.span.column <= each.span.end_column
        assert not {"NAME", "INT", "STRING", "$END"} & set(f"{each.message} {each.help}".split())
        assert "\n" not in ci.as_annotation(each)
    render.as_text(diagnostics, {file: text}, colour=False).encode()


@settings(max_examples=max(settings().max_examples // 3, 1))
@given(seeds)
def test_a_mutated_source_gives_diagnostics_and_no_traceback(seed):
    rng = random.Random(seed)
    text = mutated(Inventor(rng).pack() + SCENARIO, rng, sorted(line_parser().keywords))
    text = "# mutated\n" + text.replace("\n\n", "\n")
    note(text)
    assert_well_formed(report_of(text).diagnostics, FILE, text)
    file = parse(text, FILE)
    assert bool(file.diagnostics) == any(each.broken for each in file.declarations)


@given(seeds)
def test_a_mutated_manifest_gives_diagnostics_and_no_traceback(seed):
    text = mutated(MANIFEST, random.Random(seed), ["-", "?", "~", "---", "|", "7", "rules:", "{}"])
    note(text)
    assert_well_formed(read_manifest(text, "pack.yaml", "x").diagnostics, "pack.yaml", text)


@given(st.binary(max_size=60), st.sampled_from([b"", b"\xff\xfe", b"\xef\xbb\xbf", b"effect e: "]))
def test_any_bytes_give_diagnostics_and_no_traceback(data, start):
    try:
        text = decode(start + data, FILE)
    except ContentError as error:
        assert [each.code for each in error.diagnostics] == ["E003"]
    else:
        assert_well_formed(parse(text, FILE).diagnostics, FILE, text)


@pytest.mark.parametrize("above", ["", 'house h "H":\n  ', "effect e:\n  ", 'scenario "S":\n  '])
def test_a_line_of_one_or_two_signs_gives_diagnostics_and_no_traceback(above):
    for first, second in product(string.punctuation, ["", *".!,;:"]):
        text = f"{above}{first}{second}\n"
        assert_well_formed(parse(text, FILE).diagnostics, FILE, text)


@few
@given(seeds)
def test_a_pack_that_validates_plays_to_the_end_and_keeps_its_tree_when_formatted(seed):
    text, rules, report = invented(rng := random.Random(seed))
    note(f"rules: {rules}\n{text}")
    assert parse(format_source(text, FILE), FILE).declarations == parse(text, FILE).declarations
    for game_seed in range(3):
        try:
            game = Game(report.catalog, rng.choice(report.catalog.rules.players), game_seed)
            while game.result is None:
                assert game.steps
                game.apply(rng.choice(game.steps))
        except ContentError as error:
            # Whether a loop's exit is ever taken is a matter of play, so limits stay possible.
            assert [each.code for each in error.diagnostics] == ["E006"]


def test_invented_packs_use_the_whole_language():
    in_scenarios = {*get_args(n.ScriptLine), n.Move, n.MovePart, n.Mention}
    kinds = {x for x in vars(n).values() if isinstance(x, type) and issubclass(x, n.Node)}
    missing = kinds - in_scenarios - {n.Node, n.TextProperty}
    for seed in range(40):
        (file,) = seeded(seed)[2].catalog.files["test"]
        if not (missing := missing - {type(node) for node in n.walk(*file.declarations)}):
            return
    pytest.fail(f"teach tests/checks/inventor to write {[each.__name__ for each in missing]}")
