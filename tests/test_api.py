"""The public API is what docs/reference/api.md says, and its examples run."""

import re
import subprocess
import sys

import pytest

import abdsl
from support import ROOT

PAGE = (ROOT / "docs" / "reference" / "api.md").read_text(encoding="utf-8")


@pytest.mark.parametrize("example", re.findall(r"```python\n(.*?)```", PAGE, re.DOTALL), ids=len)
def test_example(example):
    assert "assert" in example
    exec(example, {})


def test_the_public_names_are_the_documented_ones():
    documented = set(re.findall(r"^\| `(\w+)[`(]", PAGE, re.MULTILINE))
    assert documented - {"village", "market", "prompt", "imagine"} == set(abdsl.__all__)
    assert all(getattr(abdsl, name).__name__ == name for name in abdsl.__all__)


def test_importing_the_package_loads_nothing_else():
    script = (
        "import abdsl, sys; print([m for m in sys.modules if m.startswith(('abdsl.', 'lark'))])"
    )
    assert subprocess.check_output([sys.executable, "-c", script], text=True) == "[]\n"


def test_faulty_content_raises_with_its_diagnostics(tmp_path):
    (tmp_path / "a.abd").write_text('house a "A":\n  beds 1\n')
    with pytest.raises(abdsl.ContentError) as error:
        abdsl.load(tmp_path / "a.abd")
    assert [(d.code, d.span.line) for d in error.value.diagnostics] == [("E014", 1)]
    with pytest.raises(abdsl.UsageError, match="no file, folder or bundled pack"):
        abdsl.validate(tmp_path / "missing")
