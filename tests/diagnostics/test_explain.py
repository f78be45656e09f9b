"""Every code is explained, and its examples do what they say."""

import re

import pytest

from abdsl.diagnostics.codes import Code
from abdsl.diagnostics.explain import explanations, manual
from support import ROOT, run_cli, write


def test_every_code_has_an_explanation_and_no_other_does():
    assert sorted(explanations()) == sorted(Code)


def test_every_code_is_reported_by_something():
    sources = "".join(path.read_text("utf-8") for path in (ROOT / "abdsl").rglob("*.py"))
    assert {code.name for code in Code} <= set(re.findall(r"\bCode\.(\w+)", sources))


def _run(explanation, files, folder, monkeypatch):
    monkeypatch.chdir(write(folder / "example", files))
    run = run_cli(*explanation.command.split())
    return run.status, set(re.findall(r"(?:error|warning)\[(\w+)\]", run.out + run.err))


@pytest.mark.usefixtures("small_base")
@pytest.mark.parametrize("code", explanations())
def test_the_wrong_example_gives_just_its_code_and_the_right_one_none(code, tmp_path, monkeypatch):
    explanation = explanations()[code]
    status, codes = _run(explanation, explanation.wrong, tmp_path / "wrong", monkeypatch)
    assert codes == {code}
    assert status == int(code.startswith("E") or "--check" in explanation.command)
    assert _run(explanation, explanation.right, tmp_path / "right", monkeypatch) == (0, set())


def test_the_page_is_current():
    page = (ROOT / "docs" / "reference" / "diagnostics.md").read_text("utf-8")
    assert page == manual(), (
        "run `python -m abdsl.diagnostics.explain > docs/reference/diagnostics.md`"
    )


@pytest.mark.parametrize("typed", ["E014", "e14", "[E014]"])
def test_explain_shows_both_examples(typed):
    run = run_cli("explain", typed)
    assert run.out.startswith("E014: A card that can be bought has no cost\n")
    assert 'Wrong:\n\n    house loft "Loft":\n      beds 1\n' in run.out
    assert "Right:" in run.out


def test_explain_lists_the_codes_and_refuses_an_unknown_one():
    assert [line.split()[0] for line in run_cli("explain").out.splitlines()] == sorted(Code)
    run = run_cli("explain", "E999")
    assert (run.status, run.out) == (2, "")
    assert "there is no code `E999`" in run.err
