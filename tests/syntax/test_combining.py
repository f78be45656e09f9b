"""Selections, players, amounts and blocks combine, and no new word takes an id from a pack."""

import re
from dataclasses import fields
from typing import get_args

import pytest
from marks import in_story, on_card, unmarked, when_built

from abdsl.packs.assemble import build_catalog
from abdsl.packs.manifest import implied_manifest
from abdsl.packs.sources import Pack, Sources
from abdsl.syntax import nodes as n
from abdsl.syntax.advice.phrasebook import phrase_for, phrases
from abdsl.syntax.formatter import format_source
from abdsl.syntax.lines import line_parser
from abdsl.syntax.parser import parse, parse_move
from abdsl.syntax.vocabulary import COUNTED, FIRM_KEYWORDS, RESERVED
from support import errors_of

CAST = """
good fish "Fish"
resource ghost "Ghost"
deck hand "Hand"
special villager knight "Knight"
special house manor "Manor"
"""


def built(text):
    pack = Pack(implied_manifest("base", "t.abd"), {"t.abd": text})
    catalog, faults = build_catalog(Sources((pack,), ("base",)))
    assert faults == []
    return catalog


def effects(*lines):
    return built(CAST + "effect e:\n" + "".join(f"  {x}\n" for x in lines)).effects["base.e"].body


def brief(value):
    """A tree on one line, with only the fields that say something."""
    if isinstance(value, n.Name):
        return value.key.removeprefix("base.") or value.id
    if isinstance(value, n.Number):
        return str(value.value)
    if isinstance(value, n.Item | n.Count | n.Nothing) and not getattr(value, "kinds", False):
        return "".join(map(brief, n.children(value)))
    if isinstance(value, n.Node):
        own = [(f, getattr(value, f.name)) for f in fields(value)[1:]]
        said = [f.name if x is True else brief(x) for f, x in own if x and x != f.default]
        return f"{type(value).__name__}({' '.join(filter(None, said))})"
    return " ".join(map(brief, value)) if type(value) is tuple else str(value)


@pytest.mark.parametrize(
    ("line", "tree"),
    [
        ("replace 1 villager with knight", "Replace(Some(1 Selector(villagers)) knight)"),
        (
            "replace 1 villager with hammer with knight",
            "Replace(Some(1 Selector(villagers hammer)) knight)",
        ),
        ("take 1 fish from that rival", "Transfer(take Quantity(1 fish))"),
        ("take 1 fish from the owner", "Transfer(take Quantity(1 fish) Player(owner))"),
        ("take 1 fish from that", "MoveTokens(take Quantity(1 fish) Pronoun(that))"),
        ("take 1 card from hand", "TakeCard(Some(1 Selector(cards hand)))"),
        ("take 1 card from that rival", "TakeCard(Some(1 Selector(cards Player(that rival))))"),
        ("give manor to the next player", "GiveCard(NamedCard(manor) Player(next player))"),
        ("give 1 card to the owner", "GiveCard(Some(1 Selector(cards)) Player(owner))"),
        (
            "put 1 ghost per fish on this",
            "MoveTokens(put Quantity(Per(1 1 fish) ghost) Pronoun(this))",
        ),
        ("put 1 of your cider on this", "MoveTokens(put Quantity(1 cider) Pronoun(this) own)"),
        (
            "discard the villager on offer with most lanterns",
            "Discard(Best(Selector(villagers on offer) lanterns most))",
        ),
        (
            "flip the outpost of any rival with fewest ghosts",
            "Flip(Best(Selector(outposts Player(any rival)) tokens ghost))",
        ),
        (
            "heal all other trained villagers without ghosts without quill",
            "Shift(heal Some(Selector(villagers Adjective(other) Adjective(trained) "
            "Without(ghost token) Without(quill))))",
        ),
        (
            "build the dearest house costing at most 2 + round for 2 less",
            "Recruit(build Selector(houses) Arithmetic(+ 2 Measure(round)) 2 dearest)",
        ),
        ("let x = min(1, 2, fish)", "Let(x#1 Arithmetic(min Arithmetic(min 1 2) fish))"),
        ("let x = -2, 0, 3 by fish", "Let(x#1 Table(-2 0 3 fish))"),
        (
            "let x = that rival’s houses on offer - 1",
            "Let(x#1 Arithmetic(- CountFor(Player(that rival) Selector(houses on offer)) 1))",
        ),
        (
            "let x = times a rival lost fish this round",
            "Let(x#1 Times(Event(lose fish rival) this_round))",
        ),
        ("let x = goods on outposts", "Let(x#1 Tokens(good Selector(outposts)))"),
        ("let x = margin + chapter", "Let(x#1 Arithmetic(+ Measure(margin) Measure(chapter)))"),
        ("set all dice showing 1 to 6", "ChangeDice(set WhichDice(all 1) 6)"),
        ("draw a card from hand and keep 1", "Draw(1 hand 1)"),
        ("look at 3 from houses", "LookAt(3 houses)"),
        ("lose the game", "LoseGame()"),
        ("gain that many fish", "Gain(Quantity(Measure(that many) fish))"),
        (
            "this loses its skills until any fish",
            "Strip(Pronoun(this) skills Duration(until Has(any fish)))",
        ),
        ("this round: beds 1", "Lasting(Duration(round) Yield(beds 1))"),
        ("this gains this round: beds 1", "Grant(Pronoun(this) Duration(round) Yield(beds 1))"),
        ("for each player in secret: nothing", "ForEach(player secret)"),
        (
            "for each house below this: nothing",
            "ForEachCard(Selector(houses Beside(below Pronoun(this))))",
        ),
    ],
)
def test_what_a_line_means(line, tree):
    assert brief(effects(line)) == tree


