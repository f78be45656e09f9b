"""Packs together: what a name means, `change` and `remove`, clashes, and order."""

from itertools import permutations

import pytest

import abdsl
from abdsl.syntax import nodes as n
from support import write

pytestmark = pytest.mark.usefixtures("small_base")

TOWN = """
    house mill "Mill":
      cost 4
      beds 1
      beds 1 if any fish
      points 2
      stock 1 fruit
      stock 1 fish
      when built: gain 1 coin
      action grind "Grind": gain 1 cider
    cave grotto:
      1-6: pool
    paragraph pool:
      choice "Swim": succeed
    """
OWNS = 'rule r "R": points 1 if owns {}'


@pytest.fixture
def pack(tmp_path):
    def make(name, text="", requires=(), more=""):
        listed = ", ".join(["base", *(f"../{each}" for each in requires)])
        manifest = f"name: {name}\nrequires: [{listed}]\n{more}"
        return write(tmp_path / name, {"pack.yaml": manifest, "a.abd": text})

    return make


def owned(catalog, pack):
    return catalog.cards[f"{pack}.r"].abilities[0].condition.card.key


def faults(*paths):
    return [f"{each.code} {each.message}" for each in abdsl.validate(*paths).diagnostics]


def test_a_name_is_looked_up_at_home_then_in_required_packs_with_base_last(pack):
    scout = 'villager scout "Scout"\n'
    assert owned(abdsl.load(pack("alone", OWNS.format("scout"))), "alone") == "base.scout"
    assert owned(abdsl.load(pack("low", scout + OWNS.format("scout"))), "low") == "low.scout"
    pack("middle", requires=["low"])
    top = pack("top", OWNS.format("scout"), ["middle"])
    assert owned(abdsl.load(top), "top") == "low.scout"
    top = pack("top", scout + OWNS.format("Base.Scout"), ["middle"])
    assert owned(abdsl.load(top), "top") == "base.scout"


@pytest.mark.parametrize(
    ("name", "written"),
    [("old-town", "old_town"), ("2nd wind", "2nd_wind"), ("2024", "2024"), ("Ann’s", "ann_s")],
)
def test_any_name_can_stand_in_front_of_an_id(name, written, pack):
    text = f"{OWNS.format(f'{written}.mill')}\ncave c: 1-6: {written}.12\nparagraph 12: fail\n"
    catalog = abdsl.load(pack(name, text + 'house mill "Mill": cost 1'))
    assert owned(catalog, written) == f"{written}.mill"
    assert catalog.caves[f"{written}.c"].faces[0] == f"{written}.12"


def test_a_pack_that_is_only_loaded_beside_another_cannot_be_seen(pack):
    town = pack("town", TOWN)
    assert faults(town, pack("x", OWNS.format("mill"))) == ["E012 there is no card named `mill`"]
    assert faults(town, pack("x", OWNS.format("town.mill"))) == [
        "E012 `town` is not this pack, or one that it requires"
    ]


def test_two_packs_may_have_the_same_id(pack):
    catalog = abdsl.load(pack("town", TOWN), pack("city", TOWN))
    assert {"town.mill", "city.mill"} <= catalog.cards.keys()
    assert (catalog.notation("town.mill"), catalog.notation("base.fish")) == ("town.mill", "fish")


def test_only_a_manifest_makes_a_file_part_of_a_larger_pack(tmp_path):
    folder = write(tmp_path / "marsh", {"a.abd": OWNS.format("mill"), "deep/b.abd": TOWN})
    assert owned(abdsl.load(folder), "marsh") == "marsh.mill"
    assert faults(folder / "a.abd") == ["E012 there is no card named `mill`"]
    write(folder, {"pack.yaml": "name: fen"})
    assert owned(abdsl.load(folder / "deep" / "b.abd"), "fen") == "fen.mill"


def test_a_change_replaces_just_the_properties_that_it_names(pack):
    pack("town", TOWN)
    change = """
        change mill:
          beds 3
          stock 2 ore
          at round end: gain 1 fish
        change grotto:
          6: bank
        paragraph bank: fail
        change pool:
          choice "Wade": goto bank
        """
    catalog = abdsl.load(pack("edit", change, ["town"]))
    mill = catalog.cards["town.mill"]
    assert (mill.cost, [line.good.name.key for line in mill.stock]) == (4, ["base.ore"])
    points, beds, trigger = mill.abilities
    assert (points.what, beds.amount.value, trigger.event.moment) == ("points", 3, "round end")
    assert catalog.caves["town.grotto"].faces == ("town.pool",) * 5 + ("edit.bank",)
    (question,) = catalog.paragraphs["town.pool"].body
    assert [choice.label for choice in question.choices] == ["Swim", "Wade"]


