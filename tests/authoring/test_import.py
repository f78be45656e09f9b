"""`abdsl import`: sheets as people really save them."""

import csv
import datetime
import io

import openpyxl
import pytest

from abdsl.authoring.spreadsheets.cards import id_from_title
from abdsl.checks.validation import load
from support import ROOT, run_cli, write

ROWS = [
    ["kind", "id", "title", "cost", "beds", "points", "stock", "tags", "abilities", "flavour"],
    ["house", "", "Crêperie", "3", "1", "", "1 fruit renewing", "food, inn", "", "Thin; but, oh!"],
    ["outpost", "pit", 'The "Pit"', "10", "", "2 per ore", "", "", "when built:\n  gain 1 ore", ""],
    ["villager", "", "Night Owl", "", "", "-1", "", "", "skills quill\nlanterns 2 on 4+", ""],
]
SOURCE = """\
house creperie "Crêperie":
  > Thin; but, oh!
  cost 3
  beds 1
  stock 1 fruit renewing
  tags food, inn

outpost pit "The ""Pit\"\"":
  cost 10
  points 2 per ore
  when built:
    gain 1 ore

villager night_owl "Night Owl":
  points -1
  skills quill
  lanterns 2 on 4+
"""


def as_csv(rows, **options):
    text = io.StringIO()
    csv.writer(text, **options).writerows(rows)
    return text.getvalue()


