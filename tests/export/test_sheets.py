"""Cards on sheets: how many, where, and what is behind them."""

import os
import subprocess
import sys
from contextlib import nullcontext

import pytest
from export.paper import POKER, export, house, houses, pack, pages_of, printed, where
from hypothesis import assume, given
from hypothesis import strategies as st
from PIL import ImageChops, ImageStat

from abdsl.diagnostics.model import UsageError
from abdsl.export.cards import cardpress
from abdsl.export.cards.faces import Printing
from abdsl.export.cards.sheet_layout import SIZES, Layout, Size
from abdsl.export.cards.sheets import card_sheets
from abdsl.export.paper import PAPERS
from abdsl.export.theme import COLOURS
from abdsl.packs.disk import bundled_packs
from abdsl.wording import Wording
from support import catalog_of, run_cli

TWO_KINDS = houses(3) + 'outpost pit "Pit": cost 2\n'


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize(("count", "pages"), [(9, 1), (10, 2), (18, 2)])
def test_nine_cards_fill_a_page_and_none_is_lost(tmp_path, paper, count, pages):
    sheets = printed(pack(tmp_path, houses(count)), "--paper", paper)
    assert len(sheets) == pages
    assert (sheets[0].width, sheets[0].height) == pytest.approx(PAPERS[paper][1:], abs=0.01)
    for number in range(count):
        assert sheets[number // 9].text.count(f"Hut {number:02}") == 1


def test_no_card_is_lost_between_batches(tmp_path, monkeypatch):
    monkeypatch.setattr(cardpress, "BATCH", 4)
    (page,) = printed(pack(tmp_path, houses(9)))
    middles = [page.middle(f"Hut {number:02}") for number in range(9)]
    assert middles == sorted(middles, key=lambda point: (round(point[1] / 40), point[0]))


def test_a_poker_card_is_printed_at_its_true_size(tmp_path):
    (page,) = printed(pack(tmp_path, house()), "--bleed", 0)
    left, top, right, bottom = page.box_of(COLOURS["house"], within=4)
    assert (right - left, bottom - top) == pytest.approx(POKER, abs=0.4)


def test_an_exact_fit_loses_no_column(tmp_path):
    (page,) = printed(pack(tmp_path, houses(9)), "--size", "70x99", "--margin", 0)
    assert page.middle("Hut 08")[0] == pytest.approx(175, abs=0.5)


def test_an_exact_fit_survives_rounding():
    assert len(Layout(PAPERS["letter"], margin=6.35).places) == 9
    assert len(Layout(PAPERS["letter"], margin=6.36).places) < 9


def test_an_impossible_fit_is_explained(tmp_path):
    run = export(pack(tmp_path, house()), "--size", "198x280", "--bleed", 3)
    assert run.status == 2
    assert "198 × 280 mm (204 × 286 mm with its bleed) does not fit on A4" in run.err
    assert "room for 200 × 287 mm" in run.err


@given(
    st.sampled_from(list(PAPERS.values())),
    st.sampled_from(list(SIZES.values())) | st.builds(Size, st.floats(30, 200), st.floats(30, 200)),
    st.floats(0, 10),
    st.floats(0, 30),
    st.sampled_from(["none", "long", "short", "fold"]),
)
def test_cards_stay_inside_the_margins_and_off_each_other(paper, size, bleed, margin, backs):
    try:
        layout = Layout(paper, size, bleed, margin, backs)
    except UsageError:
        assume(False)
    places = [*layout.places, *(map(layout.behind, layout.places) if backs == "fold" else ())]
    width, height = (side + 2 * bleed - 0.001 for side in size[:: -1 if places[0].turn else 1])
    for index, (x, y, _) in enumerate(places):
        assert margin <= x - width / 2 and x + width / 2 <= layout.sheet.width - margin
        assert margin <= y - height / 2 and y + height / 2 <= layout.sheet.height - margin
        assert all(abs(x - a) >= width or abs(y - b) >= height for a, b, _ in places[:index])


def test_crop_marks_are_in_line_with_the_cuts_and_bleed_passes_them(tmp_path):
    (page,) = printed(pack(tmp_path, house()), "--bleed", 2)
    left, top, right, _ = page.box_of(COLOURS["house"], within=4)
    above = page.image(10).convert("L").crop((0, round(top * 10) - 25, 2100, round(top * 10) - 24))
    marks = [x / 10 for x, grey in enumerate(above.tobytes()) if grey < 200]
    assert (min(marks), max(marks)) == pytest.approx((left + 2, right - 2), abs=0.3)


@pytest.mark.parametrize("options", [(), ("--bleed", 3), ("--paper", "letter")])
@pytest.mark.parametrize("backs", ["long", "short", "fold"])
def test_backs_line_up_with_their_fronts_on_a_part_filled_sheet(tmp_path, backs, options):
    pages = printed(pack(tmp_path, TWO_KINDS), "--backs", backs, *options)
    front, back = pages[-1:] * 2 if backs == "fold" else pages
    half = front.width / 2

    def turned_over(x, y):
        return (x, front.height - y) if backs == "short" else (front.width - x, y)

    def outline(page, side):
        image = page.image(4)
        if backs == "fold":
            image.paste("white", (round(side * half * 4), 0, round((side + 1) * half * 4), 2000))
        return [edge / 4 for edge in where(image, COLOURS["outpost"], within=3)]

    left, top, right, bottom = outline(front, 1)
    (x1, y1), (x2, y2) = turned_over(left, top), turned_over(right, bottom)
    expected = min(x1, x2), min(y1, y2), max(x1, x2), max(y1, y2)
    assert outline(back, 0) == pytest.approx(expected, abs=0.6)
    # Both titles lie below the middle of a card, so they meet only if both are the same way up.
    assert back.middle("Outpost") == pytest.approx(turned_over(*front.middle("Pit")), abs=13)


def test_the_offset_moves_only_the_backs(tmp_path):
    source = pack(tmp_path, house())
    front, back = printed(source, "--backs", "long")
    same, moved = printed(source, "--backs", "long", "--offset", "1.5,-0.5")
    x, y = back.middle("House")
    assert moved.middle("House") == pytest.approx((x + 1.5, y - 0.5), abs=0.01)
    assert same.middle("Hut") == front.middle("Hut")


def test_a_packs_own_colours_do_not_mark_its_cards_from_behind(tmp_path):
    _, plain = printed(pack(tmp_path, house()), "--backs", "long")
    style = 'style: {colours: {house: "#0000ff"}}'
    front, back = printed(pack(tmp_path, house("Other"), style), "--backs", "long")
    assert front.box_of("#0000ff")
    assert ImageChops.difference(plain.image(), back.image()).getbbox() is None


def test_low_ink_uses_a_fraction_of_the_ink_and_says_the_same(tmp_path):
    source = pack(tmp_path, TWO_KINDS)
    (full,), (draft,) = printed(source), printed(source, "--low-ink")
    inks = [255 - ImageStat.Stat(page.image().convert("L")).mean[0] for page in (full, draft)]
    assert inks[1] < inks[0] / 5
    assert draft.text == full.text


def test_copies_are_printed_and_starting_cards_once_for_each_seat(tmp_path):
    text = house("Hut", "copies 3") + 'starting villager cook "Cook": skills quill\n'
    (page,) = printed(pack(tmp_path, text))
    assert [page.text.count(name) for name in ("Hut", "Cook", "Scout")] == [3, 4, 0]


def test_a_changed_card_is_printed_with_the_name_of_the_pack_that_changed_it(tmp_path):
    (page,) = printed(pack(tmp_path, "change home: beds 5\n"))
    assert page.text.count("Home") == page.text.count("marsh 2.1") == 4


def test_only_prints_just_those_cards(tmp_path):
    source = pack(tmp_path, houses(12) + 'remove home\nstarting house den "Den": beds 3\n')
    (page,) = printed(source, "--only", "h03,H11", "--only", "scout")
    assert [page.text.count(name) for name in ("Hut", "Hut 03", "Hut 11", "Scout")] == [2, 1, 1, 4]
    for name, why in [("scuot", "`scout`?"), ("fish", "has no card"), ("home", "is removed by")]:
        run = export(source, "--only", name)
        assert run.status == 2 and why in run.err


def test_a_pack_without_cards_writes_nothing(tmp_path):
    run = export(pack(tmp_path, 'resource peat "Peat"\n'))
    assert run.status == 0 and "no cards to print" in run.err
    assert not (tmp_path / "cards.pdf").exists()


@pytest.mark.parametrize(
    ("options", "complaint"),
    [
        (["--size", "pocker"], "no card size `pocker`"),
        (["--size", "5x90"], "from 30 to 400 mm, not 5"),
        (["--bleed", "-1"], "`--bleed` must be from 0 to 10"),
        (["--margin", "nan"], "`--margin` must be from"),
        (["--offset", "1"], "two lengths"),
        (["--offset", "1,1"], "needs `--backs long`"),
        (["--fonts", "nowhere"], "no font folder"),
    ],
)
def test_a_wrong_option_is_explained(tmp_path, options, complaint):
    run = export(pack(tmp_path, house()), *options)
    assert run.status == 2 and complaint in run.err


def test_the_same_input_gives_the_same_bytes_in_any_folder_and_process(tmp_path):
    text = TWO_KINDS + 'villager cook "Cook": skills quill, hammer\n'
    printed(pack(tmp_path / "here", text), "--backs", "long")
    command = [sys.executable, "-m", "abdsl_cli", "export", "cards", "-o", "../cards.pdf"]
    others = {"PYTHONHASHSEED": "7", "TZ": "Asia/Tokyo", "RAYON_NUM_THREADS": "3"}
    there = pack(tmp_path / "there", text)
    subprocess.run([*command, "--backs", "long"], cwd=there, env=os.environ | others, check=True)
    first, second = (tmp_path / folder / "cards.pdf" for folder in ("here", "there"))
    assert first.read_bytes() == second.read_bytes()


@pytest.mark.parametrize("lang", ["en", "pt_BR"])
def test_every_bundled_card_prints_without_a_warning(tmp_path, lang):
    packs = bundled_packs()
    run = run_cli("export", "cards", *packs, "-o", tmp_path / "all.pdf", "--lang", lang)
    assert (run.status, run.out) == (0, "") and "warning" not in run.err
    text = " ".join(page.text for page in pages_of(tmp_path / "all.pdf"))
    assert f"{len(pages_of(tmp_path / 'all.pdf'))} pages" in run.err
    assert lang != "en" or "The Drowned Bells" in text
    assert ("Uma vez por rodada" in text) == (lang == "pt_BR")


def test_progress_is_told_of_every_card_batch_by_batch(monkeypatch):
    monkeypatch.setattr(cardpress, "BATCH", 2)
    heard = []

    def progress(total):
        heard.append(total)
        return nullcontext(heard.append)

    card_sheets(Wording(catalog_of(houses(5))), {}, Layout(), Printing(), progress)
    assert heard == [5, 2, 2, 1]
