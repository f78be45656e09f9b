"""`--changed-since`: one tweak costs one sheet."""

import pytest
from export.paper import export, house, houses, pack, picture, printed
from pypdf import PdfWriter

from abdsl.export.cards.revisions import METADATA_KEY


def since(source, earlier="cards.pdf", *options, name="new.pdf"):
    return printed(source, "--changed-since", source.parent / earlier, *options, name=name)


def test_one_tweak_prints_one_card_and_the_next_builds_on_it(tmp_path):
    printed(pack(tmp_path, houses(12)))
    tweaked = houses(12).replace('07": cost 3', '07": cost 4')
    (page,) = since(pack(tmp_path, tweaked))
    assert page.text.count("Hut") == page.text.count("Hut 07") == 1
    (page,) = since(pack(tmp_path, tweaked + house("Shed")), "new.pdf")
    assert "Shed" in page.text and "Hut" not in page.text


def test_a_new_version_or_a_comment_changes_no_card(tmp_path):
    source = pack(tmp_path, house())
    printed(source)
    before = (tmp_path / "cards.pdf").read_bytes()
    pack(tmp_path, "# A note.\n" + house())
    manifest = source / "pack.yaml"
    manifest.write_text(manifest.read_text().replace("2.1", "2.2"))
    run = export(source, "--changed-since", tmp_path / "cards.pdf", "--low-ink")
    assert run.status == 0 and "no card has changed" in run.err
    assert (tmp_path / "cards.pdf").read_bytes() == before


def test_only_the_copies_that_are_lacking_are_printed_and_the_rest_are_named(tmp_path):
    printed(pack(tmp_path, house("Shed", "copies 2") + houses(2)))
    source = pack(tmp_path, house("Shed", "copies 5") + houses(1))
    run = export(source, "--changed-since", tmp_path / "cards.pdf")
    assert "3 cards on 1 page" in run.err
    assert run.err.count("take out") == 1 and "take out of the box: 1 × Hut 01" in run.err


@pytest.mark.parametrize("file", ["art.png", "peat.png"])
def test_a_new_picture_under_the_old_name_is_a_change(tmp_path, file):
    text = (
        house("Shed", 'art "art.png"', "stock 1 peat")
        + 'good peat "Peat": icon "peat.png"\n'
        + houses(1)
    )
    files = {"art.png": picture("red"), "peat.png": picture("blue")}
    printed(pack(tmp_path, text, files=files))
    (page,) = since(pack(tmp_path, text, files={file: picture("green")}))
    assert "Shed" in page.text and "Hut" not in page.text


def test_an_export_of_some_cards_does_not_pass_for_all_of_them(tmp_path):
    source = pack(tmp_path, houses(2))
    printed(source, "--only", "h00")
    (page,) = since(source)
    assert page.text.count("Hut") == page.text.count("Hut 01") == 1


def test_the_first_format_is_still_read(tmp_path):
    _pdf_with(tmp_path / "old.pdf", '{"format":1,"cards":{"marsh.gone":["00ff",2,"Gone"]}}')
    run = export(pack(tmp_path, house()), "--changed-since", tmp_path / "old.pdf")
    assert run.status == 0 and "2 × Gone" in run.err


@pytest.mark.parametrize(
    ("stored", "complaint"),
    [
        (None, "is not a PDF from `abdsl export cards`"),
        ("[]", "is not a PDF from `abdsl export cards`"),
        ('{"format": 2}', "newer abdsl"),
    ],
)
def test_another_file_is_refused(tmp_path, stored, complaint):
    old = tmp_path / "old.pdf"
    _pdf_with(old, stored) if stored else old.write_text("hello")
    run = export(pack(tmp_path, house()), "--changed-since", old)
    assert run.status == 2 and complaint in run.err


def _pdf_with(path, stored):
    writer = PdfWriter()
    writer.add_metadata({METADATA_KEY: stored})
    writer.write(path)
