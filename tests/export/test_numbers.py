"""Paragraph numbers: once printed, one never changes, and no two packs share one."""

import shutil
from pathlib import Path

import pytest
from export.marsh import STORY, export, marsh
from hypothesis import given, settings
from hypothesis import strategies as st

from abdsl.checks.validation import load
from abdsl.export.stories import numbering
from abdsl.export.stories.numbering import paragraph_numbers
from abdsl.packs.disk import bundled_packs
from abdsl.packs.number_file import FILE_NAME, read_ledger
from support import bundled, catalog_of, run_cli, write

STORED = Path(__file__).parent / "stored" / "numbers-format-1.yaml"


def paragraphs(*ids):
    return "".join(f"\nparagraph {id}: succeed\n" for id in ids)


def numbers(*paths):
    return dict(paragraph_numbers(load(paths)))


def other_pack(folder, name, text):
    manifest = f"name: {name}\nrequires: [../base]\n"
    return write(folder / name, {"pack.yaml": manifest, "story.abd": text})


@settings(max_examples=15)
@given(st.lists(st.sets(st.sampled_from(["a1", "b", "c", "d", "no", "żuk", "2", "4"])), max_size=5))
def test_no_edit_changes_a_number_or_hands_it_on(tmp_path_factory, editions):
    folder = marsh(tmp_path_factory.mktemp("numbers"), cards="")
    printed = {}
    for ids in editions:
        write(folder, {"story.abd": paragraphs(*sorted(ids))})
        for key, number in numbers(folder).items():
            assert printed.setdefault(key, number) == number
        assert len(set(printed.values())) == len(printed)


def test_a_file_of_format_1_keeps_its_meaning(tmp_path):
    pack = marsh(tmp_path, more=paragraphs("12", "пещера"))
    shutil.copy(STORED, pack / FILE_NAME)
    own = {key: number for key, number in numbers(pack).items() if key.startswith("marsh.")}
    assert own == {
        "marsh.toad": "MQ1",
        "marsh.bridge": "MQ3",
        "marsh.dice_game": "MQ5",
        "marsh.12": "MQ12",
        "marsh.пещера": "MQ13",
    }
    assert (pack / FILE_NAME).read_bytes() == STORED.read_bytes()


def test_a_new_paragraph_takes_a_gap_but_not_a_deleted_one_s_number(tmp_path):
    pack = marsh(tmp_path, more=paragraphs("heron"))
    shutil.copy(STORED, pack / FILE_NAME)
    assert numbers(pack)["marsh.heron"] == "MQ4"
    expected = STORED.read_text("utf-8").replace("  5:", "  4: heron\n  5:")
    assert (pack / FILE_NAME).read_text("utf-8") == expected


def test_a_paragraph_whose_id_is_a_number_prints_it_unless_it_is_taken(tmp_path):
    pack = marsh(tmp_path, more=paragraphs("40", "3"))
    shutil.copy(STORED, pack / FILE_NAME)
    found = paragraph_numbers(load([pack]))
    assert (found["marsh.40"], found["marsh.3"]) == ("MQ40", "MQ4")
    assert [each.message for each in found.warnings] == [
        "the number 3 belongs to `bridge`, so this one gets another"
    ]


def test_a_paragraph_does_not_stand_next_to_the_one_that_it_leads_to():
    chains = "".join(f"paragraph from{n}: goto to{n}\n{paragraphs(f'to{n}')}" for n in range(40))
    found = paragraph_numbers(catalog_of(chains))
    order = list(found)
    gaps = [abs(order.index(f"test.from{n}") - order.index(f"test.to{n}")) for n in range(40)]
    assert min(gaps) > 1


def test_packs_numbered_apart_do_not_clash_together(tmp_path):
    marsh(tmp_path)
    packs = [other_pack(tmp_path, name, paragraphs("1", "x")) for name in ("moor", "moors", "żuk")]
    apart = {key: number for pack in packs for key, number in numbers(pack).items()}
    assert numbers(*packs) == apart
    assert len(set(apart.values())) == len(apart)


def test_a_new_pack_avoids_a_prefix_that_is_in_use(tmp_path):
    pack, moor = marsh(tmp_path), other_pack(tmp_path, "moor", paragraphs("x"))
    wanted = paragraph_numbers(load([moor]), keep=False).ledgers["moor"].prefix
    write(pack, {FILE_NAME: STORED.read_text("utf-8").replace("MQ", wanted)})
    assert paragraph_numbers(load([pack, moor])).ledgers["moor"].prefix != wanted


