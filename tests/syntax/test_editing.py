"""Editing the lines of a card changes nothing else in the file."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from abdsl.syntax.editing import ABILITIES, SourceEditor
from abdsl.syntax.parser import parse

SOURCE = """\
# The mill.
house   Mill "Mill":  # first
\t> Flour
\t> above.
\tcost   4   # cheap?
\t# It used to be 2.
\twhen built:  # once
\t\tgain 1  coin
\t\tgain 1 fish  # eels
\tbeds 1
\twhen you labor: gain 1 coin

house hut "Hut": cost 1  # tiny

villager ann "Ann"  # no skills yet

scenario "S": expect p1 coins == 7
"""


def edited(id, topic, *lines):
    editor = SourceEditor(SOURCE)
    assert editor.set_lines(id, topic, lines)
    return editor.text


@pytest.mark.parametrize(
    ("edit", "old", "new"),
    [
        (("mill", "cost", "cost 9"), "cost   4 ", "cost 9 "),
        (("mill", "cost"), "cost   4   #", "#"),
        (("mill", "income", "income 2"), "\tbeds 1\n", "\tbeds 1\n\tincome 2\n"),
        (("mill", "flavour", "> Eels."), "\t> Flour\n\t> above.\n", "\t> Eels.\n"),
        (("hut", "cost", "cost 2"), "cost 1  #", "cost 2  #"),
        (("hut", "beds", "beds 2"), " cost 1  # tiny\n", "\n  cost 1  # tiny\n  beds 2\n"),
        (
            ("ann", "skills", "skills quill"),
            '"  # no skills yet',
            '":  # no skills yet\n  skills quill',
        ),
        (
            (
                "mill",
                ABILITIES,
                "when built:",
                "  gain 1 coin",
                "  gain 2 ore",
                "when you labor: gain 1 coin",
            ),
            "gain 1 fish",
            "gain 2 ore",
        ),
    ],
)
def test_only_that_line_changes(edit, old, new):
    assert edited(*edit) == SOURCE.replace(old, new)


def test_lines_that_mean_the_same_are_left_as_they_were_typed():
    editor = SourceEditor(SOURCE)
    assert not editor.set_lines("MILL", "flavour", ["> Flour above."])
    assert not editor.set_lines("mill", "beds", ["bed 1"])
    assert editor.text == SOURCE


def test_a_heading_is_changed_and_a_card_deleted():
    editor = SourceEditor(SOURCE)
    editor.set_heading("mill", "star house", 'The "Mill"')
    editor.delete("hut")
    expected = SOURCE.replace('house   Mill "Mill"', 'star house Mill "The ""Mill"""')
    assert editor.text == expected.replace('house hut "Hut": cost 1  # tiny\n\n', "")


BLOCKS = [
    ["when built:", "  gain 1 coin", "  gain 1 fish"],
    ["when built:", "  gain 1 fish", "  if any ore:", "    gain 1 coin", "  gain 3 ore"],
    ["when you labor: gain 1 coin"],
    ["at setup:", "  gain 1 coin"],
]


@given(st.sampled_from(["mill", "hut", "ann"]), st.lists(st.lists(st.sampled_from(BLOCKS))))
def test_any_edits_give_the_lines_asked_for_and_lose_no_comment(id, edits):
    editor = SourceEditor(SOURCE)
    expected = editor.lines(id)
    for blocks in edits:
        expected[ABILITIES] = [line for block in blocks for line in block]
        editor.set_lines(id, ABILITIES, expected[ABILITIES])
    before, after = parse(SOURCE, ""), parse(editor.text, "")
    assert not after.diagnostics
    assert SourceEditor(editor.text).lines(id) == {k: v for k, v in expected.items() if v}
    assert [each.text for each in after.comments] == [each.text for each in before.comments]


@pytest.mark.parametrize(
    ("old", "coins", "new"),
    [
        ("4", 9, "9"),
        ("4 coins", 0, "0"),
        ("1 ore, 4 coins", 1, "1 coin, 1 ore"),
        ("2 fish, 1 coin", 0, "2 fish"),
    ],
)
def test_new_coins_leave_the_goods_in_a_price(old, coins, new):
    editor = SourceEditor(f'house hut "Hut": cost {old}')
    assert editor.set_coins("hut", coins) and editor.text == f'house hut "Hut": cost {new}'
