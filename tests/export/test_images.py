"""`export png` and `export tts`."""

import csv
import json
from pathlib import Path
from urllib.parse import unquote

import pytest
from export.paper import house, houses, pack, picture, where
from PIL import Image, ImageColor

from abdsl.export.cards.images import file_names
from abdsl.export.tabletop import decks
from abdsl.export.theme import COLOURS
from support import run_cli

EMPTY_SCENE = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"/>'


def exported(form, source, *options):
    run = run_cli("export", form, source, "-o", source.parent / "out", *options)
    assert run.status == 0, run.out + run.err
    return source.parent / "out"


@pytest.mark.parametrize(
    ("options", "pixels"),
    [
        ((), (750, 1050)),
        (("--preset", "mpc"), (822, 1122)),
        (("--preset", "tgc"), (825, 1125)),
        (("--preset", "tgc", "--size", "tarot"), (900, 1500)),
    ],
)
def test_images_have_the_pixels_that_printers_ask_for(tmp_path, options, pixels):
    out = exported("png", pack(tmp_path, house()), "--backs", *options)
    for name in ("marsh-hut.png", "backs/house.png"):
        image = Image.open(out / name)
        assert image.size == pixels and image.info["dpi"] == pytest.approx((300, 300), abs=0.01)
        corner = image.convert("RGBA").getpixel((image.width - 1, image.height - 1))
        assert corner == (*ImageColor.getrgb(COLOURS["house"]), 255)


def test_cards_titled_well_and_well_get_different_files(tmp_path):
    text = 'house well_a "Well": cost 1\nhouse well_b "well":\n  cost 1\n  copies 3\n'
    out = exported("png", pack(tmp_path, text), "--dpi", 60)
    images = {path.name.casefold(): path.read_bytes() for path in out.rglob("*.png")}
    assert len(images) == len(set(images.values())) == 2
    rows = csv.DictReader((out / "cards.csv").read_text().splitlines())
    assert [(row["file"], row["copies"]) for row in rows] == [
        ("marsh-well_a.png", "1"),
        ("marsh-well_b.png", "3"),
    ]


def test_names_differ_on_a_disk_that_ignores_case_and_are_short_enough():
    names = file_names(["Well", "well", "well-2", "é", "e\u0301", "x" * 300, "x" * 301])
    assert names[:5] == ["Well", "well-2", "well-2-2", "é", "e\u0301-2"]
    assert len(set(names)) == 7 and max(map(len, names)) < 60


@pytest.mark.parametrize("form", ["png", "tts"])
def test_a_fault_in_the_last_card_writes_no_file(tmp_path, monkeypatch, form):
    monkeypatch.setattr("abdsl.export.cards.cardpress.BATCH", 1)
    run = run_cli(
        "export", form, pack(tmp_path, houses(1) + house("W" * 40)), "-o", tmp_path / "out"
    )
    assert run.status == 1 and "does not fit" in run.out
    assert not (tmp_path / "out").exists()


def test_a_preset_cannot_be_half_overridden(tmp_path):
    options = ("-o", tmp_path / "out", "--preset", "mpc", "--dpi", 600)
    run = run_cli("export", "png", pack(tmp_path, house()), *options)
    assert run.status == 2 and "drop `--bleed` and `--dpi`" in run.err


def test_each_card_of_a_tabletop_deck_points_at_its_own_picture(tmp_path, monkeypatch):
    for name, value in {"_COLUMNS": 3, "_ROWS": 2, "_PIXELS": 400}.items():
        monkeypatch.setattr(decks, name, value)
    colours = [f"#{red:02x}00ff" for red in range(0, 240, 30)]
    text = "".join(
        f'house h{n} "{colour}":\n  cost 1\n  copies {n % 2 + 1}\n  art "{n}.png"\n'
        for n, colour in enumerate(colours)
    )
    files = {f"{n}.png": picture(colour) for n, colour in enumerate(colours)}
    out = exported("tts", pack(tmp_path, text, files=files), "--cards-only")
    (deck,) = json.loads((out / "marsh-cards.json").read_text())["ObjectStates"]
    assert deck["Name"] == "DeckCustom" and len(deck["CustomDeck"]) == 2
    assert deck["DeckIDs"] == [card["CardID"] for card in deck["ContainedObjects"]]
    assert len(deck["DeckIDs"]) == 12
    for card in deck["ContainedObjects"]:
        number, cell = divmod(card["CardID"], 100)
        sheet = deck["CustomDeck"][str(number)]
        assert sheet["BackIsHidden"] and not sheet["UniqueBack"]
        assert sheet["BackURL"].startswith(out.as_uri())
        image = Image.open(out / Path(unquote(sheet["FaceURL"])).name)
        assert max(image.size) <= 400
        width, height = image.width / sheet["NumWidth"], image.height / sheet["NumHeight"]
        left, top, right, bottom = where(image, card["Nickname"], within=2)
        assert (top // height, left // width) == divmod(cell, sheet["NumWidth"])
        assert (bottom // height, right // width) == divmod(cell, sheet["NumWidth"])


def test_a_full_tabletop_sheet_is_ten_by_seven_and_within_4096_pixels(tmp_path, monkeypatch):
    monkeypatch.setattr("abdsl.export.cards.cardpress.scene", lambda *_: EMPTY_SCENE)
    out = exported("tts", pack(tmp_path, houses(71)), "--cards-only")
    (deck,) = json.loads((out / "marsh-cards.json").read_text())["ObjectStates"]
    grids = [(sheet["NumWidth"], sheet["NumHeight"]) for sheet in deck["CustomDeck"].values()]
    assert grids == [(10, 7), (2, 2)] and deck["DeckIDs"][-2:] == [169, 200]
    assert 4000 < max(max(Image.open(path).size) for path in out.glob("*.png")) <= 4096


def test_one_card_alone_is_a_card_and_its_name_is_not_markup(tmp_path):
    out = exported(
        "tts",
        pack(tmp_path, house("[b]Hut")),
        "--only",
        "hut",
        "--url",
        "https://example.org/marsh/",
    )
    (card,) = json.loads((out / "marsh-cards.json").read_text())["ObjectStates"]
    assert card["Name"] == "Card" and card["CardID"] == 100
    assert "[b]" not in card["Nickname"] and card["Nickname"].replace("\u200b", "") == "[b]Hut"
    address, name = card["CustomDeck"]["1"]["FaceURL"].rsplit("/", 1)
    assert address == "https://example.org/marsh" and (out / name).exists()
