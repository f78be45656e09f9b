"""What lines mean: precedence, other spellings, prose, and words that stay free to be ids."""

import pytest

from abdsl import ContentError
from abdsl.syntax import nodes as n
from abdsl.syntax.lines import line_parser
from abdsl.syntax.parser import parse, parse_move
from abdsl.syntax.vocabulary import RESERVED
from support import errors_of


def body(lines):
    file = parse("effect e:\n" + "".join(f"  {line}\n" for line in lines.split("\n")), "t.abd")
    assert file.diagnostics == ()
    return file.declarations[0].body


@pytest.mark.parametrize(
    ("written", "meant", "not_meant"),
    [
        ("x or y and z", "x or (y and z)", "(x or y) and z"),
        ("not x and y", "(not x) and y", "not (x and y)"),
        ("not x = y", "not (x == y)", "(not x) == y"),
        ("x + y * z > 1", "(x + (y * z)) > 1", "(x + y) * z > 1"),
        ("x - y - z", "(x - y) - z", "x - (y - z)"),
        ("x / y * z", "(x / y) * z", "x / (y * z)"),
        ("-x / y", "(-x) / y", "-(x / y)"),
    ],
)
def test_precedence(written, meant, not_meant):
    tree = body(f"if {written}: nothing")
    assert tree == body(f"if {meant}: nothing")
    assert tree != body(f"if {not_meant}: nothing")


@pytest.mark.parametrize(
    ("one", "other"),
    [
        ("may: gain 1 coin", "may:\n  gain 1 coin"),
        ("heal 1 villager", "heal 1 villagers"),
        ('choice "A" cost 1 x if y: fail', "choice “A” if y costs 1 x: fail"),
        ("goto 007", "goto 7"),
        ("goto STRASSE", "goto straße"),
    ],
)
def test_two_spellings_give_one_tree(one, other):
    assert body(one) == body(other)


def test_prose_is_literal_and_joins():
    (prose,) = body('> A "door": #1,\n> it says.\n>\n> if not')
    assert prose.text == 'A "door": #1, it says.\n\nif not'


def test_adjacent_choices_are_one_question():
    lines = body('choice "A": fail\n# a note\nchoice "B": fail\nnothing\nchoice "C": fail')
    assert [len(x.choices) for x in lines if isinstance(x, n.Question)] == [2, 1]


def test_columns_count_characters():
    (gain,) = body("gain 1 𝒳é, 2 魚")
    assert [share.item.span[1:] for share in gain.items] == [(2, 10, 2, 12), (2, 16, 2, 17)]


def test_every_keyword_but_the_reserved_ones_can_be_an_id():
    words = sorted(word for word in line_parser().keywords.keys() - RESERVED if word.isalpha())
    assert {"key", "star", "deck", "flag"} < set(words)
    cards = "".join(
        f'special house {w} "W":\n  when built if owns {w}: remember {w}\n'
        f"  points 1 if remembers {w}\n"
        for w in (*words, "orchard", "ifrit", "gainer")
    )
    assert errors_of(cards) == []


def test_a_move():
    move = parse_move("Harvest fish from pond@2 with base.scout  # why not")
    (part,) = move.parts
    assert (move.verb, part.subject.name.id, part.source.nth) == ("harvest", "fish", 2)
    assert (part.worker.name.pack, part.worker.name.id) == ("base", "scout")


@pytest.mark.parametrize(
    ("typed", "words"),
    [("", "no move was given"), ("labour scout", "`labour` is not"), ("pass: x", "cannot follow")],
)
def test_a_faulty_move(typed, words):
    with pytest.raises(ContentError, match=words):
        parse_move(typed)