def as_xlsx(edit=lambda book: None, **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for name, rows in sheets.items():
        sheet = book.create_sheet(name)
        for row in rows:
            sheet.append([float(c) if str(c).lstrip("-").isdigit() else c or None for c in row])
    edit(book)
    data = io.BytesIO()
    book.save(data)
    return data.getvalue()


def with_numbers(form):
    return as_csv([[form.format(int(c)) if c.isdigit() else c for c in row] for row in ROWS])


@pytest.fixture
def bring(tmp_path):
    """Imports a sheet into a pack that has the goods of base, and gives the run and the result."""
    goods = (ROOT / "content/base/goods.abd").read_text(encoding="utf-8")
    goods = "\n".join(line for line in goods.split("\n") if "icon" not in line)
    write(tmp_path, {"pack.yaml": "name: base\n", "goods.abd": goods})

    def bring(sheet, *options):
        (tmp_path / "sheet").write_bytes(sheet if isinstance(sheet, bytes) else sheet.encode())
        output = tmp_path / "out.abd"
        run = run_cli("import", tmp_path / "sheet", "-o", output, "--format", "json", *options)
        return run, output.read_text(encoding="utf-8") if output.exists() else None

    return bring


def messages(run):
    return [f"{each['code']} {each['message']}" for each in run.json["diagnostics"]]


SHEETS = {
    "clean": as_csv(ROWS),
    "semicolons": as_csv(ROWS, delimiter=";"),
    "tabs in UTF-16": as_csv(ROWS, delimiter="\t").encode("utf-16"),
    "BOM and sep line": ("sep=;\n" + as_csv(ROWS, delimiter=";")).encode("utf-8-sig"),
    "Windows-1252": as_csv(ROWS).encode("cp1252"),
    "all quoted": as_csv(ROWS, quoting=csv.QUOTE_ALL, lineterminator="\r"),
    "a title above": "My cards, by kind; draft\n\nTitle\n" + as_csv(ROWS),
    "other order": as_csv([row[::-1] for row in ROWS]),
    "capitals": as_csv([[cell.upper() for cell in ROWS[0]], *ROWS[1:]]),
    "other headings": as_csv(ROWS).replace("title", "Name").replace("flavour", "Flavor text"),
    "stray spaces": as_csv([[f" {cell}\u00a0" for cell in row] for row in ROWS]),
    "spaces outside quotes": as_csv(ROWS).replace(',"', ', "').replace('",', '" ,'),
    "empty rows": as_csv([ROWS[0], [], ROWS[1], [" "] * 12, ROWS[0], *ROWS[2:]]),
    "an empty first column": as_csv([["", *row] for row in ROWS]),
    "3.0": with_numbers("{}.0"),
    "3,00": with_numbers("{},00"),
    "3.0E+00": with_numbers("{:.1E}"),
    "dashes and zeros for nothing": as_csv(ROWS)
    .replace("10,,", "10,0,")
    .replace("ore,,", "ore,–,"),
    "xlsx": as_xlsx(Notes=[["Ideas"]], Cards=[["My cards"], [], *ROWS]),
}


@pytest.mark.parametrize("form", SHEETS)
def test_every_form_of_a_sheet_gives_the_same_source(bring, form):
    run, text = bring(SHEETS[form])
    assert messages(run) == []
    assert text == SOURCE
    assert run.json["counts"] == {"house": 1, "outpost": 1, "villager": 1}


@pytest.mark.parametrize(
    ("title", "id"),
    [
        ("Miller's  Rest, Upper", "millers_rest_upper"),
        ("Pão d’Açúcar", "pao_dacucar"),
        ("Чайный дом", "чайный_дом"),
        ("चाय घर", "चाय_घर"),
        ("井戸 🍵", "井戸"),
        ("3 Bells", "house_3_bells"),
        ("All", "all_house"),
        ("Cider", "cider_house"),
        ("???", "house_card"),
    ],
)
def test_an_id_comes_from_the_title(title, id):
    assert id_from_title(title, "house") == id


def test_ids_from_titles_give_way_to_those_that_are_typed(bring):
    _, text = bring("kind,id,title\nvillager,,Ann\nvillager,,ANN\nvillager,Ann_2,Bo\n")
    assert text == 'villager ann "Ann"\n\nvillager ann_3 "ANN"\n\nvillager Ann_2 "Bo"\n'


def test_text_stays_text(bring):
    sheet = (
        'kind\ttitle\tflavour\nvillager\t\'=1+1 # x\t"Hi," he said.\nvillager\t\'Tis\t"a\n\nb"\n'
    )
    assert bring(sheet)[1] == (
        'villager villager_1_1_x "=1+1 # x":\n  > "Hi," he said.\n\n'
        'villager tis "\'Tis":\n  > a\n  >\n  > b\n'
    )


def test_every_bad_cell_is_named_in_one_run_and_nothing_is_written(bring):
    rows = [
        ["My cards"],
        ["kind", "id", "title", "cost", "beds", "abilities"],
        ["house", "", "A", "five", "1.000", "beds 1\nwhen built gain 1 coin"],
        ["huose", "my id", "", "2.5"],
        ["house", "if", "C", "1", "1 # or 2"],
        ["house", "", "D", ""],
        ["villager", "e", "E", "3"],
        ["villager", "E", "F"],
        ["house", "", "G", "#REF!"],
        ["house", "", "H", "1", "", "", "stray"],
    ]
    run, text = bring(as_csv(rows) + 'house,,"Open,1\n')
    assert (run.status, text) == (1, None)
    assert [message.removeprefix("E081 ") for message in messages(run)] == [
        "row 3, column D (`cost`): `five` is not a whole number of 0 or more",
        "row 3, column E (`beds`): `1.000` is not a plain whole number",
        "row 3, column F (`abilities`): a colon is missing after `built` (line 2 of the cell)",
        "row 4, column A (`kind`): `huose` is not a kind of card",
        "row 4, column B (`id`): `my id` is not a valid id",
        "row 4, column C (`title`): this card has no title",
        "row 4, column D (`cost`): `2.5` is not a plain whole number",
        "row 5, column B (`id`): `if` is a reserved word, so it cannot be an id",
        "row 5, column E (`beds`): `#` has no meaning here",
        "row 6, column D (`cost`): this house has no cost",
        "row 7, column D (`cost`): a villager cannot have `cost`",
        "row 8, column B (`id`): `E` is already the id of a villager in this pack (see row 7)",
        "row 9, column D (`cost`): the spreadsheet shows the error #REF! here",
        "row 10, column G: this is past the last column",
        "row 11, column C (`title`): the quotation mark that opens this cell is never closed",
    ]
    assert [run.json["diagnostics"][0][key] for key in ("line", "column")] == [3, 4]


def test_a_designers_own_headings_and_units_are_understood(bring):
    run, text = bring(
        "Card Name,Card Type,Price,Beds,VP,Income,Effect,Qty\n"
        "Arch,House,5 coins,1 bed,2 VP per ore,+1 coin,when built: gain 1 ore,2\n"
    )
    assert run.json["diagnostics"] == []
    assert text == (
        'house arch "Arch":\n  cost 5\n  beds 1\n  income 1\n  points 2 per ore\n  copies 2\n'
        "  when built: gain 1 ore\n"
    )


@pytest.mark.parametrize("cost", ["5 fish", "5 VP", "5 coins 3", "5 coins and 1 ore", "1 coin000"])
def test_a_price_in_anything_but_coins_is_refused(bring, cost):
    run, _ = bring(f"kind,title,cost\nhouse,Arch,{cost}\n")
    (found,) = run.json["diagnostics"]
    assert f"`{cost}` is not a whole number" in found["message"]


def test_a_column_that_is_left_out_says_where_its_cells_would_go(bring):
    run, text = bring("kind,title,price,cost,art\nhouse,Arch,9,5,arch.png\n")
    price, art = (each["help"] for each in run.json["diagnostics"])
    assert price == "`cost` is already read from column D"
    assert "`abilities`" in art
    assert text == 'house arch "Arch":\n  cost 5\n'


def test_unknown_columns_and_names_are_warned_of(bring):
    run, text = bring("kind,title,cost,incom,stock,\nhouse,Fish,1,2,1 frut,x\n")
    assert run.status == 0
    assert [(each["code"], each["column"], each["help"]) for each in run.json["diagnostics"]] == [
        ("W080", 4, "did you mean `income`?"),
        ("W080", 6, None),
        ("W081", 2, "give one of them another id; capitals make no difference"),
        ("W081", 5, "a good with a similar name is `fruit`"),
    ]
    assert text == 'house fish "Fish":\n  cost 1\n  stock 1 frut\n'


@pytest.mark.parametrize(
    ("sheet", "message"),
    [
        ("", "E080 there is no column headed `kind` or `title`"),
        ("title,cost\nMill,3\n", "E080 there is no column headed `kind`"),
        ("kind,title\n", "E080 there are no cards below the header"),
        ("kind,title,Title\n", "E080 row 1, column C (`Title`): column B has this heading too"),
        (b"PK\x03\x04 cut short", "E080 this is not an .xlsx workbook, or it is damaged or has a"),
    ],
)
def test_a_file_without_a_table_is_explained(bring, sheet, message):
    run, text = bring(sheet)
    assert (run.status, text) == (1, None)
    assert messages(run)[0].startswith(message)


def test_cells_that_a_workbook_has_spoilt(bring):
    rows = [
        ["kind", "title", "cost"],
        ["house", "A", "=1+2"],
        ["house", datetime.date(2024, 3, 1), 1],
    ]
    first, second = messages(bring(as_xlsx(Cards=rows))[0])
    assert "row 2, column C (`cost`): this formula has no saved result" in first
    assert "row 3, column B (`title`): the spreadsheet has turned this into a date" in second


def test_a_merged_cell_holds_for_all_its_rows(bring):
    rows = [["title", "kind"], ["A", "villager"], ["B"]]
    sheet = as_xlsx(lambda book: book["Cards"].merge_cells("B2:B3"), Cards=rows)
    assert bring(sheet)[1] == 'villager a "A"\n\nvillager b "B"\n'


def test_one_of_several_sheets_must_be_chosen(bring):
    sheet = as_xlsx(Old=ROWS[:2], New=ROWS)
    assert "the sheets `Old` and `New` all hold cards" in bring(sheet)[0].err
    assert "there is no sheet `Nwe`" in bring(sheet, "--sheet", "Nwe")[0].err
    assert bring(sheet, "--sheet", "new")[1] == SOURCE


def test_a_file_is_replaced_only_when_asked_and_only_by_sound_cards(bring, tmp_path):
    write(tmp_path, {"out.abd": "# mine\n"})
    run, text = bring(as_csv(ROWS))
    assert (run.status, text) == (2, "# mine\n")
    assert "--force" in run.err
    assert bring("kind,title\nhouse,No cost\n", "--force")[1] == "# mine\n"
    assert bring(as_csv(ROWS), "--force")[1] == SOURCE


def test_text_output_names_the_cell(tmp_path):
    write(tmp_path, {"s.csv": "kind,title,cost\nhouse,Mill,lots\n"})
    run = run_cli("import", tmp_path / "s.csv", "-o", tmp_path / "o.abd")
    assert run.status == 1
    assert "row 2, column C (`cost`): `lots` is not a whole number" in run.out


def test_the_cards_of_base_come_back_from_export_csv(tmp_path):
    sheet, again = tmp_path / "base.csv", tmp_path / "again.csv"
    assert run_cli("export", "csv", "base", "-o", sheet).status == 0
    assert run_cli("import", sheet, "-o", tmp_path / "copy.abd").status == 0
    assert run_cli("export", "csv", tmp_path / "copy.abd", "-o", again).status == 0
    assert again.read_bytes() == sheet.read_bytes()
    cards = load([tmp_path / "copy.abd"]).cards.values()
    base, copy = ([(c.id, c.title, c.cost) for c in cards if c.pack == p] for p in ("base", "copy"))
    assert copy == base
