"""The book, tested on the pages that come out."""

import re
from pathlib import Path

import pypdfium2
import pytest
from export.marsh import MARKUP, ODD, SCRIPTS, export, marsh, page_texts, text_of
from pypdf import PdfReader

from abdsl.checks.validation import load
from abdsl.export.stories.numbering import paragraph_numbers
from support import ROOT, run_cli, write

JAPANESE_FONTS = Path("/usr/share/fonts/opentype/ipafont-gothic")
FILLER = "The tunnel goes on for some time, and then goes on again. "


@pytest.fixture(scope="module")
def pack(tmp_path_factory):
    return marsh(tmp_path_factory.mktemp("book"))


@pytest.fixture(scope="module")
def book(pack):
    return export("book", pack, to=pack.parent / "book.pdf")


@pytest.fixture(scope="module")
def text(book):
    return text_of(book).replace("\u2060", "")


@pytest.fixture(scope="module")
def number(pack, book):
    return paragraph_numbers(load([pack]), keep=False)


@pytest.fixture(scope="module")
def long_book(tmp_path_factory):
    """Paragraphs 1 to 30, each of which leads to the one that is 15 on."""
    story = "".join(
        f'paragraph {n}:\n  > Begin{n} {FILLER * 9}\n  choice "Stay": succeed\n'
        f'  choice "Go":\n    > End{n}\n    goto {(n + 14) % 30 + 1}\n'
        for n in range(1, 31)
    )
    folder = tmp_path_factory.mktemp("long")
    marsh(folder)
    base = write(folder / "base", {"cards.abd": story})
    return export("book", base, to=folder / "book.pdf")


def boxes(path, words):
    """Where `words` stand each time: left, bottom, right and top, in points."""
    for page in pypdfium2.PdfDocument(path.read_bytes()):
        text = page.get_textpage()
        search = text.search(words, match_case=True)
        while found := search.get_next():
            yield text.get_charbox(found[0])


def test_a_choice_is_in_bold_capitals_with_its_explore_numbers(book, text):
    assert "CREEP ACROSS Explore 3 / 5" in text
    assert "PAY (pay 2 coins)" in text
    fonts = set()

    def note(words, _, __, font, size):
        fonts.update([font["/BaseFont"]] if "CREEP" in words else [])

    PdfReader(book).pages[1].extract_text(visitor_text=note)
    assert fonts and all("Bold" in font for font in fonts)


def test_rewards_are_in_brackets_under_their_outcomes(text):
    assert (
        f"Any success [Gain 1 wisp {SCRIPTS.lower()}.] Explore 3 [Gain 7 coins.] "
        "Explore 5 [The nest is lined with rope. Gain 2 ropes.] Failure [Lose 1 reputation.]"
    ) in text


def is_shaded(book, words):
    picture = pypdfium2.PdfDocument(book.read_bytes())[1].render(scale=2).to_pil().convert("RGB")
    left, bottom, _, _ = next(boxes(book, words))
    x, y = round(2 * left), round(picture.height - 2 * bottom)
    return (255, 255, 255) not in {picture.getpixel((x + step, y)) for step in range(30)}


def test_only_what_must_be_kept_back_is_shaded(book):
    assert is_shaded(book, "The nest is")
    assert not is_shaded(book, "A bridge sways")
    assert not is_shaded(book, "The planks")


def test_every_kind_of_step_is_printed_in_its_order(text):
    pieces = (
        *("Some newts are gambling.", "ACCEPT (pay 1 coin)", "Roll a die: 1–4 [They win.]"),
        *("5–6 With X as your income: [A purse falls open. Gain X coins.]", "DECLINE"),
        *("After the choice: [Each rival gains 1 reed.]", "Pick a rival: [You owe"),
        *("Explore 2", "Choose one", "TAKE THE CUP [Gain 1 pot.]", "TAKE THE CLOTH (only if"),
    )
    assert re.search(".*".join(map(re.escape, pieces)), text)