def test_a_name_lasts_for_its_block_and_an_inner_one_hides_it():
    body = effects(
        "let x = 1",
        "pick a villager as hero:",
        "  let x = x + 1",
        "  put x ghosts on hero",
        "gain x fish",
    )
    names = [node.name.key for node in n.walk(*body) if isinstance(node, n.Variable | n.Picked)]
    assert names == ["x#1", "x#3", "hero#2", "x#1"]


def test_the_catalog_has_decks_prices_and_prose():
    catalog = built(
        CAST
        + 'section "Later":\n  > Two.\nintroduction:\n  > One.\n'
        + 'deck jobs "Jobs":\n  row all\n  secret\n  art "back.png" keep top\n'
        + 'card feast "Feast":\n  in jobs\n  cost 2 fish, 1 coin\n  needs 2 outposts, manor\n'
        + 'house hut "Hut":\n  cost 1 fish\n  other side manor\n'
        + 'lasting flag oath "Oath":\n  hidden\n'
        + 'special cave vault "Vault":\n  1-6: pool\n'
        + 'paragraph pool:\n  art "pool.png"\n  shuffle vault into hand\n'
    )
    jobs, feast = catalog.decks["base.jobs"], catalog.cards["base.feast"]
    assert (jobs.holds, jobs.row, jobs.secret, jobs.art.keep) == ("cards", None, True, "top")
    assert (feast.cost, feast.cost_items) == (1, (("base.fish", 2),))
    assert brief(feast.needs) == "Comparison(>= Selector(outposts) 2) Owns(manor)"
    assert (catalog.cards["base.hut"].cost, catalog.fronts) == (0, {"base.manor": ("base.hut",)})
    assert [(s.title, s.text) for s in catalog.sections] == [(None, "One."), ("Later", "Two.")]
    assert [(flag.lasting, flag.hidden) for flag in catalog.flags.values()] == [(True, True)]
    assert (catalog.decks["base.hand"].holds, catalog.caves["base.vault"].titled) == ("caves", True)
    pool = catalog.paragraphs["base.pool"]
    assert (pool.art.file, brief(pool.body)) == ("pool.png", "Shuffle(vault hand)")


def test_needs_no_bed_is_the_ability_and_not_a_need():
    (card,) = built('villager imp "Imp":\n  needs no bed\n').cards.values()
    assert (card.needs, brief(card.abilities)) == ((), "NeedsNoBed(Pronoun(this))")


