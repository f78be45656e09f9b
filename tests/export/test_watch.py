"""`--watch`. Time is replaced: each test says what is saved whenever the watcher falls idle."""

import json
from functools import partial

import pytest
from export.marsh import CARDS, MANIFEST, marsh

from abdsl.export import watching
from abdsl.export.watching import Watcher
from abdsl.packs.number_file import FILE_NAME
from support import run_cli, write

_IDLE_LOOKS = 4


@pytest.fixture
def watch(monkeypatch):
    """Run an export with `--watch`, do each of `saves` in turn, and then press Ctrl+C."""

    def run(arguments, *saves):
        waiting, looks = list(saves), 0

        def sleep(_):
            nonlocal looks
            looks += 1
            assert looks < 100, "it never falls idle"
            if looks % _IDLE_LOOKS == 0:
                if not waiting:
                    raise KeyboardInterrupt
                waiting.pop(0)()

        monkeypatch.setattr(watching, "Watcher", partial(Watcher, sleep))
        result = run_cli("export", *arguments, "--watch")
        result.rounds = result.err.count("watching for changes")
        return result

    return run


def save(folder, name, text):
    return lambda: write(folder, {name: text})


def test_it_exports_on_each_save_and_survives_a_slip(tmp_path, watch):
    pack, sheet, seen = marsh(tmp_path), tmp_path / "cards.csv", []
    look = lambda: seen.append(sheet.read_text("utf-8"))  # noqa: E731
    run = watch(
        ["csv", pack, "-o", sheet],
        save(pack, "cards.abd", CARDS.replace("Hut", "Hovel")),
        look,
        save(pack, "cards.abd", CARDS.replace("cost 3", "cots 3")),
        look,
        save(pack, "cards.abd", CARDS.replace("Hut", "Palace")),
    )
    assert (run.status, run.rounds) == (0, 4)
    assert "cards.abd:10:" in run.out
    assert "Hovel" in seen[0] and seen[1] == seen[0]
    assert "Palace" in sheet.read_text("utf-8")


def test_it_can_begin_with_a_broken_manifest(tmp_path, watch):
    pack = marsh(tmp_path, manifest="name: [marsh")
    run = watch(["csv", pack, "-o", tmp_path / "cards.csv"], save(pack, "pack.yaml", MANIFEST))
    assert "pack.yaml:1:" in run.out
    assert "Hut" in (tmp_path / "cards.csv").read_text("utf-8")


def test_it_sees_new_and_deleted_files_required_packs_and_the_numbers(tmp_path, watch):
    pack, out = marsh(tmp_path, more='house barn "Barn": cost 1'), tmp_path / "marsh.json"
    run = watch(
        ["json", pack, "-o", out],
        save(pack, "deep/new.abd", 'house tower "Tower": cost 1'),
        (pack / "more.abd").unlink,
        save(tmp_path / "base", "extra.abd", 'house well_house "Well House": cost 1'),
        save(pack, FILE_NAME, "version: 1\npack: marsh\nprefix: Z\nnumbers: {7: bridge}\n"),
    )
    document = json.loads(out.read_bytes())
    assert run.rounds == 5
    assert {card["id"] for card in document["cards"]} & {"tower", "barn"} == {"tower"}
    assert document["caves"][0]["faces"][0]["number"] == "Z7"


def test_its_own_output_and_an_editor_s_litter_set_nothing_off(tmp_path, watch):
    pack = marsh(tmp_path)
    litter = [save(pack, name, "x") for name in (".cards.abd.swp", "#cards.abd", ".git/a.yaml")]
    assert watch(["graph", pack, "-o", pack / "story.svg"], *litter).rounds == 1


def test_a_lone_file_may_vanish_while_it_is_saved(tmp_path, watch):
    file = write(tmp_path, {"lone.abd": 'house hut "Hut": cost 1'}) / "lone.abd"
    run = watch(
        ["csv", file, "-o", tmp_path / "cards.csv"],
        save(tmp_path, "unrelated.abd", "nonsense"),
        file.unlink,
        save(tmp_path, "lone.abd", 'house hut "Hall": cost 1'),
    )
    assert (run.status, run.rounds) == (0, 3)
    assert "Hall" in (tmp_path / "cards.csv").read_text("utf-8")


def test_a_saved_translation_is_used(tmp_path, watch):
    pack, sheet = marsh(tmp_path, cards='house hut "Hut": cost 1', story=""), tmp_path / "cards.csv"
    assert run_cli("translate", pack, "--lang", "de").status == 0
    (messages,) = pack.rglob("*.po")
    filled = messages.read_text("utf-8").replace('"Hut"\nmsgstr ""', '"Hut"\nmsgstr "Hütte"')
    watch(["csv", pack, "--lang", "de", "-o", sheet], lambda: messages.write_text(filled, "utf-8"))
    assert "Hütte" in sheet.read_text("utf-8")


def test_a_wrong_call_stops_at_once(tmp_path, watch):
    assert watch(["csv", tmp_path / "nowhere", "-o", tmp_path / "cards.csv"]).status == 2
