"""The canonical layout, and what formatting must never change."""

from textwrap import dedent

import pytest
from hypothesis import given
from hypothesis import strategies as st

from abdsl.diagnostics.model import ContentError
from abdsl.syntax import formatter
from abdsl.syntax.formatter import Excerpts, format_source
from abdsl.syntax.outline import read_outline
from abdsl.syntax.parser import parse, parse_outline
from support import ROOT, catalog_of


def formatted(text):
    result = format_source(text, "test.abd")
    assert format_source(result, "test.abd") == result
    return result


@pytest.mark.parametrize(
    ("typed", "canonical"),
    [
        ("GAIN  2 Coins ,1 Fish", "gain 2 coins, 1 Fish"),
        ("gain( round+1 )coins", "gain (round + 1) coins"),
        ("gain MIN ( 1,2 ) coins", "gain min(1, 2) coins"),
        ("gain (houses−1) coins", "gain (houses - 1) coins"),
        ("gain (2* - (fish-- 1)) coins", "gain (2 * -(fish - -1)) coins"),
        ("if reputation=- 1 :fail", "if reputation == -1: fail"),
        ("if not(empty caves-1>0):succeed", "if not (empty caves - 1 > 0): succeed"),
        ("do pay ( 1,round )", "do pay(1, round)"),
        ("roll: 1 – 6 :nothing", "roll: 1-6: nothing"),
        ('choice “Say "hi"” :goto Far', 'choice "Say ""hi""": goto Far'),
        ('choice "A “b”  # c": fail', 'choice "A “b”  # c": fail'),
        (">So  it goes: # 1 – “two”  ", "> So  it goes: # 1 – “two”"),
        ("may:>Well.", "may: > Well."),
        ("goto cafe\u0301", "goto café"),
        ("fail#why  ", "fail  #why"),
    ],
)
def test_an_effect_is_spelt_and_spaced_one_way(typed, canonical):
    assert formatted(f"paragraph p:\n\t{typed}") == f"paragraph p:\n  {canonical}\n"


@pytest.mark.parametrize(
    ("typed", "canonical"),
    [
        ('Villager V"V":Lanterns 1 ON 2 +,3 on 5', 'villager V "V": lanterns 1 on 2+, 3 on 5'),
        ('house h "H":points - 1', 'house h "H": points -1'),
        ("effect e ( a,b ):nothing", "effect e(a, b): nothing"),
        ('scenario "S":P1 Labor scout @ 2', 'scenario "S": p1 labor scout@2'),
        ('goal "G":- 1<Coins', 'goal "G": -1 < coins'),
        ("Paragraph Round:Fail", "paragraph Round: fail"),
        ('good g "G":PLURAL Hammer', 'good g "G": plural Hammer'),
    ],
)
def test_other_lines(typed, canonical):
    assert formatted(typed) == canonical + "\n"


def test_indents_blank_lines_and_comments():
    messy = """


           # The top.


        # About the mill.
        house mill "Mill":   # trailing

             # first
             cost 3
        #    beds 1


             when built:
                     gain 1 coin
                     # ends the ability
             # ends the card
        # About the flag.
        flag a "A"
        flag b "B"
        house hut "Hut":
            # nothing yet
        house den "Den":
         cost 1
        # beds 2

        remove x
        # The end."""
    assert formatted(dedent(messy)) == dedent("""\
        # The top.

        # About the mill.
        house mill "Mill":  # trailing
          # first
          cost 3
        #    beds 1

          when built:
            gain 1 coin
            # ends the ability
          # ends the card

        # About the flag.
        flag a "A"

        flag b "B"

        house hut "Hut":
          # nothing yet

        house den "Den":
          cost 1
        # beds 2

        remove x
        # The end.
        """)


def test_files_without_declarations():
    assert formatted(" \n\n") == ""
    assert formatted("  # only this") == "# only this\n"


def test_a_slip_is_raised_with_its_line():
    with pytest.raises(ContentError, match=r"test.abd:2:3: error\[E001\]"):
        format_source('house h "H":\n  cots 4\n', "test.abd")


def test_a_change_of_meaning_is_caught(monkeypatch):
    monkeypatch.setattr(formatter, "line_text", lambda tokens, declares: 'flag other "A"')
    with pytest.raises(RuntimeError, match="would change the meaning"):
        format_source('flag a "A"\n', "test.abd")


def test_excerpts_are_a_cards_lines_at_the_margin():
    catalog = catalog_of("""
        house mill "Mill":
            cost 3
            Points 1 per  fish  # scored last
            when built:
                # a gift
                may: gain 1 coin
        starting house hut "Hut": at setup: if coins>1:
            gain 1 fish
        """)
    excerpts = Excerpts(catalog.sources.texts())
    abilities = [*catalog.cards["test.mill"].abilities, *catalog.cards["test.hut"].abilities]
    assert [excerpts.of(each) for each in abilities] == [
        "points 1 per fish",
        "when built:\n  may: gain 1 coin",
        "at setup: if coins > 1:\n  gain 1 fish",
    ]


def _declarations():
    found = []
    for path in sorted((ROOT / "content").rglob("*.abd")):
        outline = read_outline(path.read_text(encoding="utf-8"), path.name)
        parse_outline(outline, path.name)
        found.extend(outline.roots)
    return found


def _scrambled(line, indent, rng, with_comments):
    """The line and its block, as a careless hand might type them."""

    def spelt(token):
        if token.kind == "STRING" and not {*token.value} & {*'"“”'}:
            return rng.choice([token.text, f"“{token.value}”"])
        if token.kind == "WORD" and token.type != "NAME":
            return rng.choice([token.text, token.text.upper(), token.text.title()])
        return rng.choice("-–") if token.text == "-" else token.text

    if with_comments:
        for _ in range(rng.choice([0, 0, 1, 2])):
            yield rng.choice(["", " " * rng.randrange(9) + f'# "note": {rng.randrange(99)}'])
    text = "".join(spelt(token) + rng.choice([" ", "  ", "\t", "\u00a0"]) for token in line.tokens)
    yield indent + text + (rng.choice(["", "#> aside"]) if with_comments else "")
    deeper = indent + rng.choice([" ", "    ", "\t"])
    for child in line.children:
        yield from _scrambled(child, deeper, rng, with_comments)


_SOME_DECLARATIONS = st.deferred(
    lambda: st.lists(st.sampled_from(_declarations()), min_size=1, max_size=3)
)


def _typed(declarations, rng, with_comments):
    return "\n".join(text for d in declarations for text in _scrambled(d, "", rng, with_comments))


@given(_SOME_DECLARATIONS, st.randoms(use_true_random=True))
def test_formatting_keeps_the_tree_and_the_comments(declarations, rng):
    text = _typed(declarations, rng, with_comments=True)
    before, after = parse(text, "test.abd"), parse(formatted(text), "test.abd")
    assert not after.diagnostics
    assert after.declarations == before.declarations
    assert [c.text for c in after.comments] == [c.text for c in before.comments]


@given(_SOME_DECLARATIONS, st.randoms(use_true_random=True))
def test_every_way_of_typing_gives_the_same_layout(declarations, rng):
    one, other = (_typed(declarations, rng, with_comments=False) for _ in range(2))
    assert formatted(one) == formatted(other)
