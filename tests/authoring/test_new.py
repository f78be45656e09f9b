"""`abdsl new`."""

import pytest
import yaml

from abdsl.authoring import new_pack
from abdsl.checks.validation import load
from support import run_cli, write

pytestmark = pytest.mark.usefixtures("small_base")


def files_in(folder):
    return {
        p.relative_to(folder).as_posix(): p.read_bytes() for p in folder.rglob("*") if p.is_file()
    }


@pytest.fixture
def pack(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert run_cli("new", "misty marsh").status == 0
    monkeypatch.chdir("misty marsh")
    return tmp_path / "misty marsh"


def test_it_lists_its_files_and_the_next_steps(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    out = run_cli("new", "misty marsh").out
    assert sorted(files_in(tmp_path / "misty marsh")) == [
        ".gitattributes",
        ".github/workflows/check.yml",
        "cards.abd",
        "pack.yaml",
        "story.abd",
    ]
    assert '  cd "misty marsh"\n  abdsl validate ' in out


def test_the_steps_of_its_workflow_pass(pack):
    workflow = yaml.safe_load((pack / ".github/workflows/check.yml").read_text())
    install, *checks = [step["run"] for step in workflow["jobs"]["check"]["steps"] if "run" in step]
    assert 'pip install "${ABDSL_SOURCE:?' in install
    assert [check.split()[1] for check in checks] == ["validate", "fmt", "test"]
    for check in checks:
        run = run_cli(*check.split()[1:])
        assert run.status == 0, run.out + run.err


def test_it_plays(pack):
    run = run_cli("play", "--seats", "random,greedy", "--seed", "1", "--format", "json")
    assert (run.status, run.json["rounds"]) == (0, 7)


def test_it_exports_a_kit(pack):
    assert run_cli("export", "kit", "-o", "kit").status == 0
    assert (pack / "kit/cards.pdf").read_bytes().startswith(b"%PDF")
    assert (pack / "kit/book.pdf").read_bytes().startswith(b"%PDF")
    assert run_cli("validate", "--strict").status == 0


@pytest.mark.parametrize(
    ("name", "title"),
    [
        ("misty-marsh", "Misty Marsh"),
        ("névoa_do_pântano", "Névoa Do Pântano"),
        ("霧の沼", "霧の沼"),
        ("no", "No"),
        ("1.10", "1.10"),
        ("it's $5 #1", "It's $5 #1"),
    ],
)
def test_any_name_is_kept_as_typed(tmp_path, name, title):
    assert run_cli("new", tmp_path / "packs" / name).status == 0
    manifest = load([tmp_path / "packs" / name]).sources.packs[-1].manifest
    assert (manifest.name, manifest.title) == (name, title)


@pytest.mark.parametrize(
    ("name", "why"),
    [("Base", "builds on"), ("!!", "needs a letter"), ("a\nb", "printable"), ("x" * 101, "100")],
)
def test_names_that_cannot_work_are_refused(tmp_path, name, why):
    run = run_cli("new", tmp_path / name)
    assert run.status == 2
    assert why in run.err
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("there", ["p", "p/notes.txt", "p/.github/workflows/check.yml"])
def test_nothing_is_overwritten(tmp_path, there):
    write(tmp_path, {there: "mine"})
    run = run_cli("new", tmp_path / "p")
    assert run.status == 2
    assert "exists already" in run.err
    assert files_in(tmp_path) == {there: b"mine"}


def test_a_path_through_a_missing_folder_overwrites_nothing(tmp_path):
    write(tmp_path, {"p/cards.abd": "mine"})
    run = run_cli("new", tmp_path / "p" / "missing" / "..")
    assert run.status == 2
    assert files_in(tmp_path) == {"p/cards.abd": b"mine"}


def test_a_fresh_clone_can_become_the_pack(tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path / "marsh", {".git/HEAD": "main"}))
    assert run_cli("new", ".", "--format", "json").json["files"][0] == "pack.yaml"
    assert 'name: "marsh"' in (tmp_path / "marsh/pack.yaml").read_text()


def test_a_failure_leaves_no_half_pack(tmp_path):
    write(tmp_path, {"p/.github": "a file where a folder is needed"})
    with pytest.raises(OSError, match=r"\.github"):
        new_pack.create_pack(tmp_path / "p")
    assert list(files_in(tmp_path)) == ["p/.github"]