def test_a_goto_gives_the_number_of_its_paragraph_in_any_book(text, number):
    assert f"[Go to paragraph {number['marsh.toad']}.]" in text
    assert f"{number['marsh.toad']} Two coins, says the toad" in text
    assert f"Failure [Go to paragraph {number['base.attic']}.]" in text


def test_of_a_required_pack_it_prints_only_the_choices_that_were_added(text, number):
    assert f"{number['base.well']} The Base Game DROP A REED IN (pay 1 reed)" in text
    assert "The well is dry" not in text
    assert "CLIMB DOWN" not in text


def test_users_text_prints_as_typed(book, text):
    assert f"A bridge sways. {ODD}" in text
    assert f"RING {ODD.upper()}" in text
    cover = page_texts(book)[0]
    assert f"Marsh {ODD}" in cover and f"Ann {ODD}" in cover
    assert MARKUP in PdfReader(book).metadata.title


def test_the_same_input_gives_the_same_bytes_in_any_folder(book, tmp_path):
    assert (
        export("book", marsh(tmp_path), to=tmp_path / "again.pdf").read_bytes() == book.read_bytes()
    )


def test_pages_have_two_columns(long_book):
    lefts = {round(left / 10) for left, *_ in boxes(long_book, "Begin")}
    assert len(lefts) == 2


def test_each_page_is_headed_with_the_paragraphs_on_it_and_holds_them_whole(long_book):
    pages = page_texts(long_book)[1:]
    assert 3 < len(pages) < 9
    for page in pages:
        begun, ended = ([*map(int, re.findall(rf"{word}(\d+)", page))] for word in ("Begin", "End"))
        assert f"{min(begun)} – {max(begun)}" in page or len(begun) == 1
        assert begun == ended


def test_only_a_paragraph_longer_than_a_page_is_parted_by_a_page_turn(tmp_path):
    def paragraph(number, prose, choices):
        offers = "".join(f'  choice "Way {k}": succeed\n' for k in range(choices))
        last = f'  choice "Last":\n    > End{number}\n    succeed\n'
        return f"paragraph {number}:\n  > Begin{number} {FILLER * prose}\n{offers}{last}"

    sizes = [(3, 1), (50, 4), (1, 22), (150, 2), (2, 0), (28, 9), (70, 1), (9, 3), (20, 20), (5, 5)]
    story = "".join(paragraph(number, *size) for number, size in enumerate(sizes, 1))
    pack = marsh(tmp_path, cards="", story=story)
    pages = page_texts(export("book", pack, to=tmp_path / "book.pdf"))
    parted = [
        number
        for page in pages
        for number in re.findall(r"Begin(\d+)", page)
        if not re.search(rf"End{number}\b", page)
    ]
    assert parted == ["4"]
    assert set(re.findall(r"(\d+) continues on the next page", " ".join(pages))) == {"4"}


@pytest.fixture(scope="module")
def odd_book(tmp_path_factory):
    story = """
        paragraph 1:
          if remembers word:
            > A "friend's" door.
            choice "Knock":
              if any fish:
                explore 2: gain 11 coins
              else:
                explore 6: gain 1 coin
          else:
            choice "Learn":
              remember word
              fail
        paragraph 2:
          > בסוף המעבר יש דלת!
          > {2 fish} and *more*
          succeed
    """
    folder = tmp_path_factory.mktemp("odd")
    manifest = "name: marsh\nlanguage: 2\nrequires: [../base]\n"
    return export(
        "book", marsh(folder, cards="", story=story, manifest=manifest), to=folder / "b.pdf"
    )


def test_choices_under_an_if_are_read_out_and_only_their_rewards_shaded(odd_book):
    assert "KNOCK Explore 2 or 6" in text_of(odd_book)
    shaded = [is_shaded(odd_book, words) for words in ("KNOCK", "LEARN", "Gain 11")]
    assert shaded == [False, False, True]


