"""What is on a card: its text, icons and art, and what happens when they do not fit."""

import shutil
from itertools import combinations
from pathlib import Path

import pytest
from export.paper import house, houses, pack, picture, printed, refused, where
from PIL import Image, ImageChops, ImageStat

from abdsl.export.cards.sheet_layout import SIZES
from abdsl.export.iconset import own_icons
from abdsl.export.press import Press
from abdsl.export.scenes import scene
from abdsl.export.theme import COLOURS
from abdsl.packs.catalog import BUILDING_KINDS, VILLAGER_KINDS
from support import bundled, catalog_of, run_cli

MAGENTA = "#ff00ff"
SENTENCE = "The marsh is wide and the boat is very small. "
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {} {}" overflow="visible">{}</svg>'
JAPANESE_FONT = next(Path("/usr/share/fonts").rglob("ipag.ttf"), None)


def test_a_card_shows_its_numbers_its_rules_and_its_pack(tmp_path):
    lines = ["> Damp.", "beds 4", "income 5", "points 6", "stock 7 fish", "tags farm"]
    (page,) = printed(pack(tmp_path, house("Hut", *lines, "when built: gain 8 coins")))
    for words in ("Hut", "Damp.", "farm", "+5", "When built, gain 8", "coins", "marsh 2.1"):
        assert words in page.text
    cost, stock, title, beds, income, points = map(page.middle, ["3", "7", "Hut", "4", "+5", "6"])
    assert cost[1] < stock[1] < title[1] < beds[1]
    assert beds[0] < income[0] < points[0]


def test_numbers_keep_their_places_whatever_else_is_on_the_card(tmp_path):
    (bare,) = printed(pack(tmp_path, house("Hut", "points 6")))
    (full,) = printed(pack(tmp_path, house("Hut", "points 6", "beds 4", f'text "{SENTENCE * 6}"')))
    for number in "36":
        assert bare.middle(number) == pytest.approx(full.middle(number), abs=0.01)


def test_a_cave_shows_the_numbers_of_the_book(tmp_path):
    text = (
        "cave wet_stair:\n  1-4: eel\n  5-6: toad\nparagraph eel: succeed\nparagraph toad: fail\n"
    )
    source = pack(tmp_path, text)
    numbers = "version: 1\npack: marsh\nprefix: MR\nnumbers:\n  41: eel\n  7: toad\n"
    (source / "paragraph-numbers.yaml").write_text(numbers)
    (page,) = printed(source)
    assert "Wet Stair" in page.text
    assert [word for word in page.text.split() if word.startswith("MR")] == ["MR41"] * 4 + [
        "MR7"
    ] * 2


def test_long_text_shrinks_but_stays_legible_and_whole(tmp_path):
    sizes = []
    for repeats in (1, 8, 20):
        (page,) = printed(pack(tmp_path, house("Hut", f'text "{SENTENCE * repeats}Done."')))
        assert page.text.count("marsh is") + page.text.count("marsh 2.1") == repeats + 1
        assert page.find("Done.")[3] < page.find("marsh 2.1")[1] - 2
        sizes.append(page.type_size("The marsh"))
    assert sizes[0] > sizes[1] > sizes[2] >= 6


def test_a_long_title_takes_two_lines(tmp_path):
    (page,) = printed(pack(tmp_path, house("The Very Old House at the Far End of the Wet Marsh")))
    assert page.find("Marsh")[1] > page.find("The Very")[1] + 2
    assert page.type_size("Marsh") >= 6


@pytest.mark.parametrize(
    ("card", "problem"),
    [
        (house("Hut", f'text "{SENTENCE * 40}"'), "the text of `hut` does not fit"),
        (house("Hut", f"> {SENTENCE * 40}"), "the text of `hut` does not fit"),
        (house(SENTENCE * 3), "the title of `hut` does not fit"),
        (house("W" * 30), "the title of `hut` does not fit"),
        (house("Hut", f'text "A {"Wide" * 16} word"'), "the word `WideWide"),
        (house("Hut", f"> A {'wide' * 20} word"), "the word `widewide"),
        (house("Hut", f"tags {'wide' * 9}"), "the word `widewide"),
        (house("Hut 茶"), "no font has the character `茶` (U+8336)"),
        (house("Hut", "> A 🦆."), "no font has the character `🦆`"),
    ],
    ids=lambda value: value[:24],
)
def test_what_cannot_be_printed_is_reported_at_its_card(tmp_path, card, problem):
    report = refused(pack(tmp_path, houses(2) + card))
    assert problem in report
    assert report.count("error[") == 1 and "cards.abd:3:7" in report


