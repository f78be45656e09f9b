"""The examples in the manual's pages on authoring are true."""

import re

from support import ROOT, run_cli, write


def block(page, language):
    text = (ROOT / "docs" / "guide" / page).read_text(encoding="utf-8")
    return re.search(rf"```{language}\n(.*?)```", text, re.DOTALL)[1]


def test_the_sheet_gives_the_source_that_is_shown(tmp_path):
    write(tmp_path, {"cards.csv": block("spreadsheets.md", "csv")})
    assert run_cli("import", tmp_path / "cards.csv", "-o", tmp_path / "cards.abd").status == 0
    assert (tmp_path / "cards.abd").read_text(encoding="utf-8") == block("spreadsheets.md", "abd")


def test_the_entries_shown_are_those_of_the_tutorial_pack():
    file = (ROOT / "content/tea_garden/locale/pt_BR.po").read_text(encoding="utf-8")
    assert all(entry in file for entry in block("translation.md", "po").split("\n\n"))
