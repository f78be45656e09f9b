"""Nothing that the engine runs may be left out of the printed text."""

import re
from functools import cache
from typing import Literal, get_args, get_origin, get_type_hints

import pytest
from checks.inventor import seeded

from abdsl.i18n.messages import shipped
from abdsl.syntax import nodes as n
from abdsl.wording import Line, Text, Wording, plain, registry
from support import ROOT, bundled, catalog_of

WORDED = (*get_args(n.Effect), *get_args(n.Expr), *get_args(n.Ability))
PARTS = (*get_args(n.Share), *get_args(n.Target), n.Event, n.Limit, n.Sends)
PACKS = sorted(path.parent.name for path in (ROOT / "content").glob("*/pack.yaml"))


@cache
def samples():
    files = (ROOT / "tests/engine/everything.abd", *(ROOT / "tests/wording").glob("*.abd"))
    return [catalog_of(file.read_text(encoding="utf-8")) for file in files]


def roots_of(catalog):
    for card in catalog.cards.values():
        yield from card.abilities
    for passage in (*catalog.paragraphs.values(), *catalog.effects.values()):
        yield from passage.body
    yield from (goal.condition for goal in catalog.goals)
    yield from expectations_of(catalog)


def expectations_of(catalog):
    lines = (line for scenario in catalog.scenarios for line in scenario.lines)
    return [line.condition for line in lines if isinstance(line, n.Expect)]


def texts_of(catalog, lang):
    wording = Wording(catalog, lang)
    for card in catalog.cards.values():
        text = wording.card(card)
        yield from (*text.lines, *text.facts, *text.needs)
    for passage in (*catalog.paragraphs.values(), *catalog.effects.values()):
        yield from wording.block(passage.body)
    for deck in catalog.decks.values():
        yield from wording.deck_setup(deck)
    for goal in catalog.goals:
        yield from wording.goal(goal)
    for condition in expectations_of(catalog):
        yield Line((Text("Only "), *wording.condition(condition)))


@cache
def variants_of(kind):
    """Each field of a node type that is one of a few words, with each of the words."""
    hints = get_type_hints(kind, localns=vars(n)).items()
    return [
        (f, word) for f, hint in hints if get_origin(hint) is Literal for word in get_args(hint)
    ]


def test_the_samples_hold_every_node_type_and_every_keyword_of_each():
    nodes = [node for catalog in samples() for node in n.walk(*roots_of(catalog))]
    wanted = {*WORDED, *PARTS}
    assert wanted - set(map(type, nodes)) == set()
    seen = {(type(node), *pair) for node in nodes for pair in vars(node).items()}
    assert {(kind, *each) for kind in wanted for each in variants_of(kind)} - seen == set()


@pytest.mark.parametrize("lang", shipped())
@pytest.mark.parametrize("name", ["samples", *PACKS])
def test_everything_is_worded_in_whole_sentences(name, lang):
    catalogs = samples() if name == "samples" else [bundled(name)]
    assert misprints(line for catalog in catalogs for line in texts_of(catalog, lang)) == []


@pytest.mark.parametrize("seed", range(12))
def test_a_generated_pack_is_worded_in_every_language(seed):
    catalog = seeded(seed)[2].catalog
    for lang in shipped():
        assert misprints(texts_of(catalog, lang)) == []


def misprints(lines):
    """Sentences with a piece of a message, a stray space, no capital, or nested brackets."""
    rules = [plain([line]).strip() for line in lines if line.role in ("rule", "outcome")]
    assert len(rules) > 10
    slip = r"[{}|]|  | [,.:]|^[a-z](?!\w*\d)|\([fm]\)|^$|\([^)]*\("
    return [text for text in rules if re.search(slip, text)]


@pytest.mark.parametrize("lang", shipped())
def test_no_keyword_of_a_line_is_lost_in_its_words(lang):
    """Swapping a node's keyword for another changes what it does, so it must change its text."""
    lost = []
    for catalog in samples():
        wording = Wording(catalog, lang)
        for card in catalog.cards.values():
            for ability in card.abilities:
                text = wording.ability(ability, card)
                for node in n.walk(ability):
                    for field, word in choices_for(node, ability, catalog):
                        if getattr(node, field) != word:
                            other = swapped(ability, node, n.rebuilt(node, {field: word}))
                            if wording.ability(other, card) == text:
                                lost.append((plain(text), word))
    assert lost == []


def choices_for(node, ability, catalog):
    if isinstance(node, n.Limit) and node.times is None:
        return ()  # `any number of times` has no period
    if isinstance(node, n.Count) and node.item.name.key not in ("good", *catalog.goods()):
        return ()  # only goods are spare or advanced
    if isinstance(node, n.Selector) and any(isinstance(x, n.CopyOf) for x in node.filters):
        return ()  # an id says what sort of card it is
    if isinstance(node, n.Selector) and node.area:
        return ()  # only villagers are in an area
    if isinstance(node, n.Selector):  # what is bought is on offer, whether the line says so or not
        return [each for each in variants_of(n.Selector) if each != ("where", "on offer")]
    if isinstance(node, n.WhichDice | n.Best | n.Duration | n.Ban | n.ChangeDice | n.NamesProperty):
        return ()  # each of their keywords goes with other fields
    if isinstance(node, n.Event) and node is not getattr(ability, "event", None):
        return ()  # only some moments can be counted
    if isinstance(node, n.Event):
        return (
            [] if node.moment == "as soon as" else [("moment", each) for each in moments_like(node)]
        )
    return variants_of(type(node))


def moments_like(event):
    """The moments that take the same kind of subject."""
    others = set(get_args(n.Moment)) - {"as soon as"}
    return sorted(m for m in others if n.SUBJECT_OF.get(m) is n.SUBJECT_OF.get(event.moment))


def swapped(value, old, new):
    if value is old:
        return new
    if isinstance(value, n.Node):
        return n.rebuilt(value, {k: swapped(each, old, new) for k, each in vars(value).items()})
    return tuple(swapped(each, old, new) for each in value) if type(value) is tuple else value


def test_every_type_of_node_has_its_words():
    tables = {
        n.Effect: {*registry.CLAUSES.functions, *registry.STATEMENTS.functions},
        n.Amount: set(registry.VALUES.functions),
        n.Condition: set(registry.CONDITIONS.functions),
        n.Ability: set(registry.ABILITIES.functions),
    }
    assert [set(get_args(union)) ^ worded for union, worded in tables.items()] == [set()] * 4
