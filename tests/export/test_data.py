"""The forms for other programs: JSON and the graph."""

import json
import os
import re
import subprocess
import sys
from itertools import combinations
from xml.etree import ElementTree

import jsonschema
import pytest
from export.marsh import MARKUP, ODD, export, marsh, text_of
from PIL import Image

from abdsl.export.data import packs_json, schema_text
from abdsl.export.stories.graph import flag_names
from abdsl.export.stories.graph_layout import WIDTH, lay_out
from abdsl.export.stories.numbering import paragraph_numbers
from abdsl.export.stories.story_map import story_map
from abdsl.packs.disk import bundled_packs
from abdsl.wording import Wording
from support import bundled, catalog_of, run_cli

SVG = "{http://www.w3.org/2000/svg}"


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
    names = flag_names(places, Wording(catalog))
    panels = lay_out(places, names)
    boxes = [(panel.x + box.x, panel.y + box.y, box) for panel in panels for box in panel.boxes]
    drawn = [box.place.key for _, _, box in boxes if not box.signpost]
    assert sorted(drawn) == sorted([*places, *names.titles])
    for (x, y, one), (u, v, other) in combinations(boxes, 2):
        assert abs(x - u) >= WIDTH or y + one.height <= v or v + other.height <= y


def test_no_form_depends_on_the_folder_or_on_hash_order(tmp_path):
    names = ("json.json", "graph.svg", "graph.dot", "graph.pdf", "reader.html", "kit")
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