def test_quotes_are_curled_and_markup_is_read(odd_book):
    text = text_of(odd_book)
    assert "A “friend’s” door." in text
    assert "more" in text and not set("{}*") & set(text)


def test_hebrew_starts_at_the_right_margin(odd_book):
    (first_letter,), (closing_mark,) = boxes(odd_book, "ף"), boxes(odd_book, "!")
    assert closing_mark[0] < first_letter[0] and first_letter[0] > 250


def test_each_goto_links_to_the_page_of_its_paragraph(long_book):
    reader, pages = PdfReader(long_book), page_texts(long_book)
    page_of = {int(n): at for at, page in enumerate(pages) for n in re.findall(r"Begin(\d+)", page)}
    found = []
    for link in (each.get_object() for page in reader.pages for each in page.get("/Annots", ())):
        place = link["/Dest"]
        target = reader.named_destinations[place].page if isinstance(place, str) else place[0]
        found.append(reader.get_page_number(target.get_object()))
    assert found == [page_of[(n + 14) % 30 + 1] for n in range(1, 31)]


def test_nothing_is_lost_from_a_choice_longer_than_a_page_or_a_word_wider_than_a_column(tmp_path):
    story = (
        f'paragraph x:\n  > {"W" * 120}\n  choice "Go":\n    > {FILLER * 150}Finis\n    succeed\n'
    )
    book = export("book", marsh(tmp_path, story=story), to=tmp_path / "book.pdf")
    text = text_of(book)
    assert text.count("tunnel") == 150 and "Finis" in text
    assert max(right for _, _, right, _ in boxes(book, "W")) < 595 / 2


def test_letter_paper(pack, tmp_path):
    book = export("book", pack, "--paper", "letter", to=tmp_path / "book.pdf")
    assert {tuple(map(round, page.mediabox[2:])) for page in PdfReader(book).pages} == {(612, 792)}


def test_a_character_that_no_font_has_is_reported_at_its_line(tmp_path):
    pack = marsh(
        tmp_path,
        more="paragraph far:\n  > Fine.\n  succeed\n\nparagraph east:\n  > 洞窟\n  succeed\n",
    )
    run = run_cli("export", "book", pack, "-o", tmp_path / "book.pdf")
    assert run.status == 1
    assert "no font has the character" in run.out and "more.abd:6:" in run.out
    assert not (tmp_path / "book.pdf").exists()


@pytest.mark.skipif(not JAPANESE_FONTS.is_dir(), reason="needs the package fonts-ipafont-gothic")
def test_with_a_font_folder_japanese_prints_as_typed(tmp_path):
    prose = "洞窟の奥で、古い鐘が静かに鳴っている。" * 4
    pack = marsh(tmp_path, more=f"paragraph east:\n  > {prose}\n  succeed\n")
    book = export("book", pack, "--fonts", JAPANESE_FONTS, to=tmp_path / "book.pdf")
    assert prose in text_of(book).replace(" ", "")


def test_a_pack_with_no_paragraph_says_so(tmp_path):
    run = run_cli("export", "book", marsh(tmp_path, story=""), "-o", tmp_path / "book.pdf")
    assert run.status == 0
    assert "there is no paragraph" in run.err


@pytest.mark.parametrize("form", ["book.pdf", "reader.html", "json.json", "graph.svg"])
def test_a_pack_that_uses_the_whole_language_is_exported(tmp_path, form):
    source = (ROOT / "tests" / "engine" / "everything.abd").read_text("utf-8")
    pack = marsh(tmp_path, cards="", story=source)
    made = export(form.partition(".")[0], pack, to=tmp_path / form)
    text = text_of(made) if form.endswith("pdf") else made.read_text("utf-8")
    for label in re.findall(
        r'choice "(.*?)"', source.partition("paragraph")[2].split("\nhouse")[0]
    ):
        assert label.lower() in text.lower()
