"""What decks, lasting effects and campaigns bring to the kit, the book, the graph and JSON."""

import json
import re
import tarfile
from pathlib import PurePath

import jsonschema
import pytest
from checks.inventor import seeded
from export.fair import BLUE, GREEN, fair
from export.marsh import export, marsh, page_texts, text_of
from export.paper import pages_of
from pypdfium2 import PdfDocument

from abdsl.export.data import packs_json, schema_text
from abdsl.export.iconset import own_icons
from abdsl.export.kit.contents import kit_files
from abdsl.export.kit.legend import MEANINGS
from abdsl.export.press import Press
from abdsl.export.printed import Pages
from abdsl.export.stories.numbering import paragraph_numbers
from abdsl.wording import Wording
from support import ROOT


@pytest.fixture(scope="module")
def pack(tmp_path_factory):
    return fair(tmp_path_factory.mktemp("fair"))


@pytest.fixture(scope="module")
def kit(pack):
    return export("kit", pack, to=pack.parent / "kit")


@pytest.fixture(scope="module")
def rules(kit):
    return text_of(kit / "rules.pdf")


def in_order(text, *pieces):
    return re.search(".*".join(map(re.escape, pieces)), text)


def test_the_rulebook_goes_from_the_designers_welcome_to_the_legend(rules):
    assert in_order(
        rules,
        *("The Autumn Fair Rulebook", "for seven days nobody", "don’t trust the juggler"),
        *("Components", "Setting up", "The bell Whoever rings the bell pays 2", "New rules"),
        *("How the new cards work", "Icons", "Lantern Counts when exploring"),
    )


def test_the_packs_cover_is_on_both_books_and_a_paragraph_has_its_art(kit):
    cover, inside = pages_of(kit / "book.pdf")
    assert cover.box_of(GREEN, per_mm=1) and pages_of(kit / "rules.pdf")[0].box_of(GREEN, per_mm=1)
    _, _, _, bottom = inside.box_of(BLUE, per_mm=2)
    assert 0 < inside.find("The juggler has")[1] - bottom < 8


def test_every_page_after_the_cover_gives_the_packs_title(kit):
    for name in ("rules", "book", "tiles", "tokens", "slips", "campaign"):
        assert "The Autumn Fair 3" in page_texts(kit / f"{name}.pdf")[-1], name


def test_the_components_are_counted_as_they_are_printed(kit, rules):
    components = rules.partition("Components")[2].partition("Setting up")[0]
    for words in (
        "1 house",
        "2 villagers",
        "3 cards Weather",
        "1 card Favours",
        "2 villager tiles",
    ):
        assert words in components
    assert "special villager" not in components
    assert "8 tokens: Ribbon" in components and text_of(kit / "tokens.pdf").count("Ribbon") == 8


def test_setup_says_how_each_deck_is_laid_out(rules):
    setup = rules.partition("Setting up")[2].partition("The bell")[0]
    decks = dict(re.findall(r"\d (Favours|Stalls|Weather) (.*?new one\.)", setup))
    assert "secret" in decks["Favours"] and "secret" not in decks["Stalls"]
    assert "Deal 2 face up in a row" in decks["Stalls"]
    assert "top card" in decks["Weather"]
    assert in_order(setup, "last campaign sheet", "The Fair", "from Favours")


def test_only_the_general_rules_that_the_pack_relies_on_are_given(rules):
    given = ("Revealing", "Once for everyone", "Reserving", "Cards with two sides")
    assert all(title in rules for title in given)
    assert not any(title in rules for title in ("Extra turns", "Changing dice", "Neighbours"))


def test_hidden_helpers_are_on_no_piece(kit):
    for name in ("rules", "tokens", "campaign"):
        assert not re.search(r"\bStep\b|Bookkeeping", text_of(kit / f"{name}.pdf")), name
    assert "You tipped the juggler" in text_of(kit / "rules.pdf")


def test_each_effect_that_outlives_a_turn_has_slips_with_its_words(kit):
    text = text_of(kit / "slips.pdf").lower()
    for words in ("next round", "labor earns", "next time", "hammer", "set aside"):
        assert words in text
    assert "this turn" not in text and "tally" not in text


def test_markers_are_those_that_the_cards_need(kit):
    text = text_of(kit / "tokens.pdf")
    assert [text.count(name) for name in ("Reserved", "Kept", "Used")] == [8, 9, 9]


