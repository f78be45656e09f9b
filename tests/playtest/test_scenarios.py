"""`abdsl test`: how a wrong scenario fails, and the forms of the result."""

from xml.etree import ElementTree

import pytest

from abdsl.playtest.coverage import coverage
from abdsl.playtest.scenarios import run_scenarios
from support import bundled, catalog_of, run_cli, write


@pytest.mark.parametrize("pack", ["base", "tea_garden", "drowned_bells", "long_winter"])
def test_the_scenarios_of_a_bundled_pack_pass_and_run_every_ability(pack):
    trace = []
    outcomes = list(run_scenarios(bundled(pack), trace))
    assert outcomes
    assert [(each.failed_at, each.message) for each in outcomes if not each.passed] == []
    branches = coverage(bundled(pack), set(trace))
    assert [each.owner for each in branches if each.kind == "ability" and not each.ran] == []


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("expect p1 coins == 9", "expected `coins == 9` for p1, but `coins` is 8"),
        (
            "expect p1 coins == 8 and cider > 1 and owns scout",
            "expected `cider > 1` for p1, but `cider` is 1",
        ),
        (
            "expect p2 coins < beds + 1 or not owns scout",
            "expected `coins < beds + 1 or not owns scout` for p2, but `coins` is 8, "
            "and `beds + 1` is 4, and `owns scout` is true",
        ),
        ("expect p1 wins", "expected `wins` for p1, but the game is not over"),
        ("p1 pass", "`p1 pass` is illegal: the game is waiting for p2 to take a turn"),
        ("p2 labor scout, scout", "`p2 labor scout, scout` is illegal: scout is named twice"),
        ("refuse p2 pass", "expected `pass` to be refused, but it is legal"),
    ],
)
def test_a_wrong_line_fails_with_what_was_expected_and_what_was(line, message):
    (outcome,) = run_scenarios(catalog_of(f'scenario "Wrong":\n  p1 labor scout\n  {line}\n'))
    assert (outcome.passed, outcome.failed_at.line, outcome.message) == (False, 3, message)


PACK = """
house well "Well":
  cost 2
  beds 1
  when built: gain 1 coin
  when you labor: gain 1 fish

scenario "Right <&>":
  stack houses well
  p1 build well with builder
  expect p1 coins == 6

scenario "Wrong":
  expect p1 coins == 0
"""


@pytest.fixture
def file(tmp_path):
    return write(tmp_path, {"well.abd": PACK}) / "well.abd"


def test_text_shows_the_failing_line_and_a_count(file):
    run = run_cli("test", file)
    assert run.status == 1
    assert f"{file}:13:3\n   | expect p1 coins == 0\n" in run.out
    assert run.out.endswith("1 passed, 1 failed\n")


def test_json_has_each_scenario_of_the_named_pack_only(file):
    scenarios = run_cli("test", file, "--format", "json").json["scenarios"]
    assert [(s["name"], s["file"], s["line"], s["passed"], s["message"]) for s in scenarios] == [
        ("Right <&>", str(file), 7, True, None),
        ("Wrong", str(file), 13, False, "line 13: expected `coins == 0` for p1, but `coins` is 7"),
    ]


def test_junit_counts_the_failures(file):
    root = ElementTree.fromstring(run_cli("test", file, "--format", "junit").out)
    assert (root.get("tests"), root.get("failures"), root.get("errors")) == ("2", "1", "0")
    right, wrong = root.iter("testcase")
    assert (right.get("name"), list(right)) == ("Right <&>", [])
    assert "`coins` is 7" in wrong.find("failure").get("message")


def test_coverage_lists_what_no_scenario_ran(file):
    coverage = run_cli("test", file, "--coverage", "--format", "json").json["coverage"]
    missed = [{"kind": "ability", "id": "well", "file": str(file), "line": 5}]
    assert coverage == {"total": 2, "covered": 1, "missed": missed}
    assert (
        f"{file}:5: not run: ability of well: when you labor:"
        in run_cli("test", file, "--coverage").out
    )


def test_coverage_of_choices_and_tiers(tmp_path):
    story = """
        cave hole:
          1-6: gate
        paragraph gate:
          choice "Climb":
            explore 2: gain 1 coin
            explore 6: gain 3 coins
          choice "Leave": fail
        scenario "Climbing":
          stack caves hole
          p1 explore scout, scribe
          p1 choose 1
          expect p1 coins == 8
    """
    run = run_cli("test", write(tmp_path, {"a.abd": story}), "--coverage", "--format", "json")
    missed = run.json["coverage"]["missed"]
    assert [(each["kind"], each["line"]) for each in missed] == [("tier", 6), ("choice", 7)]


def test_faulty_content_is_reported_in_each_form(tmp_path):
    folder = write(tmp_path, {"a.abd": 'house a "A":\n  cots 1\n'})
    text, data, junit = (run_cli("test", folder, "--format", f) for f in ("text", "json", "junit"))
    assert (text.status, data.status, junit.status) == (1, 1, 1)
    assert "error[E001]" in text.out
    assert (data.json["scenarios"], data.json["diagnostics"][0]["line"]) == ([], 2)
    assert ElementTree.fromstring(junit.out).get("errors") == "1"


def test_packs_named_together_are_each_tested_alone(tmp_path):
    expecting = 'scenario "Coins":\n  expect p1 coins == {}\n'
    rich = 'rule rich "Rich":\n  at setup: gain 5 coins\n'
    write(tmp_path, {"a.abd": expecting.format(7), "b.abd": rich + expecting.format(12)})
    run = run_cli("test", tmp_path / "a.abd", tmp_path / "b.abd")
    assert (run.status, run.out) == (0, "2 passed, 0 failed\n")


@pytest.mark.parametrize("kind", ["house", "key house"])
def test_a_card_that_is_not_on_offer_comes_with_the_line_that_puts_it_there(kind):
    move = "build mill with builder"

    def outcome_after(line):
        text = f'{kind} mill "Mill":\n  cost 1\nscenario "S":\n  p1 {move}\n  {line}\n  p2 {move}\n'
        return next(run_scenarios(catalog_of(text)))

    message = outcome_after("expect p1 owns mill").message
    assert "mill is not on offer to build; `stack " in message
    assert outcome_after(message.split("`")[-2]).passed
