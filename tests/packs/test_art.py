"""Art is a picture inside its pack, and cannot reach anything else."""

import io

import pytest
from PIL import Image

import abdsl
from support import write

pytestmark = pytest.mark.usefixtures("small_base")


def png(width=2, height=2):
    data = io.BytesIO()
    Image.new("1", (width, height)).save(data, "PNG")
    return data.getvalue()


def svg(inside="", before=""):
    return f'{before}<svg xmlns="http://www.w3.org/2000/svg">{inside}</svg>'


def faults(folder, name, files):
    card = f'house mill "Mill":\n  cost 1\n  art "{name}"\n'
    found = abdsl.validate(write(folder / "pack", {"cards/a.abd": card, **files})).diagnostics
    assert all(each.span[1:3] == (3, 3) for each in found)
    return [f"{each.code} {each.message}; {each.help}" for each in found]


@pytest.mark.parametrize(
    ("name", "path"),
    [("art/a b.png", "art/a b.png"), ("art\\a.png", "art/a.png"), ("é.png", "cards/e\u0301.png")],
)
def test_art_is_found_from_the_pack_or_from_its_file(name, path, tmp_path):
    assert faults(tmp_path, name, {path: png()}) == []


@pytest.mark.parametrize(
    ("name", "files", "words"),
    [
        ("art/mil.png", {"art/mill.png": png()}, "a similar name is `art/mill.png`"),
        ("../../out.png", {"../out.png": png()}, "is outside its pack"),
        ("C:\\art\\a.png", {}, "is outside its pack"),
        ("cards", {}, "is not an ordinary file"),
        ("a.png", {"a.png": png()[:40]}, "is damaged"),
        ("a.jpg", {"a.jpg": b"II*\0 and more"}, "is really a TIFF"),
        ("a.svg", {"a.svg": svg("<switch><foreignObject><p/></foreignObject></switch>")}, "a web"),
        ("a.bmp", {"a.bmp": png()}, "as a PNG, JPEG, WebP or SVG"),
        ("a.svg", {"a.svg": svg("<script/>")}, "has a script"),
        ("a.svg", {"a.svg": svg('<image href="../out.png"/>')}, "outside itself"),
        ("a.svg", {"a.svg": svg("<style>@import 'x.css';</style>")}, "outside itself"),
        ("a.svg", {"a.svg": svg("&x;", '<!DOCTYPE s [<!ENTITY x SYSTEM "o">]>')}, "outside itself"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_art_that_cannot_be_used(name, files, words, tmp_path):
    (found,) = faults(tmp_path, name, files)
    assert found.startswith("E024")
    assert words in found


def test_a_link_is_followed_only_inside_the_pack(tmp_path):
    write(tmp_path, {"out.png": png(), "pack/in.png": png()})
    (tmp_path / "pack/near.png").symlink_to("in.png")
    (tmp_path / "pack/far.png").symlink_to("../out.png")
    assert faults(tmp_path, "near.png", {}) == []
    for name in ("far.png", str(tmp_path / "out.png")):
        assert "is outside its pack" in faults(tmp_path, name, {})[0]


def test_the_limits_on_art(tmp_path):
    assert faults(tmp_path, "a.png", {"a.png": png(8000, 5000)}) == []
    (found,) = faults(tmp_path, "b.png", {"b.png": png(8000, 5001)})
    assert found.startswith("E006 `b.png` is past the limit of 40 megapixels")
    assert faults(tmp_path, "c.png", {"c.png": png().ljust(20 * 2**20, b"\0")}) == []
    (found,) = faults(tmp_path, "d.png", {"d.png": png().ljust(20 * 2**20 + 1, b"\0")})
    assert found.startswith("E006 `d.png` is past the limit of 20 MiB")
