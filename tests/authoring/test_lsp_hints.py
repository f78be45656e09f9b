"""The language server's hints: completion and hover."""

import pytest
from lsprotocol import types as lsp

KNOWN = """\
resource pearl "Pearl"
deck lake "Lake"
special villager owl "Owl"
effect cheer: remember bell
house hut "Hut":
  cost 2
  tags shore
  action dive "Dive": nothing
card frost "Frost":
  in lake
special card storm "Storm"
paragraph pool:
  choice "Wade in": succeed
"""
CARD, STORY, SCRIPT = 'house h "H":\n  ', "paragraph p:\n  ", 'scenario "S":\n  '


def complete(editor, uri, text):
    params = lsp.CompletionParams(**editor.point(uri, KNOWN + text))
    return {item.label for item in editor.ask(lsp.TEXT_DOCUMENT_COMPLETION, params).items}


@pytest.mark.parametrize(
    ("text", "offered", "not_offered"),
    [
        ("‸", "house paragraph scenario", "gain cost"),
        ("star h‸", "house", "outpost"),
        (CARD + "‸", "cost beds when action", "skills gain goto choice"),
        ('villager v "V":\n  cost 1\n\n  ‸\n  beds 1', "skills lanterns", "cost stock"),
        (CARD + "when you ‸", "explore labor", "built coins"),
        (CARD + "when you use ‸", "dive", "hut"),
        (CARD + "stock 1 ‸", "fish", "pearl coin"),
        (CARD + 'action a "🐚": gain 2 pe‸', "pearl pearls coins mushroom", "hut pool gain"),
        (CARD + "when built:\n    ‸", "gain if may", "cost when"),
        (CARD + "points 1 per ‸", "outposts fish round", "pool"),
        (CARD + "points 1 per house tagged ‸", "shore", "fish"),
        (STORY + "gain ‸", "owl", "hut"),
        (STORY + "gain 1 base.‸", "fish", "pearl coin"),
        (STORY + "goto ‸", "pool p", "hut cheer fish"),
        (STORY + "do ‸", "cheer", "pool"),
        (STORY + "if remembers ‸", "bell", "pool"),
        (STORY + "if any villager with ‸", "hammer quill", "hut"),
        ("effect e(amount):\n  gain (‸", "amount coins", "pool"),
        ("cave c:\n  1-6: ‸", "pool", "fish gain"),
        ("cave c:\n  in ‸", "lake", "pool"),
        ("change ‸", "builder", "hut"),
        ("‸", "card deck lasting section", "draw"),
        ('deck d "D":\n  ‸', "secret row top", "cost when"),
        ('card c "C":\n  ‸', "in cost needs when you other", "stock skills secret"),
        (CARD + "needs ‸", "hut owl outposts", "pool lake"),
        (CARD + "other side ‸", "storm owl", "hut frost"),
        (CARD + "cost 2 coins, 1 ‸", "fish pearl cider", "lantern hut"),
        (CARD + "you cannot use ‸", "dive", "hut"),
        (CARD + "you cannot harvest ‸", "fish", "pool"),
        (CARD + "when built: this round:\n    ‸", "when beds you", "gain cost"),
        (CARD + "when built: this gains:\n    ‸", "skills when", "gain cost"),
        (CARD + "points 1 per cards from ‸", "lake", "hut"),
        (STORY + "draw 2 from ‸", "lake", "hut frost caves"),
        (STORY + "look at 3 from ‸", "lake caves houses", "hut"),
        (STORY + "shuffle ‸", "storm", "frost owl"),
        (STORY + "shuffle storm into ‸", "lake caves", "houses"),
        (STORY + "replace this with ‸", "owl storm", "hut"),
        (STORY + "if ‸", "coins chapter margin frost", "pool"),
        (STORY + "if any villager without ‸", "hammer pearl", "hut"),
        (STORY + "pick a villager as hero:\n    heal ‸", "hero owl", "hut pool"),
        (STORY + "let share = 2\n  gain ‸", "share owl frost", "hut"),
        (STORY + "if any fish:\n    let share = 2\n  gain ‸", "owl", "share"),
        (STORY + "if that rival's ‸", "coins pearls", "hut"),
        (SCRIPT + "stack lake ‸", "frost", "hut"),
        (SCRIPT + "‸", "p1 expect given", "gain"),
        (SCRIPT + "stack houses ‸", "hut", "owl"),
        (SCRIPT + "given p1: gain ‸", "hut owl", "pool"),
        (SCRIPT + "p1 build ‸", "hut", "builder"),
        (SCRIPT + "p1 build hut with ‸", "builder", "hut hammer"),
        (SCRIPT + "expect p1 ‸", "coins score owns", "pool"),
    ],
)
def test_completion_knows_the_context(editor, uri, text, offered, not_offered):
    found = complete(editor, uri, text)
    assert found >= set(offered.split())
    assert found.isdisjoint(not_offered.split())


