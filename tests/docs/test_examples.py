"""Every example in the designer's manual is sound and tidy, and does what its scenarios say.

The code blocks under one heading are one example. A block that begins with a comment such as
`# moor/pack.yaml` is that file. A `console` block is a command with exactly what it prints.
"""

import re
import shlex
from pathlib import Path

import pytest

from abdsl.playtest.scenarios import run_scenarios
from abdsl.syntax.formatter import format_source
from support import ROOT, report_at, run_cli, write

NAMES = (
    "language*",
    "decks",
    "moments",
    "stories",
    "moves",
    "scenarios",
    "packs",
    "rules",
    "cookbook*",
)
PAGES = [page for name in NAMES for page in sorted((ROOT / "docs").glob(f"*/{name}.md"))]
UNNAMED = {"abd": "example/example.abd", "yaml": "example/pack.yaml"}


def _examples():
    for page in PAGES:
        text = page.read_text(encoding="utf-8")
        heading, blocks = "", {}
        for found in re.finditer(r"^#+ ([^\n]*)$|^```(\w*)\n(.*?)^```$", text, re.M | re.S):
            if found[1]:
                heading = found[1]
            else:
                blocks.setdefault(heading, []).append((found[2], found[3]))
        yield from (
            pytest.param(each, id=f"{page.stem}: {title}") for title, each in blocks.items()
        )


def _file_name(language, code):
    named = re.match(r"# (\S+\.(?:abd|yaml))\n", code)
    return named[1] if named else UNNAMED[language]


@pytest.mark.parametrize("blocks", list(_examples()))
def test_example(blocks, tmp_path, monkeypatch):
    sessions = [code for language, code in blocks if language == "console"]
    files = {_file_name(*block): block[1] for block in blocks if block[0] != "console"}
    assert len(files) + len(sessions) == len(blocks)
    monkeypatch.chdir(write(tmp_path, files))

    outcomes = []
    for pack in sorted({Path(name).parts[0] for name in files}):
        report = report_at(Path(pack))
        assert [f"{each.span}: {each.message}" for each in report.diagnostics] == []
        outcomes += run_scenarios(report.catalog)
    for name, code in files.items():
        assert not name.endswith(".abd") or format_source(code, name) == code
    for session in sessions:
        command, printed = session.split("\n", 1)
        assert run_cli(*shlex.split(command.removeprefix("$ abdsl "))).out == printed

    assert outcomes
    failures = [each.message for each in outcomes if not each.passed]
    assert [message for message in failures if message not in "".join(sessions)] == []
