"""A message leads somewhere: to a line that validates, or to a `reminder`."""

import random
from pathlib import Path

import pytest
from marks import check, on_card, when_built

from abdsl.syntax.advice.phrasebook import phrases
from support import errors_of

CAST = """\
resource salt "Salt"
deck events "Events"
card frost "Frost":
  in events
special house manor "Manor"
"""
PLACES = {
    "house": 'special house mill "Mill":\n  {}\n',
    "villager": 'villager cook "Cook":\n  {}\n',
    "top": "{}\n",
    "story": "paragraph pool: succeed\neffect part:\n  {}\n",
    "scenario": 'scenario "S":\n  {}\n',
}
ROWS = (Path(__file__).parent / "first_attempts.txt").read_text(encoding="utf-8").split("\n")
ATTEMPTS = [row.split(" | ") for row in ROWS if row[:1].isalpha()]


def mended(text, fault):
    """The text with a suggestion taken, and the lines that took the place of the faulty one."""
    rows = text.split("\n")
    _, number, column, _, end = fault.span
    row = rows[number - 1]
    rows[number - 1] = row[: column - 1] + fault.replacement + row[end - 1 :]
    return "\n".join(rows), rows[number - 1].split("\n")


@pytest.mark.parametrize(("place", "attempt", "outcome"), ATTEMPTS, ids=[a[1] for a in ATTEMPTS])
def test_a_first_attempt(place, attempt, outcome):
    text = CAST + PLACES[place].format(attempt)
    faults = errors_of(text)
    if outcome == "=":
        assert faults == []
    elif outcome == "?":
        assert faults[0].help and faults[0].replacement is None
    else:
        text, rows = mended(text, faults[0])
        assert (" // ".join(row.strip() for row in rows) or "(nothing)") == outcome
        assert [each for each in errors_of(text) if each.code != "E014"] == []


def test_nine_in_ten_of_the_first_sixty_lead_to_a_working_line():
    refused = [outcome for _, _, outcome in ATTEMPTS[:60] if outcome != "="]
    assert refused.count("?") <= len(refused) / 10


def _slip(line, rng):
    words = line.split()
    at = rng.randrange(len(words))
    words[at : at + 1] = rng.choice(
        [
            [],
            [words[at], rng.choice(["the", "your", "each", "and", "card", "this round", "1"])],
            [words[at][::-1] if len(words[at]) < 3 else words[at][:-2] + words[at][:-3:-1]],
            [rng.choice(["get", "can't", "one", "destroy", "villager", "it", "opponent"])],
        ]
    )
    return " ".join(words) or "x"


@pytest.mark.parametrize("seed", range(2))
def test_any_suggested_line_validates(seed):
    rng = random.Random(seed)
    lines = [each for each in phrases() if each.start in ("property", "effect")]
    text = CAST + 'resource ghost "Ghost"\n'
    for number, phrase in enumerate(rng.sample(lines, 60)):
        line = _slip(phrase.example, rng) + " nothing" * phrase.example.endswith(":")
        opener = "when a rival trains: " * (phrase.start == "effect")
        text += f'special villager v{number} "V":\n  {opener}{line}\n'
    faults = errors_of(text)
    lone = [f for f in faults if [g.span.line for g in faults].count(f.span.line) == 1]
    suggested = [each for each in lone if each.replacement is not None]
    assert len(suggested) >= 10
    for fault in reversed(suggested):
        text, rows = mended(text, fault)
        marked = "\n".join(row + "  # mended" for row in rows)
        kept = text.split("\n")
        kept[fault.span.line - 1 : fault.span.line - 1 + len(rows)] = [marked]
        text = "\n".join(kept)
    rows = text.split("\n")
    assert [str(f) for f in errors_of(text) if rows[f.span.line - 1].endswith("# mended")] == []


def test_a_suggestion_that_would_be_refused_is_withdrawn():
    found = check(on_card("«income 1 salt»"), "E001: coins alone | there is no item named `salt`")
    assert found.replacement is None


def test_a_line_that_becomes_two_gets_a_block():
    (fault,) = errors_of(text := on_card("when built: gain 1 coin and lose 1 fish"))
    assert mended(text, fault)[1] == ["  when built:", "    gain 1 coin", "    lose 1 fish"]


@pytest.mark.parametrize(
    ("line", "wish"),
    [
        ("players bid in turn for the top house", "open bidding"),
        ("copy a rival's house", "copying abilities"),
        ("invite a rival along", "a party of several players"),
        ("swap two slots", "rearranging the track"),
        ("answer within 10 seconds", "real time"),
        ("everyone must speak in rhyme", "what players say"),
    ],
)
def test_an_unplayable_wish_is_called_that(line, wish):
    check(when_built(f"«{line}»"), f"E001: abdsl cannot play {wish} | ")
    check(on_card(f"«{line}»"), f'E001: abdsl cannot play {wish} | write `reminder "')
    assert "reminder" in errors_of(when_built(line))[0].help