def test_two_stored_prefixes_that_clash_stop_the_export(tmp_path):
    pack, moor = marsh(tmp_path), other_pack(tmp_path, "moor", paragraphs("x"))
    shutil.copy(STORED, pack / FILE_NAME)
    write(moor, {FILE_NAME: "version: 1\npack: moor\nprefix: mq\nnumbers: {1: x}\n"})
    run = run_cli("export", "json", pack, moor, "-o", tmp_path / "out.json")
    assert run.status == 1
    assert "two packs number their paragraphs with the prefix `MQ`" in run.out
    assert f"{FILE_NAME}:3:" in run.out
    assert not (tmp_path / "out.json").exists()


@pytest.mark.parametrize(
    ("old", "new", "said", "line"),
    [
        ("version: 1", "version: 2", "the file is in version 2", 4),
        ("prefix: MQ", "prefix: M3", "`prefix` should be 1 to 4 letters", 6),
        ("prefix: MQ", 'prefix: ""', "`prefix` should be 1 to 4 letters", 6),
        ("2: sunken_cart", "2: toad", "`toad` already has the number 1", 9),
        ("2: sunken_cart", "1: sunken_cart", "cannot be read", 9),
        ("2: sunken_cart", "two: sunken_cart", "a number and an id", 9),
        ("  3: bridge", "<<<<<<< HEAD\n  3: bridge", "cannot be read", None),
    ],
)
def test_a_damaged_file_is_reported_and_left_alone(tmp_path, old, new, said, line):
    damaged = STORED.read_text("utf-8").replace(old, new)
    pack = write(marsh(tmp_path), {FILE_NAME: damaged})
    run = run_cli("export", "json", pack, "-o", tmp_path / "out.json")
    assert run.status == 1
    assert said in run.out
    assert f"{FILE_NAME}:{line or ''}" in run.out
    assert (pack / FILE_NAME).read_text("utf-8") == damaged


def test_a_file_copied_from_another_pack_gets_a_warning(tmp_path):
    pack = write(marsh(tmp_path), {FILE_NAME: STORED.read_text("utf-8").replace("marsh", "fen")})
    run = run_cli("export", "json", pack, "-o", tmp_path / "out.json")
    assert run.status == 0
    assert "these numbers were made for the pack `fen`, not `marsh`" in run.err


def test_a_pack_that_cannot_be_written_to_is_exported_with_a_warning(tmp_path, monkeypatch):
    def refuse(path, content):
        raise OSError(30, "Read-only file system", str(path))

    monkeypatch.setattr(numbering, "write_whole", refuse)
    run = run_cli("export", "json", marsh(tmp_path), "-o", tmp_path / "out.json")
    assert run.status == 0
    assert "the paragraph numbers cannot be saved: Read-only file system" in run.err


@pytest.mark.parametrize("form", ["book.pdf", "reader.html", "json.json", "graph.svg", "kit"])
def test_a_required_pack_is_written_to_only_when_its_numbers_are_printed(tmp_path, form):
    pack = marsh(tmp_path, cards="", story=paragraphs("x"))
    kept, call = (
        tmp_path / "base" / FILE_NAME,
        (form.partition(".")[0], pack, "-o", tmp_path / form),
    )
    run = run_cli("export", *call)
    assert (run.status, kept.exists(), FILE_NAME in run.err) == (0, False, False)
    write(pack, {"story.abd": "paragraph x: goto base.attic"})
    run = run_cli("export", *call)
    assert "attic" in kept.read_text("utf-8")
    assert "prints paragraph numbers of `base`, so they are kept in" in run.err


def test_an_export_that_fails_writes_nothing_to_a_required_pack(tmp_path):
    pack = marsh(tmp_path, cards="", story="paragraph x:\n  > 洞\n  goto base.attic")
    assert run_cli("export", "book", pack, "-o", tmp_path / "book.pdf").status == 1
    assert not (tmp_path / "base" / FILE_NAME).exists()


def test_a_lone_file_keeps_its_numbers_under_its_own_name(tmp_path):
    write(tmp_path, {"tale.abd": paragraphs("x")})
    export("json", tmp_path / "tale.abd", to=tmp_path / "out.json")
    assert "  1: x\n" in (tmp_path / f"tale.{FILE_NAME}").read_text("utf-8")


def test_numbers_do_not_depend_on_the_order_of_the_source(tmp_path):
    backwards = "\n\n".join(reversed(STORY.split("\n\n")))
    assert numbers(marsh(tmp_path / "a")) == numbers(marsh(tmp_path / "b", story=backwards))


def test_the_bundled_packs_ship_every_number():
    catalog = bundled(*bundled_packs())
    found = paragraph_numbers(catalog, keep=False)
    stored = {pack: read_ledger(catalog.sources[pack]) for pack in found.ledgers}
    assert found.ledgers == stored, f"export the pack, then commit its {FILE_NAME}"
    assert found.warnings == ()
