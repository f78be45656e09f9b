"""Spreadsheets both ways: `export csv` and `xlsx`, and `import --update`."""

import csv
import re
import shutil
from pathlib import Path

import openpyxl
import pytest

from abdsl.export.spreadsheet import cards_csv
from abdsl.packs.disk import bundled_packs
from abdsl.syntax.kinds import CARD_KINDS
from support import ROOT, bundled, report_at, run_cli, write

PACK = {
    "p/pack.yaml": "name: p\nlanguage: 2\n",
    "p/houses.abd": """
        # Homes.
        house mill "Mill":  # the first
          > Flour upstairs,
          > eels downstairs.
          cost 4  # too cheap?
          beds 1
          when built:
            # Only once.
            gain 1 coin

        scenario "It stands": expect p1 coins == 7

        house hut "Hut": cost 1
        """,
    "p/more/people.abd": 'villager ann "Ann":\r\n  skills quill\r\n',
}
AWKWARD = """
house sum "=SUM(A1)":
  > @home, with "quotes", and a comma.
  >
  > + A second paragraph: #x <b>*y*</b>{br}and é 井戸
  cost 1 coin, 2 fish
  needs 2 outposts
  needs reputation > 1
  other side flat
  points -2
  income -1 per outpost
  beds 1
  beds 1 if round > 3
  stock 2 fish
  stock 1 ore renewing
  tags food, inn
  reminder "Mind the step."
  action trade "Trade" costs 1 fish 2 times per round:
    choice "Coins": gain 3 coins
    choice "Cider":
      if no cider: gain 1 cider

special house flat "007": points 1, 3, 6 by kinds of goods

special villager quoter "'=not a formula":
  > 'Tis only an apostrophe.
  skills hammer, quill
  lanterns 1 on 2+, 3 on 6+
  copies 3
  art "a b.svg" keep top
  text "beds 1"

deck weather "Weather"

card frost "Frost":
  in weather
  you cannot labor
"""
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"/>'


@pytest.fixture
def pack(tmp_path, monkeypatch, small_base):
    monkeypatch.chdir(write(tmp_path, PACK))


def files():
    return {path.as_posix(): path.read_bytes().decode() for path in Path("p").rglob("*.abd")}


def update(sheet, *options):
    write(".", {"s.csv": sheet})
    return run_cli("import", "s.csv", "-o", "p", "--update", *options)


def meaning(catalog, pack):
    """The pack's cards. A row puts beds, income and points first."""
    return {
        card.id: {
            **vars(card),
            "span": None,
            "art": card.art and (card.art.file, card.art.keep),
            "abilities": sorted(card.abilities, key=lambda each: str(getattr(each, "what", "~"))),
        }
        for card in catalog.cards.values()
        if card.pack == pack and card.kind != "rule"
    }


def test_an_update_changes_only_the_lines_that_differ(pack):
    before = files()
    run = update(
        "id,kind,title,cost,beds,skills,abilities\n"
        'mill,house,Old Mill,6,,,"when built:\n  gain 2 coins"\n'
        "ann,villager,Ann,,,hammer,\n"
        ",house,Barn,3,2,,\n"
    )
    houses = before["p/houses.abd"].replace('"Mill"', '"Old Mill"').replace("cost 4", "cost 6")
    assert files() == {
        "p/houses.abd": houses.replace("  beds 1\n", "").replace("1 coin\n", "2 coins\n"),
        "p/more/people.abd": 'villager ann "Ann":\r\n  skills hammer\r\n',
        "p/cards.abd": 'house barn "Barn":\n  cost 3\n  beds 2\n',
    }
    for line in ("changed mill in p/houses.abd", "  - cost 4", "  + cost 6", "  - beds 1"):
        assert line + "\n" in run.out
    assert "added barn" in run.out and "and kept: hut" in run.out and "3 cards updated" in run.out


def test_a_row_is_found_by_its_title_and_needs_no_kind(pack):
    write(".", {"p/x.abd": 'house h1 "Long Barn": cost 1\n'})
    run = update("Name,Cost\nLong Barn,2\n", "--format", "json")
    assert files()["p/x.abd"] == 'house h1 "Long Barn": cost 2\n'
    assert run.json["changes"] == [
        {"card": "h1", "how": "changed", "file": "p/x.abd", "old": ["cost 1"], "new": ["cost 2"]}
    ]


def test_cards_are_deleted_only_when_asked_and_only_of_the_sheets_kinds(pack):
    before = files()
    assert "would be updated" in update("id,cost\nmill,4\n", "--delete-missing", "--dry-run").out
    assert files() == before
    assert "deleted hut" in update("id,cost\nmill,4\n", "--delete-missing").out
    houses = before["p/houses.abd"].replace('house hut "Hut": cost 1\n', "")
    assert files() == before | {"p/houses.abd": houses}