def test_every_card_that_does_not_fit_is_reported_at_once(tmp_path):
    text = "".join(f'house h{n} "{SENTENCE * 3}": cost 1\n' for n in range(3))
    report = refused(pack(tmp_path, text + f'change home: text "{SENTENCE * 40}"\n'))
    assert all(f"cards.abd:{line}:" in report for line in (1, 2, 3, 4))


def test_a_decks_title_that_is_too_long_for_its_back_is_reported(tmp_path):
    text = (
        f'deck lake "{SENTENCE * 3}"\ncave pool:\n  in lake\n  1-6: eel\nparagraph eel: succeed\n'
    )
    report = refused(pack(tmp_path, text), "--backs", "long")
    assert "does not fit on the back" in report and "cards.abd:1:" in report


@pytest.mark.parametrize("size", SIZES)
def test_the_largest_numbers_stay_on_the_card_in_every_size(tmp_path, size):
    text = (
        'house hut "Hut":\n  cost 999999\n  beds 888\n  points 777777\n  stock 66 fish renewing\n'
    )
    (page,) = printed(pack(tmp_path, text), "--size", size)
    left, top, right, bottom = page.box_of(COLOURS["house"], within=4)
    for number in ("999999", "888", "777777", "66"):
        box = page.find(number)
        assert left + 2 < box[0] < box[2] < right - 2 and top + 2 < box[1] < box[3] < bottom - 2


def test_a_lantern_for_every_roll_and_a_stock_of_many_goods_fit(tmp_path):
    goods = ("peat", "reed", "clay", "moss", "salt")
    text = house("Hut", *(f"stock 9 {good} renewing" for good in goods))
    text += "".join(f'good {good} "{good}"\n' for good in goods)
    steps = ", ".join(f"{roll + 10} on {roll}+" for roll in range(1, 7))
    (page,) = printed(pack(tmp_path, text + f'villager cook "Cook": lanterns {steps}\n'))
    assert all(word in page.text for word in (*goods, "11", "13", "16"))


@pytest.mark.parametrize("words", ["#x $y$ *z* <b>", "Żółć Пещера", "_a_ @b `c` // d -- e"])
def test_text_prints_as_typed(tmp_path, words):
    (page,) = printed(pack(tmp_path, house(words, f"> {words}", f'text "{words}"')))
    assert page.text.count(words) == 3


@pytest.mark.skipif(JAPANESE_FONT is None, reason="needs Debian's fonts-ipafont-gothic")
@pytest.mark.parametrize("folder", ["marsh/fonts", "elsewhere"])
def test_japanese_prints_with_a_font_folder(tmp_path, folder):
    flavour = "山の茶屋で旅人が休む" * 6
    source = pack(tmp_path, house("茶屋", f"> {flavour}"))
    (tmp_path / folder).mkdir()
    shutil.copy(JAPANESE_FONT, tmp_path / folder)
    (page,) = printed(source, *(("--fonts", tmp_path / folder) if folder == "elsewhere" else ()))
    assert flavour in page.text.replace(" ", "")
    left, top, right, bottom = (round(edge * 20) for edge in page.find("茶屋"))
    image, half = page.image(20), (right - left) // 2
    first, second = (image.crop((x, top, x + half, bottom)) for x in (left, left + half))
    # Two boxes for missing characters would look alike.
    assert ImageStat.Stat(ImageChops.difference(first, second).convert("L")).mean[0] > 20


def test_an_icon_sits_on_the_baseline_at_the_end_of_a_line_and_alone(tmp_path):
    template = """
        #let front(card) = block(width: 100%, height: 100%, fill: white, inset: 8mm, {
          set text(20pt)
          grid(columns: (1fr, 1fr, 1fr), [HH], [H#icon("marsh.peat")], [#icon("marsh.reed")])
        })
    """
    text = house() + 'good peat "Peat": icon "peat.png"\ngood reed "Reed": icon "reed.png"\n'
    files = {"own.typ": template, "peat.png": picture(MAGENTA), "reed.png": picture("#00ff00")}
    (page,) = printed(pack(tmp_path, text, "style: {template: own.typ}", files))
    _, capital, _, baseline = page.find("HH")
    last, alone = page.box_of(MAGENTA), page.box_of("#00ff00")
    assert alone[1::2] == pytest.approx(last[1::2], abs=0.2)
    assert last[1] < capital and baseline < last[3] < baseline + 0.25 * (last[3] - last[1])