def test_new_moves():
    assert (parse_move("pick 3").number, parse_move("pick -1").number) == (3, -1)
    assert [part.seat for part in parse_move("pick scribe from p2, scout").parts] == [2, None]


_DECK = 'deck d "D"\n'


@pytest.mark.parametrize(
    ("source", "expected"),
    [
        ('card «c» "C"', "E007: this card is in no deck"),
        (
            _DECK + 'card c "C":\n  in d\ncave «e»:\n  in d\n  1-6: p\nparagraph p: succeed',
            "E013: both caves and cards",
        ),
        (
            'special villager v "V"\nhouse «h» "H":\n  cost 1\n  other side v',
            "E013: the other side of a house is a `special house`",
        ),
        ('«lasting house h "H"»', "E001: only a flag or a resource"),
        (when_built("this round: «cost 3»"), "E005: only abilities can go here"),
        (when_built("this gains: «copies 2»"), "E005: a card cannot gain this"),
        (in_story('succeed\n«art "a.png"»'), "E005: a picture cannot go here"),
        ("introduction:\n  «cost 2»", "E005: only prose"),
        (when_built("pick a house as h: heal «h»"), "E013: works on villagers, not on houses"),
        (when_built("pick a house as h: gain «h» coins"), "E013: is a card | `cost of h`"),
        (when_built("let x = 1\ndiscard «x»"), "E013: `x` is a number"),
        (when_built("may: let far = 1\ngain «far» coins"), "E012: there is no item named"),
        (when_built("let «coins» = 1"), "E004: is reserved"),
        (when_built("discard 1 «ready» house"), "E013: only villagers are ready"),
        (when_built("discard 1 villager «next to this»"), "E013: works on buildings"),
        (on_card("houses cost 1 more, to a minimum of «1»"), "E007: only a discount"),
        (on_card("labor earns «2 fish»"), "E013: a number of coins"),
        (on_card("you cannot «pass»"), "E001: passing is always possible"),
    ],
)
def test_a_fault(source, expected):
    text, places = unmarked(source)
    (fault,) = errors_of(text)
    code, _, words = expected.partition(": ")
    message, _, help = words.partition(" | ")
    assert (fault.span.line, fault.span.column, fault.span.end_column) == places[0], fault
    assert fault.code == code and message in fault.message and help in (fault.help or "")


OLD_PACKS = [
    """
resource zzz "Z"
special house h "H":
  points zzz
  points 1 per zzz if zzz > 1 and any zzz
  beds zzz - 1
  income zzz on this
  when you gain a zzz if no zzzs:
    gain zzzs zzz, 1 zzz or 2 zzzs
    put zzz zzz on 1 house with zzz
    take all zzz from this
    pick a rival with most zzz:
      give 1 zzz to that rival
      take a zzz from that rival
    heal zzz villagers
""",
    """
good zzz "Z"
rule r "R":
  when you harvest a zzz: pick a zzz you own: advance zzz
  points spare zzz + advanced zzz
""",
    """
resource ghost "G"
special villager zzz "Z":
  skills zzz
  tags zzz
  action zzz "Z" sends 1 villager with zzz tagged zzz if zzz is ready or zzz is available:
    gain zzz
    heal zzz
    put 1 ghost on zzz
    gain (ghosts on zzz) coins
    remember zzz
  when sent to zzz if owns zzz: take 1 ghost from zzz
scenario "S":
  stack villagers zzz
  p1 use zzz with zzz
  p1 pick zzz from zzz
""",
    """
effect e(zzz):
  gain zzz coins
  if zzz > 1: do e2(zzz, -zzz)
effect e2(x, y): nothing
deck zzz "Z"
rule r "R":
  action x "X" sends 1 villager: explore zzz
""",
]


