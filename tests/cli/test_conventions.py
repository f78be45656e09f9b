"""What every command promises, checked on all of them, so that a new one cannot forget."""

import re
import shlex

import pytest
import typer

from abdsl_cli.main import app
from support import ROOT, run_cli, write


def _commands(group, above=()):
    for name, command in group.commands.items():
        if hasattr(command, "commands"):
            yield from _commands(command, (*above, name))
        else:
            yield " ".join((*above, name)), command


COMMANDS = dict(_commands(typer.main.get_command(app)))
OF_EVERY_EXPORT = {"--output", "--lang", "--watch"}


def flags_of(name):
    options = (each for each in COMMANDS[name].params if not each.hidden)
    return {flag for option in options for flag in option.opts if flag.startswith("--")}


def call_of(name, pack):
    """The words that make a command load `pack`."""
    before = {"show": ["shed"], "read": ["nook"], "compare": [pack]}.get(name, [])
    return [*name.split(), *before, pack, *(["-o", "out"] if "--output" in flags_of(name) else [])]


LOADING = [
    name
    for name, command in COMMANDS.items()
    if any(each.name in ("paths", "old") for each in command.params) and name != "fmt"
]
WITH_JSON = [name for name in COMMANDS if "--format" in flags_of(name)]


@pytest.fixture
def faulty(tmp_path, monkeypatch):
    card = 'house shed "Shed":\n  cost 2\n  when built: gain 2 mushroms\n'
    monkeypatch.chdir(write(tmp_path, {"marsh/cards.abd": card}))
    return "marsh"


@pytest.mark.parametrize("name", COMMANDS)
def test_help_has_an_example_with_real_flags(name):
    run = run_cli(*name.split(), "--help")
    example = shlex.split(run.out.partition("Example:")[2])
    assert run.status == 0
    assert " ".join(example).startswith(f"abdsl {name}")
    assert {word for word in example if word.startswith("--")} <= flags_of(name)


def test_the_manual_lists_every_command_with_its_flags():
    page = (ROOT / "docs" / "reference" / "commands.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| `([a-z]+(?: [a-z]+)?)[^`|]*` \|[^|\n]+\|([^|\n]*)\|$", page, re.M)
    listed = {
        name: set(re.findall(r"--[\w-]+", flags)) | (OF_EVERY_EXPORT if " " in name else set())
        for name, flags in rows
    }
    assert listed == {name: flags_of(name) for name in COMMANDS}


@pytest.mark.parametrize("name", LOADING)
def test_faulty_content_is_reported_as_validate_does(name, faulty, tmp_path):
    run = run_cli(*call_of(name, faulty))
    assert run.status == 1
    assert "there is no item named `mushroms`" in run.out
    assert "cards.abd:3:22" in run.out
    assert [path.name for path in tmp_path.rglob("*")] == ["marsh", "cards.abd"]


@pytest.mark.parametrize("name", sorted(set(LOADING) & set(WITH_JSON)))
def test_faulty_content_gives_one_json_document(name, faulty):
    run = run_cli(*call_of(name, faulty), "--format", "json")
    assert run.status == 1
    assert [(each["line"], each["column"]) for each in run.json["diagnostics"]] == [(3, 22)]


@pytest.mark.parametrize("name", WITH_JSON)
def test_a_wrong_call_gives_one_json_document(name):
    run = run_cli(*name.split(), "--no-such-flag", "--format=json")
    assert run.status == 2
    assert "--no-such-flag" in run.json["error"]


@pytest.mark.parametrize("name", [*LOADING, "fmt"])
def test_a_path_that_is_not_there_is_a_wrong_call(name, faulty):
    run = run_cli(*call_of(name, "nowhere"))
    assert (run.status, run.out) == (2, "")
    assert "nowhere" in run.err
