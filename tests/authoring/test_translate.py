"""`abdsl translate`, through the life of a translation."""

import pytest

from abdsl.checks.validation import load
from abdsl.wording import Wording
from support import run_cli, write

MANIFEST = "name: marsh\nrequires: []\n"  # without base, it loads at once
SOURCE = """
house mill "Mill":
  > It turns at 50% speed.
  cost 1
starting villager ann "Ann"
"""


class Pack:
    def __init__(self, folder):
        self.folder = write(folder, {"pack.yaml": MANIFEST, "all.abd": SOURCE})
        self.source, self.po = folder / "all.abd", folder / "locale" / "de.po"

    def translate(self, *arguments):
        return run_cli("translate", self.folder, *arguments)

    def gaps(self):
        run = self.translate("--check", "--format", "json")
        (state,) = run.json["translations"]
        return run.status, {gap: state[gap] for gap in ("missing", "stale", "unused") if state[gap]}

    def printed(self, id="mill"):
        card = Wording(load([self.folder]), "de").catalog.cards[f"marsh.{id}"]
        return card.title, card.flavour


def edit(path, old, new):
    text = path.read_text(encoding="utf-8")
    assert old in text
    path.write_text(text.replace(old, new), encoding="utf-8")


@pytest.fixture
def pack(tmp_path):
    pack = Pack(tmp_path / "marsh")
    assert pack.translate("--lang", "de").status == 0
    edit(pack.po, '"Ann"\nmsgstr ""', '"Ann"\nmsgstr "Anna"')
    edit(pack.po, '"Mill"\nmsgstr ""', '"Mill"\nmsgstr "Mühle"')
    edit(pack.po, 'speed."\nmsgstr ""', 'speed."\nmsgstr "Sie dreht sich halb."')
    return pack


def test_words_go_out_and_come_back(pack):
    assert pack.gaps() == (0, {})
    assert pack.printed() == ("Mühle", "Sie dreht sich halb.")


def test_an_update_with_nothing_to_do_keeps_the_file_and_its_comments(pack):
    edit(pack.po, 'msgid ""\n', "# By the translator.\n" + 'msgid ""\n')
    edit(
        pack.po, '#: all.abd\nmsgctxt "mill title"', '# Or Werk?\n#: all.abd\nmsgctxt "mill title"'
    )
    before = pack.po.read_bytes()
    assert not pack.translate().out.startswith("wrote")
    assert pack.po.read_bytes() == before


def test_a_new_text_is_missing_and_is_printed_as_written(pack):
    edit(pack.source, "cost 1\n", 'cost 1\nhouse well "Well": cost 1\n')
    before = pack.po.read_bytes()
    assert pack.gaps() == (1, {"missing": 1})
    assert "`Well` has no de translation\n" in pack.translate("--check").out
    assert pack.po.read_bytes() == before
    assert pack.printed("well") == ("Well", "")


def test_a_changed_text_is_stale_until_a_translator_has_looked_at_it(pack):
    edit(pack.source, "50%", "full")
    assert "has changed since it was translated" in pack.translate("--check").out
    for _ in range(2):
        assert pack.gaps() == (1, {"stale": 1})
        assert pack.printed() == ("Mühle", "It turns at full speed.")
        pack.translate()
    assert "#. Was: It turns at 50% speed." in pack.po.read_text(encoding="utf-8")
    edit(pack.po, "#, fuzzy\n", "")
    assert pack.gaps() == (0, {})
    assert pack.printed() == ("Mühle", "Sie dreht sich halb.")


def test_a_translation_follows_a_renamed_card(pack):
    edit(pack.source, "house mill", "house windmill")
    pack.translate()
    assert pack.gaps() == (0, {})
    assert pack.printed("windmill") == ("Mühle", "Sie dreht sich halb.")


def test_the_translation_of_a_deleted_text_comes_back_with_it(pack):
    edit(pack.source, "  > It turns", "  # It turns")
    assert pack.gaps() == (1, {"unused": 1})
    pack.translate()
    assert pack.gaps() == (0, {})
    edit(pack.source, "  # It turns", "  > It turns")
    pack.translate()
    assert pack.printed() == ("Mühle", "Sie dreht sich halb.")


@pytest.mark.parametrize("command", [["translate"], ["show", "mill", "--lang", "de"]])
def test_a_damaged_file_is_reported_and_left_alone(pack, command):
    edit(pack.po, '"Mühle"', '"Mühle')
    before = pack.po.read_bytes()
    run = run_cli(*command, pack.folder, "--format", "json")
    (fault,) = run.json["diagnostics"]
    assert run.status == 1
    assert fault["file"].endswith("de.po")
    assert before.decode().split("\n")[fault["line"] - 1] == 'msgstr "Mühle'
    assert pack.po.read_bytes() == before


def test_a_link_out_of_the_pack_is_neither_read_nor_written(pack, tmp_path):
    outside = pack.po.rename(tmp_path / "outside.po")
    pack.po.symlink_to(outside)
    run = pack.translate()
    assert run.status == 1
    assert "link out of its pack" in run.out + run.err


def test_lone_files_in_one_folder_keep_their_translations_apart(tmp_path, small_base):
    write(tmp_path, {"one.abd": SOURCE, "two.abd": SOURCE})
    for name in ("one.abd", "two.abd"):
        assert run_cli("translate", tmp_path / name, "--lang", "pt-br").status == 0
    names = sorted(path.name for path in (tmp_path / "locale").iterdir())
    assert names == ["one.pt_BR.po", "two.pt_BR.po"]


@pytest.mark.parametrize(
    ("arguments", "message"),
    [([], "start one with `--lang`"), (["--lang", "../x"], "not the code of a language")],
)
def test_a_language_must_be_named(tmp_path, arguments, message):
    pack = Pack(tmp_path)
    run = pack.translate(*arguments)
    assert (run.status, message in run.err) == (2, True)
    assert not pack.po.parent.exists()
