"""Files as people and editors really save them mean what a clean file means."""

import codecs
import re
import unicodedata

import pytest

import abdsl
from support import write

pytestmark = pytest.mark.usefixtures("small_base")

CLEAN = """\
house café "Café São João":
  > Warm – and never quiet.
  cost 6
  action grind "Grind" once per round:
    roll:
      1-3: gain 2 cider
      4-6: gain 1 point per fish

rule crème "Crème":
  points 1 if owns café
"""
MANIFEST = 'name: marsh\ntitle: "Marais d\'été"\nrules:\n  rounds: 5\n'


def _indented(unit):
    return lambda text: re.sub(r"(?m)^(  )+", lambda m: unit * (len(m[0]) // 2), text)


SAVED = {
    "BOM": lambda text: text.encode("utf-8-sig"),
    "UTF-16 LE": lambda text: codecs.BOM_UTF16_LE + text.encode("utf-16-le"),
    "UTF-16 BE": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "UTF-16 without a mark": lambda text: text.encode("utf-16-le"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "CRLF": lambda text: text.replace("\n", "\r\n"),
    "CR": lambda text: text.replace("\n", "\r"),
    "tabs": _indented("\t"),
    "one space": _indented(" "),
    "seven spaces": _indented(" " * 7),
    "no-break spaces": lambda text: re.sub(
        r'(?m)"[^"\n]*"|^ *>.*| ', lambda found: "\u00a0" if found[0] == " " else found[0], text
    ),
    "trailing spaces": lambda text: text.replace("\n", " \t \n"),
    "blank lines": lambda text: text.replace("\n", "\n\n   \n"),
    "comments at the margin": lambda text: text.replace("\n", '\n# a "note": here\n'),
    "a last comment": lambda text: text + "  # the end",
    "no last newline": str.rstrip,
    "curly quotes": lambda text: re.sub(r'"(.*?)"', r"“\1”", text),
    "en dashes": lambda text: re.sub(r"(\d)-(\d)", r"\1–\2", text),
    "capitals": lambda text: re.sub(r"\b(house|cost|gain|per|owns|name|rounds)\b", _upper, text),
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text),
    "accents stored both ways": lambda text: text.replace("owns café", "owns CAFE\u0301"),
}


def _upper(match):
    return match[0].upper()


def _bytes(content):
    return content if isinstance(content, bytes) else content.encode()


def meaning(*paths):
    report = abdsl.validate(*paths)
    assert report.diagnostics == ()
    declarations = [d for file in report.catalog.files["marsh"] for d in file.declarations]
    return declarations, report.catalog.sources["marsh"].manifest.title, report.catalog.rules


@pytest.fixture
def clean(tmp_path):
    return write(tmp_path / "clean", {"pack.yaml": MANIFEST, "cards.abd": CLEAN})


@pytest.mark.parametrize("saved", SAVED.values(), ids=SAVED)
def test_a_file_saved_another_way_means_the_same(saved, clean, tmp_path):
    files = {"pack.yaml": _bytes(saved(MANIFEST)), "cards.abd": _bytes(saved(CLEAN))}
    assert files["cards.abd"] != CLEAN.encode()
    assert meaning(write(tmp_path / "other", files)) == meaning(clean)


@pytest.mark.parametrize("name", ["BOM", "UTF-16 LE", "Windows-1252", "CRLF", "CR"])
def test_a_fault_keeps_its_line_and_column(name, tmp_path):
    write(tmp_path, {"a.abd": SAVED[name](CLEAN.replace("owns café", "owns cafè"))})
    (found,) = abdsl.validate(tmp_path / "a.abd").diagnostics
    assert (found.span[1:3], found.replacement) == ((10, 20), "café")


@pytest.mark.parametrize("id", ["moinho_d_água", "мельница", "水車小屋", "चक्की", "طاحونة", "โรงสี"])
def test_ids_in_any_script(id, tmp_path):
    write(tmp_path, {"a.abd": f'house {id} "M":\n  cost 1\n  points 1 if owns {id}\n'})
    assert f"a.{id}" in abdsl.load(tmp_path / "a.abd").cards


def test_paths_with_spaces_and_clutter(clean, tmp_path):
    clutter = [".#cards.abd", "._cards.abd", "#cards.abd#", "cards.abd~", "cards.abd.bak"]
    clutter += ["~$cards.abd", ".cards.abd.swp", ".git/x.abd", "__MACOSX/cards.abd", "Thumbs.db"]
    files = {"pack.yaml": MANIFEST, "my cards/the best.ABD": CLEAN}
    folder = write(tmp_path / "My Pack (2)", files | dict.fromkeys(clutter, b"\0\1house"))
    assert meaning(folder) == meaning(clean)


def test_a_file_reached_twice_is_read_once(clean):
    expected = meaning(clean)
    (clean / "link.abd").symlink_to("cards.abd")
    (clean / "loop").symlink_to(".")
    assert meaning(clean, clean / "cards.abd", clean / ".." / "clean") == expected


@pytest.mark.parametrize(
    ("data", "line", "words"),
    [
        (b"PK\x03\x04...", 1, "a word processor's document"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(1, 128)), 1, "not a text file"),
        ("# ône\n# two ".encode() + b"\x81\n", 2, "not text in any encoding"),
    ],
)
def test_a_file_that_is_not_text_says_so(data, line, words, tmp_path):
    (found,) = abdsl.validate(write(tmp_path, {"a.abd": data})).diagnostics
    assert (found.code, found.span.line) == ("E003", line)
    assert words in found.message


def test_a_link_out_of_the_pack_is_not_read(clean, tmp_path):
    write(tmp_path, {"private.txt": "a secret"})
    (clean / "out.abd").symlink_to(tmp_path / "private.txt")
    report = abdsl.validate(clean)
    assert [each.message for each in report.diagnostics] == ["this is a link out of its pack"]
    assert "secret" not in str(report.catalog.sources.texts())
