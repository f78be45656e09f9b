"""The forms for other programs: JSON, CSV and the graph."""

import csv
import json
import os
import re
import shutil
import subprocess
import sys
from itertools import combinations
from xml.etree import ElementTree

import jsonschema
import pytest
from export.marsh import MARKUP, ODD, export, marsh, text_of
from PIL import Image

from abdsl.checks.validation import load
from abdsl.export.data import packs_json, schema_text
from abdsl.export.spreadsheet import cards_csv
from abdsl.export.stories.graph_layout import WIDTH, lay_out
from abdsl.export.stories.numbering import paragraph_numbers
from abdsl.export.stories.story_map import story_map
from abdsl.packs.disk import bundled_packs
from abdsl.wording import Wording
from support import ROOT, bundled, catalog_of, run_cli, write

SVG = "{http://www.w3.org/2000/svg}"
AWKWARD_CARDS = f"""
house sum "=SUM(A1)":
  > @home, with "quotes", and a comma.
  >
  > + A second paragraph: {ODD}
  cost 0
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

special villager quoter "'=not a formula":
  > 'Tis only an apostrophe.
  skills hammer, quill
  lanterns 1 on 2+, 3 on 6+
  copies 3
  text "Does as she likes."

starting house lean_to "007": beds 1
"""


@pytest.fixture(scope="module")
def pack(tmp_path_factory):
    return marsh(tmp_path_factory.mktemp("data"))


@pytest.fixture(scope="module")
def document(pack):
    return json.loads(export("json", pack, to=pack.parent / "marsh.json").read_bytes())


def by_id(things):
    return {thing["id"]: thing for thing in things}


def keys_in(value):
    if isinstance(value, dict):
        return {*value, *(key for each in value.values() for key in keys_in(each))}
    return {key for each in value for key in keys_in(each)} if isinstance(value, list) else set()


