"""A pack's own colours, fonts and template, and the bounds on a stranger's."""

import re
import sys

import pytest
from export.paper import house, houses, pack, picture, printed, refused
from pypdf import PdfReader

from abdsl.diagnostics import limits
from abdsl.export.theme import COLOURS
from support import ROOT

TEMPLATE = "style: {template: own.typ}"
SENTENCE = "The marsh is wide and the boat is very small. "


def templated(folder, source, text=None):
    return pack(folder, text or house(), TEMPLATE, {"own.typ": source})


def test_a_pack_sets_its_colours_and_fonts(tmp_path):
    style = 'style:\n  colours: {house: "#0000ff", paper: 00ff00}\n  title_font: DejaVu Sans Mono\n'
    (page,) = printed(pack(tmp_path, house(), style))
    assert page.box_of("#0000ff") and page.box_of("#00ff00")
    assert b"DejaVuSansMono" in (tmp_path / "cards.pdf").read_bytes()


def test_an_unknown_font_is_reported_in_the_manifest(tmp_path):
    report = refused(pack(tmp_path, house(), "style:\n  text_font: Libertinus Serf\n"))
    assert "pack.yaml:5:" in report and "`Libertinus Serif`" in report


def test_a_template_gets_exactly_what_the_manual_promises(tmp_path):
    (page,) = printed(templated(tmp_path, '#let front(card) = card.keys().join(" ")'))
    manual = (ROOT / "docs" / "guide" / "printing.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\| (`card\..*?) \|", manual, re.MULTILINE)
    promised = re.findall(r"`card\.([\w-]+)`", " ".join(rows))
    assert sorted(page.text.replace("\x02", "-").replace("\ufffe", "-").split()) == sorted(promised)


def test_the_manuals_template_prints(tmp_path):
    manual = (ROOT / "docs" / "guide" / "printing.md").read_text(encoding="utf-8")
    source = re.search(r"```typst\n(.*?)```", manual, re.DOTALL)[1]
    text = house("#x *z*", f'text "{SENTENCE * 9}"') + 'villager cook "Cook": skills quill\n'
    (page,) = printed(templated(tmp_path, source, text))
    assert "#x *z*" in page.text and "Cook" in page.text
    assert 6 <= page.type_size("The marsh") < 10
    (tmp_path / "cards.pdf").unlink()
    text = (
        houses(1) + house("Hut", f'text "{SENTENCE * 40}"') + f'house inn "{"Wide" * 20}": cost 1\n'
    )
    report = refused(templated(tmp_path, source, text))
    assert "the text of `hut` does not fit" in report and "in `inn` is too wide" in report
    assert "h00" not in report


def test_a_template_uses_the_packs_images_and_cannot_draw_past_its_card(tmp_path):
    source = """
        #let huge(path) = image(path, width: 30cm, height: 30cm)
        #let front(card) = place(dx: -9cm, dy: -9cm, huge(card.images.at("a.png")))
    """
    files = {"own.typ": source, "a.png": picture("#ff00ff")}
    (page,) = printed(pack(tmp_path, house(), "style: {template: own.typ, images: [a.png]}", files))
    left, top, right, bottom = page.box_of("#ff00ff")
    assert (right - left, bottom - top) == pytest.approx((63.5, 88.9), abs=0.4)


def test_a_template_draws_only_its_own_packs_cards(tmp_path):
    source = templated(tmp_path, "#let front(card) = [Mine: #card.title]")
    (page,) = printed(source, "--only", "hut,home")
    assert "Mine: Hut" in page.text and "Mine: Home" not in page.text
    assert page.box_of(COLOURS["starting"], within=3)


@pytest.mark.parametrize(
    ("source", "problem", "place"),
    [
        ("#let front(card) = card.titel", 'key "titel"', "own.typ:1:25"),
        ("// A note.\n#let front(card) = nope", "unknown variable: nope", "own.typ:2:20"),
        ("#let back(card) = []", "defines no `front(card)`", "pack.yaml:4:"),
        ("#let front(card) = lorem(900)", "draws for `hut` does not fit", "cards.abd:1:7"),
        ("#let front(card) = [a#pagebreak()b]", "pagebreaks are not allowed", "own.typ:1:"),
        ('#let front(card) = read("../../secret")', "template failed", "own.typ:1:"),
        ('Hello\n#import "@local/other:1.0.0": *', "may not use `import`", "own.typ:2:2"),
        ('#let front(card) = eval("1")', "may not use `eval`", "own.typ:1:20"),
    ],
)
def test_a_templates_fault_is_reported_where_it_is(tmp_path, source, problem, place):
    report = refused(templated(tmp_path, source))
    assert problem in report and place in report


def test_a_template_cannot_read_the_files_around_it(tmp_path):
    (tmp_path / "secret").write_text("hunter2")
    path = (tmp_path / "secret").as_posix()
    report = refused(templated(tmp_path, f'#let front(card) = read("{path}")'))
    assert "file not found" in report and "hunter2" not in report


@pytest.mark.parametrize("name", ["../own.typ", "link.typ"])
def test_a_template_must_be_inside_its_pack(tmp_path, name):
    source = pack(tmp_path, house(), f"style: {{template: {name}}}")
    (tmp_path / "own.typ").write_text("#let front(card) = []")
    (source / "link.typ").symlink_to(tmp_path / "own.typ")
    assert "is outside its pack" in refused(source)


def test_a_template_that_never_ends_is_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "TEMPLATE_SECONDS", 1)
    source = "#for a in range(99999) { for b in range(99999) { } }"
    assert "past the limit of 1 seconds" in refused(templated(tmp_path, source))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces the limit")
def test_a_template_that_fills_the_memory_is_stopped(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "TEMPLATE_MEMORY", 300 * limits.MIB)
    source = '#let front(card) = str(("x" * 400000000).len())'
    assert "300 MiB of memory" in refused(templated(tmp_path, source))


def test_python_files_in_the_current_folder_are_not_run(tmp_path, monkeypatch):
    source = templated(tmp_path, "#let front(card) = card.title")
    (source / "typst.py").write_text("raise SystemExit(1)")
    monkeypatch.chdir(source)
    assert printed(source)[0].text == "Hut"


def test_a_template_cannot_attach_files_to_the_sheets(tmp_path):
    printed(
        templated(tmp_path, '#let front(card) = [#pdf.attach("a.txt", bytes("a"))#link("a")[a]]')
    )
    sheets = PdfReader(tmp_path / "cards.pdf")
    assert not sheets.attachments and "/Annots" not in sheets.pages[0]