def test_a_new_line_is_offered_the_examples_that_can_stand_there(editor, uri):
    assert "claim 1 from contracts" in complete(editor, uri, STORY + "‸")
    on_a_deck = complete(editor, uri, 'deck d "D":\n  ‸')
    assert "top card showing" in on_a_deck and "cost 4" not in on_a_deck


def test_completion_offers_labels_to_choose(editor, uri):
    assert complete(editor, uri, SCRIPT + "p1 choose ‸") == {'"Wade in"'}


@pytest.mark.parametrize(
    "text", [STORY + "> gain ‸", STORY + "fail # ‸", 'house h "A ‸', "house ‸"]
)
def test_completion_keeps_out_of_the_designers_own_words(editor, uri, text):
    assert complete(editor, uri, text) == set()


def hover(editor, uri, text):
    found = editor.ask(lsp.TEXT_DOCUMENT_HOVER, lsp.HoverParams(**editor.point(uri, text)))
    return found and found.contents.value


MILL = 'house mill "*Mill* <b>":\n  > It creaks.\n  cost 4\n  when you labor: gain 2 coins\n'
FORD = """\
paragraph ford:
  > Cold water.
  choice "Swim":
    explore 4: gain 2 coins
    explore 6: gain 4 coins
  choice "Turn back": fail
"""


@pytest.mark.parametrize(
    "text",
    [
        MILL.replace("mill", "mi‸ll"),
        MILL.replace("when", "wh‸en"),
        MILL + 'scenario "S": expect p1 owns mill‸\n',
        MILL.replace("mill", "mi‸ll") + "a slip elsewhere\n",
    ],
)
def test_hover_shows_a_cards_generated_text(editor, uri, text):
    heading, facts, ability, flavour = hover(editor, uri, text).split("\n\n")[:4]
    assert heading == r"**\*Mill\* \<b\>** · house in marsh"
    assert "4" in facts
    assert ability == "- When you labor, gain 2 coins."
    assert flavour == "*It creaks.*"


@pytest.mark.parametrize(
    ("line", "meaning"),
    [
        ("when built: res‸erve 1 house on offer", "only you can buy it"),
        ("when built: gain (ra‸nk in fish) coins", "players who have more"),
        ("bef‸ore you gain a coin: prevent 1", "about to be gained"),
        ("you can‸not labor", "Forbids an action"),
    ],
)
def test_hover_explains_the_phrase_under_the_pointer(editor, uri, line, meaning):
    assert meaning in hover(editor, uri, f"{MILL}  {line}\n").partition("---")[2]


def test_hover_says_when_a_card_cannot_be_worded(editor, uri):
    text = MILL.replace("mill", "mi‸ll").replace("gain 2 coins", "do loop")
    assert "once the errors in it are mended" in hover(editor, uri, text + "effect loop: do loop\n")


@pytest.mark.parametrize("word", ["choice", "explore 6"])
def test_hover_shows_a_choices_odds(editor, uri, word):
    # Each of three villagers gives 2 lanterns two times in three, and otherwise 1.
    assert hover(editor, uri, FORD.replace(word, "‸" + word, 1)).split("\n\n")[:2] == [
        "**Swim**",
        "- explore 4: 96.3% on the dice alone\n"
        "- explore 6: 29.6% on the dice alone\n"
        "- succeeds: 96.3%\n"
        "- on average: +2.52 coins",
    ]


def test_hover_on_a_paragraph_shows_all_its_choices_and_on_prose_nothing(editor, uri):
    shown = hover(editor, uri, FORD + "cave c:\n  1-6: fo‸rd\n")
    assert all(part in shown for part in ("Cold water.", "**Swim**", "**Turn back**"))
    assert hover(editor, uri, FORD.replace("Cold", "Co‸ld")) is None