def test_json_fits_the_schema_that_the_command_gives(document, tmp_path):
    schema = json.loads(export("json", "--schema", to=tmp_path / "schema.json").read_bytes())
    jsonschema.validate(document, schema)
    assert keys_in({**document, "rules": {}}) <= keys_in(schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate({**document, "cards": [{**document["cards"][0], "cost": "3"}]}, schema)


def test_the_json_of_the_bundled_expansions_fits_the_schema():
    catalog = bundled(*(name for name in bundled_packs() if name != "base"))
    text = packs_json(Wording(catalog), paragraph_numbers(catalog, keep=False))
    jsonschema.validate(json.loads(text), json.loads(schema_text()))


def test_json_has_what_the_named_pack_declares_or_changes(document):
    cards = by_id(document["cards"])
    assert set(cards) == {"mill", "hut", "wader", "wading"}
    assert (cards["mill"]["cost"], cards["mill"]["changed_by"]) == (9, ["marsh"])
    assert (cards["hut"]["title"], cards["hut"]["flavour"]) == (f"Hut {ODD}", f"Damp {ODD}")
    assert cards["hut"]["stock"] == [{"good": "marsh.reed", "amount": 1, "renewing": True}]
    assert (cards["hut"]["file"], cards["hut"]["line"]) == ("cards.abd", 8)
    assert cards["wader"]["lanterns"] == [{"roll": 2, "lanterns": 1}, {"roll": 5, "lanterns": 3}]
    assert cards["wader"]["abilities"] == ["when sent to labor: gain 1 wisp"]
    assert list(by_id(document["removed"])) == ["shed"]
    assert [(p["id"], p["exported"]) for p in document["packs"]] == [
        ("base", False),
        ("marsh", True),
    ]


def test_json_joins_caves_to_paragraphs(document):
    paragraphs = by_id(document["paragraphs"])
    bridge = paragraphs["bridge"]
    assert document["caves"][0]["faces"][0] == {
        "paragraph": bridge["key"],
        "number": bridge["number"],
    }
    assert bridge["choices"] == [
        {"label": "Creep across", "explore": [3, 5], "leads_to": []},
        {"label": f"Ring {ODD}", "explore": [], "leads_to": [paragraphs["toad"]["key"]]},
    ]


def test_csv_has_the_usual_columns_and_no_formula(tmp_path):
    pack = marsh(tmp_path, cards=AWKWARD_CARDS, story="")
    text = export("csv", pack, to=tmp_path / "cards.csv").read_text("utf-8")
    assert text.startswith(
        "kind,id,title,cost,beds,income,points,stock,copies,tags,abilities,flavour\n"
    )
    rows = by_id(csv.DictReader(text.splitlines(keepends=True)))
    assert rows["sum"]["title"] == "'=SUM(A1)"
    assert rows["sum"]["income"] == "'-1 per outpost"
    assert rows["sum"]["points"] == "-2"
    assert rows["sum"]["flavour"].startswith("'@home")
    assert rows["quoter"]["flavour"] == "'Tis only an apostrophe."


def meaning(catalog, pack):
    """The pack's buildings and villagers. A row puts beds, income and points first."""
    return {
        card.id: {
            **vars(card),
            "span": None,
            "art": card.art and card.art.file,
            "abilities": sorted(card.abilities, key=order),
        }
        for card in catalog.cards.values()
        if card.pack == pack and card.kind != "rule"
    }


def order(ability):
    return getattr(ability, "what", "~")


def test_import_reads_csv_back_to_the_same_cards(tmp_path):
    pack = marsh(tmp_path, cards=AWKWARD_CARDS, story="")
    before = meaning(load([pack]), "marsh")
    sheet = export("csv", pack, to=tmp_path / "cards.csv")
    (pack / "cards.abd").unlink()
    run = run_cli("import", sheet, "-o", pack / "cards.abd")
    assert run.status == 0, run.out + run.err
    assert meaning(load([pack]), "marsh") == before
    assert export("csv", pack, to=tmp_path / "again.csv").read_bytes() == sheet.read_bytes()


@pytest.mark.parametrize("name", bundled_packs())
def test_the_cards_of_a_bundled_pack_survive_the_round_trip(tmp_path, name):
    catalog = bundled(name)
    cards = meaning(catalog, name)
    write(tmp_path, {"cards.csv": cards_csv(catalog).encode()})
    # The rest of the pack stays, since cards name its goods, effects and paragraphs.
    copy = tmp_path / name
    shutil.copytree(ROOT / "content" / name, copy)
    for path in copy.rglob("*.abd"):
        declarations = re.split(r"\n(?=\S)", path.read_text("utf-8"))
        kept = (d for d in declarations if not re.match(r"(\w+ )?(house|outpost|villager) ", d))
        path.write_text("\n".join(kept), "utf-8")
    run = run_cli("import", tmp_path / "cards.csv", "-o", copy / "imported.abd")
    assert run.status == 0, run.out + run.err
    assert meaning(load([copy]), name) == cards


def test_the_graph_is_svg_in_which_users_text_stays_text(pack, tmp_path):
    picture = ElementTree.parse(export("graph", pack, to=tmp_path / "story.svg"))
    words = " ".join(each.text for each in picture.iter(f"{SVG}text"))
    for piece in (f"Marsh {ODD}", f"Ring {ODD}", "ford", "Creep across 3/5", "Drop a reed in"):
        assert piece in words
    anchors = {f"#{each.get('id')}" for each in picture.iter(f"{SVG}g")}
    assert {link.get("href") for link in picture.iter(f"{SVG}a")} <= anchors


def test_dot_has_an_edge_for_each_way_on(pack, tmp_path):
    source = export("graph", pack, to=tmp_path / "story.dot").read_text("utf-8")
    assert set(re.findall(r'"\w+\.(\w+)" -> "\w+\.(\w+)" \[label="(.*)"\]', source)) == {
        ("ford", "bridge", "1–2"),
        ("ford", "toad", "3–4"),
        ("ford", "dice_game", "5"),
        ("ford", "well", "6"),
        ("bridge", "toad", f"Ring {ODD}"),
        ("toad", "attic", "Sing (4)"),
        ("well", "toad", "Drop a reed in"),
    }


def test_the_graph_as_pdf_and_png(pack, tmp_path):
    assert f"Marsh {MARKUP}" in text_of(export("graph", pack, to=tmp_path / "story.pdf"))
    with Image.open(export("graph", pack, to=tmp_path / "story.PNG")) as picture:
        assert picture.format == "PNG" and len(picture.getcolors(1 << 24)) > 50


def test_a_graph_in_an_unknown_form_is_a_wrong_call(pack, tmp_path):
    run = run_cli("export", "graph", pack, "-o", tmp_path / "story.gif")
    assert run.status == 2 and "use .svg, .pdf, .png or .dot" in run.err


def ring():
    step = 'paragraph n{}:\n  choice "On": goto n{}\n  choice "Stop": succeed\n'
    return catalog_of("".join(step.format(n, (n + 1) % 20) for n in range(20)))


@pytest.mark.parametrize("make", [ring, lambda: bundled("base", "drowned_bells")])
def test_the_graph_draws_each_place_once_and_no_box_over_another(make):
    catalog = make()
    places = story_map(catalog, paragraph_numbers(catalog, keep=False))
    boxes = [
        (panel.x + box.x, panel.y + box.y, box) for panel in lay_out(places) for box in panel.boxes
    ]
    assert sorted(box.place.key for _, _, box in boxes if not box.signpost) == sorted(places)
    for (x, y, one), (u, v, other) in combinations(boxes, 2):
        assert abs(x - u) >= WIDTH or y + one.height <= v or v + other.height <= y


def test_no_form_depends_on_the_folder_or_on_hash_order(tmp_path):
    names = ("json.json", "csv.csv", "graph.svg", "graph.dot", "graph.pdf", "reader.html", "kit")
    script = (
        "from abdsl_cli.main import main\n"
        f"for name in {names}: assert not main(['export', name.split('.')[0], 'marsh', '-o', name])"
    )
    found = []
    for seed in "12":
        folder = marsh(tmp_path / seed).parent
        environment = {**os.environ, "PYTHONHASHSEED": seed}
        subprocess.run([sys.executable, "-c", script], cwd=folder, env=environment, check=True)
        found.append({p.relative_to(folder): p.read_bytes() for p in folder.rglob("*.*")})
    assert found[0] == found[1]