def test_an_icon_in_a_cards_rules_sits_on_the_line_of_its_number(tmp_path):
    text = house("Hut", "when built: gain 7 peat") + 'good peat "Peat": icon "peat.png"\n'
    (page,) = printed(pack(tmp_path, text, files={"peat.png": picture(MAGENTA)}))
    _, top, right, baseline = page.find("7")
    icon = page.box_of(MAGENTA, per_mm=10)
    assert right < icon[0] < right + 2
    assert (icon[1] + icon[3]) / 2 == pytest.approx((top + baseline) / 2, abs=0.3)


@pytest.mark.parametrize(
    ("name", "art"),
    [
        ("wide.png", picture(MAGENTA, (900, 30))),
        ("tall.jpg", picture(MAGENTA, (30, 900), "JPEG")),
        ("huge.jpg", picture(MAGENTA, (2400, 2000), "JPEG")),
        ("spilling.svg", SVG.format(9, 1, f'<circle r="999" fill="{MAGENTA}"/>')),
    ],
    ids=lambda value: value if len(value) < 20 else "",
)
def test_art_fills_its_frame_and_never_spills_over(tmp_path, name, art):
    (page,) = printed(pack(tmp_path, house("Hut", f'art "{name}"'), files={name: art}))
    left, top, right, _ = page.box_of(COLOURS["house"], within=4)
    shown, title = page.box_of(MAGENTA), page.middle("Hut")[1]
    assert shown[:3] == pytest.approx((left + 4.2, top + 4.2, right - 4.2), abs=0.6)
    assert title - 5 < shown[3] < title + 1


def test_art_is_cropped_and_not_squashed(tmp_path):
    art = SVG.format(300, 100, f'<circle cx="150" cy="50" r="20" fill="{MAGENTA}"/>')
    (page,) = printed(pack(tmp_path, house("Hut", 'art "a.svg"'), files={"a.svg": art}))
    left, top, right, bottom = page.box_of(MAGENTA)
    assert right - left == pytest.approx(bottom - top, abs=0.4)


def test_each_card_has_a_scene_of_its_own_which_its_title_does_not_change():
    catalog = bundled("base", "drowned_bells")
    cards = [*catalog.cards.values(), *catalog.caves.values()]
    assert len(set(map(scene, cards))) == len(cards)
    first, second = (catalog_of(house(title)).cards["test.hut"] for title in ("Hut", "Shed"))
    assert scene(first) == scene(second)


def test_icons_differ_in_greyscale_at_the_size_of_text(tmp_path):
    with Press(bundled("base", "tea_garden", "drowned_bells", "long_winter")) as press:
        keys = [key for key in press.icon_paths if not key.startswith("die")]
        template = """#import "/common.typ": *
            #set page(width: 1in, height: 1in, margin: 0pt)
            #for key in data.keys { page(picture(key, 1in)) }"""
        pngs = press.pngs(press.stage(template, ".typ"), {"keys": keys}, ppi=24)
    assert set(keys) > {key for key in own_icons() if not key.startswith("die")}
    greys = {}
    for key, png in zip(keys, pngs, strict=True):
        (tmp_path / "icon.png").write_bytes(png)
        greys[key] = Image.open(tmp_path / "icon.png").convert("L")
    for first, second in combinations(keys, 2):
        difference = ImageStat.Stat(ImageChops.difference(greys[first], greys[second])).mean[0]
        assert difference > 15, (first, second)


def test_kinds_differ_without_colour_even_over_the_same_art(tmp_path):
    kinds = (*BUILDING_KINDS, *VILLAGER_KINDS)
    text = "".join(
        f'{kind} c{n} "Same":\n  art "a.png"\n' + "  cost 1\n" * (kind in BUILDING_KINDS[:4])
        for n, kind in enumerate(kinds)
    )
    source = pack(tmp_path, text, files={"a.png": picture("white")})
    assert run_cli("export", "png", source, "-o", tmp_path, "--low-ink", "--dpi", 60).status == 0
    tops = [
        Image.open(tmp_path / f"marsh-c{n}.png").convert("L").crop((75, 0, 150, 50))
        for n in range(len(kinds))
    ]
    for first, second in combinations(tops, 2):
        assert where(ImageChops.difference(first, second), "white", within=150)
