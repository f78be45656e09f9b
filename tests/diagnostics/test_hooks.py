"""The pre-commit hooks, run as pre-commit runs them, and the documented workflow."""

import re

import pytest
import yaml

from support import ROOT, run_cli, write

HOOKS = yaml.safe_load((ROOT / ".pre-commit-hooks.yaml").read_text("utf-8"))
PAGE = (ROOT / "docs" / "guide" / "ci.md").read_text("utf-8")
FILES = {
    "pack.yaml": "name: marsh\n",
    "my cards/mill.abd": 'house mill "Mill":\n  cost 4\n  when built: do feast\n',
    "feast.abd": 'effect feast: gain 1 fish\n\nscenario "S": expect p1 round == 1\n',
    "README.md": "A pack.\n",
}


@pytest.mark.parametrize("hook", HOOKS, ids=lambda hook: hook["id"])
def test_a_hook_passes_a_sound_pack_and_fails_a_faulty_one(hook, small_base, tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, FILES))
    command = [*hook["entry"].split()[1:], *(f for f in FILES if re.search(hook["files"], f))]
    assert run_cli(*command).status == 0
    write(tmp_path, {"feast.abd": "effect feats: gain 1 fish\n"})
    assert run_cli(*command).status == 1
    assert f"- id: {hook['id']}\n" in PAGE


def test_the_documented_workflow_is_the_one_that_a_new_pack_gets():
    assert (ROOT / "abdsl/authoring/starter/workflow.yml").read_text("utf-8") in PAGE