def test_a_villager_with_two_sides_is_a_pair_of_tiles_to_fold(kit):
    (page,) = pages_of(kit / "tiles.pdf")
    assert page.text.count("Tumbler") == page.text.count("Acrobat") == 2
    assert page.middle("Acrobat")[0] - page.middle("Tumbler")[0] == pytest.approx(44, abs=1)
    assert "Fold each pair" in page.text


def test_the_campaign_sheet_has_a_line_for_all_that_lasts(kit):
    (text,) = page_texts(kit / "campaign.pdf")
    assert in_order(text, "Player 4", "Fame", "Grudge for the whole", "tug of war", "Cards kept")
    assert "Ribbon" not in text and "juggler" not in text


def test_the_book_prints_the_new_controls(kit):
    text = text_of(kit / "book.pdf")
    assert in_order(text, "one ball too many", "CATCH IT", "It is an egg", "DUCK", "ext time")
    assert in_order(text, "ACCEPT (send 2 or more villagers)", "Explore 3", "DECLINE")
    assert "A card or a rule may send a player here" in text


def test_the_legend_knows_every_icon():
    assert set(MEANINGS) == {key for key in own_icons() if not re.fullmatch("die[^3]", key)}


def test_the_graph_links_paragraphs_by_their_flags_and_has_stories_from_cards(pack, tmp_path):
    source = export("graph", pack, to=tmp_path / "story.dot").read_text("utf-8")
    edges = set(re.findall(r'"fair\.(\S+)" -> "fair\.(\S+)" \[label="(.*?)"', source))
    assert edges >= {
        ("juggler", "flag:tipped", "remember"),
        ("flag:tipped", "tent", "asks"),
        ("tent", "flag:tipped", "forget"),
        ("flag:champion", "drizzle", "asks"),
        ("drizzle", "tent", "When revealed"),
    }


def test_json_carries_the_new_kinds(pack, tmp_path):
    document = json.loads(export("json", pack, to=tmp_path / "fair.json").read_bytes())
    schema = json.loads(schema_text())
    jsonschema.validate(document, schema)
    assert set(re.findall(r'"(\w+)": ', json.dumps({**document, "rules": {}}))) <= set(
        re.findall(r'"(\w+)": ', schema_text())
    )
    cards, decks, items = ({x["id"]: x for x in document[k]} for k in ("cards", "decks", "items"))
    pies = cards["pies"]
    assert (pies["kind"], pies["deck"], pies["cost"]) == ("card", "fair.stalls", 2)
    assert pies["cost_items"] == [{"item": "base.fish", "amount": 1}]
    assert cards["booth"]["needs"] == ["if you have at least 2 villagers"]
    assert cards["tumbler"]["other_side"] == "fair.acrobat"
    assert cards["acrobat"]["reverse_of"] == ["fair.tumbler"]
    assert (decks["stalls"]["row"], decks["favours"]["secret"]) == (2, True)
    assert (items["ribbon"]["limit"], items["fame"]["lasting"]) == (2, True)
    assert [each["title"] for each in document["sections"]] == [None, "The bell"]


def test_an_export_of_the_first_release_fits_todays_schema():
    with tarfile.open(ROOT / "tests" / "release" / "c7cc659.tar.xz") as archive:
        (member,) = (x for x in archive if PurePath(x.name).name == "tea_garden.json")
        jsonschema.validate(json.load(archive.extractfile(member)), json.loads(schema_text()))


def test_small_paper_cuts_nothing_off(tmp_path):
    folder = marsh(tmp_path, cards="", story="").parent
    kit = export("kit", folder / "base", "--paper", "148x210", to=tmp_path / "kit")
    for name in ("boards", "tiles", "tokens", "rules"):
        page = pages_of(kit / f"{name}.pdf")[-1]
        inked = page.image(per_mm=1).convert("L").point(lambda grey: 255 * (grey < 250))
        left, top, right, bottom = inked.getbbox()
        assert min(left, top, inked.width - right, inked.height - bottom) >= 4, name


def test_a_pack_that_crosses_the_whole_language_makes_a_kit_and_json():
    wording = Wording(seeded(3)[2].catalog).for_print()
    numbers = paragraph_numbers(wording.catalog, keep=False)
    jsonschema.validate(json.loads(packs_json(wording, numbers)), json.loads(schema_text()))
    with Press(wording.catalog) as press:
        files = kit_files(Pages(press, wording), numbers, b"")
    book = " ".join(page.get_textpage().get_text_range() for page in PdfDocument(files["book.pdf"]))
    assert all(number in book for number in numbers.values())
