"""What the language server remembers between edits never changes its answers."""

from dataclasses import replace
from random import Random

from checks.inventor.packs import Inventor
from hypothesis import example, given
from hypothesis import strategies as st

from abdsl.authoring.lsp.analysis import Analysis
from abdsl.authoring.lsp.parsing import RememberingParser
from abdsl.authoring.lsp.resolving import RememberingResolver
from abdsl.checks.validation import validate_sources
from abdsl.wording import Wording
from support import catalog_of

SOURCES = catalog_of().sources
USER = """
house hut "Hut":
  cost 1
  when you use dive: gain 2 fish, 1 pearl
  when built if remembers rang: do tip
villager ann "Ann":
  points 1 per villager with pearl
  when you pass: gain 1 fish
effect spare_change: gain 1 fish
rule tolls "Tolls":
  when you use dive: nothing
"""
# Each gives a name of USER a meaning, another meaning, or a twin.
PIECES = [
    'resource pearl "Pearl"\n',
    'good pearl "Pearl"\n',
    'good fish "Own Fish"\n',
    'flag rang "Rang"\n',
    "effect tip: gain 1 coin\n",
    "effect spare_change: nothing\n",
    'rule sea "Sea":\n  action dive "Dive": remember rang\n',
    'rule sea "Sea":\n  acton dive "Dive": remember rang\n',
    'huose pearl "Pearl"\n',
]


def sources_with(pieces):
    *others, pack = SOURCES.packs
    files = {"a.abd": "".join(pieces), "b.abd": USER}
    return replace(SOURCES, packs=(*others, replace(pack, files=files)))


@given(st.lists(st.lists(st.sampled_from(PIECES), max_size=5), min_size=2, max_size=4))
@example([[PIECES[7]], []])
@example([[], [PIECES[5]], [PIECES[2]]])
def test_each_state_of_a_pack_is_judged_as_if_it_were_the_first(states):
    parse, resolve = RememberingParser(), RememberingResolver()
    for sources in map(sources_with, states):
        ours, fresh = validate_sources(sources, parse, resolve), validate_sources(sources, parse)
        assert ours.diagnostics == fresh.diagnostics
        assert ours.catalog.files == fresh.catalog.files


def test_a_declaration_that_an_edit_does_not_touch_is_not_resolved_again():
    parse, resolve = RememberingParser(), RememberingResolver()
    reports = [validate_sources(sources_with([piece]), parse, resolve) for piece in PIECES[:3]]
    first, second, third = (r.catalog.effects["test.spare_change"].body for r in reports)
    assert first is second
    assert second != third  # `fish` is now the pack's own


def test_an_id_wins_over_a_keyword_in_the_editor_too():
    sources = sources_with(['resource card "Card"\nrule r "R":\n  points cards\n'])
    ours, fresh = validate_sources(sources, RememberingParser()), validate_sources(sources)
    assert ours.catalog.files == fresh.catalog.files


def test_a_card_that_is_not_yet_proved_can_still_be_put_into_words():
    worded = 0
    for seed in range(25):
        sources = sources_with([Inventor(Random(seed)).pack()])
        analysis = Analysis(sources, RememberingParser(), RememberingResolver())
        wording = Wording(analysis.catalog)
        for card in analysis.catalog.cards.values():
            if card.pack == "test" and analysis.can_be_worded(*card.abilities, *card.stock):
                worded += not analysis.is_sound(*card.abilities) and bool(wording.card(card).lines)
    assert worded > 10
