"""What users stored with the first release opens whole."""

import io
import json

import pytest
import yaml
from export.paper import pages_of

from support import ROOT, run_cli

BUNDLED = ("base", "tea_garden", "drowned_bells", "long_winter")
GAMES = (*BUNDLED, "glory")


def holds(new, old):
    """Whether JSON has all that the old had. Keys may have been added."""
    if isinstance(old, dict):
        return all(key in new and holds(new[key], old[key]) for key in old)
    if isinstance(old, list):
        return len(new) == len(old) and all(map(holds, new, old))
    return new == old


def shape(value):
    """The path of every key in JSON."""
    if isinstance(value, dict):
        return {(key, *path) for key in value for path in {(), *shape(value[key])}}
    return {path for each in value for path in shape(each)} if isinstance(value, list) else set()


def text_of(pdf):
    return " ".join(" ".join(page.text for page in pages_of(pdf)).split())


@pytest.mark.parametrize("stage", ["finished", "unfinished"])
@pytest.mark.parametrize("game", GAMES)
def test_a_record_replays_to_the_same_totals(released, game, stage):
    name = f"{game}-{stage}.json"
    run = run_cli("replay", released / "records" / name, "--format", "json")
    expected = json.loads((released / "results.json").read_text())[name]
    assert run.status == 0 and holds(run.json, expected), run.out


@pytest.mark.parametrize("game", GAMES)
def test_an_unfinished_record_is_resumed_and_saved_without_loss(released, game, monkeypatch):
    path = released / "records" / f"{game}-unfinished.json"
    before = json.loads(path.read_text(encoding="utf-8"))
    monkeypatch.setattr("sys.stdin", io.StringIO("pass\nquit\n"))
    assert run_cli("play", "--resume", path).status == 0
    after = json.loads(path.read_text(encoding="utf-8"))
    assert after["moves"][: len(before["moves"])] == before["moves"]
    assert run_cli("replay", path, "--format", "json").status == 0


@pytest.mark.parametrize("pack", [*BUNDLED, "starter"])
def test_a_pack_validates_and_passes_its_scenarios(released, pack):
    paths = dict.fromkeys(released / "packs" / name for name in ("base", pack))
    run = run_cli("test", *paths)
    assert run.status == 0, run.out


@pytest.mark.parametrize("pack", ["tea_garden", "drowned_bells", "long_winter", "starter"])
def test_a_pack_plays_over_the_base_of_today(released, pack):
    seats = "greedy" if pack == "long_winter" else "greedy,random"
    run = run_cli("play", released / "packs" / pack, "--seats", seats, "--format", "json")
    assert run.status == 0 and run.json["finished"]


def test_paragraph_numbers_are_printed_and_kept(released):
    pack = released / "packs" / "tea_garden"
    before = (pack / "paragraph-numbers.yaml").read_bytes()
    assert run_cli("export", "book", pack, "-o", released / "book.pdf").status == 0
    assert all(number in text_of(released / "book.pdf") for number in ("TG1", "TG2", "TG3"))
    assert (pack / "paragraph-numbers.yaml").read_bytes() == before


@pytest.mark.parametrize("pack", ["base", "tea_garden", "drowned_bells"])
def test_bundled_paragraphs_keep_their_numbers(released, pack):
    old, new = (
        yaml.safe_load((folder / pack / "paragraph-numbers.yaml").read_text(encoding="utf-8"))
        for folder in (released / "packs", ROOT / "content")
    )
    assert holds(new, old)


def test_a_po_file_still_translates_all_of_its_pack(released):
    pack = released / "packs" / "tea_garden"
    assert run_cli("translate", pack, "--lang", "pt_BR", "--check").status == 0
    assert "Pavilhão" in run_cli("show", "moon_pavilion", pack, "--lang", "pt_BR").out


def test_a_card_template_gets_every_field(released):
    pdf = released / "styled.pdf"
    assert run_cli("export", "cards", released / "packs" / "styled", "-o", pdf).status == 0
    printed = text_of(pdf)
    for promised in (
        "v1 id=mill title=Mill kind=house name=house cost=6 beds=1 income=2 points=3",
        "tags=farm pack=styled 1.0.0 stock=1 fish true ink=false bleed=0 colour",
        "Flour *upstairs*, {coin} downstairs.",
        "When you harvest a fish",
        "cost=none",
        "skill=quill lanterns=2 on 4",
        "faces=6 deck=none",
    ):
        assert promised in printed


def test_an_old_pdf_says_which_card_has_changed(released):
    cards = released / "packs" / "tea_garden" / "cards.abd"
    cards.write_text(cards.read_text("utf-8").replace("Moon Pavilion", "Sun Pavilion"), "utf-8")
    old, new = released / "tea_garden.pdf", released / "new.pdf"
    run = run_cli("export", "cards", cards.parent, "--changed-since", old, "-o", new)
    assert run.status == 0 and "1 card on 1 page" in run.err, run.err
    assert "Sun Pavilion" in text_of(new)


def test_a_json_export_has_every_old_key(released):
    path = released / "new.json"
    assert run_cli("export", "json", released / "packs" / "tea_garden", "-o", path).status == 0
    old, new = (
        json.loads(each.read_text("utf-8")) for each in (released / "tea_garden.json", path)
    )
    assert shape(old) - shape(new) == set()


def test_an_exported_sheet_imports(released):
    source = released / "cards.abd"
    assert run_cli("import", released / "tea_garden.csv", "-o", source).status == 0
    assert 'moon_pavilion "Moon Pavilion"' in source.read_text(encoding="utf-8")
