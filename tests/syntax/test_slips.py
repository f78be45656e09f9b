"""A slip gives one report, at the smallest place, in words that say how to mend it."""

import pytest
from marks import check, in_scenario, in_story, on_card, on_villager, reports, unmarked, when_built

from abdsl.syntax.advice.examples import EXAMPLES
from abdsl.syntax.advice.repairs import fits
from abdsl.syntax.tokens import tokenize
from support import errors_of


def _first(line):
    return f"{line}\n  cost 4\n"


MENDED = [
    (_first, 'house «"Old Mill"»:', 'house old_mill "Old Mill":'),
    (_first, "house «old_mill»:", 'house old_mill "Old Mill":'),
    (_first, "house mill «Old Mill»:", 'house mill "Old Mill":'),
    (_first, 'house «old-mill» "Mill":', 'house old_mill "Mill":'),
    (_first, 'house «miller\'s hut» "Mill":', 'house millers_hut "Mill":'),
    (_first, "house mill «'Mill'»:", 'house mill "Mill":'),
    (_first, 'house mill«: "Mill"»', 'house mill "Mill":'),
    (_first, 'house mill "Mill"«;»', 'house mill "Mill":'),
    (_first, '«star_house» mill "Mill":', 'star house mill "Mill":'),
    (_first, '«building» mill "Mill":', 'house mill "Mill":'),
    (on_card, "beds«: »2", "beds 2"),
    (on_card, "«2 beds»", "beds 2"),
    (on_card, "income «+»1", "income 1"),
    (on_card, "income 1« coin»", "income 1"),
    (on_card, "points 1 «for every» 2 fish", "points 1 per 2 fish"),
    (on_card, "stock «fruit 2»", "stock 2 fruit"),
    (on_card, "stock 2 fruit «renewable»", "stock 2 fruit renewing"),
    (on_card, "tags «farm» food", "tags farm, food"),
    (on_card, '«flavor "It groans."»', "> It groans."),
    (on_card, "«- »beds 1", "beds 1"),
    (on_card, "beds 1«.»", "beds 1"),
    (on_card, "beds 1 «//» why", "beds 1 # why"),
    (on_card, "houses cost «-1»", "houses cost 1 less"),
    (on_card, "when «built» gain 1 coin", "when built: gain 1 coin"),
    (on_card, "when «bought»: nothing", "when built: nothing"),
    (on_card, "«whenever» you explore: nothing", "when you explore: nothing"),
    (on_card, "when you pass«,» gain 1 coin", "when you pass: gain 1 coin"),
    (on_card, "when «an opponent» builds: nothing", "when a rival builds: nothing"),
    (on_card, "«at the end of the game»: nothing", "at game end: nothing"),
    (on_card, 'action «"Grind"»: nothing', 'action grind "Grind": nothing'),
    (on_card, 'action g "G" once «a» round: nothing', 'action g "G" once per round: nothing'),
    (on_villager, "skills hammer« and» quill", "skills hammer, quill"),
    (when_built, "«get» 2 coins", "gain 2 coins"),
    (when_built, "«pay» 2 coins", "lose 2 coins"),
    (when_built, "«gain -»1 reputation", "lose 1 reputation"),
    (when_built, "gain 2 «victory points»", "gain 2 points"),
    (when_built, "gain 2 «coins» 1 fish", "gain 2 coins, 1 fish"),
    (when_built, "gain «round + 1» coins", "gain (round + 1) coins"),
    (when_built, "«gain 1 coin if any fish»", "if any fish: gain 1 coin"),
    (when_built, "gain 1 fish or «rope»", "gain 1 fish or 1 rope"),
    (when_built, "if «you have 2 fish»: nothing", "if fish >= 2: nothing"),
    (when_built, "if fish «≥» 2: nothing", "if fish >= 2: nothing"),
    (when_built, "if coins > 2« then» nothing", "if coins > 2: nothing"),
    (when_built, "if «1 < ore < 5»: nothing", "if 1 < ore and ore < 5: nothing"),
    (when_built, "may pay 1 coin« to» gain 1 fish", "may pay 1 coin: gain 1 fish"),
    (in_story, "choice «Dive in»: succeed", 'choice "Dive in": succeed'),
    (in_story, '«option» "Dive": succeed', 'choice "Dive": succeed'),
    (in_story, "explore 3«+»: nothing", "explore 3: nothing"),
    (in_scenario, "«player 1» labor scout", "p1 labor scout"),
    (in_scenario, "«expect» coins == 7", "expect p1 coins == 7"),
    (in_scenario, "p1 choose «Pay»", 'p1 choose "Pay"'),
    (in_scenario, "given p1« has» 1 fish", "given p1: gain 1 fish"),
    (in_scenario, "expect p1 «has 7 coins»", "expect p1 coins == 7"),
    (in_scenario, "p1 labor «with »scout", "p1 labor scout"),
    (in_scenario, "«roll» 3, 4", "dice 3, 4"),
    (str, '«token» camel "Camel"', 'resource camel "Camel"'),
    (on_card, "«produces 1 fish each round»", "stock 1 fish renewing"),
    (on_card, "stock 1 fish «each round»", "stock 1 fish renewing"),
    (on_card, "«2 VP»", "points 2"),
    (on_card, "points 2 per «different» good", "points 2 per kind of good"),
    (on_card, "points 1 per villager« you have»", "points 1 per villager"),
    (on_card, "outposts cost 1« coin» less", "outposts cost 1 less"),
    (on_card, "«training» costs 1 less", "villagers costs 1 less"),
    (on_card, "«gain 1 coin each round»", "at round start: gain 1 coin"),
    (on_card, "«once per round»: gain 1 coin", "at round start: gain 1 coin"),
    (on_card, "when «you build this»: nothing", "when built: nothing"),
    (on_card, "when you «explore successfully»: nothing", "when you succeed: nothing"),
    (
        on_card,
        "«once per game»: heal 1 villager",
        'action work "Work" once per game: heal 1 villager',
    ),
    (
        on_card,
        "«once per round: pay 1 ore and 1 fish to »gain 5 coins",
        'action trade "Trade" costs 1 ore, 1 fish once per round: gain 5 coins',
    ),
    (
        on_card,
        'action g "G" sends «2+» villagers: nothing',
        'action g "G" sends 2 or more villagers: nothing',
    ),
    (on_card, "when built «unless» any ore: nothing", "when built if not any ore: nothing"),
    (on_villager, "when «she explores»: nothing", "when sent to explore: nothing"),
    (on_villager, "«can build»", "skills hammer"),
    (on_villager, "lanterns 2 on «4-6»", "lanterns 2 on 4+"),
    (when_built, "«pay 1 ore and 1 pot to »gain 9 coins", "may pay 1 ore, 1 pot: gain 9 coins"),
    (when_built, "«each other player loses» 1 coin", "for each rival: lose 1 coin"),
    (when_built, "«steal 1 coin from a rival»", "pick a rival: take 1 coin from that rival"),
    (when_built, "gain 1 «extra »coin", "gain 1 coin"),
    (when_built, "gain 1 good« of your choice»", "gain 1 good"),
    (when_built, "«set» bell", "remember bell"),
    (when_built, 'choice "A" «requires 1 fish»: nothing', 'choice "A" if fish >= 1: nothing'),
    (when_built, 'choice "A" «(costs 1 fish)»: nothing', 'choice "A" costs 1 fish: nothing'),
    (in_story, "«success»", "succeed"),
    (in_story, "«failure»", "fail"),
]


