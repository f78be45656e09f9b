"""The Tea Garden's page, followed to the letter.

An `abd` block is saved as the file that its first line names. In a `console` block each command is
run, and must print the lines below it.
"""

import io
import re
import shlex
from pathlib import Path

import pypdfium2

from support import ROOT, run_cli

PAGE = (ROOT / "docs" / "guide" / "tea-garden.md").read_text(encoding="utf-8")


def carry_out(command, shown, monkeypatch):
    program, *arguments = shlex.split(command)
    if program == "cd":
        monkeypatch.chdir(*arguments)
    elif program == "rm":
        for name in arguments:
            Path(name).unlink()
    else:
        assert program == "abdsl"
        monkeypatch.setattr("sys.stdin", io.StringIO("quit\n"))
        run = run_cli(*arguments)
        assert shown in run.out + run.err, command
        assert run.status == shown.startswith("error"), (command, run.err)


def content_lines(folder):
    """The lines of a pack, less its scenarios, comments and icons."""
    text = "\n".join(file.read_text(encoding="utf-8") for file in folder.glob("*.abd"))
    text = re.sub(r"^ *(#|icon ).*\n", "", text, flags=re.M)
    declarations = (each.strip() for each in re.split(r"^(?=\S)", text, flags=re.M))
    return sorted(each for each in declarations if each and not each.startswith("scenario"))


def test_it_builds_the_bundled_pack_from_new_to_print(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_DATA_HOME", str(tmp_path / "data"))
    for language, code in re.findall(r"^```(\w+)\n(.*?)^```$", PAGE, re.M | re.S):
        if language == "abd":
            Path(code.split()[1]).write_text(code, encoding="utf-8")
        else:
            for step in re.split(r"^\$ ", code, flags=re.M)[1:]:
                carry_out(*step.split("\n", 1), monkeypatch)

    assert content_lines(Path.cwd()) == content_lines(ROOT / "content" / "tea_garden")
    pages = pypdfium2.PdfDocument("kit/cards.pdf")
    assert "Moon Pavilion" in "".join(page.get_textpage().get_text_range() for page in pages)
