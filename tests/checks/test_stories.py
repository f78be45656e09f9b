"""Proofs about paragraphs: settled paths, questions, loops, dead lines, tiers."""

import pytest
from marks import check, in_story, reports, when_built


def book(text):
    return "cave grotto:\n  1-6: pool\n" + text


def dive(lines):
    return 'rule r "R":\n  action dive "Dive" sends 1 villager:\n' + lines


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (book("paragraph «pool»: > Still water."), "E030: this paragraph is never settled"),
        (in_story('choice "A": fail\n«choice "B":» gain 1 pot'), "E030: this path is never"),
        (in_story("«if any pot:» succeed"), "E030: when the condition does not hold"),
        (in_story("if any pot: succeed\n«else:» nothing"), "E030: this path is never settled"),
        (in_story("«may:» succeed"), "E030: when the player says no"),
        (in_story("roll:\n  1-5: fail\n  «6»: nothing"), "E030: this path is never settled"),
        (in_story("«pick a good you own:» succeed"), "E030: when there is nothing to pick"),
        (in_story("goto bank") + "paragraph «bank»: nothing", "E030: never settled"),
        (in_story("«do e»") + "effect e:\n  may: fail", "E030: some ways through this line"),
        (
            in_story('«choice "A" costs 1 coin:» succeed\nchoice "B" if any pot: fail'),
            "E031: can leave a player with no choice | no cost and no condition",
        ),
        (
            in_story("«do ask»\nfail") + 'effect ask: choice "A" costs 1 coin: nothing',
            "E031: `ask` asks a question that can leave",
        ),
        (book("paragraph «pool»: goto pool"), "E032: this loop has no exit: `pool` → `pool`"),
        (
            book('paragraph pool:\n  choice "A": fail\n  choice "B": goto x\n')
            + "paragraph «x»: goto y\nparagraph y:\n  explore 2: goto x\n  failure: do back\n"
            + "effect back: goto y",
            "E032: `x` → `y` → `x`",
        ),
        (in_story("succeed\n«gain 1 pot»\ngain 1 ore"), "E033: this line can never run"),
        (in_story("if any pot: fail\nelse: succeed\n«> More.»"), "E033: can never run"),
        (in_story('choice "A": fail\n«> Or»\nchoice "B": fail'), "E033:  | between choices"),
        (in_story("success: succeed\nexplore 3: «gain 1 pot»"), "E033:  | runs before the tier"),
        (in_story("do e\n«nothing»") + "effect e: fail", "E033: can never run"),
        ('villager v "V":\n  before sent:\n    cancel\n    «nothing»', "E033: can never run"),
        (in_story("explore 3: nothing\n«explore 3:» gain 1 pot"), "E034: a tier for 3 already"),
        (in_story('choice "Go": fail\n«choice "GO":» succeed'), 'E035: a choice "GO" already'),
        ("effect e: «do e»", "E036: the effect `e` runs itself"),
        ("effect e: «do f»\neffect f:\n  if any pot: do e", "E036: `e` → `f` → `e`"),
        ("effect e(x): nothing\n" + when_built("«do e»"), "E037: takes 1 amount | `do e(x)`"),
        ("effect e: nothing\n" + when_built("«do e(1, 2)»"), "E037: but this gives it 2"),
    ],
)
def test_one_error(source, expected):
    check(source, expected)


@pytest.mark.parametrize(
    "source",
    [
        in_story("explore 3: nothing\ngain 1 coin"),
        in_story('choice "A": gain 1 coin\nchoice "B": nothing\nsucceed'),
        in_story("explore 3: goto bank") + "paragraph bank: > The outcome stands.",
        in_story("do settle") + "effect settle:\n  if any pot: succeed\n  else: fail",
        in_story('choice "Again": goto pool\nchoice "Leave": fail'),
        in_story("roll:\n  1-5: goto pool\n  6: succeed"),
        in_story("explore 8: gain 1 ore\nfailure:\n  gain 1 lantern\n  goto pool"),
        in_story('choice "Try":\n  explore 8: nothing\n  failure: goto pool\nchoice "Go": fail'),
        in_story('choice "Pay" costs 9 coins: succeed\nchoice "Beg":\n  gain 1 coin\n  goto pool'),
        when_built('choice "A" costs 1 coin: nothing'),
        dive("    goto pool\nparagraph pool: gain 1 fish"),
    ],
)
def test_sound_stories(source):
    reports(source)


@pytest.mark.parametrize(
    "lines",
    [
        ["explore 8: gain 1 ore", "failure: goto pool"],
        ["explore 8: nothing", "failure:", "  gain 1 coin", "  goto pool"],
        ['choice "Pay" costs 9 coins:', "  gain 1 ore", "  succeed", 'choice "Wait": goto pool'],
    ],
    ids=["a retried test", "coins do not pass a test", "the exit's reward does not pay for it"],
)
def test_a_loop_that_holds_a_poor_or_small_party(lines):
    source = book("paragraph «pool»:\n" + "".join(f"  {line}\n" for line in lines))
    check(source, "W045: every exit from this loop has a cost, a condition or a test")


def test_a_goto_to_an_unknown_paragraph_counts_as_settled():
    check(in_story('choice "A": goto «nowhere»\nchoice "B": fail'), "E012: no paragraph named")


def test_a_paragraph_reached_only_through_a_slip_is_no_orphan():
    check(in_story("«gotto» bank") + "paragraph bank: fail", "E001:  | `goto`")
    check(in_story("goto «bnak»") + "paragraph bank: fail", "E012:  | `bank`")


def test_a_story_of_thousands_of_paragraphs_needs_no_recursion():
    chain = "".join(f"paragraph p{k}: goto p{k + 1}\n" for k in range(1, 3000))
    found = check(
        f"cave c: 1-6: p0\nparagraph «p0»: goto p1\n{chain}paragraph p3000: goto p0", "E032"
    )
    assert found.message.endswith("`p3` → … → `p3000` → `p0`")