def test_a_removed_card_leaves_play_and_stays_known(pack):
    town = pack("town", TOWN)
    catalog = abdsl.load(pack("edit", "remove mill\n" + OWNS.format("mill"), ["town"]))
    assert owned(catalog, "edit") == "town.mill"

    def houses(catalog):
        return [piece.key for piece in abdsl.Game(catalog).state.rows["houses"] if piece]

    assert (houses(abdsl.load(town)), houses(catalog)) == (["town.mill"], [])


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("change mil: cost 1", "E012 there is no card or paragraph named `mil`"),
        ("remove pool", "E013 `pool` is a paragraph, but this needs a card"),
        ("change pool: > More.", "E016 only choices can be added to a paragraph"),
        ("change mill: skills hammer", "E005 a house cannot have `skills`"),
        ("change mill: cost 1\nremove mill", "E010 `mill` is changed or removed twice"),
        ('change pool: choice "Swim": fail', 'E035 this question has a choice "Swim" already'),
        ('change pool: choice "Sit": nothing', "E030 this path is never settled"),
    ],
)
def test_a_faulty_change(text, expected, pack):
    pack("town", TOWN)
    assert faults(pack("edit", text, ["town"])) == [expected]


def test_packs_that_alter_one_thing_clash_unless_one_requires_the_other(pack):
    pack("town", TOWN)
    cheap = pack("cheap", "change mill: cost 1", ["town"], "rules: {rounds: 3}")
    dear = pack("dear", "change mill: cost 9", ["town"], "rules: {rounds: 9}")
    card, rule = abdsl.validate(cheap, dear).diagnostics
    assert card.message == "`mill` is changed or removed by both `cheap` and `dear`"
    assert rule.message == "the rule `rounds` is overridden by both `cheap` and `dear`"
    assert (card.code, str(card.labels[0].span)) == ("E022", f"{cheap / 'a.abd'}:1:8")
    pack("cheap", "change mill: cost 1", ["dear"], "rules: {rounds: 3}")
    catalog = abdsl.load(cheap, dear)
    assert (catalog.cards["town.mill"].cost, catalog.rules.rounds) == (1, 3)


def test_packs_cannot_require_each_other_or_share_a_name(pack, tmp_path):
    pack("hen", requires=["egg"])
    assert faults(pack("egg", requires=["hen"])) == [
        "E021 packs cannot require each other: `egg` requires `hen` requires `egg`"
    ]
    twin = write(tmp_path / "twin", {"pack.yaml": "name: town"})
    assert faults(pack("town"), twin) == ["E022 two packs are named `town`"]


def test_a_missing_pack_is_one_fault_however_often_its_ids_are_used(pack):
    assert faults(pack("x", OWNS.format("mill"), ["gone"])) == ["E021 there is no pack `../gone`"]


def test_warnings_and_counts_are_for_the_packs_named(pack):
    low = pack("low", "paragraph attic: fail")
    top = abdsl.validate(pack("top", TOWN, ["low"]))
    assert (top.diagnostics, top.counts) == ((), {"house": 1, "cave": 1, "paragraph": 1})
    assert faults(low) == ["W030 no cave leads to `attic`"]


def test_the_order_of_packs_files_and_declarations_never_matters(pack, tmp_path):
    parts = [f'rule {id} "R": at setup: gain {k} coins' for k, id in enumerate("mza", 1)]
    other = pack("apple", 'rule z "Z": at setup: lose all coins')
    seen = set()
    for number, order in enumerate(permutations(parts)):
        files = {"pack.yaml": "name: town", "1.abd": order[0], "2/x.abd": "\n".join(order[1:])}
        paths = [write(tmp_path / str(number), files), other][:: 1 if number % 2 else -1]
        catalog = abdsl.load(*paths)
        rules = tuple(key for key, card in catalog.cards.items() if card.kind == "rule")
        seen.add((rules, abdsl.Game(catalog).view(1).village().items["coin"]))
    assert seen == {(("apple.z", "town.a", "town.m", "town.z"), 6)}


def test_plurals_and_the_words_for_one(pack):
    text = 'resource goose "Goose": plural geese\neffect e: gain 2 geese, a goose, 1 fishs, an ore'
    (gain,) = abdsl.load(pack("x", text)).effects["x.e"].body
    assert [(share.amount, share.item.name.key) for share in gain.items] == [
        (n.Number(gain.span, amount), key)
        for amount, key in [(2, "x.goose"), (1, "x.goose"), (1, "base.fish"), (1, "base.ore")]
    ]


@pytest.mark.parametrize(
    ("name", "words"), [("bsae", "did you mean `base`?"), ("a.txt", "is not a")]
)
def test_a_path_that_is_no_pack_is_a_wrong_call(name, words, tmp_path, monkeypatch):
    monkeypatch.chdir(write(tmp_path, {"a.txt": ""}))
    with pytest.raises(abdsl.UsageError) as error:
        abdsl.validate(name)
    assert words in str(error.value)
