"""The VS Code extension keeps step with the language. Its patterns are also Python's."""

import json
import re

import pytest

from abdsl.packs.disk import bundled_packs
from abdsl.syntax.lines import line_parser
from abdsl.syntax.parser import parse
from abdsl.syntax.tokens import tokenize
from abdsl.syntax.vocabulary import BUILT_IN_SKILLS, COUNTED
from support import ROOT

FOLDER = ROOT / "docs" / "vscode"


def read(name):
    return json.loads((FOLDER / name).read_text(encoding="utf-8"))


RULES = read("abdsl.tmLanguage.json")["repository"]


def test_it_colours_the_words_of_the_language_and_no_others():
    lists = (RULES[rule]["match"] for rule in ("logic", "control", "thing", "keyword"))
    coloured = [word for each in lists for word in re.findall(r"(?<=[:|])[a-z]+", each)]
    keywords = filter(str.isalpha, line_parser().keywords)
    assert sorted(coloured) == sorted({*keywords, *COUNTED, *BUILT_IN_SKILLS})


@pytest.mark.parametrize("pack", sorted(bundled_packs().keys() - {"base"}))
def test_it_finds_the_kind_and_id_of_each_declaration(pack):
    for path in (ROOT / "content" / pack).rglob("*.abd"):
        text = path.read_text(encoding="utf-8")
        found = (re.match(RULES["declaration"]["match"], line) for line in text.split("\n"))
        declared = parse(text, path.name).declarations
        assert [match.groups() for match in found if match] == [
            (each.kind, each.name.text if each.name else "") for each in declared
        ]


@pytest.mark.parametrize("title", ['"A # b"', '"A ""b"""', "“A “b” c”", "„A“", "«A»", '"A”'])
def test_a_title_ends_where_the_parser_ends_it(title):
    line = f"{title} costs 1 coin:"
    assert re.match(RULES["title"]["match"], line)[0] == tokenize(line, "", 1)[0].text == title


def test_the_manifest_names_files_that_exist():
    manifest = read("package.json")
    (language,), (grammar,) = (manifest["contributes"][key] for key in ("languages", "grammars"))
    for name in (manifest["main"], language["configuration"], grammar["path"]):
        assert (FOLDER / name).is_file()
        assert name in manifest["files"]
    assert read(grammar["path"])["scopeName"] == grammar["scopeName"]
