"""`abdsl fmt`, on files."""

import pytest

from support import run_cli, write

MESSY = 'House café "Café":\n    Cost   3\n'
TIDY = 'house café "Café":\n  cost 3\n'


def test_files_are_rewritten_once(tmp_path):
    file = write(tmp_path, {"a.abd": MESSY}) / "a.abd"
    run = run_cli("fmt", file)
    assert (run.status, run.out) == (0, f"formatted {file}\n")
    assert file.read_bytes() == TIDY.encode()
    written = file.stat().st_ino
    assert run_cli("fmt", file).err == "0 files formatted, 1 already in layout\n"
    assert file.stat().st_ino == written
    assert run_cli("fmt", "--check", file).status == 0


def test_check_shows_the_diff_and_writes_nothing(tmp_path):
    file = write(tmp_path, {"a.abd": MESSY}) / "a.abd"
    run = run_cli("fmt", "--check", file)
    assert run.status == 1
    assert '-    Cost   3\n+house café "Café":\n+  cost 3\n' in run.out
    assert file.read_bytes() == MESSY.encode()
    document = run_cli("fmt", "--check", "--format", "json", file).json
    assert document["changed"] == [{"file": str(file), "diff": run.out.rstrip("\n")}]


@pytest.mark.parametrize(
    "data",
    [
        TIDY.encode("utf-16"),
        TIDY.encode("utf-8-sig"),
        TIDY.encode("cp1252"),
        TIDY.replace("\n", "\r\n").encode(),
    ],
)
def test_the_encoding_and_line_ends_are_part_of_the_layout(tmp_path, data):
    file = write(tmp_path, {"a.abd": data}) / "a.abd"
    run = run_cli("fmt", "--check", file)
    assert run.status == 1
    assert "would be saved as UTF-8" in run.out
    run_cli("fmt", file)
    assert file.read_bytes() == TIDY.encode()


@pytest.mark.parametrize(
    ("faulty", "code"),
    [
        (b'house  b "B":\r\n   cots 3', "E001"),
        (b'house  b "B":\n   cost 3\n   stock 1 fsh\n', "E012"),
        (b"\x00\x01\x02 not text at all, but somebody's work", "E003"),
    ],
)
def test_a_file_with_errors_is_untouched_and_its_neighbour_formatted(tmp_path, faulty, code):
    pack = write(tmp_path, {"pack.yaml": "name: p\n", "a.abd": MESSY, "b.abd": faulty})
    run = run_cli("fmt", pack, "--format", "json")
    assert run.status == 1
    assert [each["code"] for each in run.json["diagnostics"]] == [code]
    assert (pack / "b.abd").read_bytes() == faulty
    assert (pack / "a.abd").read_bytes() == TIDY.encode()
    assert f"error[{code}]" in run_cli("fmt", pack).out


def test_a_required_pack_is_left_alone(tmp_path):
    write(
        tmp_path,
        {
            "top/pack.yaml": "name: top\nrequires: [../below]\n",
            "top/a.abd": MESSY,
            "below/pack.yaml": "name: below\n",
            "below/a.abd": MESSY,
        },
    )
    assert run_cli("fmt", tmp_path / "top").status == 0
    assert (tmp_path / "top/a.abd").read_bytes() == TIDY.encode()
    assert (tmp_path / "below/a.abd").read_bytes() == MESSY.encode()
