"""Pictures, fonts and scripts as designers really have them."""

import base64
import io
import struct

import pytest
from export.paper import export, house, pack, pages_of, picture, printed, refused, where
from PIL import Image, ImageCms, ImageDraw

import abdsl
from abdsl.diagnostics import limits
from abdsl.export import pictures
from support import run_cli

BLUE, YELLOW = (0, 90, 220), (250, 200, 0)
HEAD = "#ff00ff"


def saved(image, form="PNG", **options):
    result = io.BytesIO()
    image.save(result, form, **options)
    return result.getvalue()


def disc(mode="RGB", ground=BLUE, ink=YELLOW):
    image = Image.new(mode, (60, 50), ground)
    ImageDraw.Draw(image).ellipse((15, 10, 45, 40), fill=ink)
    return image


def made(tmp_path, data, pixels=40):
    """The picture as it is handed to Typst."""
    catalog = abdsl.load(pack(tmp_path, house("Hut", 'art "a.png"'), files={"a.png": data}))
    found = pictures.printable(catalog, catalog.cards["marsh.hut"].art, pixels)
    return Image.open(io.BytesIO(found.data))


def with_art(tmp_path, content, name="a.svg", line=""):
    return pack(tmp_path, house("Hut", f'art "{name}" {line}'), files={name: content})


def svg(inside, before=""):
    spaces = 'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink"'
    return f'{before}<svg {spaces} viewBox="0 0 60 50">{inside}</svg>'


def srgb_profile():
    return ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()


GREYS = ((128,) * 3, (48,) * 3)
KINDS = {
    "16-bit grey": (saved(disc("I", 0x8080, 0x3030).convert("I;16")), *GREYS),
    "grey": (saved(disc("L", 128, 48)), *GREYS),
    "one bit": (saved(disc("1", 1, 0)), (255,) * 3, (0,) * 3),
    "palette": (saved(disc().quantize(4)), BLUE, YELLOW),
    "CMYK": (saved(disc().convert("CMYK"), "JPEG", quality=95), BLUE, YELLOW),
    "WebP": (saved(disc(), "WEBP", lossless=True), BLUE, YELLOW),
    "GIF": (saved(disc(), "GIF"), BLUE, YELLOW),
    "JPEG": (saved(disc(), "JPEG", quality=95), BLUE, YELLOW),
    "profile": (saved(disc(), icc_profile=srgb_profile()), BLUE, YELLOW),
    "damaged profile": (saved(disc(), icc_profile=b"nonsense"), BLUE, YELLOW),
}


