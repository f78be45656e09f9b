"""`abdsl import`: sheets as people really save them."""

import csv
import datetime
import io
import zipfile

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


@pytest.mark.parametrize("cost", ["5 VP", "5 coins 3", "1 coin000"])
def test_a_price_that_cannot_be_paid_is_refused(bring, cost):
    run, _ = bring(f"kind,title,cost\nhouse,Arch,{cost}\n")
    (found,) = run.json["diagnostics"]
    assert f"`{cost}` is not a whole number" in found["message"]


def test_a_column_that_is_left_out_says_why(bring):
    run, text = bring("kind,title,price,cost\nhouse,Arch,9,5\n")
    assert [each["help"] for each in run.json["diagnostics"]] == [
        "`cost` is already read from column D"
    ]
    assert text == 'house arch "Arch":\n  cost 5\n'


def test_the_headings_of_other_card_tools_are_read(bring, tmp_path):
    write(tmp_path, {"art/mill.svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"/>'})
    run, text = bring(
        "ID,Count,Name,Cost,Image,Description,Text\n"
        "1,3,Mill,4,art\\mill.svg,Flour upstairs.,when you labor: gain 1 coin\n"
        "H-02,,Oven,5,,,\n",
        *("--kind", "Houses"),
    )
    assert messages(run) == []
    assert text == (
        'house mill "Mill":\n  > Flour upstairs.\n  cost 4\n  copies 3\n  art "art/mill.svg"\n'
        '  when you labor: gain 1 coin\n\nhouse h_02 "Oven":\n  cost 5\n'
    )


def test_a_sheet_with_no_kinds_says_how_to_give_one(bring):
    run, _ = bring("Name,Cost\nMill,4\n")
    assert "--kind house" in run.json["diagnostics"][0]["help"]
    assert "did you mean `house`" in bring("Name,Cost\nMill,4\n", "--kind", "huose")[0].err


@pytest.mark.parametrize(
    ("cells", "lines", "is_listed"),
    [
        ({"effect": 'Take a "coin" #1.'}, ['reminder "Take a ""coin"" #1."'], True),
        ({"effect": "beds 1\nSing.\nLoudly"}, ["beds 1", 'reminder "Sing. Loudly"'], True),
        ({"effect": "when built gain 1 coin"}, ['reminder "when built gain 1 coin"'], True),
        ({"effect": "Sing.", "text": "Dance."}, ['reminder "Sing. Dance."'], True),
        ({"text": "コインを得る"}, ['reminder "コインを得る"'], True),
        (
            {"effect": "at setup: nothing", "text": "Hm."},
            ["at setup: nothing", 'text "Hm."'],
            False,
        ),
        ({"flavour": "Hm.", "description": "Sing."}, ["> Hm.", 'reminder "Sing."'], True),
    ],
)
def test_rules_in_plain_words_are_printed_and_listed(bring, cells, lines, is_listed):
    run, text = bring(as_csv([["kind", "title", *cells], ["villager", "Ann", *cells.values()]]))
    assert [line.strip() for line in text.splitlines()[1:]] == lines
    assert {each[:4] for each in messages(run)} == ({"W082"} if is_listed else set())


@pytest.mark.parametrize(
    ("language", "lines"),
    [(1, "> Flour\n  >\n  > Eels\n  >\n  > End"), (2, "> Flour{br}Eels\n  >\n  > End")],
)
def test_a_line_break_in_a_cell_is_one_on_the_card(bring, tmp_path, language, lines):
    write(tmp_path, {"pack.yaml": f"name: base\nlanguage: {language}\n"})
    rows = [["kind", "title", "flavour"], ["villager", "Ann", "Flour_x000B_Eels\n\nEnd_x0007_"]]
    assert bring(as_xlsx(Cards=rows))[1] == f'villager ann "Ann":\n  {lines}\n'


def test_cards_of_a_deck_bring_their_deck(bring):
    run, text = bring("title,deck,cost,needs\nFeast,Guild Contracts,2 fish + 1 coin,2 outposts\n")
    assert messages(run) == []
    assert text == (
        'deck guild_contracts "Guild Contracts"\n\ncard feast "Feast":\n  in guild_contracts\n'
        "  cost 2 fish, 1 coin\n  needs 2 outposts\n"
    )


@pytest.mark.parametrize(
    ("title", "encoding"),
    [("Мельница", "cp1251"), ("Młyn nad łąką", "cp1250"), ("Café du marché", "mac_roman")],
)
def test_a_code_page_is_read_rightly_or_refused(bring, title, encoding):
    run, text = bring(f"kind;title\r\nvillager;{title}\r\n".encode(encoding))
    assert title in text if text else "UTF-8" in run.out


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
        ("", "E080 there is no column headed `title` or `name`"),
        ("title,cost\nMill,3\n", "E080 there is no column headed `kind`"),
        ("kind,title\n", "E080 there are no cards below the header"),
        ("kind,title,Title\n", "E080 row 1, column C (`Title`): column B has this heading too"),
        (b"PK\x03\x04 cut short", "E080 this is not an .xlsx or .ods workbook, or it is damaged"),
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


def test_several_sheets_are_read_at_once(bring):
    tabs = {"Star houses": [["name", "cost"], ["Dome", 9]], "Testers": [["name"], ["Ann"]]}
    run, text = bring(as_xlsx(Cards=ROWS, **tabs))
    assert text == SOURCE + '\nstar house dome "Dome":\n  cost 9\n'
    assert messages(run) == [
        "W080 the sheet `Testers` has no column headed `kind`, and is left out"
    ]


def test_a_card_in_two_sheets_needs_a_choice(bring):
    sheet = as_xlsx(Old=ROWS[:2], New=ROWS)
    assert messages(bring(sheet)[0]) == [
        "E081 sheet `New`, row 2, column C (`title`): `Crêperie` is in sheet `Old`, row 2 too"
    ]
    assert "there is no sheet `Nwe`" in bring(sheet, "--sheet", "Nwe")[0].err
    assert bring(sheet, "--sheet", "new")[1] == SOURCE


def as_ods(rows):
    names = ("office", "style", "table", "text")
    spaces = (f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in names)
    content = f"""<office:document-content {" ".join(spaces)}><office:automatic-styles>
      <style:style style:name="off"><style:table-properties table:display="false"/></style:style>
      </office:automatic-styles><office:body><office:spreadsheet>
      <table:table table:name="Old" table:style-name="off">{rows}</table:table>
      <table:table table:name="Cards">{rows}</table:table>
      </office:spreadsheet></office:body></office:document-content>"""
    data = io.BytesIO()
    with zipfile.ZipFile(data, "w") as archive:
        archive.writestr("content.xml", content)
    return data.getvalue()


def ods_row(*cells, attributes=""):
    cells = [
        cell if isinstance(cell, tuple) else (f"<text:p>{cell}</text:p>", "") for cell in cells
    ]
    inside = "".join(f"<table:table-cell {a}>{text}</table:table-cell>" for text, a in cells)
    return f"<table:table-row {attributes}>{inside}</table:table-row>"


def test_an_ods_file_is_read_as_it_shows(bring):
    rest = ("", 'table:number-columns-repeated="16000"')
    two = 'office:value-type="float" office:value="2" table:number-columns-repeated="2"'
    note = "<office:annotation><text:p>Ask Bo</text:p></office:annotation>"
    block = '<text:p>when built:</text:p><text:p><text:s text:c="2"/>gain 1 ore</text:p>'
    rows = [
        ods_row("kind", "title", "cost", "beds", "abilities", rest),
        ods_row(
            ("<text:p>house</text:p>", 'table:number-rows-spanned="2"'),
            (f"{note}<text:p>Old <text:span>Mill</text:span></text:p>", ""),
            ("<text:p>2,00 €</text:p>", two),
            (block, ""),
        ),
        ods_row("", "Hut", "1"),
        ods_row(rest, attributes='table:number-rows-repeated="1048000"'),
    ]
    assert bring(as_ods("".join(rows)))[1] == (
        'house old_mill "Old Mill":\n  cost 2\n  beds 2\n  when built:\n    gain 1 ore\n\n'
        'house hut "Hut":\n  cost 1\n'
    )
    endless = ods_row("x", attributes='table:number-rows-repeated="1000000000"')
    assert messages(bring(as_ods(endless), "--force")[0])[0].startswith("E006")


def test_a_file_is_replaced_only_when_asked_and_only_by_sound_cards(bring, tmp_path):
    write(tmp_path, {"out.abd": "# mine\n"})
    run, text = bring(as_csv(ROWS))
    assert (run.status, text) == (2, "# mine\n")
    assert "--force" in run.err
    assert bring("kind,title\nhouse,No cost\n", "--force")[1] == "# mine\n"
    assert bring(as_csv(ROWS), "--force")[1] == SOURCE
    assert (tmp_path / "out.abd.bak").read_text() == "# mine\n"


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


def test_a_row_of_sums_is_no_card(tmp_path):
    sheet = write(tmp_path, {"a.csv": "Name,Cost\nMill,4\nBarn,3\nTOTAL:,7\n"}) / "a.csv"
    run = run_cli("import", sheet, "-o", tmp_path / "a.abd", "--kind", "house")
    assert run.status == 0 and "row 4" in run.out and "the sum of the others" in run.out
    assert "cost 7" not in (tmp_path / "a.abd").read_text()
