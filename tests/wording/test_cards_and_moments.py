"""The words for decks, picks, moments and campaigns, and their translation."""

from functools import cache
from pathlib import Path

import pytest

from abdsl.authoring.translation import update
from abdsl.i18n.originals import originals
from abdsl.syntax import nodes as n
from abdsl.wording import Wording, plain, spoken
from support import catalog_of, report_at, write

HERE = Path(__file__).parent


@cache
def sample():
    return catalog_of((HERE / "cards.abd").read_text(encoding="utf-8"))


@pytest.mark.parametrize("lang", ["en", "pt_BR"])
def test_each_card_reads_as_its_proof_does(lang):
    """The proofs were read line by line against cards.abd. Read any line that you change."""
    wording = Wording(sample(), lang)
    cards = [card for card in sample().cards.values() if card.pack == "test"]
    texts = {card.id: wording.card(card) for card in sorted(cards, key=lambda card: card.span)}
    printed = [f"# {id}\n{plain((*text.needs, *text.lines))}\n" for id, text in texts.items()]
    assert "\n".join(printed) == (HERE / f"cards.{lang}.txt").read_text(encoding="utf-8")


def test_an_event_keeps_its_numbers_in_its_text_and_a_held_card_does_not():
    catalog = catalog_of("""
        deck sky "Sky"
        deck guilds "Guilds"
        card sun "Sun":
          in sky
          income 2
        card mint "Mint":
          in guilds
          income 2
        rule setting "Setting":
          at setup once for everyone: reveal from sky
          at setup: draw 1 from guilds
        """)
    sun, mint = (Wording(catalog).card(catalog.cards[f"test.{id}"]) for id in ("sun", "mint"))
    assert (sun.is_event, sun.income, plain(sun.lines)) == (True, 0, "Every player: +2 income.")
    assert (mint.is_event, mint.income, mint.lines) == (False, 2, ())


STORY = """
cave pit:
  1-6: rope_trick
effect tithe:
  let part = coins / 2
  lose part coins
paragraph rope_trick:
  let part = outposts
  do tithe
  pick a sent villager as anchor:
    pick a villager:
      exhaust anchor
      gain part fish
  if no fish: fail
  else: succeed
"""


def test_a_piece_of_a_block_is_worded_as_it_is_in_the_whole():
    catalog = catalog_of(STORY)
    wording, (*_, outer, last) = Wording(catalog), catalog.paragraphs["test.rope_trick"].body
    assert spoken(wording.opening(outer)) == "Pick 1 of your sent villagers (call it A):"
    assert plain(wording.block(outer.body[0].body)) == "Exhaust villager A, then gain X fish."
    asked, yes = wording.question(last.branches[0].condition)
    assert (spoken(asked), yes) == ("Do you have at least 1 fish?", False)


def test_a_name_in_an_effect_does_not_hide_the_callers():
    catalog = catalog_of(STORY)
    text = plain(Wording(catalog).block(catalog.paragraphs["test.rope_trick"].body))
    assert "Lose Y coins" in text
    assert "gain X fish" in text


def test_the_round_is_not_carried_into_a_later_one():
    catalog = catalog_of("""
        effect loan(size):
          next round: lose size coins
        rule debt "Debt":
          at round end: do loan(round)
        """)
    assert plain(Wording(catalog).card(catalog.cards["test.debt"]).lines) == (
        "At the end of each round, with X as the round number:\n"
        "  At the start of the next round, lose X coins."
    )


def test_a_decks_setup_says_only_what_holds_for_it():
    wording = Wording(sample())
    setups = {deck.id: plain(wording.deck_setup(deck)) for deck in sample().decks.values()}
    assert [id for id, text in setups.items() if "secret" in text] == ["favours"]
    assert [id for id, text in setups.items() if "Deal 3 face up" in text] == ["contracts"]
    assert "Shuffle its 4 cards" in setups["weather"]
    assert "Keep Quake to one side" in setups["weather"]


SOURCE = """
introduction:
  > Welcome.
section "Weather":
  > It rains.
deck sky "Sky":
  > Look up.
cave pit "The pit":
  1-6: fall
paragraph fall:
  next round:
    choice "Limp": nothing
  this round:
    action crawl "Crawl": gain 1 coin
  succeed
card sun "Sun":
  in sky
  when drawn:
    pick a villager without swimming:
      that gains:
        tags warm
        when injured:
          > Ouch.
"""


@pytest.mark.usefixtures("small_base")
def test_every_new_text_is_offered_for_translation_and_printed_translated(tmp_path):
    folder = write(tmp_path / "mine", {"pack.yaml": "name: mine\n", "a.abd": SOURCE})
    catalog = report_at(folder).catalog
    texts = {each.text for each in originals(catalog, "mine")}
    assert texts == {
        *("Welcome.", "Weather", "It rains.", "Sky", "Look up.", "The pit", "Limp", "Crawl"),
        *("Sun", "swimming", "warm", "Ouch."),
    }
    (state,) = update(catalog, "pt_BR")
    po = state.path.read_text(encoding="utf-8")
    for text in texts:
        po = po.replace(f'msgid "{text}"\nmsgstr ""', f'msgid "{text}"\nmsgstr "{text.upper()}"')
    state.path.write_text(po, encoding="utf-8")
    wording = Wording(catalog, "pt_BR")
    printed = [
        *(f"{each.title} {plain(wording.section(each))}" for each in wording.catalog.sections),
        *map(wording.name, ("mine.sky", "mine.pit", "mine.sun")),
        plain(wording.flavour(catalog.decks["mine.sky"])),
        plain(wording.block(catalog.paragraphs["mine.fall"].body)),
        plain(wording.card(catalog.cards["mine.sun"]).lines),
    ]
    assert [text for text in texts if text.upper() not in "\n".join(printed)] == []


def test_equal_labels_keep_their_own_translations(tmp_path):
    source = 'paragraph a:\n  choice "Go": succeed\nparagraph b:\n  choice "Go": succeed\n'
    entries = [f'msgctxt "{id} choice"\nmsgid "Go"\nmsgstr "Ir {id}"\n' for id in "ab"]
    files = {"pack.yaml": "name: mine\n", "a.abd": source, "locale/pt_BR.po": "\n".join(entries)}
    catalog = report_at(write(tmp_path / "mine", files)).catalog
    bodies = [line for each in catalog.paragraphs.values() for line in each.body]
    choices = [node for node in n.walk(*bodies) if isinstance(node, n.Choice)]
    wording = Wording(catalog, "pt_BR")
    assert [wording.text_at(each.span, each.label) for each in choices] == ["Ir a", "Ir b"]
