"""pack.yaml: values stay as typed, and faults point at their line."""

import pytest
from marks import unmarked

import abdsl
from abdsl.packs.manifest import read_manifest
from support import write

pytestmark = pytest.mark.usefixtures("small_base")


@pytest.mark.parametrize("value", ["no", "1.10", "010", "2024-13-01", "null", "1e3", "12:30"])
def test_a_value_stays_as_typed(value):
    manifest = read_manifest(f"name: {value}\ntitle: {value}\nversion: {value}\n", "pack.yaml", "x")
    assert (manifest.name, manifest.title, manifest.version) == (value, value, value)
    assert manifest.diagnostics == ()


@pytest.mark.parametrize("typed", ["010", '"10"', "+10"])
def test_a_rule_is_read_as_a_decimal_number(typed):
    assert read_manifest(f"name: x\nrules:\n  rounds: {typed}", "p", "x").rules == {"rounds": 10}


@pytest.mark.parametrize(
    ("marked", "code", "words"),
    [
        ("name: x\ntitle: A\n«title»: B", "E011", "`title` is given twice"),
        ("name: x\nrules:\n  rounds: 3\n  «rounds»: 4", "E011", "`rounds` is given twice"),
        ("«nmae»: x", "E020", "did you mean `name`?"),
        ("«»title: A", "E020", "`name` is missing"),
        ("name: x\n«require»: [base]", "E020", "did you mean `requires`?"),
        ("name: x\nrules:\n  «round»: 3", "E020", "did you mean `rounds`?"),
        ("name: x\n«rounds»: 3", "E020", "goes below `rules:`"),
        ("name: x\nrules:\n  rounds: «six»", "E020", "`rounds` should be a whole number"),
        ("name: x\nrules:\n  rounds: «0»", "E020", "should be at least 1"),
        ("name: x\nrules:\n  reputation_ties: «shar»", "E020", "did you mean `share`?"),
        ("name: x\nrules:\n  lanterns: {«7»: 1}", "E020", "a face of the die"),
        ("name: x\n«»title: A: B", "E020", "put a value in double quotes"),
        ("name: x\nrules:\n    rounds: 3\n«»  row_size: 3", "E020", "does not line up"),
        ("«»```yaml\nname: x\n```", "E020", "a Markdown fence"),
        ("name: x\nlanguage: «3»", "E020", "install a newer one"),
        ("name: x\nrequires: [«bsae»]", "E021", "did you mean `base`?"),
        ("name: x\nrequires: [base, «/packs/y»]", "E021", "must be relative"),
        ("name: x\nrequires: [base, «.»]", "E021", "packs cannot require each other"),
        ("name: x\nrequires: «[»]", "E023", "no villager"),
        ("name: x\nrules:\n  «extra_coins»: {2: [0, 0]}", "E023", "nothing for a game of 3 or 4"),
        ("name: x\nrules:\n  «track_points»: [1]", "E023", "make them the same length"),
        ("name: x\nrules:\n  «reputation_points»: {0: 0, 2: 1}", "E023", "no position 1"),
        ("name: x\nrules:\n  «starting_order»: [scuot]", "E023", "did you mean `scout`?"),
    ],
)
def test_a_fault_is_reported_where_it_stands(marked, code, words, tmp_path):
    text, [place] = unmarked(marked)
    (found,) = abdsl.validate(write(tmp_path, {"pack.yaml": text})).diagnostics
    assert (found.code, (found.span.line, found.span.column, found.span.end_column)) == (
        code,
        place,
    )
    assert found.span.file == str(tmp_path / "pack.yaml")
    assert words in f"{found.message} {found.help}"


def test_the_files_are_checked_even_if_the_manifest_is_faulty(tmp_path):
    write(tmp_path, {"pack.yaml": "name: [", "a.abd": 'house hut "Hut": beds 1'})
    assert [each.code for each in abdsl.validate(tmp_path).diagnostics] == ["E014", "E020"]