@pytest.mark.parametrize(
    ("sheet", "status", "words"),
    [
        ("id,effect\nmill,Take a coin when it is built.\n", 0, "these words are left out"),
        ("id,effect\nmill,when built gain 1 coin\n", 1, "a colon is missing"),
        ("id,cost\nhut,3\nann,2\n", 1, "row 3, column B (`cost`): a villager cannot have"),
        ("id,cost\nhut,\n", 1, "column B (`cost`): this house has no cost"),
        ("id,cost\nhut,2\nHUT,3\n", 1, "is the id in row 2 too"),
        ("id,cost\nbarn,2\n", 1, "this card has no kind"),
    ],
)
def test_a_doubtful_row_changes_nothing(pack, sheet, status, words):
    before = files()
    run = update(sheet)
    assert run.status == status and words in run.out, run.out
    assert files() == before


def test_a_card_that_is_still_needed_is_not_deleted(pack):
    write(".", {"p/x.abd": 'rule gift "Gift":\n  at setup: gain hut\n'})
    run = update("id,cost\nmill,4\n", "--delete-missing")
    assert run.status == 1 and "p/x.abd:2" in run.out and "hut" in files()["p/houses.abd"]


def test_a_pack_with_a_slip_is_not_edited(pack):
    write(".", {"p/x.abd": "hose barn\n"})
    run = update("id,cost\nmill,9\n")
    assert run.status == 1 and "p/x.abd:1" in run.out and "cost 4" in files()["p/houses.abd"]


def test_watch_follows_the_sheet_and_outlives_a_bad_save(pack, monkeypatch):
    saves, costs = ["id,cost\nhut,lots\n", None, "id,cost\nhut,77\n", None], []

    def sleep(seconds):
        costs.append(files()["p/houses.abd"].split()[-1])
        if not saves:
            raise KeyboardInterrupt
        if text := saves.pop(0):
            write(".", {"s.csv": text})

    monkeypatch.setattr("abdsl_cli.importing.time.sleep", sleep)
    run = update("id,cost\nhut,2\n", "--watch")
    assert run.status == 0 and "`lots` is not a whole number" in run.out
    assert (costs[0], costs[-1]) == ("2", "77")


@pytest.mark.parametrize("form", ["csv", "xlsx"])
def test_an_export_comes_back_as_the_same_cards(pack, form):
    write(".", {"p/awkward.abd": AWKWARD, "p/a b.svg": SVG})
    before, cards = files(), meaning(report_at("p").sound_catalog(), "p")
    assert run_cli("export", form, "p", "-o", f"s.{form}").status == 0
    assert run_cli("import", f"s.{form}", "-o", "p", "--update").out == "nothing has changed\n"
    assert files() == before
    for name in before:
        Path(name).unlink()
    assert run_cli("import", f"s.{form}", "-o", "p/all.abd").status == 0
    assert meaning(report_at("p").sound_catalog(), "p") == cards


def test_no_cell_is_a_formula_and_excel_is_told_of_utf_8(pack):
    write(".", {"p/awkward.abd": AWKWARD, "p/a b.svg": SVG})
    for form in ("csv", "xlsx"):
        run_cli("export", form, "p", "-o", f"s.{form}")
    text = Path("s.csv").read_text("utf-8")
    first = "\ufeffkind,id,title,cost,beds,income,points,stock,copies,tags,abilities,flavour,"
    assert text.startswith(first)
    row = next(row for row in csv.DictReader(text.splitlines(True)) if row["id"] == "sum")
    assert (row["title"], row["income"], row["points"]) == ("'=SUM(A1)", "'-1 per outpost", "-2")
    assert row["flavour"].startswith("'@home")
    cells = [cell for row in openpyxl.load_workbook("s.xlsx").active for cell in row]
    assert {cell.data_type for cell in cells} == {"s", "n"}
    assert {"=SUM(A1)", "007", -2} <= {cell.value for cell in cells}


@pytest.mark.parametrize("name", bundled_packs())
def test_the_cards_of_a_bundled_pack_survive_the_round_trip(tmp_path, name):
    catalog, copy = bundled(name), tmp_path / name
    write(tmp_path, {"cards.csv": cards_csv(catalog).encode()})
    shutil.copytree(ROOT / "content" / name, copy)
    run = run_cli("import", tmp_path / "cards.csv", "-o", copy, "--update")
    assert run.out == "nothing has changed\n"
    # The rest of the pack stays, since cards name its goods, effects and paragraphs.
    card = re.compile(rf"({'|'.join(CARD_KINDS)}) ")
    for path in copy.rglob("*.abd"):
        declarations = re.split(r"\n(?=\S)", path.read_text("utf-8"))
        path.write_text("\n".join(each for each in declarations if not card.match(each)), "utf-8")
    run = run_cli("import", tmp_path / "cards.csv", "-o", copy / "imported.abd")
    assert run.status == 0, run.out + run.err
    assert meaning(bundled.__wrapped__(copy), name) == meaning(catalog, name)