@pytest.mark.parametrize("pixels", [40, 100], ids=["scaled", "as it is"])
@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_of_bitmap_keeps_its_colours_under_any_name(tmp_path, kind, pixels):
    data, ground, ink = KINDS[kind]
    image = made(tmp_path, data, pixels)
    assert image.height == min(pixels, 50) and image.mode in ("RGB", "L")
    image = image.convert("RGB")
    assert image.getpixel((1, 1)) == pytest.approx(ground, abs=8)
    assert image.getpixel((image.width // 2, image.height // 2)) == pytest.approx(ink, abs=8)


def test_what_is_clear_stays_clear(tmp_path):
    image = made(tmp_path, saved(disc("RGBA", (0, 0, 0, 0), (*YELLOW, 255)).quantize(4)))
    assert image.getpixel((1, 1))[3] == 0 and image.getpixel((24, 20))[3] == 255


@pytest.mark.parametrize("form", ["JPEG", "PNG", "WEBP"])
def test_a_photograph_is_turned_upright_once(tmp_path, form):
    image, exif = Image.new("RGB", (60, 30), BLUE), Image.Exif()
    image.paste(YELLOW, (0, 0, 20, 30))
    exif[0x0112] = 6
    upright = made(tmp_path, saved(image, form, exif=exif))
    assert upright.size == (30, 60) and not upright.getexif()
    assert upright.getpixel((15, 5)) == pytest.approx(YELLOW, abs=12)


ADOBE = "http://ns.adobe.com/AdobeIllustrator/10.0/"
EMBEDDED = base64.b64encode(picture(HEAD)).decode()
EDITORS = {
    "Illustrator": svg(
        '<switch xmlns:i="&ai;"><foreignObject requiredExtensions="&ai;">'
        '<i:pgfRef xlink:href="#d"/></foreignObject>'
        f'<rect width="60" height="50" fill="{HEAD}"/></switch>',
        f'<!DOCTYPE svg [<!ENTITY ai "{ADOBE}">]>',
    ),
    "Photoshop": svg(
        f'<image width="60" height="50" xlink:href="data:img/png;base64,{EMBEDDED}"/>'
    ),
    "Inkscape": svg(
        "<flowRoot><flowRegion/><flowPara/></flowRoot>"
        f'<flowRoot style="font-size:14px;fill:{HEAD}">'
        '<flowRegion><rect x="12" y="10" width="40" height="35"/></flowRegion>'
        "<flowPara>Flour <flowSpan>today</flowSpan></flowPara></flowRoot>"
    ),
}


@pytest.mark.parametrize("editor", EDITORS)
def test_an_svg_from_a_common_editor_shows_on_the_card(tmp_path, editor):
    (page,) = printed(with_art(tmp_path, EDITORS[editor]))
    left, top, right, bottom = page.box_of(HEAD)
    assert right - left > 25 and bottom - top > 25


@pytest.mark.parametrize(
    ("inside", "words"),
    [
        ("<text>Mill <tspan>水</tspan></text>", "`水` (U+6C34), which is in `a.svg`"),
        (
            "<flowRoot><flowRegion><path/></flowRegion><flowPara>Hi</flowPara></flowRoot>",
            "Convert to Text",
        ),
    ],
)
def test_an_svg_that_would_lose_its_words_is_refused_at_its_line(tmp_path, inside, words):
    report = refused(with_art(tmp_path, svg(inside)))
    assert words in report and "cards.abd:3:3" in report


def test_a_crop_spares_what_it_is_told_to_and_by_default_the_head(tmp_path):
    marks = {"top": HEAD, "bottom": "#00ffff", "left": "#00ff00", "right": "#ff0000"}
    tall, wide = Image.new("RGB", (40, 120), "grey"), Image.new("RGB", (160, 40), "grey")
    tall.paste(marks["top"], (0, 0, 40, 12))
    tall.paste(marks["bottom"], (0, 108, 40, 120))
    wide.paste(marks["left"], (0, 0, 12, 40))
    wide.paste(marks["right"], (148, 0, 160, 40))
    cases = {
        '"tall.png"': {"top"},
        '"tall.png" keep bottom': {"bottom"},
        '"tall.png" keep middle': set(),
        '"tall.png" keep all': {"top", "bottom"},
        '"wide.png"': set(),
        '"wide.png" keep left': {"left"},
        '"wide.png" keep right': {"right"},
        '"wide.png" keep all': {"left", "right"},
    }
    text = "".join(f'house h{n} "Hut":\n  cost 1\n  art {art}\n' for n, art in enumerate(cases))
    source = pack(tmp_path, text, files={"tall.png": saved(tall), "wide.png": saved(wide)})
    assert run_cli("export", "png", source, "-o", tmp_path / "out", "--dpi", 80).status == 0
    for n, (art, seen) in enumerate(cases.items()):
        card = Image.open(tmp_path / "out" / f"marsh-h{n}.png")
        assert {side for side, colour in marks.items() if where(card, colour)} == seen, art


def test_a_large_picture_is_announced_and_scaled_once_for_a_whole_kit(tmp_path, monkeypatch):
    scaled, scale = [], pictures._scaled
    monkeypatch.setattr(pictures, "_scaled", lambda *args: scaled.append(1) or scale(*args))
    text = house("Hut", 'art "a.png"') + 'villager cook "Cook": art "a.png"\n'
    source = pack(tmp_path, text, files={"a.png": saved(Image.new("1", (1801, 1801)))})
    run = run_cli("export", "kit", source, "-o", tmp_path / "kit")
    assert run.status == 0 and "scaling down 1 large picture" in run.err
    assert len(scaled) == 1


def test_the_limit_on_all_of_a_packs_pictures(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "ART_TOTAL_PIXELS", 2 * 40 * 40)
    text = "".join(
        f'house h{n} "Hut {n}":\n  cost 1\n  art "{file}.png"\n' for n, file in enumerate("aabcd")
    )
    source = pack(tmp_path, text, files={f"{file}.png": picture("red") for file in "abcd"})
    (fault,) = abdsl.validate(source).diagnostics
    assert fault.code == "E006" and "with `c.png`" in fault.message


def empty_font(name):
    """The fewest tables that make a font."""
    words = name.encode("utf-16-be")
    records = [struct.pack(">6H", 3, 1, 0x409, what, len(words), 0) for what in (1, 6)]
    tables = {
        b"cmap": struct.pack(">4HI6H", 0, 1, 3, 1, 12, 6, 12, 0, 0x2603, 1, 0),
        b"head": struct.pack(">I14xH34x", 0x10000, 1000),
        b"hhea": struct.pack(">I32x", 0x10000),
        b"maxp": struct.pack(">IH", 0x5000, 1),
        b"name": struct.pack(">3H", 0, 2, 30) + b"".join(records) + words,
    }
    head, body = struct.pack(">IH6x", 0x10000, len(tables)), b""
    for tag, table in tables.items():
        head += struct.pack(">4s4xII", tag, 12 + 16 * len(tables) + len(body), len(table))
        body += table
    return head + body


def test_a_font_answers_to_the_name_that_it_gives_itself(tmp_path):
    files = {"fonts/a.ttf": empty_font("Marsh Condensed")}
    source = pack(tmp_path, house(), "style: {title_font: Marsh Condenzed}", files)
    assert "use `Marsh Condensed`" in refused(source)
    assert printed(pack(tmp_path, house(), "style: {title_font: marsh condensed}"))


def test_hebrew_runs_from_the_right_on_a_card_that_stays_as_it_is(tmp_path):
    lines = ("> הקמח למעלה;", 'text "שלום?"', "income 1")
    po = 'msgid ""\nmsgstr "Language: he\\nContent-Type: text/plain; charset=UTF-8\\n"\n'
    source = pack(tmp_path, house("טחנה!", *lines), files={"locale/he.po": po})
    (english,) = printed(source)
    for mark, letter in ("!ט", ";ק", "?ש"):
        assert english.middle(mark)[0] < english.middle(letter)[0]
    (hebrew,) = printed(source, "--lang", "he")
    assert hebrew.image().tobytes() == english.image().tobytes()


def test_a_no_break_space_is_never_the_end_of_a_line(tmp_path):
    words = " ".join(f"{n}\u00a0sacs{n}" for n in range(10, 30))
    (page,) = printed(pack(tmp_path, house("Moulin", f"> {words}")))
    starts = {round(page.find(f"sacs{n}")[0]) for n in range(10, 30)}
    assert all(abs(page.middle(f"{n}")[1] - page.middle(f"sacs{n}")[1]) < 1 for n in range(10, 30))
    assert len(starts) > 1


def test_the_widest_paragraph_numbers_fit_the_smallest_card(tmp_path):
    story = 'cave pool:\n  1-6: door\nparagraph door:\n  choice "Go":\n    explore 3: gain 1 coin\n'
    numbers = "version: 1\npack: marsh\nprefix: WWW\nnumbers:\n  888: door\n"
    source = pack(tmp_path, story, files={"paragraph-numbers.yaml": numbers})
    (page,) = printed(source, "--size", "mini-us")
    assert page.text.count("WWW888") == 6


@pytest.mark.parametrize(
    ("paper", "size"), [("A3", (297, 420)), ("tabloid", (279.4, 431.8)), ("280x200mm", (200, 280))]
)
def test_other_sizes_of_paper(tmp_path, paper, size):
    assert export(pack(tmp_path, house()), "--paper", paper).status == 0
    (page,) = pages_of(tmp_path / "cards.pdf")
    assert (page.width, page.height) == pytest.approx(size, abs=0.01)


@pytest.mark.parametrize(("paper", "words"), [("a9", "tabloid"), ("20x3000", "140 to 1200 mm")])
def test_an_impossible_paper_is_explained(tmp_path, paper, words):
    run = export(pack(tmp_path, house()), "--paper", paper)
    assert run.status == 2 and words in run.err
