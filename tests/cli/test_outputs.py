"""No command replaces a pack's input, or a file in an output folder that abdsl did not write."""

import os
from pathlib import Path

import pytest

from abdsl.diagnostics.model import UsageError
from abdsl.files import write_whole
from abdsl.packs.discovery import read_sources
from abdsl.packs.outputs import LIST_NAME, check_output, write_folder
from support import run_cli, write

pytestmark = pytest.mark.usefixtures("small_base")

SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="4"/></svg>'
PACK = {
    "p/pack.yaml": "name: p\n",
    "p/a.abd": 'house hut "Hut":\n  cost 1\n  art "art/hut.svg"\n',
    "p/art/hut.svg": SVG,
    "p/cards.csv": "name,cost\nHut,1\n",
}


@pytest.fixture(autouse=True)
def here(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, PACK))


def everything():
    return {str(path): path.read_bytes() for path in Path().rglob("*") if path.is_file()}


def put(files, export="kit", **options):
    pairs = [(name, text.encode()) for name, text in files.items()]
    return write_folder(Path("out"), pairs, read_sources(["p"]), export, **options)


def held():
    return {path.name: path.read_text() for path in Path("out").glob("[!.]*")}


@pytest.mark.parametrize(
    "call",
    [
        "export json p -o p/a.abd",
        "export json p --schema -o p/a.abd",
        "export json p -o p/new.abd",
        "export csv p -o p/../p/pack.yaml",
        "export graph p -o p/art/hut.svg",
        "export cards p -o p/art/hut.svg",
        "export book p -o p/paragraph-numbers.yaml",
        "export reader p -o p/locale/de.po",
        "export png p -o p",
        "balance p --games 2 --jobs 1 --html p/pack.yaml",
    ],
)
def test_a_command_leaves_the_pack_as_it_was(call):
    before = everything()
    run = run_cli(*call.split())
    assert run.status == 2 and "`p" in run.err
    assert everything() == before


@pytest.mark.parametrize("export", ["kit", "png", "tts"])
def test_exporting_again_needs_no_flag(export):
    assert run_cli("export", export, "p", "-o", "p/out").status == 0
    before = everything()
    write(".", {"p/a.abd": 'house hut "Shed": cost 2\n'})
    assert run_cli("export", export, "p", "-o", "p/out").status == 0
    assert any(before.get(name) != data for name, data in everything().items() if "out" in name)


def test_a_link_in_a_strangers_pack_is_not_followed():
    write(".", {"secret.txt": "mine"})
    Path("p/kit").mkdir()
    Path("p/kit/contents.txt").symlink_to("../../secret.txt")
    Path("p/cards.pdf").symlink_to("../secret.txt")
    Path("p/away").symlink_to("..")
    before = everything()
    for call in ("kit p -o p/kit", "cards p -o p/cards.pdf", "json p -o p/away/secret.txt"):
        run = run_cli("export", *call.split())
        assert run.status == 2 and "is a link" in run.err
    assert everything() == before


def test_an_input_is_known_under_any_name():
    write(".", {"p/pack.yaml": "name: p\nstyle: {images: [frame.png]}\n", "p/frame.png": "x"})
    write(".", {"p/fonts/Marsh.TTF": "x"})
    os.link("p/art/hut.svg", "twin.svg")
    Path("alias.json").symlink_to("p/a.abd")
    for name in ("twin.svg", "alias.json", "p/frame.png", "p/fonts/Marsh.TTF"):
        with pytest.raises(UsageError, match="packs are made of"):
            check_output(Path(name), read_sources(["p"]))
    check_output(Path("p/cards.csv"), read_sources(["p"]))


def test_a_folder_is_written_whole_or_not_at_all():
    put({"a": "1", "b": "1"})
    write("out", {"b": "edited"})
    with pytest.raises(UsageError, match="has been changed since abdsl wrote it"):
        put({"a": "2", "b": "2"})
    assert held() == {"a": "1", "b": "edited"}
    assert [path.name for path in Path("out").glob(".*")] == [LIST_NAME]


def test_pruning_takes_only_what_the_same_export_left_untouched():
    put({"a": "1", "b": "1", "c": "1"})
    put({"d": "1"}, "png")
    write("out", {"c": "edited", "e": "mine"})
    put({"a": "2"}, prune=True)
    assert held() == {"a": "2", "c": "edited", "d": "1", "e": "mine"}


@pytest.mark.parametrize("name", ["../p/cards.csv", "absolute"])
def test_a_forged_list_reaches_nothing_outside_the_folder(name):
    put({"a": PACK["p/cards.csv"]})
    name = Path("p/cards.csv").absolute().as_posix() if name == "absolute" else name
    listed = Path("out", LIST_NAME)
    listed.write_text(listed.read_text().replace('"a"', f'"{name}"'))
    put({"b": "1"}, prune=True)
    assert Path("p/cards.csv").exists()


def test_an_export_that_was_cut_short_can_be_run_again(monkeypatch):
    put({"a": "1", "b": "1"})
    replace = Path.replace

    def failing(draft, target):
        if target.name == "b":
            raise KeyboardInterrupt
        return replace(draft, target)

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(Path, "replace", failing)
        put({"a": "2", "b": "2"})
    put({"a": "3", "b": "3"})
    assert held() == {"a": "3", "b": "3"}


@pytest.mark.parametrize(
    "earlier",
    [
        {"contents.txt": "P\n\nPrint at 100%.\n\ncards.pdf  Cards.\n\nDice.\n", "cards.pdf": "x"},
        {"cards.csv": "file,copies,back\np-hut.png,1,\n", "p-hut.png": "x"},
        {"p-cards.json": '{\n  "SaveName": "P",\n  "ObjectStates": []\n}\n'},
    ],
)
def test_an_export_of_the_first_release_is_replaced(earlier):
    write("out", earlier)
    put(dict.fromkeys(earlier, "new"))
    assert held() == dict.fromkeys(earlier, "new")


def test_a_file_is_on_the_disk_before_it_is_renamed(monkeypatch):
    seen = []
    monkeypatch.setattr(os, "fsync", lambda fd: seen.append((os.fstat(fd).st_size, held())))
    write_whole(Path("out/a"), "12345")
    assert seen == [(5, {})] and held() == {"a": "12345"}


@pytest.mark.parametrize("name", ["p/cards.csv/x.json", "n" * 300, "/dev/full"])
def test_an_error_names_the_users_file(name):
    run = run_cli("export", "json", "p", "-o", name)
    assert run.status == 2 and name in run.err and ".abdsl-" not in run.err
