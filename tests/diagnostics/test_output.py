"""`validate` in each of its forms."""

import io
import re

import pytest

from abdsl.diagnostics.render import as_text
from abdsl_cli.shared import wants_colour
from support import errors_of, run_cli, write

FAULTY = """
    house mill "Mill":
      cost 4
      cost 5
      when built: gain 2 mushroms
    paragraph attic: fail
    """
# A label, and a file's name, that try to be a command, a link and a colour.
LABEL = "%0A::error::[a](b) \x1b[31m\u202e"
NAME = "a,b:c%\n::stop-commands::x.abd"
HOSTILE = f'effect e:\n  choice "{LABEL}": nothing\n  choice "{LABEL}": nothing\n'


@pytest.fixture
def validate(tmp_path, monkeypatch, small_base):
    monkeypatch.chdir(tmp_path)

    def run(text, *flags, name="cards.abd"):
        write(tmp_path / "my marsh", {name: text})
        return run_cli("validate", "my marsh", *flags)

    return run


def test_text(validate):
    run = validate(FAULTY)
    assert (run.status, run.err) == (1, "")
    assert run.out.split("\n") == [
        "error[E011]: `cost` is given twice",
        " --> my marsh/cards.abd:3:3",
        "  |",
        "2 |   cost 4",
        "  |   ------ the first one is here",
        "3 |   cost 5",
        "  |   ^^^^^^",
        "  = help: take this line out",
        "",
        "error[E012]: there is no item named `mushroms`",
        " --> my marsh/cards.abd:4:22",
        "  |",
        "4 |   when built: gain 2 mushroms",
        "  |                      ^^^^^^^^",
        "  = help: a good with a similar name is `mushroom`",
        "",
        "warning[W030]: no cave leads to `attic`",
        " --> my marsh/cards.abd:5:11",
        "  |",
        "5 | paragraph attic: fail",
        "  |           ^^^^^",
        "  = help: name it on a cave, as in `1-2: attic`, or `goto` it from a paragraph",
        "",
        "my marsh: 2 errors and 1 warning; for more, try `abdsl explain E011`",
        "",
    ]


@pytest.mark.parametrize(
    ("line", "shown", "marks"),
    [
        ("\tgain 1 zzz", "    gain 1 zzz", " " * 11 + "^^^"),
        (' choice "魚e\u0301": do 水車', ' choice "魚e\u0301": do 水車', " " * 18 + "^^^^"),
        (f" gain {'1 ore, ' * 50}1 zzz", "…", " " * 41 + "^^^"),
    ],
    ids=["tab", "wide and combining", "long"],
)
def test_marks_stand_under_the_fault(line, shown, marks):
    text = f"effect e:\n{line}"
    lines = as_text(errors_of(text), {"test.abd": text}, colour=False).split("\n")
    assert lines[3].startswith(f"2 | {shown}")
    assert len(lines[3]) < 130
    assert lines[4] == f"  | {marks}"


def test_colour_is_for_terminals_and_adds_nothing_else(monkeypatch):
    found = errors_of("effect e: do x")
    coloured = as_text(found, {}, colour=True)
    assert re.sub(r"\x1b\[[\d;]*m", "", coloured) == as_text(found, {}, colour=False) != coloured
    terminal = type("Terminal", (io.StringIO,), {"isatty": lambda self: True})()
    monkeypatch.setenv("TERM", "xterm")
    monkeypatch.delenv("NO_COLOR", raising=False)
    assert (wants_colour(terminal), wants_colour(io.StringIO())) == (True, False)
    monkeypatch.setenv("NO_COLOR", "1")
    assert not wants_colour(terminal)


def test_warnings_fail_only_with_strict(validate):
    assert validate("paragraph attic: fail").status == 0
    assert validate("paragraph attic: fail", "--strict").status == 1
    run = validate('flag f "F"  # allow W032', "--strict")
    assert (run.status, run.out) == (0, "my marsh: no faults in 1 declaration\n")


def test_json(validate):
    run = validate(FAULTY, "--format", "json")
    assert (run.status, run.json["ok"]) == (1, False)
    assert run.json["counts"] == {"house": 1, "paragraph": 1}
    assert [each["severity"] for each in run.json["diagnostics"]] == ["error", "error", "warning"]
    assert run.json["diagnostics"][1] == {
        "code": "E012",
        "severity": "error",
        "message": "there is no item named `mushroms`",
        "help": "a good with a similar name is `mushroom`",
        "file": "my marsh/cards.abd",
        "line": 4,
        "column": 22,
        "end_line": 4,
        "end_column": 30,
        "labels": [],
        "replacement": "mushroom",
    }


def test_a_wrong_call_is_json_too():
    run = run_cli("validate", "no such pack", "--format", "json")
    assert (run.status, run.json["diagnostics"]) == (2, [])


def test_github(validate):
    lines = validate(FAULTY, "--format", "github").out.splitlines()
    assert [line.split()[0] for line in lines] == ["::error", "::error", "::warning"]
    assert lines[1] == (
        "::error file=my marsh/cards.abd,line=4,endLine=4,col=22,endColumn=30,title=E012"
        "::there is no item named `mushroms`%0Ahelp: a good with a similar name is `mushroom`"
    )


def test_users_text_cannot_break_an_annotation(validate):
    (line,) = validate(HOSTILE, "--format", "github", name=NAME).out.splitlines()
    _, properties, message = line.split("::", 2)
    assert properties.split(",")[:2] == [
        "error file=my marsh/a%2Cb%3Ac%25%0A%3A%3Astop-commands%3A%3Ax.abd",
        "line=3",
    ]
    assert '"%250A::error::[a](b) \ufffd[31m\ufffd"' in message


def test_users_text_cannot_drive_a_terminal_or_start_a_line(validate):
    out = validate(HOSTILE, name=NAME).out
    assert not {"\x1b", "\u202e"} & set(out)
    assert not any(line.lstrip().startswith("::") for line in out.splitlines())


def test_sarif(validate):
    log = validate(FAULTY, "--format", "sarif").json
    (run,) = log["runs"]
    assert (log["version"], run["columnKind"]) == ("2.1.0", "unicodeCodePoints")
    rules, (twice, unknown, orphan) = run["tool"]["driver"]["rules"], run["results"]
    for result, code in ((twice, "E011"), (unknown, "E012"), (orphan, "W030")):
        rule = rules[result["ruleIndex"]]
        assert result["ruleId"] == rule["id"] == code
        assert result["level"] == rule["defaultConfiguration"]["level"]
        assert rule["shortDescription"]["text"] and rule["help"]["text"]
    region = {"startLine": 4, "startColumn": 22, "endLine": 4, "endColumn": 30}
    place = {"artifactLocation": {"uri": "my%20marsh/cards.abd"}, "region": region}
    assert unknown["locations"] == [{"physicalLocation": place}]
    (change,) = unknown["fixes"][0]["artifactChanges"]
    assert change["replacements"] == [
        {"deletedRegion": region, "insertedContent": {"text": "mushroom"}}
    ]
    assert twice["relatedLocations"][0]["physicalLocation"]["region"]["startLine"] == 2
    assert orphan["level"] == "warning"


def test_sarif_of_sound_content_has_an_empty_list_and_links_stay_text(validate):
    assert validate("# nothing", "--format", "sarif").json["runs"][0]["results"] == []
    (result,) = validate(HOSTILE, "--format", "sarif").json["runs"][0]["results"]
    assert r"\[a\](b)" in result["message"]["text"]