@pytest.mark.parametrize(("place", "slip", "mended"), MENDED, ids=[case[1] for case in MENDED])
def test_the_mended_line_is_shown_and_the_replacement_makes_it(place, slip, mended):
    found = check(place(slip), f"E001:  | write `{mended}`")
    lines = unmarked(place(slip))[0].split("\n")
    _, number, column, _, end = found.span
    line = lines[number - 1]
    lines[number - 1] = line[: column - 1] + found.replacement + line[end - 1 :]
    assert lines[number - 1].strip() == mended
    assert errors_of("\n".join(lines)) == []


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ('«hosue» mill "Mill":\n  cost 4', "E001: `hosue` is not a word | did you mean `house`?"),
        ('house mill "Mill":\n  «cost4»', "E001:  | did you mean `cost 4`?"),
        ('house mill «"Mill"»\n  cost 4', "E001: a colon is missing"),
        ('house mill «"Mill:»\n  cost 4', "E001: this quotation mark is never closed"),
        ('house mill "The "«Old»" Mill":', "E001:  | write two"),
        ('house «if» "Mill":', "E004: `if` is a reserved word | `all`, `and`"),
        ('house «2nd» "Mill":', "E001: starts with a digit"),
        ("«My» lovely houses", "E001: reads like a note | `#`"),
        (on_card("beds «1.5»"), "E001: only whole numbers"),
        (on_card("beds« »"), "E001: this line ends too early | `beds 1`"),
        (on_card("beds 1«, income» 1"), "E001: must start a line of its own"),
        (on_card("when you «labour»: nothing"), "E001:  | did you mean `labor`?"),
        (on_card("when built«:»"), "E001: nothing follows this colon"),
        (on_card("when built«:»\ngain 1 coin\nlose 1 fish"), "E001:  | with a further indent"),
        (on_card('action g "G" once per «day»: nothing'), "E001:  | `game`, `round` or `turn`"),
        (on_card('action g "G" if any ore «if any pot»: nothing'), "E011: a condition already"),
        (on_card('action g "G" «sends 0 villagers»: nothing'), "E007: cannot send 0"),
        (on_card("«gain 1 coin»"), "E005: does not belong here | it is an effect"),
        (on_card('«house barn "Barn":»\n  cost 2'), "E005:  | take away the indent"),
        (when_built("«you may» gain 1 coin"), "E001:  | write `may: gain 1 coin`"),
        (when_built("gain «2coins»"), "E001:  | `2 coins`"),
        (when_built("gain 1 coin«, lose» 1 fish"), "E001: `lose` must start a line"),
        (when_built("gain (2 «coins»"), "E001:  | a bracket is still open"),
        (when_built("gain 1 coin «\x07»"), "E001: the invisible character U+0007"),
        (when_built("if ore «beats» pot: nothing"), "E001:  | a condition looks like"),
        (when_built("«else:» nothing"), "E005: this `else` has no `if`"),
        (when_built("if any ore: nothing\n«otherwise»: nothing"), "E001:  | `else: nothing`"),
        (when_built("roll:\n  «4-1»: nothing"), "E015: runs backwards | `1-4`"),
        (when_built("roll:\n  «1-7»: nothing"), "E015: a die has no 7"),
        (in_story("«The» water is cold.\nsucceed"), "E001: reads like story text | `>`"),
        (in_story("> The water is\n«cold» and dark\nsucceed"), "E001: reads like story text"),
        (in_story("«go to» pool"), "E001:  | write `goto pool`"),
        (in_story("explore 3: nothing\n«fail»: nothing"), "E001:  | `failure: nothing`"),
        (in_story("«failure:» nothing"), "E005: there is no test for this outcome"),
        (in_story("explore 3: nothing\nfailure: nothing\n«failure:» fail"), "E011: given twice"),
        ("cave c:\n  1-6: «gain 1 coin»", "E005:  | names a paragraph"),
        (on_card('«image» "mill.png"'), 'E001:  | write `art "mill.png"`'),
        (on_card("when you explore: «reroll 1 die»"), "E038:  | gain 1 reroll`"),
        (on_card("when you explore: «you may reroll a die»"), "E001:  | write `gain 1 reroll`"),
        (on_card("when «bought: get» 1 ore"), "E001:  | write `when built: gain 1 ore`"),
        (
            on_card("«whenever you pass: if you have no ore, get» 1 ore"),
            "E001:  | write `when you pass: if no ore: gain 1 ore`",
        ),
        ('«quest» goat "The Goat":', "E001: a quest is not declared | the cookbook"),
        ('«event storm "Storm":»', "E001: is a `card` | `in events`"),
        (on_card("«at the end of your turn»: nothing"), "E001: a turn ends with its main action"),
        (on_card("when «anyone» builds:\n  nothing"), "E001:  | write two lines"),
        (when_built("gain 2 fish, «-»1 reputation"), "E001:  | `lose 1 reputation`"),
        (when_built("gain a «random »good"), "E001: for chance, use `roll:` | `gain a good`"),
        (in_story("explore 3: nothing\n«failure»\n  nothing"), "E001: a colon is missing"),
        (in_story("«Set» off at dawn.\nsucceed"), "E001: reads like story text"),
        (in_story("«Pay» attention to the wall\nsucceed"), "E001: reads like story text"),
        (in_scenario("p1 build «mill»"), "E001: does not say who goes | `with builder`"),
        (
            'flag bell "Bell"\n'
            + when_built("if «bell»: remember bell\nif remembers bell: nothing"),
            "E013:  | `if remembers bell: remember bell`",
        ),
        (in_scenario("p1 labor «with scout and» scribe"), "E001:  | `p1 labor scout, scribe`"),
        (in_scenario("«> A story.»"), "E005: story text cannot go here"),
    ],
)
def test_other_slips(source, expected):
    check(source, expected)


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ('house mill "Mill":\n    cost 4\n«  »beds 1', "matches no open block"),
        ('house mill "Mill":\n\tcost 4\n«    »beds 1', "tabs and spaces are mixed"),
        ('house mill "Mill":\n  cost 4\n    «beds 1»', "indented further than the one above"),
        ('house mill "Mill":\n«cost 4»\nbeds 1', "this line needs an indent"),
        ('# Mills\n«  »house mill "Mill":\n    cost 4', "there is no declaration above it"),
        (in_story('choice "A": «> Wet.»\n  succeed'), "this one does both"),
    ],
)
def test_indentation_names_its_cause(source, expected):
    check(source, f"E002: {expected}")


def test_every_slip_is_reported_in_one_run_and_none_cascades():
    found = reports("""
        special house hut "Hut":
          «bds» 1
          when built: «gian» 1 coin

        «resuorce» ghost "Ghost"

        paragraph pool:
          choice «"Wade"» succeed

        cave grotto:
          1-6: pool

        house well "Well":
          cost 2
          when built: gain hut, 2 ghosts, 1 «amethist»
        """)
    assert [each.replacement for each in found] == [
        "beds",
        "gain",
        "resource",
        '"Wade":',
        "amethyst",
    ]


def test_a_file_full_of_slips_has_a_report_for_each():
    assert len(errors_of(when_built("\n".join(["gian 1 coin"] * 300)))) == 300


@pytest.mark.parametrize(("kind", "line"), EXAMPLES.items())
def test_the_examples_in_messages_parse(kind, line):
    assert fits(tokenize(line, "", 1), kind[0])


@pytest.mark.parametrize("line", ["p1 harvest fish", "refuse p2 harvest fish from pond"])
def test_an_unfinished_move_in_a_scenario_is_shown_a_whole_one(line):
    [error] = errors_of(f'scenario "S":\n  {line}\n')
    assert error.help == "a whole move looks like `harvest fish from pond with scout`"
