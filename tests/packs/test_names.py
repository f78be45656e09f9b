"""Names, kinds and properties within one pack."""

import pytest
from marks import check, in_scenario, in_story, on_card, on_villager, when_built

from support import errors_of

OWL = 'special villager owl "Owl"\nrule r "R": at setup: gain owl\n'


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        (when_built("gain 2 «mushroms»"), "E012: no item named `mushroms` | name is `mushroom`"),
        (when_built("gain 2 «conis»"), "E012:  | did you mean `coin"),
        (when_built("gain 2 «gold»"), "E012:  | did you mean `coins`?"),
        (when_built("gain «two» coins"), "E012: numbers are written in digits | `2`"),
        (when_built("«gain 1 villager»"), "E012:  | `train a villager for free`"),
        (when_built("gain 1 coin per «turn»"), "E012:  | `once per turn`"),
        (when_built("heal «villager»"), "E012:  | `heal 1 villager`"),
        (when_built("gain «coins»"), "E001: needs an amount in front | `2 coins`"),
        (when_built("gain «2»"), "E001: `2` needs an item after it"),
        (when_built("do «feast»"), "E012: no effect named `feast` | `effect feast:`"),
        (when_built("if owns «mil»: nothing"), "E012:  | a house with a similar name is `mill`"),
        (when_built("if owns «bsae.scout»: nothing"), "E012:  | did you mean `base`?"),
        (on_card("when you use «grind»: nothing"), "E012: no action named `grind`"),
        (in_story("goto «poool»"), "E012:  | a paragraph with a similar name is `pool`"),
        ("effect e(size): gain «sise» coins", "E012:  | did you mean `size`?"),
        (in_scenario("refuse p1 labor «scuot»"), "E012:  | `scout`"),
        (in_story("goto «grotto»"), "E013: `grotto` is a cave, but this needs a paragraph"),
        (when_built("gain «mill»"), "E013: this needs a special card | `special house`"),
        (OWL + when_built("gain 1 «owl»"), "E013:  | `gain owl`"),
        (when_built("«lose mill»"), "E013: this line takes only items | `discard mill`"),
        (when_built("lose 1 «cave»"), "E013: cannot be used here"),
        (when_built("gain «all coins»"), "E013: `all` cannot be gained"),
        (when_built("advance 1 «coin»"), "E013: this needs a good"),
        (when_built("injure 1 «house»"), "E013: this works on villagers"),
        (when_built("put 1 «point» on this"), "E013: an item that can lie on a card"),
        (
            when_built("if «fish»: nothing"),
            "E013: a yes-or-no condition is needed | `if any fish: nothing`",
        ),
        (on_card("points («any fish»)"), "E013: a number is needed"),
        (on_card("stock 2 «coins»"), "E013: a particular good"),
        ('resource «coins» "Coins"', "E004: `coins` is reserved"),
        ("effect e(«round»): nothing", "E004: the id of a parameter"),
        (on_card('action «build» "Build": nothing'), "E004: a built-in action"),
        ('house «loft» "Loft": beds 1', "E014: this house has no cost"),
        ('key house «loft» "Loft"', "E014: this key house has no cost"),
        ('outpost «pit» "Pit": beds 1', "E014: this outpost has no cost"),
        (on_villager("«cost 3»"), "E005: a villager cannot have `cost` | training row"),
        (on_card("«skills hammer»"), "E005: a house cannot have `skills`"),
        (on_card("beds 1") + "change «mill»: cost 1", "E016: belongs to this pack"),
        (on_villager("skills «hamer»"), "E017:  | a skill with a similar name is `hammer`"),
        (on_villager("skills «lute»"), "E017:  | `villagers with lute`"),
        ("cave «c»:\n  1-3: p\n  6: p\nparagraph p: fail", "E015: nothing for a roll of 4 or 5"),
        (when_built("«roll:»\n  1-5: nothing"), "E015: nothing for a roll of 6"),
    ],
)
def test_one_report(source, expected):
    check(source, expected)


@pytest.mark.parametrize(
    ("source", "expected", "first"),
    [
        (on_card("beds 1") + 'villager «MILL» "M"', "E010: already the id of a house", (1, 7)),
        ('rule café "A"\nrule «cafe\u0301» "B"', "E010: already the id of a rule", (1, 6)),
        ("effect e(x, «X»): nothing", "E010: a parameter of this effect already", (1, 10)),
        (on_card("«cost 5»"), "E011: `cost` is given twice", (2, 3)),
        (on_card("stock 1 pot\n«stock 2 pots»"), "E011: the stock of `pot`", (3, 3)),
        (when_built("gain 1 pot or «2 pots»"), "E011: one of these alternatives", (4, 10)),
        ("cave c:\n  1-4: p\n  «4-6»: p\nparagraph p: fail", "E015: 4 is covered twice", (2, 3)),
    ],
)
def test_a_clash_points_at_both_places(source, expected, first):
    (label,) = check(source, expected).labels
    assert label.span[1:3] == first


@pytest.mark.parametrize(
    "source",
    [
        on_villager("skills lute\npoints 1 per villager with lute"),
        on_card("beds 1\nbeds 1 per fish\npoints -1"),
        "cave 12: 1-6: 12\nparagraph 12: fail",
        'starting house tent "Tent"\nspecial outpost pit "Pit"',
        when_built("gain 1 good or 2 fish"),
    ],
)
def test_what_only_looks_wrong(source):
    assert errors_of(source) == []