@pytest.mark.parametrize("pack", OLD_PACKS)
def test_an_id_wins_over_every_later_keyword(pack):
    def meaning(word):
        files = built(pack.replace("zzz", word)).files["base"]
        return re.sub(rf"(?<=['.:]){word}(?=s?')", "zzz", repr(files[0].declarations))

    words = {word for word in line_parser().keywords if word.isalpha()} | {"margin", "chapter"}
    plain = meaning("zzz")
    for word in sorted(words - FIRM_KEYWORDS - RESERVED - COUNTED - {"as"}):  # `as` is also `a`
        assert meaning(word).replace(f"'{word}'", "'zzz'") == plain.replace(f"'{word}'", "'zzz'")


def test_cards_of_a_deck_can_be_selected_beside_a_resource_named_card():
    text = CAST + 'resource card "Card"\nrule r "R":\n  points cards + cards from hand\n'
    assert "Arithmetic(+ card Selector(cards hand))" in brief(built(text).cards["base.r"].abilities)


def test_every_effect_declares_its_traits_and_is_explained():
    explained = {type(phrase.node()) for phrase in phrases()} | {n.Prose, n.Question, n.Test}
    explained.add(n.Trigger)  # by its event
    assert {*get_args(n.Effect), *get_args(n.Ability), *get_args(n.Filter)} - {
        n.CopyOf
    } <= explained
    assert [cls for cls in get_args(n.Effect) if "traits" not in vars(cls)] == []
    assert [cls for cls in get_args(n.Control) if "blocks" not in vars(cls)] == []
    assert [cls for cls in get_args(n.Primitive) if "blocks" in vars(cls)] == []
    moments = {phrase_for(n.Event(None, moment)).node().moment for moment in get_args(n.Moment)}
    assert moments == set(get_args(n.Moment))


def test_every_node_can_be_written():
    made = {type(node) for phrase in phrases() for node in n.walk(phrase.node())} | {n.Trigger}
    by_grouping = {n.Prose, n.Question, n.Test, n.Case, n.Either, n.MovePart}
    by_resolving = {n.Parameter, n.Variable, n.Picked, n.Wins, n.Negative, n.Logic, n.Not}
    kinds = {kind for kind in n.Node.__subclasses__() if kind.__module__.startswith("abdsl")}
    assert kinds - made <= by_grouping | by_resolving | {n.CopyOf}


@pytest.mark.parametrize("start", ["property", "effect", "condition"])
def test_the_phrasebook_is_in_the_canonical_layout(start):
    head = {"property": 'house h "H":', "effect": "effect e:", "condition": 'goal "G":'}[start]
    for phrase in (each for each in phrases() if each.start == start):
        line = phrase.example
        if line.endswith(":"):
            body = "beds 1" if start == "effect" and "this round" in line else "nothing"
            line += " 1-6: nothing" if line == "roll:" else f" {body}"
        text = f"{head}\n" + "  explore 1: nothing\n" * (phrase.part == "Outcome") + f"  {line}\n"
        assert format_source(text, "t.abd") == text
        shouted = re.sub(r"\b(?:gain|villagers?|this|rival's)\b", lambda m: m[0].upper(), text)
        assert parse(shouted, "t.abd").diagnostics == ()


@pytest.mark.parametrize("goal", ["2 <= empty caves", "2 - fish > -1", "-1 < lanterns + 1"])
def test_a_goal_that_begins_like_faces_of_a_die_is_formatted(goal):
    text = f'goal "G": {goal}\n'
    assert format_source(text.replace(" ", "  "), "t.abd") == text


@pytest.mark.parametrize(
    ("lines", "joined"),
    [
        (["通路の奥に小さ", "な扉がある。", "“好”"], "通路の奥に小さな扉がある。“好”"),
        (["작은", "문"], "작은 문"),
        (["扉", "door"], "扉 door"),
        (["12\u00a0sacs{br}", "ici"], "12\u00a0sacs{br} ici"),
    ],
)
def test_prose_joins_as_its_script_does_and_survives_formatting(lines, joined):
    text = 'rule r "12\u00a0sacs":\n' + "".join(f"  > {line}\n" for line in lines)
    (rule,) = built(text).cards.values()
    assert (rule.title, rule.flavour) == ("12\u00a0sacs", joined)
    assert format_source(text, "t.abd") == text
